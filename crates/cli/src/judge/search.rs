//! Runs cases on all cores until one fails or the budget is spent.

use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use super::candidate::{Candidate, Fit, Trial};
use super::schedule::{Batch, Schedule};
use super::tally::{Clarity, Found, Tally};
use super::timing::{SMALL_LIMIT, Timing};
use super::{Outcome, Stage};
use crate::findings::Findings;
use crate::problems::Format;
use crate::runner::Kind;

/// After a failure, earlier batches get this long to finish, so that a seed gives one result.
const GRACE: Duration = Duration::from_millis(300);
/// How long a clearer failure is looked for, after one that depends on the reading.
const PATIENCE: Duration = Duration::from_millis(1000);
/// How far past the budget a suspicion is followed.
const OVERTIME: Duration = Duration::from_secs(3);

struct Search<'a, P: Format> {
    candidate: &'a Candidate<'a, P>,
    progress: &'a (dyn Fn(Stage) + Sync),
    schedule: Mutex<Schedule<P>>,
    deadline: Duration,
    tally: Mutex<Tally<P>>,
}

/// The trial, if there is one, was confirmed in a fresh process.
pub(super) fn search<P: Format>(
    candidate: &Candidate<'_, P>,
    progress: &(dyn Fn(Stage) + Sync),
) -> anyhow::Result<(Findings<P>, Option<Trial<P>>)> {
    let options = candidate.options;
    let tally = Mutex::new(Tally::new(options.readings.len()));
    let schedule =
        Mutex::new(Schedule::new(options.first.clone(), options.seed, candidate.capacity()));
    let deadline = candidate.clock.now() + options.budget;
    let search = Search { candidate, progress, schedule, deadline, tally };
    // What was given goes first and alone, and one batch runs however small the budget.
    (0..options.first.len().max(1)).try_for_each(|_| search.step())?;
    thread::scope(|scope| {
        let workers: Vec<_> =
            (0..candidate.options.workers).map(|_| scope.spawn(|| search.work())).collect();
        workers.into_iter().try_for_each(|worker| worker.join().unwrap())
    })?;

    Ok(search.tally.into_inner().unwrap().finish(&options.readings))
}

impl<P: Format> Search<'_, P> {
    fn tally(&self) -> MutexGuard<'_, Tally<P>> {
        self.tally.lock().unwrap()
    }

    fn work(&self) -> anyhow::Result<()> {
        while !self.is_over(usize::MAX, self.deadline) {
            self.step().inspect_err(|_| self.tally().has_error = true)?;
        }
        Ok(())
    }

    /// Whether work on a batch is no longer wanted.
    fn is_over(&self, batch: usize, deadline: Duration) -> bool {
        let tally = self.tally();
        let now = self.candidate.clock.now();
        let is_settled = tally.best.as_ref().is_some_and(|found| match found.clarity {
            Clarity::Agreed => found.batch <= batch || now > found.at + GRACE,
            _ => now > found.at + PATIENCE,
        });
        is_settled || tally.has_error || (now > deadline && tally.cases > 0)
    }

    fn step(&self) -> anyhow::Result<()> {
        let mut schedule = self.schedule.lock().unwrap();
        // Large cases get half of the cores, or half of the time of a single core.
        let may_be_large = match (self.tally(), self.candidate.options.workers) {
            (tally, 1) => tally.large.spent <= tally.small.spent,
            (tally, workers) => tally.large.running < workers / 2,
        };
        let batch = schedule.next(may_be_large);
        self.tally().lane(batch.is_large).running += 1;
        drop(schedule);

        let (started, mut done) = (self.candidate.clock.now(), 0);
        while done < batch.cases.len() && !self.is_over(batch.number, self.deadline) {
            done += self.run(&batch, done)?;
        }
        let mut tally = self.tally();
        let lane = tally.lane(batch.is_large);
        lane.running -= 1;
        lane.spent += self.candidate.clock.now() - started;
        Ok(())
    }

    /// Runs one process on a batch's cases from `start`, and returns how many are dealt with.
    fn run(&self, batch: &Batch<P>, start: usize) -> anyhow::Result<usize> {
        let (candidate, rest) = (self.candidate, &batch.cases[start..]);
        let cases = &rest[..candidate.batch_length(rest)];
        let share = candidate.share() / (1 << self.tally().unjudged.len().min(3));
        let is_over = || self.is_over(batch.number, self.deadline);
        let outcomes = candidate.outcomes(cases, Timing::Search { share, is_over: &is_over })?;
        let Some(passed) = self.count(batch, start, &outcomes)? else {
            let is_unattributed =
                candidate.kind == Kind::Stdin && outcomes.last() == Some(&Outcome::Unjudged);
            return Ok(if is_unattributed || outcomes.is_empty() {
                cases.len()
            } else {
                outcomes.len()
            });
        };

        // A program's buffered output hides which case stopped it.
        let is_attributed =
            candidate.kind == Kind::Function || matches!(outcomes[passed], Outcome::Answer(_));
        let end = if is_attributed { passed + 1 } else { cases.len() };
        let (started, overtime) = (candidate.clock.now(), self.deadline + OVERTIME);
        for suspect in passed..end {
            if self.is_over(batch.number, overtime) || self.is_outranked(&cases[suspect]) {
                return Ok(suspect + 1);
            }
            let alone = candidate.trial(&cases[suspect..=suspect], Timing::Confirm)?;
            if self.count(batch, start + suspect, &alone.outcomes)?.is_some() {
                self.record(batch, alone, false);
                return Ok(suspect + 1);
            }
        }
        // A timeout needs no other cause if its cases are slow alone too.
        let startups = candidate.startup.allowance / 4 * (end - passed) as u32;
        let own_time = candidate.clock.now().saturating_sub(started + startups);
        let was_timeout = outcomes[passed].is_timeout();
        if !was_timeout || own_time < SMALL_LIMIT / 2 {
            self.try_together(batch, &cases[..end], was_timeout)?;
        }
        Ok(end)
    }

    /// Each case passed alone. The failure needs an earlier case, or was our own doing, or chance.
    fn try_together(
        &self,
        batch: &Batch<P>,
        cases: &[P::Case],
        was_timeout: bool,
    ) -> anyhow::Result<()> {
        // A process that hangs gets the limits of all its cases, so short ones go first.
        let mut length = 1;
        while length < cases.len() && !self.is_over(batch.number, self.deadline + OVERTIME) {
            length = if was_timeout { cases.len().min(2 * length) } else { cases.len() };
            if let Some(trial) = self.candidate.failure(&cases[..length], Timing::Confirm)? {
                self.record(batch, trial, false);
                return Ok(());
            }
        }
        if !was_timeout && !self.candidate.runner.distrust_warm() {
            self.tally().is_unrepeatable = true;
        }
        Ok(())
    }

    /// Counts outcomes up to the first that fits no reading, and returns its index.
    fn count(
        &self,
        batch: &Batch<P>,
        start: usize,
        outcomes: &[Outcome<P::Answer>],
    ) -> anyhow::Result<Option<usize>> {
        let pairs = batch.cases[start..].iter().zip(outcomes);
        let fits = pairs.map(|(case, outcome)| self.candidate.fit(case, outcome));
        let fits: Vec<_> = fits.take_while(|&fit| fit != Fit::None).collect();

        let mut tally = self.tally();
        for (index, (&fit, outcome)) in (start..).zip(fits.iter().zip(outcomes)) {
            let case = &batch.cases[index];
            if *outcome == Outcome::Unjudged {
                tally.unjudged.push(P::cells(case));
                continue;
            }
            tally.cases += 1;
            if let Some(&source) = batch.sources.get(index) {
                tally.coverage.add::<P>(source, case);
            }
            if let Fit::AllBut(reading) = fit {
                tally.against[reading].get_or_insert_with(|| case.clone());
            }
        }
        (self.progress)(Stage::Searching { passed: tally.cases });
        let mixed = tally
            .against
            .iter()
            .cloned()
            .collect::<Option<Vec<_>>>()
            .filter(|_| tally.best.is_none());
        drop(tally);
        if let Some(cases) = mixed {
            match self.candidate.failure(&cases, Timing::Confirm)? {
                Some(trial) => self.record(batch, trial, true),
                None => self.tally().against.fill(None),
            }
        }
        Ok((fits.len() < outcomes.len()).then_some(fits.len()))
    }

    /// Whether a failure on this case would be no clearer than the one in hand.
    fn is_outranked(&self, case: &P::Case) -> bool {
        let best = self.tally().best.as_ref().map(|found| found.clarity);
        best == Some(Clarity::Disputed) && !self.candidate.readings_agree(case)
    }

    fn record(&self, batch: &Batch<P>, trial: Trial<P>, is_mixed: bool) {
        let is_clear = |(case, outcome)| {
            self.candidate.is_wrong(case, outcome) && self.candidate.readings_agree(case)
        };
        let clarity = match trial.pairs().any(is_clear) {
            true => Clarity::Agreed,
            false if is_mixed => Clarity::Mixed,
            false => Clarity::Disputed,
        };
        let (mut tally, batch) = (self.tally(), batch.number);
        tally.cases += 1;
        if tally.best.as_ref().is_none_or(|best| (clarity, batch) < (best.clarity, best.batch)) {
            tally.best = Some(Found { clarity, batch, trial, at: self.candidate.clock.now() });
        }
    }
}
