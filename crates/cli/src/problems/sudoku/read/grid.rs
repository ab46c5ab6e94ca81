//! Gathers lines into boards.

use gridjudge_sudoku::Board;

use super::answers::Answers;
use super::boards::{self, Case};
use super::line::{self, Line};
use super::records::Records;
use crate::read::heading::heading;
use crate::read::lists::{Lists, Step};
use crate::read::{Error, Notes, lex};

#[derive(Default)]
pub(super) struct Assembler {
    /// Finished boards, with their first lines.
    pub(super) ready: Vec<(Board, usize)>,
    pub(super) notes: Notes,
    second: bool,
    /// The whole rows of the unfinished grid, and the cells of its unfinished row.
    rows: Vec<u8>,
    cells: Vec<u8>,
    /// The first line of the unfinished grid, and its number.
    top: (String, usize),
    /// A finished grid waits here, in case a tenth row shows that it was none.
    held: Option<(Board, usize)>,
    /// Bit `k` is set if a blank line followed the latest grid's first `k` rows.
    gaps: u16,
    lists: Lists,
    /// How many cases are items of the innermost list.
    listed: usize,
    /// The latest row of nothing but separators, which may not have been meant as a row.
    empty_row: Option<usize>,
    /// Whether this is what a solution printed, in LeetCode's panel.
    is_in_stdout: bool,
    records: Records,
    answers: Answers,
    /// The number of boards that the first line announces, and that line.
    count: Option<(usize, usize)>,
}

/// None, between the bands, or between all rows.
const REGULAR_GAPS: [u16; 3] = [0, 0b100_1000, 0b1_1111_1110];

impl Assembler {
    pub(super) fn new(second: bool) -> Self {
        Self { second, ..Self::default() }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.rows.is_empty()
            && self.held.is_none()
            && !self.lists.is_open()
            && self.cells.is_empty()
            && !self.is_in_stdout
    }

    /// Lines of 81 cells that were judged elsewhere.
    pub(super) fn clean_lines(&mut self, verdicts: &[bool]) -> Result<(), Error> {
        if !verdicts.is_empty() {
            self.answers.add(verdicts, &mut self.notes);
        }
        verdicts.iter().take(2).try_for_each(|_| self.records.record(("", 0), 0..0, 1))
    }

    pub(super) fn line(&mut self, text: &str, number: usize) -> Result<(), Error> {
        let here = (text, number);
        let located = |error: Error| error.on_line(number);
        if self.is_in_stdout && heading(text).is_none() {
            self.note("the lines under `Stdout` are skipped, up to the next heading");
            return Ok(());
        }
        self.is_in_stdout = text.trim() == "Stdout";
        if !self.lists.is_open() && self.answers.is_verdict(text) {
            return self.title(here);
        } else if self.is_idle()
            && self.answers.boards == 0
            && self.count.is_none()
            && let Some(count) = count(text)
        {
            self.count = Some((count, number));
            return Ok(());
        }
        let line = line::classify(text, &self.lists).map_err(located)?;
        match line {
            Line::Title | Line::Boards(_) | Line::List(_) => {}
            Line::Blank => self.records.blank(),
            _ => self.records.other(),
        }
        match line {
            Line::Blank if self.rows.is_empty() => self.release(),
            Line::Blank => self.gaps |= 1 << (self.rows.len() / 9),
            Line::Ignored if self.rows.is_empty() => {
                self.release();
                self.answers.take(text, number, &mut self.notes);
            }
            Line::Ignored => {}
            Line::CommentedBoard => self.note("a board in a comment was skipped"),
            Line::Title => self.title(here)?,
            Line::Row(cells) => self.row(&cells, here)?,
            Line::List(label) => {
                let before = self.answers.boards;
                self.list(label, here, &[])?;
                match self.answers.boards > before && self.top.1 == number {
                    true => self.records.record(("", number), 0..0, 1)?,
                    false => self.records.other(),
                }
            }
            Line::Spaced(cells) => self.case(&cells, here)?,
            Line::Boards(found) => {
                let cases = boards::cases(text, &found).map_err(located)?;
                self.records.record(here, found[0].clone(), found.len())?;
                let label = lex::label(text).min(found[0].start);
                let start = text[label..].trim_start_matches([' ', '\t', '`']);
                let is_list = start.starts_with(['[', '{', '('])
                    && start.trim_start_matches(['[', '{', '(', ' ']).starts_with(['"', '\'']);
                if self.lists.is_object(text) || self.lists.is_open() || is_list {
                    return self.list(
                        if self.lists.is_object(text) { 0 } else { label },
                        here,
                        &cases,
                    );
                }
                cases.iter().try_for_each(|(_, cells)| self.case(cells, here))?;
                if cases.len() == 1 {
                    self.answers.take_beside(&text[found[0].end..], number, &mut self.notes);
                }
            }
        }
        Ok(())
    }

    /// Ends the input.
    pub(super) fn finish(&mut self) -> Result<(), Error> {
        self.boundary()?;
        self.answers.settle(&mut self.notes);
        match (self.count, self.answers.boards) {
            (_, 0) => Err(Error::at("", 0..0, "expected a 9×9 board, found none")),
            (Some((count, line)), found) if count != found => {
                let message =
                    format!("this is read as the number of boards, but the file has {found}");
                Err(Error::at(&count.to_string(), 0..1, message).on_line(line))
            }
            _ => Ok(()),
        }
    }

    fn title(&mut self, (text, number): (&str, usize)) -> Result<(), Error> {
        self.boundary()?;
        self.lists.skip(text);
        if self.answers.take(text, number, &mut self.notes) {
            self.records.other();
            return Ok(());
        }
        self.records.title(text, number, &mut self.notes).map_err(|error| error.on_line(number))
    }

    /// A board, with any others that belong to it.
    fn case(&mut self, cells: &[u8], here: (&str, usize)) -> Result<(), Error> {
        self.end_grid()?;
        if cells.len() > 81 && !self.second {
            self.note("a line holds two boards, so the first is judged; --second judges the other");
        }
        let board = cells.chunks(81).nth(self.second.into()).ok_or_else(|| no_second(here))?;
        self.emit((to_board(board), here.1));
        Ok(())
    }

    fn emit(&mut self, found: (Board, usize)) {
        self.answers.add(&[found.0.is_valid()], &mut self.notes);
        self.ready.push(found);
    }

    /// Where no grid and no list may be unfinished: at a title, or the end of the input.
    fn boundary(&mut self) -> Result<(), Error> {
        self.end_grid()?;
        if self.lists.is_open() {
            Err(self.at_top("this list is never closed".to_owned()))
        } else {
            Ok(())
        }
    }

    fn end_grid(&mut self) -> Result<(), Error> {
        let rows = self.rows.len() / 9;
        if rows > 0 || !self.cells.is_empty() {
            let rows = if self.held.is_some() {
                format!("{rows} left over after the board above")
            } else {
                rows.to_string()
            };
            return Err(
                self.at_top(format!("expected 9 rows in the board that starts here, found {rows}"))
            );
        }
        self.release();
        Ok(())
    }

    fn release(&mut self) {
        if let Some(found) = self.held.take() {
            self.emit(found);
        }
        self.gaps = 0;
    }

    fn row(&mut self, cells: &[u8], here: (&str, usize)) -> Result<(), Error> {
        if self.second {
            return Err(no_second(here));
        }
        if self.rows.is_empty() {
            // The grid borrowed rows from beyond a blank line, and that block goes on.
            if self.held.is_some() && !REGULAR_GAPS.contains(&self.gaps) {
                let rows = self.gaps.ilog2();
                return Err(self.at_top(format!(
                    "expected 9 rows in the board that starts here, found {rows}"
                )));
            }
            self.gaps = 0;
            self.set_top(here);
        }
        if here.0.bytes().all(|byte| b",;\t".contains(&byte)) {
            self.empty_row = Some(here.1);
        }
        self.rows.extend(cells);
        if self.rows.len() == 81 {
            if let Some(found) = self.held.replace((to_board(&self.rows), self.top.1)) {
                self.emit(found);
            }
            self.rows.clear();
        }
        Ok(())
    }

    /// A line of a list. Its words are cells, unless it has whole boards: those are its `cases`.
    fn list(
        &mut self,
        label: usize,
        here @ (text, number): (&str, usize),
        cases: &[Case],
    ) -> Result<(), Error> {
        let fault = |span| line::fault(text, span).on_line(number);
        let no_board =
            |span| Error::expected(text, span, "only boards in this list").on_line(number);
        let (has_boards, mut cases) = (!cases.is_empty(), cases.iter().peekable());
        let (mut start, mut stranger, prose) = (label, None, lex::prose_start(text));
        self.lists.skip(&text[..label]);
        for token in lex::tokens(text, label..text.len()) {
            let (span, was_idle) = (token.span.clone(), self.is_idle());
            while let Some((_, cells)) = cases.next_if(|(at, _)| *at < span.end) {
                self.case(cells, here)?;
                self.listed += usize::from(self.lists.is_open());
            }
            let word = line::cells_of(&text[span.clone()]);
            match self.lists.step(text, &token).map_err(|error| error.on_line(number))? {
                Step::Answer { is_early } => {
                    self.answers.start(number, is_early, &mut self.notes);
                    self.answers.extend(word);
                }
                _ if word.len() >= 81 && has_boards => self.lists.saw_data(),
                Step::Separator(_) | Step::Skip => {}
                Step::Word
                    if self.rows.is_empty()
                        && self.cells.is_empty()
                        && word.len() > 1
                        && self.answers.is_verdict(word) =>
                {
                    let is_early = has_boards && self.listed == 0 && self.lists.is_open();
                    self.answers.start(number, is_early, &mut self.notes);
                    self.answers.extend(word);
                }
                Step::Word if has_boards && self.lists.is_in_object() => {
                    return Err(Error::expected(text, span, "a board").on_line(number));
                }
                Step::Word if has_boards => _ = stranger.get_or_insert(span),
                Step::Word if self.listed > 0 => return Err(no_board(span)),
                Step::Word
                    if !self.lists.is_open()
                        && self.answers.take(&text[span.start..], number, &mut self.notes) =>
                {
                    break;
                }
                Step::Word if span.start > prose && !self.lists.is_open() => {}
                Step::Word if matches!(word.len(), 1 | 9) && word.bytes().all(line::is_cell) => {
                    self.lists.saw_data();
                    self.cells.extend(word.bytes());
                    if self.cells.len() > 81 {
                        return Err(fault(start..span.end));
                    }
                }
                Step::Word if self.lists.is_in_object() => return Err(fault(span)),
                Step::Word => {
                    let end = text[span.end..]
                        .find([']', '}', ')'])
                        .map_or(text.len(), |offset| span.end + offset);
                    return Err(fault(start..end));
                }
                _ if !matches!(self.cells.len(), 0 | 9 | 81) => {
                    return Err(fault(start..span.start));
                }
                step => {
                    // A word beside one board may also be its name.
                    if stranger.take().is_some() && self.listed == 1 && word == "]" {
                        self.note(
                            "a word beside a board in a list is skipped; it may be a damaged board",
                        );
                    }
                    self.take_cells(here)?;
                    (start, self.listed) = (span.end, 0);
                    if step == Step::Open && was_idle {
                        self.set_top(here);
                    } else if matches!(step, Step::CloseGrid | Step::Key)
                        || (self.rows.is_empty() && !self.lists.is_open() && self.top.1 == number)
                    {
                        self.end_grid()?;
                    }
                }
            }
            if let Some(span) = stranger.take_if(|_| self.listed > 1) {
                return Err(no_board(span));
            }
        }
        cases.try_for_each(|(_, cells)| self.case(cells, here))?;
        if self.cells.len() == 9 { self.take_cells(here) } else { Ok(()) }
    }

    fn set_top(&mut self, (text, number): (&str, usize)) {
        self.top = (text[..text.floor_char_boundary(200)].to_owned(), number);
    }

    fn take_cells(&mut self, here: (&str, usize)) -> Result<(), Error> {
        std::mem::take(&mut self.cells).chunks(9).try_for_each(|row| self.row(row, here))
    }

    fn at_top(&self, message: String) -> Error {
        let error = Error::at(&self.top.0, 0..self.top.0.len(), message).on_line(self.top.1);
        let help =
            |line| format!("line {line} has only empty cells, and is read as a row of blanks");
        self.empty_row.map(help).into_iter().fold(error, Error::help)
    }

    fn note(&mut self, note: &str) {
        if !self.notes.iter().any(|known| known == note) {
            self.notes.push(note.to_owned());
        }
    }
}

/// A number alone on its line, too short to be a row.
fn count(line: &str) -> Option<usize> {
    let word = line.trim_start().trim_end_matches([' ', '\t']);
    word.parse().ok().filter(|_| word.len() < 8 && !word.starts_with('0'))
}

fn no_second((text, number): (&str, usize)) -> Error {
    Error::at(text, 0..text.len(), "--second needs two boards on each line").on_line(number)
}

fn to_board(cells: &[u8]) -> Board {
    let cells = std::array::from_fn(|at| if cells[at].is_ascii_digit() { cells[at] } else { b'.' });
    Board::from_bytes(&cells).expect("digits and points are cells")
}
