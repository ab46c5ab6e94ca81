use super::{Diagonal, DiagonalCase, MAX_CELLS, MAX_VALUE, sweep, variations};
use crate::Scope;
use crate::bytes::{Reader, Recipe};
use crate::dice::Dice;
use crate::engine::{Cases, Comeback, Generate};
use crate::grid;

impl Generate<DiagonalCase> for Diagonal {
    fn traps() -> Vec<DiagonalCase> {
        traps()
    }

    fn exhaustive(_: Scope) -> Cases<DiagonalCase> {
        let shapes = grid::shapes(1).take_while(|(rows, columns)| rows * columns <= 400);
        Box::new(shapes.map(|(rows, columns)| DiagonalCase::numbered(rows, columns)))
    }

    fn sweep(dice: &mut Dice, scope: Scope) -> Cases<Vec<DiagonalCase>> {
        sweep::sweep(dice, scope)
    }

    fn variations(dice: &mut Dice, scope: Scope) -> Cases<DiagonalCase> {
        variations::variations(dice, scope)
    }

    fn comebacks() -> Vec<Comeback<DiagonalCase>> {
        let shapes = [(2, 3), (3, 2), (3, 4), (4, 4)];
        let between = shapes.map(|(rows, columns)| DiagonalCase::numbered(rows, columns));
        vec![Comeback::of_largest::<Self>(&between)]
    }

    fn largest(number: usize, data: &mut Reader<'_>) -> DiagonalCase {
        let shapes = [(100, 100), (1, 10_000), (10_000, 1), (99, 101), (2, 5000), (5000, 2)];
        let rows = data.within(10..=1000);
        let (rows, columns) = shapes.get(number).copied().unwrap_or((rows, MAX_CELLS / rows));
        filled(data, rows, columns, Scope::Judge)
    }

    fn generate(data: &mut Reader<'_>, scope: Scope) -> DiagonalCase {
        let long = if scope == Scope::Judge { 300 } else { 600 };
        let limits = [(4, 4), (6, 6), (6, 6), (9, 9), (9, 9), (12, 12), (3, 30), (3, 30), (24, 24)];
        let (short, long) = match data.within(0..=31) {
            30 => (6, long),
            31 if scope == Scope::Beyond => (140, 280),
            _ => data.one_of(&limits),
        };
        let mut sides = [data.within(1..=short), data.within(1..=long)];
        sides.rotate_left(data.within(0..=1));
        filled(data, sides[0], sides[1], scope)
    }

    /// The design has distinct values. A byte other than 0 sets its cell to a small number, or from
    /// 240 on to an extreme one.
    fn follow(recipe: &Recipe<'_>, scope: Scope) -> DiagonalCase {
        const EXTREMES: [i32; 8] = [127, 128, 256, 32_767, 32_768, 65_536, i32::MAX, i32::MIN];
        let (mut rows, mut columns) = recipe.shape();
        let mut legal = i32::MIN..=i32::MAX;
        if scope == Scope::Judge {
            rows = Recipe::folded(rows, 1..=MAX_CELLS);
            columns = Recipe::folded(columns, 1..=MAX_CELLS / rows);
            legal = -MAX_VALUE..=MAX_VALUE;
        }
        let mut case = scrambled(&mut recipe.dice(), rows, columns, scope);
        for (cell, byte) in case.matrix.iter_mut().flatten().zip(recipe.cells()) {
            let extreme = EXTREMES[usize::from(byte % 8)];
            *cell = match byte {
                0 => *cell,
                1..240 => i32::from(byte) - 120,
                240..248 => extreme,
                248.. => extreme.saturating_neg(),
            }
            .clamp(*legal.start(), *legal.end());
        }
        case
    }
}

/// Distinct values from the whole legal range. No byte of them has a power of two for its period,
/// so a value that lands a tile or a vector away is noticed in any element type.
pub fn scrambled(dice: &mut Dice, rows: usize, columns: usize, scope: Scope) -> DiagonalCase {
    let (count, stride): (u64, u64) = match scope {
        Scope::Judge => (2 * MAX_VALUE as u64 + 1, 123_607),
        // The largest prime below 2³², and the golden share of it.
        Scope::Beyond => (4_294_967_291, 2_654_435_761),
    };
    let mut value = dice.next() % count;
    let cell = |_, _| {
        value += stride;
        value -= if value >= count { count } else { 0 };
        value.wrapping_sub(count / 2) as i32
    };
    DiagonalCase { matrix: grid::build(rows, columns, cell) }
}

fn traps() -> Vec<DiagonalCase> {
    let shapes = [(2, 3), (3, 2), (1, 1), (1, 4), (4, 1), (4, 4), (2, 7), (7, 2), (5, 4), (11, 13)];
    let mut traps: Vec<_> =
        shapes.map(|(rows, columns)| DiagonalCase::numbered(rows, columns)).into();
    // Zero and -1 serve as "visited" marks, and repeats defeat lookups by value.
    let palettes: [&[i32]; 6] =
        [&[0], &[7, -1, 0, 7, 2], &[MAX_VALUE, -MAX_VALUE, 1], &[-1], &[5], &[9, 8, 7, 6, 5, 4, 3]];
    for (round, (rows, columns)) in [(3, 4), (1, 1), (4, 3), (1, 5)].into_iter().enumerate() {
        for (number, values) in palettes.into_iter().enumerate() {
            let matrix = grid::build(rows, columns, |row, column| {
                values[(row * columns + column) % values.len()]
            });
            traps.insert((2 + 2 * number + 16 * round).min(traps.len()), DiagonalCase { matrix });
        }
    }
    traps
}

fn filled(data: &mut Reader<'_>, rows: usize, columns: usize, scope: Scope) -> DiagonalCase {
    let mut dice = data.dice();
    let most = data.one_of(&[MAX_VALUE, MAX_VALUE, 100, 2]);
    let mut matrix =
        grid::build(rows, columns, |_, _| dice.below(2 * most as usize + 1) as i32 - most);
    let extreme =
        if scope == Scope::Judge { (-MAX_VALUE, MAX_VALUE) } else { (i32::MIN, i32::MAX) };
    for _ in 0..data.within(0..=3) {
        let (row, column) = data.cell_of(&matrix);
        matrix[row][column] = data.one_of(&[0, -1, extreme.0, extreme.1]);
    }
    DiagonalCase { matrix }
}
