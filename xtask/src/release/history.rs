//! What git knows of a crate's releases.

use std::fmt;

use anyhow::Context;
use semver::Version;
use xshell::{Shell, cmd};

use super::versions::Crate;

/// All the crates were released together from this commit, without tags.
const FIRST_COMMIT: &str = "50ec479";
const FIRST_VERSION: Version = Version::new(0, 1, 0);

pub(super) struct Release {
    pub(super) revision: String,
    pub(super) version: Version,
}

pub(super) fn tag(name: &str, version: &Version) -> String {
    format!("{name}-v{version}")
}

impl Release {
    pub(super) fn latest(shell: &Shell, package: &Crate) -> anyhow::Result<Self> {
        Ok(Self::among(&cmd!(shell, "git tag --merged HEAD").read()?, &package.name))
    }

    /// The commits and files of a crate that differ from this release, or `None` if no file does.
    pub(super) fn changes(&self, shell: &Shell, package: &Crate) -> anyhow::Result<Option<String>> {
        let (range, folder) =
            (format!("{}..HEAD", self.revision), format!("crates/{}", package.folder));
        let files =
            cmd!(shell, "git diff --stat {range} -- {folder}").read().with_context(|| {
                format!("cannot compare with {self}; a shallow clone needs `git fetch --unshallow`")
            })?;
        let commits = cmd!(shell, "git log --oneline --no-decorate {range} -- {folder}").read()?;
        Ok((!files.is_empty()).then(|| format!("{commits}\n\n{files}")))
    }

    fn among(tags: &str, name: &str) -> Self {
        let versions =
            tags.lines().filter_map(|tag| tag.strip_prefix(name)?.strip_prefix("-v")?.parse().ok());
        match versions.max() {
            Some(version) => Self { revision: tag(name, &version), version },
            None => Self { revision: FIRST_COMMIT.to_owned(), version: FIRST_VERSION },
        }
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
            ("gridjudge-sudoku", "version 0.1.0 (50ec479)"),
        ] {
            assert_eq!(Release::among(tags, name).to_string(), expected);
        }
    }
}
