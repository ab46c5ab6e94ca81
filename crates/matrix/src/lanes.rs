//! The lanes: where the cases for the comparison come from.

use std::iter;

use gridjudge_verify::engine::{Reply, attempt, cases, suite};
use gridjudge_verify::internal::Dice;
use gridjudge_verify::{Scope, Source, Verifier};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::compare::{Differential, Entrant, Finding};
use crate::subject::{Options, Planted, Solver, Subject};

/// How many cases every algorithm agreed on, or the first disagreement.
pub type Tally = Result<usize, Finding>;

/// For each wrong algorithm, after how many cases it was caught, if it was.
pub type Caught = Vec<(&'static str, Option<usize>)>;

/// The lanes of one problem under one reading of its rules.
#[expect(clippy::missing_errors_doc, reason = "`Tally` says it once")]
pub trait Lanes: Send + Sync {
    /// The problem's name.
    fn problem(&self) -> &'static str;
    /// The reading, or nothing.
    fn variant(&self) -> &'static str;
    /// The algorithms that every lane runs, and `functions` for the rest of the crate.
    fn algorithms(&self) -> Vec<&'static str>;
    /// The algorithms that cannot run on this CPU.
    fn unavailable(&self) -> Vec<&'static str>;
    /// The names of the planted bugs that a fuzzer should find.
    fn bugs(&self) -> Vec<&'static str>;
    /// The same lanes with one planted bug in place of the crate.
    fn with_only(&self, bug: &str) -> Option<Box<dyn Lanes>>;

    /// The published answers.
    fn examples(&self) -> Tally;
    /// Every small case, and the sizes at which the crate changes path.
    fn exhaustive(&self, deep: bool) -> Tally;
    /// What a `Verifier` runs, inside the judge's limits and beyond them, up to `most` cases of each.
    fn suite(&self, seed: u64, most: usize) -> Tally;
    /// So many cases from proptest.
    fn property(&self, seed: u64, count: usize) -> Tally;
    /// The case that a fuzzer's bytes stand for.
    fn fuzz(&self, data: &[u8]) -> Tally;
    /// Any bytes, given to the crate's parsers.
    fn parse(&self, data: &[u8]) -> Tally;
    /// When each known mistake differs from the reference.
    fn mistakes(&self, seed: u64) -> Caught;
    /// When each planted bug is caught.
    ///
    /// # Errors
    ///
    /// If the model that the bugs are planted in is wrong without them.
    fn planted(&self, seed: u64) -> Result<Caught, Finding>;

    /// A saved finding.
    fn replay(&self, text: &str) -> Tally;
    /// A finding made small, if it is an algorithm's and comes again.
    fn shrink(&self, finding: &Finding) -> Option<Finding>;
    /// The judge text of the case that a fuzzer's bytes stand for.
    fn text(&self, data: &[u8]) -> String;
}

/// A mistake that survives this many cases counts as missed.
const MISTAKE_CASES: usize = 2000;
/// Outside the exhaustive lane, only one in ten larger cases is run with every option.
const LARGE_CELLS: usize = 1000;
/// While fuzzing, the reference judges cases up to this size, and the quick oracle larger ones.
const FUZZED_REFERENCE_CELLS: usize = 16;

impl<P: Subject> Differential<P> {
    fn decode(&self, data: &[u8]) -> P::Case {
        Verifier::new(self.problem).scope(Scope::Beyond).decode(data)
    }

    fn check_all(&self, trials: impl Iterator<Item = (P::Case, Options)>) -> Tally {
        trials.map(|(case, options)| self.check(&case, options).map(|()| 1)).sum()
    }

    fn suite_trials(&self, seed: u64, most: usize) -> impl Iterator<Item = (P::Case, Options)> {
        let inside = suite::<P>(seed, Scope::Judge).take(most);
        // The sweep beyond the limits starts with the one inside them.
        let beyond = suite::<P>(seed, Scope::Beyond).take(most);
        let beyond = beyond.filter(|(source, case)| {
            matches!(source, Source::Random | Source::Exhaustive) || P::broken_limit(case).is_some()
        });
        let cases = inside.chain(beyond).flat_map(|(source, case)| {
            let more = (source == Source::Sweep).then(|| self.problem.runners_up(&case));
            iter::once(case).chain(more.unwrap_or_default())
        });
        // These differ in their cells and not in their sizes, so one choice of options will do.
        let mut dice = Dice(seed);
        let variations = P::variations(&mut dice, Scope::Beyond).take(most);
        trials::<P>(seed, LARGE_CELLS, cases)
            .chain(variations.map(move |case| (case, Options::random(&mut dice))))
    }
}

/// Pairs cases with options. Every option on every case above `large` cells would take minutes.
fn trials<P: Subject>(
    seed: u64,
    large: usize,
    cases: impl Iterator<Item = P::Case>,
) -> impl Iterator<Item = (P::Case, Options)> {
    let mut dice = Dice(seed);
    cases.enumerate().map(move |(number, case)| {
        let is_due = number.is_multiple_of(P::EVERY_OPTION_ONCE_IN);
        let options = match is_due && (P::cells(&case) <= large || dice.percent(10)) {
            true => Options::Every,
            false => Options::random(&mut dice),
        };
        (case, options)
    })
}

impl<P: Subject> Lanes for Differential<P> {
    fn problem(&self) -> &'static str {
        P::NAME
    }

    fn variant(&self) -> &'static str {
        self.problem.variant()
    }

    fn algorithms(&self) -> Vec<&'static str> {
        self.entrants.iter().map(|&(name, _)| name).collect()
    }

    fn unavailable(&self) -> Vec<&'static str> {
        P::unavailable()
    }

    fn bugs(&self) -> Vec<&'static str> {
        let all = P::Bug::IN_ALGORITHMS.iter().chain(P::Bug::IN_FUNCTIONS);
        all.filter(|(_, bug)| !P::UNFUZZED.contains(bug)).map(|&(name, _)| name).collect()
    }

    fn with_only(&self, bug: &str) -> Option<Box<dyn Lanes>> {
        let entrant = Self::planted().find(|&(name, _)| name == bug)?;
        Some(Box::new(Self { problem: self.problem, entrants: vec![entrant] }))
    }

    fn examples(&self) -> Tally {
        let compare = |(case, answer): &(P::Case, P::Answer)| {
            if self.confirmed(case)? != *answer {
                return Err(Finding::other(format!("the reference is wrong on\n{case}")));
            }
            if let Reply::Failed(reason) = attempt(|| self.problem.assert_many_runs(case)) {
                return Err(Finding::other(format!("{reason}\non\n{case}")));
            }
            self.check(case, Options::Every).map(|()| 1)
        };
        P::published().iter().map(compare).sum()
    }

    fn exhaustive(&self, deep: bool) -> Tally {
        self.check_all(trials::<P>(0, usize::MAX, P::enumeration(deep)))
    }

    fn suite(&self, seed: u64, most: usize) -> Tally {
        self.check_all(self.suite_trials(seed, most))
    }

    fn property(&self, seed: u64, count: usize) -> Tally {
        let config = Config { rng_seed: RngSeed::Fixed(seed), ..Config::default() };
        let (mut runner, strategy) = (TestRunner::new(config), P::strategy());
        let draw = || strategy.new_tree(&mut runner).expect("no case is rejected").current();
        self.check_all(trials::<P>(seed, LARGE_CELLS, iter::repeat_with(draw).take(count)))
    }

    fn fuzz(&self, data: &[u8]) -> Tally {
        let case = self.decode(data);
        let expected = match P::cells(&case) {
            ..=FUZZED_REFERENCE_CELLS => self.problem.expected(&case),
            _ => self.problem.quick_answer(&case),
        };
        let options = Options::of(data);
        let is_huge = P::cells(&case) > P::MAX_THOROUGH_FUZZED_CELLS;
        let options = if is_huge { options.quick() } else { options };
        self.compare(&case, &expected, options).map(|()| 1).or_else(|finding| {
            self.confirmed(&case)?;
            Err(finding)
        })
    }

    fn parse(&self, data: &[u8]) -> Tally {
        match attempt(|| P::assert_parsers(data)) {
            Reply::Failed(reason) => {
                Err(Finding::other(format!("{}: {reason}", data.escape_ascii())))
            }
            _ => Ok(1),
        }
    }

    fn mistakes(&self, seed: u64) -> Caught {
        let caught_after = |id| {
            let is_caught = |(_, case): (Source, P::Case)| {
                // On large cases a model gives up, which must not count as being caught.
                let reply = match attempt(|| self.problem.predict(id, &case)) {
                    Reply::Answer(Some(answer)) => Reply::Answer(answer),
                    Reply::Answer(None) if P::cells(&case) <= 100 => Reply::Failed(String::new()),
                    _ => Reply::Skipped,
                };
                reply.contradicts(&self.problem.expected(&case))
            };
            Some(cases::<P>(seed, Scope::Judge).take(MISTAKE_CASES).position(is_caught)? + 1)
        };
        P::MISTAKES.iter().map(|mistake| (mistake.id, caught_after(mistake.id))).collect()
    }

    fn planted(&self, seed: u64) -> Result<Caught, Finding> {
        let flawless = Entrant::Algorithm(Solver::Planted(P::Bug::FLAWLESS));
        let mut bugs: Vec<_> = Self::planted().map(|bug| (bug, None)).collect();
        let enumerated = trials::<P>(0, usize::MAX, P::enumeration(false));
        let trials = self.suite_trials(seed, usize::MAX).chain(enumerated);
        for (number, (case, options)) in (1..).zip(trials) {
            let expected = self.problem.quick_answer(&case);
            let objection = |entrant| self.objection(entrant, &case, &expected, options);
            for ((_, entrant), caught) in bugs.iter_mut().filter(|(_, caught)| caught.is_none()) {
                *caught = objection(*entrant).map(|_| number);
                let control = match entrant {
                    Entrant::Algorithm(_) => flawless,
                    Entrant::Functions(_) => Entrant::Functions(P::Bug::FLAWLESS),
                };
                if let Some(reason) = caught.and_then(|_| objection(control)) {
                    return Err(Finding::other(format!("wrong with no bug planted: {reason}")));
                }
            }
            if bugs.iter().all(|(_, caught)| caught.is_some()) {
                break;
            }
        }
        Ok(bugs.into_iter().map(|((name, _), caught)| (name, caught)).collect())
    }

    fn replay(&self, text: &str) -> Tally {
        let unreadable = || Finding::other(format!("not a {} input: {text}", P::NAME));
        self.check(&P::parse(text).ok_or_else(unreadable)?, Options::Every).map(|()| 1)
    }

    fn shrink(&self, finding: &Finding) -> Option<Finding> {
        self.shrunk(finding)
    }

    fn text(&self, data: &[u8]) -> String {
        self.decode(data).to_string()
    }
}
