use std::fmt;

use crate::engine::{Probe, Reply, Shrinker, attempt, cases, confirmed, suite};
use crate::{Coverage, Minimality, Problem, Scope};

/// Compares an algorithm with the reference. The same settings always give the same cases.
#[derive(Clone, Copy, Debug)]
#[must_use = "a verifier does nothing until `check` or `fuzz` is called"]
pub struct Verifier<P> {
    problem: P,
    seed: u64,
    scope: Scope,
    cases: Option<usize>,
    max_cells: usize,
}

/// A shrunk input on which an algorithm is wrong or panics.
///
/// `Debug` writes the same report as `Display`, so that `unwrap` and `?` show it in a test.
#[derive(Clone)]
pub struct Counterexample<P: Problem> {
    case: P::Case,
    expected: P::Answer,
    reply: Reply<P::Answer>,
    minimality: Minimality,
}

impl<P: Problem> Verifier<P> {
    /// A verifier that runs 2,000 cases inside the judge's limits, from seed 0.
    pub fn new(problem: P) -> Self {
        Self { problem, seed: 0, scope: Scope::Judge, cases: None, max_cells: usize::MAX }
    }

    /// Sets the seed of the random cases.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets which inputs count as legal.
    pub fn scope(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    /// Sets how many cases [`Verifier::check`] draws. The first 20 include all five sources.
    pub fn cases(self, cases: usize) -> Self {
        Self { cases: Some(cases), ..self }
    }

    /// Skips the drawn cases that have more cells, for the sake of a slow algorithm.
    pub fn max_cells(self, max_cells: usize) -> Self {
        Self { max_cells, ..self }
    }

    /// Runs the algorithm on cases from all five [sources](crate::Source).
    ///
    /// # Errors
    ///
    /// The first wrong answer or panic, shrunk.
    ///
    /// # Panics
    ///
    /// If the settings leave no case to run, since that would prove nothing.
    pub fn check(
        &self,
        mut solve: impl FnMut(&P::Case) -> P::Answer,
    ) -> Result<Coverage, Counterexample<P>> {
        let mut coverage = Coverage::default();
        let drawn: crate::engine::Cases<_> = match self.cases {
            Some(count) => Box::new(cases::<P>(self.seed, self.scope).take(count)),
            None => Box::new(suite::<P>(self.seed, self.scope)),
        };
        for (source, case) in drawn {
            if P::cells(&case) <= self.max_cells {
                self.check_case(&case, &mut solve)?;
                coverage.add::<P>(source, &case);
            } else {
                coverage.skip();
            }
        }
        assert!(coverage.total() > 0, "`cases` and `max_cells` leave no case to run");
        Ok(coverage)
    }

    /// Runs the algorithm on the one case that a fuzzer's bytes stand for. Any bytes will do.
    ///
    /// # Panics
    ///
    /// With the shrunk counterexample, if the algorithm is wrong or panics.
    pub fn fuzz(&self, data: &[u8], mut solve: impl FnMut(&P::Case) -> P::Answer) {
        let case = crate::bytes::case::<P>(data, self.scope);
        if P::cells(&case) <= self.max_cells
            && let Err(counterexample) = self.check_case(&case, &mut solve)
        {
            panic!("{counterexample}");
        }
    }

    fn check_case(
        &self,
        case: &P::Case,
        solve: &mut impl FnMut(&P::Case) -> P::Answer,
    ) -> Result<(), Counterexample<P>> {
        let reply = crate::watch::Watch::of::<P>(case).over(|| attempt(|| solve(case)));
        if !reply.contradicts(&self.problem.screen(case)) {
            return Ok(());
        }
        Counterexample::shrunk(self.problem, self.scope, (case.clone(), reply), solve)
            .map_or(Ok(()), Err)
    }
}

impl<P: Problem> Counterexample<P> {
    /// The input.
    pub fn case(&self) -> &P::Case {
        &self.case
    }

    /// The reference's answer.
    pub fn expected(&self) -> &P::Answer {
        &self.expected
    }

    /// The algorithm's answer, or `None` if it panicked.
    pub fn actual(&self) -> Option<&P::Answer> {
        match &self.reply {
            Reply::Answer(answer) => Some(answer),
            _ => None,
        }
    }

    /// How small the input is known to be.
    pub fn minimality(&self) -> Minimality {
        self.minimality
    }

    /// Shrinks a failure. `None` if the reference does not confirm it.
    pub(crate) fn shrunk(
        problem: P,
        scope: Scope,
        (case, mut reply): (P::Case, Reply<P::Answer>),
        solve: &mut impl FnMut(&P::Case) -> P::Answer,
    ) -> Option<Self> {
        let shrinker = Shrinker { scope, batch: 1, enumerated: 30_000 };
        let (case, minimality) = shrinker.shrink::<P>(case, |batch| {
            let latest = attempt(|| solve(&batch[0]));
            if !latest.contradicts(&problem.screen(&batch[0])) {
                return Probe::Passes;
            }
            reply = latest;
            Probe::Fails(0)
        });
        let expected = confirmed(problem, &case);
        reply.contradicts(&expected).then_some(Self { case, expected, reply, minimality })
    }
}

impl<P: Problem> fmt::Display for Counterexample<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { case, expected, reply, minimality } = self;
        write!(f, "{} input (minimal: {minimality}):\n{case}\nexpected {expected:?}, ", P::NAME)?;
        match reply {
            Reply::Answer(answer) => write!(f, "got {answer:?}"),
            Reply::Failed(reason) => write!(f, "but it {reason}"),
            Reply::Skipped => f.write_str("got nothing"),
        }
    }
}

impl<P: Problem> fmt::Debug for Counterexample<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<P: Problem> std::error::Error for Counterexample<P> {}
