//! Solution files run as people really write them.

use crate::support::{Desk, has_compiler_for, judge, solution};

pub(crate) fn all_pass(file: &str, shapes: &[&[(&str, &str)]]) {
    shapes.iter().for_each(|edits| drop(judge(file, edits, "--budget 0", "pass")));
}

#[test]
#[ignore = "slow"]
fn python() {
    all_pass(
        "cleaner.py",
        &[
            &[(
                "input = sys.stdin.readline",
                "import io, os\ninput = io.BytesIO(os.read(0, os.fstat(0).st_size)).readline",
            )],
            &[(
                "print(count)",
                "print(count, end=' \\r\\n'); print('log', file=sys.stderr); exit(0)",
            )],
            &[(
                "print(count)",
                "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.01), print(count))).start()",
            )],
            &[("print(count)", "out = open(1, 'w'); out.write(str(count))")],
        ],
    );
    all_pass(
        "sudoku.py",
        &[
            &[(
                "class Solution:\n    def isValidSudoku(self, ",
                "if True:\n    def is_valid_sudoku(",
            )],
            &[
                ("class Solution:", "class Validator(object):"),
                ("continue", "print(r, c); board[r][c] = None; continue"),
            ],
            &[(
                "return True",
                "return pow(2, 2, 3) == 1 < inf\n\nif __name__ == '__main__':\n    input()\nprint(input())",
            )],
        ],
    );
}

#[test]
#[ignore = "slow"]
fn cpp() {
    all_pass(
        "cleaner.cpp",
        &[&[
            ("#include <cstdio>", "#include \"stdafx.h\"\n#include <cstdio>"),
            ("    cin >> n", "    freopen(\"test.txt\", \"r\", stdin);\n    cin >> n"),
            ("exit(0)", "system(\"pause\"), exit(0)"),
            (
                "    if (room[r][c] == 0)",
                "    volatile char frame[20000]; frame[0] = 0;\n    if (room[r][c] == 0)",
            ),
        ]],
    );
    all_pass(
        "diagonal.cpp",
        &[
            &[
                ("class Solution {\npublic:", "#define line 1\nnamespace mine {"),
                ("int m =", "cout << string(\"c++23\").contains('c') << mt19937()(); int m ="),
            ],
            &[
                (
                    "class Solution {",
                    "#include <vector>\n#include <algorithm>\nusing std::vector, std::min, std::max;\nint set;\nclass Other {",
                ),
                ("int m =", "set++; int m ="),
            ],
        ],
    );
}

#[test]
fn what_the_judge_would_refuse_passes_with_a_warning() {
    let warnings = |file, edits| judge(file, edits, "", "pass")["warnings"].to_string();
    let files = "log = open('trace.txt', 'w')\nsys.stdin = open('route.txt')\ninput = sys";
    let edits = [("input = sys", files)];
    let found = warnings("cleaner.py", &edits);
    assert!(
        found == "null" || (found.contains("no route.txt") && !found.contains("trace")),
        "{found}"
    );
    let found = warnings("cleaner.java", &[("System.exit(0)", "Runtime.getRuntime().halt(0)")]);
    assert!(
        found == "null" || (found.contains("boj.simulation") && found.contains("Main")),
        "{found}"
    );
}

#[test]
fn what_the_judge_accepts_is_accepted() {
    let recursion = "def down(k): return k and down(k - 1)\n        down(len(mat))\n        m, n =";
    all_pass("diagonal.py", &[&[("m, n =", recursion)]]);
    all_pass(
        "cleaner.rs",
        &[&[(
            "[-m, 1, m, -1];",
            "[-m, 1, m, -1].into_iter().map(|&step| step).collect::<Vec<i32>>();",
        )]],
    );
}

#[test]
fn a_missing_return_is_explained_by_the_compiler() {
    if has_compiler_for("cpp") {
        let desk = Desk::new();
        let report = desk
            .write("a.cpp", solution("cleaner.cpp", &[("    return left;\n", "")]))
            .check("cleaner a.cpp --budget 0");
        let warnings = report["warnings"].to_string();
        assert_ne!(report["verdict"], "pass");
        assert!(warnings.contains("a.cpp:11:") && warnings.contains("-Wreturn-type"), "{report:#}");
    }
}

#[test]
fn java() {
    all_pass("cleaner.java", &[&[("Boj14503", "Boj_로봇청소기"), ("boj.simulation", "백준.구현")]]);
    all_pass(
        "diagonal.java",
        &[&[
            ("public class DiagonalTraverse {", "public class Q498 { class Solution {"),
            ("toArray();", "toArray(); }"),
        ]],
    );
    all_pass(
        "sudoku.java",
        &[&[
            ("public boolean", "private static boolean"),
            ("        return true", "System.out.println(seen); return true"),
        ]],
    );
}

#[test]
#[ignore = "slow"]
fn javascript() {
    all_pass(
        "cleaner.js",
        &[
            &[
                ("\"/dev/stdin\"", "0"),
                ("let count = 0;", "globalThis.count ??= 0;"),
                (
                    "console.log(count);",
                    "setTimeout(() => console.log(0), 5000); try { console.log(count); process.exit(); } finally { console.log(0); }",
                ),
            ],
            &[("\"/dev/stdin\"", "'./dev/stdin'")],
            &[("\"/dev/stdin\"", "__dirname + '/example.txt'")],
            &[("const text = require(\"fs\")", "import fs from 'fs';\nconst text = await fs")],
        ],
    );
    all_pass(
        "diagonal.js",
        &[
            &[
                ("var findDiagonalOrder = function (mat)", "const findDiagonalOrder = (mat) =>"),
                ("return order;", "console.log(m); return Int32Array.from(order);"),
            ],
            &[
                ("var findDiagonalOrder = function", "export default function findDiagonalOrder"),
                ("\n};", "\n}\nif (require.main === module) throw 1;"),
            ],
            &[
                ("var find", "import {\n  test,\n} from 'node:util';\nexports.find"),
                ("\n};", "\n};\nconst UP = 0;"),
                ("2 == 0", "2 == UP"),
                ("const run", "for (_ of mat);\n    const run"),
            ],
        ],
    );
}

#[test]
fn rust() {
    all_pass(
        "sudoku.rs",
        &[&[
            ("struct Solution;", "use crate::Solution;"),
            ("use std::collections::HashSet;", "#![deny(warnings)]"),
        ]],
    );
}

#[test]
#[ignore = "slow"]
fn korean_comments_in_any_encoding() {
    for (file, comment) in
        [("cleaner.py", "# coding: cp949\n# 로봇 청소기\n"), ("cleaner.java", "// 로봇 청소기\n")]
    {
        let text = (comment.to_owned() + &solution(file, &[])).replace('\n', "\r\n");
        let encodings = [
            encoding_rs::EUC_KR.encode(&text).0.into_owned(),
            format!("\u{feff}{text}").into_bytes(),
            solution(file, &[]).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ];
        for bytes in encodings.iter().filter(|_| has_compiler_for(file)) {
            let report =
                Desk::new().write(file, bytes).check(&format!("cleaner {file} --budget 0"));
            assert_eq!(report["verdict"], "pass", "{report:#}");
        }
    }
}

#[test]
fn korean_names_in_cp949_run_or_ask_for_utf_8() {
    let save = |file, edits| encoding_rs::EUC_KR.encode(&solution(file, edits)).0.into_owned();
    let desk = Desk::new();
    if has_compiler_for("java") {
        desk.write("a.java", save("cleaner.java", &[("Boj14503", "Boj_로봇청소기")]));
        assert_eq!(desk.check("cleaner a.java --budget 0")["verdict"], "pass");
    }
    if has_compiler_for("py") {
        desk.write("a.py", save("cleaner.py", &[("count", "개수")]));
        desk.run("check cleaner a.py").assert_refused("save it as UTF-8");
    }
}

#[test]
fn a_file_without_the_function_does_not_compile() {
    for file in ["sudoku.py", "sudoku.java"] {
        let report = judge(file, &[("isValidSudoku", "solve")], "", "compile-error");
        assert!(
            report.is_null()
                || report["stderr"].to_string().contains("no function named isValidSudoku")
        );
    }
}
