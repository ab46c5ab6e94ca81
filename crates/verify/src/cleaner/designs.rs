//! Walled rooms in which the robot does one thing many times. Fuzz inputs stand for some of them, so
//! a design that exists must not change.

use super::{CleanerCase, quick};
use crate::dice::Dice;
use crate::grid::{self, Grid};

const EAST: u8 = 1;
const SOUTH: u8 = 2;

pub(super) fn walled(
    rows: usize,
    columns: usize,
    mut is_wall: impl FnMut(usize, usize) -> bool,
) -> Grid<u8> {
    let is_border =
        |row, column| row == 0 || row == rows - 1 || column == 0 || column == columns - 1;
    grid::build(rows, columns, |row, column| {
        (is_border(row, column) || is_wall(row, column)).into()
    })
}

/// Scattered walls, and the best of a few starts, since most runs are short.
pub fn scattered(dice: &mut Dice, rows: usize, columns: usize, percent: usize) -> CleanerCase {
    let room = walled(rows, columns, |_, _| percent > 0 && dice.percent(percent));
    let mut case = CleanerCase { room, start: (1, 1), heading: 0 };
    let mut near_middle = |side: usize| 1 + (side - 2) / 4 + dice.below((side - 1) / 2);
    let starts = [0, 1, 2, 3].map(|heading| ((near_middle(rows), near_middle(columns)), heading));
    starts.iter().for_each(|&((row, column), _)| case.room[row][column] = 0);
    let best = starts.into_iter().max_by_key(|&pose| {
        (case.start, case.heading) = pose;
        quick::count(&case)
    });
    (case.start, case.heading) = best.unwrap_or(starts[0]);
    case
}

/// One corridor that winds through every row, and ends after `length` cells at the latest.
pub(super) fn serpentine(rows: usize, columns: usize, length: usize) -> CleanerCase {
    let inner = columns - 2;
    let room = walled(rows, columns, |row, column| {
        let band = (row - 1) / 2;
        let along = if band % 2 == 0 { column - 1 } else { inner - column };
        let is_link = row % 2 == 0;
        (is_link && along != inner - 1)
            || band * (inner + 1) + along + usize::from(is_link) >= length
    });
    CleanerCase { room, start: (1, 1), heading: EAST }
}

/// A winding corridor with up to `teeth` alcoves, each of which the robot enters and backs out of.
pub fn comb(rows: usize, columns: usize, mut teeth: usize) -> CleanerCase {
    let room = walled(rows, columns, |row, column| {
        let link = if (row / 3) % 2 == 1 { columns - 2 } else { 1 };
        let is_tooth = row % 3 == column % 2 && column > 2 && column + 3 < columns && teeth > 0;
        teeth -= usize::from(is_tooth);
        !(row % 3 == 2 || is_tooth || (row > 2 && column == link) || (row, column) == (1, 1))
    });
    CleanerCase { room, start: (1, 1), heading: SOUTH }
}

/// The robot goes `length` cells into a dead end, and must back up all the way to find more dirt:
/// behind its start, or else beside it.
pub(super) fn dead_end(length: usize, is_behind: bool) -> CleanerCase {
    let start = (1, 1 + usize::from(is_behind));
    let (rows, columns) = (if is_behind { 3 } else { 4 }, start.1 + length + 2);
    let room = walled(rows, columns, |row, column| row == 2 && column != 1);
    CleanerCase { room, start, heading: SOUTH }
}

/// The robot backs up from end to end again and again, so its moves grow with the square of `trips`.
/// The inside is eight times as long.
pub fn shuttle(trips: usize) -> CleanerCase {
    let half = 4 * trips;
    let room = walled(7, 2 * half + 2, |row, column| match (row - 1, column - 1) {
        (1, column) => column < half && (half - column).is_multiple_of(2),
        (3, column) => column >= half && (column - half) % 2 == 1,
        _ => false,
    });
    CleanerCase { room, start: (1, half + 1), heading: SOUTH }
}

/// The same run without the border, as the outside counts as wall anyway.
pub fn unwalled(CleanerCase { room, start, heading }: CleanerCase) -> CleanerCase {
    let inside = room[1..room.len() - 1].iter().map(|row| row[1..row.len() - 1].to_vec());
    CleanerCase { room: inside.collect(), start: (start.0 - 1, start.1 - 1), heading }
}
