use arbitrary::Unstructured;

use super::{DiagonalCase, MOST_VALUE};
use crate::Scope;
use crate::dice::{Dice, cell_of, one_of, within};
use crate::grid::{self, Grid};

pub(super) fn traps() -> Vec<DiagonalCase> {
    let shapes = [(2, 3), (3, 2), (1, 1), (1, 4), (4, 1), (4, 4), (2, 7), (7, 2), (5, 4), (11, 13)];
    let mut traps: Vec<_> = shapes.map(|(rows, it)| DiagonalCase::numbered(rows, it)).into();
    // Zero and -1 serve as "visited" marks, and repeats defeat lookups by value.
    let palettes: [&[i32]; 6] = [
        &[0],
        &[7, -1, 0, 7, 2],
        &[MOST_VALUE, -MOST_VALUE, 1],
        &[-1],
        &[5],
        &[9, 8, 7, 6, 5, 4, 3],
    ];
    for (round, (rows, columns)) in [(3, 4), (1, 1), (4, 3), (1, 5)].into_iter().enumerate() {
        for (number, values) in palettes.into_iter().enumerate() {
            let matrix =
                grid::build(rows, columns, |row, it| values[(row * columns + it) % values.len()]);
            traps.insert((2 + 2 * number + 16 * round).min(traps.len()), DiagonalCase { matrix });
        }
    }
    traps
}

pub(super) fn generate(data: &mut Unstructured<'_>, scope: Scope) -> DiagonalCase {
    let long = if scope == Scope::Judge { 300 } else { 600 };
    let limits = [(4, 4), (6, 6), (6, 6), (9, 9), (9, 9), (12, 12), (3, 30), (3, 30), (24, 24)];
    let (short, long) = match within(data, 0..=31) {
        30 => (6, long),
        31 if scope == Scope::Beyond => (140, 280),
        _ => one_of(data, &limits),
    };
    let mut sides = [within(data, 1..=short), within(data, 1..=long)];
    sides.rotate_left(within(data, 0..=1));
    filled(data, sides[0], sides[1], scope)
}

pub(super) fn largest(number: usize, data: &mut Unstructured<'_>) -> DiagonalCase {
    let shapes = [(100, 100), (1, 10_000), (10_000, 1), (99, 101), (2, 5000), (5000, 2)];
    let rows = within(data, 10..=1000);
    let (rows, columns) = shapes.get(number).copied().unwrap_or((rows, 10_000 / rows));
    filled(data, rows, columns, Scope::Judge)
}

pub(super) fn simpler(matrix: Grid<i32>) -> impl Iterator<Item = DiagonalCase> {
    let (rows, columns) = (matrix.len(), matrix[0].len());
    let original = matrix.clone();
    let changed = move |stretch: std::ops::Range<usize>, change: fn(i32, usize) -> i32| {
        grid::build(rows, columns, |row, column| {
            match (original[row][column], row * columns + column) {
                (value, index) if stretch.contains(&index) => change(value, index),
                (value, _) => value,
            }
        })
    };
    let changes: [fn(i32, usize) -> i32; 3] =
        [|_, index| index as i32 + 1, |it, _| it.signum(), |it, _| it / 2];
    let stretches = std::iter::once(0..rows * columns).chain(grid::stretches(rows * columns));
    let edits = stretches.flat_map(move |stretch| changes.map(|change| (stretch.clone(), change)));
    let edited = edits.map(move |(stretch, change)| changed(stretch, change));

    let cut = grid::cuts(rows, columns)
        .into_iter()
        .map(move |(down, across)| grid::without(&matrix, &down, &across));
    cut.chain(edited).map(|matrix| DiagonalCase { matrix })
}

fn filled(data: &mut Unstructured<'_>, rows: usize, columns: usize, scope: Scope) -> DiagonalCase {
    let mut dice = Dice::from_data(data);
    let most = one_of(data, &[MOST_VALUE, MOST_VALUE, 100, 2]);
    let mut matrix =
        grid::build(rows, columns, |_, _| dice.below(2 * most as usize + 1) as i32 - most);
    let extreme =
        if scope == Scope::Judge { (-MOST_VALUE, MOST_VALUE) } else { (i32::MIN, i32::MAX) };
    for _ in 0..within(data, 0..=3) {
        let (row, column) = cell_of(data, &matrix);
        matrix[row][column] = one_of(data, &[0, -1, extreme.0, extreme.1]);
    }
    DiagonalCase { matrix }
}
