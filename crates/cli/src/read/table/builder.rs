//! Gathers tokens into rows.

use std::ops::Range;

use super::{Nesting, Row, Span, Table, is_cell, not_a_number};
use crate::read::lex::{self, Kind, Token};
use crate::read::{Error, MOST_CELLS, MOST_DEPTH, title};

pub(super) struct Builder<'a> {
    table: Table<'a>,
    /// For each open list: where it starts, and whether it holds a list.
    open: Vec<(usize, bool)>,
    lists_closed: usize,
    /// The first cell of the unfinished row.
    row_start: usize,
    indent: usize,
    /// The separators since the last cell: how many, and the last one.
    gap: (usize, u8),
    /// The separator of the unfinished row.
    separator: Option<u8>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let table = Table { text, cells: Vec::new(), rows: Vec::new(), mixed_separator: None };
        let (open, gap) = (Vec::new(), (0, b' '));
        Self { table, open, lists_closed: 0, row_start: 0, indent: 0, gap, separator: None }
    }

    pub(super) fn is_untouched(&self) -> bool {
        self.table.cells.is_empty() && self.table.rows.is_empty() && self.open.is_empty()
    }

    /// Adds a line. Returns where the pasted output starts, if it does.
    pub(super) fn line(&mut self, span: Range<usize>) -> Result<Option<usize>, Error> {
        let text = self.table.text;
        for Token { kind, span: at } in lex::tokens(text, span.clone()) {
            match kind {
                Kind::Word if is_cell(&text[at.clone()]) => self.cell(at)?,
                Kind::Word if self.is_at_output(&text[at.start..span.end]) => {
                    self.end_row(None);
                    return Ok(Some(at.start));
                }
                Kind::Word => return Err(not_a_number(text, at)),
                Kind::Separator(byte) => self.gap = (self.gap.0 + 1, byte),
                Kind::Open if self.open.len() == MOST_DEPTH => {
                    let message = format!("lists nest deeper than the limit of {MOST_DEPTH}");
                    return Err(Error::at(text, at, message).past_limit());
                }
                Kind::Open => {
                    self.end_row(None);
                    self.open.last_mut().into_iter().for_each(|(_, holds_list)| *holds_list = true);
                    self.open.push((at.start, false));
                }
                Kind::Close => {
                    let holds_list = self.open.last().is_none_or(|&(_, holds_list)| holds_list);
                    self.end_row((!holds_list).then_some(at.start));
                    self.lists_closed += usize::from(holds_list);
                    self.open.pop();
                }
            }
        }
        // NumPy wraps long rows, so inside a list of lists a line break ends nothing.
        if self.open.is_empty() || (self.open.len() == 1 && self.gap.0 == 0) {
            self.end_row(None);
        }
        Ok(None)
    }

    fn is_at_output(&self, rest: &str) -> bool {
        let is_between_rows = self.row_start == self.table.cells.len();
        self.open.is_empty()
            && (title::starts_output(rest) || (is_between_rows && title::starts_lost_output(rest)))
    }

    fn cell(&mut self, at: Range<usize>) -> Result<(), Error> {
        let table = &mut self.table;
        let (separators, separator) = std::mem::replace(&mut self.gap, (0, b' '));
        match table.cells[self.row_start..].last() {
            None => self.indent = separators,
            Some(before) if separators > 1 => {
                let gap = before.range().end..at.start;
                return Err(Error::at(table.text, gap, "expected a number, found an empty cell"));
            }
            Some(before) if *self.separator.get_or_insert(separator) != separator => {
                table.mixed_separator.get_or_insert(before.range().end);
            }
            Some(_) => {}
        }
        // Headers add a few cells to the grid's.
        if table.cells.len() > MOST_CELLS + 5 {
            return Err(Error::at(table.text, at, "there are more cells than the limit of 2^28"));
        }
        table.cells.push(Span(at.start as u32, at.end as u32));
        Ok(())
    }

    /// Ends the row, if it has cells or is an empty list that closes at `closed_at`.
    fn end_row(&mut self, closed_at: Option<usize>) {
        let cells = self.row_start..self.table.cells.len();
        let last = self.table.cells[cells.clone()].last().map(|cell| cell.range().end);
        let is_new_list = |&at: &usize| {
            self.open
                .last()
                .is_some_and(|&(start, _)| self.table.text[start + 1..at].trim().is_empty())
        };
        if let Some(end) = last.or(closed_at.filter(is_new_list)) {
            let nesting = Nesting {
                depth: self.open.len(),
                lists_before: self.lists_closed,
                indent: self.indent,
            };
            self.table.rows.push(Row { cells, end, nesting });
        }
        (self.row_start, self.indent) = (self.table.cells.len(), 0);
        (self.gap, self.separator) = ((0, b' '), None);
    }

    pub(super) fn finish(self) -> Result<Table<'a>, Error> {
        match self.open.last() {
            Some(&(at, _)) => {
                Err(Error::at(self.table.text, at..at + 1, "this list is never closed"))
            }
            None => Ok(self.table),
        }
    }
}
