//! Text → rows of numbers, whether they stand in lines or in nested lists.

use std::collections::BTreeMap;
use std::mem;

use super::cases::Answers;
use super::decode::is_garbled;
use super::error::{Error, Notes};
use super::json::{Item, Walk};
use super::limits::push;
use super::lines::{HOW_TO_MARK, Line, Scanner, Syntax};
use super::lists;
use super::row::{Gap, Row, is_damaged_row, is_row};
use super::source::{Source, first_line};
use super::words::{self, is_digits, is_letter, is_number, words};

#[derive(Default)]
pub(crate) struct Table<'a> {
    pub(crate) source: Source<'a>,
    /// There is at least one.
    pub(crate) rows: Vec<Row<'a>>,
    pub(crate) answers: Answers,
    /// The first text that stands straight after a row.
    pub(crate) stray: Option<Error>,
    /// The first other skipped line that may be a row. Only a header's sizes can clear it.
    pub(crate) lookalike: Option<Error>,
    /// Titles such as `2x3` and their sides, by the index of the row below.
    pub(crate) size_titles: BTreeMap<usize, (&'a str, [usize; 2])>,
    /// What stands above the next row.
    gap: Gap,
    title: &'a str,
    starts_with_comment: bool,
    /// How many cells the line above has, if it is an answer with no label of its own.
    answer_cells: usize,
}

impl<'a> Table<'a> {
    /// `is_answer` says whether text under `Output` can be the problem's answer.
    pub(crate) fn read(
        text: &'a str,
        is_answer: fn(&str) -> bool,
        notes: &mut Notes,
    ) -> Result<Self, Error> {
        let syntax = Syntax { is_data: is_row, is_answer, is_bare_answer: is_judge_answer };
        let mut table = Self { source: Source::new(text, 1), ..Self::default() };
        let (mut scanner, mut rest) = (Scanner::default(), text);
        while !rest.is_empty() {
            let here = Source::new(rest, table.source.line(rest));
            let lines;
            (lines, rest) = scanner.next(&here, &syntax)?;
            lines.into_iter().try_for_each(|line| table.add(line, here.text, notes))?;
        }
        scanner.finish()?.map_or(Ok(()), |line| table.add(line, rest, notes))?;
        if table.rows.is_empty() {
            return Err(table.source.error(text, "expected rows of numbers, found none"));
        }
        Ok(table)
    }

    /// Sizes show that no row was lost, so text after a row matters only as the likely cause of an
    /// error, or where one line can hold a whole case.
    pub(crate) fn check_sized<T>(
        &self,
        read: Result<T, Error>,
        is_short: bool,
    ) -> Result<T, Error> {
        let line = read.as_ref().err().map(Error::line);
        let is_cause = |stray: &Error| line.map_or(is_short, |line| stray.line() <= line + 1);
        self.stray.clone().filter(is_cause).map_or(read, Err)
    }

    /// `here` is the text from the start of the line.
    fn add(&mut self, line: Line<'a>, here: &'a str, notes: &mut Notes) -> Result<(), Error> {
        let answer_cells = mem::take(&mut self.answer_cells);
        if matches!(line, Line::Heading(_) | Line::Text(_)) {
            let title = first_line(here).trim();
            self.size_titles
                .extend(words::sides(title).map(|sides| (self.rows.len(), (title, sides))));
        }
        match line {
            Line::Blank => self.widen(Gap::Blank),
            Line::Frame(text) if words::is_fence(text) => self.widen(Gap::Title),
            Line::Frame(text) if text.contains(['+', '|']) => self.widen(Gap::Frame),
            Line::Frame(_) => self.widen(Gap::Rule),
            Line::Comment(text) => self.comment(text, notes),
            Line::Heading(label) if is_number(label.name) || is_garbled(label.name) => {
                self.title(label.name);
            }
            Line::Heading(_) => self.title(""),
            Line::Text(text) => self.title(text),
            Line::Stray(text) if self.stray.is_none() => self.stray = Some(self.not_numbers(text)),
            Line::Stray(_) => {}
            Line::Answer(text, line, is_first) => {
                if here.trim_start().starts_with(&text) && !text.starts_with('[') {
                    self.answer_cells = words(&text).count();
                    self.check_marks(first_line(here));
                }
                self.answers.add(&text, line, self.rows.len(), is_first);
                self.title("");
            }
            Line::Data(text, label) => {
                let row = Row { label, ..Row::new(text, 0) };
                if row.cells == answer_cells && row.cells > 1 {
                    self.doubt(row.text, "this row and the one above may be an answer, or a case");
                }
                self.push(row)?;
            }
            Line::List(list, label) if lists::is_flat(list) => {
                self.push(Row { label, ..Row::new(lists::inside(list), 1) })?;
            }
            Line::List(list, _) => {
                let mut items = Vec::new();
                Walk { source: &self.source, is_case: |_| false }.items(list, &mut items)?;
                items.into_iter().try_for_each(|item| self.item(item))?;
            }
        }
        Ok(())
    }

    fn item(&mut self, item: Item<'a>) -> Result<(), Error> {
        match item {
            Item::Answer(text) => {
                self.answers.add(text, self.source.line(text), self.rows.len(), true);
            }
            Item::Solution(grid, _) => return Err(self.source.expected(grid, "a flat answer")),
            Item::Case(grid) if lists::is_nested(grid) => {
                self.widen(Gap::List);
                for row in lists::items(&self.source, grid)? {
                    if !lists::is_flat(row) {
                        return Err(self.source.expected(row, "a row in brackets"));
                    }
                    self.push(Row::new(lists::inside(row), 2))?;
                }
                self.widen(Gap::List);
            }
            Item::Case(other) => {
                return Err(self.source.expected(words::unquoted(other), "a list of rows"));
            }
        }
        Ok(())
    }

    fn push(&mut self, mut row: Row<'a>) -> Result<(), Error> {
        (row.gap, row.title) = (mem::take(&mut self.gap), mem::take(&mut self.title));
        row.index = self.rows.len();
        row.label.inspect(|label| self.check_readable(label.name));
        self.check_title(row.title, &row);
        push(&mut self.rows, row)
    }

    fn title(&mut self, text: &'a str) {
        self.check_readable(text);
        self.rows.last().copied().inspect(|above| self.check_title(text, above));
        (self.title, self.gap) = (text, Gap::Title);
    }

    fn check_title(&mut self, text: &str, row: &Row<'_>) {
        let is_due = row.depth < 2 && !text.is_empty() && self.lookalike.is_none();
        if is_due && is_damaged_row(text, row) {
            self.lookalike = Some(self.not_numbers(text));
        }
    }

    fn comment(&mut self, text: &'a str, notes: &mut Notes) {
        let inside = text.trim_start_matches(['#', '/', ' ', '\t']);
        self.check_marks(text);
        if inside.contains("[[") || (is_row(inside) && !self.rows.is_empty()) {
            let line = self.source.line(text);
            notes.push(format!("line {line} is skipped as a comment, though it looks like data"));
        } else if self.rows.is_empty() {
            self.starts_with_comment = true;
        } else if self.starts_with_comment {
            // Where the first grid has a comment for its title, so may the next.
            self.widen(if self.gap >= Gap::Blank { Gap::Title } else { Gap::Rule });
        }
    }

    /// `# 8` under a row of two cells may be one more.
    fn check_marks(&mut self, line: &str) {
        let fits = |row: &Row<'_>| row.depth < 2 && row.cells == words(line).count();
        if line.starts_with('#') && !line.contains(is_letter) && self.rows.last().is_some_and(fits)
        {
            self.doubt(line, "this line is shaped like a row; mend it, or remove it");
        }
    }

    fn check_readable(&mut self, text: &str) {
        if !self.rows.is_empty() && is_garbled(text) {
            self.doubt(text, "this label cannot be read, and may announce a case or an answer");
        }
    }

    fn not_numbers(&self, line: &str) -> Error {
        match words(line).find(|word| !is_number(word)) {
            Some(word) => self.source.expected(word, "a number").help(HOW_TO_MARK),
            None => self.source.error(line, "this may be a title, or a row").help(HOW_TO_MARK),
        }
    }

    fn doubt(&mut self, part: &str, message: &str) {
        self.lookalike.get_or_insert_with(|| self.source.error(part, message));
    }

    fn widen(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }
}

/// Whether text is one number, as a robot's answer is.
pub(crate) fn is_count(text: &str) -> bool {
    is_digits(text.trim_end_matches([',', ';', '\t']))
}

/// `#1 57`.
fn is_judge_answer(text: &str) -> bool {
    let parts = text.strip_prefix('#').and_then(|rest| rest.split_once([' ', '\t']));
    parts.is_some_and(|(case, answer)| is_digits(case) && is_count(answer.trim()))
}
