//! A solution that is ready to be given bytes.

mod build;
mod folder;
mod warm;

use std::ffi::OsString;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;

use super::languages::{self, Language};
use super::process::{self, Fresh, Process, Used};
use crate::runner::{Crash, End, Kind, Output, Patience, Runner, Start, Startup};
use folder::{Folder, MOST_OUTPUT, Setup};
use warm::Server;

/// Baekjoon allows half of this, and twice as much to Java and Python.
const MOST_MEMORY: u64 = 1 << 30;

#[derive(Debug, Default)]
pub(crate) struct Program {
    /// What the compiler said that can explain a failure.
    pub(crate) compiler_warnings: Vec<String>,
    /// A command's is unknown.
    language: Option<&'static Language>,
    setup: Setup,
    run: Vec<OsString>,
    warm: Option<Vec<OsString>>,
    is_warm_distrusted: AtomicBool,
    /// The user's name for the solution file.
    shown_name: String,
    idle: Mutex<Vec<Workplace>>,
}

#[derive(Debug)]
struct Workplace {
    /// It comes first, so that it ends before its folder is deleted.
    server: Option<Server>,
    folder: Folder,
}

impl Runner for Program {
    fn kind(&self) -> Kind {
        self.setup.kind
    }

    fn startup(&self) -> Option<Startup> {
        let is_slow = self.language?.starts_slowly;
        // Ten times what the slowest language needs.
        let allowance = Duration::from_millis(if is_slow { 400 } else { 100 });
        Some(Startup { allowance, is_slow })
    }

    fn run(&self, input: &[u8], start: Start, patience: Patience<'_>) -> anyhow::Result<Output> {
        // A fresh run must not see files that an earlier one has changed.
        let is_fresh = start == Start::Fresh;
        let idle = if is_fresh { None } else { self.idle.lock().unwrap().pop() };
        let mut place = match idle.filter(|place| place.folder.is_intact()) {
            Some(place) => place,
            None => Workplace { server: None, folder: Folder::new(&self.setup)? },
        };
        place.folder.reset(input)?;
        let may_be_warm = !is_fresh && !self.is_warm_distrusted.load(Ordering::Relaxed);
        let ended = match self.warm.as_ref().filter(|_| may_be_warm) {
            Some(words) => self.run_warm(&mut place, words, patience),
            None => self.run_cold(&place.folder, patience),
        };
        if ended.as_ref().is_err_and(|error| error.is::<warm::Died>()) {
            self.distrust_warm();
            drop(place);
            return self.run(input, Start::Fresh, patience);
        }

        let (ended, folder) = (ended?, &place.folder);
        let (answers, is_too_long) = folder.answers()?;
        let errors = if ended == Ok(0) && !is_fresh { String::new() } else { folder.errors()? };
        let errors = self.in_users_terms(&errors, folder.path());
        let end = match ended {
            // A driver's lines were weighed one by one.
            _ if is_too_long && self.kind() != Kind::Function => End::TooMuchOutput,
            Ok(status) => self.end_of(status, &errors),
            Err(reason) => reason,
        };
        self.idle.lock().unwrap().extend((!is_fresh).then_some(place));
        Ok(Output { end, answers, errors })
    }

    fn distrust_warm(&self) -> bool {
        self.is_warm_distrusted.store(true, Ordering::Relaxed);
        self.warm.is_some()
    }
}

/// The status of a process, or why it was stopped.
type Ended = anyhow::Result<Result<i32, End>>;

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

    fn run_cold(&self, folder: &Folder, patience: Patience<'_>) -> Ended {
        let started = Fresh::start(folder.command(&self.run, &self.setup)?);
        let mut process =
            started.with_context(|| format!("cannot run {}", self.run[0].display()))?;
        self.watch(folder, &mut process, patience)
    }

    fn run_warm(&self, place: &mut Workplace, words: &[OsString], patience: Patience<'_>) -> Ended {
        let server = match &mut place.server {
            Some(server) => server,
            none => none.insert(Server::start(place.folder.command(words, &self.setup)?)?),
        };
        self.watch(&place.folder, &mut server.fork()?, patience)
    }

    fn watch(&self, folder: &Folder, process: &mut impl Process, patience: Patience<'_>) -> Ended {
        let (mut lines, mut seen, mut since) = (0, 0, Duration::ZERO);
        process::watch(process, |Used { time, memory }| {
            let mut length = folder.tend()?;
            if self.kind() == Kind::Function {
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
        })
    }

    fn end_of(&self, status: i32, errors: &str) -> End {
        let suspects = self.language.as_ref().map_or(languages::ALL, std::slice::from_ref);
        let says = |patterns: &[&str]| patterns.iter().any(|pattern| errors.contains(pattern));
        match status {
            0 => End::Success,
            _ if suspects.iter().any(|language| says(language.out_of_memory)) => End::OutOfMemory,
            _ => End::Crashed(Crash {
                exit: process::exit(status),
                is_stack_overflow: suspects.iter().any(|language| says(language.stack_overflow)),
            }),
        }
    }

    /// Makes messages point at the user's file, not at our copy.
    fn in_users_terms(&self, message: &str, folder: &Path) -> String {
        let Some((copy, _)) = self.setup.files.first().filter(|_| !message.is_empty()) else {
            return message.to_owned();
        };
        let mut message = message.to_owned();
        for folder in [fs::canonicalize(folder).unwrap_or(folder.to_owned()), folder.to_owned()] {
            message = message.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "");
        }
        message.replace(copy, &self.shown_name)
    }
}
