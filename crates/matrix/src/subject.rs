//! What the matrix needs to know about a problem's crate.

use std::fmt::Debug;
use std::{iter, slice};

use gridjudge_verify::Problem;
use gridjudge_verify::engine::{Cases, first_difference};
use gridjudge_verify::internal::{Dice, recipe};
use proptest::strategy::BoxedStrategy;

pub(crate) trait Subject: Problem {
    /// An entry in the crate's list of algorithms.
    type Algorithm: Copy + Send + Sync;
    type Bug: Planted;

    /// A lane tries every option on one case in so many, and one choice of them on the others.
    const EVERY_OPTION_ONCE_IN: usize = 1;
    /// While fuzzing, a larger case is spared the thorough checks.
    const MAX_THOROUGH_FUZZED_CELLS: usize = usize::MAX;
    /// The planted bugs that only a designed case shows, which no fuzzer is expected to find.
    const UNFUZZED: &[Self::Bug] = &[];

    /// The reading of the rules, if there are several.
    fn variant(self) -> &'static str {
        ""
    }

    fn algorithms() -> Vec<(&'static str, Self::Algorithm)>;

    /// The algorithms that cannot run on this CPU.
    fn unavailable() -> Vec<&'static str> {
        Vec::new()
    }

    /// Asserts everything that one algorithm returns.
    fn assert_algorithm(
        self,
        solver: Solver<Self>,
        case: &Self::Case,
        expected: &Self::Answer,
        options: Options,
    );

    /// Asserts all the crate's other public functions: constructors, traces, orders and conflicts.
    fn assert_functions(
        self,
        bug: Self::Bug,
        case: &Self::Case,
        expected: &Self::Answer,
        options: Options,
    );

    /// Asserts that the crate's reusable runner, if it has one, outlasts a 16-bit count of runs.
    fn assert_many_runs(self, _case: &Self::Case) {}

    /// Asserts that the crate's parsers, if it has any, read any bytes faithfully.
    fn assert_parsers(_data: &[u8]) {}

    /// Cases that must have the same answer, by a law that needs no oracle.
    fn equivalents(_case: &Self::Case) -> Vec<Self::Case> {
        Vec::new()
    }

    /// Cases whose answers show what this one's answer hides.
    fn runners_up(self, _case: &Self::Case) -> Vec<Self::Case> {
        Vec::new()
    }

    /// The cases of the exhaustive lane: every small one, and those at the crate's `BOUNDARIES`.
    fn enumeration(deep: bool) -> Cases<Self::Case>;

    /// A plain source of cases, which shares nothing with the structured generator.
    fn strategy() -> BoxedStrategy<Self::Case>;
}

#[derive(Clone, Copy)]
pub(crate) enum Solver<P: Subject> {
    Crate(P::Algorithm),
    Planted(P::Bug),
}

/// Bugs of the kinds that optimised code has, which show that the comparison can fail.
pub(crate) trait Planted: Copy + PartialEq + Send + Sync + 'static {
    /// No bug. It must pass, or catching the others would mean nothing.
    const FLAWLESS: Self;
    const IN_ALGORITHMS: &[(&str, Self)];
    const IN_FUNCTIONS: &[(&str, Self)];
}

/// Declares a problem's `Bug`.
macro_rules! planted {
    (algorithms: $($in_algorithm:ident),+; functions: $($in_function:ident),+ $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Bug { Flawless, $($in_algorithm,)+ $($in_function,)+ }

        impl $crate::subject::Planted for Bug {
            const FLAWLESS: Self = Self::Flawless;
            const IN_ALGORITHMS: &[(&str, Self)] =
                &[$((stringify!($in_algorithm), Self::$in_algorithm)),+];
            const IN_FUNCTIONS: &[(&str, Self)] =
                &[$((stringify!($in_function), Self::$in_function)),+];
        }
    };
}
pub(crate) use planted;

/// How a crate is called on a case. `Every` includes whatever a choice could, where it can afford to.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Options {
    Every,
    /// The first byte belongs to the matrix, and the other three to the problem.
    Chosen([u8; 4]),
}

impl Options {
    pub(crate) const READING: usize = 0;
    /// The least first byte that asks for thorough checks.
    const THOROUGH: u8 = 192;

    /// Format 1 has no options, and so stands for them all.
    pub(crate) fn of(data: &[u8]) -> Self {
        recipe(data).map_or(Self::Every, |recipe| Self::Chosen(recipe.options()))
    }

    pub(crate) fn random(dice: &mut Dice) -> Self {
        Self::Chosen([(); 4].map(|()| dice.below(256) as u8))
    }

    /// All the values, or the one that this byte chooses.
    pub(crate) fn among<T>(self, byte: usize, values: &[T]) -> &[T] {
        match self {
            Self::Every => values,
            Self::Chosen(bytes) => {
                slice::from_ref(&values[usize::from(bytes[byte]) % values.len()])
            }
        }
    }

    /// Whether to make the checks that cost much more than the algorithms do.
    pub(crate) fn is_thorough(self) -> bool {
        !matches!(self, Self::Chosen([..Self::THOROUGH, ..]))
    }

    /// The same choices, without those checks.
    pub(crate) fn quick(mut self) -> Self {
        if let Self::Chosen([first, ..]) = &mut self {
            *first %= Self::THOROUGH;
        }
        self
    }
}

/// Like `assert_eq!`, but it names the first difference instead of printing two long lists.
#[track_caller]
pub(crate) fn assert_same<T: PartialEq + Debug>(actual: &[T], expected: &[T], what: impl Debug) {
    if actual != expected {
        let index = first_difference(actual, expected);
        let (actual, expected) = (actual.get(index), expected.get(index));
        panic!("{what:?}: item {index} is {actual:?}, and should be {expected:?}");
    }
}

/// Makes the `long` run again after each period of an 8-bit or 16-bit counter, with the `short` one
/// between. Each is a start and its right result.
pub(crate) fn assert_after_wraps<Start: Copy + Debug>(
    [short, long]: [(Start, usize); 2],
    mut run: impl FnMut(Start) -> usize,
) {
    let periods = [1, 255, 256, 65_535, 65_536].into_iter();
    let runs = periods.flat_map(|period| iter::repeat_n(short, period - 1).chain([long]));
    for (number, (start, expected)) in (1..).zip(runs) {
        assert_eq!(run(start), expected, "run {number} of one runner, from {start:?}");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "run 131583 of one runner")]
    fn a_runner_with_a_16_bit_stamp_is_caught() {
        let (mut stamps, mut stamp) = ([None; 2], 0_u16);
        assert_after_wraps([(0, 1), (1, 1)], |cell: usize| {
            stamp = stamp.wrapping_add(1);
            usize::from(stamps[cell].replace(stamp) != Some(stamp))
        });
    }
}
