//! Matrices of numbers, kept as they were written.

use gridjudge_diagonal::Order;

use crate::read::cases::Cases;
use crate::read::grids::grids;
use crate::read::row::{Gap, Row, is_row};
use crate::read::table::Table;
use crate::read::words::{is_digits, is_number, words};
use crate::read::{Error, Notes, Source};

#[derive(Debug)]
pub(crate) struct Matrix {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    /// Where each number starts in the text, in reading order.
    starts: Vec<u32>,
}

impl Matrix {
    /// The numbers in reading order.
    pub(crate) fn values<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        self.starts.iter().map(move |&start| number_at(text, start))
    }

    /// The numbers in zigzag order.
    pub(crate) fn traverse<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let cells = Order::new(self.rows, self.columns).cells();
        cells.map(move |(row, column)| number_at(text, self.starts[row * self.columns + column]))
    }
}

fn number_at(text: &str, start: u32) -> &str {
    let rest = &text[start as usize..];
    let is_end = |byte: u8| !matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'e' | b'E');
    &rest[..rest.bytes().position(is_end).unwrap_or(rest.len())]
}

pub(crate) fn resembles(text: &str) -> bool {
    text.contains("[[") && read(text, &mut Notes::default()).is_ok()
}

pub(crate) fn read(text: &str, notes: &mut Notes) -> Result<Cases<Matrix>, Error> {
    let mut table = Table::read(text, is_answer, notes)?;
    take_answers(&mut table);
    let mut matrices = Cases::new(Vec::new(), table.answers.clone());
    for grid in grids(&table)? {
        matrices.push(grid[0].index, matrix(&table.source, grid)?)?;
    }
    Ok(matrices)
}

/// A flat list, or a row of numbers.
fn is_answer(text: &str) -> bool {
    match text.strip_prefix('[') {
        Some(inside) => !inside.trim_start().starts_with('['),
        None => is_row(text) && words(text).next().is_some_and(is_number),
    }
}

/// After a list of lists, a lone row with the same numbers is its answer.
fn take_answers(table: &mut Table<'_>) {
    fn sorted<'a>(rows: &[Row<'a>]) -> Vec<&'a str> {
        let mut words: Vec<_> = rows.iter().flat_map(Row::words).collect();
        words.sort_unstable();
        words
    }
    let (mut above, mut answers): (&[Row<'_>], _) = (&[], Vec::new());
    for section in table.rows.chunk_by(|_, row| row.gap < Gap::List) {
        let is_list = above.first().is_some_and(|row| row.depth == 2);
        if let [row @ Row { gap: Gap::List, depth: 0 | 1, label: None, .. }] = section
            && is_list
            && sorted(above) == sorted(section)
        {
            table.answers.add(row.text, table.source.line(row.text), row.index, true);
            answers.push(row.index);
        }
        above = section;
    }
    table.rows.retain(|row| answers.binary_search(&row.index).is_err());
}

fn matrix(source: &Source<'_>, grid: &[Row<'_>]) -> Result<Matrix, Error> {
    let (first, mut starts) = (&grid[0], Vec::new());
    starts.try_reserve_exact(grid.len() * first.cells)?;
    for word in grid.iter().flat_map(Row::words) {
        if !is_number(word) {
            return Err(source.expected(word, "a number"));
        }
        starts.push(source.offset(word) as u32);
    }
    let is_digit_row = |row: &Row<'_>| row.text.len() == first.text.len() && is_digits(row.text);
    if grid.len() > 1 && first.depth == 0 && first.text.len() > 1 && grid.iter().all(is_digit_row) {
        let message = "this is ambiguous: each line may be one number, or a row of single digits";
        return Err(source
            .error(first.text, message)
            .help("put spaces between the digits, or write one column as [[12],[34]]"));
    }
    Ok(Matrix { rows: grid.len(), columns: first.cells, starts })
}
