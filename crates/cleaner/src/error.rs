use core::fmt;

/// Why some cells are not a room, or a pose is not a start.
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
    /// A cell is neither 0 nor 1.
    #[non_exhaustive]
    InvalidCell {
        /// The cell's row, from 0.
        row: usize,
        /// The cell's column, from 0.
        column: usize,
    },
    /// The start is outside the room.
    StartOutside,
    /// The start is a wall.
    StartOnWall,
}

/// Where and why text is not a room or the judge's input.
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
            Self::Empty => f.write_str("a room needs at least one cell"),
            Self::Length { found } => write!(f, "{found} cells do not make rows × columns"),
            Self::RowLength { row, found } => {
                write!(f, "row {row} has length {found}, unlike row 0")
            }
            Self::InvalidCell { row, column } => {
                write!(f, "cell ({row}, {column}) is neither 0 (floor) nor 1 (wall)")
            }
            Self::StartOutside => f.write_str("the robot starts outside the room"),
            Self::StartOnWall => f.write_str("the robot starts on a wall"),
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
