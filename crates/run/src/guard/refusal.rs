//! The kernel does not tell us what it refused, so this reads the words of the runtime.

use std::path::Path;

use crate::runner::Refusal;
use crate::source::{Source, regex};

const WORDS: [&str; 6] = [
    "ermission denied",
    "peration not permitted",
    "EACCES",
    "EPERM",
    "AccessDeniedException",
    // Landlock's answer to a link or a move between folders.
    "ross-device link",
];
/// Quoted, as Python and Node give it, or else bare and leading out of the folder.
const PATH: &str = r#"'([^'\n]*/[^'\n]*)'|(?:^|[\s:])((?:\.\.|~)?/.*?)(?: \(|: |$)"#;

/// What a guarded run's stderr shows to have been refused.
pub(crate) fn in_errors(errors: &str) -> Option<Refusal> {
    let is_refusal = |text: &&str| WORDS.iter().any(|words| text.contains(words));
    let mut lines = Some(errors).filter(is_refusal)?.lines().rev().filter(is_refusal);
    // Node repeats the error's code on a later line, without the path.
    let path = lines.find_map(|line| {
        // A shell begins with its own path, and the path of a socket is no file's.
        let line = regex(r"^\S*sh: |\b(connect|listen) E.*").replace(line, "");
        let found = regex(PATH).captures(&line)?;
        Some(found.get(1).or(found.get(2))?.as_str().to_owned())
    });
    Some(match path {
        Some(path) => Refusal::Write(Some(path)),
        None if regex(r"(?i)socket|\bconnect|\blisten\b").is_match(errors) => Refusal::Connection,
        None if regex(r"(?i)\bkill").is_match(errors) => Refusal::Signal,
        None => Refusal::Write(None),
    })
}

/// C and C++ say nothing when a file cannot be opened. This is one that a source opens for writing,
/// outside its folder, and that only the guard would keep from it.
pub(crate) fn in_source(source: &Source) -> Option<Refusal> {
    let opened =
        r#"\bf(?:re)?open\s*\(\s*"(/[^"\n]+)"\s*,\s*"[wa]|\bofstream\s+\w+\s*[({]\s*"(/[^"\n]+)""#;
    let mut paths = source.quoted(opened).into_iter().map(|path| &source.text[path]);
    let is_refused =
        |path: &&str| !path.starts_with("/dev/") && Path::new(path).with_file_name("").is_dir();
    paths.find(is_refused).map(|path| Refusal::Write(Some(path.to_owned())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_runtime_names_the_path_in_its_own_way() {
        for errors in [
            "PermissionError: [Errno 13] Permission denied: '/a/b c'",
            "Error: EACCES: permission denied, open '/a/b c'\n  code: 'EACCES',",
            "Exception in thread \"main\" java.io.FileNotFoundException: /a/b c (Permission denied)",
            "java.nio.file.AccessDeniedException: /a/b c\n\tat java.base/sun.nio",
            "panic: open /a/b c: permission denied",
            "/bin/sh: 1: cannot create /a/b c: Permission denied",
        ] {
            assert_eq!(in_errors(errors), Some(Refusal::Write(Some("/a/b c".into()))), "{errors}");
        }
        assert_eq!(in_errors("Error: connect EACCES /a/b"), Some(Refusal::Connection));
        assert_eq!(in_errors("IndexError: '/a/b'"), None);
    }
}
