//! A solution that is ready to be given bytes.

mod build;
mod compile;
mod ending;
mod folder;
mod input_files;
mod observe;
mod tool;
mod valgrind;
mod variants;
mod warm;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;

use super::guard::refusal;
use super::languages::{HASH_SEED, Language};
use super::marks;
use super::process::{self, Fresh, Process};
use super::{Site, digest, scratch};
use crate::edits::Edit;
use crate::runner::{
    End, Handicap, Kind, Leniency, Observation, Origin, Output, Patience, Progress, Refusal,
    Request, Runner, Start, Startup, Used,
};
use crate::trace::{self, Step, Tracer};
pub use build::Solution;
use folder::{Folder, MAX_FILES, Setup};
use input_files::InputFiles;
pub use tool::toolchain;
pub use valgrind::Unset;
use warm::Server;

/// How much of a run's time passes between two looks at the files that it has written.
const WEIGH_EVERY: Duration = Duration::from_millis(25);

/// A built source or a command.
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
    site: Site,
    fingerprint: String,
    setup: Setup,
    input_files: InputFiles,
    /// What the guard would refuse it without a word from its runtime.
    silent_refusal: Option<Refusal>,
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
    sites: Vec<marks::Site>,
    /// Where it was rewritten to report its conditions.
    branches: Vec<trace::Branch>,
    edits: Vec<Edit>,
    /// Keeps its build in the cache.
    hold: Option<File>,
    idle: Mutex<Vec<Workplace>>,
}

#[derive(Debug)]
struct Workplace {
    /// It comes first, so that it ends before its folder is deleted.
    server: Option<Server>,
    folder: Folder,
    /// That of its server.
    seed: u64,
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

    fn depends_on_seed(&self) -> bool {
        // Only the order of a set, and a hash itself, can show the seed.
        let sign = super::source::regex(r"set\b|\bhash\(|\.keys\(\)\s*[-&|^]|\{[^:{}]+\}");
        let files = self.setup.files.iter().take(1).map(|(_, text)| text);
        let mut texts = files.chain(self.setup.companions.iter().map(|(_, text)| text));
        self.setup.seed_variable.is_some() && texts.any(|text| sign.is_match(text))
    }

    fn run(&self, request: Request<'_>, patience: Patience<'_>) -> anyhow::Result<Output> {
        if self.input_files.is_undecided() && !request.input.is_empty() {
            return self.run_undecided(request, patience);
        }
        let Request { start, seed, .. } = request;
        let idle = if start == Start::Fresh { None } else { self.idle_workplace(seed) };
        let mut place = idle.map_or_else(|| self.workplace(seed), Ok)?;
        let output = self.run_in(&mut place, request, self.input_files.offered(), patience);
        if output.as_ref().is_err_and(|error| error.is::<warm::Died>()) {
            drop(place);
            self.distrust_warm();
            return self.run(request, patience);
        }
        self.idle.lock().unwrap().extend((start == Start::Warm).then_some(place));
        output
    }

    fn observe(&self, request: Request<'_>, patience: Patience<'_>) -> anyhow::Result<Observation> {
        self.observed(request, patience)
    }

    fn can_see_repeats(&self) -> bool {
        self.language.and_then(|language| language.clues.observer).is_some_and(|it| it.sees_repeats)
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
        self.restart_warm();
    }

    fn restart_warm(&self) {
        self.idle.lock().unwrap().clear();
    }
}

/// The status of a process or why it was stopped, and what it used.
type Ended = anyhow::Result<(Result<i32, End>, Used)>;

impl Program {
    /// A command, which runs as it was typed: unguarded, and in the current folder.
    ///
    /// # Errors
    ///
    /// If there is no such program.
    pub fn command(words: &[OsString]) -> anyhow::Result<Self> {
        let found = which::which(&words[0]).ok().with_context(|| {
            format!(
                "cannot run {}: there is no such program, or it is not executable",
                words[0].display()
            )
        })?;
        // Windows starts a `.cmd` file only by its whole name.
        let program = if cfg!(windows) { found.into() } else { words[0].clone() };
        let seed_variable = Some(HASH_SEED).filter(|name| std::env::var_os(name).is_none());
        Ok(Self {
            run: [&[program], &words[1..]].concat(),
            fingerprint: digest(format!("{words:?}").as_bytes()),
            setup: Setup { seed_variable, ..Setup::default() },
            ..Self::default()
        })
    }

    /// A digest of its source, companions, tool and settings. A command's covers only its words.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// Whether a traced build tells the steps of several calls in one run apart.
    pub fn traces_each_call(&self) -> bool {
        let tracer = self.language.and_then(|language| language.clues.tracer);
        self.kind() == Kind::Function && matches!(tracer, Some(Tracer::Hook { .. }))
    }

    /// The steps of each of so many cases, from the stderr of a traced build's run.
    pub fn traces(&self, errors: &str, cases: usize) -> Vec<BTreeSet<Step>> {
        trace::read(&self.branches, errors, cases)
    }

    fn workplace(&self, seed: u64) -> anyhow::Result<Workplace> {
        let folder = Folder::new(&self.setup).context("cannot write a temporary file")?;
        Ok(Workplace { server: None, folder, seed })
    }

    fn idle_workplace(&self, seed: u64) -> Option<Workplace> {
        let mut idle = self.idle.lock().unwrap();
        let index =
            idle.iter().rposition(|place| place.seed == seed).or(idle.len().checked_sub(1))?;
        let mut place = idle.remove(index);
        drop(idle);
        if self.setup.seed_variable.is_some() && place.seed != seed {
            (place.server, place.seed) = (None, seed);
        }
        Some(place).filter(|place| place.folder.tidy())
    }

    /// `copies` are other names for the input.
    fn run_in(
        &self,
        place: &mut Workplace,
        request: Request<'_>,
        copies: &[PathBuf],
        patience: Patience<'_>,
    ) -> anyhow::Result<Output> {
        place.folder.reset(request, copies).context("cannot write a temporary file")?;
        let may_be_warm = request.start == Start::Warm
            && !self.is_warm_distrusted.load(Ordering::Relaxed)
            && warm::can_send(request.arguments);
        let (origin, ended) = match self.warm.as_ref().filter(|_| may_be_warm) {
            Some(warm) => (warm.0, self.run_warm(place, warm, request, patience)?),
            None => (Origin::Fresh, self.run_cold(&place.folder, request, patience)?),
        };
        self.output(&place.folder, request, ended, origin)
    }

    fn output(
        &self,
        folder: &Folder,
        request: Request<'_>,
        (ended, used): (Result<i32, End>, Used),
        origin: Origin,
    ) -> anyhow::Result<Output> {
        if request.start == Start::Fresh {
            scratch::ensure_room(folder.path(), 1 << 16)?;
        }
        let (answers, is_too_long) = folder.answers()?;
        let mut errors = folder.errors()?;
        // What a warm run says as it succeeds points at no line, and rewording it takes time.
        if ended != Ok(0) || request.start == Start::Fresh {
            errors = self.in_users_terms(&errors, folder.path());
        }
        let end = match ended {
            // A driver's lines were weighed one by one.
            _ if is_too_long && self.kind() != Kind::Function => End::TooMuchOutput,
            Ok(status) => self.end_of(status, &answers, &errors)?,
            Err(reason) => reason,
        };
        let is_thwarted = answers.is_empty() || matches!(end, End::Crashed(_));
        let silent = || self.silent_refusal.clone().filter(|_| is_thwarted);
        let refused = refusal::in_errors(&errors).or_else(silent).filter(|_| folder.guard.is_on());
        let file = request.wanted_file.and_then(|name| folder.file(name));
        Ok(Output { end, answers, errors, used, origin, file, refused })
    }

    fn fresh_command(
        &self,
        folder: &Folder,
        request: Request<'_>,
    ) -> std::io::Result<std::process::Command> {
        let mut command = folder.command(&self.run, &self.setup, request.seed)?;
        if self.kind() != Kind::Function {
            command.args(request.arguments);
        }
        Ok(command)
    }

    fn run_cold(&self, folder: &Folder, request: Request<'_>, patience: Patience<'_>) -> Ended {
        let mut command = self.fresh_command(folder, request)?;
        let sanitizer = self.language.and_then(|language| language.sanitizer.as_ref());
        let is_unseen = request.start == Start::Warm;
        command.envs(sanitizer.filter(|_| is_unseen).map(|sanitizer| sanitizer.unseen));
        let mut process = Fresh::start(command, &folder.guard)
            .with_context(|| format!("cannot run {}", self.run[0].display()))?;
        self.watch(folder, &mut process, patience)
    }

    fn run_warm(
        &self,
        place: &mut Workplace,
        (origin, words): &(Origin, Vec<OsString>),
        request: Request<'_>,
        patience: Patience<'_>,
    ) -> Ended {
        let folder = &place.folder;
        let mut server = match place.server.take() {
            Some(server) => server,
            None => Server::start(folder.command(words, &self.setup, place.seed)?, &folder.guard)?,
        };
        let (ended, used) =
            self.watch(folder, &mut server.run(*origin, request.arguments)?, patience)?;
        // A shared runtime is killed with its run.
        place.server = (ended.is_ok() || *origin == Origin::Forked).then_some(server);
        Ok((ended, used))
    }

    fn watch(&self, folder: &Folder, process: &mut impl Process, patience: Patience<'_>) -> Ended {
        let (mut lines, mut seen, mut line_time) = (0, 0, Duration::ZERO);
        let mut weighed_at = Duration::ZERO;
        process::watch(process, |used| {
            let mut length = folder.tend()?;
            if self.kind() == Kind::Function {
                if let new @ 1.. = folder.lines_in(seen..length)? {
                    (lines, seen, line_time) = (lines + new, length, used.time);
                }
                length = length.saturating_sub(seen);
            }
            let since_line = used.time.saturating_sub(line_time);
            let mut is_flooding = length > folder.max_output;
            if used.time > weighed_at + WEIGH_EVERY {
                weighed_at = used.time;
                is_flooding |= folder.added_bytes() > MAX_FILES;
            }
            let end = is_flooding.then_some(End::TooMuchOutput);
            Ok(end.or_else(|| patience(Progress { lines, since_line, used })))
        })
    }
}
