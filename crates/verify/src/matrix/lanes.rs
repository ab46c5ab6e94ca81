use std::cell::Cell;
use std::fmt;

use arbitrary::Unstructured;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};

use super::{Solver, Subject};
use crate::engine::{Reply, attempt, cases};
use crate::{Counterexample, Scope, Source};

/// How many cases every algorithm agreed on, or the first disagreement.
pub type Tally = Result<usize, Finding>;

/// A shrunk disagreement.
#[derive(Clone)]
pub struct Finding {
    /// The algorithm at fault.
    pub algorithm: &'static str,
    /// The input, as judge text.
    pub input: String,
    /// The input again, with what went wrong.
    pub report: String,
}

/// The lanes of one problem under one reading of its rules.
pub trait Lanes: Send + Sync {
    /// The problem's name.
    fn problem(&self) -> &'static str;
    /// The reading, or nothing.
    fn variant(&self) -> &'static str;
    /// The algorithms that every lane runs.
    fn algorithms(&self) -> Vec<&'static str>;
    /// The algorithms that this CPU lacks.
    fn unavailable(&self) -> Vec<&'static str>;

    /// The published answers.
    fn examples(&self) -> Tally;
    /// Every small case.
    fn exhaustive(&self, deep: bool) -> Tally;
    /// `count` cases from proptest and as many from the five sources, each with the laws.
    fn property(&self, seed: u64, count: usize, deep: bool) -> Tally;
    /// The case that a fuzzer's bytes stand for.
    fn fuzz(&self, data: &[u8]) -> Tally;
    /// A saved finding.
    fn replay(&self, text: &str) -> Tally;
    /// For each known mistake, after how many cases it differs from every algorithm, if it does.
    fn mistakes(&self, seed: u64) -> Vec<(&'static str, Option<usize>)>;
}

/// A problem's algorithms, set against the reference.
#[expect(missing_debug_implementations, reason = "it holds closures")]
pub struct Differential<P: Subject> {
    problem: P,
    solvers: Vec<Solver<P>>,
}

/// A mistake that survives this many cases counts as missed.
const MISTAKE_CASES: usize = 2000;

impl<P: Subject> Differential<P> {
    /// With the algorithms of the problem's crate.
    pub fn new(problem: P) -> Self {
        Self { problem, solvers: problem.solvers() }
    }

    /// Adds an algorithm, so that tests can show that the lanes catch a wrong one.
    #[must_use]
    pub fn with(mut self, solver: Solver<P>) -> Self {
        self.solvers.push(solver);
        self
    }

    fn compare(&self, case: &P::Case, expected: &P::Answer, with_laws: bool) -> Tally {
        for (number, Solver { name, solve }) in self.solvers.iter().enumerate() {
            let mut solve = |case: &P::Case| {
                // Traces belong to the crate, not to an algorithm, so once is enough.
                if number == 0 {
                    self.problem.assert_details(case);
                }
                let answer = solve(case);
                for other in if with_laws { P::equivalents(case) } else { Vec::new() } {
                    assert_eq!(solve(&other), answer, "on the equivalent {other}");
                }
                answer
            };
            let reply = attempt(|| solve(case));
            if reply.contradicts(expected) {
                let failure = (case.clone(), reply);
                let shrunk =
                    Counterexample::shrunk(self.problem, Scope::Beyond, failure, &mut solve);
                let input = shrunk.as_ref().map_or(case, Counterexample::case).to_string();
                let unshrunk = || format!("{input}\nexpected {expected:?}");
                let report = shrunk.as_ref().map_or_else(unshrunk, Counterexample::to_string);
                return Err(Finding { algorithm: name, input, report });
            }
        }
        Ok(1)
    }

    fn check(&self, case: &P::Case, with_laws: bool) -> Tally {
        self.compare(case, &self.problem.expected(case), with_laws)
    }
}

impl<P: Subject> Lanes for Differential<P> {
    fn problem(&self) -> &'static str {
        P::NAME
    }

    fn variant(&self) -> &'static str {
        self.problem.variant()
    }

    fn algorithms(&self) -> Vec<&'static str> {
        self.solvers.iter().map(|solver| solver.name).collect()
    }

    fn unavailable(&self) -> Vec<&'static str> {
        P::unavailable()
    }

    fn examples(&self) -> Tally {
        let compare = |(case, answer): &(P::Case, P::Answer)| {
            self.check(case, false).and(self.compare(case, answer, true))
        };
        P::published().iter().map(compare).sum()
    }

    fn exhaustive(&self, deep: bool) -> Tally {
        P::enumeration(deep).map(|case| self.check(&case, false)).sum()
    }

    fn property(&self, seed: u64, count: usize, deep: bool) -> Tally {
        let config = Config {
            cases: count as u32,
            rng_seed: RngSeed::Fixed(seed),
            failure_persistence: None,
            // Our own shrinker has done that.
            max_shrink_iters: 0,
            ..Config::default()
        };
        let (compared, finding) = (Cell::new(0), Cell::new(None));
        let result = TestRunner::new(config).run(&P::strategy(), |case| {
            compared.set(compared.get() + 1);
            self.check(&case, true).map(drop).map_err(|disagreement| {
                finding.set(Some(disagreement));
                TestCaseError::fail("a disagreement")
            })
        });
        if let Err(TestError::Abort(reason) | TestError::Fail(reason, _)) = result {
            return Err(finding.take().unwrap_or_else(|| Finding::other(reason.to_string())));
        }

        // The reference takes many seconds on the later designs among the largest warp boards.
        let mut largest = 0..if deep { 100 } else { 4 };
        let sourced = cases::<P>(seed, Scope::Beyond).take(count);
        let sourced =
            sourced.filter(|(source, _)| *source != Source::Largest || largest.next().is_some());
        Ok(compared.get() + sourced.map(|(_, case)| self.check(&case, true)).sum::<Tally>()?)
    }

    fn fuzz(&self, data: &[u8]) -> Tally {
        self.check(&P::generate(&mut Unstructured::new(data), Scope::Beyond), false)
    }

    fn replay(&self, text: &str) -> Tally {
        let unreadable = || Finding::other(format!("not a {} input: {text}", P::NAME));
        self.check(&P::parse(text).ok_or_else(unreadable)?, true)
    }

    fn mistakes(&self, seed: u64) -> Vec<(&'static str, Option<usize>)> {
        let caught_after = |id| {
            let is_caught = |(_, case): (Source, P::Case)| {
                // On large cases a model gives up, which must not count as being caught.
                let reply = match self.problem.predict(id, &case) {
                    Some(answer) => Reply::Answer(answer),
                    None if P::cells(&case) <= 100 => Reply::Failed(String::new()),
                    None => Reply::Skipped,
                };
                self.solvers.iter().all(|solver| reply.contradicts(&(solver.solve)(&case)))
            };
            Some(cases::<P>(seed, Scope::Judge).take(MISTAKE_CASES).position(is_caught)? + 1)
        };
        P::MISTAKES.iter().map(|mistake| (mistake.id, caught_after(mistake.id))).collect()
    }
}

impl Finding {
    /// A failure of the harness rather than of an algorithm.
    pub fn other(report: String) -> Self {
        Self { algorithm: "", input: String::new(), report }
    }
}

impl fmt::Debug for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.algorithm.is_empty() {
            write!(f, "`{}` disagrees on this ", self.algorithm)?;
        }
        f.write_str(&self.report)
    }
}
