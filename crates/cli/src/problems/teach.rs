//! What one built-in problem can tell of a failure, beyond naming a known mistake.

use std::slice;

use gridjudge_verify::engine::{Rule, Walk};

use super::builtin::Builtin;
use super::format::Format;
use super::order::{Order, cell};
use crate::draw::scene::Cell;
use crate::explain::{Marked, Role};
use crate::judge::{Failure, Tester, Timing};

/// No more things than this are taken off a board one by one.
const MAX_EMPTIED: usize = 24;
/// A longer list of cells is no help.
const MAX_LISTED: usize = 12;

pub(crate) trait Teach: Format {
    /// Each numbered rule, in one sentence.
    const RULES: &[(Rule, &str)];

    /// Watches the solution on the case that it fails. A value is the reading that it follows.
    fn study(self, pupil: &Pupil<'_, Self>) -> anyhow::Result<Study>;

    /// How deep the usual recursive solution goes, where there is one.
    fn recursion_depth(self, _case: &Self::Case) -> usize {
        0
    }
}

/// A solution that has failed.
pub(crate) struct Pupil<'a, P: Format> {
    pub(crate) tester: Tester<'a>,
    pub(crate) failure: &'a Failure,
    pub(crate) case: &'a P::Case,
    pub(crate) answer: Option<P::Answer>,
    pub(crate) marked: Marked<'a>,
}

/// What it was seen to do. What is not sure is left out.
#[derive(Default)]
pub(crate) struct Study {
    pub(crate) sentences: Vec<String>,
    pub(crate) line: Option<(usize, Role)>,
    pub(crate) order: Option<Order>,
    /// What cannot be emptied without the failure going away: single cells, and pairs.
    pub(crate) essential: Vec<Vec<Cell>>,
    /// The right run that bears on the failure, where that is not the best one.
    pub(crate) walk: Option<Walk>,
}

impl<P: Format> Pupil<'_, P> {
    /// The things without any one of which the case passes. `emptied` has the cells of each thing,
    /// and the case that is left without it.
    pub(super) fn essential(
        &self,
        emptied: Vec<(Vec<Cell>, P::Case)>,
    ) -> anyhow::Result<Vec<Vec<Cell>>> {
        let Failure { cases, varies, is_hurried, .. } = self.failure;
        let mut essential = Vec::new();
        if emptied.len() > MAX_EMPTIED || cases.len() > 1 || *varies || *is_hurried {
            return Ok(essential);
        }
        for (cells, case) in emptied {
            let trial =
                self.tester.trial(slice::from_ref(&Builtin::<P>::case(case)), Timing::Quick)?;
            if trial.outcomes[0].is_answer() && trial.fault().is_none() {
                essential.push(cells);
            }
        }
        essential.sort_unstable();
        Ok(essential)
    }
}

pub(super) fn essential_sentence(essential: &[Vec<Cell>]) -> Option<String> {
    let thing = |cells: &Vec<Cell>| match cells[..] {
        [first, second] => format!("the pair {} and {}", cell(first), cell(second)),
        _ => cells.iter().copied().map(cell).collect(),
    };
    let things: Vec<_> = essential.iter().map(thing).collect();
    Some(match &things[..] {
        [] => return None,
        [only] => format!("The failure goes away if {only} is emptied."),
        _ if things.len() > MAX_LISTED => {
            "The failure goes away if any one of the marked cells is emptied.".to_owned()
        }
        _ => {
            format!("The failure goes away if any one of these is emptied: {}.", things.join("; "))
        }
    })
}
