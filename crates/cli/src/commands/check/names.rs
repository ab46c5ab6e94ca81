//! What a class report calls each submission, and its page.

use std::collections::HashMap;
use std::path::{self, Path, PathBuf};

use gridjudge_run::digest;
use unicode_normalization::UnicodeNormalization;

use super::report_folder::PAGES;

/// File systems allow 255.
const MAX_STEM_BYTES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Names {
    /// Its path, without the folders that hold everything on the command line.
    pub(super) short: String,
    /// From the report's folder. No other submission has it, whatever the case of the letters.
    pub(super) page: String,
}

/// `given` are the paths on the command line, and `files` those that they stand for.
pub(super) fn of(given: &[PathBuf], files: &[&Path]) -> Vec<Names> {
    let absolute = |path: &Path| path::absolute(path).unwrap_or(path.to_owned());
    let folders = given.iter().map(|path| match path.is_dir() {
        true => absolute(path),
        false => absolute(path).with_file_name(""),
    });
    let shared = folders.reduce(|first, second| {
        let pairs = first.components().zip(second.components());
        pairs.map_while(|(first, second)| (first == second).then_some(first)).collect()
    });
    let shared = shared.unwrap_or_default();
    let short = |file: &&Path| {
        let file = absolute(file);
        let inner = file.strip_prefix(&shared).ok().filter(|inner| inner.iter().next().is_some());
        // macOS spells a Korean syllable letter by letter, and Excel would show it so.
        inner.unwrap_or(&file).to_string_lossy().nfc().collect::<String>()
    };
    let shorts: Vec<_> = files.iter().map(short).collect();
    let mut counts: HashMap<_, usize> = HashMap::new();
    for short in &shorts {
        *counts.entry(stem(short).to_lowercase()).or_default() += 1;
    }
    let names = files.iter().zip(shorts).map(|(file, short)| {
        let mut stem = stem(&short);
        if counts[&stem.to_lowercase()] > 1 {
            // The end of this digest is what differs between like paths.
            stem = format!("{stem}-{}", &digest(file.as_os_str().as_encoded_bytes())[24..]);
        }
        Names { page: format!("{PAGES}/{stem}.html"), short }
    });
    names.collect()
}

/// Has only characters that are safe in a link and on every system.
fn stem(name: &str) -> String {
    let stem =
        name.replace(|letter: char| !letter.is_alphanumeric() && !"._".contains(letter), "-");
    stem[..stem.floor_char_boundary(MAX_STEM_BYTES)].trim_start_matches(['.', '-']).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn like_names_get_pages_of_their_own() {
        let files = ["all/a/b.py", "all/A-b.py", "all/a b.py", "all/#\u{1100}\u{1175}\u{11b7}.py"];
        let names = of(&files.map(PathBuf::from), &files.map(Path::new));
        let mut pages: Vec<_> = names.iter().map(|names| names.page.to_lowercase()).collect();
        pages.sort();
        pages.dedup();
        assert_eq!(pages.len(), files.len());
        assert_eq!(names[3], Names { short: "#김.py".into(), page: "feedback/김.py.html".into() });
    }
}
