//! Checks a user's closure.

mod batch;
mod candidate;
mod counterexample;
mod fuzz;
mod report;
mod snapshot;
mod state;

pub use counterexample::Counterexample;

use crate::engine::{Cases, long_suite};
use crate::{Coverage, Problem, Scope, Source};
use candidate::Candidate;
use counterexample::{Origin, function_name};

/// Compares an algorithm with the reference. The same settings always give the same cases.
///
/// If a call takes more than three seconds, its input is printed and saved, and the verifier goes
/// on waiting. On Unix, the input is also printed before a stack overflow or an abort ends the
/// process.
#[derive(Clone, Copy, Debug)]
#[must_use = "a verifier does nothing until `check` or `fuzz` is called"]
pub struct Verifier<P> {
    pub(crate) problem: P,
    seed: u64,
    pub(crate) scope: Scope,
    cases: Option<usize>,
    pub(crate) max_cells: usize,
}

impl<P: Problem> Verifier<P> {
    /// A verifier that runs the whole suite inside the judge's limits, from seed 0.
    ///
    /// ```
    /// use gridjudge_verify::{Cleaner, Verifier};
    ///
    /// assert!(Verifier::new(Cleaner).iter().any(|case| case.room().len() == 50));
    /// ```
    pub fn new(problem: P) -> Self {
        Self { problem, seed: 0, scope: Scope::Judge, cases: None, max_cells: usize::MAX }
    }

    /// Sets the seed of the random cases.
    ///
    /// ```
    /// use gridjudge_verify::{Sudoku, Verifier};
    ///
    /// let verifier = Verifier::new(Sudoku);
    /// assert!(verifier.seed(1).iter().ne(verifier.seed(2).iter()));
    /// ```
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets which inputs count as legal.
    ///
    /// ```
    /// use gridjudge_verify::{Cleaner, Scope, Verifier};
    ///
    /// assert!(Verifier::new(Cleaner).scope(Scope::Beyond).iter().any(|case| case.room().len() > 50));
    /// ```
    pub fn scope(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    /// Draws so many cases, in place of the suite. Fewer are the start of the suite, and the first
    /// 20 include every [`Source`] but `Repeat`. More are the suite followed by random cases.
    ///
    /// ```
    /// use gridjudge_verify::{Sudoku, Verifier};
    ///
    /// assert_eq!(Verifier::new(Sudoku).cases(100).iter().count(), 100);
    /// ```
    pub fn cases(self, cases: usize) -> Self {
        Self { cases: Some(cases), ..self }
    }

    /// Skips the drawn cases that have more cells, for the sake of a slow algorithm.
    ///
    /// ```
    /// use gridjudge_verify::{Verifier, WarpRobot};
    ///
    /// let verifier = Verifier::new(WarpRobot::STOP).cases(100).max_cells(25);
    /// assert!(verifier.iter().all(|case| case.board().len() <= 5));
    /// ```
    pub fn max_cells(self, max_cells: usize) -> Self {
        Self { max_cells, ..self }
    }

    /// The cases that [`Verifier::check`] runs, in its order, for a harness of your own.
    ///
    /// ```
    /// use gridjudge_verify::{Diagonal, Problem, Verifier};
    ///
    /// for case in Verifier::new(Diagonal).iter().take(50) {
    ///     assert_eq!(Diagonal.expected(&case)[0], case.matrix()[0][0]);
    /// }
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = P::Case> + Send + use<P> {
        let max_cells = self.max_cells;
        self.drawn().map(|(_, case)| case).filter(move |case| P::cells(case) <= max_cells)
    }

    /// Runs the algorithm on cases from every [`Source`].
    ///
    /// ```
    /// use gridjudge_verify::{Sudoku, Verifier};
    ///
    /// let failure = Verifier::new(Sudoku).check(|_| true).unwrap_err();
    /// assert_eq!(failure.case().board()[0][..2], ['1', '.']);
    /// ```
    ///
    /// # Errors
    ///
    /// The first wrong answer or panic, shrunk. If that case passes as the algorithm's first call,
    /// the shortest sequence of calls that could be shown to fail. On Unix, such first calls are made
    /// in a copy of this process. Elsewhere, use [`Verifier::check_fresh`] to have them made.
    ///
    /// # Panics
    ///
    /// If the settings leave no case to run, since that would prove nothing. Also if gridjudge's
    /// own two oracles disagree.
    pub fn check(
        &self,
        solve: impl FnMut(&P::Case) -> P::Answer,
    ) -> Result<Coverage, Counterexample<P>> {
        self.run(Candidate::new(self.problem, solve).with_snapshot())
    }

    /// Like [`Verifier::check`], for an algorithm that keeps state between calls. `make` returns the
    /// algorithm with its state as new. One algorithm answers all the cases. After a failure, each
    /// experiment gets a new one, so the failing sequence can always be made short.
    ///
    /// ```
    /// use std::collections::HashMap;
    ///
    /// use gridjudge_verify::{Diagonal, DiagonalCase, Problem, Verifier};
    ///
    /// let make = || {
    ///     let mut cache = HashMap::new();
    ///     // The key forgets the shape.
    ///     move |case: &DiagonalCase| {
    ///         cache.entry(case.matrix()[0][0]).or_insert_with(|| Diagonal.expected(case)).clone()
    ///     }
    /// };
    /// assert_eq!(Verifier::new(Diagonal).check_fresh(make).unwrap_err().cases().len(), 2);
    /// ```
    ///
    /// # Errors
    ///
    /// The first wrong answer or panic, with the calls that must come before it, shrunk.
    ///
    /// # Panics
    ///
    /// As [`Verifier::check`] does.
    pub fn check_fresh<Solve: FnMut(&P::Case) -> P::Answer>(
        &self,
        make: impl FnMut() -> Solve,
    ) -> Result<Coverage, Counterexample<P>> {
        self.run(Candidate::renewable(self.problem, make))
    }

    /// Calls the algorithm once, on this case, whatever the settings are. It is the body of a
    /// regression test.
    ///
    /// ```
    /// use gridjudge_verify::{Diagonal, Verifier};
    ///
    /// let case = "[[1,2],[3,4]]".parse().unwrap();
    /// Verifier::new(Diagonal).check_case(&case, |case| case.matrix().concat()).unwrap();
    /// ```
    ///
    /// # Errors
    ///
    /// The wrong answer or panic, not shrunk.
    pub fn check_case(
        &self,
        case: &P::Case,
        solve: impl FnMut(&P::Case) -> P::Answer,
    ) -> Result<(), Counterexample<P>> {
        let function = function_name(&solve);
        match Candidate::new(self.problem, solve).failure(case) {
            Some(reply) => Err(Counterexample::new(*self, Origin::Given, function, case, reply)),
            None => Ok(()),
        }
    }

    fn run(&self, mut candidate: Candidate<'_, P>) -> Result<Coverage, Counterexample<P>> {
        let mut coverage = Coverage::default();
        for (drawn, (source, case)) in (1..).zip(self.drawn()) {
            if P::cells(&case) > self.max_cells {
                coverage.skip();
            } else if let Some(reply) = candidate.failure(&case) {
                let origin = Origin::Drawn { source, drawn };
                let found = Counterexample::new(*self, origin, candidate.function, &case, reply);
                let calls = self.iter().take(coverage.total() + 1).collect();
                return Err(state::explained(found, calls, &mut candidate));
            } else {
                coverage.add::<P>(source, &case);
            }
        }
        Ok(not_empty(coverage))
    }

    fn drawn(&self) -> Cases<(Source, P::Case)> {
        let cases = long_suite::<P>(self.seed, self.scope, self.cases.is_some());
        Box::new(cases.take(self.cases.unwrap_or(usize::MAX)))
    }
}

fn not_empty(coverage: Coverage) -> Coverage {
    assert!(coverage.total() > 0, "`cases` and `max_cells` leave no case to run");
    coverage
}
