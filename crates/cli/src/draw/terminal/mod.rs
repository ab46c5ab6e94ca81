//! A scene as text. Colour only repeats what the characters say.

mod boxes;
mod grid;

use anstyle::{AnsiColor, Style};

use super::scene::{Look, Scene, Window};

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
const ACCENT: Style = AnsiColor::Yellow.on_default();
const ALARM: Style = AnsiColor::Red.on_default().bold();

/// The space between two runs that stand side by side.
const GAP: usize = 6;
/// The widest line of a caption or a legend.
const MAX_TEXT: usize = 80;

/// The lines of one run's picture, its legend, and the cells that it shows.
struct Drawing {
    lines: Vec<Line>,
    legend: Vec<(String, Style, String)>,
    window: Window,
}

#[derive(Default)]
struct Line(Vec<(String, Style)>);

/// The text has ANSI styles, which `anstream` removes where they are not wanted.
pub(crate) fn terminal(scene: &Scene, space: Space) -> String {
    let mut drawings = match scene.look {
        Look::Boxes { side, clash, unit } => {
            scene.runs.iter().map(|run| boxes::draw(scene, run, side, [clash, unit])).collect()
        }
        _ => grid::draw(scene, space),
    };
    if drawings.len() > 1 {
        for (drawing, run) in drawings.iter_mut().zip(&scene.runs) {
            drawing.lines.insert(0, Line(vec![(run.name.clone(), BOLD)]));
        }
    }
    let width = space.width.min(MAX_TEXT);
    let caption = scene.caption(&drawings[0].window);
    let caption: String = caption.iter().map(|line| textwrap::fill(line, width) + "\n").collect();
    let legend = legend(&drawings, width);
    let pictures = drawings.into_iter().map(|drawing| drawing.lines);
    let picture = pictures.reduce(|left, right| together(left, right, space.width));
    let joined = |lines: Vec<Line>| lines.into_iter().map(Line::finish).collect::<String>();
    format!(
        "{BOLD}{}{BOLD:#}\n{caption}\n{}\n{}",
        scene.title,
        joined(picture.unwrap_or_default()),
        joined(legend)
    )
}

/// Side by side if they fit, and else one above the other.
fn together(mut left: Vec<Line>, right: Vec<Line>, width: usize) -> Vec<Line> {
    let widest = |lines: &[Line]| lines.iter().map(Line::width).max().unwrap_or_default();
    let indent = widest(&left) + GAP;
    if indent + widest(&right) > width {
        return left.into_iter().chain([Line::default()]).chain(right).collect();
    }
    left.resize_with(left.len().max(right.len()), Line::default);
    for (line, beside) in left.iter_mut().zip(right) {
        line.push(" ".repeat(indent - line.width()), PLAIN).0.extend(beside.0);
    }
    left
}

fn legend(drawings: &[Drawing], width: usize) -> Vec<Line> {
    let entries: Vec<_> = drawings.iter().flat_map(|drawing| &drawing.legend).collect();
    let (mut lines, mut line) = (Vec::new(), Line::default());
    for (index, entry @ (symbol, style, meaning)) in entries.iter().enumerate() {
        if entries[..index].contains(entry) {
            continue;
        }
        let meaning = format!(" {meaning}   ");
        if line.width() + symbol.chars().count() + meaning.chars().count() > width {
            lines.push(std::mem::take(&mut line));
        }
        line.push(symbol, *style).push(meaning, PLAIN);
    }
    lines.push(line);
    lines
}

/// The entries of a legend whose condition holds.
fn shown<'a>(
    entries: impl IntoIterator<Item = (bool, &'a str, Style, &'a str)>,
) -> impl Iterator<Item = (String, Style, String)> {
    let entries = entries.into_iter().filter(|entry| entry.0);
    entries.map(|(_, symbol, style, meaning)| (symbol.to_owned(), style, meaning.to_owned()))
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

    fn width(&self) -> usize {
        self.0.iter().map(|(text, _)| text.chars().count()).sum()
    }

    fn finish(mut self) -> String {
        while self.0.pop_if(|(text, _)| text.trim().is_empty()).is_some() {}
        if let Some((last, _)) = self.0.last_mut() {
            last.truncate(last.trim_end().len());
        }
        self.0.iter().map(|(text, style)| format!("{style}{text}{style:#}")).collect::<String>()
            + "\n"
    }
}
