//! Brute force is a right solution, so boards on which it is slow are few and come last.

use super::designs::{crowded, ring, scattered, serpentine, staircase, weave, with_warps};
use super::{BLOCK, FLOOR, LEDGE, SIDES, WarpRobotCase};
use crate::Scope;
use crate::dice::Dice;
use crate::engine::Cases;
use crate::grid;
use crate::sweep::{PAST_U16, around_powers, in_turns, series};

type Groups = Cases<Vec<WarpRobotCase>>;

const WHOLE: usize = usize::MAX;

pub(super) fn sweep(dice: &mut Dice, scope: Scope) -> Groups {
    let inside = inside_limits(dice);
    if scope == Scope::Judge { inside } else { Box::new(inside.chain(beyond_limits(dice))) }
}

fn inside_limits(dice: &mut Dice) -> Groups {
    let quick = in_turns([
        series(dice, SIDES, |_, side| [staircase(side, side, WHOLE).rotated(side)]),
        series(dice, SIDES, |dice, side| [sparse(dice, side, side), sparse(dice, side, side)]),
        series(dice, SIDES, |_, side| [ring(side, side), cornered(side, side).rotated(side)]),
        series(dice, SIDES, |dice, side| [(); 2].map(|()| island(dice, side, side))),
        series(dice, around_powers(1, 8193), |_, score| [scoring(score)]),
        series(dice, around_powers(1, 4097), |_, cells| [behind_lone_cells(cells)]),
        series(dice, 4..=33, |dice, side| long_runs(dice, side, side)),
    ]);
    let slow =
        series(dice, [47, 64, 65], |dice, side| [long_runs(dice, side, side)[side % 3].clone()]);
    let slowest = series(dice, [100], |_, side| [weave(side, side)]);
    Box::new(quick.chain(slow).chain(slowest))
}

fn beyond_limits(dice: &mut Dice) -> Groups {
    let powers = |least, most| around_powers(least, most).into_iter();
    let whole_grid = |dice: &mut Dice, (rows, columns)| {
        let case = staircase(rows, columns, WHOLE).rotated(dice.below(4));
        [case.clone(), case.rotated(1), sparse(dice, rows, columns), island(dice, columns, rows)]
    };
    let edges = |_: &mut Dice, (rows, columns)| [ring(rows, columns), cornered(columns, rows)];
    let quick = in_turns([
        series(dice, (1..=300).map(|side| (2 + side % 13 * 2, side)), whole_grid),
        series(dice, powers(127, 513).map(|side| (side, side)), whole_grid),
        series(dice, powers(511, PAST_U16).map(|side| (2, side)), whole_grid),
        series(dice, powers(1, 1025).map(|side| (1 + side % 5, side)), edges),
        series(dice, powers(127, 513).map(|side| (side, side)), edges),
        series(dice, (101..=300).step_by(13), |dice, side| [sparse(dice, side, side)]),
        series(dice, powers(16_383, PAST_U16), |_, score| [scoring(score)]),
        series(dice, powers(8191, PAST_U16), |_, cells| [behind_lone_cells(cells)]),
        series(dice, powers(127, 257), |dice, side| long_runs(dice, 6, side + 2)),
        series(dice, powers(1, 33), |dice, side| [strewn_with_ledges(dice, side)]),
    ]);
    let line = |length| WarpRobotCase { board: vec![vec![FLOOR; length]] };
    let slow = series(dice, [PAST_U16], move |_, length| [line(length), line(length).rotated(1)]);
    let slowest = series(dice, [260], |_, side| [weave(side, side)]);
    Box::new(quick.chain(slow).chain(slowest))
}

/// Few obstacles make for many long tracks that cross, of which any may be the best.
fn sparse(dice: &mut Dice, rows: usize, columns: usize) -> WarpRobotCase {
    // A thin board needs blocks, or its rows would be slow for brute force.
    let least_blocks = usize::from(rows.max(columns) > 1000);
    let (triangles, blocks) = (dice.one_of(&[2, 4, 8, 15, 30]), dice.one_of(&[least_blocks, 2]));
    let case = scattered(dice, rows, columns, triangles, blocks);
    with_warps(dice, case)
}

/// Only one small corner holds a run that is worth anything.
fn island(dice: &mut Dice, rows: usize, columns: usize) -> WarpRobotCase {
    let prize = scattered(dice, 4, 4, 25, 0);
    let prize = if dice.percent(50) { with_warps(dice, prize) } else { prize };
    let case = crowded(rows, columns, WHOLE, &prize);
    case.rotated(dice.below(if rows == columns { 4 } else { 1 }))
}

/// The best run starts in the last cell, goes along two edges and warps from corner to corner.
fn cornered(rows: usize, columns: usize) -> WarpRobotCase {
    let mut board = ring(rows, columns).board;
    board[0][1.min(columns - 1)] = BLOCK;
    (board[0][0], board[0][columns - 1]) = (6, 6);
    board[1.min(rows - 1)][columns - 1] = LEDGE;
    board[rows - 1][columns - 1] = FLOOR;
    board[rows.saturating_sub(2)][columns - 1] = BLOCK;
    WarpRobotCase::without_lone_warps(board)
}

/// A board whose answer is `score`.
fn scoring(score: usize) -> WarpRobotCase {
    let side = (score.isqrt() + 2).max(4);
    staircase(side, side, score).rotated(score)
}

/// The best track is met only after twice so many others.
fn behind_lone_cells(cells: usize) -> WarpRobotCase {
    let side = (2 * cells).isqrt() + 4;
    crowded(side, side, cells, &WarpRobotCase { board: vec![vec![FLOOR; 3]] })
}

/// Runs with a step or more for each cell: plain, crossing itself, and cut up by warps and ledges.
fn long_runs(dice: &mut Dice, rows: usize, columns: usize) -> [WarpRobotCase; 3] {
    let cut_up = with_warps(dice, weave(rows, columns));
    [serpentine(rows, columns), weave(rows, columns), cut_up]
        .map(|case| case.rotated(dice.below(4)))
}

fn strewn_with_ledges(dice: &mut Dice, side: usize) -> WarpRobotCase {
    let cell = |_, _| dice.one_of(&[FLOOR, FLOOR, FLOOR, LEDGE, 1, 2, 3, 4]);
    WarpRobotCase { board: grid::build(side, side, cell) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Problem, WarpRobot};

    #[test]
    fn designs_give_the_scores_that_they_are_asked_for() {
        let best = |case: WarpRobotCase| WarpRobot::STOP.expected(&case);
        for count in around_powers(1, PAST_U16) {
            assert_eq!(best(scoring(count)), count);
            let crowd = behind_lone_cells(count);
            assert_eq!(grid::count(&crowd.board, |&cell| cell == FLOOR), count + 3);
            assert_eq!(best(crowd), 3);
        }
        for side in 4..=21 {
            assert!(best(staircase(side, side, WHOLE)) >= side * side - side / 2);
            assert_eq!(best(ring(side, side)), 4 * side - 4);
            assert!(best(cornered(side, side)) >= 2 * side);
            let steps = WarpRobot::STOP.reference_run(&weave(side, side), (1, 1), 1).path.len();
            assert!(steps >= 4 * (side - 2) * (side - 1), "{steps} steps on side {side}");
        }
    }
}
