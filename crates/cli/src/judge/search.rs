//! Runs batches on all cores, and counts them in their order, until one fails.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;
use std::{slice, thread};

use gridjudge_run::{Kind, Progress};

use super::confirm::{Confirmer, Conviction};
use super::findings::Findings;
use super::limits::Timing;
use super::options::{Clock, Part, Stage, Watcher};
use super::schedule::{Batch, Schedule};
use super::tally::{Passed, Tally};
use super::tester::Tester;
use super::trial::{Outcome, Trial};

/// The core suite is abandoned when the solution has used this much time of its own, and its time
/// limit so many times besides.
const MAX_CORE_TIME: Duration = Duration::from_secs(60);
const SLOW_CORE_CASES: u32 = 30;
/// The time of a case that took longer is known well enough from the search.
const MAX_MEASURED: Duration = Duration::from_secs(1);

/// How many more seeds a solution meets whose answers may depend on one, within so much of its time.
const MORE_SEEDS: usize = 24;
const MAX_SEED_TIME: Duration = Duration::from_secs(3);
/// The core suite has used those before it.
const FIRST_NEW_SEED: u64 = 10;

struct Search<'a> {
    tester: Tester<'a>,
    clock: &'a dyn Clock,
    watcher: Watcher<'a>,
    deadline: Duration,
    schedule: Mutex<Schedule<'a>>,
    state: Mutex<State<'a>>,
}

struct State<'a> {
    tally: Tally<'a>,
    /// The number of the batch to count next, and those that ended before their turn.
    turn: usize,
    waiting: BTreeMap<usize, Finished>,
    has_error: bool,
}

/// A batch whose first cases raised no suspicion.
struct Finished {
    batch: Batch,
    passed: Passed,
    /// The process that went wrong on the next case.
    suspect: Option<Trial>,
}

/// What passed, and the first failure, if there is one.
pub(crate) fn search(
    tester: Tester<'_>,
    clock: &dyn Clock,
    watcher: Watcher<'_>,
) -> anyhow::Result<(Findings, Option<Conviction>)> {
    let state =
        State { tally: Tally::new(tester), turn: 0, waiting: BTreeMap::new(), has_error: false };
    let search = Search {
        tester,
        clock,
        watcher,
        deadline: clock.now() + tester.options.budget,
        schedule: Mutex::new(Schedule::new(tester)),
        state: Mutex::new(state),
    };
    let found = match search.find()? {
        None => search.measure()?,
        found => found,
    };
    let found = if found.is_none() { search.vary_seed()? } else { found };
    let mut findings = search.state.into_inner().unwrap().tally.finish();
    findings.gaps.is_abandoned |=
        found.is_none() && search.schedule.into_inner().unwrap().next_part() == Part::Core;
    Ok((findings, found))
}

impl<'a> Search<'a> {
    fn state(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().unwrap()
    }

    /// Suspicions are settled one at a time, while no other run competes for memory.
    fn find(&self) -> anyhow::Result<Option<Conviction>> {
        let mut confirmer = Confirmer { watcher: self.watcher, has_met_hang: false };
        loop {
            thread::scope(|scope| {
                let work = || self.work().inspect_err(|_| self.state().has_error = true);
                let workers: Vec<_> =
                    (0..self.tester.options.workers).map(|_| scope.spawn(work)).collect();
                workers.into_iter().try_for_each(|worker| worker.join().unwrap())
            })?;
            let state = &mut *self.state();
            if let Some((cases, part)) = state.tally.mixed() {
                match self.tester.failure(&cases, Timing::Confirm)? {
                    Some(trial) => return Ok(Some(Conviction::of(trial, part))),
                    None => state.tally.forget_readings(),
                }
            } else {
                let Some(Finished { mut batch, passed, suspect: Some(trial) }) =
                    state.waiting.remove(&state.turn)
                else {
                    return Ok(None);
                };
                state.tally.add(&batch, &passed);
                batch.skip(passed.outcomes.len());
                let (tester, earlier) =
                    (Tester { seed: batch.seed, ..self.tester }, state.tally.latest());
                let (passed, conviction) = confirmer.settle(tester, trial, batch.part, &earlier)?;
                state.tally.add(&batch, &passed);
                if conviction.is_some() {
                    return Ok(conviction);
                }
                batch.skip(passed.outcomes.len());
                match batch.cases.is_empty() {
                    true => state.turn += 1,
                    false => self.resume(batch),
                }
            }
            state.count();
        }
    }

    fn work(&self) -> anyhow::Result<()> {
        while let Some(batch) = self.take()? {
            let finished = self.run(batch)?;
            let is_unfinished = finished.suspect.is_none()
                && finished.passed.outcomes.len() < finished.batch.cases.len();
            let mut state = self.state();
            if is_unfinished && state.is_held_before(finished.batch.number) {
                drop(state);
                self.resume(finished.batch);
                continue;
            }
            state.waiting.insert(finished.batch.number, finished);
            state.count();
            (self.watcher)(Stage::Searching { passed: state.tally.passed() });
        }
        Ok(())
    }

    fn resume(&self, batch: Batch) {
        self.schedule.lock().unwrap().resumed.insert(batch.number, batch);
    }

    fn take(&self) -> anyhow::Result<Option<Batch>> {
        let mut schedule = self.schedule.lock().unwrap();
        let resumed = schedule.resumed.first_key_value().map(|(&number, _)| number);
        Ok(match resumed {
            _ if self.state().is_held_before(resumed.unwrap_or(usize::MAX)) => None,
            Some(number) => schedule.resumed.remove(&number),
            None if self.is_late(schedule.next_part(), Duration::ZERO) => None,
            None => schedule.next()?,
        })
    }

    /// Whether no more cases of a part may start, given the time of a process that still runs.
    fn is_late(&self, part: Part, running: Duration) -> bool {
        let limits = self.tester.limits;
        match part {
            Part::Given(_) => false,
            Part::Core => {
                let allowed = MAX_CORE_TIME + SLOW_CORE_CASES * limits.time.unwrap_or_default();
                limits.spent() + running > allowed
            }
            Part::Extra => self.clock.now() >= self.deadline,
        }
    }

    fn run(&self, batch: Batch) -> anyhow::Result<Finished> {
        let tester = Tester { seed: batch.seed, ..self.tester };
        let (mut passed, mut width, mut is_last) = (Passed::default(), usize::MAX, false);
        let is_held = || self.state().is_held_before(batch.number);
        while let rest @ [_, ..] = &batch.cases[passed.outcomes.len()..] {
            let cases = &rest[..rest.len().min(width)];
            let is_unwanted = |Progress { lines, since_line, used }| {
                let is_between_calls = (2..=cases.len()).contains(&lines) && since_line.is_zero();
                is_held() || (is_between_calls && self.is_late(batch.part, used.time))
            };
            let trial = tester.run(cases, Timing::Search { is_unwanted: &is_unwanted })?;
            let is_unjudged = trial.outcomes.last() == Some(&Outcome::Unjudged);
            if is_unjudged && tester.kind() == Kind::Stdin && cases.len() > 1 {
                width = 1;
                continue;
            }
            if trial.fault().is_some() {
                return Ok(Finished { batch, passed, suspect: Some(trial) });
            }
            passed.add(&trial, trial.outcomes.len());
            if is_last || is_held() || (is_unjudged && self.is_late(batch.part, Duration::ZERO)) {
                break;
            }
            // The call that was under way when the process was cut is run to its end, alone.
            if !is_unjudged && trial.outcomes.len() < cases.len() {
                (width, is_last) = (1, true);
            }
        }
        Ok(Finished { batch, passed, suspect: None })
    }

    /// Runs the slowest and the hungriest case as a real judge would, to see what they use.
    fn measure(&self) -> anyhow::Result<Option<Conviction>> {
        let tally = &mut self.state().tally;
        for (case, mut used) in tally.worst_cases() {
            if used.time < MAX_MEASURED {
                let trial = self.tester.trial(slice::from_ref(&case), Timing::Confirm)?;
                if trial.fault().is_some() {
                    self.tester.runner.distrust_warm();
                    return Ok(Some(Conviction::of(trial, Part::Extra)));
                }
                used = trial.used;
            }
            tally.note_measured(used);
        }
        Ok(None)
    }

    /// Each case has met one seed. This gives some of them many more, the slowest included.
    fn vary_seed(&self) -> anyhow::Result<Option<Conviction>> {
        let Tester { runner, limits, options, .. } = self.tester;
        if !runner.depends_on_seed() || !options.has_core {
            return Ok(None);
        }
        let (tally, deadline) = (&self.state().tally, limits.spent() + MAX_SEED_TIME);
        let quick =
            tally.worst_cases().into_iter().filter(|(_, used)| used.time < MAX_SEED_TIME / 20);
        let (large, small) = (Vec::from_iter(quick.map(|(case, _)| case).take(1)), tally.latest());
        for turn in (1..=MORE_SEEDS).take_while(|_| limits.spent() < deadline) {
            let others = small.iter().skip(turn).step_by(MORE_SEEDS);
            let mut cases: Vec<_> = large.iter().chain(others).cloned().collect();
            if self.tester.capacity() == 1 {
                cases = Vec::from_iter(cases.get(turn % 2).or(cases.first()).cloned());
            }
            let tester = Tester {
                seed: options.seed.wrapping_add(FIRST_NEW_SEED + turn as u64),
                ..self.tester
            };
            if !cases.is_empty()
                && let Some(trial) = tester.failure(&cases, Timing::Confirm)?
            {
                return Ok(Some(Conviction::of(trial, Part::Core)));
            }
        }
        Ok(None)
    }
}

impl State<'_> {
    /// Whether something must be settled before this batch matters.
    fn is_held_before(&self, number: usize) -> bool {
        let mut earlier = self.waiting.range(..number);
        self.has_error
            || self.tally.is_mixed()
            || earlier.any(|(_, finished)| finished.suspect.is_some())
    }

    /// Counts each batch whose turn has come, up to the first that must be settled.
    fn count(&mut self) {
        while !self.tally.is_mixed()
            && let Some(next) = self.waiting.first_entry()
            && (*next.key(), next.get().suspect.is_none()) == (self.turn, true)
        {
            let Finished { batch, passed, .. } = next.remove();
            self.tally.add(&batch, &passed);
            if batch.part == Part::Core && passed.outcomes.len() < batch.cases.len() {
                self.tally.abandon();
            }
            self.turn += 1;
        }
    }
}
