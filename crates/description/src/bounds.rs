//! What each name can still be, given the values that are known: interval propagation.
//!
//! Invariants:
//! - No value that some legal input has is ever taken out of a range. The ranges may be too wide.
//! - For a name on the current path, the range is that of its one value here. For any other, it
//!   holds all of its values. For a text it is the range of its length.
//! - A condition on values that may not exist, as in a list that may be empty, says nothing about
//!   the names outside that list.

use crate::error::Span;
use crate::eval::{Evaluator, Place, Scalar};
use crate::expr::{Aggregate, Expr, Function, Op};
use crate::interval::{INFINITY, Interval};
use crate::model::{AxisId, Condition, Model, Position, START, VarId, VarSet};

/// `a < b` with `b < a` narrows by 1 a round, and must not go on for 10^18 of them.
const MAX_ROUNDS: usize = 24;
/// Ranges that are tried in the search for a value that fits.
const MAX_SPLITS: usize = 150;

/// A condition without indices, and what is worth knowing about it in advance.
#[derive(Debug)]
pub(crate) struct Constraint {
    pub(crate) expr: Expr,
    pub(crate) axes: Vec<AxisId>,
    pub(crate) span: Span,
    pub(crate) vars: VarSet,
    /// Like `1 <= a`: the range of its name says all that it does.
    pub(crate) is_constant_end: bool,
    /// Like `u != v`: it can rule out values inside a range.
    pub(crate) has_gaps: bool,
    /// The axes that must have values for it to say anything.
    needs: Vec<AxisId>,
    /// The same for names that only some forms of a line have.
    optional: VarSet,
}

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

impl Constraint {
    pub(crate) fn new(model: &Model, condition: &Condition) -> Option<Self> {
        let Condition { expr, axes, span, .. } = condition.clone();
        let parts = expr.parts();
        let is_opaque = |part: &&Expr| matches!(part, Expr::At(_) | Expr::Index(_));
        if parts.iter().any(is_opaque) || expr.aggregates().any(|it| it.row.is_some()) {
            return None;
        }
        let is_plain =
            |op| matches!(op, Op::Less | Op::AtMost | Op::Equal | Op::Add | Op::Subtract);
        let has_gaps = parts.iter().any(|part| match part {
            Expr::Binary(op, ..) => !is_plain(*op),
            other => matches!(other, Expr::Not(_) | Expr::Abs(_)),
        });
        let is_name =
            |side: &Expr| matches!(side, Expr::Var(_) | Expr::Len(_)) && !side.vars().is_empty();
        let is_constant_end = matches!(&expr, Expr::Binary(Op::Less | Op::AtMost, a, b)
            if is_name(a) && b.constant().is_some() || is_name(b) && a.constant().is_some());
        let every = expr.aggregates().filter(|aggregate| aggregate.every);
        let needs = axes.iter().chain(every.flat_map(|it| &it.inner)).copied().collect();
        let owners = expr.aggregates().filter_map(|it| model.axes[*it.inner.first()?].owner);
        let bare = expr.outer_parts().into_iter().filter_map(Expr::var).chain(owners);
        let optional = bare.filter(|&var| model.vars[var].forms.is_some()).collect();
        let counts =
            expr.aggregates().flat_map(|it| &it.inner).map(|&axis| &model.axes[axis].count);
        let vars = counts.fold(expr.vars(), |all, count| all.union(count.vars()));
        Some(Self { expr, axes, span, vars, is_constant_end, has_gaps, needs, optional })
    }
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
    pub(crate) fn at(
        evaluator: &'e Evaluator<'a>,
        known: VarSet,
        path: &[AxisId],
        at: &Position,
    ) -> Self {
        path.iter().zip(at).fold(Self::new(evaluator, known), |outer, (&axis, &index)| {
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
            Expr::Binary(op, a, b) => self.range(a).apply(*op, self.range(b)),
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
        for _ in 0..MAX_SPLITS {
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

    fn revise(&mut self, constraint: &'a Constraint) -> bool {
        let model = self.evaluator.model;
        if constraint.vars.iter().any(|var| self.ranges[var].is_empty()) {
            return true;
        }
        let vars = || constraint.vars.iter();
        self.open = VarSet::ALL;
        for axis in &constraint.needs {
            if !self.path.contains(axis) && self.count(*axis).low < 1 {
                let inside =
                    |&var: &VarId| self.open.has(var) && model.vars[var].axes.contains(axis);
                self.open = vars().filter(inside).collect();
            }
        }
        for optional in constraint.optional.without(self.present).iter() {
            let comes_with =
                |&var: &VarId| match (model.vars[var].forms, model.vars[optional].forms) {
                    (Some((a, these)), Some((b, those))) => a == b && these & !those == 0,
                    _ => false,
                };
            self.open = vars().filter(|&var| self.open.has(var)).filter(comes_with).collect();
        }
        if self.narrow(&constraint.expr, Interval::TRUE) {
            return true;
        }
        let emptied = vars().filter(|&var| self.open.has(var));
        for var in emptied.collect::<VarSet>().iter() {
            self.ranges[var] = Interval::EMPTY;
        }
        if !self.open.is_empty() {
            self.contradiction.get_or_insert(constraint.span);
        }
        self.open != VarSet::ALL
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

    /// Narrows the names of `expr` so that it can lie in `target`. False if it cannot.
    fn narrow(&mut self, expr: &'a Expr, target: Interval) -> bool {
        let now = self.range(expr);
        let target = now.meet(target);
        if target.is_empty() || target == now {
            return !target.is_empty();
        }
        match expr {
            Expr::Var(var) if self.open.has(*var) => {
                (self.ranges[*var], self.changed) = (target, true);
                true
            }
            Expr::Len(text) => self.narrow(text, target),
            Expr::Abs(inner) => {
                let now = self.range(inner);
                self.narrow(inner, now.meet(target).hull(now.meet(target.negated())))
            }
            Expr::Not(inner) => self.narrow(inner, Interval::TRUE.minus(target)),
            Expr::Binary(op @ (Op::And | Op::Or), a, b) => {
                if (*op == Op::And) == (target == Interval::TRUE) {
                    self.narrow(a, target) && self.narrow(b, target)
                } else {
                    self.narrow_either(a, b, target)
                }
            }
            Expr::Binary(op, a, b) => {
                let (for_a, for_b) = target.operands(*op, self.range(a), self.range(b));
                self.narrow(a, for_a) && self.narrow(b, for_b)
            }
            Expr::Occurrences(text, part) if self.range(part).low > 0 => {
                self.narrow(text, target.upwards())
            }
            Expr::Aggregate(aggregate) if !self.is_inside(aggregate) => {
                self.narrow_aggregate(aggregate, target)
            }
            _ => true,
        }
    }

    fn narrow_either(&mut self, a: &'a Expr, b: &'a Expr, target: Interval) -> bool {
        let (before, changed) = (self.ranges.clone(), self.changed);
        let first = self.narrow(a, target).then(|| self.ranges.clone());
        self.ranges.copy_from_slice(&before);
        match (first, self.narrow(b, target)) {
            (None, second) => return second,
            (Some(first), false) => self.ranges = first,
            (Some(first), true) => {
                self.ranges.iter_mut().zip(first).for_each(|(range, it)| *range = range.hull(it));
            }
        }
        self.changed = changed || self.ranges != before;
        true
    }

    fn narrow_aggregate(&mut self, aggregate: &'a Aggregate, target: Interval) -> bool {
        let Aggregate { body, inner, outer, .. } = aggregate;
        let model = self.evaluator.model;
        let is_optional = aggregate.vars.iter().any(|var| model.vars[var].forms.is_some());
        let each = self.range(body);
        let each = if is_optional || each.is_empty() { each.hull(Interval::FALSE) } else { each };
        let for_each = match aggregate.function {
            Function::Min => target.upwards(),
            Function::Max => target.up_to(),
            Function::Sum | Function::Count => {
                for &axis in inner {
                    let others = self.cells(inner.iter().copied().filter(|&other| other != axis));
                    let [least, most] =
                        [each.low, each.high].map(|end| others.times(Interval::point(end)));
                    let count =
                        target.up_to().undo_times(least).meet(target.upwards().undo_times(most));
                    if !self.narrow(&model.axes[axis].count, count) {
                        return false;
                    }
                }
                let cells = self.cells(inner.iter().copied()).meet(Interval::new(1, INFINITY));
                if cells.is_empty() {
                    return true;
                }
                target.minus(cells.minus(Interval::point(1)).times(each))
            }
        };
        // With no values at all, the body has no say.
        if self.range(body).meet(for_each).is_empty() {
            return is_optional || self.cells(inner.iter().copied()).low == 0;
        }
        let (open, depth) = (self.open, outer.len());
        let is_inner = |&var: &VarId| open.has(var) && model.vars[var].axes.len() > depth;
        self.open = aggregate.vars.iter().filter(is_inner).collect();
        let fits = self.narrow(body, for_each);
        self.open = open;
        fits
    }
}
