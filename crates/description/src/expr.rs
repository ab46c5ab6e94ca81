//! Expressions whose names have been looked up.
//!
//! Every number is an integer here: a real number counts units of its last decimal, and the
//! compiler has brought both sides of each sum and comparison to the same unit. Truth is 0 or 1.

use crate::set::{AxisId, VarId, VarSet};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Int(i128),
    Quoted(Vec<char>),
    /// The value of a name at the current position.
    Var(VarId),
    /// The current position along an axis, from 1.
    Position(AxisId),
    /// `i` (0) or `j` (1).
    Index(usize),
    At(Box<At>),
    /// The length of a text.
    Len(Box<Expr>),
    Abs(Box<Expr>),
    Not(Box<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
    /// A comparison of two texts.
    Texts(Op, Box<Expr>, Box<Expr>),
    /// How often the second text comes in the first.
    Occurrences(Box<Expr>, Box<Expr>),
    Aggregate(Box<Aggregate>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    /// Has the sign of the divisor.
    Remainder,
    Power,
    Min,
    Max,
    Less,
    AtMost,
    Equal,
    Unequal,
    And,
    Or,
}

/// `g[r][c]`. The indices stand for the name's axes from depth `first` on, and one more than it
/// has axes picks a character.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct At {
    pub(crate) var: VarId,
    pub(crate) first: usize,
    pub(crate) indices: Vec<Expr>,
}

/// `sum`, `count`, `min` or `max` of `body`, over the positions of the `inner` axes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Aggregate {
    /// Unique in a description: its slot in a table of results.
    pub(crate) id: usize,
    pub(crate) function: Function,
    pub(crate) body: Expr,
    /// The names that the result depends on, with those of the counts.
    pub(crate) vars: VarSet,
    /// The axes along which the result varies.
    pub(crate) outer: Vec<AxisId>,
    /// The axis and index of the row in `sum(g[i])`.
    pub(crate) row: Option<(AxisId, Expr)>,
    pub(crate) inner: Vec<AxisId>,
    /// It stands for "every value", so with no values its condition holds.
    pub(crate) every: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Sum,
    /// A sum whose body is a truth or `Occurrences`.
    Count,
    Min,
    Max,
}

impl Op {
    pub(crate) fn is_comparison(self) -> bool {
        matches!(self, Self::Less | Self::AtMost | Self::Equal | Self::Unequal)
    }

    /// The result, unless it is undefined or too large for 128 bits.
    pub(crate) fn apply(self, a: i128, b: i128) -> Option<i128> {
        Some(match self {
            Self::Add => a.checked_add(b)?,
            Self::Subtract => a.checked_sub(b)?,
            Self::Multiply => a.checked_mul(b)?,
            Self::Divide => a.checked_div(b)? - i128::from(a % b != 0 && (a < 0) != (b < 0)),
            Self::Remainder => match a.checked_rem(b)? {
                rest if rest != 0 && (rest < 0) != (b < 0) => rest + b,
                rest => rest,
            },
            Self::Power => a.checked_pow(b.try_into().ok()?)?,
            Self::Min | Self::And => a.min(b),
            Self::Max | Self::Or => a.max(b),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
        })
    }
}

impl Expr {
    /// `self op other`, with constants folded.
    pub(crate) fn with(self, op: Op, other: impl Into<Self>) -> Self {
        match (op, self, other.into()) {
            (_, Self::Int(a), Self::Int(b)) if op.apply(a, b).is_some() => {
                Self::Int(op.apply(a, b).unwrap_or_default())
            }
            (Op::Add | Op::Subtract, same, Self::Int(0))
            | (Op::Add, Self::Int(0), same)
            | (Op::Multiply, same, Self::Int(1))
            | (Op::Multiply, Self::Int(1), same) => same,
            (Op::Min | Op::Max, a, b) if a == b => a,
            (_, a, b) => Self::Binary(op, Box::new(a), Box::new(b)),
        }
    }

    pub(crate) fn constant(&self) -> Option<i128> {
        if let Self::Int(value) = self { Some(*value) } else { None }
    }

    pub(crate) fn children(&self) -> Vec<&Self> {
        match self {
            Self::Int(_) | Self::Quoted(_) | Self::Var(_) | Self::Position(_) | Self::Index(_) => {
                Vec::new()
            }
            Self::At(at) => at.indices.iter().collect(),
            Self::Len(inner) | Self::Abs(inner) | Self::Not(inner) => vec![inner],
            Self::Binary(_, a, b) | Self::Texts(_, a, b) | Self::Occurrences(a, b) => vec![a, b],
            Self::Aggregate(it) => it.row.iter().map(|(_, row)| row).chain([&it.body]).collect(),
        }
    }

    pub(crate) fn children_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Int(_) | Self::Quoted(_) | Self::Var(_) | Self::Position(_) | Self::Index(_) => {
                Vec::new()
            }
            Self::At(at) => at.indices.iter_mut().collect(),
            Self::Len(inner) | Self::Abs(inner) | Self::Not(inner) => vec![inner],
            Self::Binary(_, a, b) | Self::Texts(_, a, b) | Self::Occurrences(a, b) => vec![a, b],
            Self::Aggregate(it) => {
                it.row.iter_mut().map(|(_, row)| row).chain([&mut it.body]).collect()
            }
        }
    }

    /// This expression and all within it.
    pub(crate) fn parts(&self) -> Vec<&Self> {
        self.parts_where(|_| true)
    }

    /// The same, without the insides of aggregates.
    pub(crate) fn outer_parts(&self) -> Vec<&Self> {
        self.parts_where(|part| !matches!(part, Self::Aggregate(_)))
    }

    pub(crate) fn vars(&self) -> VarSet {
        self.parts().into_iter().filter_map(Self::var).collect()
    }

    /// The name that this expression reads, with or without indices.
    pub(crate) fn var(&self) -> Option<VarId> {
        match self {
            Self::Var(var) => Some(*var),
            Self::At(at) => Some(at.var),
            _ => None,
        }
    }

    pub(crate) fn aggregates(&self) -> impl Iterator<Item = &Aggregate> {
        self.parts().into_iter().filter_map(|part| match part {
            Self::Aggregate(aggregate) => Some(&**aggregate),
            _ => None,
        })
    }

    /// Whether `i` or `j` occurs.
    pub(crate) fn has_index(&self) -> bool {
        self.parts().iter().any(|part| matches!(part, Self::Index(_)))
    }

    /// Whether this is made of `i` or `j` and reads no list, like `i+1`. Such an index may run
    /// off its list, and then the condition says nothing.
    pub(crate) fn is_running_index(&self) -> bool {
        let parts = self.parts();
        parts.iter().any(|part| matches!(part, Self::Index(_) | Self::Position(_)))
            && !parts.iter().any(|part| matches!(part, Self::At(_)))
    }

    fn parts_where(&self, enter: impl Fn(&Self) -> bool) -> Vec<&Self> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            if enter(part) {
                parts.extend(part.children());
            }
            next += 1;
        }
        parts
    }
}

impl From<i128> for Expr {
    fn from(value: i128) -> Self {
        Self::Int(value)
    }
}
