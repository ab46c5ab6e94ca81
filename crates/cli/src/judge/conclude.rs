//! A conviction → the failure that is reported.

use std::slice;
use std::time::Duration;

use gridjudge_run::Kind;

use super::confirm::Conviction;
use super::findings::{Failure, Findings};
use super::limits::Timing;
use super::options::{Stage, Watcher};
use super::problem::{Case, Minimality};
use super::shrink::{self, Shrunk};
use super::tester::Tester;
use super::trial::{Fault, Outcome, Trial};

/// A wrong answer must come again in so many processes, or the report says that answers vary.
const REPEATS: u64 = 10;
/// How many cases are tried for a failure that does not depend on the reading.
const MAX_CLEARER_CASES: usize = 400;
/// A solution whose time grows by more than this from one size to the next hangs, and is not slow.
const MAX_GROWTH: u32 = 100;

pub(crate) fn conclude(
    tester: Tester<'_>,
    findings: &Findings,
    conviction: Conviction,
    watcher: Watcher<'_>,
) -> anyhow::Result<Failure> {
    let tester = Tester { seed: conviction.trial.seed, ..tester };
    let first_size = conviction.trial.cases.iter().map(|case| case.size).sum();
    watcher(Stage::Shrinking { size: first_size });
    let Conviction { mut trial, found_in, mut varies, mut shrunk } = clearest(tester, conviction)?;
    let mut times = Vec::new();
    if shrunk.is_none() && is_too_slow(tester, &mut trial, &mut times)? {
        shrunk = Some((Minimality::Unfinished, false));
    }
    let Shrunk { trial, minimality, is_hurried } = match shrunk {
        Some((minimality, is_hurried)) => Shrunk { trial, minimality, is_hurried },
        None if varies => Shrunk { trial, minimality: Minimality::Unfinished, is_hurried: false },
        None => shrink::shrink(tester, trial, watcher)?,
    };
    let oracle = tester.problem.oracle;
    let confirmed =
        |reading| trial.cases.iter().map(|case| oracle.confirm(case, reading)).collect();
    let expected = (0..oracle.readings()).map(confirmed).collect::<anyhow::Result<_>>()?;
    varies = varies || (!is_hurried && is_ever_right(tester, &trial)?);

    let (index, fault) = trial.fault().unwrap_or((trial.cases.len() - 1, &Fault::MixesReadings));
    // A program's buffered output hides which case stopped it.
    let is_attributed =
        trial.cases.len() == 1 || tester.kind() != Kind::Stdin || trial.outcomes[index].is_answer();
    let case = &trial.cases[index];
    if *fault == Fault::Timeout && times.is_empty() {
        times.clone_from(&findings.times);
    }
    times.retain(|(other, _)| {
        *fault == Fault::Timeout && other.size < case.size && !case.is_small()
    });
    let answer = trial.answers.get(index).filter(|_| *fault == Fault::WrongAnswer);
    Ok(Failure {
        objection: answer.map(|answer| oracle.objection(case, answer)).transpose()?.flatten(),
        culprit: is_attributed.then_some(index),
        fault: fault.clone(),
        varies,
        found_in,
        seed: trial.seed,
        time_limit: tester.time_limit(case),
        memory_limit: tester.limits.memory,
        expected,
        // Smaller inputs may have passed by chance.
        minimality: if varies { Minimality::Unfinished } else { minimality },
        first_size,
        times,
        is_hurried,
        cases: trial.cases,
        answers: trial.answers,
        output: trial.output,
        stderr: trial.stderr,
        refused: trial.refused,
    })
}

/// Prefers a failure on which the readings of the rules agree.
fn clearest(tester: Tester<'_>, found: Conviction) -> anyhow::Result<Conviction> {
    let oracle = tester.problem.oracle;
    let is_clear =
        |(case, outcome): (_, &Outcome)| outcome.is_fault() && !oracle.is_ambiguous(case);
    // Where cases hang only together, each batch of the search below would wait out its limit.
    let hangs_together =
        found.trial.cases.len() > 1 && found.trial.outcomes.iter().any(Outcome::is_over_limit);
    if found.varies || hangs_together || found.trial.pairs().any(is_clear) {
        return Ok(found);
    }
    let mut cases = tester.problem.small_cases(2 * MAX_CLEARER_CASES)?;
    cases.retain(|case| !oracle.is_ambiguous(case));
    cases.truncate(MAX_CLEARER_CASES);
    let mut done = 0;
    while done < cases.len() {
        for (outcome, _) in tester.each(&cases[done..], Timing::AGAIN, Outcome::is_fault)? {
            if outcome.is_fault() {
                let confirmed = tester.failure(&cases[done..=done], Timing::Confirm)?;
                let found_in = found.found_in;
                return Ok(confirmed.map_or(found, |trial| Conviction::of(trial, found_in)));
            }
            done += 1;
        }
    }
    Ok(found)
}

/// Times a solution that timed out on smaller cases of the same shape. If its time grows steadily,
/// it is too slow, and a smaller input would only bring it nearer to the limit.
fn is_too_slow(
    tester: Tester<'_>,
    trial: &mut Trial,
    times: &mut Vec<(Case, Duration)>,
) -> anyhow::Result<bool> {
    let ([case], true) = (&trial.cases[..], trial.outcomes[0].is_timeout()) else {
        return Ok(false);
    };
    let limit = tester.time_limit(case);
    for case in tester.problem.domain.growing(case) {
        let smaller = tester.trial(slice::from_ref(&case), Timing::Confirm)?;
        if smaller.fault().is_some() {
            *trial = smaller;
            break;
        }
        times.push((case, smaller.used.time));
        if smaller.used.time > limit / 8 {
            break;
        }
    }
    // The first time is mostly that of starting.
    let start = times.first().filter(|_| times.len() > 1).map_or(Duration::ZERO, |(_, time)| *time);
    let is_steady =
        times.last().is_some_and(|(_, time)| time.saturating_sub(start) * MAX_GROWTH > limit);
    Ok(is_steady && trial.outcomes[0].is_timeout() && !trial.cases[0].is_small())
}

/// Whether cases that it got wrong pass in some other process.
fn is_ever_right(tester: Tester<'_>, trial: &Trial) -> anyhow::Result<bool> {
    let is_slow = tester.limits.startup.is_slow || trial.used.time > Duration::from_millis(200);
    let repeats = match trial.outcomes.iter().any(Outcome::is_over_limit) {
        true => 0,
        false if !trial.outcomes.iter().all(Outcome::is_answer) => {
            u64::from(!is_slow) * REPEATS / 2
        }
        false => REPEATS / (1 + u64::from(is_slow)),
    };
    for turn in 1..=repeats {
        let tester = Tester { seed: tester.seed.wrapping_add(turn), ..tester };
        if tester.failure(&trial.cases, Timing::Confirm)?.is_none() {
            return Ok(true);
        }
    }
    Ok(false)
}
