//! Short ways to script a program, and to look at what was found.

use std::time::Duration;

use super::fake::{Act, Call, Fake};
use crate::explain::Explanation;
use crate::judge::{Domain, Failure};
use crate::problems::{Builtin, Format, Problem};

pub(super) const SECOND: Duration = Duration::from_secs(1);

pub(super) fn right<P: Format>(problem: P, case: &P::Case) -> Act<P::Answer> {
    Act::Answer(problem.quick_answer(case))
}

pub(super) fn cells<P: Format>(call: &Call<'_, P>) -> usize {
    P::cells(call.case)
}

/// The cases of the core suite.
pub(super) fn core<P: Problem>() -> Vec<P::Case> {
    let builtin = Builtin::new(vec![P::default()]);
    let cases = builtin.core().flat_map(|draw| draw.unwrap().cases);
    cases.map(|case| case.value::<P::Case>().clone()).collect()
}

/// A program that is right, unless `fault` says what it does instead.
pub(super) fn right_unless<P: Problem>(
    problem: P,
    fault: impl Fn(&Call<'_, P>) -> Option<Act<P::Answer>> + Sync + 'static,
) -> Fake<P> {
    Fake::new(&[problem], move |call| fault(&call).unwrap_or_else(|| right(problem, call.case)))
}

#[track_caller]
pub(super) fn explained<P: Problem>(fake: &Fake<P>) -> (Failure, Explanation) {
    fake.judge().failure.expect("it passed")
}

#[track_caller]
pub(super) fn failure<P: Problem>(fake: &Fake<P>) -> Failure {
    explained(fake).0
}

/// The id of its mistake.
#[track_caller]
pub(super) fn named<P: Problem>(fake: &Fake<P>) -> Option<&'static str> {
    explained(fake).1.mistake.map(|mistake| mistake.id)
}

/// How many cases it passes. It must pass them all, with nothing to remark.
#[track_caller]
pub(super) fn passed<P: Problem>(fake: &Fake<P>) -> usize {
    let examined = fake.judge();
    let findings = &examined.findings;
    let is_clean =
        findings.gaps.is_empty() && !findings.has_stalled && findings.too_heavy.is_none();
    assert!(examined.failure.is_none() && is_clean, "{examined:?}");
    findings.coverage.total()
}
