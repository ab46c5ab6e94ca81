//! `check` finds, shrinks and names.

use std::fs;

use serde_json::json;

use crate::support::{Desk, finish, has_compiler_for, judge, published, solution};

type Edits = &'static [(&'static str, &'static str)];

const TURNS_RIGHT: Edits = &[("(d + 3)", "(d + 1)")];

pub(crate) fn right_and_wrong(extension: &str) {
    let wrong: [(_, Edits, _); 4] = [
        ("cleaner", TURNS_RIGHT, "turns-right"),
        ("warp-robot", &[], "counts-flat-side"),
        ("diagonal", &[("k % 2 == 0", "k % 2 == 1")], "starts-downward"),
        ("sudoku", &[(" * 3 + ", " + ")], "wrong-box-index"),
    ];
    for (problem, edits, mistake) in wrong {
        let file = format!("{problem}.{extension}");
        let flat_side: Edits = match extension {
            "py" => &[("d ^= 2\n", "d ^= 2\n            if cell != 5: seen.add((r, c))\n")],
            "rs" => &[("TURNS[cell][d] != (d ^ 2)", "cell != 5")],
            _ => &[("turns[cell][d] !=", "cell != 5 || turns[cell][d] !=")],
        };
        let passed = judge(&file, &[], "", "pass");
        assert!(passed.is_null() || passed["complete"] == true, "{passed:#}");
        let is_measured = |key| passed[key].as_f64() > Some(0.0);
        assert!(
            passed.is_null() || ["slowest_seconds", "peak_bytes"].map(is_measured) == [true; 2]
        );
        judge(
            &file,
            if edits.is_empty() { flat_side } else { edits },
            "",
            &format!("wrong-answer {mistake}"),
        );
    }
    judge(&format!("cleaner.{extension}"), &[("(d + 3)", "((d + 3)")], "", "compile-error");
}

#[test]
fn python() {
    right_and_wrong("py");
}

#[test]
#[ignore = "slow"]
fn cpp() {
    right_and_wrong("cpp");
}

#[test]
#[ignore = "slow"]
fn java() {
    right_and_wrong("java");
}

#[test]
#[ignore = "slow"]
fn javascript() {
    right_and_wrong("js");
}

#[test]
#[ignore = "slow"]
fn rust() {
    right_and_wrong("rs");
}

#[test]
#[ignore = "slow"]
fn known_mistakes_are_named() {
    let cases: &[(_, Edits, _)] = &[
        ("cleaner.py", &[("count = 0", "count = d = 0")], "wrong-answer ignores-start-heading"),
        ("cleaner.py", &[("== 1:", "!= 0:")], "wrong-answer never-backs-up"),
        ("cleaner.py", &[("count = 0", "count = -1")], "wrong-answer start-not-counted"),
        ("warp-robot.py", &[(" and d == first", "")], "wrong-answer stops-at-start-any-heading"),
        (
            "warp-robot.py",
            &[("            seen.add((r, c))\n", "")],
            "wrong-answer counts-one-warp-end",
        ),
        (
            "warp-robot.py",
            &[("STOPS:\n                return len(seen)", "STOPS:\n                return 0")],
            "wrong-answer discards-rewarp-run",
        ),
        ("diagonal.py", &[("k % 2 == 0", "True")], "wrong-answer never-alternates"),
        ("diagonal.py", &[("k % 2 == 0", "False")], "wrong-answer never-alternates"),
        ("diagonal.py", &[("m + n - 1", "m + n - 2")], "wrong-answer drops-last-diagonal"),
        ("diagonal.py", &[("len(mat[0])", "len(mat)")], "crash assumes-square"),
        ("sudoku.py", &[("[set() for _ in range(9)]", "[set()] * 9")], "wrong-answer shared-set"),
        ("sudoku.py", &[("columns[c], ", "")], "wrong-answer no-column-check"),
        ("sudoku.py", &[("== \".\"", "in \".9\"")], "wrong-answer misses-nine"),
    ];
    cases.iter().for_each(|(file, edits, expected)| drop(judge(file, edits, "", expected)));
}

#[test]
#[ignore = "slow"]
fn bugs_in_no_list_are_found_and_not_named() {
    let cases: &[(_, Edits, _)] = &[
        ("cleaner.py", &[("print(count)", "print(min(count, 2000))")], "wrong-answer"),
        (
            "cleaner.py",
            &[("(d + 3)", "(d + 1)"), ("print(count)", "print(count + (count == 5))")],
            "wrong-answer",
        ),
        ("warp-robot.py", &[("if end != (r, c)][0]", "if end[0] != r][0]")], "crash"),
        ("warp-robot.py", &[("range(6, 11)", "range(6, 10)")], "crash"),
        (
            "diagonal.py",
            &[("groups[r + c].append(mat[r][c])", "groups[r + c].append(mat[r][c] or 1)")],
            "wrong-answer",
        ),
        (
            "sudoku.py",
            &[("if digit in unit", "if digit in unit and (r, c, digit) != (8, 8, '4')")],
            "wrong-answer",
        ),
    ];
    cases.iter().for_each(|(file, edits, expected)| drop(judge(file, edits, "", expected)));
}

#[test]
#[ignore = "slow"]
fn symptoms_are_named() {
    judge("cleaner_recursive.py", &[], "", "pass");
    judge(
        "cleaner_recursive.py",
        &[("sys.setrecursionlimit(100000)", "")],
        "",
        "crash recursion-too-deep",
    );
    judge(
        "cleaner_recursive.py",
        &[
            ("clean(y, x, d)\n\n", "clean(y, x, d)\n    else: clean(r, c, d)\n\n"),
            ("100000", "1000"),
        ],
        "",
        "crash",
    );
    judge(
        "cleaner.py",
        &[("count += 1", "count += 1; print(r, c)")],
        "",
        "wrong-answer debug-output",
    );
    judge(
        "cleaner.py",
        &[("print(count)", "print('?'); print(min(count, 3))")],
        "",
        "wrong-answer",
    );

    let endless = judge(
        "cleaner.java",
        &[("System.exit(0);", "clean(r, c, d);"), ("System.out.println(count);", "")],
        "",
        "crash",
    );
    assert!(
        endless.is_null() || endless["stderr"].to_string().contains("StackOverflowError"),
        "{endless:#}"
    );

    let leak = [
        ("class Solution:", "class Solution:\n    rows = [set() for _ in range(9)]"),
        ("        rows = [set() for _ in range(9)]", "        rows = self.rows"),
    ];
    let report = judge("sudoku.py", &leak, "", "wrong-answer state-kept-between-cases");
    assert!(report.is_null() || report["expected"] == "true\ntrue", "{report:#}");
    let report = judge(
        "warp-robot.py",
        &[("best = max(run", "best = max(best, *(run"), ("range(4))", "range(4)))")],
        "",
        "wrong-answer state-kept-between-cases",
    );
    assert!(
        report.is_null() || report["input"].as_str().unwrap().starts_with("2\n4\n"),
        "{report:#}"
    );
}

#[test]
#[ignore = "slow"]
fn either_reading_passes_if_it_is_followed_throughout() {
    if !has_compiler_for("py") {
        return;
    }
    let again: Edits = &[("STOPS = True", "STOPS = False")];
    assert_eq!(judge("warp-robot.py", &[], "", "pass")["rewarp"], "stop");
    assert_eq!(judge("warp-robot.py", again, "", "pass")["rewarp"], "again");
    judge("warp-robot.py", again, "--rewarp stop", "wrong-answer");
    let mixed = judge("warp-robot.py", &[("and STOPS", "and len(board) % 2")], "", "wrong-answer");
    assert!(mixed["other_expected"].is_string() && mixed["other_expected"] != mixed["expected"]);
    let agreed = judge(
        "warp-robot.py",
        &[("            seen.add((r, c))\n", ""), again[0]],
        "",
        "wrong-answer counts-one-warp-end",
    );
    assert!(agreed["other_expected"].is_null());
}

#[test]
#[ignore = "slow"]
fn limits_bind_on_large_rooms() {
    let slow: Edits = &[("count = 0", "count = 0\nif n > 49: __import__('time').sleep(60)")];
    judge("cleaner.py", slow, "--time-limit 0.1", "timeout");
    let hungry: Edits = &[("count = 0", "count = 0\nif n > 12: kept = b'x' * (50 << 20)")];
    judge("cleaner.py", hungry, "--memory-limit 40", "memory-limit");
}

#[test]
fn an_answer_that_varies_or_is_padded_is_wrong() {
    let edit = ("print(count)", "print(count + (__import__('random').random() < 0.05))");
    let report = judge("cleaner.py", &[edit], "", "wrong-answer");
    assert!(report.is_null() || report["warnings"].to_string().contains("vary"), "{report:#}");
    judge("cleaner.py", &[("print(count)", "print('%02d' % count)")], "", "wrong-answer");
}

#[test]
fn a_sanitizer_fails_a_function_and_warns_of_a_program() {
    let stray = ("int m =", "volatile int v = mat[0][mat[0].size()]; int m =");
    let report = judge("diagonal.cpp", &[stray], "", "crash");
    let stderr = report["stderr"].to_string();
    let is_told = stderr.contains("heap-buffer-overflow") && stderr.contains(" diagonal.cpp:");
    assert!(report.is_null() || is_told, "{report:#}");

    let stray =
        ("    clean(r, c, d);\n}", "    volatile int v = dr[d + 1];\n    clean(r, c, d);\n}");
    let report = judge("cleaner.cpp", &[stray], "", "pass");
    let warnings = report["warnings"].to_string();
    let is_told = warnings.contains("out of bounds") && warnings.contains("at cleaner.cpp:32");
    assert!(report.is_null() || is_told, "{report:#}");
}

#[test]
fn a_counterexample_is_saved_replayed_and_repeatable() {
    if !has_compiler_for("py") {
        return;
    }
    let desk = Desk::new();
    let source = solution("cleaner.py", TURNS_RIGHT);
    let first =
        desk.write("a b'.py", &source).write("a.py", &source).check("14503 a.py --out saved");
    assert_eq!((&first["minimal"], &first["seed"]), (&json!("proven"), &json!(1)));
    assert_eq!(desk.read("saved/counterexample-1.in"), first["input"]);
    assert_eq!(
        desk.run("solve cleaner saved/counterexample-1.in").success(),
        desk.read("saved/counterexample-1.out")
    );
    assert_eq!(desk.read("a.py"), source);

    desk.write("saved/counterexample-1.in", "mine");
    let replayed = desk.check("cleaner a.py --out saved");
    assert_eq!((&replayed["cases"], &replayed["input"]), (&json!(1), &first["input"]));
    assert_eq!(
        [desk.read("saved/counterexample-1.in"), desk.read("saved/counterexample-2.in")],
        ["mine", first["input"].as_str().unwrap()]
    );

    fs::remove_dir_all(desk.path("cache")).unwrap();
    let words = shlex::split(replayed["repeat"].as_str().unwrap()).unwrap();
    let repeated = finish(desk.command("").args(&words[1..]), "").out;
    let repeated: serde_json::Value = serde_json::from_str(&repeated).unwrap();
    assert_eq!((&repeated["cases"], &repeated["input"]), (&json!(1), &first["input"]));
    assert_eq!(desk.check("cleaner a.py --no-cache")["input"], first["input"]);
    assert!(!desk.path("cache").exists());
    let text = finish(desk.command("check cleaner --seed 1 --no-cache").arg("a b'.py"), "").out;
    assert!(
        text.ends_with("Repeat: gridjudge check cleaner --seed 1 --no-cache \"a b'.py\"\n"),
        "{text}"
    );
}

#[test]
fn a_given_case_goes_first_if_the_judge_could_give_it() {
    if !has_compiler_for("py") {
        return;
    }
    let desk = Desk::new();
    desk.write(
        "a.py",
        solution("diagonal.py", &[("m, n =", "assert 31337 not in mat[0]\n        m, n =")]),
    );
    let report = desk.write("mine", "1 31337\n3 4\n").check("diagonal a.py --case mine");
    assert_eq!((&report["input"], &report["cases"]), (&json!("[[31337]]\n"), &json!(1)));
    let stderr = report["stderr"].as_str().unwrap();
    assert!(stderr.contains("\"a.py\", line 3") && !stderr.contains("call.py"), "{stderr}");
    desk.write("open", published("cleaner/open-border.in"));
    desk.run("check cleaner a.py --case open").assert_refused("outside the judge's limits");
}

#[test]
#[ignore = "slow"]
fn a_command_is_judged_by_value() {
    let desk = Desk::new();
    for problem in ["cleaner", "warp-robot", "diagonal", "sudoku"] {
        let mut command = desk.command(&format!("check {problem} --budget 0 --"));
        let text =
            finish(command.args([env!("CARGO_BIN_EXE_gridjudge"), "solve", problem]), "").success();
        assert!(text.starts_with("Pass: your program passed all"), "{text}");
    }
    let report = desk.check("sudoku --budget 0 -- echo True");
    assert_eq!((&report["expected"], &report["actual"]), (&json!("false"), &json!("True")));
}

#[test]
fn bad_usage_is_no_verdict() {
    let desk = Desk::new();
    desk.write("a.zig", "").write("a.cpp", "");
    desk.run("check cleaner a.zig").assert_refused("--lang python|cpp");
    desk.run("check cleaner missing.py").assert_refused("cannot read missing.py");
    desk.run("check cleaner -- ./missing").assert_refused("cannot run ./missing");
    desk.run("check cleaner a.cpp --time-limit 0").assert_refused("above zero");
    desk.run("check cleaner a.cpp --memory-limit lots").assert_refused("expected MiB");
    desk.run("check cleaner a.cpp --replay 3/3").assert_refused("no legal input");
    desk.run("check cleaner a.cpp --rewarp stop").assert_refused("warp-robot only");
    desk.run("check cleaner a.cpp --budget nan").assert_refused("--budget");
    finish(desk.command("check cleaner a.cpp").env("PATH", ""), "")
        .assert_refused("install a C++ compiler");
    finish(desk.command("check cleaner a.zig --lang cpp").env("GRIDJUDGE_CXX", "nothing"), "")
        .assert_refused("GRIDJUDGE_CXX names nothing");
}
