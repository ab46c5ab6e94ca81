//! Which programs may run one after another in one interpreter.
//!
//! A fork costs several times what a small case does. A program needs none if all that it can change
//! is its own names, its streams and the recursion limit, which `warm.py` renews for each run.

use crate::source::{Source, regex};

/// Modules that keep nothing which could change a later run's answer.
const STATELESS: [&str; 17] = [
    "__future__",
    "array",
    "bisect",
    "cmath",
    "collections",
    "copy",
    "dataclasses",
    "enum",
    "fractions",
    "functools",
    "heapq",
    "itertools",
    "math",
    "operator",
    "re",
    "string",
    "typing",
];
/// Ways to reach the rest of the interpreter without an import, or through `sys`.
const ESCAPES: &str = concat!(
    r"\b(__import__|__builtins__|__del__|eval|exec|modules|excepthook|addaudithook",
    r"|settrace|setprofile|set_int_max_str_digits)\b"
);

pub(super) fn can_share(source: &Source) -> bool {
    let lists = source.groups(r"\bfrom[ \t]+([\w.]+)[ \t]+import\b|\bimport\b([^\n;]*)");
    let mut modules = lists.iter().flat_map(|list| list.split(','));
    let is_stateless = |module: &str| {
        let package = module.trim_start().split(['.', ' ', '\t']).next().unwrap_or_default();
        package == "sys" || STATELESS.contains(&package)
    };
    // An f-string holds code, so strings are searched too.
    modules.all(is_stateless) && !regex(ESCAPES).is_match(&source.text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::languages::python::PYTHON;

    #[test]
    fn only_a_program_with_no_state_outside_itself_shares() {
        for (text, expected) in [
            ("import sys, math as m\nfrom collections.abc import os # import os", true),
            ("print(input())", true),
            ("import sys, random", false),
            ("if 1: import sys; import os", false),
            ("def f():\n    from threading import Thread", false),
            ("import sys, \\\n os", false),
            ("from . import math", false),
            ("f'{__import__(name)}'", false),
        ] {
            assert_eq!(can_share(&Source::new(text, PYTHON.quoting)), expected, "{text}");
        }
    }
}
