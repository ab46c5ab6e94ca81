//! Here a cell is its index in reading order, and a digit counts from 0.

use super::{BLANK, Sudoku, SudokuCase, sweep, variations};
use crate::Scope;
use crate::bytes::{Reader, Recipe};
use crate::dice::Dice;
use crate::engine::{Cases, Generate};
use crate::grid;

impl Generate<SudokuCase> for Sudoku {
    fn traps() -> Vec<SudokuCase> {
        traps()
    }

    fn exhaustive(_: Scope) -> Cases<SudokuCase> {
        let singles = grid::places(81, 9).map(|single| with_digits(&[single]));
        Box::new([with_digits(&[])].into_iter().chain(singles).chain(every_pair()))
    }

    fn sweep(dice: &mut Dice, _: Scope) -> Cases<Vec<SudokuCase>> {
        sweep::sweep(dice)
    }

    fn variations(dice: &mut Dice, _: Scope) -> Cases<SudokuCase> {
        variations::variations(dice)
    }

    fn largest(number: usize, data: &mut Reader<'_>) -> SudokuCase {
        complete(number, data)
    }

    fn generate(data: &mut Reader<'_>, _: Scope) -> SudokuCase {
        disturbed(data)
    }

    /// The design is a solved board, thinned out. A byte of 192 or more sets its cell.
    fn follow(recipe: &Recipe<'_>, _: Scope) -> SudokuCase {
        let mut dice = recipe.dice();
        let density = [0, 0, 0, 10, 30, 60, 90, 100][usize::from(recipe.design(8))];
        let digits = solved(&mut dice).into_iter().zip(recipe.cells());
        let digits =
            digits.filter_map(|((cell, digit), byte)| match (dice.percent(density), byte) {
                (is_kept, ..192) => is_kept.then_some((cell, digit)),
                (_, 192..246) => Some((cell, usize::from(byte % 9))),
                (_, 246..) => None,
            });
        with_digits(&digits.collect::<Vec<_>>())
    }
}

fn traps() -> Vec<SudokuCase> {
    let mut traps: Vec<_> = [
        // Repeats in one box, row or column only, and of the last digit in the last cells.
        &[(0, 0), (10, 0)][..],
        &[(36, 4), (44, 4)],
        &[(4, 2), (76, 2)],
        &[(60, 8), (80, 8)],
        &[(72, 8), (80, 8)],
        &[(8, 8), (80, 8)],
        // Valid, although the boxes have the same sum of coordinates.
        &[(3, 0), (27, 0)],
        &[],
    ]
    .map(with_digits)
    .into();
    for round in 0..9 {
        traps.insert((3 + 3 * round).min(traps.len()), unsolvable(round, round));
    }

    let mut peers: Vec<_> =
        grid::places(81, 81).filter(|&(a, b)| a < b && are_peers(a, b)).collect();
    Dice(0).shuffle(&mut peers);
    let digits = (0..9).cycle();
    traps.extend(
        peers.into_iter().zip(digits).map(|((a, b), digit)| with_digits(&[(a, digit), (b, digit)])),
    );
    traps
}

/// Every board with two digits.
pub fn every_pair() -> impl Iterator<Item = SudokuCase> {
    // Equal digits first: only they can conflict.
    grid::places(9, 9).flat_map(|(difference, digit)| {
        let pairs = grid::places(81, 81).filter(|(first, second)| first < second);
        pairs.map(move |(a, b)| with_digits(&[(a, digit), (b, (digit + difference) % 9)]))
    })
}

/// A random board is nearly always invalid, so this thins out a solved one and then disturbs it.
fn disturbed(data: &mut Reader<'_>) -> SudokuCase {
    let mut dice = data.dice();
    let density = data.one_of(&[0, 5, 15, 30, 45, 60, 80, 97, 100]);
    let mut digits: Vec<_> =
        solved(&mut dice).into_iter().filter(|_| dice.percent(density)).collect();
    let (first, digit) = (data.within(0..=80), data.within(0..=8));
    let is_spared = |&(cell, other): &(usize, usize), planted| {
        cell != planted && (other != digit || !are_peers(cell, planted))
    };
    match data.within(0..=7) {
        0 | 1 => {}
        // Still valid, but often no longer solvable.
        2 | 3 => {
            digits.retain(|digit| is_spared(digit, first));
            digits.push((first, digit));
        }
        // Exactly one repeat.
        4..=6 => {
            let peers = (0..81).filter(|&cell| cell != first && are_peers(cell, first));
            let second = data.one_of(&peers.collect::<Vec<_>>());
            digits.retain(|digit| is_spared(digit, first) && is_spared(digit, second));
            digits.extend([(first, digit), (second, digit)]);
        }
        _ => (0..data.within(1..=40))
            .for_each(|_| digits.push((data.within(0..=80), data.within(0..=8)))),
    }
    with_digits(&digits)
}

/// Complete boards: solved, then with sums kept but digits repeated, then with two cells swapped.
fn complete(number: usize, data: &mut Reader<'_>) -> SudokuCase {
    let mut digits = solved(&mut data.dice());
    match number {
        0 | 4 => {}
        1 => digits.iter_mut().for_each(|(cell, digit)| *digit = (*cell / 9 + *cell) % 9),
        2 => digits.iter_mut().for_each(|(_, digit)| *digit = 4),
        _ => {
            let (a, b) = (data.within(0..=80), data.within(0..=80));
            (digits[a].1, digits[b].1) = (digits[b].1, digits[a].1);
        }
    }
    with_digits(&digits)
}

/// A board that is blank but for these `(cell, digit)` pairs.
pub fn with_digits(digits: &[(usize, usize)]) -> SudokuCase {
    let mut board = vec![vec![BLANK; 9]; 9];
    for &(cell, digit) in digits {
        board[cell / 9][cell % 9] = char::from(b'1' + digit as u8);
    }
    SudokuCase { board }
}

/// The top row lacks one digit, which stands below its only blank.
fn unsolvable(column: usize, shift: usize) -> SudokuCase {
    let place = |cell| if cell == column { 9 * (3 + shift % 6) + cell } else { cell };
    with_digits(&(0..9).map(|cell| (place(cell), (cell + shift) % 9)).collect::<Vec<_>>())
}

pub(super) fn solved(dice: &mut Dice) -> Vec<(usize, usize)> {
    const SOLVED: &[u8] =
        b"534678912672195348198342567859761423426853791713924856961537284287419635345286179";
    let mut lines = || {
        let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        bands.iter_mut().for_each(|band| dice.shuffle(band));
        dice.shuffle(&mut bands);
        bands.concat()
    };
    let (rows, columns, labels) = (lines(), lines(), lines());
    let digit =
        |cell: usize| labels[usize::from(SOLVED[rows[cell / 9] * 9 + columns[cell % 9]] - b'1')];
    (0..81).map(|cell| (cell, digit(cell))).collect()
}

pub(super) fn are_peers(first: usize, second: usize) -> bool {
    let units = |cell: usize| [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3];
    units(first).into_iter().zip(units(second)).any(|(a, b)| a == b)
}
