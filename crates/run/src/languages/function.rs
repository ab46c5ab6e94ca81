//! What the languages share in making a driver from a signature.
//!
//! A driver reads the file `cases`, which holds calls as [`Signature::encode`] writes them. It
//! appends to the file `answers`: an empty line once it is ready, then one flushed line of JSON for
//! each call. Stdout stays the solution's own. In place of a value that it cannot write, such as one
//! of the wrong type, it puts words, so that the line is not JSON.
//!
//! A driver looks for a cycle with Brent's method, which needs no set. It walks from the root, and
//! remembers the node at each depth that is a power of two. To meet that node below itself is a
//! cycle. Trees that only share a subtree are legal.

use anyhow::{Context, ensure};

use super::{CompileError, Job};
use crate::declared::{Style, functions};
use crate::source::{Definition, Source, regex};
use crate::{Signature, Type};

impl Job<'_> {
    /// The node classes that a function needs, and that none of its files defines.
    pub(super) fn missing_nodes(&self) -> Vec<Type> {
        let Some(function) = self.function else { return Vec::new() };
        let is_missing = |node: &Type| {
            let definition = format!(
                r"\b(class|record|interface|type|typealias|using) +{node}\b\s*[^;\s]|\bstruct\s+{node}\s*(final\s*)?[{{:]|\}}\s*{node}\s*;"
            );
            let mut sources = self.companions.iter().map(|file| &file.source).chain([&self.source]);
            (function.uses(node) || self.source.has(&format!(r"\b{node}\b")))
                && !sources.any(|source| source.has(&definition))
        };
        [Type::ListNode, Type::TreeNode].into_iter().filter(is_missing).collect()
    }
}

impl Signature {
    /// Fails if no driver can be made from it.
    pub(crate) fn ensure_callable(&self) -> anyhow::Result<()> {
        let is_name = regex(r"\A[A-Za-z_]\w*\z").is_match(&self.name);
        ensure!(is_name, "`{}` cannot be the name of a function", self.name);
        ensure!(!self.parameters.is_empty(), "{} must have a parameter", self.name);
        let is_deep = self.types().chain(&self.returns).any(|kind| kind.shape().1 > 2);
        ensure!(!is_deep, "an array may have at most two dimensions");
        Ok(())
    }

    /// Matches its name in camel case, snake case or Pascal case.
    pub(super) fn pattern(&self) -> String {
        format!(r"\b((?i:{}))\b", regex(r"\B[A-Z\d]").replace_all(&self.name, "_?$0"))
    }

    /// Finds it in a language with braces.
    pub(super) fn definition(&self, source: &Source) -> anyhow::Result<Definition> {
        source.definition(&(self.pattern() + r"\s*\(")).with_context(|| self.missing())
    }

    /// The text of each parameter of a definition. It is empty if that cannot be read.
    pub(super) fn declared(
        &self,
        source: &Source,
        style: Style,
        found: &Definition,
    ) -> Vec<String> {
        let owner = found.scopes.last().filter(|scope| scope.is_type).map(|scope| &scope.name);
        let all =
            functions(source, style).into_iter().filter(|function| function.name == found.name);
        let best = all.min_by_key(|function| {
            (function.owner.as_ref() != owner, function.parameters.len() != self.parameters.len())
        });
        best.map(|function| function.parameters).unwrap_or_default()
    }

    /// For a driver that is told its types while running: the result's or `void`, then the
    /// parameters', with commas between them.
    pub(super) fn type_arguments(&self) -> String {
        let returns = self.returns.as_ref().map_or("void".to_owned(), Type::to_string);
        format!("{returns} {}", self.types().map(Type::to_string).collect::<Vec<_>>().join(","))
    }

    /// For one that also looks it up then: those, and its spellings, the judge's first.
    pub(super) fn arguments(&self, source: &Source) -> anyhow::Result<String> {
        let mut names = Vec::from_iter(source.groups(&self.pattern()));
        ensure!(!names.is_empty(), self.missing());
        names.sort_by_key(|name| *name != self.name);
        Ok(format!("{} {}", self.type_arguments(), names.join(" ")))
    }

    /// One piece of text for each parameter, given its variable in a driver and its type.
    pub(super) fn each(&self, mut piece: impl FnMut(usize, &str, &Type) -> String) -> Vec<String> {
        self.types().enumerate().map(|(at, kind)| piece(at, &variable(at), kind)).collect()
    }

    pub(super) fn missing(&self) -> CompileError {
        CompileError(format!(
            "there is no function named {}\nTo check a program that reads stdin, give its \
             command after `--`.",
            self.name
        ))
    }
}

/// What a driver calls an argument.
pub(super) fn variable(index: usize) -> String {
    format!("gridjudge{index}")
}
