//! A LeetCode function's name and types.

use std::fmt;

/// What the line `function name(…) -> type` says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// The name, as the description spells it.
    pub name: String,
    /// The parameters, in order.
    pub parameters: Vec<Parameter>,
    /// `None` is `void`: the function changes its first argument in place.
    pub result: Option<Type>,
}

/// One parameter of a function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// The name, as the description spells it.
    pub name: String,
    /// The type.
    pub ty: Type,
}

/// The type of a parameter or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    /// The type itself, or what the array holds.
    pub element: Element,
    /// 0, or the 1 or 2 dimensions of an array. A linked list or a tree has 0.
    pub dimensions: usize,
}

/// A type that is not an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Element {
    /// An integer of 32 bits.
    Int,
    /// An integer of 64 bits.
    Long,
    /// A real number.
    Double,
    /// `true` or `false`.
    Bool,
    /// One character.
    Char,
    /// Text.
    String,
    /// A linked list of `int`.
    ListNode,
    /// A binary tree of `int`.
    TreeNode,
}

impl Element {
    pub(crate) const ALL: [Self; 8] = [
        Self::Int,
        Self::Long,
        Self::Double,
        Self::Bool,
        Self::Char,
        Self::String,
        Self::ListNode,
        Self::TreeNode,
    ];

    /// The word for it in a description.
    pub fn name(self) -> &'static str {
        match self {
            Self::Int => "int",
            Self::Long => "long",
            Self::Double => "double",
            Self::Bool => "bool",
            Self::Char => "char",
            Self::String => "string",
            Self::ListNode => "ListNode",
            Self::TreeNode => "TreeNode",
        }
    }

    pub(crate) fn is_node(self) -> bool {
        matches!(self, Self::ListNode | Self::TreeNode)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.element.name(), "[]".repeat(self.dimensions))
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters: Vec<_> =
            self.parameters.iter().map(|each| format!("{} {}", each.ty, each.name)).collect();
        let result = self.result.map_or("void".to_owned(), |ty| ty.to_string());
        write!(f, "{}({}) -> {result}", self.name, parameters.join(", "))
    }
}
