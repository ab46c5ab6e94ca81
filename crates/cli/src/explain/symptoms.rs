//! The mistakes that show in how a program fails, whatever the problem.

use std::slice;
use std::time::Duration;

use super::explanation::Mistake;
use crate::judge::{Case, Failure, Fault, Tester, Timing};

/// A stack that overflows where a right solution recurses no deeper than this has met an endless
/// recursion.
const SHALLOW: usize = 150;

/// The one that a failure looks like. `depth` is how deep a right solution may recurse on it.
pub(super) fn suspect(failure: &Failure, depth: usize) -> Option<Mistake> {
    match (&failure.cases[..], &failure.fault) {
        (_, Fault::MixesReadings) => None,
        ([_, _, ..], _) => Some(Mistake::STATE_KEPT),
        (_, Fault::Crash(crash)) if crash.is_stack_overflow && depth > SHALLOW => {
            Some(Mistake::RECURSION_TOO_DEEP)
        }
        _ => None,
    }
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
    for case in &alone {
        if tester.limits.spent() > deadline
            || tester.trial(slice::from_ref(case), Timing::Quick)?.fault().is_some()
        {
            return Ok(None);
        }
    }
    Ok(Some(symptom))
}
