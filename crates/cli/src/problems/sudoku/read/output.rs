//! The boards that have been found, and the file's own verdicts on them, in constant memory.

use std::collections::VecDeque;

use super::cells::{is_full, to_board};
use crate::read::cases::Answers;
use crate::read::{Error, Notes, Source};

/// How many answers in a row can be compared.
const MAX_RECENT: usize = 1000;

pub(super) const HAS_SOLUTION: &str =
    "of two boards the puzzle is judged; --second judges its solution";

#[derive(Default)]
pub(super) struct Output {
    /// Boards that are still to be handed on, with their first lines.
    pub(super) ready: Vec<(gridjudge_sudoku::Board, usize)>,
    pub(super) notes: Notes,
    pub(super) answers: Answers,
    pub(super) count: usize,
    /// Whether solutions are wanted in place of puzzles.
    pub(super) second: bool,
    recent: VecDeque<bool>,
}

/// The boards of one line or object.
pub(super) enum Record<'a> {
    /// A puzzle and its solution, by their names.
    Named(Option<&'a [u8]>, Option<&'a [u8]>),
    InOrder(Vec<&'a [u8]>),
}

impl Output {
    pub(super) fn board(&mut self, cells: &[u8], line: usize) {
        let board = to_board(cells);
        self.verdicts(&[board.is_valid()]);
        self.ready.push((board, line));
    }

    /// Takes a record's puzzle, or its solution if that is wanted.
    pub(super) fn record(
        &mut self,
        source: &Source<'_>,
        text: &str,
        record: Record<'_>,
    ) -> Result<(), Error> {
        let (puzzle, solution) = match record {
            Record::Named(puzzle, solution) => (puzzle, solution),
            Record::InOrder(boards) => match boards[..] {
                [puzzle] => (Some(puzzle), None),
                // Any other second board would be another case.
                [puzzle, solution]
                    if self.second || is_full(solution) || fills_in(puzzle, solution) =>
                {
                    (Some(puzzle), Some(solution))
                }
                _ => {
                    let error = source.error(text, "these are not a puzzle and then its solution");
                    return Err(error
                        .help("put each on a line, or name the columns `puzzle` and `solution`"));
                }
            },
        };
        let (board, missing) = match self.second {
            true => (solution, "--second needs a solution in each record"),
            false => {
                (puzzle, "this record has a solution and no puzzle; --second judges solutions")
            }
        };
        self.board(board.ok_or_else(|| source.error(text, missing))?, source.line(text));
        if solution.is_some() && !self.second {
            self.notes.push_once(HAS_SOLUTION);
        }
        Ok(())
    }

    /// Counts boards that were judged elsewhere.
    pub(super) fn verdicts(&mut self, verdicts: &[bool]) {
        self.compare();
        self.count += verdicts.len();
        self.recent.extend(&verdicts[verdicts.len().saturating_sub(MAX_RECENT)..]);
        self.recent.drain(..self.recent.len().saturating_sub(MAX_RECENT));
    }

    /// Notes the given answers to the boards so far, where they differ from ours.
    pub(super) fn compare(&mut self) {
        let forgotten = self.count - self.recent.len();
        let ours = |board: usize| Some(self.recent.get(board.checked_sub(forgotten)?)?.to_string());
        self.answers.check(self.count, &mut self.notes, &ours);
    }
}

/// Whether a board keeps every digit of a puzzle and adds some, as a partial solution does.
fn fills_in(puzzle: &[u8], board: &[u8]) -> bool {
    let is_digit = |cell: &u8| (b'1'..=b'9').contains(cell);
    let pairs = || puzzle.iter().zip(board);
    pairs().all(|(given, cell)| !is_digit(given) || given == cell)
        && pairs().any(|(given, cell)| !is_digit(given) && is_digit(cell))
}
