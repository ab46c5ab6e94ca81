use alloc::vec::Vec;

use crate::kernels::portable;
use crate::{Board, ParseError, lines};

/// One of the interchangeable validation kernels, for tests and benchmarks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Algorithm(());

impl Algorithm {
    /// The algorithms that this CPU runs.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self(())].into_iter()
    }

    /// The names of the algorithms that this CPU or build cannot run.
    pub fn unavailable() -> impl Iterator<Item = &'static str> {
        [].into_iter()
    }

    /// A short name, such as `portable`.
    pub fn name(self) -> &'static str {
        "portable"
    }

    /// [`Board::is_valid`], by this algorithm.
    pub fn is_valid(self, board: &Board) -> bool {
        portable::check(board.cells()) == Some(true)
    }

    /// [`validate_lines`](crate::validate_lines), by this algorithm.
    ///
    /// # Errors
    ///
    /// The same as that function's.
    pub fn validate_lines(self, text: &[u8], verdicts: &mut Vec<bool>) -> Result<(), ParseError> {
        lines::validate_with(text, verdicts, portable::check)
    }

    pub(crate) fn fastest() -> Self {
        Self(())
    }
}
