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
        (format!("{right}sys.stderr.write('x' * 20_000_000)"), "pass"),
        (
            format!(
                "{right}import os, shutil\nfor name in os.listdir('.'): shutil.rmtree(name) if os.path.isdir(name) else os.remove(name)"
            ),
            "pass",
        ),
        (format!("{escape}{right}"), "pass"),
        (format!("{escape}while True: pass"), "timeout"),
    ];
    for (source, verdict) in cases.iter().filter(|_| has_compiler_for("py")) {
        let desk = Desk::new();
        // Filling memory can take a slow machine more than the usual second.
        let limit = if *verdict == "memory-limit" { "--time-limit 20" } else { "" };
        let report =
            desk.write("a.py", source).check(&format!("cleaner a.py --budget 0.5 {limit}"));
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
        let source = format!(
            "import os, time\nos.fork()\nopen({:?}, 'w')\ntime.sleep(600)",
            desk.path("started")
        );
        let mut command = desk.write("a.py", source).command("check cleaner a.py --time-limit 600");
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        while !desk.path("started").exists() {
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

#[test]
fn a_solutions_output_cannot_drive_the_terminal() {
    if has_compiler_for("py") {
        let desk = Desk::new();
        let mut command =
            desk.write("a.py", r"print('\x1b]0;title\x07')").command("check cleaner a.py");
        let text = crate::support::finish(command.env("CLICOLOR_FORCE", "1"), "").out;
        assert!(text.contains("\u{fffd}]0;title\u{fffd}"), "{text}");
    }
}
