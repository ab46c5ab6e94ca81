//! A system on which we know no guard.

use std::ffi::OsStr;
use std::io;
use std::process::{Child, Command};

use super::Guard;

pub(super) fn status() -> Result<(), String> {
    Err(format!("gridjudge has no guard for {}", std::env::consts::OS))
}

pub(super) fn command(_: &Guard, _: &OsStr) -> io::Result<Command> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(super) fn spawn(_: &Guard, _: &mut Command) -> io::Result<Child> {
    Err(io::ErrorKind::Unsupported.into())
}
