//! Files that need more than their own text: another runtime, a library, or a neighbour.

use std::fs;

use serde_json::Value;

use crate::support::{Desk, finish, has_compiler_for, judge, solution};

#[track_caller]
pub(crate) fn assert_warns(report: &Value, words: &str) {
    assert!(report.is_null() || report["warnings"].to_string().contains(words), "{report:#}");
}

#[test]
fn without_python_2_a_file_that_needs_it_gets_no_verdict() {
    if has_compiler_for("py") {
        let desk = Desk::new();
        desk.write("a.py", solution("sudoku_2.py", &[]));
        let check = |flags| {
            let mut command = desk.command(&format!("check sudoku a.py --budget 0 {flags}"));
            finish(command.env("GRIDJUDGE_PYTHON2", "nothing"), "")
        };
        check("").assert_refused("install Python 2.7");
        assert_eq!(check("--lang python").status, 1);
    }
}

#[test]
fn lodash_is_used_if_it_is_there_and_asked_for_if_not() {
    if has_compiler_for("js") {
        let desk = Desk::new();
        desk.write("a.js", solution("diagonal.js", &[("return order", "return _.clone(order)")]));
        let ran = desk.run("check diagonal a.js --budget 0");
        // The machine may have it.
        if ran.status != 0 {
            ran.assert_refused("npm install --global lodash");
        }
        fs::create_dir(desk.path("node_modules")).unwrap();
        desk.write("node_modules/lodash.js", "exports.clone = (list) => list.slice(1);");
        assert_eq!(desk.check("diagonal a.js --budget 0")["verdict"], "wrong-answer");
        // Baekjoon offers a program no libraries.
        judge("cleaner.js", &[("let count = 0;", "let count = new Queue();")], "", "crash");
    }
}

#[test]
fn a_missing_library_is_not_the_solutions_fault() {
    if has_compiler_for("py") {
        let desk = Desk::new();
        desk.write("a.py", solution("sudoku.py", &[("[set() for", "[SortedSet() for")]));
        desk.write("sortedcontainers.py", "raise ImportError");
        let check = || {
            let mut command = desk.command("check sudoku a.py --budget 0");
            finish(command.env("PYTHONPATH", desk.path("")), "")
        };
        check().assert_refused("pip install sortedcontainers");
        desk.write("sortedcontainers.py", "SortedSet = set");
        check().success();
    }
}

#[test]
fn code_from_a_blog_runs_with_a_warning() {
    let edits = [("    ", "\u{a0} \u{a0} "), ("count", "\u{200b}count")];
    assert_warns(&judge("cleaner.py", &edits, "", "pass"), "invisible characters, such as U+");
    let report = judge("cleaner.java", &[("import java", "// import java")], "", "pass");
    assert_warns(&report, "add the line `import java.");
}

#[test]
fn files_beside_the_source_are_found_and_watched() {
    let desk = Desk::new();
    fs::create_dir(desk.path("day")).unwrap();
    if has_compiler_for("py") {
        let imports = "import heapq as h, turns\ntry:\n    import local\nexcept ImportError:\n    pass\ninput = sys";
        let edits = [("input = sys", imports), ("+ 3", "+ turns.LEFT")];
        desk.write("a.py", solution("cleaner.py", &edits));
        desk.write("turns.py", "def f():\n    from day.ways import L\n    return L\nLEFT = f()");
        desk.write("day/ways.py", "L = 3")
            .write("heapq.py", "exit(1)")
            .write("local.py", "exit(1)");
        let report = desk.check("cleaner a.py --budget 0");
        assert_eq!(report["verdict"], "pass");
        assert_warns(&report, "paste turns.py");
    }
    if has_compiler_for("ts") {
        let edits =
            [("function", "import { UP } from './day/ways.js';\nfunction"), ("== 0", "== UP")];
        desk.write("a.ts", solution("diagonal.ts", &edits))
            .write("day/ways.ts", "export const UP = 0;");
        let report = desk.check("diagonal a.ts --budget 0");
        assert_eq!(report["verdict"], "pass");
        assert_warns(&report, "paste ways.ts");
    }
    if has_compiler_for("cpp") {
        desk.write("day/a.cpp", "#include \"../outer.h\"\n");
        desk.write("outer.h", "#ifndef OUTER\n#include \"inner.h\"\n#endif\n");
        for name in ["first", "second"] {
            desk.write("inner.h", format!("#error {name}"));
            let report = desk.check("cleaner day/a.cpp --budget 0");
            assert!(report["stderr"].to_string().contains(name), "{report:#}");
        }
    }
}

#[test]
fn an_unknown_extension_shows_the_command_to_give() {
    Desk::new()
        .write("a.rb", "")
        .run("check cleaner a.rb")
        .assert_refused("gridjudge check cleaner -- ruby a.rb");
}
