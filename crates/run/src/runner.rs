//! All that the judge knows of a solution: it takes bytes, writes text, and ends somehow.

use std::time::Duration;

use crate::snapshot::Snapshot;
/// The bytes that a run may print, unless its request says otherwise. Some right answers take tens
/// of megabytes.
pub const MAX_OUTPUT: u64 = 128 << 20;

/// A program that can be run many times.
pub trait Runner: Sync {
    /// How it is given its input.
    fn kind(&self) -> Kind;

    /// None if it must be measured, as a command's must.
    fn startup(&self) -> Option<Startup>;

    /// What its language adds to the limits.
    fn handicap(&self) -> Handicap;

    /// Whether a request's seed may change what it does.
    fn depends_on_seed(&self) -> bool {
        false
    }

    /// Runs one process. Threads may do so side by side.
    ///
    /// # Errors
    ///
    /// If this machine cannot run it, or after Ctrl-C.
    fn run(&self, request: Request<'_>, patience: Patience<'_>) -> anyhow::Result<Output>;

    /// Runs a fresh process to learn more of a failure. That slows it, so it convicts nobody.
    ///
    /// # Errors
    ///
    /// As for [`Self::run`].
    fn observe(&self, request: Request<'_>, patience: Patience<'_>) -> anyhow::Result<Observation>;

    /// Whether an observed run can show that a loop [repeats](Snapshot::repeats).
    fn can_see_repeats(&self) -> bool {
        false
    }

    /// The line of its source that its stderr blames, from 1.
    fn blamed_line(&self, errors: &str) -> Option<usize>;

    /// From now on every run is fresh.
    fn distrust_warm(&self);

    /// Ends the warm runtimes that are idle, so that the next warm run starts a new one.
    fn restart_warm(&self) {}
}

/// One run. The same request repeats it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request<'a> {
    /// Its stdin, or the calls of a function.
    pub input: &'a [u8],
    /// Its command-line arguments. A function gets none.
    pub arguments: &'a [String],
    /// Names and contents of files to put in its working folder.
    pub files: &'a [(&'a str, &'a [u8])],
    /// The name of a file in that folder to read back, as [`Output::file`].
    pub wanted_file: Option<&'a str>,
    /// Sets Python's hash seed. A warm Python is replaced when it differs, so change it seldom.
    pub seed: u64,
    /// Whether it may be warm.
    pub start: Start,
    /// Whether an observed run is expected to go on and on, so that its loop is worth following.
    pub is_followed: bool,
    /// In place of [`MAX_OUTPUT`]. For a function, it is of one answer.
    pub max_output: Option<u64>,
}

/// How a program is given its input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// The user's own command, which runs in the user's folder.
    #[default]
    Command,
    /// A source that reads stdin.
    Stdin,
    /// A source whose function a driver calls. The driver writes an empty line once it is ready,
    /// then one flushed line for each call.
    Function,
}

/// What it costs to start a program.
#[derive(Clone, Copy, Debug)]
pub struct Startup {
    /// How long a start may take before the solution's own time begins.
    pub allowance: Duration,
    /// Whether each start takes tens of milliseconds.
    pub is_slow: bool,
}

/// How a run may start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Start {
    /// A new process in a new folder, as on the real judge.
    #[default]
    Fresh,
    /// It may use a runtime that is already running.
    Warm,
}

/// How a run really started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// As a new process.
    #[default]
    Fresh,
    /// As a copy of a runtime that no run has touched.
    Forked,
    /// Inside a runtime that earlier runs have used.
    Shared,
}

/// What a judge adds to its limits for a language: each is multiplied, and then raised.
#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    /// The factor, and what is added.
    pub time: (u32, Duration),
    /// The same, in bytes.
    pub memory: (u64, u64),
}

impl Handicap {
    /// For C, C++ and Rust.
    pub const NATIVE: Self = Self { time: (1, Duration::ZERO), memory: (1, 0) };
    /// For Java and Kotlin.
    pub const JVM: Self = Self { time: (2, Duration::from_secs(1)), memory: (2, 16 << 20) };
    /// For every other language.
    pub const OTHER: Self = Self { time: (3, Duration::from_secs(2)), memory: (2, 32 << 20) };
}

/// What a process has used. A figure is zero where the system does not give it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Used {
    /// The time that it computed or slept, without the time that a busy machine kept it waiting.
    pub time: Duration,
    /// The time that it computed.
    pub cpu: Duration,
    /// The most bytes that it held at once.
    pub memory: u64,
}

/// How far a process that still runs has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// How many lines its driver has written.
    pub lines: usize,
    /// The time that it has used since the last of them.
    pub since_line: Duration,
    /// All that it has used.
    pub used: Used,
}

/// Decides whether to stop a process. It is asked once more when the process has ended.
pub type Patience<'a> = &'a dyn Fn(Progress) -> Option<End>;

/// What came of a run.
#[derive(Debug, Default)]
pub struct Output {
    /// How it ended.
    pub end: End,
    /// Its stdout, or what its driver wrote.
    pub answers: String,
    /// The end of its stderr.
    pub errors: String,
    /// What it used.
    pub used: Used,
    /// How it really started.
    pub origin: Origin,
    /// The file that the request wanted, if the run wrote it.
    pub file: Option<String>,
    /// What the guard kept it from doing, if its runtime said so.
    pub refused: Option<Refusal>,
}

/// Something that the guard did not allow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// A change to a file outside its own folder, with the path if that is known.
    Write(Option<String>),
    /// A use of the network.
    Connection,
    /// A signal to a process that is not its own.
    Signal,
}

/// What came of a run that was watched for evidence.
#[derive(Debug)]
pub struct Observation {
    /// What any run gives.
    pub output: Output,
    /// The line of its source that it was on when it was stopped.
    pub stopped_at: Option<usize>,
    /// The line on which a function's last call returned.
    pub returned_at: Option<usize>,
    /// Its variables where it crashed or looped, if its language has an observer.
    pub snapshot: Option<Snapshot>,
    /// Whether a function in C left `*returnSize` as it was.
    pub is_size_unset: bool,
    /// A function's stdout.
    pub prints: String,
    /// The name of a file that it wrote.
    pub written: Option<String>,
    /// Only a build that was made for them has any.
    pub marks: Vec<Mark>,
}

/// One write into an array, a set or a map, or one jump out of a loop, a function or the program.
#[derive(Clone, Debug)]
pub struct Mark {
    /// Numbers the place in the source that wrote.
    pub site: usize,
    /// The line of that place, from 1.
    pub line: usize,
    /// The name of what was written into. A jump has none.
    pub target: Option<String>,
    /// The numbers in the indices or the key.
    pub key: Vec<isize>,
}

/// How a process ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum End {
    /// With the status 0.
    #[default]
    Success,
    /// With another status, or by a signal.
    Crashed(Crash),
    /// It was stopped for its time.
    OutOfTime,
    /// It was stopped for its memory, or its runtime ran out.
    OutOfMemory,
    /// It wrote more than any answer needs.
    TooMuchOutput,
    /// It was no longer wanted.
    Cut,
}

/// An end that the program brought about, and that is no success.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    /// Its status or its signal.
    pub exit: Exit,
    /// Whether its runtime said that the stack overflowed.
    pub is_stack_overflow: bool,
}

/// What the system or a sanitizer says of a crash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    /// Its exit status.
    Status(i32),
    /// The system's name for the signal.
    Signal(String),
    /// What a sanitizer found, and where, in its own terms.
    Sanitizer(String),
}

/// Something that we accept and the real judge does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Leniency {
    /// It reads its input from this file.
    InputFile(String),
    /// It includes this header of Visual Studio's.
    Header(String),
    /// It is in this package.
    Package(String),
    /// The class that holds `main` has this name, and not the judge's.
    MainClass(String),
    /// Its package has this name, and not `main`.
    MainPackage(String),
    /// Its `main` returns nothing.
    VoidMain,
    /// The first of the invisible characters that were cleaned.
    Invisible {
        /// Which character.
        character: char,
        /// Its line, from 1.
        line: usize,
    },
    /// It lacks a standard header that only some compilers bring in with others.
    MissingInclude,
    /// An import that was supplied.
    Import(&'static str),
    /// A header or module that was found beside the source.
    Companion(String),
    /// It needs a newer release of its language than the judge's.
    TooNew {
        /// Such as "Node 16".
        judge: &'static str,
        /// What it uses, if that is known.
        feature: Option<String>,
    },
}
