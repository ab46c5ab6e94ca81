//! The line form: one board on each line, alone or in a table, perhaps with its solution.

use super::cells::{self, is_full, packed_boards};
use super::output::{Output, Record};
use crate::read::label::{self, Kind};
use crate::read::words::{delimiter, fields, is_among, is_number, is_placeholder, words};
use crate::read::{Error, SavedLine, Source};

#[derive(Default)]
pub(super) struct Records {
    /// The latest lines of text since the last board. One of them may hold column names.
    pub(super) titles: Vec<SavedLine>,
    /// The column names, which joined files repeat.
    pub(super) header: String,
    /// The fields that they name as the puzzle and as the solution.
    columns: [Option<usize>; 2],
    /// How many fields, and how many boards, the last record had.
    width: usize,
    boards: usize,
    /// The last record, if its only board could be the solution of a lost puzzle.
    lone_solution: Option<SavedLine>,
}

/// A text of any length must take constant memory.
const MAX_TITLES: usize = 100;

impl Records {
    /// Whether a line of 81 cells needs no look from here.
    pub(super) fn expects_plain_lines(&self) -> bool {
        self.titles.is_empty() && self.width.max(self.boards) <= 1 && self.lone_solution.is_none()
    }

    /// Whether the latest title names columns, so that a record must follow.
    pub(super) fn has_header(&self) -> bool {
        self.titles.last().is_some_and(|line| columns(&line.text) != [None; 2])
    }

    pub(super) fn title(&mut self, line: SavedLine) -> Result<(), Error> {
        let is_header = line.text.trim() == self.header || columns(&line.text) != [None; 2];
        if self.width > 1 && width(&line.text) == self.width && !is_header {
            return Err(line.expected("a board in this row"));
        }
        self.titles.drain(..self.titles.len().saturating_sub(MAX_TITLES));
        self.titles.push(line);
        Ok(())
    }

    /// Reads a line that has at least one board of 81 cells without separators.
    pub(super) fn line(
        &mut self,
        source: &Source<'_>,
        line: &str,
        output: &mut Output,
    ) -> Result<(), Error> {
        self.take_header(line)?;
        let boards: Vec<&str> = packed_boards(line).collect();
        let field = |index| fields(line, delimiter(line)?).nth(index).or(Some(&line[line.len()..]));
        let record = match self.columns.map(|index| field(index?)) {
            [None, solution] if solution.is_none_or(|field| packed_boards(field).count() == 0) => {
                self.check_unnamed(source, line, &boards)?;
                Record::InOrder(boards.iter().map(|board| board.as_bytes()).collect())
            }
            [puzzle, solution] => {
                let is_other =
                    |board: &&&str| solution.is_some_and(|field| field.as_ptr() != board.as_ptr());
                let puzzle = puzzle.or(boards.iter().find(is_other).copied());
                let wanted = if output.second { solution } else { puzzle };
                if let Some(field) = wanted.filter(|field| packed_boards(field).count() != 1) {
                    let is_short = field.len() < 9;
                    return Err(if is_short {
                        source.expected(field, "a board")
                    } else {
                        cells::fault(source, field)
                    });
                }
                let [puzzle, solution] =
                    [puzzle, solution].map(|field| packed_boards(field?).next().map(str::as_bytes));
                Record::Named(puzzle, solution)
            }
        };
        output.record(source, line, record)?;
        let last = line.rsplit([' ', '\t', ',', ';', '"', '|']).find(|word| !word.is_empty());
        if let Some(word) = last.filter(|word| is_among(word, "true false")) {
            output.answers.add(word, source.line(line), output.count, true);
        }
        Ok(())
    }

    /// Takes the column names from the text above a table's first record. Any text under them
    /// was a record.
    pub(super) fn take_header(&mut self, record: &str) -> Result<(), Error> {
        let (titles, fields) = (std::mem::take(&mut self.titles), width(record));
        self.width = fields;
        let fits = |line: &&SavedLine| width(&line.text) == fields;
        let named = titles.iter().filter(fits).rfind(|line| columns(&line.text) != [None; 2]);
        let is_filled = |line: &&SavedLine| words(&line.text).count() + 1 >= fields.max(3);
        let unnamed = titles.iter().rev().take_while(fits).filter(is_filled).last();
        let Some(header) = named.or(unnamed.filter(|_| fields > 1)) else { return Ok(()) };
        let is_record = words(&header.text).any(|word| is_number(word) || is_placeholder(word));
        let under = titles.iter().find(|line| line.number > header.number);
        if let Some(line) = under.or(Some(header).filter(|_| is_record && named.is_none())) {
            return Err(line.expected("a board in this row"));
        }
        (self.header, self.columns) = (header.text.trim().to_owned(), columns(&header.text));
        Ok(())
    }

    /// A damaged puzzle must not leave its solution to be judged in its place.
    fn check_unnamed(
        &mut self,
        source: &Source<'_>,
        line: &str,
        boards: &[&str],
    ) -> Result<(), Error> {
        let before = &line[..source.offset(boards[0]) - source.offset(line)];
        let mut parts = before.split([' ', '\t', ',', ';', ':', '"', '\'', '|']);
        if let Some(word) =
            parts.find(|word| !matches!(word.len(), 9 | 16) && cells::is_damaged(word))
        {
            return Err(cells::fault(source, word));
        }
        let is_last = !before.is_empty() || line.trim().len() == 81;
        let lone = (is_last && boards.len() == 1 && is_full(boards[0].as_bytes()))
            .then(|| source.save(line));
        let is_lost = self.boards > 1 || words(before).any(is_placeholder);
        let lost =
            if boards.len() > 1 { &self.lone_solution } else { &lone.clone().filter(|_| is_lost) };
        lost.as_ref().map_or(Ok(()), |line| Err(line.expected("a puzzle before the solution")))?;
        (self.boards, self.lone_solution) = (boards.len(), lone.filter(|_| !before.is_empty()));
        Ok(())
    }
}

fn width(line: &str) -> usize {
    delimiter(line).map_or(1, |delimiter| fields(line, delimiter).count())
}

/// The fields that a line names as the puzzle and as the solution.
fn columns(line: &str) -> [Option<usize>; 2] {
    let only = |is_named: &dyn Fn(&str) -> bool| {
        let names = fields(line, delimiter(line).unwrap_or(',')).enumerate();
        let mut found = names.filter(|(_, name)| is_named(name));
        found.next().filter(|_| found.next().is_none()).map(|(index, _)| index)
    };
    let of_kind = |kind| only(&|name| delimiter(line).is_some() && label::kind(name) == kind);
    let solution = only(&|name| is_among(name, "solution solutions"));
    [only(&label::names_case), solution.or(of_kind(Kind::Solution)).or(of_kind(Kind::Answer))]
}
