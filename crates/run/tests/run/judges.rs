//! What each judge refuses, and what only this machine lacks.

use gridjudge_run::{CompileError, Crash, End, Exit, Leniency, Site, Start, Type};

use crate::support::{Desk, ROOM, assert_prints, has, run, sample, signature};

pub(crate) fn sudoku() -> Desk {
    let board = Type::Char.array().array();
    Desk::on(Site::LeetCode, Some(signature("isValidSudoku", &[board], Some(Type::Bool))))
}

pub(crate) fn board() -> String {
    format!("{:?}", [["1"; 9]; 9])
}

#[track_caller]
fn assert_refused(desk: &Desk, name: &str, words: &str) {
    let error = desk.try_build(name, &sample(name)).unwrap_err();
    assert!(error.is::<CompileError>() && error.to_string().contains(words), "{error:#}");
}

#[test]
fn baekjoon_has_no_numpy() {
    if has("python3") {
        assert_refused(
            &Desk::on(Site::Baekjoon, None),
            "imports_numpy.py",
            "No module named 'numpy'",
        );
    }
}

#[test]
#[ignore = "slow"]
fn leetcodes_cpp_refuses_undefined_behaviour_and_a_missing_return() {
    if has("g++") {
        let desk = sudoku();
        assert_refused(&desk, "no_return.cpp", "return-type");
        let program = desk.build("a.cpp", &sample("shift_too_far.cpp"));
        let end = desk.call(&program, &[&board()]).unwrap().end;
        let End::Crashed(Crash { exit: Exit::Sanitizer(words), .. }) = end else {
            panic!("{end:?}")
        };
        assert!(words.contains("shift exponent 49"), "{words}");
    }
}

#[test]
fn a_crate_that_leetcode_has_is_no_fault_of_the_solution() {
    let error = sudoku().try_build("a.rs", &sample("uses_itertools.rs")).unwrap_err();
    assert!(!error.is::<CompileError>() && error.to_string().contains("LeetCode has"), "{error:#}");
}

#[test]
fn what_is_too_new_for_baekjoon_is_noted() {
    let desk = Desk::on(Site::Baekjoon, None);
    let too_new = |name, text: &str| {
        let leniencies = desk.build(name, text).leniencies;
        leniencies.iter().any(|leniency| matches!(leniency, Leniency::TooNew { .. }))
    };
    if has("node") {
        assert!(too_new("a.js", "[1].toSorted()") && !too_new("a.js", "'[1].toSorted()'"));
    }
    if has("javac") {
        let text = "class Main { record P(int x) {} public static void main(String[] a) {} }";
        assert!(
            too_new("a.java", text)
                && !too_new("a.java", &text.replace("record P(int x)", "class P"))
        );
    }
}

#[test]
fn c_that_new_compilers_refuse_still_builds() {
    if has("gcc") {
        let desk = Desk::on(Site::Baekjoon, None);
        assert_prints(
            &run(&desk.build("a.c", &sample("return_mismatch.c")), ROOM.0, Start::Fresh),
            ROOM.1,
        );
    }
}
