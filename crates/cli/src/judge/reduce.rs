//! Makes a confirmed failure small.

use std::cell::Cell;
use std::time::Duration;

use gridjudge_verify::engine::{Probe, Shrinker};
use gridjudge_verify::{Minimality, Scope};

use super::Outcome;
use super::candidate::{Candidate, Trial};
use super::timing::Timing;
use crate::findings::Fault;
use crate::problems::Format;
use gridjudge_run::Kind;

/// What one shrink may do, at the default budget, in the units of [`Reducer::charge`].
const EFFORT: usize = 80_000;
/// What a run costs that goes on until a limit stops it.
const EXCESS_EFFORT: usize = 1200;
/// Only a very slow solution uses this much time of its own before the effort is spent.
const MOST_TIME: Duration = Duration::from_secs(40);
const USUAL_BUDGET: Duration = Duration::from_secs(10);

struct Reducer<'a, P: Format> {
    candidate: &'a Candidate<'a, P>,
    timing: Timing<'a>,
    takes_timeouts: bool,
    has_skipped_timeout: Cell<bool>,
    effort_left: Cell<usize>,
    /// In the solution's own time.
    deadline: Duration,
}

/// Shrinks in up to three rounds, each slower and surer than the last. The first passes over
/// timeouts, as a quick one may be only slowness. Each result must stand in a fresh process.
pub(super) fn reduce<P: Format>(
    candidate: &Candidate<'_, P>,
    mut best: Trial<P>,
) -> anyhow::Result<(Trial<P>, Minimality)> {
    let rounds = [(Timing::Quick, false), (Timing::Quick, true), (Timing::Confirm, true)];
    let is_timeout = best.outcomes.iter().any(Outcome::is_timeout);
    // A crash that takes its time must not be taken for a hang.
    if best.outcomes.iter().any(|outcome| matches!(outcome, Outcome::Fault(Fault::Crash(_)))) {
        candidate.note_slowest(best.slowest.0);
    }
    let mut reducer = Reducer::new(candidate);
    for round in rounds.into_iter().skip(usize::from(is_timeout)) {
        (reducer.timing, reducer.takes_timeouts) = round;
        let (cases, minimality) = reducer.shrink(best.cases.clone())?;
        let has_skipped_timeout = reducer.has_skipped_timeout.take();
        if cases != best.cases {
            let Some(trial) = candidate.failure(&cases, Timing::Confirm)? else { continue };
            best = trial;
        }
        if !has_skipped_timeout {
            return Ok((best, minimality));
        }
    }
    Ok((best, Minimality::Unfinished))
}

/// Shrinks a suspected hang before confirming it, so that the full limit is waited out only once.
pub(super) fn reduce_suspect<P: Format>(
    candidate: &Candidate<'_, P>,
    case: &P::Case,
) -> anyhow::Result<Option<(Trial<P>, Minimality)>> {
    let (cases, minimality) = Reducer::new(candidate).shrink(vec![case.clone()])?;
    Ok(candidate.failure(&cases, Timing::Confirm)?.map(|trial| (trial, minimality)))
}

impl<'a, P: Format> Reducer<'a, P> {
    fn new(candidate: &'a Candidate<'a, P>) -> Self {
        let scale = candidate.options.budget.div_duration_f64(USUAL_BUDGET).max(1.0);
        Self {
            candidate,
            timing: Timing::Quick,
            takes_timeouts: true,
            has_skipped_timeout: Cell::new(false),
            effort_left: Cell::new((EFFORT as f64 * scale) as usize),
            deadline: candidate.spent() + MOST_TIME.mul_f64(scale),
        }
    }

    fn is_late(&self) -> bool {
        self.effort_left.get() == 0 || self.candidate.spent() > self.deadline
    }

    /// Counts runs by what they are, not by how long they took, so that load changes nothing.
    fn charge(&self, processes: usize, cases: &[P::Case]) {
        let start = if self.candidate.startup.is_slow { 100 } else { 10 };
        let cells: usize = cases.iter().map(P::cells).sum();
        self.spend(processes * start + cases.len() + cells / 500);
    }

    fn spend(&self, effort: usize) {
        self.effort_left.update(|left| left.saturating_sub(effort));
    }

    fn fails(&self, cases: &[P::Case]) -> anyhow::Result<bool> {
        self.charge(cases.len().div_ceil(self.candidate.capacity()), cases);
        let trial =
            if self.is_late() { None } else { self.candidate.failure(cases, self.timing)? };
        Ok(trial.is_some_and(|trial| trial.outcomes.iter().all(|outcome| self.takes(outcome))))
    }

    fn takes(&self, outcome: &Outcome<P::Answer>) -> bool {
        self.spend(if outcome.is_excess() { EXCESS_EFFORT } else { 0 });
        let is_skipped = outcome.is_timeout() && !self.takes_timeouts;
        self.has_skipped_timeout.update(|before| before || is_skipped);
        !is_skipped
    }

    fn shrink(&self, mut cases: Vec<P::Case>) -> anyhow::Result<(Vec<P::Case>, Minimality)> {
        loop {
            self.drop_cases(&mut cases)?;
            if let [case] = &cases[..] {
                let (case, minimality) = self.shrink_alone(case.clone())?;
                return Ok((vec![case], minimality));
            }
            let before = cases.clone();
            for index in (0..cases.len()).rev() {
                let shrinker = Shrinker { scope: Scope::Judge, batch: 1, enumerated: 0 };
                (cases[index], _) = self.drive(shrinker, cases[index].clone(), |simpler| {
                    let changed = [&cases[..index], simpler, &cases[index + 1..]].concat();
                    Ok(if self.fails(&changed)? { Probe::Fails(0) } else { Probe::Passes })
                })?;
            }
            match cases == before {
                _ if self.is_late() => return Ok((cases, Minimality::Unfinished)),
                true => return Ok((cases, Minimality::Local)),
                false => {}
            }
        }
    }

    /// Drops ever shorter stretches of a sequence, while it still fails.
    fn drop_cases(&self, cases: &mut Vec<P::Case>) -> anyhow::Result<()> {
        let mut width = cases.len() / 2;
        while width > 0 {
            let mut start = 0;
            while start < cases.len() {
                let rest = [&cases[..start], &cases[cases.len().min(start + width)..]].concat();
                match !rest.is_empty() && self.fails(&rest)? {
                    true => *cases = rest,
                    false => start += width,
                }
            }
            width /= 2;
        }
        Ok(())
    }

    fn shrink_alone(&self, case: P::Case) -> anyhow::Result<(P::Case, Minimality)> {
        let candidate = self.candidate;
        let (batch, enumerated) = match candidate.kind {
            Kind::Function => (512, 5000),
            _ if candidate.is_slow() => (16, 150),
            _ => (candidate.capacity().max(16), 3000),
        };
        // Once the readings agree on a counterexample, they must go on agreeing.
        let mut must_agree = candidate.readings_agree(&case);
        self.drive(Shrinker { scope: Scope::Judge, batch, enumerated }, case, |cases| {
            let is_eligible =
                |(_, case): &(usize, &P::Case)| !must_agree || candidate.readings_agree(case);
            let (indices, cases): (Vec<_>, Vec<_>) = cases
                .iter()
                .enumerate()
                .filter(is_eligible)
                .map(|(index, case)| (index, case.clone()))
                .unzip();
            let is_wrong =
                |case: &P::Case, outcome: &Outcome<P::Answer>| candidate.is_wrong(case, outcome);
            let (mut done, is_shared) = (0, candidate.capacity() > 1);
            self.charge(usize::from(is_shared), &[]);
            while done < cases.len() {
                for outcome in
                    candidate.attributed_outcomes(&cases[done..], self.timing, is_wrong)?
                {
                    if self.is_late() {
                        return Ok(Probe::OutOfTime);
                    }
                    self.charge(usize::from(!is_shared), &cases[done..=done]);
                    if is_wrong(&cases[done], &outcome) && self.takes(&outcome) {
                        must_agree = candidate.readings_agree(&cases[done]);
                        return Ok(Probe::Fails(indices[done]));
                    }
                    done += 1;
                }
            }
            Ok(Probe::Passes)
        })
    }

    /// Runs the engine's shrinker, which knows no errors, with a probe that has them.
    fn drive(
        &self,
        shrinker: Shrinker,
        case: P::Case,
        mut probe: impl FnMut(&[P::Case]) -> anyhow::Result<Probe>,
    ) -> anyhow::Result<(P::Case, Minimality)> {
        let mut error = None;
        let shrunk = shrinker.shrink::<P>(case, |cases| match self.is_late() {
            true => Probe::OutOfTime,
            false => probe(cases).map_err(|cause| error = Some(cause)).unwrap_or(Probe::OutOfTime),
        });
        error.map_or(Ok(shrunk), Err)
    }
}
