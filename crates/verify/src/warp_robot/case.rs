use std::fmt;
use std::str::FromStr;

use gridjudge_warp_robot::{Board, Input};

use super::{BLOCK, FLOOR};
use crate::CaseError;
use crate::grid::{self, Grid};

/// One board. `Display` and `FromStr` use the judge's text for an input of one board. A board that
/// is not square has no such text, and uses nested lists.
///
/// ```
/// use gridjudge_verify::WarpRobotCase;
/// use gridjudge_warp_robot::{Board, Rewarp};
///
/// let case: WarpRobotCase = "1\n2\n0 4\n5 0".parse()?;
/// assert_eq!(case.board(), [[0, 4], [5, 0]]);
/// assert_eq!(Board::from(&case).best(Rewarp::Stop).score(), 3);
/// # Ok::<(), gridjudge_verify::CaseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WarpRobotCase {
    pub(super) board: Grid<i8>,
}

impl WarpRobotCase {
    /// Builds a case from rows of the judge's cells.
    ///
    /// ```
    /// let case = gridjudge_verify::WarpRobotCase::new(&[[0, 6, 6]])?;
    /// assert_eq!(case.to_string(), "[[0,6,6]]");
    /// # Ok::<(), gridjudge_verify::CaseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the board is empty or ragged, a cell is not from -1 to 10, or a warp has no one partner.
    pub fn new(board: &[impl AsRef<[i8]>]) -> Result<Self, CaseError> {
        Ok(Self::from_board(&Board::from_rows(board).map_err(CaseError::new)?))
    }

    /// The rows of the judge's cells, from -1 to 10.
    pub fn board(&self) -> &[Vec<i8>] {
        &self.board
    }

    #[doc(hidden)]
    pub fn from_board(board: &Board) -> Self {
        let cell = |row, column| board.get(row, column).unwrap_or(BLOCK);
        Self { board: grid::build(board.rows(), board.columns(), cell) }
    }

    #[doc(hidden)]
    pub fn to_board(&self) -> Board {
        self.into()
    }

    /// Makes floor of each warp that has no one partner.
    pub(super) fn without_lone_warps(mut board: Grid<i8>) -> Self {
        let mut counts = [0; 11];
        let warps = board.iter().flatten().filter(|&&cell| cell > BLOCK);
        warps.for_each(|&warp| counts[warp as usize] += 1);
        let warps = board.iter_mut().flatten().filter(|cell| **cell > BLOCK);
        warps.filter(|cell| counts[**cell as usize] != 2).for_each(|cell| *cell = FLOOR);
        Self { board }
    }

    /// The same runs, after so many quarter turns clockwise.
    #[doc(hidden)]
    pub fn rotated(self, quarter_turns: usize) -> Self {
        (0..quarter_turns % 4)
            .fold(self, |case, _| Self::with_triangles(grid::rotated(&case.board), [2, 3, 4, 1]))
    }

    /// The same runs, mirrored in the main diagonal.
    #[doc(hidden)]
    pub fn mirrored(&self) -> Self {
        Self::with_triangles(grid::transposed(&self.board), [1, 4, 3, 2])
    }

    fn with_triangles(mut board: Grid<i8>, triangles: [i8; 4]) -> Self {
        let cells = board.iter_mut().flatten().filter(|cell| (1..=4).contains(*cell));
        cells.for_each(|cell| *cell = triangles[*cell as usize - 1]);
        Self { board }
    }
}

impl From<&WarpRobotCase> for Board {
    fn from(case: &WarpRobotCase) -> Self {
        Self::from_rows(&case.board).expect("a valid case")
    }
}

impl FromStr for WarpRobotCase {
    type Err = CaseError;

    fn from_str(text: &str) -> Result<Self, CaseError> {
        let text = grid::unmarked(text);
        if text.trim_start().starts_with('[') {
            return Self::new(&grid::parse_nested::<i8>(text)?);
        }
        match text.parse::<Input>().map_err(CaseError::new)?.boards() {
            [board] => Ok(Self::from_board(board)),
            boards => Err(CaseError::new(format!("a case is one board, not {}", boards.len()))),
        }
    }
}

impl fmt::Display for WarpRobotCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, columns) = grid::shape(&self.board);
        if rows != columns {
            return grid::write_nested(f, &self.board, "");
        }
        write!(f, "1\n{rows}")?;
        grid::write_lines(f, &self.board)
    }
}
