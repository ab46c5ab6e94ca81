use std::fmt;
use std::str::FromStr;

use gridjudge_sudoku::Board;

use super::BLANK;
use crate::CaseError;
use crate::grid::{self, Grid};

/// A 9×9 board. `Display` writes the judge's nested lists. `FromStr` reads those, or a line of 81
/// cells.
///
/// ```
/// use gridjudge_sudoku::Board;
/// use gridjudge_verify::SudokuCase;
///
/// let case: SudokuCase = format!("5.5{}", ".".repeat(78)).parse()?;
/// assert_eq!(case.board()[0][..3], ['5', '.', '5']);
/// assert!(!Board::from(&case).is_valid());
/// # Ok::<(), gridjudge_verify::CaseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SudokuCase {
    pub(super) board: Grid<char>,
}

impl SudokuCase {
    /// Builds a case from nine rows of nine cells.
    ///
    /// ```
    /// let case = gridjudge_verify::SudokuCase::new(&[['.'; 9]; 9])?;
    /// assert!(case.to_string().starts_with(r#"[[".",".","#));
    /// # Ok::<(), gridjudge_verify::CaseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the board has another shape, or a cell is no digit and no `'.'`.
    pub fn new(board: &[impl AsRef<[char]>]) -> Result<Self, CaseError> {
        Ok(Self::from_board(&Board::from_rows(board).map_err(CaseError::new)?))
    }

    /// Nine rows of nine cells: `'1'` to `'9'`, or `'.'` for a blank.
    pub fn board(&self) -> &[Vec<char>] {
        &self.board
    }

    #[doc(hidden)]
    pub fn from_board(board: &Board) -> Self {
        let character = |digit| char::from(b'0' + digit);
        Self {
            board: grid::build(9, 9, |row, column| board.get(row, column).map_or(BLANK, character)),
        }
    }

    #[doc(hidden)]
    pub fn to_board(&self) -> Board {
        self.into()
    }

    /// The same board with two digits exchanged.
    #[doc(hidden)]
    pub fn relabelled(&self, first: char, second: char) -> Self {
        let cell = |row: usize, column: usize| match self.board[row][column] {
            digit if digit == first => second,
            digit if digit == second => first,
            other => other,
        };
        Self { board: grid::build(9, 9, cell) }
    }
}

impl From<&SudokuCase> for Board {
    fn from(case: &SudokuCase) -> Self {
        Self::from_rows(&case.board).expect("a valid case")
    }
}

impl FromStr for SudokuCase {
    type Err = CaseError;

    fn from_str(text: &str) -> Result<Self, CaseError> {
        let text = grid::unmarked(text);
        match text.trim_start().starts_with('[') {
            true => Self::new(&grid::parse_nested::<char>(text)?),
            false => Ok(Self::from_board(&text.parse().map_err(CaseError::new)?)),
        }
    }
}

impl fmt::Display for SudokuCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        grid::write_nested(f, &self.board, "\"")
    }
}
