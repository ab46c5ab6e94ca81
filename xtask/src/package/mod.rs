//! `cargo xtask package`: proves that each crate works as it would be published.

mod install;
mod no_std;
mod rules;
mod story;
mod workspace;

use std::path::Path;

use anyhow::Context;
use xshell::{Shell, cmd};

use crate::target_folder;
pub(crate) use install::try_out;
pub(crate) use workspace::{Crate, Workspace, list};

const PROBLEMS: &[&str] = &["cleaner", "warp-robot", "diagonal", "sudoku"];
const REFERENCE: &str = "reference";
/// A package leaves the workspace's profiles behind. Without them, its tests take many times as long.
const OPTIMISED: &str = "--config=profile.test.opt-level=1";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Only this one, by its folder or its package name
    #[arg(value_name = "CRATE")]
    only: Option<String>,
}

pub(crate) fn run(shell: &Shell, args: &Args) -> anyhow::Result<()> {
    let workspace = Workspace::read(shell)?;
    if let Some(name) = &args.only {
        return check(shell, &[&workspace.find(name)?.folder]);
    }
    check(shell, &Vec::from_iter(workspace.crates.iter().map(|package| package.folder.as_str())))?;
    install::check_from_git(shell)?;
    Ok(cmd!(shell, "cargo publish --workspace --dry-run --locked --allow-dirty").run()?)
}

/// Leaves out the larger packages, which take minutes to build again.
pub(crate) fn quick(shell: &Shell) -> anyhow::Result<()> {
    check(shell, &[PROBLEMS, &[REFERENCE]].concat())?;
    install::check(shell, &["--locked", "--path", "crates/cli"], &target_folder())?;
    install::check_from_git(shell)
}

/// Packages every published crate, and tests those in these folders.
pub(crate) fn check(shell: &Shell, folders: &[&str]) -> anyhow::Result<()> {
    let Workspace { crates } = Workspace::read(shell)?;
    for package in &crates {
        rules::check(shell, package).with_context(|| format!("in crates/{}", package.folder))?;
    }
    no_std::check(shell)?;
    let all = crates.iter().map(|package| format!("--package={}", package.name));
    cmd!(shell, "cargo package --quiet --locked --allow-dirty --no-verify {all...}").run()?;

    let outside = shell.create_temp_dir()?;
    let unpacked = |package: &Crate| format!("{}-{}", package.name, package.version);
    let place = |package: &Crate| outside.path().join(unpacked(package));
    for package in &crates {
        let archive = target_folder().join(format!("package/{}.crate", unpacked(package)));
        // Fresh times, or cargo would take a changed file for one that it has built.
        cmd!(shell, "tar -xzmf {archive} -C").arg(outside.path()).quiet().run()?;
        if !folders.contains(&package.folder.as_str()) {
            continue;
        }
        let used = crates.iter().filter(|used| package.uses.contains(&used.name));
        let patches = Vec::from_iter(used.map(|used| {
            format!("--config=patch.crates-io.{}.path='{}'", used.name, place(used).display())
        }));
        test(shell, &place(package), &package.features(), &patches)?;
        if package.folder == "verify" {
            story::follow(shell, &place(package), &patches)?;
        } else if package.folder == "cli" {
            let path = place(package).display().to_string();
            let source = ["--path", &path].into_iter().chain(patches.iter().map(String::as_str));
            install::check(shell, &Vec::from_iter(source), &target_folder().join("unpacked"))?;
        }
    }
    Ok(())
}

/// Tests an unpacked crate under each combination of its features.
fn test(shell: &Shell, folder: &Path, features: &[&str], patches: &[String]) -> anyhow::Result<()> {
    eprintln!("Testing {}", folder.display());
    let _folder = shell.push_dir(folder);
    let _target = shell.push_env("CARGO_TARGET_DIR", target_folder().join("unpacked"));
    for subset in 0..1 << features.len() {
        let chosen = features.iter().enumerate().filter(|(bit, _)| subset >> bit & 1 == 1);
        let chosen = chosen.map(|(_, name)| format!("--features={name}"));
        cmd!(
            shell,
            "cargo test --quiet --no-default-features {OPTIMISED} {chosen...} {patches...}"
        )
        .run()?;
    }
    Ok(())
}
