//! Finds things in a solution without a parser for each language.

use std::collections::BTreeSet;
use std::ops::Range;

use regex_lite::Regex;

use crate::quoting::{self, Quoting, Region};
use crate::runner::Leniency;

/// Web pages put these where the code had a space, and these where it had nothing.
const WIDE: &str = "[\u{a0}\u{2000}-\u{200a}\u{202f}\u{205f}\u{3000}]";
const HIDDEN: &str = "[\u{ad}\u{200b}-\u{200f}\u{2060}\u{feff}]";

/// A solution's text. Edits keep its line numbers, so that messages point into the user's file.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) text: String,
    quoting: Quoting,
}

/// Where a function is defined.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Definition {
    /// The classes, namespaces or modules around it, outermost first.
    pub(crate) scopes: Vec<Scope>,
    pub(crate) name: String,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Scope {
    pub(crate) name: String,
    pub(crate) is_type: bool,
}

impl Source {
    pub(crate) fn new(text: &str, quoting: Quoting) -> Self {
        Self { text: text.replace("\r\n", "\n").replace('\r', "\n"), quoting }
    }

    /// Another text in the same language.
    pub(crate) fn with(&self, text: String) -> Self {
        Self { text, ..*self }
    }

    /// Without the invisible characters that come with code from a web page. Strings keep theirs.
    pub(crate) fn cleaned(mut self) -> (Self, Option<Leniency>) {
        if self.text.is_ascii() {
            return (self, None);
        }
        let (code, mut first) = (self.code(), None);
        let pattern = regex(&format!("({WIDE})|{HIDDEN}"));
        for found in pattern.captures_iter(&code).collect::<Vec<_>>().into_iter().rev() {
            let Some(whole) = found.get(0) else { continue };
            self.text.replace_range(whole.range(), if found.get(1).is_some() { " " } else { "" });
            first = whole.as_str().chars().next().map(|character| (character, whole.start()));
        }
        let invisible =
            |(character, at)| Leniency::Invisible { character, line: line_at(&code, at) };
        (self, first.map(invisible))
    }

    /// Where a pattern's first group is, for a pattern that looks into strings. Each match starts in
    /// code, or with a string's opening quote.
    pub(crate) fn quoted(&self, pattern: &str) -> Vec<Range<usize>> {
        let regions = quoting::regions(&self.text, self.quoting);
        let (pattern, mut at, mut groups) = (regex(pattern), 0, Vec::new());
        while let Some(found) = pattern.captures_at(&self.text, at) {
            let Some(whole) = found.get(0) else { break };
            let hides = |Region { range, is_comment }: &&Region| {
                range.contains(&whole.start()) && (*is_comment || range.start < whole.start())
            };
            at = regions.iter().find(hides).map(|region| region.range.end).unwrap_or_else(|| {
                groups.push(found.iter().skip(1).flatten().next().unwrap_or(whole).range());
                whole.end()
            });
        }
        groups
    }

    /// Replaces what [`Self::quoted`] finds.
    pub(crate) fn replace_quoted(mut self, pattern: &str, replacement: &str) -> Self {
        for range in self.quoted(pattern).into_iter().rev() {
            self.text.replace_range(range, replacement);
        }
        self
    }

    /// The first group of each match that is outside comments, strings and all braces.
    pub(crate) fn groups_at_top(&self, pattern: &str) -> BTreeSet<String> {
        let (code, pattern) = (self.code(), regex(pattern));
        let groups =
            pattern.captures_iter(&code).filter_map(|found| found.iter().skip(1).flatten().next());
        let groups = groups.filter(|group| headers(&code, group.start()).is_empty());
        groups.map(|group| group.as_str().to_owned()).collect()
    }

    /// The first group of each match that is outside comments and strings.
    pub(crate) fn groups(&self, pattern: &str) -> BTreeSet<String> {
        let (code, mut groups) = (self.code(), BTreeSet::new());
        for found in regex(pattern).captures_iter(&code) {
            groups.extend(
                found.iter().skip(1).flatten().next().map(|group| group.as_str().to_owned()),
            );
        }
        groups
    }

    /// Whether a pattern occurs outside comments and strings.
    pub(crate) fn has(&self, pattern: &str) -> bool {
        regex(pattern).is_match(&self.code())
    }

    /// Whether a pattern occurs outside comments, strings and `async` functions.
    pub(crate) fn has_outside_async(&self, pattern: &str) -> bool {
        let code = self.code();
        let is_async = |header: Range<usize>| code[header].contains("async");
        regex(pattern).find_iter(&code).any(|found| {
            let statement = code[..found.start()].rsplit([';', '\n']).next().unwrap_or_default();
            !statement.contains("async") && !headers(&code, found.start()).into_iter().any(is_async)
        })
    }

    /// Replaces each match that is outside comments, strings and all braces.
    pub(crate) fn replace_at_top(mut self, pattern: &str, replacement: &str) -> Self {
        let code = self.code();
        let found: Vec<_> = regex(pattern).find_iter(&code).map(|found| found.range()).collect();
        for range in found.into_iter().rev().filter(|range| headers(&code, range.start).is_empty())
        {
            let lines = "\n".repeat(code[range.clone()].matches('\n').count());
            self.text.replace_range(range, &(lines + replacement));
        }
        self
    }

    /// Spells the letters that are not ASCII as `U` and their number, outside comments and strings.
    pub(crate) fn with_ascii_names(mut self) -> Self {
        let code = self.code();
        // What is left of a CP949 name may be any character.
        let is_lossy = code.contains('\u{fffd}');
        let is_letter = |letter: char| !letter.is_ascii() && (letter.is_alphabetic() || is_lossy);
        for (at, letter) in code.char_indices().rev().filter(|&(_, letter)| is_letter(letter)) {
            let spelling = format!("U{:04X}", u32::from(letter));
            self.text.replace_range(at..at + letter.len_utf8(), &spelling);
        }
        self
    }

    /// Finds a function whose name is the pattern's first group, in `Solution` if it is there.
    pub(crate) fn definition(&self, pattern: &str) -> Option<Definition> {
        self.find(
            pattern,
            r"\b(class|struct|enum|interface|record|impl|namespace|mod)\s+(\w+)[^()]*$",
        )
    }

    /// The same, in a language without semicolons, where much else may stand before a type's name.
    pub(crate) fn member(&self, pattern: &str) -> Option<Definition> {
        let named = r"(?s).*\b(class|struct|enum|object|extension)\b[ \t]*(\w+|`[^`]+`)?";
        self.find(pattern, named)
    }

    fn find(&self, pattern: &str, named: &str) -> Option<Definition> {
        let (code, named) = (self.code(), regex(named));
        let scope = |header: Range<usize>| {
            let found = named.captures(&code[header])?;
            Some(Scope {
                // Only Kotlin's companion objects go without a name.
                name: found.get(2).map_or("Companion", |name| name.as_str()).to_owned(),
                is_type: !matches!(&found[1], "namespace" | "mod"),
            })
        };
        let pattern = regex(pattern);
        let is_balanced = self.is_balanced();
        let definitions = pattern.captures_iter(&code).filter_map(|found| {
            let name = found.get(1)?;
            let around = headers(&code, name.start());
            let scopes: Vec<_> = around.iter().cloned().filter_map(scope).collect();
            // Inside any other kind of braces it is a call, unless a brace is missing. The compiler
            // then knows best where.
            let is_call = scopes.len() < around.len();
            let definition = Definition { scopes, name: name.as_str().to_owned() };
            (!is_call || !is_balanced).then_some((is_call, definition))
        });
        let best = definitions.min_by_key(|(is_call, definition)| {
            (*is_call, definition.scopes.last().is_none_or(|scope| scope.name != "Solution"))
        });
        best.map(|(_, definition)| definition)
    }

    pub(crate) fn is_balanced(&self) -> bool {
        let code = self.code();
        code.matches('{').count() == code.matches('}').count()
    }

    /// The text with comments and strings blanked, byte for byte.
    pub(crate) fn code(&self) -> String {
        self.filled(' ')
    }

    /// The text with comments blanked and strings filled, byte for byte.
    pub(crate) fn filled(&self, filler: char) -> String {
        let (mut code, text) = (String::with_capacity(self.text.len()), &self.text);
        for Region { range, is_comment } in quoting::regions(text, self.quoting) {
            code += &text[code.len()..range.start];
            let filler = if is_comment { ' ' } else { filler };
            code.extend(text[range].bytes().map(|byte| if byte == b'\n' { '\n' } else { filler }));
        }
        let rest = &text[code.len()..];
        code + rest
    }
}

impl Definition {
    /// The names of its scopes, each followed by the separator.
    pub(crate) fn prefix(&self, separator: &str) -> String {
        self.scopes.iter().flat_map(|scope| [&scope.name, separator]).collect()
    }

    pub(crate) fn is_in_type(&self) -> bool {
        self.scopes.last().is_some_and(|scope| scope.is_type)
    }
}

pub(crate) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns are our own")
}

/// From 1.
pub(crate) fn line_at(text: &str, place: usize) -> usize {
    text[..place].matches('\n').count() + 1
}

/// The text before each brace that is open at a place.
pub(crate) fn headers(code: &str, place: usize) -> Vec<Range<usize>> {
    let (mut open, mut start) = (Vec::new(), 0);
    for (index, mark) in code[..place].match_indices(['{', '}', ';']) {
        match mark {
            "{" => open.push(start..index),
            "}" => drop(open.pop()),
            _ => {}
        }
        start = index + 1;
    }
    open
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn definitions_are_told_from_calls_comments_and_strings() {
        for (text, expected) in [
            ("int f() {}", Some("f")),
            ("// class A {\nchar c = '{'; class B : C { auto s = \"}\"; int f(); };", Some("B.f")),
            ("int main() { f(); } namespace n { struct S { int f(); }; }", Some("n.S.f")),
            ("class Old { int f(); }; class Solution { int f(); };", Some("Solution.f")),
            ("struct Node *g() { return f(); }", None),
            ("impl<'a> X<'a> { } /* é */ impl Solution { fn f() {} }", Some("Solution.f")),
        ] {
            let found = Source::new(text, quoting::C).definition(r"\b(f)\(");
            assert_eq!(
                found.map(|found| found.prefix(".") + &found.name).as_deref(),
                expected,
                "{text}"
            );
        }
    }

    #[test]
    fn edits_keep_lines_and_leave_the_inside_alone() {
        let source =
            Source::new("package\r\n a; // package b;\r\nclass C { package d; }", quoting::JAVA);
        let edited = source.replace_at_top(r"package\s+\w+;", "");
        assert_eq!(edited.text, "\n // package b;\nclass C { package d; }");
    }
}
