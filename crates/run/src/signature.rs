//! How a caller describes a function to the languages.

use anyhow::{Context, bail};
use serde_json::Value;

/// A function, as LeetCode declares it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// In camel case, as LeetCode spells it.
    pub name: String,
    /// Each with its name.
    pub parameters: Vec<(String, Type)>,
    /// None if it returns nothing. Its answer is then its first argument, as the call leaves it.
    pub returns: Option<Type>,
}

/// The type of an argument or a result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Int,
    Long,
    Double,
    Bool,
    Char,
    String,
    ListNode,
    TreeNode,
    Array(Box<Type>),
}

impl Type {
    /// An array of this type.
    pub fn array(self) -> Self {
        Self::Array(Box::new(self))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Cell {
    Integer,
    Character,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Returns {
    Boolean,
    Integers,
}

impl Signature {
    /// Appends a call as drivers read it. `call` has one JSON value for each argument.
    pub fn encode(&self, call: &str, bytes: &mut Vec<u8>) -> anyhow::Result<()> {
        let grid: Vec<Vec<Value>> = serde_json::from_str(call).context("expected a grid")?;
        if grid.is_empty() {
            bail!("expected a grid");
        }
        let number = |cell: &Value| match cell {
            Value::String(text) => text.chars().next().map_or(0, |letter| letter as i32),
            other => other.as_i64().unwrap_or(0) as i32,
        };
        let rows: Vec<Vec<_>> = grid.iter().map(|row| row.iter().map(number).collect()).collect();
        encode_grid(&rows, |cell| cell, bytes);
        Ok(())
    }

    pub(crate) fn cell(&self) -> Cell {
        match self.parameters[0].1 == Type::Char.array().array() {
            true => Cell::Character,
            false => Cell::Integer,
        }
    }

    pub(crate) fn result(&self) -> Returns {
        if self.returns == Some(Type::Bool) { Returns::Boolean } else { Returns::Integers }
    }
}

/// Appends an `int[][]` or a `char[][]` as [`Signature::encode`] would, without going through text.
pub fn encode_grid<T: Copy>(grid: &[Vec<T>], number: impl Fn(T) -> i32, bytes: &mut Vec<u8>) {
    let sides = [grid.len(), grid[0].len()];
    bytes.extend(sides.map(|side| (side as i32).to_le_bytes()).as_flattened());
    for row in grid {
        bytes.extend(row.iter().flat_map(|&cell| number(cell).to_le_bytes()));
    }
}
