//! What is wrong with a description, or with an input.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// A mistake in a description: its place, its cause, and a likely mend.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

/// The way in which an input breaks its description.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// What was found, such as `a[3] is 0`.
    pub message: String,
    /// The line of the description that is broken: its number, from 1, and its text.
    pub rule: Option<(usize, String)>,
    /// The line of the input, from 1.
    pub line: Option<usize>,
    /// The token of that line, from 1.
    pub token: Option<usize>,
    pub(crate) span: Option<Span>,
}

impl Error {
    /// The message, the line with a caret under the mistake, and the mend. It has no colours.
    pub fn render(&self, file_name: &str) -> String {
        let Details { message, help, span, line, text } = &*self.0;
        let snippet = Snippet::source(text.as_str())
            .path(file_name)
            .line_start(*line)
            .annotation(AnnotationKind::Primary.span(span.start..span.end));
        let help = help.iter().map(|help| Level::HELP.message(help.as_str()));
        let report = Level::ERROR.primary_title(message.as_str()).element(snippet).elements(help);
        Renderer::plain().render(&[report])
    }

    /// The line of the mistake, from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    pub(crate) fn new(span: Span, message: impl Into<String>) -> Self {
        let message = printable(&message.into());
        Self(Box::new(Details { message, help: None, span, line: 1, text: String::new() }))
    }

    pub(crate) fn help(mut self, help: impl AsRef<str>) -> Self {
        self.0.help = Some(printable(help.as_ref()));
        self
    }

    /// Keeps the line of `source` that the error is about, so that it can be shown later.
    pub(crate) fn locate(mut self, source: &str) -> Self {
        let span = self.0.span;
        let line = span.whole_line(source);
        self.0.line = span.line(source);
        self.0.text = line.text(source).to_owned();
        let within = |offset: usize| offset.clamp(line.start, line.end) - line.start;
        self.0.span = Span { start: within(span.start), end: within(span.end) };
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.0.line, self.0.message)?;
        self.0.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Error {}

impl Violation {
    pub(crate) fn new(message: impl AsRef<str>) -> Self {
        Self {
            message: printable(message.as_ref()),
            rule: None,
            line: None,
            token: None,
            span: None,
        }
    }

    pub(crate) fn of(mut self, rule: Span, source: &str) -> Self {
        self.rule = Some((rule.line(source), printable(rule.text(source))));
        self.span = Some(rule);
        self
    }

    pub(crate) fn at(mut self, line: usize, token: Option<usize>) -> Self {
        (self.line, self.token) = (Some(line), token);
        self
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.token) {
            (Some(line), Some(token)) => write!(f, "line {line}, token {token}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            _ => {}
        }
        f.write_str(&self.message)?;
        self.rule.iter().try_for_each(|(line, text)| {
            write!(f, ", which breaks `{text}` (line {line} of the description)")
        })
    }
}

impl std::error::Error for Violation {}

#[derive(Clone, Debug)]
struct Details {
    message: String,
    help: Option<String>,
    span: Span,
    line: usize,
    text: String,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A range of bytes in the description.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    pub(crate) fn to(self, last: Self) -> Self {
        Self { start: self.start.min(last.start), end: self.end.max(last.end) }
    }

    pub(crate) fn text(self, source: &str) -> &str {
        &source[self.start..self.end]
    }

    pub(crate) fn line(self, source: &str) -> usize {
        source[..self.start].matches('\n').count() + 1
    }

    fn whole_line(self, source: &str) -> Self {
        let start = source[..self.start].rfind('\n').map_or(0, |at| at + 1);
        let end = source[self.start..].find('\n').map_or(source.len(), |at| self.start + at);
        Self { start, end }
    }
}

/// The start of `text`, short enough for a message.
pub(crate) fn excerpt(text: impl IntoIterator<Item = char>) -> String {
    let mut text = text.into_iter();
    let mut start: String = text.by_ref().take(40).collect();
    start.extend(text.next().map(|_| '…'));
    start
}

/// A file's control characters must not reach the terminal.
fn printable(text: &str) -> String {
    let visible = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    text.chars().map(visible).collect()
}
