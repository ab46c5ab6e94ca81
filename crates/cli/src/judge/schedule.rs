//! Cuts the stream of cases into batches. The seed alone fixes them, and their numbers.

use std::collections::VecDeque;

use gridjudge_verify::{Scope, Source, engine};

use super::timing::is_small;
use crate::problems::Format;

/// Large batches beyond this many are dropped, as a solution this slow would never reach them.
const MOST_WAITING: usize = 64;

pub(super) struct Schedule<P: Format> {
    first: std::vec::IntoIter<Vec<P::Case>>,
    stream: Box<dyn Iterator<Item = (Source, P::Case)> + Send>,
    large: VecDeque<Batch<P>>,
    /// Batches start small, so that an early failure is found early, and double up to `capacity`.
    width: usize,
    capacity: usize,
    made: usize,
}

pub(super) struct Batch<P: Format> {
    pub(super) number: usize,
    pub(super) cases: Vec<P::Case>,
    /// Empty for cases that were given, not generated.
    pub(super) sources: Vec<Source>,
    pub(super) is_large: bool,
}

impl<P: Format> Schedule<P> {
    pub(super) fn new(first: Vec<Vec<P::Case>>, seed: u64, capacity: usize) -> Self {
        let stream = Box::new(engine::cases::<P>(seed, Scope::Judge));
        Self {
            first: first.into_iter(),
            stream,
            large: VecDeque::new(),
            width: capacity.min(12),
            capacity,
            made: 0,
        }
    }

    /// Large cases wait in a queue of their own, so that a slow solution still sees small ones.
    pub(super) fn next(&mut self, may_be_large: bool) -> Batch<P> {
        if let Some(cases) = self.first.next() {
            return self.batch(cases, Vec::new(), false);
        }
        loop {
            if may_be_large && let Some(batch) = self.large.pop_front() {
                return batch;
            }
            let drawn = self.stream.by_ref().take(self.width);
            let (small, large): (Vec<_>, Vec<_>) = drawn.partition(|(_, case)| is_small::<P>(case));
            self.width = self.capacity.min(2 * self.width);
            let [small, large] = [(small, false), (large, true)].map(|(drawn, is_large)| {
                let (sources, cases) = drawn.into_iter().unzip();
                Some(self.batch(cases, sources, is_large)).filter(|batch| !batch.cases.is_empty())
            });
            let has_room = self.large.len() < MOST_WAITING;
            self.large.extend(large.filter(|_| has_room));
            if let Some(batch) = small {
                return batch;
            }
        }
    }

    fn batch(&mut self, cases: Vec<P::Case>, sources: Vec<Source>, is_large: bool) -> Batch<P> {
        self.made += 1;
        Batch { number: self.made, cases, sources, is_large }
    }
}
