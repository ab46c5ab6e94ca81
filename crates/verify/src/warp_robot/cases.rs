use arbitrary::Unstructured;

use super::{BLOCK, FLOOR, LEDGE, WarpRobotCase};
use crate::Scope;
use crate::dice::{Dice, cell_of, one_of, within};
use crate::grid::{self, Grid};

/// Rows between `/`: `.` floor, `1` to `4` triangles, `#` block, `x` ledge, `a` to `e` warps. Each is
/// tried in all eight orientations, which covers every triangle from every side.
const DESIGNS: &[&str] = &[
    "..4/##./##.",
    "x..4/###./###x",
    "...2/####",
    "..x./####",
    "x.a#/####/a..x",
    "x.a#a.x",
    ".a#a/####",
    ".a#ab/#####/##b..",
    "..ab./#####/ba...",
    ".aa./####",
    "#3.4/#.#./...1/#.##",
    "x3.4/#.#./x..1/#x##",
    "3..4/.##./.##./2..1",
    "x4##/#24#/##.#/##x#",
    ".34./421#/2..4",
    ".a#.b/#####/a.b#./###c./c....",
    ".a#a.b/b.c###/c.d###/d.e###/e.....",
    "#.##/.a.#/#.#./#.a.",
    "3.a#/.###/.#a4/2..1",
    "..../..../..../....",
    "1111/1.x1/1xx1/11xx",
    "#x##/x.x#/#x##",
    "..../.1../..3./....",
];

pub(super) fn traps() -> Vec<WarpRobotCase> {
    let mut traps = Vec::new();
    for round in 0..8 {
        for design in DESIGNS {
            let cell = |byte| match byte {
                b'.' => FLOOR,
                b'#' => BLOCK,
                b'x' => LEDGE,
                b'a'.. => 6 + ((byte - b'a' + 4 * round) % 5) as i8,
                _ => (byte - b'0') as i8,
            };
            let board = design.split('/').map(|row| row.bytes().map(cell).collect()).collect();
            let case = (0..round % 4).fold(padded(WarpRobotCase { board }), |it, _| it.rotated());
            traps.push(if round < 4 { case } else { case.mirrored() });
        }
    }
    let serpentines = [4, 5, 7, 8, 9, 12, 16, 17].map(|side| serpentine(side, side));
    for (number, case) in serpentines.into_iter().enumerate() {
        traps.insert(4 + 9 * number, if number % 2 == 0 { case } else { case.rotated() });
    }
    traps
}

/// Every board of one shape with up to `pairs` warp pairs, numbered in reading order.
pub(super) fn every_board(
    rows: usize,
    columns: usize,
    pairs: usize,
) -> impl Iterator<Item = WarpRobotCase> {
    let mut layouts = vec![(vec![FLOOR; rows * columns], 0)];
    let mut done = 0;
    while let Some((layout, from)) = layouts.get(done).cloned() {
        let placed = layout.iter().filter(|&&cell| cell != FLOOR).count() / 2;
        let free: Vec<_> =
            (from..layout.len()).filter(|&at| layout[at] == FLOOR && placed < pairs).collect();
        for (first, second) in grid::places(free.len(), free.len()).filter(|(a, b)| a < b) {
            let mut layout = layout.clone();
            (layout[free[first]], layout[free[second]]) = (6 + placed as i8, 6 + placed as i8);
            layouts.push((layout, free[first]));
        }
        done += 1;
    }
    layouts.into_iter().flat_map(move |(layout, _)| {
        let free = layout.iter().filter(|&&cell| cell == FLOOR).count();
        (0..7_usize.pow(free as u32)).map(move |code| {
            let mut digits = (0..).map(|place| code / 7_usize.pow(place) % 7);
            let board =
                grid::build(rows, columns, |row, column| match layout[row * columns + column] {
                    FLOOR => [0, 1, 2, 3, 4, BLOCK, LEDGE][digits.next().unwrap_or_default()],
                    warp => warp,
                });
            WarpRobotCase { board }
        })
    })
}

/// The same runs on a square that the judge allows: the outside is made of blocks anyway.
pub(super) fn padded(case: WarpRobotCase) -> WarpRobotCase {
    let side = case.board.len().max(case.board[0].len()).max(4);
    let cell = |row, column| grid::get(&case.board, (row as isize, column as isize));
    WarpRobotCase { board: grid::build(side, side, |row, it| cell(row, it).unwrap_or(BLOCK)) }
}

pub(super) fn generate(data: &mut Unstructured<'_>, scope: Scope) -> WarpRobotCase {
    let most = one_of(data, &[4, 4, 5, 5, 5, 6, 6, 6, 7, 8, 8, 10, 10, 12, 12, 20]);
    let (rows, columns) = match scope {
        Scope::Judge => [within(data, 4..=most); 2].into(),
        Scope::Beyond => (within(data, 1..=most), within(data, 1..=2 * most)),
    };
    let case = furnished(data, rows, columns, scope);
    (0..within(data, 0..=3)).fold(case, |case, _| case.rotated())
}

pub(super) fn largest(number: usize, data: &mut Unstructured<'_>) -> WarpRobotCase {
    match number {
        // Short runs come first, since brute force can still finish those.
        0 => scattered(&mut Dice(0), 100, 100, 40, 20),
        2 => scattered(&mut Dice(0), 100, 100, 0, 0),
        4 => serpentine(40, 40),
        6 => serpentine(100, 100),
        _ => furnished(data, 100, 100, Scope::Judge),
    }
}

pub(super) fn simpler(board: Grid<i8>) -> impl Iterator<Item = WarpRobotCase> {
    let (rows, columns) = (board.len(), board[0].len());
    let floored = grid::cleared(&board, FLOOR, &|_, cell| cell != FLOOR);
    let blocked = grid::cleared(&board, BLOCK, &|_, cell| cell != FLOOR && cell != BLOCK);
    let renumbered: Vec<_> = grid::places(11, 11)
        .filter(|&(from, to)| (6..from).contains(&to))
        .map(|(from, to)| {
            let (from, to) = (from as i8, to as i8);
            let swapped = |cell| if cell == from || cell == to { from + to - cell } else { cell };
            grid::build(rows, columns, |row, column| swapped(board[row][column]))
        })
        .collect();

    // The judge's boards must stay square, so rows and columns also go together.
    let stretches =
        grid::stretches(rows.min(columns)).filter(move |it| it.len() < rows.min(columns));
    let both = stretches.clone().flat_map(move |down| {
        let (width, is_small) = (down.len(), rows <= 12);
        let edges = [0, down.start, columns - width].map(|start| start..start + width);
        let all = stretches.clone().filter(move |it| is_small && it.len() == width);
        edges.into_iter().chain(all).map(move |across| (down.clone(), across))
    });
    let cut = both.chain(grid::cuts(rows, columns));
    let cut = cut.map(move |(down, across)| grid::without(&board, &down, &across));
    cut.chain(floored).chain(blocked).chain(renumbered).map(without_lone_warps)
}

fn without_lone_warps(mut board: Grid<i8>) -> WarpRobotCase {
    let counts = [6, 7, 8, 9, 10].map(|warp| grid::count(&board, |&cell| cell == warp));
    let warps = board.iter_mut().flatten().filter(|cell| **cell > BLOCK);
    warps.filter(|cell| counts[**cell as usize - 6] != 2).for_each(|cell| *cell = FLOOR);
    WarpRobotCase { board }
}

/// Only the best run shows in the answer, so boards are dense enough for each cell to matter.
fn furnished(
    data: &mut Unstructured<'_>,
    rows: usize,
    columns: usize,
    scope: Scope,
) -> WarpRobotCase {
    let mut dice = Dice::from_data(data);
    let (triangles, blocks) =
        (one_of(data, &[0, 10, 20, 30, 45, 60]), one_of(data, &[0, 0, 8, 20, 45]));
    let mut board = match within(data, 0..=9) {
        9 => serpentine(rows, columns).board,
        _ => scattered(&mut dice, rows, columns, triangles, blocks).board,
    };
    let most_ledges = if scope == Scope::Judge { 5 } else { 12 };
    for _ in 0..one_of(data, &[0, 0, 1, 2, 3, 5, most_ledges]) {
        let (row, column) = cell_of(data, &board);
        board[row][column] = LEDGE;
    }
    let (first, mut latest) = (within(data, 0..=4), (0, 0));
    for end in 0..2 * one_of(data, &[0, 0, 1, 1, 2, 2, 3, 5]) {
        let (row, column) = cell_of(data, &board);
        latest = match within(data, 0..=7) {
            5 => (latest.0, column),
            6 => (row, latest.1),
            7 => (latest.0, (latest.1 + 1) % columns),
            _ => (row, column),
        };
        board[latest.0][latest.1] = 6 + ((first + end / 2) % 5) as i8;
    }
    for _ in 0..within(data, 0..=3) {
        let (row, column) = cell_of(data, &board);
        board[row][column] = within(data, 0..=5) as i8;
    }
    if scope == Scope::Judge && !board.iter().any(|row| row.contains(&FLOOR)) {
        board[0][0] = FLOOR;
    }
    without_lone_warps(board)
}

fn scattered(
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

/// One track that sweeps every row.
fn serpentine(rows: usize, columns: usize) -> WarpRobotCase {
    let cell = |row: usize, column| match column {
        _ if column == columns - 1 => [4, 1][row % 2],
        0 if row > 0 => [2, 3][row % 2],
        _ => FLOOR,
    };
    WarpRobotCase { board: grid::build(rows, columns, cell) }
}
