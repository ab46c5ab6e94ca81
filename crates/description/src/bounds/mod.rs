//! What each name can still be, given the values that are known: interval propagation.
//!
//! Invariants:
//! - No value that some legal input has is ever taken out of a range. The ranges may be too wide.
//! - For a name on the current path, the range is that of its one value here. For any other, it
//!   holds all of its values. For a text it is the range of its length.
//! - A condition on values that may not exist, as in a list that may be empty, says nothing about
//!   the names outside that list.

mod constraint;
mod narrow;

pub(crate) use constraint::Constraint;

use crate::error::Span;
use crate::eval::{Evaluator, Place, Scalar};
use crate::expr::{Aggregate, Expr, Function};
use crate::interval::Interval;
use crate::model::{AxisId, Position, START, VarId, VarSet};

/// `a < b` with `b < a` narrows by 1 a round, and must not go on for 10^18 of them.
const MAX_ROUNDS: usize = 24;
/// The ranges that are tried in the search for a value that fits, and the steps that they may take.
const MAX_SPLITS: usize = 150;
const MAX_SEARCH_STEPS: usize = 200_000;

#[derive(Clone, Debug)]
pub(crate) struct Bounds<'e, 'a> {
    evaluator: &'e Evaluator<'a>,
    known: VarSet,
    path: &'a [AxisId],
    pub(crate) position: Position,
    pub(crate) ranges: Vec<Interval>,
    /// The names of several forms that this line is known to have.
    present: VarSet,
    /// The names that the condition at hand may narrow.
    open: VarSet,
    changed: bool,
    /// Sums are added up value by value, which is tighter and takes linear time.
    pub(crate) is_thorough: bool,
    /// The first rule that left a name no value.
    pub(crate) contradiction: Option<Span>,
}

impl<'e, 'a> Bounds<'e, 'a> {
    /// At the top of an input, of which the names in `known` have their values.
    pub(crate) fn new(evaluator: &'e Evaluator<'a>, known: VarSet) -> Self {
        let mut bounds = Self {
            evaluator,
            known,
            path: &[],
            position: START,
            ranges: evaluator.model.vars.iter().map(|var| var.range).collect(),
            present: VarSet::default(),
            open: VarSet::ALL,
            changed: false,
            is_thorough: false,
            contradiction: None,
        };
        bounds.load();
        bounds
    }

    /// The same at one position along `path`.
    pub(crate) fn at(self, path: &[AxisId], position: &Position) -> Self {
        path.iter().zip(position).fold(self, |outer, (&axis, &index)| {
            let mut inner = outer.clone();
            inner.enter(&outer, axis, index);
            inner
        })
    }

    /// Becomes `outer`, moved to one index of an axis just inside it.
    pub(crate) fn enter(&mut self, outer: &Self, axis: AxisId, index: usize) {
        self.ranges.copy_from_slice(&outer.ranges);
        (self.position, self.present) = (outer.position, outer.present);
        self.path = &self.evaluator.model.axes[axis].path;
        self.position[self.path.len() - 1] = index;
        self.load();
    }

    /// Narrows the ranges as far as the constraints go. False if they cannot be met.
    pub(crate) fn propagate(&mut self, constraints: &[&'a Constraint]) -> bool {
        for _ in 0..MAX_ROUNDS {
            self.changed = false;
            if !constraints.iter().all(|constraint| self.revise(constraint)) {
                return false;
            }
            if !self.changed || constraints.len() == 1 {
                break;
            }
        }
        true
    }

    /// The bounds with `var` in `range`, unless that cannot be.
    pub(crate) fn assuming(
        &self,
        var: VarId,
        range: Interval,
        all: &[&'a Constraint],
    ) -> Option<Self> {
        let mut next = self.clone();
        next.ranges[var] = range.meet(self.ranges[var]);
        (next.propagate(all) && !next.ranges[var].is_empty()).then_some(next)
    }

    /// `wish` if `var` can have it. Otherwise the next value that it can have, toward 0 first.
    pub(crate) fn nearest(&self, var: VarId, wish: i128, all: &[&'a Constraint]) -> Option<i128> {
        let range = self.ranges[var];
        let sides =
            [(Interval { high: wish, ..range }, false), (Interval { low: wish, ..range }, true)];
        let sides = if wish > 0 { sides } else { [sides[1], sides[0]] };
        if self.assuming(var, Interval::point(wish), all).is_some() {
            return Some(wish);
        }
        sides.into_iter().find_map(|(side, rising)| self.first(var, side, rising, all))
    }

    pub(crate) fn range(&self, expr: &'a Expr) -> Interval {
        match expr {
            Expr::Int(value) => Interval::point(*value),
            Expr::Quoted(text) => Interval::point(text.len() as i128),
            Expr::Var(var) => self.ranges[*var],
            Expr::Len(text) => self.range(text),
            Expr::Position(axis) if self.path.contains(axis) => {
                Interval::point(self.position[self.evaluator.model.depth(*axis)] as i128 + 1)
            }
            Expr::Position(axis) => Interval::new(1, self.count(*axis).high.max(1)),
            Expr::Index(_) | Expr::At(_) => Interval::ALL,
            Expr::Abs(inner) => self.range(inner).abs(),
            Expr::Not(inner) => Interval::TRUE.minus(self.range(inner)),
            Expr::Binary(op, a, b) => {
                self.evaluator.spend(1);
                self.range(a).apply(*op, self.range(b))
            }
            Expr::Texts(..) => Interval::MAYBE,
            Expr::Occurrences(text, _) => Interval::new(0, self.range(text).high.max(1)),
            Expr::Aggregate(aggregate) => self.aggregate(aggregate),
        }
    }

    /// Takes in the known values of the innermost axis of the path.
    fn load(&mut self) {
        let Evaluator { model, values, .. } = self.evaluator;
        for (id, var) in model.vars.iter().enumerate() {
            if let Some((form, _)) = var.forms
                && self.known.has(form)
                && model.vars[form].axes.last() == self.path.last()
            {
                if !values.has(model, id, &self.position) {
                    self.ranges[id] = Interval::EMPTY;
                    continue;
                }
                self.present = self.present.with(id);
            }
            if self.known.has(id) && var.axes.last() == self.path.last() {
                let value = values.at(model, id, &self.position).measure();
                self.ranges[id] = value.map_or(Interval::EMPTY, Interval::point);
            }
        }
    }

    fn first(
        &self,
        var: VarId,
        range: Interval,
        rising: bool,
        all: &[&'a Constraint],
    ) -> Option<i128> {
        let mut waiting = vec![range];
        let limit = self.evaluator.work.get() + MAX_SEARCH_STEPS;
        for _ in (0..MAX_SPLITS).take_while(|_| self.evaluator.work.get() < limit) {
            let Some(narrowed) = self.assuming(var, waiting.pop()?, all) else { continue };
            let Interval { low, high } = narrowed.ranges[var];
            if low == high {
                return Some(low);
            }
            let middle = low + (high - low) / 2;
            waiting.extend(
                match rising {
                    true => [(middle + 1, high), (low + 1, middle), (low, low)],
                    false => [(low, middle), (middle + 1, high - 1), (high, high)],
                }
                .map(|(low, high)| Interval { low, high }),
            );
        }
        None
    }

    fn count(&self, axis: AxisId) -> Interval {
        self.range(&self.evaluator.model.axes[axis].count).meet(Interval::NATURAL)
    }

    fn cells(&self, axes: impl Iterator<Item = AxisId>) -> Interval {
        axes.fold(Interval::point(1), |cells, axis| cells.times(self.count(axis)))
    }

    /// Whether the ranges of its names are those of one value, and not of all that it runs over.
    fn is_inside(&self, aggregate: &Aggregate) -> bool {
        aggregate.inner.iter().any(|axis| self.path.contains(axis))
    }

    fn aggregate(&self, aggregate: &'a Aggregate) -> Interval {
        let Aggregate { body, inner, outer, .. } = aggregate;
        let model = self.evaluator.model;
        if aggregate.vars.is_within(self.known) && self.path.starts_with(outer) {
            return match self.evaluator.aggregate(aggregate, &Place::new(self.position)) {
                Ok(Scalar::Int(value)) => Interval::point(value),
                _ => Interval::ALL,
            };
        }
        if self.is_inside(aggregate) {
            return Interval::ALL;
        }
        if matches!(aggregate.function, Function::Min | Function::Max) {
            return self.range(body);
        }
        if self.is_thorough && self.path == outer.as_slice() {
            return self.sum(body, inner);
        }
        let is_optional = aggregate.vars.iter().any(|var| model.vars[var].forms.is_some());
        let each = self.range(body);
        let each = if is_optional || each.is_empty() { each.hull(Interval::FALSE) } else { each };
        self.cells(inner.iter().copied()).times(each)
    }

    fn sum(&self, body: &'a Expr, axes: &[AxisId]) -> Interval {
        let Some((&axis, inner)) = axes.split_first() else {
            return Some(self.range(body)).filter(|it| !it.is_empty()).unwrap_or(Interval::FALSE);
        };
        let Some(count) = self.count(axis).value() else {
            return self.cells(axes.iter().copied()).times(self.range(body).hull(Interval::FALSE));
        };
        let mut here = self.clone();
        (0..count as usize).fold(Interval::FALSE, |total, index| {
            here.enter(self, axis, index);
            total.plus(here.sum(body, inner))
        })
    }
}
