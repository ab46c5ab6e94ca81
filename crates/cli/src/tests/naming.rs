//! Shrinking and naming.

use gridjudge_run::{Crash, End, Exit};
use gridjudge_verify::engine::{Answers, Explain};
use gridjudge_verify::{Cleaner, Diagonal, DiagonalCase, WarpRobot};

use super::fake::{Act, Fake, crash};
use super::support::{SECOND, cells, explained, failure, named, right, right_unless};
use crate::explain::Hint;
use crate::judge::{Clock, Fault, Minimality};
use crate::problems::{Builtin, Problem};

/// A program that makes a known mistake, and whose answers then pass through `change`.
fn mistaken<P: Problem>(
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
    let (found, explanation) = explained(&fake);
    assert_eq!(
        found.case().value::<DiagonalCase>().matrix().iter().map(Vec::len).collect::<Vec<_>>(),
        [1; 5]
    );
    assert_ne!(found.minimality, Minimality::Unfinished);
    assert_eq!(
        (found.fault, found.output.trim(), explanation.mistake),
        (Fault::WrongAnswer, "[]", None)
    );
}

#[test]
fn shrinking_a_very_slow_solution_stops_and_says_so() {
    let mut fake = right_unless(Diagonal, |call| {
        (cells(call) > 2000).then(|| Act::AnswerAfter(6 * SECOND, Vec::new()))
    });
    fake.options.time_limit = Some(7 * SECOND);
    assert_eq!(failure(&fake).minimality, Minimality::Unfinished);
    assert!(fake.now() < 400 * SECOND, "{:?}", fake.now());
}

#[test]
fn a_short_limit_while_shrinking_does_not_turn_slowness_into_the_failure() {
    let mut fake = Fake::new(&[Cleaner], |call| match right(Cleaner, call.case) {
        Act::Answer(count @ ..3) if call.process > 1 => Act::AnswerAfter(SECOND / 2, count),
        Act::Answer(3..) => Act::Hang,
        act => act,
    });
    fake.options.budget = 600 * SECOND;
    let found = failure(&fake);
    assert_eq!((found.fault, found.expected), (Fault::Timeout, vec![Some(vec!["3".to_owned()])]));
}

#[test]
fn known_mistakes_are_named() {
    fn check<P: Problem>(problem: P, id: &'static str) {
        assert_eq!(named(&mistaken(problem, id, |answer| answer)), Some(id));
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
    assert_eq!(named(&fake), None);
}

#[test]
fn leaked_state_shrinks_to_two_cases_and_is_named() {
    let fake =
        right_unless(Diagonal, |call| (!call.earlier.is_empty()).then(|| Act::Answer(Vec::new())));
    let found = failure(&fake);
    assert_eq!((found.cases.len(), found.culprit), (2, Some(1)));
    assert_eq!(named(&fake), Some("state-kept-between-cases"));
}

#[test]
fn a_stray_write_is_not_called_kept_state() {
    let exit = Exit::Sanitizer("heap-use-after-free".to_owned());
    let end = End::Crashed(Crash { exit, is_stack_overflow: false });
    let fake = right_unless(Diagonal, move |call| {
        (!call.earlier.is_empty()).then(|| Act::End(end.clone()))
    });
    assert_eq!(named(&fake), None);
}

#[test]
fn prints_are_blamed_only_if_the_answer_after_them_is_always_right() {
    for (most, fault, diagnosis, hints) in [
        (usize::MAX, Fault::Malformed, Some("debug-output"), &[][..]),
        (2, Fault::WrongAnswer, None, &[Hint::PrintsAroundAnswer]),
    ] {
        let (found, explanation) =
            explained(&Fake::new(&[Cleaner], move |call| match right(Cleaner, call.case) {
                Act::Answer(count) => Act::Print(format!("here\nanswer: {}", count.min(most))),
                act => act,
            }));
        assert_eq!(
            (found.fault, explanation.mistake.map(|mistake| mistake.id)),
            (fault, diagnosis)
        );
        assert_eq!(explanation.hints, hints);
    }
}

#[test]
fn a_mistake_is_named_behind_prints_on_both_sides_of_the_answer() {
    let (found, explanation) = explained(&Fake::new(&[Cleaner], |call| {
        let count = Cleaner.predict("turns-right", call.case).unwrap();
        Act::Print(format!("at 1 2\n{count}\nsteps: 9"))
    }));
    assert_eq!(explanation.mistake.unwrap().id, "turns-right");
    assert_eq!(found.answer(), found.output.lines().nth(1));
}

#[test]
fn naming_that_runs_out_of_time_says_so() {
    let (_, explanation) = explained(&Fake::new(&[Cleaner], |call| {
        Act::AnswerAfter(SECOND, Cleaner.predict("turns-right", call.case).unwrap())
    }));
    assert_eq!((explanation.mistake, explanation.hints), (None, vec![Hint::TooSlowToName]));
}

#[test]
fn a_slow_crash_is_shrunk_like_a_quick_one() {
    let found = failure(&Fake::new(&[Cleaner], |call| match Cleaner.quick_answer(call.case) {
        1 => Act::Answer(1),
        _ => Act::EndAfter(SECOND / 5, End::Crashed(crash(false))),
    }));
    assert_eq!((found.case().size, found.minimality), (12, Minimality::Proven));
}

#[test]
fn recursion_is_too_deep_only_if_the_stack_overflows_on_a_long_run() {
    for (depth, is_overflow, diagnosis) in
        [(400, true, Some("recursion-too-deep")), (400, false, None), (4, true, None)]
    {
        let mut fake = right_unless(Cleaner, move |call| {
            (Cleaner.walk(call.case).steps.len() > depth)
                .then(|| Act::End(End::Crashed(crash(is_overflow))))
        });
        fake.options.budget = 4 * SECOND;
        assert_eq!(named(&fake), diagnosis, "{depth}");
    }
}

#[test]
fn a_number_in_a_dump_is_not_taken_for_the_answer() {
    let (found, explanation) =
        explained(&Fake::new(&[Cleaner], |_| Act::Print("at 1 2\n1 1 1".to_owned())));
    assert_eq!(
        (found.fault, explanation.mistake, explanation.hints),
        (Fault::Malformed, None, vec![])
    );
}

#[test]
fn prints_do_not_excuse_an_endless_loop() {
    let fake = Fake::new(&[Cleaner], |call| match Cleaner.quick_answer(call.case) {
        count @ ..4 => Act::Print(format!("step\n{count}")),
        _ => Act::End(End::TooMuchOutput),
    });
    assert_eq!(named(&fake), None);
}

#[test]
fn a_program_that_stops_among_several_cases_has_none_of_them_blamed() {
    let fake =
        right_unless(WarpRobot::STOP, |call| (!call.earlier.is_empty()).then_some(Act::Hang));
    let (found, explanation) = explained(&fake);
    assert_eq!((found.cases.len(), found.culprit), (2, None));
    assert!(explanation.lesson.scene.is_none());
}

#[test]
fn a_wrong_answer_does_not_hide_that_most_smaller_cases_hang() {
    let mut fake = Fake::new(&[Diagonal], |call| match cells(&call) {
        100.. => Act::Answer(Vec::new()),
        _ => Act::Hang,
    });
    fake.options.first = vec![vec![Builtin::<Diagonal>::case(DiagonalCase::numbered(10, 10))]];
    let found = failure(&fake);
    assert_eq!((found.case().size, found.fault), (1, Fault::Timeout));
}
