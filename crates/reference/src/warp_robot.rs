//! The warp robot, rules W1 to W7. Headings are 0 north, 1 east, 2 south and 3 west.

use std::collections::BTreeSet;

const NORTH: u8 = 0;
const EAST: u8 = 1;
const SOUTH: u8 = 2;
const WEST: u8 = 3;

const LEDGE: i8 = -1;
const FLOOR: i8 = 0;
const BLOCK: i8 = 5;

/// The two readings of W7.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rewarp {
    /// The run ends.
    Stop,
    /// The robot warps again.
    Again,
}

/// A whole run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// How many distinct cells were cleaned.
    pub score: usize,
    /// Every step, in order. The last one's rule ended the run.
    pub path: Vec<Step>,
}

/// One step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// `"W1"` to `"W7"`.
    pub rule: &'static str,
    /// Where the robot stands afterwards: after W4, the partner.
    pub cell: (isize, isize),
    /// The heading afterwards.
    pub heading: u8,
}

/// The answer: the best score over all floor cells and headings, or 0 if there is no floor.
pub fn best_score(board: &[Vec<i8>], rewarp: Rewarp) -> usize {
    let mut best = 0;
    for start in cells(board) {
        if value(board, start) == FLOOR {
            for heading in [NORTH, EAST, SOUTH, WEST] {
                best = best.max(run(board, start, heading, rewarp).score);
            }
        }
    }
    best
}

/// Runs the robot from one floor cell.
pub fn run(board: &[Vec<i8>], start: (isize, isize), start_heading: u8, rewarp: Rewarp) -> Run {
    let (mut cell, mut heading) = (start, start_heading);
    let mut cleaned = BTreeSet::from([start]);
    let mut just_warped = false;
    let mut path = Vec::new();

    loop {
        cell = ahead(cell, heading);
        let entered = value(board, cell);
        let is_warp = (6..=10).contains(&entered);

        let rule = if cell == start && heading == start_heading {
            "W6"
        } else if entered == LEDGE {
            "W5"
        } else if is_warp && just_warped && rewarp == Rewarp::Stop {
            "W7"
        } else if is_warp {
            cleaned.insert(cell);
            cell = partner(board, cell);
            cleaned.insert(cell);
            just_warped = true;
            "W4"
        } else if entered == FLOOR {
            cleaned.insert(cell);
            just_warped = false;
            "W1"
        } else if let Some(turned) = turn(entered, heading) {
            cleaned.insert(cell);
            heading = turned;
            just_warped = false;
            "W2"
        } else {
            heading = (heading + 2) % 4;
            "W3"
        };

        path.push(Step { rule, cell, heading });
        if matches!(rule, "W5" | "W6" | "W7") {
            return Run { score: cleaned.len(), path };
        }
    }
}

// W2
fn turn(triangle: i8, heading: u8) -> Option<u8> {
    match (triangle, heading) {
        (1, EAST) => Some(NORTH),
        (1, SOUTH) => Some(WEST),
        (2, SOUTH) => Some(EAST),
        (2, WEST) => Some(NORTH),
        (3, NORTH) => Some(EAST),
        (3, WEST) => Some(SOUTH),
        (4, NORTH) => Some(WEST),
        (4, EAST) => Some(SOUTH),
        _ => None,
    }
}

// W4
fn partner(board: &[Vec<i8>], warp: (isize, isize)) -> (isize, isize) {
    cells(board)
        .find(|&other| other != warp && value(board, other) == value(board, warp))
        .expect("a warp number appears exactly twice")
}

fn ahead((row, column): (isize, isize), heading: u8) -> (isize, isize) {
    match heading {
        NORTH => (row - 1, column),
        EAST => (row, column + 1),
        SOUTH => (row + 1, column),
        _ => (row, column - 1),
    }
}

fn value(board: &[Vec<i8>], (row, column): (isize, isize)) -> i8 {
    let inside =
        (0..board.len() as isize).contains(&row) && (0..board[0].len() as isize).contains(&column);
    if inside { board[row as usize][column as usize] } else { BLOCK }
}

fn cells(board: &[Vec<i8>]) -> impl Iterator<Item = (isize, isize)> {
    (0..board.len()).flat_map(move |row| {
        (0..board[row].len()).map(move |column| (row as isize, column as isize))
    })
}
