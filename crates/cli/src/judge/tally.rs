//! What a search has seen so far.

use gridjudge_verify::Coverage;

use super::Outcome;
use super::candidate::{Fit, Trial};
use super::schedule::Batch;
use super::timing::LARGE_LIMIT;
use crate::findings::{Extent, Findings, Part, Used, Warning};
use crate::problems::Format;

pub(super) struct Tally<P: Format> {
    pub(super) cases: usize,
    pub(super) extent: Extent,
    pub(super) worst: Worst<P>,
    coverage: Coverage,
    core_started: usize,
    /// For each reading, a case whose answer fits only the others.
    against: Vec<Option<P::Case>>,
    latest_part: Part,
    /// The sizes of the cases that were not judged.
    unjudged: Vec<usize>,
    is_unrepeatable: bool,
}

/// The first cases of a batch, none of which failed.
pub(super) struct Passed<P: Format> {
    /// None for a case that was not judged.
    pub(super) fits: Vec<Option<Fit>>,
    pub(super) is_unrepeatable: bool,
    worst: Worst<P>,
}

/// The slowest case and the hungriest.
pub(super) struct Worst<P: Format>([Option<(P::Case, Used)>; 2]);

impl<P: Format> Tally<P> {
    pub(super) fn new(readings: usize, core_cases: usize) -> Self {
        Self {
            cases: 0,
            extent: Extent { core_cases, ..Extent::default() },
            worst: Worst([None, None]),
            coverage: Coverage::default(),
            core_started: 0,
            against: vec![None; readings],
            latest_part: Part::Core,
            unjudged: Vec::new(),
            is_unrepeatable: false,
        }
    }

    pub(super) fn add(&mut self, batch: &Batch<P>, passed: &Passed<P>) {
        let is_core = usize::from(batch.part == Part::Core);
        for (index, (case, fit)) in batch.cases.iter().zip(&passed.fits).enumerate() {
            self.core_started += is_core;
            let Some(fit) = fit else {
                self.unjudged.push(P::cells(case));
                continue;
            };
            self.cases += 1;
            self.extent.core_passed += is_core;
            if let Some(&source) = batch.sources.get(index) {
                self.coverage.add::<P>(source, case);
            }
            if let &Fit::AllBut(reading) = fit {
                self.against[reading].get_or_insert_with(|| case.clone());
            }
        }
        passed.worst.0.iter().flatten().for_each(|(case, used)| self.worst.offer(case, *used));
        self.is_unrepeatable |= passed.is_unrepeatable;
        self.latest_part = batch.part;
    }

    /// Whether each reading of the rules is ruled out by some answer.
    pub(super) fn is_mixed(&self) -> bool {
        self.against.iter().all(Option::is_some)
    }

    pub(super) fn mixed(&self) -> Option<(Vec<P::Case>, Part)> {
        self.against.iter().cloned().collect::<Option<_>>().zip(Some(self.latest_part))
    }

    /// The answers that ruled out the readings did not come again.
    pub(super) fn forget_readings(&mut self) {
        self.against.fill(None);
        self.is_unrepeatable = true;
    }

    pub(super) fn finish(self, readings: &[P], has_failure: bool) -> Findings<P> {
        let count = self.unjudged.len();
        let unjudged = self.unjudged.iter().min().map(|&least_cells| Warning::Unjudged {
            count,
            least_cells,
            limit: LARGE_LIMIT,
        });
        let warnings = [unjudged, self.is_unrepeatable.then_some(Warning::Unrepeatable)];
        let standing = readings.iter().zip(&self.against).filter(|(_, against)| against.is_none());
        let is_abandoned = self.core_started < self.extent.core_cases;
        Findings {
            coverage: self.coverage,
            cases: self.cases + usize::from(has_failure),
            readings: standing.map(|(&reading, _)| reading).collect(),
            failure: None,
            listing: None,
            extent: Extent { unjudged: count, is_abandoned, ..self.extent },
            warnings: warnings.into_iter().flatten().filter(|_| !has_failure).collect(),
        }
    }
}

impl<P: Format> Default for Passed<P> {
    fn default() -> Self {
        Self { fits: Vec::new(), is_unrepeatable: false, worst: Worst([None, None]) }
    }
}

impl<P: Format> Passed<P> {
    /// Adds as many of a process's cases as there are fits.
    pub(super) fn add(&mut self, cases: &[P::Case], trial: &Trial<P>, fits: Vec<Fit>) {
        let is_judged = |outcome: &Outcome<_>| *outcome != Outcome::Unjudged;
        let (time, index) = trial.slowest;
        if index < fits.len() && is_judged(&trial.outcomes[index]) {
            let used = Used { time, cpu: trial.used.cpu.min(time), ..trial.used };
            self.worst.offer(&cases[index], used);
        }
        let pairs = fits.into_iter().zip(&trial.outcomes);
        self.fits.extend(pairs.map(|(fit, outcome)| is_judged(outcome).then_some(fit)));
    }
}

impl<P: Format> Worst<P> {
    /// Small differences are noise, and then the larger case is the better guess.
    fn offer(&mut self, case: &P::Case, used: Used) {
        let measures: [fn(Used) -> u64; 2] =
            [|used| used.time.as_millis() as u64 / 50, |used| used.memory >> 24];
        for (held, measure) in self.0.iter_mut().zip(measures) {
            let rank = |case, used| (measure(used), P::cells(case));
            if held.as_ref().is_none_or(|(other, most)| rank(case, used) > rank(other, *most)) {
                *held = Some((case.clone(), used));
            }
        }
    }

    pub(super) fn cases(&self) -> Vec<(P::Case, Used)> {
        let mut cases: Vec<_> = self.0.iter().flatten().cloned().collect();
        cases.dedup();
        cases
    }
}
