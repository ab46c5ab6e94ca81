//! What git knows of a crate's releases.

use std::fmt;

use anyhow::ensure;
use semver::Version;
use toml_edit::DocumentMut;
use xshell::{Shell, cmd};

use crate::package::Crate;

/// The first release: the crates of this commit, from their source and without tags.
const FIRST_COMMIT: &str = "65e35ad";
const FIRST_VERSION: Version = Version::new(0, 1, 0);

pub(super) struct Release {
    pub(super) revision: String,
    pub(super) version: Version,
    /// Whether it was published and tagged.
    pub(super) is_tagged: bool,
}

pub(super) fn tag(name: &str, version: &Version) -> String {
    format!("{name}-v{version}")
}

impl Release {
    /// `None` for a new crate.
    pub(super) fn latest(shell: &Shell, package: &Crate) -> anyhow::Result<Option<Self>> {
        let is_shallow = cmd!(shell, "git rev-parse --is-shallow-repository").read()? == "true";
        ensure!(!is_shallow, "a release needs the whole history: run `git fetch --unshallow`");
        let tagged = Self::among(&cmd!(shell, "git tag --merged HEAD").read()?, &package.name);
        let manifest = format!("{FIRST_COMMIT}:crates/{}/Cargo.toml", package.folder);
        let is_old = cmd!(shell, "git cat-file -e {manifest}").ignore_stderr().read().is_ok();
        let first =
            Self { revision: FIRST_COMMIT.to_owned(), version: FIRST_VERSION, is_tagged: false };
        Ok(tagged.or(is_old.then_some(first)))
    }

    /// Whether the workspace now requires another version of a crate that this one uses.
    pub(super) fn has_older_dependencies(
        &self,
        shell: &Shell,
        package: &Crate,
    ) -> anyhow::Result<bool> {
        let [then, now] = [self.revision.as_str(), "HEAD"].map(|revision| {
            anyhow::Ok(
                cmd!(shell, "git show {revision}:Cargo.toml").read()?.parse::<DocumentMut>()?,
            )
        });
        let (then, now) = (then?, now?);
        let required = |root: &DocumentMut, name: &str| {
            Some(root["workspace"]["dependencies"].get(name)?.get("version")?.as_str()?.to_owned())
        };
        Ok(package.uses.iter().any(|name| required(&then, name) != required(&now, name)))
    }

    /// The commits and files of a crate that differ from this release, or `None` if no file does.
    pub(super) fn changes(&self, shell: &Shell, package: &Crate) -> anyhow::Result<Option<String>> {
        let (range, folder) =
            (format!("{}..HEAD", self.revision), format!("crates/{}", package.folder));
        let files = cmd!(shell, "git diff --stat {range} -- {folder}").read()?;
        let commits = cmd!(shell, "git log --oneline --no-decorate {range} -- {folder}").read()?;
        Ok((!files.is_empty()).then(|| format!("{commits}\n\n{files}")))
    }

    fn among(tags: &str, name: &str) -> Option<Self> {
        let versions =
            tags.lines().filter_map(|tag| tag.strip_prefix(name)?.strip_prefix("-v")?.parse().ok());
        versions.max().map(|version| Self {
            revision: tag(name, &version),
            version,
            is_tagged: true,
        })
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "version {} ({})", self.version, self.revision)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_release_is_the_highest_tag_of_that_crate_alone() {
        let tags = "gridjudge-v0.1.10\ngridjudge-v0.1.9\ngridjudge-verify-v3.0.0\nv9.0.0";
        for (name, expected) in [
            ("gridjudge", "version 0.1.10 (gridjudge-v0.1.10)"),
            ("gridjudge-verify", "version 3.0.0 (gridjudge-verify-v3.0.0)"),
        ] {
            assert_eq!(Release::among(tags, name).unwrap().to_string(), expected);
        }
        assert!(Release::among(tags, "gridjudge-sudoku").is_none());
    }
}
