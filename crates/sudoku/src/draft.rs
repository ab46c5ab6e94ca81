use core::fmt;

use crate::board::Board;
use crate::cells::{self, BLANK};
use crate::conflict::Conflict;
use crate::digits::Digits;

/// A valid board that is being filled in, for solvers and generators.
///
/// It keeps the digits of each row, column and box as bits, so reading or changing a cell takes
/// a few instructions. It refuses a digit that would repeat, so it is always valid. The default
/// draft is all blank. `Display` writes its board.
///
/// ```
/// use gridjudge_sudoku::{Board, Draft};
///
/// fn solve(draft: &mut Draft, blanks: &[(usize, usize)]) -> bool {
///     let Some((&(row, column), rest)) = blanks.split_first() else { return true };
///     for digit in draft.candidates(row, column) {
///         draft.place(row, column, digit);
///         if solve(draft, rest) {
///             return true;
///         }
///         draft.erase(row, column);
///     }
///     false
/// }
///
/// let text = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// let board: Board = text.parse()?;
/// let blanks: Vec<_> = board.blanks().collect();
///
/// let mut draft = Draft::new(&board)?;
/// assert!(solve(&mut draft, &blanks));
/// assert_eq!(Board::from(draft).to_digits()[0], [5, 3, 4, 6, 7, 8, 9, 1, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Draft {
    board: Board,
    /// Bit `d` is set where the unit holds digit `d`.
    rows: [u16; 9],
    columns: [u16; 9],
    boxes: [u16; 9],
}

impl Draft {
    /// Starts from the digits of `board`.
    ///
    /// # Errors
    ///
    /// The first of [`Board::conflicts`], if the board is not valid.
    pub fn new(board: &Board) -> Result<Self, Conflict> {
        if !board.is_valid()
            && let Some(conflict) = board.conflicts().next()
        {
            return Err(conflict);
        }
        let mut draft = Self { board: *board, ..Self::default() };
        for (row, digits) in board.to_digits().into_iter().enumerate() {
            for (column, digit) in digits.into_iter().enumerate() {
                draft.toggle(row, column, 1 << digit & !1);
            }
        }
        Ok(draft)
    }

    /// The board as it is now.
    #[inline]
    #[must_use]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// [`Board::blanks`] of the board as it is now.
    #[must_use]
    pub fn blanks(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> + Clone + use<> {
        self.board.blanks()
    }

    /// The digits that [`Draft::place`] accepts in a cell: those that its row, column and box lack.
    ///
    /// There are none for a cell that is filled, or outside the board.
    #[inline]
    pub fn candidates(&self, row: usize, column: usize) -> Digits {
        match cells::index(row, column) {
            Some(cell) if self.board.cells[cell] == BLANK => {
                let square = cells::box_of(row, column);
                Digits::other_than(self.rows[row] | self.columns[column] | self.boxes[square])
            }
            _ => Digits::default(),
        }
    }

    /// Puts `digit` in a cell if it is one of the cell's [candidates](Draft::candidates), and
    /// returns whether it was.
    #[inline]
    pub fn place(&mut self, row: usize, column: usize, digit: u8) -> bool {
        let is_candidate = self.candidates(row, column).contains(digit);
        if is_candidate {
            self.board.cells[row * 9 + column] = b'0' + digit;
            self.toggle(row, column, 1 << digit);
        }
        is_candidate
    }

    /// Makes a cell blank, and returns the digit that it held. For a cell that is blank already, or
    /// outside the board, it does nothing and returns `None`.
    #[inline]
    pub fn erase(&mut self, row: usize, column: usize) -> Option<u8> {
        let digit = self.board.get(row, column)?;
        self.board.cells[row * 9 + column] = BLANK;
        self.toggle(row, column, 1 << digit);
        Some(digit)
    }

    #[inline]
    fn toggle(&mut self, row: usize, column: usize, bit: u16) {
        self.rows[row] ^= bit;
        self.columns[column] ^= bit;
        self.boxes[cells::box_of(row, column)] ^= bit;
    }
}

/// The same as [`Draft::new`].
impl TryFrom<Board> for Draft {
    type Error = Conflict;

    fn try_from(board: Board) -> Result<Self, Conflict> {
        Self::new(&board)
    }
}

impl From<Draft> for Board {
    fn from(draft: Draft) -> Self {
        draft.board
    }
}

impl From<&Draft> for Board {
    fn from(draft: &Draft) -> Self {
        draft.board
    }
}

impl fmt::Display for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.fmt(f)
    }
}

impl fmt::Debug for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Draft").field(&self.board).finish()
    }
}

#[cfg(test)]
mod tests {
    use std::format;

    use super::*;

    #[test]
    fn a_draft_follows_a_board_through_any_edits() {
        let (mut draft, mut board, mut state) = (Draft::default(), Board::default(), 1_u32);
        let mut below = |limit: u32| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (state >> 8) % limit
        };
        let mut placed = 0;
        for _ in 0..5000 {
            let (row, column, digit) = (below(10) as usize, below(10) as usize, below(12) as u8);
            let held = board.get(row, column);
            if digit == 11 {
                assert_eq!(draft.erase(row, column), held);
                assert_eq!(board.set(row, column, None).is_ok(), row < 9 && column < 9);
            } else {
                let fits = held.is_none() && board.allows(row, column, digit);
                assert_eq!(draft.candidates(row, column).contains(digit), fits);
                assert_eq!(draft.place(row, column, digit), fits);
                if fits {
                    board.set(row, column, Some(digit)).unwrap();
                    placed += 1;
                }
            }
            assert_eq!((draft.board(), Draft::new(&board).as_ref()), (&board, Ok(&draft)));
        }
        assert!(placed > 100 && draft.blanks().eq(board.blanks()));
        assert_eq!(format!("{draft:#} {draft:?}"), format!("{board:#} Draft({board:?})"));
        assert_eq!(Draft::try_from(board).as_ref(), Ok(&draft));
        assert_eq!([Board::from(&draft), Board::from(draft)], [board; 2]);
    }

    #[test]
    fn an_invalid_board_is_refused_with_its_conflict() {
        let board: Board = format!("{:.<81}", "7..7").parse().unwrap();
        assert_eq!(Draft::new(&board).err(), board.conflicts().next());
        assert!(Draft::try_from(board).is_err());
    }
}
