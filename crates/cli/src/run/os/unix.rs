//! Process groups, and on Linux, `/proc` and the adoption of orphans.

use std::fs;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, ChildStdin, ChildStdout, Command};
use std::sync::{Mutex, RwLock};
use std::time::Duration;

use rustix::process::{self as system, Pid, Resource, Rlimit, Signal, WaitOptions};

use super::Usage;

const STACK_BYTES: u64 = 256 << 20;

/// Process groups that a sweep leaves alone: those in use, and those that were here before us.
static SPARED: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
/// Shared while a child exists that is not yet in `SPARED`.
static STARTING: RwLock<()> = RwLock::new(());

/// A process and all that it starts. Dropping it kills them.
#[derive(Debug)]
pub(in crate::run) struct Group {
    id: Pid,
    /// None if another process started it.
    leader: Option<Child>,
}

/// Sets the limits that children inherit, and makes their orphans ours.
pub(in crate::run) fn prepare() {
    for (resource, wanted) in [(Resource::Stack, STACK_BYTES), (Resource::Core, 0)] {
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
}

impl Group {
    pub(in crate::run) fn spawn(mut command: Command) -> io::Result<Self> {
        let _starting = STARTING.read().unwrap();
        let leader = command.process_group(0).spawn()?;
        let mut group = Self::led_by(leader.id())?;
        group.leader = Some(leader);
        Ok(group)
    }

    pub(in crate::run) fn led_by(leader: u32) -> io::Result<Self> {
        let leader = Pid::from_raw(leader as i32).filter(|pid| !pid.is_init());
        let leader = leader.ok_or(io::ErrorKind::InvalidInput)?;
        SPARED.lock().unwrap().push(leader);
        Ok(Self { id: leader, leader: None })
    }

    pub(in crate::run) fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        self.leader.as_mut().and_then(|leader| leader.stdin.take().zip(leader.stdout.take()))
    }

    /// The leader's exit code, or the negated number of its fatal signal, once it has ended.
    pub(in crate::run) fn status(&mut self) -> io::Result<Option<i32>> {
        let status = self.leader.as_mut().map_or(Ok(None), Child::try_wait)?;
        Ok(status.map(|status| status.code().unwrap_or(-status.signal().unwrap_or_default())))
    }

    pub(in crate::run) fn kill(&mut self) {
        // This fails only if they have all ended.
        let _ = system::kill_process_group(self.id, Signal::KILL);
        // The leader may have left its group.
        let _ = self.leader.as_mut().map(Child::kill);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
        let _ = self.leader.as_mut().map(Child::wait);
        while let Ok(Some(_)) = system::waitpgid(self.id, WaitOptions::empty()) {}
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

pub(in crate::run) fn usage(group: &Group) -> Usage {
    let second_number = |path: String| -> Option<u64> {
        fs::read_to_string(path).ok()?.split(' ').nth(1)?.parse().ok()
    };
    let (mut usage, mut pending) = (Usage::default(), vec![group.id]);
    while let Some(process) = pending.pop() {
        let pages = second_number(format!("/proc/{process}/statm")).unwrap_or(0);
        usage.resident_bytes += pages * rustix::param::page_size() as u64;
        for thread in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten()
        {
            let thread = thread.path().display().to_string();
            let queued = second_number(format!("{thread}/schedstat")).unwrap_or(0);
            usage.queued = usage.queued.max(Duration::from_nanos(queued));
            pending.extend(children(&thread));
        }
    }
    usage
}

pub(in crate::run) fn describe_signal(number: i32) -> Option<String> {
    let name = match Signal::from_named_raw(number) {
        Some(Signal::SEGV) => "a segmentation fault (SIGSEGV)",
        Some(Signal::BUS) => "a bus error (SIGBUS)",
        Some(Signal::ABORT) => "an abort (SIGABRT)",
        Some(Signal::FPE) => "an arithmetic error (SIGFPE)",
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
