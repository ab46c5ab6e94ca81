//! `check` shows the solution's own order, line and prints.

use serde_json::{Value, json};

use crate::support::{Desk, has_compiler_for, judge, solution};

type Edits = &'static [(&'static str, &'static str)];

const TURNS_RIGHT: Edits = &[("(d + 3)", "(d + 1)")];

/// The report points at the line that holds these words, and quotes it.
#[track_caller]
fn assert_points_at(report: &Value, file: &str, edits: Edits, words: &str) {
    let text = solution(file, edits);
    let (line, text) = (1..).zip(text.lines()).find(|(_, text)| text.contains(words)).unwrap();
    assert!(
        report.is_null() || report["location"] == json!({"line": line, "text": text}),
        "{file}: {report:#}"
    );
}

/// The text report on an edited Python solution, as one line.
fn text(file: &str, edits: Edits) -> Option<String> {
    let (desk, problem) = (Desk::new(), file.split(['.', '_']).next().unwrap());
    desk.write(file, solution(file, edits));
    let run = || desk.run(&format!("check {problem} {file} --budget 0 --seed 1")).out;
    has_compiler_for(file).then(|| run().split_whitespace().collect::<Vec<_>>().join(" "))
}

#[test]
#[ignore = "slow"]
fn a_cleaners_own_order_is_recovered_in_any_style() {
    for (file, words) in [
        ("cleaner_set.py", "seen.add"),
        ("cleaner_padded.py", "= 2, count"),
        ("cleaner_thread.py", "seen[nx][ny] = True"),
        ("cleaner.js", "= 2)"),
        ("cleaner.java", "= 2;"),
        ("cleaner.cpp", "= 2,"),
        ("cleaner.rs", "= 2;"),
    ] {
        let report = judge(file, TURNS_RIGHT, "", "wrong-answer turns-right");
        assert_points_at(&report, file, TURNS_RIGHT, words);
        if !report.is_null() {
            assert_eq!(
                report["input"],
                "5 4\n2 2 0\n1 1 1 1\n1 0 0 1\n1 0 0 1\n1 0 1 1\n1 1 1 1\n"
            );
            assert_eq!(
                report["difference"],
                json!({"index": 2, "expected": [3, 1], "actual": [1, 1]})
            );
        }
    }
}

#[test]
fn a_run_that_ends_too_soon_has_the_line_that_ended_it() {
    let rows: &[(_, Edits, _)] = &[
        ("cleaner.py", &[("== 1:\n           ", "== 1 or d == 1:")], "or d == 1"),
        ("cleaner.java", &[("== 1) {", "== 1 || d == 1) {")], "System.exit"),
    ];
    for &(file, edits, words) in rows {
        assert_points_at(&judge(file, edits, "", "wrong-answer"), file, edits, words);
    }
}

#[test]
fn a_start_that_is_counted_without_a_mark_may_be_marked_later() {
    let edits = &[("visited[x][y] = True", "pass")];
    let report = judge("cleaner_thread.py", edits, "", "wrong-answer");
    assert_points_at(&report, "cleaner_thread.py", edits, "seen[nx][ny] = True");
    let again = json!({"index": 2, "expected": null, "actual": [2, 1]});
    assert!(report.is_null() || report["difference"] == again, "{report:#}");
}

#[test]
fn writes_that_are_not_the_order_of_cleaning_are_not_shown() {
    // It marks where no rewriting sees it, and then lists the right cells in reading order.
    let edits = [
        ("(d + 3)", "(d + 1)"),
        ("seen.add((r, c))", "seen = seen | {(r, c)}"),
        (
            "print(len(seen))",
            "done = []\nfor cell in sorted(seen): done.append(cell)\nprint(len(done))",
        ),
    ];
    let report = judge("cleaner_set.py", &edits, "", "wrong-answer turns-right");
    assert!(report["difference"].is_null() && report["location"].is_null(), "{report:#}");
}

#[test]
fn crashes_hangs_and_compile_errors_have_their_line() {
    let rows: &[(_, Edits, _, _)] = &[
        ("cleaner.py", &[("count += 1", "count += room[9][0]")], "crash", "room[9]"),
        ("cleaner.py", &[("count += 1", "while True: pass")], "timeout", ": pass"),
        ("sudoku.py", &[("return True", "return print()")], "wrong-answer", "return print"),
        ("cleaner.py", &[("count += 1", "count +=")], "compile-error", "count +="),
        ("cleaner.py", &[("count += 1", "sys.exit(1)")], "crash", "sys.exit"),
        (
            "sudoku.py",
            &[("self, board", "board"), ("class ", "# isValidSudoku(b)\nclass ")],
            "crash",
            "def isValidSudoku",
        ),
        ("cleaner.java", &[("count++;\n        }", "count++;")], "compile-error", "void main"),
        ("cleaner.java", &[("count++;", "count++; }")], "compile-error", "int i = 0"),
        ("cleaner_thread.py", &[("print(1 +", "print([][1] +")], "wrong-answer", "[][1]"),
        ("cleaner_thread.py", &[("print(1 +", "print(9); print([][1] +")], "wrong-answer", "[][1]"),
        ("sudoku.js", &[("return true", "return board[9][0]")], "crash", "board[9]"),
        ("sudoku.js", &[("return true", "for (;;);")], "timeout", "(;;)"),
        ("sudoku.java", &[("return true", "return board[9][0] > 0")], "crash", "board[9]"),
        ("sudoku.java", &[("return true", "for (;;) seen.clear()")], "timeout", "(;;)"),
        ("sudoku.cpp", &[("return true;", "if (true) { return true;")], "compile-error", "class"),
        ("cleaner.cpp", &[("exit(0);", "abort();")], "crash", "abort()"),
        (
            "cleaner.rs",
            &[("at -= steps[d];", "loop { std::hint::black_box(d); }")],
            "timeout",
            "loop",
        ),
    ];
    for &(file, edits, verdict, words) in rows {
        let flags = if verdict == "timeout" { "--time-limit 0.2" } else { "" };
        let report = judge(file, edits, flags, verdict);
        assert_points_at(&report, file, edits, words);
        let stderr = report["stderr"].as_str().unwrap_or_default();
        assert!(!stderr.to_lowercase().contains("call."), "{stderr}");
    }
}

#[test]
fn a_list_is_compared_value_by_value_beside_its_prints() {
    let edits =
        [("k % 2 == 0", "k in (0, 4)"), ("        groups =", "        print(m, n); groups =")];
    let report = judge("diagonal.py", &edits, "", "wrong-answer");
    if !report.is_null() {
        assert_eq!(report["input"], "[[1,2,3],[4,5,6]]\n");
        assert_eq!(report["difference"], json!({"index": 3, "expected": 5, "actual": 3}));
        assert_eq!(report["prints"], "2 3");
    }
}

#[test]
fn the_text_says_what_it_did() {
    let rows: &[(_, Edits, _)] = &[
        (
            "cleaner.py",
            &[("print(count)", "sys.stderr.write('again\\n' * 5000)")],
            "Its stderr: again [that line 4999 more times]",
        ),
        ("cleaner.py", &[("print(count)", "")], "It prints nothing"),
        (
            "cleaner.py",
            &[("print(count)", "open('output.txt', 'w').write('1')")],
            "writes to output.txt",
        ),
        ("cleaner.py", &[("n, m =", "int(input())\nn, m =")], "expects a case count"),
        (
            "cleaner.py",
            &[("print(count)", "print('own words', file=sys.stderr); print(min(count, 2))")],
            "Its stderr: own words It marks the same cells as the rules",
        ),
        (
            "sudoku.py",
            &[("        return True", "            if r == 7: return True\n        return True")],
            "It returned at sudoku.py:15: 15 | if r == 7: return True",
        ),
        (
            "warp-robot.py",
            &[("range(6, 11)", "range(6, 10)")],
            "The failure goes away if the pair (",
        ),
    ];
    for &(file, edits, words) in rows {
        let text = text(file, edits);
        assert!(text.as_ref().is_none_or(|text| text.contains(words)), "{words}: {text:?}");
    }
}
