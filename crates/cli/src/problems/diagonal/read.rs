//! Matrices of numbers, kept as they were written.

use gridjudge_diagonal::Order;

use crate::read::cases::Cases;
use crate::read::heading::{Heading, heading};
use crate::read::table::{Row, Table};
use crate::read::{Error, Notes, lex};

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
    Table::read(text, notes, matrices)
}

fn matrices(table: &Table<'_>, notes: &mut Notes) -> Result<Cases<Matrix>, Error> {
    table.check_asides(notes)?;
    let mut matrices = Cases::<Matrix>::new(Vec::new(), table.given.clone());
    let mut last_row = &table.rows[0];
    for mut section in table.sections() {
        if let Some(last) = matrices.all.last()
            && is_answer(table, section, last, last_row)?
        {
            let answer = &section[0];
            section = &section[1..];
            notes
                .push(format!("line {} is read as the answer to the matrix above it", answer.line));
            matrices.given.push(table.as_answer(answer));
            if section.is_empty() {
                continue;
            }
        }
        for grid in table.grids(section, notes)? {
            last_row = &grid[grid.len() - 1];
            matrices.push(grid[0].span().start, matrix(table, grid)?)?;
        }
    }
    Ok(matrices)
}

/// Whether a section starts with the answer to the `last` matrix, which ends with `end`.
/// Where matrices are lists of lists, a flat list is one, unless a heading makes it a case.
fn is_answer(table: &Table<'_>, section: &[Row], last: &Matrix, end: &Row) -> Result<bool, Error> {
    let row = &section[0];
    let is_alone = section.get(1).is_none_or(|next| next.depth > row.depth.max(1));
    let fits = is_alone && row.cells() == last.starts.len();
    if Table::is_untitled(section) && row.depth < 2 {
        return if fits { Ok(true) } else { Err(table.outside(row)) };
    }
    let between = &table.text[end.span().end..table.first(row).start];
    let is_case =
        || between.split(['\n', ',', '{']).any(|part| heading(part) == Some(Heading::Case));
    // As in `[(matrix, answer), …]`, and unlike the only row of another matrix.
    let is_paired =
        between.trim_end().strip_suffix('[').is_some_and(|before| before.trim_end().ends_with(','));
    Ok(row.depth < end.depth && ((is_alone && row.depth == 1) || (fits && is_paired)) && !is_case())
}

fn matrix(table: &Table<'_>, grid: &[Row]) -> Result<Matrix, Error> {
    let (text, rows, columns) = (table.text, grid.len(), grid[0].cells());
    let mut starts = Vec::new();
    starts.try_reserve_exact(rows * columns)?;
    for word in grid.iter().flat_map(|row| table.words(row)) {
        if !lex::is_number(&text[word.clone()]) {
            return Err(Error::expected(text, word, "a number"));
        }
        starts.push(word.start as u32);
    }
    let matrix = Matrix { rows, columns, starts };

    let length = table.first(&grid[0]).len();
    let is_digit_row = |word: &str| length > 1 && word.len() == length && lex::is_digits(word);
    if columns == 1 && rows > 1 && grid[0].depth == 0 && matrix.values(text).all(is_digit_row) {
        let message = "this is ambiguous: each line may be one number, or a row of single digits";
        return Err(Error::at(text, table.first(&grid[0]), message)
            .help("put spaces between the digits, or write one column as [[12],[34]]"));
    }
    Ok(matrix)
}
