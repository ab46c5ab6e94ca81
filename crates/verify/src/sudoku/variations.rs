//! Boards that fool a checksum, and boards that differ in one cell. Here a cell is its index in
//! reading order, and a digit counts from 0.

use std::array;

use super::cases::{are_peers, solved, with_digits};
use super::{SudokuCase, unit};
use crate::dice::Dice;
use crate::engine::Cases;
use crate::grid;
use crate::sweep::{in_turns, series};

type Digits = Vec<(usize, usize)>;

pub(super) fn variations(dice: &mut Dice) -> Cases<SudokuCase> {
    let peers = grid::places(81, 81).filter(|&(one, other)| one < other && are_peers(one, other));
    let densities = [0, 15, 40, 70, 100].into_iter();
    let groups = in_turns([
        series(dice, rectangles(), with_the_same_sums),
        series(dice, 0..150, |dice, _| latin_squares(dice)),
        series(dice, units_that_sum_to_45(), one_full_unit),
        series(
            dice,
            densities.flat_map(|density| (0..81).map(move |at| (density, at))),
            neighbours,
        ),
        series(dice, peers, only_repeat),
        series(dice, units_that_sum_to_45(), |dice, digits| {
            [listed(renamed(dice).map(|digit| digits[digit]))]
        }),
        series(dice, (0..3).cycle().take(300), few_wrong_units),
        series(dice, [1, 1, 2, 3].into_iter().cycle().take(120), rising_repeats),
    ]);
    Box::new(groups.flatten().map(|digits| with_digits(&digits)))
}

/// A solved board under any naming of the digits.
fn renamed(dice: &mut Dice) -> [usize; 81] {
    let (digits, mut names) = (solved(dice), [0, 1, 2, 3, 4, 5, 6, 7, 8]);
    dice.shuffle(&mut names);
    array::from_fn(|cell| names[digits[cell].1])
}

fn listed(board: [usize; 81]) -> Digits {
    board.into_iter().enumerate().collect()
}

/// The corners, in reading order, of each rectangle that has two or four of them in each box.
fn rectangles() -> impl Iterator<Item = [usize; 4]> {
    let pairs = || grid::places(9, 9).filter(|(first, second)| first < second);
    pairs().flat_map(move |(top, bottom)| {
        let fits =
            move |(left, right): &(usize, usize)| top / 3 == bottom / 3 || left / 3 == right / 3;
        let corners = move |(left, right)| {
            [9 * top + left, 9 * top + right, 9 * bottom + left, 9 * bottom + right]
        };
        pairs().filter(fits).map(corners)
    })
}

/// Solved boards with four digits changed, so that each unit keeps its sum or its exclusive or.
fn with_the_same_sums(dice: &mut Dice, corners: [usize; 4]) -> Vec<Digits> {
    type Change = fn([isize; 4], isize) -> [isize; 4];
    const CHANGES: [Change; 5] = [
        |[a, b, c, d], by| [a + by, b - by, c - by, d + by],
        // The first of these leaves the rows right, and the second the columns.
        |[a, b, c, d], _| if b - a == c - d { [b, a, d, c] } else { [a, b, c, d] },
        |[a, b, c, d], _| if c - a == b - d { [c, d, a, b] } else { [a, b, c, d] },
        |digits, mask| digits.map(|digit| digit ^ mask),
        |digits, mask| digits.map(|digit| ((digit + 1) ^ mask) - 1),
    ];
    let mut changed = |change: Change| {
        let mut board = renamed(dice);
        // Naming the digits anew is much quicker than making another board.
        (0..100).find_map(|_| {
            let mut names = [0, 1, 2, 3, 4, 5, 6, 7, 8];
            dice.shuffle(&mut names);
            let old = corners.map(|cell| names[board[cell]] as isize);
            let new = change(old, 1 + dice.below(3) as isize);
            (new != old && new.iter().all(|digit| (0..9).contains(digit))).then(|| {
                board = board.map(|digit| names[digit]);
                corners.into_iter().zip(new).for_each(|(cell, digit)| board[cell] = digit as usize);
                listed(board)
            })
        })
    };
    CHANGES.into_iter().filter_map(&mut changed).collect()
}

/// Two rows or two columns exchanged, which spoils only boxes: one pair at random, and each pair
/// that leaves the boxes' sums as they were.
fn latin_squares(dice: &mut Dice) -> Vec<Digits> {
    let board = renamed(dice);
    let lines =
        grid::places(18, 18).filter(|(one, other)| one / 3 < other / 3 && one / 9 == other / 9);
    let exchanged = lines.map(|(one, other)| {
        let mut board = board;
        unit(one).into_iter().zip(unit(other)).for_each(|(one, other)| board.swap(one, other));
        board
    });
    let sums_hold = |board: &[usize; 81]| {
        (18..27).all(|number| unit(number).map(|cell| board[cell]).iter().sum::<usize>() == 36)
    };
    let any = dice.below(54);
    let wanted = exchanged.enumerate().filter(|(number, board)| *number == any || sums_hold(board));
    wanted.map(|(_, board)| listed(board)).collect()
}

/// Full boards on which a few units of one kind are wrong, in many combinations. Two digits change
/// places along a short cycle through the units of the other two kinds, which so stay right.
fn few_wrong_units(dice: &mut Dice, wrong_kind: usize) -> Vec<Digits> {
    let board = renamed(dice);
    let find = |kind: usize, cell: usize, digit: usize| {
        let number = [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3][kind % 3];
        unit(number).into_iter().find(|&at| board[at] == digit).expect("the board is solved")
    };
    let changed = |(first, second): (usize, usize)| {
        let start = find(0, dice.below(81), first);
        let (mut changed, mut cell) = (board, start);
        for _ in 0..3 {
            let other = find(wrong_kind + 1, cell, second);
            changed.swap(cell, other);
            cell = find(wrong_kind + 2, other, first);
            if cell == start {
                return Some(listed(changed));
            }
        }
        None
    };
    grid::places(9, 9).filter(|(first, second)| first < second).filter_map(changed).collect()
}

/// In rising order. Some have the right product, sum of squares or exclusive or as well.
fn units_that_sum_to_45() -> Vec<Vec<usize>> {
    let mut units = vec![Vec::new()];
    for _ in 0..9 {
        let longer = |unit: Vec<usize>| {
            (unit.last().copied().unwrap_or(0)..9).map(move |digit| [&unit[..], &[digit]].concat())
        };
        units = units.into_iter().flat_map(longer).collect();
        units.retain(|unit| {
            unit.iter().sum::<usize>() + unit[unit.len() - 1] * (9 - unit.len()) <= 36
        });
    }
    units.retain(|unit| unit.iter().sum::<usize>() == 36);
    units
}

/// As a row, a column and a box. Equal digits are put apart, so that no other unit shows them.
fn one_full_unit(dice: &mut Dice, digits: Vec<usize>) -> [Digits; 3] {
    [0, 9, 18].map(|first| {
        let cells = unit(first + dice.below(9));
        [0, 4, 8, 1, 5, 6, 2, 3, 7].map(|at| cells[at]).into_iter().zip(digits.clone()).collect()
    })
}

/// A valid board, in turns with the invalid ones that one cell or one exchange makes of it.
fn neighbours(dice: &mut Dice, (density, cell): (usize, usize)) -> Vec<Digits> {
    let board = renamed(dice);
    let peer =
        dice.one_of(&Vec::from_iter((0..81).filter(|&at| at != cell && are_peers(at, cell))));
    let mut others = listed(board);
    others.retain(|&(at, _)| at == peer || (at != cell && dice.percent(density)));
    let with = |more: &[(usize, usize)]| [&others[..], more].concat();
    let (valid, repeat) = (with(&[(cell, board[cell])]), with(&[(cell, board[peer])]));
    let exchanged = with(&[(cell, board[peer]), (peer, board[cell])]);
    vec![with(&[]), repeat.clone(), valid.clone(), repeat, valid.clone(), exchanged, valid]
}

/// Each digit twice in two given cells, as the only fault of a board that is more or less full.
fn only_repeat(dice: &mut Dice, (first, second): (usize, usize)) -> [Digits; 9] {
    let board = renamed(dice);
    array::from_fn(|digit| {
        let (mut digits, density) = (listed(board), dice.one_of(&[20, 50, 100]));
        let sees_them = |cell| are_peers(cell, first) || are_peers(cell, second);
        digits
            .retain(|&(cell, other)| dice.percent(density) && (other != digit || !sees_them(cell)));
        [digits, vec![(first, digit), (second, digit)]].concat()
    })
}

/// A board that is filled cell by cell with only so many kinds of digit. Over many of these, a count
/// of repeats takes each value at which it could wrap, however they are counted.
fn rising_repeats(dice: &mut Dice, kinds: usize) -> Vec<Digits> {
    let (first, mut cells) = (dice.below(9), Vec::from_iter(0..81));
    dice.shuffle(&mut cells);
    let digits = Vec::from_iter(cells.iter().map(|&cell| (cell, (first + dice.below(kinds)) % 9)));
    (3..=81).map(|count| digits[..count].to_vec()).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::sudoku::reference;

    #[test]
    fn each_kind_of_unit_is_the_only_wrong_one_on_a_board_whose_sums_hold() {
        let sum = |case: &SudokuCase, number| -> Option<u32> {
            unit(number).iter().map(|at| case.board[at / 9][at % 9].to_digit(10)).sum()
        };
        let boards = variations(&mut Dice(0)).take(12_000);
        let boards = boards.filter(|case| (0..27).all(|number| sum(case, number) == Some(45)));
        let broken: BTreeSet<BTreeSet<_>> = boards
            .map(|case| reference::conflicts(&case.board).iter().map(|found| found.rule).collect())
            .collect();
        for rule in ["S1", "S2", "S3"] {
            assert!(broken.contains(&BTreeSet::from([rule])), "{rule}");
        }
    }
}
