//! Makes a confirmed failure small.

use std::cell::Cell;
use std::time::Duration;

use gridjudge_verify::engine::{Probe, Shrinker};
use gridjudge_verify::{Minimality, Scope};

use super::Outcome;
use super::candidate::{Candidate, Trial};
use super::timing::Timing;
use crate::problems::Format;
use crate::runner::Kind;

struct Reducer<'a, P: Format> {
    candidate: &'a Candidate<'a, P>,
    timing: Timing<'a>,
    deadline: Duration,
    takes_timeouts: bool,
    has_skipped_timeout: Cell<bool>,
}

/// Shrinks in up to three rounds, each slower and surer than the last. The first passes over
/// timeouts, as a quick one may be only slowness. Each result must stand in a fresh process.
pub(super) fn reduce<P: Format>(
    candidate: &Candidate<'_, P>,
    mut best: Trial<P>,
    deadline: Duration,
) -> anyhow::Result<(Trial<P>, Minimality)> {
    let rounds = [(Timing::Quick, false), (Timing::Quick, true), (Timing::Confirm, true)];
    let is_timeout = best.outcomes.iter().any(Outcome::is_timeout);
    for (timing, takes_timeouts) in rounds.into_iter().skip(usize::from(is_timeout)) {
        let reducer = Reducer {
            candidate,
            timing,
            deadline,
            takes_timeouts,
            has_skipped_timeout: Cell::new(false),
        };
        let (cases, minimality) = reducer.shrink(best.cases.clone())?;
        if cases != best.cases {
            let Some(trial) = candidate.failure(&cases, Timing::Confirm)? else { continue };
            best = trial;
        }
        if !reducer.has_skipped_timeout.get() {
            return Ok((best, minimality));
        }
    }
    Ok((best, Minimality::Unfinished))
}

impl<P: Format> Reducer<'_, P> {
    fn is_late(&self) -> bool {
        self.candidate.clock.now() > self.deadline
    }

    fn fails(&self, cases: &[P::Case]) -> anyhow::Result<bool> {
        let trial =
            if self.is_late() { None } else { self.candidate.failure(cases, self.timing)? };
        Ok(trial.is_some_and(|trial| trial.outcomes.iter().all(|outcome| self.takes(outcome))))
    }

    fn takes(&self, outcome: &Outcome<P::Answer>) -> bool {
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
            _ if candidate.is_slow() => (candidate.options.workers, 64),
            _ => (candidate.capacity().max(candidate.options.workers), 3000),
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
            let mut done = 0;
            while done < cases.len() {
                if self.is_late() {
                    return Ok(Probe::OutOfTime);
                }
                for outcome in
                    candidate.attributed_outcomes(&cases[done..], self.timing, is_wrong)?
                {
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
