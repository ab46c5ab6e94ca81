//! Puts all the edits of a C or C++ source into one program, which reads from a file which to make.
//!
//! `if (a < b)` becomes `if (EDIT == 1 ? !!(a <= b) : EDIT == 2 ? !!(a > b) : !!(a < b))`. Each
//! variant has a line of its own, so a compiler's errors name those that must be left out.

use std::ops::Range;

use super::{Edit, Syntax, of_tokens, variables};
use crate::marks::closing;
use crate::source::{Source, headers, regex};

/// It holds the number of the edit, from 1.
pub(crate) const FILE: &str = "gridjudge-edit";
/// Its type is one that no solution makes a macro of.
const DECLARATION: &str = "extern short gridjudge_edit;";
const EDIT: &str = "gridjudge_edit";
const DEFINITION: &str = r#"
#include <stdio.h>
short gridjudge_edit;
__attribute__((constructor(101))) static void gridjudge_choose(void) {
    FILE *gridjudge_file = fopen("gridjudge-edit", "r");
    if (gridjudge_file && fscanf(gridjudge_file, "%hd", &gridjudge_edit) != 1) gridjudge_edit = 0;
}
"#;
/// More would take the compiler too long.
const MAX_EDITS: usize = 1200;
const SYNTAX: Syntax = Syntax {
    swaps: &[
        ("/", &["%"]),
        ("%", &["/"]),
        ("=", &["=="]),
        ("==", &["="]),
        ("!", &[""]),
        ("true", &["false"]),
        ("false", &["true"]),
        ("lower_bound", &["upper_bound"]),
        ("upper_bound", &["lower_bound"]),
    ],
    extremes: &["2000000000", "(-2000000000)"],
    variables: variables::of_c,
};

/// A part of the source that can be exchanged while the program runs.
struct Unit {
    range: Range<usize>,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// With its semicolon.
    Statement,
    Condition,
    Value,
    /// An expression whose value is not used.
    Effect,
}

/// Only C++ can compute the first value of a global while it runs.
pub(super) fn edits(source: &Source, has_globals: bool) -> Vec<Edit> {
    let code = source.filled('"');
    let (all, mut edits) = (of_tokens(&code, &SYNTAX), Vec::new());
    let template = regex(r"\w<[\w\s,:<]*>+\s*[({:]");
    for Unit { range, kind } in units(&code) {
        if !has_globals
            && headers(&code, range.start).iter().all(|it| code[it.clone()].contains('='))
        {
            continue;
        }
        let has_template = template.is_match(&code[range.clone()]);
        let is_bracket = |edit: &Edit| has_template && "<>".contains(&code[edit.range.clone()]);
        let is_inside =
            |edit: &Edit| range.start <= edit.range.start && edit.range.end <= range.end;
        let own = all.iter().filter(|edit| is_inside(edit) && !is_bracket(edit));
        edits.extend(own.cloned());
        // A function that runs off its end may do anything.
        if kind == Kind::Statement && !code[range.clone()].starts_with("return") {
            edits.push(Edit::new(&code, 1, range, ";"));
        }
    }
    edits.sort_by_key(|edit| edit.rank);
    edits.truncate(MAX_EDITS);
    edits
}

pub(crate) fn rewrite(source: &Source, edits: &[Edit]) -> String {
    let code = source.filled('"');
    let blanked = source.text.bytes().zip(code.bytes());
    let blanked = blanked.map(|(own, code)| if code.is_ascii_whitespace() { b' ' } else { own });
    // It has no comment and no line break.
    let flat = String::from_utf8_lossy(&blanked.collect::<Vec<_>>()).into_owned();
    let mut text = source.text.clone();
    for Unit { range, kind } in units(&code).into_iter().rev() {
        let cast = match kind {
            Kind::Condition => "!!",
            Kind::Effect => "(void)",
            _ => "",
        };
        let own = (1..).zip(edits).filter(|(_, edit)| range.contains(&edit.range.start));
        let variant = |(number, edit): (usize, &Edit)| match edit.applied(&flat, range.clone()) {
            edited if kind == Kind::Statement => {
                format!("\nif ({EDIT} == {number}) {{ {edited} }} else /*@{number}*/")
            }
            edited => format!("\n{EDIT} == {number} ? {cast}({edited}) : /*@{number}*/"),
        };
        let (variants, original) = (own.map(variant).collect::<String>(), &flat[range.clone()]);
        let whole = match kind {
            _ if variants.is_empty() => continue,
            Kind::Statement => format!("{{{variants}\n{original} }}"),
            _ => format!("({variants}\n{cast}({original}))"),
        };
        text.replace_range(range, &whole);
    }
    // Any code before the first `#include` would keep a precompiled header from being used.
    let include = regex(r"(?m)^[ \t]*#[ \t]*include.*");
    match include.is_match(&code) {
        true => format!("{}{DEFINITION}", include.replace_all(&text, format!("$0\n{DECLARATION}"))),
        false => format!("{DECLARATION}\n{text}{DEFINITION}"),
    }
}

/// Leaves out the edits that stand on these lines of their rewritten source.
pub(crate) fn without(edits: Vec<Edit>, rewritten: &str, lines: &[usize]) -> Vec<Edit> {
    let named = (1..).zip(rewritten.lines()).filter(|(line, _)| lines.contains(line));
    let number = |text: &str| text.strip_suffix("*/")?.rsplit_once("/*@")?.1.parse().ok();
    let numbers: Vec<usize> = named.filter_map(|(_, text)| number(text)).collect();
    (1..).zip(edits).filter(|(number, _)| !numbers.contains(number)).map(|(_, edit)| edit).collect()
}

/// In their order. What is not plainly one is left out.
fn units(code: &str) -> Vec<Unit> {
    let skipped =
        regex(r"\A(?:\s+|[{};]|#(?:.*\\\n)*.*|(?:else|do)\b|(?:case\b[^:]*|\w+\s*):[^:])");
    let header = regex(r"\A(if|while|for|switch|[A-Za-z]+)\s*\(");
    let (mut at, mut depth, mut units) = (0, 0, Vec::new());
    while at < code.len() {
        if let Some(found) = skipped.find(&code[at..]) {
            let text = found.as_str();
            depth += i32::from(text == "{") - i32::from(text == "}");
            // A label is known by the character after its colon, which belongs to what follows.
            let is_label = !text.starts_with('#') && text.contains(':');
            at += if is_label { text.rfind(':').unwrap_or_default() + 1 } else { text.len() };
            continue;
        }
        if let Some(found) = header.captures(&code[at..]).filter(|found| &found[1] != "return")
            && let Some(end) = closing(code, at + found[0].len(), &[')'])
            && (["if", "while", "for"].contains(&&found[1])
                || code[end + 1..]
                    .trim_start()
                    .starts_with(|it: char| it == '{' || it.is_alphabetic()))
        {
            add_header(code, &found[1], at + found[0].len()..end, &mut units);
            at = end + 1;
            continue;
        }
        let Some(mut end) = closing(code, at, &[';', '{']) else { break };
        if code[at..end].trim_end().ends_with('=') || code[at..end].starts_with("return") {
            end = closing(code, at, &[';']).unwrap_or(code.len());
        }
        if code[end..].starts_with(';') && (depth > 0 || code[at..end].contains('=')) {
            add_statement(code, at..end, Kind::Statement, &mut units);
        }
        at = end;
    }
    units.retain(|unit| !code[unit.range.clone()].contains('#'));
    units
}

/// `inside` is what stands in the parentheses after a keyword, or after a macro such as `rep`.
fn add_header(code: &str, keyword: &str, inside: Range<usize>, units: &mut Vec<Unit>) {
    match (keyword, &split(code, inside.clone(), ';')[..]) {
        ("if" | "while", [test]) => add_statement(code, test.clone(), Kind::Condition, units),
        ("for", [start, test, step]) => {
            add_statement(code, start.clone(), Kind::Effect, units);
            add_statement(code, test.clone(), Kind::Condition, units);
            add_statement(code, step.clone(), Kind::Effect, units);
        }
        _ => {}
    }
}

/// Of a declaration, only the values can be exchanged.
fn add_statement(code: &str, range: Range<usize>, kind: Kind, units: &mut Vec<Unit>) {
    let text = code[range.clone()].trim();
    let declaration = regex(r"\A[\w:]+(?:\s*<[\w\s,:<>*]*>[\s*&]*|\s+[*&]*|[*&]+\s+)[\w\[]");
    // A constant may be the size of an array, unless it is a table itself.
    let constant = regex(r"\A(const\b[^{]*\z|(constexpr|static|using|typedef|template)\b)");
    if text.is_empty() || constant.is_match(text) {
        return;
    }
    if text.starts_with("return") || !declaration.is_match(text) {
        let end = range.end + usize::from(kind == Kind::Statement);
        return units.push(Unit { range: range.start..end, kind });
    }
    let value = regex(r#"\A[^=(\[]*=([^{"]+)\z|\A[^=(\[]*\(([^<{"=]+)\)\s*\z"#);
    let (table, number) = (regex(r"\A[^=(]*=\s*\{[-\d\s,{}]*\z"), regex(r"-?\d+"));
    for item in split(code, range, ',') {
        if table.is_match(&code[item.clone()]) {
            let start = item.start + code[item.clone()].find('=').unwrap_or_default();
            let numbers = number.find_iter(&code[start..item.end]);
            let ranges = numbers.map(|number| start + number.start()..start + number.end());
            units.extend(ranges.map(|range| Unit { range, kind: Kind::Value }));
        }
        let Some(found) = value.captures(&code[item.clone()]) else { continue };
        let Some(values) = found.get(1).or(found.get(2)) else { continue };
        let values = split(code, item.start + values.start()..item.start + values.end(), ',');
        units.extend(values.into_iter().map(|range| Unit { range, kind: Kind::Value }));
    }
}

/// At the separators that are inside no bracket.
fn split(code: &str, mut range: Range<usize>, separator: char) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    while let Some(end) = closing(&code[..range.end], range.start, &[separator]) {
        parts.push(range.start..end);
        range.start = end + 1;
    }
    parts.push(range);
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_can_be_exchanged_is_a_unit() {
        let code = "#define rep(i, n) \\\n for (;;)\nint g = 1, d[] = {1, 2};\nstruct S { public: int f(int n) {\n\
            const int k = 2; int a = n, b[3], c = f(a, 1); vector<int> v(n + 1, 0);\n\
            for (int i = 0; i < n; i++) if (a) b[i]++; else { break; }\n\
            rep(i, n) std::swap(a, c); switch (a) { case 1: f(2); } return {a}; } };";
        let units: Vec<_> = units(code).into_iter().map(|unit| code[unit.range].trim()).collect();
        let expected = "1|1|2|n|f(a, 1)|n + 1|0|0|i < n|i++|a|b[i]++;|break;|std::swap(a, c);|f(2);|return {a};";
        assert_eq!(units.join("|"), expected);
    }

    #[test]
    fn a_variable_gives_way_only_to_one_of_its_type_and_scope() {
        let text = "int n, a[9];\nvoid f(long k) { for (int i = 0; ;) {} int m; a[n] = k; int z; }";
        let edits = edits(&Source::new(text, crate::quoting::C), false);
        let of_n = edits.iter().filter(|edit| &text[edit.range.clone()] == "n");
        assert!(of_n.map(|edit| &edit.text).eq(["(n + 1)", "(n - 1)", "m"]));
    }
}
