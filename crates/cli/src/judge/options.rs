//! What one check is asked to do, and what it tells its caller on the way.

use std::time::Duration;

use super::problem::Case;

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub(crate) seed: u64,
    pub(crate) budget: Duration,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) memory_limit: Option<u64>,
    /// Groups of cases to try before all others. Each group shares a process.
    pub(crate) first: Vec<Vec<Case>>,
    /// False for a solution that has just passed the core suite.
    pub(crate) has_core: bool,
    /// How many processes may run at once.
    pub(crate) workers: usize,
}

/// The parts of a search, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// The group of given cases with this index.
    Given(usize),
    Core,
    /// What the budget bought.
    Extra,
}

pub(crate) trait Clock: Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;
}

/// What a check is doing.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stage {
    Searching {
        passed: usize,
    },
    /// A case takes far longer than the others, and is not yet known to fail.
    Stalling,
    /// With the size of the smallest failure so far.
    Shrinking {
        size: usize,
    },
    Explaining,
}

/// Is told of each stage, for a progress bar.
pub(crate) type Watcher<'a> = &'a (dyn Fn(Stage) + Sync);

impl Options {
    pub(crate) fn core_only(&self) -> Self {
        Self { budget: Duration::ZERO, ..self.clone() }
    }
}
