//! The exact value of an expression on an input.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::ops::ControlFlow;

use num_bigint::BigInt;

use crate::expr::{Aggregate, At, Expr, Function, Op};
use crate::limits::{MAX_CHECK_STEPS, MAX_INPUT_VALUES};
use crate::model::{AxisId, Condition, Extent, Group, Model, Position, START, VarId};
use crate::pattern::Pattern;
use crate::values::{Cell, Value, Values};

/// Where an expression is evaluated: a position, and the values of `i` and `j`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub(crate) position: Position,
    pub(crate) indices: [usize; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Scalar<'a> {
    Int(i128),
    /// Only what does not fit an `Int`.
    Big(Box<BigInt>),
    Text(&'a [char]),
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NoValue {
    /// It is about something that is not there, such as `a[i+1]` at the end. Its condition holds.
    Absent,
    /// Such as `a[0]` or a division by 0. The comparison around it is false.
    Undefined,
}

/// A condition takes more than `MAX_CHECK_STEPS` to check.
#[derive(Debug)]
pub(crate) struct TooSlow;

type Outcome<'a> = Result<Scalar<'a>, NoValue>;

/// Powers past this many bits are undefined.
const MAX_POWER_BITS: u64 = 4096;

#[derive(Debug)]
pub(crate) struct Evaluator<'a> {
    pub(crate) model: &'a Model,
    pub(crate) values: &'a Values,
    /// The last result of each aggregate, without which `a <= sum(a)` would be quadratic.
    results: RefCell<Vec<Option<(Place, Outcome<'a>)>>>,
    /// How many steps have been spent with it, other than one for each place.
    pub(crate) work: std::cell::Cell<usize>,
}

impl Place {
    pub(crate) fn new(position: Position) -> Self {
        Self { position, indices: [1; 2] }
    }
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(model: &'a Model, values: &'a Values) -> Self {
        Self { model, values, results: RefCell::default(), work: 0.into() }
    }

    pub(crate) fn spend(&self, steps: usize) {
        self.work.set(self.work.get().saturating_add(steps));
    }

    pub(crate) fn holds(&self, condition: &'a Expr, place: &Place) -> bool {
        !matches!(self.eval(condition, place), Ok(Scalar::Int(0)) | Err(NoValue::Undefined))
    }

    pub(crate) fn int(&self, expr: &'a Expr, place: &Place) -> Option<i128> {
        if let Ok(Scalar::Int(value)) = self.eval(expr, place) { Some(value) } else { None }
    }

    /// How long `axis` is. A count that cannot be a length gives 0.
    pub(crate) fn length(&self, axis: AxisId, position: &Position) -> usize {
        let axis = &self.model.axes[axis];
        if axis.owner.is_some_and(|owner| !self.values.has(self.model, owner, position)) {
            return 0;
        }
        let count = self.int(&axis.count, &Place::new(*position));
        count.and_then(|it| it.try_into().ok()).filter(|&it| it <= MAX_INPUT_VALUES).unwrap_or(0)
    }

    /// Visits every position along `axes`, which continue the path that `position` has.
    pub(crate) fn walk<B>(
        &self,
        axes: &[AxisId],
        mut position: Position,
        visit: &mut impl FnMut(&Position) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Some((&axis, inner)) = axes.split_first() else { return visit(&position) };
        let depth = self.model.depth(axis);
        for index in 0..self.length(axis, &position) {
            position[depth] = index;
            if inner.is_empty() { visit(&position)? } else { self.walk(inner, position, visit)? }
        }
        ControlFlow::Continue(())
    }

    pub(crate) fn each(&self, axes: &[AxisId], from: Position, mut visit: impl FnMut(&Position)) {
        _ = self.walk(axes, from, &mut |position| {
            visit(position);
            ControlFlow::<()>::Continue(())
        });
    }

    pub(crate) fn positions(&self, axes: &[AxisId], from: Position) -> Vec<Position> {
        let mut positions = Vec::new();
        self.each(axes, from, |position| positions.push(*position));
        positions
    }

    /// The positions along `axes` at which the line has `var`.
    pub(crate) fn cells(&self, var: VarId, axes: &[AxisId], from: Position) -> Vec<Position> {
        let mut positions = self.positions(axes, from);
        positions.retain(|position| self.values.has(self.model, var, position));
        positions
    }

    /// The cells of the first name of a group, on the lines that have all of its names.
    pub(crate) fn rows(&self, group: &Group, outer: Position) -> Vec<Cell> {
        let mut rows = Vec::new();
        self.each(&group.inner, outer, |position| {
            let cell = Cell::new(self.model, group.vars[0], *position);
            if !group.vars.iter().all(|&var| self.values.has(self.model, var, position)) {
                return;
            }
            if group.characters {
                let length = self.values.at(self.model, cell.var, position).text().len();
                rows.extend((0..length).map(|at| cell.letter(at)));
            } else {
                rows.push(cell);
            }
        });
        rows
    }

    /// Visits every place at which `condition` must hold, until `visit` returns false.
    pub(crate) fn places(
        &self,
        condition: &Condition,
        mut visit: impl FnMut(&Place) -> bool,
    ) -> Result<(), TooSlow> {
        let (mut steps, before) = (0_usize, self.work.get());
        let flow = self.walk(&condition.axes, START, &mut |&position| {
            let [rows, columns] = condition.extents.each_ref().map(|extents| {
                extents.iter().map(|extent| self.extent(*extent, position)).max().unwrap_or(1)
            });
            steps = steps.saturating_add(rows.saturating_mul(columns));
            for indices in (1..=rows).flat_map(|i| (1..=columns).map(move |j| [i, j])) {
                if steps.saturating_add(self.work.get() - before) > MAX_CHECK_STEPS {
                    return ControlFlow::Break(Err(TooSlow));
                } else if !visit(&Place { position, indices }) {
                    return ControlFlow::Break(Ok(()));
                }
            }
            ControlFlow::Continue(())
        });
        flow.break_value().unwrap_or(Ok(()))
    }

    /// The pattern of a text, with the counts that it has at `position`.
    pub(crate) fn pattern(&self, var: VarId, position: &Position) -> Option<Pattern<usize>> {
        let pattern = &self.model.vars[var].text()?.pattern;
        pattern.resolve(&|count| self.int(count, &Place::new(*position)))
    }

    /// The cell that a name, with or without indices, stands for.
    pub(crate) fn cell(&self, expr: &'a Expr, place: &Place) -> Option<Cell> {
        match expr {
            Expr::Var(var) => Some(Cell::new(self.model, *var, place.position)),
            Expr::At(at) => self.locate(at, place).ok(),
            _ => None,
        }
        .filter(|cell| self.values.has(self.model, cell.var, &cell.position))
    }

    /// The position at which `aggregate` starts to run over its axes.
    pub(crate) fn start(&self, aggregate: &'a Aggregate, at: &Place) -> Result<Position, NoValue> {
        let mut position = at.position;
        position[aggregate.outer.len()..].fill(0);
        if let Some((axis, row)) = &aggregate.row {
            position[self.model.depth(*axis)] =
                self.index(row, self.length(*axis, &position), at)?;
        }
        Ok(position)
    }

    pub(crate) fn eval(&self, expr: &'a Expr, place: &Place) -> Outcome<'a> {
        let truth = |holds: bool| Scalar::Int(holds.into());
        Ok(match expr {
            Expr::Int(value) => Scalar::Int(*value),
            Expr::Quoted(text) => Scalar::Text(text),
            Expr::Var(var) => self.value(*var, &place.position)?,
            Expr::Position(axis) => {
                Scalar::Int(place.position[self.model.depth(*axis)] as i128 + 1)
            }
            Expr::Index(which) => Scalar::Int(place.indices[*which] as i128),
            Expr::At(at) => {
                let cell = self.locate(at, place)?;
                match (self.value(cell.var, &cell.position)?, cell.character) {
                    (Scalar::Text(text), Some(at)) => Scalar::Text(&text[at..=at]),
                    (whole, _) => whole,
                }
            }
            Expr::Len(text) => match self.eval(text, place)? {
                Scalar::Text(text) => Scalar::Int(text.len() as i128),
                // The generator stores the length of a text before its letters.
                length => length,
            },
            Expr::Abs(inner) => {
                let value = self.eval(inner, place)?;
                let negated = arithmetic(Op::Subtract, Scalar::Int(0), value.clone())?;
                arithmetic(Op::Max, value, negated)?
            }
            Expr::Not(inner) => truth(self.eval(inner, place)? == Scalar::Int(0)),
            Expr::Binary(op @ (Op::And | Op::Or), a, b) => match self.eval(a, place)? {
                first if first == truth(*op == Op::Or) => first,
                _ => self.eval(b, place)?,
            },
            Expr::Binary(op, a, b) | Expr::Texts(op, a, b) => {
                match (self.eval(a, place), self.eval(b, place)) {
                    (Ok(a), Ok(b)) => arithmetic(*op, a, b)?,
                    (Err(NoValue::Absent), _) | (_, Err(NoValue::Absent)) => Err(NoValue::Absent)?,
                    _ if op.is_comparison() => truth(false),
                    _ => Err(NoValue::Undefined)?,
                }
            }
            Expr::Occurrences(text, part) => {
                let text = self.text(text, place)?;
                self.spend(text.len());
                Scalar::Int(occurrences(text, self.text(part, place)?))
            }
            Expr::Aggregate(aggregate) => self.aggregate(aggregate, place)?,
        })
    }

    fn value(&self, var: VarId, position: &Position) -> Outcome<'a> {
        match self.values.at(self.model, var, position) {
            _ if !self.values.has(self.model, var, position) => Err(NoValue::Absent),
            Value::Int(value) => Ok(Scalar::Int(*value)),
            Value::Text(text) => Ok(Scalar::Text(text)),
            _ => Err(NoValue::Undefined),
        }
    }

    fn text(&self, expr: &'a Expr, place: &Place) -> Result<&'a [char], NoValue> {
        match self.eval(expr, place)? {
            Scalar::Text(text) => Ok(text),
            _ => Err(NoValue::Undefined),
        }
    }

    fn locate(&self, at: &'a At, place: &Place) -> Result<Cell, NoValue> {
        let mut cell = Cell::new(self.model, at.var, place.position);
        for (depth, index) in (at.first..).zip(&at.indices) {
            if let Some(&axis) = self.model.vars[at.var].axes.get(depth) {
                cell.position[depth] =
                    self.index(index, self.length(axis, &cell.position), place)?;
            } else {
                self.value(at.var, &cell.position)?;
                let length = self.values.at(self.model, at.var, &cell.position).text().len();
                cell.character = Some(self.index(index, length, place)?);
            }
        }
        Ok(cell)
    }

    fn index(&self, index: &'a Expr, length: usize, place: &Place) -> Result<usize, NoValue> {
        match self.eval(index, place)? {
            Scalar::Int(at) if (1..=length as i128).contains(&at) => Ok(at as usize - 1),
            _ if index.is_running_index() => Err(NoValue::Absent),
            _ => Err(NoValue::Undefined),
        }
    }

    fn extent(&self, extent: Extent, position: Position) -> usize {
        let axes = &self.model.vars[extent.var].axes;
        let mut longest = 0;
        self.each(&axes[extent.first..extent.depth], position, |row| {
            longest = longest.max(match axes.get(extent.depth) {
                Some(&axis) => self.length(axis, row),
                None => self.values.at(self.model, extent.var, row).text().len(),
            });
        });
        longest
    }

    pub(crate) fn aggregate(&self, aggregate: &'a Aggregate, place: &Place) -> Outcome<'a> {
        let key = Place::new(self.start(aggregate, place)?);
        if let Some(Some((known, result))) = self.results.borrow().get(aggregate.id)
            && *known == key
        {
            return result.clone();
        }
        let (op, mut total) = match aggregate.function {
            Function::Sum | Function::Count => (Op::Add, Some(Scalar::Int(0))),
            Function::Min => (Op::Min, None),
            Function::Max => (Op::Max, None),
        };
        let stopped = self.walk(&aggregate.inner, key.position, &mut |position| {
            self.spend(1);
            let next = match (self.eval(&aggregate.body, &Place::new(*position)), &total) {
                (Err(NoValue::Absent), _) => return ControlFlow::Continue(()),
                (Ok(value), Some(total)) => arithmetic(op, total.clone(), value),
                (first, _) => first,
            };
            total = next.ok();
            if total.is_some() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        // A list that its line does not have is not an empty list.
        let owner = aggregate.inner.first().and_then(|&axis| self.model.axes[axis].owner);
        let absent = owner.is_some_and(|owner| !self.values.has(self.model, owner, &key.position));
        let result = match total {
            _ if absent => Err(NoValue::Absent),
            None if aggregate.every && stopped.is_continue() => Err(NoValue::Absent),
            total => total.ok_or(NoValue::Undefined),
        };
        let mut results = self.results.borrow_mut();
        if results.len() <= aggregate.id {
            results.resize(aggregate.id + 1, None);
        }
        results[aggregate.id] = Some((key, result.clone()));
        result
    }
}

/// How often `part` comes in `text`, without overlaps.
fn occurrences(text: &[char], part: &[char]) -> i128 {
    let count = match part {
        [] => usize::from(text.is_empty()),
        [one] => text.iter().filter(|c| *c == one).count(),
        _ => String::from_iter(text).matches(&String::from_iter(part)).count(),
    };
    count as i128
}

fn arithmetic<'a>(op: Op, a: Scalar<'a>, b: Scalar<'a>) -> Outcome<'a> {
    let big = |scalar| match scalar {
        Scalar::Int(value) => Ok(BigInt::from(value)),
        Scalar::Big(value) => Ok(*value),
        Scalar::Text(_) => Err(NoValue::Undefined),
    };
    let ordered = |order: Ordering| op.apply(order as i128, 0).map(Scalar::Int);
    let exact = match (&a, &b) {
        (Scalar::Int(a), Scalar::Int(b)) => op.apply(*a, *b).map(Scalar::Int),
        (Scalar::Text(a), Scalar::Text(b)) => ordered(a.cmp(b)),
        _ => None,
    };
    if let Some(exact) = exact {
        return Ok(exact);
    }
    let (a, b) = (big(a)?, big(b)?);
    let result = match op {
        Op::Add => a + b,
        Op::Subtract => a - b,
        Op::Multiply => a * b,
        Op::Divide | Op::Remainder if b != BigInt::ZERO => {
            let rest = (&a % &b + &b) % &b;
            if op == Op::Divide { (a - rest) / b } else { rest }
        }
        Op::Power => match u32::try_from(&b) {
            Ok(power) if a.bits() * u64::from(power) <= MAX_POWER_BITS => a.pow(power),
            _ => return Err(NoValue::Undefined),
        },
        Op::Min => a.min(b),
        Op::Max => a.max(b),
        _ if op.is_comparison() => return ordered(a.cmp(&b)).ok_or(NoValue::Undefined),
        _ => return Err(NoValue::Undefined),
    };
    Ok(i128::try_from(&result).map_or_else(|_| Scalar::Big(Box::new(result)), Scalar::Int))
}
