//! Finds out whether a failure comes from its input or from earlier calls, and shrinks it to suit.
//!
//! A cache that only grows looks from outside just like a wrong function of the input. So one case
//! is blamed, and called proven minimal, only once it has failed as the first call in a fresh state.

use std::slice;

use gridjudge_engine::failing_suffix;

use super::candidate::Candidate;
use super::counterexample::{Counterexample, Effort, Needs};
use crate::engine::{Reply, Unfinished, diagnose, shrink_calls, watch};
use crate::{Minimality, Problem, Verifier};

/// How many cases of each kind must agree with a known mistake before it is named.
const WITNESSES: usize = 32;
/// So many of the first passes are asked again, and as many of the last.
const ASKED_AGAIN: usize = 4;

/// `calls` holds every call that was made, the failing one last.
pub(super) fn explained<P: Problem>(
    found: Counterexample<P>,
    calls: Vec<P::Case>,
    candidate: &mut Candidate<'_, P>,
) -> Counterexample<P> {
    let _shrinking = watch::<P>(found.cases()).while_shrinking();
    match candidate.fresh_failure(found.cases()) {
        Ok(None) => as_sequence(found, calls, candidate),
        // A snapshot may go wrong for want of a file or a thread, which says nothing about the input.
        Ok(Some(reply)) if candidate.is_renewable() || reply == found.0.reply => {
            let mut shrunk = alone(found, candidate);
            shrunk.0.needs = Needs::InputAlone;
            named(shrunk, candidate)
        }
        _ => {
            let earlier = calls.iter().rev().skip(1);
            let mut passes =
                earlier.clone().take(ASKED_AGAIN).chain(earlier.rev().take(ASKED_AGAIN));
            if candidate.failure(found.case()).is_none()
                || passes.any(|pass| candidate.failure(pass).is_some())
            {
                return as_history(found, calls);
            }
            named(unconfirmed(found, candidate, || false), candidate)
        }
    }
}

/// Shrinks with no fresh state to hand. A case must fail again after an unrelated call, which
/// displaces what the algorithm remembers of the last one.
pub(super) fn unconfirmed<P: Problem>(
    found: Counterexample<P>,
    candidate: &mut Candidate<'_, P>,
    is_late: impl Fn() -> bool,
) -> Counterexample<P> {
    let unrelated = found.0.verifier.iter().next();
    let shrunk = found.shrunk(Effort::Full, |case| {
        if is_late() {
            return Err(Unfinished);
        }
        Ok(candidate.failure(case).and_then(|_| {
            unrelated.iter().for_each(|other| drop(candidate.ask(other)));
            candidate.failure(case)
        }))
    });
    shrunk.unproven()
}

/// Shrinks a case that fails in a fresh state to another that does.
fn alone<P: Problem>(
    found: Counterexample<P>,
    candidate: &mut Candidate<'_, P>,
) -> Counterexample<P> {
    let mut effort = Effort::Full;
    if !candidate.is_renewable() {
        // Each question to a snapshot costs a process, and most algorithms keep no state.
        let shrunk = found.clone().shrunk(effort, |case| Ok(candidate.failure(case)));
        let confirmed = candidate.fresh_failure(shrunk.cases());
        if confirmed.is_ok_and(|reply| reply.as_ref() == Some(&shrunk.0.reply)) {
            return shrunk;
        }
        effort = Effort::Light;
    }
    found.shrunk(effort, |case| candidate.fresh_failure(slice::from_ref(case)))
}

/// Looks for an end of the calls that fails in a fresh state, and shrinks it.
fn as_sequence<P: Problem>(
    found: Counterexample<P>,
    calls: Vec<P::Case>,
    candidate: &mut Candidate<'_, P>,
) -> Counterexample<P> {
    // A snapshot is sent its cases as text, which costs more than most algorithms do.
    let max_work = if candidate.is_renewable() { 30_000_000 } else { 5_000_000 };
    let mut reply = found.0.reply.clone();
    let mut fails = |cases: &[P::Case]| {
        Ok(candidate.fresh_failure(cases)?.map(|latest| reply = latest).is_some())
    };
    let Ok(Some(end)) = failing_suffix(&calls, &mut fails) else { return as_history(found, calls) };
    let (cases, minimality) =
        shrink_calls::<P>(end.to_vec(), found.0.verifier.scope, max_work, fails);
    let needs = if cases.len() == 1 { Needs::InputAlone } else { Needs::Sequence };
    let last = (cases.len() - 1, reply);
    found.shown_by((cases, minimality), last, needs)
}

/// Only the calls that were really made are known to fail.
fn as_history<P: Problem>(found: Counterexample<P>, calls: Vec<P::Case>) -> Counterexample<P> {
    let last = (calls.len() - 1, found.0.reply.clone());
    found.shown_by((calls, Minimality::Unfinished), last, Needs::History)
}

fn named<P: Problem>(
    mut found: Counterexample<P>,
    candidate: &mut Candidate<'_, P>,
) -> Counterexample<P> {
    let Verifier { problem, max_cells, .. } = found.0.verifier;
    let mut ask = |case: &P::Case| match P::cells(case) <= max_cells {
        true => candidate.ask(case),
        false => Reply::Skipped,
    };
    found.0.mistake = diagnose(problem, (found.case(), &found.0.reply), WITNESSES, |cases| {
        cases.iter().map(&mut ask).collect()
    });
    found
}
