//! A condition, made ready for propagation.

use crate::error::Span;
use crate::expr::{Expr, Op};
use crate::model::{AxisId, Condition, Model, VarSet};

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
    pub(super) needs: Vec<AxisId>,
    /// The same for names that only some forms of a line have.
    pub(super) optional: VarSet,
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
