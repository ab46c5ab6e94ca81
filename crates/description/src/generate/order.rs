//! Puts values in order: for `sorted`, and for conditions such as `r[i] < l[i+1]`.

use rustc_hash::FxHashMap;

use crate::eval::{Evaluator, Place};
use crate::expr::{Expr, Op};
use crate::graphs::{UnionFind, topological_order};
use crate::model::{Condition, Group, GroupKind, Model, START, VarId, VarSet};
use crate::values::{Value, Values};

/// Sorts the lines of a group. The `known` names of the same line move along.
pub(super) fn sort(model: &Model, group: &Group, values: &mut Values, known: VarSet) {
    let first = &model.vars[group.vars[0]];
    let is_free = |&id: &VarId| {
        let var = &model.vars[id];
        (var.line, &var.axes, var.forms) == (first.line, &first.axes, first.forms)
            && !(group.characters || var.is_size || group.vars.contains(&id))
            && model
                .groups_of(id)
                .any(|other| other.vars.len() > 1 && !matches!(other.kind, GroupKind::Sorted))
    };
    let moved: Vec<_> = group
        .vars
        .iter()
        .copied()
        .chain((0..model.vars.len()).filter(|&var| known.has(var)).filter(is_free))
        .collect();
    for outer in Evaluator::new(model, values).positions(&group.outer, START) {
        let rows = Evaluator::new(model, values).rows(group, outer);
        let table: Vec<_> = (rows.iter())
            .flat_map(|row| moved.iter().map(|&var| values.read(model, row.of(var))))
            .collect();
        let mut tuples: Vec<_> = table.chunks(moved.len()).collect();
        tuples.sort_by_key(|tuple| &tuple[..group.vars.len()]);
        for (row, tuple) in rows.iter().zip(tuples) {
            for (&var, value) in moved.iter().zip(tuple) {
                values.write(model, row.of(var), value.clone());
            }
        }
    }
}

/// Meets all conditions that put one number of a list before another, at once. Mended one by one,
/// they would push the values against the end of their range.
///
/// The numbers that such conditions link are sorted, and dealt out again in topological order.
pub(super) fn arrange(model: &Model, values: &mut Values) {
    let links: Vec<_> = model.conditions.iter().filter_map(link).collect();
    let indexed = links.iter().filter(|(_, sides, _)| sides.iter().all(|side| side.has_index()));
    let vars = indexed.fold(VarSet::default(), |all, (it, ..)| all.union(it.expr.vars()));
    let vars: VarSet =
        vars.iter().filter(|&it| model.vars[it].own > 0 && !model.vars[it].is_size).collect();
    let evaluator = Evaluator::new(model, values);
    let (mut numbers, mut cells, mut edges, mut gaps) =
        (FxHashMap::default(), Vec::new(), Vec::new(), Vec::new());
    let mut is_broken = false;
    for &(condition, sides, gap) in links.iter().filter(|(it, ..)| it.expr.vars().is_within(vars)) {
        _ = evaluator.places(condition, |place| {
            if let [Some(low), Some(high)] = sides.map(|side| evaluator.cell(side, place)) {
                let [low, high] = [low, high].map(|cell| {
                    *numbers.entry(cell).or_insert_with(|| {
                        cells.push(cell);
                        cells.len() - 1
                    })
                });
                edges.extend((low != high).then_some((low, high)));
                gaps.extend((low != high).then_some(gap));
                is_broken |= !evaluator.holds(&condition.expr, place);
            }
            true
        });
    }
    if !is_broken {
        return;
    }
    let order = topological_order(cells.len(), &edges);
    let mut parts = UnionFind::new(cells.len());
    edges.iter().for_each(|&(low, high)| _ = parts.join(low, high));
    let mut numbers: Vec<_> =
        cells.iter().map(|&cell| values.read(model, cell).int().unwrap_or(0)).collect();
    let mut sorted: Vec<_> = order.iter().map(|&node| (parts.root(node), numbers[node])).collect();
    sorted.sort_unstable();
    let mut dealt = order.clone();
    dealt.sort_by_key(|&node| parts.root(node));
    dealt.into_iter().zip(sorted).for_each(|(node, (_, number))| numbers[node] = number);

    // Equal numbers are pushed up where they must differ, and back down where that is too high.
    let mut rank = vec![0; cells.len()];
    order.iter().enumerate().for_each(|(at, &node)| rank[node] = at);
    let mut edges: Vec<_> = edges.into_iter().zip(gaps).collect();
    edges.sort_by_key(|&((low, _), _)| rank[low]);
    for &((low, high), gap) in &edges {
        numbers[high] = numbers[high].max(numbers[low] + gap);
    }
    let ends: FxHashMap<_, _> =
        vars.iter().filter_map(|var| Some((var, model.end(var, true)?))).collect();
    let evaluator = Evaluator::new(model, values);
    for (cell, number) in cells.iter().zip(&mut numbers) {
        let end =
            ends.get(&cell.var).and_then(|end| evaluator.int(end, &Place::new(cell.position)));
        *number = end.unwrap_or(*number).min(*number).min(model.vars[cell.var].range.high);
    }
    for &((low, high), gap) in edges.iter().rev() {
        numbers[low] = numbers[low].min(numbers[high] - gap);
    }
    for (cell, number) in cells.into_iter().zip(numbers) {
        values.write(model, cell, Value::Int(number));
    }
}

/// A condition that one value is below another: its sides, and the least gap between them.
fn link(condition: &Condition) -> Option<(&Condition, [&Expr; 2], i128)> {
    let Expr::Binary(op @ (Op::Less | Op::AtMost), low, high) = &condition.expr else {
        return None;
    };
    low.var().and(high.var()).map(|_| (condition, [&**low, &**high], i128::from(*op == Op::Less)))
}
