//! A solution that is ready to be given bytes.

mod build;
mod folder;
mod warm;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fmt, fs};

use anyhow::Context;

use super::process::{self, Fresh, Process, Used};
use folder::Folder;

/// Baekjoon allows half of this, and twice as much to Java and Python.
pub(super) const MOST_MEMORY: u64 = 1 << 30;
pub(super) const MOST_OUTPUT: u64 = 8 << 20;

#[derive(Debug, Default)]
pub(crate) struct Program {
    pub(super) kind: Kind,
    /// How long a start may take before the solution's own time begins.
    pub(super) startup: Duration,
    pub(super) starts_slowly: bool,
    /// What the compiler said that can explain a failure.
    pub(crate) compiler_warnings: Vec<String>,
    run: Vec<OsString>,
    warm: Option<Vec<OsString>>,
    is_warm_distrusted: AtomicBool,
    /// The files that each working folder starts with. The first is the copy of the solution.
    files: Vec<(&'static str, String)>,
    /// Other names under which it may look for its input.
    input_names: Vec<PathBuf>,
    /// The user's name for the solution file.
    shown_name: String,
    idle: Mutex<Vec<Folder>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    /// The user's own command, which runs in the user's folder.
    #[default]
    Command,
    /// A source that reads stdin.
    Stdin,
    /// A source whose function a driver calls.
    Function,
}

/// The source does not compile. This holds the compiler's words.
#[derive(Debug)]
pub(crate) struct CompileError(pub(crate) String);

/// How a process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Exited(i32),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
    /// It was no longer wanted.
    Cut,
}

#[derive(Debug)]
pub(super) struct Output {
    pub(super) end: End,
    /// Its stdout, or what its driver wrote.
    pub(super) answers: String,
    /// The end of its stderr. It is read only after a failure.
    pub(super) errors: String,
}

/// Decides whether to stop a process, from the lines that a driver has written and the time that
/// has been used since the last of them.
pub(super) type Patience<'a> = &'a dyn Fn(usize, Duration) -> Option<End>;

impl Program {
    pub(crate) fn command(words: &[OsString]) -> anyhow::Result<Self> {
        which::which(&words[0]).ok().with_context(|| {
            format!(
                "cannot run {}: there is no such program, or it is not executable",
                words[0].display()
            )
        })?;
        Ok(Self { run: words.to_vec(), ..Self::default() })
    }

    /// From now on every run is fresh. Returns whether any run may have been warm.
    pub(super) fn distrust_warm(&self) -> bool {
        self.is_warm_distrusted.store(true, Ordering::Relaxed);
        self.warm.is_some()
    }

    /// Runs it once. Threads may do so side by side, as each gets its own folder.
    pub(super) fn run(
        &self,
        input: &[u8],
        is_fresh: bool,
        patience: Patience<'_>,
    ) -> anyhow::Result<Output> {
        // A fresh run must not see files that an earlier one has changed.
        let idle = (!is_fresh)
            .then(|| self.idle.lock().unwrap().pop())
            .flatten()
            .filter(Folder::is_intact);
        let mut folder = idle.map_or_else(|| Folder::new(self), Ok)?;
        folder.reset(input)?;
        let warm = self
            .warm
            .as_ref()
            .filter(|_| !is_fresh && !self.is_warm_distrusted.load(Ordering::Relaxed));
        let end = if let Some(words) = warm {
            match warm::run(&mut folder, words, |folder, process| {
                self.watch(folder, process, patience)
            }) {
                Err(error) if error.is::<warm::Died>() => {
                    self.distrust_warm();
                    return self.run(input, true, patience);
                }
                end => end?,
            }
        } else {
            let mut command = folder.command(&self.run, self.kind)?;
            let started = Fresh::start(&mut command);
            let mut process =
                started.with_context(|| format!("cannot run {}", self.run[0].display()))?;
            self.watch(&folder, &mut process, patience)?
        };

        let (answers, is_too_long) = folder.answers()?;
        // A driver's lines were weighed one by one.
        let end = if is_too_long && self.kind != Kind::Function { End::TooMuchOutput } else { end };
        let errors =
            if end == End::Exited(0) && !is_fresh { String::new() } else { folder.errors()? };
        let errors = self.in_users_terms(&errors, folder.path());
        self.idle.lock().unwrap().extend((!is_fresh).then_some(folder));
        Ok(Output { end, answers, errors })
    }

    fn watch(
        &self,
        folder: &Folder,
        process: &mut impl Process,
        patience: Patience<'_>,
    ) -> anyhow::Result<End> {
        let (mut lines, mut seen, mut since) = (0, 0, Duration::ZERO);
        let end = process::watch(process, |Used { time, memory }| {
            let mut length = folder.tend()?;
            if self.kind == Kind::Function {
                if let new @ 1.. = folder.lines_in(seen..length)? {
                    (lines, seen, since) = (lines + new, length, time);
                }
                length -= seen;
            }
            Ok(match patience(lines, time.saturating_sub(since)) {
                _ if memory > MOST_MEMORY => Some(End::OutOfMemory),
                _ if length > MOST_OUTPUT => Some(End::TooMuchOutput),
                // A leak that is still growing says more than the clock does.
                Some(End::OutOfTime) if memory > MOST_MEMORY / 2 => Some(End::OutOfMemory),
                end => end,
            })
        })?;
        Ok(end.map_or_else(|reason| reason, End::Exited))
    }

    /// Makes messages point at the user's file, not at our copy.
    fn in_users_terms(&self, message: &str, folder: &std::path::Path) -> String {
        let Some((copy, _)) = self.files.first().filter(|_| !message.is_empty()) else {
            return message.to_owned();
        };
        let mut message = message.to_owned();
        for folder in [fs::canonicalize(folder).unwrap_or(folder.to_owned()), folder.to_owned()] {
            message =
                message.replace(&format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR), "");
        }
        message.replace(copy, &self.shown_name)
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
