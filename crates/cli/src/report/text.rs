//! A report, laid out for a terminal.

use anstyle::{AnsiColor, Style};
use textwrap::WordSplitter::NoHyphenation;

use super::model::{Report, Standing, Verdict};
use super::place::Location;
use super::words::{self, Quote};
use crate::draw::{self, Space};
use crate::printable::{one_line, printable};

pub(super) const BOLD: Style = Style::new().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
pub(super) const WARNING: Style = AnsiColor::Yellow.on_default().bold();

const WIDTH: usize = 80;
/// The most lines, and characters in a line, of anything that is quoted.
const MAX_LINES: usize = 54;
const MAX_COLUMNS: usize = 400;

impl Standing {
    pub(super) fn style(self) -> Style {
        match self {
            Self::Passed => GOOD,
            Self::Incomplete => WARNING,
            Self::Failed => BAD,
        }
    }
}

impl Report {
    /// The text has ANSI styles. Its picture is at most `width` characters wide.
    pub(crate) fn text(&self, width: usize, is_verbose: bool) -> String {
        let (standing, style) = (self.standing(), self.standing().style());
        let mut explanation = words::explanation(self);
        if is_verbose && standing != Standing::Failed {
            explanation += &words::details(self);
        }
        let mut parts = vec![
            format!("{style}{}{style:#}{}", words::headline(self), printable(explanation)),
            words::quotes(self).iter().map(block).collect(),
        ];
        let said = words::sentences(self).into_iter().map(|text| filled(&printable(text)));
        parts.push(said.chain(self.location().map(quoted)).collect());
        if let Some(explanation) = self.counterexample().map(|found| &found.explanation) {
            let space = Space { width: width.min(110), height: 28 };
            parts.extend(
                explanation.lesson.scene.as_ref().map(|scene| draw::terminal(scene, space)),
            );
            let mistake = explanation.mistake.as_ref().map(words::mistake);
            parts.extend(
                mistake
                    .map(|(title, advice)| format!("{BOLD}{title}{BOLD:#}\n{}", filled(&advice))),
            );
        }
        let warnings = self.warnings.iter().map(|warning| printable(warning.text()));
        parts.push(warnings.map(|text| format!("{WARNING}warning:{WARNING:#} {text}\n")).collect());
        if !matches!(self.verdict, Verdict::CompileError(..))
            && (is_verbose || standing != Standing::Passed)
        {
            parts.push(format!("{BOLD}Repeat:{BOLD:#} {}\n", one_line(&self.repeat)));
        }
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }
}

fn quoted(place: Location<'_>) -> String {
    let lines = place.quotation().into_iter();
    let lines: String = lines.map(|(line, text)| format!("{line:>5} | {}\n", cut(&text))).collect();
    format!("{BOLD}{}:{BOLD:#}\n{lines}", one_line(place.title()))
}

fn filled(text: &str) -> String {
    textwrap::fill(text, textwrap::Options::new(WIDTH).word_splitter(NoHyphenation)) + "\n"
}

fn cut(line: &str) -> String {
    match line.char_indices().nth(MAX_COLUMNS) {
        Some((end, _)) => printable(&line[..end]) + " …",
        None => printable(line),
    }
}

/// A short text stays on its name's line. Of a long one, the middle is left out.
fn block(Quote { name, text, hint }: &Quote) -> String {
    let mut lines: Vec<_> = text.lines().map(cut).collect();
    if let [line] = &lines[..] {
        return format!("{BOLD}{:9}{BOLD:#} {line}\n", format!("{name}:"));
    }
    if lines.len() > MAX_LINES {
        let middle = 12..lines.len() - 8;
        lines.splice(middle.clone(), [format!("… {} more lines{hint}", middle.len())]);
    }
    lines.iter().fold(format!("{BOLD}{name}:{BOLD:#}\n"), |all, line| all + "  " + line + "\n")
}
