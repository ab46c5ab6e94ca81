//! Shrinks a batch, or a sequence of calls: first to the fewest cases, and then each case.

use crate::engine::{Probe, Shrinker};
use crate::{Minimality, Problem, Scope, grid};

/// The cells of all the cases that may be run.
const MAX_WORK: usize = 30_000_000;

/// `fails` is last true for the list that is returned, if it ever is.
pub(super) fn shrink<P: Problem>(
    mut cases: Vec<P::Case>,
    scope: Scope,
    mut fails: impl FnMut(&[P::Case]) -> bool,
) -> (Vec<P::Case>, Minimality) {
    let mut work = 0;
    let mut probe = |cases: &[P::Case]| {
        work += cases.iter().map(P::cells).sum::<usize>();
        match work > MAX_WORK {
            true => Probe::OutOfTime,
            false if fails(cases) => Probe::Fails(0),
            false => Probe::Passes,
        }
    };
    loop {
        let before = cases.clone();
        if drop_cases(&mut cases, &mut probe).is_none() {
            return (cases, Minimality::Unfinished);
        }
        for index in (0..cases.len()).rev() {
            let shrinker = Shrinker { scope, batch: 1, enumerated: 0 };
            let (case, minimality) = shrinker.shrink::<P>(cases[index].clone(), |simpler| {
                probe(&[&cases[..index], simpler, &cases[index + 1..]].concat())
            });
            cases[index] = case;
            if minimality == Minimality::Unfinished {
                return (cases, minimality);
            }
        }
        if cases == before {
            return (cases, Minimality::Local);
        }
    }
}

/// `None` if the work ran out.
fn drop_cases<Case: Clone>(
    cases: &mut Vec<Case>,
    probe: &mut impl FnMut(&[Case]) -> Probe,
) -> Option<()> {
    'shorter: loop {
        let cuts = grid::ends(cases.len()).chain(grid::stretches(cases.len()));
        for cut in cuts.filter(|cut| cut.len() < cases.len()) {
            let rest = [&cases[..cut.start], &cases[cut.end..]].concat();
            match probe(&rest) {
                Probe::Passes => {}
                Probe::OutOfTime => return None,
                Probe::Fails(_) => {
                    *cases = rest;
                    continue 'shorter;
                }
            }
        }
        return Some(());
    }
}
