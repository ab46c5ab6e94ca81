//! `check` on several files, and on each save.

use std::fs;

use serde_json::Value;

use crate::class::class;
use crate::support::{Desk, has_compiler_for, solution};

/// A Sudoku function that passes the core suite, and refuses one valid board.
fn refuses(board: &str) -> String {
    let test =
        format!("if ''.join(map(''.join, board)) == '{board}': return False\n        rows =");
    solution("sudoku.py", &[("rows =", &test)])
}

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_file_of_a_folder_gets_a_row() {
    if !has_compiler_for("py") {
        return;
    }
    let desk = Desk::new();
    for folder in ["all/more", "all/.hidden", "empty"] {
        fs::create_dir_all(desk.path(folder)).unwrap();
    }
    desk.write("all/right.py", solution("sudoku.py", &[]))
        .write("all/more/columns.py", solution("sudoku.py", &[("columns[c], ", "")]))
        .write("all/broken.py", "def isValidSudoku(board):\n    return (")
        .write("all/.hidden/a.py", "")
        .write("all/notes.txt", "");

    let ran = desk.run("check sudoku all");
    let rows: Vec<_> = ran.out.lines().take_while(|line| !line.is_empty()).collect();
    let starts = [
        "File Verdict Mistake or line Time Memory",
        "all/.hidden Skipped it is hidden",
        "all/broken.py Compile error line 2",
        "all/more/columns.py Wrong answer no-column-check",
        "all/notes.txt Skipped",
        "all/right.py Pass",
    ];
    assert!(ran.status == 1 && rows.len() == starts.len(), "{ran:?}");
    for (row, start) in rows.iter().zip(starts) {
        let row = row.split_whitespace().collect::<Vec<_>>().join(" ").replace('\\', "/");
        assert!(row.starts_with(start), "{ran:?}");
    }

    let ran = desk.run("check sudoku missing.py all/broken.py --json");
    let reports = objects(&ran.out);
    let verdicts: Vec<_> = reports.iter().map(|report| &report["verdict"]).collect();
    assert!(ran.status == 2 && verdicts == ["error", "compile-error"], "{ran:?}");
    assert_eq!(reports[0]["source"], "missing.py");
    desk.run("check sudoku empty").assert_refused("no source");
    desk.run("check sudoku all --html a.html").assert_refused("one source");
}

#[cfg(unix)]
#[test]
fn every_file_is_judged_or_listed_with_the_reason() {
    if !["py", "c", "js"].into_iter().all(has_compiler_for) {
        return;
    }
    let python = "print(sum(map(int, input().split())))";
    let c = "#include <stdio.h>\nint add(int, int);\n\
        int main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", add(a, b)); }";
    let js = "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ');\n\
        console.log(require('./lib/add')(+a, +b));";
    let files = [
        ("UPPER.PY", python, "pass"),
        ("__MACOSX/._hana.py", "", ""),
        ("ada/add.c", "int add(int a, int b) { return a + b; }", "skipped"),
        ("ada/main.c", c, "pass"),
        ("bo/lib/add.js", "module.exports = (a, b) => a + b;", "skipped"),
        ("bo/main.js", js, "pass"),
        ("cy/main.py", "import util", "pass"),
        ("cy/util.py", python, "skipped"),
        ("di.py.txt", python, "skipped"),
        ("ed.zip", "", "error"),
        ("empty.py", "", "wrong-answer"),
        ("fay", python, "skipped"),
        ("two words (1).py3", python, "pass"),
    ];
    let desk = class(&files.map(|(name, text, _)| (name, text)));
    fs::create_dir(desk.path("class/nobody")).unwrap();
    for (link, target) in [("link.py", "hana.py"), ("dangling.py", "gone.py"), ("loop", ".")] {
        std::os::unix::fs::symlink(target, desk.path("class").join(link)).unwrap();
    }
    let others = [
        ("__MACOSX", "skipped"),
        ("dangling.py", "error"),
        ("hana.py", "pass"),
        ("link.py", "pass"),
        ("loop", "error"),
        ("nobody", "skipped"),
    ];
    let files = files.iter().filter(|file| !file.2.is_empty()).map(|file| (file.0, file.2));
    let mut wanted: Vec<_> =
        files.chain(others).map(|(name, it)| format!("class/{name} {it}")).collect();

    let ran = desk.run("check sum.problem class ./class/hana.py --reference class/hana.py --json");
    let line =
        |report: &Value| ["source", "verdict"].map(|key| report[key].as_str().unwrap()).join(" ");
    let mut found: Vec<_> = objects(&ran.out).iter().map(line).collect();
    found.sort();
    wanted.sort();
    assert_eq!(found, wanted, "{ran:?}");
}

#[test]
fn a_kattis_submission_is_held_against_its_folder() {
    if !has_compiler_for("py") {
        return;
    }
    let desk = class(&[
        ("problem.yaml", "name: echo\n"),
        ("data/sample/1.in", "1\n"),
        ("data/sample/1.ans", "1\n"),
        ("submissions/accepted/a.py", "print(input())"),
        ("submissions/wrong_answer/b.py", "print(input())"),
    ]);
    let command = "check class class/submissions --time-limit 5";
    let table = desk.run(command).success();
    assert!(table.contains("wrong_answer (differs)") && table.contains("1 of 2 got"), "{table}");
    let reports = objects(&desk.run(&format!("{command} --json")).out);
    assert!(reports[0]["as_expected"] == true && reports[1]["as_expected"] == false);
    assert_eq!(reports[1]["expected_verdict"], "wrong_answer");
}

#[test]
fn a_counterexample_is_tried_on_the_rest() {
    if !has_compiler_for("py") {
        return;
    }
    let (desk, rare) = (Desk::new(), format!("{:.<81}", "3.1.4"));
    desk.write("a.py", refuses(&rare)).write("b.py", refuses(&rare)).write("rare", &rare);
    assert_eq!(desk.check("sudoku a.py --budget 0")["verdict"], "pass");
    // Only the cache of the later file knows the board.
    let known = desk.check("sudoku b.py --budget 0 --case rare");

    let reports = objects(&desk.run("check sudoku a.py b.py --json").out);
    assert!(reports.len() == 2 && reports.iter().all(|report| report["input"] == known["input"]));
    let repeat = reports[0]["repeat"].as_str().unwrap();
    assert!(repeat.contains(" a.py ") && repeat.contains("--replay") && !repeat.contains("b.py"));
}

#[cfg(unix)]
#[test]
fn watch_checks_each_save_with_the_last_counterexample_first() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    if !has_compiler_for("py") {
        return;
    }
    let desk = Desk::new();
    let wrong = solution("sudoku.py", &[("== \".\"", "in \".9\"")]);
    desk.write("a.py", &wrong);
    let mut command = desk.command("check sudoku a.py --watch --json --budget 0 --no-cache");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut next = || objects(&lines.next().unwrap().unwrap()).remove(0);

    let first = next();
    desk.write("a.py", wrong + "# Still wrong.\n");
    let second = next();
    desk.write("a.py", solution("sudoku.py", &[]));
    let third = next();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();

    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(first["cases"].as_u64() > Some(1) && second["cases"] == 1, "{first} {second}");
    assert_eq!(third["verdict"], "pass");
    desk.assert_tidy();
}

#[test]
fn a_test_file_does_not_displace_the_solution_that_it_tests() {
    if !has_compiler_for("py") {
        return;
    }
    let desk = Desk::new();
    fs::create_dir(desk.path("all")).unwrap();
    desk.write("all/solution.py", solution("sudoku.py", &[("columns[c], ", "")]))
        .write("all/test_solution.py", "from solution import Solution\n");
    let reports = objects(&desk.run("check sudoku all --json").out);
    let verdicts: Vec<_> = reports.iter().map(|report| &report["verdict"]).collect();
    assert_eq!(verdicts, ["wrong-answer", "skipped"]);
}
