//! Holds a solution against an oracle: search, then confirm and shrink, then save and report.

mod call;
mod coverage;
mod episodes;
mod explain;
mod failure;
mod saved;
mod search;
mod worker;

use std::any::type_name;
use std::fmt::{self, Debug};
use std::panic::Location;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use std::{env, thread};

use crate::choices::Choices;
use crate::domain::{Domain, Drawn};
use crate::oracle::{Oracle, OracleError};
use call::Call;
pub use coverage::Coverage;
pub use failure::{Failure, Fault, Needs};
use saved::Store;
use search::Search;
use worker::{Finding, SharedOracle, Subjects};

/// A domain and an oracle, against which any number of solutions can be checked.
///
/// The solution and the oracle run on a thread of their own, so that a call that hangs can be left
/// behind. That is why they must be `Send + Sync + 'static`. The draw function need not be.
pub struct Compare<'a, Case, Answer> {
    domain: Box<dyn Domain<Case = Case> + 'a>,
    oracle: SharedOracle<Case, Answer>,
    seed: Option<u64>,
    budget: Duration,
    time_limit: Duration,
    store: Store,
    replay: Option<String>,
}

const DEFAULT_BUDGET: Duration = Duration::from_secs(3);
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);
const MIN_SHRINK_TIME: Duration = Duration::from_secs(10);
/// A fuzzer may take an input for a hang after one second.
const FUZZER_SHRINK_TIME: Duration = Duration::from_millis(500);

impl<'a, Case, Answer> Compare<'a, Case, Answer>
where
    Case: Debug + Send + Sync + 'static,
    Answer: Debug + PartialEq + Send + 'static,
{
    /// Cases come from `draw`, and right answers from `reference`.
    pub fn new(
        draw: impl Fn(&mut Choices) -> Case + 'a,
        reference: impl Fn(&Case) -> Answer + Send + Sync + 'static,
    ) -> Self {
        Self::with(draw, reference)
    }

    /// The same, for any [`Domain`] and [`Oracle`].
    pub fn with(
        domain: impl Domain<Case = Case> + 'a,
        oracle: impl Oracle<Case, Answer = Answer> + Send + Sync + 'static,
    ) -> Self {
        Self {
            domain: Box::new(domain),
            oracle: Arc::new(oracle),
            seed: None,
            budget: DEFAULT_BUDGET,
            time_limit: DEFAULT_TIME_LIMIT,
            store: Store::BesideProgram,
            replay: None,
        }
    }

    /// Judges by `accepts(case, expected, actual)` in place of equality: for a tolerance, or for a
    /// problem with several right answers.
    #[must_use]
    pub fn accepting(
        self,
        accepts: impl Fn(&Case, &Answer, &Answer) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self { oracle: Arc::new(Accepting(self.oracle, accepts)), ..self }
    }

    /// Picks other random cases. The default is `GRIDJUDGE_SEED` from the environment, or else 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// How much [processor time](crate#time) to search for. The default is 3 seconds. A search that
    /// has not yet reached the largest sizes may take twice as much.
    #[must_use]
    pub fn budget(self, budget: Duration) -> Self {
        Self { budget, ..self }
    }

    /// How much [processor time](crate#time) a call may take before it counts as a hang. The default
    /// is 2 seconds. Large cases, the first call, and functions that have been slow before get more.
    #[must_use]
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Saves failures in this folder, which can be committed. By default they are saved in
    /// `gridjudge-failures` beside the running program, so inside Cargo's `target`.
    #[must_use]
    pub fn save_in(self, folder: impl Into<PathBuf>) -> Self {
        Self { store: Store::Folder(folder.into()), ..self }
    }

    /// Neither saves failures nor replays saved ones.
    #[must_use]
    pub fn without_saving(self) -> Self {
        Self { store: Store::Nowhere, ..self }
    }

    /// Tries a failure's [`replay_line`](Failure::replay_line) first.
    #[must_use]
    pub fn replay(self, line: &str) -> Self {
        Self { replay: Some(line.to_owned()), ..self }
    }

    /// Searches for a case on which `solution` is wrong, panics or hangs.
    ///
    /// # Errors
    ///
    /// The smallest failure that was found. It may be the oracle's: see [`Fault::Oracle`].
    ///
    /// # Panics
    ///
    /// If the draw function panics or rejects every case, or if a replay line or a seed in the
    /// environment cannot be read.
    #[track_caller]
    pub fn check<S>(&self, solution: S) -> Result<Coverage, Failure<Case, Answer>>
    where
        S: Fn(&Case) -> Answer + Send + Sync + 'static,
    {
        self.run(type_name::<S>(), self.stateless(solution))
    }

    /// Checks a solution that keeps state between calls. `make` gives it in its first state, and is
    /// called again for each attempt to repeat a failure.
    ///
    /// # Errors
    ///
    /// As [`check`](Self::check).
    ///
    /// # Panics
    ///
    /// As [`check`](Self::check).
    #[track_caller]
    pub fn check_stateful<S: FnMut(&Case) -> Answer + 'static>(
        &self,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Result<Coverage, Failure<Case, Answer>> {
        self.run(type_name::<S>(), Subjects::new(&self.oracle, self.time_limit, make))
    }

    /// Checks the one case that a fuzzer's bytes stand for. [`Drawn::from_bytes`] shows that case.
    ///
    /// # Panics
    ///
    /// With the shrunk failure. Inside a fuzzer it is shrunk for only half a second.
    pub fn fuzz(&self, bytes: &[u8], solution: impl Fn(&Case) -> Answer + Send + Sync + 'static) {
        let Some(drawn) = Drawn::from_bytes(&*self.domain, bytes) else { return };
        let Some(fault) = worker::judge(&*self.oracle, &mut &solution, &drawn.case, || ()) else {
            return;
        };
        let finding = Finding { calls: vec![Call::drawn(drawn)], fault };
        let time = if cfg!(fuzzing) { FUZZER_SHRINK_TIME } else { MIN_SHRINK_TIME };
        panic!(
            "{}",
            explain::explain(&*self.domain, &self.stateless(solution), finding, &[], time)
        );
    }

    fn stateless(
        &self,
        solution: impl Fn(&Case) -> Answer + Send + Sync + 'static,
    ) -> Subjects<Case, Answer> {
        let solution = Arc::new(solution);
        Subjects::new(&self.oracle, self.time_limit, move || {
            let solution = Arc::clone(&solution);
            move |case: &Case| solution(case)
        })
    }

    #[track_caller]
    fn run(
        &self,
        solution: &str,
        subjects: Subjects<Case, Answer>,
    ) -> Result<Coverage, Failure<Case, Answer>> {
        let test = thread::current().name().unwrap_or_default().to_owned();
        let file = self.store.file(&[Location::caller().file(), &test, solution]);
        let given = self.replay.iter().cloned().chain(env::var("GRIDJUDGE_REPLAY").ok());
        let given = given.map(|line| {
            call::parse(&*self.domain, &line)
                .unwrap_or_else(|| panic!("`{line}` is not a replay line"))
        });
        let saved = file.iter().flat_map(|file| saved::lines(file));
        let replays = given.chain(saved.filter_map(|line| call::parse(&*self.domain, &line)));

        let mut search =
            Search::new(&*self.domain, &subjects, self.seed.unwrap_or_else(default_seed));
        let Err(finding) = search.run(replays, self.budget) else {
            let coverage = search.finish().0;
            assert!(
                coverage.cases() > 0,
                "every case was rejected or too large, so nothing was checked"
            );
            return Ok(coverage);
        };
        let (coverage, passes) = search.finish();
        let time = MIN_SHRINK_TIME.max(self.budget);
        let mut failure = explain::explain(&*self.domain, &subjects, finding, &passes, time);
        failure.0.saved = file.filter(|file| {
            failure.replay_line().is_some_and(|line| saved::add(file, line).is_ok())
        });
        failure.0.coverage = Some(coverage);
        Err(failure)
    }
}

impl<Case, Answer> Debug for Compare<'_, Case, Answer> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compare")
            .field("seed", &self.seed)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}

fn default_seed() -> u64 {
    let Ok(text) = env::var("GRIDJUDGE_SEED") else { return 0 };
    text.trim()
        .parse()
        .unwrap_or_else(|_| panic!("GRIDJUDGE_SEED is `{text}`, which is not a whole number"))
}

struct Accepting<Case, Answer, F>(SharedOracle<Case, Answer>, F);

impl<Case, Answer, F: Fn(&Case, &Answer, &Answer) -> bool> Oracle<Case>
    for Accepting<Case, Answer, F>
{
    type Answer = Answer;

    fn answer(&self, case: &Case) -> Result<Answer, OracleError> {
        self.0.answer(case)
    }

    fn accepts(
        &self,
        case: &Case,
        expected: &Answer,
        actual: &Answer,
    ) -> Result<bool, OracleError> {
        Ok(self.1(case, expected, actual))
    }
}
