//! Backtracking Sudoku solvers on the crate's types, against the same search on hand-written masks.

use std::array;

use fastrand::Rng;
use gridjudge_sudoku::{Board, Draft};
use gridjudge_verify::timing::{Race, Row};

use crate::table::Report;

type Cell = (usize, usize);
type Digits = [[u8; 9]; 9];

pub(crate) fn run(report: &mut Report) {
    let rows = [race::<false>("first blank"), race::<true>("fewest candidates")];
    for row in &rows {
        let what = format!("Sudoku solver, {}: time on `Draft` over hand-written masks", row.input);
        report.ratio(&what, row.ratio("Draft", "masks"));
    }
    report.table("Sudoku solvers", "µs a puzzle", &rows);
}

fn race<const PICKS_FEWEST: bool>(input: &str) -> Row {
    let mut random = Rng::with_seed(1);
    let puzzles: Vec<_> = (0..200).map(|_| puzzle(&mut random)).collect();
    let expected = puzzles.iter().map(solve::<Masks, PICKS_FEWEST>).collect();
    let mut race = Race::<Vec<_>>::new(Vec::new(), expected);
    race.each("Draft", &puzzles, solve::<Draft, PICKS_FEWEST>);
    race.each("Board", &puzzles, solve::<Board, PICKS_FEWEST>);
    race.each("masks", &puzzles, solve::<Masks, PICKS_FEWEST>);
    race.run(input, 1000 * puzzles.len())
}

/// About 30 cells of a solved board.
fn puzzle(random: &mut Rng) -> Digits {
    let mut digits: [u8; 9] = array::from_fn(|index| index as u8 + 1);
    random.shuffle(&mut digits);
    let mut cell = |row: usize, column: usize| match random.u8(..8) {
        0..3 => digits[(row * 3 + row / 3 + column) % 9],
        _ => 0,
    };
    array::from_fn(|row| array::from_fn(|column| cell(row, column)))
}

fn solve<S: State, const PICKS_FEWEST: bool>(puzzle: &Digits) -> Digits {
    let cells = (0..81).map(|cell| (cell / 9, cell % 9));
    let mut blanks: Vec<_> = cells.filter(|&(row, column)| puzzle[row][column] == 0).collect();
    let mut state = S::new(puzzle);
    assert!(search::<S, PICKS_FEWEST>(&mut state, &mut blanks));
    state.digits()
}

fn search<S: State, const PICKS_FEWEST: bool>(state: &mut S, blanks: &mut [Cell]) -> bool {
    if PICKS_FEWEST
        && let Some(fewest) = (0..blanks.len()).min_by_key(|&at| state.count(blanks[at]))
    {
        blanks.swap(0, fewest);
    }
    let Some((&mut cell, rest)) = blanks.split_first_mut() else { return true };
    for digit in state.free(cell) {
        state.put(cell, digit);
        if search::<S, PICKS_FEWEST>(state, rest) {
            return true;
        }
        state.take(cell, digit);
    }
    false
}

/// Its methods are always inlined, so that this layer costs no contestant anything.
trait State {
    fn new(puzzle: &Digits) -> Self;
    fn digits(&self) -> Digits;
    fn count(&self, cell: Cell) -> usize;
    fn free(&self, cell: Cell) -> impl Iterator<Item = u8> + use<Self>;
    fn put(&mut self, cell: Cell, digit: u8);
    fn take(&mut self, cell: Cell, digit: u8);
}

impl State for Draft {
    fn new(puzzle: &Digits) -> Self {
        Self::new(&Board::from_digits(puzzle).unwrap()).unwrap()
    }

    fn digits(&self) -> Digits {
        self.board().to_digits()
    }

    #[inline(always)]
    fn count(&self, (row, column): Cell) -> usize {
        self.candidates(row, column).len()
    }

    #[inline(always)]
    fn free(&self, (row, column): Cell) -> impl Iterator<Item = u8> + use<> {
        self.candidates(row, column).into_iter()
    }

    #[inline(always)]
    fn put(&mut self, (row, column): Cell, digit: u8) {
        self.place(row, column, digit);
    }

    #[inline(always)]
    fn take(&mut self, (row, column): Cell, _: u8) {
        self.erase(row, column);
    }
}

impl State for Board {
    fn new(puzzle: &Digits) -> Self {
        Self::from_digits(puzzle).unwrap()
    }

    fn digits(&self) -> Digits {
        self.to_digits()
    }

    #[inline(always)]
    fn count(&self, (row, column): Cell) -> usize {
        self.candidates(row, column).len()
    }

    #[inline(always)]
    fn free(&self, (row, column): Cell) -> impl Iterator<Item = u8> + use<> {
        self.candidates(row, column).into_iter()
    }

    #[inline(always)]
    fn put(&mut self, (row, column): Cell, digit: u8) {
        self.set(row, column, Some(digit)).unwrap();
    }

    #[inline(always)]
    fn take(&mut self, (row, column): Cell, _: u8) {
        self.set(row, column, None).unwrap();
    }
}

/// The baseline. It trusts its caller, and so checks nothing.
#[derive(Default)]
struct Masks {
    digits: Digits,
    rows: [u16; 9],
    columns: [u16; 9],
    boxes: [u16; 9],
}

impl Masks {
    #[inline(always)]
    fn free_bits(&self, (row, column): Cell) -> u16 {
        !(self.rows[row] | self.columns[column] | self.boxes[row / 3 * 3 + column / 3]) & 0x3fe
    }

    #[inline(always)]
    fn toggle(&mut self, (row, column): Cell, digit: u8) {
        self.rows[row] ^= 1 << digit;
        self.columns[column] ^= 1 << digit;
        self.boxes[row / 3 * 3 + column / 3] ^= 1 << digit;
    }
}

impl State for Masks {
    fn new(puzzle: &Digits) -> Self {
        let mut masks = Self::default();
        (0..81).for_each(|cell| masks.put((cell / 9, cell % 9), puzzle[cell / 9][cell % 9]));
        masks
    }

    fn digits(&self) -> Digits {
        self.digits
    }

    #[inline(always)]
    fn count(&self, cell: Cell) -> usize {
        self.free_bits(cell).count_ones() as usize
    }

    #[inline(always)]
    fn free(&self, cell: Cell) -> impl Iterator<Item = u8> + use<> {
        let mut bits = self.free_bits(cell);
        std::iter::from_fn(move || {
            let digit = (bits != 0).then(|| bits.trailing_zeros() as u8)?;
            bits &= bits - 1;
            Some(digit)
        })
    }

    #[inline(always)]
    fn put(&mut self, cell: Cell, digit: u8) {
        self.digits[cell.0][cell.1] = digit;
        self.toggle(cell, digit);
    }

    #[inline(always)]
    fn take(&mut self, cell: Cell, digit: u8) {
        self.toggle(cell, digit);
    }
}
