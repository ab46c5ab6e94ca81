//! Figures and ratios, as Markdown.

use std::fmt::{self, Write};

use gridjudge_verify::timing::{Row, rounded};

/// The ratios with which the page opens.
const HEADLINES: [&str; 10] = [
    "Sudoku, one board: speed over the faster peer",
    "Sudoku, 2 million boards: time over reading them",
    "Sudoku, 2 million boards with AVX2: time over reading them",
    "Warp, random: time for ten times the cells, at worst",
    "Warp, 100² serpentine: speed over brute force",
    "Diagonal, i32 4097×4097: speed over the walk",
    "Diagonal, i32 4097×4097: time over memcpy",
    "Image, i16 16×1920: speed over the plain loop",
    "Cleaner, open 400²: speed over the plain loop",
    "`check`, Python function: speed over the loop",
];

#[derive(Default)]
pub(crate) struct Report {
    headlines: String,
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
            let list =
                if HEADLINES.contains(&what) { &mut self.headlines } else { &mut self.ratios };
            writeln!(list, "| {what} | {} |", rounded(ratio)).unwrap();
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
        let (Self { headlines, ratios, tables }, head) = (self, "| What | Times |\n|---|--:|");
        write!(f, "{head}\n{headlines}\n## More ratios\n\n{head}\n{ratios}{tables}")
    }
}
