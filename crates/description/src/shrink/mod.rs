//! Makes a failing input smaller, with few tests.
//!
//! Invariants:
//! - Every candidate is repaired and then validated before it is tested, so an edit may be rough.
//! - No text is tested twice, and only one that is lighter than the best so far. So shrinking ends.
//! - Fewer tokens come first, then fewer letters and lower sizes, and only then plainer values.
//!
//! Removing items gets stuck where the rest must change too. From there, `explore` tries random
//! smaller inputs near the best one, and new ones.

mod explore;
mod lower;
mod removal;
mod remove;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use fastrand::Rng;

use crate::eval::Evaluator;
use crate::generate::Generator;
use crate::input::Input;
use crate::model::{Model, Role, START, VarId};
use crate::text;
use crate::values::{Cell, Values};

/// The bytes of candidates that may be made in a row without one that is worth a test.
const MAX_IDLE_BYTES: usize = 20_000_000;

pub(crate) fn shrink(
    generator: &Generator,
    input: Input,
    fails: &mut dyn FnMut(&Input) -> Option<bool>,
) -> Input {
    let model = &generator.model;
    let Ok(values) = text::read(model, &input.text) else { return input };
    let weight = Weight::of(generator, &values, input.tokens);
    let (random, seen, hasher) = (Rng::with_seed(0), HashSet::new(), RandomState::new());
    let mut shrinker = Shrinker {
        generator,
        model,
        fails,
        best: input,
        values,
        weight,
        random,
        seen,
        hasher,
        tests: 0,
        idle: 0,
    };
    _ = shrinker.run();
    shrinker.best
}

/// The test asked to stop, or too much work went into candidates that were not legal.
struct Stop;

/// Whether the best input became lighter.
type Gain = Result<bool, Stop>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Weight {
    /// Tokens, letters, and the sum of the sizes.
    bulk: (usize, usize, u128),
    /// The numbers that are neither round nor an end of their range.
    ragged: usize,
    /// How far the values are from the plainest.
    distance: u128,
}

struct Shrinker<'a> {
    generator: &'a Generator,
    model: &'a Model,
    fails: &'a mut dyn FnMut(&Input) -> Option<bool>,
    best: Input,
    values: Values,
    weight: Weight,
    random: Rng,
    seen: HashSet<u64>,
    hasher: RandomState,
    tests: usize,
    idle: usize,
}

impl Shrinker<'_> {
    fn run(&mut self) -> Result<(), Stop> {
        loop {
            while self.remove()? || self.explore()? {}
            let bulk = self.weight.bulk;
            self.lower()?;
            while self.remove()? {}
            if self.weight.bulk == bulk {
                return Ok(());
            }
        }
    }

    /// Tests an edit of the best input. A repair leaves the `edited` cells alone.
    fn attempt(&mut self, mut values: Values, edited: &[Cell]) -> Gain {
        self.idle += self.best.text.len() + 200;
        if self.idle > MAX_IDLE_BYTES {
            return Err(Stop);
        }
        if !self.generator.repair(&mut values, edited, &mut self.random) {
            return Ok(false);
        }
        self.test(text::write(self.model, &values), false)
    }

    /// With `needs_less_bulk`, plainer values alone are not worth a test.
    fn test(&mut self, input: Input, needs_less_bulk: bool) -> Gain {
        let hash = self.hasher.hash_one(&input.text);
        if input.tokens > self.best.tokens || self.seen.contains(&hash) {
            return Ok(false);
        }
        let Ok(values) = text::read(self.model, &input.text) else { return Ok(false) };
        let weight = Weight::of(self.generator, &values, input.tokens);
        if weight >= self.weight || needs_less_bulk && weight.bulk >= self.weight.bulk {
            return Ok(false);
        }
        self.seen.insert(hash);
        (self.tests, self.idle) = (self.tests + 1, 0);
        let fails = (self.fails)(&input).ok_or(Stop)?;
        if fails {
            (self.best, self.values, self.weight) = (input, values, weight);
        }
        Ok(fails)
    }

    /// Every value of `var` in the best input.
    fn cells(&self, var: VarId) -> Vec<Cell> {
        cells(self.model, &self.values, var)
    }
}

impl Weight {
    fn of(generator: &Generator, values: &Values, tokens: usize) -> Self {
        let model = &generator.model;
        let (mut letters, mut sizes, mut ragged, mut distance) = (0, 0_u128, 0, 0_u128);
        for (id, var) in model.vars.iter().enumerate().filter(|(_, var)| var.role != Role::Depth) {
            let alphabet = generator.alphabet(id);
            Evaluator::new(model, values).each(&var.axes, START, |position| {
                if !values.has(model, id, position) {
                    return;
                }
                let value = values.at(model, id, position);
                let number = value.int().unwrap_or(0);
                let ranks = value.text().iter().map(|c| alphabet.iter().position(|it| it == c));
                let ranks: usize = ranks.map(|rank| rank.unwrap_or(alphabet.len())).sum();
                letters += value.text().len();
                let is_end = number == var.range.low || number == var.range.high;
                ragged += usize::from(!is_end && !lower::is_round(number, var.decimals()));
                let total = if var.is_size { &mut sizes } else { &mut distance };
                *total = total.saturating_add(
                    2 * number.unsigned_abs() + u128::from(number < 0) + ranks as u128,
                );
            });
        }
        Self { bulk: (tokens, letters, sizes), ragged, distance }
    }
}

fn cells(model: &Model, values: &Values, var: VarId) -> Vec<Cell> {
    let positions = Evaluator::new(model, values).cells(var, &model.vars[var].axes, START);
    positions.into_iter().map(|position| Cell::new(model, var, position)).collect()
}
