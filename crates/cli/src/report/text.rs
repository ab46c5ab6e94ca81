//! A report, laid out for a terminal.

use anstyle::{AnsiColor, Style};
use textwrap::WordSplitter::NoHyphenation;

use super::words::{self, Quote};
use super::{Location, Report, Verdict, evidence};
use crate::draw::{self, Space};
use crate::printable::{one_line, printable};

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(super) const WARNING: Style = AnsiColor::Yellow.on_default().bold();

const WIDTH: usize = 80;
/// The most lines, and characters in a line, of anything that is quoted.
const MOST_LINES: usize = 54;
const MOST_COLUMNS: usize = 400;

impl Report {
    /// The text has ANSI styles. Its picture is at most `width` characters wide.
    pub(crate) fn text(&self, width: usize) -> String {
        let style = if self.is_pass() { GOOD } else { BAD };
        // A sanitizer's finding holds the user's text.
        let explanation: String =
            words::explanation(self).lines().map(|line| printable(line) + "\n").collect();
        let mut parts = vec![
            format!("{style}{}{style:#}{}", words::headline(self), explanation),
            words::quotes(self).iter().map(block).collect(),
        ];
        let said = evidence::sentences(self).into_iter().map(|text| filled(&printable(text)));
        parts.push(said.chain(self.location().map(quoted)).collect());
        if let Some(found) = self.counterexample() {
            parts.push(draw::terminal(&found.scene, Space { width: width.min(110), height: 28 }));
            parts.extend(
                found
                    .diagnosis
                    .map(words::diagnosis)
                    .map(|(title, advice)| format!("{BOLD}{title}{BOLD:#}\n{}", filled(&advice))),
            );
        }
        let warnings = self.warnings.iter().map(|warning| printable(words::warning(warning)));
        parts.push(warnings.map(|text| format!("{WARNING}warning:{WARNING:#} {text}\n")).collect());
        if !matches!(self.verdict, Verdict::CompileError(..)) {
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
    match line.char_indices().nth(MOST_COLUMNS) {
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
    if lines.len() > MOST_LINES {
        let middle = 12..lines.len() - 8;
        lines.splice(middle.clone(), [format!("… {} more lines{hint}", middle.len())]);
    }
    lines.iter().fold(format!("{BOLD}{name}:{BOLD:#}\n"), |all, line| all + "  " + line + "\n")
}
