//! Decides what a bad outcome proves: a failure, a fault of our warm runtime, or nothing.

use std::time::Duration;
use std::{iter, mem, slice};

use gridjudge_engine::shrink_sequence;
use gridjudge_run::{Kind, Origin};

use super::limits::{MIN_SEARCH_LIMIT, Timing};
use super::options::{Part, Watcher};
use super::problem::{Case, Minimality};
use super::shrink::{self, Shrunk};
use super::tally::Passed;
use super::tester::Tester;
use super::trial::Trial;

/// A warm runtime that goes wrong this many more times, where a fresh one did not, is to blame.
const WARM_REPEATS: usize = 3;
/// How many more fresh processes get cases that went wrong in a warm one only.
const FRESH_REPEATS: u64 = 20;
/// How long a sequence may be that is run again in a new warm runtime, in runs and in the
/// solution's own time.
const MAX_REPLAYED: usize = 6000;
const MAX_REPLAY_TIME: Duration = Duration::from_secs(30);

/// A failure that is the solution's own.
pub(crate) struct Conviction {
    pub(crate) trial: Trial,
    pub(crate) found_in: Part,
    /// Whether it has also got these very cases right.
    pub(crate) varies: bool,
    /// Known if it is shrunk already, with whether Ctrl-C ended that.
    pub(super) shrunk: Option<(Minimality, bool)>,
}

pub(super) struct Confirmer<'a> {
    pub(super) watcher: Watcher<'a>,
    pub(super) has_met_hang: bool,
}

/// The cause of a bad outcome that a fresh process did not repeat.
#[derive(PartialEq)]
enum Cause {
    /// The solution's answers vary.
    Chance,
    WarmRuntime,
    /// It was stopped short of the full limit, so this proves no hang.
    Stall,
    /// The same run may just keep a memory limit the next time.
    Nobody,
    Unknown,
}

impl Conviction {
    pub(super) fn of(trial: Trial, found_in: Part) -> Self {
        Self { trial, found_in, varies: false, shrunk: None }
    }

    fn by_chance(trial: Trial, found_in: Part) -> Self {
        Self { varies: true, ..Self::of(trial, found_in) }
    }
}

impl Confirmer<'_> {
    /// The trial's first cases that prove right, at least one unless there is a conviction.
    /// `earlier` holds the cases that ran just before.
    pub(super) fn settle(
        &mut self,
        tester: Tester<'_>,
        trial: Trial,
        part: Part,
        earlier: &[Case],
    ) -> anyhow::Result<(Passed, Option<Conviction>)> {
        let mut passed = Passed::default();
        let (first, _) = trial.fault().expect("a suspect has a fault");
        passed.add(&trial, first);
        if trial.is_conclusive {
            return Ok((passed, Some(Conviction::of(trial, part))));
        }
        // A program's buffered output hides which case stopped it.
        let is_attributed = tester.kind() == Kind::Function || trial.outcomes[first].is_answer();
        let end = if is_attributed { first + 1 } else { trial.cases.len() };
        let (suspects, is_timeout) = (&trial.cases[first..end], trial.outcomes[first].is_timeout());

        let mut time_alone = Duration::ZERO;
        for case in suspects {
            let cases = slice::from_ref(case);
            let again =
                (suspects.len() > 1).then(|| tester.trial(cases, Timing::AGAIN)).transpose()?;
            let alone = match again.filter(|again| again.fault().is_none()) {
                Some(right) => right,
                None => {
                    if is_timeout
                        && !mem::replace(&mut self.has_met_hang, true)
                        && let Some(Shrunk { trial, minimality, is_hurried }) =
                            shrink::suspected_hang(tester, case, self.watcher)?
                    {
                        let conviction = Conviction::of(trial, part);
                        return Ok((
                            passed,
                            Some(Conviction {
                                shrunk: Some((minimality, is_hurried)),
                                ..conviction
                            }),
                        ));
                    }
                    tester.trial(cases, Timing::Confirm)?
                }
            };
            if alone.fault().is_some() {
                return Ok((passed, Some(Conviction::of(alone, part))));
            }
            passed.add(&alone, 1);
            time_alone += alone.used.time;
        }
        // A timeout needs no other cause if its cases are slow alone too.
        let limit = tester.limits.time.unwrap_or(MIN_SEARCH_LIMIT).min(MIN_SEARCH_LIMIT);
        if is_timeout && time_alone > limit / 2 {
            return Ok((passed, None));
        }
        if let Some(together) = together(tester, &trial.cases[..end], is_timeout)? {
            let conviction = match together.fault() {
                // That case has just been right, after the very same ones.
                Some((index, _)) if index < first && together.outcomes[index].is_answer() => {
                    Conviction::by_chance(only(tester, together, index), part)
                }
                _ => Conviction::of(together, part),
            };
            return Ok((passed, Some(conviction)));
        }
        let cause = cause(tester, &trial, first, earlier)?;
        if cause == Cause::Chance {
            let trial = if is_attributed { only(tester, trial, first) } else { trial };
            return Ok((passed, Some(Conviction::by_chance(trial, part))));
        }
        for turn in 0..if trial.outcomes[first].is_over_limit() { 0 } else { FRESH_REPEATS } {
            let tester = Tester { seed: tester.seed.wrapping_add(turn), ..tester };
            if let Some(trial) = tester.failure(suspects, Timing::Confirm)? {
                return Ok((passed, Some(Conviction::by_chance(trial, part))));
            }
        }
        passed.has_stalled = cause == Cause::Stall;
        passed.unsettled = (cause == Cause::Unknown).then(|| suspects[0].clone());
        Ok((passed, None))
    }
}

/// Tries whether the failure needs an earlier case.
fn together(tester: Tester<'_>, cases: &[Case], is_timeout: bool) -> anyhow::Result<Option<Trial>> {
    // A process that hangs gets the limits of all its cases, so short ones go first.
    let hangs = |cases: &[Case]| anyhow::Ok(tester.failure(cases, Timing::Quick)?.is_some());
    if is_timeout && cases.len() > 2 && hangs(cases)? {
        let mut shortest = cases.to_vec();
        shrink_sequence(&mut shortest, hangs)?;
        if let Some(trial) = tester.failure(&shortest, Timing::Confirm)? {
            return Ok(Some(trial));
        }
    }
    let mut length = 1;
    while length < cases.len() {
        length = if is_timeout { cases.len().min(2 * length) } else { cases.len() };
        if let Some(trial) = tester.failure(&cases[..length], Timing::Confirm)? {
            return Ok(Some(trial));
        }
    }
    Ok(None)
}

/// Also stops using a warm runtime that may be to blame.
fn cause(
    tester: Tester<'_>,
    trial: &Trial,
    index: usize,
    earlier: &[Case],
) -> anyhow::Result<Cause> {
    let (outcome, readings) = (&trial.outcomes[index], tester.problem.oracle.readings());
    let mut is_steady = trial.origin != Origin::Fresh;
    for _ in 0..if outcome.is_over_limit() { 1 } else { WARM_REPEATS } {
        if is_steady {
            let again = tester.trial(&trial.cases, Timing::AGAIN)?;
            // Another worker may have given up the warm runtime, and a fresh pass does not clear it.
            is_steady = again.origin != trial.origin || again.fails(readings);
        }
    }
    let cause = match trial.origin {
        _ if is_steady => Cause::WarmRuntime,
        _ if outcome.is_timeout() => return Ok(Cause::Stall),
        _ if outcome.is_over_limit() => return Ok(Cause::Nobody),
        Origin::Shared => replay(tester, earlier, &trial.cases)?,
        Origin::Fresh | Origin::Forked => return Ok(Cause::Chance),
    };
    tester.runner.distrust_warm();
    Ok(cause)
}

/// An earlier run may have left something in a shared runtime. What it leaves is the same each
/// time, so two new runtimes that get one sequence go wrong at one place, unless chance decides.
fn replay(tester: Tester<'_>, earlier: &[Case], suspects: &[Case]) -> anyhow::Result<Cause> {
    let first_fault = |length: usize, time: Duration| {
        tester.runner.restart_warm();
        let deadline = tester.limits.spent().saturating_add(time);
        let sequence = earlier.chunks(1).chain(iter::repeat(suspects));
        for (place, cases) in sequence.take(length).enumerate() {
            let trial = tester.trial(cases, Timing::AGAIN)?;
            if trial.origin != Origin::Shared || tester.limits.spent() > deadline {
                return Ok(Err(()));
            }
            if trial.fault().is_some_and(|(index, _)| !trial.outcomes[index].is_over_limit()) {
                return Ok(Ok(Some(place)));
            }
        }
        anyhow::Ok(Ok(None))
    };
    let Ok(Some(place)) = first_fault(MAX_REPLAYED, MAX_REPLAY_TIME)? else {
        return Ok(Cause::Unknown);
    };
    Ok(match first_fault(place + 1, Duration::MAX)? {
        Ok(again) if again == Some(place) => Cause::WarmRuntime,
        Ok(_) => Cause::Chance,
        Err(()) => Cause::Unknown,
    })
}

/// The trial as if it had held this case alone.
fn only(tester: Tester<'_>, mut trial: Trial, index: usize) -> Trial {
    if trial.cases.len() > 1 {
        trial.answers = Vec::from_iter(trial.answers.get(index).cloned());
        trial.output = tester.problem.protocol.output(&trial.answers);
        trial.cases = vec![trial.cases.swap_remove(index)];
        trial.outcomes = vec![trial.outcomes.swap_remove(index)];
    }
    trial
}
