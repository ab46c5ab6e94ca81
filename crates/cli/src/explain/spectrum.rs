//! Ranks lines by how well they separate failing inputs from passing ones, by Ochiai's measure.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use gridjudge_run::{Program, Step};

use crate::judge::{Case, Outcome, Tester, Timing};

pub(super) const MAX_LINES: usize = 3;
/// The best line needs this score, and this lead over the first line that is not shown.
const MIN_SCORE: f64 = 0.6;
const MIN_LEAD: f64 = 0.1;
const MIN_PASSING: usize = 5;
const MAX_CASES: usize = 80;
/// In the solution's own time.
const MAX_TIME: Duration = Duration::from_secs(1);

type Trace = BTreeSet<Step>;

/// The steps that each input took. The first that fails is the counterexample.
#[derive(Default)]
pub(super) struct Spectrum {
    failing: Vec<Trace>,
    passing: Vec<Trace>,
}

impl Spectrum {
    /// The tester runs `traced`, which reports its steps. The first case is the counterexample.
    pub(super) fn record(
        tester: Tester<'_>,
        traced: &Program,
        cases: &[Case],
    ) -> anyhow::Result<Self> {
        let (mut this, mut rest) = (Self::default(), &cases[..cases.len().min(MAX_CASES)]);
        while !rest.is_empty() && tester.limits.spent() < MAX_TIME {
            let batch = if traced.traces_each_call() { rest } else { &rest[..1] };
            let trial = tester.trial(batch, Timing::AGAIN)?;
            let traces = traced.traces(&trial.stderr, batch.len());
            for (outcome, trace) in trial.outcomes.iter().zip(traces) {
                match outcome {
                    Outcome::Fault(_) if !outcome.is_over_limit() => this.failing.push(trace),
                    // The traced build must fail where the solution did.
                    _ if this.failing.is_empty() => return Ok(this),
                    Outcome::Right | Outcome::RightExcept(_) => this.passing.push(trace),
                    _ => {}
                }
            }
            rest = &rest[trial.outcomes.len().max(1)..];
        }
        Ok(this)
    }

    /// For each line that the counterexample runs, the best score of its steps.
    pub(super) fn scores(&self) -> BTreeMap<usize, f64> {
        let mut scores = BTreeMap::<usize, f64>::new();
        for step in self.failing.first().into_iter().flatten() {
            let count = |all: &[Trace]| all.iter().filter(|trace| trace.contains(step)).count();
            let score = scores.entry(step.line).or_default();
            *score = score.max(self.ochiai(count(&self.failing), count(&self.passing)));
        }
        scores
    }

    /// The few lines that stand out, if any do, in their order.
    pub(super) fn outstanding(&self) -> Vec<usize> {
        let scores = self.scores();
        let mut best: Vec<_> = scores.values().copied().collect();
        best.sort_by(|one, other| other.total_cmp(one));
        // No line stands out that does no better than one that always runs.
        let always = self.ochiai(self.failing.len(), self.passing.len());
        let bar = always.max(*best.get(MAX_LINES).unwrap_or(&0.0));
        let stands_out = self.passing.len() >= MIN_PASSING
            && best.first().is_some_and(|&top| top >= MIN_SCORE.max(bar + MIN_LEAD));
        let lines = scores.into_iter().filter(|&(_, score)| stands_out && score > bar);
        lines.map(|(line, _)| line).collect()
    }

    fn ochiai(&self, failed: usize, passed: usize) -> f64 {
        failed as f64 / ((self.failing.len() * (failed + passed)) as f64).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn traces(count: usize, lines: &[usize]) -> Vec<Trace> {
        vec![lines.iter().map(|&line| Step { line, way: 0 }).collect(); count]
    }

    fn rank(failing: &[Trace], passing: &[Trace]) -> Vec<usize> {
        Spectrum { failing: failing.to_vec(), passing: passing.to_vec() }.outstanding()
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
