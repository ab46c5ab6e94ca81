use gridjudge_sudoku::{Algorithm, Unit};
use proptest::collection::vec;
use proptest::prelude::*;

use super::{Sudoku, SudokuCase, cases, reference};
use crate::grid;
use crate::matrix::{Solver, Subject};
use crate::problem::Cases;

impl Subject for Sudoku {
    fn solvers(self) -> Vec<Solver<Self>> {
        let solver = |algorithm: Algorithm| {
            Solver::new(algorithm.name(), move |case: &SudokuCase| {
                let board = case.to_board();
                let (answer, line) = (algorithm.is_valid(&board), board.to_string());
                let text = format!("{line}\n{}\r\n{line}", line.replace('.', "0"));
                let mut verdicts = Vec::new();
                algorithm.validate_lines(text.as_bytes(), &mut verdicts).unwrap();
                assert_eq!(verdicts, [answer; 3], "as lines");
                answer
            })
        };
        Algorithm::all().map(solver).collect()
    }

    fn unavailable() -> Vec<&'static str> {
        Algorithm::unavailable().collect()
    }

    fn assert_details(self, case: &SudokuCase) {
        let board = case.to_board();
        let conflicts = board.conflicts().map(|conflict| {
            let (rule, unit) = match conflict.unit() {
                Unit::Row(row) => ("S1", row),
                Unit::Column(column) => ("S2", column),
                Unit::Box(number) => ("S3", number),
            };
            (rule, unit, char::from(b'0' + conflict.digit()), conflict.cells().collect::<Vec<_>>())
        });
        let expected = reference::conflicts(&case.board);
        for (row, column) in grid::places(9, 9) {
            let is_free = expected.iter().all(|conflict| !conflict.cells.contains(&(row, column)));
            assert!(
                board.get(row, column).is_none_or(|it| board.allows(row, column, it) == is_free)
            );
        }
        assert_eq!(board.is_valid(), expected.is_empty());
        assert!(
            conflicts.eq(expected.into_iter().map(|it| (it.rule, it.unit, it.digit, it.cells)))
        );
    }

    fn equivalents(case: &SudokuCase) -> Vec<SudokuCase> {
        let relabelled = case.relabelled('1', '9').relabelled('5', '6');
        vec![relabelled, SudokuCase { board: grid::rotated(&case.board) }]
    }

    fn enumeration(_deep: bool) -> Cases<Self> {
        Box::new(cases::every_pair())
    }

    fn strategy() -> BoxedStrategy<SudokuCase> {
        let digit = (0..81_usize, 0..9_usize);
        let digits = prop_oneof![3 => vec(digit.clone(), 0..14), 1 => vec(digit, 0..200)];
        digits.prop_map(|digits| cases::with_digits(&digits)).boxed()
    }
}
