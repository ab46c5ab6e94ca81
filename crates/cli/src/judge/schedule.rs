//! The core suite, and the batches that a search runs. The seed alone fixes them and their numbers.

use std::collections::{BTreeMap, HashSet, VecDeque};

use gridjudge_verify::{Scope, Source, engine};

use super::candidate::Candidate;
use super::timing::is_small;
use crate::findings::Part;
use crate::problems::Format;
use gridjudge_run::Kind;

/// Drawing stops here, so that what is left over after one full process is little or nothing.
const MOST_DRAWN_CELLS: usize = 500_000;

type Drawn<P> = (Source, <P as gridjudge_verify::Problem>::Case);

pub(super) struct Schedule<'a, P: Format> {
    candidate: &'a Candidate<'a, P>,
    core: std::vec::IntoIter<Drawn<P>>,
    extra: Box<dyn Iterator<Item = Drawn<P>> + Send>,
    ready: VecDeque<Batch<P>>,
    /// Batches that were started, and must still be run.
    pub(super) resumed: BTreeMap<usize, Batch<P>>,
    /// Batches start small, so that an early failure is found early, and then grow.
    width: usize,
    made: usize,
}

/// Cases for one process.
pub(super) struct Batch<P: Format> {
    pub(super) number: usize,
    pub(super) part: Part,
    pub(super) cases: Vec<P::Case>,
    /// Empty for cases that were given, not generated.
    pub(super) sources: Vec<Source>,
}

/// The same cases for every seed, language and machine. Small ones go first, and the largest last.
pub(crate) fn core<P: Format>() -> Vec<Drawn<P>> {
    let (mut quotas, mut seen, mut cases) = (P::CORE, HashSet::new(), Vec::new());
    for (source, case) in engine::suite::<P>(0, Scope::Judge) {
        match quotas.iter_mut().find(|(named, _)| *named == source) {
            Some((_, 0)) => continue,
            Some((_, left)) => *left -= 1,
            None => {}
        }
        let is_wanted = matches!(source, Source::Published | Source::Largest) || P::is_cheap(&case);
        if is_wanted && seen.insert(case.clone()) {
            cases.push((source, case));
        }
        if quotas.iter().all(|&(source, left)| left == 0 || source != Source::Sweep) {
            break;
        }
    }
    cases.sort_by_key(|(source, case)| (*source == Source::Largest, !is_small::<P>(case)));
    cases
}

impl<'a, P: Format> Schedule<'a, P> {
    pub(super) fn new(candidate: &'a Candidate<'a, P>, core: Vec<Drawn<P>>) -> Self {
        let extra = engine::cases::<P>(candidate.options.seed, Scope::Judge);
        let mut schedule = Self {
            candidate,
            core: core.into_iter(),
            extra: Box::new(extra.filter(|(source, _)| *source != Source::Published)),
            ready: VecDeque::new(),
            resumed: BTreeMap::new(),
            width: 16,
            made: 0,
        };
        for (index, cases) in candidate.options.first.iter().enumerate() {
            schedule.add(Part::Given(index), cases.clone(), Vec::new());
        }
        schedule
    }

    pub(super) fn next_part(&self) -> Part {
        let undrawn = if self.core.len() > 0 { Part::Core } else { Part::Extra };
        self.ready.front().map_or(undrawn, |batch| batch.part)
    }

    pub(super) fn next(&mut self) -> Option<Batch<P>> {
        if self.ready.is_empty() {
            let (part, width) = (self.next_part(), self.width.min(self.candidate.capacity()));
            self.width = 4 * width;
            let stream: &mut dyn Iterator<Item = _> =
                if part == Part::Core { &mut self.core } else { &mut self.extra };
            // A program's time cannot be told apart by case, so a small hang must not pass for a
            // slow large case.
            let is_function = self.candidate.kind == Kind::Function;
            let mut cells = 0;
            let drawn = std::iter::from_fn(|| {
                let (source, case) = (cells < MOST_DRAWN_CELLS).then(|| stream.next())??;
                cells += P::cells(&case);
                Some((source, case))
            });
            let (small, large): (Vec<_>, Vec<_>) =
                drawn.take(width).partition(|(_, case)| is_function || is_small::<P>(case));
            for drawn in [small, large] {
                let (sources, cases) = drawn.into_iter().unzip();
                self.add(part, cases, sources);
            }
        }
        self.ready.pop_front()
    }

    fn add(&mut self, part: Part, mut cases: Vec<P::Case>, mut sources: Vec<Source>) {
        while !cases.is_empty() {
            let length = self.candidate.batch_length(&cases);
            let sources = sources.drain(..length.min(sources.len())).collect();
            let cases = cases.drain(..length).collect();
            self.ready.push_back(Batch { number: self.made, part, cases, sources });
            self.made += 1;
        }
    }
}
