//! One line → words, brackets and separators, without the code that wraps a pasted list.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Anything else. A quoted word comes without its quotes, and may be empty.
    Word,
    Open,
    Close,
    /// `,`, `;` or `|`.
    Separator(u8),
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) span: Range<usize>,
}

/// The tokens of `text[span]`, up to a comment.
pub(crate) fn tokens(text: &str, span: Range<usize>) -> impl Iterator<Item = Token> + Clone {
    let (line, mut at) = (&text[..span.end], span.start);
    std::iter::from_fn(move || {
        loop {
            let rest = line[at..].trim_ascii_start();
            let start = line.len() - rest.len();
            let (kind, length) = match *rest.as_bytes().first()? {
                b'#' | b'/' if is_comment(rest) => return None,
                b'[' | b'{' | b'(' => (Some(Kind::Open), 1),
                b']' | b'}' | b')' => (Some(Kind::Close), 1),
                byte @ (b',' | b';' | b'|') => (Some(Kind::Separator(byte)), 1),
                quote @ (b'"' | b'\'') => match rest[1..].find([quote as char, '[', '{']) {
                    Some(length) if rest.as_bytes()[length + 1] == quote => {
                        at = start + length + 2;
                        let inside = rest[1..=length].trim_ascii_start();
                        let start = at - 1 - inside.len();
                        let span = start..start + inside.trim_ascii_end().len();
                        return Some(Token { kind: Kind::Word, span });
                    }
                    _ => (None, 1),
                },
                _ => word(rest),
            };
            at = start + length;
            if let Some(kind) = kind {
                return Some(Token { kind, span: start..at });
            }
        }
    })
}

/// A spreadsheet's `#N/A` or `#REF!` is a broken cell, not a comment.
pub(crate) fn is_comment(text: &str) -> bool {
    let broken = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];
    text.starts_with("//")
        || (text.starts_with('#') && !broken.iter().any(|marker| text.starts_with(marker)))
}

/// Where the data starts after a label such as `Input: mat =` or `int a[2][2] =`.
pub(crate) fn after_label(line: &str) -> Option<usize> {
    let head = &line[..line.floor_char_boundary(200)];
    let head = head.split("//").next()?.split(" #").next()?;
    let is_data = |&end: &usize| {
        let first = tokens(line, end..line.len()).next();
        first.is_none_or(|token| token.kind != Kind::Word || !line[token.span].contains(is_letter))
    };
    let mut ends = head.match_indices([':', '=']).map(|(at, _)| at + 1);
    let starts_as_data = head
        .trim_start()
        .trim_start_matches(['[', '(', '{', ' ', '"', '\''])
        .starts_with(|first: char| first.is_ascii_digit() || "-.".contains(first));
    let has_name = |&end: &usize| head[..end].contains(is_letter) && !head[end..].starts_with(':');
    ends.find(|end| has_name(end) && is_data(end))
        .filter(|_| !starts_as_data && !is_comment(head.trim_start()))
}

/// Whether a line only frames or rules off the data: `+---+---+`, `|:--|`, a code fence.
pub(crate) fn is_rule(line: &str) -> bool {
    let has_stroke =
        ["--", "==", "``", "~~", "-+", "-|"].iter().any(|stroke| line.contains(stroke));
    has_stroke && line.bytes().all(|byte| b"-=+|!:*`~#.'/\\,;^ \to".contains(&byte))
}

/// Letters in an older encoding such as CP949 are read as U+FFFD.
pub(crate) fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == '\u{fffd}'
}

/// Whether a word is a decimal number: `-3`, `2.50`, `1.`, `1e-3`.
pub(crate) fn is_number(word: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_digit() || b"+-.eE".contains(&byte);
    !word.is_empty()
        && (word.bytes().all(|byte| byte.is_ascii_digit())
            || (word.bytes().all(is_plain) && word.parse::<f64>().is_ok()))
}

/// The length of the word that starts `rest`. It is no token if it is part of a list's syntax.
fn word(rest: &str) -> (Option<Kind>, usize) {
    let is_end = |byte: u8| byte.is_ascii_whitespace() || b"[]{}(),;|\"".contains(&byte);
    let length = rest.bytes().position(is_end).unwrap_or(rest.len());
    let (word, after) = rest.split_at(length);
    if !word.starts_with(|first: char| first.is_ascii_alphabetic() || first == '&') {
        return (Some(Kind::Word), length);
    }
    let name = word.rsplit(['.', ':']).next().unwrap_or(word).split('<').next().unwrap_or(word);
    let makers = ["array", "matrix", "tensor", "vec!", "vector", "of", "asList", "listOf", "&"];
    let untyped = after.trim_start_matches("[]");
    if word == "new"
        || word.starts_with("dtype=")
        || (makers.contains(&name) && after.starts_with(['[', '(', '{']))
    {
        (None, length)
    } else if untyped.len() < after.len() && untyped.trim_start().starts_with('{') {
        (None, rest.len() - untyped.len())
    } else {
        (Some(Kind::Word), length)
    }
}
