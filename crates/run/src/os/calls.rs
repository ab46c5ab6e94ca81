//! The two system calls that have no safe wrapper.
#![expect(unsafe_code, reason = "neither std nor rustix offers them")]

use std::io;
use std::time::Duration;

use super::Ending;

/// Reaps a child if it has ended, or once it has if `waits`.
pub(super) fn reap(child: i32, waits: bool) -> io::Result<Option<Ending>> {
    // SAFETY: `rusage` holds only integers, for which zero is valid.
    let [mut usage, mut own]: [libc::rusage; 2] = unsafe { std::mem::zeroed() };
    let (mut status, options) = (0, if waits { 0 } else { libc::WNOHANG });
    // SAFETY: both pointers are to live values of the right types.
    match unsafe { libc::wait4(child, &mut status, options, &mut usage) } {
        0 => return Ok(None),
        -1 => return Err(io::Error::last_os_error()),
        // SAFETY: as above.
        _ => unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut own) },
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    // Linux starts a child's peak at its parent's. Below that, the pages that it touched tell more.
    let is_hidden = cfg!(target_os = "linux") && usage.ru_maxrss <= own.ru_maxrss;
    let peak = usage.ru_maxrss as u64 * unit;
    let touched = usage.ru_minflt as u64 * rustix::param::page_size() as u64;
    Ok(Some(Ending {
        status: match libc::WIFEXITED(status) {
            true => libc::WEXITSTATUS(status),
            false => -libc::WTERMSIG(status),
        },
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        peak_bytes: if is_hidden { 0 } else { peak },
        touched_bytes: touched.min(peak),
    }))
}

/// Ignores SIGHUP from now on, and returns whether it was ignored already, as under `nohup`.
pub(super) fn ignore_hangups() -> bool {
    // SAFETY: no handler is installed, so no code of ours runs in a signal's context.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}
