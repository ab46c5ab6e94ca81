//! What a request can carry, fresh and warm.

use std::collections::BTreeSet;

use gridjudge_run::{Crash, End, Exit, Origin, Request, Start};

use crate::support::{Desk, ROOM, ask, assert_prints, has, run, sample};

#[test]
fn a_checker_gets_arguments_and_files_and_is_heard() {
    let python = "import sys\na, b = sys.argv[1:]\nopen('said', 'w').write(open(a).read() + b)\n\
        print('why', file=sys.stderr)\nsys.exit(42)";
    let node = "const fs = require('fs'), [a, b] = process.argv.slice(2);\n\
        fs.writeFileSync('said', fs.readFileSync(a) + b); console.error('why'); process.exit(42)";
    let java = "import java.nio.file.*; class Main { public static void main(String[] a) throws Exception {\n\
        Files.write(Paths.get(\"said\"), (new String(Files.readAllBytes(Paths.get(a[0]))) + a[1]).getBytes());\n\
        System.err.println(\"why\"); System.exit(42); } }";
    let desk = Desk::new();
    for (tool, name, text) in
        [("python3", "a.py", python), ("node", "a.js", node), ("javac", "a.java", java)]
    {
        if !has(tool) {
            continue;
        }
        let program = desk.build(name, text);
        for (start, word) in [(Start::Fresh, "x"), (Start::Warm, "y z"), (Start::Warm, "")] {
            let request = Request {
                arguments: &["input".to_owned(), word.to_owned()],
                files: &[("input", word.as_bytes())],
                wanted_file: Some("said"),
                start,
                ..Request::default()
            };
            let output = ask(&program, request);
            let end = End::Crashed(Crash { exit: Exit::Status(42), is_stack_overflow: false });
            assert_eq!((&output.end, output.errors.trim()), (&end, "why"), "{name}");
            assert_eq!(output.file, Some(word.repeat(2)), "{name}");
            assert_eq!(output.origin == Origin::Fresh, start == Start::Fresh || cfg!(windows));
        }
    }
}

#[test]
fn the_seed_alone_decides_the_order_of_a_set() {
    if has("python3") {
        let desk = Desk::new();
        let program = desk.build("a.py", "print(*{'a', 'b', 'c', 'd', 'e', 'f', 'g'})");
        let order =
            |seed, start| ask(&program, Request { seed, start, ..Request::default() }).answers;
        let seeds = [0, u64::MAX, 7, 0];
        let fresh = seeds.map(|seed| order(seed, Start::Fresh));
        assert_eq!(fresh, seeds.map(|seed| order(seed, Start::Warm)));
        assert_eq!(BTreeSet::from(fresh).len(), 3);
    }
}

#[test]
fn a_python_that_is_shared_gives_what_a_fresh_one_does() {
    let depth = "def f(n):\n    try: return f(n + 1)\n    except RecursionError: return n\n";
    let texts = [
        format!("import sys\n{depth}print(f(0), input())\nsys.setrecursionlimit(5000)"),
        "import sys\nprint(hasattr(sys.stdin, 'read'), 'x' in dir())\nx = sys.stdin = None".into(),
        "out = open(1, 'w')\nout.write(open(0).read())".into(),
        "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read(1))\nexit(3)".into(),
    ];
    for text in texts.iter().filter(|_| cfg!(unix) && has("python3")) {
        let desk = Desk::new();
        let program = desk.build("a.py", text);
        for input in ["a b\nc\n", "d\r\n"] {
            let [fresh, warm] =
                [Start::Fresh, Start::Warm].map(|start| run(&program, input, start));
            assert!(warm.origin == Origin::Shared && !fresh.answers.is_empty(), "{text}");
            assert_eq!((warm.end, warm.answers), (fresh.end, fresh.answers), "{text}");
        }
    }
}

#[test]
fn a_file_that_is_left_open_is_flushed_when_warm() {
    if has("python3") {
        let desk = Desk::new();
        let program = desk.build("a.py", &sample("unflushed.py"));
        assert_prints(&run(&program, ROOM.0, Start::Warm), ROOM.1);
    }
}

#[test]
fn a_fingerprint_changes_with_a_companion() {
    if has("python3") {
        let desk = Desk::new();
        let prints = ["N = 1", "N = 2", "N = 1"].map(|helper| {
            desk.write("helper.py", helper).build("a.py", "import helper").fingerprint().to_owned()
        });
        assert!(prints[0] != prints[1] && prints[0] == prints[2]);
    }
}
