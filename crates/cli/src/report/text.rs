//! A report, laid out for a terminal: what went wrong, the input, both answers, the line, and what
//! to try next.

use anstyle::{AnsiColor, Style};
use textwrap::WordSplitter::NoHyphenation;
use textwrap::core::display_width;

use super::model::{Report, Standing, Verdict};
use super::quotes::{self, Quote};
use super::{advice, words};
use crate::draw::{self, Space};
use crate::printable::{one_line, printable, shortened};

pub(super) const BOLD: Style = Style::new().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
pub(super) const WARNING: Style = AnsiColor::Yellow.on_default().bold();

const WIDTH: usize = 80;
const MAX_COLUMNS: usize = 400;
const MAX_VERBOSE_LINES: usize = 400;
/// How many characters are kept on each side of a mark, so that its line does not wrap.
const AROUND_MARK: usize = 32;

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
    /// The verdict, the input and both answers, with ANSI styles.
    pub(crate) fn opening(&self, is_verbose: bool) -> String {
        let (style, mut summary) = (self.standing().style(), words::summary(self));
        if is_verbose && self.standing() != Standing::Failed {
            summary.extend(words::details(self));
        }
        let (headline, summary) = (words::headline(self), printable(summary.join("\n")));
        let quotes = blocks(&quotes::main(self), is_verbose);
        format!("{style}{headline}{style:#}: {summary}\n{}", paragraphs(vec![quotes]))
    }

    /// The rest of the text. Its picture is at most `width` characters wide.
    pub(crate) fn closing(&self, width: usize, is_verbose: bool) -> String {
        let (standing, found) = (self.standing(), self.counterexample());
        let findings = found.into_iter().flat_map(words::findings).map(|text| filled(&text));
        let variables = self.variables().map(|quote| block(&quote, is_verbose));
        let line = self.location().map(|place| quoted((place.title(), place.quotation())));
        let suspicious = self.suspicious().map(quoted);
        let mut parts = vec![findings.chain(line).chain(variables).chain(suspicious).collect()];
        if let Some(found) = found {
            let (explanation, space) =
                (&found.explanation, Space { width: width.min(110), height: 28 });
            parts.push(blocks(&quotes::output(found), is_verbose));
            parts.extend(explanation.lesson.scene.as_ref().map(|it| draw::terminal(it, space)));
            let mistake = explanation.mistake.as_ref().map(words::mistake);
            parts.extend(
                mistake.map(|(title, it)| format!("{BOLD}{title}{BOLD:#}\n{}", filled(&it))),
            );
        }
        let warnings = self.warnings.iter().map(|warning| printable(warning.text()));
        parts.push(warnings.map(|text| format!("{WARNING}warning:{WARNING:#} {text}\n")).collect());

        let next = advice::next_step(self).map(|step| {
            filled(&format!("Next: {step}")).replacen("Next:", &format!("{BOLD}Next:{BOLD:#}"), 1)
        });
        let notes = self.notes().into_iter().map(|note| printable(note) + "\n");
        let is_repeatable = !matches!(self.verdict, Verdict::CompileError(..))
            && (is_verbose || standing != Standing::Passed);
        let repeat =
            is_repeatable.then(|| format!("{BOLD}Repeat:{BOLD:#} {}\n", one_line(&self.repeat)));
        parts.push(next.into_iter().chain(notes).chain(repeat).collect());
        paragraphs(parts)
    }
}

/// Each has a blank line before it.
fn paragraphs(parts: Vec<String>) -> String {
    parts.iter().filter(|part| !part.is_empty()).flat_map(|part| ["\n", part]).collect()
}

fn blocks(quotes: &[Quote], is_verbose: bool) -> String {
    quotes.iter().map(|quote| block(quote, is_verbose)).collect()
}

fn quoted((title, lines): (String, Vec<(usize, String)>)) -> String {
    let lines: String =
        lines.into_iter().map(|(line, text)| format!("{line:>5} | {}\n", cut(&text))).collect();
    format!("{BOLD}{}:{BOLD:#}\n{lines}", one_line(title))
}

fn filled(text: &str) -> String {
    let options = textwrap::Options::new(WIDTH).word_splitter(NoHyphenation).break_words(false);
    textwrap::fill(&printable(text), options) + "\n"
}

fn cut(line: &str) -> String {
    printable(shortened(line, MAX_COLUMNS))
}

/// A short text stays on its name's line. Of a long one, the ends and the mark are kept.
fn block(Quote { name, text, mark, max_lines, hint }: &Quote, is_verbose: bool) -> String {
    let mut lines: Vec<_> = text.lines().map(cut).collect();
    let label = format!("{:9}", format!("{name}:"));
    let margin = if lines.len() == 1 { label.len() + 1 } else { 2 };
    let marked = mark.clone().map(|mark| {
        let index = text[..mark.start].matches('\n').count();
        lines[index] =
            underlined(&text[..mark.start], &text[mark.clone()], &text[mark.end..], margin);
        index
    });
    if let [line] = &lines[..] {
        return format!("{BOLD}{label}{BOLD:#} {line}\n");
    }
    let max = if is_verbose { MAX_VERBOSE_LINES } else { *max_lines };
    let is_kept = |index: usize| {
        let is_near = marked.is_some_and(|marked| marked.abs_diff(index) <= 1);
        lines.len() <= max || index < max / 2 || index >= lines.len() - max / 3 || is_near
    };
    let indices: Vec<_> = (0..lines.len()).collect();
    let stretches = indices.chunk_by(|&one, &other| is_kept(one) == is_kept(other));
    let shown = stretches.map(|stretch| match is_kept(stretch[0]) || stretch.len() == 1 {
        true => stretch.iter().map(|&index| format!("  {}\n", lines[index])).collect(),
        false => {
            format!("  … {} more lines{}\n", stretch.len(), if is_verbose { "" } else { hint })
        }
    });
    format!("{BOLD}{name}:{BOLD:#}\n{}", shown.collect::<String>())
}

/// The line that holds a token, and below it one that points at the token.
fn underlined(before: &str, token: &str, after: &str, margin: usize) -> String {
    let before = before.rsplit('\n').next().unwrap_or_default().replace('\t', " ");
    let before = match before.char_indices().nth_back(AROUND_MARK) {
        Some((start, _)) => format!("…{}", printable(&before[start..])),
        None => printable(before),
    };
    let after = after.lines().next().unwrap_or_default();
    let more = if after.chars().nth(AROUND_MARK).is_some() { "…" } else { "" };
    let (token, after) = (cut(token), printable(format!("{after:.AROUND_MARK$}")));
    let gap = " ".repeat(margin + display_width(&before));
    let pointer = "^".repeat(display_width(&token));
    format!("{before}{BAD}{token}{BAD:#}{after}{more}\n{gap}{BAD}{pointer}{BAD:#}")
}
