//! From what a condition must be, back to what its names must be.

use super::{Bounds, Constraint};
use crate::expr::{Aggregate, Expr, Function, Op};
use crate::interval::{INFINITY, Interval};
use crate::model::{VarId, VarSet};

impl<'a> Bounds<'_, 'a> {
    /// Narrows by one constraint. False if no input here can meet it.
    pub(super) fn revise(&mut self, constraint: &'a Constraint) -> bool {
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
