//! Takes headers and grids of small integers from a table's rows.

use std::ops::{Range, RangeInclusive};

use super::table::{Row, Table, Words};
use super::{Error, MOST_CELLS, check_memory};

#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    table: &'a Table<'a>,
    /// The rows that still have cells to take.
    pub(crate) rows: &'a [Row],
    /// What is left of the first of them.
    words: Words<'a>,
    /// The cell that was taken last.
    pub(crate) last: Range<usize>,
    end: usize,
}

/// The values that a grid's cells may have, and how to ask for one.
pub(crate) struct Alphabet {
    pub(crate) values: RangeInclusive<i64>,
    pub(crate) name: &'static str,
}

impl<'a> Cursor<'a> {
    /// There must be a row.
    pub(crate) fn new(table: &'a Table<'a>, rows: &'a [Row]) -> Self {
        let end = rows[rows.len() - 1].span().end;
        Self { table, rows, words: table.words(&rows[0]), last: 0..0, end }
    }

    /// The next row, unless some of it has been taken.
    pub(crate) fn whole_row(&self) -> Option<&'a Row> {
        self.rows.first().filter(|row| row.cells() == self.words.left)
    }

    pub(crate) fn number(
        &mut self,
        range: RangeInclusive<usize>,
        name: &str,
    ) -> Result<usize, Error> {
        let text = self.table.text;
        let word = self
            .take()
            .ok_or_else(|| self.at_end(format!("expected {name}, but the input ends here")))?;
        let number = integer(&text[word.clone()]).and_then(|value| usize::try_from(value).ok());
        number
            .filter(|value| range.contains(value))
            .ok_or_else(|| Error::expected(text, word, name))
    }

    /// Reads a grid whose size the last cell has just completed. `see` gets each value and its
    /// place in the text.
    pub(crate) fn grid<T>(
        &mut self,
        (rows, columns): (usize, usize),
        alphabet: &Alphabet,
        mut see: impl FnMut(i8, Range<usize>) -> T,
    ) -> Result<Vec<T>, Error> {
        let (table, area, mut cells) = (self.table, rows.saturating_mul(columns), Vec::new());
        // A header that claims a huge grid reserves no more than the text can fill.
        cells.try_reserve_exact(area.min(self.end.saturating_sub(self.last.end)))?;
        // Where line breaks are intact they must match, or swapped sides and ragged rows would pass.
        let is_one_per_line = |lines: &[Row]| {
            lines.iter().all(|line| line.cells() == 1 && table.first(line).len() < columns.min(3))
        };
        let has_lost_breaks = self.whole_row().is_none_or(|row| {
            rows > 1
                && columns > 1
                && (row.cells() >= area || self.rows.get(..area).is_some_and(is_one_per_line))
        });
        for done in 0..rows {
            let Some(row) = self.rows.first() else {
                let rows = if rows == 1 { "1 row".to_owned() } else { format!("{rows} rows") };
                return Err(
                    self.at_end(format!("expected {rows}, but the input ends after {done}"))
                );
            };
            let word = self.next_word();
            let first = &table.text[word.clone()];
            let is_packed = columns > 1
                && !first.contains('.')
                && if has_lost_breaks { alphabet.value(first).is_none() } else { row.cells() == 1 };
            let mut push = |span: Range<usize>| {
                let value = alphabet.value(&table.text[span.clone()]);
                let value = value
                    .ok_or_else(|| Error::expected(table.text, span.clone(), alphabet.name))?;
                cells.push(see(value, span));
                Ok::<(), Error>(())
            };
            if is_packed && packed_width(first) == columns {
                let mut start = word.start;
                while start < word.end {
                    let end =
                        word.end.min(start + 1 + usize::from(table.text[start..].starts_with('-')));
                    push(start..end)?;
                    start = end;
                }
                self.take();
            } else if is_packed && row.cells() == 1 {
                return Err(table.ragged(row, packed_width(first), columns));
            } else if !has_lost_breaks && row.cells() != columns {
                return Err(table.ragged(row, row.cells(), columns));
            } else {
                for found in done * columns..(done + 1) * columns {
                    push(self.take().ok_or_else(|| {
                        self.at_end(format!(
                            "expected {area} cells, but the input ends after {found}"
                        ))
                    })?)?;
                }
            }
        }
        // The problem crates copy the cells.
        check_memory(area)?;
        Ok(cells)
    }

    /// Refuses a size past the limit, at the cell that was just read.
    pub(crate) fn check_size(&self, rows: usize, columns: usize) -> Result<(), Error> {
        if rows.saturating_mul(columns) <= MOST_CELLS {
            return Ok(());
        }
        let message = format!("{rows} × {columns} cells are more than the limit of 2^28");
        Err(Error::at(self.table.text, self.last.clone(), message).past_limit())
    }

    /// An error at the next cell.
    pub(crate) fn expected(&self, expected: &str) -> Error {
        Error::expected(self.table.text, self.next_word(), expected)
    }

    pub(crate) fn at_end(&self, message: String) -> Error {
        Error::at(self.table.text, self.end..self.end, message)
    }

    fn next_word(&self) -> Range<usize> {
        let empty = || self.rows.first().map_or(self.end..self.end, |row| self.table.first(row));
        self.words.clone().next().unwrap_or_else(empty)
    }

    /// An empty list gives an empty word.
    #[inline]
    fn take(&mut self) -> Option<Range<usize>> {
        let (row, rest) = self.rows.split_first()?;
        self.last = self.words.next().unwrap_or_else(|| self.table.first(row));
        if self.words.left == 0 {
            self.rows = rest;
            self.words = rest.first().map_or(self.words.clone(), |next| self.table.words(next));
        }
        Some(self.last.clone())
    }
}

impl Alphabet {
    #[inline]
    fn value(&self, word: &str) -> Option<i8> {
        // A leading zero shows cells that have lost their separators.
        let is_packed = word.len() > 1 && word.starts_with('0') && !word.contains(['.', 'e', 'E']);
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
#[inline]
fn integer(word: &str) -> Option<i64> {
    if let [digit @ b'0'..=b'9'] = word.as_bytes() {
        return Some((digit - b'0').into());
    }
    let whole =
        || word.parse::<f64>().ok().filter(|value| value.fract() == 0.0).map(|value| value as i64);
    word.parse().ok().or_else(whole)
}
