//! Searching, timing and confirming.

use gridjudge_verify::{Cleaner, Diagonal, DiagonalCase, Source, WarpRobot};

use super::fake::{Act, Fake, crash};
use super::{SECOND, cells, failure, right, right_unless};
use crate::findings::{Fault, Warning};
use crate::judge::Clock;
use crate::problems::Format;
use crate::runner::{End, Kind, Start};

const BOTH: [WarpRobot; 2] = [WarpRobot::STOP, WarpRobot::AGAIN];

fn answer<P: Format>(problem: P, case: &P::Case) -> P::Answer {
    problem.screen(case)
}

#[test]
fn a_right_program_passes_every_source_within_the_budget() {
    let fake = right_unless(Cleaner, |_| None);
    let findings = fake.judge();
    assert!(findings.failure.is_none() && findings.warnings.is_empty(), "{findings:?}");
    assert!(Source::ALL.iter().all(|&source| findings.coverage.count(source) > 0));
    assert_eq!(findings.cases, findings.coverage.total());
    assert!((2 * SECOND..2 * SECOND + SECOND / 10).contains(&fake.now()), "{:?}", fake.now());
}

#[test]
fn a_tiny_budget_still_runs_a_case_and_says_what_it_missed() {
    let mut fake = right_unless(Cleaner, |_| None);
    fake.options.budget = SECOND / 1_000_000;
    let findings = fake.judge();
    assert_eq!(findings.cases, 1);
    assert!(matches!(&findings.warnings[..], [Warning::Unreached(sources)] if sources.len() == 5));
}

#[test]
fn the_seed_fixes_the_cases() {
    let [first, again, other] = [1, 1, 2].map(|seed| {
        let mut fake = right_unless(Cleaner, |_| None);
        (fake.options.seed, fake.options.budget) = (seed, SECOND);
        fake.judge();
        fake.log.into_inner().unwrap()
    });
    assert!(first == again && first != other);
}

#[test]
fn a_given_case_goes_first_and_alone() {
    let given = DiagonalCase::numbered(7, 3);
    let mut fake = right_unless(Diagonal, |_| None);
    fake.options.first = vec![vec![given.clone()]];
    let findings = fake.judge();
    assert_eq!(fake.log.lock().unwrap()[0].1, [given]);
    assert_eq!(findings.cases, findings.coverage.total() + 1);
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
        assert_eq!((found.fault, found.cases[0].matrix().concat().len()), (fault, 6));
    }
}

#[test]
fn a_hang_on_a_small_case_is_a_timeout_and_slowness_is_not() {
    let found = failure(&right_unless(Cleaner, |_| Some(Act::Hang)));
    assert_eq!((found.fault, found.time_limit), (Fault::Timeout, SECOND));
    let slow =
        Fake::new(&[Cleaner], |call| Act::AnswerAfter(SECOND * 9 / 10, answer(Cleaner, call.case)));
    assert!(slow.judge().failure.is_none());
}

#[test]
fn a_hang_that_outlasts_the_budget_is_seen_through() {
    let mut fake = right_unless(Cleaner, |call| (call.process > 0).then_some(Act::Hang));
    fake.options.budget = SECOND / 10;
    assert_eq!(failure(&fake).fault, Fault::Timeout);
}

#[test]
fn a_slow_large_case_is_a_warning_unless_there_is_a_time_limit() {
    let program = || right_unless(Diagonal, |call| (cells(call) > 200).then_some(Act::Hang));
    let findings = program().judge();
    assert!(findings.failure.is_none());
    assert!(matches!(findings.warnings[0], Warning::Unjudged { count: 1.., least_cells: 201.. }));

    let mut limited = program();
    limited.options.time_limit = Some(SECOND / 5);
    let found = failure(&limited);
    assert_eq!((found.fault, found.time_limit), (Fault::Timeout, SECOND / 5));
}

#[test]
fn a_commands_start_is_measured_and_not_charged() {
    let mut fake = right_unless(Cleaner, |_| None);
    (fake.kind, fake.start_time) = (Kind::Command, 3 * SECOND);
    assert!(fake.judge().failure.is_none());
}

#[test]
fn a_fault_of_the_warm_process_convicts_nobody() {
    let mut fake =
        right_unless(Cleaner, |call| (call.start == Start::Warm).then_some(Act::Answer(0)));
    fake.can_be_warm = true;
    let findings = fake.judge();
    assert!(findings.failure.is_none() && findings.warnings.is_empty(), "{findings:?}");
    assert!(findings.cases > 500, "the search goes on in fresh processes");
}

#[test]
fn a_failure_that_does_not_repeat_is_a_warning() {
    let findings =
        right_unless(Cleaner, |call| (call.process == 3).then_some(Act::Answer(0))).judge();
    assert!(findings.failure.is_none());
    assert_eq!(findings.warnings, [Warning::Unrepeatable]);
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
    for [followed, other] in [BOTH, [BOTH[1], BOTH[0]]] {
        let findings = Fake::new(&BOTH, move |call| right(followed, call.case)).judge();
        assert!(findings.failure.is_none());
        assert_eq!(findings.readings, [followed]);
        let insisted = Fake::new(&[other], move |call| right(followed, call.case));
        assert_eq!(failure(&insisted).fault, Fault::WrongAnswer);
    }
}

#[test]
fn mixing_the_readings_fails_on_two_boards() {
    let found = failure(&Fake::new(&BOTH, |call| right(BOTH[cells(&call) % 2], call.case)));
    assert_eq!((found.fault, found.cases.len()), (Fault::MixesReadings, 2));
    assert_ne!(found.expected[0].1, found.expected[1].1);
}

#[test]
fn several_workers_find_what_one_does() {
    let [alone, together] = [1, 4].map(|workers| {
        let mut fake = Fake::new(&[Cleaner], |call| Act::Answer(answer(Cleaner, call.case).min(2)));
        (fake.options.workers, fake.options.budget) = (workers, 1000 * SECOND);
        failure(&fake).cases
    });
    assert_eq!(alone, together);
}
