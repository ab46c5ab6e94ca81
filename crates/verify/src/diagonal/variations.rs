//! Matrices whose values invite a shortcut: a narrower type, a pattern, or a cached answer.

use super::cases::scrambled;
use super::{DiagonalCase, MAX_VALUE};
use crate::Scope;
use crate::dice::Dice;
use crate::engine::Cases;
use crate::grid::{self, Grid};
use crate::sweep::{around_powers, in_turns, series, spots};

type Shape = (usize, usize);

#[rustfmt::skip]
const SHAPES: [Shape; 20] = [
    (1, 2), (2, 2), (2, 3), (3, 3), (4, 3), (4, 4), (1, 17), (17, 1), (5, 5), (2, 17), (8, 8),
    (7, 9), (16, 16), (17, 19), (65, 9), (32, 32), (64, 64), (100, 100), (2, 5000), (1, 10_000),
];

/// A matrix with more cells than this gets fewer variations.
const LARGE: usize = 2000;

/// The value at a row and column of matrices that need little memory, or little work.
const PATTERNS: [fn(usize, usize) -> usize; 8] = [
    |_, _| 0,
    |_, _| 7,
    |row, _| row,
    |_, column| column,
    |row, column| row + column,
    |row, column| 10_000 + row - column,
    |row, column| row.min(column) * 101 + row.max(column),
    |row, column| (row + column) % 2,
];

pub(super) fn variations(dice: &mut Dice, scope: Scope) -> Cases<DiagonalCase> {
    let max = if scope == Scope::Judge { MAX_VALUE } else { i32::MAX };
    let patterns =
        SHAPES.into_iter().flat_map(|shape| (0..=PATTERNS.len()).map(move |n| (shape, n)));
    let groups = in_turns([
        series(dice, boundary_values(max), lone_value),
        series(dice, (1..=max.ilog2()).map(|power| 1 << power), narrow_values),
        series(dice, around_powers(2, 1025), few_values),
        series(dice, patterns, one_odd_cell),
        series(dice, SHAPES, one_odd_line),
        series(dice, SHAPES, one_change_at_a_time),
        series(dice, [8, 16], same_low_bits),
        series(dice, SHAPES, changes_that_cancel),
        series(dice, (3..=11).map(|power| 1 << power), |_, power| sides_apart(power)),
    ]);
    Box::new(groups.flatten().map(|matrix| DiagonalCase { matrix }))
}

/// The values at which a narrower type ends, or a number gains a decimal digit.
fn boundary_values(max: i32) -> Vec<i32> {
    let powers = (0..=31).map(|power| 1_i64 << power).chain((1..=9).map(|power| 10_i64.pow(power)));
    let values = powers.flat_map(|power| [power - 1, power, power + 1]);
    let values = values.filter(|&value| value <= max.into() || max == i32::MAX);
    values.flat_map(|value| [value, -value]).filter_map(|value| value.try_into().ok()).collect()
}

/// One value among small ones. Then all are shifted, so that the value is the width of the range.
fn lone_value(dice: &mut Dice, value: i32) -> Vec<Grid<i32>> {
    let mut matrices = Vec::new();
    for (rows, columns) in [(1, 5), (3, 4), (8, 8), (17, 19), (33, 40), (100, 100)] {
        let anywhere = (dice.below(rows), dice.below(columns));
        let places = [anywhere, (rows - 1, columns - 1), (0, 0)];
        for (row, column) in places.into_iter().take(if rows * columns > LARGE { 2 } else { 3 }) {
            let mut matrix =
                grid::build(rows, columns, |row, column| (row * 3 + column) as i32 % 10);
            matrix[row][column] = value;
            if (row, column) == anywhere && value.unsigned_abs() < 70_000 {
                let shift = dice.one_of(&[-20_000, 1000]);
                matrices
                    .push(grid::build(rows, columns, |row, column| matrix[row][column] + shift));
            }
            matrices.push(matrix);
        }
    }
    matrices
}

/// Among small values, two that a type of so many bits cannot tell apart, such as -1 and 255.
fn same_low_bits(dice: &mut Dice, bits: u32) -> Vec<Grid<i32>> {
    let (half, mut matrices) = (1 << (bits - 1), Vec::new());
    for low in [-half - 1, -half, -2, -1, 0, 1] {
        for (rows, columns) in [(3, 4), (17, 19), (100, 100)] {
            let mut matrix =
                grid::build(rows, columns, |row, column| (row * 3 + column) as i32 % 10);
            matrix[dice.below(rows - 1)][dice.below(columns)] = low;
            matrix[rows - 1][dice.below(columns)] = low + 2 * half;
            matrices.push(matrix);
        }
    }
    matrices
}

/// Values that all lie in one range, which has a power of two at or just past an end.
fn narrow_values(dice: &mut Dice, power: i64) -> Vec<Grid<i32>> {
    let ranges = [(0, power - 1), (0, power), (-power, power - 1), (-power, power), (-power, -1)];
    let mut matrices = Vec::new();
    for (min, max) in ranges {
        for (rows, columns) in [(4, 5), (16, 16), (70, 67)] {
            matrices.push(grid::build(rows, columns, |_, _| {
                let any = min + dice.below((max - min) as usize + 1) as i64;
                dice.one_of(&[min, max, any, any, any, any]) as i32
            }));
        }
    }
    matrices
}

/// Exactly so many distinct values, in turns and then in runs.
fn few_values(dice: &mut Dice, count: usize) -> Vec<Grid<i32>> {
    let values = scrambled(dice, 1, count, Scope::Judge).matrix.remove(0);
    vec![
        grid::build(48, 50, |row, column| values[(row * 50 + column) % count]),
        grid::build(48, 50, |row, column| values[(row * 50 + column) * count / 2400]),
    ]
}

/// A pattern, and then the pattern with one exception. The number after the last counts upward.
fn one_odd_cell(dice: &mut Dice, ((rows, columns), number): (Shape, usize)) -> Vec<Grid<i32>> {
    let plain = match PATTERNS.get(number) {
        Some(pattern) => grid::build(rows, columns, |row, column| pattern(row, column) as i32),
        None => DiagonalCase::numbered(rows, columns).matrix,
    };
    let mut places = spots(dice, rows, columns);
    if rows * columns > LARGE && number > 1 {
        places.truncate(8);
    }
    let mut matrices = vec![plain.clone()];
    for (row, column) in places {
        let mut matrix = plain.clone();
        matrix[row][column] += dice.one_of(&[1, -1, 256, 65_536]);
        matrices.push(matrix);
    }
    matrices
}

/// Patterns with exceptions that keep the sum or the exclusive or of each row, each column, or both.
fn changes_that_cancel(dice: &mut Dice, (rows, columns): Shape) -> Vec<Grid<i32>> {
    // The first line is left alone where there is room, as a shortcut compares the others with it.
    let mut two_lines =
        |lines: usize| [lines - 1, if lines > 2 { 1 + dice.below(lines - 2) } else { 0 }];
    let mut matrices = Vec::new();
    for pattern in PATTERNS {
        let ([bottom, top], [right, left]) = (two_lines(rows), two_lines(columns));
        let corners = [(bottom, right, 1), (bottom, left, -1), (top, right, -1), (top, left, 1)];
        for changed in [&[0, 1][..], &[0, 2], &[0, 1, 2, 3]] {
            let plain = grid::build(rows, columns, |row, column| pattern(row, column) as i32);
            let (mut added, mut flipped) = (plain.clone(), plain);
            for (row, column, step) in changed.iter().map(|&corner| corners[corner]) {
                added[row][column] += step;
                flipped[row][column] ^= 1;
            }
            matrices.extend([added, flipped]);
        }
    }
    matrices
}

/// Distinct values, apart from a row, column, diagonal or tile of equal ones, or a repeated line.
fn one_odd_line(dice: &mut Dice, (rows, columns): Shape) -> Vec<Grid<i32>> {
    let plain = scrambled(dice, rows, columns, Scope::Judge).matrix;
    let mut matrices = Vec::new();
    for (at_row, at_column) in spots(dice, rows, columns).into_iter().take(6) {
        let equal = dice.one_of(&[0, 0, -1, 5]);
        matrices.extend((0..6).map(|kind| {
            grid::build(rows, columns, |row, column| match kind {
                0 if row == at_row => equal,
                1 if column == at_column => equal,
                2 if row + column == at_row + at_column => equal,
                3 if (row / 8, column / 8) == (at_row / 8, at_column / 8) => equal,
                4 if row == at_row => plain[row.saturating_sub(1)][column],
                5 if column == at_column => plain[row][column.saturating_sub(1)],
                _ => plain[row][column],
            })
        }));
    }
    matrices
}

/// Each matrix has nearly all of the one before: its shape, sum, low bits, or values in some order.
fn one_change_at_a_time(dice: &mut Dice, (rows, columns): Shape) -> Vec<Grid<i32>> {
    let mut matrix = grid::build(rows, columns, |_, _| dice.below(20_000) as i32);
    let mut matrices = vec![matrix.clone()];
    for (number, (row, column)) in spots(dice, rows, columns).into_iter().enumerate() {
        let is_due = |kind: &usize| number < 4 || rows * columns <= 64 || *kind == number % 5;
        for kind in (0..5).filter(is_due) {
            let (other_row, other_column) = (dice.below(rows), dice.below(columns));
            let (value, other) = (matrix[row][column], matrix[other_row][other_column]);
            (matrix[other_row][other_column], matrix[row][column]) = match kind {
                0 => (other, value + 1),
                1 => (other, -value),
                2 => (other, value + if value > 0 { -65_536 } else { 65_536 }),
                3 => (other - 1, value + 1),
                _ => (value, other),
            };
            matrices.push(matrix.clone());
        }
    }
    let values = matrix.concat();
    matrices.push(grid::transposed(&matrix));
    let widths = (1..=values.len()).filter(|&width| values.len().is_multiple_of(width));
    matrices.extend(widths.map(|width| values.chunks(width).map(<[_]>::to_vec).collect()));
    matrices
}

/// Each shape has the same key as the one before, if a side is cut to the bits below this power of
/// two, or carries from there into the other side.
fn sides_apart(power: usize) -> Vec<Grid<i32>> {
    let shapes = [(2, 2), (3, 4)].into_iter().flat_map(|(rows, columns)| {
        let (wide, tall) = ((rows, columns + power), (rows + power, columns));
        let small = (rows, columns);
        [small, wide, (rows + 1, columns), wide, small, tall, (rows, columns + 1), tall, small]
    });
    shapes.map(|(rows, columns)| DiagonalCase::numbered(rows, columns).matrix).collect()
}
