//! The files that a command line names, and whether they have been saved since.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use gridjudge_run::Language;
use walkdir::{DirEntry, WalkDir};

use crate::report::Unjudged;
use crate::workshop;

/// Folders that hold other people's code, or what was built.
const BUILT: [&str; 5] = ["node_modules", "target", "venv", "__MACOSX", "__pycache__"];
/// Of files that are no one's solution. Any other may be one, in a language that we do not have.
const PLAIN_FILES: [&str; 32] = [
    "ans", "class", "csv", "docx", "exe", "gif", "h", "hh", "hpp", "html", "hwp", "in", "ini",
    "jpeg", "jpg", "json", "lock", "log", "md", "mod", "o", "out", "pdf", "png", "problem", "pyc",
    "svg", "toml", "tsv", "txt", "yaml", "yml",
];

/// Two are equal if the file has not been saved between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    /// Why it is not run, if that is known from its name or its neighbours.
    pub(crate) unjudged: Option<Unjudged>,
    /// The files that it may be built with.
    pub(super) companions: Vec<PathBuf>,
    /// Of itself, and of those.
    saved: Vec<Option<(SystemTime, u64)>>,
}

/// Each file once, in the order given. A folder stands for all that is in and below it.
pub(crate) fn list(paths: &[PathBuf], lang: Option<&'static Language>) -> Vec<Source> {
    let mut seen = HashSet::new();
    let found = paths.iter().flat_map(|path| match path.is_dir() {
        true => within(path, lang.is_some()),
        false => vec![(path.clone(), None)],
    });
    // A link is a submission of its own, but `./a.py` is `a.py`.
    let is_new =
        |(path, _): &(PathBuf, _)| seen.insert(std::path::absolute(path).unwrap_or(path.clone()));
    let found: Vec<_> = found.filter(is_new).collect();
    let companions: Vec<_> = (found.iter())
        .map(
            |(path, unjudged)| if unjudged.is_none() { companions(path, lang) } else { Vec::new() },
        )
        .collect();
    let users: HashMap<_, _> = (found.iter().zip(&companions))
        .filter(|((user, _), _)| !is_test(user))
        .flat_map(|((user, _), files)| files.iter().map(move |file| (file, user)))
        .collect();
    let source = |((path, unjudged), companions): (&(PathBuf, Option<Unjudged>), &Vec<PathBuf>)| {
        // Of two files that use each other, neither can be left out.
        let user = fs::canonicalize(path).ok().and_then(|path| users.get(&path).copied());
        let user = user
            .filter(|user| fs::canonicalize(user).is_ok_and(|user| !companions.contains(&user)));
        let part =
            user.map(|user| Unjudged::Skipped(format!("it is a part of {}", user.display())));
        let test = (is_test(path) && !companions.is_empty())
            .then(|| Unjudged::Skipped("it is a test of another file".to_owned()));
        let saved = [path].into_iter().chain(companions).map(|path| saved(path)).collect();
        Source {
            path: path.clone(),
            unjudged: part.or(test).or(unjudged.clone()),
            companions: companions.clone(),
            saved,
        }
    };
    found.iter().zip(&companions).map(source).collect()
}

/// Whether a file is named as test runners want, such as `test_a.py`, `a.spec.js` or `ATest.java`.
fn is_test(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut words = stem.split(['_', '.', '-']);
    stem.ends_with("Test") || words.any(|word| matches!(word, "test" | "tests" | "spec"))
}

fn saved(path: &Path) -> Option<(SystemTime, u64)> {
    path.metadata().and_then(|data| Ok((data.modified()?, data.len()))).ok()
}

fn companions(path: &Path, lang: Option<&'static Language>) -> Vec<PathBuf> {
    let Ok(text) = workshop::source(path) else { return Vec::new() };
    let language = lang.or_else(|| Language::decide(path, &text));
    let files = language.map(|language| language.companions(path, &text)).unwrap_or_default();
    files.iter().flat_map(fs::canonicalize).collect()
}

fn within(folder: &Path, has_lang: bool) -> Vec<(PathBuf, Option<Unjudged>)> {
    let mut entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let mut found = Vec::new();
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) => match (unjudged(&entry, has_lang), entry.file_type().is_dir()) {
                (None, true) if entry.depth() > 0 && is_empty(entry.path()) => {
                    let reason = Unjudged::Skipped("the folder is empty".to_owned());
                    found.push((entry.into_path(), Some(reason)));
                }
                (None, true) => {}
                (reason, is_folder) => {
                    if is_folder {
                        entries.skip_current_dir();
                    }
                    found.push((entry.into_path(), reason));
                }
            },
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                found.push((path, Some(Unjudged::Error(error.to_string()))));
            }
        }
    }
    found
}

fn is_empty(folder: &Path) -> bool {
    fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none())
}

fn unjudged(entry: &DirEntry, has_lang: bool) -> Option<Unjudged> {
    let (name, kind) = (entry.file_name().to_string_lossy(), entry.file_type());
    let extension = entry.path().extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let skipped = |reason: &str| Some(Unjudged::Skipped(reason.to_owned()));
    match () {
        _ if entry.depth() == 0 => None,
        _ if name.starts_with('.') => skipped("it is hidden"),
        _ if kind.is_dir() && BUILT.contains(&&*name) => skipped("it holds libraries or builds"),
        _ if kind.is_dir() => None,
        _ if !kind.is_file() => skipped("it is no plain file"),
        _ if Language::named(&extension).is_some() => None,
        _ if extension.is_empty() => skipped("its name shows no language"),
        _ if PLAIN_FILES.contains(&&*extension) => {
            skipped(&format!(".{extension} is not the extension of a solution"))
        }
        _ if has_lang => None,
        _ => Some(Unjudged::Error(format!("gridjudge has no language for .{extension} files"))),
    }
}
