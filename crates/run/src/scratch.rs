//! The one temporary folder of this process, which holds all its others.

use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, ensure};
use tempfile::TempDir;

use super::os;

const PREFIX: &str = "gridjudge-";
/// Its owner holds a lock on this file, and then writes to it.
const LOCK: &str = "gridjudge.lock";
/// A solution's answers go to a file, so a lower limit on files would kill a right one, or us.
const LARGEST_FILE: u64 = 32 << 20;

static ROOT: OnceLock<PathBuf> = OnceLock::new();

#[derive(Debug)]
pub(crate) struct Scratch {
    _lock: File,
    root: TempDir,
}

impl Scratch {
    /// Also deletes the folders of runs that were killed.
    pub(crate) fn open() -> anyhow::Result<Self> {
        ensure!(
            os::largest_file().is_none_or(|bytes| bytes >= LARGEST_FILE),
            "`ulimit -f` is too low: checking needs files of {} MiB",
            LARGEST_FILE >> 20
        );
        let temporary = std::path::absolute(env::temp_dir())?;
        for entry in fs::read_dir(&temporary).into_iter().flatten().flatten() {
            let folder = entry.path();
            let is_free =
                || File::open(folder.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok());
            if is_ours(&folder) && is_free() {
                let _ = fs::remove_dir_all(folder);
            }
        }
        let open = || {
            let root = tempfile::Builder::new().prefix(PREFIX).tempdir_in(&temporary)?;
            let mut lock = File::create_new(root.path().join(LOCK))?;
            // Where nothing can be locked, nothing is swept either.
            let _ = lock.lock();
            lock.write_all(b"in use while locked\n")?;
            ROOT.get_or_init(|| root.path().to_owned());
            io::Result::Ok(Self { _lock: lock, root })
        };
        open().with_context(|| format!("cannot write in {}", temporary.display()))
    }

    pub(crate) fn path(&self) -> &Path {
        self.root.path()
    }
}

pub(crate) fn is_ours(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX))
        && fs::metadata(folder.join(LOCK)).is_ok_and(|lock| lock.is_file() && lock.len() > 0)
}

pub(crate) fn folder() -> io::Result<TempDir> {
    tempfile::tempdir_in(ROOT.get().cloned().unwrap_or_else(env::temp_dir))
}

/// A tool or a solution that cannot write fails in ways that look like its own fault.
pub(crate) fn ensure_room(folder: &Path, bytes: usize) -> anyhow::Result<()> {
    tempfile::tempfile_in(folder)
        .and_then(|mut file| file.write_all(&vec![1; bytes]))
        .with_context(|| format!("cannot write in {}", folder.display()))
}

/// These make a process keep its temporary files in a folder.
pub(crate) fn variables(folder: &Path) -> impl Iterator<Item = (&str, &Path)> {
    let names: &[&str] = if cfg!(windows) { &["TMPDIR", "TMP", "TEMP"] } else { &["TMPDIR"] };
    names.iter().map(move |&name| (name, folder))
}
