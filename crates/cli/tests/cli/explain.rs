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

/// The text report on an edited Python solution, as one line. Unguarded, it has no search for edits.
fn text(file: &str, edits: Edits) -> Option<String> {
    let (desk, problem) = (Desk::new(), file.split(['.', '_']).next().unwrap());
    desk.write(file, solution(file, edits));
    let run = || desk.run(&format!("check {problem} {file} --budget 0 --seed 1 --no-guard")).out;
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
#[ignore = "slow"]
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
            "Error output: again [that line 4999 more times]",
        ),
        ("cleaner.py", &[("print(count)", "")], "Your program prints nothing"),
        (
            "cleaner.py",
            &[("print(count)", "open('output.txt', 'w').write('1')")],
            "writes to output.txt",
        ),
        ("cleaner.py", &[("n, m =", "int(input())\nn, m =")], "expects a case count"),
        (
            "cleaner.py",
            &[("print(count)", "print('own words', file=sys.stderr); print(min(count, 2))")],
            "marks the right cells in the right order (3 in all), yet answers 2. Error output: own",
        ),
        (
            "sudoku.py",
            &[("        return True", "            if r == 7: return True\n        return True")],
            "Your function returned at sudoku.py:15: 15 | if r == 7: return True",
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

/// A text report as one line. Every failure must end with a next step.
fn one_line(desk: &Desk, arguments: &str) -> String {
    let ran = desk.run(&format!("check {arguments} --budget 0 --seed 1"));
    assert!(ran.status == 1 && ran.out.contains("\nNext: "), "{ran:?}");
    ran.out.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each row has a problem, a file, words that its report has, and words that it must lack.
fn assert_not_misled(rows: &[[&str; 4]]) {
    for &[problem, file, has, lacks] in rows.iter().filter(|row| has_compiler_for(row[1])) {
        let desk = Desk::new();
        desk.write(file, solution(&format!("misleading/{file}"), &[]));
        let text = one_line(&desk, &format!("{problem} {file}"));
        assert!(text.contains(has) && !text.contains(lacks), "{file}: {text}");
    }
}

#[test]
fn a_guess_is_not_stated() {
    assert_not_misled(&[
        ["cleaner", "answer_inside_trace.py", "in the form", "right order"],
        ["diagonal", "drops_a_sign.py", "value is 1, but it should be -1", "1 from"],
        ["cleaner", "never_moves_back.py", "never ends on this input", "after 2 s"],
        ["cleaner", "break_of_a_switch.c", "stops after 2 cells", "| break"],
    ]);
}

#[test]
#[ignore = "slow"]
fn compiled_and_slow_failures_mislead_nobody() {
    assert_not_misled(&[
        ["cleaner", "prints_and_loops.c", "debugging print", "right answer among"],
        ["diagonal", "size_never_set.c", "never sets *returnSize", "Valgrind"],
        ["sudoku", "method_with_self.rs", "self", "24 |"],
        ["cleaner", "negative_index.cpp", "index -1 out of bounds", "Valgrind"],
        ["warp-robot", "stale_list.cpp", "share a run", "Case 1 fails"],
        ["cleaner", "recursive_then_exit.py", "recursion-too-deep", "too slow"],
    ]);
}

#[test]
fn a_crash_shows_its_variables() {
    let rows: &[(_, Edits, _)] = &[
        ("cleaner.py", &[("count += 1", "count += room[n][0]")], json!({"n": "3", "count": "0"})),
        ("sudoku.py", &[("return True", "return [board[k] for k in (1, 9)]")], json!({"k": "9"})),
        ("sudoku.js", &[("return true", "let k = 9; return board[k][0]")], json!({"k": "9"})),
    ];
    for (file, edits, variables) in rows {
        let report = judge(file, edits, "", "crash");
        for (name, value) in variables.as_object().unwrap() {
            assert!(report.is_null() || report["variables"][name] == *value, "{report:#}");
        }
    }
}

/// The report on a program that should print the numbers from 1 to N.
fn counting(source: &str, flags: &str) -> Option<String> {
    let desk = Desk::new();
    desk.write("count.problem", "N\n\n3 <= N <= 9\n").write("a.py", source);
    desk.write("right.py", "print(*range(1, int(input()) + 1))");
    let arguments = format!("count.problem a.py --reference right.py {flags}");
    has_compiler_for("py").then(|| one_line(&desk, &arguments))
}

#[test]
#[cfg(unix)]
fn a_loop_is_called_endless_only_if_its_whole_state_repeats() {
    for (body, words, is_endless) in [
        ("while n > 0: n = n % 2 + 2", "n = 3 (same each round)", true),
        ("while n > 0: n += 1", "(kept growing)", false),
        ("k, a = 0, []\nwhile n > 0: k += n; a.append(n)", "n = 3 (same each round)", true),
        ("k = 0\nwhile n > 0 <= k: k += n", "(kept growing)", false),
        ("k = 0\nfar = lambda: k > 10**12\nwhile not far(): k += n", "(kept growing)", false),
        ("a = b = []\nwhile len(b) < 10**9: a.append(n)", "(kept growing)", false),
        ("import random\nwhile random.random() * n > 1e-15: pass", "going round the loop", false),
        ("g = (i for i in range(10**12))\nwhile next(g) >= 0: pass", "going round the loop", false),
        ("import itertools\nfor x in itertools.repeat(n, 10**12): pass", "x = 3", false),
    ] {
        let source = format!("n = int(input())\n{body}\n");
        let Some(text) = counting(&source, "--time-limit 0.4 --no-guard") else { return };
        assert!(text.contains(words) && text.contains("never ends") == is_endless, "{text}");
    }
}

#[test]
fn any_problem_has_its_difference_marked_and_extra_text_noticed() {
    for (source, words, is_extra) in [
        ("print(1, 7, *range(3, int(input()) + 1))", "Actual: 1 7 3 ^ The first difference", false),
        ("print(*range(1, int(input('N? ')) + 1))", "Remove prompts", true),
        ("print(*range(1, max(int(input()), 4) + 1))", "expected nothing more, but got `4`", false),
    ] {
        let Some(text) = counting(source, "") else { return };
        assert!(text.contains(words) && text.contains("other text") == is_extra, "{text}");
        assert!(text.contains("against the statement") && text.contains("run with Py"), "{text}");
    }
}

#[test]
#[ignore = "slow"]
#[cfg(target_os = "linux")]
fn memory_that_was_never_set_is_named() {
    if crate::support::require("Valgrind", which::which("valgrind").is_ok()) {
        let source = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n\
            int *volatile count = malloc(4);\nprintf(\"%d\", *count + 5);\n}\n";
        let text = one_line(Desk::new().write("a.c", source), "cleaner a.c");
        assert!(text.contains("never set. It was made on line 4"), "{text}");
        assert!(text.contains("That happened at a.c:5"), "{text}");
    }
}

/// The report on a program that should print the sum of each test case's numbers.
fn summing(file: &str, source: &str, limits: &str) -> Option<String> {
    let desk = Desk::new();
    let right = "for _ in range(int(input())): input(); print(sum(map(int, input().split())))";
    desk.write("sum.problem", format!("T\nT times:\n  n\n  a[n]\n\n{limits}"));
    desk.write("brute.py", right).write(file, source);
    (has_compiler_for("py") && has_compiler_for(file))
        .then(|| one_line(&desk, &format!(". {file} --no-guard")))
}

#[test]
fn state_that_is_kept_between_the_test_cases_of_one_input_is_named() {
    let start = "s = 0\nfor _ in range(int(input())):\n    input()\n";
    for (body, is_kept) in [
        ("s += sum(map(int, input().split())); print(s)", true),
        ("print(sum(map(int, input().split())), end='')", false),
        ("print(max(map(int, input().split())))", false),
    ] {
        let source = format!("{start}    {body}");
        let Some(text) = summing("a.py", &source, "1 <= T, n, a <= 3") else { return };
        assert_eq!(text.contains("state-kept-between-cases"), is_kept, "{text}");
    }
}

/// Each block adds to the last, so a program that resets is wrong, and keeps nothing.
#[test]
fn blocks_that_depend_on_each_other_are_no_test_cases() {
    let (desk, start) = (Desk::new(), "s = 0\nfor _ in range(int(input())): input(); ");
    desk.write("sum.problem", "T\nT times:\n  n\n  a[n]\n\n1 <= T, n, a <= 3");
    desk.write("brute.py", format!("{start}s += sum(map(int, input().split())); print(s)"));
    desk.write("a.py", format!("{start}print(sum(map(int, input().split())))"));
    assert!(!has_compiler_for("py") || desk.check(". a.py --no-guard")["mistake"].is_null());
}

#[test]
fn a_case_count_is_said_to_be_expected_only_if_it_mends_varied_inputs() {
    let desk = Desk::new();
    desk.write("sum.problem", "N\na[N]\n\n1 <= N <= 100\n1 <= a <= 10^9");
    desk.write("brute.py", "input(); print(sum(map(int, input().split())))");
    for (start, total, is_expected) in [("", "max", false), ("input(); ", "sum", true)] {
        desk.write("a.py", format!("{start}input(); print({total}(map(int, input().split())))"));
        if has_compiler_for("py") {
            let text = one_line(&desk, ". a.py --no-guard");
            assert_eq!(text.contains("expects a case count"), is_expected, "{text}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_slow_loop_that_reads_equal_lines_is_not_endless() {
    let reader = "import sys\nout = []\nwhile True:\n    try: n = int(next(sys.stdin))\n    \
        except StopIteration: break\n    out.append(sum(range(1500000)) and n)\nprint(*out)";
    if has_compiler_for("py") {
        let desk = Desk::new();
        desk.write("brute.py", "print(open(0).read())").write("a.py", reader);
        desk.write("1.in", "1\n").write("1.out", "1\n");
        desk.write("2.in", "1\n".repeat(60)).write("2.out", "1\n".repeat(60));
        assert_eq!(desk.check(". a.py")["verdict"], "pass");
    }
}

#[test]
fn a_missing_line_break_and_a_fault_of_large_numbers_get_their_own_advice() {
    let start = "for _ in range(int(input())): input(); s = sum(map(int, input().split())); ";
    for (end, words) in [("print(s, end='')", "line breaks"), ("print(s % 999983)", "a modulus")] {
        let limits = "1 <= T, n <= 3\n1 <= a <= 10^9";
        let Some(text) = summing("a.py", &format!("{start}{end}"), limits) else { return };
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn an_answer_that_is_cut_to_32_bits_is_named() {
    for (answer, is_cut) in [("(s + 2**31) % 2**32 - 2**31", true), ("min(s, 2**31 - 1)", false)] {
        let source =
            format!("input(); input(); s = sum(map(int, input().split())); print({answer})");
        let limits = "1 <= T <= 1\n1 <= n <= 3\n1 <= a <= 10^9";
        let Some(text) = summing("a.py", &source, limits) else { return };
        assert_eq!(text.contains("does not fit in 32 bits"), is_cut, "{text}");
    }
}

#[test]
#[ignore = "slow"]
fn only_an_input_far_below_the_limits_points_to_an_endless_loop() {
    let source = "for _ in range(int(input())):\n    n = int(input())\n    \
        print(sum(map(int, input().split())))\n    while n > 1: n += 1";
    for (max, words) in [(1000, "still running after 2.3 s"), (9, "more than the limit of 2.3 s")] {
        let limits = format!("1 <= T, a <= 3\n1 <= n <= {max}\ntime 0.1 s");
        let Some(text) = summing("a.py", source, &limits) else { return };
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn java_shows_the_variables_that_its_line_reads() {
    let source = "public class Main { public static void main(String[] words) {\n\
        int[] a = {4, 5}; String name = \"\\\"\"; long sum = 0;\n\
        for (int i = 0; i <= 2; i++) sum += a[i] + name.length();\n} }";
    let Some(text) = summing("Main.java", source, "1 <= T, n, a <= 3") else { return };
    assert!(text.contains(r#"Values there: i = 2 sum = 11 a = [4, 5] name = """ "#), "{text}");
}
