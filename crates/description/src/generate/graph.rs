//! Builds a graph: a tree of some shape, and then as many more edges as are asked for.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::distinct::spread;
use super::draw::{Draw, Drawn};
use super::fill::{Skeleton, Source, uniform, window};
use crate::eval::{Evaluator, Place};
use crate::expr::Expr;
use crate::interval::Interval;
use crate::model::{GraphKind, Group, GroupKind, Model, Position, START, VarId};
use crate::values::Value;

/// Random edges that are tried for one line.
const MAX_TRIES: usize = 200;

/// What all the rules on one pair of names ask for.
struct Needs {
    ends: [VarId; 2],
    is_connected: bool,
    is_forest: bool,
    is_acyclic: bool,
    /// No loop, and no edge twice.
    is_simple: bool,
    /// The end, if any, that is the child in every edge because it is distinct.
    child: Option<usize>,
}

/// The edges beyond the tree, between nodes numbered from 0.
struct Extra {
    nodes: usize,
    taken: FxHashSet<(usize, usize)>,
    /// All pairs, where most of them are needed.
    pool: Option<Vec<(usize, usize)>>,
}

impl Draw<'_, '_, '_> {
    /// Draws both ends of the edges, if `var` is one of them.
    pub(super) fn graph(&mut self, var: VarId) -> Drawn<bool> {
        let model = self.model;
        let graph = model.groups_of(var).find_map(|group| match &group.kind {
            GroupKind::Graph(_, first, last)
                if !group.vars.iter().any(|&it| self.known.has(it)) =>
            {
                Some((group, [first, last]))
            }
            _ => None,
        });
        let Some((group, range)) = graph else { return Ok(false) };
        let needs = Needs::new(model, group);
        self.known = self.known.with(group.vars[0]).with(group.vars[1]);
        for outer in Evaluator::new(model, &self.values).positions(&group.outer, START) {
            // The engine lists small graphs by their seeds.
            let seed = self.source.within(Interval::new(0, i64::MAX.into()));
            self.edges(group, &needs, range, outer, &mut Rng::with_seed(seed as u64))
                .ok_or(group.span)?;
        }
        Ok(true)
    }

    fn edges(
        &mut self,
        group: &Group,
        needs: &Needs,
        range: [&Expr; 2],
        outer: Position,
        random: &mut Rng,
    ) -> Option<()> {
        let evaluator = Evaluator::new(self.model, &self.values);
        let mut rows: Vec<_> =
            evaluator.rows(group, outer).iter().map(|row| row.position).collect();
        let [first, last] = range.map(|end| evaluator.int(end, &Place::new(outer)));
        let (range, count) = (Interval::new(first?, last?), rows.len());
        self.work += count;
        if count == 0 {
            return Some(());
        }
        let is_shaped = self.shape.skeleton.is_some_and(|skeleton| skeleton != Skeleton::Random);
        let nodes = needs.nodes(range, count, is_shaped, random)?;
        let skeleton = self.shape.skeleton.unwrap_or_else(|| Skeleton::any(random));
        let mut tree: Vec<_> =
            (1..nodes).map(|node| (skeleton.parent(node, nodes, random), node)).collect();
        if !needs.is_connected {
            random.shuffle(&mut tree);
            let is_whole = needs.is_forest || is_shaped || random.bool();
            tree.truncate(if is_whole { count } else { random.usize(..=count / 2) });
        }
        // In plain order, a path starts at the first node, which is where a search starts.
        let is_plain = if is_shaped {
            self.shape.many == self.shape.single || random.bool()
        } else {
            random.u8(..4) == 0
        };
        let labels = self.labels(needs.ends[0], range, nodes, is_plain, random);
        if !is_plain {
            random.shuffle(&mut rows);
        }
        let child = needs
            .child
            .or((needs.is_acyclic || is_plain || random.bool()).then(|| random.usize(..2)));
        let mut extra = Extra::new(needs, nodes, &tree, count, random);
        for (at, row) in rows.iter().enumerate() {
            let is_placed = (0..MAX_TRIES).map_while(|tries| match tree.get(at) {
                Some(&edge) => (tries == 0).then(|| (edge, random.bool())),
                None => Some((extra.next(needs, random)?, random.bool())),
            });
            let mut is_placed = is_placed.map(|((parent, node), flip)| {
                let flip = child.map_or(flip, |child| child == 0);
                let [u, v] =
                    if flip { [node, parent] } else { [parent, node] }.map(|it| labels[it]);
                self.place(needs, row, [u, v]) || self.place(needs, row, [v, u])
            });
            is_placed.find(|is_placed| *is_placed)?;
        }
        Some(())
    }

    /// The name of each node. The first node keeps the first name more often than not.
    fn labels(
        &self,
        var: VarId,
        range: Interval,
        nodes: usize,
        is_plain: bool,
        random: &mut Rng,
    ) -> Vec<i128> {
        if is_plain {
            return (range.low..).take(nodes).collect();
        }
        let near = window(range, self.width(&self.model.vars[var], None).max(nodes as i128 * 2));
        let mut labels: Vec<_> = (0..nodes).map(|_| uniform(random, near)).collect();
        spread(&mut labels, range, &mut Source { random, choices: None });
        if let Some(first) = labels.iter().position(|&label| label == range.low)
            && (self.shape.skeleton.is_some() || random.bool())
        {
            labels.swap(0, first);
        }
        labels
    }

    /// Writes an edge. False if a condition such as `u < v` is against it.
    fn place(&mut self, needs: &Needs, row: &Position, edge: [i128; 2]) -> bool {
        for (var, node) in needs.ends.into_iter().zip(edge) {
            self.values.set(self.model, var, row, Value::Int(node));
        }
        let evaluator = Evaluator::new(self.model, &self.values);
        needs.ends.iter().all(|&var| self.plan.allows(&evaluator, var, row, self.known))
    }
}

impl Needs {
    fn new(model: &Model, graph: &Group) -> Self {
        let ends = [graph.vars[0], graph.vars[1]];
        let on_both = || model.groups_of(ends[0]).filter(|group| group.vars.contains(&ends[1]));
        let is = |wanted| {
            on_both().any(|it| matches!(it.kind, GroupKind::Graph(kind, ..) if kind == wanted))
        };
        let is_distinct = |group: &Group| matches!(group.kind, GroupKind::Distinct);
        let is_acyclic = is(GraphKind::Acyclic);
        Self {
            ends,
            is_connected: is(GraphKind::Tree) || is(GraphKind::Connected),
            is_forest: is(GraphKind::Tree) || is(GraphKind::Forest),
            is_acyclic,
            is_simple: is(GraphKind::Simple) || is_acyclic && on_both().any(is_distinct),
            child: ends.iter().position(|&end| {
                model.groups_of(end).any(|it| is_distinct(it) && it.vars == [end])
            }),
        }
    }

    /// How many nodes the edges are among. With fewer than all, the graph is denser.
    fn nodes(
        &self,
        range: Interval,
        edges: usize,
        is_shaped: bool,
        random: &mut Rng,
    ) -> Option<usize> {
        if self.is_connected {
            return usize::try_from(range.count())
                .ok()
                .filter(|nodes| (1..=edges + 1).contains(nodes));
        }
        let most = range.count().min(2 * edges as i128) as usize;
        let least = match () {
            () if self.is_forest => edges + 1,
            () if self.is_simple => (2..).find(|nodes| nodes * (nodes - 1) / 2 >= edges)?,
            () => most.min(2),
        };
        (least.max(1) <= most).then(|| match random.u8(..3) {
            _ if is_shaped => most.min(edges + 1),
            0 => random.usize(least..=most),
            _ => most,
        })
    }
}

impl Extra {
    fn new(
        needs: &Needs,
        nodes: usize,
        tree: &[(usize, usize)],
        edges: usize,
        random: &mut Rng,
    ) -> Self {
        let is_dense = needs.is_simple && nodes * (nodes - 1) / 2 <= 4 * edges;
        let mut pool =
            is_dense.then(|| Vec::from_iter((0..nodes).flat_map(|v| (0..v).map(move |u| (u, v)))));
        pool.iter_mut().for_each(|pool| random.shuffle(pool));
        let taken =
            tree.iter().copied().filter(|_| needs.is_simple && edges > tree.len()).collect();
        Self { nodes, taken, pool }
    }

    /// The lower node comes first, so that all edges in one direction make no cycle.
    fn next(&mut self, needs: &Needs, random: &mut Rng) -> Option<(usize, usize)> {
        for _ in 0..self.pool.as_ref().map_or(MAX_TRIES, Vec::len) {
            let (u, v) = match &mut self.pool {
                Some(pool) => pool.pop()?,
                None => (random.usize(..self.nodes), random.usize(..self.nodes)),
            };
            if !needs.is_simple && !needs.is_acyclic {
                return Some((u, v));
            }
            let edge = (u.min(v), u.max(v));
            if u != v && (!needs.is_simple || self.taken.insert(edge)) {
                return Some(edge);
            }
        }
        None
    }
}
