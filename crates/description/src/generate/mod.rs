//! Makes legal inputs.
//!
//! 1. `draw` gives each name its values, sizes first. A shape wishes for a value, and interval
//!    propagation moves it to the nearest one that the conditions leave open. Graphs, distinct
//!    values and sums are built to fit.
//! 2. `repair` changes the values that still break a condition, such as a border or a count.
//! 3. The text is read back by the validator. Nothing else is ever handed out.

mod column;
mod distinct;
mod draw;
mod fill;
mod graph;
mod largest;
mod order;
mod plan;
mod recount;
mod repair;
mod spell;
mod sums;

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use fastrand::Rng;
use gridjudge_engine::{Cases, Choices, Stage};

use crate::error::{Error, Result, Span};
use crate::input::{Input, Scale};
use crate::limits::MAX_GENERATED_VALUES;
use crate::model::{Condition, Model};
use crate::text;
use crate::values::{Cell, Values};
use draw::Draw;
use fill::{Shape, Source};
use plan::Plan;

/// Draws that may fail before a rule is called too tight, and the values that they may take in all.
const MAX_FIRST_DRAWS: usize = 600;
const MAX_FIRST_VALUES: usize = 4 * MAX_GENERATED_VALUES;
/// `smallest` ends after so many repeats in a row.
const MAX_REPEATS: usize = 2000;

#[derive(Debug)]
pub(crate) struct Generator {
    pub(crate) model: Model,
    plan: Plan,
    shapes: OnceLock<Vec<(Shape, String)>>,
    /// The proof that some input is legal, and the last resort of a stream.
    example: Input,
}

impl Generator {
    pub(crate) fn new(model: Model, consequences: &[Condition]) -> Result<Self> {
        let plan = Plan::new(&model, consequences)?;
        let mut generator =
            Self { model, plan, shapes: OnceLock::new(), example: Input::default() };
        generator.example = generator.first()?;
        Ok(generator)
    }

    pub(crate) fn smallest(&self) -> impl Iterator<Item = Input> + '_ {
        let mut seen = HashSet::new();
        let mut cases = Cases::new(self, Stage::Smallest, 0).map(|drawn| drawn.case);
        std::iter::from_fn(move || {
            cases.by_ref().take(MAX_REPEATS).flatten().find(|input| seen.insert(input.text.clone()))
        })
    }

    /// A random input. If the rules give none at this scale, it is of another.
    pub(crate) fn any(&self, random: &mut Rng, scale: Scale) -> Input {
        let Scale { mut size, mut magnitude } = scale;
        size = size.min(MAX_GENERATED_VALUES as u64);
        for failures in 1..=MAX_FIRST_DRAWS {
            if let Ok(input) = self.attempt(random, Scale { size, magnitude }) {
                return input;
            }
            if size > 16 && failures % 3 == 0 {
                size /= 2;
            } else if size < 16 && failures % 30 == 0 {
                (size, magnitude) = (size + 1, magnitude.saturating_mul(4).max(1));
            }
        }
        self.example.clone()
    }

    /// One try at a random input. The error is the rule that it broke.
    pub(crate) fn attempt(&self, random: &mut Rng, scale: Scale) -> Result<Input, Span> {
        let shape = Shape::any(random, scale.size);
        self.make(&shape, scale, Source { random, choices: None }, &mut 0)
    }

    pub(crate) fn shape_count(&self) -> usize {
        self.shapes().len()
    }

    /// The largest input of one shape that can be made, with no size above `size`.
    pub(crate) fn shaped(&self, seed: u64, index: usize, size: u64) -> Option<Input> {
        let (shape, name) = self.shapes().get(index)?;
        let random = &mut Rng::with_seed(seed ^ (index as u64) << 48);
        let mut size = size.min(self.max_size());
        for failures in 1..=30 {
            if let Ok(input) =
                self.make(shape, size.into(), Source { random, choices: None }, &mut 0)
            {
                return Some(Input { shape: name.clone(), ..input });
            }
            if failures > 1 && size > 8 {
                size /= if size > 1000 { 4 } else { 2 };
            }
        }
        None
    }

    pub(crate) fn max_size(&self) -> u64 {
        let sizes = self.model.vars.iter().filter(|var| var.is_size || var.has_open_length());
        let greatest = sizes.map(|var| var.range.high).max().unwrap_or(0);
        u64::try_from(greatest).unwrap_or(u64::MAX)
    }

    /// Changes values other than `edited` until the conditions hold, as far as that is possible.
    pub(crate) fn repair(&self, values: &mut Values, edited: &[Cell], random: &mut Rng) -> bool {
        repair::repair(&self.model, &self.plan, values, edited, random).is_ok()
    }

    /// The letters that are generated for a text, plainest first.
    pub(crate) fn alphabet(&self, var: usize) -> &[char] {
        &self.plan.alphabets[var]
    }

    fn shapes(&self) -> &[(Shape, String)] {
        self.shapes.get_or_init(|| largest::shapes(&self.model, &self.plan))
    }

    fn make(
        &self,
        shape: &Shape,
        scale: Scale,
        source: Source,
        work: &mut usize,
    ) -> Result<Input, Span> {
        let mut draw = Draw::new(&self.model, &self.plan, shape, scale, source);
        let drawn = draw.all();
        *work += draw.work;
        drawn?;
        let Draw { mut values, source, .. } = draw;
        repair::repair(&self.model, &self.plan, &mut values, &[], source.random)?;
        let input = text::write(&self.model, &values);
        drop(values);
        text::read(&self.model, &input.text)
            .map(|_| input)
            .map_err(|it| it.span.unwrap_or_default())
    }

    fn first(&self) -> Result<Input> {
        let random = &mut Rng::with_seed(0);
        let mut failures = HashMap::new();
        let mut work = 0;
        for round in 0..MAX_FIRST_DRAWS {
            let size = [1, 2, 3, 4, 6, 8, 12, 20, 40, 100][round % 10];
            let shape = Shape::any(random, size);
            match self.make(&shape, size.into(), Source { random, choices: None }, &mut work) {
                Ok(input) => return Ok(input),
                Err(span) => *failures.entry((span.start, span.end)).or_insert(0) += 1,
            }
            if work > MAX_FIRST_VALUES {
                break;
            }
        }
        let worst = failures.into_iter().max_by_key(|&(span, count)| (count, span));
        let (start, end) = worst.map_or((0, 0), |(span, _)| span);
        Err(Error::new(Span { start, end }, "no input was found that meets this rule").help(
            "it cannot be met, or is too tight to generate: loosen it, or write a generator of your own",
        ))
    }
}

impl gridjudge_engine::Domain for Generator {
    type Case = Option<Input>;

    fn draw(&self, from: &mut Choices) -> Option<Input> {
        let source = Source { random: &mut Rng::with_seed(0), choices: Some(from) };
        self.make(&Shape::PLAIN, Scale { size: 0, magnitude: 0 }, source, &mut 0).ok()
    }
}
