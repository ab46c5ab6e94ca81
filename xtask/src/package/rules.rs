//! What each crate may use, and what it must carry. docs/architecture.md gives the reasons.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::CRATES;

pub(super) struct Package {
    pub(super) name: String,
    pub(super) version: String,
    pub(super) features: Vec<String>,
    pub(super) uses_workspace: bool,
}

/// The parts of the command that must not import one another.
const PARTS: [&str; 3] = ["read", "run", "draw"];

/// Returns the packages in the order of [`CRATES`].
pub(super) fn check(shell: &Shell) -> anyhow::Result<Vec<Package>> {
    for part in PARTS {
        let others = PARTS.iter().filter(|it| **it != part).chain(&["commands"]);
        let banned: Vec<_> = others.map(|other| format!("crate::{other}")).collect();
        never_mentions(shell, &Path::new("crates/cli/src").join(part), &banned)?;
    }
    never_mentions(
        shell,
        Path::new("crates/verify/src"),
        &["process::", "println!"].map(str::to_owned),
    )?;
    same(shell, "docs/rules.md", "crates/cli/src/commands/rules.md")?;

    let metadata: Value =
        serde_json::from_str(&cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?)?;
    CRATES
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
        .find(|it| it["name"] == name)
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
    let uses_workspace = ["verify", "cli"].contains(&folder);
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
        .flat_map(|it| it.keys())
        .filter(|it| *it != "default");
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

fn never_mentions(shell: &Shell, folder: &Path, banned: &[String]) -> anyhow::Result<()> {
    for path in shell.read_dir(folder)? {
        if path.is_dir() {
            never_mentions(shell, &path, banned)?;
        } else if path.extension().is_some_and(|it| it == "rs") {
            let text = shell.read_file(&path)?;
            if let Some(found) = banned.iter().find(|it| text.contains(*it)) {
                bail!("{} may not use {found}", path.display());
            }
        }
    }
    Ok(())
}
