//! Time and memory.

use std::time::Duration;

use gridjudge_run::{Handicap, Kind};
use gridjudge_verify::engine::Answers;
use gridjudge_verify::{Cleaner, Diagonal, WarpRobot};

use super::fake::{Act, Fake};
use super::support::{SECOND, cells, core, failure, passed, right_unless};
use crate::judge::{Clock, Fault, Limits, Part, Unjudged};
use crate::problems::Format;

const MIB: u64 = 1 << 20;

#[test]
fn the_judges_limits_depend_on_the_language() {
    let mut fake = right_unless(Cleaner, |_| None);
    for (handicap, seconds, mebibytes) in
        [(Handicap::NATIVE, 2, 512), (Handicap::JVM, 5, 1040), (Handicap::OTHER, 8, 1056)]
    {
        fake.handicap = handicap;
        let limits = Limits::new(&fake, fake.problem(), &fake.options).unwrap();
        assert_eq!((limits.time, limits.memory), (Some(seconds * SECOND), mebibytes * MIB));
    }
}

#[test]
fn the_judges_limits_bind_on_large_rooms_too() {
    let judge = |time, bytes| {
        let fake = right_unless(Cleaner, move |call| match cells(call) {
            144 => Some(Act::AnswerWith(bytes, Cleaner.quick_answer(call.case))),
            169 => Some(Act::AnswerAfter(time, Cleaner.quick_answer(call.case))),
            _ => None,
        });
        fake.judge()
    };
    let (time, bytes) = (2 * SECOND, 512 * MIB);
    let slow = judge(time + SECOND / 10, 0).failure.unwrap().0;
    assert_eq!((slow.fault, slow.time_limit), (Fault::Timeout, time));
    assert_eq!(judge(Duration::ZERO, bytes + 1).failure.unwrap().0.fault, Fault::MemoryLimit);
    let worst = judge(time - SECOND / 10, bytes).findings.worst;
    assert!(worst.cpu > time - SECOND / 5 && worst.memory == bytes, "{worst:?}");
}

#[test]
fn a_hang_on_a_small_room_is_reported_within_five_seconds() {
    let mut fake = right_unless(Cleaner, |call| (cells(call) > 20).then_some(Act::Hang));
    fake.handicap = Handicap::OTHER;
    assert_eq!(failure(&fake).fault, Fault::Timeout);
    assert!(fake.now() < 6 * SECOND, "{:?}", fake.now());
}

#[test]
fn a_solution_that_is_slow_on_every_room_gets_the_judges_whole_limit() {
    let mut slow =
        Fake::new(&[Cleaner], |call| Act::AnswerAfter(3 * SECOND, Cleaner.quick_answer(call.case)));
    (slow.handicap, slow.options.has_core) = (Handicap::OTHER, false);
    slow.options.first =
        slow.problem().small_cases(3).unwrap().chunks(1).map(<[_]>::to_vec).collect();
    assert_eq!(passed(&slow), 3);
}

#[test]
fn where_no_limit_is_known_a_case_gets_time_for_its_work() {
    let found = failure(&right_unless(Diagonal, |_| Some(Act::Hang)));
    assert_eq!((found.fault, found.time_limit), (Fault::Timeout, SECOND));

    let found =
        failure(&right_unless(WarpRobot::STOP, |call| (cells(call) >= 256).then_some(Act::Hang)));
    assert_eq!((&found.fault, found.case().size), (&Fault::Timeout, 256));

    let mut brute_force = Fake::new(&[WarpRobot::STOP], |call| {
        Act::AnswerAfter(WarpRobot::work(call.case) / 100, WarpRobot::STOP.quick_answer(call.case))
    });
    brute_force.options.budget = 60 * SECOND;
    let examined = brute_force.judge();
    assert!(examined.failure.is_none() && examined.findings.gaps.is_empty(), "{examined:?}");
}

#[test]
fn a_case_that_outlasts_our_wait_leaves_the_check_incomplete() {
    let is_longest = |rows: usize| rows == 10_000;
    let fake = right_unless(Diagonal, move |call| {
        is_longest(call.case.matrix().len()).then_some(Act::Hang)
    });
    let examined = fake.judge();
    assert!(examined.failure.is_none());
    assert_eq!(examined.findings.coverage.total() + 1, core::<Diagonal>().len());
    assert_eq!(examined.findings.gaps.unjudged, Some(Unjudged { count: 1, min_size: 10_000 }));
}

#[test]
fn the_users_limits_always_bind() {
    let mut slow = right_unless(Diagonal, |call| (cells(call) > 200).then_some(Act::Hang));
    slow.options.time_limit = Some(SECOND / 5);
    let found = failure(&slow);
    assert_eq!((found.fault, found.time_limit), (Fault::Timeout, SECOND / 5));

    let mut hungry =
        Fake::new(&[Diagonal], |call| Act::AnswerWith(65 * MIB, Diagonal.quick_answer(call.case)));
    hungry.options.memory_limit = Some(64 * MIB);
    assert_eq!(failure(&hungry).fault, Fault::MemoryLimit);
}

#[test]
fn a_solution_that_needs_over_a_minute_is_incomplete() {
    let fake = Fake::new(&[Diagonal], |call| {
        Act::AnswerAfter(SECOND / 2, Diagonal.quick_answer(call.case))
    });
    let examined = fake.judge();
    assert!(examined.failure.is_none() && examined.findings.gaps.is_abandoned);
    assert!((120..125).contains(&examined.findings.coverage.total()), "{examined:?}");
}

#[test]
fn a_case_that_starts_before_the_deadline_is_seen_through() {
    let after_core = core::<Cleaner>().len();
    let mut fake =
        right_unless(Cleaner, move |call| (call.process >= after_core).then_some(Act::Hang));
    fake.options.budget = fake.start_time.mul_f32(1.25) * (after_core as u32 + 10);
    let found = failure(&fake);
    assert_eq!((found.fault, found.found_in), (Fault::Timeout, Part::Extra));
}

#[test]
fn a_commands_start_is_not_charged_unless_it_breaks_the_users_limit() {
    let mut fake = right_unless(Diagonal, |_| None);
    (fake.kind, fake.start_time) = (Kind::Command, 3 * SECOND);
    assert!(fake.judge().failure.is_none());
    fake.options.time_limit = Some(SECOND);
    assert_eq!(failure(&fake).fault, Fault::Timeout);
}
