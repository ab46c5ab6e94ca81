//! Figures and targets, as Markdown.

use std::fmt::{self, Write};

#[derive(Default)]
pub(crate) struct Report {
    targets: String,
    tables: String,
}

pub(crate) struct Row {
    pub(crate) input: String,
    pub(crate) figures: Vec<(&'static str, f64)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Target {
    AtLeast(f64),
    AtMost(f64),
}

impl Row {
    pub(crate) fn get(&self, name: &str) -> Option<f64> {
        self.figures.iter().find(|(it, _)| *it == name).map(|(_, figure)| *figure)
    }

    pub(crate) fn ratio(&self, numerator: &str, denominator: &str) -> Option<f64> {
        Some(self.get(numerator)? / self.get(denominator)?)
    }
}

impl Report {
    pub(crate) fn table(&mut self, title: &str, unit: &str, rows: &[Row]) {
        let mut names = Vec::new();
        for (name, _) in rows.iter().flat_map(|row| &row.figures) {
            names.extend((!names.contains(name)).then_some(*name));
        }
        let head =
            format!("| {unit} | {} |\n|---|{}", names.join(" | "), "--:|".repeat(names.len()));
        writeln!(self.tables, "\n## {title}\n\n{head}").unwrap();
        for row in rows {
            let cells: Vec<_> =
                names.iter().map(|name| row.get(name).map_or(String::new(), rounded)).collect();
            writeln!(self.tables, "| {} | {} |", row.input, cells.join(" | ")).unwrap();
        }
    }

    /// No ratio means that this CPU lacks the backend.
    pub(crate) fn target(&mut self, what: &str, target: Target, ratio: Option<f64>) {
        let (sign, goal, is_met) = match target {
            Target::AtLeast(goal) => ('≥', goal, ratio >= Some(goal)),
            Target::AtMost(goal) => ('≤', goal, ratio <= Some(goal)),
        };
        let result = match ratio {
            Some(ratio) => {
                format!("{} | {}", rounded(ratio), if is_met { "met" } else { "**missed**" })
            }
            None => " | skipped".to_owned(),
        };
        writeln!(self.targets, "| {what} | {sign} {goal} | {result} |").unwrap();
    }

    /// No input may be slower than its baseline.
    pub(crate) fn worst_shape(&mut self, problem: &str, rows: &[Row], baseline: &str, ours: &str) {
        let ratios = rows.iter().filter_map(|row| Some((row.ratio(baseline, ours)?, &row.input)));
        let (ratio, input) = ratios.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        self.target(
            &format!("{problem}: least speed-up over {baseline} ({input})"),
            Target::AtLeast(1.0),
            Some(ratio),
        );
    }

    /// The worst step in a list of figures for each cell, where each has ten times the cells.
    pub(crate) fn scaling(&mut self, what: &str, most: f64, per_cell: impl Iterator<Item = f64>) {
        let per_cell: Vec<_> = per_cell.collect();
        let worst = per_cell.windows(2).map(|pair| 10.0 * pair[1] / pair[0]).reduce(f64::max);
        self.target(&format!("{what} for ten times the cells"), Target::AtMost(most), worst);
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let head = "## Targets\n\n| Ratio | Target | Measured | |\n|---|--:|--:|---|";
        write!(f, "{head}\n{}{}", self.targets, self.tables)
    }
}

/// To three significant digits, or a whole number.
fn rounded(figure: f64) -> String {
    let decimals = (2.0 - figure.log10().floor()).clamp(0.0, 4.0) as usize;
    format!("{figure:.decimals$}")
}
