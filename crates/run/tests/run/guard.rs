//! The guard, on files, listeners and processes that each test sets up.

use std::net::TcpListener;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixListener;
use std::process::Command;
use std::{fs, io};

use gridjudge_run::{End, Origin, Program, Refusal, Request, Start, guard_status};

use crate::support::{Desk, ask, assert_prints, has, run};

fn works() -> bool {
    let status = guard_status();
    assert!(status.is_ok() || std::env::var_os("CI").is_none(), "{status:?}");
    status.is_ok() && has("python3")
}

/// It runs its input as Python.
fn interpreter(desk: &Desk) -> Program {
    desk.build("a.py", "import os, socket, sys\nexec(sys.stdin.read())\nprint('done')")
}

#[test]
fn no_run_changes_a_file_outside_its_folder() {
    if !works() {
        return;
    }
    let mut desk = Desk::new();
    let (program, kept) = (interpreter(&desk), desk.write("kept", "precious").path("kept"));
    let facts = || fs::metadata(&kept).map(|it| (it.len(), it.ctime(), it.ctime_nsec())).unwrap();
    let before = facts();
    for harm in [
        "open(p, 'a')",
        "open(p + '2', 'w')",
        "os.remove(p)",
        "os.rename(p, 'mine')",
        "os.mkdir(p + '2')",
        "os.truncate(p, 0)",
        "os.open(p, os.O_RDONLY | os.O_TRUNC)",
        "os.chown(p, os.getuid(), -1)",
        "import fcntl; fcntl.ioctl(os.open(p, os.O_RDONLY), 0x40086602, bytes(8))",
        "import fcntl; fcntl.ioctl(os.open(p, os.O_RDONLY), 0x401c5820, bytes(28))",
        "os.link(p, 'mine')",
        "os.remove('stdout'); os.symlink(p, 'stdout')",
        "open('../beside', 'w')",
    ] {
        for start in [Start::Fresh, Start::Warm] {
            let output = run(&program, &format!("p = {kept:?}\n{harm}"), start);
            assert!(matches!(output.refused, Some(Refusal::Write(_))), "{harm}: {output:#?}");
            assert_eq!(output.origin == Origin::Forked, start == Start::Warm);
            assert_eq!(facts(), before, "{harm}");
        }
    }
    for ignored in ["os.chmod(p, 0)", "os.chmod(os.open(p, os.O_RDONLY), 0)", "os.utime(p, (0, 0))"]
    {
        assert_prints(&run(&program, &format!("p = {kept:?}\n{ignored}"), Start::Fresh), "done");
        assert_eq!(facts(), before, "{ignored}");
    }
    let copy = "import shutil; open('a', 'w'); shutil.copy('a', 'b'); shutil.copy2('a', 'c')";
    assert_prints(&run(&program, copy, Start::Fresh), "done");
    let own = "os.mkdir('d'); open('d/a', 'w').write('1'); os.rename('d/a', 'd/b'); os.remove('d/b')\n\
        open('/dev/null', 'w'); open('/dev/stderr', 'w'); import tempfile; tempfile.TemporaryFile()";
    assert_prints(&run(&program, own, Start::Fresh), "done");

    desk.settings.is_guarded = false;
    assert_prints(&run(&interpreter(&desk), &format!("os.remove({kept:?})"), Start::Fresh), "done");
    assert!(!kept.exists());
}

#[test]
fn no_run_connects_or_signals() {
    if !works() {
        return;
    }
    let desk = Desk::new();
    let program = interpreter(&desk);
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(desk.path("listener")).unwrap();
    for harm in [
        format!("socket.socket().connect(('127.0.0.1', {}))", tcp.local_addr().unwrap().port()),
        format!("socket.socket(socket.AF_UNIX).connect({:?})", desk.path("listener")),
    ] {
        assert_eq!(run(&program, &harm, Start::Fresh).refused, Some(Refusal::Connection), "{harm}");
    }
    tcp.set_nonblocking(true).unwrap();
    assert_eq!(tcp.accept().unwrap_err().kind(), io::ErrorKind::WouldBlock);

    let release = fs::read_to_string("/proc/sys/kernel/osrelease").unwrap();
    let release: Vec<u32> = release.split('.').map_while(|part| part.parse().ok()).collect();
    if release[..] >= [6, 12][..] {
        let mut other = Command::new("sleep").arg("60").spawn().unwrap();
        let killer = desk.build("b.py", &format!("import os\nos.kill({}, 9)", other.id()));
        let (output, ended) = (run(&killer, "", Start::Fresh), other.try_wait().unwrap());
        other.kill().and_then(|()| other.wait()).unwrap();
        assert_eq!((output.refused, ended), (Some(Refusal::Signal), None));
    }
}

#[test]
fn every_runtime_is_guarded_and_names_the_path() {
    let desk = Desk::new();
    let path = desk.path("out").display().to_string();
    let java = "class Main { public static void main(String[] a) throws Exception { new java.io.FileWriter(PATH); } }";
    for (tool, name, text) in [
        ("node", "a.js", "require('fs').writeFileSync(PATH, '1')"),
        ("javac", "a.java", java),
        (
            "gcc",
            "a.c",
            "#include <stdio.h>\nint main() { freopen(PATH, \"w\", stdout); puts(\"1\"); }",
        ),
    ] {
        if works() && has(tool) {
            let program = desk.build(name, &text.replace("PATH", &format!("{path:?}")));
            for start in [Start::Warm, Start::Fresh] {
                let output = run(&program, "", start);
                assert_eq!(output.refused, Some(Refusal::Write(Some(path.clone()))), "{output:#?}");
            }
            assert!(!desk.path("out").exists());
        }
    }
}

#[test]
fn a_run_cannot_change_its_own_build() {
    if works() && has("gcc") {
        let text = "#include <stdio.h>\nint main(int n, char **words) { printf(\"%d\", remove(words[0])); }";
        let desk = Desk::new();
        let output = ask(&desk.build("a.c", text), Request::default());
        assert_eq!((output.end, output.answers.as_str()), (End::Success, "-1"));
    }
}
