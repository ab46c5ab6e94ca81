use std::fmt;

use arbitrary::Unstructured;

use crate::dice::Dice;
use crate::{Problem, Scope};

/// Where a case came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// The problem's published examples.
    Published,
    /// Designed to hit one rule or boundary.
    Trap,
    /// An enumeration, smallest first.
    Exhaustive,
    /// The structured random generator.
    Random,
    /// The largest inputs that the judge allows.
    Largest,
}

/// How many cases passed, by source. `Display` writes a one-line summary.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    counts: [usize; 5],
    most_cells: usize,
}

/// An endless stream of cases, which the seed fixes. After the published examples, the other four
/// sources take turns, so that a short run reaches them all.
pub fn cases<P: Problem>(
    seed: u64,
    scope: Scope,
) -> impl Iterator<Item = (Source, P::Case)> + Send {
    let published = P::published().into_iter().map(|(case, _)| (Source::Published, case));
    let (mut traps, mut exhaustive) = (P::traps().into_iter(), P::exhaustive(scope));
    let (mut dice, mut largest) = (Dice(seed), 0..);
    let turns = (1_usize..).filter_map(move |turn| {
        // Large cases are slow, so they thin out.
        let is_largest = turn.is_multiple_of(if turn < 100 { 12 } else { 400 });
        Some(match turn % 5 {
            _ if is_largest => {
                let case = P::largest(largest.next()?, &mut Unstructured::new(&dice.bytes()));
                (Source::Largest, case)
            }
            1 | 3 => (Source::Trap, traps.next()?),
            4 => (Source::Exhaustive, exhaustive.next()?),
            _ => (Source::Random, P::generate(&mut Unstructured::new(&dice.bytes()), scope)),
        })
    });
    published.chain(turns).filter(move |(_, case)| scope.allows::<P>(case))
}

impl Source {
    #[doc(hidden)]
    pub const ALL: [Self; 5] =
        [Self::Published, Self::Trap, Self::Exhaustive, Self::Random, Self::Largest];

    /// The name in lower case, such as `trap`.
    pub fn name(self) -> &'static str {
        ["published", "trap", "exhaustive", "random", "largest"][self as usize]
    }
}

impl Coverage {
    /// The number of cases from all sources.
    pub fn total(&self) -> usize {
        self.counts.iter().sum()
    }

    /// The number of cases from one source.
    pub fn count(&self, source: Source) -> usize {
        self.counts[source as usize]
    }

    #[doc(hidden)]
    pub fn add(&mut self, source: Source, cells: usize) {
        self.counts[source as usize] += 1;
        self.most_cells = self.most_cells.max(cells);
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = Source::ALL.map(|source| format!("{} {}", self.count(source), source.name()));
        write!(f, "{} cases of up to {} cells: {}", self.total(), self.most_cells, parts.join(", "))
    }
}
