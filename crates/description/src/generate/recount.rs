//! Mends a condition on a count, such as `count(row, "S") == 1`, by changing as many values as it takes.

use super::fill::pick;
use super::repair::Repair;
use crate::eval::{Evaluator, Place, Scalar};
use crate::expr::{Expr, Function, Op};
use crate::model::Condition;
use crate::values::{Cell, Value};

impl<'a> Repair<'a> {
    /// False if `condition` has no count that could be mended.
    pub(super) fn recount(&mut self, condition: &'a Condition, place: &Place) -> bool {
        let mut counts = condition.expr.outer_parts();
        counts.retain(|part| counted(part).is_some());
        self.random.shuffle(&mut counts);
        counts.iter().any(|count| self.recount_one(count, counts.len(), condition, place).is_some())
    }

    fn recount_one(
        &mut self,
        count: &'a Expr,
        counts: usize,
        condition: &'a Condition,
        place: &Place,
    ) -> Option<()> {
        let (cells, wanted) = self.counted_cells(count, place)?;
        let (mut hits, mut others): (Vec<_>, Vec<_>) =
            cells.into_iter().partition(|&cell| self.values.is(self.model, cell, &wanted));
        let target = self.target(count, hits.len(), hits.len() + others.len(), condition, place)?;
        // In `count(a) == count(b)`, one change may move both sides.
        let changes = hits.len().abs_diff(target).div_ceil(counts);
        let (from, values) = if target > hits.len() {
            (&mut others, vec![wanted.clone()])
        } else {
            let values = self.others(hits[0], &others, &wanted);
            (&mut hits, values)
        };
        // At the two ends of a grid, a start and a goal are as far apart as can be.
        match self.random.u8(..4) {
            0 if changes == 1 => from.reverse(),
            1 if changes == 1 => {}
            _ if changes == 1 && from.len() > 1000 && self.pinned.len() % 2 == 1 => from.reverse(),
            _ if changes == 1 && from.len() > 1000 => {}
            _ => self.random.shuffle(from),
        }
        let pinned: Vec<_> = from.extract_if(.., |cell| self.pinned.contains(cell)).collect();
        from.extend(pinned);
        let is_adding = values == [wanted];
        let mut left = changes;
        for &cell in from.iter() {
            if left == 0 {
                break;
            }
            let first = self.random.usize(..values.len().clamp(1, 8));
            if values[first.min(values.len())..]
                .iter()
                .any(|value| self.try_write(cell, value.clone()).is_some())
            {
                left -= 1;
                self.pinned.extend(is_adding.then_some(cell));
            }
        }
        if !is_adding {
            self.pinned.extend(from.iter().skip(changes).take(target));
        }
        (left < changes).then_some(())
    }

    /// The cells that `count` runs over, and the value that it counts.
    fn counted_cells(&mut self, count: &'a Expr, place: &Place) -> Option<(Vec<Cell>, Value)> {
        let evaluator = Evaluator::new(self.model, self.values);
        let (list, wanted) = counted(count)?;
        let places = match count {
            Expr::Aggregate(it) => evaluator
                .positions(&it.inner, evaluator.start(it, place).ok()?)
                .into_iter()
                .map(Place::new)
                .collect(),
            _ => vec![*place],
        };
        let wanted = match evaluator.eval(wanted, place).ok()? {
            Scalar::Int(number) => Value::Int(number),
            Scalar::Text(text) => Value::Text(text.to_vec()),
            Scalar::Big(_) => return None,
        };
        let mut cells = Vec::new();
        for cell in places.iter().filter_map(|place| evaluator.cell(list, place)) {
            let length = self.values.at(self.model, cell.var, &cell.position).text().len();
            match wanted.text() {
                [_] => cells.extend((0..length).map(|at| cell.letter(at))),
                _ => cells.push(cell),
            }
        }
        self.work += cells.len();
        (!self.plan.fixed.has(list.var()?)).then_some((cells, wanted))
    }

    /// A value of `count`, up to `most`, with which the condition would hold.
    fn target(
        &mut self,
        count: &Expr,
        now: usize,
        most: usize,
        condition: &Condition,
        place: &Place,
    ) -> Option<usize> {
        let evaluator = Evaluator::new(self.model, self.values);
        let numbers =
            condition.expr.outer_parts().into_iter().filter_map(|part| evaluator.int(part, place));
        let numbers: Vec<_> = numbers.filter_map(|number| usize::try_from(number).ok()).collect();
        let near =
            numbers.iter().flat_map(|&it| [it.saturating_sub(1), it, it.saturating_add(1), it / 2]);
        let mut targets: Vec<_> = near.chain([0, 1, 2, most, self.random.usize(..=most)]).collect();
        targets.sort_unstable_by_key(|target| (target.abs_diff(now), *target));
        targets.dedup();
        targets.retain(|&target| target <= most && target != now);
        let assumed: Vec<_> = (targets.iter())
            .map(|&target| {
                let mut expr = condition.expr.clone();
                replace(&mut expr, count, target);
                (target, expr)
            })
            .collect();
        let evaluator = Evaluator::new(self.model, self.values);
        let mut fitting = assumed.iter().filter(|(_, expr)| evaluator.holds(expr, place));
        fitting.next().map(|(target, _)| *target)
    }

    /// What a counted value may become instead: a value that is there already, or any other.
    fn others(&mut self, cell: Cell, others: &[Cell], wanted: &Value) -> Vec<Value> {
        let loose: Vec<_> =
            others.iter().filter(|it| !self.pinned.contains(it)).take(1000).collect();
        let mut values = self.random_values(cell);
        values.extend(wanted.int().into_iter().flat_map(|it| [it - 1, it + 1]).map(Value::Int));
        if cell.character.is_some() {
            let common = self.plan.alphabets[cell.var].iter().take(2);
            values.splice(0..0, common.flat_map(|&letter| vec![Value::Text(vec![letter]); 8]));
        }
        if !loose.is_empty() {
            values.splice(
                0..0,
                (0..8).map(|_| self.values.read(self.model, *pick(self.random, &loose))),
            );
        }
        values.retain(|value| value != wanted);
        values
    }
}

/// For `count(a, x)`, its `a` and its `x`.
fn counted(expr: &Expr) -> Option<(&Expr, &Expr)> {
    let body = match expr {
        Expr::Aggregate(aggregate) if aggregate.function == Function::Count => &aggregate.body,
        Expr::Occurrences(..) => expr,
        _ => return None,
    };
    match body {
        Expr::Occurrences(list, value) | Expr::Binary(Op::Equal, list, value) => {
            Some((list, value))
        }
        _ => None,
    }
}

fn replace(expr: &mut Expr, count: &Expr, value: usize) {
    if expr == count {
        *expr = Expr::Int(value as i128);
    }
    expr.children_mut().into_iter().for_each(|child| replace(child, count, value));
}
