//! A script written against the released command: every flag, value, exit status and JSON key.
//!
//! Never change a line here to make a change pass. At each release, add what is new in it.
#![cfg(unix)]

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let sudoku = format!("{:.<81}", "5..5");
        for (name, text) in [
            ("room", "3 4\n1 1 0\n1 1 1 1\n1 0 0 1\n1 1 1 1\n"),
            ("board", "1\n2\n0 0\n5 -1\n"),
            ("rewarps", "0 6 5 6 7 5 7 0 0\n5 5 5 5 5 5 5 5 5\n"),
            ("matrix", "[[1,2],[3,4],[5,6]]"),
            ("sudoku", &sudoku),
            ("pair", &format!("{:.<81},{sudoku}\n", "5")),
            ("one.sh", "echo 1"),
            ("first.sh", "echo '#1 0'"),
            ("crash.sh", "echo why >&2; exit 3"),
        ] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    /// Returns stdout, having checked the exit status.
    #[track_caller]
    fn run(&self, status: i32, arguments: &str) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridjudge"));
        command.args(arguments.split(' ')).current_dir(self.0.path());
        let output = command.env("GRIDJUDGE_CACHE", self.0.path().join("cache")).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn json(&self, status: i32, arguments: &str) -> Value {
        serde_json::from_str(&self.run(status, arguments)).unwrap()
    }

    fn files_in(&self, name: &str, extension: &str) -> usize {
        let paths =
            fs::read_dir(self.0.path().join(name)).unwrap().map(|file| file.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|found| found == extension)).count()
    }
}

/// Whether `actual` has all that `released` has. It may have more keys. The strings `"number"`,
/// `"string"` and `"list"` stand for any value of that type.
fn keeps(released: &Value, actual: &Value) -> bool {
    match (released, actual) {
        (Value::Object(keys), _) => {
            keys.iter().all(|(key, value)| actual.get(key).is_some_and(|found| keeps(value, found)))
        }
        (Value::Array(items), Value::Array(found)) => {
            items.len() == found.len()
                && items.iter().zip(found).all(|(item, found)| keeps(item, found))
        }
        (_, Value::Number(_)) if released == "number" => true,
        (_, Value::String(_)) if released == "string" => true,
        (_, Value::Array(_)) if released == "list" => true,
        _ => released == actual,
    }
}

#[track_caller]
fn assert_keeps(released: &Value, actual: &Value) {
    assert!(keeps(released, actual), "released: {released:#}\nnow: {actual:#}");
}

#[test]
fn a_lost_or_changed_key_is_noticed() {
    let released = json!({"a": null, "b": [{"c": "number"}]});
    assert!(keeps(&released, &json!({"a": null, "b": [{"c": 1, "d": 2}]})));
    for actual in [
        json!({"b": [{"c": 1}]}),
        json!({"a": null, "b": [{"c": "1"}]}),
        json!({"a": null, "b": []}),
    ] {
        assert!(!keeps(&released, &actual), "{actual}");
    }
}

#[test]
fn solve_keeps_its_flags_and_keys() {
    let folder = Folder::new();
    for (arguments, answer) in [
        ("14503 room", "2\n"),
        ("498 matrix", "[1,2,3,5,4,6]\n"),
        ("36 pair", "true\n"),
        ("sudoku pair --second", "false\n"),
        ("sudoku sudoku --explain", "false\n  5 repeats in row 0: (0, 0), (0, 3)\n"),
        ("warp-robot board", "#1 2\n"),
        ("warp-robot rewarps --rewarp stop", "4\n"),
        ("warp-robot rewarps --rewarp again", "7\n"),
    ] {
        assert_eq!(folder.run(0, &format!("solve {arguments}")), answer);
    }
    let pose = |heading: u8| json!({"row": 1, "column": 1, "heading": heading});
    let start = json!({"row": "number", "column": "number", "heading": "number"});
    let conflict = json!({"digit": 5, "unit": "row", "index": 0, "cells": [[0, 0], [0, 3]]});
    for (arguments, released) in [
        (
            "cleaner room",
            json!({"problem": "cleaner", "answer": 2, "moves": 2, "start": pose(0), "end": pose(1)}),
        ),
        (
            "warp-robot rewarps",
            json!({"problem": "warp-robot", "rewarp": "stop", "boards": [{"answer": 4, "start": start, "other_answer": 7}]}),
        ),
        (
            "diagonal matrix",
            json!({"problem": "diagonal", "rows": 3, "columns": 2, "answer": [1, 2, 3, 5, 4, 6]}),
        ),
        (
            "sudoku sudoku",
            json!({"problem": "sudoku", "boards": [{"answer": false, "line": 1, "conflicts": [conflict]}]}),
        ),
    ] {
        assert_keeps(&released, &folder.json(0, &format!("solve {arguments} --json")));
    }
    folder.run(2, "solve cleaner matrix");
}

#[test]
fn check_keeps_its_flags_and_keys() {
    let folder = Folder::new();
    let flags = "--json --seed 7 --budget 1 --time-limit 20 --no-cache";
    let wrong = folder.json(
        1,
        &format!("check cleaner {flags} --case room --out saved --html why.html -- sh one.sh"),
    );
    let sources = json!({"published": "number", "trap": "number", "exhaustive": "number", "random": "number", "largest": "number"});
    let released = json!({
        "problem": "cleaner", "verdict": "wrong-answer", "cases": "number", "seed": 7,
        "coverage": sources, "input": "string", "expected": "string", "actual": "1",
        "minimal": "string", "rewarp": null, "other_expected": null, "stderr": null,
        "warnings": "list", "repeat": "string",
    });
    assert_keeps(&released, &wrong);
    assert!(wrong.get("mistake").is_some_and(|id| id.is_null() || id.is_string()));
    assert_eq!(
        [("saved", "in"), ("saved", "out"), (".", "html")]
            .map(|(name, kind)| folder.files_in(name, kind)),
        [1; 3]
    );

    let crash = folder.json(1, &format!("check sudoku {flags} -- sh crash.sh"));
    assert_keeps(&json!({"verdict": "crash", "stderr": "why"}), &crash);
    let again = folder.json(1, &format!("check warp-robot {flags} --rewarp again -- sh first.sh"));
    assert_keeps(&json!({"verdict": "wrong-answer", "rewarp": "again"}), &again);
    let ourselves = format!("exec '{}' solve diagonal", env!("CARGO_BIN_EXE_gridjudge"));
    fs::write(folder.0.path().join("right.sh"), ourselves).unwrap();
    let pass = folder.json(0, &format!("check diagonal {flags} -- sh right.sh"));
    assert_keeps(&json!({"verdict": "pass", "input": null, "mistake": null}), &pass);

    // A value that is refused ends the run before `--help` is reached.
    for language in ["python", "cpp", "java", "javascript", "rust"] {
        folder.run(0, &format!("check cleaner solution --lang {language} --no-cache --help"));
    }
    folder.run(2, "check cleaner solution --lang no-such --no-cache --help");
}

#[test]
fn the_other_commands_keep_their_flags() {
    let folder = Folder::new();
    for start in ["0,1,west", "0,1,3"] {
        let flags =
            format!("--board 1 --start {start} --rewarp again --html run.html --svg run.svg");
        folder.run(0, &format!("show warp-robot board {flags}"));
    }
    assert_eq!([folder.files_in(".", "html"), folder.files_in(".", "svg")], [1, 1]);

    let generate = "gen warp-robot --out suite --count 3 --seed 1 --rewarp stop";
    folder.run(0, generate);
    folder.run(0, &format!("{generate} --force"));
    assert_eq!([folder.files_in("suite", "in"), folder.files_in("suite", "out")], [3, 3]);

    assert!(folder.run(0, "rules cleaner").contains("C5"));
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(folder.run(0, &format!("completions {shell}")).contains("gridjudge"));
    }
    for arguments in ["-h", "--help", "help", "-V", "--version"] {
        assert!(folder.run(0, arguments).contains("gridjudge"));
    }
}
