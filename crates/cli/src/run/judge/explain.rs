//! Names the cause of a failure, or declines to.

use std::collections::HashMap;
use std::slice;
use std::time::Instant;

use gridjudge_verify::engine::{self, Mistake, Reply};
use gridjudge_verify::{Cleaner, Problem, Scope};

use super::candidate::{Candidate, Pace, Trial};
use super::{Outcome, SMALL_CELLS};
use crate::run::Format;

static RECURSION: Mistake = Mistake {
    id: "recursion-too-deep",
    rule: engine::Rule::Symptom,
    advice: "It is right on small rooms, and overflows its stack in a large one. Use a loop \
             instead of a call for each move, or raise the limit (in Python, \
             sys.setrecursionlimit).",
};
static STATE: Mistake = Mistake {
    id: "state-kept-between-cases",
    rule: engine::Rule::Symptom,
    advice: "It is right on each case alone, and wrong after another. Look for a global, static \
             or class-level variable, or a default argument, that is not reset.",
};
static DEBUG: Mistake = Mistake {
    id: "debug-output",
    rule: engine::Rule::Symptom,
    advice: "It prints the right answer after other text. Remove prompts and debugging prints, \
             or send them to stderr.",
};

/// How each language says that its stack overflowed.
const STACK_OVERFLOWS: [&str; 4] =
    ["RecursionError", "StackOverflowError", "Maximum call stack", "overflowed its stack"];
/// A stack that overflows on a shorter run than this has met an endless recursion.
const LONG_RUN: usize = 150;

type Named<P> = anyhow::Result<Option<(&'static Mistake, P)>>;

pub(super) fn explain<P: Format>(
    candidate: &Candidate<'_, P>,
    trial: &Trial<P>,
    deadline: Instant,
) -> Named<P> {
    let reading = candidate.options.readings[0];
    let overflows = STACK_OVERFLOWS.iter().any(|words| trial.stderr.contains(words));
    let is_right = |trial: &Trial<P>| !trial.pairs().any(|(case, it)| candidate.is_wrong(case, it));
    let (symptom, has_it) = match (&trial.cases[..], &trial.outcomes[0]) {
        ([_, _, ..], _) if !is_right(trial) => {
            // Chance would not fail together and pass apart every time.
            let repeated: Vec<_> =
                trial.cases.iter().cycle().take(3 * trial.cases.len()).cloned().collect();
            let mut again =
                (0..3).map(|_| candidate.failure(&trial.cases, Pace::Quick).map(|it| it.is_some()));
            let is_steady = again.try_fold(true, |all, fails| fails.map(|it| all && it))?;
            (&STATE, is_steady && holds_alone(candidate, &repeated, deadline, is_right)?)
        }
        ([case], Outcome::Crash(_))
            if overflows
                && P::NAME == Cleaner::NAME
                && reading.walk(case).steps.len() > LONG_RUN =>
        {
            (&RECURSION, holds_alone(candidate, &[], deadline, is_right)?)
        }
        ([_], Outcome::Garbled) if ends_right(candidate, trial) => {
            (&DEBUG, holds_alone(candidate, &[], deadline, |it| ends_right(candidate, it))?)
        }
        _ => return known_mistake(candidate, trial, deadline),
    };
    Ok(has_it.then_some((symptom, reading)))
}

/// Whether the output ends with the right answer, apart from what comes before it.
fn ends_right<P: Format>(candidate: &Candidate<'_, P>, trial: &Trial<P>) -> bool {
    candidate.options.readings.iter().any(|reading| {
        let text = trial.actual.trim_end();
        let expected = Some(reading.screen(&trial.cases[0]));
        let line = &text[text.rfind('\n').map_or(0, |at| at + 1)..];
        let starts = line.match_indices([' ', '\t', ':', '=', '>']).map(|(at, _)| at + 1);
        [0].into_iter().chain(starts.take(8)).any(|at| P::answer(1, &line[at..]) == expected)
    })
}

/// Whether something holds of these cases and of a sample of small ones, each in its own process.
fn holds_alone<P: Format>(
    candidate: &Candidate<'_, P>,
    cases: &[P::Case],
    deadline: Instant,
    holds: impl Fn(&Trial<P>) -> bool,
) -> anyhow::Result<bool> {
    let sample = engine::cases::<P>(0, Scope::Judge)
        .map(|(_, case)| case)
        .filter(|it| P::cells(it) <= SMALL_CELLS);
    let count = if candidate.program.starts_slowly { 20 } else { 60 };
    for case in cases.iter().cloned().chain(sample.take(count)) {
        if Instant::now() > deadline
            || !holds(&candidate.trial(slice::from_ref(&case), Pace::Quick)?)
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
    deadline: Instant,
) -> Named<P> {
    let (mut replies, mut error) = (HashMap::new(), None);
    let mut ask = |cases: &[P::Case]| {
        let known = |replies: &HashMap<_, _>| {
            cases.iter().map_while(|it| replies.get(it).cloned()).collect::<Vec<_>>()
        };
        if !replies.contains_key(&cases[0]) && Instant::now() < deadline && error.is_none() {
            match candidate.survey(cases, Pace::Quick, |_, it| !matches!(it, Outcome::Answer(_))) {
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
            failures.find(|(case, reply)| reply.contradicts(&reading.screen(case)))
        {
            named.extend(
                engine::diagnose(reading, (case, &reply), witnesses, &mut ask)
                    .map(|it| (it, reading)),
            );
        }
    }
    let is_unanimous = named.windows(2).all(|pair| pair[0].0 == pair[1].0);
    error.map_or(Ok(named.first().copied().filter(|_| is_unanimous)), Err)
}

fn reply<A: Clone>(outcome: &Outcome<A>) -> Reply<A> {
    match outcome {
        Outcome::Answer(answer) => Reply::Answer(answer.clone()),
        Outcome::Slow => Reply::Skipped,
        _ => Reply::Failed(String::new()),
    }
}
