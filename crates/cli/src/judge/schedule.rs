//! The batches that a search runs. The seed alone fixes them and their numbers.

use std::collections::{BTreeMap, VecDeque};
use std::iter::{self, Peekable};

use gridjudge_run::Kind;

use super::options::Part;
use super::problem::{Case, Draw, Draws};
use super::tester::Tester;

/// Drawing stops here, so that what is left over after one full process is little or nothing.
const MAX_DRAWN_SIZE: usize = 500_000;
/// What a pass calls the cases that were not drawn from the domain.
const GIVEN: &str = "given";

pub(super) struct Schedule<'a> {
    tester: Tester<'a>,
    core: Peekable<Draws<'a>>,
    extra: Draws<'a>,
    ready: VecDeque<Batch>,
    /// Batches that were started, and must still be run.
    pub(super) resumed: BTreeMap<usize, Batch>,
    /// Batches start small, so that an early failure is found early, and then grow.
    width: usize,
    made: usize,
    given: usize,
}

/// Cases for one process.
pub(super) struct Batch {
    pub(super) number: usize,
    pub(super) part: Part,
    pub(super) seed: u64,
    pub(super) cases: Vec<Case>,
    pub(super) sources: Vec<&'static str>,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(tester: Tester<'a>) -> Self {
        let (domain, options) = (tester.problem.domain, tester.options);
        let core = if options.has_core { domain.core() } else { Box::new(iter::empty()) };
        let mut schedule = Self {
            tester,
            core: core.peekable(),
            extra: domain.extra(options.seed),
            ready: VecDeque::new(),
            resumed: BTreeMap::new(),
            width: 16,
            made: 0,
            given: 0,
        };
        for (index, cases) in options.first.iter().enumerate() {
            schedule.add_whole(Part::Given(index), Draw { source: GIVEN, cases: cases.clone() });
        }
        schedule.given = schedule.made;
        schedule
    }

    pub(super) fn next_part(&mut self) -> Part {
        match self.ready.front() {
            Some(batch) => batch.part,
            None if self.core.peek().is_some() => Part::Core,
            None => Part::Extra,
        }
    }

    pub(super) fn next(&mut self) -> anyhow::Result<Option<Batch>> {
        if self.ready.is_empty() {
            self.draw()?;
        }
        Ok(self.ready.pop_front())
    }

    fn draw(&mut self) -> anyhow::Result<()> {
        let (part, width) = (self.next_part(), self.width.min(self.tester.capacity()));
        self.width = 4 * width;
        let (mut singles, mut whole, mut size) = (Vec::new(), None, 0);
        while singles.len() < width && size < MAX_DRAWN_SIZE && whole.is_none() {
            let draw = if part == Part::Core { self.core.next() } else { self.extra.next() };
            let Some(mut draw) = draw.transpose()? else { break };
            size += draw.cases[0].size;
            match draw.cases.len() {
                1 => singles.push((draw.source, draw.cases.remove(0))),
                _ => whole = Some(draw),
            }
        }
        // A program's time cannot be told apart by case, so a small hang must not pass for a slow
        // large case.
        let is_function = self.tester.kind() == Kind::Function;
        let (small, large): (Vec<_>, Vec<_>) =
            singles.into_iter().partition(|(_, case)| is_function || case.is_small());
        for singles in [small, large] {
            let (mut sources, mut cases): (Vec<_>, Vec<_>) = singles.into_iter().unzip();
            while !cases.is_empty() {
                let length = self.tester.batch_length(&cases);
                self.add(part, cases.drain(..length).collect(), sources.drain(..length).collect());
            }
        }
        whole.into_iter().for_each(|draw| self.add_whole(part, draw));
        Ok(())
    }

    fn add_whole(&mut self, part: Part, Draw { source, cases }: Draw) {
        for cases in cases.chunks(self.tester.capacity()) {
            self.add(part, cases.to_vec(), vec![source; cases.len()]);
        }
    }

    fn add(&mut self, part: Part, cases: Vec<Case>, sources: Vec<&'static str>) {
        // A warm runtime starts anew for each seed, so where batches are many, seeds change slowly.
        let place = if let Part::Given(_) = part { 0 } else { self.made - self.given };
        let turn = if self.tester.kind() == Kind::Function { place } else { (place / 8).isqrt() };
        let seed = self.tester.options.seed.wrapping_add(turn as u64);
        self.ready.push_back(Batch { number: self.made, part, seed, cases, sources });
        self.made += 1;
    }
}

impl Batch {
    pub(super) fn skip(&mut self, count: usize) {
        self.cases.drain(..count);
        self.sources.drain(..count);
    }
}
