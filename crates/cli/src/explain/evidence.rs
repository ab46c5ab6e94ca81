//! Gathers what the solution itself does on its counterexample.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::slice;
use std::time::Duration;

use gridjudge_run::{End, Kind, Observation, Runner, Snapshot};
use serde_json::Value;

use super::explanation::{Explanation, Hint, Role};
use super::prints::{self, Picking};
use crate::judge::{
    Case, Failure, Fault, Grade, Limits, Objection, Options, Protocol, Tester, Timing,
};

/// On so many cases a count must make the difference, before it is said to be expected.
const COUNTED_CASES: usize = 3;
/// They are the most varied among so many.
const CANDIDATES: usize = 150;
/// A slow program is asked where it is after this, and not after its whole limit.
const MAX_WATCH: Duration = Duration::from_secs(2);

pub(super) fn gather(
    tester: Tester<'_>,
    failure: &Failure,
    explanation: &mut Explanation,
) -> anyhow::Result<()> {
    let is_silent = failure.output.trim().is_empty();
    let has_answered = matches!(failure.fault, Fault::WrongAnswer | Fault::Malformed);
    let has_raised = match failure.fault {
        Fault::Timeout | Fault::OutputLimit => false,
        // A thread that dies leaves its process to end as if all were well.
        Fault::WrongAnswer | Fault::MixesReadings | Fault::Malformed => {
            is_silent || failure.stderr.contains("thread ")
        }
        _ => true,
    };
    let raised = tester.runner.blamed_line(&failure.stderr).filter(|_| has_raised);
    explanation.line = raised.map(|line| (line, Role::Crashed));
    explanation.repeats = is_over_limit(failure) && tester.limits.is_endless(failure.case());
    explanation.hints.extend(is_wrapped(failure).then_some(Hint::Wrapped));
    explanation.hints.extend(is_misspaced(failure).then_some(Hint::Spacing));
    if failure.is_hurried {
        return Ok(());
    }

    let wants_more = tester.kind() == Kind::Function
        || (tester.kind() == Kind::Stdin
            && (failure.answer().is_none() || is_silent || raised.is_some()));
    let mut written = None;
    if wants_more && failure.cases.len() <= tester.capacity() {
        let (seen, answers) = observe(tester, failure)?;
        let is_same = answers.get(failure.shown()) == failure.answers.get(failure.shown());
        let is_last = failure.shown() + 1 == failure.cases.len();
        // The `return` of a list says nothing of what is wrong in it.
        let is_list = failure.answer().is_some_and(|answer| answer.starts_with('['));
        let returned = seen.returned_at.filter(|_| has_answered && is_same && is_last && !is_list);
        explanation.line = (explanation.line)
            .or(line_seen(tester.runner, failure, &seen))
            .or(returned.map(|line| (line, Role::Returned)));
        let prints = seen.prints.trim_end();
        explanation.prints =
            (!prints.is_empty() && (is_same || !failure.varies)).then(|| prints.into());
        explanation.hints.extend(seen.is_size_unset.then_some(Hint::UnsetSize));
        written = seen.written;
        if let Some(snapshot) = seen.snapshot {
            add_values(snapshot, failure, explanation);
        }
    }
    let may_surround = has_answered && !is_silent && tester.kind() != Kind::Function;
    if explanation.mistake.is_none() && expects_case_count(tester, failure)? {
        explanation.hints.push(Hint::ExpectsCaseCount);
    } else if has_answered && is_silent && raised.is_none() {
        explanation.hints.push(written.map_or(Hint::PrintsNothing, Hint::WritesFile));
    } else if may_surround && prints::surrounds_answer(tester, failure)? {
        explanation.hints.push(Hint::SurroundsAnswer);
    }
    Ok(())
}

/// Runs the failing cases again, for evidence.
pub(super) fn observe(
    tester: Tester<'_>,
    failure: &Failure,
) -> anyhow::Result<(Observation, Vec<String>)> {
    let is_small = failure.cases.iter().all(Case::is_small);
    match failure.fault {
        _ if is_small && is_over_limit(failure) => tester.follow(&failure.cases),
        Fault::Timeout => {
            let time_limit = Some(failure.time_limit.min(MAX_WATCH));
            let options = Options { time_limit, ..tester.options.clone() };
            let limits = Limits::new(tester.runner, tester.problem, &options)?;
            Tester { limits: &limits, ..tester }.observe(&failure.cases, Timing::AGAIN)
        }
        _ => tester.observe(&failure.cases, Timing::AGAIN),
    }
}

/// The tester runs a build that notes the values of the explanation's line.
pub(super) fn add_noted(
    tester: Tester<'_>,
    failure: &Failure,
    explanation: &mut Explanation,
) -> anyhow::Result<()> {
    let (seen, _) = observe(tester, failure)?;
    let raised = tester.runner.blamed_line(&seen.output.errors).map(|line| (line, Role::Crashed));
    let is_same = match is_over_limit(failure) {
        true => seen.output.end != End::Success,
        false => raised == explanation.line,
    };
    if let Some(snapshot) = seen.snapshot.filter(|_| is_same) {
        add_values(snapshot, failure, explanation);
    }
    Ok(())
}

/// Values are shown only at the line of the judged run's error, or of a run that went on too.
fn add_values(snapshot: Snapshot, failure: &Failure, explanation: &mut Explanation) {
    let Snapshot { line, last_line, repeats, variables } = snapshot;
    match explanation.line {
        Some((crashed, Role::Crashed)) if crashed == line && last_line.is_none() => {}
        None | Some((_, Role::Stopped)) if is_over_limit(failure) => {
            let role = last_line.map_or(Role::Stopped, |last| Role::Looping { last });
            explanation.line = Some((line, role));
            explanation.repeats |= repeats;
        }
        _ => return,
    }
    explanation.variables = variables;
}

fn is_wrapped(failure: &Failure) -> bool {
    let number = |token: &Value| token.as_i64().or_else(|| token.as_str()?.parse().ok());
    let Some(Objection::Token { expected: Some(right), actual: Some(own), .. }) =
        &failure.objection
    else {
        return false;
    };
    // 0 is also what a program gives that has found nothing.
    let is_rest =
        |(right, own): (i64, i64)| own != right && own != 0 && own == i64::from(right as i32);
    number(right).zip(number(own)).is_some_and(is_rest)
}

fn is_misspaced(failure: &Failure) -> bool {
    let joined = |text: &str| text.split_whitespace().collect::<String>();
    let right = || failure.expected[0].as_ref().map(|answers| joined(&answers[failure.shown()]));
    matches!(failure.objection, Some(Objection::Token { .. }))
        && failure.answer().map(joined) == right()
}

fn is_over_limit(failure: &Failure) -> bool {
    matches!(failure.fault, Fault::Timeout | Fault::MemoryLimit | Fault::OutputLimit)
}

/// Where an observed run ended as the failure did, by a limit or by a crash.
pub(super) fn line_seen(
    runner: &dyn Runner,
    failure: &Failure,
    seen: &Observation,
) -> Option<(usize, Role)> {
    match (&failure.fault, &seen.output.end) {
        (Fault::Crash(_) | Fault::MemoryLimit, End::Crashed(_) | End::OutOfMemory)
            if seen.stopped_at.is_none() =>
        {
            Some((runner.blamed_line(&seen.output.errors)?, Role::Crashed))
        }
        _ if is_over_limit(failure) => Some((seen.stopped_at?, Role::Stopped)),
        _ => None,
    }
}

/// Whether it gives right answers only after a count of 1, for a problem that has no count.
fn expects_case_count(tester: Tester<'_>, failure: &Failure) -> anyhow::Result<bool> {
    let (kind, problem) = (tester.kind(), tester.problem);
    if kind == Kind::Function || problem.protocol.cases_per_input() > 1 || failure.varies {
        return Ok(false);
    }
    let needs_count = |case: &Case| {
        let is_right = |count: &str| {
            let output = tester.output_for(case, &format!("{count}{}", case.text))?;
            let picking = Picking { protocol: problem.protocol, takes_tails: true };
            let answer = picking.answer(kind, 1, &output).unwrap_or(output);
            anyhow::Ok(problem.oracle.grade(slice::from_ref(case), &[answer])? == [Grade::Right])
        };
        anyhow::Ok(is_right("1\n")? && !is_right("")?)
    };
    if !needs_count(failure.case())? {
        return Ok(false);
    }
    // By chance, a program that misreads its input may be right on the plainest cases.
    let mut cases = problem.small_cases(CANDIDATES)?;
    cases.retain(|case| case.is_compared);
    cases.sort_by_cached_key(|case| {
        Reverse((HashSet::<_>::from_iter(case.text.split_whitespace()).len(), case.size))
    });
    // Nor does it show anything to give the same answer each time.
    let mut answers = HashSet::new();
    let is_new = |case: &&Case| answers.insert(problem.oracle.right_answer(case).ok().flatten());
    let cases: Vec<_> = cases.iter().filter(is_new).take(COUNTED_CASES).collect();
    for case in &cases {
        if !needs_count(case)? {
            return Ok(false);
        }
    }
    Ok(cases.len() >= COUNTED_CASES)
}
