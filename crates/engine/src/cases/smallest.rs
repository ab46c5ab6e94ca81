//! Enumerates cases by their total distance from the simplest one.
//!
//! Every case but the simplest has one parent: the same choices, with the last one that is not the
//! simplest taken one step back. A breadth-first walk of that tree gives each case once.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::choices::Discard;
use crate::range::Kind;
use crate::record::Record;

pub(super) struct Smallest {
    queue: VecDeque<Child>,
    /// The last choice of the latest case that is not the simplest, and how many steps out it is.
    latest: (usize, usize),
    /// Whether some case will never be given.
    has_gaps: bool,
}

struct Child {
    parent: Arc<[i128]>,
    /// Which choice differs from the parent's, how many steps out it is, and its value.
    change: Option<(usize, usize, i128)>,
}

/// Only so many choices of a case are varied, and only so many cases wait.
const MAX_VARIED: usize = 256;
const MAX_WAITING: usize = 1 << 17;

impl Smallest {
    pub(super) fn new() -> Self {
        let root = Child { parent: Arc::new([]), change: None };
        Self { queue: VecDeque::from([root]), latest: (0, 0), has_gaps: false }
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.queue.is_empty() && !self.has_gaps
    }

    /// The first choices of the next case. The rest are the simplest.
    pub(super) fn next(&mut self) -> Option<Vec<i128>> {
        let Child { parent, change } = self.queue.pop_front()?;
        let Some((at, steps, value)) = change else { return Some(Vec::new()) };
        self.latest = (at, steps);
        Some([&parent[..at], &[value]].concat())
    }

    /// Queues the children of the case that was just drawn.
    pub(super) fn expand(&mut self, record: &Record, discard: Option<Discard>) {
        let is_full = self.queue.len() > MAX_WAITING;
        self.has_gaps |= is_full || record.len() > MAX_VARIED || discard == Some(Discard::TooLarge);
        if is_full {
            return;
        }
        let parent: Arc<[i128]> = record.values().take(MAX_VARIED).collect();
        let (last, steps) = self.latest;
        for (at, (_, _, range)) in record.choices().take(MAX_VARIED).enumerate().skip(last) {
            self.has_gaps |= range.kind == Kind::Float;
            let steps = if at == last { steps + 1 } else { 1 };
            if let Some(value) = range.nth(steps) {
                let change = Some((at, steps, value));
                self.queue.push_back(Child { parent: Arc::clone(&parent), change });
            }
        }
    }
}
