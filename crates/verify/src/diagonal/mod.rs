mod case;
pub(crate) mod cases;
mod explain;
mod mistakes;
mod shrink;
mod sweep;
mod variations;

use gridjudge_reference::diagonal as reference;

pub use case::DiagonalCase;

use crate::Problem;
use crate::engine::{Answers, Describe};
use crate::grid;
use crate::problem::{Sealed, published, read_published};

/// Diagonal Traverse, LeetCode 498. The answer is the values in zigzag order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Diagonal;

const MAX_VALUE: i32 = 100_000;
const MAX_CELLS: usize = 10_000;

impl Sealed for Diagonal {}

impl Problem for Diagonal {
    type Case = DiagonalCase;
    type Answer = Vec<i32>;

    fn expected(self, case: &DiagonalCase) -> Vec<i32> {
        reference::traverse(&case.matrix)
    }
}

impl Describe<DiagonalCase> for Diagonal {
    const NAME: &'static str = "diagonal";

    fn shape(case: &DiagonalCase) -> (usize, usize) {
        grid::shape(&case.matrix)
    }

    fn broken_limit(case: &DiagonalCase) -> Option<&'static str> {
        if Self::cells(case) > MAX_CELLS {
            return Some("there must be at most 10,000 values");
        }
        let outside = grid::count(&case.matrix, |value| !(-MAX_VALUE..=MAX_VALUE).contains(value));
        (outside > 0).then_some("values must be within ±100,000")
    }
}

impl Answers<DiagonalCase, Vec<i32>> for Diagonal {
    fn published() -> Vec<(DiagonalCase, Vec<i32>)> {
        let texts = published!("diagonal": "official-1", "official-2", "jpeg");
        read_published::<Self>(&texts)
    }

    /// The reference is quick enough.
    fn quick_answer(self, case: &DiagonalCase) -> Vec<i32> {
        self.expected(case)
    }
}
