use core::fmt;

/// Why some cells are not a board, or a pose is not a start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// There are no rows or no columns.
    Empty,
    /// The number of cells is not `rows * columns`.
    #[non_exhaustive]
    Length {
        /// How many there are.
        found: usize,
    },
    /// A row is not as long as the first.
    #[non_exhaustive]
    RowLength {
        /// The row, from 0.
        row: usize,
        /// How many cells it has.
        found: usize,
    },
    /// A cell is not from -1 to 10.
    #[non_exhaustive]
    InvalidCell {
        /// The cell's row, from 0.
        row: usize,
        /// The cell's column, from 0.
        column: usize,
    },
    /// A warp's number appears once, or this is its third cell.
    #[non_exhaustive]
    UnpairedWarp {
        /// The cell's row, from 0.
        row: usize,
        /// The cell's column, from 0.
        column: usize,
    },
    /// A board of the judge's input is not square.
    NotSquare,
    /// The start is outside the board.
    StartOutside,
    /// The start is not floor.
    StartOffFloor,
}

/// Where and why text is not a board or the judge's input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub(crate) line: usize,
    pub(crate) column: usize,
    pub(crate) expected: &'static str,
}

impl ParseError {
    /// The line of the first fault, from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column of the first fault, from 1.
    #[must_use]
    pub fn column(&self) -> usize {
        self.column
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("a board needs at least one cell"),
            Self::Length { found } => write!(f, "{found} cells do not make rows × columns"),
            Self::RowLength { row, found } => {
                write!(f, "row {row} has length {found}, unlike row 0")
            }
            Self::InvalidCell { row, column } => {
                write!(f, "cell ({row}, {column}) is not from -1 to 10")
            }
            Self::UnpairedWarp { row, column } => {
                write!(f, "the warp at ({row}, {column}) is not one of exactly two")
            }
            Self::NotSquare => f.write_str("the judge's boards are square"),
            Self::StartOutside => f.write_str("the robot starts outside the board"),
            Self::StartOffFloor => f.write_str("the robot must start on floor"),
        }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: expected {}", self.line, self.column, self.expected)
    }
}

impl core::error::Error for Error {}

impl core::error::Error for ParseError {}
