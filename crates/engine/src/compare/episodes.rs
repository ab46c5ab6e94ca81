//! Sequences of calls that each start in a fresh state, for bugs that need a history.

use std::iter;
use std::sync::Arc;

use super::call::{Call, Calls};
use crate::cases::{Cases, Stage};
use crate::domain::Domain;
use crate::random::Random;

pub(super) struct Episodes<'a, Case> {
    small: Cases<'a, dyn Domain<Case = Case> + 'a>,
    medium: Cases<'a, dyn Domain<Case = Case> + 'a>,
    /// The smallest few cases, which advance a counter and touch little else.
    fillers: Calls<Case>,
    random: Random,
    number: usize,
}

const FILLERS: usize = 8;
/// One episode in so many wraps a 16-bit counter.
const LONG_EVERY: usize = 48;

impl<'a, Case> Episodes<'a, Case> {
    pub(super) fn new(domain: &'a (dyn Domain<Case = Case> + 'a), seed: u64) -> Self {
        let mut random = Random(seed);
        let [small, medium] =
            [Stage::Small, Stage::Medium].map(|stage| Cases::new(domain, stage, random.next()));
        let fillers =
            Cases::new(domain, Stage::Smallest, 0).take(FILLERS).map(Call::drawn).collect();
        Self { small, medium, fillers, random, number: 0 }
    }

    pub(super) fn next(&mut self) -> Option<Calls<Case>> {
        self.number += 1;
        // A counter that skips 0 has a period that is one shorter.
        if self.number.is_multiple_of(LONG_EVERY) {
            let nth = self.number / LONG_EVERY - 1;
            return self.wrap(65_536 - nth % 2, nth);
        }
        match self.number % 4 {
            0 => self.wrap(256 - self.number / 4 % 2, self.number / 4),
            _ => self.few_keys(),
        }
    }

    fn any(&mut self) -> Option<Arc<Call<Case>>> {
        let cases = if self.random.one_in(3) { &mut self.medium } else { &mut self.small };
        cases.next().map(Call::drawn)
    }

    /// A few cases, which come again in some order: hits, misses and evictions in a small cache.
    fn few_keys(&mut self) -> Option<Calls<Case>> {
        let count = 1 + self.random.magnitude(20) as usize;
        let keys = (0..count).map(|_| self.any()).collect::<Option<Vec<_>>>()?;
        Some((0..4 * count).map(|_| Arc::clone(&keys[self.random.below(count)])).collect())
    }

    /// A case comes again exactly one period later, when its stale marks look new. Just before it
    /// come two others, for the calls at which the counter is at its greatest and at 0.
    fn wrap(&mut self, period: usize, nth: usize) -> Option<Calls<Case>> {
        let mut large =
            || self.medium.by_ref().take(3).max_by_key(|drawn| drawn.record.len()).map(Call::drawn);
        let (marked, others) = (large()?, [large()?, large()?]);
        let between = match nth % 3 {
            2 => (0..16).map(|_| self.small.next().map(Call::drawn)).collect::<Option<_>>()?,
            // The very smallest case often returns before it reaches the counter.
            _ => {
                let filler = if nth < 2 { 1 } else { self.random.below(FILLERS) };
                vec![Arc::clone(self.fillers.get(filler).or(self.fillers.last())?)]
            }
        };
        let calls = iter::once(&marked).chain(between.iter().cycle().take(period - 3));
        Some(calls.chain(&others).chain([&marked]).cloned().collect())
    }
}
