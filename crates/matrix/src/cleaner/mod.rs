mod planted;

use std::fmt::Debug;

use gridjudge_cleaner::{Algorithm, BOUNDARIES, Error, Heading, Input, Pose, Room, Run};
use gridjudge_reference::cleaner as reference;
use gridjudge_verify::engine::Cases;
use gridjudge_verify::internal::{Dice, around, cleaner as designs, grid};
use gridjudge_verify::{Cleaner, CleanerCase};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::subject::{Options, Solver, Subject, assert_after_wraps, assert_same};
use crate::text;
use planted::{Bug, Move};

/// A larger case has its trace and its text compared only in a thorough check.
const QUICK_CELLS: usize = 36;

impl Subject for Cleaner {
    type Algorithm = Algorithm;
    type Bug = Bug;

    const EVERY_OPTION_ONCE_IN: usize = 7;

    fn algorithms() -> Vec<(&'static str, Algorithm)> {
        Algorithm::all().map(|algorithm| (algorithm.name(), algorithm)).collect()
    }

    fn assert_algorithm(
        self,
        solver: Solver<Self>,
        case: &CleanerCase,
        expected: &usize,
        _: Options,
    ) {
        let count = match solver {
            Solver::Crate(algorithm) => {
                let input = Input::from(case);
                algorithm.count(input.room(), input.start()).unwrap()
            }
            Solver::Planted(bug) => planted::count(bug, case),
        };
        assert_eq!(count, *expected, "the count");
    }

    fn assert_functions(self, bug: Bug, case: &CleanerCase, expected: &usize, options: Options) {
        let input = Input::from(case);
        assert_eq!(input.count(), *expected, "`Input::count`");
        assert_eq!(input.room().count(input.start()), Ok(*expected), "`Room::count`");
        if options.is_thorough() || grid::area(case.room()) <= QUICK_CELLS {
            assert_trace(bug, case, &input);
        }
        if options.is_thorough() {
            assert_values(case, &input);
            assert_runner(case, input.room());
        }
    }

    fn assert_many_runs(self, case: &CleanerCase) {
        let input = Input::from(case);
        let floor = grid::places(input.room().rows(), input.room().columns())
            .filter(|&(row, column)| case.room()[row][column] == 0);
        let mut runs = Vec::from_iter(floor.map(|start| {
            (Pose::new(start.0, start.1, Heading::North), reference_run(case, start, 0).cleaned)
        }));
        runs.sort_by_key(|&(_, cleaned)| cleaned);
        let mut runner = input.room().runner();
        assert_after_wraps([runs[0], runs[runs.len() - 1]], |start| {
            runner.run(start).unwrap().cleaned()
        });
    }

    fn assert_parsers(data: &[u8]) {
        text::check_cleaner_text(data);
    }

    fn equivalents(case: &CleanerCase) -> Vec<CleanerCase> {
        vec![case.clone().rotated(1)]
    }

    fn enumeration(_deep: bool) -> Cases<CleanerCase> {
        let small = grid::places(4, 4);
        let small = small.flat_map(|(rows, columns)| designs::every_room(rows + 1, columns + 1, 0));
        let sides = around(BOUNDARIES.iter().flat_map(|&side| [side, 2 * side]));
        let shapes = grid::places(sides.len(), sides.len());
        let boundaries = shapes.flat_map(move |(first, second)| {
            let (rows, columns) = (sides[first] + 2, sides[second] + 2);
            let rooms = [
                designs::scattered(&mut Dice(0), rows, columns, first % 3),
                designs::comb(rows, columns, usize::MAX),
                designs::shuttle(1 + columns / 4 + first),
            ];
            rooms.map(|case| designs::unwalled(case).rotated(first + second))
        });
        Box::new(small.chain(boundaries))
    }

    fn strategy() -> BoxedStrategy<CleanerCase> {
        let rooms = (1..=12_usize, prop_oneof![1..=12_usize, 60..=70_usize], 0.0..0.3);
        let cases = rooms.prop_flat_map(|(rows, columns, density)| {
            let cell = proptest::bool::weighted(density).prop_map(u8::from);
            (vec(vec(cell, columns), rows), (0..rows, 0..columns), 0..4_u8)
        });
        let case = |(mut room, start, heading): (Vec<Vec<u8>>, (usize, usize), u8)| {
            room[start.0][start.1] = 0;
            CleanerCase::new(&room, start, heading).unwrap()
        };
        cases.prop_map(case).boxed()
    }
}

fn reference_run(case: &CleanerCase, (row, column): (usize, usize), heading: u8) -> reference::Run {
    reference::run(case.room(), (row as isize, column as isize), heading)
}

fn assert_trace(bug: Bug, case: &CleanerCase, input: &Input) {
    let run = reference_run(case, case.start(), case.heading());
    let expected = run.path.iter().map(|step| (step.rule, step.cell, step.heading));
    let expected: Vec<Move> = expected.chain([("C5", run.end.0, run.end.1)]).collect();
    let to_move = |rule, pose: Pose| {
        (rule, (pose.row() as isize, pose.column() as isize), pose.heading().number())
    };
    for mut trace in [input.trace(), input.room().trace(input.start()).unwrap()] {
        assert_eq!((trace.pose(), trace.cleaned()), (input.start(), 1), "the trace's start");
        let steps = trace.by_ref().take(expected.len());
        let mut moves: Vec<_> = steps.map(|step| to_move(step.rule().id(), step.pose())).collect();
        moves.push(to_move("C5", trace.pose()));
        planted::spoil_trace(bug, case, &mut moves);
        assert_same(&moves, &expected, "the trace");
        assert_eq!((trace.cleaned(), trace.next()), (run.cleaned, None), "the trace's end");
    }
    for whole in [input.run(), input.room().run(input.start()).unwrap()] {
        assert_run(whole, &run, "`run`");
    }
}

/// Each start is run twice, so that any dirt which the runner failed to put back is missed.
fn assert_runner(case: &CleanerCase, room: &Room) {
    let floor = grid::places(room.rows(), room.columns())
        .filter(|&(row, column)| case.room()[row][column] == 0);
    let others = floor.step_by(1 + grid::area(case.room()) / 3).zip(0..);
    let mut runner = room.runner();
    for (start, heading) in others.chain([(case.start(), case.heading())]) {
        let pose = Pose::new(start.0, start.1, Heading::ALL[usize::from(heading)]);
        let expected = reference_run(case, start, heading);
        for _ in 0..2 {
            assert_run(runner.run(pose).unwrap(), &expected, ("a runner", pose));
        }
    }
}

fn assert_run(run: Run, expected: &reference::Run, what: impl Debug) {
    let end = run.end();
    let end = ((end.row() as isize, end.column() as isize), end.heading().number());
    assert_eq!(
        (run.cleaned(), run.moves(), end),
        (expected.cleaned, expected.path.len() as u64, expected.end),
        "{what:?}"
    );
}

/// Every way to build, read and print a room.
fn assert_values(case: &CleanerCase, input: &Input) {
    let ((rows, columns), room) = (grid::shape(case.room()), input.room());
    assert!(CleanerCase::from_input(input) == *case, "`Room::get`");
    assert_eq!((room.get(rows, 0), room.get(0, columns)), (None, None), "`Room::get` outside");
    assert!(Room::new(&case.room().concat(), rows, columns).as_ref() == Ok(room), "`Room::new`");
    let text = case.to_string();
    assert!(input.to_string() == text, "`Display`");
    assert!(text.parse().as_ref() == Ok(input), "`FromStr`");
    let bare = text.splitn(3, '\n').last().unwrap();
    assert!(room.to_string() == bare && bare.parse().as_ref() == Ok(room), "a room as text");

    let wall = grid::places(rows, columns).find(|&(row, column)| case.room()[row][column] == 1);
    let on_wall = wall.map(|cell| (cell, Error::StartOnWall));
    for ((row, column), error) in on_wall.into_iter().chain([((0, columns), Error::StartOutside)]) {
        let start = Pose::new(row, column, input.start().heading());
        assert_eq!(room.runner().run(start).as_ref(), Err(&error), "a runner's bad start");
        assert_eq!(room.count(start), Err(error), "a bad start");
    }
}
