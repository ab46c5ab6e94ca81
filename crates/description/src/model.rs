//! A description whose names have been looked up: what every later stage reads.
//!
//! Each repetition of the layout is an *axis*, and each name lies on a path of nested axes: under
//! `T times:`, `a[n]` lies on the axes of `T` and `n`. A *position* has one index for each depth.
//! Repetitions with the same count in the same place share an axis, so `a[N]` and `b[N]` line up.

use std::time::Duration;

use crate::error::Span;
use crate::expr::{self, Aggregate, Expr, Op};
use crate::interval::Interval;
use crate::limits::MAX_DEPTH;
use crate::pattern::Pattern;
pub(crate) use crate::set::{AxisId, VarId, VarSet};
use crate::signature::Signature;

/// How two answers are compared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    /// The absolute or relative error that a number may have.
    pub tolerance: Option<f64>,
    /// Capital and small letters are the same.
    pub any_case: bool,
    /// The lines, or the items of a returned list, may come in any order.
    pub any_order: bool,
}

/// An index for each depth, from 0.
pub(crate) type Position = [usize; MAX_DEPTH];
pub(crate) const START: Position = [0; MAX_DEPTH];

#[derive(Debug, Default)]
pub(crate) struct Model {
    pub(crate) source: String,
    pub(crate) vars: Vec<Var>,
    pub(crate) axes: Vec<Axis>,
    /// The lines of an input. A function has none.
    pub(crate) lines: Vec<Node>,
    pub(crate) function: Option<Function>,
    pub(crate) conditions: Vec<Condition>,
    pub(crate) groups: Vec<Group>,
    /// How many aggregates there are.
    pub(crate) aggregates: usize,
    pub(crate) comparison: Comparison,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) memory_limit: Option<u64>,
}

#[derive(Debug)]
pub(crate) struct Var {
    pub(crate) name: String,
    pub(crate) span: Span,
    pub(crate) role: Role,
    pub(crate) kind: Kind,
    pub(crate) axes: Vec<AxisId>,
    /// How many of the last axes are its own lines and brackets, and not blocks around it.
    pub(crate) own: usize,
    /// `R lines: g[C]`, or a matrix.
    pub(crate) grid: bool,
    /// Names of one line share this.
    pub(crate) line: usize,
    /// On a line of several forms: the name that holds the form, and a bit for each form with this name.
    pub(crate) forms: Option<(VarId, u64)>,
    /// The values that it can ever have. For text, the lengths.
    pub(crate) range: Interval,
    /// Whether it counts something, so that the work grows with it.
    pub(crate) is_size: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Written,
    /// A size that the input shows only by the length of something.
    Unwritten,
    /// Which form a line has, from 0.
    Form,
    /// The depth of each node of a binary tree, from left to right. Any numbers make a tree: the
    /// least is the root.
    Depth,
}

#[derive(Debug)]
pub(crate) enum Kind {
    Number { decimals: u32 },
    Bool,
    Text(Text),
}

#[derive(Debug)]
pub(crate) struct Text {
    pub(crate) pattern: Pattern,
    /// The rule that gives the pattern.
    pub(crate) span: Span,
    /// Whether it may hold spaces: it takes the rest of its line, or is a function's argument.
    pub(crate) spaces: bool,
}

#[derive(Debug)]
pub(crate) struct Axis {
    pub(crate) count: Expr,
    pub(crate) span: Span,
    /// The axes around this one, and then this one.
    pub(crate) path: Vec<AxisId>,
    /// The list on a line of several forms that this axis exists with.
    pub(crate) owner: Option<VarId>,
}

#[derive(Debug)]
pub(crate) enum Node {
    Line { forms: Vec<Vec<Item>>, form: Option<VarId>, span: Span },
    Repeat { axis: AxisId, end: End, body: Vec<Node>, span: Span },
}

/// How a reader knows that a repetition is over.
#[derive(Debug)]
pub(crate) enum End {
    Count,
    Line(String),
    Input,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Item {
    Literal(String),
    Value(VarId),
    List(VarId),
}

#[derive(Debug)]
pub(crate) struct Function {
    pub(crate) signature: Signature,
    pub(crate) arguments: Vec<Argument>,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum Argument {
    /// A value, an array or a linked list.
    Whole(VarId),
    /// `edges[m][3]`, when the rules tell its columns apart.
    Columns(Vec<VarId>),
    Tree {
        values: VarId,
        depths: VarId,
    },
}

/// One comparison of a rule. It holds at every position of `axes`, and for every `i` and `j`.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub(crate) expr: Expr,
    pub(crate) axes: Vec<AxisId>,
    /// What `i` and `j` each run over.
    pub(crate) extents: [Vec<Extent>; 2],
    pub(crate) span: Span,
    /// It follows from other rules, so it is not explained.
    pub(crate) implied: bool,
}

/// The indices of `var` at `depth`, in any row from depth `first` on. Past its axes, its characters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extent {
    pub(crate) var: VarId,
    pub(crate) first: usize,
    pub(crate) depth: usize,
}

/// A rule about all the values of `vars` along the `inner` axes, at each position of `outer`.
#[derive(Debug)]
pub(crate) struct Group {
    pub(crate) kind: GroupKind,
    pub(crate) vars: Vec<VarId>,
    pub(crate) outer: Vec<AxisId>,
    pub(crate) inner: Vec<AxisId>,
    /// The rule is about the characters of a text.
    pub(crate) characters: bool,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum GroupKind {
    Distinct,
    Sorted,
    /// With its first and last node.
    Graph(GraphKind, Expr, Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GraphKind {
    Tree,
    Forest,
    Connected,
    Acyclic,
    Simple,
}

impl Model {
    pub(crate) fn depth(&self, axis: AxisId) -> usize {
        self.axes[axis].path.len() - 1
    }

    /// The tightest lower (`false`) or upper (`true`) end that conditions such as `1 <= a <= N`
    /// give to `var`, in terms of what lies outside its last axis.
    pub(crate) fn end(&self, var: VarId, upper: bool) -> Option<Expr> {
        let depth = self.vars[var].axes.len();
        let ends = self.conditions.iter().filter_map(|condition| {
            let Expr::Binary(op @ (Op::Less | Op::AtMost), low, high) = &condition.expr else {
                return None;
            };
            let (name, end) = if upper { (low, high) } else { (high, low) };
            let is_outside = |part: &&Expr| match part {
                Expr::Var(other) => *other != var && self.vars[*other].axes.len() < depth.max(1),
                Expr::Aggregate(aggregate) => aggregate.outer.len() < depth.max(1),
                Expr::At(_) | Expr::Index(_) | Expr::Position(_) => false,
                _ => true,
            };
            let step = i128::from(*op == Op::Less);
            (**name == Expr::Var(var) && end.outer_parts().iter().all(is_outside))
                .then(|| (**end).clone().with(if upper { Op::Subtract } else { Op::Add }, step))
        });
        ends.reduce(|a, b| a.with(if upper { Op::Min } else { Op::Max }, b))
    }

    /// `function` of `body`, over the axes from depth `outer` on.
    pub(crate) fn aggregate(
        &self,
        id: usize,
        function: expr::Function,
        body: Expr,
        axes: &[AxisId],
        outer: usize,
    ) -> Aggregate {
        let within = body.aggregates().map(|inner| inner.vars);
        let counts = axes[outer..].iter().map(|&axis| self.axes[axis].count.vars());
        let vars = counts.chain(within).fold(body.vars(), VarSet::union);
        let (outer, inner) = (axes[..outer].to_vec(), axes[outer..].to_vec());
        Aggregate { id, function, body, vars, outer, row: None, inner, every: false }
    }

    /// The names that the length of a list or a text is computed from.
    pub(crate) fn counts(&self) -> VarSet {
        let patterns = self.vars.iter().filter_map(Var::text).flat_map(|it| it.pattern.counts());
        let counts = patterns.flat_map(|(min, max)| [min, max]);
        let counts = counts.chain(self.axes.iter().map(|axis| &axis.count));
        counts.fold(VarSet::default(), |all, count| all.union(count.vars()))
    }

    pub(crate) fn groups_of(&self, var: VarId) -> impl Iterator<Item = &Group> {
        self.groups.iter().filter(move |group| group.vars.contains(&var))
    }
}

impl Var {
    pub(crate) fn text(&self) -> Option<&Text> {
        if let Kind::Text(text) = &self.kind { Some(text) } else { None }
    }

    pub(crate) fn decimals(&self) -> u32 {
        if let Kind::Number { decimals } = self.kind { decimals } else { 0 }
    }

    /// The name with these indices. A column is named like `edges[i][2]`, and they replace its `[i]`.
    pub(crate) fn indexed(&self, indices: &str) -> String {
        match self.name.split_once("[i]") {
            Some((name, column)) => format!("{name}{indices}{column}"),
            None => format!("{}{indices}", self.name),
        }
    }

    /// Whether it is a text whose length is a size of its own.
    pub(crate) fn has_open_length(&self) -> bool {
        self.text().is_some_and(|text| text.pattern.stretches())
    }

    /// The depth of the first axis that an index or an aggregate over a grid stands for.
    pub(crate) fn first_own(&self) -> usize {
        self.axes.len() - self.own
    }
}

impl Argument {
    /// The names of its values.
    pub(crate) fn vars(&self) -> &[VarId] {
        match self {
            Self::Whole(var) | Self::Tree { values: var, .. } => std::slice::from_ref(var),
            Self::Columns(vars) => vars,
        }
    }
}

impl Condition {
    pub(crate) fn implied(expr: Expr, axes: &[AxisId], span: Span) -> Self {
        Self { expr, axes: axes.to_vec(), extents: Default::default(), span, implied: true }
    }
}

impl GraphKind {
    pub(crate) const ALL: [Self; 5] =
        [Self::Tree, Self::Forest, Self::Connected, Self::Acyclic, Self::Simple];

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Tree => "tree",
            Self::Forest => "forest",
            Self::Connected => "connected",
            Self::Acyclic => "acyclic",
            Self::Simple => "simple",
        }
    }
}
