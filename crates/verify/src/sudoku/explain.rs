use gridjudge_sudoku::Unit;

use super::{BLANK, Sudoku, SudokuCase, mistakes};
use crate::engine::{Explain, Mistake, Phrase, Rule, Step, Walk};
use crate::grid;

impl Explain<SudokuCase, bool> for Sudoku {
    const MISTAKES: &'static [Mistake] = mistakes::ALL;

    /// A scan in reading order, which meets each conflict at its later cells.
    fn walk(self, case: &SudokuCase) -> Walk {
        let conflicts: Vec<_> = case.to_board().conflicts().collect();
        scan(case, |cell| {
            let mut conflicts = conflicts.iter();
            let conflict =
                conflicts.find(|found| found.cells().skip(1).any(|later| later == cell))?;
            Some((rule_of(conflict.unit()).0, conflict.cells().next()))
        })
    }

    fn predict(self, mistake: &str, case: &SudokuCase) -> Option<bool> {
        let (walk, has_ended) = mistakes::run(mistake, case);
        has_ended.then(|| walk.count() == 0)
    }

    fn contrast(self, mistake: &str, case: &SudokuCase) -> [Walk; 2] {
        [self.walk(case), mistakes::run(mistake, case).0]
    }
}

impl Phrase<SudokuCase, bool> for Sudoku {
    fn case_code(case: &SudokuCase) -> String {
        format!("\"{}\".parse().unwrap()", case.to_board())
    }

    fn picture(case: &SudokuCase) -> String {
        let third = |cells: &[char]| format!("{} {} {}", cells[0], cells[1], cells[2]);
        let row = |cells: &Vec<char>| Vec::from_iter(cells.chunks(3).map(third)).join(" | ");
        let band = |rows: &[Vec<char>]| Vec::from_iter(rows.iter().map(row)).join("\n");
        Vec::from_iter(case.board.chunks(3).map(band)).join("\n------+-------+------\n")
    }

    fn difference(self, case: &SudokuCase, expected: &bool, actual: &bool) -> String {
        let reason = match case.to_board().conflicts().next() {
            Some(conflict) => format!("Against rule {}, {conflict}.", rule_of(conflict.unit()).0),
            None => "No row, column or box repeats a digit.".to_owned(),
        };
        format!("The answer differs: expected {expected}, got {actual}. {reason}")
    }
}

/// The rule about a unit, and the unit's number.
pub(super) fn rule_of(unit: Unit) -> (Rule, usize) {
    match unit {
        Unit::Row(row) => (Rule::S1, row),
        Unit::Column(column) => (Rule::S2, column),
        Unit::Box(number) => (Rule::S3, number),
    }
}

/// A rule that a cell breaks, and the earlier cell that it repeats.
type Fault = (Rule, Option<(usize, usize)>);

pub(super) fn scan(
    case: &SudokuCase,
    mut fault: impl FnMut((usize, usize)) -> Option<Fault>,
) -> Walk {
    let signed = |(row, column): (usize, usize)| (row as isize, column as isize);
    let mut walk = Walk::default();
    for (row, column) in grid::places(9, 9) {
        let fault = fault((row, column));
        let count = walk.count() + usize::from(fault.is_some());
        let harmless = if case.board[row][column] == BLANK { Rule::S4 } else { Rule::New };
        let (rule, other) = fault.unwrap_or((harmless, None));
        let (cell, other) = (signed((row, column)), other.map(signed));
        walk.steps.push(Step { rule, cell, other, heading: 0, count });
    }
    walk
}
