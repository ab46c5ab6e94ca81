use std::collections::BTreeSet;
use std::fmt;

use crate::Problem;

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
    /// A series through every side, every count that a solution may cap or index by, and the values
    /// and places at which it may take a shortcut.
    Sweep,
    /// A case that comes again and again, for the sake of state that a solution keeps.
    Repeat,
}

/// What passed. `Display` writes one line: the cases by source, and the heights and widths that
/// they really had.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Coverage {
    counts: [usize; Source::ALL.len() + 1],
    shapes: BTreeSet<(usize, usize)>,
    skipped: usize,
}

/// A list of sides names this many stretches, and counts the rest.
const MAX_STRETCHES: usize = 4;

impl Source {
    /// The sources of new cases.
    #[doc(hidden)]
    pub const ALL: [Self; 6] =
        [Self::Published, Self::Trap, Self::Exhaustive, Self::Random, Self::Largest, Self::Sweep];

    /// The name in lower case.
    ///
    /// ```
    /// assert_eq!(gridjudge_verify::Source::Trap.name(), "trap");
    /// ```
    pub fn name(self) -> &'static str {
        ["published", "trap", "exhaustive", "random", "largest", "sweep", "repeat"][self as usize]
    }
}

impl Coverage {
    /// The number of cases from all sources.
    ///
    /// ```
    /// use gridjudge_verify::{Problem, Sudoku, Verifier};
    ///
    /// let coverage = Verifier::new(Sudoku).cases(50).check(|case| Sudoku.expected(case)).unwrap();
    /// assert_eq!(coverage.total(), 50);
    /// ```
    pub fn total(&self) -> usize {
        self.counts.iter().sum()
    }

    /// The number of cases from one source.
    ///
    /// ```
    /// use gridjudge_verify::{Problem, Source, Sudoku, Verifier};
    ///
    /// let coverage = Verifier::new(Sudoku).cases(50).check(|case| Sudoku.expected(case)).unwrap();
    /// assert_eq!(coverage.count(Source::Published), 2);
    /// ```
    pub fn count(&self, source: Source) -> usize {
        self.counts[source as usize]
    }

    #[doc(hidden)]
    pub fn add<P: Problem>(&mut self, source: Source, case: &P::Case) {
        self.counts[source as usize] += 1;
        self.shapes.insert(P::shape(case));
    }

    pub(crate) fn skip(&mut self) {
        self.skipped += 1;
    }

    fn sides(&self, side: fn(&(usize, usize)) -> usize) -> String {
        let sides: Vec<_> = BTreeSet::from_iter(self.shapes.iter().map(side)).into_iter().collect();
        let stretches: Vec<_> = sides.chunk_by(|side, next| side + 1 == *next).collect();
        let (named, rest) = stretches.split_at(stretches.len().min(MAX_STRETCHES));
        let name = |stretch: &&[usize]| match stretch {
            [first, .., last] => format!("{first}-{last}"),
            _ => stretch[0].to_string(),
        };
        let named = named.iter().map(name).collect::<Vec<_>>().join(", ");
        match &rest.concat()[..] {
            [] => named,
            rest @ [.., last] => format!("{named} and {} more up to {last}", rest.len()),
        }
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let repeats = self.count(Source::Repeat);
        let parts = Source::ALL.map(|source| format!("{} {}", self.count(source), source.name()));
        let max_cells = self.shapes.iter().map(|(rows, columns)| rows * columns).max();
        let (total, max_cells) = (self.total() - repeats, max_cells.unwrap_or(0));
        write!(f, "{total} cases of up to {max_cells} cells: {}", parts.join(", "))?;
        if repeats > 0 {
            write!(f, "; {repeats} more calls that repeat a few cases")?;
        }
        if self.shapes.len() > 1 {
            let (heights, widths) = (self.sides(|shape| shape.0), self.sides(|shape| shape.1));
            write!(f, "; {} shapes, with heights {heights}; widths {widths}", self.shapes.len())?;
        }
        if self.skipped > 0 {
            write!(f, "; {} larger cases were skipped", self.skipped)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Coverage({self})")
    }
}
