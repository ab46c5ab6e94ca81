//! How the cases of a problem of the user's reach a solution.

use anyhow::Context;
use gridjudge_description::{self as description, Element};
use gridjudge_run::{Signature, Type};

use crate::judge::{Case, Protocol};

/// A program gets the text of one case, and a function the values that the text holds.
pub(super) struct Plain(pub(super) Option<Signature>);

impl Protocol for Plain {
    fn encode(&self, case: &Case, bytes: &mut Vec<u8>) -> anyhow::Result<()> {
        self.0.as_ref().context("the problem has no function")?.encode(&case.text, bytes)
    }
}

/// A description's function, as the languages know it.
pub(super) fn signature(function: &description::Signature) -> Signature {
    let parameters = function.parameters.iter().map(|each| (each.name.clone(), type_of(each.ty)));
    Signature {
        name: function.name.clone(),
        parameters: parameters.collect(),
        returns: function.result.map(type_of),
    }
}

fn type_of(description::Type { element, dimensions }: description::Type) -> Type {
    let element = match element {
        Element::Int => Type::Int,
        Element::Long => Type::Long,
        Element::Double => Type::Double,
        Element::Bool => Type::Bool,
        Element::Char => Type::Char,
        Element::String => Type::String,
        Element::ListNode => Type::ListNode,
        Element::TreeNode => Type::TreeNode,
    };
    (0..dimensions).fold(element, |inner, _| inner.array())
}
