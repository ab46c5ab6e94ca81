//! Shares the time between the stages, until a call fails or the budget is spent.
//!
//! Each stage's cases depend only on the seed. Processor time decides how far each stage gets, so
//! that a slow oracle on large cases cannot starve the small ones.

use std::fmt::Debug;
use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::call::{Call, Calls};
use super::coverage::Coverage;
use super::episodes::Episodes;
use super::worker::{Finding, Outcome, Subjects, Worker};
use crate::cases::{Cases, Stage};
use crate::clock::Stopwatch;
use crate::domain::Domain;

pub(super) struct Search<'a, Case, Answer> {
    domain: &'a (dyn Domain<Case = Case> + 'a),
    subjects: &'a Subjects<Case, Answer>,
    worker: Worker<'a, Case, Answer>,
    /// Every call that the worker has made, and their choices.
    history: (Calls<Case>, usize),
    /// The first calls that passed.
    passes: Calls<Case>,
    coverage: Coverage,
    started: Instant,
    /// The choices of the largest case so far, and its time.
    largest: (usize, Duration),
}

struct Lane<'a, Case> {
    stage: Stage,
    cases: Cases<'a, dyn Domain<Case = Case> + 'a>,
    batch: usize,
    /// Its time, divided by its share.
    spent: Duration,
    has_ended: bool,
}

type Found<Case, Answer> = Result<(), Finding<Case, Answer>>;

/// The smallest cases have the search to themselves for so many calls, or a twentieth of the budget.
const FIRST_CALLS: u64 = 500;
const MAX_PASSES: usize = 2000;
const BATCH_TIME: Duration = Duration::from_millis(3);
const MAX_BATCH_CHOICES: usize = 50_000;
/// When the history is this long, a new worker starts, so that all of it can always be replayed.
const MAX_HISTORY_CHOICES: usize = 2_000_000;
const EPISODES_SHARE: u32 = 3;
/// Once every case has passed, only bugs of state are left to look for.
const TIME_AFTER_EVERY_CASE: Duration = Duration::from_millis(500);

impl<'a, Case, Answer> Search<'a, Case, Answer>
where
    Case: Debug + Send + Sync + 'static,
    Answer: Debug + PartialEq + Send + 'static,
{
    pub(super) fn new(
        domain: &'a (dyn Domain<Case = Case> + 'a),
        subjects: &'a Subjects<Case, Answer>,
        seed: u64,
    ) -> Self {
        Self {
            domain,
            subjects,
            worker: Worker::new(subjects),
            history: (Vec::new(), 0),
            passes: Vec::new(),
            coverage: Coverage::new(seed),
            started: Instant::now(),
            largest: (0, Duration::ZERO),
        }
    }

    pub(super) fn run(
        &mut self,
        replays: impl Iterator<Item = Calls<Case>>,
        budget: Duration,
    ) -> Found<Case, Answer> {
        for calls in replays {
            self.coverage.replayed += self.run_fresh(calls, None)?;
        }
        let mut examples = self.domain.examples().map(Call::plain).peekable();
        while examples.peek().is_some() {
            let calls: Calls<Case> = examples.by_ref().take(64).collect();
            self.coverage.examples += self.run_on(&calls, None)?.passed as u64;
        }
        self.share(budget)
    }

    /// Also gives the first calls that passed.
    pub(super) fn finish(self) -> (Coverage, Calls<Case>) {
        (Coverage { time: self.started.elapsed(), ..self.coverage }, self.passes)
    }

    fn share(&mut self, mut budget: Duration) -> Found<Case, Answer> {
        let (started, seed) = (Stopwatch::start(), self.coverage.seed);
        let mut lanes = Stage::ALL.map(|stage| {
            let cases = Cases::new(self.domain, stage, seed);
            // Large random cases wait until the edge sizes have shown how slow large cases are.
            let spent = if stage == Stage::Large {
                (budget / 200).min(Duration::from_secs(1))
            } else {
                Duration::ZERO
            };
            Lane { stage, cases, batch: 1, spent, has_ended: false }
        });
        while !lanes[0].has_ended
            && self.coverage.cases() < FIRST_CALLS
            && (self.coverage.cases() == 0 || started.elapsed() <= budget / 20)
        {
            self.run_lane(&mut lanes[0], budget, None)?;
        }
        let (mut episodes, mut episodes_spent) = (Episodes::new(self.domain, seed), Duration::ZERO);
        loop {
            if lanes[0].cases.is_exhausted()
                && self.coverage.skipped == 0
                && !mem::replace(&mut self.coverage.is_exhaustive, true)
            {
                budget = budget.min(started.elapsed() + TIME_AFTER_EVERY_CASE.max(budget / 6));
            }
            let elapsed = started.elapsed();
            let (time_left, is_late) = (budget.saturating_sub(elapsed), elapsed >= budget);
            let is_open =
                |lane: &&mut Lane<'_, Case>| !lane.has_ended && (!is_late || lane.is_climbing());
            let lane = lanes.iter_mut().filter(is_open).min_by_key(|lane| lane.spent);
            let Some(lane) = lane.filter(|_| elapsed / 2 < budget) else { break };
            if is_late || lane.spent <= episodes_spent {
                self.run_lane(lane, budget, (!is_late).then_some(time_left))?;
            } else if let (begun, Some(calls)) = (Stopwatch::start(), episodes.next()) {
                let allowance = Some(time_left.min(budget / 4));
                self.coverage.in_sequences += self.run_fresh(calls, allowance)?;
                episodes_spent += begun.elapsed() / EPISODES_SHARE;
            } else {
                episodes_spent = Duration::MAX;
            }
        }
        self.coverage.rejected = lanes.iter().map(|lane| lane.cases.rejected()).sum();
        Ok(())
    }

    fn run_lane(
        &mut self,
        lane: &mut Lane<'a, Case>,
        budget: Duration,
        allowance: Option<Duration>,
    ) -> Found<Case, Answer> {
        let (begun, mut calls, mut records) = (Stopwatch::start(), Vec::new(), Vec::new());
        let (mut total, mut most) = (0, 0);
        // A case that is larger than any before ends its batch, so that its time is known early.
        while calls.len() < lane.batch && total < MAX_BATCH_CHOICES && most <= self.largest.0 {
            let Some(drawn) = lane.cases.next() else {
                lane.has_ended = true;
                break;
            };
            let choices = drawn.record.len();
            total += choices;
            if self.seconds_for(choices) > budget.as_secs_f64() / 2.0 {
                self.coverage.skipped += 1;
                break;
            }
            most = most.max(choices);
            records.push(drawn.record.clone());
            calls.push(Call::drawn(drawn));
        }
        let drawing = begun.elapsed();
        // Cutting the enumeration short would leave a gap in it.
        let Outcome { passed, slowest, busy, .. } =
            self.run_on(&calls, allowance.filter(|_| lane.stage != Stage::Smallest))?;
        self.coverage.add(lane.stage, &records[..passed]);
        if most > self.largest.0 || most == self.largest.0 && slowest < self.largest.1 {
            self.largest = (most, slowest);
        }
        lane.charge(drawing + busy, calls.len());
        Ok(())
    }

    /// A guess, which takes the time to grow with the square of the size.
    fn seconds_for(&self, choices: usize) -> f64 {
        let (known, time) = self.largest;
        let is_measured = known >= 256 && choices > known && time > Duration::from_millis(1);
        if is_measured { time.as_secs_f64() * (choices as f64 / known as f64).powi(2) } else { 0.0 }
    }

    fn run_on(
        &mut self,
        calls: &[Arc<Call<Case>>],
        allowance: Option<Duration>,
    ) -> Result<Outcome<Answer>, Finding<Case, Answer>> {
        if self.history.1 > MAX_HISTORY_CHOICES {
            (self.worker, self.history) = (Worker::new(self.subjects), (Vec::new(), 0));
        }
        let mut outcome = self.worker.run(calls, allowance, 1);
        let passed = &calls[..outcome.passed];
        self.passes.extend(passed.iter().take(MAX_PASSES - self.passes.len()).cloned());
        self.history.0.extend_from_slice(passed);
        self.history.1 += passed.iter().map(|call| call.choices() + 8).sum::<usize>();
        let Some(fault) = outcome.fault.take() else { return Ok(outcome) };
        self.history.0.push(Arc::clone(&calls[outcome.passed]));
        Err(Finding { calls: mem::take(&mut self.history.0), fault })
    }

    fn run_fresh(
        &self,
        mut calls: Calls<Case>,
        allowance: Option<Duration>,
    ) -> Result<u64, Finding<Case, Answer>> {
        let outcome = Worker::new(self.subjects).run(&calls, allowance, 1);
        calls.truncate(outcome.passed + 1);
        outcome.fault.map_or(Ok(outcome.passed as u64), |fault| Err(Finding { calls, fault }))
    }
}

impl<Case> Lane<'_, Case> {
    /// Whether it is still on its first way up to the largest sizes.
    fn is_climbing(&self) -> bool {
        self.stage == Stage::EdgeSizes && !self.cases.has_swept_once()
    }

    fn charge(&mut self, time: Duration, calls: usize) {
        let share = match self.stage {
            _ if self.is_climbing() => 12,
            Stage::Smallest => 1,
            Stage::Sizes if !self.cases.has_swept_once() => 6,
            Stage::EdgeValues | Stage::Large => 3,
            _ => 4,
        };
        self.spent += time / share;
        if time < BATCH_TIME && calls == self.batch {
            self.batch *= 2;
        } else if time > 4 * BATCH_TIME {
            self.batch = self.batch.div_ceil(2);
        }
    }
}
