//! The mistakes that show in how a program fails, whatever the problem.

use std::slice;
use std::time::Duration;

use super::explanation::Mistake;
use crate::judge::{Case, Failure, Fault, Tester, Timing};

/// A stack that overflows where a right solution recurses no deeper than this has met an endless
/// recursion.
const SHALLOW: usize = 150;

/// The one that a failure looks like. `depth` is how deep a right solution may recurse on it.
pub(super) fn suspect(
    tester: Tester<'_>,
    failure: &Failure,
    depth: usize,
) -> anyhow::Result<Option<Mistake>> {
    Ok(match (&failure.cases[..], &failure.fault) {
        (_, Fault::MixesReadings) => None,
        ([_, _, ..], _) => Some(Mistake::STATE_KEPT),
        (_, Fault::Crash(crash)) if crash.is_stack_overflow && depth > SHALLOW => {
            Some(Mistake::RECURSION_TOO_DEEP)
        }
        _ => has_test_cases(tester, failure)?.then_some(Mistake::STATE_KEPT),
    })
}

/// Whether its one input holds several test cases, each with an answer of its own.
fn has_test_cases(tester: Tester<'_>, failure: &Failure) -> anyhow::Result<bool> {
    let (problem, case) = (tester.problem, failure.case());
    let words = |text: &str| text.split_whitespace().count();
    let parts = if case.is_small() { problem.domain.apart(case) } else { Vec::new() };
    let Some([whole]) = failure.expected[0].as_deref().filter(|_| parts.len() > 1) else {
        return Ok(false);
    };
    let mut count = 0;
    for part in &parts {
        count += words(&problem.oracle.right_answer(part)?.unwrap_or_default());
    }
    // A missing line break between answers is another mistake.
    Ok(count == words(whole) && failure.answer().is_none_or(|answer| words(answer) == count))
}

/// The symptom, if further runs bear it out.
pub(super) fn confirm(
    tester: Tester<'_>,
    failure: &Failure,
    symptom: Mistake,
    deadline: Duration,
) -> anyhow::Result<Option<Mistake>> {
    let mut alone = Vec::new();
    if symptom == Mistake::STATE_KEPT {
        // Neither a stray write nor a buffer that a long input fills is state that it means to keep.
        if failure.fault.sanitizer_finding().is_some() || !failure.cases.iter().all(Case::is_small)
        {
            return Ok(None);
        }
        // Chance would not fail together and pass apart every time.
        for _ in 0..3 {
            if tester.failure(&failure.cases, Timing::Quick)?.is_none() {
                return Ok(None);
            }
            alone.extend_from_slice(&failure.cases);
        }
    }
    alone.extend(tester.problem.small_cases(if tester.limits.startup.is_slow {
        20
    } else {
        60
    })?);
    let apart = |case: Case| match tester.problem.domain.apart(&case) {
        parts if parts.is_empty() || symptom != Mistake::STATE_KEPT => vec![case],
        parts => parts,
    };
    for case in &Vec::from_iter(alone.into_iter().flat_map(apart)) {
        if tester.limits.spent() > deadline
            || tester.trial(slice::from_ref(case), Timing::Quick)?.fault().is_some()
        {
            return Ok(None);
        }
    }
    Ok(Some(symptom))
}
