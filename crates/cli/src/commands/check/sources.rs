//! The files that a command line names, and whether they have been saved since.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

use gridjudge_run::Language;

/// Folders that hold other people's code, or what was built.
const SKIPPED: [&str; 3] = ["node_modules", "target", "venv"];

/// Two are equal if the file has not been saved between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Source {
    pub(super) path: PathBuf,
    saved: Option<(SystemTime, u64)>,
}

/// Each file once, in the order given. A folder stands for the solutions in and below it.
pub(super) fn list(paths: &[PathBuf]) -> Vec<Source> {
    let files =
        paths.iter().flat_map(|path| if path.is_dir() { within(path) } else { vec![path.clone()] });
    let mut seen = HashSet::new();
    let source = |path: PathBuf| {
        let saved = path.metadata().and_then(|data| Ok((data.modified()?, data.len()))).ok();
        Source { path, saved }
    };
    files.filter(|path| seen.insert(path.clone())).map(source).collect()
}

fn within(folder: &Path) -> Vec<PathBuf> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || SKIPPED.contains(&&*name))
    };
    let is_solution = |path: &PathBuf| {
        path.is_file()
            && path.extension().and_then(|name| Language::named(name.to_str()?)).is_some()
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted);
    let paths = entries.filter_map(|entry| match entry {
        Ok(entry) => Some(entry.into_path()).filter(is_solution),
        // What cannot be listed gets a row too, and so does not pass unseen.
        Err(error) => error.path().map(Path::to_owned),
    });
    paths.collect()
}
