//! Hands each line of a Sudoku file to the form that it belongs to.

use super::cells::{self, Cells, packed_boards};
use super::grid::Grid;
use super::lists;
use super::output::{Output, Record};
use super::records::Records;
use crate::read::cases::verdict;
use crate::read::label::{Kind, Label};
use crate::read::lines::{HOW_TO_MARK, Line, Scanner, Syntax};
use crate::read::lists::is_flat;
use crate::read::words::{is_among, is_blank, is_digits, is_fence};
use crate::read::{Error, SavedLine, Source};

#[derive(Default)]
pub(super) struct Parser {
    pub(super) output: Output,
    scanner: Scanner,
    grid: Grid,
    records: Records,
    /// Whether the last board was on one line or in a list, so that a line of text may be another.
    follows_record: bool,
    /// The first line, if it is the number of boards.
    count: Option<SavedLine>,
    /// Whether the latest heading names a solution, and whether that of the first board did.
    is_solution: bool,
    has_solutions: Option<bool>,
}

const SYNTAX: Syntax = Syntax {
    is_data: cells::is_data,
    is_answer: |text| verdict(text).is_some() || matches!(text, "0" | "1"),
    is_bare_answer: |text| is_among(text, "true false"),
};

impl Parser {
    /// Whether lines of 81 cells may be judged elsewhere, and reported to [`Self::plain_lines`].
    pub(super) fn expects_plain_lines(&self) -> bool {
        self.scanner.is_among_cases()
            && self.grid.is_idle()
            && self.records.expects_plain_lines()
            && self.has_solutions == Some(self.is_solution)
    }

    pub(super) fn plain_lines(&mut self, verdicts: &[bool]) {
        self.scanner.saw_data();
        self.output.verdicts(verdicts);
        self.follows_record = true;
    }

    /// Reads the first line of `source`, and any more that its lists span. Returns the rest.
    pub(super) fn next<'a>(&mut self, source: &Source<'a>) -> Result<&'a str, Error> {
        let line = source.text.split_inclusive('\n').next().unwrap_or(source.text);
        let is_tag = line.trim_start().starts_with('<') && line.trim_end().ends_with('>');
        if is_tag && (line.contains("<game ") || packed_boards(line).next().is_none()) {
            return self.tags(source, line).map(|()| source.after(line));
        }
        let (found, rest) = self.scanner.next(source, &SYNTAX)?;
        found.into_iter().try_for_each(|line| self.add(source, line))?;
        Ok(rest)
    }

    pub(super) fn finish(&mut self) -> Result<(), Error> {
        let nothing = Source::new("", 1);
        self.scanner.finish()?.map_or(Ok(()), |line| self.add(&nothing, line))?;
        self.grid.end(&mut self.output)?;
        self.output.compare();
        match (&self.count, self.output.count) {
            (_, 0) => Err(nothing.error(nothing.text, "expected a 9×9 board, found none")),
            (Some(line), found) if line.text.parse() != Ok(found) => {
                Err(line.error(format!("this counts the boards, but the file has {found}")))
            }
            _ => Ok(()),
        }
    }

    fn add<'a>(&mut self, source: &Source<'a>, line: Line<'a>) -> Result<(), Error> {
        let output = &mut self.output;
        match line {
            Line::Blank => self.grid.gap(false, output)?,
            Line::Frame(text) if is_fence(text) => self.grid.end(output)?,
            // A spreadsheet's overflow, or a board of dashes.
            Line::Frame(text)
                if self.grid.is_idle() && (text.len() == 81 || text.starts_with("##")) =>
            {
                self.stray(source, text)?;
            }
            Line::Frame(_) => self.grid.gap(true, output)?,
            Line::Comment(text) if packed_boards(text).next().is_none() => {}
            Line::Comment(_) => output.notes.push_once("a board in a comment was skipped"),
            Line::Heading(Label { name, kind }) => {
                self.grid.end(output)?;
                self.is_solution = matches!(kind, Kind::Solution | Kind::Answer);
                // `puzzle` alone may also name a column.
                let is_alone =
                    !name.is_empty() && source.text.lines().next().map(str::trim) == Some(name);
                self.records.titles = is_alone.then(|| source.save(name)).into_iter().collect();
            }
            Line::Text(text) => self.text(source, text)?,
            Line::Stray(text) => self.stray(source, text)?,
            Line::Answer(text, line, is_first) => {
                self.grid.end(output)?;
                output.answers.add(&text, line, output.count, is_first);
            }
            Line::Data(text, label) => self.data(source, text, label.map(|label| label.kind))?,
            Line::List(list, _) => {
                let row = if is_flat(list) { lists::flat_cells(source, list)? } else { None };
                if let Some(all) = row.filter(|cells| cells.len() == 9) {
                    return self.row(source, list, Cells { all, name: None });
                }
                // A damaged row is at fault, and not the board that it cuts short.
                let started = self.start(source, list, true);
                lists::read(source, list, &mut self.output).and(started)?;
                self.records.titles.clear();
            }
        }
        Ok(())
    }

    fn stray(&mut self, source: &Source<'_>, text: &str) -> Result<(), Error> {
        match self.follows_record {
            true if text.trim() == self.records.header => Ok(()),
            true => Err(source.expected(text.trim(), "a board").help(HOW_TO_MARK)),
            false => self.text(source, text),
        }
    }

    fn text(&mut self, source: &Source<'_>, text: &str) -> Result<(), Error> {
        let is_row = text.bytes().filter(|&byte| cells::is_cell(byte)).count() > 3;
        self.grid.end(&mut self.output).map_err(|error| match is_row {
            true => cells::fault(source, text),
            false => error.help(format!("line {} is not a row", source.line(text))),
        })?;
        self.records.title(source.save(text))
    }

    fn data(&mut self, source: &Source<'_>, text: &str, label: Option<Kind>) -> Result<(), Error> {
        if packed_boards(text).next().is_some() {
            self.start(source, text, true)?;
            return self.records.line(source, text, &mut self.output);
        }
        let short = Some(text.trim()).filter(|text| text.len() < 8);
        let is_first =
            self.has_solutions.is_none() && self.count.is_none() && !self.records.has_header();
        match (cells::of_line(text), short) {
            // An empty row of a table of boards.
            _ if is_blank(text) && self.follows_record => {}
            (Some(cells), _) if cells.all.len() == 9 => self.row(source, text, cells)?,
            (Some(cells), _) if !is_blank(text) => {
                self.start(source, text, true)?;
                self.records.take_header(text)?;
                self.output.record(
                    source,
                    text,
                    Record::InOrder(cells.all.chunks(81).collect()),
                )?;
            }
            // `Rating: 3.5`.
            (_, Some(_)) if matches!(label, Some(Kind::Other | Kind::Size)) => {
                self.stray(source, text)?;
            }
            (_, Some(count)) if is_first && is_digits(count) => {
                self.count = Some(source.save(count));
            }
            _ => return Err(cells::fault(source, text)),
        }
        Ok(())
    }

    fn row(&mut self, source: &Source<'_>, text: &str, cells: Cells<'_>) -> Result<(), Error> {
        if self.output.second {
            return Err(source.error(text, "--second needs a solution in each record"));
        }
        self.start(source, text, false)?;
        self.records.titles.clear();
        self.grid.row(cells, source.save(text), &mut self.output)
    }

    /// OpenSudoku's XML has a `game` element for each board.
    fn tags<'a>(&mut self, source: &Source<'a>, line: &'a str) -> Result<(), Error> {
        self.grid.end(&mut self.output)?;
        for game in line.split("<game ").skip(1) {
            let data = game.split("data=").nth(1).and_then(|rest| rest.split(['"', '\'']).nth(1));
            let data = data.filter(|data| !data.starts_with(['[', '{', '(']));
            let data =
                data.ok_or_else(|| source.expected(game, "a board in a `data` attribute"))?;
            self.start(source, data, true)?;
            self.scanner.saw_data();
            lists::read(source, data, &mut self.output)?;
        }
        Ok(())
    }

    /// Goes before each row of a grid, and each board in another form.
    fn start(&mut self, source: &Source<'_>, text: &str, is_record: bool) -> Result<(), Error> {
        self.follows_record = is_record;
        if *self.has_solutions.get_or_insert(self.is_solution) != self.is_solution {
            let error =
                source.error(text, "this file has puzzles, and boards labelled as solutions");
            return Err(error.help("remove the solutions, or label each board as a case"));
        }
        if is_record { self.grid.end(&mut self.output) } else { Ok(()) }
    }
}
