//! Makes values and tuples distinct.

use rustc_hash::FxHashSet;

use super::draw::{Draw, Drawn};
use super::fill::{Source, pick, uniform, window};
use super::spell;
use crate::bounds::Bounds;
use crate::eval::Evaluator;
use crate::interval::Interval;
use crate::model::{Group, Position, START};
use crate::values::{Cell, Value};

/// Random tuples that are tried in place of one repeat.
const MAX_TRIES: usize = 300;

/// Pushes equal numbers apart within `range`, and keeps the order of the others.
pub(super) fn spread(list: &mut [i128], range: Interval, source: &mut Source) {
    let mut order: Vec<_> = (0..list.len()).collect();
    if source.choices.is_none() {
        source.random.shuffle(&mut order);
    }
    let mut order: Vec<_> = order.into_iter().map(|at| (list[at], at)).collect();
    order.sort_by_key(|(value, _)| *value);
    let mut least = range.low;
    for (rank, &(value, at)) in order.iter().enumerate() {
        let greatest = range.high - (order.len() - 1 - rank) as i128;
        list[at] = value.max(least).min(greatest).max(range.low);
        least = list[at] + 1;
    }
}

impl Draw<'_, '_, '_> {
    /// Draws each tuple anew that came before.
    pub(super) fn replace_repeats(&mut self, group: &Group) -> Drawn {
        let outer = Evaluator::new(self.model, &self.values).positions(&group.outer, START);
        outer.into_iter().try_for_each(|position| self.replace_at(group, position))
    }

    fn replace_at(&mut self, group: &Group, outer: Position) -> Drawn {
        let model = self.model;
        let mut rows = Evaluator::new(model, &self.values).rows(group, outer);
        let count = rows.len();
        let mut seen = FxHashSet::default();
        rows.retain(|row| {
            let tuple = group.vars.iter().map(|&var| self.values.read(model, row.of(var)));
            !seen.insert(tuple.collect::<Vec<_>>())
        });
        if rows.is_empty() {
            return Ok(());
        }
        let ranges = self.ranges(group, &outer, count);
        // Where most tuples are taken, chance would miss the rest: go through all of them.
        let all = ranges.iter().try_fold(1_i128, |all, range| all.checked_mul((*range)?.count()));
        let mut pool =
            all.filter(|&all| all <= 8 * count as i128 + 64).map(|all| Vec::from_iter(0..all));
        pool.iter_mut().for_each(|pool| self.source.random.shuffle(pool));
        // A tuple that one line's conditions refused may do for another. If not, a repair swaps it.
        let mut refused = Vec::new();
        for row in rows {
            for tries in 0.. {
                self.work += 1;
                let (number, is_last) = match pool.as_mut().map(Vec::pop) {
                    Some(None) => (Some(refused.pop().ok_or(group.span)?), true),
                    None if tries == MAX_TRIES => return Err(group.span),
                    number => (number.flatten(), false),
                };
                let tuple = self.redraw(group, row, &ranges, number, tries).ok_or(group.span)?;
                let evaluator = Evaluator::new(model, &self.values);
                let allows = |&var| self.plan.allows(&evaluator, var, &row.position, self.known);
                if !is_last && !group.vars.iter().all(allows) {
                    refused.extend(number);
                } else if seen.insert(tuple) {
                    break;
                }
            }
        }
        Ok(())
    }

    /// What each name of the group is drawn from: numbers, or places in its alphabet. A whole text
    /// has no such range.
    fn ranges(&self, group: &Group, outer: &Position, count: usize) -> Vec<Option<Interval>> {
        let evaluator = Evaluator::new(self.model, &self.values);
        let known = self.known.without(group.vars.iter().copied().collect());
        let mut bounds = Bounds::new(&evaluator, known).at(&group.outer, outer);
        let constraints = self.plan.constraints.iter().filter(|it| !it.vars.is_within(known));
        bounds.propagate(&constraints.collect::<Vec<_>>());
        let room = if group.vars.len() == 1 { 2 * count } else { 2 * count.isqrt() + 2 };
        let range = |&id: &usize| match &self.model.vars[id] {
            _ if group.characters => {
                Some(Interval::new(0, self.plan.alphabets[id].len() as i128 - 1))
            }
            var if var.text().is_some() => None,
            var => {
                let others = group.vars.iter().filter(|&&other| other != id);
                let is_alone =
                    others.map(|&other| bounds.ranges[other].count()).any(|it| it < room as i128);
                let room = if is_alone { 2 * count } else { room };
                Some(window(
                    bounds.ranges[id],
                    self.width(var, self.shape.window).max(room as i128),
                ))
            }
        };
        group.vars.iter().map(range).collect()
    }

    /// Writes the tuple with this number, or a random one.
    fn redraw(
        &mut self,
        group: &Group,
        row: Cell,
        ranges: &[Option<Interval>],
        mut number: Option<i128>,
        tries: usize,
    ) -> Option<Vec<Value>> {
        let mut tuple = Vec::new();
        for (&var, range) in group.vars.iter().zip(ranges) {
            let (cell, random) = (row.of(var), &mut *self.source.random);
            let drawn = range.map(|range| match &mut number {
                Some(number) => {
                    range.low + std::mem::replace(number, *number / range.count()) % range.count()
                }
                None => uniform(random, range),
            });
            let value = match drawn {
                Some(at) if group.characters => {
                    Value::Text(vec![self.plan.alphabets[var][at as usize]])
                }
                Some(number) => Value::Int(number),
                None => {
                    let length = self.values.read(self.model, cell).text().len();
                    let length = length + pick(random, &[0, tries / 4, tries / 16]);
                    let evaluator = Evaluator::new(self.model, &self.values);
                    spell::any(&evaluator, self.plan, cell, length, random)?
                }
            };
            self.values.write(self.model, cell, value.clone());
            tuple.push(value);
        }
        Some(tuple)
    }
}
