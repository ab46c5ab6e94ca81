//! A folder to run the command in.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A working folder, with a cache and a folder for temporary files of its own.
pub(crate) struct Desk(TempDir);

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Desk {
    pub(crate) fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        fs::create_dir(desk.path("tmp")).unwrap();
        desk
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridjudge"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("GRIDJUDGE_CACHE", self.path("cache")).env("TMPDIR", self.path("tmp"));
        command.env_remove("CLICOLOR_FORCE");
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Ran {
        self.pipe(arguments, "")
    }

    pub(crate) fn pipe(&self, arguments: &str, input: &str) -> Ran {
        let ran = finish(&mut self.command(arguments), input);
        self.assert_tidy();
        ran
    }

    /// Runs `check --json`, and holds the exit status to the verdict.
    pub(crate) fn check(&self, arguments: &str) -> Value {
        let ran = self.run(&format!("check --json --seed 1 {arguments}"));
        let report: Value = serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"));
        assert_eq!(
            ran.status,
            match report["verdict"].as_str() {
                Some("pass") => 0,
                Some("incomplete") => 3,
                _ => 1,
            },
            "{ran:?}"
        );
        report
    }

    pub(crate) fn assert_tidy(&self) {
        let left: Vec<_> = fs::read_dir(self.path("tmp")).unwrap().collect();
        assert!(left.is_empty(), "temporary files were left: {left:?}");
    }
}

impl Ran {
    #[track_caller]
    pub(crate) fn assert_refused(&self, words: &str) {
        assert!(self.status == 2 && self.err.contains(words), "expected `{words}`: {self:?}");
    }

    #[track_caller]
    pub(crate) fn success(self) -> String {
        assert_eq!(self.status, 0, "{self:?}");
        self.out
    }
}

pub(crate) fn finish(command: &mut Command, input: &str) -> Ran {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    // It may refuse before it has read everything.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap_or(-1), out, err }
}

/// Whether a test can go on. Without the thing, it is skipped loudly, or fails in CI.
pub(crate) fn require(thing: &str, is_there: bool) -> bool {
    if !is_there {
        assert!(std::env::var_os("CI").is_none(), "{thing} is missing");
        #[expect(clippy::explicit_write, reason = "the test harness would swallow `eprintln!`")]
        writeln!(std::io::stderr(), "SKIPPED a test: {thing} is missing").unwrap();
    }
    is_there
}

pub(crate) fn has_compiler_for(file: &str) -> bool {
    let tools = [
        ("py", "python3"),
        ("cpp", "g++"),
        ("java", "javac"),
        ("js", "node"),
        ("rs", "rustc"),
        ("c", "gcc"),
        ("go", "go"),
        ("ts", "tsc"),
        ("kt", "kotlinc"),
        ("swift", "swiftc"),
    ];
    let (_, tool) = tools.iter().find(|(extension, _)| file.ends_with(extension)).unwrap();
    require(tool, which::which(tool).is_ok())
}

pub(crate) fn in_package(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// One of the right solutions, with some of its text replaced.
pub(crate) fn solution(file: &str, edits: &[(&str, &str)]) -> String {
    let text = fs::read_to_string(in_package("tests/solutions").join(file)).unwrap();
    edits.iter().fold(text, |text, (old, new)| {
        assert!(text.contains(old), "{file} does not hold `{old}`");
        text.replace(old, new)
    })
}

/// Checks an edited solution, and compares its verdict and any mistake, as in `crash some-id`.
/// The report is null if the test is skipped.
#[track_caller]
pub(crate) fn judge(file: &str, edits: &[(&str, &str)], flags: &str, expected: &str) -> Value {
    if !has_compiler_for(file) {
        return Value::Null;
    }
    let (desk, problem) = (Desk::new(), file.split(['.', '_']).next().unwrap());
    let budget = if flags.contains("--budget") { "" } else { "--budget 0" };
    let report = desk
        .write(file, solution(file, edits))
        .check(&format!("{problem} {file} {budget} {flags}"));
    let found =
        [&report["verdict"], &report["mistake"]].map(|value| value.as_str().unwrap_or_default());
    assert_eq!(found.join(" ").trim(), expected, "{file} with {edits:?}: {report:#}");
    report
}

pub(crate) fn published(name: &str) -> String {
    fs::read_to_string(in_package("../verify/published").join(name)).unwrap()
}
