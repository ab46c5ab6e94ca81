//! Ranks lines by how well they separate failing inputs from passing ones, by Ochiai's measure.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::time::Duration;

use gridjudge_run::{Program, Step};

use crate::judge::{Case, Failure, Limits, Outcome, Probe, Shrinking, Tester, Timing};

const MAX_LINES: usize = 3;
/// The best line needs this score, and this lead over the first line that is not shown.
const MIN_SCORE: f64 = 0.6;
const MIN_LEAD: f64 = 0.1;
const MIN_PASSING: usize = 5;
/// How many steps from the failing case are traced, and how many other small cases.
const NEIGHBOURS: usize = 12;
const OTHERS: usize = 70;
/// In the solution's own time.
const MAX_TIME: Duration = Duration::from_secs(2);

type Trace = BTreeSet<Step>;

/// The lines that stand out, in their order. `traced` reports its steps.
pub(super) fn lines(
    tester: Tester<'_>,
    traced: &Program,
    failure: &Failure,
) -> anyhow::Result<Vec<usize>> {
    let limits = Limits::new(traced, tester.problem, tester.options)?;
    let tester = Tester { runner: traced, limits: &limits, seed: failure.seed, ..tester };
    let (cases, mut failing, mut passing) = (cases(tester, failure.case())?, vec![], vec![]);
    let mut rest = &cases[..];
    while !rest.is_empty() && limits.spent() < MAX_TIME {
        let batch = if traced.traces_each_call() { rest } else { &rest[..1] };
        let trial = tester.trial(batch, Timing::AGAIN)?;
        for (outcome, trace) in trial.outcomes.iter().zip(traced.traces(&trial.stderr, batch.len()))
        {
            match outcome {
                Outcome::Right | Outcome::RightExcept(_) if !failing.is_empty() => {
                    passing.push(trace);
                }
                Outcome::Fault(_) if !outcome.is_over_limit() => failing.push(trace),
                // The traced build must fail where the solution did.
                _ if failing.is_empty() => return Ok(Vec::new()),
                _ => {}
            }
        }
        rest = &rest[trial.outcomes.len().max(1)..];
    }
    Ok(rank(&failing, &passing))
}

/// The failing case, some of the steps that shrinking would try on it, and others of about its size.
fn cases(tester: Tester<'_>, failing: &Case) -> anyhow::Result<Vec<Case>> {
    let mut cases = vec![failing.clone()];
    let probe = &mut |steps: &[Case]| {
        cases.extend_from_slice(steps);
        if cases.len() > NEIGHBOURS { Probe::Stop } else { Probe::Passes }
    };
    let shrinking = Shrinking { probe, batch: 1, others: 0, is_failure_costly: false };
    tester.problem.domain.shrink(failing.clone(), shrinking)?;
    cases.truncate(1 + NEIGHBOURS);
    let mut others = tester.problem.small_cases(2 * OTHERS)?;
    others.sort_by_key(|case| case.size.abs_diff(failing.size));
    cases.extend(others.into_iter().take(OTHERS));
    let mut seen = HashSet::new();
    cases.retain(|case| seen.insert(case.text.clone()));
    Ok(cases)
}

/// The first failing trace is the counterexample's, and only its steps are ranked.
fn rank(failing: &[Trace], passing: &[Trace]) -> Vec<usize> {
    let Some(first) = failing.first().filter(|_| passing.len() >= MIN_PASSING) else {
        return Vec::new();
    };
    let ochiai = |failed: usize, passed: usize| {
        failed as f64 / ((failing.len() * (failed + passed)) as f64).sqrt()
    };
    let mut scores = BTreeMap::<usize, f64>::new();
    for step in first {
        let count = |traces: &[Trace]| traces.iter().filter(|trace| trace.contains(step)).count();
        let score = scores.entry(step.line).or_default();
        *score = score.max(ochiai(count(failing), count(passing)));
    }
    let mut best: Vec<_> = scores.values().copied().collect();
    best.sort_by(|one, other| other.total_cmp(one));
    // No line stands out that does no better than one that always runs.
    let bar = ochiai(failing.len(), passing.len()).max(*best.get(MAX_LINES).unwrap_or(&0.0));
    let stands_out = best.first().is_some_and(|&top| top >= MIN_SCORE.max(bar + MIN_LEAD));
    scores
        .into_iter()
        .filter(|&(_, score)| stands_out && score > bar)
        .map(|(line, _)| line)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn traces(count: usize, lines: &[usize]) -> Vec<Trace> {
        vec![lines.iter().map(|&line| Step { line, way: 0 }).collect(); count]
    }

    #[test]
    fn lines_are_shown_only_if_a_few_stand_out() {
        let passing = traces(9, &[1, 2]);
        assert_eq!(rank(&traces(3, &[1, 2, 5, 6]), &passing), [5, 6]);
        assert!(rank(&traces(3, &[1, 2]), &passing).is_empty(), "every run takes them");
        assert!(rank(&traces(3, &[1, 3, 4, 5, 6]), &passing).is_empty(), "four tie");
        assert!(rank(&traces(3, &[1, 5]), &passing[..2]).is_empty(), "too few pass");
    }
}
