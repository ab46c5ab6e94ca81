use gridjudge_cleaner::Algorithm;
use proptest::collection::vec;
use proptest::prelude::*;

use super::{Cleaner, CleanerCase, cases, reference};
use crate::grid;
use crate::matrix::{Solver, Subject};
use crate::problem::{Cases, Problem};

impl Subject for Cleaner {
    fn solvers(self) -> Vec<Solver<Self>> {
        let solver = |algorithm: Algorithm| {
            Solver::new(algorithm.name(), move |case: &CleanerCase| {
                let input = case.input();
                algorithm.count(input.room(), input.start()).unwrap()
            })
        };
        Algorithm::all().map(solver).collect()
    }

    fn assert_details(self, case: &CleanerCase) {
        let run = reference::run(&case.room, case.signed_start(), case.heading);
        let moves = run.path.iter().map(|step| (step.rule, step.cell, step.heading));
        let expected: Vec<_> = moves.chain([("C5", run.end.0, run.end.1)]).collect();
        let walk = self.walk(case);
        let steps: Vec<_> =
            walk.steps[1..].iter().map(|it| (it.rule.id(), it.cell, it.heading)).collect();
        assert_eq!(
            (steps, walk.count(), case.input().count()),
            (expected, run.cleaned, run.cleaned)
        );
    }

    fn equivalents(case: &CleanerCase) -> Vec<CleanerCase> {
        vec![case.rotated()]
    }

    fn enumeration(_deep: bool) -> Cases<Self> {
        Box::new(grid::places(4, 4).flat_map(|(rows, it)| cases::every_room(rows + 1, it + 1, 0)))
    }

    fn strategy() -> BoxedStrategy<CleanerCase> {
        let rooms = (1..=12_usize, prop_oneof![1..=12_usize, 60..=70_usize], 0.0..0.3);
        let cases = rooms.prop_flat_map(|(rows, columns, density)| {
            let cell = proptest::bool::weighted(density).prop_map(u8::from);
            (vec(vec(cell, columns), rows), (0..rows, 0..columns), 0..4_u8)
        });
        let case = |(mut room, start, heading): (Vec<Vec<u8>>, (usize, usize), u8)| {
            room[start.0][start.1] = 0;
            CleanerCase { room, start, heading }
        };
        cases.prop_map(case).boxed()
    }
}
