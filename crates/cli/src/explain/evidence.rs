//! Gathers what the solution itself does on its counterexample.

use std::slice;

use gridjudge_run::{End, Kind, Observation, Runner};

use super::explanation::{Explanation, Hint, Role};
use super::prints::Picking;
use crate::judge::{Failure, Fault, Grade, Protocol, Tester, Timing};

/// On so many cases a count must make the difference, before it is said to be expected.
const COUNTED_CASES: usize = 3;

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
    if failure.is_hurried {
        return Ok(());
    }

    let wants_more = tester.kind() == Kind::Function
        || (tester.kind() == Kind::Stdin
            && (failure.answer().is_none() || is_silent)
            && raised.is_none());
    let mut written = None;
    if wants_more && failure.cases.len() <= tester.capacity() {
        let (seen, answers) = tester.observe(&failure.cases, Timing::AGAIN)?;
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
        written = seen.written;
    }
    if explanation.mistake.is_none() && expects_case_count(tester, failure)? {
        explanation.hints.push(Hint::ExpectsCaseCount);
    } else if has_answered && is_silent && raised.is_none() {
        explanation.hints.push(written.map_or(Hint::PrintsNothing, Hint::WritesFile));
    }
    Ok(())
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
        (Fault::Timeout | Fault::MemoryLimit | Fault::OutputLimit, _) => {
            Some((seen.stopped_at?, Role::Stopped))
        }
        _ => None,
    }
}

/// Whether it gives right answers only after a count of 1, for a problem that has no count.
fn expects_case_count(tester: Tester<'_>, failure: &Failure) -> anyhow::Result<bool> {
    let (kind, problem) = (tester.kind(), tester.problem);
    if kind == Kind::Function || problem.protocol.cases_per_input() > 1 || failure.varies {
        return Ok(false);
    }
    // By chance, a program that misreads its input may be right on the smallest cases.
    let mut cases = problem.small_cases(4 * COUNTED_CASES)?;
    cases.sort_by_key(|case| std::cmp::Reverse(case.size));
    for case in cases.iter().take(COUNTED_CASES) {
        let is_right = |count: &str| {
            let output = tester.output_for(case, &format!("{count}{}", case.text))?;
            let picking = Picking { protocol: problem.protocol, takes_tails: true };
            let answer = picking.answer(kind, 1, &output).unwrap_or(output);
            anyhow::Ok(problem.oracle.grade(slice::from_ref(case), &[answer])? == [Grade::Right])
        };
        if !is_right("1\n")? || is_right("")? {
            return Ok(false);
        }
    }
    Ok(cases.len() >= COUNTED_CASES)
}
