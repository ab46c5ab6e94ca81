//! `solve`, `rules` and `completions`.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Desk, in_package, published};

const DISPUTED: &str = "1\n4\n0 6 7 0\n5 5 5 5\n6 0 0 5\n7 0 0 0\n";

#[test]
fn published_examples_give_their_answers() {
    let (desk, mut count) = (Desk::new(), 0);
    for problem in ["cleaner", "warp-robot", "diagonal", "sudoku"] {
        let files = fs::read_dir(in_package("../verify/published").join(problem)).unwrap();
        for path in files
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.extension().unwrap() == "in")
        {
            let answer =
                desk.pipe(&format!("solve {problem} -"), &fs::read_to_string(&path).unwrap());
            assert_eq!(answer.success(), fs::read_to_string(path.with_extension("out")).unwrap());
            count += 1;
        }
    }
    assert_eq!(count, 10);
}

#[test]
fn a_board_that_depends_on_the_reading_gets_a_note() {
    let desk = Desk::new();
    let [unasked, stop, again] = ["", "--rewarp stop", "--rewarp again"]
        .map(|flags| desk.pipe(&format!("solve warp-robot {flags}"), DISPUTED));
    assert!(unasked.out == stop.out && stop.out != again.out && stop.err.is_empty());
    assert!(
        unasked.err.contains(&format!("{} with --rewarp again", again.out[3..].trim())),
        "{unasked:?}"
    );
}

#[test]
fn json_has_its_keys() {
    let solve = |problem: &str, input: &str| -> Value {
        serde_json::from_str(&Desk::new().pipe(&format!("solve {problem} --json"), input).success())
            .unwrap()
    };
    let pose = json!({"row": 1, "column": 1, "heading": 0});
    assert_eq!(
        solve("cleaner", &published("cleaner/official-1.in")),
        json!({"problem": "cleaner", "answer": 1, "moves": 0, "start": pose, "end": pose})
    );
    assert_eq!(
        solve("498", "+1 .5\n007 -2.\n"),
        json!({"problem": "diagonal", "rows": 2, "columns": 2, "answer": [1, 0.5, 7, -2]})
    );
    let conflict = json!({"digit": 5, "unit": "row", "index": 0, "cells": [[0, 0], [0, 3]]});
    assert_eq!(
        solve("36", &format!("{:.<81}", "5..5")),
        json!({"problem": "sudoku", "boards": [{"answer": false, "line": 1, "conflicts": [conflict]}]})
    );
    let board = &solve("warp-robot", "0 5\n5 5\n")["boards"][0];
    assert_eq!(
        (&board["answer"], &board["start"]["row"], &board["other_answer"]),
        (&json!(1), &json!(0), &json!(null))
    );
}

#[test]
fn every_command_takes_several_cases() {
    let desk = Desk::new();
    desk.write("many", "[[1,2]]\nOutput: [2,1]\n[[31337]]\nInput: []\n");
    let solved = desk.run("solve diagonal many --json");
    assert!(solved.err.contains("line 2 differs"), "{solved:?}");
    let answer = |line| serde_json::from_str::<Value>(line).unwrap()["answer"].take();
    assert_eq!(solved.out.lines().map(answer).collect::<Value>(), json!([[1, 2], [31337], []]));
    assert!(desk.run("show diagonal many --board 2").success().contains("31337"));
    desk.run("show diagonal many --board 3").assert_refused("the matrix is empty");
    desk.run("show diagonal many --board 4").assert_refused("many holds 3");
    desk.run("check diagonal --case many -- true").assert_refused("case 3 of many is outside");
}

#[test]
fn second_judges_the_solution_wherever_it_stands() {
    let (desk, puzzle, solution) = (Desk::new(), ".".repeat(81), "1".repeat(81));
    for text in [
        format!("{puzzle},{solution}"),
        format!("solution,puzzle\n{solution},{puzzle}"),
        format!(r#"{{"solution": "{solution}", "puzzle": "{puzzle}"}}"#),
    ] {
        assert_eq!(desk.pipe("solve sudoku", &text).out, "true\n");
        assert_eq!(desk.pipe("solve sudoku --second", &text).success(), "false\n");
    }
    desk.pipe("solve sudoku --second", &puzzle).assert_refused("needs a solution");
}

#[test]
#[cfg(target_os = "linux")]
fn a_lack_of_memory_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("column");
    fs::write(&file, "1\n".repeat(2_000_000)).unwrap();
    let script = r#"ulimit -d 20000 && exec "$0" solve diagonal "$1""#;
    let mut command = std::process::Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_gridjudge")]).arg(file);
    crate::support::finish(&mut command, "").assert_refused("not enough memory");
}

#[test]
fn bad_input_names_its_place() {
    let desk = Desk::new();
    desk.write("room", "3 3\n1 1 4\n1 1 1\n1 0 1\n1 1 1\n")
        .run("solve cleaner room")
        .assert_refused("room: line 2, column 5");
    desk.run("solve cleaner missing").assert_refused("cannot open missing");
    desk.pipe("solve cleaner", "99999 99999\n1 1 0\n").assert_refused("stdin: line 1, column 7");
    desk.pipe("solve diagonal --explain", "[[1]]").assert_refused("sudoku only");
}

#[test]
#[cfg(unix)]
fn a_files_name_cannot_drive_the_terminal() {
    let desk = Desk::new();
    desk.write("m", "[[1]]").write("bad\x1b[2J", "[[1");
    for arguments in [
        "solve cleaner no\x1b[2J",
        "solve diagonal bad\x1b[2J",
        "show diagonal m --svg out\x1b[2J",
        "gen cleaner --count 1 --out suite\x1b[2J",
        "check cleaner no\x1b[2J.py",
    ] {
        let ran = crate::support::finish(desk.command(arguments).env("CLICOLOR_FORCE", "1"), "");
        assert!(ran.err.contains("\u{fffd}[2J") && !ran.err.contains("\x1b[2J"), "{ran:?}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    let mut command =
        desk.write("many", format!("{:.<81}\n", "").repeat(100_000)).command("solve sudoku many");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn rules_and_completions_are_printed() {
    let desk = Desk::new();
    let rules = desk.run("rules 14503").success();
    assert!(rules.contains("C5") && !rules.contains("W1"), "{rules}");
    assert!(desk.run("completions bash").success().contains("--time-limit"));
}
