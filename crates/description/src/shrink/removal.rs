//! One removal: what else must go or be renumbered when a size gets smaller.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::eval::{Evaluator, Place};
use crate::expr::Expr;
use crate::graphs::UnionFind;
use crate::model::{AxisId, GraphKind, Group, GroupKind, Model, Position, VarId};
use crate::values::{Cell, Value, Values};

/// What becomes of the numbers that refer to items, like the ends of edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Labels {
    /// They keep pointing at the same items. One that points at a removed item goes to a neighbour.
    Contract,
    /// The same, but a line that points at a removed item is removed too.
    Drop,
    Keep,
}

impl Labels {
    pub(super) const ALL: [Self; 3] = [Self::Contract, Self::Drop, Self::Keep];
}

/// The values with a range of items taken out of all that the size or text at `cell` measures.
pub(super) fn without(
    model: &Model,
    old: &Values,
    cell: Cell,
    range: Range<usize>,
    way: Labels,
) -> Values {
    let mut new = old.clone();
    let depth = model.vars[cell.var].axes.len();
    let size = match new.slot(cell.var, &cell.position[..depth]) {
        Value::Int(size) => std::mem::replace(size, *size - range.len() as i128),
        Value::Text(text) => (text.len(), text.drain(range.clone())).0 as i128,
        _ => return new,
    };
    let mut edit = Removal { model, old, new, cell, size, range, rows: HashMap::new() };
    if way != Labels::Keep {
        edit.relabel(way);
    }
    edit.cut();
    if way != Labels::Keep {
        edit.close_gaps();
    }
    edit.new
}

/// The names whose values refer to the items that `size` counts, as in `1 <= u <= N`.
pub(super) fn labels(model: &Model, size: VarId) -> Vec<VarId> {
    let is_bounded = |var| model.end(var, true).is_some_and(|end| end.vars().has(size));
    let is_below = |var| {
        model.conditions.iter().any(|condition| {
            matches!(&condition.expr, Expr::Binary(op, low, high) if op.is_comparison()
                && **low == Expr::Var(var) && matches!(**high, Expr::Var(it) if is_bounded(it)))
        })
    };
    let is_label = |&var: &VarId| !model.vars[var].is_size && (is_bounded(var) || is_below(var));
    (0..model.vars.len())
        .filter(is_label)
        .filter(|&it| model.vars[it].axes.starts_with(&model.vars[size].axes))
        .collect()
}

struct Removal<'a> {
    model: &'a Model,
    old: &'a Values,
    new: Values,
    cell: Cell,
    /// The size before.
    size: i128,
    range: Range<usize>,
    /// For an axis of lines that refer to items, the lines that go.
    rows: HashMap<AxisId, HashSet<usize>>,
}

impl Removal<'_> {
    fn depth(&self) -> usize {
        self.model.vars[self.cell.var].axes.len()
    }

    fn relabel(&mut self, way: Labels) {
        let (model, depth) = (self.model, self.depth());
        let labels = labels(model, self.cell.var);
        let evaluator = Evaluator::new(model, self.old);
        let lowest = labels.iter().map(|&var| model.vars[var].range.low).min().unwrap_or(1);
        let ends: Vec<_> = labels.iter().filter_map(|&var| model.end(var, true)).collect();
        let highest = ends
            .iter()
            .filter_map(|end| {
                Evaluator::new(model, self.old).int(end, &Place::new(self.cell.position))
            })
            .max();
        let first = if lowest == 0 && highest < Some(self.size) { 0 } else { 1 };
        let gone = first + self.range.start as i128..first + self.range.end as i128;
        let heirs =
            if way == Labels::Contract { self.contract(&labels, &gone) } else { HashMap::new() };
        for &var in &labels {
            let axes = &model.vars[var].axes[depth..];
            for position in evaluator.cells(var, axes, self.cell.position) {
                let Some(label) = self.old.at(model, var, &position).int() else { continue };
                if let ([axis], Labels::Drop, true) = (axes, way, gone.contains(&label)) {
                    self.rows.entry(*axis).or_default().insert(position[depth]);
                }
                let label = match heirs.get(&label).copied().unwrap_or(label) {
                    later if later >= gone.end => later - self.range.len() as i128,
                    removed if removed >= gone.start => (gone.start - 1).max(first),
                    earlier => earlier,
                };
                self.new.set(model, var, &position, Value::Int(label));
            }
        }
        if way == Labels::Contract {
            self.drop_repeated_edges();
        }
    }

    /// Merges each removed node into a neighbour that stays, and returns which. A tree stays a tree.
    fn contract(&mut self, labels: &[VarId], gone: &Range<i128>) -> HashMap<i128, i128> {
        let (model, depth) = (self.model, self.depth());
        let is_graph = |group: &&Group| {
            matches!(group.kind, GroupKind::Graph(..))
                && group.outer.len() == depth
                && labels.contains(&group.vars[0])
        };
        let Some(graph) = model.groups.iter().find(is_graph) else { return HashMap::new() };
        let (mut numbers, mut nodes) = (HashMap::new(), Vec::new());
        let rows = Evaluator::new(model, self.old).rows(graph, self.cell.position);
        let mut number = |var, row: &Cell| {
            let label = self.old.at(model, var, &row.position).int().unwrap_or(0);
            *numbers.entry(label).or_insert_with(|| {
                nodes.push(label);
                nodes.len() - 1
            })
        };
        let edges: Vec<_> =
            rows.iter().map(|row| [0, 1].map(|end| number(graph.vars[end], row))).collect();
        let mut parts = UnionFind::new(nodes.len());
        let mut heir: Vec<_> =
            nodes.iter().map(|label| Some(*label).filter(|it| !gone.contains(it))).collect();
        let dropped = self.rows.entry(graph.inner[0]).or_default();
        for (row, edge) in rows.iter().zip(edges) {
            let [u, v] = edge.map(|node| parts.root(node));
            if u != v && heir[u].and(heir[v]).is_none() {
                parts.join(u, v);
                heir[parts.root(u)] = heir[u].or(heir[v]);
                dropped.insert(row.position[depth]);
            }
        }
        (0..nodes.len()).filter_map(|node| Some((nodes[node], heir[parts.root(node)]?))).collect()
    }

    fn drop_repeated_edges(&mut self) {
        let (model, depth) = (self.model, self.depth());
        let outer = &model.vars[self.cell.var].axes;
        for group in model
            .groups
            .iter()
            .filter(|it| it.outer == *outer && it.inner.len() == 1 && it.vars.len() == 2)
        {
            let (is_simple, no_loops) = match group.kind {
                GroupKind::Graph(kind, ..) => {
                    (kind == GraphKind::Simple, kind != GraphKind::Connected)
                }
                _ => (false, false),
            };
            let (dropped, mut seen) =
                (self.rows.entry(group.inner[0]).or_default(), HashSet::new());
            for row in Evaluator::new(model, self.old).rows(group, self.cell.position) {
                let [u, v] = [0, 1].map(|end| self.new.at(model, group.vars[end], &row.position));
                let is_unique = is_simple || matches!(group.kind, GroupKind::Distinct);
                if !dropped.contains(&row.position[depth])
                    && (no_loops && u == v
                        || is_unique
                            && !seen.insert(if is_simple { (u.min(v), u.max(v)) } else { (u, v) }))
                {
                    dropped.insert(row.position[depth]);
                }
            }
        }
    }

    /// Shortens each list and text to its new count.
    fn cut(&mut self) {
        let (model, depth, at) = (self.model, self.depth(), self.cell.position);
        let old = Evaluator::new(model, self.old);
        self.rows.retain(|_, rows| !rows.is_empty());
        for (&axis, rows) in &self.rows {
            if let Expr::Var(count) = model.axes[axis].count
                && count != self.cell.var
                && model.vars[count].axes.len() == depth
            {
                self.new.set(
                    model,
                    count,
                    &at,
                    Value::Int((old.length(axis, &at) - rows.len()) as i128),
                );
            }
        }
        // The new lengths are all worked out before anything moves.
        let counts = self.new.clone();
        let new = Evaluator::new(model, &counts);
        let outer = &model.vars[self.cell.var].axes;
        for (id, var) in
            model.vars.iter().enumerate().filter(|(_, var)| var.axes.starts_with(outer))
        {
            if var.text().is_some() && id != self.cell.var {
                for position in old.cells(id, &var.axes[depth..], at) {
                    let longest = new
                        .pattern(id, &position)
                        .map_or(usize::MAX, |it| it.lengths(usize::MAX).1);
                    let length = self.old.at(model, id, &position).text().len();
                    let range = self.range_in(length, longest.min(length));
                    if let Value::Text(text) = self.new.slot(id, &position[..var.axes.len()]) {
                        text.drain(range);
                    }
                }
            }
            for (level, &axis) in var.axes.iter().enumerate().skip(depth).rev() {
                for position in old.positions(&var.axes[depth..level], at) {
                    self.cut_list(
                        id,
                        axis,
                        &position,
                        old.length(axis, &position),
                        new.length(axis, &position),
                    );
                }
            }
        }
    }

    fn cut_list(&mut self, var: VarId, axis: AxisId, position: &Position, old: usize, new: usize) {
        let range = self.range_in(old, new.min(old));
        let rows = self.rows.get(&axis).filter(|rows| rows.len() == range.len());
        if let Value::List(items) = self.new.slot(var, &position[..self.model.depth(axis)]) {
            let mut indices = 0..;
            let goes = |at: usize| rows.map_or(range.contains(&at), |rows| rows.contains(&at));
            items.retain(|_| !indices.next().is_some_and(goes));
        }
    }

    /// Where a list of `old` items loses some. `N-1` parents start at the second node, and `2*N`
    /// values have two for each.
    fn range_in(&self, old: usize, new: usize) -> Range<usize> {
        let each = (old - new) / self.range.len().max(1);
        let lacking = usize::try_from(self.size).unwrap_or(0).saturating_sub(old);
        let start = self.range.start.saturating_mul(each).saturating_sub(lacking).min(new);
        start..start + old - new
    }

    /// A permutation that lost some values is numbered anew.
    fn close_gaps(&mut self) {
        let model = self.model;
        for var in labels(model, self.cell.var) {
            let is_own = |it: &&Group| {
                matches!(it.kind, GroupKind::Distinct)
                    && it.vars == [var]
                    && it.outer.len() == self.depth()
                    && it.inner.iter().any(|&axis| model.axes[axis].count.vars().has(self.cell.var))
                    && it.inner.iter().all(|axis| !self.rows.contains_key(axis))
            };
            let Some(group) = model.groups.iter().find(is_own) else { continue };
            let mut kept = without(model, self.old, self.cell, self.range.clone(), Labels::Keep);
            let mut cells = Evaluator::new(model, &kept).rows(group, self.cell.position);
            cells.sort_by_cached_key(|&cell| kept.read(model, cell));
            for (cell, label) in cells.into_iter().zip(model.vars[var].range.low..) {
                kept.write(model, cell, Value::Int(label));
            }
            *self.new.slot(var, &[]) = std::mem::take(kept.slot(var, &[]));
        }
    }
}
