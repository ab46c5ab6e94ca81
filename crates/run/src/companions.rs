//! Finds the files that a source takes from its own folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::source::{Source, regex};

/// This also ends a cycle of files that name each other through `..`.
const MAX_FILES: usize = 64;
/// A file that has one of these is a solution of its own.
const ENTRY: &str = r"\bmain\s*\(|\b(class|struct)\s+Solution\b";

/// A header, a module, or a second source.
#[derive(Clone, Debug)]
pub(crate) struct Companion {
    /// The path of its copy, from the copy of the solution.
    pub(crate) name: String,
    pub(crate) source: Source,
    /// Where the user keeps it.
    pub(crate) path: PathBuf,
}

/// How a language names other files.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Imports {
    /// Where the names stand in a source, given whether that is the solution itself.
    pub(crate) names: fn(&Source, bool) -> Vec<Range<usize>>,
    /// One of these makes a name a file's.
    pub(crate) endings: &'static [&'static str],
    /// None if a name is one path, from the file that holds it.
    pub(crate) resolve: Option<Resolve>,
    /// Arguments with which the tool succeeds if it has a `NAME` of its own, as the judge then has.
    pub(crate) own: Option<&'static [&'static str]>,
}

/// The paths that a name may load, given the folder of the file that holds it. They and that folder
/// lead from the solution's.
type Resolve = fn(&str, &Path) -> Vec<PathBuf>;

/// How a language uses what another source in the folder defines, without naming that file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Siblings {
    pub(crate) extensions: &'static [&'static str],
    /// Its first group is a name that a file defines for others.
    pub(crate) defines: &'static str,
    /// Makes a file fit to be built with our copy of the solution.
    pub(crate) adapt: fn(Source) -> Source,
}

impl Imports {
    /// Returns the source and its companions. A copy cannot lie above the solution, so in them all
    /// `../` becomes a folder.
    pub(crate) fn gather(
        &self,
        source: Source,
        path: &Path,
        is_own: impl Fn(&str) -> bool,
    ) -> (Source, Vec<Companion>) {
        let mut files = vec![Companion { name: String::new(), source, path: path.to_owned() }];
        let mut next = 0;
        while let Some(mut file) = files.get(next).cloned() {
            for range in (self.names)(&file.source, next == 0).into_iter().rev() {
                let written = file.source.text[range.clone()].to_owned();
                let folder = Path::new(&file.name).with_file_name("");
                let inside = regex(r"\.\.[/\\]").replace_all(&written, "./up/");
                // Each is where the user may keep a file, and where its copy goes.
                let places = match self.resolve {
                    Some(resolve) => (resolve(&written, &folder).into_iter())
                        .map(|name| (path.with_file_name(&name), name))
                        .collect(),
                    None => vec![(file.path.with_file_name(&written), folder.join(&*inside))],
                };
                for (original, copy) in places {
                    let Some(found) = self.find(&original, &copy, &file.source) else { continue };
                    let top = copy.iter().next().unwrap_or_default().to_string_lossy();
                    if copy.has_root() || files.len() > MAX_FILES || is_own(&top) {
                        continue;
                    }
                    if self.resolve.is_none() {
                        file.source.text.replace_range(range.clone(), &inside);
                    }
                    if files.iter().all(|known| known.name != found.name) {
                        files.push(found);
                    }
                }
            }
            files[next] = file;
            next += 1;
        }
        (files.remove(0).source, files)
    }

    fn find(&self, original: &Path, copy: &Path, like: &Source) -> Option<Companion> {
        self.endings.iter().find_map(|ending| {
            let [path, copy] = [original, copy].map(|stem| {
                let mut path = stem.as_os_str().to_owned();
                path.push(ending);
                PathBuf::from(path)
            });
            let copy: PathBuf = copy.iter().filter(|part| *part != ".").collect();
            Some(Companion { name: copy.display().to_string(), source: read(&path, like)?, path })
        })
    }
}

impl Siblings {
    /// The files that define a name which the source, its headers, or another of them uses and lacks.
    /// Also returns those names. It is a guess: the name may be a library's.
    pub(crate) fn gather(
        &self,
        source: &Source,
        headers: &[Companion],
        path: &Path,
    ) -> (Vec<Companion>, BTreeSet<String>) {
        let words = |source: &Source| source.groups(r"(\w+)");
        let (mut used, mut defined) = (words(source), source.groups_at_top(self.defines));
        used.extend(headers.iter().flat_map(|header| words(&header.source)));
        let mut others: Vec<_> = self
            .beside(path)
            .filter(|other| headers.iter().all(|header| header.path != *other))
            .filter_map(|path| Some((self.offered(&path, source)?, path)))
            .collect();
        let (mut found, mut supplied) = (Vec::new(), BTreeSet::new());
        while let Some(index) = others
            .iter()
            .position(|(names, ..)| names.is_disjoint(&defined) && !names.is_disjoint(&used))
        {
            let (names, path) = others.remove(index);
            let Some(other) = read(&path, source) else { continue };
            supplied.extend(names.intersection(&used).cloned());
            used.extend(words(&other));
            defined.extend(names);
            let name = path.file_name().unwrap_or_default().display().to_string();
            // Our copy of the solution has that name.
            let is_taken = name.to_lowercase().starts_with("solution.");
            let name = if is_taken { format!("other_{name}") } else { name };
            found.push(Companion { name, source: (self.adapt)(other), path });
        }
        (found, supplied)
    }

    /// The names that a file defines, unless it is a solution of its own. Each file of a class asks
    /// this of all the others, so the answers are kept.
    fn offered(&self, path: &Path, like: &Source) -> Option<BTreeSet<String>> {
        type Known = BTreeMap<(&'static str, Vec<u8>), Option<BTreeSet<String>>>;
        static KNOWN: Mutex<Known> = Mutex::new(Known::new());
        let bytes = path.is_file().then(|| fs::read(path).ok())??;
        let mut known = KNOWN.lock().unwrap();
        let names = known.entry((self.defines, bytes)).or_insert_with(|| {
            Some(read(path, like).filter(|other| !other.has(ENTRY))?.groups_at_top(self.defines))
        });
        names.clone()
    }

    fn beside(&self, path: &Path) -> impl Iterator<Item = PathBuf> {
        let entries = fs::read_dir(path.with_file_name(".")).into_iter().flatten().flatten();
        let names: BTreeSet<_> = entries.map(|entry| entry.file_name()).collect();
        let is_wanted = move |other: &PathBuf| {
            let extension = other.extension().unwrap_or_default();
            other != path && self.extensions.iter().any(|known| extension == *known)
        };
        names.into_iter().map(move |name| path.with_file_name(name)).filter(is_wanted)
    }
}

/// Reads a file in the language of another.
fn read(path: &Path, like: &Source) -> Option<Source> {
    let bytes = path.is_file().then(|| fs::read(path).ok())??;
    Some(like.with(String::from_utf8_lossy(&bytes).replace("\r\n", "\n")).cleaned().0)
}
