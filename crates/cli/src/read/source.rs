//! Finds the line and column of a slice of the input.

use std::cell::Cell;

use super::error::{Error, clipped};

/// Some of the input, from the start of a line on.
#[derive(Default)]
pub(crate) struct Source<'a> {
    pub(crate) text: &'a str,
    first_line: usize,
    /// The offset and line that were last asked for, so that a walk through the text stays linear.
    last: Cell<(usize, usize)>,
}

/// A line that may be blamed after a stream has moved past it.
#[derive(Clone, Debug, Default)]
pub(crate) struct SavedLine {
    pub(crate) text: String,
    pub(crate) number: usize,
}

impl<'a> Source<'a> {
    pub(crate) fn new(text: &'a str, first_line: usize) -> Self {
        Self { text, first_line, last: Cell::new((0, first_line)) }
    }

    /// Where a slice of the text starts.
    pub(crate) fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// The text from the start of a slice on.
    pub(crate) fn starting_at(&self, part: &str) -> &'a str {
        &self.text[self.offset(part)..]
    }

    /// The text that follows a slice.
    pub(crate) fn after(&self, part: &str) -> &'a str {
        &self.text[self.offset(part) + part.len()..]
    }

    pub(crate) fn line(&self, part: &str) -> usize {
        let (offset, last) = (self.offset(part), self.last.get());
        let (start, line) = if last.0 <= offset { last } else { (0, self.first_line) };
        let line = line + memchr::memchr_iter(b'\n', &self.text.as_bytes()[start..offset]).count();
        self.last.set((offset, line));
        line
    }

    pub(crate) fn error(&self, part: &str, message: impl Into<String>) -> Error {
        let start = self.offset(part);
        Error::at(self.text, start..start + part.len(), self.line(part), message.into())
    }

    pub(crate) fn error_after(&self, part: &str, message: impl Into<String>) -> Error {
        self.error(&part[part.len()..], message)
    }

    /// "expected …, found …".
    pub(crate) fn expected(&self, part: &str, expected: &str) -> Error {
        let error = match clipped(first_line(part), 24) {
            "" => self.error(part, format!("expected {expected}, found an empty cell")),
            found => self.error(part, format!("expected {expected}, found `{found}`")),
        };
        match part {
            "..." | "…" => error.help("the list was shortened when printed; print it in full"),
            _ if part.starts_with("##") => error.help("widen the spreadsheet's column"),
            _ => error,
        }
    }

    pub(crate) fn save(&self, part: &str) -> SavedLine {
        SavedLine { text: first_line(clipped(part, 1000)).to_owned(), number: self.line(part) }
    }
}

impl SavedLine {
    pub(crate) fn error(&self, message: impl Into<String>) -> Error {
        Source::new(&self.text, self.number).error(&self.text, message)
    }

    pub(crate) fn expected(&self, expected: &str) -> Error {
        Source::new(&self.text, self.number).expected(&self.text, expected)
    }
}

pub(super) fn first_line(text: &str) -> &str {
    &text[..memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len())]
}
