//! Right code runs, whatever is in its strings and however many files it has.

use gridjudge_run::{Language, Leniency, Start};

use crate::judges::{board, sudoku};
use crate::support::{Desk, ROOM, assert_prints, has, run, sample};

#[test]
fn await_in_a_string_makes_no_module() {
    if has("node") {
        let desk = Desk::new();
        let program = desk.build("a.js", &sample("await_in_a_string.js"));
        assert_prints(&run(&program, ROOM.0, Start::Fresh), ROOM.1);
    }
}

#[test]
#[ignore = "slow"]
fn a_brace_in_a_raw_string_hides_no_function() {
    if has("g++") {
        let desk = sudoku();
        let program = desk.build("a.cpp", &sample("braces_in_raw_string.cpp"));
        assert_prints(&desk.call(&program, &[&board()]).unwrap(), "false");
    }
}

#[test]
fn a_string_keeps_its_wide_spaces() {
    if has("python3") {
        let desk = Desk::new();
        let program = desk.build("a.py", "print(ord('\u{a0}'),\u{a0}1)");
        assert_prints(&run(&program, "", Start::Fresh), "160 1");
    }
}

#[test]
fn input_txt_is_offered_only_to_a_program_that_needs_it() {
    let desk = Desk::new();
    if has("python3") {
        let program = desk.build("a.py", &sample("files_if_present.py"));
        for start in [Start::Warm, Start::Warm, Start::Fresh] {
            assert_prints(&run(&program, ROOM.0, start), ROOM.1);
        }
        assert_eq!(program.needed_files(ROOM.0.as_bytes()).unwrap(), []);
        let program = desk.build("a.py", "print(1 // int(open('input.txt').read()))");
        assert!(run(&program, "0", Start::Fresh).errors.contains("ZeroDivisionError"));
    }
    if has("gcc") {
        // On the first input, it is right by chance without the file.
        let text = "#include <stdio.h>\nint n;\nint main() { freopen(\"in.txt\", \"r\", stdin); scanf(\"%d\", &n); printf(\"%d\", n); }";
        let program = desk.build("a.c", text);
        for number in ["0", "5", "6"] {
            assert_prints(&run(&program, number, Start::Warm), number);
        }
        assert_eq!(program.needed_files(b"1").unwrap(), [Leniency::InputFile("in.txt".into())]);
    }
}

/// The first file is the solution, the second a rival, and the others its companions.
#[track_caller]
fn assert_built_whole(tool: &str, files: &[(&str, &str)]) {
    if has(tool) {
        let (desk, (name, text)) = (Desk::new(), files[0]);
        files.iter().for_each(|(name, text)| _ = desk.write(name, text));
        let program = desk.build(name, text);
        assert_prints(&run(&program, "", Start::Warm), "7");
        let path = desk.path(name);
        let expected: Vec<_> = files[2..].iter().map(|(name, _)| desk.path(name)).collect();
        assert_eq!(Language::decide(&path, text).unwrap().companions(&path, text), expected);
        let is_companion = |it: &&Leniency| matches!(it, Leniency::Companion(_));
        assert_eq!(program.leniencies.iter().filter(is_companion).count(), expected.len());
    }
}

#[test]
fn a_python_package_is_copied() {
    assert_built_whole(
        "python3",
        &[
            (
                "a.py",
                "from lib import (  # rival\n    grid as g,\n)\nimport pkg.deep.b\nprint(g.n + pkg.n)",
            ),
            ("lib/rival.py", ""),
            ("pkg/__init__.py", "from .three import n"),
            ("pkg/deep/b.py", "from .. import other"),
            ("lib/grid.py", "import sys; from top import n"),
            ("pkg/three.py", "n = 3"),
            ("pkg/other.py", ""),
            ("top.py", "n = 4"),
        ],
    );
}

#[test]
fn a_folder_is_required_by_its_index() {
    assert_built_whole(
        "node",
        &[
            ("a.js", "console.log(require('./lib'))"),
            ("lib/rival.js", ""),
            ("lib/index.js", "module.exports = require('./seven/')"),
            ("lib/seven/index.js", "module.exports = 7"),
        ],
    );
}

#[test]
fn c_in_two_files_is_built_whole() {
    assert_built_whole(
        "gcc",
        &[
            (
                "a.c",
                "#include <stdio.h>\n#include \"seven.h\"\nint main() { printf(\"%d\", seven()); }",
            ),
            ("rival.c", "int seven(void) { return 8; }\nint main() {}"),
            ("seven.h", "int seven(void);"),
            ("solution.c", "#include \"seven.h\"\nint seven(void) { return 7; }"),
        ],
    );
}

#[test]
#[ignore = "slow"]
fn java_and_go_in_two_files_are_built_whole() {
    assert_built_whole(
        "javac",
        &[
            (
                "A.java",
                "package p; public class A { public static void main(String[] a) { System.out.print(Seven.get()); } }",
            ),
            ("B.java", "class Seven {} class B { public static void main(String[] a) {} }"),
            ("Seven.java", "package p; public class Seven { static int get() { return 7; } }"),
        ],
    );
    assert_built_whole(
        "go",
        &[
            ("a.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Print(seven()) }"),
            ("b.go", "package main\nfunc seven() int { return 8 }\nfunc main() {}"),
            ("seven.go", "package main\nfunc seven() int { return 7 }"),
        ],
    );
}

#[test]
fn a_header_is_found_in_the_callers_folder_and_watched() {
    if has("gcc") {
        let mut desk = Desk::new();
        desk.settings.includes.push(desk.path("my headers"));
        for number in ["1", "2"] {
            desk.write("my headers/lib.h", &format!("#include <stdio.h>\n#define N \"{number}\""));
            let program = desk.build("a.c", "#include \"lib.h\"\nint main() { puts(N); }");
            assert_prints(&run(&program, "", Start::Fresh), number);
        }
    }
}
