//! Takes the named sizes through their ranges: each alone, all together, and in pairs.
//!
//! The sweep that has made the fewest choices goes next, so square matrices do not starve thin ones.

use crate::choices::{Discard, MAX_CHOICES};
use crate::random::Random;
use crate::range::Kind;
use crate::record::Record;
use crate::source::{Plan, Style};

/// A named size, with the widest range that it has been seen to have.
pub(super) struct Dimension {
    pub(super) name: String,
    min: usize,
    pub(super) max: usize,
}

pub(super) struct Sweeps {
    takes_edges_only: bool,
    sweeps: Vec<Sweep>,
    /// How many dimensions have their sweeps.
    known: usize,
    latest: usize,
}

struct Sweep {
    axis: Axis,
    round: usize,
    /// The size to start from, or for a pair, the number of the next pair.
    next: usize,
    /// The latest size, and how often it has been rejected.
    latest: (usize, usize),
    /// Sizes from here on gave cases that were too large.
    ceiling: usize,
    work: usize,
}

#[derive(Clone, Copy)]
enum Axis {
    One(usize),
    All,
    Pair(usize, usize),
}

/// Only the first few dimensions are paired.
const MAX_PAIRED: usize = 4;
const MAX_RETRIES: usize = 8;

impl Dimension {
    pub(super) fn learn(dimensions: &mut Vec<Self>, record: &Record) {
        for range in &record.0.ranges {
            let Kind::Size(name) = range.kind else { continue };
            let (name, min, max) = (&record.0.names[name], range.min as usize, range.max as usize);
            match dimensions.iter_mut().find(|known| known.name == *name) {
                Some(known) => (known.min, known.max) = (known.min.min(min), known.max.max(max)),
                None => dimensions.push(Self { name: name.clone(), min, max }),
            }
        }
    }
}

impl Sweeps {
    pub(super) fn new(takes_edges_only: bool) -> Self {
        Self { takes_edges_only, sweeps: Vec::new(), known: 0, latest: 0 }
    }

    pub(super) fn next(&mut self, dimensions: &[Dimension], random: &mut Random) -> Option<Plan> {
        self.add_sweeps(dimensions.len());
        self.latest = (0..self.sweeps.len()).min_by_key(|&at| self.sweeps[at].work)?;
        let sweep = &mut self.sweeps[self.latest];
        let set = |dimension: &Dimension, size| (dimension.name.clone(), size);
        let sizes = match sweep.axis {
            Axis::One(one) => {
                let Dimension { min, max, .. } = dimensions[one];
                vec![set(&dimensions[one], sweep.advance(min, max, self.takes_edges_only))]
            }
            Axis::All => {
                let max = dimensions.iter().map(|dimension| dimension.max).max()?;
                let size = sweep.advance(1, max, self.takes_edges_only);
                dimensions.iter().map(|dimension| set(dimension, size)).collect()
            }
            Axis::Pair(first, second) => {
                let pair = [&dimensions[first], &dimensions[second]];
                let sizes = sweep.advance_pair(pair, self.takes_edges_only);
                vec![set(pair[0], sizes[0]), set(pair[1], sizes[1])]
            }
        };
        let style = match (self.takes_edges_only, sweep.round) {
            _ if sweep.latest.1 > 0 => Style::Shaped,
            (_, 0) | (true, 2 | 5) => Style::Uniform,
            (true, 1) => Style::Greatest,
            (true, 3) => Style::Ascending,
            (true, 4) => Style::Least,
            _ => Style::Shaped,
        };
        let scale = if sweep.round < 6 { 3 } else { random.pick(&[2, 3, 9]) };
        Some(Plan { sizes, ..Plan::new(random.next(), style, scale) })
    }

    pub(super) fn has_swept_once(&self) -> bool {
        self.sweeps.iter().all(|sweep| sweep.round > 0 || matches!(sweep.axis, Axis::Pair(..)))
    }

    /// Tells the latest sweep what became of its case.
    pub(super) fn charge(&mut self, choices: usize, discard: Option<Discard>) {
        let sweep = &mut self.sweeps[self.latest];
        sweep.work += choices + 20;
        let (size, retries) = sweep.latest;
        sweep.latest.1 = 0;
        match discard {
            _ if matches!(sweep.axis, Axis::Pair(..)) => {}
            Some(Discard::TooLarge) => sweep.ceiling = size,
            Some(Discard::Rejected) if retries < MAX_RETRIES => {
                (sweep.next, sweep.latest.1) = (size, retries + 1);
            }
            _ => {}
        }
    }

    fn add_sweeps(&mut self, count: usize) {
        let work = self.sweeps.iter().map(|sweep| sweep.work).min().unwrap_or(0);
        for new in self.known..count {
            let pairs = (0..new).filter(|_| new < MAX_PAIRED).map(|old| Axis::Pair(old, new));
            let axes = [Axis::One(new)].into_iter().chain((new == 1).then_some(Axis::All));
            self.sweeps.extend(axes.chain(pairs).map(|axis| Sweep {
                axis,
                round: 0,
                next: 0,
                latest: (0, 0),
                ceiling: MAX_CHOICES,
                work,
            }));
        }
        self.known = count;
    }
}

impl Sweep {
    fn advance(&mut self, min: usize, max: usize, takes_edges_only: bool) -> usize {
        let max = max.min(self.ceiling.saturating_sub(1)).max(min);
        if self.next > max {
            (self.round, self.next) = (self.round + 1, 0);
        }
        let from = self.next.max(min);
        let size = if takes_edges_only { next_edge(from, self.round).min(max) } else { from };
        // The last sizes below the greatest are edges too.
        let is_thorough = takes_edges_only && self.round >= 5 && from < max;
        let size = if is_thorough { size.min(max - 1) } else { size };
        (self.next, self.latest.0) = (size.saturating_add(1), size);
        size
    }

    /// Goes through the pairs by their larger member.
    fn advance_pair(&mut self, pair: [&Dimension; 2], takes_edges_only: bool) -> [usize; 2] {
        let nth = |dimension: &Dimension, index: usize| {
            let edge = |size: usize, _| next_edge(size.saturating_add(1), 5);
            let size = match takes_edges_only {
                true => (0..index).fold(dimension.min.max(7), edge),
                false => dimension.min.saturating_add(index),
            };
            (size <= dimension.max.min(MAX_CHOICES)).then_some(size)
        };
        loop {
            let shell = self.next.isqrt();
            let within = self.next - shell * shell;
            let indices = if within < shell { [within, shell] } else { [shell, within - shell] };
            self.next += 1;
            match (nth(pair[0], indices[0]), nth(pair[1], indices[1])) {
                (Some(first), Some(second)) => return [first, second],
                _ if shell < 300
                    && pair.iter().any(|it| nth(it, shell).is_some())
                    && nth(pair[0], 0).and(nth(pair[1], 0)).is_some() => {}
                _ => {
                    (self.round, self.next) = (self.round + 1, 0);
                    return pair.map(|dimension| dimension.max.min(dimension.min.max(8)));
                }
            }
        }
    }
}

/// The first size from `from` on that a round of the edge sweep takes. The early rounds are sparse,
/// so that even a slow oracle gets to see the largest cases.
fn next_edge(from: usize, round: usize) -> usize {
    let power_from = |from: usize| from.checked_next_power_of_two().unwrap_or(usize::MAX);
    match round {
        0 => power_from(from.saturating_sub(1)).saturating_add(1),
        2 => power_from(from),
        1 | 3 | 4 => {
            [20, 300, 1100, 70_000].into_iter().find(|&size| size >= from).unwrap_or(usize::MAX)
        }
        _ => {
            // Multiples of a chunk that grows with the size, and their neighbours.
            let below = from.max(2) - 1;
            let fineness = if round % 4 == 2 { 3 } else { 1 };
            let binary =
                below.checked_next_multiple_of(1 << below.ilog2().saturating_sub(fineness));
            let decimal = match round % 4 {
                2 => below.checked_next_multiple_of(10_usize.pow(below.ilog10())),
                _ => 10_usize.checked_pow((below - 1).max(1).ilog10() + 1),
            };
            (binary.unwrap_or(usize::MAX).min(decimal.unwrap_or(usize::MAX)) - 1).max(from)
        }
    }
}
