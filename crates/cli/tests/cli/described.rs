//! `check` on a problem that a `.problem` file describes.

use std::fs;

use serde_json::json;

use crate::support::{Desk, has_compiler_for};

const SUM: &str = "N\na[N]\n\n1 <= N <= 2000\n-9 <= a <= 9\n";
const READ: &str = "n = int(input())\na = list(map(int, input().split()))\n";
const LIST: &str =
    "function doubled(int nums[n], int k) -> int[]\n\n0 <= n <= 20\n0 <= nums, k <= 9\n";

/// A folder with the description `a.problem`, and a right `brute.py`.
fn desk(description: &str) -> Option<Desk> {
    let desk = Desk::new();
    let brute = match description.starts_with("function") {
        true => function("return [k * x for x in nums]"),
        false => program("print(sum(a))"),
    };
    desk.write("a.problem", description).write("brute.py", brute);
    has_compiler_for("py").then_some(desk)
}

fn program(lines: &str) -> String {
    format!("{READ}{lines}\n")
}

fn function(line: &str) -> String {
    format!(
        "class Solution:\n    def doubled(self, nums: List[int], k: int) -> List[int]:\n        {line}\n"
    )
}

#[test]
fn a_wrong_answer_is_shrunk_marked_and_repeatable() {
    let Some(desk) = desk(SUM) else { return };
    desk.write("a.py", program("print(sum(x for x in a if x != -7))"));
    let report = desk.check("a.problem a.py --reference brute.py --out saved --html a.html");
    let found = ["verdict", "input", "expected", "actual"].map(|key| report[key].as_str().unwrap());
    assert_eq!(found, ["wrong-answer", "1\n-7\n", "-7", "0"]);
    assert_eq!(report["difference"], json!({"index": 0, "expected": "-7", "actual": "0"}));
    assert_eq!(desk.read("saved/counterexample-1.in"), "1\n-7\n");
    assert!(report["repeat"].as_str().unwrap().contains("--replay=1/-7"), "{report:#}");

    assert_eq!(desk.check(". a.py")["cases"], 1, "the counterexample is tried first");
    let text = desk.run("check . a.py").out;
    assert!(text.contains("statement"), "{text}");
}

#[test]
fn a_slow_reference_is_compared_as_far_as_it_goes() {
    let Some(desk) = desk(SUM) else { return };
    desk.write("brute.py", program("f = lambda: f()\nprint(sum(a) if n < 9 else f())"));
    desk.write("a.py", program("print(sum(a))"));
    let text = desk.run("check . a.py --budget 0").success();
    assert!(text.contains("compared up to N = 8; ran to N = 2,000"), "{text}");

    desk.write("deep.py", program("f = lambda i: a[i] + f(i + 1) if i < n else 0\nprint(f(0))"));
    let report = desk.check(". deep.py --budget 0");
    assert_eq!(
        (&report["verdict"], &report["expected"]),
        (&json!("crash"), &json!(null)),
        "{report:#}"
    );
}

#[test]
fn a_broken_reference_blames_nobody() {
    let Some(desk) = desk(SUM) else { return };
    desk.write("a.py", program("print(sum(a))"));
    for (lines, words) in [
        ("print(sum(a) // a[0] * a[0])", "crashed"),
        ("print(sum(a) + __import__('random').random())", "vary"),
        ("f = lambda: f()\nf()", "tiny input"),
        ("print(", "does not compile"),
        ("", "prints nothing"),
    ] {
        desk.write("brute.py", program(lines)).run("check . a.py").assert_refused(words);
    }
    desk.write("brute.py", program("print(max(a))"))
        .write("1.in", "2\n1 2\n")
        .write("1.out", "3\n");
    desk.run("check . a.py").assert_refused("fails the sample");
    desk.write("1.ans", "2\n").run("check . a.py").assert_refused("remove one");
    desk.write("1.in", "2\n1 20\n").run("check . a.py").assert_refused("-9 <= a <= 9");
    desk.run("check a.problem a.py").assert_refused("--reference");
    desk.write("a.problem", "N\n\n1 <= M <= 9\n").run("check . a.py").assert_refused("^");
}

#[test]
fn the_references_answers_are_kept_until_it_changes() {
    let Some(desk) = desk("N\n\n1 <= N <= 30\n") else { return };
    let log = format!("open({:?}, 'a').write('.')\nprint(input())\n", desk.path("log"));
    desk.write("brute.py", &log).write("a.py", "print(input())");
    let runs = || {
        desk.write("log", "").run("check . a.py --budget 0 --no-guard").success();
        desk.read("log").len()
    };
    assert_eq!([runs(), runs()], [30, 0]);
    desk.write("brute.py", log + "# Changed.\n");
    assert_eq!(runs(), 30);
}

#[test]
#[ignore = "slow"]
fn a_slow_solution_gets_its_times_and_a_saved_input() {
    let Some(desk) = desk(&SUM.replace("2000", "10^5")) else { return };
    desk.write("a.py", program("print([sum(a[:i + 1]) for i in range(n)][-1])"));
    let ran = desk.run("check . a.py --time-limit 0.5");
    let saved = fs::read_dir(desk.path("cache/inputs")).unwrap().next().unwrap().unwrap().path();
    let is_told = ran.out.starts_with("Timeout") && ran.out.contains(&*saved.to_string_lossy());
    assert!(ran.status == 1 && is_told && ran.out.len() < 3000, "{ran:?}");
}

#[test]
fn rules_shows_how_a_description_was_understood() {
    let text = Desk::new().write("a.problem", SUM).run("rules a.problem").success();
    assert!(text.contains("2,000") && text.contains("Example 3:"), "{text}");
}

#[test]
fn a_function_is_compared_by_value_and_in_sequence() {
    let Some(desk) = desk(LIST) else { return };
    for (line, verdict, input) in [
        ("return [k * x for x in sorted(nums)]", "wrong-answer", "[1,0]\n1\n"),
        ("return [str(k * x) for x in nums]", "wrong-answer", "[0]\n0\n"),
        ("return [k * x + 0 // x for x in nums]", "crash", "[0]\n0\n"),
    ] {
        let report = desk.write("a.py", function(line)).check(". a.py --no-cache");
        assert_eq!((&report["verdict"], &report["input"]), (&json!(verdict), &json!(input)));
    }
    let leaks =
        function("out += [k * x for x in nums]; return out").replace(": int)", ": int, out=[])");
    let report = desk.write("a.py", leaks).check(". a.py");
    assert_eq!(report["mistake"], "state-kept-between-cases", "{report:#}");
    assert_eq!(report["input"], "[0]\n0\n[]\n0\n");
}

#[test]
fn a_case_is_read_as_leetcode_shows_it() {
    let Some(desk) = desk(LIST) else { return };
    desk.write("a.py", function("return [] if nums[:3] == [3, 1, 4] else [k * x for x in nums]"));
    for text in ["[3,1,4,1]\n5\n", "Input: nums = [3, 1, 4, 1], k = 5\n"] {
        let report = desk.write("case", text).check(". a.py --case case --no-cache");
        assert_eq!((&report["cases"], &report["input"]), (&json!(1), &json!("[3,1,4]\n0\n")));
    }
}

#[test]
fn a_functions_own_signature_is_used() {
    let Some(desk) = desk(LIST) else { return };
    desk.write("a.py", function("return nums").replace(", k: int", ""));
    let ran = desk.run("check . a.py");
    ran.assert_refused("doubled(int[] nums, int k) -> int[]");
    ran.assert_refused("nums: List[int]) -> List[int]");

    let ran = desk.run("check brute.py");
    ran.assert_refused("needs a description");
    assert!(ran.out.contains("function doubled(int nums[n], int k) -> int[]"), "{ran:?}");

    let design =
        "class Stack:\n    def push(self, x: int) -> None: ...\n    def pop(self) -> int: ...\n";
    desk.write("b.py", design).run("check . b.py").assert_refused("design problem");
}

#[test]
fn a_long_right_answer_is_not_too_much_output() {
    let Some(desk) = desk("N\n\n1 <= N <= 2\n") else { return };
    let long = "print('x' * 10_000_000 * int(input()))";
    desk.write("brute.py", long).write("a.py", long);
    assert_eq!(desk.check(". a.py --budget 0")["compared"], 2);
}

#[test]
fn the_upper_limit_is_run_though_the_reference_stops_far_below_it() {
    let Some(desk) = desk("N\n\n1 <= N <= 10^9\n") else { return };
    desk.write("brute.py", "f = lambda n: n and 1 + f(n - 1)\nprint(f(int(input())))");
    let report = desk
        .write("a.py", "n = int(input())\nassert n < 10**9\nprint(n)")
        .check(". a.py --budget 0");
    assert_eq!(report["input"], "1000000000\n");
}
