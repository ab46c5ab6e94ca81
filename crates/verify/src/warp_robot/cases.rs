use super::designs::{self, scattered, serpentine};
use super::{BLOCK, FLOOR, LEDGE, MAX_LEDGES, SIDES, WarpRobot, WarpRobotCase, sweep, variations};
use crate::Scope;
use crate::bytes::{Reader, Recipe};
use crate::dice::Dice;
use crate::engine::{Cases, Comeback, Generate};
use crate::grid;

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

impl Generate<WarpRobotCase> for WarpRobot {
    fn traps() -> Vec<WarpRobotCase> {
        traps()
    }

    fn exhaustive(scope: Scope) -> Cases<WarpRobotCase> {
        let shapes = grid::shapes(1).take_while(|(rows, columns)| rows * columns <= 6);
        let boards = shapes.flat_map(|(rows, columns)| every_board(rows, columns, 3));
        match scope {
            Scope::Beyond => Box::new(boards),
            Scope::Judge => {
                Box::new(boards.map(padded).filter(move |case| scope.allows::<Self>(case)))
            }
        }
    }

    fn sweep(dice: &mut Dice, scope: Scope) -> Cases<Vec<WarpRobotCase>> {
        sweep::sweep(dice, scope)
    }

    fn variations(dice: &mut Dice, scope: Scope) -> Cases<WarpRobotCase> {
        variations::variations(dice, scope)
    }

    fn comebacks() -> Vec<Comeback<WarpRobotCase>> {
        // Only the best run reaches the triangle, so no other run stamps it anew.
        let twins = [0, 2].map(|top| {
            let mut board = vec![vec![BLOCK; 4]; 4];
            grid::paste(&mut board, &[vec![LEDGE, FLOOR, 4], vec![BLOCK, BLOCK, LEDGE]], (top, 0));
            WarpRobotCase { board }
        });
        vec![Comeback::of_largest::<Self>(&traps()[..4]), Comeback::of_twins(twins)]
    }

    fn largest(number: usize, data: &mut Reader<'_>) -> WarpRobotCase {
        match number {
            // Short runs come first, since brute force can still finish those.
            0 => scattered(&mut Dice(0), 100, 100, 40, 20),
            2 => scattered(&mut Dice(0), 100, 100, 0, 0),
            4 => serpentine(40, 40),
            6 => serpentine(100, 100),
            _ => furnished(data, 100, 100, Scope::Judge),
        }
    }

    fn generate(data: &mut Reader<'_>, scope: Scope) -> WarpRobotCase {
        let most = data.one_of(&[4, 4, 5, 5, 5, 6, 6, 6, 7, 8, 8, 10, 10, 12, 12, 20]);
        let (rows, columns) = match scope {
            Scope::Judge => [data.within(4..=most); 2].into(),
            Scope::Beyond => (data.within(1..=most), data.within(1..=2 * most)),
        };
        furnished(data, rows, columns, scope).rotated(data.within(0..=3))
    }

    /// For the judge, the board is a square of about the recipe's area. A byte of 128 or more sets
    /// its cell, unless that would make one warp end or ledge too many.
    fn follow(recipe: &Recipe<'_>, scope: Scope) -> WarpRobotCase {
        const CELLS: [i8; 16] = [0, 1, 2, 3, 4, BLOCK, 6, 7, 8, 9, 10, LEDGE, 1, 2, 3, 4];
        let (rows, columns) = match scope {
            Scope::Judge => [Recipe::folded(recipe.area().isqrt(), SIDES); 2].into(),
            Scope::Beyond => recipe.shape(),
        };
        let mut dice = recipe.dice();
        let WarpRobotCase { mut board } = match recipe.design(8) {
            0 | 1 => WarpRobotCase { board: vec![vec![FLOOR; columns]; rows] },
            2 => scattered(&mut dice, rows, columns, 30, 8),
            3 | 4 => scattered(&mut dice, rows, columns, 6, 0),
            5 => serpentine(rows, columns),
            6 => designs::weave(rows, columns),
            _ => designs::staircase(rows, columns, usize::MAX),
        };
        let max_ledges = if scope == Scope::Judge { MAX_LEDGES } else { usize::MAX };
        let mut left = CELLS.map(|cell| match cell {
            LEDGE => max_ledges,
            6.. => 2,
            _ => usize::MAX,
        });
        for (cell, byte) in board.iter_mut().flatten().zip(recipe.cells()) {
            let kind = usize::from(byte % 16);
            if byte >= 128 && left[kind] > 0 {
                (*cell, left[kind]) = (CELLS[kind], left[kind] - 1);
            }
        }
        finished(board, scope).rotated(recipe.quarter_turns())
    }
}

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
            let case = padded(WarpRobotCase { board }).rotated(round.into());
            traps.push(if round < 4 { case } else { case.mirrored() });
        }
    }
    let serpentines = [4, 5, 7, 8, 9, 12, 16, 17].map(|side| serpentine(side, side));
    for (number, case) in serpentines.into_iter().enumerate() {
        traps.insert(4 + 9 * number, case.rotated(number % 2));
    }
    traps
}

/// Every board of one shape with up to `pairs` warp pairs, numbered in reading order.
pub fn every_board(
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
fn padded(case: WarpRobotCase) -> WarpRobotCase {
    let side = case.board.len().max(case.board[0].len()).max(4);
    let cell = |row, column| grid::get(&case.board, (row as isize, column as isize));
    WarpRobotCase {
        board: grid::build(side, side, |row, column| cell(row, column).unwrap_or(BLOCK)),
    }
}

/// Only the best run shows in the answer, so boards are dense enough for each cell to matter.
fn furnished(data: &mut Reader<'_>, rows: usize, columns: usize, scope: Scope) -> WarpRobotCase {
    let mut dice = data.dice();
    let (triangles, blocks) =
        (data.one_of(&[0, 10, 20, 30, 45, 60]), data.one_of(&[0, 0, 8, 20, 45]));
    let mut board = match data.within(0..=9) {
        9 => serpentine(rows, columns).board,
        _ => scattered(&mut dice, rows, columns, triangles, blocks).board,
    };
    let max_ledges = if scope == Scope::Judge { MAX_LEDGES } else { 12 };
    for _ in 0..data.one_of(&[0, 0, 1, 2, 3, 5, max_ledges]) {
        let (row, column) = data.cell_of(&board);
        board[row][column] = LEDGE;
    }
    let (first, mut latest) = (data.within(0..=4), (0, 0));
    for end in 0..2 * data.one_of(&[0, 0, 1, 1, 2, 2, 3, 5]) {
        let (row, column) = data.cell_of(&board);
        latest = match data.within(0..=7) {
            5 => (latest.0, column),
            6 => (row, latest.1),
            7 => (latest.0, (latest.1 + 1) % columns),
            _ => (row, column),
        };
        board[latest.0][latest.1] = 6 + ((first + end / 2) % 5) as i8;
    }
    for _ in 0..data.within(0..=3) {
        let (row, column) = data.cell_of(&board);
        board[row][column] = data.within(0..=5) as i8;
    }
    finished(board, scope)
}

fn finished(mut board: Vec<Vec<i8>>, scope: Scope) -> WarpRobotCase {
    if scope == Scope::Judge && !board.iter().any(|row| row.contains(&FLOOR)) {
        board[0][0] = FLOOR;
    }
    WarpRobotCase::without_lone_warps(board)
}
