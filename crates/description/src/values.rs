//! The values of one input, by name and position.
//!
//! How long a list is follows from its count, never from what is stored. So whatever lies past
//! the count, or in a form that its line does not have, is ignored.

use std::fmt::Write;

use crate::error::excerpt;
use crate::model::{Kind, Model, Position, VarId};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Value {
    #[default]
    Missing,
    /// A real number counts units of its last decimal.
    Int(i128),
    Text(Vec<char>),
    List(Vec<Value>),
}

/// For each name, lists nested as deep as it has axes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Values(Vec<Value>);

/// One value of a name, or one character of it. The position is 0 past the name's axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub(crate) var: VarId,
    pub(crate) position: Position,
    pub(crate) character: Option<usize>,
}

impl Value {
    pub(crate) fn int(&self) -> Option<i128> {
        if let Self::Int(value) = self { Some(*value) } else { None }
    }

    pub(crate) fn text(&self) -> &[char] {
        if let Self::Text(text) = self { text } else { &[] }
    }

    /// A number itself, or the length of a text.
    pub(crate) fn measure(&self) -> Option<i128> {
        if let Self::Text(text) = self { Some(text.len() as i128) } else { self.int() }
    }

    /// Appends the value as an input has it, without quotes.
    pub(crate) fn write(&self, kind: &Kind, to: &mut String) {
        match (self, kind) {
            (Self::Text(text), _) => to.extend(text),
            (Self::Int(truth), Kind::Bool) => *to += if *truth == 0 { "false" } else { "true" },
            (Self::Int(units), Kind::Number { decimals }) => write_number(*units, *decimals, to),
            _ => {}
        }
    }
}

impl Values {
    pub(crate) fn new(model: &Model) -> Self {
        Self(vec![Value::Missing; model.vars.len()])
    }

    /// The value, or the list, at `path`.
    pub(crate) fn get(&self, var: VarId, path: &[usize]) -> &Value {
        path.iter().fold(&self.0[var], |value, &index| match value {
            Value::List(items) => items.get(index).unwrap_or(&Value::Missing),
            _ => &Value::Missing,
        })
    }

    /// The same, made if it is not there yet.
    pub(crate) fn slot(&mut self, var: VarId, path: &[usize]) -> &mut Value {
        path.iter().fold(&mut self.0[var], |value, &index| {
            if !matches!(value, Value::List(_)) {
                *value = Value::List(Vec::new());
            }
            let Value::List(items) = value else { unreachable!("it was just made a list") };
            if items.len() <= index {
                items.resize(index + 1, Value::Missing);
            }
            &mut items[index]
        })
    }

    pub(crate) fn at(&self, model: &Model, var: VarId, position: &Position) -> &Value {
        self.get(var, &position[..model.vars[var].axes.len()])
    }

    pub(crate) fn set(&mut self, model: &Model, var: VarId, position: &Position, value: Value) {
        *self.slot(var, &position[..model.vars[var].axes.len()]) = value;
    }

    /// Whether the line at `position` has a form with this name.
    pub(crate) fn has(&self, model: &Model, var: VarId, position: &Position) -> bool {
        model.vars[var].forms.is_none_or(|(form, forms)| {
            self.at(model, form, position).int().is_some_and(|form| forms >> form & 1 == 1)
        })
    }

    /// A character is a text of length 1.
    pub(crate) fn read(&self, model: &Model, cell: Cell) -> Value {
        let value = self.at(model, cell.var, &cell.position);
        match cell.character {
            Some(at) => value.text().get(at).map_or(Value::Missing, |&c| Value::Text(vec![c])),
            None => value.clone(),
        }
    }

    /// Whether `read` would give `value`.
    pub(crate) fn is(&self, model: &Model, cell: Cell, value: &Value) -> bool {
        let found = self.at(model, cell.var, &cell.position);
        cell.character
            .map_or_else(|| found == value, |at| found.text().get(at..=at) == Some(value.text()))
    }

    pub(crate) fn write(&mut self, model: &Model, cell: Cell, value: Value) {
        let slot = self.slot(cell.var, &cell.position[..model.vars[cell.var].axes.len()]);
        match (cell.character, slot) {
            (None, slot) => *slot = value,
            (Some(at), Value::Text(text)) => {
                if let (Some(old), &[new]) = (text.get_mut(at), value.text()) {
                    *old = new;
                }
            }
            _ => {}
        }
    }
}

impl Cell {
    pub(crate) fn new(model: &Model, var: VarId, mut position: Position) -> Self {
        position[model.vars[var].axes.len()..].fill(0);
        Self { var, position, character: None }
    }

    /// One character of this text.
    pub(crate) fn letter(self, at: usize) -> Self {
        Self { character: Some(at), ..self }
    }

    /// The same place of another name on the same axes.
    pub(crate) fn of(self, var: VarId) -> Self {
        Self { var, ..self }
    }

    /// Such as `a[3] is 0`.
    pub(crate) fn describe(self, model: &Model, values: &Values) -> String {
        let var = &model.vars[self.var];
        let path = self.position[var.first_own()..var.axes.len()].iter().chain(&self.character);
        let indices: String = path.map(|index| format!("[{}]", index + 1)).collect();
        let name = var.indexed(&indices);
        let mut shown = String::new();
        values.read(model, self).write(&var.kind, &mut shown);
        let quote = if var.text().is_some() { "\"" } else { "" };
        format!("{name} is {quote}{}{quote}", excerpt(shown.chars()))
    }
}

pub(crate) fn write_number(units: i128, decimals: u32, to: &mut String) {
    // Writing to a `String` cannot fail, and 64 bits are written much faster than 128.
    _ = match (decimals, i64::try_from(units)) {
        (0, Ok(small)) => write!(to, "{small}"),
        (0, _) => write!(to, "{units}"),
        _ => {
            let (sign, one) = (if units < 0 { "-" } else { "" }, 10_u128.pow(decimals));
            let (size, width) = (units.unsigned_abs(), decimals as usize);
            write!(to, "{sign}{}.{:0width$}", size / one, size % one)
        }
    };
}
