//! What a search has seen so far.

use std::time::Duration;

use gridjudge_verify::{Coverage, Source};

use super::candidate::Trial;
use crate::findings::{Findings, Warning};
use crate::problems::Format;

pub(super) struct Tally<P: Format> {
    pub(super) coverage: Coverage,
    pub(super) cases: usize,
    /// For each reading, a case whose answer fits only the others.
    pub(super) against: Vec<Option<P::Case>>,
    pub(super) best: Option<Found<P>>,
    pub(super) small: Lane,
    pub(super) large: Lane,
    /// The sizes of the large cases that outlasted their share.
    pub(super) unjudged: Vec<usize>,
    pub(super) is_unrepeatable: bool,
    pub(super) has_error: bool,
}

/// The work on small batches, or on large ones.
#[derive(Default)]
pub(super) struct Lane {
    pub(super) spent: Duration,
    pub(super) running: usize,
}

/// A confirmed failure.
pub(super) struct Found<P: Format> {
    pub(super) clarity: Clarity,
    pub(super) batch: usize,
    pub(super) trial: Trial<P>,
    pub(super) at: Duration,
}

/// How a failure stands with the readings of the rules, clearest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Clarity {
    Agreed,
    Disputed,
    Mixed,
}

impl<P: Format> Tally<P> {
    pub(super) fn new(readings: usize) -> Self {
        Self {
            coverage: Coverage::default(),
            cases: 0,
            against: vec![None; readings],
            best: None,
            small: Lane::default(),
            large: Lane::default(),
            unjudged: Vec::new(),
            is_unrepeatable: false,
            has_error: false,
        }
    }

    pub(super) fn lane(&mut self, is_large: bool) -> &mut Lane {
        if is_large { &mut self.large } else { &mut self.small }
    }

    pub(super) fn finish(self, readings: &[P]) -> (Findings<P>, Option<Trial<P>>) {
        let warnings = if self.best.is_none() { self.warnings() } else { Vec::new() };
        let standing = readings.iter().zip(&self.against).filter(|(_, against)| against.is_none());
        let readings = standing.map(|(&reading, _)| reading).collect();
        let Self { coverage, cases, best, .. } = self;
        let findings = Findings { coverage, cases, readings, failure: None, warnings };
        (findings, best.map(|found| found.trial))
    }

    /// What a pass leaves open.
    fn warnings(&self) -> Vec<Warning> {
        let (count, least) = (self.unjudged.len(), self.unjudged.iter().min());
        let unreached: Vec<_> =
            Source::ALL.into_iter().filter(|&source| self.coverage.count(source) == 0).collect();
        let warnings = [
            least.map(|&least_cells| Warning::Unjudged { count, least_cells }),
            self.is_unrepeatable.then_some(Warning::Unrepeatable),
            (!unreached.is_empty()).then_some(Warning::Unreached(unreached)),
        ];
        warnings.into_iter().flatten().collect()
    }
}
