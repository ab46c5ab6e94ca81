use std::fmt::{Debug, Display};
use std::hash::Hash;

use arbitrary::Unstructured;

use crate::engine::{Mistake, Walk};

/// One of the four problems: [`Cleaner`](crate::Cleaner), [`WarpRobot`](crate::WarpRobot),
/// [`Diagonal`](crate::Diagonal) or [`Sudoku`](crate::Sudoku). Only this crate implements it.
pub trait Problem: Copy + Debug + Send + Sync + 'static + Sealed {
    /// A legal input. `Display` writes the judge's text.
    type Case: Clone + Debug + Display + Eq + Hash + Send + Sync;
    /// What a solution returns.
    type Answer: Clone + Debug + Eq + Send + Sync;

    /// The right answer, from the naive reference.
    fn expected(self, case: &Self::Case) -> Self::Answer;

    // The rest is what the engine needs to know. It is not API.

    #[doc(hidden)]
    const NAME: &'static str;
    #[doc(hidden)]
    const MISTAKES: &'static [Mistake];

    /// The right answer, quickly. Nobody is blamed before `expected` has confirmed it.
    #[doc(hidden)]
    fn screen(self, case: &Self::Case) -> Self::Answer {
        self.expected(case)
    }
    /// Reads what `Display` wrote.
    #[doc(hidden)]
    fn parse(text: &str) -> Option<Self::Case>;
    #[doc(hidden)]
    fn cells(case: &Self::Case) -> usize;
    /// The judge limit that a case breaks, if any.
    #[doc(hidden)]
    fn broken_limit(case: &Self::Case) -> Option<&'static str>;

    #[doc(hidden)]
    fn published() -> Vec<(Self::Case, Self::Answer)>;
    /// Likeliest to fail first. Some may be beyond the judge's limits.
    #[doc(hidden)]
    fn traps() -> Vec<Self::Case>;
    /// By rising size.
    #[doc(hidden)]
    fn exhaustive(scope: Scope) -> Cases<Self>;
    /// Whether `exhaustive` holds every legal case below this size.
    #[doc(hidden)]
    fn is_exhaustive_below(size: usize, scope: Scope) -> bool;
    #[doc(hidden)]
    fn generate(data: &mut Unstructured<'_>, scope: Scope) -> Self::Case;
    /// The first few numbers give designed cases, and the rest random ones.
    #[doc(hidden)]
    fn largest(number: usize, data: &mut Unstructured<'_>) -> Self::Case;

    /// What shrinking lowers: the size, then measures of clutter.
    #[doc(hidden)]
    fn weight(case: &Self::Case) -> [usize; 3];
    /// Valid cases that may be simpler, boldest first.
    #[doc(hidden)]
    fn simpler(case: &Self::Case) -> Cases<Self>;

    /// The right run, from the problem's own crate.
    #[doc(hidden)]
    fn walk(self, case: &Self::Case) -> Walk;
    /// What a known mistake answers, or `None` if it fails somehow. An unknown id changes no rule.
    #[doc(hidden)]
    fn predict(self, mistake: &str, case: &Self::Case) -> Option<Self::Answer>;
    /// A right run and the mistaken one to set beside it.
    #[doc(hidden)]
    fn contrast(self, mistake: &str, case: &Self::Case) -> [Walk; 2];
}

/// Which inputs count as legal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scope {
    /// Only what the problem's original judge may feed a solution.
    #[default]
    Judge,
    /// Also rooms with an open border, rectangular boards, boards with no floor or many ledges,
    /// larger grids, and any `i32` in a matrix.
    Beyond,
}

pub(crate) type Cases<P> = Box<dyn Iterator<Item = <P as Problem>::Case> + Send>;

/// No other crate can name this.
pub trait Sealed {}

impl Scope {
    pub(crate) fn allows<P: Problem>(self, case: &P::Case) -> bool {
        self == Self::Beyond || P::broken_limit(case).is_none()
    }
}

/// The input and output text of published examples.
macro_rules! published {
    ($folder:literal: $($name:literal),+) => {
        [$((
            include_str!(concat!("../../published/", $folder, "/", $name, ".in")),
            include_str!(concat!("../../published/", $folder, "/", $name, ".out")).trim(),
        )),+]
    };
}
pub(crate) use published;

pub(crate) fn read_published<P: Problem>(
    texts: &[(&str, &str)],
    answer: impl Fn(&str) -> Option<P::Answer>,
) -> Vec<(P::Case, P::Answer)> {
    let read = |&(input, output): &(&str, &str)| P::parse(input).zip(answer(output));
    texts.iter().map(|texts| read(texts).expect("the published examples are well formed")).collect()
}
