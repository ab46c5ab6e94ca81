use std::ops::Range;
use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::printable::printable;

/// Why input cannot be read, and where.
#[derive(Debug)]
pub(crate) struct Error(Box<Details>);

#[derive(Debug, Default)]
struct Details {
    message: String,
    place: Option<Place>,
    help: Vec<String>,
    is_past_limit: bool,
}

#[derive(Debug)]
struct Place {
    line: usize,
    column: usize,
    /// The part of the line around the fault, and the fault's bytes within it.
    excerpt: String,
    span: Range<usize>,
}

/// How many characters of a line are shown before the fault, of the fault, and after it.
const CONTEXT: usize = 84;

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    /// An error at some bytes of a text.
    pub(crate) fn at(text: &str, span: Range<usize>, message: impl Into<String>) -> Self {
        let (before, after) = text.split_at(span.start);
        let line = 1 + before.bytes().filter(|&byte| byte == b'\n').count();
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.split('\n').next().unwrap_or_default();
        let (fault, after) = after.split_at(span.len().min(after.len()));
        let column = 1 + before.chars().count();

        let mut excerpt = shown(before.chars().skip(column.saturating_sub(CONTEXT)));
        let start = excerpt.len();
        excerpt += &shown(fault.chars().take(CONTEXT));
        let span = start..excerpt.len();
        excerpt += &shown(after.chars().take(CONTEXT / 2));
        let mut error = Self::new(message);
        error.0.place = Some(Place { line, column, excerpt, span });
        error
    }

    /// "expected …, found …" at some bytes of a text.
    pub(crate) fn expected(text: &str, span: Range<usize>, expected: &str) -> Self {
        let found = shown(text[span.clone()].chars().take(24));
        Self::at(text, span, format!("expected {expected}, found `{found}`"))
    }

    /// Moves an error that was made from a single line to that line's number.
    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.0.place.iter_mut().for_each(|place| place.line = line);
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help.push(help.into());
        self
    }

    pub(crate) fn past_limit(mut self) -> Self {
        self.0.is_past_limit = true;
        self
    }

    pub(crate) fn is_past_limit(&self) -> bool {
        self.0.is_past_limit
    }

    /// The whole report, with ANSI colours.
    pub(crate) fn render(&self, file: &str) -> String {
        let title = Level::ERROR.primary_title(printable(format_args!("{file}: {self}")));
        let snippet = self.0.place.as_ref().map(|Place { line, excerpt, span, .. }| {
            let marker = AnnotationKind::Primary.span(span.clone());
            Snippet::source(excerpt).line_start(*line).annotation(marker)
        });
        let help = self.0.help.iter().map(|help| Level::HELP.message(help));
        Renderer::styled().render(&[title.elements(snippet).elements(help)])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column, .. }) = &self.0.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(error.to_string())
    }
}

/// A tab would misplace the marker.
fn shown(characters: impl Iterator<Item = char>) -> String {
    printable(characters.collect::<String>()).replace('\t', " ")
}
