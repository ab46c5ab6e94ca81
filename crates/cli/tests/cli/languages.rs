//! Each language with its real compiler. `cargo xtask languages` runs the tests that are ignored.

use crate::check::right_and_wrong;
use crate::imports::assert_warns;
use crate::shapes::all_pass;
#[cfg(unix)]
use crate::support::{Desk, finish, has_compiler_for};
use crate::support::{judge, solution};

type Edit<'a> = (&'a str, &'a str);

/// The line of the file that holds the edit must be the one that is blamed.
#[track_caller]
fn assert_blames(file: &str, (old, new): Edit<'_>, verdict: &str) {
    let report = judge(file, &[(old, new)], "--time-limit 0.3", verdict);
    let line = solution(file, &[]).lines().position(|line| line.contains(old)).unwrap() + 1;
    assert!(report.is_null() || report["location"]["line"] == line, "{report:#}");
}

/// A program that turns right is followed to the first cell that it cleans out of turn.
#[track_caller]
fn assert_order_is_followed(file: &str) {
    let report = judge(file, &[("(d + 3)", "(d + 1)")], "", "wrong-answer turns-right");
    assert!(report.is_null() || report["difference"].is_object(), "{report:#}");
}

#[test]
fn c_go_and_typescript_pass_a_right_function() {
    for file in ["sudoku.c", "sudoku.go", "sudoku.ts"] {
        all_pass(file, &[&[]]);
    }
}

#[cfg(unix)]
#[test]
fn a_broken_kotlin_compiler_is_not_the_solutions_fault() {
    let desk = Desk::new();
    desk.write("a.kt", solution("cleaner.kt", &[]));
    if has_compiler_for("java") {
        finish(desk.command("check cleaner a.kt").env("GRIDJUDGE_KOTLINC", "false"), "")
            .assert_refused("failed on this machine");
    }
}

#[test]
#[ignore = "slow"]
fn c() {
    right_and_wrong("c");
    assert_order_is_followed("cleaner.c");
    assert_blames("diagonal.c", ("= mat[r][k - r]", "= mat[r][k - r + 1]"), "crash");
    assert_blames(
        "cleaner.c",
        ("int way = -1;", "int way = -1; for (volatile int i = 0;;) i = 1;"),
        "timeout",
    );
    assert_blames("sudoku.c", ("return false", "return nothing"), "compile-error");
    assert_warns(&judge("cleaner.c", &[("int main(void)", "void main()")], "", "pass"), "int main");
    all_pass("diagonal.c", &[&[("int* matColSize", "int columns"), ("matColSize[0]", "columns")]]);
    all_pass(
        "sudoku.c",
        &[
            &[
                ("char** board, int boardSize, int* boardColSize", "char board[9][9]"),
                ("boardSize", "9"),
                ("boardColSize[r]", "9"),
            ],
            &[("bool isValid", "typedef enum { false, true } bool;\nint y1;\nbool isValid")],
        ],
    );
}

#[test]
#[ignore = "slow"]
fn a_header_that_older_compilers_imply_is_supplied() {
    let edits =
        [("#include <iostream>\n", "#include <iostream>\nstd::array<uint8_t, 2> unused;\n")];
    assert_warns(&judge("cleaner.cpp", &edits, "", "pass"), "<cstdint>");
}

#[test]
#[ignore = "slow"]
fn go() {
    right_and_wrong("go");
    assert_order_is_followed("cleaner.go");
    assert_blames("diagonal.go", ("mat[r][k-r]", "mat[r][k-r+1]"), "crash");
    assert_blames(
        "cleaner.go",
        ("way := -1", "way := -1; for room[r][c] != 1 { room[r][c] ^= 4 }"),
        "timeout",
    );
    assert_blames("sudoku.go", ("return false", "return nothing"), "compile-error");
    assert_warns(
        &judge("cleaner.go", &[("package main", "package boj")], "", "pass"),
        "called main",
    );
    assert_blames("sudoku.go", ("byte) bool", "rune) bool"), "compile-error");
    let method = "//go:build ignore\n\ntype S struct{}\nfunc (s *S) find";
    all_pass("diagonal.go", &[&[("func find", method)]]);
    let local = "list := struct{ Size int }{}; sort.Ints([]int{list.Size}); m, n :=";
    all_pass("diagonal.go", &[&[("m, n :=", local), ("findDiagonalOrder", "FindDiagonalOrder")]]);
}

#[test]
#[ignore = "slow"]
fn typescript() {
    right_and_wrong("ts");
    assert_order_is_followed("cleaner.ts");
    assert_blames("cleaner.ts", ("let way = -1;", "let way = room[-1][0];"), "crash");
    assert_blames("sudoku.ts", ("return false;", "for (;;);"), "timeout");
    assert_blames("diagonal.ts", ("return order;", "return order +;"), "compile-error");
    let exported =
        [("order;\n}", "order;\n}\nexport { findDiagonalOrder };"), ("[k - r]", "[-1][0]")];
    assert_eq!(judge("diagonal.ts", &exported, "", "crash")["location"]["line"], 5);
    all_pass(
        "diagonal.ts",
        &[&[("function", "enum Way { Up }\nexport function"), ("== 0", "== Way.Up")]],
    );
    let namespace = [("function", "namespace A { export function"), ("order;\n", "order; }")];
    all_pass("diagonal.ts", &[&namespace]);
    let text = "if (`a\n\n  ${m}\n`.split(`\n`).length != 4) throw 1 as string; return order;";
    all_pass(
        "diagonal.ts",
        &[&[("function find", "export default function find"), ("return order;", text)]],
    );
    all_pass(
        "cleaner.ts",
        &[&[("= fs.read", "= await fs.read")], &[("import *", "#!/usr/bin/env ts-node\nimport *")]],
    );
}

#[test]
#[ignore = "slow"]
fn kotlin() {
    right_and_wrong("kt");
    assert_order_is_followed("cleaner.kt");
    assert_blames("diagonal.kt", ("mat[r][k - r]", "mat[r][k - r + 1]"), "crash");
    assert_blames("cleaner.kt", ("room[r][c] = 2", "while (n > 0) room[r][c] = 2"), "timeout");
    let class = "data class Cell(val r: Int)\nclass `498 Diagonal` { companion object {";
    let old = "\"A\".toLowerCase(); order.peek(); ArrayDeque<Int>().removeFirstOrNull(); return order.toIntArray() }";
    all_pass(
        "diagonal.kt",
        &[&[("order = LinkedList<Int>()", "order: Queue<Int> = ArrayDeque()")]],
    );
    all_pass("diagonal.kt", &[&[("class Solution {", class), ("return order.toIntArray()", old)]]);
    let main = "object Main { @JvmStatic fun main(args: Array<String>) {";
    all_pass(
        "cleaner.kt",
        &[&[
            ("fun main() {", main),
            ("println(count)", "print(count); kotlin.system.exitProcess(0) }"),
        ]],
    );
}

#[test]
#[ignore = "slow"]
fn swift() {
    if !crate::support::has_compiler_for("swift") {
        return;
    }
    right_and_wrong("swift");
    assert_order_is_followed("cleaner.swift");
    assert_blames("diagonal.swift", ("[k - $0]", "[k - $0 + 1]"), "crash");
    assert_blames("sudoku.swift", ("return false", "return Bool(\"no\")!"), "crash");
    let report = judge("diagonal.swift", &[("[k - $0]", "[k - $0 + 1]")], "", "crash");
    assert!(report["stderr"].to_string().contains("Index out of range"), "{report:#}");
    let spin = "while room[r][c] != 1 { room[r][c] ^= 4 }";
    assert_blames("cleaner.swift", ("room[r][c] = 2", spin), "timeout");
    assert_blames("sudoku.swift", ("return false", "return nothing"), "compile-error");
    all_pass(
        "diagonal.swift",
        &[
            &[("class Solution", "import UIKit\nenum Solution"), ("func", "static func")],
            &[("class Solution", "struct Zigzag"), ("_ mat", "of mat")],
        ],
    );
    let main = "@main struct Main { static func main() {\nlet (size";
    all_pass("cleaner.swift", &[&[("let (size", main), ("print(count)", "print(count) } }")]]);
}

#[test]
#[ignore = "slow"]
fn python_2() {
    let check = |file, edits: &[Edit<'_>], wrong: Edit<'_>, mistake| {
        assert_eq!(judge(file, edits, "", "pass")["language"], "Python 2");
        judge(file, &[edits, &[wrong]].concat(), "", &format!("wrong-answer {mistake}"));
    };
    check(
        "cleaner.py",
        &[("print(count)", "print count # 개수")],
        ("(d + 3)", "(d + 1)"),
        "turns-right",
    );
    let warp = [("input()", "raw_input()"), ("print(f\"#{t} {best}\")", "print '#%d' % t, best")];
    check("warp-robot.py", &warp, (" and d == first", ""), "stops-at-start-any-heading");
    let diagonal = [(": List[List[int]]) -> List[int]", ")"), ("range", "xrange")];
    check("diagonal.py", &diagonal, ("k % 2 == 0", "k % 2 == 1"), "starts-downward");
    check("sudoku_2.py", &[], (" * 3 + ", " + "), "wrong-box-index");
    // Without the template, nothing says that `/` floors.
    judge("sudoku_2.py", &[("(object)", ""), ("r, 9 + c", "r")], "", "wrong-answer");
    let lazy = judge("cleaner.py", &[("list(map(", "(map(")], "", "crash");
    assert!(lazy.to_string().contains("--lang python2"), "{lazy:#}");
    assert_blames("sudoku_2.py", ("return False", "print r; return board[9]"), "crash");
    assert_blames("sudoku_2.py", ("return False", "while xrange(1): pass"), "timeout");
}

#[test]
#[ignore = "slow"]
fn pypy() {
    if !crate::support::require("PyPy", which::which("pypy3").is_ok()) {
        return;
    }
    let edits = [("import sys", "import sys, __pypy__")];
    assert_eq!(judge("cleaner.py", &edits, "", "pass")["language"], "PyPy");
    let slow = "if len(mat) > 30 and not hasattr(sys, 'pypy_version_info'): __import__('time').sleep(9)\n        m, n =";
    judge("diagonal.py", &[("m, n =", slow)], "--time-limit 1", "timeout");
    judge("diagonal.py", &[("m, n =", slow)], "--time-limit 1 --lang pypy", "pass");
}

/// As on macOS, where nothing can be linked statically either.
#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn clang_with_libcxx() {
    use std::os::unix::fs::PermissionsExt;

    if !crate::support::require("clang", which::which("clang++").is_ok()) {
        return;
    }
    let desk = Desk::new();
    let script =
        "#!/bin/sh\ncase \"$*\" in *-static*) exit 1;; esac\nexec clang++ -stdlib=libc++ \"$@\"";
    desk.write("apple", script);
    std::fs::set_permissions(desk.path("apple"), PermissionsExt::from_mode(0o755)).unwrap();
    let extensions = "mt19937 random_numbers(chrono::steady_clock::now().time_since_epoch().count());\n\
        int common = __gcd(6, 4) + std::__lg(8);\n\
        char narrowed[] = {common};";
    let program = format!(
        "#include <bits/stdc++.h>\nusing namespace std;\nstatic_assert(__cplusplus == 201703L);\n{extensions}\n"
    );
    for (file, opening) in
        [("cleaner.cpp", &*program), ("diagonal.cpp", extensions), ("sudoku.cpp", "")]
    {
        desk.write(file, format!("{opening}\n{}", solution(file, &[])));
        let mut command =
            desk.command(&format!("check {} {file} --budget 0 --json", file.replace(".cpp", "")));
        let out = finish(command.env("GRIDJUDGE_CXX", desk.path("apple")), "").success();
        assert_eq!(serde_json::from_str::<serde_json::Value>(&out).unwrap()["complete"], true);
    }
}
