//! The robot cleaner, rules C1 to C5. Headings are 0 north, 1 east, 2 south and 3 west.

use std::collections::BTreeSet;

/// A whole run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// The answer: how many cells were cleaned.
    pub cleaned: usize,
    /// Every move, in order.
    pub path: Vec<Step>,
    /// The cell and heading in which the robot stopped.
    pub end: ((isize, isize), u8),
}

/// One move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// `"C2"` or `"C4"`.
    pub rule: &'static str,
    /// The cell moved onto.
    pub cell: (isize, isize),
    /// The heading after the move.
    pub heading: u8,
}

/// Runs the robot in a room of floor (`0`) and wall (`1`), from a floor cell.
pub fn run(room: &[Vec<u8>], start: (isize, isize), start_heading: u8) -> Run {
    let (mut cell, mut heading) = (start, start_heading);
    let mut cleaned = BTreeSet::new();
    let mut path = Vec::new();

    'clean: loop {
        // C1
        cleaned.insert(cell);

        loop {
            // C3
            for _ in 0..4 {
                // C2
                heading = turn_left(heading);
                let next = ahead(cell, heading);
                if is_floor(room, next) && !cleaned.contains(&next) {
                    cell = next;
                    path.push(Step { rule: "C2", cell, heading });
                    continue 'clean;
                }
            }

            // C5
            let behind = ahead(cell, turn_left(turn_left(heading)));
            if !is_floor(room, behind) {
                return Run { cleaned: cleaned.len(), path, end: (cell, heading) };
            }

            // C4
            cell = behind;
            path.push(Step { rule: "C4", cell, heading });
        }
    }
}

fn turn_left(heading: u8) -> u8 {
    (heading + 3) % 4
}

fn ahead((row, column): (isize, isize), heading: u8) -> (isize, isize) {
    match heading {
        0 => (row - 1, column),
        1 => (row, column + 1),
        2 => (row + 1, column),
        _ => (row, column - 1),
    }
}

fn is_floor(room: &[Vec<u8>], (row, column): (isize, isize)) -> bool {
    let inside =
        (0..room.len() as isize).contains(&row) && (0..room[0].len() as isize).contains(&column);
    inside && room[row as usize][column as usize] == 0
}
