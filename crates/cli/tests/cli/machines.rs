//! A verdict does not depend on the machine's tools, limits or locale.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::Value;

use crate::support::{Desk, Ran, finish, has_compiler_for, solution};

/// Checks a file of `solutions/faults` on the core suite.
fn check(desk: &Desk, problem: &str, file: &str, variables: &[(&str, &str)]) -> Ran {
    desk.write(file, solution(&format!("faults/{file}"), &[]));
    let mut command = desk.command(&format!("check {problem} {file} --budget 0 --seed 1 --json"));
    finish(command.envs(variables.iter().copied()), "")
}

fn tool(desk: &Desk, script: &str) -> String {
    desk.write("tool", format!("#!/bin/sh\n{script}"));
    std::fs::set_permissions(desk.path("tool"), PermissionsExt::from_mode(0o755)).unwrap();
    desk.path("tool").display().to_string()
}

#[test]
fn python_gets_no_second_chance() {
    for (problem, file) in [
        ("sudoku", "python3_slash.py"),
        ("diagonal", "returns_a_number.py"),
        ("diagonal", "hash_order.py"),
    ] {
        if has_compiler_for(file) {
            let ran = check(&Desk::new(), problem, file, &[]);
            assert!(ran.status == 1 && ran.out.contains("wrong-answer"), "{ran:?}");
        }
    }
}

#[test]
fn a_python_that_is_too_old_is_refused_by_its_version() {
    let desk = Desk::new();
    let python = tool(&desk, "echo '3.6.15 (default)'");
    check(&desk, "sudoku", "python3_slash.py", &[("GRIDJUDGE_PYTHON", &python)])
        .assert_refused("version 3.6, and checking Python 3 needs 3.8");
}

/// Windows gives Python about 2 MB. Up to 3.10, each call uses some of it.
#[test]
#[ignore = "slow"]
fn deep_recursion_needs_no_large_stack_from_the_system() {
    if has_compiler_for("py") {
        let desk = Desk::new();
        desk.write("a.py", solution("faults/deep_diagonal.py", &[]));
        let script = r#"ulimit -s 1953 && exec "$0" check diagonal a.py --budget 0 --no-cache"#;
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_gridjudge")]).current_dir(desk.path(""));
        finish(&mut shell, "").success();
    }
}

#[test]
#[ignore = "slow"]
fn a_limit_of_pythons_own_on_recursion_is_no_verdict() {
    if has_compiler_for("py") {
        let ran = check(&Desk::new(), "diagonal", "cache_deep.py", &[]);
        if ran.status != 0 {
            ran.assert_refused("deeper recursion than Python 3.12");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_compiler_without_cpp_23_still_offers_the_headers() {
    if has_compiler_for("cpp") {
        let desk = Desk::new();
        let old = tool(
            &desk,
            "case \"$*\" in *gnu++2b*) echo 'error: unknown'; exit 1;; esac\nexec g++ \"$@\"",
        );
        check(&desk, "sudoku", "ctad.cpp", &[("GRIDJUDGE_CXX", &old)]).success();
    }
}

#[test]
#[ignore = "slow"]
fn an_old_jdk_is_known_in_any_locale_and_a_new_one_stays_warm() {
    if has_compiler_for("java") {
        let chinese = [("JAVA_TOOL_OPTIONS", "-Duser.language=zh -Duser.country=CN")];
        let ran = check(&Desk::new(), "diagonal", "Reversed.java", &chinese);
        if ran.status != 0 {
            return ran.assert_refused("JDK 21");
        }
        let ran = check(&Desk::new(), "cleaner", "CompactIO.java", &[]);
        if ran.status != 0 {
            return ran.assert_refused("JDK 25");
        }
        let report: Value = serde_json::from_str(&ran.out).unwrap();
        let warnings = report["warnings"].as_array().unwrap();
        assert!(warnings.len() == 1 && warnings[0].to_string().contains("Java 15"), "{report:#}");
    }
}

#[test]
#[ignore = "slow"]
fn go_builds_for_this_machine_whatever_the_user_builds_for() {
    if has_compiler_for("go") {
        let desk = Desk::new();
        let mut command =
            desk.write("a.go", solution("sudoku.go", &[])).command("check sudoku a.go --budget 0");
        finish(command.envs([("GOOS", "windows"), ("GOARCH", "arm")]), "").success();
    }
}
