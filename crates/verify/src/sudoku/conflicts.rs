use std::collections::BTreeSet;

use super::{Sudoku, SudokuCase, reference};
use crate::Problem;
use crate::engine::detail::{self, Detail};
use crate::engine::{Answers, Explain, Mistake, Phrase, Walk};
use crate::problem::Sealed;

/// Sudoku's conflicts. The answer is the `(row, column)` of every cell whose digit stands again in
/// its row, column or box.
///
/// ```
/// use gridjudge_sudoku::Board;
/// use gridjudge_verify::{SudokuConflicts, Verifier};
///
/// Verifier::new(SudokuConflicts).cases(200).check(|case| {
///     Board::from(case).conflicts().flat_map(|conflict| conflict.cells()).collect()
/// })?;
/// # Ok::<(), gridjudge_verify::Counterexample<SudokuConflicts>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SudokuConflicts;

type Cells = BTreeSet<(usize, usize)>;

impl Sealed for SudokuConflicts {}

impl Detail for SudokuConflicts {
    type Of = Sudoku;
}

impl Problem for SudokuConflicts {
    type Case = SudokuCase;
    type Answer = Cells;

    fn expected(self, case: &SudokuCase) -> Cells {
        reference::conflicts(&case.board).into_iter().flat_map(|conflict| conflict.cells).collect()
    }
}

impl Answers<SudokuCase, Cells> for SudokuConflicts {
    fn published() -> Vec<(SudokuCase, Cells)> {
        detail::published(Self)
    }

    fn quick_answer(self, case: &SudokuCase) -> Cells {
        self.expected(case)
    }
}

/// The known mistakes are models of a verdict, which say nothing about cells.
impl Explain<SudokuCase, Cells> for SudokuConflicts {
    const MISTAKES: &'static [Mistake] = &[];

    fn walk(self, case: &SudokuCase) -> Walk {
        Sudoku.walk(case)
    }

    fn predict(self, _: &str, case: &SudokuCase) -> Option<Cells> {
        Some(self.expected(case))
    }

    fn contrast(self, mistake: &str, case: &SudokuCase) -> [Walk; 2] {
        Sudoku.contrast(mistake, case)
    }
}

impl Phrase<SudokuCase, Cells> for SudokuConflicts {
    fn picture(case: &SudokuCase) -> String {
        Sudoku::picture(case)
    }

    fn case_code(case: &SudokuCase) -> String {
        Sudoku::case_code(case)
    }

    fn difference(self, case: &SudokuCase, expected: &Cells, actual: &Cells) -> String {
        let conflicts = case.to_board().conflicts();
        let mut missed = conflicts.filter_map(|conflict| {
            let cell = conflict.cells().find(|cell| !actual.contains(cell))?;
            Some(format!("The answer lacks {cell:?}, although {conflict}."))
        });
        missed.next().unwrap_or_else(|| {
            let extra: Vec<_> = actual.difference(expected).collect();
            format!("The answer has cells that are in no conflict: {extra:?}.")
        })
    }
}
