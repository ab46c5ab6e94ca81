//! Searching and confirming.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering};

use gridjudge_run::{End, Origin, Start};
use gridjudge_verify::{Cleaner, Diagonal, DiagonalCase, Source, Sudoku, WarpRobot};

use super::fake::{Act, Fake, crash};
use super::support::{SECOND, cells, core, failure, passed, right, right_unless};
use crate::judge::{Clock, Fault, Minimality};
use crate::problems::{Builtin, Problem};

const BOTH: [WarpRobot; 2] = [WarpRobot::STOP, WarpRobot::AGAIN];

fn answer<P: Problem>(problem: P, case: &P::Case) -> P::Answer {
    problem.quick_answer(case)
}

#[test]
fn the_core_suite_runs_to_its_end_whatever_the_budget_seed_and_load() {
    let [first, others @ ..] = [(0, 1, 1), (0, 2, 1), (1, 3, 50)].map(|(budget, seed, load)| {
        let mut fake = right_unless(Cleaner, |_| None);
        (fake.options.budget, fake.options.seed, fake.load) = (budget * SECOND, seed, load);
        let examined = fake.judge();
        let findings = &examined.findings;
        assert!(examined.failure.is_none() && findings.gaps.is_empty(), "{examined:?}");
        assert!(Source::ALL.iter().all(|source| findings.coverage.sources[source.name()] > 0));
        assert_eq!(findings.coverage.compared, core::<Cleaner>().len());
        fake.log.into_inner().unwrap()
    });
    assert!(others.iter().all(|other| *other == first));
}

#[test]
fn each_core_suite_has_the_published_examples_and_every_side() {
    fn check<P: Problem>(sides: RangeInclusive<usize>, most_cells: usize) {
        let cases = core::<P>();
        let (heights, widths): (HashSet<_>, HashSet<_>) = cases.iter().map(P::shape).unzip();
        for side in sides {
            assert!(heights.contains(&side) && widths.contains(&side), "{}: {side}", P::NAME);
        }
        assert_eq!(cases.iter().map(P::cells).max(), Some(most_cells));
        let mut published = P::published().into_iter().map(|(case, _)| case);
        assert!(published.all(|case| P::broken_limit(&case).is_some() || cases.contains(&case)));
    }
    check::<Cleaner>(3..=50, 2500);
    check::<WarpRobot>(4..=100, 10_000);
    check::<Diagonal>(1..=128, 10_000);
    check::<Sudoku>(9..=9, 81);
}

#[test]
fn the_diagonal_suite_has_full_matrices_from_square_to_thin() {
    let shapes: HashSet<_> = core::<Diagonal>()
        .iter()
        .map(|case| (case.matrix().len(), case.matrix()[0].len()))
        .collect();
    for long in [100, 101, 129, 257, 513, 1025, 2049, 5000, 10_000] {
        let short = 10_000 / long;
        assert!(shapes.contains(&(short, long)) && shapes.contains(&(long, short)), "{long}");
    }
}

#[test]
fn the_budget_buys_more_cases_which_the_seed_fixes() {
    let [first, again, other] = [1, 1, 2].map(|seed| {
        let mut fake = right_unless(Cleaner, |_| None);
        (fake.options.seed, fake.options.budget) = (seed, 3 * SECOND);
        assert!(passed(&fake) > core::<Cleaner>().len());
        assert!((3 * SECOND..3 * SECOND + SECOND / 10).contains(&fake.now()), "{:?}", fake.now());
        fake.log.into_inner().unwrap()
    });
    assert!(first == again && first != other);
}

#[test]
fn a_given_case_goes_first_and_alone() {
    let given = DiagonalCase::numbered(7, 3);
    let mut fake = right_unless(Diagonal, |_| None);
    fake.options.first = vec![vec![Builtin::<Diagonal>::case(given.clone())]];
    assert_eq!(passed(&fake), core::<Diagonal>().len() + 1);
    assert_eq!(fake.log.lock().unwrap()[0].1, [given]);
}

#[test]
fn each_ending_has_its_fault() {
    for (end, fault) in [
        (End::Crashed(crash(false)), Fault::Crash(crash(false))),
        (End::OutOfMemory, Fault::MemoryLimit),
        (End::TooMuchOutput, Fault::OutputLimit),
        (End::Success, Fault::NoReturn),
    ] {
        let fake =
            right_unless(Diagonal, move |call| (cells(call) >= 6).then(|| Act::End(end.clone())));
        let found = failure(&fake);
        assert_eq!((found.case().size, found.fault), (6, fault));
    }
}

#[test]
fn a_fault_of_the_warm_runtime_convicts_nobody() {
    for warm in [Origin::Forked, Origin::Shared] {
        for act in [|| Act::Answer(0), || Act::Hang] {
            let mut fake = right_unless(Cleaner, move |call| (call.start == Start::Warm).then(act));
            fake.warm = warm;
            assert_eq!(passed(&fake), core::<Cleaner>().len());
            assert!(fake.now() < 60 * SECOND, "the search goes on in fresh processes");
        }
    }
}

#[test]
fn a_warm_runtime_that_is_given_up_while_it_is_suspected_convicts_nobody() {
    for process in 0..12 {
        let mut fake =
            right_unless(Cleaner, |call| (call.start == Start::Warm).then_some(Act::Answer(0)));
        (fake.warm, fake.warm_until) = (Origin::Forked, process);
        assert!(fake.judge().failure.is_none(), "given up at process {process}");
    }
}

#[test]
fn a_fault_that_the_warm_runtime_hides_is_found() {
    let mut fake =
        right_unless(Cleaner, |call| (call.start == Start::Fresh).then_some(Act::Answer(0)));
    fake.warm = Origin::Shared;
    assert_eq!(failure(&fake).case().size, 9);
}

#[test]
fn a_wrong_answer_that_does_not_repeat_is_never_a_pass() {
    let judge = |warm| {
        let mut fake = right_unless(Cleaner, |call| (call.process == 3).then_some(Act::Answer(0)));
        fake.warm = warm;
        fake.judge()
    };
    for warm in [Origin::Fresh, Origin::Forked] {
        let found = judge(warm).failure.unwrap().0;
        assert_eq!(
            (found.fault, found.varies, found.output.trim()),
            (Fault::WrongAnswer, true, "0")
        );
    }
    let shared = judge(Origin::Shared);
    assert!(shared.failure.is_none());
    assert!(shared.findings.gaps.unsettled.is_some());
}

#[test]
fn a_rare_wrong_answer_in_a_shared_runtime_is_laid_to_chance_or_to_the_runtime() {
    let judge = |is_wrong: fn(usize, usize) -> bool| {
        let mut fake = right_unless(Cleaner, move |call| {
            (call.start == Start::Warm && is_wrong(call.process, call.age))
                .then_some(Act::Answer(0))
        });
        fake.warm = Origin::Shared;
        fake
    };
    assert!(failure(&judge(|process, _| process % 499 == 498 && process < 1000)).varies);
    assert_eq!(passed(&judge(|_, age| age == 300)), core::<Cleaner>().len());
}

#[test]
fn an_answer_that_depends_on_the_seed_fails_under_any_seed_and_is_still_shrunk() {
    for seed in 0..4 {
        let mut fake = right_unless(Diagonal, |call| {
            (call.seed % 4 == 3 && cells(call) > 3).then(|| Act::Answer(Vec::new()))
        });
        fake.options.seed = seed;
        let found = failure(&fake);
        assert_eq!((found.varies, found.case().size), (true, 4));
    }
}

#[test]
fn a_solution_that_may_depend_on_the_seed_meets_many_seeds_on_its_largest_case() {
    let mut fake = right_unless(Cleaner, |call| {
        (call.seed == 21 && cells(call) == 2500).then_some(Act::Answer(0))
    });
    assert!(fake.judge().failure.is_none());
    fake.depends_on_seed = true;
    assert!(failure(&fake).varies);
}

#[test]
fn chance_among_many_calls_is_not_taken_for_kept_state() {
    let calls = AtomicUsize::new(0);
    let fake = right_unless(Diagonal, move |_| {
        (calls.fetch_add(1, Ordering::Relaxed) % 71 == 70).then(|| Act::Answer(Vec::new()))
    });
    let found = failure(&fake);
    assert_eq!((found.varies, found.cases.len()), (true, 1));
}

#[test]
fn a_reader_that_cannot_take_the_longest_input_fails() {
    let fake = right_unless(WarpRobot::STOP, |call| {
        let read: usize = call.earlier.iter().map(|case| case.board().len().pow(2)).sum();
        (read > 30_000).then_some(Act::Answer(0))
    });
    let (found, explanation) = fake.judge().failure.unwrap();
    assert_eq!((found.fault, explanation.mistake), (Fault::WrongAnswer, None));
}

#[test]
fn an_answer_that_varies_on_one_room_is_sought_in_fresh_processes() {
    let room = core::<Cleaner>().swap_remove(100);
    // Whether each run of that room is wrong. The second run is the first in a fresh process.
    let rarely: fn(usize) -> bool = |run| run % 8 == 0;
    for (warm, is_wrong) in [(Origin::Shared, rarely), (Origin::Forked, |run| run != 1)] {
        let (unlucky, runs) = (room.clone(), AtomicUsize::new(0));
        let mut fake = right_unless(Cleaner, move |call| {
            let fails = *call.case == unlucky && is_wrong(runs.fetch_add(1, Ordering::Relaxed));
            fails.then_some(Act::Answer(0))
        });
        fake.warm = warm;
        let found = failure(&fake);
        assert_eq!(
            (found.varies, found.cases),
            (true, vec![Builtin::<Cleaner>::case(room.clone())])
        );
    }
}

#[test]
fn a_hang_that_does_not_repeat_is_a_warning() {
    for warm in [Origin::Fresh, Origin::Forked, Origin::Shared] {
        let mut fake = right_unless(Cleaner, |call| (call.process == 3).then_some(Act::Hang));
        fake.warm = warm;
        let examined = fake.judge();
        assert!(examined.failure.is_none() && examined.findings.has_stalled);
    }
}

#[test]
fn an_answer_that_is_often_wrong_is_not_called_smallest() {
    let found =
        failure(&right_unless(Cleaner, |call| (call.process % 4 > 0).then_some(Act::Answer(0))));
    assert_eq!((found.varies, found.minimality), (true, Minimality::Unfinished));
}

#[test]
fn trouble_with_the_machine_is_no_verdict_at_any_stage() {
    let program = |broken| {
        Fake::new(&[Cleaner], move |call| match call.process == broken {
            true => Act::BreakMachine,
            false => Act::Answer(answer(Cleaner, call.case).min(2)),
        })
    };
    let sound = program(usize::MAX);
    failure(&sound);
    let processes = sound.log.into_inner().unwrap().len();
    for broken in (0..processes).step_by(processes / 20 + 1).chain([processes - 1]) {
        assert_eq!(program(broken).try_judge().unwrap_err().to_string(), "the disk is full");
    }
}

#[test]
fn either_reading_passes_unless_the_other_is_insisted_on() {
    for (index, [followed, other]) in [BOTH, [BOTH[1], BOTH[0]]].into_iter().enumerate() {
        let examined = Fake::new(&BOTH, move |call| right(followed, call.case)).judge();
        assert!(examined.failure.is_none());
        assert_eq!(examined.findings.readings, [index]);
        let insisted = Fake::new(&[other], move |call| right(followed, call.case));
        assert_eq!(failure(&insisted).fault, Fault::WrongAnswer);
    }
}

#[test]
fn mixing_the_readings_fails_on_two_boards() {
    let found = failure(&Fake::new(&BOTH, |call| right(BOTH[cells(&call) % 2], call.case)));
    assert_eq!((found.fault, found.cases.len()), (Fault::MixesReadings, 2));
    assert_ne!(found.expected[0], found.expected[1]);
}

#[test]
fn neither_cores_nor_load_change_a_failure() {
    let [alone, others @ ..] = [(1, 1), (4, 1), (2, 100)].map(|(workers, load)| {
        let mut fake =
            Fake::new(&[Cleaner], |call| Act::Answer(answer(Cleaner, call.case).min(40)));
        (fake.options.workers, fake.load) = (workers, load);
        let examined = fake.judge();
        let (found, _) = examined.failure.unwrap();
        (examined.findings.coverage.total(), found.cases, found.minimality, found.found_in)
    });
    assert!(others.iter().all(|other| *other == alone), "{alone:?} {others:?}");
}
