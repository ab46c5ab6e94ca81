//! The inputs that are timed. There are many of a small size, so that the branch predictor cannot
//! learn them.

use std::array;

use fastrand::Rng;

use crate::CleanerCase;
use crate::grid::{self, Grid};

/// Makes a square of the given side.
pub type Maker<T> = fn(usize, &mut Rng) -> Vec<Vec<T>>;

/// The kinds of warp board.
pub const BOARDS: [(&str, Maker<i8>); 3] =
    [("empty", empty), ("random", random), ("serpentine", serpentine)];

/// Each run has its own room and start. A run from the edge of an open room is short, so starts
/// are near the middle.
pub fn rooms(make: Maker<u8>, side: usize) -> Vec<CleanerCase> {
    let mut random = Rng::with_seed(1);
    let case = |_| {
        let mut room = make(side, &mut random);
        let [row, column] = [(); 2].map(|()| random.usize(side * 2 / 5..side * 3 / 5) | 1);
        room[row][column] = 0;
        CleanerCase::new(&room, (row, column), random.usize(..4) as u8)
    };
    (0..(1_000_000 / (side * side)).max(2)).flat_map(case).collect()
}

/// Warp boards of one of the [`BOARDS`] kinds.
pub fn boards(kind: &str, make: Maker<i8>, side: usize) -> Vec<Vec<Vec<i8>>> {
    let (cells, mut random) = (if kind == "random" { 400_000 } else { 10_000 }, Rng::with_seed(1));
    (0..(cells / (side * side)).max(1)).map(|_| make(side, &mut random)).collect()
}

/// The shapes, repeated if they are small, and the values of all those matrices in one list.
pub fn matrices<T>(
    shapes: &[(usize, usize)],
    value: fn(u64) -> T,
) -> (Vec<(usize, usize)>, Vec<T>) {
    let area: usize = shapes.iter().map(|(rows, columns)| rows * columns).sum();
    let (repeats, mut random) = ((10_000 / area).max(1), Rng::with_seed(1));
    (shapes.repeat(repeats), (0..repeats * area).map(|_| value(random.u64(..))).collect())
}

/// Shuffled boards with any number of digits. About half get one wrong digit, anywhere.
pub fn sudoku_lines(count: usize) -> Vec<u8> {
    let mut random = Rng::with_seed(1);
    let line = |_| {
        let mut digits = *b"123456789";
        random.shuffle(&mut digits);
        let filled = random.u8(50..);
        let mut line: [u8; 82] = array::from_fn(|at| match random.u8(..) <= filled {
            true => digits[(at / 9 * 3 + at / 27 + at % 9) % 9],
            false => b'.',
        });
        if random.u8(..) < 160 {
            line[random.usize(..81)] = random.u8(b'1'..=b'9');
        }
        line[81] = b'\n';
        line
    };
    (0..count).flat_map(line).collect()
}

/// No wall inside.
pub fn open(side: usize, _: &mut Rng) -> Grid<u8> {
    walled(side, |_, _| false)
}

/// One cell in twenty is wall.
pub fn cluttered(side: usize, random: &mut Rng) -> Grid<u8> {
    walled(side, |_, _| random.u8(..20) == 0)
}

/// Pillars, with a wall between one pair in four.
pub fn maze(side: usize, random: &mut Rng) -> Grid<u8> {
    walled(side, |row, column| match row % 2 + column % 2 {
        0 => true,
        1 => random.u8(..4) == 0,
        _ => false,
    })
}

/// One corridor through every row.
pub fn corridor(side: usize, _: &mut Rng) -> Grid<u8> {
    walled(side, |row, column| row % 2 == 0 && column != [1, side - 2][row / 2 % 2])
}

fn walled(side: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> Grid<u8> {
    let is_edge = |at| at == 0 || at == side - 1;
    grid::build(side, side, |row, column| {
        (is_edge(row) || is_edge(column) || is_wall(row, column)).into()
    })
}

fn empty(side: usize, _: &mut Rng) -> Grid<i8> {
    vec![vec![0; side]; side]
}

/// One cell in five is a triangle or a block. There are five ledges and five pairs of warps.
pub fn random(side: usize, random: &mut Rng) -> Grid<i8> {
    let mut cells: Vec<_> =
        (0..side * side).map(|_| if random.u8(..5) == 0 { random.i8(1..=5) } else { 0 }).collect();
    cells[..15].copy_from_slice(&[-1, -1, -1, -1, -1, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10]);
    random.shuffle(&mut cells);
    cells.chunks(side).map(<[i8]>::to_vec).collect()
}

/// One track through every cell.
pub fn serpentine(side: usize, random: &mut Rng) -> Grid<i8> {
    let mut grid = empty(side, random);
    for (row, cells) in grid.iter_mut().enumerate() {
        (cells[0], cells[side - 1]) = [(2, 4), (3, 1)][row % 2];
    }
    grid
}
