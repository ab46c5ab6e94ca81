//! Each process runs in a job object, which measures and ends all that it starts.

use std::io;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command};

use anyhow::Context;
use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION, STATUS_DLL_NOT_FOUND, STATUS_HEAP_CORRUPTION,
    STATUS_ILLEGAL_INSTRUCTION, STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_STACK_BUFFER_OVERRUN,
    STATUS_STACK_OVERFLOW,
};

use super::job::{self, Job};
use super::{Ending, Usage};
use crate::guard::Guard;

pub(crate) const STACK_OVERFLOW: Option<i32> = Some(STATUS_STACK_OVERFLOW);

/// A process and all that it starts. Dropping it kills them.
#[derive(Debug)]
pub(crate) struct Group {
    job: Job,
    leader: Child,
}

/// None is needed, as a job ends with the process that holds it.
#[derive(Debug)]
pub(crate) struct Keeper;

pub(crate) fn prepare(_: &Path, on_interrupt: fn()) -> anyhow::Result<Keeper> {
    ctrlc::set_handler(on_interrupt).context("cannot watch for Ctrl-C").map(|()| Keeper)
}

/// Windows needs no keeper, so this is always false.
pub fn keep_watch_if_asked() -> bool {
    false
}

pub(crate) fn address_space() -> Option<u64> {
    None
}

/// What a program gets unless it was linked with more.
pub(crate) fn stack_bytes() -> u64 {
    1 << 20
}

pub(crate) fn largest_file() -> Option<u64> {
    None
}

impl Group {
    pub(crate) fn spawn(command: Command, guard: &Guard) -> io::Result<Self> {
        Job::spawn(command, guard).map(|(job, leader)| Self { job, leader })
    }

    /// Only a forked interpreter has a leader that we did not start.
    pub(crate) fn led_by(_: u32) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(crate) fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        self.leader.stdin.take().zip(self.leader.stdout.take())
    }

    /// The leader's exit code, once it has ended. The job itself would wait for every member.
    pub(crate) fn ending(&mut self) -> io::Result<Option<Ending>> {
        let status = self.leader.try_wait()?;
        Ok(status.map(|status| Ending {
            status: status.code().unwrap_or(1),
            cpu: self.job.cpu(),
            peak_bytes: job::memory(&self.leader).PeakWorkingSetSize as u64,
            touched_bytes: 0,
        }))
    }

    /// Windows has no such signals.
    pub(crate) fn nudge(&self, _: super::Nudge) -> bool {
        false
    }

    pub(crate) fn kill(&mut self) {
        self.job.kill();
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
        let _ = self.leader.wait();
    }
}

/// Windows does not say whether a thread waits for a core, so all the time on the clock counts.
pub(crate) fn usage(Group { job, .. }: &Group) -> Usage {
    Usage { resident_bytes: job.resident_bytes(), cpu: job.cpu(), is_runnable: false }
}

pub(crate) fn describe_crash(status: i32) -> Option<String> {
    let name = match status {
        STATUS_ACCESS_VIOLATION => "an access violation",
        STATUS_STACK_OVERFLOW => "a stack overflow",
        STATUS_INTEGER_DIVIDE_BY_ZERO => "a division by zero",
        STATUS_ILLEGAL_INSTRUCTION => "an illegal instruction",
        STATUS_HEAP_CORRUPTION => "a damaged heap",
        STATUS_STACK_BUFFER_OVERRUN => "an abort",
        STATUS_DLL_NOT_FOUND => "a missing DLL",
        _ if status as u32 >> 24 == 0xC0 => "an exception",
        _ => return None,
    };
    Some(format!("{name} ({status:#X})"))
}
