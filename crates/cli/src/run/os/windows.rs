//! The fallback: a process tree is ended with `taskkill`, and its usage is not known.

use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};

use super::Usage;

/// A process and all that it starts.
#[derive(Debug)]
pub(in crate::run) struct Group(u32);

pub(in crate::run) fn prepare() {}

impl Group {
    pub(in crate::run) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let child = command.spawn()?;
        let group = Self(child.id());
        Ok((child, group))
    }

    /// Only a forked interpreter has a leader that we did not start.
    pub(in crate::run) fn led_by(_: u32) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// The caller holds the leader's handle, so its id cannot have been reused.
    pub(in crate::run) fn kill(&self) {
        let mut command = Command::new("taskkill");
        command.args(["/T", "/F", "/PID", &self.0.to_string()]);
        let _ = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
    }
}

pub(in crate::run) fn usage(_: &Group) -> Usage {
    Usage::default()
}

pub(in crate::run) fn status_number(status: ExitStatus) -> i32 {
    status.code().unwrap_or(1)
}

pub(in crate::run) fn describe_signal(_: i32) -> Option<String> {
    None
}
