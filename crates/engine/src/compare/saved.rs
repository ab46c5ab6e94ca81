//! The failures of earlier runs: one file for each check, with one replay line for each failure.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use crate::random::Random;

pub(super) enum Store {
    BesideProgram,
    Folder(PathBuf),
    Nowhere,
}

const MAX_LINES: usize = 32;

impl Store {
    /// The file's name ends with the last part of the key, for people. The whole key makes it unique.
    pub(super) fn file(&self, key: &[&str]) -> Option<PathBuf> {
        let folder = match self {
            Self::BesideProgram => env::current_exe().ok()?.with_file_name("gridjudge-failures"),
            Self::Folder(folder) => folder.clone(),
            Self::Nowhere => return None,
        };
        let key = key.join(" ").replace('\\', "/");
        let hash = key.bytes().fold(0, |hash, byte| Random::keyed(hash, byte.into()).0);
        let mut words = key.rsplit(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
        let name = words.find(|word| !["", "closure"].contains(word)).unwrap_or_default();
        Some(folder.join(format!("{name:.60}-{:08x}.txt", hash as u32)))
    }
}

/// The newest comes first.
pub(super) fn lines(file: &Path) -> Vec<String> {
    fs::read_to_string(file).unwrap_or_default().lines().map(str::to_owned).collect()
}

pub(super) fn add(file: &Path, line: &str) -> io::Result<()> {
    let older = lines(file).into_iter().filter(|older| older != line);
    let all: Vec<String> = [line.to_owned()].into_iter().chain(older).take(MAX_LINES).collect();
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(file, all.join("\n") + "\n")
}
