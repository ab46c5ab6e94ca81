//! A scene as text. Colour only repeats what the characters say.

mod boxes;
mod grid;

use anstyle::{AnsiColor, Style};

use super::scene::{Look, Scene};

/// How many characters a picture may take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    pub(crate) width: usize,
    pub(crate) height: usize,
}

const PLAIN: Style = Style::new();
const FAINT: Style = Style::new().dimmed();
const BOLD: Style = Style::new().bold();
const PATH: Style = AnsiColor::Cyan.on_default();
const ASIDE: Style = AnsiColor::Yellow.on_default();
const ALARM: Style = AnsiColor::Red.on_default().bold();

/// The lines of a picture, and of its legend.
struct Drawing {
    lines: Vec<Line>,
    legend: Vec<(String, Style, String)>,
    caption: Vec<String>,
}

#[derive(Default)]
struct Line(Vec<(String, Style)>);

/// The text has ANSI styles, which `anstream` removes where they are not wanted.
pub(crate) fn terminal(scene: &Scene, space: Space) -> String {
    let drawing = match scene.look {
        Look::Boxes { side } => boxes::draw(scene, side),
        _ => grid::draw(scene, space),
    };
    let (mut legend, mut used) = (vec![Line::default()], 0);
    for (symbol, style, meaning) in drawing.legend {
        let length = symbol.chars().count() + meaning.chars().count() + 4;
        if used + length > space.width.min(80) {
            legend.push(Line::default());
            used = 0;
        }
        used += length;
        legend.last_mut().unwrap().push(symbol, style).push(format!(" {meaning}   "), PLAIN);
    }
    let joined = |lines: Vec<Line>| lines.into_iter().map(Line::finish).collect::<String>();
    let caption: String = drawing.caption.iter().map(|line| format!("{line}\n")).collect();
    format!(
        "{BOLD}{}{BOLD:#}\n{caption}\n{}\n{}",
        scene.title,
        joined(drawing.lines),
        joined(legend)
    )
}

impl Line {
    fn push(&mut self, text: impl Into<String>, style: Style) -> &mut Self {
        let text: String = text.into();
        match self.0.last_mut() {
            Some((last, same)) if *same == style || text.trim().is_empty() => last.push_str(&text),
            _ => self.0.push((text, style)),
        }
        self
    }

    fn finish(mut self) -> String {
        if let Some((last, _)) = self.0.last_mut() {
            last.truncate(last.trim_end().len());
        }
        self.0.iter().map(|(text, style)| format!("{style}{text}{style:#}")).collect::<String>()
            + "\n"
    }
}
