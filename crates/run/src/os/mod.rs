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
pub(crate) use keeper::Keeper;
#[cfg(unix)]
pub use keeper::keep_watch_if_asked;
#[cfg(unix)]
pub(crate) use unix::{
    Group, STACK_OVERFLOW, address_space, describe_crash, largest_file, prepare, stack_bytes, usage,
};
#[cfg(not(unix))]
pub use windows::keep_watch_if_asked;
#[cfg(not(unix))]
pub(crate) use windows::{
    Group, Keeper, STACK_OVERFLOW, address_space, describe_crash, largest_file, prepare,
    stack_bytes, usage,
};

/// A signal that makes some runtime print its stack.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Nudge {
    Abort,
    Interrupt,
    Quit,
}

/// What a process and its descendants have used. It is zero where the system does not say.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub(crate) resident_bytes: u64,
    /// Of the threads that are alive.
    pub(crate) cpu: Duration,
    /// Whether any thread is running, or waits only for a core or the disk.
    pub(crate) is_runnable: bool,
}

/// How a process ended. A figure is zero where the system does not give it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ending {
    /// An exit code, or the negated number of a signal.
    pub(crate) status: i32,
    pub(crate) cpu: Duration,
    pub(crate) peak_bytes: u64,
    /// An estimate of the peak, which is good enough to report but not to convict.
    pub(crate) touched_bytes: u64,
}
