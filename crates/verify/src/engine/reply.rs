use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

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

thread_local! {
    static IS_ATTEMPTING: Cell<bool> = const { Cell::new(false) };
    static PANIC: Cell<Option<String>> = const { Cell::new(None) };
}

/// Calls a closure, turning its panic into a reply.
pub fn attempt<A>(solve: impl FnOnce() -> A) -> Reply<A> {
    // The usual hook would print every panic met while shrinking, and libFuzzer's would abort.
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| match IS_ATTEMPTING.get() {
            true => PANIC.set(Some(info.to_string().replace('\n', " "))),
            false => usual(info),
        }));
    });

    let was_attempting = IS_ATTEMPTING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(solve));
    IS_ATTEMPTING.set(was_attempting);
    match result {
        Ok(answer) => Reply::Answer(answer),
        Err(_) => Reply::Failed(PANIC.take().unwrap_or_else(|| "panicked".to_owned())),
    }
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
