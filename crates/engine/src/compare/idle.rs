//! Keeps a thread that hangs out of the way. Rust cannot stop it, but Linux can run it last.
#![allow(unsafe_code)]

use std::thread::JoinHandle;

/// How many hung threads one failure may leave behind while it is shrunk.
pub(super) const MAX_HUNG_THREADS: usize = if cfg!(target_os = "linux") { 48 } else { 6 };

#[cfg(all(target_os = "linux", not(miri)))]
pub(super) fn run_last(thread: &JoinHandle<()>) {
    use std::os::unix::thread::JoinHandleExt;

    // SAFETY: all zeros is a valid `sched_param`, and the one that this policy takes.
    let priority: libc::sched_param = unsafe { std::mem::zeroed() };
    // SAFETY: the handle is borrowed, so the thread has been neither joined nor detached.
    unsafe { libc::pthread_setschedparam(thread.as_pthread_t() as _, libc::SCHED_IDLE, &priority) };
}

#[cfg(not(all(target_os = "linux", not(miri))))]
pub(super) fn run_last(_: &JoinHandle<()>) {}
