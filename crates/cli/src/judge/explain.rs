//! Names the cause of a failure, or declines to.

use std::collections::HashMap;
use std::slice;
use std::time::Duration;

use gridjudge_verify::Scope;
use gridjudge_verify::engine::{self, Reply};

use super::Outcome;
use super::candidate::{Candidate, Trial};
use super::timing::{Timing, is_small};
use crate::findings::{Diagnosis, Fault};
use crate::problems::Format;

/// A stack that overflows where a right solution recurses no deeper than this has met an endless
/// recursion.
const SHALLOW: usize = 150;

/// Naming is bounded by its cases. Only a very slow solution uses this much time of its own.
pub(super) const MOST_TIME: Duration = Duration::from_secs(30);

/// The cause, and the reading under which the solution shows it.
type Named<P> = anyhow::Result<Option<(Diagnosis, P)>>;

pub(super) fn explain<P: Format>(candidate: &Candidate<'_, P>, trial: &Trial<P>) -> Named<P> {
    let (reading, deadline) = (candidate.options.readings[0], candidate.spent() + MOST_TIME);

    let is_right =
        |trial: &Trial<P>| !trial.pairs().any(|(case, outcome)| candidate.is_wrong(case, outcome));
    let (symptom, has_symptom) = match (&trial.cases[..], &trial.outcomes[0]) {
        ([_, _, ..], _) if !is_right(trial) => {
            // A stray write is no state that the solution means to keep.
            if trial.outcomes.iter().any(|outcome| outcome.sanitizer_finding().is_some()) {
                return Ok(None);
            }
            // Chance would not fail together and pass apart every time.
            let repeated: Vec<_> =
                trial.cases.iter().cycle().take(3 * trial.cases.len()).cloned().collect();
            let mut is_steady = true;
            for _ in 0..3 {
                is_steady &= candidate.failure(&trial.cases, Timing::Quick)?.is_some();
            }
            (
                Diagnosis::StateKeptBetweenCases,
                is_steady && holds_alone(candidate, &repeated, deadline, is_right)?,
            )
        }
        ([case], Outcome::Fault(Fault::Crash(crash)))
            if crash.is_stack_overflow && reading.recursion_depth(case) > SHALLOW =>
        {
            (Diagnosis::RecursionTooDeep, holds_alone(candidate, &[], deadline, is_right)?)
        }
        _ => return known_mistake(candidate, trial, deadline),
    };
    Ok(has_symptom.then_some((symptom, reading)))
}

/// Whether something holds of these cases and of a sample of small ones, each in its own process.
fn holds_alone<P: Format>(
    candidate: &Candidate<'_, P>,
    cases: &[P::Case],
    deadline: Duration,
    holds: impl Fn(&Trial<P>) -> bool,
) -> anyhow::Result<bool> {
    let sample = engine::cases::<P>(0, Scope::Judge).map(|(_, case)| case).filter(is_small::<P>);
    let count = if candidate.startup.is_slow { 20 } else { 60 };
    for case in cases.iter().cloned().chain(sample.take(count)) {
        if candidate.spent() > deadline
            || !holds(&candidate.trial(slice::from_ref(&case), Timing::Quick)?)
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Diagnoses under each reading. They must not name different mistakes.
fn known_mistake<P: Format>(
    candidate: &Candidate<'_, P>,
    trial: &Trial<P>,
    deadline: Duration,
) -> Named<P> {
    let (mut replies, mut error) = (HashMap::new(), None);
    let mut ask = |cases: &[P::Case]| {
        let known = |replies: &HashMap<_, _>| {
            cases.iter().map_while(|case| replies.get(case).cloned()).collect::<Vec<_>>()
        };
        if !replies.contains_key(&cases[0]) && candidate.spent() < deadline && error.is_none() {
            match candidate.attributed_outcomes(cases, Timing::Quick, |_, outcome| {
                !matches!(outcome, Outcome::Answer(_))
            }) {
                Ok(outcomes) => {
                    replies.extend(cases.iter().cloned().zip(outcomes.iter().map(reply)));
                }
                Err(other) => error = Some(other),
            }
        }
        known(&replies)
    };
    let witnesses = if candidate.is_slow() { 16 } else { 48 };
    let mut named = Vec::new();
    for &reading in &candidate.options.readings {
        let mut failures = trial.pairs().map(|(case, outcome)| (case, reply(outcome)));
        if let Some((case, reply)) =
            failures.find(|(case, reply)| reply.contradicts(&reading.quick_answer(case)))
        {
            named.extend(
                engine::diagnose(reading, (case, &reply), witnesses, &mut ask)
                    .map(|mistake| (Diagnosis::Mistake(mistake), reading)),
            );
        }
    }
    let is_unanimous = named.windows(2).all(|pair| pair[0].0 == pair[1].0);
    error.map_or(Ok(named.first().copied().filter(|_| is_unanimous)), Err)
}

fn reply<A: Clone>(outcome: &Outcome<A>) -> Reply<A> {
    match outcome {
        Outcome::Answer(answer) => Reply::Answer(answer.clone()),
        Outcome::Unjudged => Reply::Skipped,
        Outcome::Fault(_) => Reply::Failed(String::new()),
    }
}
