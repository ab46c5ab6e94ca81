//! Boards for a search that skips starts, gives up on a long run, or stamps cells with the number
//! of the track or the run.

use super::designs::{along, weave};
use super::{BLOCK, FLOOR, LEDGE, SIDES, WarpRobotCase};
use crate::Scope;
use crate::dice::Dice;
use crate::engine::Cases;
use crate::grid;
use crate::sweep::around_powers;

pub(super) fn for_shortcuts(scope: Scope) -> Cases<WarpRobotCase> {
    let beyond = around_powers(127, 257).into_iter().filter(move |_| scope == Scope::Beyond);
    let last_cells = SIDES.chain(beyond).map(only_the_last_cell);
    let mut dice = Dice(0);
    let many_warps = (0..40).map(move |number| warped_weave(&mut dice, 8 + number % 5));
    let retraced = around_powers(15, 8193).into_iter().enumerate();
    let retraced = retraced.map(|(way, length)| there_and_back(length).rotated(way));
    let boards = many_warps.chain(last_cells).chain(stale_stamps(scope));
    Box::new(boards.chain(retraced).chain(stale_run_stamps()))
}

/// No other start can stand in for one that is left out.
fn only_the_last_cell(side: usize) -> WarpRobotCase {
    let mut board = vec![vec![BLOCK; side]; side];
    board[side - 1][side - 1] = FLOOR;
    WarpRobotCase { board }
}

/// With all five pairs and no ledge, one run may enter each warp from every side.
fn warped_weave(dice: &mut Dice, side: usize) -> WarpRobotCase {
    let mut board = weave(side, side).board;
    let mut inner: Vec<_> = grid::places(side - 2, side - 2).collect();
    dice.shuffle(&mut inner);
    for ((row, column), warp) in inner.into_iter().zip((6..=10).chain(6..=10)) {
        board[row + 1][column + 1] = warp;
    }
    WarpRobotCase { board }
}

/// The best track crosses one that was followed a power of two tracks before it, in any scan order.
fn stale_stamps(scope: Scope) -> Cases<WarpRobotCase> {
    // A row of teeth adds a track for each. Their number is odd, so that of two heights in a row,
    // one has the even gaps and one the odd.
    let heights = |gap: usize, teeth: usize| [0, 1].map(|more| (gap / teeth + more, teeth));
    let inside = (7..=12).flat_map(move |power| heights(1 << power, 49));
    let inside = inside.map(|(height, teeth)| rake(2 * teeth + 1, teeth, height));
    let beyond = heights(1 << 16, 2047).into_iter().filter(move |_| scope == Scope::Beyond);
    let beyond = beyond.map(|(height, teeth)| rake(height + 1, teeth, height));
    Box::new(inside.chain(beyond).flat_map(|case| (0..4).map(move |way| case.clone().rotated(way))))
}

/// The last row is the best track, and each tooth is a shorter one that ends in it.
fn rake(rows: usize, teeth: usize, height: usize) -> WarpRobotCase {
    let is_floor = |row, column| row == rows - 1 || (column % 2 == 1 && row + height + 1 >= rows);
    let cell = |row, column| if is_floor(row, column) { FLOOR } else { BLOCK };
    WarpRobotCase { board: grid::build(rows, 2 * teeth + 1, cell) }
}

/// The best run shares cells with a run that was made 255 or 256 runs before it, if each floor cell
/// takes four, or two. The routes give the two runs many pairs of headings.
fn stale_run_stamps() -> impl Iterator<Item = WarpRobotCase> {
    let routes = grid::places(2, 3).map(|(first, last)| {
        [["ESS", "SEES"][first], "ESWSESWSESWS", ["S", "EE", "WW"][last]].concat()
    });
    let boards =
        routes.flat_map(|route| [62, 63, 125, 126, 127].map(|lone| two_starts(&route, lone)));
    // The stamps of the last cells are the likeliest to be left when the rest are cleared.
    let boards = boards.flat_map(|case| {
        let mut last = case.mirrored().rotated(1);
        let is_solid = |row: &&Vec<i8>| row.iter().all(|&cell| cell == BLOCK);
        let solid_rows = last.board.iter().rev().take_while(is_solid).count();
        last.board.rotate_right(solid_rows);
        [case, last]
    });
    boards.flat_map(|case| (0..4).map(move |way| case.clone().rotated(way)))
}

/// A track from ledge to ledge, with floor only where the route goes straight on: near each end.
/// In reading order, so many lone floor cells lie between those two.
fn two_starts(route: &str, lone: usize) -> WarpRobotCase {
    let mut path = vec![(0, 2)];
    for way in route.chars() {
        let (row, column) = path[path.len() - 1];
        path.push(match way {
            'E' => (row, column + 1),
            'W' => (row, column - 1),
            _ => (row + 1, column),
        });
    }
    let mut board = along(60, 60, &path).board;
    for (row, column) in [path[0], path[path.len() - 1]] {
        board[row][column] = LEDGE;
    }
    let cells = grid::places(5, 52).filter(|(row, column)| (row + column) % 2 == 0).take(lone);
    cells.for_each(|(row, column)| board[2 + row][8 + column] = FLOOR);
    WarpRobotCase { board }
}

/// The only start lies between one triangle and a track of about `length` more. The best run goes
/// to the track's end, and comes all the way back for that one.
fn there_and_back(length: usize) -> WarpRobotCase {
    let side = (length.isqrt() + 5) | 1;
    // Each band of two rows turns in every cell, and ends above the first cell of the next.
    let bands = grid::places(side / 2 - 1, side).flat_map(|(band, step)| {
        let (top, bottom) = (2 + 2 * band, 3 + 2 * band);
        let column = if band % 2 == 0 { step } else { side - 1 - step };
        let rows = match step {
            0 => [Some(top), None],
            _ if step % 2 == 1 => [Some(top), Some(bottom)],
            _ => [Some(bottom), (step < side - 1).then_some(top)],
        };
        rows.into_iter().flatten().map(move |row| (row, column))
    });
    let path = Vec::from_iter([(0, 1), (0, 0), (1, 0)].into_iter().chain(bands.take(length)));
    let (mut board, (row, column)) = (along(side, side, &path).board, path[path.len() - 1]);
    (board[0][1], board[row][column]) = (LEDGE, BLOCK);
    WarpRobotCase { board }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Problem, WarpRobot};

    #[test]
    fn a_long_way_back_has_one_start_and_cleans_every_triangle() {
        for length in [15, 16, 257, 8193] {
            let case = there_and_back(length);
            assert!(Scope::Judge.allows::<WarpRobot>(&case));
            assert_eq!(grid::count(&case.board, |&cell| cell == FLOOR), 1);
            assert_eq!(WarpRobot::STOP.expected(&case), length + 1);
        }
    }
}
