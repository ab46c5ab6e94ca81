//! Here a cell is its index in reading order, and a digit counts from 0.

use std::array;

use super::cases::{are_peers, solved, with_digits};
use super::{SudokuCase, unit};
use crate::dice::Dice;
use crate::engine::Cases;
use crate::grid;
use crate::sweep::{in_turns, series};

pub(super) fn sweep(dice: &mut Dice) -> Cases<Vec<SudokuCase>> {
    let mut pairs: Vec<_> = grid::places(81, 81).filter(|(first, second)| first < second).collect();
    dice.shuffle(&mut pairs);
    let peers: Vec<_> =
        pairs.iter().copied().filter(|&(one, other)| are_peers(one, other)).collect();
    let counts_in_units = || grid::places(8, 27).map(|(count, number)| (count + 2, unit(number)));
    let varied = in_turns([
        series(dice, counts_in_units(), |dice, (count, cells)| in_one_unit(dice, count, cells)),
        series(dice, counts_in_units(), |dice, (count, mut cells)| {
            let digit = dice.below(9);
            dice.shuffle(&mut cells);
            [with_digits(&cells.map(|cell| (cell, digit))[..count])]
        }),
        series(dice, (0..3).flat_map(|_| 2..=81), filled_so_far),
        series(dice, peers, in_a_full_board),
        series(dice, grid::places(81, 8), |dice, (cell, shift)| {
            let mut digits = solved(dice);
            digits[cell].1 = (digits[cell].1 + 1 + shift) % 9;
            [with_digits(&digits)]
        }),
    ]);
    let equal_digits = series(dice, grid::places(9, pairs.len()), move |_, (round, number)| {
        let (cells, digit) = (<[usize; 2]>::from(pairs[number]), (round + number) % 9);
        [with_digits(&cells.map(|cell| (cell, digit)))]
    });
    Box::new(varied.chain(equal_digits))
}

/// So many digits in one unit: all different, and then with the last one a repeat.
fn in_one_unit(dice: &mut Dice, count: usize, mut cells: [usize; 9]) -> [SudokuCase; 2] {
    let mut labels: [usize; 9] = array::from_fn(|digit| digit);
    dice.shuffle(&mut labels);
    dice.shuffle(&mut cells);
    cells[..count].sort_unstable();
    let mut digits: Vec<_> = cells.into_iter().zip(labels).take(count).collect();
    let valid = with_digits(&digits);
    digits[count - 1].1 = digits[dice.below(count - 1)].1;
    [valid, with_digits(&digits)]
}

/// So many digits on the board: valid, and then with the last one changed.
fn filled_so_far(dice: &mut Dice, count: usize) -> [SudokuCase; 2] {
    let mut digits = solved(dice);
    dice.shuffle(&mut digits);
    digits.truncate(count);
    digits.sort_unstable();
    let (valid, (last, _)) = (with_digits(&digits), digits[count - 1]);
    let peer = digits[..count - 1].iter().find(|&&(cell, _)| are_peers(cell, last));
    digits[count - 1].1 = peer.map_or(0, |&(_, digit)| digit);
    [valid, with_digits(&digits)]
}

/// Two cells of a solved board swapped, and then the only repeat on a nearly full board.
fn in_a_full_board(dice: &mut Dice, (first, second): (usize, usize)) -> [SudokuCase; 2] {
    let mut digits = solved(dice);
    let (digit, mut swapped) = (digits[first].1, digits.clone());
    (swapped[first].1, swapped[second].1) = (digits[second].1, digit);
    digits.retain(|&(cell, other)| cell == first || other != digit || !are_peers(cell, second));
    digits.push((second, digit));
    [with_digits(&swapped), with_digits(&digits)]
}
