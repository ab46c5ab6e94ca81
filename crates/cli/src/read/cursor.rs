//! Takes the judge's text from a table's rows: sizes, then that many small integers.

use std::ops::RangeInclusive;

use super::error::Error;
use super::limits::{MAX_CELLS, check_memory};
use super::row::{Gap, Row};
use super::source::Source;
use super::words::{integer, words};

pub(crate) struct Cursor<'t, 'a> {
    source: &'t Source<'a>,
    /// The rows that still have cells to take.
    pub(crate) rows: &'t [Row<'a>],
    /// How many cells of the first of them have been taken.
    taken: usize,
    /// The cell that was taken last.
    pub(crate) last: &'a str,
}

/// The values that a grid's cells may have, and how to ask for one.
pub(crate) struct Alphabet {
    pub(crate) values: RangeInclusive<i64>,
    pub(crate) name: &'static str,
}

impl<'t, 'a> Cursor<'t, 'a> {
    pub(crate) fn new(source: &'t Source<'a>, rows: &'t [Row<'a>]) -> Self {
        Self { source, rows, taken: 0, last: &source.text[..0] }
    }

    /// The next row, unless some of it has been taken.
    pub(crate) fn whole_row(&self) -> Option<&'t Row<'a>> {
        self.rows.first().filter(|_| self.taken == 0)
    }

    pub(crate) fn number(
        &mut self,
        range: RangeInclusive<usize>,
        name: &str,
    ) -> Result<usize, Error> {
        if let Some(row) = self.rows.first().filter(|row| row.depth > 1) {
            return Err(self
                .source
                .error(row.text, format!("expected {name}, found a row of a grid")));
        }
        let word = self
            .take()
            .ok_or_else(|| self.at_end(format!("expected {name}, but the input ends here")))?;
        let number = integer(word).and_then(|value| usize::try_from(value).ok());
        number.filter(|value| range.contains(value)).ok_or_else(|| self.source.expected(word, name))
    }

    /// Reads a grid whose size the last cell has just completed. `see` gets each value and its text.
    pub(crate) fn grid<T>(
        &mut self,
        (rows, columns): (usize, usize),
        alphabet: &Alphabet,
        mut see: impl FnMut(i8, &'a str) -> T,
    ) -> Result<Vec<T>, Error> {
        let (source, area, mut cells) = (self.source, rows.saturating_mul(columns), Vec::new());
        // A header that claims a huge grid reserves no more than the text can fill.
        cells.try_reserve_exact(area.min(source.after(self.last).len()))?;
        let mut push = |word: &'a str| {
            let value = alphabet.value(word).ok_or_else(|| source.expected(word, alphabet.name))?;
            cells.push(see(value, word));
            Ok::<(), Error>(())
        };
        // Where line breaks are intact they must match, or swapped sides and ragged rows would pass.
        let is_one_per_line = |lines: &[Row<'_>]| {
            lines.iter().all(|line| line.cells == 1 && line.text.len() < columns.min(3))
        };
        let has_lost_breaks = self.whole_row().is_none_or(|row| {
            rows > 1
                && columns > 1
                && (row.cells >= area || self.rows.get(..area).is_some_and(is_one_per_line))
        });
        for done in 0..rows {
            let Some(row) = self.rows.first().filter(|row| done == 0 || row.gap != Gap::List)
            else {
                let rows = if rows == 1 { "1 row".to_owned() } else { format!("{rows} rows") };
                return Err(self.at_end(format!("expected {rows}, but the grid ends after {done}")));
            };
            let first = self.peek();
            let is_packed = columns > 1
                && !first.contains('.')
                && if has_lost_breaks { alphabet.value(first).is_none() } else { row.cells == 1 };
            if is_packed && packed(first).count() == columns {
                packed(first).try_for_each(&mut push)?;
                self.take();
            } else if is_packed && row.cells == 1 {
                return Err(row.ragged(source, packed(first).count(), columns));
            } else if !has_lost_breaks && row.cells != columns {
                return Err(row.ragged(source, row.cells, columns));
            } else {
                for found in done * columns..(done + 1) * columns {
                    let short = |cursor: &Self| {
                        cursor.at_end(format!(
                            "expected {area} cells, but the input ends after {found}"
                        ))
                    };
                    push(self.take().ok_or_else(|| short(self))?)?;
                }
            }
        }
        // The problem crates copy the cells.
        check_memory(area)?;
        Ok(cells)
    }

    /// Refuses a size past the limit, at the cell that was just read.
    pub(crate) fn check_size(&self, rows: usize, columns: usize) -> Result<(), Error> {
        if rows.saturating_mul(columns) <= MAX_CELLS {
            return Ok(());
        }
        let message = format!("{rows} × {columns} cells are more than the limit of 2^28");
        Err(self.source.error(self.last, message).past_limit())
    }

    /// An error at the next cell.
    pub(crate) fn expected(&self, expected: &str) -> Error {
        self.source.expected(self.peek(), expected)
    }

    pub(crate) fn at_end(&self, message: impl Into<String>) -> Error {
        self.source.error_after(self.last, message)
    }

    #[inline]
    fn peek(&self) -> &'a str {
        let Some(row) = self.rows.first() else { return self.last };
        if self.taken == 0 {
            return row.first();
        }
        let done = self.source.offset(self.last) + self.last.len() - self.source.offset(row.text);
        let rest = row.text[done..].trim_start_matches(['"', '\'', '`']);
        words(rest).next().unwrap_or(rest)
    }

    #[inline]
    fn take(&mut self) -> Option<&'a str> {
        let (row, rest) = self.rows.split_first()?;
        (self.last, self.taken) = (self.peek(), self.taken + 1);
        if self.taken >= row.cells {
            (self.rows, self.taken) = (rest, 0);
        }
        Some(self.last)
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

/// The cells of a word with no separators: `0-14` has three.
pub(crate) fn packed(word: &str) -> impl Iterator<Item = &str> {
    word.split_inclusive(|character| character != '-')
}
