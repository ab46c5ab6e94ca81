//! The cases that one draw function gives.

mod smallest;
mod sweep;

use std::fmt;

use crate::choices::{Choices, Discard, MAX_CHOICES};
use crate::domain::{Domain, Drawn};
use crate::mutate::mutate;
use crate::random::Random;
use crate::record::Record;
use crate::source::{Plan, Replay, Source, Style, edge_size};
use smallest::Smallest;
use sweep::{Dimension, Sweeps};

/// One way to make cases. A thorough search gives each a share of its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Stage {
    /// Every case, by its total distance from the simplest one. It does not depend on the seed.
    Smallest,
    /// Small cases with edge values, together or alone among plain ones.
    EdgeValues,
    /// Each named size just past every power of two and at its greatest, and then around other
    /// round numbers. The first few dozen cases already reach the largest.
    EdgeSizes,
    /// Each named size through every value in turn, and pairs of sizes through every pair.
    Sizes,
    /// Random shapes, with sizes of up to 16.
    Small,
    /// Random shapes, with sizes of up to 300.
    Medium,
    /// Random shapes, with any sizes.
    Large,
}

/// The cases of one stage. The same domain and seed give the same cases.
///
/// [`Stage::Smallest`] ends when there are no more, and the sweeps are empty if no size is named.
/// Otherwise it goes on for ever, unless a thousand draws in a row are rejected or too large. In
/// the random stages a case is often followed by one that differs from it in a single value.
///
/// ```
/// use gridjudge_engine::{Cases, Choices, Stage};
///
/// let digit = |from: &mut Choices| from.int(-1..=2);
/// let cases: Vec<_> = Cases::new(&digit, Stage::Smallest, 0).map(|drawn| drawn.case).collect();
/// assert_eq!(cases, [0, 1, -1, 2]);
/// ```
pub struct Cases<'a, D: ?Sized> {
    domain: &'a D,
    stage: Stage,
    random: Random,
    max_choices: usize,
    dimensions: Vec<Dimension>,
    /// The fewest choices that a random case has had.
    fewest_choices: Option<usize>,
    smallest: Smallest,
    sweeps: Sweeps,
    /// The case that the next one is a neighbour of.
    previous: Option<Record>,
    rejected: u64,
}

const MAX_DISCARDS_IN_A_ROW: usize = 1000;
/// So many small cases are drawn first, to learn the names of the sizes.
const PILOT_DRAWS: usize = 12;

impl Stage {
    /// Every stage, in a good order to start them.
    pub const ALL: [Self; 7] = [
        Self::Smallest,
        Self::EdgeValues,
        Self::Small,
        Self::EdgeSizes,
        Self::Sizes,
        Self::Medium,
        Self::Large,
    ];
}

impl<'a, D: Domain + ?Sized> Cases<'a, D> {
    /// Draws nothing until the first case is asked for.
    pub fn new(domain: &'a D, stage: Stage, seed: u64) -> Self {
        Self {
            domain,
            stage,
            random: Random::keyed(seed, stage as u64),
            max_choices: MAX_CHOICES,
            dimensions: Vec::new(),
            fewest_choices: None,
            smallest: Smallest::new(),
            sweeps: Sweeps::new(stage == Stage::EdgeSizes),
            previous: None,
            rejected: 0,
        }
    }

    /// Leaves out the cases that need more choices than this. The default is [`MAX_CHOICES`].
    #[must_use]
    pub fn max_choices(self, max_choices: usize) -> Self {
        Self { max_choices, ..self }
    }

    /// How many draws have called [`Choices::reject`] so far.
    pub fn rejected(&self) -> u64 {
        self.rejected
    }

    /// Whether this is [`Stage::Smallest`], and it has given every case of the domain.
    pub fn is_exhausted(&self) -> bool {
        self.smallest.is_exhausted()
    }

    /// Whether each size has been swept to its greatest value.
    pub(crate) fn has_swept_once(&self) -> bool {
        self.fewest_choices.is_some() && self.sweeps.has_swept_once()
    }

    fn draw(&mut self, source: Source, max_choices: usize) -> (Result<D::Case, Discard>, Record) {
        let max_choices = max_choices.min(self.max_choices);
        let (case, record) = Choices::run(source, max_choices, |from| self.domain.draw(from));
        self.rejected += u64::from(matches!(case, Err(Discard::Rejected)));
        (case, record)
    }

    fn pilot(&mut self) {
        let mut fewest = self.max_choices;
        for round in 0..PILOT_DRAWS {
            let plan = Plan::new(self.random.next(), Style::Uniform, round / 2);
            let (case, record) = self.draw(Source::shaped(plan), MAX_CHOICES);
            Dimension::learn(&mut self.dimensions, &record);
            if !matches!(case, Err(Discard::TooLarge)) {
                fewest = fewest.min(record.len());
            }
            if record.len() > 10_000 && case.is_ok() {
                break;
            }
        }
        self.fewest_choices = Some(fewest);
    }

    /// Also gives the number of choices above which the case is too large for its stage.
    fn random_plan(&mut self) -> (Plan, usize) {
        let random = &mut self.random;
        let greatest = self.dimensions.iter().map(|size| size.max).max().unwrap_or(0).max(1000);
        let (style, scale, max_choices) = match self.stage {
            Stage::EdgeValues => (Style::Edges, random.pick(&[1, 2, 3, 4, 8, 20, 70]), 2000),
            Stage::Small => (Style::Shaped, random.pick(&[3, 5, 8, 12, 16]), 2000),
            Stage::Medium => (Style::Shaped, random.pick(&[24, 40, 70, 70, 140, 300]), 20_000),
            _ => {
                let doublings = (greatest.min(MAX_CHOICES) / 300).ilog2() as usize + 1;
                (Style::Shaped, 300 << (1 + random.below(doublings)), MAX_CHOICES / 8)
            }
        };
        let mut plan = Plan::new(random.next(), style, scale);
        // One long dimension among short ones is cheap, and reaches further.
        if self.dimensions.len() > 1 && scale > 16 && random.one_in(2) {
            let long = &self.dimensions[random.below(self.dimensions.len())];
            let cap = long.max.min(2 * scale);
            let size =
                if random.one_in(2) { edge_size(random, cap) } else { random.below(cap + 1) };
            plan.sizes.push((long.name.clone(), size));
            plan.scale = random.pick(&[2, 4, 10, 20]);
        }
        (plan, max_choices.max(self.fewest_choices.unwrap_or(0).saturating_mul(4)))
    }

    fn attempt(&mut self) -> Option<(Result<D::Case, Discard>, Record)> {
        if self.stage == Stage::Smallest {
            let values = self.smallest.next()?;
            let (case, record) = self.draw(Source::Values(values.into_iter()), MAX_CHOICES);
            self.smallest.expand(&record, case.as_ref().err().copied());
            return Some((case, record));
        }
        if self.fewest_choices.is_none() {
            self.pilot();
        }
        if let Some(previous) = self.previous.take() {
            let mut entries = previous.entries().to_vec();
            mutate(&previous, &mut entries, &mut self.random);
            let source = Source::Replay(Replay::new(&previous, entries, None));
            return Some(self.draw(source, 2 * previous.len() + 100));
        }
        let is_sweep = matches!(self.stage, Stage::Sizes | Stage::EdgeSizes);
        let (plan, max_choices) = match is_sweep {
            true => (self.sweeps.next(&self.dimensions, &mut self.random)?, MAX_CHOICES),
            false => self.random_plan(),
        };
        let (case, record) = self.draw(Source::shaped(plan), max_choices);
        Dimension::learn(&mut self.dimensions, &record);
        if is_sweep {
            self.sweeps.charge(record.len(), case.as_ref().err().copied());
        } else if case.is_ok() && self.random.one_in(5) {
            self.previous = Some(record.clone());
        }
        Some((case, record))
    }
}

impl<D: Domain + ?Sized> Iterator for Cases<'_, D> {
    type Item = Drawn<D::Case>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut wasted = 0;
        for _ in 0..MAX_DISCARDS_IN_A_ROW {
            match self.attempt()? {
                (Ok(case), record) => return Some(Drawn { case, record }),
                (Err(_), record) => wasted += record.len(),
            }
            if wasted > 4 * MAX_CHOICES {
                break;
            }
        }
        None
    }
}

impl<D: ?Sized> fmt::Debug for Cases<'_, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cases").field("stage", &self.stage).finish_non_exhaustive()
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Smallest => "smallest",
            Self::EdgeValues => "edge values",
            Self::EdgeSizes => "edge sizes",
            Self::Sizes => "swept sizes",
            Self::Small => "small random",
            Self::Medium => "medium random",
            Self::Large => "large random",
        })
    }
}
