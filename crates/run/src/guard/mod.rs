//! Keeps a process, and all that it starts, from harming what is not its own.
//!
//! Each system has a module with `status`, `command` and `spawn`. docs/languages.md says what is
//! stopped on each.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(any(target_os = "linux", target_os = "macos")), path = "none.rs")]
mod system;

pub(crate) mod refusal;

use std::ffi::OsStr;
use std::io;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::LazyLock;

/// Whether the guard works on this machine. Where it does not, everything runs unguarded.
///
/// # Errors
///
/// The reason why it does not work.
pub fn guard_status() -> Result<(), String> {
    static STATUS: LazyLock<Result<(), String>> = LazyLock::new(system::status);
    STATUS.clone()
}

/// What a process may do.
#[derive(Clone, Debug)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub(crate) enum Guard {
    /// Anything that the user may.
    Off,
    /// Write in these folders.
    Build(Vec<PathBuf>),
    /// Write plain files in this folder. We open them again with the user's rights, so it may put no
    /// link or device in their place.
    Run(PathBuf),
}

impl Guard {
    /// This guard if it is wanted and works here, and otherwise none.
    pub(crate) fn when(self, is_wanted: bool) -> Self {
        if is_wanted && guard_status().is_ok() { self } else { Self::Off }
    }

    pub(crate) fn is_on(&self) -> bool {
        !matches!(self, Self::Off)
    }

    /// A command to finish and then give to [`Self::spawn`].
    pub(crate) fn command(&self, program: &OsStr) -> io::Result<Command> {
        if self.is_on() { system::command(self, program) } else { Ok(Command::new(program)) }
    }

    pub(crate) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        if self.is_on() { system::spawn(self, command) } else { command.spawn() }
    }

    #[cfg(any(target_os = "linux", target_os = "macos"))]
    fn folders(&self) -> &[PathBuf] {
        match self {
            Self::Off => &[],
            Self::Build(folders) => folders,
            Self::Run(folder) => std::slice::from_ref(folder),
        }
    }
}
