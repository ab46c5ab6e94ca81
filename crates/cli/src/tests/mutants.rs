//! The evidence for the core suites: they must kill each mutant of a sample solution that a long
//! random run kills.

use std::io::{BufWriter, Seek};
use std::path::Path;
use std::process::Command;
use std::slice;

use gridjudge_verify::{Cleaner, Diagonal, Scope, Source, Sudoku, WarpRobot, engine};
use serde_json::{Value, json};

use super::support::core;
use crate::problems::Problem;

const RANDOM_CASES: usize = 10_000;

#[test]
#[ignore = "slow"]
fn cleaner() {
    mutate::<Cleaner>(&["cleaner.js"]);
}

#[test]
#[ignore = "slow"]
fn warp_robot() {
    mutate::<WarpRobot>(&["warp-robot.js"]);
}

#[test]
#[ignore = "slow"]
fn diagonal() {
    mutate::<Diagonal>(&["diagonal.js", "diagonal_walk.js"]);
}

#[test]
#[ignore = "slow"]
fn sudoku() {
    mutate::<Sudoku>(&["sudoku.js", "sudoku_masks.js"]);
}

fn mutate<P: Problem>(samples: &[&str]) {
    let text = |case: P::Case| P::input(slice::from_ref(&case));
    let core: Vec<_> = core::<P>().into_iter().map(text).collect();
    let random = engine::cases::<P>(1, Scope::Judge)
        .filter(|(source, case)| *source == Source::Random && P::is_cheap(case));
    let random: Vec<_> = random.take(RANDOM_CASES).map(|(_, case)| text(case)).collect();
    let name = P::SIGNATURE.map(|signature| signature().name);
    let mut cases = tempfile::tempfile().unwrap();
    let lists = json!({"core": core, "random": random, "name": name});
    serde_json::to_writer(BufWriter::new(&cases), &lists).unwrap();

    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    for sample in samples {
        cases.rewind().unwrap();
        let mut node = Command::new("node");
        node.arg(tests.join("mutants.cjs")).arg(tests.join("solutions").join(sample));
        let output = node.stdin(cases.try_clone().unwrap()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        println!("{sample}: {} core cases, {result}", core.len());
        assert!(result["killed"].as_u64() > Some(30), "{result}");
        assert_eq!(result["missed"], json!([]));
    }
}
