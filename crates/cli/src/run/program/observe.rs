//! A run that is watched for evidence, and never judged.

use std::time::Duration;

use anyhow::Context;

use super::Program;
use super::folder::Folder;
use crate::run::marks;
use crate::run::os::{Ending, Group};
use crate::run::process::{self, Fresh, Process};
use crate::run::source::regex;
use crate::runner::{End, Observation, Origin, Patience, Runner, Start, Used};

/// What a runtime may use to print its stack.
const MOST_DUMP_TIME: Duration = Duration::from_secs(2);
const MOST_DUMP_MEMORY: u64 = 512 << 20;

/// A process that goes on beyond its limits, until it is dropped.
struct Spared(Fresh);

impl Process for Spared {
    fn group(&mut self) -> &mut Group {
        self.0.group()
    }

    fn wait(&mut self, time: Duration) -> anyhow::Result<Option<Ending>> {
        self.0.wait(time)
    }

    fn stop(&mut self) {}
}

impl Program {
    pub(super) fn observed(
        &self,
        input: &[u8],
        patience: Patience<'_>,
    ) -> anyhow::Result<Observation> {
        let mut folder = self.workplace(None)?.folder;
        folder.reset(input).context("cannot write a temporary file")?;
        let mut command = folder.command(&self.run, &self.setup)?;
        folder.keep_prints(&mut command, &self.setup)?;
        let environment = self.language.map_or(&[][..], |language| language.clues.environment);
        command.env("GRIDJUDGE_OBSERVED", "1").envs(environment.iter().copied());
        let mut process = Fresh::start(command)
            .map(Spared)
            .with_context(|| format!("cannot run {}", self.run[0].display()))?;
        let (ended, used) = self.watch(&folder, &mut process, patience)?;
        let stopped_at = match ended {
            Ok(_) | Err(End::Cut) => None,
            Err(_) => self.dumped_line(&folder, &mut process)?,
        };
        drop(process);
        let output = self.output(&folder, Start::Fresh, (ended, used), Origin::Fresh)?;
        let returned = regex(r"@return (\d+)");
        let returned = returned.captures_iter(&output.errors).last();
        Ok(Observation {
            stopped_at,
            returned_at: returned.and_then(|found| found[1].parse().ok()),
            prints: folder.prints()?,
            written: folder.written(input),
            marks: marks::read(&self.sites, &output.errors),
            output,
        })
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
        let mut at_first = None;
        let _ = process::watch(process, |used| {
            let Used { time, memory, .. } = *at_first.get_or_insert(used);
            let is_over =
                used.time > time + MOST_DUMP_TIME || used.memory > memory + MOST_DUMP_MEMORY;
            Ok((is_over || line()?.is_some()).then_some(()))
        })?;
        line()
    }
}
