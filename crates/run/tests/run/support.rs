//! A folder to keep sources in.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};

use gridjudge_run::{
    Cache, End, Language, Output, Program, Progress, Request, Runner, Settings, Signature, Site,
    Solution, Start, Type,
};
use tempfile::TempDir;

/// An input of the robot cleaner, and its answer.
pub(crate) const ROOM: (&str, &str) = ("3 4\n1 1 0\n1 1 1 1\n1 0 0 1\n1 1 1 1\n", "2");

pub(crate) struct Desk {
    folder: TempDir,
    cache: Cache,
    pub(crate) settings: Settings,
}

impl Desk {
    pub(crate) fn new() -> Self {
        let (folder, cache) = (tempfile::tempdir().unwrap(), Cache::temporary().unwrap());
        Self { folder, cache, settings: Settings::default() }
    }

    pub(crate) fn on(site: Site, function: Option<Signature>) -> Self {
        Self { settings: Settings { site, function, ..Settings::default() }, ..Self::new() }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: &str) -> &Self {
        fs::create_dir_all(self.path(name).with_file_name("")).unwrap();
        fs::write(self.path(name), text).unwrap();
        self
    }

    pub(crate) fn try_build(&self, name: &str, text: &str) -> anyhow::Result<Program> {
        let path = self.write(name, text).path(name);
        let language = Language::decide(&path, text).unwrap();
        let solution = Solution::new(&path, text, language, &self.settings, &self.cache)?;
        solution.build(self.settings.function.is_some() && solution.needs_sanitizer())
    }

    #[track_caller]
    pub(crate) fn build(&self, name: &str, text: &str) -> Program {
        self.try_build(name, text).unwrap_or_else(|error| panic!("{name}: {error:#}"))
    }

    /// Runs a function on calls in LeetCode's text.
    pub(crate) fn call(&self, program: &Program, calls: &[&str]) -> anyhow::Result<Output> {
        let (signature, mut input) = (self.settings.function.as_ref().unwrap(), Vec::new());
        calls.iter().for_each(|call| signature.encode(call, &mut input).unwrap());
        program.run(Request { input: &input, ..Request::default() }, &patience)
    }
}

fn patience(progress: Progress) -> Option<End> {
    (progress.used.time > Duration::from_secs(20)).then_some(End::OutOfTime)
}

pub(crate) fn ask(program: &Program, request: Request<'_>) -> Output {
    program.run(request, &patience).unwrap()
}

pub(crate) fn run(program: &Program, input: &str, start: Start) -> Output {
    ask(program, Request { input: input.as_bytes(), start, ..Request::default() })
}

#[track_caller]
pub(crate) fn assert_prints(output: &Output, expected: &str) {
    assert_eq!((&output.end, output.answers.trim()), (&End::Success, expected), "{output:#?}");
}

pub(crate) fn sample(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/solutions");
    fs::read_to_string(folder.join(name)).unwrap()
}

pub(crate) fn signature(name: &str, parameters: &[Type], returns: Option<Type>) -> Signature {
    let parameters = ('a'..).map(String::from).zip(parameters.iter().cloned()).collect();
    Signature { name: name.to_owned(), parameters, returns }
}

/// Whether a test can go on. Without the tool, it is skipped loudly, or fails in CI.
pub(crate) fn has(tool: &str) -> bool {
    static IS_CI: LazyLock<bool> = LazyLock::new(|| env::var_os("CI").is_some());
    let is_there = which::which(tool).is_ok();
    if !is_there {
        // Only `cargo xtask languages` promises the large toolchains.
        let is_large = ["kotlinc", "swiftc", "python2"].contains(&tool);
        assert!(!*IS_CI || is_large, "{tool} is missing");
        #[expect(clippy::explicit_write, reason = "the test harness would swallow `eprintln!`")]
        writeln!(std::io::stderr(), "SKIPPED a test: {tool} is missing").unwrap();
    }
    is_there
}
