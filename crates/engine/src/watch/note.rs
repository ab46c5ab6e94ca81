//! What is printed when a run is about to be lost.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, process};

/// A longer input is only saved.
const MAX_PRINTED: usize = 6000;

/// The input that a note is about.
pub(super) struct Subject {
    pub(super) what: fn() -> String,
    pub(super) text: Box<dyn Fn() -> String + Send>,
}

pub(super) struct Note {
    saved: Option<PathBuf>,
}

impl Note {
    pub(super) fn write(trouble: &str, subject: &Subject, advice: &str) -> Self {
        let text = (subject.text)() + "\n";
        let saved = save(&text).ok();
        let shown = if text.len() <= MAX_PRINTED || saved.is_none() {
            &text
        } else {
            "(too large to show)\n"
        };
        let place = saved.as_ref().map(|path| format!("It is saved as {}\n", path.display()));
        let (what, place) = ((subject.what)(), place.unwrap_or_default());
        print(&format!("\ngridjudge: {trouble} on this {what}:\n{shown}{place}{advice}"));
        Self { saved }
    }

    pub(super) fn withdraw(self, reason: &str) {
        print(&format!("gridjudge: {reason}.\n"));
        self.saved.into_iter().for_each(|path| drop(fs::remove_file(path)));
    }
}

fn save(text: &str) -> io::Result<PathBuf> {
    let mut number = 0;
    loop {
        let path = env::temp_dir().join(format!("gridjudge-input-{}-{number}.txt", process::id()));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            file => return file?.write_all(text.as_bytes()).map(|()| path),
        }
    }
}

/// `eprint!` would be held back by the test harness, and the lost call may hold stderr's lock.
fn print(text: &str) {
    #[cfg(unix)]
    let stderr = std::os::fd::AsFd::as_fd(&io::stderr()).try_clone_to_owned().map(File::from);
    #[cfg(not(unix))]
    let stderr = io::Result::Ok(io::stderr());
    drop(stderr.and_then(|mut stderr| stderr.write_all(text.as_bytes())));
}
