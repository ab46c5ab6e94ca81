//! Finds a failure, confirms it, makes it small and names its cause.
//!
//! `schedule` says which cases go when, and `search` runs them. `reduce` shrinks a failure, and
//! `explain` names it. They all reach the solution through `candidate`. These hold throughout:
//!
//! 1. **Only a fresh process convicts.** Warm starts, shared processes and short time limits only
//!    raise suspicion. What is reported failed under `Timing::Confirm`, exactly as it is shown.
//! 2. **Only legal inputs are tried.** Every case, shrunk ones too, is inside the judge's limits.
//! 3. **One reading of the rules must fit every answer.** A case is wrong if it fits none. So are
//!    several cases together, if each reading is ruled out by one of them.
//! 4. **A large case that outlasts its share is neither a pass nor a failure,** unless the user set
//!    a time limit. It is counted apart, and becomes a warning.
//! 5. **The seed fixes the batches and their numbers.** Of two equally clear failures, the one
//!    from the earlier batch is reported.
//! 6. **A cause is named only if other cases bear it out.** No name is better than a wrong one.
//! 7. **The expected answer is the naive reference's too,** or a warning says that it is not.
//! 8. **An error of the runner is never a verdict.** It ends the run as an error.
//!
//! Processes and time come only from [`Runner`] and [`Clock`], so `tests` can script both.

mod candidate;
mod explain;
mod outcome;
mod reduce;
mod schedule;
mod search;
mod tally;
#[cfg(test)]
mod tests;
mod timing;

use std::thread;
use std::time::Duration;

use anyhow::{anyhow, ensure};

use crate::findings::{Diagnosis, Failure, Fault, Findings, Warning};
use crate::problems::Format;
use crate::runner::Runner;
use candidate::{Candidate, Trial};
use outcome::Outcome;
use timing::Timing;

/// Shrinking and naming together get the budget again, and at least this.
const LEAST_AFTERMATH: Duration = Duration::from_secs(3);
/// On some large boards the naive reference needs minutes.
const MOST_REFERENCE_TIME: Duration = Duration::from_secs(5);

pub(crate) trait Clock: Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;
    /// Lets other threads run for a moment.
    fn pause(&self);
}

#[derive(Debug)]
pub(crate) struct Options<P: Format> {
    /// A solution may follow any one of these, throughout.
    pub(crate) readings: Vec<P>,
    pub(crate) seed: u64,
    pub(crate) budget: Duration,
    pub(crate) time_limit: Option<Duration>,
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
    let candidate = Candidate::new(runner, clock, options)?;
    let (mut findings, trial) = search::search(&candidate, progress)?;
    let Some(trial) = trial else { return Ok(findings) };

    let (started, time) = (clock.now(), options.budget.max(LEAST_AFTERMATH));
    progress(Stage::Shrinking);
    let (trial, minimality) = reduce::reduce(&candidate, trial, started + time.mul_f32(0.7))?;
    progress(Stage::Naming);
    let named = explain::explain(&candidate, &trial, started + time)?;

    let wrong = trial.pairs().position(|(case, outcome)| candidate.is_wrong(case, outcome));
    let Trial { cases, mut outcomes, actual, stderr } = trial;
    let culprit = wrong.unwrap_or(outcomes.len() - 1);
    let fault = match outcomes.swap_remove(culprit) {
        Outcome::Answer(_) if wrong.is_none() => Fault::MixesReadings,
        Outcome::Answer(_) => Fault::WrongAnswer,
        Outcome::Fault(fault) => fault,
        Outcome::Unjudged => Fault::Timeout,
    };
    let followed = match named {
        Some((Diagnosis::Mistake(_), reading)) => Some(reading),
        _ => findings.readings.first().copied(),
    };
    let mut expected = answers(&options.readings, &cases, P::screen);
    if matches!(fault, Fault::WrongAnswer | Fault::MixesReadings) {
        findings.warnings.extend(second_opinion(&candidate, &cases, &expected)?);
    }
    expected.sort_by_key(|&(reading, _)| Some(reading) != followed);
    let time_limit = candidate.limit(&cases[culprit], Timing::Confirm);
    let diagnosis = named.map(|(diagnosis, _)| diagnosis);
    let failure = Failure {
        cases,
        culprit,
        fault,
        time_limit,
        expected,
        actual,
        stderr,
        minimality,
        diagnosis,
    };
    Ok(Findings { failure: Some(failure), ..findings })
}

fn answers<P: Format>(
    readings: &[P],
    cases: &[P::Case],
    solve: fn(P, &P::Case) -> P::Answer,
) -> Vec<(P, Vec<P::Answer>)> {
    let under = |reading| cases.iter().map(|case| solve(reading, case)).collect();
    readings.iter().map(|&reading| (reading, under(reading))).collect()
}

/// Has the naive reference confirm the answers.
fn second_opinion<P: Format>(
    candidate: &Candidate<'_, P>,
    cases: &[P::Case],
    expected: &[(P, Vec<P::Answer>)],
) -> anyhow::Result<Option<Warning>> {
    let (readings, cases) = (candidate.options.readings.clone(), cases.to_vec());
    let reference = thread::spawn(move || answers(&readings, &cases, P::expected));
    let deadline = candidate.clock.now() + MOST_REFERENCE_TIME;
    while !reference.is_finished() {
        if candidate.clock.now() > deadline {
            return Ok(Some(Warning::Unconfirmed));
        }
        candidate.clock.pause();
    }
    let naive = reference.join().map_err(|_| anyhow!("gridjudge's naive algorithm failed"))?;
    ensure!(
        naive == expected,
        "gridjudge's two algorithms disagree, so it cannot judge: {naive:?} and {expected:?}"
    );
    Ok(None)
}
