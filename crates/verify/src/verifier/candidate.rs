use std::slice;

use super::counterexample::function_name;
use super::snapshot::Snapshot;
use crate::Problem;
use crate::engine::{Reply, Unfinished, attempt, watch};

type Solve<'a, P> = Box<dyn FnMut(&<P as Problem>::Case) -> <P as Problem>::Answer + 'a>;

/// A user's algorithm, called so that neither a panic nor a hang loses the input.
pub(super) struct Candidate<'a, P: Problem> {
    problem: P,
    solve: Solve<'a, P>,
    fresh: Fresh<'a, P>,
    pub(super) function: &'static str,
    /// False while the caller watches over many calls at once.
    pub(super) is_watched: bool,
}

/// How to get the algorithm as it was before its first call.
enum Fresh<'a, P: Problem> {
    Never,
    Make(Box<dyn FnMut() -> Solve<'a, P> + 'a>),
    Snapshot(Snapshot<P>),
}

impl<'a, P: Problem> Candidate<'a, P> {
    pub(super) fn new(problem: P, solve: impl FnMut(&P::Case) -> P::Answer + 'a) -> Self {
        let function = function_name(&solve);
        Self { problem, solve: Box::new(solve), fresh: Fresh::Never, function, is_watched: true }
    }

    pub(super) fn renewable<S: FnMut(&P::Case) -> P::Answer + 'a>(
        problem: P,
        mut make: impl FnMut() -> S + 'a,
    ) -> Self {
        let first = Self::new(problem, make());
        Self { fresh: Fresh::Make(Box::new(move || Box::new(make()))), ..first }
    }

    pub(super) fn with_snapshot(mut self) -> Self {
        let snapshot = Snapshot::take(|case| attempt(|| (self.solve)(case)));
        Self { fresh: Fresh::Snapshot(snapshot), ..self }
    }

    /// Whether a fresh state costs no more than a call.
    pub(super) fn is_renewable(&self) -> bool {
        matches!(self.fresh, Fresh::Make(_))
    }

    pub(super) fn ask(&mut self, case: &P::Case) -> Reply<P::Answer> {
        let mut call = || attempt(|| (self.solve)(case));
        if self.is_watched { watch::<P>(slice::from_ref(case)).over(call) } else { call() }
    }

    /// The reply, if it is wrong.
    pub(super) fn failure(&mut self, case: &P::Case) -> Option<Reply<P::Answer>> {
        Some(self.ask(case)).filter(|reply| reply.contradicts(&self.problem.quick_answer(case)))
    }

    /// The reply to the last of these calls, if it is wrong when they are the first ever made.
    pub(super) fn fresh_failure(
        &mut self,
        cases: &[P::Case],
    ) -> Result<Option<Reply<P::Answer>>, Unfinished> {
        let reply = match &mut self.fresh {
            Fresh::Never => None,
            Fresh::Snapshot(snapshot) => snapshot.last_reply(cases),
            Fresh::Make(make) => {
                self.solve = make();
                cases.iter().fold(None, |_, case| Some(self.ask(case)))
            }
        };
        let (reply, case) = reply.zip(cases.last()).ok_or(Unfinished)?;
        Ok(reply.contradicts(&self.problem.quick_answer(case)).then_some(reply))
    }
}
