//! Figures and ratios, as Markdown.

use std::fmt::{self, Write};

use gridjudge_verify::timing::{Row, rounded};

#[derive(Default)]
pub(crate) struct Report {
    ratios: String,
    tables: String,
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

    /// No ratio means that this CPU lacks the backend, and so there is no line.
    pub(crate) fn ratio(&mut self, what: &str, ratio: Option<f64>) {
        if let Some(ratio) = ratio {
            writeln!(self.ratios, "| {what} | {} |", rounded(ratio)).unwrap();
        }
    }

    /// The input on which ours does worst against its baseline.
    pub(crate) fn worst_shape(&mut self, problem: &str, rows: &[Row], baseline: &str, ours: &str) {
        let ratios = rows.iter().filter_map(|row| Some((row.ratio(baseline, ours)?, &row.input)));
        let (ratio, input) = ratios.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        self.ratio(&format!("{problem}: least speed over {baseline}, on {input}"), Some(ratio));
    }

    /// The worst step in a list of figures for each cell, where each has ten times the cells.
    pub(crate) fn scaling(&mut self, what: &str, per_cell: impl Iterator<Item = f64>) {
        let per_cell: Vec<_> = per_cell.collect();
        let worst = per_cell.windows(2).map(|pair| 10.0 * pair[1] / pair[0]).reduce(f64::max);
        self.ratio(&format!("{what} for ten times the cells, at worst"), worst);
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let head = "## Ratios\n\n| What | Times |\n|---|--:|";
        write!(f, "{head}\n{}{}", self.ratios, self.tables)
    }
}
