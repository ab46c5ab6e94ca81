//! Finds a source's comments and strings. Each language's forms of them are data.

use std::ops::Range;

use regex_lite::Regex;

/// A language's forms of comment and string. Of two that start at one place, the first counts.
pub(crate) type Quoting = &'static [Form];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Form {
    /// A pattern. If it has a group named `at`, the form starts there.
    open: &'static str,
    /// `$1` and `$2` are groups of `open`. If it is empty, `open` has matched the whole.
    close: &'static str,
    is_comment: bool,
    nests: bool,
    has_escapes: bool,
    /// Without a close, it ends with its line.
    is_one_line: bool,
    /// What starts a piece of code inside it. That ends with the matching bracket.
    code: Option<&'static str>,
}

/// A comment, or a string or a piece of one.
#[derive(Debug)]
pub(crate) struct Region {
    pub(crate) range: Range<usize>,
    pub(crate) is_comment: bool,
}

const fn raw(open: &'static str, close: &'static str) -> Form {
    let (is_comment, nests, has_escapes, is_one_line) = (false, false, false, false);
    Form { open, close, is_comment, nests, has_escapes, is_one_line, code: None }
}

const fn long(quote: &'static str) -> Form {
    Form { has_escapes: true, ..raw(quote, quote) }
}

const fn short(quote: &'static str) -> Form {
    Form { is_one_line: true, ..long(quote) }
}

const SLASHES: Form = Form { is_comment: true, ..raw("//.*", "") };
const BLOCK: Form = Form { is_comment: true, ..raw(r"/\*", "*/") };
const NESTING_BLOCK: Form = Form { nests: true, ..BLOCK };
/// A lone quote is a lifetime, a label, or a separator of digits.
const CHARACTER: Form = raw(r"'(?:\\.[^'\n]{0,8}|[^'\\\n])'", "");
const TRIPLE: &str = r#"""""#;

macro_rules! regex_literal {
    () => {
        r"(?<at>/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^*/\\\[\n])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\[\n])*/)"
    };
}

pub(crate) const C: Quoting = &[
    SLASHES,
    BLOCK,
    raw(r#"\b(?:u8|[uUL])?R"([^\s()]{0,16})\("#, r#")${1}""#),
    short("\""),
    CHARACTER,
];
pub(crate) const JAVA: Quoting = &[SLASHES, BLOCK, long(TRIPLE), short("\""), CHARACTER];
pub(crate) const GO: Quoting = &[SLASHES, BLOCK, raw("`", "`"), short("\""), CHARACTER];
pub(crate) const RUST: Quoting =
    &[SLASHES, NESTING_BLOCK, raw(r#"\b[bc]?r(#*)""#, r#""$1"#), long("\""), CHARACTER];
pub(crate) const KOTLIN: Quoting = &[
    SLASHES,
    NESTING_BLOCK,
    Form { code: Some("${"), ..raw(TRIPLE, TRIPLE) },
    Form { code: Some("${"), ..short("\"") },
    CHARACTER,
];
pub(crate) const SWIFT: Quoting = &[
    SLASHES,
    NESTING_BLOCK,
    raw(r#"(#+)("""|")"#, "$2$1"),
    Form { code: Some(r"\("), ..long(TRIPLE) },
    Form { code: Some(r"\("), ..short("\"") },
];
pub(crate) const JAVASCRIPT: Quoting = &[
    SLASHES,
    BLOCK,
    Form { code: Some("${"), ..long("`") },
    short("\""),
    short("'"),
    // A slash starts a regular expression only where it cannot divide.
    raw(concat!(r"(?:[=(,:;&|?{\[]|=>|[^\w)\]]!|\breturn)\s*", regex_literal!()), ""),
    // Elsewhere, as after `if (a)`, its method shows what it is.
    raw(concat!(regex_literal!(), r"[dgimsuvy]*\s*\.(?:test|exec)\("), ""),
];
pub(crate) const PYTHON: Quoting = &[
    Form { is_comment: true, ..raw("#.*", "") },
    long(TRIPLE),
    long("'''"),
    short("\""),
    short("'"),
];

/// All of a text's comments and strings, in order.
pub(crate) fn regions(text: &str, quoting: Quoting) -> Vec<Region> {
    let compile = |form: &Form| Regex::new(form.open).expect("the patterns are our own");
    let patterns: Vec<_> = quoting.iter().map(compile).collect();
    let mut next: Vec<_> = patterns.iter().map(|pattern| pattern.captures(text)).collect();
    // The strings whose code we are in, each with its close and how many brackets are open.
    let mut outer: Vec<(&Form, String, usize)> = Vec::new();
    let (mut regions, mut at) = (Vec::new(), 0);
    loop {
        for (found, pattern) in next.iter_mut().zip(&patterns) {
            if found.as_ref().and_then(|found| found.get(0)).is_some_and(|old| old.start() < at) {
                *found = pattern.captures_at(text, at);
            }
        }
        let openings = next.iter().zip(quoting).filter_map(|(found, form)| {
            let found = found.as_ref()?;
            Some((found.name("at").or(found.get(0))?.range(), form, found))
        });
        let opening = openings.min_by_key(|(range, ..)| range.start);
        let code = at..opening.as_ref().map_or(text.len(), |(range, ..)| range.start);
        let resumed = outer.last_mut().and_then(|(.., depth)| last_bracket(text, code, depth));
        let (opened, form, close) = if let Some(bracket) = resumed
            && let Some((form, close, _)) = outer.pop()
        {
            (bracket..bracket + 1, form, close)
        } else if let Some((range, form, found)) = opening {
            let mut close = String::new();
            found.expand(form.close, &mut close);
            (range, form, close)
        } else {
            return regions;
        };
        let (end, is_closed) = form.end(text, opened.end, &close);
        outer.extend((!is_closed).then_some((form, close, 1)));
        regions.push(Region { range: opened.start..end, is_comment: form.is_comment });
        at = end;
    }
}

impl Form {
    /// Where it ends, and false if that is only because a piece of code starts.
    fn end(&self, text: &str, mut at: usize, close: &str) -> (usize, bool) {
        let (bytes, mut depth) = (text.as_bytes(), 1);
        while let Some(rest @ [first, ..]) = bytes.get(at..) {
            if rest.starts_with(close.as_bytes()) {
                (at, depth) = (at + close.len(), depth - 1);
                if depth == 0 {
                    return (at, true);
                }
            } else if let Some(code) = self.code.filter(|code| rest.starts_with(code.as_bytes())) {
                return (at + code.len(), false);
            } else if self.is_one_line && *first == b'\n' {
                return (at, true);
            } else if self.nests && rest.starts_with(b"/*") {
                (at, depth) = (at + 2, depth + 1);
            } else {
                at += if self.has_escapes && *first == b'\\' { 2 } else { 1 };
            }
        }
        (text.len(), true)
    }
}

/// The bracket in a range of code that brings the depth to zero.
fn last_bracket(text: &str, code: Range<usize>, depth: &mut usize) -> Option<usize> {
    code.into_iter().find(|&at| {
        match text.as_bytes()[at] {
            b'(' | b'{' => *depth += 1,
            b')' | b'}' => *depth -= 1,
            _ => {}
        }
        *depth == 0
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_is_left() {
        for (quoting, text, code) in [
            (C, "a R\"x(\n)\" {)x\" b '\"' 1'000 \"\\\"//\" /* \" */ c // d", "a b 1'000 c"),
            (C, "a \"open\nb /* open", "a b"),
            (RUST, "a<'b> r#\"\"{\"# /* /* */ } */ \"x\ny\" '\\'' c", "a<'b> c"),
            (GO, "a `\\` b '`' c", "a b c"),
            (JAVA, "a \"\"\"\n\" { \\\"\"\" \"\"\" b", "a b"),
            (KOTLIN, "a \"x ${f(\"}\")} y\" \"\"\"\\\"\"\" b", "a f( ) b"),
            (SWIFT, "a #\"\\\"# \"\\(f(\")\")) {\" b", "a f( ) b"),
            (JAVASCRIPT, "a `x ${ {k: `${b}`} } await` 'it\\'s' c", "a {k: b } c"),
            (
                JAVASCRIPT,
                "a.split(/['\"/]/); b / c / d; e = /*x*/ 1",
                "a.split( ); b / c / d; e = 1",
            ),
            (
                JAVASCRIPT,
                "if (f('a')) /[`'{]/i.test(s); (b) / 2 / 1",
                "if (f( )) i.test(s); (b) / 2 / 1",
            ),
            (PYTHON, "a '''\n'#''' '#' b # é'\nc \"\\é\"", "a b c"),
        ] {
            let mut left = text.to_owned();
            for region in regions(text, quoting).into_iter().rev() {
                left.replace_range(region.range, " ");
            }
            assert_eq!(left.split_whitespace().collect::<Vec<_>>().join(" "), code, "{text}");
        }
    }
}
