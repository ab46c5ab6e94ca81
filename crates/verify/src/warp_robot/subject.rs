use gridjudge_warp_robot::{Algorithm, Heading, Pose};
use proptest::collection::vec;
use proptest::prelude::*;

use super::{FLOOR, WarpRobot, WarpRobotCase, cases, reference};
use crate::grid;
use crate::matrix::{Solver, Subject};
use crate::problem::Cases;

impl Subject for WarpRobot {
    fn variant(self) -> &'static str {
        if self == Self::STOP { "stop" } else { "again" }
    }

    fn solvers(self) -> Vec<Solver<Self>> {
        let solver = |algorithm: Algorithm| {
            Solver::new(algorithm.name(), move |case: &WarpRobotCase| {
                let best = algorithm.best(&case.to_board(), self.rewarp);
                let achieved =
                    best.start().map_or(0, |start| self.reference_run(case, start).score);
                assert_eq!(achieved, best.score(), "the score from the best start");
                best.score()
            })
        };
        Algorithm::all().map(solver).collect()
    }

    fn assert_details(self, case: &WarpRobotCase) {
        let board = case.to_board();
        let floor =
            grid::places(board.rows(), board.columns()).filter(|&(r, c)| case.board[r][c] == FLOOR);
        for (row, column) in floor.step_by(1 + grid::area(&case.board) / 12) {
            for start in Heading::ALL.map(|heading| Pose::new(row, column, heading)) {
                let (run, walk) =
                    (self.reference_run(case, start), self.walk_from(case, start).unwrap());
                let expected = run.path.iter().map(|it| (it.rule, it.cell, it.heading));
                let steps = walk.steps[1..].iter().map(|it| (it.rule.id(), it.cell, it.heading));
                assert!(steps.eq(expected), "the trace from {start:?}");
                assert_eq!(
                    (walk.count(), board.score(start, self.rewarp)),
                    (run.score, Ok(run.score))
                );
            }
        }
    }

    fn equivalents(case: &WarpRobotCase) -> Vec<WarpRobotCase> {
        vec![case.rotated(), case.mirrored()]
    }

    fn enumeration(deep: bool) -> Cases<Self> {
        let shapes = [(2, 3, 3), (3, 2, 3), (3, 3, 1)].into_iter().take(if deep { 3 } else { 2 });
        Box::new(shapes.flat_map(|(rows, columns, pairs)| cases::every_board(rows, columns, pairs)))
    }

    fn strategy() -> BoxedStrategy<WarpRobotCase> {
        let boards =
            (1..=18_usize, 1..=18_usize, 1..40_u32).prop_flat_map(|(rows, columns, floor)| {
                let cell =
                    prop_oneof![floor => Just(0_i8), 4 => 1..=4_i8, 1 => Just(5), 1 => Just(-1)];
                let place = (0..rows, 0..columns);
                (vec(vec(cell, columns), rows), vec([place.clone(), place], 0..=5))
            });
        type Pair = [(usize, usize); 2];
        let case = |(mut board, pairs): (Vec<Vec<i8>>, Vec<Pair>)| {
            for (warp, [a, b]) in (6..).zip(pairs) {
                if a != b && board[a.0][a.1] < 6 && board[b.0][b.1] < 6 {
                    (board[a.0][a.1], board[b.0][b.1]) = (warp, warp);
                }
            }
            WarpRobotCase { board }
        };
        boards.prop_map(case).boxed()
    }
}

impl WarpRobot {
    fn reference_run(self, case: &WarpRobotCase, start: Pose) -> reference::Run {
        let cell = (start.row() as isize, start.column() as isize);
        assert_eq!(grid::get(&case.board, cell), Some(FLOOR), "the start");
        reference::run(&case.board, cell, start.heading().number(), self.literal())
    }
}
