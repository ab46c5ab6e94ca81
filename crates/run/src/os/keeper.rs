//! A second process that stops our children while we are suspended, and kills them if we are killed.
//! No signal handler could do that for SIGSTOP or SIGKILL.
//!
//! It reads lines: a group's id when it starts, the negated id when it has ended, and 0 as a pulse.

use std::collections::HashSet;
use std::io::{self, BufRead, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::OnceLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, fs, thread};

use rustix::process::{self as system, Pid, Signal};

const FLAG: &str = "--keep-watch-over";
const PULSE: Duration = Duration::from_millis(50);
/// After this long without a pulse, we are taken to be suspended.
const SILENCE: Duration = Duration::from_millis(300);

static PIPE: OnceLock<ChildStdin> = OnceLock::new();

/// Dropping it ends the watch.
#[derive(Debug)]
pub(crate) struct Keeper(Child);

impl Keeper {
    pub(super) fn start(folder: &Path) -> io::Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.arg(FLAG).arg(folder).current_dir("/").process_group(0);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let _ = child.stdin.take().map(|pipe| PIPE.set(pipe));
        thread::Builder::new().spawn(|| {
            while tell(0) {
                thread::sleep(PULSE);
            }
        })?;
        Ok(Self(child))
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

/// Returns whether a keeper is listening.
pub(super) fn tell(number: i32) -> bool {
    PIPE.get().is_some_and(|mut pipe| pipe.write_all(format!("{number}\n").as_bytes()).is_ok())
}

/// If this process was started as a keeper, does that job and returns true.
pub fn keep_watch_if_asked() -> bool {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let folder = match &arguments[..] {
        [flag, folder] if flag == FLAG => Path::new(folder),
        _ => return false,
    };
    if !crate::scratch::is_ours(folder) {
        return false;
    }
    let (sender, numbers) = mpsc::channel::<i32>();
    thread::spawn(move || {
        let lines = io::stdin().lock().lines();
        lines.map_while(|line| line.ok()?.parse().ok()).try_for_each(|number| sender.send(number))
    });
    let (mut groups, mut is_stopped) = (HashSet::new(), false);
    loop {
        let number = numbers.recv_timeout(SILENCE);
        match number {
            Ok(started @ 1..) => drop(groups.insert(started)),
            Ok(ended) => drop(groups.remove(&-ended)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if is_stopped != number.is_err() {
            is_stopped = !is_stopped;
            signal(&groups, folder, if is_stopped { Signal::STOP } else { Signal::CONT });
        }
    }
    // A process may start another, or write a file, just before it dies.
    for _ in 0..20 {
        if signal(&std::mem::take(&mut groups), folder, Signal::KILL) == 0 {
            break;
        }
        thread::sleep(PULSE);
    }
    let _ = fs::remove_dir_all(folder);
    true
}

/// Signals the groups and, on Linux, whatever has left them but still has its stderr in our folder.
/// Returns how many there were.
fn signal(groups: &HashSet<i32>, folder: &Path, signal: Signal) -> usize {
    let groups = groups.iter().filter_map(|&id| Pid::from_raw(id));
    let reached = groups.filter(|&id| system::kill_process_group(id, signal).is_ok()).count();
    let folder = fs::canonicalize(folder).unwrap_or(folder.to_owned());
    let detached = fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(|process| {
        let id = Pid::from_raw(process.file_name().to_str()?.parse().ok()?)?;
        fs::read_link(process.path().join("fd/2")).ok()?.starts_with(&folder).then_some(id)
    });
    reached + detached.filter(|&id| system::kill_process(id, signal).is_ok()).count()
}
