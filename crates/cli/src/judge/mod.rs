//! Finds a failure, confirms it, makes it small and names its cause.
//!
//! `schedule` says which cases go when, and `search` runs them. `suspect` decides what a bad
//! outcome proves. `reduce` shrinks a failure, and `explain` names it. They all reach the solution
//! through `candidate`. These hold throughout:
//!
//! 1. **Our own shortcuts convict nobody.** Warm starts and short time limits only raise suspicion.
//!    What is reported failed under `Timing::Confirm`, exactly as it is shown, or else the solution
//!    was seen to get it both right and wrong under the same conditions.
//! 2. **Only legal inputs are tried.** Every case, shrunk ones too, is inside the judge's limits.
//! 3. **One reading of the rules must fit every answer.** A case is wrong if it fits none. So are
//!    several cases together, if each reading is ruled out by one of them.
//! 4. **No case that was started is dropped.** It passes, it fails, or it is counted as unjudged.
//!    Only a large case can be unjudged, and only where no time limit binds.
//! 5. **The clock decides only how many extra cases run.** Batches are weighed in their order,
//!    whichever ends first, and all other bounds count runs or the solution's own time.
//! 6. **A cause is named only if other cases bear it out.** No name is better than a wrong one.
//! 7. **The expected answer is the naive reference's too.**
//! 8. **An error of the runner is never a verdict.** It ends the run as an error.
//!
//! Processes and time come only from [`Runner`] and [`Clock`], so `tests` can script both.

mod candidate;
mod explain;
mod outcome;
mod reduce;
mod schedule;
mod search;
mod suspect;
mod tally;
#[cfg(test)]
mod tests;
mod timing;

use std::time::Duration;

use anyhow::ensure;
use gridjudge_verify::Minimality;

use crate::findings::{Diagnosis, Failure, Fault, Findings, Warning};
use crate::problems::Format;
use crate::runner::Runner;
use candidate::Candidate;
use outcome::Outcome;
#[cfg(test)]
pub(crate) use schedule::core;
use suspect::Conviction;
use timing::Timing;

/// A wrong answer must come again this often, or the report says that answers vary.
const REPEATS: usize = 5;

pub(crate) trait Clock: Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;
}

#[derive(Debug)]
pub(crate) struct Options<P: Format> {
    /// A solution may follow any one of these, throughout.
    pub(crate) readings: Vec<P>,
    pub(crate) seed: u64,
    pub(crate) budget: Duration,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) memory_limit: Option<u64>,
    /// Groups of cases to try before all others.
    pub(crate) first: Vec<Vec<P::Case>>,
    /// How many processes may run at once.
    pub(crate) workers: usize,
}

/// What the judge is doing, for a progress bar.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stage {
    Searching { passed: usize },
    Shrinking,
    Naming,
}

pub(crate) fn judge<P: Format>(
    runner: &dyn Runner,
    clock: &dyn Clock,
    options: &Options<P>,
    progress: &(dyn Fn(Stage) + Sync),
) -> anyhow::Result<Findings<P>> {
    let candidate = Candidate::new(runner, options)?;
    let (findings, conviction) = search::search(&candidate, clock, progress)?;
    let Some((conviction, found_in)) = conviction else { return Ok(findings) };

    progress(Stage::Shrinking);
    let Conviction { trial, shrunk, varies } = suspect::clearest(&candidate, conviction)?;
    let (trial, minimality) = match shrunk {
        Some(minimality) => (trial, minimality),
        None if varies => (trial, Minimality::Unfinished),
        None => reduce::reduce(&candidate, trial)?,
    };
    let mut varies = varies;
    if trial.outcomes.iter().all(|outcome| matches!(outcome, Outcome::Answer(_))) {
        for _ in 0..REPEATS {
            varies = varies || candidate.failure(&trial.cases, Timing::Confirm)?.is_none();
        }
    }
    progress(Stage::Naming);
    let named = if varies { None } else { explain::explain(&candidate, &trial)? };

    let wrong = trial.pairs().position(|(case, outcome)| candidate.is_wrong(case, outcome));
    let culprit = wrong.unwrap_or(trial.outcomes.len() - 1);
    let fault = match &trial.outcomes[culprit] {
        Outcome::Answer(_) if wrong.is_none() => Fault::MixesReadings,
        Outcome::Answer(_) => Fault::WrongAnswer,
        Outcome::Fault(fault) => fault.clone(),
        Outcome::Unjudged => Fault::Timeout,
    };
    let followed = match named {
        Some((Diagnosis::Mistake(_), reading)) => Some(reading),
        _ => findings.readings.first().copied(),
    };
    let mut expected = confirmed_answers(&options.readings, &trial.cases)?;
    expected.sort_by_key(|&(reading, _)| Some(reading) != followed);
    let failure = Failure {
        time_limit: candidate.limit(&trial.cases[culprit], Timing::Confirm),
        memory_limit: candidate.memory_limit,
        cases: trial.cases,
        culprit,
        fault,
        varies,
        found_in,
        expected,
        actual: trial.actual,
        stderr: trial.stderr,
        // Smaller inputs may have passed by chance.
        minimality: if varies { Minimality::Unfinished } else { minimality },
        diagnosis: named.map(|(diagnosis, _)| diagnosis),
    };
    Ok(Findings { failure: Some(failure), ..findings })
}

/// Gives the failing cases, or else the core suite, to a build of the solution with sanitizers.
/// The real judge has none, so what they find is a warning.
pub(crate) fn sanitize<P: Format>(
    runner: &dyn Runner,
    clock: &dyn Clock,
    options: &Options<P>,
    failure: Option<&Failure<P>>,
) -> anyhow::Result<Option<Warning>> {
    let options = Options {
        readings: options.readings.clone(),
        first: options.first.clone(),
        budget: Duration::ZERO,
        time_limit: None,
        memory_limit: Some(timing::SANITIZED_MEMORY),
        ..*options
    };
    let candidate = Candidate::new(runner, &options)?;
    let trial = match failure {
        Some(failure) => Some(candidate.trial(&failure.cases, Timing::Confirm)?),
        None => search::search(&candidate, clock, &|_| {})?.1.map(|(found, _)| found.trial),
    };
    Ok(trial.and_then(|trial| {
        let finding = trial.outcomes.iter().find_map(Outcome::sanitizer_finding)?.to_owned();
        Some(Warning::Undefined { finding, input: P::input(&trial.cases) })
    }))
}

/// The answers under each reading, from the quick oracle and the naive reference alike.
fn confirmed_answers<P: Format>(
    readings: &[P],
    cases: &[P::Case],
) -> anyhow::Result<Vec<(P, Vec<P::Answer>)>> {
    let [quick, naive] = [P::screen, P::expected].map(|solve: fn(P, &P::Case) -> P::Answer| {
        let under = |reading| cases.iter().map(|case| solve(reading, case)).collect::<Vec<_>>();
        readings.iter().map(|&reading| (reading, under(reading))).collect::<Vec<_>>()
    });
    ensure!(
        naive == quick,
        "gridjudge's two algorithms disagree, so it cannot judge: {naive:?} and {quick:?}"
    );
    Ok(naive)
}
