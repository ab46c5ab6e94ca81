//! `cargo xtask package`: proves that each crate works as it would be published.

mod no_std;
mod rules;

use std::path::Path;

use xshell::{Shell, cmd};

use crate::target_folder;

/// The folders of the published crates, each after those that it uses.
const CRATES: [&str; 7] =
    ["cleaner", "warp-robot", "diagonal", "sudoku", "reference", "verify", "cli"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Only this one, by its folder or its package name
    #[arg(value_name = "CRATE", value_parser = folder)]
    only: Option<&'static str>,
}

pub(crate) fn run(shell: &Shell, args: &Args) -> anyhow::Result<()> {
    check(shell, args.only.as_ref().map_or(&CRATES, std::slice::from_ref))
}

/// All but `verify` and the command, whose tests take minutes.
pub(crate) fn quick(shell: &Shell) -> anyhow::Result<()> {
    check(shell, &CRATES[..5])
}

fn check(shell: &Shell, folders: &[&str]) -> anyhow::Result<()> {
    let packages = rules::check(shell)?;
    no_std::check(shell)?;
    cmd!(shell, "cargo package --quiet --locked --allow-dirty --no-verify").run()?;

    let outside = shell.create_temp_dir()?;
    let (outside, mut patches) = (outside.path(), Vec::new());
    for (folder, package) in CRATES.iter().zip(&packages) {
        let unpacked = format!("{}-{}", package.name, package.version);
        let archive = target_folder().join(format!("package/{unpacked}.crate"));
        // Fresh times, or cargo would take a changed file for one that it has built.
        cmd!(shell, "tar -xzmf {archive} -C {outside}").quiet().run()?;
        if folders.contains(folder) {
            let needed = if package.uses_workspace { &patches[..] } else { &[] };
            test(shell, &outside.join(&unpacked), &package.features, needed)?;
        }
        patches.push(format!("--config=patch.crates-io.{}.path='../{unpacked}'", package.name));
    }
    Ok(())
}

/// Tests an unpacked crate under each combination of its features.
fn test(
    shell: &Shell,
    folder: &Path,
    features: &[String],
    patches: &[String],
) -> anyhow::Result<()> {
    eprintln!("Testing {}", folder.display());
    let _folder = shell.push_dir(folder);
    let _target = shell.push_env("CARGO_TARGET_DIR", target_folder().join("unpacked"));
    for subset in 0..1 << features.len() {
        let chosen = features.iter().enumerate().filter(|(bit, _)| subset >> bit & 1 == 1);
        let chosen = chosen.map(|(_, name)| format!("--features={name}"));
        cmd!(shell, "cargo test --quiet --no-default-features {chosen...} {patches...}").run()?;
    }
    Ok(())
}

fn folder(name: &str) -> Result<&'static str, String> {
    let short = if name == "gridjudge" { "cli" } else { name.trim_start_matches("gridjudge-") };
    CRATES
        .into_iter()
        .find(|it| *it == short)
        .ok_or(format!("expected one of {}", CRATES.join(", ")))
}
