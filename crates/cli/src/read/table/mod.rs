//! Text → rows of numbers, whether they stand in lines or in nested lists.

mod builder;

use std::ops::Range;

use super::lex::{self, Kind};
use super::{Error, Notes, title};
use builder::Builder;

pub(crate) struct Table<'a> {
    pub(crate) text: &'a str,
    pub(crate) cells: Vec<Span>,
    pub(crate) rows: Vec<Row>,
    /// The first separator that differs from the one before it in its row.
    mixed_separator: Option<usize>,
}

/// A word's bytes. A grid has many, so it is small.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span(u32, u32);

#[derive(Clone)]
pub(crate) struct Row {
    /// Indices into `Table::cells`.
    pub(crate) cells: Range<usize>,
    /// Where it ends in the text.
    pub(crate) end: usize,
    pub(crate) nesting: Nesting,
}

/// What all rows of one grid have in common.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Nesting {
    pub(crate) depth: usize,
    /// How many lists of lists have closed before it.
    lists_before: usize,
    /// How many empty cells precede its first.
    indent: usize,
}

impl Span {
    pub(crate) fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }
}

impl<'a> Table<'a> {
    pub(crate) fn read(text: &'a str, notes: &mut Notes) -> Result<Self, Error> {
        let mut builder = Builder::new(text);
        let mut titles = Vec::new();
        let mut next = 0;
        for line in text.split('\n') {
            let (start, end) = (next, next + line.len());
            next = end + 1;
            if lex::is_rule(line) {
                continue;
            }
            let mut span = start..end;
            if builder.is_untouched() {
                match data_in(text, span.clone()) {
                    Some(data) => span = data,
                    None => {
                        titles.push(span);
                        continue;
                    }
                }
            }
            if let Some(stop) = builder.line(span)? {
                let line = 1 + text[..stop].matches('\n').count();
                notes.push(format!("the expected output from line {line} on is ignored"));
                break;
            }
        }
        let table = builder.finish()?;
        titles.into_iter().try_for_each(|title| table.check_title(title))?;
        if table.rows.is_empty() {
            let first = text.lines().next().unwrap_or_default();
            return Err(Error::at(text, 0..first.len(), "expected rows of numbers, found none"));
        }
        Ok(table)
    }

    pub(crate) fn word(&self, cell: usize) -> &'a str {
        &self.text[self.cells[cell].range()]
    }

    pub(crate) fn expected(&self, cell: usize, expected: &str) -> Error {
        Error::expected(self.text, self.cells[cell].range(), expected)
    }

    /// An error just after the last row.
    pub(crate) fn at_end(&self, message: String) -> Error {
        let end = self.rows.last().map_or(0, |row| row.end);
        Error::at(self.text, end..end, message)
    }

    /// An error for a row with `found` cells instead of `columns`.
    pub(crate) fn ragged(&self, row: &Row, found: usize, columns: usize) -> Error {
        let extra = row.cells.clone().nth(columns).map(|cell| self.cells[cell].range());
        let message = format!("expected {columns} cells in this row, found {found}");
        Error::at(self.text, extra.unwrap_or(row.end..row.end), message)
    }

    /// For grids without a header, where no count would show that rows were misread.
    pub(crate) fn check_is_one_grid(&self) -> Result<(), Error> {
        if let Some(at) = self.mixed_separator {
            let message = "this row mixes separators, so its cells are ambiguous";
            return Err(Error::at(self.text, at..at, message).help(
                "use one kind of separator, a point for decimals, and no thousands separator",
            ));
        }
        let Some(other) = self.rows.iter().find(|row| row.nesting != self.rows[0].nesting) else {
            return Ok(());
        };
        let start =
            other.cells.clone().next().map_or(other.end, |cell| self.cells[cell].range().start);
        Err(Error::at(
            self.text,
            start..other.end,
            match other.nesting.indent == self.rows[0].nesting.indent {
                true => "this is outside the first grid; expected a single list of rows",
                false => "this row starts in another column than the first; is a cell empty?",
            },
        ))
    }

    fn check_title(&self, title: Range<usize>) -> Result<(), Error> {
        let words = lex::tokens(self.text, title).filter(|token| token.kind == Kind::Word);
        let texts: Vec<&str> = words.clone().map(|token| &self.text[token.span]).collect();
        let width = self.rows.first().map_or(texts.len(), |row| row.cells.len());
        let is_label = texts.first().is_some_and(|word| word.ends_with([':', '=']))
            || texts.get(1).is_some_and(|word| [":", "="].contains(word));
        match words.into_iter().find(|token| !is_cell(&self.text[token.span.clone()])) {
            Some(word) if !is_label && title::is_damaged_row(&texts, width) => {
                Err(not_a_number(self.text, word.span)
                    .help("if this line is a title, start it with #"))
            }
            _ => Ok(()),
        }
    }
}

/// The data in a line above which there is none, or `None` for a title.
fn data_in(text: &str, line: Range<usize>) -> Option<Range<usize>> {
    let label = lex::after_label(&text[line.clone()]).unwrap_or(0);
    let data = line.start + label..line.end;
    let mut tokens = lex::tokens(text, data.clone()).peekable();
    let brackets = tokens.clone().take_while(|token| token.kind == Kind::Open).count();
    tokens.peek()?;
    if brackets >= 2 || (label > 0 && brackets == 1 && text[line.clone()][..label].ends_with('=')) {
        return Some(data);
    }
    let is_announced = label == 0 || brackets > 0 || title::announces_data(&text[line][..label]);
    let words = tokens.filter(|token| token.kind == Kind::Word);
    let mut words = words.take_while(|word| {
        !title::starts_output(&text[word.span.start..data.end]) || word.span.start == data.start
    });
    (is_announced && words.all(|word| is_cell(&text[word.span]))).then_some(data)
}

/// A number, or a row of digits and `-1`s with no separator.
fn is_cell(word: &str) -> bool {
    lex::is_number(word)
        || (word.contains("-1")
            && !title::is_date(word)
            && word.split("-1").all(|digits| digits.bytes().all(|byte| byte.is_ascii_digit())))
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
