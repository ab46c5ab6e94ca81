mod cases;
mod mistakes;
#[cfg(feature = "matrix")]
mod subject;

use std::fmt;

use arbitrary::Unstructured;
use gridjudge_reference::sudoku as reference;
use gridjudge_sudoku::{Board, Unit};

use crate::engine::{Mistake, Rule, Step, Walk};
use crate::grid::{self, Grid};
use crate::problem::{Cases, Sealed, published, read_published};
use crate::{Problem, Scope};

/// Valid Sudoku, LeetCode 36. The answer is whether no row, column or box repeats a digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sudoku;

/// A 9×9 board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SudokuCase {
    board: Grid<char>,
}

const BLANK: char = '.';

impl SudokuCase {
    /// Nine rows of nine cells: `'1'` to `'9'`, or `'.'` for a blank.
    pub fn board(&self) -> &[Vec<char>] {
        &self.board
    }

    #[doc(hidden)]
    pub fn from_board(board: &Board) -> Self {
        let cell = |row, column| board.get(row, column).map_or(BLANK, |it| char::from(b'0' + it));
        Self { board: grid::build(9, 9, cell) }
    }

    #[doc(hidden)]
    pub fn to_board(&self) -> Board {
        Board::from_rows(&self.board).expect("a valid case")
    }

    /// The same board with two digits exchanged.
    fn relabelled(&self, first: char, second: char) -> Self {
        let cell = |row: usize, column: usize| match self.board[row][column] {
            digit if digit == first => second,
            digit if digit == second => first,
            other => other,
        };
        Self { board: grid::build(9, 9, cell) }
    }
}

impl fmt::Display for SudokuCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        grid::write_nested(f, &self.board, "\"")
    }
}

impl Sealed for Sudoku {}

impl Problem for Sudoku {
    type Case = SudokuCase;
    type Answer = bool;

    const NAME: &'static str = "sudoku";
    const MISTAKES: &'static [Mistake] = mistakes::ALL;

    fn expected(self, case: &SudokuCase) -> bool {
        reference::is_valid(&case.board)
    }

    fn parse(text: &str) -> Option<SudokuCase> {
        Some(SudokuCase::from_board(&Board::from_rows(&grid::parse_nested(text)?).ok()?))
    }

    fn cells(_: &SudokuCase) -> usize {
        81
    }

    fn broken_limit(_: &SudokuCase) -> Option<&'static str> {
        None
    }

    fn published() -> Vec<(SudokuCase, bool)> {
        let texts = published!("sudoku": "official-1", "official-2");
        read_published::<Self>(&texts, |answer| answer.parse().ok())
    }

    fn traps() -> Vec<SudokuCase> {
        cases::traps()
    }

    fn exhaustive(_: Scope) -> Cases<Self> {
        let singles = grid::places(81, 9).map(|single| cases::with_digits(&[single]));
        Box::new([cases::with_digits(&[])].into_iter().chain(singles).chain(cases::every_pair()))
    }

    fn is_exhaustive_below(size: usize, _: Scope) -> bool {
        size <= 3
    }

    fn generate(data: &mut Unstructured<'_>, _: Scope) -> SudokuCase {
        cases::generate(data)
    }

    fn largest(number: usize, data: &mut Unstructured<'_>) -> SudokuCase {
        cases::largest(number, data)
    }

    fn weight(case: &SudokuCase) -> [usize; 3] {
        let digits = case.board.iter().flatten().filter_map(|cell| cell.to_digit(10));
        [digits.clone().count(), digits.sum::<u32>() as usize, 0]
    }

    fn simpler(case: &SudokuCase) -> Cases<Self> {
        let blanked = grid::cleared(&case.board, BLANK, &|_, cell| cell != BLANK);
        let swaps = ('1'..='9').flat_map(|high| ('1'..high).map(move |low| (high, low)));
        let case = case.clone();
        let relabelled = swaps.map(move |(high, low)| case.relabelled(high, low));
        Box::new(blanked.map(|board| SudokuCase { board }).chain(relabelled))
    }

    /// A scan in reading order, which meets each conflict at its later cells.
    fn walk(self, case: &SudokuCase) -> Walk {
        let conflicts: Vec<_> = case.to_board().conflicts().collect();
        scan(case, |cell| {
            let conflict =
                conflicts.iter().find(|it| it.cells().skip(1).any(|later| later == cell))?;
            let rule = match conflict.unit() {
                Unit::Row(_) => Rule::S1,
                Unit::Column(_) => Rule::S2,
                Unit::Box(_) => Rule::S3,
            };
            Some((rule, conflict.cells().next()))
        })
    }

    fn predict(self, mistake: &str, case: &SudokuCase) -> Option<bool> {
        let (walk, has_ended) = mistakes::run(mistake, case);
        has_ended.then(|| walk.count() == 0)
    }

    fn contrast(self, mistake: &str, case: &SudokuCase) -> [Walk; 2] {
        [self.walk(case), mistakes::run(mistake, case).0]
    }
}

/// A rule that a cell breaks, and the earlier cell that it repeats.
type Fault = (Rule, Option<(usize, usize)>);

fn scan(case: &SudokuCase, mut fault: impl FnMut((usize, usize)) -> Option<Fault>) -> Walk {
    let signed = |(row, column): (usize, usize)| (row as isize, column as isize);
    let mut walk = Walk::default();
    for (row, column) in grid::places(9, 9) {
        let fault = fault((row, column));
        let count = walk.count() + usize::from(fault.is_some());
        let (rule, other) = fault
            .unwrap_or((if case.board[row][column] == BLANK { Rule::S4 } else { Rule::New }, None));
        walk.steps.push(Step {
            rule,
            cell: signed((row, column)),
            other: other.map(signed),
            heading: 0,
            count,
        });
    }
    walk
}
