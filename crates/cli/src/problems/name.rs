//! The names of the built-in problems, and the way from a name to its problem.

use clap::ValueEnum;
use gridjudge_verify::{Cleaner, Diagonal, Sudoku, WarpRobot};

use super::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Name {
    /// The robot cleaner, Baekjoon 14503 (also `14503`)
    #[value(alias = "14503")]
    Cleaner,
    /// The robot among triangles and warps
    WarpRobot,
    /// Diagonal Traverse, LeetCode 498 (also `498`)
    #[value(alias = "498")]
    Diagonal,
    /// Valid Sudoku, LeetCode 36 (also `36`)
    #[value(alias = "36")]
    Sudoku,
}

/// Work that can be done for any problem.
pub(crate) trait Task {
    type Output;
    fn run<P: Problem>(&self) -> Self::Output;
}

impl Name {
    pub(crate) fn run<T: Task>(self, task: &T) -> T::Output {
        match self {
            Self::Cleaner => task.run::<Cleaner>(),
            Self::WarpRobot => task.run::<WarpRobot>(),
            Self::Diagonal => task.run::<Diagonal>(),
            Self::Sudoku => task.run::<Sudoku>(),
        }
    }
}
