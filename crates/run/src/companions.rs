//! Finds the headers and modules that a source takes from its own folder.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::source::{Source, regex};

/// This also ends a cycle of files that name each other through `..`.
const MAX_FILES: usize = 64;

/// How a language names other files.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Imports {
    /// Where the names stand in a text, and whether the text is the solution itself.
    pub(crate) names: fn(&str, bool) -> Vec<Range<usize>>,
    /// One of these makes a name a file's.
    pub(crate) endings: &'static [&'static str],
    /// What stands between a folder and its file in a name.
    pub(crate) separator: &'static str,
    /// Arguments with which the tool succeeds if it has a `NAME` of its own, as the judge then has.
    pub(crate) own: Option<&'static [&'static str]>,
}

/// A file's path from the copy of the solution, and its text.
pub(crate) type Companion = (String, String);

impl Imports {
    /// Returns the source and its companions. A copy cannot lie above the solution, so in them all
    /// `../` becomes a folder.
    pub(crate) fn gather(
        &self,
        source: Source,
        folder: &Path,
        is_own: impl Fn(&str) -> bool,
    ) -> (Source, Vec<Companion>) {
        let mut files = vec![(PathBuf::new(), folder.to_owned(), source.text)];
        let mut next = 0;
        while let Some((copy, folder, mut text)) = files.get(next).cloned() {
            for range in (self.names)(&text, next == 0).into_iter().rev() {
                let written = text[range.clone()].to_owned();
                let name = written.replace(self.separator, "/");
                let find = |ending| Some((ending, read(&folder.join(format!("{name}{ending}")))?));
                let Some((ending, found)) = self.endings.iter().find_map(find) else { continue };
                if Path::new(&name).has_root() || files.len() > MAX_FILES || is_own(&written) {
                    continue;
                }
                let inside = regex(r"\.\.[/\\]").replace_all(&name, "./up/");
                if inside != name {
                    text.replace_range(range, &inside);
                }
                let copy = copy.with_file_name(format!("{inside}{ending}"));
                let copy = copy.iter().filter(|part| *part != ".").collect();
                if files.iter().all(|(known, ..)| *known != copy) {
                    let folder = folder.join(format!("{name}{ending}")).with_file_name("");
                    files.push((copy, folder, found));
                }
            }
            files[next].2 = text;
            next += 1;
        }
        let source = Source { text: files.remove(0).2 };
        (
            source,
            files.into_iter().map(|(copy, _, text)| (copy.display().to_string(), text)).collect(),
        )
    }
}

fn read(path: &Path) -> Option<String> {
    let bytes = path.is_file().then(|| fs::read(path).ok())??;
    Some(Source::cleaned(&String::from_utf8_lossy(&bytes)).0.text)
}

/// Where a pattern's first group matches.
pub(crate) fn groups(pattern: &str, text: &str) -> Vec<Range<usize>> {
    regex(pattern).captures_iter(text).filter_map(|found| Some(found.get(1)?.range())).collect()
}
