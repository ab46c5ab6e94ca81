//! The crates that are published, as Cargo describes them.

use std::path::Path;

use anyhow::Context;
use semver::Version;
use serde_json::Value;
use xshell::{Shell, cmd};

pub(crate) struct Workspace {
    /// Each comes after those that it uses.
    pub(crate) crates: Vec<Crate>,
}

pub(crate) struct Crate {
    pub(crate) name: String,
    /// Its folder in `crates`.
    pub(crate) folder: String,
    pub(crate) version: Version,
    /// The workspace's crates that it uses, directly or not.
    pub(crate) uses: Vec<String>,
    /// Its entry in `cargo metadata`.
    pub(super) about: Value,
}

impl Workspace {
    pub(crate) fn read(shell: &Shell) -> anyhow::Result<Self> {
        let metadata = cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?;
        let metadata: Value = serde_json::from_str(&metadata)?;
        let published =
            list(&metadata["packages"]).iter().filter(|about| about["publish"].is_null());
        let mut waiting = published.map(Crate::new).collect::<anyhow::Result<Vec<_>>>()?;
        let mut crates: Vec<Crate> = Vec::new();
        while !waiting.is_empty() {
            let placed = |name: &String| crates.iter().find(|used| used.name == *name);
            let ready =
                waiting.iter().position(|next| next.uses.iter().all(|name| placed(name).is_some()));
            let ready = ready.context("a published crate uses an unpublished one, or itself")?;
            let mut next = waiting.remove(ready);
            let indirect = next.uses.iter().filter_map(placed).flat_map(|used| used.uses.clone());
            next.uses.extend(Vec::from_iter(indirect));
            crates.push(next);
        }
        Ok(Self { crates })
    }

    /// By its folder or its package name.
    pub(crate) fn find(&self, name: &str) -> anyhow::Result<&Crate> {
        let found =
            self.crates.iter().find(|package| package.name == name || package.folder == name);
        found.with_context(|| {
            let folders = Vec::from_iter(self.crates.iter().map(|package| package.folder.as_str()));
            format!("there is no crate `{name}`; expected one of {}", folders.join(", "))
        })
    }
}

impl Crate {
    fn new(about: &Value) -> anyhow::Result<Self> {
        let text = |key| about[key].as_str().with_context(|| format!("a package has no {key}"));
        let folder = Path::new(text("manifest_path")?).parent().and_then(Path::file_name);
        // Publishing drops a dependency of the tests that names no version.
        let is_kept = |used: &&Value| {
            used["path"].is_string() && (used["kind"] != "dev" || used["req"] != "*")
        };
        let uses = list(&about["dependencies"]).iter().filter(is_kept);
        Ok(Self {
            name: text("name")?.to_owned(),
            folder: folder.context("a package has no folder")?.to_string_lossy().into_owned(),
            version: text("version")?.parse()?,
            uses: uses.filter_map(|used| Some(used["name"].as_str()?.to_owned())).collect(),
            about: about.clone(),
        })
    }

    pub(super) fn features(&self) -> Vec<&str> {
        let features = self.about["features"].as_object().into_iter().flatten();
        features.map(|(name, _)| name.as_str()).filter(|&name| name != "default").collect()
    }
}

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_published_crate_comes_after_those_that_it_uses() {
        let shell = Shell::new().unwrap();
        shell.change_dir(crate::root());
        let workspace = Workspace::read(&shell).unwrap();
        let place = |name: &str| workspace.crates.iter().position(|package| package.name == name);
        for package in &workspace.crates {
            assert!(
                package
                    .uses
                    .iter()
                    .all(|used| place(used).unwrap() < place(&package.name).unwrap())
            );
        }
        let uses =
            |user, used: &str| workspace.find(user).unwrap().uses.iter().any(|name| name == used);
        assert!(uses("description", "gridjudge-engine") && uses("cli", "gridjudge-reference"));
        assert!(uses("gridjudge", "gridjudge-run") && !uses("engine", "gridjudge-verify"));
        assert!(workspace.find("xtask").is_err() && workspace.find("matrix").is_err());
    }
}
