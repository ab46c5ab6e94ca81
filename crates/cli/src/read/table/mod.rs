//! Text → rows of numbers, whether they stand in lines or in nested lists.

mod aside;
mod builder;
mod grids;
mod lines;
mod looks;

use std::ops::Range;

use super::cases::Given;
use super::lex::{self, Kind, Tokens};
use super::{Error, Notes};
use aside::Aside;

/// It keeps nothing for a cell: a row's words are found again when they are needed.
#[derive(Default)]
pub(crate) struct Table<'a> {
    pub(crate) text: &'a str,
    pub(crate) rows: Vec<Row>,
    pub(crate) given: Vec<Given>,
    asides: Vec<Aside>,
    /// The first separator that differs from the one before it in its row.
    mixed_separator: Option<usize>,
    has_skipped_labels: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Row {
    start: u32,
    end: u32,
    cells: u32,
    pub(crate) line: u32,
    /// How many lists it is in.
    pub(crate) depth: u8,
    /// How many empty cells precede its first.
    indent: u8,
    gap: Gap,
    is_labelled: bool,
}

/// The strongest thing between a row and the one before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    #[default]
    None,
    /// A rule or a comment.
    Line,
    Blank,
    /// A list of lists has closed.
    List,
    /// A title or an answer.
    Title,
}

/// The places of a row's cells.
#[derive(Clone)]
pub(crate) struct Words<'a> {
    tokens: Tokens<'a>,
    pub(crate) left: usize,
}

impl Row {
    pub(crate) fn cells(&self) -> usize {
        self.cells as usize
    }

    pub(crate) fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Iterator for Words<'_> {
    type Item = Range<usize>;

    #[inline]
    fn next(&mut self) -> Option<Range<usize>> {
        self.left = self.left.checked_sub(1)?;
        self.tokens.find(|token| token.kind == Kind::Word).map(|token| token.span)
    }
}

impl<'a> Table<'a> {
    /// Hands the text's table to `read`. Labelled lines such as `size: 3 4` are passed over if
    /// they do not fit the rows below them, unless the input cannot be read without them.
    pub(crate) fn read<T>(
        text: &'a str,
        notes: &mut Notes,
        read: fn(&Self, &mut Notes) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut attempt = |keeps_labelled| {
            let mut own = Notes::default();
            let table =
                lines::read(text, keeps_labelled, &mut own).map_err(|error| (error, false))?;
            let value = match table.rows.is_empty() {
                true => Err(table.without_rows()),
                false => read(&table, &mut own),
            };
            value.inspect(|_| notes.append(own)).map_err(|error| (error, table.has_skipped_labels))
        };
        attempt(false).or_else(|(error, may_retry)| match may_retry {
            true => attempt(true).map_err(|_| error),
            false => Err(error),
        })
    }

    pub(crate) fn words(&self, row: &Row) -> Words<'a> {
        Words {
            tokens: lex::tokens(self.text, row.start as usize..self.text.len()),
            left: row.cells(),
        }
    }

    /// The place of a row's first cell.
    pub(crate) fn first(&self, row: &Row) -> Range<usize> {
        self.words(row).next().unwrap_or(row.end as usize..row.end as usize)
    }

    pub(crate) fn first_word(&self, row: &Row) -> &'a str {
        &self.text[self.first(row)]
    }

    /// An error for a row with `found` cells instead of `columns`.
    pub(crate) fn ragged(&self, row: &Row, found: usize, columns: usize) -> Error {
        let (extra, end) = (self.words(row).nth(columns), row.end as usize);
        let cells = if columns == 1 { "cell" } else { "cells" };
        let message = format!("expected {columns} {cells} in this row, found {found}");
        Error::at(self.text, extra.unwrap_or(end..end), message)
    }

    /// Takes a row that has no heading for the answer to the case above it.
    pub(crate) fn as_answer(&self, row: &Row) -> Given {
        let words: Vec<_> = self.words(row).map(|word| &self.text[word]).collect();
        let (line, at) = (row.line as usize, row.start as usize);
        Given { text: words.join(","), line, at, ..Given::default() }
    }
}

fn not_a_number(text: &str, span: Range<usize>) -> Error {
    let error = Error::expected(text, span.clone(), "a number");
    match &text[span] {
        "..." | "…" => error.help("the list was shortened when it was printed; print it in full"),
        word if word.contains(',') => {
            error.help("use a point for decimals, and no thousands separator")
        }
        _ => error,
    }
}
