use super::{BLANK, Sudoku, SudokuCase, unit};
use crate::Scope;
use crate::engine::{Edits, Shrink, edits};
use crate::grid;

impl Shrink<SudokuCase> for Sudoku {
    fn weight(case: &SudokuCase) -> [usize; 3] {
        let digits = case.board.iter().flatten().filter_map(|cell| cell.to_digit(10));
        [digits.clone().count(), digits.sum::<u32>() as usize, 0]
    }

    fn simpler(case: &SudokuCase) -> Edits<'_, SudokuCase> {
        let board = &case.board;
        let keeping = move |is_kept: &dyn Fn(usize, char) -> bool| {
            let cell = |row: usize, column: usize| match board[row][column] {
                digit if is_kept(9 * row + column, digit) => digit,
                _ => BLANK,
            };
            Some(SudokuCase { board: grid::build(9, 9, cell) })
        };
        let one_unit = edits((0..27).map(unit), move |unit| keeping(&|at, _| unit.contains(&at)));
        let one_digit = edits('1'..='9', move |kept| keeping(&|_, digit| digit == kept));
        let digits = grid::selections(board, |_, cell| cell != BLANK);
        let blanked = edits(digits, |cells| Some(SudokuCase { board: cells.filled(board, BLANK) }));

        // A bug in a sum or a parity may show on three digits and on five, but not on four.
        let is_digit = move |at: usize| board[at / 9][at % 9] != BLANK;
        let pairs = grid::places(81, 81)
            .filter(move |&(first, second)| first < second && is_digit(first) && is_digit(second));
        let two_blanked =
            edits(pairs, move |(first, second)| keeping(&|at, _| at != first && at != second));

        let swaps = ('1'..='9').flat_map(|high| ('1'..high).map(move |low| (high, low)));
        let relabelled = edits(swaps, |(high, low)| Some(case.relabelled(high, low)));
        Box::new(one_unit.chain(one_digit).chain(blanked).chain(two_blanked).chain(relabelled))
    }

    fn is_exhaustive_below(size: usize, _: Scope) -> bool {
        size <= 3
    }
}
