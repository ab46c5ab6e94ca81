//! A sleeping copy of this process, which answers each request from a new copy of itself.
//!
//! `fork` copies only the calling thread, so a lock that another thread held stays locked in the
//! copy. The sleeper makes nothing but system calls, which are safe in that state. The copy that
//! answers runs any code and so may get stuck, but an alarm ends it. Its memory is its own, and its
//! descriptors lead to `/dev/null`.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::Shutdown;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;

use gridjudge_engine::catch;

/// Dropping it ends the copy.
pub(super) struct Server {
    socket: UnixStream,
    pid: libc::pid_t,
}

/// A copy that shows no sign of life for so many seconds is ended.
const PATIENCE: u32 = 5;
/// Descriptors are given out from 0 upward, and few processes have more open.
const MAX_DESCRIPTORS: i32 = 1024;

impl Server {
    /// `answer` runs only in a copy. It is given a request, and a function that puts off the alarm.
    pub(super) fn start(answer: impl FnMut(&str, fn()) -> String) -> Option<Self> {
        let null = File::options().read(true).write(true).open("/dev/null").ok()?;
        let (socket, theirs) = UnixStream::pair().ok()?;
        // SAFETY: the child goes straight to `serve`, which never returns. See the module's notes.
        match unsafe { libc::fork() } {
            -1 => None,
            0 => {
                drop(socket);
                serve(&theirs, &null, answer)
            }
            pid => Some(Self { socket, pid }),
        }
    }

    /// `None` if a copy has crashed or got stuck, now or earlier.
    pub(super) fn ask(&mut self, request: &str) -> Option<String> {
        self.socket.write_all(b"?").ok()?;
        send(&self.socket, request)?;
        receive(&self.socket)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.socket.shutdown(Shutdown::Both));
        // SAFETY: the status may be null. The sleeper ends as soon as its socket is shut.
        unsafe { libc::waitpid(self.pid, std::ptr::null_mut(), 0) };
    }
}

fn serve(mut socket: &UnixStream, null: &File, mut answer: impl FnMut(&str, fn()) -> String) -> ! {
    // A pipe or a lock that stayed open here would keep other threads of the parent waiting.
    for descriptor in (0..MAX_DESCRIPTORS).filter(|&number| number != socket.as_raw_fd()) {
        // SAFETY: an open descriptor stays open, so whatever owns it can still use and close it.
        unsafe {
            if libc::fcntl(descriptor, libc::F_GETFD) != -1 {
                libc::dup2(null.as_raw_fd(), descriptor);
            }
        }
    }
    let mut status = 0;
    while status == 0 && socket.read_exact(&mut [0]).is_ok() {
        status = 1;
        // SAFETY: this process has one thread, and the child ends in `exit`.
        match unsafe { libc::fork() } {
            -1 => {}
            0 => {
                // SAFETY: the default action needs no handler.
                unsafe { libc::signal(libc::SIGALRM, libc::SIG_DFL) };
                reset_alarm();
                let sent = catch(|| send(socket, &answer(&receive(socket)?, reset_alarm)));
                exit(i32::from(sent != Ok(Some(()))));
            }
            // SAFETY: the pointer is valid.
            pid => _ = unsafe { libc::waitpid(pid, &mut status, 0) },
        }
    }
    exit(0)
}

fn reset_alarm() {
    // SAFETY: it has no precondition.
    unsafe { libc::alarm(PATIENCE) };
}

fn exit(status: i32) -> ! {
    // SAFETY: it has no precondition. It runs none of the parent's destructors or exit handlers.
    unsafe { libc::_exit(status) }
}

/// A message ends with a byte that no UTF-8 text has.
fn send(mut socket: &UnixStream, text: &str) -> Option<()> {
    socket.write_all(&[text.as_bytes(), &[u8::MAX]].concat()).ok()
}

fn receive(socket: &UnixStream) -> Option<String> {
    let mut bytes = Vec::new();
    BufReader::new(socket).read_until(u8::MAX, &mut bytes).ok()?;
    bytes.pop().filter(|&end| end == u8::MAX)?;
    String::from_utf8(bytes).ok()
}
