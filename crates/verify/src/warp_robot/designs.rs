//! Boards with one thing on them many times. Fuzz inputs stand for some of them, so a design that
//! exists must not change.

use super::{BLOCK, FLOOR, LEDGE, WarpRobotCase};
use crate::dice::Dice;
use crate::grid;

/// Each cell is a block or else a triangle with these chances, in percent.
pub fn scattered(
    dice: &mut Dice,
    rows: usize,
    columns: usize,
    triangles: usize,
    blocks: usize,
) -> WarpRobotCase {
    let cell = |_, _| match (dice.percent(blocks), dice.percent(triangles)) {
        (true, _) => BLOCK,
        (_, true) => 1 + dice.below(4) as i8,
        _ => FLOOR,
    };
    WarpRobotCase { board: grid::build(rows, columns, cell) }
}

/// Puts some ledges and up to five pairs of warps anywhere.
pub fn with_warps(dice: &mut Dice, WarpRobotCase { mut board }: WarpRobotCase) -> WarpRobotCase {
    let (rows, columns) = grid::shape(&board);
    let warps = [6, 6, 7, 7, 8, 8, 9, 9, 10, 10].into_iter().skip(dice.one_of(&[0, 0, 4, 8]));
    for cell in warps.chain(vec![LEDGE; dice.one_of(&[0, 1, 5])]) {
        board[dice.below(rows)][dice.below(columns)] = cell;
    }
    WarpRobotCase::without_lone_warps(board)
}

/// One track that sweeps every row.
pub(super) fn serpentine(rows: usize, columns: usize) -> WarpRobotCase {
    let cell = |row: usize, column| match column {
        _ if column == columns - 1 => [4, 1][row % 2],
        0 if row > 0 => [2, 3][row % 2],
        _ => FLOOR,
    };
    WarpRobotCase { board: grid::build(rows, columns, cell) }
}

/// One track along every row and every column, which takes about four steps for each cell.
pub fn weave(rows: usize, columns: usize) -> WarpRobotCase {
    let cell = |row: usize, column: usize| match (row == rows - 1, column == columns - 1) {
        (true, true) => BLOCK,
        _ if row == 0 && column < columns - 1 => [3, 4][column % 2],
        _ if column == 0 && row < rows - 1 => [3, 2][row % 2],
        (true, _) if column > 0 => [1, 2][column % 2],
        (_, true) if row > 0 => [1, 4][row % 2],
        (false, false) => FLOOR,
        _ => BLOCK,
    };
    WarpRobotCase { board: grid::build(rows, columns, cell) }
}

/// One track of up to `length` cells that turns in nearly all of them. It has little floor and so
/// few starts, which lets brute force finish, however large its score is.
pub(super) fn staircase(rows: usize, columns: usize, length: usize) -> WarpRobotCase {
    let path = grid::places(rows.div_ceil(2), columns).flat_map(|(band, along)| {
        let column = if band % 2 == 0 { along } else { columns - 1 - along };
        let (top, bottom) = (2 * band, 2 * band + 1);
        // A band must end on its bottom row, where the next one starts.
        let rows_in_order = match (columns - along) % 2 {
            1 => [Some(top), Some(bottom)],
            _ if along == 0 => [Some(top), None],
            _ => [Some(bottom), Some(top)],
        };
        rows_in_order.into_iter().flatten().filter(|&row| row < rows).map(move |row| (row, column))
    });
    along(rows, columns, &path.take(length).collect::<Vec<_>>())
}

/// One loop along the four edges.
pub(super) fn ring(rows: usize, columns: usize) -> WarpRobotCase {
    let cell = |row, column| match (row == 0, row == rows - 1, column == 0, column == columns - 1) {
        (true, _, true, _) => 3,
        (true, _, _, true) => 4,
        (_, true, true, _) => 2,
        (_, true, _, true) => 1,
        (false, false, false, false) => BLOCK,
        _ => FLOOR,
    };
    WarpRobotCase { board: grid::build(rows, columns, cell) }
}

/// Up to `cells` lone floor cells, each with two tracks of its own, and the prize in the last corner.
pub(super) fn crowded(
    rows: usize,
    columns: usize,
    mut cells: usize,
    WarpRobotCase { board: prize }: &WarpRobotCase,
) -> WarpRobotCase {
    let top = rows as isize - prize.len() as isize;
    let left = columns as isize - prize[0].len() as isize;
    let cell = |row: usize, column: usize| {
        let place = (row as isize - top, column as isize - left);
        let is_lone = (row + column).is_multiple_of(2) && place.0.min(place.1) < -1 && cells > 0;
        cells -= usize::from(is_lone);
        grid::get(prize, place).unwrap_or(if is_lone { FLOOR } else { BLOCK })
    };
    WarpRobotCase::without_lone_warps(grid::build(rows, columns, cell))
}

/// A track through neighbouring cells, with blocks everywhere else.
pub(super) fn along(rows: usize, columns: usize, path: &[(usize, usize)]) -> WarpRobotCase {
    let heading = |from: (usize, usize), to: (usize, usize)| match to.0 == from.0 {
        true if to.1 > from.1 => 1,
        true => 3,
        false if to.0 > from.0 => 2,
        false => 0,
    };
    let mut board = vec![vec![BLOCK; columns]; rows];
    path.iter().for_each(|&(row, column)| board[row][column] = FLOOR);
    for cells in path.windows(3) {
        let (before, after) = (heading(cells[0], cells[1]), heading(cells[1], cells[2]));
        // Triangle k turns heading k to the left, and heading k + 1 to the right.
        board[cells[1].0][cells[1].1] = match (after + 4 - before) % 4 {
            3 => [4, 1, 2, 3][before],
            1 => [3, 4, 1, 2][before],
            _ => FLOOR,
        };
    }
    WarpRobotCase { board }
}
