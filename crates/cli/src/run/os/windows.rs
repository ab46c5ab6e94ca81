//! Job objects. What a process has used is not known.

use std::io;
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command};

use anyhow::Context;
use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

use super::{Ending, Usage};

/// A process and all that it starts. Dropping it kills them.
#[derive(Debug)]
pub(in crate::run) struct Group(Box<dyn ChildWrapper>);

/// Nothing watches over the children here.
#[derive(Debug)]
pub(in crate::run) struct Keeper;

pub(in crate::run) fn prepare(_: &Path, on_interrupt: fn()) -> anyhow::Result<Keeper> {
    ctrlc::set_handler(on_interrupt).context("cannot watch for Ctrl-C").map(|()| Keeper)
}

pub(crate) fn keep_watch_if_asked() -> bool {
    false
}

pub(in crate::run) fn address_space() -> Option<u64> {
    None
}

pub(in crate::run) fn largest_file() -> Option<u64> {
    None
}

impl Group {
    pub(in crate::run) fn spawn(command: Command) -> io::Result<Self> {
        CommandWrap::from(command).wrap(JobObject).spawn().map(Self)
    }

    /// Only a forked interpreter has a leader that we did not start.
    pub(in crate::run) fn led_by(_: u32) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(in crate::run) fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        self.0.stdin().take().zip(self.0.stdout().take())
    }

    /// The leader's exit code, once it has ended. The job itself would wait for every member.
    pub(in crate::run) fn ending(&mut self) -> io::Result<Option<Ending>> {
        let status = self.0.inner_mut().try_wait()?.map(|status| status.code().unwrap_or(1));
        Ok(status.map(|status| Ending { status, ..Ending::default() }))
    }

    /// Windows has no such signals.
    pub(in crate::run) fn nudge(&self, _: super::Nudge) -> bool {
        false
    }

    pub(in crate::run) fn kill(&mut self) {
        let _ = self.0.start_kill();
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
        let _ = self.0.inner_mut().wait();
    }
}

pub(in crate::run) fn usage(_: &Group) -> Usage {
    Usage::default()
}

pub(in crate::run) fn describe_signal(_: i32) -> Option<String> {
    None
}
