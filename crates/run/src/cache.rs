//! The folder that holds builds and saved counterexamples.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};
use std::{env, io};

use anyhow::Context;
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use tempfile::TempDir;

use super::scratch;
use super::source::regex;

/// Older builds than these are deleted, unless they are in use.
const BUILDS_KEPT: usize = 100;
const FILES_KEPT: usize = 50;
/// Lists a build's other files, as they were when it was finished.
const MANIFEST: &str = "manifest";
const UNFINISHED: &str = "unfinished-";
/// An unfinished build of this age belongs to a run that was killed.
const ABANDONED: Duration = Duration::from_secs(3600);
/// A disk with less room than this is taken to be why a build failed.
const MIN_ROOM: usize = 1 << 20;

/// A folder that outlives a check, or a temporary one.
#[derive(Debug)]
pub struct Cache {
    root: PathBuf,
    /// Its folder, if that is deleted on drop.
    temporary: Option<TempDir>,
    /// Takes the builds once this one's disk is full.
    overflow: OnceLock<Box<Self>>,
}

impl Cache {
    /// The user's cache, which is made if it is missing.
    ///
    /// # Errors
    ///
    /// If it cannot be written in.
    pub fn open() -> io::Result<Self> {
        let root = match env::var_os("GRIDJUDGE_CACHE").filter(|value| !value.is_empty()) {
            Some(chosen) => std::path::absolute(chosen)?,
            None => {
                choose_native_strategy().map_err(io::Error::other)?.cache_dir().join("gridjudge")
            }
        };
        let cache = Self { root, temporary: None, overflow: OnceLock::new() };
        tempfile::tempfile_in(cache.folder("builds")?)?;
        Ok(cache)
    }

    /// A cache for one run.
    ///
    /// # Errors
    ///
    /// If no temporary folder can be made.
    pub fn temporary() -> io::Result<Self> {
        let folder = scratch::folder()?;
        Ok(Self {
            root: folder.path().to_owned(),
            temporary: Some(folder),
            overflow: OnceLock::new(),
        })
    }

    /// A folder inside it, which is made if it is missing.
    ///
    /// # Errors
    ///
    /// If it cannot be made.
    pub fn folder(&self, name: &str) -> io::Result<PathBuf> {
        let folder = self.root.join(name);
        fs::create_dir_all(&folder).map(|()| folder)
    }

    /// A folder of files that can be made again. Only the latest are kept.
    ///
    /// # Errors
    ///
    /// If it cannot be made or read.
    pub fn folder_of_latest(&self, name: &str) -> io::Result<PathBuf> {
        let folder = self.folder(name)?;
        let dated =
            |entry: fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()));
        let mut files: Vec<_> = fs::read_dir(&folder)?.flatten().filter_map(dated).collect();
        files.sort();
        let is_ours = |path: &Path| {
            path.file_stem().and_then(|stem| stem.to_str()).is_some_and(|stem| {
                stem.len() >= 12 && stem.bytes().all(|byte| byte.is_ascii_hexdigit())
            })
        };
        for (_, file) in files.iter().rev().filter(|(_, path)| is_ours(path)).skip(FILES_KEPT) {
            let _ = fs::remove_file(file);
        }
        Ok(folder)
    }

    /// The folder that `fill` made for this key, now or earlier. It appears whole or not at all,
    /// and is made again if anything has damaged it. On a full disk it is made in a temporary cache.
    pub(crate) fn build(
        &self,
        key: &str,
        mut fill: impl FnMut(&Path) -> anyhow::Result<()>,
    ) -> anyhow::Result<PathBuf> {
        if let Some(overflow) = self.overflow.get() {
            return overflow.build_here(key, fill);
        }
        match self.build_here(key, &mut fill) {
            Err(error) if self.temporary.is_none() && self.is_full(&error) => {
                let overflow = Box::new(Self::temporary()?);
                self.overflow.get_or_init(|| overflow).build_here(key, fill)
            }
            built => built,
        }
    }

    /// A compiler may not say so, and a large build that has failed leaves room behind it.
    fn is_full(&self, error: &anyhow::Error) -> bool {
        regex("(?i)no space left|quota exceeded|not enough space").is_match(&format!("{error:#}"))
            || scratch::ensure_room(&self.root.join("builds"), MIN_ROOM).is_err()
    }

    fn build_here(
        &self,
        key: &str,
        fill: impl FnOnce(&Path) -> anyhow::Result<()>,
    ) -> anyhow::Result<PathBuf> {
        let builds = self.folder("builds")?;
        let folder = builds.join(digest(key.as_bytes()));
        if is_whole(&folder) {
            let _ = File::open(&folder).and_then(|folder| folder.set_modified(SystemTime::now()));
            return Ok(folder);
        }
        let cannot_write = || format!("cannot write in {}", builds.display());
        let unfinished = TempDir::with_prefix_in(UNFINISHED, &builds).with_context(cannot_write)?;
        fill(unfinished.path())?;
        fs::write(unfinished.path().join(MANIFEST), manifest(unfinished.path())?)
            .with_context(cannot_write)?;
        if folder.exists() && !is_whole(&folder) {
            fs::remove_dir_all(&folder).with_context(cannot_write)?;
        }
        // Another run may have finished the same build first.
        fs::rename(&unfinished, &folder)
            .or_else(|error| folder.is_dir().then_some(()).ok_or(error))?;
        forget_oldest(&builds)?;
        Ok(folder)
    }
}

/// Keeps a build from being deleted, by this process or another, until the result is dropped.
pub(crate) fn hold(build: &Path) -> Option<File> {
    File::open(build.join(MANIFEST)).ok().filter(|file| file.lock_shared().is_ok())
}

fn is_held(build: &Path) -> bool {
    let locked = File::open(build.join(MANIFEST)).map(|file| file.try_lock());
    matches!(locked, Ok(Err(TryLockError::WouldBlock)))
}

fn is_whole(folder: &Path) -> bool {
    let listed = fs::read_to_string(folder.join(MANIFEST));
    listed.is_ok_and(|listed| manifest(folder).is_ok_and(|found| found == listed))
}

fn manifest(folder: &Path) -> io::Result<String> {
    let mut lines = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, data) = (entry.file_name(), entry.metadata()?);
        if data.is_dir() {
            lines.push(format!("{name:?} {{\n{}}}\n", manifest(&entry.path())?));
        } else if name != MANIFEST {
            let facts = (data.len(), data.modified()?, data.permissions());
            lines.push(format!("{name:?} {facts:?}\n"));
        }
    }
    lines.sort();
    Ok(lines.concat())
}

/// 128-bit FNV-1a. Saved counterexamples are found by it, so it must never change.
pub fn digest(bytes: &[u8]) -> String {
    let step = |hash: u128, &byte: &u8| (hash ^ u128::from(byte)).wrapping_mul((1 << 88) + 0x13b);
    format!("{:032x}", bytes.iter().fold(0x6c62_272e_07bb_0142_62b8_2175_6295_c58d, step))
}

fn forget_oldest(builds: &Path) -> io::Result<()> {
    let is_ours =
        |name: &str| name.len() == 32 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
    for entry in fs::read_dir(builds)?.flatten() {
        let age = entry.metadata().ok().and_then(|data| data.modified().ok()?.elapsed().ok());
        if entry.file_name().to_string_lossy().starts_with(UNFINISHED) && age > Some(ABANDONED) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
    let mut folders: Vec<_> = fs::read_dir(builds)?
        .flatten()
        .filter(|entry| entry.file_name().to_str().is_some_and(is_ours))
        .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
        .collect();
    folders.sort();
    for (_, folder) in folders.iter().rev().skip(BUILDS_KEPT).filter(|(_, it)| !is_held(it)) {
        let _ = fs::remove_dir_all(folder);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_digest_is_fnv_1a() {
        assert_eq!(digest(b"a"), "d228cb696f1a8caf78912b704e4a8964");
    }

    #[test]
    fn only_the_latest_files_of_ours_are_kept() {
        let cache = Cache::temporary().unwrap();
        let folder = cache.folder("answers").unwrap();
        let names = (0..FILES_KEPT + 5).map(|number| format!("{number:012x}.json"));
        for name in ["notes.txt".to_owned()].into_iter().chain(names) {
            fs::write(folder.join(name), "").unwrap();
        }
        cache.folder_of_latest("answers").unwrap();
        assert!(folder.join("notes.txt").exists());
        assert_eq!(fs::read_dir(folder).unwrap().count(), FILES_KEPT + 1);
    }

    #[test]
    fn a_damaged_build_is_made_again() {
        let cache = Cache::temporary().unwrap();
        let build = || {
            let fill = |folder: &Path| {
                fs::create_dir(folder.join("classes"))?;
                Ok(fs::write(folder.join("classes/a"), "whole")?)
            };
            cache.build("key", fill).unwrap().join("classes/a")
        };
        let damages: [fn(&Path) -> io::Result<()>; 3] = [
            |file| fs::write(file, "who"),
            |file| fs::remove_file(file),
            |file| fs::remove_dir_all(file.with_file_name("")),
        ];
        for damage in damages {
            damage(&build()).unwrap();
            assert_eq!(fs::read_to_string(build()).unwrap(), "whole");
        }
    }

    #[test]
    fn a_build_that_the_cache_cannot_take_is_made_elsewhere() {
        let disk = tempfile::tempdir().unwrap();
        let open =
            || Cache { root: disk.path().into(), temporary: None, overflow: OnceLock::new() };
        let fill = |folder: &Path| {
            anyhow::ensure!(!folder.starts_with(&disk), "ld: No space left on device");
            Ok(fs::write(folder.join("a"), "whole")?)
        };
        let cache = open();
        assert!(cache.build("key", |_| anyhow::bail!("a syntax error")).is_err());
        assert!(cache.overflow.get().is_none());
        let built = cache.build("key", fill).unwrap();
        assert!(built.join("a").exists());
        assert_eq!(cache.build("key", |_| unreachable!()).unwrap(), built);

        fs::remove_dir(disk.path().join("builds")).unwrap();
        fs::write(disk.path().join("builds"), "").unwrap();
        assert!(open().build("key", fill).is_ok());
    }

    #[test]
    fn builds_are_made_once_and_old_ones_go() {
        let cache = Cache::temporary().unwrap();
        let foreign = cache.folder("builds/notes").unwrap();
        assert!(cache.build("key", |_| anyhow::bail!("no")).is_err());
        let first = cache.build("key", |_| Ok(())).unwrap();
        assert_eq!(cache.build("key", |_| unreachable!()).unwrap(), first);
        for number in 0..BUILDS_KEPT + 5 {
            cache.build(&number.to_string(), |_| Ok(())).unwrap();
        }
        assert_eq!(fs::read_dir(cache.folder("builds").unwrap()).unwrap().count(), BUILDS_KEPT + 1);
        assert!(foreign.is_dir());
    }

    #[test]
    fn a_build_that_is_in_use_stays() {
        let cache = Cache::temporary().unwrap();
        let first = cache.build("key", |_| Ok(())).unwrap();
        File::open(&first).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        let held = hold(&first);
        for number in 0..BUILDS_KEPT {
            cache.build(&number.to_string(), |_| Ok(())).unwrap();
        }
        assert!(first.is_dir());
        drop(held);
        cache.build("last", |_| Ok(())).unwrap();
        assert!(!first.exists());
    }
}
