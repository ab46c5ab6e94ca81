//! The shapes that are run at the full limits, and the sizes that each asks for.

use super::fill::{Fill, Order, Shape, Sizes, Skeleton};
use super::plan::Plan;
use crate::bounds::{Bounds, Constraint};
use crate::eval::Evaluator;
use crate::interval::{INFINITY, Interval};
use crate::model::{GroupKind, Model, Role, Var, VarId, VarSet};
use crate::values::Values;

/// Sizes that each get shapes of their own.
const MAX_LEADERS: usize = 3;

/// The shapes that differ for this description, each with its name.
pub(super) fn shapes(model: &Model, plan: &Plan) -> Vec<(Shape, String)> {
    let any = |test: &dyn Fn(&Var) -> bool| {
        model.vars.iter().any(|var| var.role == Role::Written && test(var))
    };
    let has_text = any(&|var| var.text().is_some());
    let has_lists = any(&|var| !var.is_size && var.text().is_none() && !var.axes.is_empty());
    let has_grid =
        any(&|var| var.grid && var.range.count() <= 12 || var.own == 1 && var.text().is_some());
    let has_graph = model.groups.iter().any(|group| matches!(group.kind, GroupKind::Graph(..)))
        || model.vars.iter().any(|var| var.role == Role::Depth);
    let has_rows = any(&|var| {
        var.own > 0 && model.vars.iter().filter(|other| other.line == var.line).count() > 1
    });

    let random = Shape { sizes: Sizes::Full, skeleton: Some(Skeleton::Random), ..Shape::PLAIN };
    let base = Shape { single: Some(Fill::High), ..random };
    let all = |fill| Shape { single: Some(fill), many: Some(fill), ..base };
    let many = |fill| Shape { many: Some(fill), ..base };
    let ordered = |order| Shape { order: Some(order), ..base };
    let periodic = Shape { order: Some(Order::Periodic), ..many(Fill::Few(2)) };
    let graph = |skeleton| Shape { sizes: Sizes::Sparse, skeleton: Some(skeleton), ..base };
    let repeats = has_lists || has_text;
    let shapes = [
        (true, if repeats { base } else { random }, "random values"),
        (true, all(Fill::High), "all values at the upper limit"),
        (true, all(Fill::Low(0)), "all values at the lower limit"),
        (has_graph, graph(Skeleton::Path), "a path"),
        (has_graph, graph(Skeleton::Star), "a bushy graph: a star, or a full binary tree"),
        (has_graph, graph(Skeleton::Caterpillar), "a caterpillar"),
        (
            has_graph,
            Shape { many: Some(Fill::Few(1)), ..graph(Skeleton::Path) },
            "a path; all values equal",
        ),
        (repeats, ordered(Order::Rising), "sorted"),
        (repeats, ordered(Order::Falling), "reversed"),
        (has_lists, Shape { many: Some(Fill::Few(1)), ..random }, "all values equal"),
        (has_lists, Shape { many: Some(Fill::Pair), ..random }, "two values that pair up"),
        (has_lists, many(Fill::Low(0)), "small values under a large limit"),
        (has_rows, many(Fill::Wide), "the widest ranges"),
        (has_text || has_grid, many(Fill::Low(1)), "one letter or value throughout"),
        (repeats, periodic, "periodic"),
        (has_grid, many(Fill::Winding(false)), "a winding corridor"),
        (has_grid, many(Fill::Winding(true)), "a winding corridor, with the other letter"),
        (!repeats, all(Fill::NearHigh), "just below the upper limit"),
    ];
    let mut shapes: Vec<_> = shapes
        .into_iter()
        .filter(|it| it.0)
        .map(|(_, shape, name)| (shape, name.to_owned()))
        .collect();

    let is_free = |&var: &VarId| model.vars[var].is_size && model.vars[var].range.value().is_none();
    let free = (0..model.vars.len()).filter(is_free);
    let (cases, others): (Vec<_>, Vec<_>) = free.partition(|&size| counts_cases(model, size));
    let texts = model.vars.iter().filter(|var| var.has_open_length()).count();
    let others = if others.len() + texts > 1 { others } else { Vec::new() };
    let full = sizes(model, plan, Sizes::Full, u64::MAX);
    for &size in cases.iter().chain(&others).take(MAX_LEADERS) {
        let lead = match cases.contains(&size) {
            true => "the most cases".to_owned(),
            false => format!("the greatest {}", model.vars[size].name),
        };
        let [large, small] = [true, false].map(|it| Shape { sizes: Sizes::Led(size, it), ..base });
        if sizes(model, plan, large.sizes, u64::MAX) != full {
            shapes.push((large, format!("{lead}; random values")));
        }
        shapes.push((small, format!("{lead}, and the least other sizes")));
    }
    shapes
}

/// Whether `var` counts blocks, as the number of test cases does.
pub(super) fn counts_cases(model: &Model, var: VarId) -> bool {
    let axes = model.axes.iter().filter(|axis| axis.path.len() == 1 && axis.count.vars().has(var));
    let mut inside =
        axes.flat_map(|axis| model.vars.iter().filter(|it| it.axes.starts_with(&axis.path)));
    model.vars[var].is_size
        && inside.any(|it| it.first_own() > 0 && (it.is_size || it.has_open_length()))
}

/// The ranges to keep the sizes in, so that a greedy draw gives what `wanted` asks for.
pub(super) fn sizes(model: &Model, plan: &Plan, wanted: Sizes, cap: u64) -> Vec<(VarId, Interval)> {
    if wanted == Sizes::Swept {
        return Vec::new();
    }
    let values = Values::new(model);
    let evaluator = Evaluator::new(model, &values);
    let all: Vec<_> = plan.constraints.iter().collect();
    let mut bounds = Bounds::new(&evaluator, VarSet::default());
    bounds.propagate(&all);
    let sizes: Vec<_> = (0..model.vars.len()).filter(|&var| model.vars[var].is_size).collect();
    let cap =
        i128::from(cap).min(sizes.iter().map(|&it| model.vars[it].range.high).max().unwrap_or(0));
    let leader = if let Sizes::Led(leader, _) = wanted { Some(leader) } else { None };
    let fix = |bounds: &mut _, var, wish| fix(bounds, var, wish, &all);
    for &var in sizes.iter().filter(|&&var| counts_cases(model, var) && leader != Some(var)) {
        fix(&mut bounds, var, 1);
    }
    leader.inspect(|&leader| fix(&mut bounds, leader, cap));
    if wanted == Sizes::Sparse {
        for group in &model.groups {
            let GroupKind::Graph(_, first, last) = &group.kind else { continue };
            let edges = model.axes[group.inner[0]].count.vars().without(last.vars());
            for nodes in last.vars().iter().filter(|&var| model.vars[var].is_size) {
                fix(&mut bounds, nodes, cap);
            }
            let in_tree = bounds.range(last).minus(bounds.range(first)).high;
            edges.iter().for_each(|edges| fix(&mut bounds, edges, in_tree.min(cap)));
        }
    }
    if !matches!(wanted, Sizes::Led(_, false)) {
        // Under `N*M <= 10^4`, both are to be 100: find the greatest floor that all can reach.
        let raised = |floor: i128| {
            sizes.iter().try_fold(bounds.clone(), |next, &var| {
                next.assuming(var, Interval::new(bounds.ranges[var].nearest(floor), INFINITY), &all)
            })
        };
        let (mut low, mut high) = (0, cap);
        while low < high {
            let middle = (low + high + 1) / 2;
            if raised(middle).is_some() { low = middle } else { high = middle - 1 }
        }
        bounds = raised(low).unwrap_or(bounds.clone());
    }
    sizes.into_iter().map(|var| (var, bounds.ranges[var])).collect()
}

/// Leaves `var` only the value nearest to `wish` that it can have.
fn fix<'a>(bounds: &mut Bounds<'_, 'a>, var: VarId, wish: i128, all: &[&'a Constraint]) {
    let value = bounds.nearest(var, bounds.ranges[var].nearest(wish), all);
    if let Some(next) = value.and_then(|value| bounds.assuming(var, Interval::point(value), all)) {
        *bounds = next;
    }
}
