//! All that the judge knows of a solution: it takes bytes, writes text, and ends somehow.

use std::time::Duration;

pub(crate) trait Runner: Sync {
    fn kind(&self) -> Kind;

    /// None if it must be measured, as a command's must.
    fn startup(&self) -> Option<Startup>;

    fn handicap(&self) -> Handicap;

    /// Runs one process. Threads may do so side by side. An error is never the solution's fault.
    fn run(&self, input: &[u8], start: Start, patience: Patience<'_>) -> anyhow::Result<Output>;

    /// Runs a fresh process to learn more of a failure. That slows it, so it convicts nobody.
    fn observe(&self, input: &[u8], patience: Patience<'_>) -> anyhow::Result<Observation>;

    /// The line of its source that its stderr blames, from 1.
    fn blamed_line(&self, errors: &str) -> Option<usize>;

    /// From now on every run is fresh.
    fn distrust_warm(&self);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    /// The user's own command, which runs in the user's folder.
    #[default]
    Command,
    /// A source that reads stdin.
    Stdin,
    /// A source whose function a driver calls. The driver writes an empty line once it is ready,
    /// then one flushed line for each call.
    Function,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Startup {
    /// How long a start may take before the solution's own time begins.
    pub(crate) allowance: Duration,
    /// Whether each start takes tens of milliseconds.
    pub(crate) is_slow: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    /// A new process in a new folder, as on the real judge.
    Fresh,
    /// It may use a runtime that is already running.
    Warm,
}

/// How a run really started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Fresh,
    /// As a copy of a runtime that no run has touched.
    Forked,
    /// Inside a runtime that earlier runs have used.
    Shared,
}

/// What a judge adds to its limits for a language: each is multiplied, and then raised.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handicap {
    pub(crate) time: (u32, Duration),
    pub(crate) memory: (u64, u64),
}

impl Handicap {
    pub(crate) const NATIVE: Self = Self { time: (1, Duration::ZERO), memory: (1, 0) };
    pub(crate) const JVM: Self = Self { time: (2, Duration::from_secs(1)), memory: (2, 16 << 20) };
    pub(crate) const OTHER: Self =
        Self { time: (3, Duration::from_secs(2)), memory: (2, 32 << 20) };
}

/// What a process has used. A figure is zero where the system does not give it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Used {
    /// The time that it computed or slept, without the time that a busy machine kept it waiting.
    pub(crate) time: Duration,
    pub(crate) cpu: Duration,
    /// The most bytes that it held at once.
    pub(crate) memory: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    /// How many lines its driver has written.
    pub(crate) lines: usize,
    /// The time that it has used since the last of them.
    pub(crate) since_line: Duration,
    pub(crate) used: Used,
}

/// Decides whether to stop a process. It is asked once more when the process has ended.
pub(crate) type Patience<'a> = &'a dyn Fn(Progress) -> Option<End>;

#[derive(Debug)]
pub(crate) struct Output {
    pub(crate) end: End,
    /// Its stdout, or what its driver wrote.
    pub(crate) answers: String,
    /// The end of its stderr. A warm run that succeeds leaves this empty.
    pub(crate) errors: String,
    pub(crate) used: Used,
    pub(crate) origin: Origin,
}

#[derive(Debug)]
pub(crate) struct Observation {
    pub(crate) output: Output,
    /// The line of its source that it was on when it was stopped.
    pub(crate) stopped_at: Option<usize>,
    /// The line on which a function's last call returned.
    pub(crate) returned_at: Option<usize>,
    /// A function's stdout.
    pub(crate) prints: String,
    /// The name of a file that it wrote.
    pub(crate) written: Option<String>,
    /// Only a build that was made for them has any.
    pub(crate) marks: Vec<Mark>,
}

/// One write into an array, a set or a map, or one jump out of a loop, a function or the program.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    /// Numbers the place in the source that wrote.
    pub(crate) site: usize,
    pub(crate) line: usize,
    /// The name of what was written into. A jump has none.
    pub(crate) target: Option<String>,
    /// The numbers in the indices or the key.
    pub(crate) key: Vec<isize>,
}

/// How a process ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Success,
    Crashed(Crash),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
    /// It was no longer wanted.
    Cut,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Crash {
    pub(crate) exit: Exit,
    /// Whether its runtime said that the stack overflowed.
    pub(crate) is_stack_overflow: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Status(i32),
    /// The system's name for the signal.
    Signal(String),
    /// What a sanitizer found, and where, in its own terms.
    Sanitizer(String),
}

/// Something that we accept and the real judge does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Leniency {
    InputFile(String),
    Header(String),
    Package(String),
    /// The class that holds `main` has this name, and not the judge's.
    MainClass(String),
    /// Its package has this name, and not `main`.
    MainPackage(String),
    VoidMain,
    /// The first of the invisible characters that were cleaned.
    Invisible {
        character: char,
        line: usize,
    },
    /// An import that was supplied.
    Import(&'static str),
    /// A header or module that was found beside the source.
    Companion(String),
}
