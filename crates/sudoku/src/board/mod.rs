use core::array;

use crate::cells::{self, BLANK, Cells, PEER_MASKS, PEERS, is_cell};
use crate::conflict::{Conflict, Unit};
use crate::digits::Digits;
use crate::error::Error;
use crate::kernels;

/// A 9×9 board of digits and blanks. It may repeat digits: [`Board::is_valid`] tells. The default
/// board is all blank.
///
/// `FromStr` reads one line of 81 cells, or nine lines of nine cells. The nine lines may be
/// indented, and may have spaces between cells and blank lines between rows. `Display` writes one
/// line of 81 cells, with `.` for a blank. With `{:#}` it writes a grid like the one below, which
/// `FromStr` reads back.
///
/// ```
/// let board: gridjudge_sudoku::Board = "
///     53. .7. ...
///     6.. 195 ...
///     .98 ... .6.
///
///     8.. .6. ..3
///     4.. 8.3 ..1
///     7.. .2. ..6
///
///     .6. ... 28.
///     ... 419 ..5
///     ... .8. .79"
///     .parse()?;
/// assert!(board.to_string().starts_with("53..7....6..195"));
/// assert!(format!("{board:#}").starts_with("53. .7. ...\n6.. 195 ...\n"));
/// # Ok::<(), gridjudge_sudoku::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    /// Each is `1` to `9` or `.`.
    pub(crate) cells: Cells,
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
        Self::collect(rows.iter().map(|row| row.as_ref().iter().copied()))
    }

    /// Makes a board from nine strings of nine characters, one for each row.
    ///
    /// ```
    /// let mut rows = ["........."; 9];
    /// rows[2] = ".98....6.";
    /// assert_eq!(gridjudge_sudoku::Board::from_strings(&rows)?.get(2, 1), Some(9));
    /// # Ok::<(), gridjudge_sudoku::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The same as those of [`Board::from_rows`].
    pub fn from_strings<R: AsRef<str>>(rows: &[R]) -> Result<Self, Error> {
        Self::collect(rows.iter().map(|row| row.as_ref().chars()))
    }

    /// Makes a board from nine rows of numbers: 1 to 9, or 0 for a blank. For bytes of text, such
    /// as `b'5'`, use [`Board::from_bytes`].
    ///
    /// ```
    /// let mut rows = [[0; 9]; 9];
    /// rows[2][1] = 9;
    /// let board = gridjudge_sudoku::Board::from_digits(&rows)?;
    /// assert_eq!((board.get(2, 1), board.to_digits()), (Some(9), rows));
    /// # Ok::<(), gridjudge_sudoku::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::InvalidDigit`] for the first number above 9.
    #[inline]
    pub fn from_digits(rows: &[[u8; 9]; 9]) -> Result<Self, Error> {
        let digits = rows.as_flattened();
        if digits.iter().fold(0, |most, &digit| most.max(digit)) <= 9 {
            let byte = |cell: usize| if digits[cell] == 0 { BLANK } else { b'0' + digits[cell] };
            return Ok(Self { cells: array::from_fn(byte) });
        }
        let cell = digits.iter().take_while(|&&digit| digit <= 9).count();
        Err(Error::InvalidDigit { row: cell / 9, column: cell % 9, found: digits[cell] })
    }

    /// The rows as numbers, with 0 for a blank: the inverse of [`Board::from_digits`].
    #[inline]
    #[must_use]
    pub fn to_digits(&self) -> [[u8; 9]; 9] {
        let rows = self.cells.as_chunks::<9>().0;
        array::from_fn(|row| rows[row].map(|byte| byte.saturating_sub(b'0')))
    }

    /// The digit in a cell, from 1 to 9, or `None` for a blank or a cell outside the board.
    #[inline]
    #[must_use]
    pub fn get(&self, row: usize, column: usize) -> Option<u8> {
        self.cells[cells::index(row, column)?].checked_sub(b'0')
    }

    /// The `(row, column)` of each blank cell, in reading order. The iterator does not borrow the
    /// board, so the board may be filled in meanwhile.
    ///
    /// ```
    /// let board: gridjudge_sudoku::Board = format!("{:1<81}", "5.3.").parse()?;
    /// assert!(board.blanks().eq([(0, 1), (0, 3)]));
    /// # Ok::<(), gridjudge_sudoku::ParseError>(())
    /// ```
    #[must_use]
    pub fn blanks(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> + Clone + use<> {
        let cells = self.cells.into_iter().enumerate();
        cells.filter(|&(_, byte)| byte == BLANK).map(|(cell, _)| (cell / 9, cell % 9))
    }

    /// Puts a digit in a cell, or makes it blank for `None`, in constant time. The digit may repeat
    /// another.
    ///
    /// ```
    /// let mut board = gridjudge_sudoku::Board::default();
    /// board.set(0, 0, Some(5))?;
    /// board.set(0, 8, Some(5))?;
    /// assert!(!board.is_valid());
    /// board.set(0, 0, None)?;
    /// assert!(board.is_valid());
    /// # Ok::<(), gridjudge_sudoku::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the cell is outside the board, or the digit is not from 1 to 9. The board is unchanged.
    #[inline]
    pub fn set(&mut self, row: usize, column: usize, digit: Option<u8>) -> Result<(), Error> {
        let cell = cells::index(row, column).ok_or(Error::Outside { row, column })?;
        self.cells[cell] = match digit {
            None => BLANK,
            Some(digit @ 1..=9) => b'0' + digit,
            Some(found) => return Err(Error::InvalidDigit { row, column, found }),
        };
        Ok(())
    }

    /// Whether no row, column or box holds a digit twice. Takes the same time on every board.
    #[inline]
    #[must_use]
    pub fn is_valid(&self) -> bool {
        (kernels::fastest().is_valid)(&self.cells)
    }

    /// Whether `digit` may go in a cell: no *other* cell of its row, column or box holds it.
    ///
    /// What the cell itself holds, and conflicts elsewhere, make no difference. A cell outside the
    /// board, or a digit outside 1 to 9, is never allowed. Takes constant time.
    ///
    /// ```
    /// let board: gridjudge_sudoku::Board = format!("{:.<81}", "53").parse()?;
    /// assert!(!board.allows(2, 2, 5));
    /// assert!(board.allows(2, 3, 5));
    /// assert!(board.allows(0, 0, 5));
    /// # Ok::<(), gridjudge_sudoku::ParseError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn allows(&self, row: usize, column: usize, digit: u8) -> bool {
        let (Some(cell), 1..=9) = (cells::index(row, column), digit) else { return false };
        // Without an early exit, the compiler tests many cells at once.
        let peers = self.cells.iter().zip(&PEER_MASKS[cell]).map(|(byte, mask)| byte & mask);
        !peers.fold(false, |is_taken, byte| is_taken | (byte == b'0' + digit))
    }

    /// Every digit that [`Board::allows`] in a cell. See [`Digits`] for an example.
    ///
    /// This reads the 20 other cells of the row, column and box. A solver is faster on a
    /// [`Draft`](crate::Draft), which does not have to.
    #[inline]
    pub fn candidates(&self, row: usize, column: usize) -> Digits {
        let Some(cell) = cells::index(row, column) else { return Digits::default() };
        // The low four bits of a digit's byte are its value, and those of a blank are 14.
        let bits = PEERS[cell].iter().map(|&peer| 1 << (self.cells[usize::from(peer)] % 16));
        Digits::other_than(bits.fold(0, |taken, bit| taken | bit))
    }

    /// Every digit that is repeated in a row, column or box. Rows come first, then columns, then
    /// boxes, each in order of its number and then of the digit. There are none exactly when the
    /// board is valid. The iterator is lazy, and allocates nothing.
    pub fn conflicts(&self) -> impl Iterator<Item = Conflict> + Clone + use<> {
        let cells = self.cells;
        Unit::all().flat_map(move |unit| Conflict::within(&cells, unit))
    }

    fn collect(
        rows: impl ExactSizeIterator<Item = impl Iterator<Item = char> + Clone>,
    ) -> Result<Self, Error> {
        if rows.len() != 9 {
            return Err(Error::RowCount { found: rows.len() });
        }
        let mut cells = [BLANK; 81];
        for (row, (bytes, characters)) in cells.chunks_exact_mut(9).zip(rows).enumerate() {
            let found = characters.clone().count();
            if found != 9 {
                return Err(Error::RowLength { row, found });
            }
            for (byte, character) in bytes.iter_mut().zip(characters) {
                *byte = u8::try_from(character).unwrap_or(u8::MAX);
            }
        }
        Self::from_bytes(&cells)
    }
}

impl Default for Board {
    fn default() -> Self {
        Self { cells: [BLANK; 81] }
    }
}

/// The same as [`Board::from_digits`].
impl TryFrom<[[u8; 9]; 9]> for Board {
    type Error = Error;

    fn try_from(rows: [[u8; 9]; 9]) -> Result<Self, Error> {
        Self::from_digits(&rows)
    }
}

/// The same as [`Board::from_digits`].
impl TryFrom<&[[u8; 9]; 9]> for Board {
    type Error = Error;

    fn try_from(rows: &[[u8; 9]; 9]) -> Result<Self, Error> {
        Self::from_digits(rows)
    }
}

/// The same as [`Board::to_digits`].
impl From<Board> for [[u8; 9]; 9] {
    fn from(board: Board) -> Self {
        board.to_digits()
    }
}

#[cfg(test)]
mod tests;
