//! `gen`.

use std::fs;

use crate::support::{Desk, has_compiler_for};

fn names(desk: &Desk, folder: &str) -> Vec<String> {
    let files = fs::read_dir(desk.path(folder))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> =
        files.filter_map(|name| Some(name.strip_suffix(".in")?.to_owned())).collect();
    names.sort();
    names
}

#[test]
fn a_suite_holds_every_source_with_its_answers() {
    let desk = Desk::new();
    for problem in ["cleaner", "warp-robot", "diagonal", "sudoku"] {
        desk.run(&format!("gen {problem} --out {problem} --count 30")).success();
        let names = names(&desk, problem);
        assert_eq!(names.len(), 30);
        for source in ["published", "trap", "exhaustive", "random", "largest"] {
            assert!(names.iter().any(|name| name.ends_with(source)), "{problem} lacks {source}");
        }
        for name in names {
            let solved = desk.run(&format!("solve {problem} {problem}/{name}.in"));
            // A note would mean that the readings of W7 differ.
            assert_eq!(
                (solved.out, solved.err),
                (desk.read(&format!("{problem}/{name}.out")), String::new())
            );
        }
    }
}

#[test]
fn the_seed_fixes_it_and_nothing_is_replaced_unasked() {
    let desk = Desk::new();
    let suite = |folder: &str, flags: &str| -> Vec<_> {
        desk.run(&format!("gen cleaner --count 20 --out {folder} {flags}")).success();
        names(&desk, folder).iter().map(|name| desk.read(&format!("{folder}/{name}.in"))).collect()
    };
    let first = suite("a", "--seed 5");
    assert!(first == suite("b", "--seed 5") && first != suite("c", "--seed 6"));

    fs::remove_file(desk.path("a/001-published.in")).unwrap();
    desk.write("a/002-published.in", "mine").run("gen cleaner --out a").assert_refused("--force");
    assert!(desk.read("a/002-published.in") == "mine" && !desk.path("a/001-published.in").exists());
    assert_eq!(suite("a", "--seed 5 --force"), first);
}

#[test]
#[ignore = "slow"]
fn a_built_in_problem_gets_tests_that_kill() {
    if !has_compiler_for("py") {
        return;
    }
    let desk = Desk::new();
    desk.write("one.py", "print(1)").write("two.py", "print(2)");
    let out = desk.run("gen cleaner --out few --kill one.py --kill two.py --budget 0").success();
    assert!(out.contains("one.py") && out.contains("two.py") && !out.contains("survives"), "{out}");
    let solved = desk.run("solve cleaner few/001-kill.in").success();
    assert_eq!(solved, desk.read("few/001-kill.out"));
}
