use std::fmt;
use std::str::FromStr;

use crate::CaseError;
use crate::grid::{self, Grid};

/// A matrix with at least one value. `Display` and `FromStr` use the judge's nested lists.
///
/// The rows are what `gridjudge_diagonal::traverse` takes.
///
/// ```
/// let case: gridjudge_verify::DiagonalCase = "[[1, 2], [3, 4]]".parse()?;
/// assert_eq!(gridjudge_diagonal::traverse(case.matrix())?, [1, 2, 3, 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DiagonalCase {
    pub(super) matrix: Grid<i32>,
}

impl DiagonalCase {
    /// Builds a case from its rows.
    ///
    /// ```
    /// let case = gridjudge_verify::DiagonalCase::new(&[[1, 2], [3, 4]])?;
    /// assert_eq!(case.to_string(), "[[1,2],[3,4]]");
    /// # Ok::<(), gridjudge_verify::CaseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the matrix is empty or ragged.
    pub fn new(matrix: &[impl AsRef<[i32]>]) -> Result<Self, CaseError> {
        let matrix: Grid<i32> = matrix.iter().map(|row| row.as_ref().to_vec()).collect();
        let columns = matrix.first().map_or(0, Vec::len);
        match matrix.iter().position(|row| row.len() != columns) {
            Some(row) => Err(CaseError::new(format!(
                "row {row} has length {}, but row 0 has length {columns}",
                matrix[row].len()
            ))),
            None if columns == 0 => Err(CaseError::new("the matrix is empty")),
            None => Ok(Self { matrix }),
        }
    }

    /// The rows.
    pub fn matrix(&self) -> &[Vec<i32>] {
        &self.matrix
    }

    /// The matrix that counts from 1 in reading order.
    #[doc(hidden)]
    pub fn numbered(rows: usize, columns: usize) -> Self {
        let cell = |row, column| (row * columns + column + 1) as i32;
        Self { matrix: grid::build(rows, columns, cell) }
    }

    pub(super) fn is_numbered(&self) -> bool {
        self.matrix.iter().flatten().zip(1..).all(|(&value, number)| value == number)
    }
}

impl FromStr for DiagonalCase {
    type Err = CaseError;

    fn from_str(text: &str) -> Result<Self, CaseError> {
        Self::new(&grid::parse_nested::<i32>(grid::unmarked(text))?)
    }
}

impl fmt::Display for DiagonalCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        grid::write_nested(f, &self.matrix, "")
    }
}
