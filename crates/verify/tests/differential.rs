//! A quick, seeded pass of every algorithm against the reference. `cargo xtask matrix` goes further.

use gridjudge_verify::matrix::{self, Differential, Lanes, Solver, Subject};
use gridjudge_verify::{Cleaner, Problem, Sudoku, SudokuCase, WarpRobot};

#[test]
fn every_algorithm_agrees_with_the_reference() {
    for lanes in matrix::all() {
        assert!(lanes.examples().unwrap() >= 2);
        assert!(lanes.property(0, 300, false).unwrap() > 590);
        assert!(lanes.mistakes(0).iter().all(|(_, caught)| caught.is_some()));
    }
}

#[test]
fn every_lane_catches_a_wrong_algorithm() {
    let lanes = Differential::new(Sudoku).with(Solver::new("optimist", |_: &SudokuCase| true));
    let repeat = Sudoku::published()[1].0.to_string();
    let tallies = [
        lanes.examples(),
        lanes.exhaustive(false),
        lanes.property(0, 300, false),
        lanes.fuzz(&[5; 20]),
        lanes.replay(&repeat),
    ];
    for finding in tallies.map(Result::unwrap_err) {
        assert_eq!(finding.algorithm, "optimist");
        assert_eq!(finding.input.matches('1').count(), 2, "{finding:?}");
    }
    assert!(lanes.mistakes(0).contains(&("no-box-check", None)));
}

#[test]
fn the_enumerations_are_complete() {
    assert_eq!(Cleaner::enumeration(false).count(), 2_313_220);
    assert_eq!(WarpRobot::enumeration(false).count(), 2 * 155_884);
    assert_eq!(Sudoku::enumeration(false).count(), 81 * 80 / 2 * 81);
}
