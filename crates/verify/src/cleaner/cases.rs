use arbitrary::Unstructured;

use super::CleanerCase;
use crate::Scope;
use crate::dice::{Dice, cell_of, one_of, within};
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

pub(super) fn traps() -> Vec<CleanerCase> {
    let mut traps = Vec::new();
    // Neighbours in the list differ in design, heading and rotation, so a short prefix has variety.
    for round in 0..16 {
        for (number, design) in DESIGNS.iter().enumerate() {
            let inside: Grid<u8> = design.split('/').map(|row| row.as_bytes().to_vec()).collect();
            let start =
                grid::places(inside.len(), inside[0].len()).find(|&(r, c)| inside[r][c] == b'R');
            let (row, column) = start.unwrap_or_default();
            let room =
                walled(inside.len() + 2, inside[0].len() + 2, |r, c| inside[r - 1][c - 1] == b'#');
            let heading = ((round + number + 1) % 4) as u8;
            let case = CleanerCase { room, start: (row + 1, column + 1), heading };
            traps.push((0..round / 4).fold(case, |case, _| case.rotated()));
        }
    }
    traps.extend([70, 135].into_iter().map(shuttle).flat_map(|case| [case.rotated(), case]));
    traps
}

/// Every room of one shape, from every start, inside a wall that is `border` cells thick.
pub(super) fn every_room(
    rows: usize,
    columns: usize,
    border: usize,
) -> impl Iterator<Item = CleanerCase> {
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

pub(super) fn generate(data: &mut Unstructured<'_>, scope: Scope) -> CleanerCase {
    let (min, max) = if scope == Scope::Judge { (3, 50) } else { (1, 300) };
    let small = one_of(data, &[6, 7, 8, 8, 10, 10, 12, 12, 12, 24]);
    let long = one_of(data, &[small, small, small, small, small, small, small, max]);
    let (rows, columns) = (within(data, min..=small), within(data, min..=long));
    let case = furnished(data, rows, columns, scope);
    if within(data, 0..=1) == 1 { case.rotated() } else { case }
}

pub(super) fn largest(number: usize, data: &mut Unstructured<'_>) -> CleanerCase {
    let open = |_, _| false;
    let (room, start, heading) = match number {
        // Of all starts in the open room, this one gives the longest run.
        0 => (walled(50, 50, open), (24, 24), 0),
        1 => (walled(50, 50, is_serpentine_wall), (1, 1), 1),
        2 => (walled(3, 50, open), (1, 48), 3),
        3 => (walled(50, 3, open), (48, 1), 0),
        4 => (walled(50, 50, open), (48, 48), 2),
        5 => (grid::rotated(&walled(50, 50, is_serpentine_wall)), (1, 48), 2),
        _ => return furnished(data, 50, 50, Scope::Judge),
    };
    CleanerCase { room, start, heading }
}

pub(super) fn simpler(case: CleanerCase) -> impl Iterator<Item = CleanerCase> {
    let CleanerCase { room, start, heading } = case.clone();
    let filled = grid::cleared(&room, 1, &|place, cell| cell == 0 && place != start);
    let turned = (0..heading).map(move |heading| CleanerCase { heading, ..case.clone() });
    let cut =
        grid::cuts(room.len(), room[0].len()).into_iter().filter_map(move |(rows, columns)| {
            let mut room = grid::without(&room, &rows, &columns);
            // A start inside the cut moves next to it.
            let moved = |at: usize, cut: &std::ops::Range<usize>| {
                at - (at.min(cut.end) - at.min(cut.start))
            };
            let start = (moved(start.0, &rows), moved(start.1, &columns));
            *room.get_mut(start.0)?.get_mut(start.1)? = 0;
            Some(CleanerCase { room, start, heading })
        });
    cut.chain(filled.map(move |room| CleanerCase { room, start, heading })).chain(turned)
}

/// Scattered walls stop the robot within a few moves, so they are kept sparse or put in a pattern.
fn furnished(
    data: &mut Unstructured<'_>,
    rows: usize,
    columns: usize,
    scope: Scope,
) -> CleanerCase {
    let mut dice = Dice::from_data(data);
    let (style, density) = (within(data, 0..=5), one_of(data, &[0, 4, 8, 12, 16, 22, 30]));
    let period = within(data, 2..=5);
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
    let mut inner_cell = |data: &mut Unstructured<'_>| {
        let (row, column) = cell_of(data, &room);
        let cell =
            (row.clamp(border, rows - 1 - border), column.clamp(border, columns - 1 - border));
        room[cell.0][cell.1] ^= 1;
        cell
    };
    let (start, heading) = (inner_cell(data), within(data, 0..=3) as u8);
    (0..within(data, 0..=4)).for_each(|_| _ = inner_cell(data));
    room[start.0][start.1] = 0;
    CleanerCase { room, start, heading }
}

fn walled(rows: usize, columns: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> Grid<u8> {
    let is_border = |row, column| row % (rows - 1) == 0 || column % (columns - 1) == 0;
    grid::build(rows, columns, |row, column| {
        (is_border(row, column) || is_wall(row, column)).into()
    })
}

fn is_serpentine_wall(row: usize, column: usize) -> bool {
    row.is_multiple_of(2) && column != if row.is_multiple_of(4) { 1 } else { 48 }
}

/// A room in which the robot backs up from end to end, again and again.
fn shuttle(half: usize) -> CleanerCase {
    let is_pillar = |row, column: usize| match row {
        1 => column < half && (half - column).is_multiple_of(2),
        3 => column >= half && (column - half) % 2 == 1,
        _ => false,
    };
    let room = grid::build(5, 2 * half, |row, column| is_pillar(row, column).into());
    CleanerCase { room, start: (0, half), heading: 2 }
}
