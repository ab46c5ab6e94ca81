use super::designs::{self, walled};
use super::{Cleaner, CleanerCase, MAX_SIDE, sweep, variations};
use crate::Scope;
use crate::bytes::{Reader, Recipe};
use crate::dice::Dice;
use crate::engine::{Cases, Comeback, Generate};
use crate::grid::{self, Grid};

/// The insides of rooms, with `/` between rows and `R` for the start.
const DESIGNS: &[&str] = &[
    ".../R../..#",
    "..#./.R../#...",
    "R....",
    "..R..",
    "...../.#.#./..R../.#.#./.....",
    "..../..../...R",
    "#.#/.R./#.#",
    ".#./R#./.#.",
    "R.#./..#.",
    "...../.###./.#R#./.#.#./.....",
    "R#.../.#.#./...#.",
    ".#.#.#./...R.../.#.#.#.",
    "....../....../..R.../....../......",
    "R./..",
];

impl Generate<CleanerCase> for Cleaner {
    fn traps() -> Vec<CleanerCase> {
        traps()
    }

    fn exhaustive(scope: Scope) -> Cases<CleanerCase> {
        let border = usize::from(scope == Scope::Judge);
        let shapes = grid::shapes(1 + 2 * border).take_while(|(rows, columns)| rows * columns < 32);
        Box::new(shapes.flat_map(move |(rows, columns)| every_room(rows, columns, border)))
    }

    fn sweep(dice: &mut Dice, scope: Scope) -> Cases<Vec<CleanerCase>> {
        sweep::sweep(dice, scope)
    }

    fn variations(dice: &mut Dice, scope: Scope) -> Cases<CleanerCase> {
        variations::variations(dice, scope)
    }

    fn comebacks() -> Vec<Comeback<CleanerCase>> {
        let twins = [1, 3].map(|left| {
            let room = walled(4, 6, |_, column| !(left..left + 2).contains(&column));
            CleanerCase { room, start: (1, left), heading: 0 }
        });
        vec![Comeback::of_largest::<Self>(&traps()[..4]), Comeback::of_twins(twins)]
    }

    fn largest(number: usize, data: &mut Reader<'_>) -> CleanerCase {
        let open = |_, _| false;
        let (room, start, heading) = match number {
            // Of all starts in the open room, this one gives the longest run.
            0 => (walled(50, 50, open), (24, 24), 0),
            1 => return designs::serpentine(50, 50, usize::MAX),
            2 => (walled(3, 50, open), (1, 48), 3),
            3 => (walled(50, 3, open), (48, 1), 0),
            4 => (walled(50, 50, open), (48, 48), 2),
            5 => return designs::serpentine(50, 50, usize::MAX).rotated(1),
            _ => return furnished(data, 50, 50, Scope::Judge),
        };
        CleanerCase { room, start, heading }
    }

    fn generate(data: &mut Reader<'_>, scope: Scope) -> CleanerCase {
        let (min, max) = if scope == Scope::Judge { (3, 50) } else { (1, 300) };
        let small = data.one_of(&[6, 7, 8, 8, 10, 10, 12, 12, 12, 24]);
        let long = data.one_of(&[small, small, small, small, small, small, small, max]);
        let (rows, columns) = (data.within(min..=small), data.within(min..=long));
        furnished(data, rows, columns, scope).rotated(data.within(0..=1))
    }

    /// The recipe's shape is the room's inside. A byte of 192 or more swaps wall and floor.
    fn follow(recipe: &Recipe<'_>, scope: Scope) -> CleanerCase {
        let most = if scope == Scope::Judge { MAX_SIDE - 2 } else { usize::MAX };
        let inside = <[usize; 2]>::from(recipe.shape()).map(|side| Recipe::folded(side, 1..=most));
        let [rows, columns] = inside.map(|side| side + 2);
        let mut case = match recipe.design(8) {
            0..=2 => {
                let (row, column) = recipe.start(inside[0], inside[1]);
                let room = walled(rows, columns, |_, _| false);
                CleanerCase { room, start: (row + 1, column + 1), heading: recipe.heading() }
            }
            3 => designs::scattered(&mut recipe.dice(), rows, columns, 3),
            4 => designs::serpentine(rows, columns, usize::MAX),
            5 => designs::comb(rows, columns, usize::MAX),
            6 => designs::dead_end(columns.saturating_sub(4), rows % 2 == 0),
            // Its moves grow with the square of its length.
            _ => designs::shuttle(inside[1].min(600).div_ceil(8)),
        };
        let (rows, columns) = grid::shape(&case.room);
        let cells = case.room[1..rows - 1].iter_mut().flat_map(|row| &mut row[1..columns - 1]);
        cells.zip(recipe.cells()).for_each(|(cell, byte)| *cell ^= u8::from(byte >= 192));
        case.room[case.start.0][case.start.1] = 0;
        let case = if scope == Scope::Judge { case } else { designs::unwalled(case) };
        case.rotated(recipe.quarter_turns())
    }
}

fn traps() -> Vec<CleanerCase> {
    let mut traps = Vec::new();
    // Neighbours in the list differ in design, heading and rotation, so a short prefix has variety.
    for round in 0..16 {
        for (number, design) in DESIGNS.iter().enumerate() {
            let inside: Grid<u8> = design.split('/').map(|row| row.as_bytes().to_vec()).collect();
            let start = grid::places(inside.len(), inside[0].len())
                .find(|&(row, column)| inside[row][column] == b'R');
            let (row, column) = start.unwrap_or_default();
            let room = walled(inside.len() + 2, inside[0].len() + 2, |row, column| {
                inside[row - 1][column - 1] == b'#'
            });
            let heading = ((round + number + 1) % 4) as u8;
            let case = CleanerCase { room, start: (row + 1, column + 1), heading };
            traps.push(case.rotated(round / 4));
        }
    }
    traps
}

/// Every room of one shape, from every start, inside a wall that is `border` cells thick.
pub fn every_room(rows: usize, columns: usize, border: usize) -> impl Iterator<Item = CleanerCase> {
    let inside = grid::places(rows - 2 * border, columns - 2 * border);
    let inside = inside.map(move |(row, column)| (row + border, column + border));
    (0..1_u64 << inside.clone().count()).flat_map(move |walls| {
        let mut room = vec![vec![1; columns]; rows];
        for (bit, (row, column)) in inside.clone().enumerate() {
            room[row][column] = (walls >> bit & 1) as u8;
        }
        let starts: Vec<_> =
            inside.clone().filter(|&(row, column)| room[row][column] == 0).collect();
        let poses =
            starts.into_iter().flat_map(|start| (0..4).map(move |heading| (start, heading)));
        poses.map(move |(start, heading)| CleanerCase { room: room.clone(), start, heading })
    })
}

/// Scattered walls stop the robot within a few moves, so they are kept sparse or put in a pattern.
fn furnished(data: &mut Reader<'_>, rows: usize, columns: usize, scope: Scope) -> CleanerCase {
    let mut dice = data.dice();
    let (style, density) = (data.within(0..=5), data.one_of(&[0, 4, 8, 12, 16, 22, 30]));
    let period = data.within(2..=5);
    let mut is_wall = |row: usize, column: usize| match style {
        0..=2 => dice.percent(density),
        3 => (row % 2 + column % 2 == 0) || (row % 2 + column % 2 == 1 && dice.percent(density)),
        4 => row.is_multiple_of(period) && !dice.percent(10 + density),
        _ => row % 4 == 2 * usize::from(2 * column < columns) && column.is_multiple_of(period),
    };
    let border = usize::from(scope == Scope::Judge);
    let mut room = match scope {
        Scope::Judge => walled(rows, columns, is_wall),
        Scope::Beyond => grid::build(rows, columns, |row, column| is_wall(row, column).into()),
    };
    let mut inner_cell = |data: &mut Reader<'_>| {
        let (row, column) = data.cell_of(&room);
        let cell =
            (row.clamp(border, rows - 1 - border), column.clamp(border, columns - 1 - border));
        room[cell.0][cell.1] ^= 1;
        cell
    };
    let (start, heading) = (inner_cell(data), data.within(0..=3) as u8);
    (0..data.within(0..=4)).for_each(|_| _ = inner_cell(data));
    room[start.0][start.1] = 0;
    CleanerCase { room, start, heading }
}
