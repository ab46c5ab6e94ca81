//! The quick oracle, which shares nothing with the crate's tracks.
//!
//! A robot that steps onto floor is in the same state as one that starts there. So a run from that
//! state is the rest of the same run, or the same loop, and cannot score more: it need not be made.
//! Starts are taken in random order, so a track is followed only about log(length) times.

use gridjudge_warp_robot::Rewarp;

use super::{BLOCK, FLOOR, LEDGE, WarpRobot, WarpRobotCase};
use crate::dice::Dice;
use crate::grid;

/// For each cell of the framed board, the headings with which a run has stepped onto it.
pub type Passed = [[bool; 4]];

/// The heading after entering each of the cells 1 to 5 with each heading.
pub const TURNS: [[usize; 4]; 5] =
    [[2, 0, 3, 1], [2, 3, 1, 0], [1, 3, 0, 2], [3, 2, 0, 1], [2, 3, 0, 1]];

/// A score, and the cell and heading that it is reached from.
pub type Scored = (usize, (usize, usize), u8);

/// The best run on a framed board, from any floor cell and heading that no earlier run has passed.
pub fn best_of_runs(
    cells: &[i8],
    width: usize,
    mut run: impl FnMut(usize, usize, &mut Passed) -> usize,
) -> Option<Scored> {
    let mut starts: Vec<_> = (0..cells.len()).filter(|&at| cells[at] == FLOOR).collect();
    Dice(0).shuffle(&mut starts);
    let (mut passed, mut best) = (vec![[false; 4]; cells.len()], None);
    for start in starts {
        for heading in 0..4 {
            if !passed[start][heading] {
                best = best.max(Some((run(start, heading, &mut passed), start, heading)));
            }
        }
    }
    best.map(|(score, at, heading)| (score, (at / width - 1, at % width - 1), heading as u8))
}

pub(super) fn best_of_reference_runs(problem: WarpRobot, case: &WarpRobotCase) -> usize {
    let (cells, width) = grid::framed(&case.board, BLOCK);
    let best = best_of_runs(&cells, width, |at, heading, passed| {
        let run = problem.reference_run(case, (at / width - 1, at % width - 1), heading as u8);
        for step in run.path.iter().filter(|step| step.rule == "W1") {
            let (row, column) = (step.cell.0 as usize + 1, step.cell.1 as usize + 1);
            passed[row * width + column][usize::from(step.heading)] = true;
        }
        run.score
    });
    best.map_or(0, |(score, ..)| score)
}

/// The best score, with a start that reaches it.
pub fn best(case: &WarpRobotCase, rewarp: Rewarp) -> Option<Scored> {
    let (cells, width) = grid::framed(&case.board, BLOCK);
    let (steps, ends) = (grid::steps(width), warp_ends(&cells));
    let (mut last_cleaned_by, mut run) = (vec![0_usize; cells.len()], 0);
    best_of_runs(&cells, width, |start, start_heading, passed| {
        run += 1;
        let mut clean =
            |at: usize| usize::from(std::mem::replace(&mut last_cleaned_by[at], run) != run);
        let (mut at, mut heading, mut has_just_warped) = (start, start_heading, false);
        let mut score = clean(start);
        loop {
            at = at.wrapping_add(steps[heading]);
            match cells[at] {
                FLOOR if at == start && heading == start_heading => return score,
                FLOOR => passed[at][heading] = true,
                LEDGE => return score,
                cell @ ..=BLOCK => {
                    let entered = heading;
                    heading = TURNS[cell as usize - 1][entered];
                    if heading == (entered + 2) % 4 {
                        continue;
                    }
                }
                _ if has_just_warped && rewarp == Rewarp::Stop => return score,
                warp => {
                    score += clean(at);
                    at = ends[warp as usize] - at;
                }
            }
            score += clean(at);
            has_just_warped = cells[at] > BLOCK;
        }
    })
}

/// For each warp number, the sum of its two places, from which either gives the other.
pub fn warp_ends(cells: &[i8]) -> [usize; 11] {
    let mut sums = [0; 11];
    for (at, &warp) in cells.iter().enumerate().filter(|&(_, &cell)| cell > BLOCK) {
        sums[warp as usize] += at;
    }
    sums
}
