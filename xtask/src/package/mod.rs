//! `cargo xtask package`: proves that each crate works as it would be published.

mod install;
mod no_std;
mod rules;
mod story;

use std::path::Path;

use xshell::{Shell, cmd};

use crate::{root, target_folder};
pub(crate) use install::try_out;

/// The folders of the published crates.
const PROBLEMS: &[&str] = &["cleaner", "warp-robot", "diagonal", "sudoku"];
const REFERENCE: &str = "reference";
/// The only ones that may use others.
const JOINERS: &[&str] = &["verify", "run", "cli"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Only this one, by its folder or its package name
    #[arg(value_name = "CRATE", value_parser = folder)]
    only: Option<&'static str>,
}

pub(crate) fn run(shell: &Shell, args: &Args) -> anyhow::Result<()> {
    check(shell, &args.only.map_or_else(all_crates, |folder| vec![folder]))?;
    if args.only.is_none() {
        let url = format!("file://{}", root().display());
        install::check(shell, &["--locked", "--git", &url, "gridjudge"], &target_folder())?;
        cmd!(shell, "cargo publish --workspace --dry-run --locked --allow-dirty").run()?;
    }
    Ok(())
}

/// Leaves out the packages of `verify` and the command, which take minutes to build again.
pub(crate) fn quick(shell: &Shell) -> anyhow::Result<()> {
    check(shell, &[PROBLEMS, &[REFERENCE]].concat())?;
    install::check(shell, &["--locked", "--path", "crates/cli"], &target_folder())
}

/// Each comes after those that it uses.
fn all_crates() -> Vec<&'static str> {
    [PROBLEMS, &[REFERENCE], JOINERS].concat()
}

fn check(shell: &Shell, folders: &[&str]) -> anyhow::Result<()> {
    let packages = rules::check(shell)?;
    no_std::check(shell)?;
    cmd!(shell, "cargo package --quiet --locked --allow-dirty --no-verify").run()?;

    let outside = shell.create_temp_dir()?;
    let (outside, mut patches) = (outside.path(), Vec::new());
    for (folder, package) in all_crates().iter().zip(&packages) {
        let unpacked = format!("{}-{}", package.name, package.version);
        let archive = target_folder().join(format!("package/{unpacked}.crate"));
        // Fresh times, or cargo would take a changed file for one that it has built.
        cmd!(shell, "tar -xzmf {archive} -C {outside}").quiet().run()?;
        if folders.contains(folder) {
            let needed = if package.uses_workspace { &patches[..] } else { &[] };
            test(shell, &outside.join(&unpacked), &package.features, needed)?;
        }
        if *folder == "verify" && folders.contains(folder) {
            story::follow(shell, &outside.join(&unpacked), &patches)?;
        }
        let path = outside.join(unpacked).display().to_string();
        if *folder == "cli" && folders.contains(folder) {
            let source: Vec<_> =
                ["--path", &path].into_iter().chain(patches.iter().map(String::as_str)).collect();
            install::check(shell, &source, &target_folder().join("unpacked"))?;
        }
        patches.push(format!("--config=patch.crates-io.{}.path='{path}'", package.name));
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
    all_crates()
        .into_iter()
        .find(|folder| *folder == short)
        .ok_or(format!("expected one of {}", all_crates().join(", ")))
}
