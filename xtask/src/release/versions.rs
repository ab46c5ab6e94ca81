//! The versions in manifests and changelogs.

use semver::Version;
use toml_edit::{DocumentMut, Item};
use xshell::{Shell, cmd};

use crate::package::Crate;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Level {
    Patch,
    Minor,
    Major,
}

impl Level {
    pub(super) fn after(self, &Version { major, minor, patch, .. }: &Version) -> Version {
        match self {
            Self::Patch => Version::new(major, minor, patch + 1),
            Self::Minor => Version::new(major, minor + 1, 0),
            Self::Major => Version::new(major + 1, 0, 0),
        }
    }

    /// The kind of change that this step allows. Below 1.0, Cargo reads each part as the one above.
    pub(super) fn meaning(self, last: &Version) -> &'static str {
        match (self, last.major) {
            (Self::Patch, 1..) => "patch",
            (Self::Patch, 0) | (Self::Minor, 1..) => "minor",
            _ => "major",
        }
    }
}

/// A changelog whose unreleased entries stand under the version. `None` if it has none, although
/// the crate `has_changed`.
pub(super) fn headed(log: &str, version: &Version, has_changed: bool) -> Option<String> {
    let (top, rest) = log.split_once("\n## Unreleased\n")?;
    let heading = format!("\n## {version}\n");
    if rest.contains(&heading) {
        return Some(log.to_owned());
    }
    let mut entries = rest.split("\n## ").next()?.lines();
    let note = match entries.any(|line| !line.is_empty() && !line.starts_with('#')) {
        true => "",
        false if has_changed => return None,
        false => "\nRequires newer versions of the gridjudge crates that it uses.\n",
    };
    Some(format!("{top}\n## Unreleased\n{heading}{note}{rest}"))
}

/// Sets each crate's version, what the workspace requires of it, and the lock file.
pub(super) fn write<'a>(
    shell: &Shell,
    versions: impl Iterator<Item = (&'a Crate, &'a Version)>,
) -> anyhow::Result<()> {
    let mut root: DocumentMut = shell.read_file("Cargo.toml")?.parse()?;
    for (package, version) in versions {
        let path = format!("crates/{}/Cargo.toml", package.folder);
        let mut manifest: DocumentMut = shell.read_file(&path)?.parse()?;
        replace(&mut manifest["package"], version);
        shell.write_file(path, manifest.to_string())?;
        let required = root["workspace"]["dependencies"].as_table_mut();
        if let Some(required) = required.and_then(|table| table.get_mut(&package.name)) {
            replace(required, version);
        }
    }
    shell.write_file("Cargo.toml", root.to_string())?;
    Ok(cmd!(shell, "cargo update --quiet --workspace").run()?)
}

/// Changes a table's `version`, if it has one. An exact requirement stays exact.
fn replace(table: &mut Item, version: &Version) {
    if let Some(value) = table
        .as_table_like_mut()
        .and_then(|table| table.get_mut("version"))
        .and_then(Item::as_value_mut)
    {
        let exact = if value.as_str().is_some_and(|text| text.starts_with('=')) { "=" } else { "" };
        let spacing = value.decor().clone();
        *value = format!("{exact}{version}").into();
        *value.decor_mut() = spacing;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_resets_the_parts_below_it() {
        let next = [Level::Patch, Level::Minor, Level::Major]
            .map(|level| level.after(&Version::new(1, 2, 3)).to_string());
        assert_eq!(next, ["1.2.4", "1.3.0", "2.0.0"]);
    }

    #[test]
    fn below_version_one_a_patch_may_add_and_a_minor_may_break() {
        let meanings = |major| {
            [Level::Patch, Level::Minor, Level::Major]
                .map(|level| level.meaning(&Version::new(major, 1, 0)))
        };
        assert_eq!(meanings(0), ["minor", "major", "major"]);
        assert_eq!(meanings(1), ["patch", "minor", "major"]);
    }

    #[test]
    fn only_the_version_changes_in_a_manifest() {
        let text = "a = { version = \"0.1.0\" } # why\nb = { path = \"b\", version = \"=0.1.0\" }\nc = { path = \"c\" }\n";
        let mut manifest: DocumentMut = text.parse().unwrap();
        for key in ["a", "b", "c"] {
            replace(&mut manifest[key], &Version::new(0, 2, 0));
        }
        assert_eq!(manifest.to_string(), text.replace("0.1.0", "0.2.0"));
    }
}
