//! Finds out whether a failure comes from its input or from earlier calls, and shrinks it to suit.
//!
//! A closure's state cannot be put back. What can be done is to *rinse* it: to make a call on an
//! unrelated case, which displaces whatever it remembers of the last call. State that no rinse
//! displaces shows when a case that has passed fails later. Then only the calls that were really
//! made are known to fail, and so they are all reported.

use std::slice;

use super::candidate::Candidate;
use super::counterexample::{Counterexample, Needs};
use super::sequence;
use crate::bytes::Reader;
use crate::engine::{Reply, diagnose};
use crate::watch::Watch;
use crate::{Minimality, Problem, Verifier};

/// How many cases of each kind must agree with a known mistake before it is named.
const WITNESSES: usize = 32;
/// So many of the first passes are asked again, and as many of the last.
const ASKED_AGAIN: usize = 4;

/// `earlier` holds the cases that passed before this failure.
pub(super) fn explained<P: Problem>(
    found: Counterexample<P>,
    earlier: Vec<P::Case>,
    candidate: &mut Candidate<'_, P>,
) -> Counterexample<P> {
    let case = found.case().clone();
    let _shrinking = Watch::of::<P>(&case).while_shrinking();
    if candidate.renew() {
        if candidate.failure(&case).is_none() {
            return as_sequence(found, earlier, |cases| {
                candidate.renew();
                candidate.last_failure(cases)
            });
        }
        let mut shrunk = found.shrunk(
            || false,
            |case| {
                candidate.renew();
                candidate.failure(case)
            },
        );
        shrunk.0.needs = Needs::InputAlone;
        return named(shrunk, candidate);
    }

    let rinses = rinses(&found.0.verifier);
    let mut cures = rinses.clone();
    cures.retain(|rinse| after(candidate, rinse, slice::from_ref(&case)).is_none());
    if !cures.is_empty() {
        return as_sequence(found, earlier, |cases| {
            // Each cure leaves the state as good as new for the last case, but not for the sequence.
            let last = &cases[cases.len() - 1..];
            let mut replies = cures.iter().map(|cure| {
                after(candidate, cure, cases).filter(|_| after(candidate, cure, last).is_none())
            });
            replies.try_fold(None, |_, reply| reply.map(Some)).flatten()
        });
    }
    let mut passes = earlier.iter().take(ASKED_AGAIN).chain(earlier.iter().rev().take(ASKED_AGAIN));
    if candidate.failure(&case).is_none() || passes.any(|pass| candidate.failure(pass).is_some()) {
        return as_sequence(found, earlier, |_| None);
    }
    named(found.shrunk(|| false, |case| steady_failure(candidate, &rinses, case)), candidate)
}

/// Small and large cases that are quick for any algorithm.
pub(super) fn rinses<P: Problem>(verifier: &Verifier<P>) -> Vec<P::Case> {
    let mut rinses: Vec<_> = P::published().into_iter().map(|(case, _)| case).take(2).collect();
    rinses.extend(P::exhaustive(verifier.scope).take(1));
    rinses.push(P::largest(0, &mut Reader(&[])));
    rinses.retain(|case| P::cells(case) <= verifier.max_cells && verifier.scope.allows::<P>(case));
    rinses
}

/// A wrong reply that comes whichever call was made before it.
pub(super) fn steady_failure<P: Problem>(
    candidate: &mut Candidate<'_, P>,
    rinses: &[P::Case],
    case: &P::Case,
) -> Option<Reply<P::Answer>> {
    let reply = candidate.failure(case)?;
    let mut rinses = rinses.iter().take(2);
    rinses.all(|rinse| after(candidate, rinse, slice::from_ref(case)).is_some()).then_some(reply)
}

fn after<P: Problem>(
    candidate: &mut Candidate<'_, P>,
    rinse: &P::Case,
    cases: &[P::Case],
) -> Option<Reply<P::Answer>> {
    candidate.ask(rinse);
    candidate.last_failure(cases)
}

/// Looks for a failing end of the history, ever longer, and shrinks it.
fn as_sequence<P: Problem>(
    found: Counterexample<P>,
    mut history: Vec<P::Case>,
    mut failure: impl FnMut(&[P::Case]) -> Option<Reply<P::Answer>>,
) -> Counterexample<P> {
    history.push(found.case().clone());
    let lengths = (1..=history.len().next_power_of_two().ilog2()).map(|power| 1 << power);
    let mut ends = lengths.map(|length| &history[history.len().saturating_sub(length)..]);
    let Some((end, mut reply)) = ends.find_map(|end| Some((end, failure(end)?))) else {
        let last = (history.len() - 1, found.0.reply.clone());
        return found.shown_by((history, Minimality::Unfinished), last, Needs::History);
    };
    let fails = |cases: &[P::Case]| failure(cases).map(|latest| reply = latest).is_some();
    let (cases, minimality) = sequence::shrink::<P>(end.to_vec(), found.0.verifier.scope, fails);
    let needs = if cases.len() == 1 { Needs::InputAlone } else { Needs::Sequence };
    let last = (cases.len() - 1, reply);
    found.shown_by((cases, minimality), last, needs)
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
