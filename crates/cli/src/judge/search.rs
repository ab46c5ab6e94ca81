//! Screens batches on all cores, and weighs them in their order, until one fails.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;
use std::{slice, thread};

use super::candidate::{Candidate, Fit, Trial};
use super::schedule::{self, Batch, Schedule};
use super::suspect::{self, Conviction};
use super::tally::{Passed, Tally};
use super::timing::{SMALL_LIMIT, Timing};
use super::{Clock, Outcome, Stage};
use crate::findings::{Findings, Part, Used};
use crate::problems::Format;
use gridjudge_run::{Kind, Progress};

/// The core suite is abandoned when the solution has used this much time of its own.
const MOST_CORE_TIME: Duration = Duration::from_secs(60);

pub(super) type Found<P> = (Conviction<P>, Part);

struct Search<'a, P: Format> {
    candidate: &'a Candidate<'a, P>,
    clock: &'a dyn Clock,
    progress: &'a (dyn Fn(Stage) + Sync),
    deadline: Duration,
    schedule: Mutex<Schedule<'a, P>>,
    state: Mutex<State<P>>,
}

struct State<P: Format> {
    tally: Tally<P>,
    /// The number of the batch to weigh next, and those that ended before their turn.
    turn: usize,
    waiting: BTreeMap<usize, Screened<P>>,
    has_error: bool,
}

/// A batch whose first cases raised no suspicion.
struct Screened<P: Format> {
    batch: Batch<P>,
    passed: Passed<P>,
    /// The process that went wrong on the next case.
    suspect: Option<Trial<P>>,
}

pub(super) fn search<P: Format>(
    candidate: &Candidate<'_, P>,
    clock: &dyn Clock,
    progress: &(dyn Fn(Stage) + Sync),
) -> anyhow::Result<(Findings<P>, Option<Found<P>>)> {
    let options = candidate.options;
    let core = if options.has_core { schedule::core::<P>() } else { Vec::new() };
    let tally = Tally::new(options.readings.len(), core.len());
    let search = Search {
        candidate,
        clock,
        progress,
        deadline: clock.now() + options.budget,
        schedule: Mutex::new(Schedule::new(candidate, core)),
        state: Mutex::new(State { tally, turn: 0, waiting: BTreeMap::new(), has_error: false }),
    };
    let found = match search.find()? {
        None => search.measure()?,
        found => found,
    };
    let tally = search.state.into_inner().unwrap().tally;
    Ok((tally.finish(&options.readings, found.is_some()), found))
}

impl<P: Format> Search<'_, P> {
    fn state(&self) -> MutexGuard<'_, State<P>> {
        self.state.lock().unwrap()
    }

    /// Suspicions are settled one at a time, while no other run competes for memory.
    fn find(&self) -> anyhow::Result<Option<Found<P>>> {
        let mut is_first_hang = true;
        loop {
            thread::scope(|scope| {
                let work = || self.work().inspect_err(|_| self.state().has_error = true);
                let workers: Vec<_> =
                    (0..self.candidate.options.workers).map(|_| scope.spawn(work)).collect();
                workers.into_iter().try_for_each(|worker| worker.join().unwrap())
            })?;
            let state = &mut *self.state();
            if let Some((cases, part)) = state.tally.mixed() {
                match self.candidate.failure(&cases, Timing::Confirm)? {
                    Some(trial) => return Ok(Some((Conviction::of(trial), part))),
                    None => state.tally.forget_readings(),
                }
            } else {
                let Some(Screened { mut batch, mut passed, suspect: Some(trial) }) =
                    state.waiting.remove(&state.turn)
                else {
                    return Ok(None);
                };
                state.tally.add(&batch, &passed);
                batch.skip(passed.fits.len());
                passed = Passed::default();
                let conviction =
                    suspect::settle(self.candidate, trial, &mut passed, &mut is_first_hang)?;
                state.tally.add(&batch, &passed);
                if let Some(conviction) = conviction {
                    return Ok(Some((conviction, batch.part)));
                }
                batch.skip(passed.fits.len());
                match batch.cases.is_empty() {
                    true => state.turn += 1,
                    false => self.resume(batch),
                }
            }
            state.weigh();
        }
    }

    fn work(&self) -> anyhow::Result<()> {
        while let Some(batch) = self.take() {
            let screened = self.screen(batch)?;
            let is_unfinished = screened.suspect.is_none()
                && screened.passed.fits.len() < screened.batch.cases.len();
            let mut state = self.state();
            if is_unfinished && state.is_held_before(screened.batch.number) {
                drop(state);
                self.resume(screened.batch);
                continue;
            }
            state.waiting.insert(screened.batch.number, screened);
            state.weigh();
            (self.progress)(Stage::Searching { passed: state.tally.cases });
        }
        Ok(())
    }

    fn resume(&self, batch: Batch<P>) {
        self.schedule.lock().unwrap().resumed.insert(batch.number, batch);
    }

    fn take(&self) -> Option<Batch<P>> {
        let mut schedule = self.schedule.lock().unwrap();
        match schedule.resumed.first_key_value() {
            Some((&number, _)) if self.state().is_held_before(number) => None,
            Some(_) => schedule.resumed.pop_first().map(|(_, batch)| batch),
            None if self.state().is_held_before(usize::MAX) => None,
            None if self.is_late(schedule.next_part(), Duration::ZERO) => None,
            None => schedule.next(),
        }
    }

    /// Whether no more cases of a part may start, given the time of a process that still runs.
    fn is_late(&self, part: Part, running: Duration) -> bool {
        match part {
            Part::Given(_) => false,
            Part::Core => self.candidate.spent() + running > MOST_CORE_TIME,
            Part::Extra => self.clock.now() >= self.deadline,
        }
    }

    fn screen(&self, batch: Batch<P>) -> anyhow::Result<Screened<P>> {
        let (candidate, mut passed, mut width) = (self.candidate, Passed::default(), usize::MAX);
        let is_held = || self.state().is_held_before(batch.number);
        let mut is_last = false;
        while let rest @ [_, ..] = &batch.cases[passed.fits.len()..] {
            let cases = &rest[..rest.len().min(width)];
            let is_unwanted = |Progress { lines, since_line, used }| {
                let is_between_calls = (2..=cases.len()).contains(&lines) && since_line.is_zero();
                is_held() || (is_between_calls && self.is_late(batch.part, used.time))
            };
            let trial = candidate.run_once(cases, Timing::Search { is_unwanted: &is_unwanted })?;
            let is_unjudged = trial.outcomes.last() == Some(&Outcome::Unjudged);
            if is_unjudged && candidate.kind == Kind::Stdin && cases.len() > 1 {
                width = 1;
                continue;
            }
            let pairs = cases.iter().zip(&trial.outcomes);
            let fits: Vec<_> = pairs.map(|(case, outcome)| candidate.fit(case, outcome)).collect();
            if fits.contains(&Fit::None) {
                let suspect = Some(Trial { cases: cases.to_vec(), ..trial });
                return Ok(Screened { batch, passed, suspect });
            }
            passed.add(cases, &trial, fits);
            let was_cut = !is_unjudged && trial.outcomes.len() < cases.len();
            if is_last || is_held() || (is_unjudged && self.is_late(batch.part, Duration::ZERO)) {
                break;
            }
            // The call that was under way is run to its end, alone.
            if was_cut {
                (width, is_last) = (1, true);
            }
        }
        Ok(Screened { batch, passed, suspect: None })
    }

    /// Runs the slowest and the hungriest case as the real judge would, to see what they use.
    fn measure(&self) -> anyhow::Result<Option<Found<P>>> {
        let tally = &mut self.state().tally;
        for (case, seen) in tally.worst.cases() {
            let mut used = seen;
            if seen.time < SMALL_LIMIT {
                let trial = self.candidate.trial(slice::from_ref(&case), Timing::Confirm)?;
                if self.candidate.is_wrong(&case, &trial.outcomes[0]) {
                    self.candidate.runner.distrust_warm();
                    return Ok(Some((Conviction::of(trial), Part::Extra)));
                }
                used = trial.used;
            }
            let Used { time, cpu, memory } = tally.extent.worst;
            tally.extent.worst = Used {
                time: time.max(used.time),
                cpu: cpu.max(used.cpu),
                memory: memory.max(used.memory),
            };
        }
        Ok(None)
    }
}

impl<P: Format> State<P> {
    /// Whether something must be settled before this batch matters.
    fn is_held_before(&self, number: usize) -> bool {
        let mut earlier = self.waiting.range(..number);
        self.has_error
            || self.tally.is_mixed()
            || earlier.any(|(_, screened)| screened.suspect.is_some())
    }

    /// Counts each batch whose turn has come, up to the first that must be settled.
    fn weigh(&mut self) {
        while !self.tally.is_mixed()
            && let Some(next) = self.waiting.first_entry()
            && (*next.key(), next.get().suspect.is_none()) == (self.turn, true)
        {
            let Screened { batch, passed, .. } = next.remove();
            self.tally.add(&batch, &passed);
            self.turn += 1;
        }
    }
}

impl<P: Format> Batch<P> {
    fn skip(&mut self, count: usize) {
        self.cases.drain(..count);
        self.sources.drain(..count.min(self.sources.len()));
    }
}
