//! Time and memory.

use std::time::Duration;

use gridjudge_verify::engine::Answers;
use gridjudge_verify::{Cleaner, Diagonal};

use super::fake::{Act, Fake};
use super::{SECOND, cells, failure, right_unless};
use crate::findings::{Fault, Part, Warning};
use crate::judge::{Clock, core, timing};
use gridjudge_run::{Handicap, Kind};

const MIB: u64 = 1 << 20;

#[test]
fn the_judges_limits_depend_on_the_language() {
    let mut fake = right_unless(Cleaner, |_| None);
    for (handicap, seconds, mebibytes) in
        [(Handicap::NATIVE, 2, 512), (Handicap::JVM, 5, 1040), (Handicap::OTHER, 8, 1056)]
    {
        fake.handicap = handicap;
        assert_eq!(timing::limits(&fake, &fake.options), (Some(seconds * SECOND), mebibytes * MIB));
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
    let slow = judge(time + SECOND / 10, 0).failure.unwrap();
    assert_eq!((slow.fault, slow.time_limit), (Fault::Timeout, time));
    assert_eq!(judge(Duration::ZERO, bytes + 1).failure.unwrap().fault, Fault::MemoryLimit);
    let worst = judge(time - SECOND / 10, bytes).extent.worst;
    assert!(worst.cpu > time - SECOND / 5 && worst.memory == bytes, "{worst:?}");
}

#[test]
fn a_hang_waits_out_the_full_limit_only_once() {
    let mut fake = right_unless(Cleaner, |call| (cells(call) > 20).then_some(Act::Hang));
    fake.handicap = Handicap::OTHER;
    assert_eq!(failure(&fake).fault, Fault::Timeout);
    // Twice the limit, and the second after which it is asked for its line.
    assert!(fake.now() < 2 * 8 * SECOND + SECOND, "{:?}", fake.now());
}

#[test]
fn where_no_limit_is_known_only_a_small_case_can_time_out() {
    let found = failure(&right_unless(Diagonal, |_| Some(Act::Hang)));
    assert_eq!((found.fault, found.time_limit), (Fault::Timeout, SECOND));

    let program =
        || right_unless(Diagonal, |call| (call.case.matrix().len() == 10_000).then_some(Act::Hang));
    let findings = program().judge();
    assert!(findings.failure.is_none());
    assert_eq!(findings.extent.core_passed + 1, findings.extent.core_cases);
    assert!(matches!(
        findings.warnings[..],
        [Warning::Unjudged { count: 1, least_cells: 10_000, .. }]
    ));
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
fn a_solution_that_needs_over_a_minute_gets_an_incomplete_pass() {
    let fake = Fake::new(&[Diagonal], |call| {
        Act::AnswerAfter(SECOND / 2, Diagonal.quick_answer(call.case))
    });
    let findings = fake.judge();
    assert!(findings.failure.is_none() && findings.extent.is_abandoned);
    assert!((120..125).contains(&findings.extent.core_passed), "{:?}", findings.extent);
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
