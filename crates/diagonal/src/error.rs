use core::fmt;

/// Why some values are not a matrix, or do not fit one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The matrix spans more than `usize::MAX` values.
    TooLarge,
    /// A slice has the wrong number of values.
    #[non_exhaustive]
    Length {
        /// How many the matrix needs.
        expected: usize,
        /// How many the slice has.
        found: usize,
    },
    /// The stride is less than the number of columns, so rows would overlap.
    #[non_exhaustive]
    Stride {
        /// The distance from one row to the next.
        stride: usize,
        /// The length of a row.
        columns: usize,
    },
    /// A row is not as long as the first.
    #[non_exhaustive]
    RowLength {
        /// The row, from 0.
        row: usize,
        /// The length of the first row.
        expected: usize,
        /// The length of this row.
        found: usize,
    },
    /// A slice of blocks ends in the middle of one.
    #[non_exhaustive]
    PartialBlock {
        /// How many values a block has.
        block: usize,
        /// How many the slice has.
        found: usize,
    },
    /// The sides of an image are not multiples of those of a block.
    #[non_exhaustive]
    PartialImage {
        /// The image's rows and columns.
        image: (usize, usize),
        /// A block's rows and columns.
        block: (usize, usize),
    },
}

impl Error {
    #[inline]
    pub(crate) fn check_length(expected: usize, found: usize) -> Result<(), Self> {
        if expected == found { Ok(()) } else { Err(Self::Length { expected, found }) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => f.write_str("the matrix spans more than usize::MAX values"),
            Self::Length { expected, found } => {
                write!(f, "the matrix needs a slice of length {expected}, not {found}")
            }
            Self::Stride { stride, columns } => {
                write!(f, "the stride, {stride}, is less than the row length, {columns}")
            }
            Self::RowLength { row, expected, found } => {
                write!(f, "row {row} has length {found}, but row 0 has length {expected}")
            }
            Self::PartialBlock { block, found } => {
                write!(f, "a slice of length {found} is not a whole number of blocks of {block}")
            }
            Self::PartialImage { image: (rows, columns), block: (height, width) } => {
                write!(f, "{rows}×{columns} cells do not divide into blocks of {height}×{width}")
            }
        }
    }
}

impl core::error::Error for Error {}
