//! Finds out whether a failure comes from its case or from earlier calls, and shrinks it to suit.
//!
//! Every trial has a new worker, which renews all state but statics. Those cannot be put back. What
//! can be done is to call the solution on an unrelated case first, which displaces whatever it
//! remembers of the last call. State that nothing displaces shows when a case that has passed fails.

use std::fmt::Debug;
use std::sync::Arc;
use std::time::Duration;
use std::{iter, slice};

use super::call::{self, Call, Calls};
use super::failure::{Failure, Fault, Needs};
use super::worker::{Finding, Subjects, Worker};
use crate::cases::{Cases, Stage};
use crate::choices::{Choices, MAX_CHOICES};
use crate::clock::Stopwatch;
use crate::domain::{Domain, Drawn, Step};
use crate::scheduler::MAX_HUNG_THREADS;
use crate::shrink::{Minimality, Probe, Shrinker, descend, failing_suffix, shrink_sequence};

struct Trials<'a, Case, Answer> {
    domain: &'a dyn Domain<Case = Case>,
    subjects: &'a Subjects<Case, Answer>,
    /// The latest trial that failed in the same way as the first.
    best: Finding<Case, Answer>,
    /// The call that is made before each trial.
    unrelated: Option<Arc<Call<Case>>>,
    started: Stopwatch,
    time: Duration,
    /// What the time limit is divided by.
    haste: u32,
    hangs: usize,
}

/// The time or the threads have run out.
struct Stopped;

/// A known hang is recognised in a hundredth of the time limit, and confirmed in a fifth.
const SHRINKING_HASTE: u32 = 100;
const CONFIRMING_HASTE: u32 = 5;
/// How often a case is tried, if it fails only at times.
const REPEATS: usize = 12;
/// A kind of edit that gains nothing gets one part in so many of the time for shrinking.
const PATIENCE_PARTS: u32 = 20;
/// The cases of a sequence are shrunk only if it has at most so many stretches of equal calls.
const MAX_RUNS: usize = 2000;

/// `passes` are some calls that passed before.
pub(super) fn explain<Case, Answer>(
    domain: &dyn Domain<Case = Case>,
    subjects: &Subjects<Case, Answer>,
    Finding { calls: history, fault }: Finding<Case, Answer>,
    passes: &[Arc<Call<Case>>],
    time: Duration,
) -> Failure<Case, Answer>
where
    Case: Debug + Send + Sync + 'static,
    Answer: Debug + PartialEq + Send + 'static,
{
    let last = history[history.len() - 1..].to_vec();
    let (haste, first_wait) = match fault {
        Fault::Hang(waited) => (SHRINKING_HASTE, Some(waited)),
        _ => (CONFIRMING_HASTE, None),
    };
    let (started, best) = (Stopwatch::start(), Finding { calls: last.clone(), fault });
    let mut trials =
        Trials { domain, subjects, best, unrelated: None, started, time, haste, hangs: 0 };
    let mut needs = trials.classify(&last, passes).unwrap_or(Needs::Unknown);
    let mut line = None;
    let shrunk = match needs {
        Needs::CaseAlone => trials.shrink_alone(1, &mut line),
        Needs::Chance => trials.shrink_alone(REPEATS, &mut line),
        Needs::EarlierCalls => trials.shrink_history(&history),
        Needs::Unknown => Err(Stopped),
    };
    let mut minimality = if shrunk.is_ok() { Minimality::Local } else { Minimality::Unfinished };
    if let Some(waited) = first_wait {
        (trials.haste, trials.hangs, trials.started) = (CONFIRMING_HASTE, 0, Stopwatch::start());
        let calls = trials.best.calls.clone();
        if calls.len() == 1 && Arc::ptr_eq(&calls[0], &last[0]) {
            trials.best.fault = Fault::Hang(waited);
        } else if !trials.fails(&calls).unwrap_or(false) {
            (trials.best, minimality) =
                (Finding { calls: last, fault: Fault::Hang(waited) }, Minimality::Unfinished);
        }
    }
    let Finding { calls, fault } = trials.best;
    let has_passed =
        || passes.iter().any(|pass| pass.values.is_some() && pass.values == calls[0].values);
    if calls.len() == 1
        && (needs == Needs::EarlierCalls || needs == Needs::CaseAlone && has_passed())
    {
        needs = Needs::Unknown;
    }
    let line = call::line(&calls).or(line);
    Failure::new(calls, fault, (needs, minimality), line)
}

impl<Case, Answer> Trials<'_, Case, Answer>
where
    Case: Debug + Send + Sync + 'static,
    Answer: Debug + PartialEq + Send + 'static,
{
    fn classify(
        &mut self,
        last: &[Arc<Call<Case>>],
        passes: &[Arc<Call<Case>>],
    ) -> Result<Needs, Stopped> {
        let mut unrelated = [passes.len() / 2, 1, passes.len().saturating_sub(1)]
            .into_iter()
            .filter_map(|at| passes.get(at));
        loop {
            self.unrelated = unrelated.next().cloned();
            // After a panic has poisoned a lock, or a hang holds one, every case fails.
            if let Some(call) = &self.unrelated
                && Worker::new(self.subjects)
                    .run(slice::from_ref(call), None, CONFIRMING_HASTE)
                    .fault
                    .is_some()
            {
                return Ok(Needs::Unknown);
            }
            if !self.fails(last)? {
                break;
            } else if self.unrelated.is_none() {
                return Ok(Needs::CaseAlone);
            }
        }
        Ok(if self.fails_at_times(last, REPEATS)? { Needs::Chance } else { Needs::EarlierCalls })
    }

    /// Runs the calls in a fresh state, and says where they fail in the same way as the best.
    fn trial(
        &mut self,
        calls: &[Arc<Call<Case>>],
    ) -> Result<Option<Finding<Case, Answer>>, Stopped> {
        let time_left = self.time.saturating_sub(self.started.elapsed());
        if time_left.is_zero() || self.hangs >= MAX_HUNG_THREADS {
            return Err(Stopped);
        }
        if let Some(call) = &self.unrelated {
            Worker::new(self.subjects).run(slice::from_ref(call), None, CONFIRMING_HASTE);
        }
        let outcome = Worker::new(self.subjects).run(calls, Some(time_left), self.haste);
        self.hangs += usize::from(matches!(outcome.fault, Some(Fault::Hang(_))));
        let fault = outcome.fault.filter(|fault| fault.is_like(&self.best.fault));
        Ok(fault.map(|fault| Finding { calls: calls[..=outcome.passed].to_vec(), fault }))
    }

    /// A sequence must fail twice, as a static counter may wrap in any one trial.
    fn fails(&mut self, calls: &[Arc<Call<Case>>]) -> Result<bool, Stopped> {
        if calls.len() > 1 && self.trial(calls)?.is_none() {
            return Ok(false);
        }
        Ok(self.trial(calls)?.map(|finding| self.best = finding).is_some())
    }

    fn fails_at_times(
        &mut self,
        calls: &[Arc<Call<Case>>],
        repeats: usize,
    ) -> Result<bool, Stopped> {
        for _ in 0..repeats {
            if self.fails(calls)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A shrinker that is patient enough for a few dozen trials like the best one.
    fn shrinker(&mut self) -> Result<Shrinker, Stopped> {
        let (begun, calls) = (Stopwatch::start(), self.best.calls.clone());
        self.trial(&calls)?;
        Ok(Shrinker::new().patience((self.time / PATIENCE_PARTS).max(30 * begun.elapsed())))
    }

    /// `line` is set to the last case that has one, as the domain's own steps make cases with none.
    fn shrink_alone(&mut self, repeats: usize, line: &mut Option<String>) -> Result<(), Stopped> {
        let domain = self.domain;
        let shared = |from: &mut Choices| shared_call(domain, from);
        let values = self.best.calls[0].values.clone();
        if let Some(drawn) = values.and_then(|values| Drawn::from_values(&shared, values)) {
            let test = |trials: &mut Self, call: &_| {
                probe(trials.fails_at_times(slice::from_ref(call), repeats))
            };
            let shrunk = self.shrinker()?.shrink(&shared, drawn, |call| test(self, call));
            shrunk.is_finished.then_some(()).ok_or(Stopped)?;
        }
        *line = call::line(&self.best.calls);
        let mut call = Arc::clone(&self.best.calls[0]);
        descend(&OwnSteps(domain), &mut call, |calls| {
            for (number, call) in calls {
                if self.fails_at_times(slice::from_ref(&call), repeats)? {
                    return Ok(Some((number, call)));
                }
            }
            Ok(None)
        })
    }

    fn shrink_history(&mut self, history: &[Arc<Call<Case>>]) -> Result<(), Stopped> {
        let mut calls =
            failing_suffix(history, |calls| self.fails(calls))?.ok_or(Stopped)?.to_vec();
        self.flatten(&mut calls)?;
        shrink_sequence(&mut calls, |calls| self.fails(calls))?;
        self.flatten(&mut calls)?;

        // The sequence is itself a case, whose calls the general shrinker can lower together.
        let domain = self.domain;
        let sequence = |from: &mut Choices| -> Calls<Case> {
            let runs = from.size("runs of calls", 1..=MAX_RUNS);
            let run = |from: &mut Choices| {
                (from.size("calls", 1..=MAX_CHOICES), shared_call(domain, from))
            };
            from.list(runs, run)
                .into_iter()
                .flat_map(|(times, call)| iter::repeat_n(call, times))
                .collect()
        };
        let runs = call::runs(&calls)
            .map(|(times, call)| Some([&[times as i128], &call.values.as_ref()?[..]].concat()));
        let runs: Vec<_> = runs
            .collect::<Option<_>>()
            .filter(|runs: &Vec<_>| runs.len() <= MAX_RUNS)
            .ok_or(Stopped)?;
        let values = iter::once(runs.len() as i128).chain(runs.into_iter().flatten());
        let drawn = Drawn::from_values(&sequence, values).ok_or(Stopped)?;
        let mut length = calls.len();
        let shrunk = self.shrinker()?.shrink(&sequence, drawn, |calls| {
            let probe = if calls.len() > length { Probe::Passes } else { probe(self.fails(calls)) };
            length = if probe == Probe::Fails { calls.len() } else { length };
            probe
        });
        shrunk.is_finished.then_some(()).ok_or(Stopped)
    }

    /// Where only the number of calls matters, makes all but those at the ends the same small one.
    fn flatten(&mut self, calls: &mut Calls<Case>) -> Result<(), Stopped> {
        let smallest = Cases::new(self.domain, Stage::Smallest, 0);
        for filler in smallest.take(4).map(Call::drawn) {
            for kept in [0, 1, 2, 8].into_iter().filter(|kept| 2 * kept + 8 < calls.len()) {
                let mut flat = calls.clone();
                flat[kept..calls.len() - kept.max(1)].fill(Arc::clone(&filler));
                if self.fails(&flat)? {
                    *calls = flat;
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

fn shared_call<Case>(domain: &dyn Domain<Case = Case>, from: &mut Choices) -> Arc<Call<Case>> {
    let (case, values) = from.recorded(|from| domain.draw(from));
    Arc::new(Call { case, values: Some(values) })
}

fn probe(fails: Result<bool, Stopped>) -> Probe {
    fails.map_or(Probe::Stop, Probe::from)
}

/// A domain's own steps, from call to call.
struct OwnSteps<'a, Case>(&'a dyn Domain<Case = Case>);

impl<Case> Domain for OwnSteps<'_, Case> {
    type Case = Arc<Call<Case>>;

    fn draw(&self, from: &mut Choices) -> Self::Case {
        shared_call(self.0, from)
    }

    fn simpler<'a>(
        &'a self,
        call: &'a Self::Case,
    ) -> Box<dyn Iterator<Item = Step<'a, Self::Case>> + 'a> {
        Box::new(self.0.simpler(&call.case).map(|step| Box::new(|| step().map(Call::plain)) as _))
    }
}
