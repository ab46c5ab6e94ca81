//! Finds the functions that a source defines, with the text of their parameters and results.

use std::ops::Range;

use crate::source::{Source, headers, regex};

/// How a language defines a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// `int f(int a) {`, with arrays as pointers and sizes.
    C,
    /// `int f(vector<int> a) {`
    TypeFirst,
    /// `fn f(a: i32) -> i32 {`, with `fun` or `func` too.
    Keyword,
    /// The same, with a label before a name, and `[Int]` for an array.
    Swift,
    /// `func f(a, b int) int {`
    Go,
    /// `function f(a: number): number {`, a method, or a variable that holds a function.
    Script,
    /// `def f(a: int) -> int:`
    Python,
}

#[derive(Debug)]
pub(crate) struct Function {
    pub(crate) name: String,
    /// The class that it is a method of.
    pub(crate) owner: Option<String>,
    pub(crate) parameters: Vec<String>,
    pub(crate) result: String,
    /// From the start of its name's line to its body.
    pub(crate) head: Range<usize>,
    pub(crate) body: Range<usize>,
    pub(crate) is_private: bool,
}

const CONTROL: [&str; 9] =
    ["if", "for", "while", "switch", "catch", "try", "synchronized", "function", "constexpr"];

/// Leaves out those that are inside another.
pub(crate) fn functions(source: &Source, style: Style) -> Vec<Function> {
    // Each ends with the bracket that opens the parameters, and has a group for the name.
    let start = regex(match style {
        Style::C | Style::TypeFirst => r"\b(?<name>\w+)\s*\(",
        Style::Keyword | Style::Swift => r"\b(?:fn|fun|func)\s+(?<name>\w+)\s*(?:<[^(]*>)?\(",
        Style::Go => r"\bfunc\s*(?:\([^)]*?(?<owner>\w+)\))?\s*(?<name>\w+)\s*\(",
        Style::Script => {
            r"(?:\b(?<owner>\w+)\.prototype\.)?\b(?<name>\w+)\s*(?:=\s*(?:function\s*\w*\s*)?)?\("
        }
        Style::Python => r"\bdef\s+(?<name>\w+)\s*\(",
    });
    // What may stand between the parameters and the body.
    let rest = regex(match style {
        Style::C | Style::TypeFirst => r"\A\s*(?:->(?<result>[^{;]*)|:[^{;]*|[\w\s,.]*)\{",
        Style::Keyword | Style::Swift | Style::Go => r"\A\s*(?:->|:)?(?<result>[^{=;]*)[{=]",
        Style::Script => r"\A\s*(?::(?<result>[^{=;]*))?(?:=>\s*\{?|\{)",
        Style::Python => r"\A\s*(?:->(?<result>[^:]*))?:",
    });
    let code = source.code();
    // A Python hint may be in quotes.
    let typed = if style == Style::Python { unquoted(source, &code) } else { code.clone() };
    let mut found: Vec<Function> = Vec::new();
    for start in start.captures_iter(&code) {
        let (Some(name), Some(whole)) = (start.name("name"), start.get(0)) else { continue };
        let is_inside = found.last().is_some_and(|last| name.start() < last.body.end);
        if is_inside || CONTROL.contains(&name.as_str()) {
            continue;
        }
        let close = closing(&code, whole.end() - 1);
        let Some(rest) = typed.get(close + 1..).and_then(|after| rest.captures(after)) else {
            continue;
        };
        let (line, opening) = (line_start(&code, name.start()), close + 1 + rest[0].len());
        let before = code[..whole.start()].rsplit([';', '{', '}']).next().unwrap_or_default();
        let before = before.trim_end().lines().last().unwrap_or_default();
        let result = match rest.name("result") {
            None if matches!(style, Style::C | Style::TypeFirst) => before,
            result => result.map_or("", |result| result.as_str()),
        };
        let (owner, end) = match style {
            Style::Python => indented(&code, line, opening),
            _ if code[..opening].ends_with('{') => {
                (owner(&code, whole.start()), closing(&code, opening - 1))
            }
            _ => (
                owner(&code, whole.start()),
                opening + code[opening..].lines().next().map_or(0, str::len),
            ),
        };
        found.push(Function {
            name: name.as_str().to_owned(),
            owner: start.name("owner").map(|owner| owner.as_str().to_owned()).or(owner),
            parameters: split(&typed[whole.end()..close]),
            result: result.trim().to_owned(),
            head: line..opening,
            body: opening..end,
            is_private: name.as_str().starts_with('_')
                || code[line..name.start()].contains("private "),
        });
    }
    found
}

/// The code, with each string that is one word put back without its quotes.
fn unquoted(source: &Source, code: &str) -> String {
    let mut code = code.to_owned();
    for word in source.quoted(r#"["'](\w[\w\[\]]*)["']"#) {
        code.replace_range(word.clone(), &source.text[word]);
    }
    code
}

fn line_start(code: &str, place: usize) -> usize {
    code[..place].rfind('\n').map_or(0, |end| end + 1)
}

/// The bracket that closes the one at a place, or else the end.
fn closing(code: &str, open: usize) -> usize {
    let mut depth = 0;
    let length = code[open..].bytes().position(|byte| {
        depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
        depth == 0
    });
    length.map_or(code.len(), |length| open + length)
}

fn owner(code: &str, place: usize) -> Option<String> {
    let header = &code[headers(code, place).pop()?];
    let named = regex(r"(?s).*\b(?:class|struct|enum|object|extension|impl(?:.* for)?)\s+(\w+)");
    Some(named.captures(header)?[1].to_owned())
}

/// The class around a Python function, and the end of its body.
fn indented(code: &str, line: usize, opening: usize) -> (Option<String>, usize) {
    let depth = code[line..].len() - code[line..].trim_start().len();
    let outside = regex(&format!(r"\n[ \t]{{0,{depth}}}[^\s)\]}}]"));
    let end = outside.find_at(code, opening).map_or(code.len(), |found| found.start());
    let class =
        regex(r"(?m)^class (\w+)").captures_iter(&code[..line]).last().filter(|_| depth > 0);
    (class.map(|found| found[1].to_owned()), end)
}

/// At the commas that are inside no bracket.
fn split(list: &str) -> Vec<String> {
    let mut depth = 0;
    let parts = list.split(|letter| {
        depth += i32::from("([{<".contains(letter)) - i32::from(")]}>".contains(letter));
        depth == 0 && letter == ','
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).map(str::to_owned).collect()
}
