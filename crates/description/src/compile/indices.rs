//! What `i` and `j` run over, and at which positions an expression has a value.

use super::Compiler;
use crate::expr::Expr;
use crate::model::{AxisId, Extent};

impl Compiler<'_> {
    /// The axes along which `expr` varies. `None` if they do not lie within one another.
    pub(super) fn scope(&self, expr: &Expr) -> Option<Vec<AxisId>> {
        let mut paths = Vec::new();
        for part in expr.outer_parts() {
            paths.push(match part {
                Expr::Var(var) => self.model.vars[*var].axes.clone(),
                Expr::At(at) => self.model.vars[at.var].axes[..at.first].to_vec(),
                Expr::Position(axis) => self.model.axes[*axis].path.clone(),
                Expr::Aggregate(aggregate) => aggregate.outer.clone(),
                _ => continue,
            });
            if let Expr::Aggregate(aggregate) = part
                && let Some((_, row)) = &aggregate.row
            {
                paths.push(self.scope(row)?);
            }
        }
        let longest = paths.iter().max_by_key(|path| path.len()).cloned().unwrap_or_default();
        paths.iter().all(|path| longest.starts_with(path)).then_some(longest)
    }

    /// The lists that `i` (0) or `j` (1) is an index of, and whether it is the whole index.
    pub(super) fn extents(&self, expr: &Expr, which: usize) -> Vec<(Extent, bool)> {
        let mut extents = Vec::new();
        let mut note = |index: &Expr, extent| {
            if index.is_running_index() && index.parts().contains(&&Expr::Index(which)) {
                extents.push((extent, *index == Expr::Index(which)));
            }
        };
        for part in expr.parts() {
            match part {
                Expr::At(at) => (at.first..).zip(&at.indices).for_each(|(depth, index)| {
                    note(index, Extent { var: at.var, first: at.first, depth });
                }),
                Expr::Aggregate(aggregate) => {
                    let (depth, var) = (aggregate.outer.len(), aggregate.body.vars().iter().last());
                    if let Some(((_, row), var)) = aggregate.row.as_ref().zip(var) {
                        note(row, Extent { var, first: depth, depth });
                    }
                }
                _ => {}
            }
        }
        extents
    }

    /// Turns `a[i] != i` into a condition on each value of `a` and its position, which the
    /// generator can meet as it draws. Leaves alone what relates two values of one list.
    pub(super) fn drop_indices(&self, expr: &mut Expr) {
        let is_simple = |which| {
            let extents = self.extents(expr, which);
            let axis = self.axis_of(expr, which);
            extents
                .iter()
                .all(|&(extent, whole)| whole && axis.is_some() && self.axis_at(extent) == axis)
        };
        let axes = [0, 1].map(|which| self.axis_of(expr, which));
        if is_simple(0) && is_simple(1) && axes[0] != axes[1] {
            let mut simpler = expr.clone();
            self.bind_indices(&mut simpler);
            let keeps_index = |part: &&Expr| matches!(part, Expr::At(at) if at.indices.iter().any(Expr::is_running_index));
            let is_plain = !simpler.has_index() && !simpler.parts().iter().any(keeps_index);
            if is_plain && self.scope(&simpler).is_some() {
                *expr = simpler;
            }
        }
    }

    /// Makes `i` and `j` the positions along the axes that they are first an index of.
    pub(super) fn bind_indices(&self, expr: &mut Expr) {
        self.bind(expr, [0, 1].map(|which| self.axis_of(expr, which)));
    }

    pub(super) fn bind(&self, expr: &mut Expr, axes: [Option<AxisId>; 2]) {
        expr.children_mut().into_iter().for_each(|child| self.bind(child, axes));
        match expr {
            Expr::Index(which) => *expr = axes[*which].map_or(Expr::Index(*which), Expr::Position),
            Expr::At(at) => {
                let own = self.model.vars[at.var].axes[at.first..].iter();
                if own.map(|&axis| Expr::Position(axis)).eq(at.indices.iter().cloned()) {
                    *expr = Expr::Var(at.var);
                }
            }
            Expr::Aggregate(aggregate) => {
                let is_each = |(axis, row): &mut (AxisId, Expr)| *row == Expr::Position(*axis);
                aggregate.outer.extend(aggregate.row.take_if(is_each).map(|(axis, _)| axis));
            }
            _ => {}
        }
    }

    fn axis_of(&self, expr: &Expr, which: usize) -> Option<AxisId> {
        self.extents(expr, which).first().and_then(|(extent, _)| self.axis_at(*extent))
    }

    fn axis_at(&self, extent: Extent) -> Option<AxisId> {
        self.model.vars[extent.var].axes.get(extent.depth).copied()
    }
}
