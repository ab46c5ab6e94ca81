//! `check` points at suspicious lines, after it has given its verdict.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Desk, has_compiler_for};

/// Each should print the sum of absolute values, and adds a negative one as it is.
const PYTHON: &str = "input()\ns = 0\nfor x in map(int, input().split()):\n    if x < 0:\n        \
    s += x\n    else:\n        s += x\nprint(s)\n";
const C: &str = "#include <stdio.h>\nint main(void) {\nint n, x, s = 0; scanf(\"%d\", &n);\n\
    while (n--) { scanf(\"%d\", &x);\nif (x < 0)\ns += x;\nelse s += x; }\nprintf(\"%d\", s); }";

/// None if the test is skipped.
fn desk(file: &str, source: &str) -> Option<Desk> {
    let (desk, rules) = (Desk::new(), "\n\n1 <= N <= 3\n-3 <= a <= 9\n");
    let is_function = source.contains("Solution");
    let (layout, right) = match is_function {
        true => ("function total(int a[N]) -> int", "def total(a): return sum(map(abs, a))"),
        false => ("N\na[N]", "input()\nprint(sum(abs(int(x)) for x in input().split()))"),
    };
    desk.write("sum.problem", layout.to_owned() + rules)
        .write("brute.py", right)
        .write(file, source);
    (has_compiler_for(file) && has_compiler_for("py")).then_some(desk)
}

#[track_caller]
fn assert_suspicious(flags: &str, rows: &[(&str, &str, Value)]) {
    for (file, source, lines) in rows {
        let Some(desk) = desk(file, source) else { continue };
        let report = desk.check(&format!(". {file} --budget 0 {flags}"));
        assert!(
            report["verdict"] != "pass" && report["suspicious"] == *lines,
            "{source}\n{report:#}"
        );
    }
}

/// No edit is tried without the guard, so the ranking stands alone.
#[test]
fn the_lines_that_only_failing_inputs_take_are_suspicious() {
    let always = "input()\ns = sum(abs(int(x)) for x in input().split())\nprint(s + (s == 4))";
    assert_suspicious(
        "--no-guard",
        &[
            ("a.py", PYTHON, json!([4, 5])),
            ("a.c", C, json!([5, 6])),
            ("a.py", always, json!(null)),
        ],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_line_is_suspicious_if_one_edit_to_it_passes() {
    let function = "class Solution:\n    def total(self, a):\n        s = 0\n        \
        for i in range(1, len(a)):\n            s += abs(a[i])\n        return s\n";
    let endless = "input()\na = input().split()\ns = i = 0\nwhile i < len(a):\n    \
        s += abs(int(a[i]))\n    i += 0\nprint(s)\n";
    // No one edit mends it, and every input fails.
    let hopeless = "input()\nprint(len(input()) * 1000 + 77)";
    assert_suspicious(
        "",
        &[
            ("a.py", PYTHON, json!([5])),
            ("a.c", C, json!([6])),
            ("a.py", function, json!([4])),
            ("a.py", endless, json!([6])),
            ("a.py", hopeless, json!(null)),
        ],
    );
}

/// Some of its edits do not compile, such as those that pass a sum by reference.
#[test]
#[ignore = "slow"]
#[cfg(target_os = "linux")]
fn edits_reach_the_tables_of_cpp() {
    let source = "#include <iostream>\nconst int SIGN[] = {1, 1};\n\
        void add(int &s, int x) { s += SIGN[x < 0] * x; }\n\
        int main() { int n, x, s = 0; std::cin >> n;\n\
        while (n--) { std::cin >> x; add(s, x); }\nstd::cout << s; }";
    assert_suspicious("", &[("a.cpp", source, json!([2]))]);
}

/// The traced run waits for a file that the test makes only once it has read the verdict.
#[test]
fn the_verdict_comes_before_the_lines_are_looked_for() {
    let Some(desk) = desk("a.py", "") else { return };
    let wait = format!(
        "import os, sys, time\nwhile sys.gettrace() and not os.path.exists({:?}): time.sleep(0.01)\n",
        desk.path("seen")
    );
    desk.write("a.py", wait + PYTHON);
    let mut check = desk.command("check . a.py --budget 0 --no-guard");
    let mut child = check.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().starts_with("Wrong answer"));
    desk.write("seen", "");
    assert_eq!(lines.filter(|line| line.starts_with("Suspicious")).count(), 1);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}
