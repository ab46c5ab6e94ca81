//! Rooms in which one thing happens at a given place, and rooms that differ in one cell.

use super::designs::{dead_end, scattered, unwalled, walled};
use super::{CleanerCase, MAX_SIDE, quick, records, reference_run};
use crate::Scope;
use crate::dice::Dice;
use crate::engine::Cases;
use crate::grid;
use crate::sweep::{in_turns, series, spots};

/// Beyond the judge's limits, a side spans more than two 64-bit words.
const WIDE: usize = 135;

pub(super) fn variations(dice: &mut Dice, scope: Scope) -> Cases<CleanerCase> {
    let shapes = [(4, 5), (5, 5), (6, 9), (10, 10), (3, 50), (50, 3), (18, 18), (34, 35), (50, 50)];
    let inside = of_sizes(dice, &shapes, MAX_SIDE);
    if scope == Scope::Judge {
        return inside;
    }
    let wide = of_sizes(dice, &[(3, 3), (6, 6), (10, 66), (66, 10), (67, 67)], WIDE);
    Box::new(inside.chain(wide.map(unwalled)))
}

fn of_sizes(dice: &mut Dice, shapes: &[(usize, usize)], max_side: usize) -> Cases<CleanerCase> {
    let mut places = Vec::new();
    for &(rows, columns) in shapes {
        let inner = spots(dice, rows - 2, columns - 2).into_iter();
        places.extend(inner.map(|(row, column)| ((rows, columns), (row + 1, column + 1))));
    }
    let groups = in_turns([
        series(dice, 0..200, move |dice, _| {
            let room = busy(dice);
            Vec::from_iter((0..16).map(|_| anywhere(dice, &room, max_side)))
        }),
        series(dice, 1..=max_side - 4, move |dice, length| retreats(dice, length, max_side)),
        series(dice, places.clone(), |_, ((rows, columns), start)| {
            let room = walled(rows, columns, |_, _| false);
            [0, 1, 2, 3].map(|heading| CleanerCase { room: room.clone(), start, heading })
        }),
        series(dice, places, |dice, (shape, cell)| {
            [0, 5].map(|percent| neighbours(dice, shape, percent, cell)).concat()
        }),
        series(dice, 1..=(max_side - 5) / 2, |_, length| {
            [0, 1, 2, 3].map(|way| two_retreats(length).rotated(way))
        }),
        series(dice, 0..200, |dice, number| {
            let case = records::rooms()[number % 2].clone().rotated(number / 2);
            [toggled(&case, (1 + dice.below(48), 1 + dice.below(48)))]
        }),
    ]);
    Box::new(groups.flatten())
}

/// A small room in which the robot often backs up and then goes on.
fn busy(dice: &mut Dice) -> CleanerCase {
    let (rows, columns) = (5 + dice.below(6), 5 + dice.below(6));
    let rooms = (0..12).map(|_| scattered(dice, rows, columns, 15));
    let recoveries = |case: &CleanerCase| {
        let path = reference_run(case).path;
        path.windows(2).filter(|pair| pair[0].rule == "C4" && pair[1].rule != "C4").count()
    };
    rooms.max_by_key(recoveries).expect("there are rooms")
}

/// The same run somewhere in a larger room of solid wall, often against its last row or column.
fn anywhere(dice: &mut Dice, case: &CleanerCase, max_side: usize) -> CleanerCase {
    let [(rows, top), (columns, left)] = <[_; 2]>::from(grid::shape(&case.room)).map(|side| {
        let spare = dice.below(max_side - side + 1);
        let spare = dice.one_of(&[spare, max_side - side]);
        let before = dice.below(spare + 1);
        (side + spare, dice.one_of(&[before, before, spare]))
    });
    placed(case, (rows, columns), (top, left)).rotated(dice.below(4))
}

fn placed(case: &CleanerCase, shape: (usize, usize), corner: (usize, usize)) -> CleanerCase {
    let mut room = vec![vec![1; shape.1]; shape.0];
    grid::paste(&mut room, &case.room, corner);
    let start = (case.start.0 + corner.0, case.start.1 + corner.1);
    CleanerCase { room, start, heading: case.heading }
}

/// A retreat of one length that ends at each distance from the wall. A short one is made with each
/// heading, and with the dirt behind it and to either side.
fn retreats(dice: &mut Dice, length: usize, max_side: usize) -> Vec<CleanerCase> {
    let mut cases = Vec::new();
    for gap in 0..=max_side - 4 - length {
        let ways = match length {
            ..=3 => Vec::from_iter(0..12),
            _ if max_side > MAX_SIDE && !dice.percent(10) => continue,
            _ => vec![dice.below(12), dice.below(12)],
        };
        for way in ways {
            let mut case = dead_end(length, way / 4 == 0);
            if way / 4 == 2 {
                case.room.reverse();
                case.start.0 += 1;
            }
            let (rows, columns) = grid::shape(&case.room);
            let left = if way % 4 < 2 { gap } else { 0 };
            cases.push(placed(&case, (rows, columns + gap), (0, left)).rotated(way));
        }
    }
    cases
}

/// Two retreats go the same way along one row, with a wall between them. Each ends beside dirt, so
/// what the robot has learnt from the first must not be used for the second.
fn two_retreats(length: usize) -> CleanerCase {
    let second = length + 3;
    let room = walled(6, second + length + 2, |row, column| match row {
        1 => column != second,
        2 => column == second - 1,
        3 => column != 1 && column != second,
        _ => column > second,
    });
    CleanerCase { room, start: (2, 1), heading: 2 }
}

/// A room in which one cell matters, in turns with those that one change makes of it.
fn neighbours(
    dice: &mut Dice,
    (rows, columns): (usize, usize),
    percent: usize,
    cell: (usize, usize),
) -> Vec<CleanerCase> {
    let mut case = scattered(dice, rows, columns, percent);
    for _ in 0..12 {
        if quick::count(&case) != quick::count(&toggled(&case, cell)) {
            break;
        }
        let mut near =
            |at: usize, side: usize| (at + dice.below(5)).saturating_sub(2).clamp(1, side - 2);
        case.start = (near(cell.0, rows), near(cell.1, columns));
        case.heading = dice.below(4) as u8;
        case.room[case.start.0][case.start.1] = 0;
    }
    let (row, column) = (1 + dice.below(rows - 2), 1 + dice.below(columns - 2));
    let changed = toggled(&case, cell);
    let other = match dice.below(4) {
        0 => CleanerCase { heading: (case.heading + 1 + dice.below(3) as u8) % 4, ..case.clone() },
        1 => CleanerCase { start: (row, case.start.1), ..case.clone() },
        2 => CleanerCase { start: (case.start.0, column), ..case.clone() },
        // As many walls as the changed room has, with one of them elsewhere.
        _ => return vec![case.clone(), changed, toggled(&case, (row, column))],
    };
    let is_on_floor = other.room[other.start.0][other.start.1] == 0;
    [changed, case].into_iter().chain(is_on_floor.then_some(other)).collect()
}

/// With wall for floor or floor for wall in one cell, unless the robot starts there.
fn toggled(case: &CleanerCase, (row, column): (usize, usize)) -> CleanerCase {
    let mut case = case.clone();
    case.room[row][column] ^= u8::from((row, column) != case.start);
    case
}
