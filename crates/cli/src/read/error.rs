//! What the reader tells the user: errors with their places, and notes.

use std::collections::TryReserveError;
use std::ops::Range;
use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::printable::printable;

/// Why input cannot be read, and where.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Error(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq)]
struct Details {
    message: String,
    place: Option<Place>,
    help: Vec<String>,
    is_past_limit: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Place {
    line: usize,
    column: usize,
    /// The part of the line before the fault, the fault, and the part after it.
    excerpt: [String; 3],
}

/// How many bytes of a line are shown before the fault, of the fault, and after it.
const CONTEXT: usize = 84;

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    /// An error at some bytes of a text, which are on this line of the input.
    pub(super) fn at(text: &str, span: Range<usize>, line: usize, message: String) -> Self {
        let (before, after) = text.split_at(span.start);
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.split('\n').next().unwrap_or_default();
        let (fault, after) = after.split_at(span.len().min(after.len()));
        let column = 1 + before.chars().count();

        let before = &before[before.floor_char_boundary(before.len().saturating_sub(CONTEXT))..];
        let excerpt = [before, clipped(fault, CONTEXT), clipped(after, CONTEXT / 2)];
        let excerpt = excerpt.map(str::to_owned);
        let mut error = Self::new(message);
        error.0.place = Some(Place { line, column, excerpt });
        error
    }

    /// The line of the fault, or 0 if it has no place.
    pub(crate) fn line(&self) -> usize {
        self.0.place.as_ref().map_or(0, |place| place.line)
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
        let snippet = self.0.place.as_ref().map(|Place { line, excerpt, .. }| {
            // A tab would misplace the marker.
            let parts = excerpt.each_ref().map(|part| printable(part).replace('\t', " "));
            let span = parts[0].len()..parts[0].len() + parts[1].len();
            let marker = AnnotationKind::Primary.span(span);
            Snippet::source(parts.concat()).line_start(*line).annotation(marker)
        });
        let help = self.0.help.iter().map(|help| Level::HELP.message(printable(help)));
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
        let is_memory = error.kind() == io::ErrorKind::OutOfMemory;
        Self::new(if is_memory { NO_MEMORY.to_owned() } else { error.to_string() })
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::new(NO_MEMORY)
    }
}

const NO_MEMORY: &str = "there is not enough memory for an input of this size";

/// What the user should know about how the input was read.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Notes(Vec<String>);

impl Notes {
    /// A stream of any length must take constant memory.
    const MAX: usize = 1000;

    pub(crate) fn push(&mut self, note: String) {
        if self.0.len() < Self::MAX {
            self.0.push(note);
        } else if self.0.len() == Self::MAX {
            self.0.push(format!("the notes after the first {} are left out", Self::MAX));
        }
    }

    pub(crate) fn push_once(&mut self, note: &str) {
        if !self.0.iter().any(|known| known == note) {
            self.push(note.to_owned());
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &String> {
        self.0.iter()
    }
}

/// The start of a text, for a message.
pub(super) fn clipped(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}
