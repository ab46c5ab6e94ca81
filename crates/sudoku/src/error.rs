use core::fmt;

use crate::cells::is_cell;

/// Why some cells are not a board, or a cell cannot be set.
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
    /// A number that was given for a cell is not from 1 to 9.
    #[non_exhaustive]
    InvalidDigit {
        /// The cell's row, from 0.
        row: usize,
        /// The cell's column, from 0.
        column: usize,
        /// The number.
        found: u8,
    },
    /// A row or a column is not from 0 to 8.
    #[non_exhaustive]
    Outside {
        /// The row that was given.
        row: usize,
        /// The column that was given.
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
            Self::InvalidDigit { row, column, found } => {
                write!(f, "cell ({row}, {column}) cannot hold {found}: a digit is from 1 to 9")
            }
            Self::Outside { row, column } => {
                write!(f, "cell ({row}, {column}) is outside the board, which ends at (8, 8)")
            }
        }
    }
}

impl core::error::Error for Error {}

/// Where and why text is not a board, or not one board per line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    line: usize,
    column: usize,
    fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    NoCell(u8),
    ShortLine { found: usize, needed: usize },
    LongRow,
    FewRows(usize),
    LongBoard,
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

    pub(crate) fn new((line, column): (usize, usize), fault: Fault) -> Self {
        Self { line, column, fault }
    }

    /// Finds why the line with which `text` starts is not 81 cells.
    #[cold]
    pub(crate) fn locate(line: usize, text: &[u8]) -> Self {
        let found = text.iter().take(81).take_while(|&&byte| is_cell(byte)).count();
        let fault = match text[found..] {
            _ if found == 81 => Fault::LongBoard,
            [] | [b'\n', ..] | [b'\r', b'\n', ..] => Fault::ShortLine { found, needed: 81 },
            [byte, ..] => Fault::NoCell(byte),
        };
        Self::new((line, found + 1), fault)
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: ", self.line, self.column)?;
        match self.fault {
            Fault::NoCell(byte) => write!(f, "`{}` is not {CELL}", byte.escape_ascii()),
            Fault::ShortLine { found, needed } => {
                write!(f, "the line ends after {found} of {needed} cells")
            }
            Fault::LongRow => f.write_str("the row has more than 9 cells"),
            Fault::FewRows(found) => write!(f, "the text ends after {found} of 9 rows"),
            Fault::LongBoard => f.write_str("there is more text after the 81st cell"),
        }
    }
}

impl core::error::Error for ParseError {}

const CELL: &str = "a digit from 1 to 9 or a blank (`.` or `0`)";
