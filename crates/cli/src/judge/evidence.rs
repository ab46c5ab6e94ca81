//! Gathers what the solution itself does on its counterexample.

use std::collections::HashMap;
use std::slice;

use gridjudge_verify::engine::{Rule, Walk};

use super::Outcome;
use super::candidate::Candidate;
use super::prints::Pick;
use super::timing::Timing;
use crate::findings::{Cell, Difference, Evidence, Failure, Fault, Hint, Role, Visit};
use crate::problems::Format;
use gridjudge_run::{End, Kind, Observation, Request};

/// No more cells than this are tried one by one.
const MOST_EMPTIED: usize = 24;

pub(super) fn gather<P: Format>(
    candidate: &Candidate<'_, P>,
    failure: &Failure<P>,
    outcome: &Outcome<P::Answer>,
) -> anyhow::Result<Evidence> {
    let (case, (reading, expected)) = (&failure.cases[failure.culprit], &failure.expected[0]);
    let answer = if let Outcome::Answer(answer) = outcome { Some(answer) } else { None };
    let mut evidence = Evidence {
        answer: answer.map(|answer| P::line(failure.culprit + 1, answer)),
        hints: Vec::from_iter(candidate.pick.map(|_| Hint::PrintsAroundAnswer)),
        ..Evidence::default()
    };
    if let Some((matrix, values)) = answer.and_then(|answer| P::listed(case, answer)) {
        let right = reading.walk(case);
        let wanted = P::listed(case, &expected[failure.culprit]).unwrap_or_default().1;
        let wanted = (right.steps.iter().zip(wanted)).map(|(step, &value)| {
            (Visit { cell: Some(step.cell), value: Some(value), line: None }, step.rule)
        });
        let wanted: Vec<_> = wanted.collect();
        let order = placed(matrix, values, &wanted);
        evidence.difference = difference(&wanted, &order, Rule::D4);
        evidence.order = Some(order);
    }
    let has_raised = match failure.fault {
        Fault::Timeout | Fault::OutputLimit => false,
        // A thread that dies leaves its process to end as if all were well.
        Fault::WrongAnswer | Fault::MixesReadings | Fault::Garbled => {
            failure.actual.trim().is_empty() || failure.stderr.contains("thread ")
        }
        _ => true,
    };
    let raised = candidate.runner.blamed_line(&failure.stderr).filter(|_| has_raised);
    evidence.line = raised.map(|line| (line, Role::Crashed));

    let is_silent = failure.fault == Fault::Garbled && failure.actual.trim().is_empty();
    let wants_more = candidate.kind == Kind::Function
        || (candidate.kind == Kind::Stdin && answer.is_none() && raised.is_none());
    let mut written = None;
    if wants_more && failure.cases.len() <= candidate.capacity() {
        let (seen, outcomes) = candidate.observe(&failure.cases, Timing::AGAIN)?;
        let is_same = outcomes.get(failure.culprit) == Some(outcome);
        let is_last = failure.culprit + 1 == failure.cases.len();
        let returned = seen.returned_at.filter(|_| is_same && is_last && evidence.order.is_none());
        evidence.line = evidence.line.or(line_seen(candidate, failure, &seen));
        if matches!(failure.fault, Fault::WrongAnswer | Fault::Garbled) {
            evidence.line = evidence.line.or(returned.map(|line| (line, Role::Returned)));
        }
        let prints = seen.prints.trim_end();
        evidence.prints =
            (!prints.is_empty() && (is_same || !failure.varies)).then(|| prints.into());
        written = seen.written;
    }
    if failure.diagnosis.is_none() && expects_case_count(candidate, failure)? {
        evidence.hints.push(Hint::ExpectsCaseCount);
    } else if is_silent && raised.is_none() {
        evidence.hints.push(written.map_or(Hint::PrintsNothing, Hint::WritesFile));
    }
    if let ([case], false) = (&failure.cases[..], failure.varies) {
        evidence.essential = essential(candidate, case)?;
        evidence.walk = reading.telling_walk(case, &evidence.essential.concat(), answer);
    }
    Ok(evidence)
}

/// Where an observed run ended as the failure did, by a limit or by a crash.
pub(super) fn line_seen<P: Format>(
    candidate: &Candidate<'_, P>,
    failure: &Failure<P>,
    seen: &Observation,
) -> Option<(usize, Role)> {
    match (&failure.fault, &seen.output.end) {
        (Fault::Crash(_) | Fault::MemoryLimit, End::Crashed(_) | End::OutOfMemory)
            if seen.stopped_at.is_none() =>
        {
            Some((candidate.runner.blamed_line(&seen.output.errors)?, Role::Crashed))
        }
        (Fault::Timeout | Fault::MemoryLimit | Fault::OutputLimit, _) => {
            Some((seen.stopped_at?, Role::Stopped))
        }
        _ => None,
    }
}

/// The first entry at which an order leaves the right one, whose run ends by the rule `end`.
pub(super) fn difference(
    wanted: &[(Visit, Rule)],
    order: &[Visit],
    end: Rule,
) -> Option<Difference> {
    let is_same = |((wanted, _), own): &(&(Visit, Rule), &Visit)| {
        (wanted.cell, wanted.value) == (own.cell, own.value)
    };
    let index = wanted.iter().zip(order).take_while(is_same).count();
    let (expected, actual) = (wanted.get(index), order.get(index).copied());
    (expected.is_some() || actual.is_some()).then(|| Difference {
        index,
        expected: expected.map(|&(visit, _)| visit),
        actual,
        rule: expected.map_or(end, |&(_, rule)| rule),
    })
}

/// The cells that a right walk counts, in order.
pub(super) fn counted(walk: &Walk) -> Vec<(Visit, Rule)> {
    let mut visits = Vec::new();
    for step in &walk.steps {
        if step.count > visits.len() {
            visits.push((Visit { cell: Some(step.cell), ..Visit::default() }, step.rule));
        }
    }
    visits
}

/// Gives each value its cell: the right one until the lists part, and then the only one that holds it.
fn placed(matrix: &[Vec<i32>], values: &[i32], wanted: &[(Visit, Rule)]) -> Vec<Visit> {
    let mut holders = HashMap::new();
    for (row, values) in (0..).zip(matrix) {
        for (column, value) in (0..).zip(values) {
            holders.entry(value).and_modify(|cell| *cell = None).or_insert(Some((row, column)));
        }
    }
    let pairs = wanted.iter().zip(values);
    let shared = pairs.take_while(|((right, _), value)| right.value == Some(**value)).count();
    let place = |&value| Visit {
        cell: holders.get(&value).copied().flatten(),
        value: Some(value),
        line: None,
    };
    let start = wanted[..shared].iter().map(|&(right, _)| right);
    start.chain(values[shared..].iter().map(place)).collect()
}

/// Whether it gives an answer after a count of 1, for a judge that has no count.
fn expects_case_count<P: Format>(
    candidate: &Candidate<'_, P>,
    failure: &Failure<P>,
) -> anyhow::Result<bool> {
    if candidate.kind == Kind::Function || P::CASES_PER_INPUT > 1 || failure.varies {
        return Ok(false);
    }
    // By chance, a program that misreads its input may be right on one small case.
    let (case, right) = P::published().into_iter().max_by_key(|(case, _)| P::cells(case)).unwrap();
    let answers = |count: &str| {
        let cases = slice::from_ref(&case);
        let input = count.to_owned() + &P::input(cases);
        let patience = |progress| candidate.reason_to_stop(cases, Timing::Quick, progress);
        let output = candidate
            .runner
            .run(Request { input: input.as_bytes(), ..Request::default() }, &patience)?;
        anyhow::Ok(
            Pick::Tail.answer::<P>(candidate.kind, 1, &output.answers).as_ref() == Some(&right),
        )
    };
    Ok(!answers("")? && answers("1\n")?)
}

/// The things without any one of which the case passes, each as its cells.
fn essential<P: Format>(
    candidate: &Candidate<'_, P>,
    case: &P::Case,
) -> anyhow::Result<Vec<Vec<Cell>>> {
    let (emptied, mut essential) = (P::emptied(case), Vec::new());
    if emptied.len() > MOST_EMPTIED {
        return Ok(essential);
    }
    for (cells, case) in emptied {
        let trial = candidate.trial(slice::from_ref(&case), Timing::Quick)?;
        if matches!(trial.outcomes[0], Outcome::Answer(_))
            && !candidate.is_wrong(&case, &trial.outcomes[0])
        {
            essential.push(cells);
        }
    }
    essential.sort_unstable();
    Ok(essential)
}
