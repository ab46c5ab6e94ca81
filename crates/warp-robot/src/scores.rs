//! The simple linear algorithm: one run for each cycle or chain of states.

use alloc::vec;

use crate::board::FLOOR;
use crate::trace::Motion;
use crate::{Best, Board, Heading, Pose, Rewarp, Rule};

pub(crate) fn best(board: &Board, rewarp: Rewarp) -> Best {
    let index = |pose: Pose| pose.row() * board.columns() + pose.column();
    let mut was_visited = vec![[false; 4]; board.cells().len()];
    let mut is_clean = vec![false; board.cells().len()];
    let mut best = Best::NONE;

    for cell in (0..board.cells().len()).filter(|&cell| board.cells()[cell] == FLOOR) {
        for heading in Heading::ALL {
            if was_visited[cell][heading as usize] {
                continue;
            }
            // The chain's first floor state is the last one that the reversed robot meets.
            let state = Pose::new(cell / board.columns(), cell % board.columns(), heading);
            let backward = Motion::new(board, state.reversed(), rewarp);
            let first = backward.filter(|step| step.rule() == Rule::Floor).last();
            let start = first.map_or(state, |step| step.pose.reversed());

            let run = Motion::new(board, start, rewarp);
            let cleaned = || run.clone().flat_map(|step| step.cleans()).chain([start]);
            let mut score = 0;
            cleaned().for_each(|pose| {
                was_visited[index(pose)][pose.heading() as usize] = true;
                score += usize::from(!is_clean[index(pose)]);
                is_clean[index(pose)] = true;
            });
            cleaned().for_each(|pose| is_clean[index(pose)] = false);
            best.offer(score, start);
        }
    }
    best
}
