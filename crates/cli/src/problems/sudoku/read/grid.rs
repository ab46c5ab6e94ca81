//! The grid form: nine lines of nine cells, with any frame.

use super::cells::Cells;
use super::output::Output;
use crate::read::words::integer;
use crate::read::{Error, SavedLine};

#[derive(Default)]
pub(super) struct Grid {
    /// The rows since the last gap that ended a board. A board waits here until the next is
    /// whole, in case a tenth row shows that it was none.
    rows: Vec<Row>,
    /// The line of column numbers above the unfinished board.
    column_numbers: Option<usize>,
    /// Whether a blank line, and whether a rule, has come since the last row.
    gaps: [bool; 2],
    /// Whether blanks are written out, so that a row of empty fields is no row.
    writes_blanks: bool,
}

struct Row {
    cells: Vec<u8>,
    line: SavedLine,
    /// The number that stands before it, or -1 for a name such as `r1`.
    name: Option<i64>,
    gaps: [bool; 2],
    is_empty: bool,
}

impl Grid {
    pub(super) fn is_idle(&self) -> bool {
        self.rows.is_empty()
    }

    pub(super) fn gap(&mut self, is_rule: bool, output: &mut Output) -> Result<(), Error> {
        self.gaps[usize::from(is_rule)] = true;
        if self.rows.len() == 9 { self.take_board(output) } else { Ok(()) }
    }

    pub(super) fn row(
        &mut self,
        cells: Cells<'_>,
        line: SavedLine,
        output: &mut Output,
    ) -> Result<(), Error> {
        let (name, cells) = (cells.name.map(|name| integer(name).unwrap_or(-1)), cells.all);
        let row = Row { is_empty: cells == [b' '; 9], cells, line, name, gaps: self.gaps };
        if row.is_empty && self.writes_blanks {
            return self.gap(false, output);
        } else if row.cells.contains(&b' ') {
            self.writes_blanks = false;
        } else if row.cells.iter().any(|cell| b".0_*".contains(cell)) && !is_counting(&row) {
            self.writes_blanks = true;
            self.rows.retain(|row| !row.is_empty);
        }
        if self.rows.len() == 9 {
            check_gaps(&self.rows)?;
        }
        self.gaps = [false; 2];
        self.rows.push(row);
        if self.column_numbers.is_none() && starts_with_column_numbers(&self.rows) {
            self.column_numbers = Some(self.rows.remove(0).line.number);
        } else if self.rows.len() == 18 && self.rows[9].is_empty {
            let message = "this may be a row of blanks, or may part two boards; write blanks as 0";
            return Err(self.rows[9].line.error(message));
        }
        if self.rows.len() == 18 { self.take_board(output) } else { Ok(()) }
    }

    /// Where no board may be unfinished: at a title, another form, or the end of the input.
    pub(super) fn end(&mut self, output: &mut Output) -> Result<(), Error> {
        let whole = self.rows.len() / 9 * 9;
        let (board, rest) = self.rows.split_at(whole);
        // Empty rows under a board are none, unless one of its own could be the one too many.
        let is_padding =
            rest.iter().all(|row| row.is_empty) && !board.iter().any(|row| row.is_empty);
        if let Some(top) = rest.first().filter(|_| !is_padding) {
            let left_over = if whole > 0 { " left over after the board above" } else { "" };
            let numbers =
                self.column_numbers.map(|line| format!("line {line} is read as column numbers"));
            let empty = self.rows.iter().find(|row| row.is_empty).map(|row| row.line.number);
            let empty =
                empty.map(|line| format!("line {line} has only empty cells: a row of blanks"));
            let error = too_few(top, &format!("{}{left_over}", rest.len()));
            return Err(numbers.into_iter().chain(empty).fold(error, Error::help));
        }
        self.rows.truncate(whole);
        if whole > 0 { self.take_board(output) } else { Ok(()) }
    }

    fn take_board(&mut self, output: &mut Output) -> Result<(), Error> {
        let rows: Vec<Row> = self.rows.drain(..9).collect();
        // A tenth cell is a row's name only if each row has the next one.
        let name = |index| {
            rows[4].name.map(|middle| if middle < 0 { -1 } else { middle.clamp(4, 5) - 4 + index })
        };
        if let Some((_, odd)) = (0..).zip(&rows).find(|(index, row)| row.name != name(*index)) {
            return Err(odd
                .line
                .error("expected 9 cells in each row, and row numbers on all or none"));
        }
        let cells: Vec<u8> = rows.iter().flat_map(|row| row.cells.iter().copied()).collect();
        output.board(&cells, rows[0].line.number);
        self.column_numbers = None;
        Ok(())
    }
}

fn is_counting(row: &Row) -> bool {
    matches!(&row.cells[..], b"123456789" | b"012345678")
}

/// A first row that counts is no row if it is set apart, unlike the two below it.
fn starts_with_column_numbers(rows: &[Row]) -> bool {
    let [first, second, third] = rows else { return false };
    let marks = |row: &Row| (row.line.text.contains('|'), row.name.is_some());
    is_counting(first) && (second.gaps != third.gaps || marks(first) != marks(second))
}

/// A board that another row follows at once must not have borrowed rows from beyond a gap.
fn check_gaps(rows: &[Row]) -> Result<(), Error> {
    for kind in 0..2 {
        let gaps: Vec<usize> = (1..9).filter(|&index| rows[index].gaps[kind]).collect();
        if let Some(last) = gaps.last().filter(|_| gaps != [3, 6] && gaps.len() < 8) {
            return Err(too_few(&rows[0], &last.to_string()));
        }
    }
    Ok(())
}

fn too_few(top: &Row, found: &str) -> Error {
    top.line.error(format!("expected 9 rows in the board that starts here, found {found}"))
}
