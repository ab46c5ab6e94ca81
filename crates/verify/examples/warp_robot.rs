//! Shows a counterexample to a tempting shortcut: starting only eastward and southward.

use gridjudge_verify::{Verifier, WarpRobot, WarpRobotCase};
use gridjudge_warp_robot::{Board, Heading, Pose, Rewarp};

fn east_or_south(case: &WarpRobotCase) -> usize {
    let board = Board::from(case);
    let cells =
        (0..board.rows()).flat_map(|row| (0..board.columns()).map(move |column| (row, column)));
    let starts = cells.flat_map(|(row, column)| {
        [Heading::East, Heading::South].map(|heading| Pose::new(row, column, heading))
    });
    starts.filter_map(|start| board.score(start, Rewarp::Stop).ok()).max().unwrap_or(0)
}

fn main() {
    // Brute force is too slow for the largest boards.
    let verifier = Verifier::new(WarpRobot::STOP).max_cells(400);
    println!("{}", verifier.check(east_or_south).unwrap_err());
}
