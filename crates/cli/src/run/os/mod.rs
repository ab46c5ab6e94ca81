//! What the operating system offers for bounding and ending someone's processes.

#[cfg(unix)]
mod unix;
#[cfg(not(unix))]
mod windows;

use std::time::Duration;

#[cfg(unix)]
pub(super) use unix::{Group, describe_signal, prepare, usage};
#[cfg(not(unix))]
pub(super) use windows::{Group, describe_signal, prepare, usage};

/// What a process and its descendants have used. It is zero where the system does not say.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub(super) resident_bytes: u64,
    /// The longest that any thread was ready to run but got no core.
    pub(super) queued: Duration,
}
