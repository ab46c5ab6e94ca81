mod case;
pub(crate) mod cases;
mod conflicts;
mod explain;
mod mistakes;
mod shrink;
mod sweep;
mod variations;

use std::array;

use gridjudge_reference::sudoku as reference;

pub use case::SudokuCase;
pub use conflicts::SudokuConflicts;

use crate::Problem;
use crate::engine::{Answers, Describe};
use crate::problem::{Sealed, published, read_published};

/// Valid Sudoku, LeetCode 36. The answer is whether no row, column or box repeats a digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sudoku;

const BLANK: char = '.';

impl Sealed for Sudoku {}

impl Problem for Sudoku {
    type Case = SudokuCase;
    type Answer = bool;

    fn expected(self, case: &SudokuCase) -> bool {
        reference::is_valid(&case.board)
    }
}

impl Describe<SudokuCase> for Sudoku {
    const NAME: &'static str = "sudoku";

    fn shape(_: &SudokuCase) -> (usize, usize) {
        (9, 9)
    }

    fn broken_limit(_: &SudokuCase) -> Option<&'static str> {
        None
    }
}

impl Answers<SudokuCase, bool> for Sudoku {
    fn published() -> Vec<(SudokuCase, bool)> {
        let texts = published!("sudoku": "official-1", "official-2");
        read_published::<Self>(&texts)
    }

    /// The reference is quick enough.
    fn quick_answer(self, case: &SudokuCase) -> bool {
        self.expected(case)
    }
}

/// The cells of one of the nine rows, nine columns and nine boxes, as indices in reading order.
pub fn unit(number: usize) -> [usize; 9] {
    array::from_fn(|place| match (number / 9, number % 9) {
        (0, row) => 9 * row + place,
        (1, column) => 9 * place + column,
        (_, square) => square / 3 * 27 + square % 3 * 3 + place / 3 * 9 + place % 3,
    })
}
