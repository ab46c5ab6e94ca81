use super::{BLOCK, FLOOR, WarpRobot, WarpRobotCase};
use crate::Scope;
use crate::engine::{Edits, Shrink, edits};
use crate::grid::{self, Cut};

impl Shrink<WarpRobotCase> for WarpRobot {
    fn weight(case: &WarpRobotCase) -> [usize; 3] {
        let clutter = |&cell: &i8| match cell {
            FLOOR => 0,
            BLOCK => 1,
            6.. => cell as usize,
            _ => 2,
        };
        let special = grid::count(&case.board, |&cell| cell != FLOOR && cell != BLOCK);
        [grid::area(&case.board), special, case.board.iter().flatten().map(clutter).sum()]
    }

    fn simpler(case: &WarpRobotCase) -> Edits<'_, WarpRobotCase> {
        let (board, (rows, columns)) = (&case.board, grid::shape(&case.board));
        let cut = edits(cuts(rows, columns), move |(down, across)| {
            valid(grid::without(board, &down, &across))
        });
        Box::new(cut.chain(repainted(case)))
    }

    // The enumeration ignores warp numbers, and pads small boards to the judge's smallest.
    fn is_exhaustive_below(size: usize, scope: Scope) -> bool {
        size <= if scope == Scope::Judge { 16 } else { 2 }
    }
}

/// Edits that leave the shape and all floor as they are.
pub(super) fn repainted(WarpRobotCase { board }: &WarpRobotCase) -> Edits<'_, WarpRobotCase> {
    let (rows, columns) = grid::shape(board);
    let obstacles = grid::selections(board, |_, cell| cell != FLOOR);
    let floored = edits(obstacles, move |cells| valid(cells.filled(board, FLOOR)));
    let special = grid::selections(board, |_, cell| cell != FLOOR && cell != BLOCK);
    let blocked = edits(special, move |cells| valid(cells.filled(board, BLOCK)));
    let swaps = (7..=10).flat_map(|high| (6..high).map(move |low| (high, low)));
    let renumbered = edits(swaps, move |(high, low)| {
        let swapped = |cell| if cell == high || cell == low { high + low - cell } else { cell };
        valid(grid::build(rows, columns, |row, column| swapped(board[row][column])))
    });
    Box::new(floored.chain(blocked).chain(renumbered))
}

fn valid(board: Vec<Vec<i8>>) -> Option<WarpRobotCase> {
    Some(WarpRobotCase::without_lone_warps(board))
}

/// The judge's boards must stay square, so rows and columns also go together.
pub(super) fn cuts(rows: usize, columns: usize) -> impl Iterator<Item = Cut> {
    let side = rows.min(columns);
    let stretches = grid::stretches(side).filter(move |stretch| stretch.len() < side);
    let both = grid::ends(side).chain(stretches.clone()).flat_map(move |down| {
        let (width, is_small) = (down.len(), rows <= 12);
        let edges = [0, down.start, columns - width].map(|start| start..start + width);
        let all = stretches.clone().take_while(move |_| is_small);
        let all = all.filter(move |across| across.len() == width);
        edges.into_iter().chain(all).map(move |across| (down.clone(), across))
    });
    both.chain(grid::cuts(rows, columns))
}
