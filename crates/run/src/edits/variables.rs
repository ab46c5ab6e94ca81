//! Which names are variables, and which of them could stand in for each other.

use std::ops::Range;

use crate::marks::closing;
use crate::source::regex;
use crate::trace::statement_end;

const PYTHON_KEYWORDS: [&str; 8] = ["self", "_", "not", "None", "True", "False", "int", "str"];
const C_TYPE: &str = concat!(
    r"\b((?:unsigned\s+)?(?:long\s+long(?:\s+int)?|long|int|ll|int64_t|size_t|double)\b",
    r"|(?:char|bool|string)\b|vector<[\w\s<>,:]*>)[\s&]*"
);

#[derive(Debug)]
pub(super) struct Variable {
    name: String,
    scope: Range<usize>,
    /// Those that can stand in for each other have the same.
    pub(super) kind: String,
    pub(super) is_number: bool,
}

/// The one that a name means at a place.
pub(super) fn visible<'a>(all: &'a [Variable], name: &str, at: usize) -> Option<&'a Variable> {
    all.iter().rev().find(|variable| variable.name == name && variable.scope.contains(&at))
}

/// Python declares nothing, so a name is taken for a number unless it is ever indexed or called.
pub(super) fn of_python(code: &str) -> Vec<Variable> {
    let bindings = regex(r"(?m)^[ \t]*([\w, ]+)=[^=]|\bfor\b([\w, ()]+?)\bin\b|\bdef \w+\(([^)]*)");
    let (name, mut variables) = (regex(r"(?:^|[,(])[ (]*(\w+)"), Vec::<Variable>::new());
    for binding in bindings.captures_iter(code) {
        let names = binding.iter().skip(1).flatten().next().map_or("", |names| names.as_str());
        for name in name.captures_iter(names).map(|found| found[1].to_owned()) {
            if !PYTHON_KEYWORDS.contains(&&*name) && variables.iter().all(|it| it.name != name) {
                let is_number = !regex(&format!(r"\b{name}[\[.(]|len\({name}\)")).is_match(code);
                let (scope, kind) = (0..code.len(), is_number.to_string());
                variables.push(Variable { name, scope, kind, is_number });
            }
        }
    }
    variables
}

/// Those of the usual types, in C and C++.
pub(super) fn of_c(code: &str) -> Vec<Variable> {
    let declarator = regex(r"\A\s*(\w+)\s*((?:\[[^\]]*\]\s*)*)([=,;:({)])");
    let mut variables = Vec::new();
    for found in regex(C_TYPE).captures_iter(code) {
        let mut start = found.get(0).map_or(0, |whole| whole.end());
        let type_name: String = found[1].split_whitespace().collect();
        let is_list = ["vector", "string"].iter().any(|list| type_name.starts_with(list));
        let scope_end = closing(code, start, &[')', '}']).map_or(Some(code.len()), |end| {
            if code[end..].starts_with(')') { statement_end(code, end + 1) } else { Some(end) }
        });
        while let Some(item) = declarator.captures(&code[start..])
            && (is_list || &item[3] != "(")
            && let Some(end) = closing(code, start, &[',', ';', ')'])
        {
            let kind = type_name.clone() + &"[]".repeat(item[2].matches('[').count());
            let is_number = !is_list && kind == type_name && !["char", "bool"].contains(&&*kind);
            let scope = end..scope_end.unwrap_or(end);
            variables.push(Variable { name: item[1].to_owned(), scope, kind, is_number });
            if !code[end..].starts_with(',') {
                break;
            }
            start = end + 1;
        }
    }
    variables
}
