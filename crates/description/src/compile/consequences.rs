//! Conditions on the sizes that follow from the other rules.
//!
//! `tree u v` fixes the number of edges, and `distinct a` bounds the length of `a`. Stated as
//! conditions, they let the generator choose sizes that work before it draws what they count.

use crate::expr::{Expr, Op};
use crate::model::{Condition, GraphKind, Group, GroupKind, Model, VarId};

pub(super) fn of(model: &Model) -> Vec<Condition> {
    let mut all = Vec::new();
    for axis in &model.axes {
        let expr = Expr::Int(0).with(Op::AtMost, axis.count.clone());
        all.push(Condition::implied(expr, &axis.path[..axis.path.len() - 1], axis.span));
    }
    for (id, var) in model.vars.iter().enumerate() {
        let Some(text) = var.text() else { continue };
        let length = Expr::Len(Box::new(Expr::Var(id)));
        let exprs = [
            text.pattern.length(false).with(Op::AtMost, length.clone()),
            length.with(Op::AtMost, text.pattern.length(true)),
        ];
        all.extend(exprs.map(|expr| Condition::implied(expr, &var.axes, text.span)));
    }
    for group in &model.groups {
        // Lines of other forms do not count, so the length of the axis says nothing.
        if group.vars.iter().all(|&var| model.vars[var].forms.is_none()) {
            let exprs = of_group(model, group).into_iter();
            all.extend(exprs.map(|expr| Condition::implied(expr, &group.outer, group.span)));
        }
    }
    all
}

fn of_group(model: &Model, group: &Group) -> Vec<Expr> {
    let mut counts: Vec<_> =
        group.inner.iter().map(|&axis| model.axes[axis].count.clone()).collect();
    if group.characters {
        counts.push(Expr::Len(Box::new(Expr::Var(group.vars[0]))));
    }
    let count = counts.into_iter().fold(Expr::Int(1), |a, b| a.with(Op::Multiply, b));
    let at_most = |limit| count.clone().with(Op::AtMost, limit);
    match &group.kind {
        GroupKind::Sorted => Vec::new(),
        GroupKind::Distinct => Vec::from_iter(tuples(model, group).map(at_most)),
        GroupKind::Graph(kind, first, last) => {
            let nodes = span(first.clone(), last.clone());
            let in_tree = nodes.clone().with(Op::Subtract, 1);
            let is_distinct = model
                .groups
                .iter()
                .any(|other| matches!(other.kind, GroupKind::Distinct) && other.vars == group.vars);
            match kind {
                GraphKind::Tree => vec![count.with(Op::Equal, in_tree)],
                GraphKind::Forest => vec![at_most(in_tree.with(Op::Max, 0))],
                GraphKind::Connected => vec![in_tree.with(Op::AtMost, count)],
                GraphKind::Acyclic if !is_distinct => Vec::new(),
                GraphKind::Simple | GraphKind::Acyclic => vec![at_most(pairs(nodes, 2))],
            }
        }
    }
}

/// How many different values or tuples the names of a group can have, at most.
fn tuples(model: &Model, group: &Group) -> Option<Expr> {
    let choices = group.vars.iter().map(|&var| choices(model, var, group.characters));
    let choices = choices.collect::<Option<Vec<_>>>()?;
    if let ([u, v], [nodes, others]) = (&group.vars[..], &choices[..])
        && nodes == others
        && model.end(*u, false) == model.end(*v, false)
    {
        let says = |op| {
            let either = [(u, v), (v, u)].map(|(a, b)| Expr::Var(*a).with(op, Expr::Var(*b)));
            model.conditions.iter().any(|condition| either.contains(&condition.expr))
        };
        if says(Op::Less) {
            return Some(pairs(nodes.clone(), 2));
        } else if says(Op::AtMost) {
            return Some(pairs(nodes.clone().with(Op::Add, 1), 2));
        } else if says(Op::Unequal) {
            return Some(pairs(nodes.clone(), 1));
        }
    }
    choices.into_iter().reduce(|a, b| a.with(Op::Multiply, b))
}

fn choices(model: &Model, var: VarId, characters: bool) -> Option<Expr> {
    match model.vars[var].text() {
        Some(text) if characters => Some(Expr::Int(text.pattern.letters().len() as i128)),
        Some(text) => Some(text.pattern.texts()),
        None => Some(span(model.end(var, false)?, model.end(var, true)?).with(Op::Max, 0)),
    }
}

fn span(first: Expr, last: Expr) -> Expr {
    match first {
        Expr::Int(1) => last,
        _ => last.with(Op::Subtract, first).with(Op::Add, 1),
    }
}

/// `nodes * (nodes-1) / orders`.
fn pairs(nodes: Expr, orders: i128) -> Expr {
    nodes.clone().with(Op::Multiply, nodes.with(Op::Subtract, 1)).with(Op::Divide, orders)
}
