//! Gathers the tokens of data lines into rows.

use std::mem;
use std::ops::Range;

use super::{Gap, Row, Table, not_a_number};
use crate::read::cases::Given;
use crate::read::heading::{self, Heading};
use crate::read::lists::{Lists, Step};
use crate::read::{Error, MOST_CELLS, lex, push};

const EMPTY_CELL: &str = "expected a number, found an empty cell";

#[derive(Default)]
pub(super) struct Builder<'a> {
    pub(super) table: Table<'a>,
    pub(super) lists: Lists,
    /// The unfinished row.
    pub(super) row: Row,
    pub(super) line: usize,
    /// The separators since the last cell: how many, and the last one.
    separators: (usize, u8),
    /// The separator of the unfinished row.
    separator: Option<u8>,
    /// Whether no row has ended since the last list opened.
    is_new_list: bool,
    is_in_answer: bool,
}

impl<'a> Builder<'a> {
    /// Adds a line's data. Returns the answer that follows it on the same line.
    pub(super) fn data(&mut self, span: Range<usize>) -> Result<Option<&'a str>, Error> {
        let text = self.table.text;
        if self.row.cells == 0 {
            self.row.start = span.start as u32;
        }
        let prose = span.start + lex::prose_start(&text[span.clone()]);
        for token in lex::tokens(text, span.clone()) {
            let is_prose = token.span.start > prose && !self.lists.is_open();
            let (at, depth) = (token.span.clone(), self.row.depth);
            match self.lists.step(text, &token)? {
                Step::Word
                    if !is_prose
                        && token.kind == lex::Kind::Word
                        && lex::is_cell(&text[at.clone()]) =>
                {
                    self.cell(at)?;
                }
                Step::Word => match self.answer(at.clone(), span.end) {
                    None if is_prose => {}
                    None => return Err(not_a_number(text, at)),
                    answer => return self.end_row().map(|()| answer),
                },
                Step::Separator(byte) => self.separators = (self.separators.0 + 1, byte),
                Step::Answer { is_early } => self.answer_word(at, is_early)?,
                Step::Skip => self.row.depth = self.lists.depth() as u8,
                step => {
                    if step == Step::CloseRow && self.is_new_list && self.row.cells == 0 {
                        (self.row.end, self.row.line) = (at.start as u32, self.line as u32);
                        self.push_row()?;
                    }
                    self.end_row()?;
                    match step {
                        Step::Key => (self.row.gap, self.is_in_answer) = (Gap::Title, false),
                        Step::CloseGrid if depth > 0 => self.widen(Gap::List),
                        _ => {}
                    }
                    self.is_new_list = step == Step::Open;
                    (self.row.start, self.row.depth) = (at.end as u32, self.lists.depth() as u8);
                }
            }
        }
        // NumPy wraps long rows, so inside a list of lists a line break ends nothing.
        if self.row.depth == 0 || (self.row.depth == 1 && self.separators.0 == 0) {
            self.end_row()?;
        }
        Ok(None)
    }

    pub(super) fn widen(&mut self, gap: Gap) {
        self.row.gap = self.row.gap.max(gap);
    }

    /// The answer that a word announces, if it does.
    fn answer(&self, word: Range<usize>, end: usize) -> Option<&'a str> {
        let text = self.table.text;
        let rest = &text[word.start..end];
        let is_between_rows = self.row.cells == 0;
        match heading::heading(rest) {
            _ if self.lists.is_open() => None,
            Some(Heading::Answer(value)) => Some(value),
            _ if is_between_rows
                && lex::is_garbled(&text[word.clone()])
                && lex::label(rest) > 0 =>
            {
                Some(&rest[lex::label(rest)..])
            }
            _ => heading::after_arrow(rest).filter(|_| is_between_rows),
        }
    }

    fn answer_word(&mut self, word: Range<usize>, is_early: bool) -> Result<(), Error> {
        let Table { text, given, .. } = &mut self.table;
        match given.last_mut().filter(|_| mem::replace(&mut self.is_in_answer, true)) {
            Some(given) => given.text.extend([",", &text[word]]),
            None => {
                let (line, at) = (self.line, word.start);
                push(
                    given,
                    Given { text: text[word].to_owned(), line, at, is_early, is_guess: false },
                )?;
                self.is_in_answer = true;
            }
        }
        Ok(())
    }

    #[inline]
    fn cell(&mut self, at: Range<usize>) -> Result<(), Error> {
        let (separators, separator) = mem::take(&mut self.separators);
        let (text, before) = (self.table.text, self.row.end as usize);
        if self.row.cells == 0 && separators > 0 && self.is_new_list && self.row.depth > 1 {
            let span = self.row.start as usize..at.start;
            return Err(Error::at(text, span, EMPTY_CELL));
        } else if self.row.cells == 0 {
            (self.row.indent, self.row.line) = (separators.min(255) as u8, self.line as u32);
        } else if separators > 1 {
            return Err(Error::at(text, before..at.start, EMPTY_CELL));
        } else if *self.separator.get_or_insert(separator) != separator {
            self.table.mixed_separator.get_or_insert(before);
        }
        // A header adds a few cells to a grid on one line.
        if self.row.cells() > MOST_CELLS + 5 {
            return Err(Error::at(text, at, "there are more cells than the limit of 2^28"));
        }
        (self.row.cells, self.row.end) = (self.row.cells + 1, at.end as u32);
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), Error> {
        (self.separators, self.separator) = Default::default();
        if self.row.cells == 0 { Ok(()) } else { self.push_row() }
    }

    fn push_row(&mut self) -> Result<(), Error> {
        self.lists.saw_data();
        self.is_new_list = false;
        let next = Row { depth: self.row.depth, ..Row::default() };
        push(&mut self.table.rows, mem::replace(&mut self.row, next))
    }
}
