//! The mistakes that show in how a program fails, whatever the problem.

use std::slice;
use std::time::Duration;

use regex_lite::Regex;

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

/// Whether its one input holds test cases that do not depend on each other, and the first of them
/// is not where it fails.
fn has_test_cases(tester: Tester<'_>, failure: &Failure) -> anyhow::Result<bool> {
    let (problem, case) = (tester.problem, failure.case());
    let parts = if case.is_small() { problem.domain.apart(case) } else { Vec::new() };
    let Some([whole]) = failure.expected[0].as_deref().filter(|_| parts.len() > 1) else {
        return Ok(false);
    };
    let answers =
        parts.iter().map(|part| Ok(words(&problem.oracle.right_answer(part)?.unwrap_or_default())));
    let (answers, whole) = (answers.collect::<anyhow::Result<Vec<_>>>()?, words(whole));
    // A missing line break between answers is another mistake.
    let fails_later = |own: Vec<String>| own.len() == whole.len() && own.starts_with(&answers[0]);
    Ok(answers.concat() == whole && failure.answer().map(words).is_none_or(fails_later))
}

/// Without the number in a label such as `#2` or `2:`.
fn words(answer: &str) -> Vec<String> {
    let label = Regex::new(r"#\d+|\d+:(\s|$)").expect("it is our own");
    label.replace_all(answer, "# ").split_whitespace().map(str::to_owned).collect()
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
