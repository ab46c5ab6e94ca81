//! A hang or a crash leaves the user holding the input. Each test runs itself in a second process.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use gridjudge_verify::{Diagonal, DiagonalCase, Problem, Verifier};

const IS_CHILD: &str = "GRIDJUDGE_TEST_IS_CHILD";

/// In the child, verifies an algorithm that gets into trouble on the second published example.
fn spawn(trouble: fn()) -> Option<Child> {
    spawn_with(|case| {
        if case.matrix() == [[1, 2], [3, 4]] {
            trouble();
        }
        Diagonal.expected(case)
    })
}

fn spawn_with(solve: impl FnMut(&DiagonalCase) -> Vec<i32>) -> Option<Child> {
    if env::var_os(IS_CHILD).is_some() {
        Verifier::new(Diagonal).cases(3).check(solve).unwrap();
        return None;
    }
    let mut command = this_binary();
    command
        .args(["--include-ignored", "--exact", thread::current().name().unwrap()])
        .env(IS_CHILD, "1");
    Some(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap())
}

/// Under `cargo xtask cross`, a second process needs an emulator of its own.
fn this_binary() -> Command {
    let runner = env::var("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER").unwrap_or_default();
    let mut words = runner.split_whitespace().map(Into::into).chain([env::current_exe().unwrap()]);
    let mut command = Command::new(words.next().unwrap());
    command.args(words);
    command
}

/// Reads a note up to the name of its file, checks both, and returns what follows.
fn read_note(child: &mut Child, trouble: &str) -> impl Read + use<> {
    let (mut stderr, mut note) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    while !note.contains("It is saved as ") {
        assert!(stderr.read_line(&mut note).unwrap() > 0, "{note}");
    }
    assert!(note.contains(trouble) && note.contains("diagonal input:\n[[1,2],[3,4]]\n"), "{note}");
    let saved = note.split_once("It is saved as ").unwrap().1.trim_end();
    // The file of a call that returns is removed.
    if let Ok(text) = fs::read_to_string(saved) {
        assert_eq!(text, "[[1,2],[3,4]]\n");
        drop(fs::remove_file(saved));
    }
    stderr
}

#[test]
fn a_hang_prints_its_input() {
    let hang = || loop {
        thread::park();
    };
    let Some(mut child) = spawn(hang) else { return };
    read_note(&mut child, "no answer after 3s");
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
#[ignore = "slow"]
fn a_failure_that_is_slow_to_shrink_prints_its_input() {
    let mut has_failed = false;
    let solve = |case: &DiagonalCase| {
        // Each call is too short to be told of as a hang.
        thread::sleep(Duration::from_secs(has_failed.into()));
        has_failed |= case.matrix() == [[1, 2], [3, 4]];
        if case.matrix() == [[1, 2], [3, 4]] { Vec::new() } else { Diagonal.expected(case) }
    };
    let Some(mut child) = spawn_with(solve) else { return };
    read_note(&mut child, "the algorithm has failed");
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_slow_but_right_algorithm_passes() {
    let Some(child) = spawn(|| thread::sleep(Duration::from_secs(4))) else { return };
    assert!(child.wait_with_output().unwrap().status.success());
}

#[test]
#[cfg(unix)]
fn a_stack_overflow_prints_its_input_and_still_aborts() {
    fn recurse(depth: u64) -> u64 {
        if std::hint::black_box(depth) == u64::MAX {
            0
        } else {
            std::hint::black_box(recurse(depth + 1)) + 1
        }
    }
    let Some(mut child) = spawn(|| _ = recurse(0)) else { return };
    let rest = std::io::read_to_string(read_note(&mut child, "crashing")).unwrap();
    assert!(rest.contains("overflowed its stack"), "{rest}");
    assert_eq!(child.wait().unwrap().code(), None);
}

#[test]
#[cfg(unix)]
fn an_abort_in_another_thread_prints_its_input() {
    let abort = || drop(thread::spawn(|| std::process::abort()).join());
    let Some(mut child) = spawn(abort) else { return };
    let _rest = read_note(&mut child, "crashing");
    assert_eq!(child.wait().unwrap().code(), None);
}
