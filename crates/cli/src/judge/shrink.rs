//! Makes a failure small. The domain knows the steps; this tries them, and says when to stop.

use std::cell::Cell;
use std::slice;
use std::time::Duration;

use gridjudge_engine::{shrink_sequence, simplify_sequence};
use gridjudge_run::{Interrupted, Kind};

use super::limits::Timing;
use super::options::{Stage, Watcher};
use super::problem::{Case, Minimality, Probe, Shrinking};
use super::tester::Tester;
use super::trial::{Fault, Outcome, Trial};

/// What one shrink may do, at the default budget, in the units of [`Shrinker::charge`].
const EFFORT: usize = 80_000;
/// A large failure is left as it is once so much effort has not taken a fiftieth off its size.
const EFFORT_WITHOUT_GAIN: usize = 10_000;
/// The same for a small one, if it hangs.
const HANG_EFFORT_WITHOUT_GAIN: usize = 25_000;
/// Or once a slow solution has used this much time of its own.
const TIME_WITHOUT_GAIN: Duration = Duration::from_secs(4);
/// So many smaller cases that hang are no accident, and the next round takes them.
const MAX_SKIPPED_TIMEOUTS: usize = 12;
/// What a run costs that goes on until a limit stops it.
const OVER_LIMIT_EFFORT: usize = 1200;
/// Only a very slow solution uses this much time of its own before the effort is spent.
const MAX_TIME: Duration = Duration::from_secs(40);
const DEFAULT_BUDGET: Duration = Duration::from_secs(10);

pub(super) struct Shrunk {
    pub(super) trial: Trial,
    pub(super) minimality: Minimality,
    /// Whether Ctrl-C ended it.
    pub(super) is_hurried: bool,
}

struct Shrinker<'a> {
    tester: Tester<'a>,
    watcher: Watcher<'a>,
    timing: Timing<'a>,
    takes_timeouts: bool,
    skipped_timeouts: Cell<usize>,
    is_interrupted: Cell<bool>,
    effort: Cell<usize>,
    /// A multiple of the default allowances.
    scale: f64,
    /// The size after the last real gain, and the effort and the solution's time by then.
    last_gain: Cell<(usize, usize, Duration)>,
    /// In the own time of the solution and the oracle.
    deadline: Duration,
}

/// Shrinks in up to three rounds, each slower and surer than the last. The first passes over
/// timeouts, as a quick one may be only slowness. Each result must stand in a fresh process.
pub(super) fn shrink(
    tester: Tester<'_>,
    mut best: Trial,
    watcher: Watcher,
) -> anyhow::Result<Shrunk> {
    let rounds = [(Timing::Quick, false), (Timing::Quick, true), (Timing::Confirm, true)];
    let is_timeout = best.outcomes.iter().any(Outcome::is_timeout);
    // A failure that takes its time must not be taken for a hang.
    if matches!(best.fault(), Some((_, Fault::Crash(_) | Fault::WrongAnswer))) {
        tester.limits.note_slowest(best.slowest.0);
    }
    let mut shrinker = Shrinker::new(tester, &best.cases, watcher);
    let mut minimality = Minimality::Unfinished;
    for round in rounds.into_iter().skip(usize::from(is_timeout)) {
        (shrinker.timing, shrinker.takes_timeouts) = round;
        let (cases, reached) = shrinker.shrink(best.cases.clone())?;
        if shrinker.is_interrupted.get() {
            Interrupted::dismiss();
        }
        let mut is_done = shrinker.skipped_timeouts.take() == 0;
        if cases != best.cases {
            match confirm(tester, &cases, shrinker.takes_timeouts)? {
                Some(trial) => best = trial,
                None => is_done = false,
            }
        }
        if is_done {
            minimality = reached;
        }
        if is_done || shrinker.is_interrupted.get() {
            break;
        }
    }
    Ok(Shrunk { trial: best, minimality, is_hurried: shrinker.is_interrupted.get() })
}

/// Shrinks a suspected hang before confirming it, so that the full limit is waited out only once.
pub(super) fn suspected_hang(
    tester: Tester<'_>,
    case: &Case,
    watcher: Watcher,
) -> anyhow::Result<Option<Shrunk>> {
    let shrinker = Shrinker::new(tester, slice::from_ref(case), &|_| {});
    watcher(Stage::Stalling);
    let (cases, minimality) = shrinker.shrink(vec![case.clone()])?;
    let is_hurried = shrinker.is_interrupted.get();
    if is_hurried {
        Interrupted::dismiss();
    }
    let mut trial = confirm(tester, &cases, true)?;
    if is_hurried && trial.is_none() {
        // The smaller case was only slow, and Ctrl-C must still end the check.
        trial = tester.failure(slice::from_ref(case), Timing::Confirm)?;
        anyhow::ensure!(trial.is_some(), Interrupted);
    }
    Ok(trial.map(|trial| Shrunk { trial, minimality, is_hurried }))
}

/// Runs cases in a fresh process. A loop that is seen to repeat is not given the full time limit.
fn confirm(tester: Tester<'_>, cases: &[Case], may_hang: bool) -> anyhow::Result<Option<Trial>> {
    if let [case] = cases
        && may_hang
        && case.is_small()
        && tester.runner.can_see_repeats()
        && tester.follow(cases)?.0.snapshot.is_some_and(|snapshot| snapshot.repeats)
    {
        tester.limits.note_endless(case);
    }
    tester.failure(cases, Timing::Confirm)
}

impl<'a> Shrinker<'a> {
    fn new(tester: Tester<'a>, cases: &[Case], watcher: Watcher<'a>) -> Self {
        let scale = tester.options.budget.div_duration_f64(DEFAULT_BUDGET).max(1.0);
        Self {
            tester,
            watcher,
            timing: Timing::Quick,
            takes_timeouts: true,
            skipped_timeouts: Cell::new(0),
            is_interrupted: Cell::new(false),
            effort: Cell::new(0),
            scale,
            last_gain: Cell::new((size(cases), 0, tester.limits.spent())),
            deadline: spent(tester) + MAX_TIME.mul_f64(scale),
        }
    }

    /// Why no more may be tried, if that is so.
    fn end(&self, cases: &[Case]) -> Option<Minimality> {
        let exceeds = |effort: usize, max: usize| effort as f64 > max as f64 * self.scale;
        let (effort, (_, effort_at_gain, time_at_gain)) = (self.effort.get(), self.last_gain.get());
        let time_without_gain = self.tester.limits.spent() - time_at_gain;
        let max_without_gain = match cases.iter().all(Case::is_small) {
            true if self.takes_timeouts => HANG_EFFORT_WITHOUT_GAIN,
            true => EFFORT,
            false => EFFORT_WITHOUT_GAIN,
        };
        if self.is_interrupted.get()
            || self.skipped_timeouts.get() >= MAX_SKIPPED_TIMEOUTS
            || spent(self.tester) > self.deadline
        {
            Some(Minimality::Unfinished)
        } else if exceeds(effort - effort_at_gain, max_without_gain)
            || time_without_gain > TIME_WITHOUT_GAIN.mul_f64(self.scale)
        {
            Some(Minimality::Stalled)
        } else {
            exceeds(effort, EFFORT).then_some(Minimality::Unfinished)
        }
    }

    /// Counts runs by what they are, not by how long they took, so that load changes nothing.
    fn charge(&self, processes: usize, cases: &[Case]) {
        let start = if self.tester.limits.startup.is_slow { 20 } else { 10 };
        self.effort.update(|effort| effort + processes * start + cases.len() + size(cases) / 500);
    }

    fn note_failure(&self, cases: &[Case]) {
        let (size, (before, ..)) = (size(cases), self.last_gain.get());
        if size < before - before / 50 {
            self.last_gain.set((size, self.effort.get(), self.tester.limits.spent()));
        }
        (self.watcher)(Stage::Shrinking { size });
    }

    /// Whether this round takes the outcome for a failure.
    fn takes(&self, outcome: &Outcome) -> bool {
        let is_costly = outcome.is_over_limit() || outcome.fault() == Some(&Fault::OutputLimit);
        self.effort.update(|effort| effort + OVER_LIMIT_EFFORT * usize::from(is_costly));
        let is_skipped = outcome.is_timeout() && !self.takes_timeouts;
        self.skipped_timeouts.update(|count| count + usize::from(is_skipped));
        !is_skipped
    }

    /// Ctrl-C only ends the shrinking, so that its result so far is kept.
    fn unless_interrupted<T>(&self, result: anyhow::Result<T>) -> anyhow::Result<Option<T>> {
        match result {
            Err(error) if error.is::<Interrupted>() => {
                self.is_interrupted.set(true);
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    fn fails_together(&self, cases: &[Case]) -> anyhow::Result<bool> {
        if self.end(cases).is_some() {
            return Ok(false);
        }
        self.charge(cases.len().div_ceil(self.tester.capacity()), cases);
        let trial = self.unless_interrupted(self.tester.failure(cases, self.timing))?.flatten();
        let fails =
            trial.is_some_and(|trial| trial.outcomes.iter().all(|outcome| self.takes(outcome)));
        if fails {
            self.note_failure(cases);
        }
        Ok(fails)
    }

    fn shrink(&self, mut cases: Vec<Case>) -> anyhow::Result<(Vec<Case>, Minimality)> {
        shrink_sequence(&mut cases, |cases| self.fails_together(cases))?;
        if cases.len() > 1 {
            let simplify =
                |case: &mut Case, fails: &mut dyn FnMut(&Case) -> anyhow::Result<bool>| {
                    (*case, _) = self.drive(case.clone(), (1, 0), |simpler| {
                        Ok(match fails(&simpler[0])? {
                            true => Probe::Fails(0),
                            false if self.end(simpler).is_some() => Probe::Stop,
                            false => Probe::Passes,
                        })
                    })?;
                    Ok(())
                };
            simplify_sequence(&mut cases, |cases| self.fails_together(cases), simplify)?;
        }
        if let [case] = &cases[..] {
            let (case, minimality) = self.shrink_alone(case.clone())?;
            return Ok((vec![case], minimality));
        }
        let minimality = self.end(&cases).unwrap_or(Minimality::Local);
        Ok((cases, minimality))
    }

    fn shrink_alone(&self, case: Case) -> anyhow::Result<(Case, Minimality)> {
        let (tester, oracle) = (self.tester, self.tester.problem.oracle);
        let breadth = match tester.kind() {
            Kind::Function => (512, 5000),
            _ if tester.is_slow() => (16, 150),
            _ if self.takes_timeouts => (tester.capacity().max(16), 150),
            _ => (tester.capacity().max(16), 3000),
        };
        // Once the readings agree on a counterexample, they must go on agreeing.
        let mut may_be_ambiguous = oracle.is_ambiguous(&case);
        let mut best = [case.clone()];
        let (case, minimality) = self.drive(case, breadth, |cases| {
            let eligible = cases.iter().cloned().enumerate();
            let (indices, cases): (Vec<_>, Vec<_>) =
                eligible.filter(|(_, case)| may_be_ambiguous || !oracle.is_ambiguous(case)).unzip();
            let (mut done, is_shared) = (0, tester.capacity() > 1);
            self.charge(usize::from(is_shared), &[]);
            while done < cases.len() {
                for (outcome, _) in tester.each(&cases[done..], self.timing, Outcome::is_fault)? {
                    if self.end(&best).is_some() {
                        return Ok(Probe::Stop);
                    }
                    self.charge(usize::from(!is_shared), &cases[done..=done]);
                    if outcome.is_fault() && self.takes(&outcome) {
                        best = [cases[done].clone()];
                        may_be_ambiguous = oracle.is_ambiguous(&best[0]);
                        self.note_failure(&best);
                        return Ok(Probe::Fails(indices[done]));
                    }
                    done += 1;
                }
            }
            Ok(Probe::Passes)
        })?;
        let end = self.end(&best).filter(|_| minimality == Minimality::Unfinished);
        Ok((case, end.unwrap_or(minimality)))
    }

    /// Runs the domain's shrinker with a probe that may fail.
    fn drive(
        &self,
        case: Case,
        (batch, others): (usize, usize),
        mut probe: impl FnMut(&[Case]) -> anyhow::Result<Probe>,
    ) -> anyhow::Result<(Case, Minimality)> {
        let (mut error, mut best) = (None, case.clone());
        let probe = &mut |cases: &[Case]| {
            let probed = self.unless_interrupted(probe(cases)).map_err(|cause| error = Some(cause));
            let probed = probed.ok().flatten().unwrap_or(Probe::Stop);
            if let Probe::Fails(index) = probed {
                best = cases[index].clone();
            }
            probed
        };
        let shrinking = Shrinking { probe, batch, others, is_failure_costly: self.takes_timeouts };
        let shrunk = self.unless_interrupted(self.tester.problem.domain.shrink(case, shrinking))?;
        error.map_or(Ok(shrunk.unwrap_or((best, Minimality::Unfinished))), Err)
    }
}

fn size(cases: &[Case]) -> usize {
    cases.iter().map(|case| case.size).sum()
}

fn spent(tester: Tester<'_>) -> Duration {
    tester.limits.spent() + tester.problem.oracle.spent()
}
