//! Makes a sum meet its bound, by moving all of its values toward one end in proportion.
//!
//! That keeps their shape: equal values stay about equal, and sorted ones sorted.

use super::draw::Draw;
use super::plan::Step;
use crate::bounds::Constraint;
use crate::eval::Evaluator;
use crate::expr::{Expr, Op};
use crate::interval::Interval;
use crate::model::{GroupKind, Position, START, VarId};
use crate::values::Value;

/// The first try is exact for a plain sum. More are for the likes of `sum(n*n)`.
const MAX_TRIES: usize = 24;

/// A value, as its distance from the end that it moves toward.
struct Share {
    position: Position,
    end: i128,
    distance: i128,
}

impl<'a> Draw<'a, '_, '_> {
    /// Whether any value was changed.
    pub(super) fn fit_sums(&mut self, step: &'a Step) -> bool {
        let mut changed = false;
        for sum in self.plan.select(&step.sums) {
            for position in Evaluator::new(self.model, &self.values).positions(&sum.axes, START) {
                let excess = self.excess(step.var, sum, &position);
                if excess != 0 {
                    changed |= [1, -1]
                        .into_iter()
                        .any(|way| self.scale(step, sum, &position, excess, way));
                }
            }
        }
        changed
    }

    /// Moves the values toward their lower (`way` is 1) or upper end. False if that does not help.
    fn scale(
        &mut self,
        step: &'a Step,
        sum: &'a Constraint,
        at: &Position,
        excess: i128,
        way: i128,
    ) -> bool {
        let shares = self.shares(step, sum, at, way);
        let total = shares.iter().fold(0_i128, |total, share| total.saturating_add(share.distance));
        let mut miss = |kept: i128| {
            self.share_out(step.var, &shares, kept, total, way);
            self.overshoot(step.var, sum, at, excess > 0)
        };
        // Each is the total distance that is kept, and how far the sum is then past its bound.
        let (mut fits, mut misses) = ((0, miss(0)), (total, excess.abs()));
        let helps = fits.1 <= 0;
        for round in 0..MAX_TRIES {
            if !helps || fits.1 == 0 || misses.0 - fits.0 < 2 {
                break;
            }
            let secant = proportion(misses.0 - fits.0, -fits.1, misses.1 - fits.1);
            let step = if round % 2 == 0 { secant } else { (misses.0 - fits.0) / 2 };
            let kept = fits.0 + step.clamp(1, misses.0 - fits.0 - 1);
            match miss(kept) {
                past @ ..=0 => fits = (kept, past),
                past => misses = (kept, past),
            }
        }
        self.share_out(step.var, &shares, if helps { fits.0 } else { total }, total, way);
        helps
    }

    fn shares(&self, step: &'a Step, sum: &'a Constraint, at: &Position, way: i128) -> Vec<Share> {
        let (model, var) = (self.model, step.var);
        let evaluator = Evaluator::new(model, &self.values);
        let mut bounds = self.bounds(&evaluator, self.known).at(&sum.axes, at);
        bounds.propagate(&self.plan.select(&step.levels[sum.axes.len()]));
        let range = bounds.ranges[var];
        let cells = evaluator.cells(var, &model.vars[var].axes[sum.axes.len()..], *at);
        let value = |position: &Position| self.values.at(model, var, position).int().unwrap_or(0);
        let mut cells: Vec<_> = cells.into_iter().map(|it| (value(&it) * way, it)).collect();
        // Distinct values cannot all go to the end: the k-th stops k short of it.
        let is_distinct = model.vars[var].text().is_none()
            && model
                .groups_of(var)
                .any(|it| matches!(it.kind, GroupKind::Distinct) && it.vars.len() == 1);
        if is_distinct {
            cells.sort_unstable();
        }
        let shares = cells.into_iter().enumerate().map(|(rank, (value, position))| {
            let end = if way > 0 { range.low } else { -range.high }
                + if is_distinct { rank as i128 } else { 0 };
            Share { position, end: end.min(value), distance: (value - end).max(0) }
        });
        shares.collect()
    }

    fn share_out(&mut self, var: VarId, shares: &[Share], kept: i128, total: i128, way: i128) {
        let (mut passed, mut given) = (0_i128, 0);
        let mut distances: Vec<_> = (shares.iter())
            .map(|share| {
                passed = passed.saturating_add(share.distance);
                let distance = (proportion(passed, kept, total) - given).clamp(0, share.distance);
                given += distance;
                distance
            })
            .collect();
        // Rounding must not undo the order that keeps distinct values apart.
        if shares.is_sorted_by_key(|share| share.distance) {
            distances.sort_unstable();
        }
        for (share, distance) in shares.iter().zip(distances) {
            self.values.set(
                self.model,
                var,
                &share.position,
                Value::Int((share.end + distance) * way),
            );
        }
    }

    /// How far the left side is surely too high (above 0) or too low.
    fn excess(&self, var: VarId, sum: &'a Constraint, at: &Position) -> i128 {
        let (gap, allowed) = self.gap(var, sum, at);
        (gap.low - allowed.high).max(0) - (allowed.low - gap.high).max(0)
    }

    /// The same on one side only, where below 0 is the room that is left.
    fn overshoot(&self, var: VarId, sum: &'a Constraint, at: &Position, upward: bool) -> i128 {
        let (gap, allowed) = self.gap(var, sum, at);
        if upward { gap.low - allowed.high } else { allowed.low - gap.high }
    }

    /// What the left side less the right can still be, and what it must be.
    fn gap(&self, var: VarId, sum: &'a Constraint, at: &Position) -> (Interval, Interval) {
        let Expr::Binary(op, left, right) = &sum.expr else {
            return (Interval::ALL, Interval::ALL);
        };
        let evaluator = Evaluator::new(self.model, &self.values);
        let mut bounds = self.bounds(&evaluator, self.known.with(var)).at(&sum.axes, at);
        bounds.is_thorough = true;
        let allowed = Interval::point(-i128::from(*op == Op::Less));
        let gap = bounds.range(left).minus(bounds.range(right));
        (
            if gap.is_empty() { Interval::ALL } else { gap },
            if *op == Op::Equal { allowed } else { allowed.up_to() },
        )
    }
}

/// `amount * part / whole`, exactly unless the product is too large.
fn proportion(amount: i128, part: i128, whole: i128) -> i128 {
    match amount.checked_mul(part) {
        _ if part >= whole => amount,
        Some(product) => product / whole,
        None => (amount as f64 * (part as f64 / whole as f64)) as i128,
    }
}
