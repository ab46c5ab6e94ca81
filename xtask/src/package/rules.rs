//! What each crate may use, and what it must carry. docs/architecture.md gives the reasons.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::{JOINERS, all_crates};

pub(super) struct Package {
    pub(super) name: String,
    pub(super) version: String,
    pub(super) features: Vec<String>,
    pub(super) uses_workspace: bool,
}

/// Returns the packages in the order of [`all_crates`].
pub(super) fn check(shell: &Shell) -> anyhow::Result<Vec<Package>> {
    never_mentions(shell, Path::new("crates/verify/src"), &["Command", "println!"])?;

    let metadata: Value =
        serde_json::from_str(&cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?)?;
    all_crates()
        .iter()
        .map(|folder| {
            package(shell, folder, &metadata).with_context(|| format!("in crates/{folder}"))
        })
        .collect()
}

fn package(shell: &Shell, folder: &str, metadata: &Value) -> anyhow::Result<Package> {
    let name = if folder == "cli" { "gridjudge".to_owned() } else { format!("gridjudge-{folder}") };
    let list = |value: &'_ Value| value.as_array().cloned().unwrap_or_default();
    let about = list(&metadata["packages"])
        .into_iter()
        .find(|package| package["name"] == name)
        .context("no such package")?;
    for key in ["description", "license", "readme", "rust_version", "keywords", "categories"] {
        ensure!(
            about[key].is_string() || !list(&about[key]).is_empty(),
            "the manifest has no {key}"
        );
    }
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        same(shell, licence, &format!("crates/{folder}/{licence}"))?;
    }
    let uses_workspace = JOINERS.contains(&folder);
    for dependency in list(&about["dependencies"]) {
        ensure!(
            uses_workspace && dependency["name"] != "gridjudge",
            "it may not use {}",
            dependency["name"]
        );
    }
    let features = about["features"]
        .as_object()
        .into_iter()
        .flat_map(|features| features.keys())
        .filter(|feature| *feature != "default");
    let version = about["version"].as_str().context("no version")?.to_owned();
    Ok(Package { name, version, features: features.cloned().collect(), uses_workspace })
}

/// A package holds only files of its own folder, so some are copies.
fn same(shell: &Shell, original: &str, copy: &str) -> anyhow::Result<()> {
    ensure!(
        shell.read_file(original)? == shell.read_file(copy)?,
        "{copy} must be a copy of {original}"
    );
    Ok(())
}

fn never_mentions(shell: &Shell, folder: &Path, banned: &[&str]) -> anyhow::Result<()> {
    for path in shell.read_dir(folder)? {
        if path.is_dir() {
            never_mentions(shell, &path, banned)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = shell.read_file(&path)?;
            if let Some(found) = banned.iter().find(|word| text.contains(*word)) {
                bail!("{} may not use {found}", path.display());
            }
        }
    }
    Ok(())
}
