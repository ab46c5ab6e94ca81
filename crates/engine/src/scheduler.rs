//! What the system knows of a thread: its processor time, and whether it waits for a processor.
#![allow(unsafe_code)]

use std::time::Duration;

pub(crate) use system::{MAX_HUNG_THREADS, is_runnable, own_id, run_last, time_of};

/// The processor time that the calling thread has used.
pub(crate) fn own_time() -> Option<Duration> {
    #[cfg(all(any(target_os = "linux", target_os = "macos"), not(miri)))]
    return read(libc::CLOCK_THREAD_CPUTIME_ID);
    #[cfg(not(all(any(target_os = "linux", target_os = "macos"), not(miri))))]
    None
}

#[cfg(all(any(target_os = "linux", target_os = "macos"), not(miri)))]
fn read(clock: libc::clockid_t) -> Option<Duration> {
    // SAFETY: all zeros is a valid `timespec`.
    let mut time: libc::timespec = unsafe { std::mem::zeroed() };
    // SAFETY: it writes only to `time`, and reports an unknown clock as an error.
    let status = unsafe { libc::clock_gettime(clock, &raw mut time) };
    (status == 0).then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

#[cfg(all(target_os = "linux", not(miri)))]
mod system {
    use std::os::unix::thread::JoinHandleExt;
    use std::thread::JoinHandle;
    use std::time::Duration;

    /// How many hung threads one failure may leave behind while it is shrunk.
    pub(crate) const MAX_HUNG_THREADS: usize = 48;

    pub(crate) fn own_id() -> u64 {
        // SAFETY: this call takes no argument and cannot fail.
        unsafe { libc::syscall(libc::SYS_gettid) as u64 }
    }

    /// Whether the thread with this id has a processor or waits for one.
    pub(crate) fn is_runnable(id: u64) -> bool {
        let stat = std::fs::read_to_string(format!("/proc/self/task/{id}/stat"));
        // The state follows the thread's name, which is in brackets.
        stat.is_ok_and(|stat| stat.rsplit_once(") ").is_some_and(|it| it.1.starts_with('R')))
    }

    pub(crate) fn time_of(thread: &JoinHandle<()>) -> Option<Duration> {
        let (thread, mut clock) = (thread.as_pthread_t(), 0);
        // SAFETY: the handle is borrowed, so the thread has been neither joined nor detached.
        let status = unsafe { libc::pthread_getcpuclockid(thread as _, &raw mut clock) };
        if status == 0 { super::read(clock) } else { None }
    }

    /// Keeps a thread that hangs out of the way, since Rust cannot stop it.
    pub(crate) fn run_last(thread: &JoinHandle<()>) {
        // SAFETY: all zeros is a valid `sched_param`, and the one that this policy takes.
        let priority: libc::sched_param = unsafe { std::mem::zeroed() };
        let thread = thread.as_pthread_t();
        // SAFETY: the handle is borrowed, so the thread has been neither joined nor detached.
        unsafe { libc::pthread_setschedparam(thread as _, libc::SCHED_IDLE, &raw const priority) };
    }
}

#[cfg(not(all(target_os = "linux", not(miri))))]
mod system {
    use std::thread::JoinHandle;
    use std::time::Duration;

    pub(crate) const MAX_HUNG_THREADS: usize = 6;

    pub(crate) fn own_id() -> u64 {
        0
    }

    pub(crate) fn is_runnable(_: u64) -> bool {
        false
    }

    pub(crate) fn time_of(_: &JoinHandle<()>) -> Option<Duration> {
        None
    }

    pub(crate) fn run_last(_: &JoinHandle<()>) {}
}

#[cfg(all(test, target_os = "linux", not(miri)))]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    use std::time::Instant;
    use std::{hint, mem, thread};

    use super::*;
    use crate::{Choices, Compare};

    /// The threads that it starts from now on are confined too.
    fn confine_to_one_processor() {
        // SAFETY: all zeros is an empty set, which outlives the calls and has the size given.
        unsafe {
            let mut set: libc::cpu_set_t = mem::zeroed();
            libc::CPU_SET(libc::sched_getcpu() as usize, &mut set);
            assert_eq!(libc::sched_setaffinity(0, size_of_val(&set), &raw const set), 0);
        }
    }

    #[test]
    fn a_starved_function_is_no_hang() {
        static IS_DONE: AtomicBool = AtomicBool::new(false);
        confine_to_one_processor();
        thread::spawn(|| {
            while !IS_DONE.load(Relaxed) {
                hint::spin_loop();
            }
        });
        // Beside that thread it gets about a seventieth of the processor, for fifteen time limits.
        let starved = |_: &bool| {
            // SAFETY: it takes no pointer, and on Linux it affects only this thread.
            unsafe { libc::setpriority(libc::PRIO_PROCESS, 0, 19) };
            let (started, before) = (Instant::now(), own_time().unwrap());
            while !IS_DONE.load(Relaxed)
                && started.elapsed() < Duration::from_millis(900)
                && own_time().unwrap() - before < Duration::from_millis(30)
            {
                hint::spin_loop();
            }
            IS_DONE.store(true, Relaxed);
        };
        let compare = Compare::new(Choices::bool, |_| ()).without_saving().budget(Duration::ZERO);
        compare.time_limit(Duration::from_millis(20)).check(starved).unwrap();
    }
}
