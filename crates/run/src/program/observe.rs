//! A run that is watched for evidence, and never judged.

use std::env;
use std::process::Command;
use std::time::Duration;

use anyhow::Context;

use super::Program;
use super::folder::{self, Folder};
use crate::marks;
use crate::os::{Ending, Group};
use crate::process::{self, Fresh, Process};
use crate::runner::{End, Observation, Origin, Patience, Request, Runner, Start};
use crate::snapshot::{OBSERVER_FOLDER, Snapshot};
use crate::source::regex;

/// What a runtime may use to print its stack.
const MAX_DUMP_TIME: Duration = Duration::from_secs(2);
const MAX_DUMP_MEMORY: u64 = 512 << 20;
/// After the first stack, for those of other threads.
const TIME_FOR_THREADS: Duration = Duration::from_millis(50);

/// A process that goes on beyond its limits, until it is dropped.
struct Spared {
    process: Fresh,
    has_been_stopped: bool,
}

impl Process for Spared {
    fn group(&mut self) -> &mut Group {
        self.process.group()
    }

    fn wait(&mut self, time: Duration) -> anyhow::Result<Option<Ending>> {
        self.process.wait(time)
    }

    fn stop(&mut self) {
        self.has_been_stopped = true;
    }

    fn has_past(&self) -> bool {
        self.has_been_stopped
    }
}

impl Program {
    pub(super) fn observed(
        &self,
        request: Request<'_>,
        patience: Patience<'_>,
    ) -> anyhow::Result<Observation> {
        let request = Request { start: Start::Fresh, ..request };
        let mut folder = self.workplace(request.seed)?.folder;
        folder
            .reset(request, self.input_files.offered())
            .context("cannot write a temporary file")?;
        let mut command = self.fresh_command(&folder, request)?;
        folder.keep_prints(&mut command, &self.setup)?;
        let environment = self.language.map_or(&[][..], |language| language.clues.environment);
        command.env("GRIDJUDGE_OBSERVED", "1").envs(environment.iter().copied());
        self.add_observer(&folder, &mut command).context("cannot write a temporary file")?;
        command.envs(request.is_followed.then_some(("GRIDJUDGE_FOLLOW", "1")));
        let mut process = Fresh::start(command, &folder.guard)
            .map(|process| Spared { process, has_been_stopped: false })
            .with_context(|| format!("cannot run {}", self.run[0].display()))?;
        let (ended, used) = self.watch(&folder, &mut process, patience)?;
        let stopped_at = match ended {
            Ok(_) | Err(End::Cut) => None,
            Err(_) => self.dumped_line(&folder, &mut process)?,
        };
        drop(process);
        let output = self.output(&folder, request, (ended, used), Origin::Fresh)?;
        let returned = regex(r"@return (\d+)");
        let returned = returned.captures_iter(&output.errors).last();
        Ok(Observation {
            stopped_at,
            returned_at: returned.and_then(|found| found[1].parse().ok()),
            snapshot: (folder.file(&format!("{OBSERVER_FOLDER}/snapshot")))
                .and_then(|text| Snapshot::parse(&text)),
            is_size_unset: output.errors.contains("@size unset"),
            prints: folder.prints()?,
            written: folder.written(request.input),
            marks: marks::read(&self.sites, &output.errors),
            output,
        })
    }

    fn add_observer(&self, folder: &Folder, command: &mut Command) -> anyhow::Result<()> {
        let Some(observer) = self.language.and_then(|language| language.clues.observer) else {
            return Ok(());
        };
        let own = folder.path().join(OBSERVER_FOLDER);
        folder::write_files(&own, &[(observer.name, observer.text)])?;
        if let Some(variable) = observer.path_variable {
            let others = env::var_os(variable).map(|all| env::split_paths(&all).collect());
            command
                .env(variable, env::join_paths([vec![own], others.unwrap_or_default()].concat())?);
        }
        Ok(())
    }

    /// Asks a process that still runs where it is.
    fn dumped_line(&self, folder: &Folder, process: &mut Spared) -> anyhow::Result<Option<usize>> {
        let Some(nudge) = self.language.and_then(|language| language.clues.nudge) else {
            return Ok(None);
        };
        // A process that has ended has given up its id.
        if process.wait(Duration::from_millis(1))?.is_some() {
            return Ok(None);
        }
        folder.forget_errors()?;
        if !process.group().nudge(nudge) {
            return Ok(None);
        }
        let line =
            || anyhow::Ok(self.blamed_line(&self.in_users_terms(&folder.errors()?, folder.path())));
        let (mut at_first, mut last_time) = (None, MAX_DUMP_TIME);
        let _ = process::watch(process, |used| {
            if last_time == MAX_DUMP_TIME && line()?.is_some() {
                last_time = used.time + TIME_FOR_THREADS;
            }
            let memory = *at_first.get_or_insert(used.memory) + MAX_DUMP_MEMORY;
            Ok((used.time > last_time || used.memory > memory).then_some(()))
        })?;
        line()
    }
}
