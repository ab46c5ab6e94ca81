//! Shrinking and naming.

use gridjudge_verify::engine::{Answers, Describe, Explain};
use gridjudge_verify::{Cleaner, Diagonal, Minimality, WarpRobot};

use super::fake::{Act, Fake, crash};
use super::{SECOND, cells, failure, right_unless};
use crate::findings::{Diagnosis, Fault, Hint};
use crate::judge::Clock;
use crate::problems::Format;
use gridjudge_run::{Crash, End, Exit};

/// A program that makes a known mistake, and whose answers then pass through `change`.
fn mistaken<P: Format>(
    problem: P,
    id: &'static str,
    change: fn(P::Answer) -> P::Answer,
) -> Fake<P> {
    let mut fake = Fake::new(&[problem], move |call| match problem.predict(id, call.case) {
        Some(answer) => Act::Answer(change(answer)),
        None => Act::End(End::Crashed(crash(false))),
    });
    fake.options.budget = 60 * SECOND;
    fake
}

#[test]
fn a_failure_shrinks_to_the_smallest_input() {
    let fake = right_unless(Diagonal, |call| {
        (call.case.matrix().len() >= 5).then(|| Act::Answer(Vec::new()))
    });
    let found = failure(&fake);
    assert_eq!(found.cases[0].matrix().iter().map(Vec::len).collect::<Vec<_>>(), [1; 5]);
    assert_ne!(found.minimality, Minimality::Unfinished);
    assert_eq!(
        (found.fault, found.actual.trim(), found.diagnosis),
        (Fault::WrongAnswer, "[]", None)
    );
}

#[test]
fn shrinking_a_very_slow_solution_stops_and_says_so() {
    let fake = right_unless(Diagonal, |call| {
        (cells(call) > 2000).then(|| Act::AnswerAfter(6 * SECOND, Vec::new()))
    });
    assert_eq!(failure(&fake).minimality, Minimality::Unfinished);
    assert!(fake.now() < 400 * SECOND, "{:?}", fake.now());
}

#[test]
fn a_short_limit_while_shrinking_does_not_turn_slowness_into_the_failure() {
    let mut fake = Fake::new(&[Cleaner], |call| match super::right(Cleaner, call.case) {
        Act::Answer(count @ ..3) if call.process > 1 => Act::AnswerAfter(SECOND / 2, count),
        Act::Answer(3..) => Act::Hang,
        act => act,
    });
    fake.options.budget = 600 * SECOND;
    let found = failure(&fake);
    assert_eq!((found.fault, &found.expected[0].1[..]), (Fault::Timeout, &[3][..]));
}

#[test]
fn known_mistakes_are_named() {
    fn check<P: Format>(problem: P, id: &'static str) {
        let diagnosis = failure(&mistaken(problem, id, |answer| answer)).diagnosis;
        assert!(
            matches!(diagnosis, Some(Diagnosis::Mistake(mistake)) if mistake.id == id),
            "{id}: {diagnosis:?}"
        );
    }
    check(Cleaner, "turns-right");
    check(Cleaner, "never-backs-up");
    check(WarpRobot::STOP, "counts-ledge");
    check(Diagonal, "starts-downward");
    check(Diagonal, "assumes-square");
}

#[test]
fn a_known_mistake_with_a_second_bug_gets_no_name() {
    let fake = mistaken(Cleaner, "turns-right", |count| count + usize::from(count >= 5));
    assert_eq!(failure(&fake).diagnosis, None);
}

#[test]
fn leaked_state_shrinks_to_two_cases_and_is_named() {
    let fake =
        right_unless(Diagonal, |call| (!call.earlier.is_empty()).then(|| Act::Answer(Vec::new())));
    let found = failure(&fake);
    assert_eq!((found.cases.len(), found.culprit), (2, 1));
    assert_eq!(found.diagnosis, Some(Diagnosis::StateKeptBetweenCases));
}

#[test]
fn a_stray_write_is_not_called_kept_state() {
    let exit = Exit::Sanitizer("heap-use-after-free".to_owned());
    let end = End::Crashed(Crash { exit, is_stack_overflow: false });
    let fake = right_unless(Diagonal, move |call| {
        (!call.earlier.is_empty()).then(|| Act::End(end.clone()))
    });
    assert_eq!(failure(&fake).diagnosis, None);
}

#[test]
fn prints_are_blamed_only_if_the_answer_after_them_is_always_right() {
    for (most, fault, diagnosis, hints) in [
        (usize::MAX, Fault::Garbled, Some(Diagnosis::DebugOutput), &[][..]),
        (2, Fault::WrongAnswer, None, &[Hint::PrintsAroundAnswer]),
    ] {
        let found =
            failure(&Fake::new(&[Cleaner], move |call| match super::right(Cleaner, call.case) {
                Act::Answer(count) => Act::Print(format!("here\nanswer: {}", count.min(most))),
                act => act,
            }));
        assert_eq!((found.fault, found.diagnosis), (fault, diagnosis));
        assert_eq!(found.evidence.hints, hints);
    }
}

#[test]
fn a_mistake_is_named_behind_prints_on_both_sides_of_the_answer() {
    let found = failure(&Fake::new(&[Cleaner], |call| {
        let count = Cleaner.predict("turns-right", call.case).unwrap();
        Act::Print(format!("at 1 2\n{count}\nsteps: 9"))
    }));
    assert!(
        matches!(found.diagnosis, Some(Diagnosis::Mistake(named)) if named.id == "turns-right")
    );
    assert_eq!(found.evidence.answer.as_deref(), found.actual.lines().nth(1));
}

#[test]
fn naming_that_runs_out_of_time_says_so() {
    let found = failure(&Fake::new(&[Cleaner], |call| {
        Act::AnswerAfter(SECOND, Cleaner.predict("turns-right", call.case).unwrap())
    }));
    assert_eq!((found.diagnosis, found.evidence.hints), (None, vec![Hint::NamingCutShort]));
}

#[test]
fn a_slow_crash_is_shrunk_like_a_quick_one() {
    let found = failure(&Fake::new(&[Cleaner], |call| match Cleaner.quick_answer(call.case) {
        1 => Act::Answer(1),
        _ => Act::EndAfter(SECOND / 5, End::Crashed(crash(false))),
    }));
    assert_eq!((Cleaner::cells(&found.cases[0]), found.minimality), (12, Minimality::Proven));
}

#[test]
fn recursion_is_too_deep_only_if_the_stack_overflows_on_a_long_run() {
    for (depth, is_overflow, diagnosis) in
        [(400, true, Some(Diagnosis::RecursionTooDeep)), (400, false, None), (4, true, None)]
    {
        let mut fake = right_unless(Cleaner, move |call| {
            (Cleaner.recursion_depth(call.case) > depth)
                .then(|| Act::End(End::Crashed(crash(is_overflow))))
        });
        fake.options.budget = 4 * SECOND;
        assert_eq!(failure(&fake).diagnosis, diagnosis, "{depth}");
    }
}
