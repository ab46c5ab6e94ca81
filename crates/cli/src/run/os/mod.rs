//! What the operating system offers for bounding and ending someone's processes.

#[cfg(unix)]
mod calls;
#[cfg(not(unix))]
mod job;
#[cfg(unix)]
mod keeper;
#[cfg(unix)]
mod unix;
#[cfg(not(unix))]
mod windows;

use std::time::Duration;

#[cfg(unix)]
pub(super) use keeper::Keeper;
#[cfg(unix)]
pub(crate) use keeper::keep_watch_if_asked;
#[cfg(unix)]
pub(super) use unix::{
    Group, STACK_OVERFLOW, address_space, describe_crash, largest_file, prepare, usage,
};
#[cfg(not(unix))]
pub(crate) use windows::keep_watch_if_asked;
#[cfg(not(unix))]
pub(super) use windows::{
    Group, Keeper, STACK_OVERFLOW, address_space, describe_crash, largest_file, prepare, usage,
};

/// A signal that makes some runtime print its stack.
#[derive(Clone, Copy, Debug)]
pub(super) enum Nudge {
    Abort,
    Interrupt,
    Quit,
}

/// What a process and its descendants have used. It is zero where the system does not say.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub(super) resident_bytes: u64,
    /// Of the threads that are alive.
    pub(super) cpu: Duration,
    /// Whether any thread is running, or waits only for a core or the disk.
    pub(super) is_runnable: bool,
}

/// How a process ended. A figure is zero where the system does not give it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ending {
    /// An exit code, or the negated number of a signal.
    pub(super) status: i32,
    pub(super) cpu: Duration,
    pub(super) peak_bytes: u64,
    /// An estimate of the peak, which is good enough to report but not to convict.
    pub(super) touched_bytes: u64,
}
