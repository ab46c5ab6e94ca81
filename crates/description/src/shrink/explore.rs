//! Looks for a smaller failing input where no plain removal gives one.

use super::lower::atoms;
use super::removal::{Labels, without};
use super::{Gain, Shrinker, cells};
use crate::input::Scale;
use crate::model::{Role, VarId};
use crate::text;
use crate::values::{Cell, Value, Values};

/// Among larger inputs than this, chance finds nothing.
const MAX_BYTES: usize = 2000;
/// The tests of one search: so many for each token or letter, within these limits.
const TESTS_PER_TOKEN: usize = 40;
const MIN_TESTS: usize = 150;
const MAX_TESTS: usize = 600;
/// The candidates that a search may make to find those tests, in all and in a row.
const MAX_CANDIDATES: usize = 4000;
const MAX_UNTESTED: usize = 500;

impl Shrinker<'_> {
    pub(super) fn explore(&mut self) -> Gain {
        let sizes = self.best.sizes.iter().map(|(_, size)| *size);
        let Some(largest) = sizes.max().filter(|_| self.best.text.len() <= MAX_BYTES) else {
            return Ok(false);
        };
        let (tokens, letters, _) = self.weight.bulk;
        let limit = self.tests + (TESTS_PER_TOKEN * (tokens + letters)).clamp(MIN_TESTS, MAX_TESTS);
        let mut last_tested = 0;
        for round in 0..MAX_CANDIDATES {
            let before = self.tests;
            let input = if round % 3 == 2 {
                let size = self.random.u64(1..=largest.min(30) + 1);
                let magnitude =
                    if self.random.bool() { u64::MAX } else { self.best.magnitude.max(10) };
                // The caller may be keeping values small for a reference that is slow in them.
                let magnitude = magnitude.min(self.best.magnitude.max(10).saturating_mul(100));
                self.generator.attempt(&mut self.random, Scale { size, magnitude }).ok()
            } else {
                self.neighbour().map(|values| text::write(self.model, &values))
            };
            if let Some(input) = input
                && self.test(input, true)?
            {
                return Ok(true);
            }
            if self.tests > before {
                last_tested = round;
            }
            if self.tests >= limit || round - last_tested > MAX_UNTESTED {
                break;
            }
        }
        Ok(false)
    }

    /// The best input with an item or two less, and some change to make up for them.
    fn neighbour(&mut self) -> Option<Values> {
        let mut values = self.values.clone();
        let mut lost = Vec::new();
        for _ in 0..self.choose(&[1, 1, 1, 2, 2, 0])? {
            let sizes =
                self.dimensions().into_iter().flat_map(|var| cells(self.model, &values, var));
            let length = |cell: &Cell| {
                values.at(self.model, cell.var, &cell.position).measure().unwrap_or(0)
            };
            let spare: Vec<_> =
                sizes.filter(|it| length(it) > self.model.vars[it.var].range.low.max(0)).collect();
            let cell = self.choose(&spare)?;
            let at = self.random.usize(..usize::try_from(length(&cell)).ok()?);
            lost.extend(self.items(&values, cell, at));
            values = without(self.model, &values, cell, at..at + 1, self.choose(&Labels::ALL)?);
        }
        let mut vars = self.free_vars();
        vars.extend(
            (0..self.model.vars.len()).filter(|&var| self.model.vars[var].role == Role::Depth),
        );
        for _ in 0..self.choose(&[0, 1, 1, 1, 1, 2, 2, 3, 5])? {
            let var = self.choose(&vars)?;
            self.change(&mut values, var, &lost);
        }
        self.generator.repair(&mut values, &[], &mut self.random).then_some(values)
    }

    /// The numbers of the item at `index` of the lists that `size` counts.
    fn items(&self, values: &Values, size: Cell, index: usize) -> Vec<i128> {
        let depth = self.model.vars[size.var].axes.len();
        let is_counted = |&var: &VarId| {
            self.model.vars[var]
                .axes
                .get(depth)
                .is_some_and(|&it| self.model.axes[it].count.vars().has(size.var))
        };
        let all = self
            .free_vars()
            .into_iter()
            .filter(is_counted)
            .flat_map(|var| cells(self.model, values, var));
        let here = all.filter(|it| {
            it.position[..depth] == size.position[..depth] && it.position[depth] == index
        });
        here.filter_map(|cell| values.read(self.model, cell).int()).collect()
    }

    /// Changes one value of `var`, or all of them alike.
    fn change(&mut self, values: &mut Values, var: VarId, lost: &[i128]) -> Option<()> {
        let (model, range) = (self.model, self.model.vars[var].range);
        let all = atoms(model, values, var);
        let (cell, other) = (self.choose(&all)?, self.choose(&all)?);
        let (now, others) = (values.read(model, cell), values.read(model, other));
        if self.random.u8(..6) == 0 {
            values.write(model, cell, others);
            values.write(model, other, now);
            return Some(());
        }
        let Some((now, other)) = now.int().zip(others.int()) else {
            let letter = Value::Text(vec![self.choose(self.generator.alphabet(var))?]);
            values.write(model, cell, if self.random.bool() { letter } else { others });
            return Some(());
        };
        // What was removed is added to what is left, or taken off a total, so that a sum survives.
        let lost = self.choose(lost).unwrap_or(other);
        let small = self.random.i128(-3..=3);
        let ends =
            [range.high, range.low].map(|end| if self.is_within_reach(end) { end } else { now });
        let options = [
            now + lost,
            now + lost,
            now - lost,
            now - lost,
            lost,
            other,
            other + small,
            now + small,
        ];
        let rarer = [ends[0], ends[0], ends[1], now * 2, now / 2, range.nearest(0) + small];
        let number = range.nearest(self.choose(&[&options[..], &rarer].concat())?);
        let is_for_all = self.random.u8(..6) == 0;
        for cell in if is_for_all { all } else { vec![cell] } {
            let number = if is_for_all && small < 0 {
                values.read(model, cell).int()? + number - now
            } else {
                number
            };
            values.write(model, cell, Value::Int(range.nearest(number)));
        }
        Some(())
    }

    /// A reference may be slow in a value, so none grows far past those that it has answered.
    fn is_within_reach(&self, number: i128) -> bool {
        number.unsigned_abs() <= u128::from(self.best.magnitude.max(100)) * 10_000
    }

    fn choose<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        self.random.choice(options).copied()
    }
}
