//! Finds a failure, confirms it, makes it small and names its cause.
//!
//! `schedule` says which cases go when, and `search` runs them. `suspect` decides what a bad
//! outcome proves. `reduce` shrinks a failure, and `explain` names it. `prints`, `evidence` and
//! `order` find what the solution itself did. They all reach it through `candidate`. These hold
//! throughout:
//!
//! 1. **Our own shortcuts convict nobody.** Warm starts and short time limits only raise suspicion.
//!    What is reported failed under `Timing::Confirm`, exactly as it is shown, or else the solution
//!    was seen to get it both right and wrong under the same conditions.
//! 2. **Only legal inputs are judged.** Every case, shrunk ones too, is inside the judge's limits.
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
mod evidence;
mod explain;
mod order;
mod outcome;
mod prints;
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

use crate::findings::{Diagnosis, Evidence, Failure, Fault, Findings, Hint, Warning};
use crate::problems::Format;
use candidate::Candidate;
use gridjudge_run::{End, Kind, Runner};
use outcome::Outcome;
use prints::Pick;
#[cfg(test)]
pub(crate) use schedule::core;
use search::Found;
use suspect::Conviction;
use timing::Timing;

/// A wrong answer must come again this often, or the report says that answers vary.
const REPEATS: usize = 5;

pub(crate) trait Clock: Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;
}

#[derive(Clone, Debug)]
pub(crate) struct Options<P: Format> {
    /// A solution may follow any one of these, throughout.
    pub(crate) readings: Vec<P>,
    pub(crate) seed: u64,
    pub(crate) budget: Duration,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) memory_limit: Option<u64>,
    /// Groups of cases to try before all others.
    pub(crate) first: Vec<Vec<P::Case>>,
    /// False for a solution that has just passed the core suite.
    pub(crate) has_core: bool,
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
    let (findings, found) = search::search(&candidate, clock, progress)?;
    let Some(found) = found else { return Ok(findings) };

    let is_garbled =
        |(found, _): &Found<P>| found.trial.outcomes.contains(&Outcome::Fault(Fault::Garbled));
    let may_print = candidate.kind != Kind::Function && is_garbled(&found) && !found.0.varies;
    let pick = if may_print { Pick::best(&candidate)? } else { None };
    if pick.is_none() {
        return conclude(&candidate, findings, found, progress);
    }
    // The prints fail it anyway, so the core suite is search enough.
    let options = core_only(options);
    let lenient = Candidate { pick, ..Candidate::new(runner, &options)? };
    let (behind, hidden) = search::search(&lenient, clock, progress)?;
    let is_only_printing = match hidden {
        Some(hidden) if is_garbled(&hidden) => false,
        // Printing may itself exceed a limit on a large case.
        Some(hidden) if !hidden.0.trial.pairs().any(is_large_excess::<P>) => {
            return conclude(&lenient, behind, hidden, progress);
        }
        _ => true,
    };
    let mut findings = conclude(&candidate, findings, found, progress)?;
    if let (Some(failure), true) = (&mut findings.failure, is_only_printing) {
        failure.diagnosis = Some(Diagnosis::DebugOutput);
    }
    Ok(findings)
}

fn is_large_excess<P: Format>((case, outcome): (&P::Case, &Outcome<P::Answer>)) -> bool {
    *outcome == Outcome::Fault(Fault::OutputLimit)
        || (outcome.is_excess() && !timing::is_small::<P>(case))
}

fn core_only<P: Format>(options: &Options<P>) -> Options<P> {
    Options { budget: Duration::ZERO, ..options.clone() }
}

/// Shrinks, names and describes a failure.
fn conclude<P: Format>(
    candidate: &Candidate<'_, P>,
    findings: Findings<P>,
    (conviction, found_in): Found<P>,
    progress: &(dyn Fn(Stage) + Sync),
) -> anyhow::Result<Findings<P>> {
    progress(Stage::Shrinking);
    let Conviction { trial, shrunk, varies } = suspect::clearest(candidate, conviction)?;
    let (trial, minimality) = match shrunk {
        Some(minimality) => (trial, minimality),
        None if varies => (trial, Minimality::Unfinished),
        None => reduce::reduce(candidate, trial)?,
    };
    let mut varies = varies;
    if trial.outcomes.iter().all(|outcome| matches!(outcome, Outcome::Answer(_))) {
        for _ in 0..REPEATS {
            varies = varies || candidate.failure(&trial.cases, Timing::Confirm)?.is_none();
        }
    }
    progress(Stage::Naming);
    let spent_before = candidate.spent();
    let named = if varies { None } else { explain::explain(candidate, &trial)? };
    let is_cut_short = named.is_none() && candidate.spent() > spent_before + explain::MOST_TIME;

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
    let mut expected = confirmed_answers(&candidate.options.readings, &trial.cases)?;
    expected.sort_by_key(|&(reading, _)| Some(reading) != followed);
    let mut failure = Failure {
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
        evidence: Evidence::default(),
    };
    failure.evidence = evidence::gather(candidate, &failure, &trial.outcomes[culprit])?;
    failure.evidence.hints.extend(is_cut_short.then_some(Hint::NamingCutShort));
    Ok(Findings { failure: Some(failure), ..findings })
}

/// Finds the line of a crash or a hang, in a build of the solution that knows its lines.
pub(crate) fn locate<P: Format>(
    runner: &dyn Runner,
    options: &Options<P>,
    failure: &mut Failure<P>,
) -> anyhow::Result<()> {
    let mut candidate = Candidate::new(runner, options)?;
    // Such a build is slower and larger, and must still get as far as its crash.
    let is_crash = matches!(failure.fault, Fault::Crash(_));
    if is_crash {
        candidate.memory_limit = timing::SANITIZED_MEMORY;
    }
    let timing = if is_crash { Timing::Confirm } else { Timing::AGAIN };
    let (seen, _) = candidate.observe(&failure.cases, timing)?;
    failure.evidence.line = evidence::line_seen(&candidate, failure, &seen);
    // Optimised Swift stops without a word, where this build gives the reason.
    if let (Fault::Crash(crash), End::Crashed(again)) = (&failure.fault, &seen.output.end)
        && crash.exit == again.exit
        && failure.stderr.is_empty()
    {
        failure.stderr = seen.output.errors.lines().next().unwrap_or_default().to_owned();
    }
    Ok(())
}

/// Finds the solution's own order of cells, in a build that reports its writes.
pub(crate) fn recover_order<P: Format>(
    runner: &dyn Runner,
    options: &Options<P>,
    failure: &mut Failure<P>,
) -> anyhow::Result<()> {
    let mut candidate = Candidate::new(runner, options)?;
    if failure.evidence.hints.contains(&Hint::PrintsAroundAnswer) {
        candidate.pick = Pick::best(&candidate)?;
    }
    order::recover(&candidate, failure)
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
        time_limit: None,
        memory_limit: Some(timing::SANITIZED_MEMORY),
        ..core_only(options)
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
    let [quick, naive] =
        [P::quick_answer, P::expected].map(|solve: fn(P, &P::Case) -> P::Answer| {
            let under = |reading| cases.iter().map(|case| solve(reading, case)).collect::<Vec<_>>();
            readings.iter().map(|&reading| (reading, under(reading))).collect::<Vec<_>>()
        });
    ensure!(
        naive == quick,
        "gridjudge's two algorithms disagree, so it cannot judge: {naive:?} and {quick:?}"
    );
    Ok(naive)
}
