use core::fmt;

/// Why some cells are not a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// There are not nine rows.
    #[non_exhaustive]
    RowCount {
        /// How many there are.
        found: usize,
    },
    /// A row does not have nine cells.
    #[non_exhaustive]
    RowLength {
        /// The row, from 0.
        row: usize,
        /// How many cells it has.
        found: usize,
    },
    /// A cell is neither a digit nor a blank.
    #[non_exhaustive]
    InvalidCell {
        /// The cell's row, from 0.
        row: usize,
        /// The cell's column, from 0.
        column: usize,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RowCount { found } => write!(f, "a board has 9 rows, not {found}"),
            Self::RowLength { row, found } => write!(f, "row {row} needs 9 cells, not {found}"),
            Self::InvalidCell { row, column } => {
                write!(f, "cell ({row}, {column}) is not {CELL}")
            }
        }
    }
}

impl core::error::Error for Error {}

/// Where and why text is not one 81-character board per line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    line: usize,
    column: usize,
    /// The offending byte, or `None` where the line ends early.
    found: Option<u8>,
}

impl ParseError {
    /// The line of the first fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column of the first fault, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// Finds the fault of the rejected line with which `text` starts.
    #[cold]
    pub(crate) fn locate(line: usize, text: &[u8]) -> Self {
        let cells = text.iter().take(81).take_while(|&&byte| crate::is_cell(byte)).count();
        let found = match text[cells..] {
            [] | [b'\n', ..] | [b'\r', b'\n', ..] => None,
            [byte, ..] => Some(byte),
        };
        Self { line, column: cells + 1, found }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: ", self.line, self.column)?;
        match self.found {
            _ if self.column > 81 => f.write_str("there is more text after the 81st cell"),
            Some(byte) => write!(f, "`{}` is not {CELL}", byte.escape_ascii()),
            None => write!(f, "the line ends after {} of 81 cells", self.column - 1),
        }
    }
}

impl core::error::Error for ParseError {}

const CELL: &str = "a digit from 1 to 9 or a blank (`.` or `0`)";
