//! Gathers lines into boards.

use gridjudge_sudoku::Board;

use super::line::{self, Line};
use crate::read::lex::{Kind, Token};
use crate::read::{Error, MOST_DEPTH, Notes, title};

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
    /// For each open list, whether it holds a list.
    open: Vec<bool>,
}

/// None, between the bands, or between all rows.
const REGULAR_GAPS: [u16; 3] = [0, 0b100_1000, 0b1_1111_1110];

impl Assembler {
    pub(super) fn new(second: bool) -> Self {
        Self { second, ..Self::default() }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.rows.is_empty() && self.held.is_none() && self.open.is_empty() && self.cells.is_empty()
    }

    pub(super) fn line(&mut self, text: &str, number: usize) -> Result<(), Error> {
        let here = (text, number);
        match line::classify(text, !self.open.is_empty()).map_err(|error| error.on_line(number))? {
            Line::Blank if self.rows.is_empty() => self.release(),
            Line::Blank => self.gaps |= 1 << (self.rows.len() / 9),
            Line::Ignored if self.rows.is_empty() => self.release(),
            Line::Ignored => {}
            Line::CommentedBoard => self.note("a board in a comment was skipped"),
            Line::Title => self.boundary()?,
            Line::Row(cells) => self.row(&cells, here)?,
            Line::List(tokens) => self.list(tokens, here)?,
            Line::Boards(cells) => {
                self.end_grid()?;
                if cells.len() > 81 && !self.second {
                    self.note("a line holds two boards, so the first is judged; --second judges the other");
                }
                let board =
                    cells.chunks(81).nth(self.second.into()).ok_or_else(|| no_second(here))?;
                self.ready.push((to_board(board), number));
            }
        }
        Ok(())
    }

    /// Where no grid and no list may be unfinished: at a title, or the end of the input.
    pub(super) fn boundary(&mut self) -> Result<(), Error> {
        self.end_grid()?;
        if self.open.is_empty() {
            Ok(())
        } else {
            Err(self.at_top("this list is never closed".to_owned()))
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
        self.ready.extend(self.held.take());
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
            self.top = (here.0.chars().take(200).collect(), here.1);
        }
        self.rows.extend(cells);
        if self.rows.len() == 81 {
            self.ready.extend(self.held.replace((to_board(&self.rows), self.top.1)));
            self.rows.clear();
        }
        Ok(())
    }

    fn list(
        &mut self,
        tokens: Vec<(Token, &str)>,
        here @ (text, number): (&str, usize),
    ) -> Result<(), Error> {
        let mut start = 0;
        for (Token { kind, span }, word) in tokens {
            match kind {
                Kind::Separator(_) => {}
                Kind::Word if self.open.is_empty() && title::starts_output(word) => break,
                Kind::Word if matches!(word.len(), 1 | 9) && word.bytes().all(line::is_cell) => {
                    self.cells.extend(word.bytes());
                    if self.cells.len() > 81 {
                        return Err(line::fault(text, start..span.end).on_line(number));
                    }
                }
                Kind::Word => {
                    let end = text[span.end..]
                        .find([']', '}', ')'])
                        .map_or(text.len(), |offset| span.end + offset);
                    return Err(line::fault(text, start..end).on_line(number));
                }
                Kind::Open if self.open.len() == MOST_DEPTH => {
                    let message = format!("lists nest deeper than the limit of {MOST_DEPTH}");
                    return Err(Error::at(text, span, message).on_line(number));
                }
                Kind::Open | Kind::Close => {
                    if !matches!(self.cells.len(), 0 | 9 | 81) {
                        return Err(line::fault(text, start..span.start).on_line(number));
                    }
                    self.take_cells(here)?;
                    start = span.end;
                    if kind == Kind::Open {
                        if self.is_idle() {
                            self.top = (text.chars().take(200).collect(), number);
                        }
                        self.open.last_mut().into_iter().for_each(|holds_list| *holds_list = true);
                        self.open.push(false);
                    } else if self.open.pop() == Some(true) {
                        self.end_grid()?;
                    }
                }
            }
        }
        if self.cells.len() == 9 { self.take_cells(here) } else { Ok(()) }
    }

    fn take_cells(&mut self, here: (&str, usize)) -> Result<(), Error> {
        std::mem::take(&mut self.cells).chunks(9).try_for_each(|row| self.row(row, here))
    }

    fn at_top(&self, message: String) -> Error {
        Error::at(&self.top.0, 0..self.top.0.len(), message).on_line(self.top.1)
    }

    fn note(&mut self, note: &str) {
        if !self.notes.iter().any(|known| known == note) {
            self.notes.push(note.to_owned());
        }
    }
}

fn no_second((text, number): (&str, usize)) -> Error {
    Error::at(text, 0..text.len(), "--second needs two boards on each line").on_line(number)
}

fn to_board(cells: &[u8]) -> Board {
    let cells = std::array::from_fn(|at| if cells[at].is_ascii_digit() { cells[at] } else { b'.' });
    Board::from_bytes(&cells).expect("digits and points are cells")
}
