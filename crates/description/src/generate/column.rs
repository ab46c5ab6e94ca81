//! Draws all the values of one name: a shape wishes, and the conditions decide.

use super::draw::{Draw, Drawn};
use super::fill::{Fill, Filler, Order, Shape, Sizes, Skeleton, Source, pick, uniform, window};
use super::plan::Step;
use super::{distinct, largest};
use crate::bounds::{Bounds, Constraint};
use crate::error::Span;
use crate::eval::Evaluator;
use crate::input::Scale;
use crate::interval::Interval;
use crate::limits::MAX_GENERATED_VALUES;
use crate::model::{AxisId, GroupKind, Position, Role, Var, VarId, VarSet};
use crate::values::Value;

/// A name that takes more propagation than this is too tight to draw.
const MAX_STEPS_PER_VALUE: usize = 1000;

/// One name being drawn.
struct Column<'d, 'a, 'r, 'c> {
    evaluator: &'d Evaluator<'a>,
    id: VarId,
    var: &'a Var,
    step: &'a Step,
    levels: Vec<Vec<&'a Constraint>>,
    shape: &'a Shape,
    scale: Scale,
    source: &'d mut Source<'r, 'c>,
    /// `None` keeps the values that are there, as far as they fit.
    filler: Option<Filler>,
    /// How far from 0 its values stay, and what they are a multiple of.
    width: i128,
    grain: i128,
    earlier: VarSet,
    lists: Vec<(Position, Vec<Value>)>,
    count: usize,
}

impl<'a> Draw<'a, '_, '_> {
    /// Gives a name its values, or a text its lengths.
    pub(super) fn column(&mut self, step: &'a Step, filler: Option<Filler>) -> Drawn {
        let (id, var) = (step.var, &self.model.vars[step.var]);
        let random = &mut *self.source.random;
        // A capacity must be of the order of a sum of the values.
        let factor =
            if var.own == 0 { pick(random, &[1, 2, self.scale.size.max(1).into()]) } else { 1 };
        let own = self.shape.window.filter(|_| random.u8(..10) > 0).map(|width| width * factor);
        let grain = if own.is_some() && random.bool() { 10_i128.pow(var.decimals()) } else { 1 };
        let width = self.width(var, own);
        let evaluator = &Evaluator::new(self.model, &self.values);
        let mut bounds = self.bounds(evaluator, self.known);
        let is_earlier = |&other: &VarId| {
            let other = &self.model.vars[other];
            other.text().is_none() && !other.is_size && other.axes.len() < var.axes.len().max(1)
        };
        let mut column = Column {
            evaluator,
            id,
            var,
            step,
            levels: step.levels.iter().map(|level| self.plan.select(level)).collect(),
            shape: self.shape,
            scale: self.scale,
            source: &mut self.source,
            filler,
            width,
            grain,
            earlier: self.known.iter().filter(is_earlier).collect(),
            lists: Vec::new(),
            count: 0,
        };
        let drawn = column.descend(&mut bounds, &var.axes);
        let Column { lists, count, .. } = column;
        self.work += count + evaluator.work.get() / 8;
        for (position, mut list) in lists {
            *self.values.slot(id, &position[..var.axes.len().saturating_sub(1)]) =
                if var.axes.is_empty() { list.remove(0) } else { Value::List(list) };
        }
        drawn
    }
}

impl<'a> Column<'_, 'a, '_, '_> {
    fn descend(&mut self, bounds: &mut Bounds<'_, 'a>, axes: &[AxisId]) -> Drawn {
        if !bounds.propagate(&self.levels[self.var.axes.len() - axes.len()]) {
            return Err(self.blame(bounds));
        }
        let length = axes.first().map_or(1, |&axis| self.evaluator.length(axis, &bounds.position));
        self.count += length;
        if self.count > 2 * MAX_GENERATED_VALUES {
            return Err(self.var.span);
        }
        let mut inner = bounds.clone();
        if axes.len() > 1 {
            return (0..length).try_for_each(|index| {
                inner.enter(bounds, axes[0], index);
                self.descend(&mut inner, &axes[1..])
            });
        }
        let wishes = self.wishes(bounds, length);
        let mut list = Vec::with_capacity(length);
        for (index, wish) in wishes.into_iter().enumerate() {
            let here = match axes.first() {
                Some(&axis) if self.step.varies || self.var.forms.is_some() => {
                    inner.enter(bounds, axis, index);
                    if !inner.propagate(&self.levels[self.var.axes.len()]) {
                        return Err(self.blame(&inner));
                    }
                    &inner
                }
                _ => &*bounds,
            };
            let is_there = self.evaluator.values.has(self.evaluator.model, self.id, &here.position);
            list.push(if is_there { Value::Int(self.settle(here, wish)?) } else { Value::Missing });
        }
        self.lists.push((bounds.position, list));
        Ok(())
    }

    /// The nearest value to `wish` that the conditions leave open.
    fn settle(&mut self, bounds: &Bounds<'_, 'a>, wish: i128) -> Drawn<i128> {
        let range = bounds.ranges[self.id];
        let is_spread = |filler: &Filler| {
            matches!(filler.fill, Fill::Uniform | Fill::Digits | Fill::Steps | Fill::Echo)
        };
        let wish = match range.nearest(wish) {
            _ if range.is_empty() => return Err(self.blame(bounds)),
            // Else half of all `l <= r` would have `l == r`.
            nearest
                if nearest != wish
                    && self.filler.as_ref().is_some_and(is_spread)
                    && !self.is_size() =>
            {
                uniform(self.source.random, window(range, self.width))
            }
            nearest => nearest,
        };
        if self.evaluator.work.get() > MAX_STEPS_PER_VALUE * (self.count + 1000) {
            return Err(self.blame(bounds));
        } else if !self.step.has_gaps {
            return Ok(wish);
        }
        let constraints = &self.levels[self.var.axes.len()];
        bounds.nearest(self.id, wish, constraints).ok_or_else(|| self.blame(bounds))
    }

    fn wishes(&mut self, bounds: &Bounds<'_, 'a>, length: usize) -> Vec<i128> {
        let Evaluator { model, values, .. } = self.evaluator;
        let (range, depth) = (bounds.ranges[self.id], self.var.axes.len().saturating_sub(1));
        let is_size = self.is_size();
        let Some(filler) = self.filler.as_mut().filter(|_| !range.is_empty()) else {
            let present = match values.get(self.id, &bounds.position[..depth]) {
                Value::List(items) => items.as_slice(),
                single => std::slice::from_ref(single),
            };
            return (0..length)
                .map(|at| present.get(at).and_then(Value::int).unwrap_or(0))
                .collect();
        };
        let mut list = if self.source.choices.is_some() {
            (0..length).map(|_| self.source.within(range)).collect()
        } else if is_size {
            return self.sizes(bounds, length);
        } else if self.var.role == Role::Depth {
            let skeleton = self.shape.skeleton.unwrap_or_else(|| Skeleton::any(self.source.random));
            return skeleton.depths(length, self.source.random);
        } else {
            let earlier: Vec<_> =
                self.earlier.iter().filter_map(|it| bounds.ranges[it].value()).collect();
            let near = if self.var.role == Role::Form { range } else { window(range, self.width) };
            let row = bounds.position[depth.saturating_sub(1)];
            let list = filler.list(near, length, row, &earlier, self.source.random);
            list.into_iter()
                .map(|value| range.nearest(value - value % self.grain))
                .collect::<Vec<_>>()
        };
        let is_distinct = !is_size
            && model
                .groups_of(self.id)
                .any(|it| matches!(it.kind, GroupKind::Distinct) && it.vars.len() == 1);
        if is_distinct {
            distinct::spread(&mut list, range, self.source);
        }
        if !is_distinct || !matches!(filler.order, Order::Periodic | Order::Mirrored) {
            filler.order.apply(&mut list, self.source.random);
        }
        list
    }

    fn sizes(&mut self, bounds: &Bounds<'_, 'a>, length: usize) -> Vec<i128> {
        let range = bounds.ranges[self.id];
        let turns = usize::try_from(self.scale.size).unwrap_or(usize::MAX);
        // The scale limits each repetition of a pattern, and not its fixed words.
        let pattern = self
            .var
            .text()
            .and_then(|it| it.pattern.resolve(&|count| Some(bounds.range(count).high)));
        let high = range.nearest(pattern.map_or(turns, |pattern| pattern.lengths(turns).1) as i128);
        let counts_cases = largest::counts_cases(self.evaluator.model, self.id);
        let random = &mut *self.source.random;
        let mut one = || match (self.shape.sizes, random.u8(..10)) {
            (Sizes::Swept, 0..6) if counts_cases => {
                uniform(random, Interval::new(range.low, high.min(3)))
            }
            (Sizes::Swept, 4..) => uniform(random, Interval::new(range.low, high)),
            (Sizes::Led(leader, false), _) if leader != self.id => range.low,
            _ => high,
        };
        (0..length).map(|_| one()).collect()
    }

    fn is_size(&self) -> bool {
        self.var.is_size || self.var.text().is_some()
    }

    fn blame(&self, bounds: &Bounds) -> Span {
        let own =
            self.levels[0].iter().filter(|it| it.vars.has(self.id)).max_by_key(|it| it.has_gaps);
        bounds.contradiction.or(own.map(|constraint| constraint.span)).unwrap_or(self.var.span)
    }
}
