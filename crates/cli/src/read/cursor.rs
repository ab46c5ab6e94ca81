//! Takes headers and grids of small integers from a table.

use std::ops::{Range, RangeInclusive};

use super::table::{Row, Table};
use super::{Error, MOST_CELLS};

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    table: &'a Table<'a>,
    row: usize,
    /// The next cell of the table.
    pub(crate) cell: usize,
}

/// The values that a grid's cells may have, and how to ask for one.
pub(crate) struct Alphabet {
    pub(crate) values: RangeInclusive<i64>,
    pub(crate) name: &'static str,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(table: &'a Table<'a>) -> Self {
        Self { table, row: 0, cell: 0 }
    }

    pub(crate) fn rows_left(&self) -> &'a [Row] {
        &self.table.rows[self.row..]
    }

    pub(crate) fn number(
        &mut self,
        range: RangeInclusive<usize>,
        name: &str,
    ) -> Result<usize, Error> {
        if self.cell == self.table.cells.len() {
            return Err(self.table.at_end(format!("expected {name}, but the input ends here")));
        }
        let word = self.table.word(self.cell);
        let number = integer(word)
            .and_then(|value| usize::try_from(value).ok())
            .filter(|value| range.contains(value));
        let number = number.ok_or_else(|| self.table.expected(self.cell, name))?;
        self.advance(1);
        Ok(number)
    }

    /// Reads a grid whose size the last cell has just completed. Calls `push` with each value and
    /// its place in the text, so a header that claims a huge grid reserves no memory.
    pub(crate) fn grid(
        &mut self,
        (rows, columns): (usize, usize),
        alphabet: &Alphabet,
        push: &mut impl FnMut(i8, Range<usize>),
    ) -> Result<(), Error> {
        let (table, area) = (self.table, rows.saturating_mul(columns));
        // Where line breaks are intact they must match, or swapped sides and ragged rows would pass.
        let has_lost_breaks = self.rows_left().first().is_some_and(|row| {
            let is_one_per_line = || {
                self.rows_left().iter().take(area).all(|line| {
                    line.cells.len() == 1 && table.word(line.cells.start).len() < columns.min(3)
                })
            };
            row.cells.start < self.cell
                || (rows > 1
                    && columns > 1
                    && (row.cells.len() >= area
                        || (self.rows_left().len() >= area && is_one_per_line())))
        });
        for done in 0..rows {
            let Some(row) = self.rows_left().first() else {
                let rows = if rows == 1 { "1 row".to_owned() } else { format!("{rows} rows") };
                return Err(
                    table.at_end(format!("expected {rows}, but the input ends after {done}"))
                );
            };
            let is_packed = (has_lost_breaks || row.cells.len() == 1)
                && self.cell < row.cells.end
                && columns > 1
                && (!has_lost_breaks || alphabet.value(table.word(self.cell)).is_none())
                && !table.word(self.cell).contains('.');
            if is_packed {
                self.packed_row(row, columns, alphabet, push)?;
                continue;
            }
            if !has_lost_breaks && row.cells.len() != columns {
                return Err(table.ragged(row, row.cells.len(), columns));
            }
            if table.cells.len() - self.cell < columns {
                let found = done * columns + table.cells.len() - self.cell;
                return Err(table
                    .at_end(format!("expected {area} cells, but the input ends after {found}")));
            }
            for cell in self.cell..self.cell + columns {
                let value = alphabet
                    .value(table.word(cell))
                    .ok_or_else(|| table.expected(cell, alphabet.name))?;
                push(value, table.cells[cell].range());
            }
            self.advance(columns);
        }
        Ok(())
    }

    /// Refuses a size past the limit, at the cell that was just read.
    pub(crate) fn check_size(&self, rows: usize, columns: usize) -> Result<(), Error> {
        if rows.saturating_mul(columns) <= MOST_CELLS {
            return Ok(());
        }
        let message = format!("{rows} × {columns} cells are more than the limit of 2^28");
        Err(Error::at(self.table.text, self.table.cells[self.cell - 1].range(), message)
            .past_limit())
    }

    pub(crate) fn finish(&self, whole: &str) -> Result<(), Error> {
        if self.cell == self.table.cells.len() {
            return Ok(());
        }
        Err(self.table.expected(self.cell, &format!("the input to end after {whole}")))
    }

    fn packed_row(
        &mut self,
        row: &Row,
        columns: usize,
        alphabet: &Alphabet,
        push: &mut impl FnMut(i8, Range<usize>),
    ) -> Result<(), Error> {
        let (text, word) = (self.table.text, self.table.cells[self.cell].range());
        let found = packed_width(&text[word.clone()]);
        if found != columns && row.cells.len() > 1 {
            return Err(self.table.expected(self.cell, alphabet.name));
        } else if found != columns {
            return Err(self.table.ragged(row, found, columns));
        }
        let mut start = word.start;
        while start < word.end {
            let end = word.end.min(start + if text[start..].starts_with('-') { 2 } else { 1 });
            let value = alphabet.value(&text[start..end]);
            push(
                value.ok_or_else(|| Error::expected(text, start..end, alphabet.name))?,
                start..end,
            );
            start = end;
        }
        self.advance(1);
        Ok(())
    }

    fn advance(&mut self, cells: usize) {
        self.cell += cells;
        let is_done = |row: &&Row| row.cells.end <= self.cell && row.cells.start < self.cell;
        self.row += self.rows_left().iter().take_while(is_done).count();
    }
}

impl Alphabet {
    fn value(&self, word: &str) -> Option<i8> {
        // A leading zero shows cells that have lost their separators.
        let is_packed = word.len() > 1 && word.starts_with('0') && !word.contains('.');
        integer(word)
            .filter(|value| !is_packed && self.values.contains(value))
            .map(|value| value as i8)
    }
}

/// How many cells a word with no separators holds.
pub(crate) fn packed_width(word: &str) -> usize {
    word.len() - word.matches('-').count()
}

/// Spreadsheets and NumPy write whole numbers as `1.0`, `1.` or `1.0e+00`.
fn integer(word: &str) -> Option<i64> {
    let whole =
        || word.parse::<f64>().ok().filter(|value| value.fract() == 0.0).map(|value| value as i64);
    word.parse().ok().or_else(whole)
}
