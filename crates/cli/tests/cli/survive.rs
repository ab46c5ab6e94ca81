//! Whatever a solution does, it gets a verdict and leaves nothing behind.

use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Desk, has_compiler_for, judge, solution};

/// Processes whose working folder is, or was, inside the desk.
fn survivors(desk: &Desk) -> Vec<String> {
    let folders = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    let is_ours = |process: &std::path::PathBuf| {
        fs::read_link(process.join("cwd")).is_ok_and(|folder| folder.starts_with(desk.path("")))
    };
    folders
        .filter(is_ours)
        .filter_map(|process| fs::read_to_string(process.join("cmdline")).ok())
        .collect()
}

/// Whether a solution has made the file `started` in its folder.
fn has_started(desk: &Desk) -> bool {
    let mut entries = walkdir::WalkDir::new(desk.path("tmp")).into_iter().flatten();
    entries.any(|entry| entry.file_name() == "started")
}

#[test]
fn each_misbehaviour_has_its_verdict() {
    let escape = "import os, time\nif os.fork() == 0:\n    os.setsid()\n    os.fork()\n    time.sleep(600)\n";
    let right = solution("cleaner.py", &[]);
    let cases = [
        ("while True: pass".to_owned(), "timeout"),
        (
            "import signal, time\nsignal.signal(signal.SIGTERM, signal.SIG_IGN)\ntime.sleep(600)"
                .to_owned(),
            "timeout",
        ),
        ("while True: print('y' * 9999)".to_owned(), "output-limit"),
        ("import os\nos.write(1, bytes(range(256)))".to_owned(), "wrong-answer"),
        ("kept = []\nwhile True: kept.append(b'x' * 50_000_000)".to_owned(), "memory-limit"),
        ("import os\nos.abort()".to_owned(), "crash"),
        (String::new(), "wrong-answer"),
        (format!("{right}exit(3)"), "crash"),
        (format!("{right}if n == m == 11: sys.stderr.write('x' * 20_000_000)"), "pass"),
        (
            format!("{right}import os\nfor name in os.listdir('.') * (n == 11): os.remove(name)"),
            "pass",
        ),
        (format!("{right}if n != 11: exit()\nsys.stdout.flush()\n{escape}"), "pass"),
        (format!("{escape}while True: pass"), "timeout"),
    ];
    for (source, verdict) in cases.iter().filter(|_| has_compiler_for("py")) {
        let desk = Desk::new();
        let limit = if *verdict == "timeout" { "--time-limit 0.2" } else { "" };
        let report = desk.write("a.py", source).check(&format!("cleaner a.py --budget 0 {limit}"));
        assert_eq!(report["verdict"], *verdict, "{source}: {report:#}");
        assert_eq!(survivors(&desk), [""; 0], "{source}");
    }
}

#[test]
fn a_function_that_stops_its_process_is_caught_on_the_right_case() {
    for (fault, verdict) in
        [("while (1);", "timeout"), ("process.exit(0);", "crash"), ("throw 1;", "crash")]
    {
        let edit = format!("if (m == 3 && n > 1) {fault}\n  return order;");
        let report = judge("diagonal.js", &[("return order;", &edit)], "", verdict);
        assert!(report.is_null() || report["input"] == "[[1,2],[3,4],[5,6]]\n", "{report:#}");
    }
}

#[test]
fn an_interrupt_ends_everything() {
    for signal in [Signal::INT, Signal::TERM].into_iter().filter(|_| has_compiler_for("py")) {
        let desk = Desk::new();
        let source = "import os, time\nos.fork()\nopen('started', 'w')\ntime.sleep(600)";
        let mut command = desk.write("a.py", source).command("check cleaner a.py --time-limit 600");
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        while !has_started(&desk) {
            assert_eq!(child.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(10));
        }
        assert!(survivors(&desk).len() > 1);
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(survivors(&desk), [""; 0]);
        desk.assert_tidy();
    }
}

/// The states of the solution's processes, such as `R`, or `T` for one that is stopped.
fn states(desk: &Desk) -> Vec<char> {
    let folders = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    let is_ours = |process: &std::path::PathBuf| {
        fs::read_link(process.join("cwd")).is_ok_and(|folder| folder.starts_with(desk.path("tmp")))
    };
    let stats =
        folders.filter(is_ours).filter_map(|process| fs::read_to_string(process.join("stat")).ok());
    stats.filter_map(|stat| stat.rsplit(") ").next()?.chars().next()).collect()
}

#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    let look = |_| holds() || (thread::sleep(Duration::from_millis(20)), false).1;
    assert!((0..3000).any(look));
}

#[test]
fn children_stop_go_on_and_die_with_us() {
    if !has_compiler_for("py") {
        return;
    }
    let desk = Desk::new();
    let source = "import os, time\nif os.fork() == 0:\n    os.setsid()\n    open('started', 'w')\ntime.sleep(600)";
    let mut command = desk.write("a.py", source).command("check cleaner a.py --time-limit 600");
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let send = |signal| kill_process(Pid::from_child(&child), signal).unwrap();
    eventually(|| has_started(&desk));
    send(Signal::STOP);
    eventually(|| states(&desk).iter().all(|&state| state == 'T'));
    send(Signal::CONT);
    eventually(|| matches!(&states(&desk)[..], states @ [_, ..] if !states.contains(&'T')));
    send(Signal::KILL);
    child.wait().unwrap();
    eventually(|| states(&desk).is_empty() && fs::read_dir(desk.path("tmp")).unwrap().count() == 0);
}

#[test]
fn a_hangup_is_ignored_under_nohup_and_stale_folders_are_swept() {
    let desk = Desk::new();
    for folder in ["tmp/gridjudge-stale", "tmp/gridjudge-master"] {
        fs::create_dir(desk.path(folder)).unwrap();
    }
    desk.write("tmp/gridjudge-stale/gridjudge.lock", "in use while locked");
    let mut nohup = std::process::Command::new("nohup");
    nohup.args([
        env!("CARGO_BIN_EXE_gridjudge"),
        "check",
        "cleaner",
        "--no-cache",
        "--",
        "sh",
        "-c",
    ]);
    nohup.arg("kill -HUP $PPID; echo 0").env("TMPDIR", desk.path("tmp"));
    assert_eq!(crate::support::finish(&mut nohup, "").status, 1);
    assert!(
        !desk.path("tmp/gridjudge-stale").exists() && desk.path("tmp/gridjudge-master").exists()
    );
}

#[test]
fn a_limit_on_the_size_of_files_is_no_verdict() {
    let mut shell = std::process::Command::new("sh");
    let script = r#"ulimit -f 100 && exec "$0" check cleaner --no-cache -- true"#;
    shell.args(["-c", script, env!("CARGO_BIN_EXE_gridjudge")]);
    let ended = crate::support::finish(&mut shell, "");
    assert_eq!((ended.status, ended.err.contains("`ulimit -f`")), (2, true), "{}", ended.err);
}

#[test]
fn a_solutions_output_cannot_drive_the_terminal() {
    if has_compiler_for("py") {
        let desk = Desk::new();
        let mut command =
            desk.write("a.py", r"print('\x1b]0;title\x07')").command("check cleaner a.py");
        let text = crate::support::finish(command.env("CLICOLOR_FORCE", "1"), "").out;
        assert!(text.contains("\u{fffd}]0;title\u{fffd}"), "{text}");
        let json = desk.write("b.py", r"print('\x9b\x7f')").run("check cleaner b.py --json").out;
        assert!(json.contains(r"\u009b\u007f"), "{json}");
    }
}
