//! All that the judge knows of a solution: it takes bytes, writes text, and ends somehow.

use std::time::Duration;

pub(crate) trait Runner: Sync {
    fn kind(&self) -> Kind;

    /// None if it must be measured, as a command's must.
    fn startup(&self) -> Option<Startup>;

    /// Runs one process. Threads may do so side by side. An error is never the solution's fault.
    fn run(&self, input: &[u8], start: Start, patience: Patience<'_>) -> anyhow::Result<Output>;

    /// From now on every run is fresh. Returns whether any run may have been warm.
    fn distrust_warm(&self) -> bool;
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
    /// It may reuse a folder, or be forked from an interpreter that is already running.
    Warm,
}

/// Decides whether to stop a process, from the number of lines that its driver has written and
/// the time that it has used since the last of them.
pub(crate) type Patience<'a> = &'a dyn Fn(usize, Duration) -> Option<End>;

#[derive(Debug)]
pub(crate) struct Output {
    pub(crate) end: End,
    /// Its stdout, or what its driver wrote.
    pub(crate) answers: String,
    /// The end of its stderr. A warm run that succeeds leaves this empty.
    pub(crate) errors: String,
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
}
