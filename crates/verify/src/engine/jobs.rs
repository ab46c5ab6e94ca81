//! What the engine needs to know about a problem, with one trait for each job.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use super::{Mistake, Walk};
use crate::Scope;
use crate::bytes::{Reader, Recipe};
use crate::dice::Dice;

/// What a case is.
pub trait Describe<Case: FromStr> {
    /// The problem's name on the command line.
    const NAME: &'static str;

    /// Reads what `Display` wrote.
    fn parse(text: &str) -> Option<Case> {
        text.parse().ok()
    }
    /// The rows and columns.
    fn shape(case: &Case) -> (usize, usize);
    /// The rows times the columns.
    fn cells(case: &Case) -> usize {
        let (rows, columns) = Self::shape(case);
        rows * columns
    }
    /// The judge limit that a case breaks, if any.
    fn broken_limit(case: &Case) -> Option<&'static str>;
}

/// Right answers, besides the reference's.
pub trait Answers<Case, Answer> {
    /// The problem's published examples.
    fn published() -> Vec<(Case, Answer)>;
    /// The right answer, quickly, from code that shares nothing with the problem's crate. Nobody is
    /// blamed before [`confirmed`](super::confirmed) has asked the reference.
    fn quick_answer(self, case: &Case) -> Answer;
}

/// Where cases come from.
pub trait Generate<Case: Clone> {
    /// Likeliest to fail first. Some may be beyond the judge's limits.
    fn traps() -> Vec<Case>;
    /// By rising size.
    fn exhaustive(scope: Scope) -> Cases<Case>;
    /// Every side, and every count that a solution may cap or index by. The cases of one group are
    /// run one after another, for the sake of state that a solution keeps. Cheap groups come first.
    fn sweep(dice: &mut Dice, scope: Scope) -> Cases<Vec<Case>>;
    /// Cases for the bugs that depend on one value, one place or the call before. Neighbours in
    /// the list often differ in one cell.
    fn variations(dice: &mut Dice, scope: Scope) -> Cases<Case>;
    /// Cases that come back when a counter has wrapped.
    fn comebacks() -> Vec<Comeback<Case>> {
        vec![Comeback::of_largest::<Self>(&Self::traps()[..4])]
    }
    /// The first few numbers give designed cases, and the rest random ones.
    fn largest(number: usize, data: &mut Reader<'_>) -> Case;
    /// The case that bytes stand for in format 1. Stored inputs depend on it.
    fn generate(data: &mut Reader<'_>, scope: Scope) -> Case;
    /// The case that bytes stand for in format 2. Stored inputs depend on it.
    fn follow(recipe: &Recipe<'_>, scope: Scope) -> Case;
}

/// A case that is asked again after many others. They leave alone some of the cells that it needs,
/// so whatever it has stamped there is still in place.
#[derive(Debug)]
pub struct Comeback<Case> {
    pub(crate) case: Case,
    /// Small cases, which take turns. A wrong step must show in their answers.
    pub(crate) between: Vec<Case>,
}

impl<Case: Clone> Comeback<Case> {
    pub(crate) fn of_largest<G: Generate<Case> + ?Sized>(between: &[Case]) -> Self {
        Self { case: G::largest(0, &mut Reader(&[])), between: between.to_vec() }
    }

    /// The twins are one design in two places, so every call takes the same work. A count of runs or
    /// steps then comes round when a count of calls does.
    pub(crate) fn of_twins([case, twin]: [Case; 2]) -> Self {
        Self { case, between: vec![twin] }
    }
}

/// How cases get smaller.
pub trait Shrink<Case> {
    /// What shrinking lowers: the size, then measures of clutter.
    fn weight(case: &Case) -> [usize; 3];
    /// Edits that may make a case simpler, boldest first.
    fn simpler(case: &Case) -> Edits<'_, Case>;
    /// Whether [`Generate::exhaustive`] holds every legal case below this size.
    fn is_exhaustive_below(size: usize, scope: Scope) -> bool;
}

/// What can be said about a failure.
pub trait Explain<Case, Answer> {
    /// The mistakes that people are known to make.
    const MISTAKES: &'static [Mistake];

    /// The right run, from the problem's own crate.
    fn walk(self, case: &Case) -> Walk;
    /// What a known mistake answers, or `None` if it fails somehow. An unknown id changes no rule.
    fn predict(self, mistake: &str, case: &Case) -> Option<Answer>;
    /// A right run and the mistaken one to set beside it.
    fn contrast(self, mistake: &str, case: &Case) -> [Walk; 2];
}

/// How a verifier's report puts things.
pub trait Phrase<Case: Display, Answer: Debug>: Debug + Sized {
    /// The problem, as Rust code.
    fn code(self) -> String {
        format!("{self:?}")
    }
    /// A case, as Rust code.
    fn case_code(case: &Case) -> String {
        format!("{:?}.parse().unwrap()", case.to_string())
    }
    /// A case, for people.
    fn picture(case: &Case) -> String {
        case.to_string()
    }
    /// Where two answers differ.
    fn difference(self, _case: &Case, expected: &Answer, actual: &Answer) -> String {
        format!("The answer differs: expected {expected:?}, got {actual:?}.")
    }
}

/// The length of what two lists have in common at their start.
pub fn first_difference<T: PartialEq>(first: &[T], second: &[T]) -> usize {
    first.iter().zip(second).take_while(|(one, other)| one == other).count()
}

/// A list that is made as it is read.
pub type Cases<Case> = Box<dyn Iterator<Item = Case> + Send>;

/// Each edit builds its valid case only when called, so passing over one costs nothing.
pub type Edits<'a, Case> = Box<dyn Iterator<Item = gridjudge_engine::Step<'a, Case>> + 'a>;

/// One edit for each of the choices.
pub(crate) fn edits<'a, Choice: 'a, Case>(
    choices: impl IntoIterator<Item = Choice> + 'a,
    edit: impl Fn(Choice) -> Option<Case> + Copy + 'a,
) -> Edits<'a, Case> {
    Box::new(choices.into_iter().map(move |choice| Box::new(move || edit(choice)) as _))
}
