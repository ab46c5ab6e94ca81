//! Writes the files that commands make, without losing any of the user's.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};

use crate::draw::Space;
use crate::files;
use crate::message::note;

/// How much of a picture the terminal can show. A pipe gets the largest judge inputs whole.
pub(super) fn space() -> Space {
    let width = console::Term::stdout().size_checked().map_or(210, |(_, columns)| columns.into());
    Space { width, height: 102 }
}

/// Writes a picture. It replaces an earlier picture of ours, and nothing else.
pub(super) fn picture(path: &Path, text: &str) -> anyhow::Result<()> {
    check_picture(path)?;
    files::replace(path, text.as_bytes())?;
    note(format_args!("wrote {}", path.display()));
    Ok(())
}

pub(super) fn check_picture(path: &Path) -> anyhow::Result<()> {
    let mut head = Vec::new();
    if path.is_file() {
        let read = File::open(path).and_then(|file| file.take(256).read_to_end(&mut head));
        read.with_context(|| format!("cannot read {}", path.display()))?;
    }
    ensure!(
        head.is_empty() || String::from_utf8_lossy(&head).contains(crate::draw::SIGNATURE),
        "{} exists and is not a picture by gridjudge; delete it or choose another name",
        path.display()
    );
    Ok(())
}

/// Whether two paths lead to one file. Only the system knows, and only of a file that exists.
pub(super) fn are_one_file(first: &Path, second: &Path) -> anyhow::Result<bool> {
    let is_new = !first.exists();
    if is_new {
        File::create(first).with_context(|| format!("cannot write {}", first.display()))?;
    }
    let are_files = first.is_file() && second.is_file();
    let are_one = first == second || (are_files && same_file::is_same_file(first, second)?);
    if is_new {
        fs::remove_file(fs::canonicalize(first)?)?;
    }
    Ok(are_one)
}

/// Writes `NAME.in` as it is, and `NAME.out` if the answer is known.
pub(super) fn case(
    folder: &Path,
    name: &str,
    (input, answer): (&str, Option<&str>),
    may_replace: bool,
) -> anyhow::Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let write = if may_replace { files::replace } else { files::create };
    let [input_path, answer_path] = case_paths(folder, name);
    write(&input_path, input.as_bytes())?;
    answer
        .map_or(Ok(()), |answer| write(&answer_path, format!("{}\n", answer.trim_end()).as_bytes()))
}

/// Saves a counterexample under the first number that is free, or that already holds it.
pub(super) fn counterexample(
    folder: &Path,
    input: &str,
    expected: Option<&str>,
) -> anyhow::Result<()> {
    let holds = |path: &Path, text: Option<&str>| {
        fs::read_to_string(path).ok().as_deref().map(str::trim_end) == text.map(str::trim_end)
    };
    for name in (1..).map(|number| format!("counterexample-{number}")) {
        let [question, answer] = case_paths(folder, &name);
        let is_free = [&question, &answer].iter().all(|path| path.symlink_metadata().is_err());
        if is_free {
            case(folder, &name, (input, expected), false)?;
        }
        if is_free || (holds(&question, Some(input)) && holds(&answer, expected)) {
            let answer = expected.map_or(String::new(), |_| format!(" and {}", answer.display()));
            note(format_args!("saved as {}{answer}", question.display()));
            break;
        }
    }
    Ok(())
}

pub(super) fn case_paths(folder: &Path, name: &str) -> [std::path::PathBuf; 2] {
    ["in", "out"].map(|extension| folder.join(format!("{name}.{extension}")))
}
