mod planted;

use std::iter;

use gridjudge_verify::engine::Cases;
use gridjudge_verify::internal::warp_robot::{
    BLOCK, FLOOR, Scored, best, every_board, scattered, weave, with_warps,
};
use gridjudge_verify::internal::{Dice, around, grid};
use gridjudge_verify::{WarpRobot, WarpRobotCase};
use gridjudge_warp_robot::{
    Algorithm, BOUNDARIES, Best, Board, Error, Heading, Input, Pose, Scores,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::subject::{Options, Solver, Subject, assert_after_wraps, assert_same};
use crate::text;
use planted::Bug;

/// Every start is traced on a board of up to this many cells, and a few starts on a larger one.
const EVERY_START_CELLS: usize = 256;
/// A larger case has the reference make a run only in a thorough check.
const QUICK_CELLS: usize = 64;

impl Subject for WarpRobot {
    type Algorithm = Algorithm;
    type Bug = Bug;

    const UNFUZZED: &[Bug] = &[Bug::LosesATriangleInTheLastCellAtSide71];

    // Under a sanitizer, the reference's runs on the largest boards would look like a hang.
    const MAX_THOROUGH_FUZZED_CELLS: usize = 4096;

    fn variant(self) -> &'static str {
        if self == Self::STOP { "stop" } else { "again" }
    }

    fn algorithms() -> Vec<(&'static str, Algorithm)> {
        Algorithm::all().map(|algorithm| (algorithm.name(), algorithm)).collect()
    }

    fn assert_algorithm(
        self,
        solver: Solver<Self>,
        case: &WarpRobotCase,
        expected: &usize,
        options: Options,
    ) {
        let best = match solver {
            Solver::Crate(algorithm) => scored(algorithm.best(&case.to_board(), self.rewarp())),
            Solver::Planted(bug) => planted::best(bug, case, self.rewarp()),
        };
        assert_eq!(best.map_or(0, |(score, ..)| score), *expected, "the best score");
        if let Some((score, (row, column), heading)) = best.filter(|_| options.is_thorough()) {
            assert_eq!(case.board()[row][column], FLOOR, "the cell of the best start");
            let run = self.reference_run(case, (row, column), heading);
            assert_eq!(run.score, score, "the score from the best start");
        }
    }

    fn assert_functions(self, bug: Bug, case: &WarpRobotCase, expected: &usize, options: Options) {
        let (board, area) = (case.to_board(), grid::area(case.board()));
        let (stop, again) = board.best_both();
        let is_stop = (self == Self::STOP) != (bug == Bug::BothReadingsAreSwapped);
        assert_eq!(if is_stop { stop } else { again }.score(), *expected, "`best_both`");
        if options.is_thorough() {
            assert_eq!(board.best(self.rewarp()).score(), *expected, "`best`");
            assert_values(case, &board);
        } else if area > QUICK_CELLS {
            return;
        }

        // Only the best run shows in an answer, so other runs are compared too.
        let floor = grid::places(board.rows(), board.columns());
        let floor: Vec<_> =
            floor.filter(|&(row, column)| case.board()[row][column] == FLOOR).collect();
        let step = if area <= EVERY_START_CELLS { 1 } else { 1 + floor.len() / 5 };
        let cells: Vec<_> = floor.into_iter().step_by(step).collect();
        let (scores, mut runner) = (board.scores(self.rewarp()), board.runner(self.rewarp()));
        assert_starts(case, &scores, *expected);
        board.for_each_track(self.rewarp(), |track| {
            let from_its_start = track.start().and_then(|start| scores.get(start));
            assert_eq!(Some(track.score()), from_its_start, "one track's best run, {track:?}");
        });
        for &cell in if cells.is_empty() { &[] } else { options.among(1, &cells) } {
            for &heading in options.among(2, &Heading::ALL) {
                let start = Pose::new(cell.0, cell.1, heading);
                let score = assert_run(self, bug, case, &board, start);
                assert_eq!(scores.get(start), Some(score), "`scores` at {start:?}");
                // Twice, since a runner must forget a run.
                for _ in 0..2 {
                    assert_eq!(runner.score(start), Ok(score), "a runner from {start:?}");
                }
            }
        }
    }

    fn assert_many_runs(self, case: &WarpRobotCase) {
        let board = case.to_board();
        let floor = grid::places(board.rows(), board.columns())
            .filter(|&(row, column)| case.board()[row][column] == FLOOR);
        let mut runs = Vec::from_iter(floor.map(|start| {
            (Pose::new(start.0, start.1, Heading::North), self.reference_run(case, start, 0).score)
        }));
        runs.sort_by_key(|&(_, score)| score);
        let mut runner = board.runner(self.rewarp());
        assert_after_wraps([runs[0], runs[runs.len() - 1]], |start| runner.score(start).unwrap());
    }

    fn assert_parsers(data: &[u8]) {
        text::check_warp_robot_text(data);
    }

    fn equivalents(case: &WarpRobotCase) -> Vec<WarpRobotCase> {
        vec![case.clone().rotated(1), case.mirrored()]
    }

    /// A mid-sized board with its best run blocked, and then the next best too.
    fn runners_up(self, case: &WarpRobotCase) -> Vec<WarpRobotCase> {
        let blocked = |case: &WarpRobotCase| {
            let (_, start, heading) = best(case, self.rewarp())?;
            let mut path = self.reference_run(case, start, heading).path;
            path.retain(|step| step.rule == "W1");
            let mut board = case.board().to_vec();
            for step in path.iter().step_by(1 + path.len() / 4) {
                board[step.cell.0 as usize][step.cell.1 as usize] = BLOCK;
            }
            Some(WarpRobotCase::new(&board).unwrap()).filter(|blocked| blocked != case)
        };
        let is_mid_sized = (100..=10_000).contains(&grid::area(case.board()));
        iter::successors(is_mid_sized.then(|| case.clone()), blocked).skip(1).take(2).collect()
    }

    fn enumeration(deep: bool) -> Cases<WarpRobotCase> {
        let shapes = [(2, 3, 3), (3, 2, 3), (3, 3, 1)].into_iter().take(if deep { 3 } else { 2 });
        let small = shapes.flat_map(|(rows, columns, pairs)| every_board(rows, columns, pairs));
        let (sides, mut dice) = (around(BOUNDARIES.iter().copied()), Dice(0));
        let boundaries = grid::places(sides.len(), sides.len()).flat_map(move |(first, second)| {
            let (rows, columns) = (sides[first], sides[second]);
            let sparse = scattered(&mut dice, rows, columns, 8, 1);
            [with_warps(&mut dice, sparse), weave(rows, columns)]
        });
        Box::new(small.chain(boundaries))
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
            WarpRobotCase::new(&board).unwrap()
        };
        boards.prop_map(case).boxed()
    }
}

/// Returns the reference's score.
fn assert_run(
    problem: WarpRobot,
    bug: Bug,
    case: &WarpRobotCase,
    board: &Board,
    start: Pose,
) -> usize {
    let (cell, heading) = ((start.row(), start.column()), start.heading().number());
    let run = problem.reference_run(case, cell, heading);
    let mut pose = ((cell.0 as isize, cell.1 as isize), heading);
    let expected = run.path.iter().map(|step| {
        let entered = grid::ahead(pose.0, pose.1);
        pose = (step.cell, step.heading);
        (step.rule, entered, step.cell, step.heading)
    });
    let most = if bug == Bug::TraceEndsAfter1024Steps { 1024 } else { run.path.len() + 1 };
    let mut trace = board.trace(start, problem.rewarp()).unwrap();
    let steps = trace.by_ref().take(most);
    let steps =
        steps.map(|step| (step.rule().id(), step.entered(), step.cell(), step.heading().number()));
    assert_same(&steps.collect::<Vec<_>>(), &expected.collect::<Vec<_>>(), ("the trace", start));
    let score = planted::spoiled_score(bug, case, board.score(start, problem.rewarp()).unwrap());
    assert_eq!((trace.cleaned(), score), (run.score, run.score), "the score from {start:?}");
    run.score
}

/// `Scores` lists every heading on every floor cell, and nothing else.
fn assert_starts(case: &WarpRobotCase, scores: &Scores, best: usize) {
    let (rows, columns) = grid::shape(case.board());
    let mut listed = scores.iter();
    for (row, column) in grid::places(rows + 1, columns + 1) {
        let is_floor = row < rows && column < columns && case.board()[row][column] == FLOOR;
        for start in Heading::ALL.map(|heading| Pose::new(row, column, heading)) {
            assert_eq!(scores.get(start).is_some(), is_floor, "`Scores::get` at {start:?}");
            if let Some(score) = scores.get(start) {
                assert_eq!(listed.next(), Some((start, score)), "`Scores::iter`");
            }
        }
    }
    assert_eq!(listed.next(), None, "`Scores::iter`");
    assert_eq!(scores.iter().map(|(_, score)| score).max().unwrap_or(0), best, "`scores`");
}

fn scored(best: Best) -> Option<Scored> {
    assert!(best.start().is_some() || best.score() == 0, "a score with no start");
    best.start()
        .map(|start| (best.score(), (start.row(), start.column()), start.heading().number()))
}

/// Every way to build, read and print a board.
fn assert_values(case: &WarpRobotCase, board: &Board) {
    let (rows, columns) = grid::shape(case.board());
    assert!(WarpRobotCase::from_board(board) == *case, "`Board::get`");
    assert_eq!((board.get(rows, 0), board.get(0, columns)), (None, None), "`Board::get` outside");
    assert!(
        Board::new(&case.board().concat(), rows, columns).as_ref() == Ok(board),
        "`Board::new`"
    );
    assert!(board.to_string().parse().as_ref() == Ok(board), "a board as text");
    if rows == columns {
        let (input, text) = (Input::new(vec![board.clone()]).unwrap(), case.to_string());
        assert!(input.to_string() == text, "`Display`");
        assert!(text.parse().map(Input::into_boards) == Ok(input.boards().to_vec()), "`FromStr`");
    }

    let other =
        grid::places(rows, columns).find(|&(row, column)| case.board()[row][column] != FLOOR);
    let off_floor = other.map(|cell| (cell, Error::StartOffFloor));
    for ((row, column), error) in off_floor.into_iter().chain([((rows, 0), Error::StartOutside)]) {
        let start = Pose::new(row, column, Heading::North);
        assert_eq!(board.score(start, Default::default()), Err(error), "a bad start");
    }
}
