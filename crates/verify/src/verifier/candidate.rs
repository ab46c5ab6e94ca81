use super::counterexample::function_name;
use crate::Problem;
use crate::engine::{Reply, attempt};
use crate::watch::Watch;

type Solve<'a, P> = Box<dyn FnMut(&<P as Problem>::Case) -> <P as Problem>::Answer + 'a>;

/// A user's algorithm, called so that neither a panic nor a hang loses the input.
pub(super) struct Candidate<'a, P: Problem> {
    problem: P,
    solve: Solve<'a, P>,
    make: Option<Box<dyn FnMut() -> Solve<'a, P> + 'a>>,
    pub(super) function: &'static str,
    /// False while the caller watches over many calls at once.
    pub(super) is_watched: bool,
}

impl<'a, P: Problem> Candidate<'a, P> {
    pub(super) fn new(problem: P, solve: impl FnMut(&P::Case) -> P::Answer + 'a) -> Self {
        let function = function_name(&solve);
        Self { problem, solve: Box::new(solve), make: None, function, is_watched: true }
    }

    pub(super) fn renewable<S: FnMut(&P::Case) -> P::Answer + 'a>(
        problem: P,
        mut make: impl FnMut() -> S + 'a,
    ) -> Self {
        let first = Self::new(problem, make());
        Self { make: Some(Box::new(move || Box::new(make()))), ..first }
    }

    /// Gives the algorithm new state, and says whether that is possible.
    pub(super) fn renew(&mut self) -> bool {
        self.make.as_mut().map(|make| self.solve = make()).is_some()
    }

    pub(super) fn ask(&mut self, case: &P::Case) -> Reply<P::Answer> {
        let mut call = || attempt(|| (self.solve)(case));
        if self.is_watched { Watch::of::<P>(case).over(call) } else { call() }
    }

    /// The reply, if it is wrong.
    pub(super) fn failure(&mut self, case: &P::Case) -> Option<Reply<P::Answer>> {
        Some(self.ask(case)).filter(|reply| reply.contradicts(&self.problem.quick_answer(case)))
    }

    /// The wrong reply to the last of several calls.
    pub(super) fn last_failure(&mut self, cases: &[P::Case]) -> Option<Reply<P::Answer>> {
        let (last, earlier) = cases.split_last()?;
        earlier.iter().for_each(|case| drop(self.ask(case)));
        self.failure(last)
    }
}
