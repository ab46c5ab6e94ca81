//! Process groups, and on Linux, `/proc` and the adoption of orphans.

use std::fs;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command};
use std::sync::{Mutex, RwLock};
use std::time::Duration;

use anyhow::Context;
use rustix::process::{self as system, Pid, Resource, Rlimit, Signal, WaitOptions};

use super::keeper::{self, Keeper};
use super::{Ending, Nudge, Usage, calls};
use crate::guard::Guard;

/// Here no status tells an overflow from any other segmentation fault.
pub(crate) const STACK_OVERFLOW: Option<i32> = None;
const STACK_BYTES: u64 = 256 << 20;

/// Process groups that a sweep leaves alone: those in use, and those that were here before us.
static SPARED: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
/// Shared while a child exists that is not yet in `SPARED`.
static STARTING: RwLock<()> = RwLock::new(());

/// A process and all that it starts. Dropping it kills them.
#[derive(Debug)]
pub(crate) struct Group {
    id: Pid,
    /// None if another process started it, or once it is reaped.
    leader: Option<Child>,
    ending: Option<Ending>,
}

/// Sets the limits that children inherit, makes their orphans ours, and catches signals.
pub(crate) fn prepare(folder: &Path, on_interrupt: fn()) -> anyhow::Result<Keeper> {
    let is_under_nohup = calls::ignore_hangups();
    ctrlc::set_handler(on_interrupt).context("cannot watch for Ctrl-C")?;
    if is_under_nohup {
        calls::ignore_hangups();
    }
    let keeper = Keeper::start(folder).context("cannot start a second gridjudge process")?;
    // Each thread of a runtime reserves a stack of this size.
    let stack = address_space().map_or(STACK_BYTES, |bytes| STACK_BYTES.min(bytes / 48));
    for (resource, wanted) in [(Resource::Stack, stack), (Resource::Core, 0)] {
        let maximum = system::getrlimit(resource).maximum;
        let current = Some(maximum.map_or(wanted, |most| most.min(wanted)));
        // A refusal leaves the usual limit, which is enough for nearly every solution.
        let _ = system::setrlimit(resource, Rlimit { current, maximum });
    }
    // A shell can hand us children of its own, as in `gridjudge … > >(tee log)`.
    let inherited =
        own_children().into_iter().filter_map(|child| system::getpgid(Some(child)).ok());
    SPARED.lock().unwrap().extend(inherited.chain([system::getpgrp()]));
    #[cfg(target_os = "linux")]
    let _ = system::set_child_subreaper(Some(system::getpid()));
    Ok(keeper)
}

/// The limit of `ulimit -v`, if it is low enough to matter.
pub(crate) fn address_space() -> Option<u64> {
    system::getrlimit(Resource::As).current.filter(|&bytes| bytes < 1 << 46)
}

/// The size of the stack that a program's first thread gets.
pub(crate) fn stack_bytes() -> u64 {
    system::getrlimit(Resource::Stack).current.unwrap_or(u64::MAX)
}

/// The limit of `ulimit -f`, in bytes.
pub(crate) fn largest_file() -> Option<u64> {
    system::getrlimit(Resource::Fsize).current
}

impl Group {
    pub(crate) fn spawn(mut command: Command, guard: &Guard) -> io::Result<Self> {
        let _starting = STARTING.read().unwrap();
        let leader = guard.spawn(command.process_group(0))?;
        let mut group = Self::led_by(leader.id())?;
        group.leader = Some(leader);
        Ok(group)
    }

    pub(crate) fn led_by(leader: u32) -> io::Result<Self> {
        let leader = Pid::from_raw(leader as i32).filter(|pid| !pid.is_init());
        let leader = leader.ok_or(io::ErrorKind::InvalidInput)?;
        SPARED.lock().unwrap().push(leader);
        keeper::tell(leader.as_raw_pid());
        Ok(Self { id: leader, leader: None, ending: None })
    }

    pub(crate) fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        self.leader.as_mut().and_then(|leader| leader.stdin.take().zip(leader.stdout.take()))
    }

    pub(crate) fn ending(&mut self) -> io::Result<Option<Ending>> {
        if self.leader.is_some() {
            self.ending = calls::reap(self.id.as_raw_pid(), false)?;
            self.leader.take_if(|_| self.ending.is_some());
        }
        Ok(self.ending)
    }

    /// Returns whether the signal was sent.
    pub(crate) fn nudge(&self, nudge: Nudge) -> bool {
        let signal = match nudge {
            Nudge::Abort => Signal::ABORT,
            Nudge::Interrupt => Signal::INT,
            Nudge::Quit => Signal::QUIT,
        };
        system::kill_process(self.id, signal).is_ok()
    }

    pub(crate) fn kill(&mut self) {
        // This fails only if they have all ended.
        let _ = system::kill_process_group(self.id, Signal::KILL);
        // The leader may have left its group.
        let _ = self.leader.as_mut().map(Child::kill);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
        let _ = self.leader.take().map(|_| calls::reap(self.id.as_raw_pid(), true));
        while let Ok(Some(_)) = system::waitpgid(self.id, WaitOptions::empty()) {}
        keeper::tell(-self.id.as_raw_pid());
        SPARED.lock().unwrap().retain(|&group| group != self.id);
        if !strays().is_empty() {
            let _nobody_starts = STARTING.write().unwrap();
            while let strays @ [_, ..] = &strays()[..] {
                for &stray in strays {
                    let _ = system::kill_process(stray, Signal::KILL);
                    let _ = system::waitpid(Some(stray), WaitOptions::empty());
                }
            }
        }
    }
}

pub(crate) fn usage(group: &Group) -> Usage {
    let number = |path: String, index| -> Option<u64> {
        fs::read_to_string(path).ok()?.split(' ').nth(index)?.parse().ok()
    };
    let (mut usage, mut pending) = (Usage::default(), vec![group.id]);
    let mut is_alive = false;
    while let Some(process) = pending.pop() {
        let pages = number(format!("/proc/{process}/statm"), 1).unwrap_or(0);
        usage.resident_bytes += pages * rustix::param::page_size() as u64;
        for thread in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten()
        {
            let thread = thread.path().display().to_string();
            let stat = fs::read_to_string(format!("{thread}/stat")).unwrap_or_default();
            let fields: Vec<_> = stat.rsplit(") ").next().unwrap_or_default().split(' ').collect();
            usage.is_runnable |= matches!(fields[0], "R" | "D");
            is_alive |= !matches!(fields[0], "Z" | "X" | "");
            // Not every kernel has the finer figure. The other is in hundredths of a second.
            let ticks =
                fields.iter().skip(11).take(2).filter_map(|field| field.parse::<u64>().ok());
            let coarse = ticks.sum::<u64>() * 10_000_000;
            let fine = number(format!("{thread}/schedstat"), 0).unwrap_or(0);
            usage.cpu += Duration::from_nanos(fine.max(coarse));
            pending.extend(children(&thread));
        }
    }
    // A run that has ended is not asleep, however long its server waits for a core to say so.
    usage.is_runnable |= !is_alive && Path::new("/proc/self/task").exists();
    usage
}

pub(crate) fn describe_crash(status: i32) -> Option<String> {
    let number = status.saturating_neg();
    let name = match Signal::from_named_raw(number) {
        Some(Signal::SEGV) => "a segmentation fault (SIGSEGV)",
        Some(Signal::BUS) => "a bus error (SIGBUS)",
        Some(Signal::ABORT) => "an abort (SIGABRT)",
        Some(Signal::FPE) => "an arithmetic error (SIGFPE)",
        Some(Signal::TRAP) => "a trap (SIGTRAP)",
        Some(Signal::ILL) => "an illegal instruction (SIGILL)",
        _ => return (number > 0).then(|| format!("signal {number}")),
    };
    Some(name.to_owned())
}

/// Orphans that have left their group, and so came to us.
fn strays() -> Vec<Pid> {
    let mut children = own_children();
    let spared = SPARED.lock().unwrap();
    children
        .retain(|&child| system::getpgid(Some(child)).is_ok_and(|group| !spared.contains(&group)));
    children
}

/// Orphans are handed to the main thread.
fn own_children() -> Vec<Pid> {
    children(&format!("/proc/self/task/{}", system::getpid()))
}

fn children(thread: &str) -> Vec<Pid> {
    let list = fs::read_to_string(format!("{thread}/children")).unwrap_or_default();
    list.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use rustix::process::{WaitId, WaitIdOptions};

    use super::*;

    #[test]
    fn a_process_that_has_ended_is_not_asleep() {
        let mut child = Command::new("true").spawn().unwrap();
        let id = Pid::from_child(&child);
        system::waitid(WaitId::Pid(id), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT).unwrap();
        // Dropping a group would sweep up the children of other tests.
        let group = std::mem::ManuallyDrop::new(Group { id, leader: None, ending: None });
        assert!(usage(&group).is_runnable);
        child.wait().unwrap();
    }
}
