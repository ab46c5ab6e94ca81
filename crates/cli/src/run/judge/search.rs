//! Runs cases on all cores until one fails or the budget is spent.

use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use gridjudge_verify::{Coverage, Source};

use super::candidate::{Candidate, Pace, Trial};
use super::schedule::{Batch, Schedule};
use super::{Findings, Outcome, SMALL_LIMIT, Stage};
use crate::run::Format;
use crate::run::program::Kind;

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
    deadline: Instant,
    state: Mutex<State<P>>,
}

struct State<P: Format> {
    coverage: Coverage,
    cases: usize,
    /// For each reading, a case whose answer fits only the others.
    against: Vec<Option<P::Case>>,
    best: Option<Found<P>>,
    /// The time spent on small batches and on large ones, and how many large ones are running.
    spent: [Duration; 2],
    large_running: usize,
    /// The sizes of the large cases that outlasted their share.
    slow: Vec<usize>,
    is_flaky: bool,
    has_error: bool,
}

struct Found<P: Format> {
    rank: (Clarity, usize),
    trial: Trial<P>,
    at: Instant,
}

/// How a failure stands with the readings of the rules, clearest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Clarity {
    Agreed,
    Disputed,
    Mixed,
}

/// The trial, if there is one, was confirmed in a fresh process.
pub(super) fn search<P: Format>(
    candidate: &Candidate<'_, P>,
    progress: &(dyn Fn(Stage) + Sync),
) -> anyhow::Result<(Findings<P>, Option<Trial<P>>)> {
    let options = candidate.options;
    let state = State {
        coverage: Coverage::default(),
        cases: 0,
        against: vec![None; options.readings.len()],
        best: None,
        spent: [Duration::ZERO; 2],
        large_running: 0,
        slow: Vec::new(),
        is_flaky: false,
        has_error: false,
    };
    let schedule =
        Mutex::new(Schedule::new(options.first.clone(), options.seed, candidate.capacity()));
    let deadline = Instant::now() + options.budget;
    let search = Search { candidate, progress, schedule, deadline, state: Mutex::new(state) };
    // What was given goes first and alone, and one batch runs however small the budget.
    (0..options.first.len().max(1)).try_for_each(|_| search.step())?;
    thread::scope(|scope| {
        let workers: Vec<_> =
            (0..candidate.workers).map(|_| scope.spawn(|| search.work())).collect();
        workers.into_iter().try_for_each(|worker| worker.join().unwrap())
    })?;

    let state = search.state.into_inner().unwrap();
    let warnings = if state.best.is_none() { state.warnings() } else { Vec::new() };
    let readings = options
        .readings
        .iter()
        .zip(&state.against)
        .filter(|it| it.1.is_none())
        .map(|it| *it.0)
        .collect();
    let findings = Findings {
        coverage: state.coverage,
        cases: state.cases,
        readings,
        failure: None,
        warnings,
    };
    Ok((findings, state.best.map(|found| found.trial)))
}

impl<P: Format> Search<'_, P> {
    fn state(&self) -> MutexGuard<'_, State<P>> {
        self.state.lock().unwrap()
    }

    fn work(&self) -> anyhow::Result<()> {
        while !self.is_over(usize::MAX, self.deadline) {
            self.step().inspect_err(|_| self.state().has_error = true)?;
        }
        Ok(())
    }

    /// Whether work on a batch is no longer wanted.
    fn is_over(&self, batch: usize, deadline: Instant) -> bool {
        let state = self.state();
        let is_settled = state.best.as_ref().is_some_and(|found| match found.rank {
            (Clarity::Agreed, number) => number <= batch || found.at.elapsed() > GRACE,
            _ => found.at.elapsed() > PATIENCE,
        });
        is_settled || state.has_error || (Instant::now() > deadline && state.cases > 0)
    }

    fn step(&self) -> anyhow::Result<()> {
        let mut schedule = self.schedule.lock().unwrap();
        // Large cases get half of the cores, or half of the time of a single core.
        let may_be_large = match (self.state(), self.candidate.workers) {
            (state, 1) => state.spent[1] <= state.spent[0],
            (state, workers) => state.large_running < workers / 2,
        };
        let batch = schedule.next(may_be_large);
        let size = usize::from(batch.is_large);
        self.state().large_running += size;
        drop(schedule);

        let (started, mut done) = (Instant::now(), 0);
        while done < batch.cases.len() && !self.is_over(batch.number, self.deadline) {
            done += self.run(&batch, done)?;
        }
        let mut state = self.state();
        state.large_running -= size;
        state.spent[size] += started.elapsed();
        Ok(())
    }

    /// Runs one process on a batch's cases from `start`, and returns how many are dealt with.
    fn run(&self, batch: &Batch<P>, start: usize) -> anyhow::Result<usize> {
        let (candidate, rest) = (self.candidate, &batch.cases[start..]);
        let cases = &rest[..candidate.fitting(rest)];
        let share = candidate.share() / (1 << self.state().slow.len().min(3));
        let is_over = || self.is_over(batch.number, self.deadline);
        let outcomes = candidate.outcomes(cases, Pace::Search { share, is_over: &is_over })?;
        let Some(passed) = self.tally(batch, start, &outcomes)? else {
            let is_unattributed =
                candidate.program.kind == Kind::Stdin && outcomes.last() == Some(&Outcome::Slow);
            return Ok(if is_unattributed || outcomes.is_empty() {
                cases.len()
            } else {
                outcomes.len()
            });
        };

        // A program's buffered output hides which case stopped it.
        let is_attributed = candidate.program.kind == Kind::Function
            || matches!(outcomes[passed], Outcome::Answer(_));
        let end = if is_attributed { passed + 1 } else { cases.len() };
        let (started, overtime) = (Instant::now(), self.deadline + OVERTIME);
        for suspect in passed..end {
            if self.is_over(batch.number, overtime) || self.is_outranked(&cases[suspect]) {
                return Ok(suspect + 1);
            }
            let alone = candidate.trial(&cases[suspect..=suspect], Pace::Confirm)?;
            if self.tally(batch, start + suspect, &alone.outcomes)?.is_some() {
                self.record(batch, alone, false);
                return Ok(suspect + 1);
            }
        }
        let own_time =
            started.elapsed().saturating_sub(candidate.program.startup / 4 * (end - passed) as u32);
        if outcomes[passed] != Outcome::Timeout || own_time < SMALL_LIMIT / 2 {
            self.try_together(batch, &cases[..end], outcomes[passed] == Outcome::Timeout)?;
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
            if let Some(trial) = self.candidate.failure(&cases[..length], Pace::Confirm)? {
                self.record(batch, trial, false);
                return Ok(());
            }
        }
        if !was_timeout && !self.candidate.program.distrust_warm() {
            self.state().is_flaky = true;
        }
        Ok(())
    }

    /// Counts outcomes up to the first that fits no reading, and returns its index.
    fn tally(
        &self,
        batch: &Batch<P>,
        start: usize,
        outcomes: &[Outcome<P::Answer>],
    ) -> anyhow::Result<Option<usize>> {
        let pairs = batch.cases[start..].iter().zip(outcomes);
        let bits = pairs.map(|(case, outcome)| self.candidate.ruled_out(case, outcome));
        let fitting: Vec<_> =
            bits.take_while(|&bits| !self.candidate.is_every_reading(bits)).collect();

        let mut state = self.state();
        for (index, (bits, outcome)) in (start..).zip(fitting.iter().zip(outcomes)) {
            let case = &batch.cases[index];
            if *outcome == Outcome::Slow {
                state.slow.push(P::cells(case));
                continue;
            }
            state.cases += 1;
            if let Some(&source) = batch.sources.get(index) {
                state.coverage.add(source, P::cells(case));
            }
            if let Some(against) = state.against.get_mut(bits.trailing_zeros() as usize) {
                against.get_or_insert_with(|| case.clone());
            }
        }
        (self.progress)(Stage::Searching { passed: state.cases });
        let mixed = state
            .against
            .iter()
            .cloned()
            .collect::<Option<Vec<_>>>()
            .filter(|_| state.best.is_none());
        drop(state);
        if let Some(cases) = mixed {
            match self.candidate.failure(&cases, Pace::Confirm)? {
                Some(trial) => self.record(batch, trial, true),
                None => self.state().against.fill(None),
            }
        }
        Ok((fitting.len() < outcomes.len()).then_some(fitting.len()))
    }

    /// Whether a failure on this case would be no clearer than the one in hand.
    fn is_outranked(&self, case: &P::Case) -> bool {
        let best = self.state().best.as_ref().map(|found| found.rank.0);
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
        let (mut state, rank) = (self.state(), (clarity, batch.number));
        state.cases += 1;
        if state.best.as_ref().is_none_or(|best| rank < best.rank) {
            state.best = Some(Found { rank, trial, at: Instant::now() });
        }
    }
}

impl<P: Format> State<P> {
    /// What a pass leaves open.
    fn warnings(&self) -> Vec<String> {
        let slow = self.slow.iter().min().map(|cells| {
            let count = self.slow.len();
            format!(
                "large cases that outlasted their share of the budget and were not judged: \
                 {count}, from {cells} cells up; --time-limit makes that a failure"
            )
        });
        let flaky = self.is_flaky.then(|| {
            "a case failed once and passed when run again: look for uninitialised variables and \
             random choices"
                .to_owned()
        });
        let missed: Vec<_> = Source::ALL
            .into_iter()
            .filter(|&it| self.coverage.count(it) == 0)
            .map(Source::name)
            .collect();
        let missed = (!missed.is_empty())
            .then(|| format!("the budget reached no {} case; raise --budget", missed.join(" or ")));
        [slow, flaky, missed].into_iter().flatten().collect()
    }
}
