//! Finds a failure, confirms it, makes it small and names its cause.

mod candidate;
mod explain;
mod outcome;
mod reduce;
mod schedule;
mod search;

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::ensure;
use gridjudge_verify::engine::Mistake;
use gridjudge_verify::{Coverage, Minimality};

use super::{Format, Program};
use candidate::{Candidate, Trial};
pub(crate) use outcome::Outcome;

/// A case of up to this many cells must be answered within [`SMALL_LIMIT`].
const SMALL_CELLS: usize = 150;
const SMALL_LIMIT: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(crate) struct Options<P: Format> {
    /// A solution may follow any one of these, throughout.
    pub(crate) readings: Vec<P>,
    pub(crate) seed: u64,
    pub(crate) budget: Duration,
    pub(crate) time_limit: Option<Duration>,
    /// Groups of cases to try before all others.
    pub(crate) first: Vec<Vec<P::Case>>,
}

/// What the judge is doing, for a progress bar.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stage {
    Searching { passed: usize },
    Shrinking,
    Naming,
}

#[derive(Debug)]
pub(crate) struct Findings<P: Format> {
    /// The generated cases that passed.
    pub(crate) coverage: Coverage,
    /// How many cases the search ran, given and failing ones included.
    pub(crate) cases: usize,
    /// The readings that no answer has ruled out.
    pub(crate) readings: Vec<P>,
    pub(crate) failure: Option<Failure<P>>,
    pub(crate) warnings: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct Failure<P: Format> {
    /// One case, or several that fail only together.
    pub(crate) cases: Vec<P::Case>,
    /// The case that shows it, and what became of that.
    pub(crate) culprit: usize,
    pub(crate) outcome: Outcome<P::Answer>,
    /// Each answer is right under some reading, but no reading fits them all.
    pub(crate) mixes_readings: bool,
    /// The right answers under each reading.
    pub(crate) expected: Vec<Vec<P::Answer>>,
    pub(crate) actual: String,
    pub(crate) stderr: String,
    pub(crate) minimality: Minimality,
    /// The mistake, and the reading under which the solution behaves as it does.
    pub(crate) mistake: Option<(&'static Mistake, P)>,
}

pub(crate) fn judge<P: Format>(
    program: &mut Program,
    options: &Options<P>,
    progress: &(dyn Fn(Stage) + Sync),
) -> anyhow::Result<Findings<P>> {
    candidate::calibrate::<P>(program)?;
    let candidate = Candidate::new(program, options);
    let (mut findings, trial) = search::search(&candidate, progress)?;
    let Some(trial) = trial else { return Ok(findings) };

    let (started, time) = (Instant::now(), options.budget.max(Duration::from_secs(3)));
    progress(Stage::Shrinking);
    let (trial, minimality) = reduce::reduce(&candidate, trial, started + time.mul_f32(0.7))?;
    progress(Stage::Naming);
    let mistake = explain::explain(&candidate, &trial, started + time)?;

    let expected: Vec<Vec<_>> = options
        .readings
        .iter()
        .map(|it| trial.cases.iter().map(|case| it.screen(case)).collect())
        .collect();
    let wrong = trial.pairs().position(|(case, outcome)| candidate.is_wrong(case, outcome));
    let culprit = wrong.unwrap_or(trial.outcomes.len() - 1);
    if matches!(trial.outcomes[culprit], Outcome::Answer(_)) {
        findings.warnings.extend(second_opinion(&options.readings, &trial.cases, &expected)?);
    }
    let Trial { cases, mut outcomes, actual, stderr } = trial;
    let (outcome, mixes_readings) = (outcomes.swap_remove(culprit), wrong.is_none());
    findings.failure = Some(Failure {
        cases,
        culprit,
        outcome,
        mixes_readings,
        expected,
        actual,
        stderr,
        minimality,
        mistake,
    });
    Ok(findings)
}

/// Has the naive reference confirm the answers. On some large boards it needs minutes.
fn second_opinion<P: Format>(
    readings: &[P],
    cases: &[P::Case],
    expected: &[Vec<P::Answer>],
) -> anyhow::Result<Option<String>> {
    let (readings, cases, (sender, receiver)) =
        (readings.to_vec(), cases.to_vec(), mpsc::channel());
    thread::spawn(move || {
        let answers = |reading: &P| cases.iter().map(|case| reading.expected(case)).collect();
        let _ = sender.send(readings.iter().map(answers).collect::<Vec<Vec<_>>>());
    });
    let Ok(naive) = receiver.recv_timeout(Duration::from_secs(5)) else {
        return Ok(Some(
            "the expected answer is the fast algorithm's: the naive one is too slow for this input"
                .to_owned(),
        ));
    };
    ensure!(
        naive == expected,
        "gridjudge's two algorithms disagree, so it cannot judge: {naive:?} and {expected:?}"
    );
    Ok(None)
}
