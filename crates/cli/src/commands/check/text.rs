//! A report in words.

use anstyle::{AnsiColor, Style};

use super::report::Report;
use crate::commands::output;
use crate::draw::{self, Space, printable};

const BOLD: Style = Style::new().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

const WIDTH: usize = 80;
/// The most lines, and characters in a line, of anything that is quoted.
const MOST_LINES: usize = 54;
const MOST_COLUMNS: usize = 400;

pub(super) fn render(report: &Report) -> String {
    let headline =
        format!("{0}{1}{0:#}", if report.is_pass() { GOOD } else { BAD }, headline(report));
    let mut parts = vec![headline + &explanation(report)];
    let blocks: String =
        blocks(report).into_iter().map(|(name, text)| block(&name, &text)).collect();
    parts.push(blocks);
    if let Some(scene) = &report.scene {
        parts.push(draw::terminal(
            scene,
            Space { width: output::space().width.min(110), height: 28 },
        ));
    }
    parts.extend(
        diagnosis(report)
            .map(|(title, advice)| format!("{BOLD}{title}{BOLD:#}\n{}", wrapped(advice))),
    );
    parts.push(
        report
            .warnings
            .iter()
            .map(|it| format!("{WARNING}warning:{WARNING:#} {}\n", printable(it)))
            .collect(),
    );
    if report.verdict != "compile-error" {
        parts.push(format!("{BOLD}Repeat:{BOLD:#} {}\n", printable(&report.repeat)));
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

/// The report as headed blocks, for the page.
pub(super) fn facts(report: &Report) -> Vec<(String, String)> {
    let verdict =
        ("Verdict".to_owned(), headline(report) + &explanation(report).replace('\n', " "));
    let diagnosis = diagnosis(report).map(|(title, advice)| (title, advice.to_owned()));
    let repeat = ("Repeat".to_owned(), report.repeat.clone());
    [verdict].into_iter().chain(diagnosis).chain(blocks(report)).chain([repeat]).collect()
}

fn headline(report: &Report) -> String {
    let words = report.verdict.replace('-', " ");
    words[..1].to_uppercase() + &words[1..]
}

/// What follows the headline, on its line and below.
fn explanation(report: &Report) -> String {
    if report.is_pass() {
        let reading = match (report.problem, report.rewarp) {
            (_, Some(reading)) => format!("It follows the `{reading}` reading of W7.\n"),
            ("warp-robot", None) => "No case told the two readings of W7 apart.\n".to_owned(),
            _ => String::new(),
        };
        let given = match report.cases - report.covered.total() {
            0 => String::new(),
            count => format!(", and {count} given or saved"),
        };
        return format!(
            ": no failure found, which is no proof.\nTried {}{given}.\n{reading}",
            report.covered
        );
    }
    let cause = if report.cause.is_empty() { String::new() } else { format!(": {}", report.cause) };
    let measure = if report.problem == "sudoku" { "digits" } else { "cells" };
    let size = match report.minimal.as_deref() {
        None => String::new(),
        Some("proven") => format!("Every input with fewer {measure} passes.\n"),
        Some("local") => "No step makes this input smaller and still fails.\n".to_owned(),
        Some(_) => {
            "Time ran out while shrinking; a larger --budget may give a smaller input.\n".to_owned()
        }
    };
    format!("{cause}.\n{size}")
}

fn blocks(report: &Report) -> Vec<(String, String)> {
    let under = |reading: &str| format!("Expected with --rewarp {reading}");
    let (expected, other) = match (&report.other_expected, report.rewarp) {
        (Some(_), Some(shown)) => {
            (under(shown), under(if shown == "stop" { "again" } else { "stop" }))
        }
        _ => ("Expected".to_owned(), String::new()),
    };
    let errors = if report.verdict == "compile-error" { "The compiler says" } else { "Its stderr" };
    let blocks = [
        ("Input".to_owned(), &report.input),
        (expected, &report.expected),
        (other, &report.other_expected),
        ("Actual".to_owned(), &report.actual),
        (errors.to_owned(), &report.stderr),
    ];
    let shown = |text: &String| {
        if text.is_empty() { "(nothing)".to_owned() } else { text.trim_end().to_owned() }
    };
    blocks.into_iter().filter_map(|(name, text)| Some((name, shown(text.as_ref()?)))).collect()
}

fn diagnosis(report: &Report) -> Option<(String, &'static str)> {
    let mistake = report.diagnosis?;
    let rule = match mistake.rule.id() {
        "" => String::new(),
        "input" => " (in reading the input)".to_owned(),
        rule => format!(" (rule {rule})"),
    };
    Some((format!("Known mistake: {}{rule}", mistake.id), mistake.advice))
}

/// A short text stays on its name's line. Of a long one, the middle is left out.
fn block(name: &str, text: &str) -> String {
    let cut = |line: &str| match line.char_indices().nth(MOST_COLUMNS) {
        Some((end, _)) => printable(&line[..end]) + " …",
        None => printable(line),
    };
    let mut lines: Vec<_> = text.lines().map(cut).collect();
    if let [line] = &lines[..] {
        return format!("{BOLD}{:9}{BOLD:#} {line}\n", format!("{name}:"));
    }
    if lines.len() > MOST_LINES {
        let hint = if name == "Input" { "; --out DIR saves them all" } else { "" };
        let middle = 12..lines.len() - 8;
        lines.splice(middle.clone(), [format!("… {} more lines{hint}", middle.len())]);
    }
    lines.iter().fold(format!("{BOLD}{name}:{BOLD:#}\n"), |all, line| all + "  " + line + "\n")
}

fn wrapped(text: &str) -> String {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => *line += &format!("{}{word}", if line.is_empty() { "" } else { " " }),
            None => lines.push(word.to_owned()),
        }
    }
    lines.join("\n") + "\n"
}
