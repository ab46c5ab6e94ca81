//! The reports of several files, as one table.

use gridjudge_run::Used;
use serde_json::json;
use textwrap::core::display_width;

use super::model::{Report, Standing, Verdict};
use super::text::{BOLD, WARNING};
use super::words;
use crate::printable::{one_line, printable};

const HEADINGS: [&str; 5] = ["File", "Verdict", "Mistake or line", "Time", "Memory"];
/// The columns from this one on hold figures.
const FIRST_FIGURE: usize = 3;

#[derive(Debug)]
pub(crate) struct Row<'a> {
    pub(crate) problem: &'a str,
    pub(crate) source: String,
    pub(crate) report: Result<&'a Report, &'a Unjudged>,
}

/// Why a file has no report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unjudged {
    /// It is no solution.
    Skipped(String),
    /// It should have been judged.
    Error(String),
}

/// The text has ANSI styles.
pub(crate) fn table(rows: &[Row<'_>]) -> String {
    let mut lines = vec![(HEADINGS.map(str::to_owned), [BOLD; 5])];
    lines.extend(rows.iter().map(|row| {
        let mut styles = [anstyle::Style::new(); 5];
        styles[1] = row.report.map_or(WARNING, |report| report.standing().style());
        (row.cells(), styles)
    }));
    let widest = |column: usize| lines.iter().map(|(cells, _)| display_width(&cells[column])).max();
    let widths: Vec<_> = (0..HEADINGS.len()).filter_map(widest).collect();
    let mut text = String::new();
    for (cells, styles) in &lines {
        let filled = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let cells = (0..filled).map(|column| {
            let (cell, style) = (&cells[column], styles[column]);
            let gap = " ".repeat(widths[column] - display_width(cell));
            match column {
                FIRST_FIGURE.. => format!("{gap}{style}{cell}{style:#}"),
                _ => format!("{style}{cell}{style:#}{gap}"),
            }
        });
        text += cells.collect::<Vec<_>>().join("  ").trim_end();
        text += "\n";
    }
    let remarks: String = rows.iter().flat_map(Row::remarks).collect();
    let parts = [text, remarks, summary(rows)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn summary(rows: &[Row<'_>]) -> String {
    let reports = || rows.iter().filter_map(|row| row.report.ok());
    let passed = reports().filter(|report| report.standing() == Standing::Passed).count();
    let solutions = rows.iter().filter(|row| !matches!(row.report, Err(Unjudged::Skipped(_))));
    let mut text = format!("{passed} of {} passed, which is no proof.\n", solutions.count());
    if passed > 0 && reports().any(|report| report.counterexample().is_some()) {
        text += "Those that passed were also given the others' counterexamples.\n";
    }
    if let Some(failed) = reports().find(|report| report.standing() == Standing::Failed) {
        text += &format!("To see why one fails, check it alone: {}\n", one_line(&failed.repeat));
    }
    text
}

impl Row<'_> {
    pub(crate) fn json(&self) -> serde_json::Result<String> {
        let Self { problem, source, report } = self;
        let keys = match report {
            Ok(report) => return report.json(),
            Err(Unjudged::Skipped(reason)) => {
                json!({"problem": problem, "source": source, "verdict": "skipped", "reason": reason})
            }
            Err(Unjudged::Error(error)) => {
                json!({"problem": problem, "source": source, "verdict": "error", "error": error})
            }
        };
        Ok(keys.to_string().chars().map(super::json::harmless).collect())
    }

    fn cells(&self) -> [String; 5] {
        let name = one_line(&self.source);
        let unjudged = |verdict: &str, reason: &str| {
            [name.clone(), verdict.to_owned(), one_line(reason), String::new(), String::new()]
        };
        let report = match self.report {
            Ok(report) => report,
            Err(Unjudged::Skipped(reason)) => return unjudged("Skipped", reason),
            Err(Unjudged::Error(_)) => return unjudged("Not judged", ""),
        };
        let mistake = report.counterexample().and_then(|found| found.explanation.mistake.as_ref());
        let mistake = mistake.map(|mistake| mistake.id.to_owned());
        let line = report.location().map(|place| format!("line {}", place.line));
        let cause = mistake.into_iter().chain(line).collect::<Vec<_>>().join(", ");
        let Used { cpu, memory, .. } = report.worst;
        let time = (!cpu.is_zero()).then(|| format!("{:.3} s", cpu.as_secs_f64()));
        let memory = (memory > 0).then(|| format!("{} MiB", memory.div_ceil(1 << 20)));
        [name, words::headline(report), cause, time.unwrap_or_default(), memory.unwrap_or_default()]
    }

    /// What does not fit in its cells, and must not go unsaid.
    fn remarks(&self) -> Vec<String> {
        let remark = |kind: &str, text: &str| {
            let text = printable(text.replace(&self.source, &one_line(&self.source)))
                .replace('\n', "\n  ");
            format!("{}: {WARNING}{kind}:{WARNING:#} {text}\n", one_line(&self.source))
        };
        let report = match self.report {
            Ok(report) => report,
            Err(Unjudged::Skipped(_)) => return Vec::new(),
            Err(Unjudged::Error(error)) => return vec![remark("error", error)],
        };
        let gaps = if let Verdict::Incomplete(gaps) = &report.verdict {
            words::gaps(gaps)
        } else {
            Vec::new()
        };
        let refused = report.counterexample().and_then(|found| found.refused.as_ref());
        let gaps = gaps.iter().map(|gap| remark("incomplete", gap));
        let warnings = (refused.map(words::refusal).into_iter())
            .chain(report.warnings.iter().map(|warning| warning.text()));
        gaps.chain(warnings.map(|text| remark("warning", &text))).collect()
    }
}
