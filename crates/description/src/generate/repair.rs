//! Changes single values until the conditions hold.
//!
//! Each broken condition is mended by one of the values that it reads. That may break another, so
//! there are several passes. A value that has been set is changed again only as a last resort.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::draw::Drawn;
use super::fill::{pick, uniform};
use super::plan::Plan;
use super::{order, spell};
use crate::eval::{Evaluator, Place, Scalar};
use crate::expr::{Expr, Function};
use crate::model::{Condition, GroupKind, Model, VarSet};
use crate::values::{Cell, Value, Values};

const MAX_PASSES: usize = 16;
/// The work that a repair may take, for each place at which a condition is checked.
const WORK_PER_PLACE: usize = 40;
/// A longer text is not matched again after each change of a letter.
const MAX_REMATCHED_LENGTH: usize = 200;

pub(super) struct Repair<'a> {
    pub(super) model: &'a Model,
    pub(super) plan: &'a Plan,
    pub(super) values: &'a mut Values,
    pub(super) random: &'a mut Rng,
    pub(super) pinned: FxHashSet<Cell>,
    pub(super) work: usize,
}

pub(super) fn repair(
    model: &Model,
    plan: &Plan,
    values: &mut Values,
    pinned: &[Cell],
    random: &mut Rng,
) -> Drawn {
    order::arrange(model, values);
    let pinned = pinned.iter().copied().collect();
    let mut repair = Repair { model, plan, values, random, pinned, work: 0 };
    let mut budget = 20_000;
    for pass in 1.. {
        let mut last_broken = None;
        for condition in plan.doubtful.iter().map(|&at| &model.conditions[at]) {
            let evaluator = Evaluator::new(model, repair.values);
            let (mut broken, mut places) = (Vec::new(), 0);
            let visited = evaluator.places(condition, |place| {
                places += 1;
                broken.extend((!evaluator.holds(&condition.expr, place)).then_some(*place));
                true
            });
            visited.map_err(|_| condition.span)?;
            budget += if pass == 1 { WORK_PER_PLACE * (places + evaluator.work.get()) } else { 0 };
            for place in &broken {
                if pass == MAX_PASSES || repair.work > budget {
                    return Err(condition.span);
                }
                last_broken = Some(condition.span);
                if !repair.holds(condition, place) && !repair.recount(condition, place) {
                    repair.mend(condition, place);
                }
            }
        }
        if last_broken.is_none() {
            break;
        }
        for group in model.groups.iter().filter(|group| matches!(group.kind, GroupKind::Sorted)) {
            order::sort(model, group, repair.values, VarSet::ALL);
        }
    }
    Ok(())
}

impl<'a> Repair<'a> {
    pub(super) fn holds(&mut self, condition: &Condition, place: &Place) -> bool {
        let evaluator = Evaluator::new(self.model, self.values);
        let holds = evaluator.holds(&condition.expr, place);
        self.work += 1 + evaluator.work.get();
        holds
    }

    /// Writes `value` if it fits the cell's own range and pattern, and returns the old value.
    pub(super) fn try_write(&mut self, cell: Cell, value: Value) -> Option<Value> {
        let old = self.values.read(self.model, cell);
        if old == value || cell.character.is_some() && value.text().len() != 1 {
            return None;
        }
        self.values.write(self.model, cell, value);
        if self.fits(cell, &old) {
            return Some(old);
        }
        self.values.write(self.model, cell, old);
        None
    }

    fn fits(&mut self, cell: Cell, old: &Value) -> bool {
        self.work += 1;
        let evaluator = Evaluator::new(self.model, self.values);
        let whole = self.values.at(self.model, cell.var, &cell.position).text();
        let fits_pattern = match (self.model.vars[cell.var].text(), cell.character) {
            (None, _) => true,
            (Some(text), Some(at)) if text.pattern.as_run().is_some() => {
                text.pattern.as_run().is_some_and(|(class, ..)| class.has(whole[at]))
            }
            (Some(text), Some(at)) if whole.len() > MAX_REMATCHED_LENGTH => text
                .pattern
                .classes()
                .filter(|it| it.has(old.text()[0]))
                .all(|it| it.has(whole[at])),
            _ => {
                evaluator.pattern(cell.var, &cell.position).and_then(|it| it.matches(whole))
                    == Some(true)
            }
        };
        fits_pattern && self.plan.allows(&evaluator, cell.var, &cell.position, VarSet::ALL)
    }

    fn mend(&mut self, condition: &'a Condition, place: &Place) {
        let mut cells = self.cells(condition, place);
        // With `g[r][c] == 0` against a wall that must stay, it is `r` or `c` that has to move.
        if let [first, _, ..] = cells[..]
            && cells.iter().any(|cell| self.pinned.contains(cell))
            && condition.expr.parts().iter().any(|part| matches!(part, Expr::At(at) if at.indices.iter().any(|it| !it.vars().is_empty())))
        {
            for cell in cells.clone().into_iter().filter(|cell| cell.var != first.var) {
                let candidates = self.random_values(cell);
                candidates.into_iter().find_map(|value| self.try_write(cell, value));
            }
            cells = self.cells(condition, place);
        }
        cells.sort_by_key(|cell| self.pinned.contains(cell));
        for cell in cells {
            if self.holds(condition, place) || self.change(cell, condition, place) {
                self.pinned.insert(cell);
                return;
            }
        }
        // Both of `a < 0 and b < 0` may have to change before anything is gained.
        if let Some(cell) =
            self.cells(condition, place).into_iter().min_by_key(|_| self.random.u8(..))
        {
            let mut candidates = self.candidates(cell, condition, place);
            self.random.shuffle(&mut candidates);
            if !self.is_distinct(cell) {
                candidates.into_iter().find_map(|value| self.try_write(cell, value));
            }
        }
    }

    /// The values that `condition` reads and that may change, the last one drawn first.
    fn cells(&mut self, condition: &'a Condition, place: &Place) -> Vec<Cell> {
        let evaluator = Evaluator::new(self.model, self.values);
        let mut cells = Vec::new();
        for part in condition.expr.outer_parts() {
            cells.extend(evaluator.cell(part, place));
            if let Expr::Aggregate(aggregate) = part
                && let Ok(start) = evaluator.start(aggregate, place)
            {
                let mut inner: Vec<_> = evaluator
                    .positions(&aggregate.inner, start)
                    .into_iter()
                    .map(Place::new)
                    .collect();
                self.work += inner.len();
                self.random.shuffle(&mut inner);
                if matches!(aggregate.function, Function::Min | Function::Max) {
                    let extreme = evaluator.eval(part, place);
                    inner.sort_by_key(|it| evaluator.eval(&aggregate.body, it) != extreme);
                }
                let parts = aggregate.body.outer_parts();
                let read =
                    inner.iter().take(4).flat_map(|it| parts.iter().map(move |part| (part, it)));
                cells.extend(read.filter_map(|(part, it)| evaluator.cell(part, it)));
            }
        }
        cells.retain(|cell| !self.plan.fixed.has(cell.var));
        let depth = |cell: &Cell| {
            self.model.vars[cell.var].axes.len() + usize::from(cell.character.is_some())
        };
        cells.sort_by_key(|cell| {
            std::cmp::Reverse((depth(cell), cell.position, cell.character, cell.var))
        });
        cells.dedup();
        cells
    }

    /// Gives `cell` a value with which `condition` holds, if one is found.
    fn change(&mut self, cell: Cell, condition: &'a Condition, place: &Place) -> bool {
        let candidates = self.candidates(cell, condition, place);
        if self.is_distinct(cell) {
            return self.exchange(cell, candidates, condition, place);
        }
        candidates.into_iter().any(|value| {
            let Some(old) = self.try_write(cell, value) else { return false };
            let holds = self.holds(condition, place);
            if !holds {
                self.values.write(self.model, cell, old);
            }
            holds
        })
    }

    /// The same where no value may come twice: it changes places with another.
    fn exchange(
        &mut self,
        cell: Cell,
        candidates: Vec<Value>,
        condition: &'a Condition,
        place: &Place,
    ) -> bool {
        let model = self.model;
        let Some(&axis) = model.vars[cell.var].axes.last() else { return false };
        let length = Evaluator::new(model, self.values).length(axis, &cell.position);
        let at = |index| {
            let mut other = cell;
            other.position[model.depth(axis)] = index;
            other
        };
        let near: Vec<_> = (0..4).map(|_| at(self.random.usize(..length))).collect();
        let near: Vec<_> =
            near.into_iter().map(|other| (self.values.read(model, other), Some(other))).collect();
        near.into_iter().chain(candidates.into_iter().map(|value| (value, None))).any(
            |(value, other)| {
                let Some(old) = self.try_write(cell, value.clone()) else { return false };
                let mut is_done = self.holds(condition, place);
                if is_done {
                    self.work += if other.is_none() { length / 8 } else { 0 };
                    let has_it = |other: &Cell| {
                        *other != cell && *self.values.at(model, cell.var, &other.position) == value
                    };
                    if let Some(other) = other.or_else(|| (0..length).map(at).find(has_it)) {
                        is_done = self.try_write(other, old.clone()).is_some();
                    }
                }
                if !is_done {
                    self.values.write(model, cell, old);
                }
                is_done
            },
        )
    }

    fn is_distinct(&self, cell: Cell) -> bool {
        let mut groups = self.model.groups_of(cell.var);
        cell.character.is_none()
            && groups.any(|it| matches!(it.kind, GroupKind::Distinct) && it.vars.len() == 1)
    }

    /// First what would close the gap of a comparison, and then anything.
    fn candidates(&mut self, cell: Cell, condition: &'a Condition, place: &Place) -> Vec<Value> {
        let evaluator = Evaluator::new(self.model, self.values);
        let now = self.values.read(self.model, cell);
        let mut candidates = Vec::new();
        for part in condition.expr.outer_parts() {
            match (part, &now) {
                (Expr::Binary(op, a, b), &Value::Int(now)) if op.is_comparison() => {
                    let sides = evaluator.int(a, place).zip(evaluator.int(b, place));
                    let Some((a, b)) = sides.filter(|(a, b)| a.abs_diff(*b) < 1 << 124) else {
                        continue;
                    };
                    let steps = [0, 1, -1].into_iter().flat_map(|off| [b - a + off, a - b + off]);
                    let near = steps.filter_map(|step| now.checked_add(step));
                    candidates.extend(
                        near.chain([a, b, a.saturating_sub(1), b.saturating_add(1)])
                            .map(Value::Int),
                    );
                }
                (Expr::Texts(_, a, b), Value::Text(_)) => {
                    for side in [a, b] {
                        if let Ok(Scalar::Text(text)) = evaluator.eval(side, place) {
                            candidates.push(Value::Text(text.to_vec()));
                        }
                    }
                }
                _ => {}
            }
        }
        self.work += evaluator.work.get();
        candidates.extend(self.random_values(cell));
        candidates
    }

    pub(super) fn random_values(&mut self, cell: Cell) -> Vec<Value> {
        let (var, alphabet) = (&self.model.vars[cell.var], &self.plan.alphabets[cell.var]);
        let evaluator = Evaluator::new(self.model, self.values);
        let now = self.values.read(self.model, cell);
        let values = (0..12).filter_map(|tries| match now {
            Value::Text(_) if cell.character.is_some() => {
                Some(Value::Text(vec![pick(self.random, alphabet)]))
            }
            Value::Text(ref text) => {
                self.work += text.len();
                spell::any(&evaluator, self.plan, cell, text.len() + tries / 6, self.random)
            }
            // The range of the name may be far wider than the range here, so start near.
            _ => {
                let (now, reach) = (var.range.nearest(now.int()?), 2 << tries.min(5));
                let near = var.range.meet(crate::interval::Interval::new(now - reach, now + reach));
                Some(Value::Int(uniform(self.random, if tries < 9 { near } else { var.range })))
            }
        });
        values.collect()
    }
}
