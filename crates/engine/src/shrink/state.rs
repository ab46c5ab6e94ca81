//! What every pass of the shrinker works through: the best record so far, and the limits.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::clock::Stopwatch;
use crate::record::{Entry, Record};
use crate::source::{Cut, Replay, Source};

/// What a test says of a candidate. `true` converts to `Fails`, and `false` to `Passes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    /// It fails in the same way.
    Fails,
    /// It passes, fails in another way, or cannot be judged.
    Passes,
    /// Shrinking should end now.
    Stop,
}

/// The domain and the test, with the type of their cases hidden.
pub(super) trait Subject {
    /// Also says whether the draw gave a case.
    fn draw(&mut self, source: Source, max_choices: usize) -> (Record, bool);
    fn test_latest(&mut self) -> Probe;
}

/// It breaks when a limit is reached.
pub(super) type Flow<T = ()> = ControlFlow<(), T>;

pub(super) struct State<'a> {
    pub(super) best: Record,
    pub(super) tests: usize,
    subject: &'a mut dyn Subject,
    tested: HashSet<u64>,
    max_tests: usize,
    is_stopped: bool,
    patience: Option<Duration>,
    /// When the pass began or last made the case smaller, and the choices that it has drawn since.
    effort: (Stopwatch, usize),
}

/// A pass gives up after drawing so many choices without making the case smaller.
const MAX_IDLE_CHOICES: usize = 3_000_000;

impl From<bool> for Probe {
    fn from(fails: bool) -> Self {
        if fails { Self::Fails } else { Self::Passes }
    }
}

impl<'a> State<'a> {
    pub(super) fn new(
        subject: &'a mut dyn Subject,
        best: Record,
        max_tests: usize,
        patience: Option<Duration>,
    ) -> Self {
        let (tested, effort) = (HashSet::new(), (Stopwatch::start(), 0));
        Self { best, tests: 0, subject, tested, max_tests, is_stopped: false, patience, effort }
    }

    /// A pass that runs out of effort only ends itself.
    pub(super) fn pass(&mut self, pass: fn(&mut Self) -> Flow) -> Flow {
        self.effort = (Stopwatch::start(), 0);
        let _ = pass(self);
        if self.is_stopped { Flow::Break(()) } else { Flow::Continue(()) }
    }

    /// Draws a candidate without testing it.
    pub(super) fn preview(&mut self, source: Source) -> Flow<Option<Record>> {
        let (since, choices) = self.effort;
        let is_late = self.patience.is_some_and(|patience| since.exceeds(patience));
        if self.is_stopped || is_late || choices > MAX_IDLE_CHOICES.max(64 * self.best.len()) {
            return Flow::Break(());
        }
        let (record, is_legal) = self.subject.draw(source, self.best.len());
        self.effort.1 += record.len() + self.best.len() / 16 + 20;
        Flow::Continue(is_legal.then_some(record))
    }

    /// Says whether the candidate is the new best.
    pub(super) fn attempt(&mut self, source: Source) -> Flow<bool> {
        let record = self.preview(source)?.filter(|record| record.is_simpler_than(&self.best));
        let Some(record) = record.filter(|record| self.tested.insert(record.fingerprint())) else {
            return Flow::Continue(false);
        };
        let has_tests_left = self.tests < self.max_tests;
        self.tests += usize::from(has_tests_left);
        match if has_tests_left { self.subject.test_latest() } else { Probe::Stop } {
            Probe::Passes => Flow::Continue(false),
            Probe::Fails => {
                let total =
                    |record: &Record| record.sizes().fold(0, |sum, it| it.1.saturating_add(sum));
                if record.len() < self.best.len() || total(&record) < total(&self.best) {
                    self.effort = (Stopwatch::start(), 0);
                }
                self.best = record;
                Flow::Continue(true)
            }
            Probe::Stop => {
                self.is_stopped = true;
                Flow::Break(())
            }
        }
    }

    pub(super) fn replay(&self, entries: Vec<Entry>, cut: Option<Cut>) -> Source {
        Source::Replay(Replay::new(&self.best, entries, cut))
    }

    /// The best entries, with new values at some positions.
    pub(super) fn edited(&self, edits: impl IntoIterator<Item = (usize, i128)>) -> Vec<Entry> {
        let mut entries = self.best.entries().to_vec();
        for (at, value) in edits.into_iter().filter(|&(at, _)| self.best.choice(at).is_some()) {
            entries[at].value = value;
        }
        entries
    }

    pub(super) fn set(&mut self, edits: impl IntoIterator<Item = (usize, i128)>) -> Flow<bool> {
        self.attempt(self.replay(self.edited(edits), None))
    }

    /// Finds the largest step of at most `max` that still fails, if smaller steps fail as well.
    pub(super) fn bisect(
        &mut self,
        max: u128,
        mut step: impl FnMut(&mut Self, u128) -> Flow<bool>,
    ) -> Flow {
        if max == 0 || step(self, max)? {
            return Flow::Continue(());
        }
        // A step of two gets past a failure that needs an odd or an even value.
        let mut good = match max {
            2.. if step(self, 1)? => 1,
            3.. if step(self, 2)? => 2,
            _ => return Flow::Continue(()),
        };
        let mut bad = max;
        while bad - good > 1 {
            // What is left is often tiny, so the search first finds its number of bits.
            let (most, least) = (max - good, (max - bad).max(1));
            let left = if most / 4 > least { most.isqrt() * least.isqrt() } else { 0 };
            let middle = if left > least { max - left } else { good.midpoint(bad) };
            *(if step(self, middle)? { &mut good } else { &mut bad }) = middle;
        }
        Flow::Continue(())
    }
}
