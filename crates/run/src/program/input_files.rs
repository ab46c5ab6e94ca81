//! Some programs read `input.txt`, which the judge does not have. We offer such a file only to one
//! that cannot run without it, since a template may take the file as a sign that it is at home.

use std::path::{Component, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use super::Program;
use crate::runner::{End, Leniency, Output, Patience, Progress, Request, Start};
use crate::source::Source;

/// This works on Baekjoon, whose working folder is the root.
const JUDGES_STDIN: &str = "dev/stdin";
/// For a run that only shows which files a solution needs.
const MAX_PROBE_TIME: Duration = Duration::from_secs(10);
const MAX_PROBE_MEMORY: u64 = 2 << 30;

/// The files that a source may read instead of stdin.
#[derive(Debug, Default)]
pub(super) struct InputFiles {
    /// Those that the judge has come first.
    names: Vec<PathBuf>,
    judges: usize,
    /// Whether it needs the others. It is set by the first input that shows it.
    are_needed: OnceLock<bool>,
}

impl InputFiles {
    pub(super) fn of(source: &Source) -> Self {
        let quoted = |pattern| source.quoted(pattern).into_iter().map(|name| &source.text[name]);
        let mut found: Vec<_> =
            quoted(r#"["'`]/?([^"'`\n:\\]{1,200}\.(?:txt|in|inp|dat)|input)["'`]"#).collect();
        // It may put a name together from parts.
        if quoted(r#"["'`][^"'`\n]*txt"#).next().is_some() {
            found.extend(["input.txt", "test.txt"]);
        }
        let plain = |name: &str| -> PathBuf {
            PathBuf::from(name).components().filter(|&part| part != Component::CurDir).collect()
        };
        let mut names: Vec<_> = found.into_iter().map(plain).collect();
        names.retain(|name| name.components().all(|part| matches!(part, Component::Normal(_))));
        names.sort();
        names.dedup();
        let judges = usize::from(quoted(r#"["'`](?:\./)?dev/stdin"#).next().is_some());
        names.splice(..0, vec![JUDGES_STDIN.into(); judges]);
        Self { names, judges, are_needed: OnceLock::new() }
    }

    pub(super) fn offered(&self) -> &[PathBuf] {
        if self.are_needed.get() == Some(&true) { &self.names } else { &self.names[..self.judges] }
    }

    pub(super) fn is_undecided(&self) -> bool {
        self.names.len() > self.judges && self.are_needed.get().is_none()
    }
}

impl Program {
    /// The files without which it fails on this input, and which the real judge does not have.
    ///
    /// # Errors
    ///
    /// If this machine cannot run it.
    pub fn needed_files(&self, input: &[u8]) -> anyhow::Result<Vec<Leniency>> {
        let patience = |Progress { used, .. }| {
            (used.time > MAX_PROBE_TIME || used.memory > MAX_PROBE_MEMORY).then_some(End::Cut)
        };
        let (request, files) = (Request { input, ..Request::default() }, &self.input_files);
        if files.is_undecided() {
            self.run_undecided(request, &patience)?;
        }
        let (all, mut needed) = (files.offered(), Vec::new());
        for name in &all[files.judges..] {
            let others: Vec<_> = all.iter().filter(|other| *other != name).cloned().collect();
            let with = self.probe(request, all, &patience)?;
            if !is_same(&with, &self.probe(request, &others, &patience)?) {
                needed.push(Leniency::InputFile(name.display().to_string()));
            }
        }
        Ok(needed)
    }

    /// Runs it without the files, and with them too if it seems not to have read stdin.
    pub(super) fn run_undecided(
        &self,
        request: Request<'_>,
        patience: Patience<'_>,
    ) -> anyhow::Result<Output> {
        let InputFiles { names, judges, are_needed } = &self.input_files;
        let without = self.probe(request, &names[..*judges], patience)?;
        if without.end == End::Success {
            let empty =
                self.probe(Request { input: &[], ..request }, &names[..*judges], patience)?;
            if empty.end != End::Cut && !is_same(&without, &empty) {
                let _ = are_needed.set(false);
                return Ok(without);
            }
        }
        let with = self.probe(request, names, patience)?;
        let misses = |output: &Output| {
            ["No such file", "no such file", "NoSuchFile", "FileNotFound", "cannot find the"]
                .iter()
                .any(|words| output.errors.contains(words))
        };
        let answers = with.end == End::Success && !with.answers.is_empty();
        let is_needed = misses(&without) && !misses(&with) || answers && !is_same(&with, &without);
        Ok(if is_needed && without.end != End::Cut && *are_needed.get_or_init(|| true) {
            with
        } else {
            without
        })
    }

    fn probe(
        &self,
        request: Request<'_>,
        copies: &[PathBuf],
        patience: Patience<'_>,
    ) -> anyhow::Result<Output> {
        let request = Request { start: Start::Fresh, ..request };
        self.run_in(&mut self.workplace(request.seed)?, request, copies, patience)
    }
}

fn is_same(one: &Output, other: &Output) -> bool {
    (&one.end, &one.answers) == (&other.end, &other.answers)
}
