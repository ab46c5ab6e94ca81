//! Decides what a bad outcome proves: a failure, a fault of our warm runtime, or nothing.

use std::slice;
use std::time::Duration;

use gridjudge_verify::Minimality;

use super::candidate::{Candidate, Fit, Trial};
use super::tally::Passed;
use super::timing::{SMALL_LIMIT, Timing, is_small};
use super::{Outcome, reduce, schedule};
use crate::problems::Format;
use gridjudge_run::{Kind, Origin};

/// A warm runtime that goes wrong this many more times, where a fresh one did not, is to blame.
const WARM_REPEATS: usize = 3;
/// How many more fresh processes get cases that went wrong in a warm one only.
const FRESH_REPEATS: usize = 20;
/// How many cases are tried for a failure that does not depend on the reading.
const MOST_CLEARER_CASES: usize = 400;

pub(super) struct Conviction<P: Format> {
    pub(super) trial: Trial<P>,
    /// Known if it is shrunk already.
    pub(super) shrunk: Option<Minimality>,
    pub(super) varies: bool,
}

/// The cause of a bad outcome that a fresh process did not repeat.
#[derive(PartialEq)]
enum Blame {
    /// The solution's answers vary.
    Chance,
    WarmRuntime,
    Unknown,
    /// The same run may just keep a memory limit the next time.
    Nobody,
}

type Ruling<P> = anyhow::Result<Option<Conviction<P>>>;

impl<P: Format> Conviction<P> {
    pub(super) fn of(trial: Trial<P>) -> Self {
        Self { trial, shrunk: None, varies: false }
    }
}

/// Adds to `passed` the trial's first cases that prove right, at least one unless it convicts.
pub(super) fn settle<P: Format>(
    candidate: &Candidate<'_, P>,
    mut trial: Trial<P>,
    passed: &mut Passed<P>,
    is_first_hang: &mut bool,
) -> Ruling<P> {
    let fits = trial.pairs().map(|(case, outcome)| candidate.fit(case, outcome));
    let fits: Vec<_> = fits.take_while(|&fit| fit != Fit::None).collect();
    let first = fits.len();
    passed.add(&trial.cases, &trial, fits);
    // A program's buffered output hides which case stopped it.
    let is_attributed = candidate.kind == Kind::Function
        || trial.cases.len() == 1
        || matches!(trial.outcomes[first], Outcome::Answer(_));
    let end = if is_attributed { first + 1 } else { trial.cases.len() };

    let (is_timeout, mut time_alone) = (trial.outcomes[first].is_timeout(), Duration::ZERO);
    for case in &trial.cases[first..end] {
        let cases = slice::from_ref(case);
        let again = (!is_attributed).then(|| candidate.trial(cases, Timing::AGAIN)).transpose()?;
        let alone = match again.filter(|again| !candidate.is_wrong(case, &again.outcomes[0])) {
            Some(right) => right,
            None => {
                if is_timeout
                    && std::mem::take(is_first_hang)
                    && let Some((trial, minimality)) = reduce::reduce_suspect(candidate, case)?
                {
                    return Ok(Some(Conviction { trial, shrunk: Some(minimality), varies: false }));
                }
                candidate.trial(cases, Timing::Confirm)?
            }
        };
        match candidate.fit(case, &alone.outcomes[0]) {
            Fit::None => return Ok(Some(Conviction::of(alone))),
            fit => passed.add(cases, &alone, vec![fit]),
        }
        time_alone += alone.used.time;
    }
    // A timeout needs no other cause if its cases are slow alone too.
    let limit = candidate.time_limit.unwrap_or(SMALL_LIMIT).min(SMALL_LIMIT);
    if is_timeout && time_alone > limit / 2 {
        return Ok(None);
    }
    if let Some(together) = together(candidate, &trial.cases[..end], is_timeout)? {
        return Ok(Some(Conviction::of(together)));
    }
    match blame(candidate, &trial, first)? {
        Blame::Chance => {}
        Blame::Nobody => return Ok(None),
        doubt_or_warm => {
            let is_excess = trial.outcomes[first].is_excess();
            for _ in 0..if is_excess { 0 } else { FRESH_REPEATS } {
                let cases = &trial.cases[first..end];
                if let Some(trial) = candidate.failure(cases, Timing::Confirm)? {
                    return Ok(Some(Conviction { trial, shrunk: None, varies: true }));
                }
            }
            passed.is_unrepeatable |= doubt_or_warm == Blame::Unknown;
            return Ok(None);
        }
    }
    if is_attributed {
        let outcome = trial.outcomes.swap_remove(first);
        match &outcome {
            Outcome::Answer(answer) => trial.actual = P::line(1, answer),
            _ if first > 0 => trial.actual = trial.actual.lines().nth(first).unwrap_or("").into(),
            _ => {}
        }
        (trial.cases, trial.outcomes) = (vec![trial.cases.swap_remove(first)], vec![outcome]);
    }
    Ok(Some(Conviction { trial, shrunk: None, varies: true }))
}

/// Tries whether the failure needs an earlier case.
fn together<P: Format>(
    candidate: &Candidate<'_, P>,
    cases: &[P::Case],
    is_timeout: bool,
) -> anyhow::Result<Option<Trial<P>>> {
    // A process that hangs gets the limits of all its cases, so short ones go first.
    let mut length = 1;
    while length < cases.len() {
        length = if is_timeout { cases.len().min(2 * length) } else { cases.len() };
        if let Some(trial) = candidate.failure(&cases[..length], Timing::Confirm)? {
            return Ok(Some(trial));
        }
    }
    Ok(None)
}

/// Also stops using a warm runtime that may be to blame.
fn blame<P: Format>(
    candidate: &Candidate<'_, P>,
    trial: &Trial<P>,
    index: usize,
) -> anyhow::Result<Blame> {
    let outcome = &trial.outcomes[index];
    let mut is_steady = trial.origin != Origin::Fresh;
    for _ in 0..if outcome.is_excess() { 1 } else { WARM_REPEATS } {
        if is_steady {
            let again = candidate.trial(&trial.cases, Timing::AGAIN)?;
            // Another worker may have given up the warm runtime, and a fresh pass does not clear it.
            is_steady = again.origin != trial.origin || candidate.fits_no_reading(&again);
        }
    }
    let blame = match trial.origin {
        _ if is_steady => Blame::WarmRuntime,
        // It was stopped short of the full limit, so this proves no hang.
        _ if outcome.is_timeout() => return Ok(Blame::Unknown),
        _ if outcome.is_excess() => return Ok(Blame::Nobody),
        // An earlier run may have left something there.
        Origin::Shared => Blame::Unknown,
        Origin::Fresh | Origin::Forked => return Ok(Blame::Chance),
    };
    candidate.runner.distrust_warm();
    Ok(blame)
}

/// Prefers a failure on which the readings of the rules agree.
pub(super) fn clearest<P: Format>(
    candidate: &Candidate<'_, P>,
    found: Conviction<P>,
) -> anyhow::Result<Conviction<P>> {
    let is_wrong = |case: &P::Case, outcome: &Outcome<P::Answer>| candidate.is_wrong(case, outcome);
    let is_clear = |(case, outcome)| is_wrong(case, outcome) && candidate.readings_agree(case);
    if found.varies || found.trial.pairs().any(is_clear) {
        return Ok(found);
    }
    let cases = schedule::core::<P>().into_iter().map(|(_, case)| case);
    let agreed = cases.filter(|case| is_small::<P>(case) && candidate.readings_agree(case));
    let cases: Vec<_> = agreed.take(MOST_CLEARER_CASES).collect();
    let mut done = 0;
    while done < cases.len() {
        for outcome in candidate.attributed_outcomes(&cases[done..], Timing::AGAIN, is_wrong)? {
            if is_wrong(&cases[done], &outcome) {
                let confirmed = candidate.failure(&cases[done..=done], Timing::Confirm)?;
                return Ok(confirmed.map_or(found, Conviction::of));
            }
            done += 1;
        }
    }
    Ok(found)
}
