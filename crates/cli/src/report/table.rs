//! The reports of several files, as one table.

use anstyle::Style;
use textwrap::core::display_width;

use super::model::Standing;
use super::summary::{Row, STOPPED, Unjudged};
use super::text::{BOLD, WARNING};
use crate::printable::{one_line, printable};

/// The last so many columns hold figures.
const FIGURES: usize = 2;

type Cell = (String, Style);

/// The text has ANSI styles.
pub(crate) fn table(rows: &[&Row]) -> String {
    let headings = ["File", "Verdict", "Mistake or line", "Time", "Memory"];
    let mut lines = vec![headings.map(|heading| (heading.to_owned(), BOLD)).to_vec()];
    lines.extend(rows.iter().map(|row| cells(row)));
    if rows.iter().any(|row| row.expected().is_some()) {
        let column = rows.iter().map(|row| match row.expected() {
            Some((folder, false)) => (format!("{folder} (differs)"), WARNING),
            Some((folder, true)) => (folder.to_owned(), Style::new()),
            None => Cell::default(),
        });
        for (line, cell) in
            lines.iter_mut().zip([("Expected".to_owned(), BOLD)].into_iter().chain(column))
        {
            line.insert(2, cell);
        }
    }
    let remarks: String = rows.iter().flat_map(|row| remarks(row)).collect();
    let parts = [aligned(&lines), remarks, conclusion(rows)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// How many passed, of how many solutions.
pub(super) fn score(rows: &[&Row]) -> (usize, usize) {
    let passed = rows.iter().filter(|row| row.standing() == Some(Standing::Passed));
    (passed.count(), rows.iter().filter(|row| row.is_solution()).count())
}

fn aligned(lines: &[Vec<Cell>]) -> String {
    let widest = |column: usize| lines.iter().map(|cells| display_width(&cells[column].0)).max();
    let widths: Vec<_> = (0..lines[0].len()).filter_map(widest).collect();
    let line = |cells: &Vec<Cell>| {
        let cells = cells.iter().enumerate().map(|(column, (text, style))| {
            let gap = " ".repeat(widths[column] - display_width(text));
            match column + FIGURES < widths.len() {
                true => format!("{style}{text}{style:#}{gap}"),
                false => format!("{gap}{style}{text}{style:#}"),
            }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    lines.iter().map(line).collect()
}

fn cells(row: &Row) -> Vec<Cell> {
    let (cause, time, memory) = match &row.summary {
        Ok(summary) => (
            summary.cause(),
            summary.seconds().map(|seconds| seconds + " s"),
            summary.mebibytes().map(|count| format!("{count} MiB")),
        ),
        Err(Unjudged::Error(_)) => Default::default(),
        Err(unjudged) => (one_line(unjudged.reason()), None, None),
    };
    let plain = |text| (text, Style::new());
    vec![
        plain(one_line(&row.source)),
        (row.headline().to_owned(), row.standing().map_or(WARNING, Standing::style)),
        plain(cause),
        plain(time.unwrap_or_default()),
        plain(memory.unwrap_or_default()),
    ]
}

fn remarks(row: &Row) -> Vec<String> {
    let name = one_line(&row.source);
    let remark = |kind: &str, text: &str| {
        let text = printable(text.replace(&row.source, &name)).replace('\n', "\n  ");
        format!("{name}: {WARNING}{kind}:{WARNING:#} {text}\n")
    };
    match &row.summary {
        Ok(summary) => summary.remarks.iter().map(|(kind, text)| remark(kind, text)).collect(),
        Err(Unjudged::Error(error)) => vec![remark("error", error)],
        Err(_) => Vec::new(),
    }
}

fn conclusion(rows: &[&Row]) -> String {
    let (passed, solutions) = score(rows);
    let mut text =
        format!("{passed} of {solutions} passed. Inputs that were not tried may still fail.\n");
    let fits: Vec<_> = rows.iter().filter_map(|row| Some(row.expected()?.1)).collect();
    if !fits.is_empty() {
        let count = fits.iter().filter(|&&fits| fits).count();
        text += &format!("{count} of {} got what their folder expects.\n", fits.len());
    }
    let failed = rows.iter().filter(|row| row.standing() == Some(Standing::Failed));
    let failed: Vec<_> = failed.flat_map(|row| &row.summary).collect();
    if rows.iter().any(|row| row.is_unfinished()) {
        text += &format!("{STOPPED}\n");
    } else if passed > 0 && failed.iter().any(|summary| summary.example.is_some()) {
        text += "Those that passed were also given the others' counterexamples.\n";
    }
    if let Some(first) = failed.first() {
        text += &format!("To see why one fails, check it alone: {}\n", one_line(&first.repeat));
    }
    text
}
