use gridjudge_engine::{Watch, catch};

use crate::Problem;

/// What a candidate did with a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply<A> {
    /// It answered.
    Answer(A),
    /// It gave no answer, for this reason.
    Failed(String),
    /// It was not given the time to answer, which is no failure.
    Skipped,
}

impl<A: PartialEq> Reply<A> {
    /// The one comparison behind tests, fuzzing, the matrix and `check`.
    pub fn contradicts(&self, expected: &A) -> bool {
        match self {
            Self::Answer(answer) => answer != expected,
            Self::Failed(_) => true,
            Self::Skipped => false,
        }
    }
}

/// Calls a closure, turning its panic into a reply.
pub fn attempt<A>(solve: impl FnOnce() -> A) -> Reply<A> {
    let failed = |panic| Reply::Failed(format!("panicked: {panic}").replace('\n', " "));
    catch(solve).map_or_else(failed, Reply::Answer)
}

/// A watch over one call, which prints these inputs if it hangs or crashes.
pub fn watch<P: Problem>(cases: &[P::Case]) -> Watch {
    let what: fn() -> String = match cases {
        [_] => || format!("{} input", P::NAME),
        _ => || format!("batch of {} inputs", P::NAME),
    };
    let cases = cases.to_vec();
    Watch::new(what, move || Vec::from_iter(cases.iter().map(P::Case::to_string)).join("\n"))
}

/// The reference's answer, which is the only one that a candidate is blamed against.
///
/// # Panics
///
/// If the quick answer differs from it, since every pass then rests on a wrong oracle.
pub fn confirmed<P: Problem>(problem: P, case: &P::Case) -> P::Answer {
    let (quick, expected) = (problem.quick_answer(case), problem.expected(case));
    assert!(
        quick == expected,
        "this is a bug in gridjudge, not in your code: its quick oracle gives {quick:?} and its \
         reference gives {expected:?} for the {} input\n{case}",
        P::NAME
    );
    expected
}
