//! Watches one process until it ends or must be ended.

use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{fmt, io, thread};

use super::guard::Guard;
use super::os::{self, Ending, Group, Keeper};
use super::scratch::Scratch;
use crate::runner::{Exit, Used};

/// How often a process is looked at.
const TICK: Duration = Duration::from_millis(5);
/// A longer gap between two looks means that we were suspended, and the process with us.
const LONGEST_TICK: Duration = Duration::from_millis(50);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The error that unwinds a run after Ctrl-C, so that its processes and folders are dropped.
#[derive(Debug)]
pub struct Interrupted;

/// While this lives, processes may be started, and none of them outlives us.
#[derive(Debug)]
pub struct Supervisor {
    _scratch: Scratch,
    _keeper: Keeper,
}

/// A process that was started directly, or a run in a warm runtime.
pub(crate) trait Process {
    fn group(&mut self) -> &mut Group;
    /// How it ended, if it does so within the time.
    fn wait(&mut self, time: Duration) -> anyhow::Result<Option<Ending>>;
    /// Whether its group did other work before this run.
    fn has_past(&self) -> bool {
        false
    }
    /// Ends it, once it is over a limit.
    fn stop(&mut self) {
        self.group().kill();
        // A runtime that is killed with its run gives no status.
        while let Ok(None) = self.wait(TICK) {}
    }
}

/// A process that was started directly. Dropping it kills it.
#[derive(Debug)]
pub(crate) struct Fresh {
    group: Group,
    started: Instant,
}

impl Supervisor {
    /// Sets the limits that children inherit, and catches Ctrl-C. There can be only one.
    ///
    /// # Errors
    ///
    /// If it cannot make its temporary folder, or start its second process.
    pub fn start() -> anyhow::Result<Self> {
        let scratch = Scratch::open()?;
        let keeper = os::prepare(scratch.path(), || IS_INTERRUPTED.store(true, Ordering::Relaxed))?;
        Ok(Self { _scratch: scratch, _keeper: keeper })
    }

    /// Sleeps, and then looks for Ctrl-C.
    ///
    /// # Errors
    ///
    /// [`Interrupted`], if that was pressed.
    pub fn pause(&self, time: Duration) -> anyhow::Result<()> {
        thread::sleep(time);
        anyhow::ensure!(!IS_INTERRUPTED.load(Ordering::Relaxed), Interrupted);
        Ok(())
    }
}

/// Returns the status or the reason that `stop` gave, and what the process used. `stop` also sees
/// the final figures.
pub(crate) fn watch<T>(
    process: &mut impl Process,
    mut stop: impl FnMut(Used) -> anyhow::Result<Option<T>>,
) -> anyhow::Result<(Result<i32, T>, Used)> {
    let (mut cpu_seen, mut used) =
        ((!process.has_past()).then_some(Duration::ZERO), Used::default());
    let (mut looked, mut asleep) = (Instant::now(), Duration::ZERO);
    loop {
        let ending = process.wait(TICK)?;
        anyhow::ensure!(!IS_INTERRUPTED.load(Ordering::Relaxed), Interrupted);
        if let Some(Ending { status, cpu, peak_bytes, touched_bytes }) = ending {
            used.cpu = used.cpu.max(cpu);
            (used.time, used.memory) = (used.time.max(cpu), used.memory.max(peak_bytes));
            let ended = stop(used)?.map_or(Ok(status), Err);
            let memory = if peak_bytes > 0 { used.memory } else { used.memory.max(touched_bytes) };
            return Ok((ended, Used { memory, ..used }));
        }
        let usage = os::usage(process.group());
        let computed = usage.cpu.saturating_sub(cpu_seen.replace(usage.cpu).unwrap_or(usage.cpu));
        // Time in which no thread wanted a core is sleep, which a limit must bound too.
        let tick = std::mem::replace(&mut looked, Instant::now()).elapsed().min(LONGEST_TICK);
        asleep += if usage.is_runnable { Duration::ZERO } else { tick.saturating_sub(computed) };
        used.cpu += computed;
        used.time = used.cpu + asleep;
        used.memory = used.memory.max(usage.resident_bytes);
        if let Some(reason) = stop(used)? {
            process.stop();
            return Ok((Err(reason), used));
        }
    }
}

/// A status is an exit code, the negated number of a signal, or the code of a Windows exception.
pub(crate) fn exit(status: i32) -> Exit {
    os::describe_crash(status).map_or(Exit::Status(status), Exit::Signal)
}

impl Fresh {
    pub(crate) fn start(command: Command, guard: &Guard) -> io::Result<Self> {
        Ok(Self { group: Group::spawn(command, guard)?, started: Instant::now() })
    }
}

impl Process for Fresh {
    fn group(&mut self) -> &mut Group {
        &mut self.group
    }

    fn wait(&mut self, time: Duration) -> anyhow::Result<Option<Ending>> {
        let end = Instant::now() + time;
        loop {
            let ending = self.group.ending()?;
            if ending.is_some() || Instant::now() >= end {
                return Ok(ending);
            }
            // Naps grow with its age, so they add a sixteenth to its run at most.
            thread::sleep((self.started.elapsed() / 16).clamp(Duration::from_micros(40), time));
        }
    }
}

impl Interrupted {
    /// Lets processes run again, until the next Ctrl-C.
    pub fn dismiss() {
        IS_INTERRUPTED.store(false, Ordering::Relaxed);
    }
}

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}
