use core::fmt::{self, Write};
use core::str::FromStr;

use crate::{Cells, Conflict, Error, ParseError, Unit, is_cell, kernels};

/// A 9×9 board of digits and blanks. It may repeat digits: [`Board::is_valid`] tells.
///
/// `FromStr` reads 81 cells in reading order, then only whitespace. `Display` writes the 81 cells,
/// with `.` for a blank. The default board is all blank.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    /// Each is `1` to `9` or `.`.
    cells: Cells,
}

impl Board {
    /// Makes a board from its cells in reading order: `b'1'` to `b'9'`, or `b'.'` or `b'0'` for a
    /// blank.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidCell`] for the first other byte.
    #[inline]
    pub fn from_bytes(cells: &[u8; 81]) -> Result<Self, Error> {
        // Without an early exit, the compiler tests many bytes at once.
        if cells.iter().fold(true, |all, &byte| all & is_cell(byte)) {
            return Ok(Self { cells: cells.map(|byte| if byte == b'0' { BLANK } else { byte }) });
        }
        let index = cells.iter().take_while(|&&byte| is_cell(byte)).count();
        Err(Error::InvalidCell { row: index / 9, column: index % 9 })
    }

    /// Makes a board from nine rows of nine characters, as LeetCode passes them.
    ///
    /// # Errors
    ///
    /// If the shape is not 9×9, or a character is not one that [`Board::from_bytes`] takes.
    pub fn from_rows<R: AsRef<[char]>>(rows: &[R]) -> Result<Self, Error> {
        if rows.len() != 9 {
            return Err(Error::RowCount { found: rows.len() });
        }
        let mut cells = [BLANK; 81];
        for (row, bytes) in cells.chunks_exact_mut(9).enumerate() {
            let characters = rows[row].as_ref();
            if characters.len() != 9 {
                return Err(Error::RowLength { row, found: characters.len() });
            }
            for (byte, &character) in bytes.iter_mut().zip(characters) {
                *byte = u8::try_from(character).unwrap_or(u8::MAX);
            }
        }
        Self::from_bytes(&cells)
    }

    /// The digit in a cell, from 1 to 9, or `None` for a blank or a cell outside the board.
    pub fn get(&self, row: usize, column: usize) -> Option<u8> {
        if row < 9 && column < 9 { self.cells[row * 9 + column].checked_sub(b'0') } else { None }
    }

    /// Whether no row, column or box holds a digit twice. Takes the same time on every board.
    #[inline]
    pub fn is_valid(&self) -> bool {
        (kernels::fastest().is_valid)(&self.cells)
    }

    /// Whether `digit` may go in a cell: no *other* cell of its row, column or box holds it.
    ///
    /// What the cell itself holds, and conflicts elsewhere, make no difference. A cell outside the
    /// board, or a digit outside 1 to 9, is never allowed. Looks at 27 cells at most.
    ///
    /// ```
    /// let board: gridjudge_sudoku::Board = format!("{:.<81}", "53").parse()?;
    /// assert!(!board.allows(2, 2, 5));
    /// assert!(board.allows(2, 3, 5));
    /// assert!(board.allows(0, 0, 5));
    /// # Ok::<(), gridjudge_sudoku::ParseError>(())
    /// ```
    pub fn allows(&self, row: usize, column: usize, digit: u8) -> bool {
        if row >= 9 || column >= 9 || !(1..=9).contains(&digit) {
            return false;
        }
        [Unit::Row(row), Unit::Column(column), Unit::Box(row / 3 * 3 + column / 3)]
            .into_iter()
            .flat_map(|unit| (0..9).map(move |place| unit.cell(place)))
            .all(|other| other == (row, column) || self.get(other.0, other.1) != Some(digit))
    }

    /// Every digit that a unit repeats: rows, then columns, then boxes, each by number and then by
    /// digit. Empty exactly when the board is valid. Lazy, and allocates nothing.
    pub fn conflicts(&self) -> impl Iterator<Item = Conflict> + Clone + use<> {
        let board = *self;
        Unit::all().flat_map(move |unit| Conflict::within(&board, unit))
    }

    #[inline]
    pub(crate) fn cells(&self) -> &Cells {
        &self.cells
    }
}

impl Default for Board {
    fn default() -> Self {
        Self { cells: [BLANK; 81] }
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let line = text.as_bytes().trim_ascii_end();
        let board = line.try_into().ok().and_then(|cells| Self::from_bytes(cells).ok());
        board.ok_or_else(|| ParseError::locate(1, line))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells.iter().try_for_each(|&byte| f.write_char(byte.into()))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

const BLANK: u8 = b'.';

#[cfg(test)]
mod tests {
    use std::string::ToString;
    use std::vec::Vec;
    use std::{format, vec};

    use super::*;

    #[test]
    fn text_and_rows_read_back() {
        let text = format!("{:.<80}9", "1..........5");
        let board: Board = format!("{}\r\n", text.replace('.', "0")).parse().unwrap();
        assert_eq!(
            (board.to_string(), format!("{board:?}")),
            (text.clone(), format!("Board({text})"))
        );
        let characters: Vec<char> = text.chars().collect();
        assert_eq!(Board::from_rows(characters.as_chunks::<9>().0), Ok(board));
        let cells = [(0, 0), (0, 1), (1, 2), (8, 8), (9, 0), (0, 11), (8, 9)];
        let digits = [Some(1), None, Some(5), Some(9), None, None, None];
        assert_eq!(cells.map(|(row, column)| board.get(row, column)), digits);
        assert!(board.is_valid() && Board::default().is_valid());
        assert_eq!(text[1..].parse::<Board>().unwrap_err().column(), 81);
    }

    #[test]
    fn errors_name_the_fault() {
        let with = |row: Vec<char>| {
            let mut rows = vec![vec!['.'; 9]; 9];
            rows[4] = row;
            Board::from_rows(&rows).unwrap_err().to_string()
        };
        assert_eq!(with(vec!['.'; 8]), "row 4 needs 9 cells, not 8");
        // U+0131 ends in the byte of `1`.
        assert!(
            with("..\u{131}......".chars().collect()).starts_with("cell (4, 2) is not a digit")
        );
        let error = Board::from_rows(&[['.'; 9]; 8]).unwrap_err();
        assert_eq!(error.to_string(), "a board has 9 rows, not 8");
    }

    #[test]
    fn a_digit_is_allowed_exactly_where_it_adds_no_conflict() {
        for (first, second) in (0..81).flat_map(|first| (0..81).map(move |it| (first, it))) {
            let mut cells = [BLANK; 81];
            cells[first] = b'7';
            let before = Board { cells };
            cells[second] = b'7';
            let (after, row, column) = (Board { cells }, second / 9, second % 9);
            assert_eq!(before.allows(row, column, 7), after.is_valid());
            assert_eq!(after.conflicts().next().is_none(), after.is_valid());
        }
        let outside = [(9, 0, 1), (0, 9, 1), (0, 0, 0), (0, 0, 10)];
        assert!(!outside.iter().any(|&(row, column, it)| Board::default().allows(row, column, it)));
    }

    #[test]
    fn conflicts_name_the_digit_the_unit_and_the_cells() {
        let board: Board = format!("{:.>81}", "2......2.2").parse().unwrap();
        let expected = [
            "2 repeats in row 8: (8, 6), (8, 8)",
            "2 repeats in column 8: (7, 8), (8, 8)",
            "2 repeats in box 8: (7, 8), (8, 6), (8, 8)",
        ];
        assert!(board.conflicts().map(|conflict| conflict.to_string()).eq(expected));
    }
}
