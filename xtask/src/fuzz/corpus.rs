//! The committed corpus, and the larger one that campaigns on this machine keep.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, ensure};
use xshell::Shell;

use super::libfuzzer::Target;

pub(crate) fn committed(target: &str) -> PathBuf {
    super::home().join("corpus").join(target)
}

/// Copies another machine's inputs for one target, and counts them. `from` has a folder for each
/// target, as `fuzz/work` does, or else the inputs of the only target.
pub(super) fn import(from: &Path, target: &str, is_only: bool, to: &Path) -> anyhow::Result<usize> {
    ensure!(from.is_dir(), "{} is not a folder", from.display());
    let own = from.join(target);
    let Some(from) = own.is_dir().then_some(&*own).or(is_only.then_some(from)) else {
        return Ok(0);
    };
    let files = Shell::new()?.read_dir(from)?.into_iter().filter(|path| path.is_file());
    let copy = |path: PathBuf| {
        let data = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        // Files of one name from two machines may differ.
        let name = BuildHasherDefault::<DefaultHasher>::new().hash_one(&data);
        fs::write(to.join(format!("{name:016x}")), data)?;
        Ok(1)
    };
    files.map(copy).sum()
}

/// Keeps only those working inputs that add to the coverage, and counts them.
pub(super) fn minimise(shell: &Shell, target: &Target) -> anyhow::Result<usize> {
    let working = target.folder("work");
    let kept = working.with_extension("kept");
    shell.remove_path(&kept)?;
    merge(target, &[], &shell.create_dir(&kept)?)?;
    // The old files go only once the kept ones are in place, so stopping here loses nothing.
    let (old, new) = (shell.read_dir(&working)?, shell.read_dir(&kept)?);
    new.iter().try_for_each(|file| shell.copy_file(file, &working))?;
    for file in old.iter().filter(|file| !kept.join(file.file_name().unwrap_or_default()).exists())
    {
        shell.remove_path(file)?;
    }
    shell.remove_path(kept)?;
    Ok(new.len())
}

/// Adds the working inputs that reach new code to the committed corpus.
pub(super) fn commit(target: &Target) -> anyhow::Result<()> {
    // Counting edges, not how often each is taken, keeps it small.
    merge(target, &["-use_counters=0"], &target.folder("corpus"))
}

fn merge(target: &Target, options: &[&str], into: &Path) -> anyhow::Result<()> {
    let mut merge = target.command();
    merge.arg("-set_cover_merge=1").args(options).arg(into).arg(target.folder("work"));
    let status = merge.stderr(Stdio::null()).status()?;
    ensure!(status.success() && !super::is_interrupted(), "merging was stopped ({status})");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inputs_of_one_name_from_two_machines_are_both_kept() {
        let shell = Shell::new().unwrap();
        let folder = shell.create_temp_dir().unwrap();
        shell.change_dir(folder.path());
        shell.write_file("first/sudoku/input", "1").unwrap();
        shell.write_file("second/input", "2").unwrap();
        let to = shell.create_dir("work").unwrap();
        let import = |from, is_only| import(&folder.path().join(from), "sudoku", is_only, &to);
        let counts = [import("first", false), import("second", false), import("second", true)];
        assert_eq!(counts.map(Result::unwrap), [1, 0, 1]);
        assert_eq!(shell.read_dir(&to).unwrap().len(), 2);
        assert!(import("third", true).is_err());
    }
}
