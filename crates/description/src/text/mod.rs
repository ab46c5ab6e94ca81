//! Between the text of an input and its values.

mod calls;
mod json;
mod lines;
pub(crate) mod tree;
mod write;

pub(crate) use calls::calls;
pub(crate) use write::{place_of, write};

use crate::check::{self, Broken};
use crate::error::{Violation, excerpt};
use crate::eval::{Evaluator, Place};
use crate::expr::Expr;
use crate::limits::{MAX_INPUT_BYTES, MAX_INPUT_VALUES};
use crate::model::{AxisId, Model, Position, Role, START, VarId, VarSet};
use crate::values::{Value, Values};

/// The values of a legal input.
pub(crate) fn read(model: &Model, text: &str) -> Result<Values, Violation> {
    refuse_huge(text)?;
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let unwritten =
        (0..model.vars.len()).filter(|&it| model.vars[it].role == Role::Unwritten).collect();
    let mut store = Store { model, values: Values::new(model), count: 0, unwritten };
    match &model.function {
        Some(function) => json::read(&mut store, function, text)?,
        None => lines::read(&mut store, text)?,
    }
    let values = store.finish()?;
    check::check(model, &values).map_err(|Broken { rule, message, cell }| {
        let violation = Violation::new(message).of(rule, &model.source);
        match cell.and_then(|cell| place_of(model, &values, cell)) {
            Some((line, token)) => violation.at(line, Some(token)),
            None => violation,
        }
    })?;
    Ok(values)
}

fn refuse_huge(text: &str) -> Result<(), Violation> {
    if text.len() > MAX_INPUT_BYTES {
        return Err(Violation::new(format!("an input has at most {} MiB", MAX_INPUT_BYTES >> 20)));
    }
    Ok(())
}

/// The values that have been read so far.
struct Store<'a> {
    model: &'a Model,
    values: Values,
    count: usize,
    /// The sizes that only the length of something shows.
    unwritten: VarSet,
}

impl Store<'_> {
    /// A number outside its range is refused at once: it may be a count, and mislead the reader.
    fn set(&mut self, var: VarId, position: &Position, value: Value) -> Result<(), Violation> {
        let model = self.model;
        self.spend()?;
        let is_outside = value.int().is_some_and(|number| !model.vars[var].range.has(number));
        let length = value.text().len();
        self.values.set(model, var, position, value);
        if let Some(text) = model.vars[var].text().filter(|_| !self.unwritten.is_empty()) {
            self.infer(&text.pattern.length(true), position, length);
        }
        if !is_outside {
            return Ok(());
        }
        let evaluator = Evaluator::new(model, &self.values);
        let is_end = |expr: &Expr| {
            expr.children().iter().all(|side| **side == Expr::Var(var) || side.vars().is_empty())
        };
        let mut ends =
            model.conditions.iter().filter(|it| it.expr.vars().has(var) && is_end(&it.expr));
        ends.try_for_each(|end| check::at(&evaluator, end, &Place::new(*position)))
            .map_err(|broken| Violation::new(broken.message).of(broken.rule, &model.source))
    }

    /// The length of an axis. `found` is how many items there are, if that can be told.
    fn length(
        &mut self,
        axis: AxisId,
        position: &Position,
        found: impl FnOnce() -> Option<usize>,
    ) -> Result<usize, Violation> {
        let axis = &self.model.axes[axis];
        if self.unread_size(&axis.count, position).is_some()
            && let Some(found) = found()
        {
            self.infer(&axis.count, position, found);
        }
        let count =
            Evaluator::new(self.model, &self.values).int(&axis.count, &Place::new(*position));
        let length = count.and_then(|count| usize::try_from(count).ok());
        length.filter(|&length| length <= MAX_INPUT_VALUES).ok_or_else(|| {
            let count = count.map_or("undefined".to_owned(), |count| count.to_string());
            Violation::new(format!("the count is {count}")).of(axis.span, &self.model.source)
        })
    }

    fn spend(&mut self) -> Result<(), Violation> {
        self.count += 1;
        if self.count > MAX_INPUT_VALUES {
            return Err(Violation::new(format!("an input has at most {MAX_INPUT_VALUES} values")));
        }
        Ok(())
    }

    fn unread_size(&self, count: &Expr, position: &Position) -> Option<VarId> {
        let is_unread = |&var: &VarId| *self.values.at(self.model, var, position) == Value::Missing;
        self.unwritten.iter().filter(is_unread).find(|&var| count.vars().has(var))
    }

    /// Gives a size that is not written the least value with which `count` reaches `found`.
    fn infer(&mut self, count: &Expr, position: &Position, found: usize) {
        let Some(var) = self.unread_size(count, position) else { return };
        let (mut low, mut high) = (0, MAX_INPUT_VALUES as i128 * 2);
        while low < high {
            let middle = (low + high) / 2;
            self.values.set(self.model, var, position, Value::Int(middle));
            let count = Evaluator::new(self.model, &self.values).int(count, &Place::new(*position));
            if count.is_none_or(|count| count >= found as i128) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        self.values.set(self.model, var, position, Value::Int(low));
    }

    /// A size that nothing showed, like the width of no rows, is the least that it can be.
    fn finish(mut self) -> Result<Values, Violation> {
        let model = self.model;
        for (id, var) in self.unwritten.iter().map(|id| (id, &model.vars[id])) {
            for position in Evaluator::new(model, &self.values).positions(&var.axes, START) {
                if *self.values.at(model, id, &position) == Value::Missing {
                    self.set(id, &position, Value::Int(var.range.low))?;
                }
            }
        }
        Ok(self.values)
    }
}

fn quoted(text: &str) -> String {
    format!("`{}`", excerpt(text.chars()))
}
