//! The boards of the whole problem, each with some starts.

use std::ops::Range;

use super::{WarpRun, WarpRunCase};
use crate::bytes::{Reader, Recipe};
use crate::dice::Dice;
use crate::engine::{Cases, Comeback, Edits, Generate, Shrink, edits};
use crate::warp_robot::{FLOOR, quick, shrink};
use crate::{Scope, WarpRobot, WarpRobotCase, grid};

impl Generate<WarpRunCase> for WarpRun {
    fn traps() -> Vec<WarpRunCase> {
        let mut dice = Dice(0);
        WarpRobot::traps().iter().flat_map(|board| from_some_starts(&mut dice, board)).collect()
    }

    fn exhaustive(scope: Scope) -> Cases<WarpRunCase> {
        Box::new(WarpRobot::exhaustive(scope).flat_map(|board| {
            let poses =
                floor(&board).into_iter().flat_map(|start| [0, 1, 2, 3].map(|way| (start, way)));
            poses.map(move |(start, heading)| WarpRunCase { board: board.clone(), start, heading })
        }))
    }

    fn sweep(dice: &mut Dice, scope: Scope) -> Cases<Vec<WarpRunCase>> {
        let (groups, mut dice) = (WarpRobot::sweep(dice, scope), dice.fork());
        Box::new(groups.map(move |boards| {
            boards.iter().flat_map(|board| from_some_starts(&mut dice, board)).collect()
        }))
    }

    /// Each board is run from the start before it, from its best start, and with another heading.
    fn variations(dice: &mut Dice, scope: Scope) -> Cases<WarpRunCase> {
        let (boards, mut dice, mut last) =
            (WarpRobot::variations(dice, scope), dice.fork(), ((0, 0), 0));
        Box::new(boards.filter_map(|board| from_best_start(&board)).flat_map(move |best| {
            let heading = (best.heading + 1 + dice.below(3) as u8) % 4;
            let (start, last_heading) = std::mem::replace(&mut last, (best.start, heading));
            let is_floor =
                grid::get(best.board(), (start.0 as isize, start.1 as isize)) == Some(FLOOR);
            let again =
                is_floor.then(|| WarpRunCase { start, heading: last_heading, ..best.clone() });
            again.into_iter().chain([best.clone(), WarpRunCase { heading, ..best }])
        }))
    }

    fn comebacks() -> Vec<Comeback<WarpRunCase>> {
        let started = |Comeback { case, between }| Comeback {
            case: from_best_start(&case).expect("the judge's boards have floor"),
            between: between.iter().filter_map(from_best_start).collect(),
        };
        WarpRobot::comebacks().into_iter().map(started).collect()
    }

    fn largest(number: usize, data: &mut Reader<'_>) -> WarpRunCase {
        from_best_start(&WarpRobot::largest(number, data)).expect("the judge's boards have floor")
    }

    fn generate(data: &mut Reader<'_>, scope: Scope) -> WarpRunCase {
        let board = WarpRobot::generate(data, scope);
        let start = data.cell_of(&board.board);
        from_cell(board, start, data.within(0..=3) as u8)
    }

    fn follow(recipe: &Recipe<'_>, scope: Scope) -> WarpRunCase {
        let board = WarpRobot::follow(recipe, scope);
        let (rows, columns) = grid::shape(&board.board);
        from_cell(board, recipe.start(rows, columns), recipe.heading())
    }
}

impl Shrink<WarpRunCase> for WarpRun {
    fn weight(case: &WarpRunCase) -> [usize; 3] {
        WarpRobot::weight(&case.board)
    }

    fn simpler(case: &WarpRunCase) -> Edits<'_, WarpRunCase> {
        let &WarpRunCase { ref board, start, heading } = case;
        let (rows, columns) = grid::shape(&board.board);
        let cut =
            edits(shrink::cuts(rows, columns), move |(down, across): (Range<_>, Range<_>)| {
                let rest =
                    WarpRobotCase::without_lone_warps(grid::without(&board.board, &down, &across));
                let start = grid::moved(start, &(down, across));
                rest.board.get(start.0)?.get(start.1)?;
                Some(from_cell(rest, start, heading))
            });
        let repainted = edits(shrink::repainted(board), move |edit| {
            Some(WarpRunCase { board: edit()?, start, heading })
        });
        Box::new(cut.chain(repainted))
    }

    fn is_exhaustive_below(size: usize, scope: Scope) -> bool {
        WarpRobot::is_exhaustive_below(size, scope)
    }
}

pub(super) fn from_best_start(board: &WarpRobotCase) -> Option<WarpRunCase> {
    let (_, start, heading) = quick::best(board, WarpRobot::STOP.rewarp)?;
    Some(WarpRunCase { board: board.clone(), start, heading })
}

/// The best start, and two at random.
fn from_some_starts(dice: &mut Dice, board: &WarpRobotCase) -> Vec<WarpRunCase> {
    let Some(best) = from_best_start(board) else { return Vec::new() };
    let floor = floor(board);
    let mut random =
        || WarpRunCase { start: dice.one_of(&floor), heading: dice.below(4) as u8, ..best.clone() };
    vec![random(), random(), best]
}

/// The cell is made floor.
fn from_cell(
    WarpRobotCase { mut board }: WarpRobotCase,
    start: (usize, usize),
    heading: u8,
) -> WarpRunCase {
    board[start.0][start.1] = FLOOR;
    WarpRunCase { board: WarpRobotCase::without_lone_warps(board), start, heading }
}

fn floor(WarpRobotCase { board }: &WarpRobotCase) -> Vec<(usize, usize)> {
    grid::places(board.len(), board[0].len())
        .filter(|&(row, column)| board[row][column] == FLOOR)
        .collect()
}
