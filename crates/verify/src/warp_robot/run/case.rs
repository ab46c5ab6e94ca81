use std::fmt;
use std::str::FromStr;

use gridjudge_warp_robot::{Board, Heading, Pose};

use crate::warp_robot::FLOOR;
use crate::{CaseError, WarpRobotCase};

/// A board, and a start on its floor. Its text is the board's, and then a line with the start's
/// row, column and heading.
///
/// ```
/// use gridjudge_verify::WarpRunCase;
/// use gridjudge_warp_robot::{Board, Pose, Rewarp};
///
/// let case: WarpRunCase = "1\n2\n0 4\n5 0\n0 0 1".parse()?;
/// assert_eq!((case.board().len(), case.start(), case.heading()), (2, (0, 0), 1));
/// assert_eq!(Board::from(&case).score(Pose::from(&case), Rewarp::Stop), Ok(3));
/// # Ok::<(), gridjudge_verify::CaseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WarpRunCase {
    pub(super) board: WarpRobotCase,
    pub(super) start: (usize, usize),
    pub(super) heading: u8,
}

impl WarpRunCase {
    /// Builds a case from rows of the judge's cells, a `(row, column)` and a heading.
    ///
    /// ```
    /// let case = gridjudge_verify::WarpRunCase::new(&[[0, 6, 6]], (0, 0), 1)?;
    /// assert_eq!(case.to_string(), "[[0,6,6]]\n0 0 1");
    /// # Ok::<(), gridjudge_verify::CaseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If [`WarpRobotCase::new`] refuses the board, the start is not on floor, or the heading is
    /// above 3.
    pub fn new(
        board: &[impl AsRef<[i8]>],
        start: (usize, usize),
        heading: u8,
    ) -> Result<Self, CaseError> {
        let board = WarpRobotCase::new(board)?;
        if board.board.get(start.0).and_then(|row| row.get(start.1)) != Some(&FLOOR) {
            return Err(CaseError::new(format!("the start, {start:?}, is not on floor")));
        }
        if heading > 3 {
            return Err(CaseError::new(format!("the heading is {heading}, not 0 to 3")));
        }
        Ok(Self { board, start, heading })
    }

    /// The rows of the judge's cells, from -1 to 10.
    pub fn board(&self) -> &[Vec<i8>] {
        &self.board.board
    }

    /// The robot's `(row, column)`.
    pub fn start(&self) -> (usize, usize) {
        self.start
    }

    /// The robot's heading: 0 north, 1 east, 2 south or 3 west.
    pub fn heading(&self) -> u8 {
        self.heading
    }
}

impl From<&WarpRunCase> for Board {
    fn from(case: &WarpRunCase) -> Self {
        Self::from(&case.board)
    }
}

impl From<&WarpRunCase> for Pose {
    fn from(WarpRunCase { start, heading, .. }: &WarpRunCase) -> Self {
        Self::new(start.0, start.1, Heading::ALL[usize::from(*heading)])
    }
}

impl FromStr for WarpRunCase {
    type Err = CaseError;

    fn from_str(text: &str) -> Result<Self, CaseError> {
        let (board, last_line) = text.trim_end().rsplit_once('\n').unwrap_or(("", text));
        let numbers: Result<Vec<usize>, _> = last_line.split_whitespace().map(str::parse).collect();
        let Ok(&[row, column, heading @ ..4]) = numbers.as_deref() else {
            let cause = "the last line must be the start's row, column and heading (0 to 3)";
            return Err(CaseError::new(cause));
        };
        Self::new(&board.parse::<WarpRobotCase>()?.board, (row, column), heading as u8)
    }
}

impl fmt::Display for WarpRunCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { board, start: (row, column), heading } = self;
        write!(f, "{board}\n{row} {column} {heading}")
    }
}
