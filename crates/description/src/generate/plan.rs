//! What the generator works out once for a description: the order of the names, and which
//! conditions bear on each.

use crate::bounds::{Bounds, Constraint};
use crate::error::{Error, Result, Span};
use crate::eval::{Evaluator, Place};
use crate::expr::{Expr, Function, Op};
use crate::limits::MAX_GENERATED_VALUES;
use crate::model::{Condition, GroupKind, Model, Position, Role, Var, VarId, VarSet};
use crate::values::Values;

/// A letter that may come at most so often is rare.
pub(super) const MAX_RARE: i128 = 30;

#[derive(Debug)]
pub(super) struct Plan {
    pub(super) constraints: Vec<Constraint>,
    pub(super) steps: Vec<Step>,
    /// For each text, its letters. Those that a count keeps rare come last.
    pub(super) alphabets: Vec<Vec<char>>,
    /// For each text, how many of its letters are not rare.
    pub(super) common: Vec<usize>,
    /// The names that a repair must leave alone: counts, and the ends of edges.
    pub(super) fixed: VarSet,
    /// The names whose length a condition reads.
    pub(super) measured: VarSet,
    /// For each name, the conditions on one value of it, and the names that each reads.
    local: Vec<Vec<(usize, VarSet)>>,
    /// The conditions that drawing does not meet for sure.
    pub(super) doubtful: Vec<usize>,
}

/// How one name is drawn. The numbers are indices of constraints.
#[derive(Debug)]
pub(super) struct Step {
    pub(super) var: VarId,
    /// What to propagate at the top, and then inside each of the name's axes.
    pub(super) levels: Vec<Vec<usize>>,
    /// Whether its range differs from one value to the next along its last axis.
    pub(super) varies: bool,
    pub(super) has_gaps: bool,
    /// Comparisons of a sum that it is part of.
    pub(super) sums: Vec<usize>,
}

impl Plan {
    pub(super) fn new(model: &Model, consequences: &[Condition]) -> Result<Self> {
        let limit = size_limit(model)?;
        let all = model.conditions.iter().chain(consequences).chain(&limit);
        let mut constraints: Vec<_> = all.filter_map(|it| Constraint::new(model, it)).collect();
        constraints.retain(|constraint| !constraint.is_constant_end && !constraint.vars.is_empty());
        let mut known = VarSet::default();
        let mut steps = Vec::new();
        while let Some(var) = next(model, known)? {
            steps.push(Step::new(model, &constraints, var, known));
            known = known.with(var);
        }
        let graphs = model.groups.iter().filter(|group| matches!(group.kind, GroupKind::Graph(..)));
        let shapes = (0..model.vars.len()).filter(|&var| model.vars[var].role != Role::Written);
        let fixed = graphs.flat_map(|group| group.vars.clone()).chain(shapes).collect();
        let parts = model.conditions.iter().flat_map(|condition| condition.expr.parts());
        let lengths = parts.filter(|part| matches!(part, Expr::Len(_)));
        let is_doubtful = |&at: &usize| {
            let constraint = Constraint::new(model, &model.conditions[at]);
            !constraint.is_some_and(|it| {
                it.is_constant_end && !it.vars.iter().any(|var| model.vars[var].text().is_some())
            })
        };
        let (alphabets, common) = (0..model.vars.len()).map(|var| alphabet(model, var)).unzip();
        Ok(Self {
            constraints,
            steps,
            alphabets,
            common,
            fixed: model.counts().union(fixed),
            measured: lengths.fold(VarSet::default(), |all, length| all.union(length.vars())),
            local: (0..model.vars.len()).map(|var| local(model, var)).collect(),
            doubtful: (0..model.conditions.len()).filter(is_doubtful).collect(),
        })
    }

    pub(super) fn select(&self, indices: &[usize]) -> Vec<&Constraint> {
        indices.iter().map(|&at| &self.constraints[at]).collect()
    }

    /// Whether the value of `var` at `position` meets its own conditions, as far as they are known.
    pub(super) fn allows(
        &self,
        evaluator: &Evaluator,
        var: VarId,
        position: &Position,
        known: VarSet,
    ) -> bool {
        self.local[var].iter().all(|&(at, vars)| {
            !vars.is_within(known)
                || evaluator.holds(&evaluator.model.conditions[at].expr, &Place::new(*position))
        })
    }
}

impl Step {
    fn new(model: &Model, constraints: &[Constraint], var: VarId, known: VarSet) -> Self {
        let mut reached = VarSet::default().with(var);
        let related = loop {
            let touches = |&at: &usize| constraints[at].vars.meets(reached);
            let related: Vec<_> = (0..constraints.len()).filter(touches).collect();
            let all = related.iter().fold(reached, |all, &at| all.union(constraints[at].vars));
            if all.without(known) == reached {
                break related;
            }
            reached = all.without(known);
        };
        let axes = &model.vars[var].axes;
        let within =
            |axis| related.iter().copied().filter(move |&at| constraints[at].axes.contains(axis));
        let levels: Vec<Vec<_>> = [related.clone()]
            .into_iter()
            .chain(axes.iter().map(|it| within(it).collect()))
            .collect();
        let last = || levels[axes.len()].iter().map(|&at| &constraints[at]);
        let has_gaps = last().any(|constraint| constraint.has_gaps);
        let varies = last().flat_map(|constraint| constraint.expr.parts()).any(|part| match part {
            Expr::Var(other) => *other != var && model.vars[*other].axes.len() >= axes.len(),
            other => matches!(other, Expr::Position(_)),
        });
        let is_sum = |&at: &usize| {
            let Constraint { expr, axes: outer, .. } = &constraints[at];
            let mut sums = expr.aggregates().filter(|sum| sum.function == Function::Sum);
            matches!(expr, Expr::Binary(Op::Less | Op::AtMost | Op::Equal, ..))
                && (outer.len() < axes.len() && axes.starts_with(outer))
                && sums.any(|sum| sum.vars.has(var))
        };
        let sums = related.iter().copied().filter(is_sum).collect();
        Self { var, levels, varies: varies || has_gaps, has_gaps, sums }
    }
}

/// The name to draw next: outer before inner, and sizes before what they make room for.
fn next(model: &Model, known: VarSet) -> Result<Option<VarId>> {
    let needs = |var: &Var| {
        let counts = var.axes.iter().map(|&axis| &model.axes[axis].count);
        let patterns = var.text().into_iter().flat_map(|text| text.pattern.counts());
        let counts = counts.chain(patterns.flat_map(|(min, max)| [min, max]));
        let form = var.forms.iter().map(|(form, _)| *form).collect();
        counts.fold(form, |all: VarSet, count| all.union(count.vars()))
    };
    let rank = |&id: &VarId| {
        let var = &model.vars[id];
        let is_graph = model.groups_of(id).any(|group| matches!(group.kind, GroupKind::Graph(..)));
        (var.axes.len(), !var.is_size, !is_graph, model.groups_of(id).next().is_none())
    };
    let left = || (0..model.vars.len()).filter(|&var| !known.has(var));
    let ready = left().filter(|&var| needs(&model.vars[var]).is_within(known)).min_by_key(rank);
    match (ready, left().next()) {
        (None, Some(var)) => Err(Error::new(model.vars[var].span, "this length depends on itself")),
        _ => Ok(ready),
    }
}

fn local(model: &Model, var: VarId) -> Vec<(usize, VarSet)> {
    let is_local = |condition: &Condition| {
        let is_far =
            |part: &&Expr| matches!(part, Expr::At(_) | Expr::Aggregate(_) | Expr::Occurrences(..));
        condition.axes == model.vars[var].axes && !condition.expr.parts().iter().any(is_far)
    };
    let all = model.conditions.iter().enumerate().filter(|(_, condition)| is_local(condition));
    all.map(|(at, it)| (at, it.expr.vars())).filter(|(_, vars)| vars.has(var)).collect()
}

fn alphabet(model: &Model, var: VarId) -> (Vec<char>, usize) {
    let Some(text) = model.vars[var].text() else { return (Vec::new(), 0) };
    let mut rare = Vec::new();
    for condition in &model.conditions {
        let sides = match &condition.expr {
            Expr::Binary(Op::Less | Op::AtMost, low, high) => vec![(low, high)],
            Expr::Binary(Op::Equal, a, b) => vec![(a, b), (b, a)],
            _ => continue,
        };
        for part in sides
            .iter()
            .filter(|(_, end)| end.constant().is_some_and(|most| most <= MAX_RARE))
            .flat_map(|it| it.0.parts())
        {
            if let Expr::Occurrences(text, letter) = part
                && let (Some(true), Expr::Quoted(letter)) =
                    (text.var().map(|it| it == var), &**letter)
            {
                rare.extend(letter.iter().copied().filter(|_| letter.len() == 1));
            }
        }
    }
    let mut letters = text.pattern.letters();
    letters.sort_by_key(|letter| rare.contains(letter));
    let common = letters.partition_point(|letter| !rare.contains(letter));
    (letters, common)
}

/// The condition that an input has at most `MAX_GENERATED_VALUES`, if the rules allow more.
fn size_limit(model: &Model) -> Result<Option<Condition>> {
    let mut next_id = model.aggregates..;
    let mut total = Expr::Int(0);
    let mut span = Span::default();
    for (id, var) in model.vars.iter().enumerate() {
        let mut count = match var.text() {
            Some(_) if var.has_open_length() => Expr::Len(Box::new(Expr::Var(id))),
            Some(text) => text.pattern.length(false).with(Op::Max, 1),
            None if var.axes.is_empty() || var.role != Role::Written => continue,
            None => Expr::Int(1),
        };
        for (depth, axis) in var.axes.iter().enumerate().rev() {
            let mut vars =
                count.aggregates().fold(count.vars(), |all, it| all.union(it.vars)).iter();
            count = if vars.any(|var| model.vars[var].axes.contains(axis)) {
                let id = next_id.next().unwrap_or_default();
                let sum = model.aggregate(id, Function::Sum, count, &var.axes[..=depth], depth);
                Expr::Aggregate(Box::new(sum))
            } else {
                model.axes[*axis].count.clone().with(Op::Multiply, count)
            };
        }
        (total, span) = (total.with(Op::Add, count), var.span);
    }
    // Lines that hold no names take room too.
    let lines = model.axes.iter().map(|axis| {
        let counts = axis.path.iter().map(|&axis| model.axes[axis].count.clone());
        counts.fold(Expr::Int(1), |a, b| a.with(Op::Multiply, b))
    });
    let is_bare = |axis: usize| {
        !model.vars.iter().any(|var| var.role == Role::Written && var.axes.contains(&axis))
    };
    let bare = lines.enumerate().filter(|(axis, _)| is_bare(*axis));
    let total = bare.fold(total, |total, (_, lines)| total.with(Op::Add, lines));
    let values = Values::new(model);
    let evaluator = Evaluator::new(model, &values);
    let range = Bounds::new(&evaluator, VarSet::default()).range(&total);
    let limit = MAX_GENERATED_VALUES as i128;
    if range.low > limit {
        return Err(Error::new(
            span,
            format!("even the smallest input has more than {limit} values"),
        )
        .help("lower the least sizes"));
    }
    Ok((range.high > limit)
        .then(|| Condition::implied(total.clone().with(Op::AtMost, limit), &[], span)))
}
