//! The one comparison that real algorithms and planted bugs go through, in every lane.

use std::time::Duration;
use std::{fmt, slice};

use gridjudge_verify::Scope;
use gridjudge_verify::engine::{Probe, Reply, Shrinker, attempt, confirmed, watch};

use crate::subject::{Options, Planted, Solver, Subject};

/// A disagreement, as it was found.
#[derive(Clone)]
pub struct Finding {
    /// The algorithm at fault, or nothing for a failure of the harness.
    pub algorithm: &'static str,
    /// The input, as judge text.
    pub input: String,
    reason: String,
    /// The input's shape, and how small it is known to be.
    size: String,
    options: Options,
}

/// A problem's algorithms and functions, set against the reference.
pub(crate) struct Differential<P: Subject> {
    pub(crate) problem: P,
    pub(crate) entrants: Vec<(&'static str, Entrant<P>)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Entrant<P: Subject> {
    Algorithm(Solver<P>),
    Functions(P::Bug),
}

/// No case takes the crates a hundredth of this.
const HANG: Duration = Duration::from_secs(120);
/// A finding with a longer input is printed without it.
const MAX_PRINTED: usize = 6000;

impl<P: Subject> Differential<P> {
    pub(crate) fn new(problem: P) -> Self {
        let algorithms = P::algorithms().into_iter();
        let algorithms = algorithms
            .map(|(name, algorithm)| (name, Entrant::Algorithm(Solver::Crate(algorithm))));
        let functions = ("functions", Entrant::Functions(P::Bug::FLAWLESS));
        Self { problem, entrants: algorithms.chain([functions]).collect() }
    }

    pub(crate) fn planted() -> impl Iterator<Item = (&'static str, Entrant<P>)> {
        let algorithm = |&(name, bug)| (name, Entrant::Algorithm(Solver::Planted(bug)));
        let functions = |&(name, bug)| (name, Entrant::Functions(bug));
        P::Bug::IN_ALGORITHMS
            .iter()
            .map(algorithm)
            .chain(P::Bug::IN_FUNCTIONS.iter().map(functions))
    }

    /// Compares with the reference, and the quick oracle too.
    pub(crate) fn check(&self, case: &P::Case, options: Options) -> Result<(), Finding> {
        let expected = self.confirmed(case)?;
        watched::<P, _>(case, || self.compare(case, &expected, options))
    }

    pub(crate) fn confirmed(&self, case: &P::Case) -> Result<P::Answer, Finding> {
        match attempt(|| confirmed(self.problem, case)) {
            Reply::Answer(expected) => Ok(expected),
            failure => Err(Finding::other(format!("{failure:?}"))),
        }
    }

    pub(crate) fn compare(
        &self,
        case: &P::Case,
        expected: &P::Answer,
        options: Options,
    ) -> Result<(), Finding> {
        let equivalents = if options.is_thorough() { P::equivalents(case) } else { Vec::new() };
        self.entrants.iter().try_for_each(|&(algorithm, entrant)| {
            let is_algorithm = matches!(entrant, Entrant::Algorithm(_));
            // The costly checks are made once: the law is about the answer.
            let others = equivalents.iter().filter(|_| is_algorithm);
            let others = others.map(|other| (other, options.quick()));
            for (case, options) in [(case, options)].into_iter().chain(others) {
                if let Some(reason) = self.objection(entrant, case, expected, options) {
                    let size = size::<P>(case, "not shrunk");
                    return Err(Finding {
                        algorithm,
                        input: case.to_string(),
                        reason,
                        size,
                        options,
                    });
                }
            }
            Ok(())
        })
    }

    pub(crate) fn objection(
        &self,
        entrant: Entrant<P>,
        case: &P::Case,
        expected: &P::Answer,
        options: Options,
    ) -> Option<String> {
        let reply = attempt(|| match entrant {
            Entrant::Algorithm(solver) => {
                self.problem.assert_algorithm(solver, case, expected, options);
            }
            Entrant::Functions(bug) => self.problem.assert_functions(bug, case, expected, options),
        });
        match reply {
            Reply::Failed(reason) => Some(reason),
            _ => None,
        }
    }

    /// `None` if the finding is not an entrant's, or does not come again.
    pub(crate) fn shrunk(&self, finding: &Finding) -> Option<Finding> {
        let &(_, entrant) = self.entrants.iter().find(|(name, _)| *name == finding.algorithm)?;
        let case = P::parse(&finding.input)?;
        let objection = |case: &P::Case, options| {
            let expected = self.problem.quick_answer(case);
            watched::<P, _>(case, || self.objection(entrant, case, &expected, options))
        };
        // One choice of options is much quicker than all of them.
        let choices = (0..64_u8).map(|n| Options::Chosen([255, n, n / 2, n / 10]));
        let mut choices = choices.chain([finding.options]);
        let options = choices.find(|&options| objection(&case, options).is_some())?;
        let enumerated = if matches!(options, Options::Every) { 1000 } else { 30_000 };
        let shrinker = Shrinker { scope: Scope::Beyond, batch: 1, enumerated };
        let (case, minimality) = shrinker.shrink::<P>(case, |cases| {
            objection(&cases[0], options).map_or(Probe::Passes, |_| Probe::Fails(0))
        });
        let reason = match self.confirmed(&case) {
            Ok(expected) => self.objection(entrant, &case, &expected, options)?,
            Err(oracles_differ) => return Some(oracles_differ),
        };
        let size = size::<P>(&case, &format!("minimal: {minimality}"));
        Some(Finding { input: case.to_string(), reason, size, options, ..*finding })
    }
}

fn watched<P: Subject, T>(case: &P::Case, call: impl FnOnce() -> T) -> T {
    watch::<P>(slice::from_ref(case)).abort_after(HANG).over(call)
}

fn size<P: Subject>(case: &P::Case, minimality: &str) -> String {
    let (rows, columns) = P::shape(case);
    format!("{rows}x{columns} {} input ({minimality})", P::NAME)
}

impl Finding {
    /// A failure of the harness rather than of an algorithm.
    pub fn other(reason: String) -> Self {
        let (input, size) = Default::default();
        Self { algorithm: "", input, reason, size, options: Options::Every }
    }
}

impl fmt::Debug for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { algorithm, input, reason, size, .. } = self;
        if !algorithm.is_empty() {
            let input = if input.len() <= MAX_PRINTED { input } else { "(too long to print)" };
            writeln!(f, "`{algorithm}` disagrees on this {size}:\n{input}")?;
        }
        f.write_str(reason)
    }
}
