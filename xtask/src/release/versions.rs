//! The published crates, and the versions in their manifests.

use anyhow::Context;
use semver::Version;
use toml_edit::{DocumentMut, Item};
use xshell::{Shell, cmd};

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Level {
    Patch,
    Minor,
    Major,
}

pub(super) struct Workspace {
    pub(super) crates: Vec<Crate>,
}

pub(super) struct Crate {
    pub(super) name: String,
    /// Its folder in `crates`.
    pub(super) folder: String,
    pub(super) version: Version,
    dependencies: Vec<String>,
}

impl Level {
    pub(super) fn after(self, &Version { major, minor, patch, .. }: &Version) -> Version {
        match self {
            Self::Patch => Version::new(major, minor, patch + 1),
            Self::Minor => Version::new(major, minor + 1, 0),
            Self::Major => Version::new(major + 1, 0, 0),
        }
    }
}

impl Workspace {
    pub(super) fn read(shell: &Shell) -> anyhow::Result<Self> {
        let mut crates = Vec::new();
        for path in shell.read_dir("crates")?.into_iter().filter(|path| path.is_dir()) {
            let folder = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let manifest: DocumentMut = shell.read_file(path.join("Cargo.toml"))?.parse()?;
            if manifest["package"].get("publish").and_then(Item::as_bool) == Some(false) {
                continue;
            }
            let field = |key| {
                let text = manifest["package"].get(key).and_then(Item::as_str);
                text.with_context(|| format!("crates/{folder} needs a {key} of its own"))
            };
            let (name, version) = (field("name")?.to_owned(), field("version")?.parse()?);
            let table = manifest.get("dependencies").and_then(Item::as_table);
            let dependencies =
                table.into_iter().flatten().map(|(name, _)| name.to_owned()).collect();
            crates.push(Crate { name, folder, version, dependencies });
        }
        Ok(Self { crates })
    }

    pub(super) fn find(&self, name: &str) -> anyhow::Result<&Crate> {
        let found =
            self.crates.iter().find(|package| package.name == name || package.folder == name);
        found.with_context(|| {
            let folders: Vec<_> =
                self.crates.iter().map(|package| package.folder.as_str()).collect();
            format!("there is no crate `{name}`; expected one of {}", folders.join(", "))
        })
    }

    /// Whether `user` depends on `used`, directly or through other crates.
    pub(super) fn uses(&self, user: &Crate, used: &Crate) -> bool {
        let mut direct =
            self.crates.iter().filter(|package| user.dependencies.contains(&package.name));
        direct.any(|package| package.name == used.name || self.uses(package, used))
    }
}

/// Sets each crate's version, what the workspace requires of it, and the lock file.
pub(super) fn write(shell: &Shell, versions: &[(&Crate, Version)]) -> anyhow::Result<()> {
    let mut root: DocumentMut = shell.read_file("Cargo.toml")?.parse()?;
    for (package, version) in versions {
        let path = format!("crates/{}/Cargo.toml", package.folder);
        let mut manifest: DocumentMut = shell.read_file(&path)?.parse()?;
        replace(&mut manifest["package"], version);
        shell.write_file(path, manifest.to_string())?;
        replace(&mut root["workspace"]["dependencies"][&package.name], version);
    }
    shell.write_file("Cargo.toml", root.to_string())?;
    Ok(cmd!(shell, "cargo update --quiet --workspace").run()?)
}

/// Changes a table's `version`, if it has one. An exact requirement stays exact.
fn replace(table: &mut Item, version: &Version) {
    if let Some(value) = table.get_mut("version").and_then(Item::as_value_mut) {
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
    fn only_the_version_changes_in_a_manifest() {
        let text = "a = { version = \"0.1.0\" } # why\nb = { path = \"b\", version = \"=0.1.0\" }\nc = { path = \"c\" }\n";
        let mut manifest: DocumentMut = text.parse().unwrap();
        for key in ["a", "b", "c"] {
            replace(&mut manifest[key], &Version::new(0, 2, 0));
        }
        assert_eq!(manifest.to_string(), text.replace("0.1.0", "0.2.0"));
    }

    #[test]
    fn every_crate_has_its_own_version_and_knows_its_users() {
        let shell = Shell::new().unwrap();
        shell.change_dir(crate::root());
        let workspace = Workspace::read(&shell).unwrap();
        let users = |name| {
            let used = workspace.find(name).unwrap();
            let users = workspace.crates.iter().filter(|user| workspace.uses(user, used));
            users.map(|user| user.folder.as_str()).collect::<Vec<_>>()
        };
        assert_eq!(users("gridjudge-reference"), ["cli", "verify"]);
        assert_eq!(users("verify"), ["cli"]);
        assert!(users("cli").is_empty() && workspace.find("xtask").is_err());
    }
}
