//! How a caller describes a function, and how its arguments reach a driver.
//!
//! A call is its arguments, one after another, in little-endian binary:
//!
//! | Type | Bytes |
//! |---|---|
//! | `int`, `bool`, `char` | an `i32` |
//! | `long`, `double` | an `i64`, an `f64` |
//! | `string` | its length as an `i32`, then its UTF-8 |
//! | an array | its length as an `i32`, then its items |
//! | `ListNode` | an `int[]` of its values |
//! | `TreeNode` | an `int[]` with two numbers for each node, level by level: its value, then 1 if it has a left child plus 2 if it has a right one |

use std::fmt;

use anyhow::{Context, ensure};
use serde_json::Value;

/// A function, as LeetCode declares it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// In camel case, as LeetCode spells it.
    pub name: String,
    /// Each with its name. There is at least one.
    pub parameters: Vec<(String, Type)>,
    /// None if it returns nothing. Its answer is then its first argument, as the call leaves it.
    pub returns: Option<Type>,
}

/// The type of an argument or a result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    /// 32 bits, signed.
    Int,
    /// 64 bits, signed.
    Long,
    /// 64 bits.
    Double,
    /// `true` or `false`.
    Bool,
    /// One ASCII character.
    Char,
    /// Any text.
    String,
    /// A linked list of `int`.
    ListNode,
    /// A binary tree of `int`.
    TreeNode,
    /// In one or two dimensions. Its rows may differ in length.
    Array(Box<Type>),
}

impl Signature {
    /// Appends a call as drivers read it. `call` has one JSON value for each argument.
    ///
    /// # Errors
    ///
    /// If the values do not fit the parameters. Nothing is appended then.
    pub fn encode(&self, call: &str, bytes: &mut Vec<u8>) -> anyhow::Result<()> {
        let values = serde_json::Deserializer::from_str(call).into_iter();
        let values: Vec<Value> = values.collect::<Result<_, _>>().context("expected JSON")?;
        let (found, wanted) = (values.len(), self.parameters.len());
        ensure!(found == wanted, "expected {wanted} arguments, and found {found}");
        let start = bytes.len();
        for ((name, kind), value) in self.parameters.iter().zip(&values) {
            if kind.encode(value, bytes).is_none() {
                bytes.truncate(start);
                anyhow::bail!("{name} must be of the type {kind}");
            }
        }
        Ok(())
    }

    /// The type of its answer.
    pub(crate) fn answer(&self) -> &Type {
        self.returns.as_ref().unwrap_or(&self.parameters[0].1)
    }

    pub(crate) fn types(&self) -> impl Iterator<Item = &Type> {
        self.parameters.iter().map(|(_, kind)| kind)
    }

    /// Whether a type is that of an argument, of the result, or of their items.
    pub(crate) fn uses(&self, wanted: &Type) -> bool {
        self.types().chain(&self.returns).any(|kind| kind.shape().0 == wanted)
    }
}

impl Type {
    /// An array of this type.
    pub fn array(self) -> Self {
        Self::Array(Box::new(self))
    }

    /// The type of its innermost items, and how many dimensions it has.
    pub(crate) fn shape(&self) -> (&Self, usize) {
        let Self::Array(item) = self else { return (self, 0) };
        let (innermost, dimensions) = item.shape();
        (innermost, dimensions + 1)
    }

    /// Its name in some language. `names` has one for each variant in order. In that of an array,
    /// `@` stands for the item's.
    pub(crate) fn spelled(&self, names: &[&str; 9]) -> String {
        let index = match self {
            Self::Int => 0,
            Self::Long => 1,
            Self::Double => 2,
            Self::Bool => 3,
            Self::Char => 4,
            Self::String => 5,
            Self::ListNode => 6,
            Self::TreeNode => 7,
            Self::Array(item) => return names[8].replace('@', &item.spelled(names)),
        };
        names[index].to_owned()
    }

    fn encode(&self, value: &Value, bytes: &mut Vec<u8>) -> Option<()> {
        match self {
            Self::Int => push(int(value)?, bytes),
            Self::Long => bytes.extend(value.as_i64()?.to_le_bytes()),
            Self::Double => bytes.extend(value.as_f64()?.to_le_bytes()),
            Self::Bool => push(value.as_bool()?.into(), bytes),
            Self::Char => match value.as_str()?.as_bytes() {
                &[letter] => push(letter.into(), bytes),
                _ => return None,
            },
            Self::String => {
                push(value.as_str()?.len().try_into().ok()?, bytes);
                bytes.extend(value.as_str()?.as_bytes());
            }
            Self::ListNode => Self::Int.encode_all(value.as_array()?, bytes)?,
            Self::TreeNode => {
                let numbers = tree(value.as_array()?)?;
                push(numbers.len().try_into().ok()?, bytes);
                numbers.into_iter().for_each(|number| push(number, bytes));
            }
            Self::Array(item) => item.encode_all(value.as_array()?, bytes)?,
        }
        Some(())
    }

    fn encode_all(&self, values: &[Value], bytes: &mut Vec<u8>) -> Option<()> {
        push(values.len().try_into().ok()?, bytes);
        values.iter().try_for_each(|value| self.encode(value, bytes))
    }
}

/// Appends an `int[][]` or a `char[][]` as [`Signature::encode`] would, without going through text.
pub fn encode_grid<T: Copy>(grid: &[Vec<T>], number: impl Fn(T) -> i32, bytes: &mut Vec<u8>) {
    push(grid.len() as i32, bytes);
    for row in grid {
        push(row.len() as i32, bytes);
        bytes.extend(row.iter().flat_map(|&cell| number(cell).to_le_bytes()));
    }
}

fn push(number: i32, bytes: &mut Vec<u8>) {
    bytes.extend(number.to_le_bytes());
}

fn int(value: &Value) -> Option<i32> {
    value.as_i64()?.try_into().ok()
}

/// After the root, LeetCode lists the two children of each node, with null for one that is missing.
fn tree(values: &[Value]) -> Option<Vec<i32>> {
    let mut numbers = Vec::new();
    for (place, value) in values.iter().enumerate().filter(|(_, value)| !value.is_null()) {
        if let Some(child) = place.checked_sub(1) {
            *numbers.get_mut(child / 2 * 2 + 1)? |= 1 << (child % 2);
        }
        numbers.extend([int(value)?, 0]);
    }
    Some(numbers)
}

/// As a description writes it, such as `int[][]`.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names =
            ["int", "long", "double", "bool", "char", "string", "ListNode", "TreeNode", "@[]"];
        f.write_str(&self.spelled(&names))
    }
}

/// Such as `rotate(int[] nums, int k) -> void`.
impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters: Vec<_> =
            self.parameters.iter().map(|(name, kind)| format!("{kind} {name}")).collect();
        let returns = self.returns.as_ref().map_or("void".to_owned(), Type::to_string);
        write!(f, "{}({}) -> {returns}", self.name, parameters.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encoded(kind: Type, call: &str) -> Option<Vec<u8>> {
        let signature =
            Signature { name: "f".into(), parameters: vec![("a".into(), kind)], returns: None };
        let mut bytes = Vec::new();
        let result = signature.encode(call, &mut bytes);
        assert_eq!(result.is_err(), bytes.is_empty());
        result.ok().map(|()| bytes)
    }

    #[test]
    fn a_value_that_does_not_fit_is_refused() {
        for (kind, call) in [
            (Type::Int, "2147483648"),
            (Type::Int, "1.5"),
            (Type::Int, "1\n2"),
            (Type::Int, ""),
            (Type::Char, "\"é\""),
            (Type::Int.array(), "[1,true]"),
            (Type::TreeNode, "[null,1]"),
            (Type::TreeNode, "[1,null,null,2]"),
        ] {
            assert_eq!(encoded(kind, call), None, "{call}");
        }
    }

    #[test]
    fn a_grid_is_encoded_alike_in_both_ways() {
        let mut bytes = Vec::new();
        encode_grid(&[vec!['1', '.'], vec![]], |cell| cell as i32, &mut bytes);
        assert_eq!(Some(bytes), encoded(Type::Char.array().array(), r#"[["1","."],[]]"#));
    }
}
