//! Decides what each line is: data, an answer, a heading, or an aside that is looked at later.

use std::mem;
use std::ops::Range;

use super::aside::{Aside, Role};
use super::builder::Builder;
use super::looks::{
    below, cells, garbled_answer, is_fence, is_numbered_once, is_ordinal, is_plain_answer,
};
use super::{Gap, Table};
use crate::read::cases::{self, Given};
use crate::read::heading::{self, Heading};
use crate::read::lex;
use crate::read::{Error, Notes, push};

#[derive(Default)]
struct Lines<'a> {
    builder: Builder<'a>,
    state: State,
    keeps_labelled: bool,
    /// Whether the latest grid has a title, a label or a comment above it.
    is_titled: bool,
    has_case_labels: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Data,
    /// After an answer's heading. One that stands alone may have several answers below it.
    Answer { open_lists: usize, may_go_on: bool },
    /// Prose, up to the next heading.
    Remarks,
}

pub(super) fn read<'a>(
    text: &'a str,
    keeps_labelled: bool,
    notes: &mut Notes,
) -> Result<Table<'a>, Error> {
    let mut lines = Lines { keeps_labelled, ..Lines::default() };
    lines.builder.table.text = text;
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]) {
        lines.builder.line += 1;
        lines.line(start..end, notes)?;
        start = end + 1;
    }
    match lines.builder.lists.unclosed() {
        Some(at) => Err(Error::at(text, at..at + 1, "this list is never closed")),
        None => Ok(lines.builder.table),
    }
}

impl<'a> Lines<'a> {
    fn line(&mut self, span: Range<usize>, notes: &mut Notes) -> Result<(), Error> {
        let Builder { table, lists, row, .. } = &self.builder;
        let (line, has_rows) = (&table.text[span.clone()], !table.rows.is_empty());
        if lists.is_object(line) || row.cells > 0 {
            return self.data(span, 0);
        } else if lists.is_open() && lex::is_rule(line) {
            return self.aside(span, Role::Rule);
        } else if lists.is_open() && lex::is_comment(line.trim_ascii_start()) {
            return self.aside(span, Role::Comment);
        } else if lists.is_open() {
            return self.data(span, lex::label(line));
        }

        let (trimmed, label) = (line.trim_ascii(), lex::label(line));
        let is_comment = lex::is_comment(trimmed);
        let heading = self.heading(span.clone(), label).filter(|heading| match heading {
            Heading::Answer(value) if is_comment => has_rows && !value.starts_with(lex::is_letter),
            Heading::Answer(value) if !has_rows => {
                is_plain_answer(value) && below(table.text, span.end).next().is_some()
            }
            Heading::Remarks => has_rows && !is_comment,
            _ => has_rows || *heading == Heading::Case,
        });
        if heading.is_none() && self.extends_answer(trimmed, span.end) {
            return Ok(());
        }
        let cells = cells(line, label).filter(|_| heading.is_none() || label > 0);
        match heading {
            Some(Heading::Answer(value)) => return self.answer(value, span.end),
            Some(Heading::Remarks) => {
                (self.state, self.builder.row.gap) = (State::Remarks, Gap::Title);
                return Ok(());
            }
            None if self.state == State::Remarks => {
                let number = self.builder.line;
                if cells.is_some() {
                    notes.push(format!("line {number} is skipped with the remarks above it; a heading such as `Input` would start another case"));
                }
                return Ok(());
            }
            _ => self.state = State::Data,
        }

        // Unless the cases before had such labels, this one may only name a row.
        if heading.is_some()
            && cells.is_some()
            && label > 0
            && !mem::replace(&mut self.has_case_labels, true)
            && self.builder.row.gap <= Gap::Blank
            && has_rows
        {
            (self.builder.row.gap, self.is_titled) = (Gap::Blank, false);
            self.aside(span.start..span.start, Role::Title)?;
        }
        if is_fence(trimmed) || (heading.is_some() && (cells.is_some() || is_numbered_once(line))) {
            (self.builder.row.gap, self.is_titled) = (Gap::Title, true);
        }
        match cells {
            _ if is_fence(trimmed) => Ok(()),
            _ if lex::is_rule(line) => self.aside(span, Role::Rule),
            _ if is_comment => self.aside(span, Role::Comment),
            Some(count) if label > 0 && !self.is_row(span.clone(), label, count) => {
                self.builder.table.has_skipped_labels = true;
                self.aside(span, Role::Labelled)
            }
            Some(_) => self.data(span, label),
            None if line.bytes().all(|byte| b" \t,;|\"'".contains(&byte))
                && !line.contains("\"\"") =>
            {
                self.builder.widen(Gap::Blank);
                if line.is_empty() { Ok(()) } else { self.aside(span, Role::EmptyCells) }
            }
            None if heading.is_some() && is_numbered_once(line) => {
                self.builder.lists.skip(line);
                Ok(())
            }
            None => self.aside(span, Role::Title),
        }
    }

    /// A line's heading, where the lines below it settle what it means.
    fn heading(&self, span: Range<usize>, label: usize) -> Option<Heading<'a>> {
        let text = self.builder.table.text;
        let line = text[span.clone()].trim_ascii();
        let widths = || below(text, span.end).map(|line| cells(line, 0).unwrap_or(0));
        let number = line.rsplit(' ').next().filter(|word| lex::is_digits(word));
        let has_none_below = || {
            let next = text[span.end..].lines().map(str::trim_ascii).find(|line| !line.is_empty());
            let is_grid = || widths().take(2).filter(|&width| width > 1).count() == 2;
            next.is_none_or(|next| {
                heading::heading(next).is_some() || (!is_plain_answer(next) && is_grid())
            })
        };
        match heading::heading(line) {
            // `Output 2` gives the answer itself if no other follows.
            Some(Heading::Answer("")) if number.is_some() && has_none_below() => {
                number.map(Heading::Answer)
            }
            _ if lex::is_garbled(line) && !self.builder.table.rows.is_empty() => {
                let value = (label > 0).then(|| text[span.start + label..span.end].trim_ascii());
                garbled_answer(line, value, widths()).map(Heading::Answer)
            }
            // The judge's `#1 9`.
            None if line
                .strip_prefix('#')
                .and_then(|rest| rest.split_once(' '))
                .is_some_and(|(case, answer)| lex::is_digits(case) && lex::is_digits(answer))
                && self.state == State::Data
                && widths().next().is_none_or(|width| width < 2) =>
            {
                Some(Heading::Answer(line))
            }
            None if is_ordinal(line, below(text, span.end)) => Some(Heading::Case),
            None if label > 0 && text[span.start + label..span.end].trim_ascii().is_empty() => {
                Some(Heading::Case)
            }
            None => heading::after_arrow(line)
                .filter(|value| is_plain_answer(value))
                .map(Heading::Answer),
            heading => heading,
        }
    }

    fn data(&mut self, span: Range<usize>, label: usize) -> Result<(), Error> {
        if label > 0 && !self.builder.lists.is_open() {
            let gap = self.builder.row.gap;
            if gap == Gap::Blank || self.builder.table.rows.is_empty() {
                self.aside(span.start..span.start, Role::Title)?;
            }
            self.builder.row.is_labelled = true;
        }
        self.builder.lists.skip(&self.builder.table.text[span.start..span.start + label]);
        let answer = self.builder.data(span.start + label..span.end)?;
        answer.map_or(Ok(()), |value| self.answer(value, span.end))
    }

    /// Whether a labelled line of `count` numbers is a row, unlike `Size: 3 3` or `Example: 1`.
    fn is_row(&self, span: Range<usize>, label: usize, count: usize) -> bool {
        let Builder { table, row, .. } = &self.builder;
        let (name, data) = table.text[span.clone()].split_at(label);
        let is_amid_rows = row.gap < Gap::Blank && !table.rows.is_empty();
        if self.keeps_labelled
            || is_amid_rows
            || data.contains(['[', '{', '(']) && !heading::describes_data(name, count)
            || heading::announces_data(name)
        {
            return true;
        }
        let next = below(table.text, span.end).next().unwrap_or_default();
        let (next_label, is_case) =
            (lex::label(next), heading::heading(name) == Some(Heading::Case));
        !heading::describes_data(name, count)
            && match cells(next, next_label) {
                Some(width) if next_label == 0 => width == count,
                Some(width) => count > 1 && (width == count || is_case),
                None => count > 1 && (is_case || name.ends_with('=')),
            }
    }

    fn aside(&mut self, span: Range<usize>, role: Role) -> Result<(), Error> {
        let Builder { table, lists, row, line, .. } = &mut self.builder;
        // After a blank line, a title starts a new grid. That is sure if the last had one too, and
        // its own rows had no blank lines between them.
        let is_compact =
            table.rows.last().is_some_and(|last| last.gap == Gap::None || last.depth > 1);
        let is_sure = row.gap == Gap::Blank && is_compact && self.is_titled;
        let aside = Aside {
            span: span.clone(),
            line: *line,
            row: table.rows.len(),
            gap: row.gap,
            role,
            is_sure,
        };
        if role == Role::Comment && is_sure && !lists.is_open() {
            row.gap = Gap::Title;
        }
        if matches!(role, Role::Title | Role::Labelled) {
            lists.skip(&table.text[span]);
            row.gap = Gap::Title;
        }
        row.gap = row.gap.max(Gap::Line);
        self.is_titled |= table.rows.is_empty() && !matches!(role, Role::Rule | Role::EmptyCells);
        push(&mut table.asides, aside)
    }

    fn answer(&mut self, value: &str, at: usize) -> Result<(), Error> {
        let may_go_on = value.is_empty() || value.starts_with('#');
        self.state = State::Answer { open_lists: still_open(0, value), may_go_on };
        self.builder.row.gap = Gap::Title;
        let Builder { table, line, .. } = &self.builder;
        let is_guess = table.text[..at].lines().next_back().is_some_and(lex::is_garbled);
        // A file that starts with an answer gives each before its case.
        let first = table.given.first().map_or(at, |first| first.at);
        let is_early = table.rows.first().is_none_or(|row| first <= row.span().start);
        let given = Given { text: value.to_owned(), line: *line, at, is_early, is_guess };
        push(&mut self.builder.table.given, given)
    }

    /// Takes a line that belongs to the latest answer: its first, the rest of its list, or the
    /// answer to one more case.
    fn extends_answer(&mut self, line: &str, end: usize) -> bool {
        let text = self.builder.table.text;
        let (State::Answer { open_lists: open, may_go_on }, Some(given)) =
            (self.state, self.builder.table.given.last_mut())
        else {
            return false;
        };
        if line.is_empty() || lex::is_rule(line) || is_fence(line) {
            return given.text.is_empty();
        }
        let is_single =
            |line: &str| line.starts_with('#') || cases::values(line).take(2).count() == 1;
        // A number right above a row is a header.
        let is_header = || text[end..].lines().nth(1).and_then(|next| cells(next, 0)) > Some(1);
        let is_more = may_go_on
            && !line.starts_with(lex::is_letter)
            && !lex::is_garbled(line)
            && is_single(line)
            && (line.starts_with('#') || !(given.text.starts_with('#') || is_header()))
            && is_single(given.text.rsplit('\n').next().unwrap_or_default());
        if line.starts_with("[[") || !(given.text.is_empty() || open > 0 || is_more) {
            return false;
        }
        let joint = if given.text.is_empty() {
            ""
        } else if open > 0 {
            " "
        } else {
            "\n"
        };
        given.text.extend([joint, line.trim_matches('`')]);
        self.state = State::Answer { open_lists: still_open(open, line), may_go_on };
        true
    }
}

fn still_open(open: usize, line: &str) -> usize {
    (open + line.matches('[').count()).saturating_sub(line.matches(']').count())
}
