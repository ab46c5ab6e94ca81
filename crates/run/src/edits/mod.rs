//! Small changes to a source, such as `<` to `<=`. One that mends a failure shows its line.
//!
//! An edit is a guess from tokens alone, and may not even compile. Only runs say whether it helps.

mod python;
pub(crate) mod switched;
mod variables;

use std::ops::Range;

use crate::source::{Source, regex};
use variables::Variable;

/// A longer source has more edits than there is time to try.
const MAX_BYTES: usize = 12_000;
/// A variable may stand in for another if it is named within so many bytes.
const NEAR: usize = 400;
const TOKEN: &str = r"\d[\w.]*|\w+|//=?|\*\*|<<=?|>>=?|[-+*/%<>=!&|^]=|\+\+|--|&&|\|\||->|\S";
const SWAPS: [(&str, &[&str]); 22] = [
    ("<", &["<=", ">", "!="]),
    ("<=", &["<", ">=", "=="]),
    (">", &[">=", "<", "!="]),
    (">=", &[">", "<=", "=="]),
    ("==", &["!=", "<=", ">="]),
    ("!=", &["==", "<", ">"]),
    ("+", &["-", "*"]),
    ("-", &["+"]),
    ("*", &["+"]),
    ("=", &["+="]),
    ("+=", &["-=", "="]),
    ("-=", &["+=", "="]),
    ("++", &["--"]),
    ("--", &["++"]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("min", &["max"]),
    ("max", &["min"]),
    ("break", &["continue"]),
    ("continue", &["break"]),
    ("and", &["or"]),
    ("or", &["and"]),
];

/// One change to one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// From 1.
    pub line: usize,
    /// How far-fetched it is, from 0. Each rank has several times the edits of the last.
    pub rank: u8,
    range: Range<usize>,
    text: String,
}

/// How a language runs edits without a build for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Editor {
    /// A warm Python reads its file anew for each run.
    Reloaded,
    /// One build in C or C++ holds them all.
    Switched { has_globals: bool },
}

/// What a language adds to the edits that all have.
struct Syntax {
    swaps: &'static [(&'static str, &'static [&'static str])],
    /// Values with which a search for a minimum or a maximum may start.
    extremes: &'static [&'static str],
    variables: fn(&str) -> Vec<Variable>,
}

impl Edit {
    fn new(code: &str, rank: u8, range: Range<usize>, text: impl Into<String>) -> Self {
        Self { line: crate::source::line_at(code, range.start), rank, range, text: text.into() }
    }

    /// The part of a text that holds this edit, with the edit made.
    pub(crate) fn applied(&self, text: &str, part: Range<usize>) -> String {
        [&text[part.start..self.range.start], &self.text, &text[self.range.end..part.end]].concat()
    }
}

impl Editor {
    pub(crate) fn edits(self, source: &Source) -> Vec<Edit> {
        match self {
            _ if source.text.len() > MAX_BYTES => Vec::new(),
            Self::Reloaded => python::edits(source),
            Self::Switched { has_globals } => switched::edits(source, has_globals),
        }
    }
}

/// The edits that replace one token, or exchange two.
fn of_tokens(code: &str, syntax: &Syntax) -> Vec<Edit> {
    let tokens: Vec<_> = regex(TOKEN).find_iter(code).collect();
    let (variables, mut edits) = ((syntax.variables)(code), Vec::new());
    let word = |index: usize| tokens.get(index).map_or("", |token| token.as_str());
    for (index, token) in tokens.iter().enumerate() {
        let (before, own, after) = (word(index.wrapping_sub(1)), token.as_str(), word(index + 1));
        let mut add = |rank, text: &str| edits.push(Edit::new(code, rank, token.range(), text));
        for (_, swaps) in SWAPS.iter().chain(syntax.swaps).filter(|(old, _)| *old == own) {
            swaps.iter().for_each(|text| add(0, text));
        }
        if let Ok(number) = own.parse::<u32>().map(i64::from) {
            [number - 1, number + 1].iter().for_each(|other| add(0, &format!("({other})")));
            if number == 1 {
                add(0, "(-1)");
            }
            let is_start = ["=", "[", "-", ","].contains(&before);
            syntax.extremes.iter().filter(|_| is_start).for_each(|text| add(1, text));
        }
        let visible = |name| variables::visible(&variables, name, token.start());
        let Some(variable) = visible(own).filter(|_| ![".", "->"].contains(&before)) else {
            continue;
        };
        let is_written = ["=", "+=", "-=", "*=", "/=", "//=", "%=", "++", "--"].contains(&after)
            || ["++", "--", "&", ">>", "for"].contains(&before);
        if variable.is_number && !is_written {
            ["+", "-"].iter().for_each(|sign| add(1, &format!("({own} {sign} 1)")));
        }
        let mut others: Vec<_> =
            tokens.iter().map(|other| (other.start().abs_diff(token.start()), other)).collect();
        others.retain(|(distance, _)| *distance <= NEAR);
        others.sort_by_key(|(distance, _)| *distance);
        let mut seen = vec![own];
        for name in others.into_iter().map(|(_, other)| other.as_str()) {
            if !seen.contains(&name) && visible(name).is_some_and(|it| it.kind == variable.kind) {
                add(if seen.len() <= 2 { 1 } else { 2 }, name);
                seen.push(name);
            }
        }
        // As in `a[x][y]` for `a[y][x]`.
        let next = tokens[index + 1..].iter().take(3).find(|next| visible(next.as_str()).is_some());
        if let Some(next) = next.filter(|next| seen[1..].contains(&next.as_str()))
            && let between = &code[token.end()..next.start()]
            && !between.contains(['\n', '"'])
        {
            let text = format!("{}{between}{own}", next.as_str());
            edits.push(Edit::new(code, 1, token.start()..next.end(), text));
        }
    }
    edits
}
