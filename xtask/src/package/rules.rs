//! What each published crate must carry.

use anyhow::ensure;
use xshell::Shell;

use super::workspace::{Crate, list};
use super::{PROBLEMS, REFERENCE};

pub(super) fn check(shell: &Shell, Crate { folder, about, .. }: &Crate) -> anyhow::Result<()> {
    for key in ["description", "license", "readme", "rust_version", "keywords", "categories"] {
        ensure!(
            about[key].is_string() || !list(&about[key]).is_empty(),
            "the manifest has no {key}"
        );
    }
    let read = |file: &str| shell.read_file(format!("crates/{folder}/{file}"));
    // A package holds only files of its own folder, so these are copies.
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        ensure!(read(licence)? == shell.read_file(licence)?, "{licence} differs from the root's");
    }
    ensure!(
        read("CHANGELOG.md")?.contains("\n## Unreleased\n"),
        "the changelog has no `## Unreleased`"
    );
    ensure!(!read("README.md")?.contains("on a registry"), "the README is shown on a registry");
    if PROBLEMS.contains(&folder.as_str()) || folder == REFERENCE {
        ensure!(list(&about["dependencies"]).is_empty(), "it may have no dependency");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::package::Workspace;

    #[test]
    #[cfg(unix)]
    fn every_published_crate_carries_what_it_must() {
        let shell = Shell::new().unwrap();
        shell.change_dir(crate::root());
        for package in Workspace::read(&shell).unwrap().crates {
            check(&shell, &package).expect(&package.name);
        }
    }
}
