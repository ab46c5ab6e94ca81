//! A quick, seeded pass of every algorithm against the reference. `cargo xtask matrix` goes further.

use gridjudge_matrix::{self as matrix, Lanes};
use gridjudge_verify::engine::Answers;
use gridjudge_verify::{Sudoku, mutate};

fn planted(problem: &str, bug: &str) -> Box<dyn Lanes> {
    matrix::all().iter().find(|lanes| lanes.problem() == problem).unwrap().with_only(bug).unwrap()
}

#[test]
fn every_algorithm_agrees_with_the_reference() {
    for lanes in matrix::all() {
        assert!(lanes.examples().unwrap() >= 2);
        assert_eq!(lanes.property(0, 100).unwrap(), 100);
        assert!(lanes.suite(0, 9).unwrap() > 9);
        assert!(lanes.mistakes(0).iter().all(|(_, caught)| caught.is_some()));
        assert!(lanes.bugs().len() >= 12);
    }
}

#[test]
fn every_lane_catches_and_shrinks_a_wrong_algorithm() {
    let lanes = planted("sudoku", "AllowsAnythingOnABlank");
    let tallies = [
        lanes.examples(),
        lanes.exhaustive(false),
        lanes.suite(0, 100),
        lanes.property(0, 300),
        lanes.fuzz(&[5; 20]),
        lanes.replay(&Sudoku::published()[1].0.to_string()),
    ];
    for finding in tallies.map(Result::unwrap_err) {
        assert_eq!(finding.algorithm, "AllowsAnythingOnABlank");
        let shrunk = lanes.shrink(&finding).unwrap();
        assert_eq!(shrunk.input.matches(char::is_numeric).count(), 1, "{shrunk:?}");
        assert!(lanes.replay(&shrunk.input).is_err());
    }
}

#[test]
fn mutated_inputs_stand_for_cases_that_pass() {
    let mut data = [0; 256];
    for seed in 0..400 {
        let flip = |bytes: &mut [u8], _, _| {
            bytes[seed % 60] ^= (seed * 37) as u8;
            60
        };
        let size = mutate(&mut data, 68, 256, seed as u32, flip);
        matrix::all().iter().for_each(|lanes| matrix::fuzz(lanes.problem(), &data[..size]));
    }
}
