//! Boards on which the best run depends on one cell at a given place. Most are blocks apart from a
//! small window, which keeps brute force quick.

use super::cases::traps;
use super::designs::{scattered, with_warps};
use super::searches::for_shortcuts;
use super::{BLOCK, FLOOR, LEDGE, SIDES, WarpRobot, WarpRobotCase};
use crate::Scope;
use crate::dice::Dice;
use crate::engine::{Answers, Cases};
use crate::grid::{self, Grid};
use crate::sweep::{in_turns, series, spots};

type Place = (usize, usize);

/// Each kind of cell. A warp gets any of the five numbers.
const KINDS: [i8; 8] = [1, 2, 3, 4, LEDGE, WARP, BLOCK, FLOOR];
const WARP: i8 = 6;

pub(super) fn variations(dice: &mut Dice, scope: Scope) -> Cases<WarpRobotCase> {
    let last_cells = SIDES.flat_map(|side| KINDS.map(|kind| (side, (side - 1, side - 1), kind)));
    let mut places = Vec::from_iter(last_cells);
    for side in [4, 5, 8, 9, 16, 17, 33, 65, 100] {
        for (number, place) in spots(dice, side, side).into_iter().enumerate() {
            let mut kinds = KINDS;
            dice.shuffle(&mut kinds);
            let count = if number < 4 || side < 16 { KINDS.len() } else { 2 };
            places.extend(kinds[..count].iter().map(|&kind| (side, place, kind)));
        }
    }
    let edges =
        [8, 16, 32, 64, 128].into_iter().filter(move |&edge| edge < 100 || scope == Scope::Beyond);
    let across = traps().into_iter().filter(|trap| trap.board.len() <= 7);
    let across = across.flat_map(move |trap| edges.clone().map(move |edge| (trap.clone(), edge)));
    let open = (4..=17).chain([33]).flat_map(|side| KINDS.map(|kind| (side, kind)));
    let groups = in_turns([
        series(dice, places, neighbours),
        series(dice, across, across_an_edge),
        series(dice, 0..600, |dice, number| [crossroads(dice, number)]),
        series(dice, 0..600, |dice, _| [far_warps(dice)]),
        series(dice, open, |_, (side, kind)| alone_on_floor(side, kind)),
        series(dice, 0..40, |dice, _| exchanges(dice)),
    ]);
    Box::new(for_shortcuts(scope).chain(groups.flatten().map(WarpRobotCase::without_lone_warps)))
}

fn score(board: &Grid<i8>) -> usize {
    WarpRobot::STOP.quick_answer(&WarpRobotCase::without_lone_warps(board.clone()))
}

fn among_blocks(side: usize, window: &Grid<i8>, corner: Place) -> Grid<i8> {
    let mut board = vec![vec![BLOCK; side]; side];
    grid::paste(&mut board, window, corner);
    board
}

/// A board whose answer needs this kind of cell in this place. Before it comes the same board with
/// another cell there, and after it the same with that cell moved.
fn neighbours(dice: &mut Dice, (side, place, kind): (usize, Place, i8)) -> Vec<Grid<i8>> {
    let found = (0..100).find_map(|_| {
        let [(rows, top), (columns, left)] = [place.0, place.1].map(|at| {
            let length = 3 + dice.below(2);
            (length, at.saturating_sub(dice.below(length)).min(side - length))
        });
        let (row, column) = (place.0 - top, place.1 - left);
        let (other_row, other_column) = (dice.below(rows), dice.below(columns));
        let mut window = scattered(dice, rows, columns, 30, 15).board;
        window[dice.below(rows)][dice.below(columns)] = dice.one_of(&[FLOOR, LEDGE]);
        window[row][column] = kind;
        if kind == WARP {
            window[row][column] += dice.below(5) as i8;
            window[other_row][other_column] = window[row][column];
        }
        let with = |cell| {
            let mut window = window.clone();
            window[row][column] = cell;
            window
        };
        let best = score(&window);
        let mut plainer = [FLOOR, BLOCK].into_iter().filter(|&cell| cell != kind).map(with);
        let before =
            plainer.clone().next().filter(|_| plainer.all(|other| score(&other) != best))?;
        let (to_row, to_column) = (dice.below(rows), dice.below(columns));
        let mut moved = with(window[to_row][to_column]);
        moved[to_row][to_column] = window[row][column];
        let moved = (score(&moved) != best).then_some(moved);
        let windows = [before, window].into_iter().chain(moved);
        Some(windows.map(|window| among_blocks(side, &window, (top, left))).collect())
    });
    found.unwrap_or_default()
}

/// A small board with warps, in turns with those that get another answer when two of its triangles,
/// ledges or warps change places.
fn exchanges(dice: &mut Dice) -> Vec<Grid<i8>> {
    let side = 4 + dice.below(4);
    let board = scattered(dice, side, side, 12, 0);
    let board = with_warps(dice, board).board;
    let is_special = |&(row, column): &Place| board[row][column] != FLOOR;
    let places = Vec::from_iter(grid::places(side, side).filter(is_special));
    let pairs = grid::places(places.len(), places.len()).filter(|(one, other)| one < other);
    let exchanged = pairs.map(|(one, other)| {
        let ((row, column), (other_row, other_column)) = (places[one], places[other]);
        let mut exchanged = board.clone();
        exchanged[row][column] = board[other_row][other_column];
        exchanged[other_row][other_column] = board[row][column];
        exchanged
    });
    let best = score(&board);
    let others = exchanged.filter(|other| score(other) != best);
    others.flat_map(|other| [board.clone(), other]).collect()
}

/// A trap that lies across the edge of a word or a tile, both down and across.
fn across_an_edge(dice: &mut Dice, (trap, edge): (WarpRobotCase, usize)) -> [Grid<i8>; 3] {
    [(); 3].map(|()| {
        let length = trap.board.len();
        let corner = (edge - dice.below(length + 1), edge - dice.below(length + 1));
        among_blocks(edge + length + dice.below(4), &trap.board, corner)
    })
}

/// A row and a column of floor, with one cell in the way where they cross.
fn crossroads(dice: &mut Dice, number: usize) -> Grid<i8> {
    let along = number % 100;
    let side = (along + 1 + dice.below(100 - along)).max(4);
    let (row, column) = (dice.below(side), along);
    let mut board = grid::build(side, side, |down, across| match down == row || across == column {
        true => FLOOR,
        false => BLOCK,
    });
    for (row, column) in [(0, column), (side - 1, column), (row, 0), (row, side - 1)] {
        board[row][column] = dice.one_of(&[FLOOR, FLOOR, LEDGE]);
    }
    board[row][column] = KINDS[number / 100];
    if board[row][column] == WARP {
        board[row][dice.below(side)] = WARP;
    }
    WarpRobotCase { board }.rotated(dice.below(4)).board
}

/// The cells of a small board with warps, with its four quarters far apart.
fn far_warps(dice: &mut Dice) -> Grid<i8> {
    let small = scattered(dice, 6, 6, 15, 0);
    let small = with_warps(dice, small).board;
    let any = 8 + dice.below(93);
    let side = dice.one_of(&[any, any, 100]);
    let mut board = vec![vec![BLOCK; side]; side];
    for (down, across) in grid::places(2, 2) {
        let quarter = grid::build(3, 3, |row, column| small[3 * down + row][3 * across + column]);
        let [top, left] = [down, across].map(|half| {
            let margin = dice.below(side / 2 - 2) * dice.below(2);
            if half == 0 { margin } else { side - 3 - margin }
        });
        grid::paste(&mut board, &quarter, (top, left));
    }
    board
}

/// An empty board, and then with one cell in each corner, beside the last, and further in.
fn alone_on_floor(side: usize, kind: i8) -> Vec<Grid<i8>> {
    let (last, empty) = (side - 1, vec![vec![FLOOR; side]; side]);
    let places = [(last, last), (0, 0), (0, last), (last, 0), (last, last - 1), (side / 2, 1)];
    let boards = places.map(|(row, column)| {
        let mut board = empty.clone();
        board[row][column] = kind;
        board[1][2] = if kind == WARP { WARP } else { FLOOR };
        board
    });
    if kind == FLOOR { vec![empty] } else { boards.into() }
}
