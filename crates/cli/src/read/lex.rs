//! Text → words, brackets and separators, without the code that wraps a pasted list.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Anything else. A quoted word comes without its quotes, and may be empty.
    Word,
    /// A quoted word before a colon, as in JSON.
    Key,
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

/// The tokens of `text[span]`, without comments.
pub(crate) fn tokens(text: &str, span: Range<usize>) -> Tokens<'_> {
    Tokens { text: &text[..span.end], at: span.start }
}

/// The words among a line's tokens.
pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let words = tokens(line, 0..line.len()).filter(|token| token.kind == Kind::Word);
    words.map(|token| &line[token.span])
}

#[derive(Clone)]
pub(crate) struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    #[inline]
    fn next(&mut self) -> Option<Token> {
        let bytes = self.text.as_bytes();
        loop {
            let start = self.at;
            let (kind, length) = match *bytes.get(start)? {
                b' ' | b'\t' | b'\n' | b'`' => (None, 1),
                b'0'..=b'9' | b'-' => (Some(Kind::Word), word_length(&bytes[start..])),
                byte @ (b',' | b';' | b'|') => (Some(Kind::Separator(byte)), 1),
                b'[' | b'{' | b'(' => (Some(Kind::Open), 1),
                b']' | b'}' | b')' => (Some(Kind::Close), 1),
                b'#' | b'/' if is_comment(&self.text[start..]) => {
                    (None, self.text[start..].find('\n').unwrap_or(bytes.len() - start))
                }
                b'"' | b'\'' => match self.quoted() {
                    None => (None, 1),
                    token => return token,
                },
                _ => word(&self.text[start..]),
            };
            self.at += length;
            if let Some(kind) = kind {
                return Some(Token { kind, span: start..self.at });
            }
        }
    }
}

impl Tokens<'_> {
    /// `None` for a quote that has no partner, or stands around a list.
    fn quoted(&mut self) -> Option<Token> {
        let (before, rest) = self.text.split_at(self.at);
        let quote = rest.as_bytes()[0];
        let length = rest[1..].find([quote as char, '[', '{', '\n'])?;
        if rest.as_bytes()[length + 1] != quote || before.ends_with([']', '}']) {
            return None;
        }
        let inside = rest[1..=length].trim_ascii_start();
        let start = self.at + 1 + length - inside.len();
        let after = rest[length + 2..].trim_start_matches(' ').strip_prefix(':');
        self.at = after.map_or(self.at + length + 2, |after| self.text.len() - after.len());
        let kind = if after.is_some() { Kind::Key } else { Kind::Word };
        Some(Token { kind, span: start..start + inside.trim_ascii_end().len() })
    }
}

/// A spreadsheet's `#N/A`, `#REF!` or `###` is a broken cell, not a comment.
pub(crate) fn is_comment(text: &str) -> bool {
    let broken = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];
    let is_overflow =
        || text.starts_with("##") && text.trim_start_matches('#').starts_with([',', ';']);
    text.starts_with("//")
        || (text.starts_with('#')
            && !is_overflow()
            && !broken.iter().any(|marker| text.starts_with(marker)))
}

/// The length of a label such as `Input: mat =` or `int a[2][2] =`, or of the words or the number
/// before a list of lists. It is 0 where there is none.
pub(crate) fn label(line: &str) -> usize {
    let head = &line[..line.floor_char_boundary(200)];
    if !head.bytes().any(|byte| matches!(byte, b':' | b'=' | b'[')) {
        return 0;
    }
    let head =
        &head[..head.find("//").into_iter().chain(head.find(" #")).min().unwrap_or(head.len())];
    let is_data = |&end: &usize| {
        let first = tokens(line, end..line.len()).find(|token| token.kind != Kind::Open);
        let is_name = |token: Token| line[token.span].contains(is_letter);
        line[end..].trim_start().starts_with(['[', '{', '(']) || !first.is_some_and(is_name)
    };
    let start = head.trim_start().trim_start_matches(['[', '(', '{', ' ', '"', '\'']);
    let starts_as_data =
        start.starts_with(|first: char| first.is_ascii_digit() || "-.".contains(first));
    let has_name = |&end: &usize| head[..end].contains(is_letter) && !head[end..].starts_with(':');
    let ends = head.match_indices([':', '=']).map(|(at, _)| at + 1);
    // Markdown's `**Input:**`.
    let mut ends = ends
        .map(|end| end + 2 * usize::from(start.starts_with("**") && head[end..].starts_with("**")));
    let before_lists = || {
        let (before, after) = head.split_at(head.find("[[")?);
        let marker = before.trim().trim_start_matches(|digit: char| digit.is_ascii_digit());
        let is_label = ["-", ".", ")", ":", "*", ">"].contains(&marker)
            || (before.contains(is_letter) && !before.trim_start().starts_with('['));
        (is_label && !words(after).next().is_some_and(|word| word.starts_with(is_letter)))
            .then_some(before.len())
    };
    let end = ends.find(|end| !starts_as_data && has_name(end) && is_data(end));
    let end = end.filter(|&end| !head[..end].contains("[[")).or_else(before_lists);
    end.filter(|_| !is_comment(head.trim_start())).unwrap_or(0)
}

/// Where a line goes on as a sentence, after a list in backticks. If it has none, its length.
pub(crate) fn prose_start(line: &str) -> usize {
    memchr::memchr_iter(b'`', line.as_bytes())
        .find(|&at| line[..at].ends_with([']', '}']))
        .unwrap_or(line.len())
}

/// Whether a line only frames or rules off the data: `+---+---+`, `|:--|`, a code fence.
pub(crate) fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"-=+|!:*`~#.'/\\,;^ \to".contains(&byte))
        && ["--", "==", "``", "~~", "-+", "-|"].iter().any(|stroke| line.contains(stroke))
}

/// Letters in an older encoding such as CP949 are read as U+FFFD.
pub(crate) fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == '\u{fffd}'
}

/// Whether text was not UTF-8, so that its words cannot be known.
pub(crate) fn is_garbled(text: &str) -> bool {
    text.contains(|character| matches!(character, '\u{fffd}' | '\x01'..='\x08' | '\x0e'..='\x1f'))
}

/// Whether a word is a decimal number: `-3`, `2.50`, `1.`, `1e-3`.
pub(crate) fn is_number(word: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_digit() || b"+-.eE".contains(&byte);
    is_digits(word.strip_prefix('-').unwrap_or(word))
        || (word.bytes().all(is_plain) && word.parse::<f64>().is_ok())
}

pub(crate) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A number, or a row of digits and `-1`s with no separator.
pub(crate) fn is_cell(word: &str) -> bool {
    is_number(word)
        || (word.contains("-1")
            && !is_date(word)
            && word.split("-1").all(|digits| digits.is_empty() || is_digits(digits)))
}

/// `2026-12-25` or `25/12/2026`, and whatever follows.
pub(crate) fn is_date(text: &str) -> bool {
    let shape =
        || text.bytes().take(10).map(|byte| if byte.is_ascii_digit() { b'0' } else { byte });
    ["0000-00-00", "0000/00/00", "00/00/0000"].iter().any(|date| shape().eq(date.bytes()))
}

#[inline]
fn word_length(rest: &[u8]) -> usize {
    let is_end = |byte: &u8| {
        matches!(
            byte,
            b' ' | b'\t'
                | b'\n'
                | b'['
                | b']'
                | b'{'
                | b'}'
                | b'('
                | b')'
                | b','
                | b';'
                | b'|'
                | b'"'
                | b'`'
        )
    };
    rest.iter().position(is_end).unwrap_or(rest.len())
}

/// The length of the word that starts `rest`. It is no token if it is part of a list's syntax.
fn word(rest: &str) -> (Option<Kind>, usize) {
    let length = word_length(rest.as_bytes());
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
