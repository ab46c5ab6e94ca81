//! Watches one process until it ends or must be ended.

use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{fmt, io, thread};

use anyhow::Context;

use super::os::{self, Group};
use crate::runner::Exit;

/// How often a process is looked at.
const TICK: Duration = Duration::from_millis(5);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The error that unwinds a run after Ctrl-C, so that its processes and folders are dropped.
#[derive(Debug)]
pub(crate) struct Interrupted;

/// A process that was started directly, or forked by a warm interpreter.
pub(super) trait Process {
    fn group(&mut self) -> &mut Group;
    /// Its status, if it ends within the time. See [`exit`].
    fn wait(&mut self, time: Duration) -> anyhow::Result<Option<i32>>;
}

/// A process that was started directly. Dropping it kills it.
#[derive(Debug)]
pub(super) struct Fresh {
    group: Group,
    started: Instant,
}

/// What a process has used so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Used {
    /// The time since it started, less the time that a busy machine kept it waiting.
    pub(super) time: Duration,
    pub(super) memory: u64,
}

/// Sets the limits that children inherit, and catches Ctrl-C. Call it once, before starting any.
pub(crate) fn prepare_to_supervise() -> anyhow::Result<()> {
    os::prepare();
    ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Ordering::Relaxed))
        .context("cannot watch for Ctrl-C")
}

/// Returns the status, or the reason that `stop` gave for killing the process.
pub(super) fn watch<T>(
    process: &mut impl Process,
    mut stop: impl FnMut(Used) -> anyhow::Result<Option<T>>,
) -> anyhow::Result<Result<i32, T>> {
    let (started, mut queued) = (Instant::now(), Duration::ZERO);
    loop {
        let status = process.wait(TICK)?;
        anyhow::ensure!(!IS_INTERRUPTED.load(Ordering::Relaxed), Interrupted);
        if let Some(status) = status {
            return Ok(Ok(status));
        }
        let usage = os::usage(process.group());
        queued = queued.max(usage.queued);
        let time = started.elapsed().saturating_sub(queued);
        if let Some(reason) = stop(Used { time, memory: usage.resident_bytes })? {
            process.group().kill();
            while process.wait(TICK)?.is_none() {}
            return Ok(Err(reason));
        }
    }
}

/// A status is an exit code, or the negated number of a signal.
pub(super) fn exit(status: i32) -> Exit {
    os::describe_signal(status.saturating_neg()).map_or(Exit::Status(status), Exit::Signal)
}

impl Fresh {
    pub(super) fn start(command: Command) -> io::Result<Self> {
        Ok(Self { group: Group::spawn(command)?, started: Instant::now() })
    }
}

impl Process for Fresh {
    fn group(&mut self) -> &mut Group {
        &mut self.group
    }

    fn wait(&mut self, time: Duration) -> anyhow::Result<Option<i32>> {
        let end = Instant::now() + time;
        loop {
            let status = self.group.status()?;
            if status.is_some() || Instant::now() >= end {
                return Ok(status);
            }
            // Naps grow with its age, so they add a sixteenth to its run at most.
            thread::sleep((self.started.elapsed() / 16).clamp(Duration::from_micros(40), time));
        }
    }
}

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}
