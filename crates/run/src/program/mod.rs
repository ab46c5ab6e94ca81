//! A solution that is ready to be given bytes.

mod build;
mod ending;
mod folder;
mod observe;
mod tool;
mod warm;

use std::ffi::OsString;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;

use super::languages::Language;
use super::marks::Site;
use super::process::{self, Fresh, Process};
use super::scratch;
use crate::runner::{
    End, Handicap, Kind, Leniency, Observation, Origin, Output, Patience, Progress, Request,
    Runner, Start, Startup, Used,
};
pub use build::Solution;
use folder::{Folder, MAX_OUTPUT, Setup};
use warm::Server;

/// For a run that only shows which files a solution needs.
const MAX_PROBE_TIME: Duration = Duration::from_secs(10);
const MAX_PROBE_MEMORY: u64 = 2 << 30;

#[derive(Debug, Default)]
pub struct Program {
    /// What the compiler said that can explain a failure.
    pub compiler_warnings: Vec<String>,
    /// Those that its source shows.
    pub leniencies: Vec<Leniency>,
    is_sanitized: bool,
    /// A command's is unknown.
    language: Option<&'static Language>,
    /// What its tool printed for its probe.
    version: String,
    setup: Setup,
    run: Vec<OsString>,
    warm: Option<(Origin, Vec<OsString>)>,
    is_warm_distrusted: AtomicBool,
    /// The user's name for the solution file.
    shown_name: String,
    /// How many it has. Code of ours may follow them.
    lines: usize,
    /// The name of the function that a driver calls.
    function: Option<String>,
    /// Where it was rewritten to report its writes.
    sites: Vec<Site>,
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

    fn handicap(&self) -> Handicap {
        self.language.map_or(Handicap::OTHER, |language| language.handicap)
    }

    fn run(&self, request: Request<'_>, patience: Patience<'_>) -> anyhow::Result<Output> {
        let Request { input, start, .. } = request;
        let idle = if start == Start::Fresh { None } else { self.idle.lock().unwrap().pop() };
        let mut place = match idle.filter(|place| place.folder.tidy()) {
            Some(place) => place,
            None => self.workplace(None)?,
        };
        let output = self.run_in(&mut place, input, start, patience);
        if output.as_ref().is_err_and(|error| error.is::<warm::Died>()) {
            drop(place);
            self.distrust_warm();
            return self.run(request, patience);
        }
        self.idle.lock().unwrap().extend((start == Start::Warm).then_some(place));
        output
    }

    fn observe(&self, request: Request<'_>, patience: Patience<'_>) -> anyhow::Result<Observation> {
        self.observed(request.input, patience)
    }

    fn blamed_line(&self, errors: &str) -> Option<usize> {
        let blamed = self.language?.clues.blamed(&self.shown_name, errors);
        blamed.into_iter().find(|&line| line <= self.lines).or_else(|| {
            // A call that does not fit the function fails in the driver, which names the function.
            let name = self.function.as_ref().filter(|name| errors.contains(*name))?;
            let definition = super::source::regex(&format!(r"^[^#/*]*\b{name}\s*[(=]"));
            Some(1 + self.setup.files[0].1.lines().position(|line| definition.is_match(line))?)
        })
    }

    fn distrust_warm(&self) {
        self.is_warm_distrusted.store(true, Ordering::Relaxed);
        self.idle.lock().unwrap().clear();
    }
}

/// The status of a process or why it was stopped, and what it used.
type Ended = anyhow::Result<(Result<i32, End>, Used)>;

impl Program {
    pub fn command(words: &[OsString]) -> anyhow::Result<Self> {
        let found = which::which(&words[0]).ok().with_context(|| {
            format!(
                "cannot run {}: there is no such program, or it is not executable",
                words[0].display()
            )
        })?;
        // Windows starts a `.cmd` file only by its whole name.
        let program = if cfg!(windows) { found.into() } else { words[0].clone() };
        Ok(Self { run: [&[program], &words[1..]].concat(), ..Self::default() })
    }

    /// The files without which it fails on this input, and which the real judge does not have.
    pub fn needed_files(&self, input: &[u8]) -> anyhow::Result<Vec<Leniency>> {
        let patience = |Progress { used, .. }| {
            (used.time > MAX_PROBE_TIME || used.memory > MAX_PROBE_MEMORY).then_some(End::Cut)
        };
        let run = |withheld| {
            let output =
                self.run_in(&mut self.workplace(withheld)?, input, Start::Fresh, &patience);
            output.map(|output| (output.end, output.answers))
        };
        let mut needed = Vec::new();
        for name in
            self.setup.input_names.iter().filter(|name| !name.ends_with(build::JUDGES_STDIN))
        {
            if run(Some(name))? != run(None)? {
                needed.push(Leniency::InputFile(name.display().to_string()));
            }
        }
        Ok(needed)
    }

    fn workplace(&self, withheld: Option<&Path>) -> anyhow::Result<Workplace> {
        let folder = Folder::new(&self.setup, withheld).context("cannot write a temporary file")?;
        Ok(Workplace { server: None, folder })
    }

    fn run_in(
        &self,
        place: &mut Workplace,
        input: &[u8],
        start: Start,
        patience: Patience<'_>,
    ) -> anyhow::Result<Output> {
        place.folder.reset(input).context("cannot write a temporary file")?;
        let may_be_warm = start == Start::Warm && !self.is_warm_distrusted.load(Ordering::Relaxed);
        let (origin, ended) = match self.warm.as_ref().filter(|_| may_be_warm) {
            Some((origin, words)) => (*origin, self.run_warm(place, *origin, words, patience)?),
            None => (Origin::Fresh, self.run_cold(&place.folder, start, patience)?),
        };
        self.output(&place.folder, start, ended, origin)
    }

    fn output(
        &self,
        folder: &Folder,
        start: Start,
        (ended, used): (Result<i32, End>, Used),
        origin: Origin,
    ) -> anyhow::Result<Output> {
        if start == Start::Fresh {
            scratch::ensure_room(folder.path(), 1 << 16)?;
        }
        let (answers, is_too_long) = folder.answers()?;
        let is_unseen = ended == Ok(0) && start == Start::Warm;
        let errors = if is_unseen { String::new() } else { folder.errors()? };
        let errors = self.in_users_terms(&errors, folder.path());
        let end = match ended {
            // A driver's lines were weighed one by one.
            _ if is_too_long && self.kind() != Kind::Function => End::TooMuchOutput,
            Ok(status) => self.end_of(status, &answers, &errors)?,
            Err(reason) => reason,
        };
        Ok(Output { end, answers, errors, used, origin, ..Output::default() })
    }

    fn run_cold(&self, folder: &Folder, start: Start, patience: Patience<'_>) -> Ended {
        let mut command = folder.command(&self.run, &self.setup)?;
        let sanitizer = self.language.and_then(|language| language.sanitizer.as_ref());
        command.envs(sanitizer.filter(|_| start == Start::Warm).map(|sanitizer| sanitizer.unseen));
        let mut process = Fresh::start(command)
            .with_context(|| format!("cannot run {}", self.run[0].display()))?;
        self.watch(folder, &mut process, patience)
    }

    fn run_warm(
        &self,
        place: &mut Workplace,
        origin: Origin,
        words: &[OsString],
        patience: Patience<'_>,
    ) -> Ended {
        let mut server = match place.server.take() {
            Some(server) => server,
            None => Server::start(place.folder.command(words, &self.setup)?)?,
        };
        let (ended, used) = self.watch(&place.folder, &mut server.run(origin)?, patience)?;
        // A shared runtime is killed with its run.
        place.server = (ended.is_ok() || origin == Origin::Forked).then_some(server);
        Ok((ended, used))
    }

    fn watch(&self, folder: &Folder, process: &mut impl Process, patience: Patience<'_>) -> Ended {
        let (mut lines, mut seen, mut line_time) = (0, 0, Duration::ZERO);
        process::watch(process, |used| {
            let mut length = folder.tend()?;
            if self.kind() == Kind::Function {
                if let new @ 1.. = folder.lines_in(seen..length)? {
                    (lines, seen, line_time) = (lines + new, length, used.time);
                }
                length = length.saturating_sub(seen);
            }
            let since_line = used.time.saturating_sub(line_time);
            let is_flooding = length > MAX_OUTPUT;
            let end = is_flooding.then_some(End::TooMuchOutput);
            Ok(end.or_else(|| patience(Progress { lines, since_line, used })))
        })
    }
}
