//! Draws the values of one input, a whole name at a time.

use super::fill::{Fill, Filler, Order, Shape, Source};
use super::plan::{Plan, Step};
use super::{largest, order};
use crate::bounds::Bounds;
use crate::error::Span;
use crate::eval::Evaluator;
use crate::input::Scale;
use crate::interval::{INFINITY, Interval};
use crate::model::{GroupKind, Model, Role, Var, VarId, VarSet};
use crate::values::Values;

/// On failure, the rule that is in the way.
pub(super) type Drawn<T = ()> = Result<T, Span>;

pub(super) struct Draw<'a, 'r, 'c> {
    pub(super) model: &'a Model,
    pub(super) plan: &'a Plan,
    pub(super) shape: &'a Shape,
    pub(super) scale: Scale,
    pub(super) source: Source<'r, 'c>,
    pub(super) values: Values,
    pub(super) known: VarSet,
    /// How many values have been drawn.
    pub(super) work: usize,
    /// The ranges that the shape keeps the sizes in.
    sizes: Vec<(VarId, Interval)>,
}

impl<'a, 'r, 'c> Draw<'a, 'r, 'c> {
    pub(super) fn new(
        model: &'a Model,
        plan: &'a Plan,
        shape: &'a Shape,
        scale: Scale,
        source: Source<'r, 'c>,
    ) -> Self {
        let sizes = largest::sizes(model, plan, shape.sizes, scale.size);
        let (values, known) = (Values::new(model), VarSet::default());
        Self { model, plan, shape, scale, source, values, known, work: 0, sizes }
    }

    pub(super) fn all(&mut self) -> Drawn {
        let model = self.model;
        for step in &self.plan.steps {
            let before = self.known;
            if !before.has(step.var) && !self.graph(step.var)? {
                self.name(step)?;
            }
            let completed = model.groups.iter().filter(|group| {
                let vars = VarSet::from_iter(group.vars.iter().copied());
                vars.is_within(self.known) && !vars.is_within(before)
            });
            let completed: Vec<_> = completed.collect();
            for group in completed.iter().filter(|it| matches!(it.kind, GroupKind::Distinct)) {
                self.replace_repeats(group)?;
            }
            for group in completed.iter().filter(|it| matches!(it.kind, GroupKind::Sorted)) {
                order::sort(model, group, &mut self.values, self.known);
            }
        }
        Ok(())
    }

    /// The bounds at the top, with the sizes that are not known yet where the shape wants them.
    pub(super) fn bounds<'e, 'v>(
        &self,
        evaluator: &'e Evaluator<'v>,
        known: VarSet,
    ) -> Bounds<'e, 'v> {
        let mut bounds = Bounds::new(evaluator, known);
        for &(size, range) in self.sizes.iter().filter(|(size, _)| !self.known.has(*size)) {
            bounds.ranges[size] = range;
        }
        bounds
    }

    /// How far from 0 the values of `var` stay, in units of its last decimal.
    pub(super) fn width(&self, var: &Var, own: Option<i128>) -> i128 {
        let asked = (self.scale.magnitude < u64::MAX).then_some(i128::from(self.scale.magnitude));
        let width = asked.into_iter().chain(own).min();
        width.map_or(INFINITY, |width| {
            width.saturating_mul(10_i128.pow(var.decimals())).min(INFINITY)
        })
    }

    /// The filler that the shape gives to `id`.
    pub(super) fn filler(&mut self, id: VarId) -> Filler {
        let (var, random) = (&self.model.vars[id], &mut *self.source.random);
        let is_single = var.own == 0 && var.text().is_none();
        let fill = if is_single { self.shape.single } else { self.shape.many };
        let is_first = !self.model.vars[..id].iter().any(|other| {
            other.line == var.line && other.range.meet(var.range).count() * 2 > var.range.count()
        });
        let fill = match fill.unwrap_or_else(|| Fill::any(random)) {
            Fill::Wide if is_first => Fill::Low(0),
            Fill::Wide => Fill::High,
            // Lines of one form alone, such as updates without a query, show little.
            fill if var.role == Role::Form && fill != Fill::Few(2) && random.u8(..4) > 0 => {
                Fill::Uniform
            }
            fill => fill,
        };
        Filler::new(fill, self.shape.order.unwrap_or_else(|| Order::any(random)))
    }

    fn name(&mut self, step: &'a Step) -> Drawn {
        let var = &self.model.vars[step.var];
        if var.text().is_none() || var.has_open_length() || self.plan.measured.has(step.var) {
            let filler = self.filler(step.var);
            self.column(step, Some(filler))?;
            if self.fit_sums(step) && step.varies {
                self.column(step, None)?;
            }
        }
        if var.text().is_some() {
            self.spell_all(step.var)?;
        }
        self.known = self.known.with(step.var);
        Ok(())
    }
}
