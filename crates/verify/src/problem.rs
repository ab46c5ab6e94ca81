use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use crate::CaseError;
use crate::answer::FromDebug;
use crate::engine::{Answers, Describe, Explain, Generate, Phrase, Shrink};

/// One of the four problems: [`Cleaner`](crate::Cleaner), [`WarpRobot`](crate::WarpRobot),
/// [`Diagonal`](crate::Diagonal) or [`Sudoku`](crate::Sudoku). Or more of one than its final
/// answer: [`CleanerPath`](crate::CleanerPath), [`WarpRun`](crate::WarpRun) or
/// [`SudokuConflicts`](crate::SudokuConflicts).
///
/// Only this crate implements it. Its other supertraits serve the engine, and are not API.
pub trait Problem:
    Copy
    + Debug
    + Send
    + Sync
    + 'static
    + Sealed
    + Describe<<Self as Problem>::Case>
    + Generate<<Self as Problem>::Case>
    + Shrink<<Self as Problem>::Case>
    + Answers<<Self as Problem>::Case, <Self as Problem>::Answer>
    + Explain<<Self as Problem>::Case, <Self as Problem>::Answer>
    + Phrase<<Self as Problem>::Case, <Self as Problem>::Answer>
{
    /// A legal input. `Display` writes the judge's text, and `FromStr` reads it.
    type Case: Clone + Debug + Display + Eq + Hash + Send + Sync + FromStr<Err = CaseError>;
    /// What a solution returns.
    type Answer: Clone + Debug + Eq + Send + Sync + FromDebug;

    /// The right answer, from the naive reference.
    ///
    /// ```
    /// use gridjudge_verify::{Diagonal, Problem};
    ///
    /// assert_eq!(Diagonal.expected(&"[[1,2],[3,4],[5,6]]".parse()?), [1, 2, 3, 5, 4, 6]);
    /// # Ok::<(), gridjudge_verify::CaseError>(())
    /// ```
    fn expected(self, case: &Self::Case) -> Self::Answer;
}

/// Which inputs count as legal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scope {
    /// Only what the problem's original judge may feed a solution.
    #[default]
    Judge,
    /// Also rooms with an open border, rectangular boards, boards with no floor or many ledges,
    /// any `i32` in a matrix, and grids with more than 65,536 cells or cells in a line.
    Beyond,
}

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

pub(crate) fn read_published<P: Problem>(texts: &[(&str, &str)]) -> Vec<(P::Case, P::Answer)> {
    let read = |&(input, output): &(&str, &str)| P::parse(input).zip(P::Answer::from_debug(output));
    texts.iter().map(|texts| read(texts).expect("the published examples are well formed")).collect()
}
