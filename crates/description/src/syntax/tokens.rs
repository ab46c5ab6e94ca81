//! One line of a description as tokens. Pasted signs become their plain spellings here.

use crate::error::{Error, Result, Span};
use crate::limits::{MAX_DECIMALS, MAX_LINE_TOKENS};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Name(String),
    Number(Decimal),
    Quoted(String),
    Sign(&'static str),
}

/// `units / 10^decimals`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Decimal {
    pub(crate) units: i128,
    pub(crate) decimals: u32,
}

/// The tokens of one line, and how far they have been read.
#[derive(Debug)]
pub(super) struct Tokens<'a> {
    pub(super) source: &'a str,
    tokens: Vec<(Token, Span)>,
    next: usize,
    end: usize,
    pub(super) nesting: usize,
}

/// Each plain spelling with its others. A longer sign comes before its prefix.
const SIGNS: &[(&str, &[&str])] = &[
    ("->", &["→"]),
    ("<=", &["≤", "≦", "⩽", "=<", "\\leq", "\\le"]),
    (">=", &["≥", "≧", "⩾", "\\geq", "\\ge"]),
    ("!=", &["≠", "<>", "\\neq", "\\ne"]),
    ("==", &["="]),
    ("<", &["＜", "\\lt"]),
    (">", &["＞", "\\gt"]),
    ("&&", &[]),
    ("||", &[]),
    ("^", &["**"]),
    ("*", &["×", "·", "⋅", "∗", "∙", "\\times", "\\cdot"]),
    ("-", &["−", "–", "‐", "‑", "－"]),
    ("/", &["÷"]),
    ("(", &["{"]),
    (")", &["}"]),
    ("+", &[]),
    ("%", &[]),
    ("[", &[]),
    ("]", &[]),
    (",", &["，"]),
    (":", &["："]),
    ("|", &["∣"]),
    ("!", &[]),
];

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

impl<'a> Tokens<'a> {
    /// `grouped` lets a space part the digits of a number, as in `100 000`. A layout cannot.
    pub(super) fn new(source: &'a str, line: Span, grouped: bool) -> Result<Self> {
        let mut tokens = Vec::new();
        let mut start = line.start;
        while let Some(first) = source[start..line.end].chars().next().filter(|&c| c != '#') {
            let rest = &source[start..line.end];
            let span = |length| Span { start, end: start + length };
            if first.is_whitespace() || matches!(first, '\u{200b}' | '\u{2060}' | '$') {
                start += first.len_utf8();
                continue;
            }
            if is_superscript(first) {
                let length = prefix(rest, is_superscript);
                let power = superscript(&rest[..length])
                    .ok_or_else(|| Error::new(span(length), "this power cannot be read"))?;
                tokens.push((Token::Sign("^"), span(length)));
                tokens.push((Token::Number(Decimal { units: power, decimals: 0 }), span(length)));
                start += length;
                continue;
            }
            let (token, length) = token(rest, first, grouped)
                .map_err(|(length, message, help)| Error::new(span(length), message).help(help))?;
            tokens.push((token, span(length)));
            start += length;
        }
        if let Some(&(_, span)) = tokens.get(MAX_LINE_TOKENS) {
            let message =
                format!("a line holds at most {MAX_LINE_TOKENS} names, numbers and signs");
            return Err(Error::new(span, message).help("split the rule into several"));
        }
        let end = tokens.last().map_or(line.start, |(_, span)| span.end);
        Ok(Self { source, tokens, next: 0, end, nesting: 0 })
    }

    pub(super) fn peek(&self, ahead: usize) -> Option<&Token> {
        self.tokens.get(self.next + ahead).map(|(token, _)| token)
    }

    pub(super) fn rest(&self) -> impl Iterator<Item = &Token> {
        self.tokens[self.next..].iter().map(|(token, _)| token)
    }

    /// The span of the next token, or the end of the line.
    pub(super) fn span(&self) -> Span {
        self.tokens.get(self.next).map_or(Span { start: self.end, end: self.end }, |(_, at)| *at)
    }

    pub(super) fn last_span(&self) -> Span {
        self.next.checked_sub(1).map_or(self.span(), |last| self.tokens[last].1)
    }

    /// From the next token to the last.
    pub(super) fn rest_span(&self) -> Span {
        Span { start: self.span().start, end: self.end }
    }

    pub(super) fn take(&mut self) -> Option<Token> {
        let token = self.peek(0).cloned();
        self.next += usize::from(token.is_some());
        token
    }

    /// Whether the next token is this sign or word.
    pub(super) fn at(&self, text: &str) -> bool {
        self.peek(0).is_some_and(|token| token.is(text))
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        self.at(text) && self.take().is_some()
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub(super) fn name(&mut self) -> Result<(String, Span)> {
        let Some(Token::Name(name)) = self.peek(0).cloned() else {
            return Err(self.expected("a name"));
        };
        self.take();
        Ok((name, self.last_span()))
    }

    pub(super) fn finish(&self) -> Result<()> {
        self.peek(0).map_or(Ok(()), |_| Err(self.expected("the end of the line")))
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        let found = match self.peek(0) {
            Some(_) => format!("found `{}`", self.span().text(self.source)),
            None => "the line ends".to_owned(),
        };
        Error::new(self.span(), format!("expected {what}, but {found}"))
    }
}

impl Token {
    pub(super) fn is(&self, text: &str) -> bool {
        match self {
            Self::Name(name) => name == text,
            Self::Sign(sign) => *sign == text,
            _ => false,
        }
    }
}

pub(super) fn is_name_char(c: char) -> bool {
    (c.is_alphanumeric() || c == '_') && !is_superscript(c)
}

/// The length of the mistake, its cause, and a mend.
type Mistake = (usize, String, &'static str);

fn token(rest: &str, first: char, grouped: bool) -> Result<(Token, usize), Mistake> {
    if first.is_ascii_digit() {
        return number(rest, grouped);
    }
    if is_name_char(first) {
        let length = prefix(rest, is_name_char);
        return Ok((Token::Name(rest[..length].to_owned()), length));
    }
    if let Some(closers) = ["\"“”", "'‘’"].into_iter().find(|quotes| quotes.contains(first))
    {
        let inside = &rest[first.len_utf8()..];
        let Some((at, closer)) = inside.char_indices().find(|&(_, c)| closers.contains(c)) else {
            return Err((rest.len(), "this quote is never closed".into(), "end it with a quote"));
        };
        let length = first.len_utf8() + at + closer.len_utf8();
        return Ok((Token::Quoted(inside[..at].to_owned()), length));
    }
    for (sign, others) in SIGNS {
        if let Some(found) = [sign].into_iter().chain(*others).find(|it| rest.starts_with(**it)) {
            return Ok((Token::Sign(sign), found.len()));
        }
    }
    let help = match first {
        '.' if rest.starts_with(".length") => "use the size's name, or `len(s)` for text",
        '.' | '…' | '~' => "write a list as `a[N]`, and a range as `1 <= a <= N`",
        _ => "put text in quotes, or in a pattern such as `s is [a-z]{1,N}`",
    };
    Err((first.len_utf8(), format!("`{first}` has no meaning here"), help))
}

fn number(text: &str, grouped: bool) -> Result<(Token, usize), Mistake> {
    let digits_at = |at: usize| prefix(&text[at..], |c| c.is_ascii_digit());
    let mut end = digits_at(0);
    let mut digits = text[..end].to_owned();
    let short = end <= 3;
    while let Some(mark) = text[end..].chars().next()
        && short
        && (matches!(mark, ',' | '_') || grouped && mark.is_whitespace())
        && digits_at(end + mark.len_utf8()) == 3
    {
        end += mark.len_utf8() + 3;
        digits += &text[end - 3..end];
    }
    let mut decimals = 0;
    if text[end..].starts_with('.') && digits_at(end + 1) > 0 {
        let count = digits_at(end + 1);
        digits += &text[end + 1..][..count];
        end += 1 + count;
        decimals = count as i64;
    }
    if let Some(after) = text[end..].strip_prefix(['e', 'E']) {
        let unsigned = after.strip_prefix(['+', '-', '−']).unwrap_or(after);
        let count = prefix(unsigned, |c| c.is_ascii_digit());
        if count > 0 {
            let power = i64::from(unsigned[..count].parse().unwrap_or(u16::MAX));
            decimals += if after.starts_with(['-', '−']) { power } else { -power };
            end = text.len() - unsigned.len() + count;
        }
    }
    let shift = 10_i128.checked_pow((-decimals).max(0) as u32);
    let units = digits.parse::<i128>().ok().zip(shift).and_then(|(n, shift)| n.checked_mul(shift));
    match units.filter(|_| decimals <= i64::from(MAX_DECIMALS)) {
        Some(units) => {
            Ok((Token::Number(Decimal { units, decimals: decimals.max(0) as u32 }), end))
        }
        None => Err((
            end,
            "this number has too many digits".into(),
            "describe a very long number as text: `a is [1-9][0-9]{0,99}`",
        )),
    }
}

fn is_superscript(c: char) -> bool {
    c == '⁻' || SUPERSCRIPTS.contains(c)
}

fn superscript(text: &str) -> Option<i128> {
    let plain = |c| match SUPERSCRIPTS.chars().position(|digit| digit == c) {
        Some(digit) => char::from(b'0' + digit as u8),
        None => '-',
    };
    text.chars().map(plain).collect::<String>().parse().ok()
}

/// The length of the longest prefix whose characters are all `wanted`.
fn prefix(text: &str, wanted: impl Fn(char) -> bool) -> usize {
    text.find(|c| !wanted(c)).unwrap_or(text.len())
}
