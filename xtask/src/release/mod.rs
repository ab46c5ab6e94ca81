//! `cargo xtask release`: prepares and rehearses the release of one crate. It never commits, tags or
//! publishes.

mod history;
mod versions;

use anyhow::{Context, ensure};
use clap::{Parser, ValueEnum};
use xshell::{Shell, cmd};

use crate::Command;
use history::Release;
use versions::{Crate, Level, Workspace};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The crate, by its folder or its package name
    #[arg(value_name = "CRATE")]
    name: String,
    /// Which part of the version goes up
    #[arg(default_value = "patch")]
    level: Level,
}

pub(crate) fn run(shell: &Shell, args: &Args) -> anyhow::Result<()> {
    let workspace = Workspace::read(shell)?;
    let target = workspace.find(&args.name)?;
    let status = cmd!(shell, "git status --porcelain").read()?;
    ensure!(status.is_empty(), "a release is made from a commit, so commit these first:\n{status}");

    let last = Release::latest(shell, target)?;
    let changes = last.changes(shell, target)?;
    let changes =
        changes.with_context(|| format!("{} has not changed since {last}", target.name))?;
    println!("Changes to {} since {last}:\n\n{changes}\n", target.name);
    check_dependencies(shell, &workspace, target)?;
    check_api(shell, target, &last, args.level)?;

    // Counting from the last release, a crate that an earlier run has bumped is not bumped again.
    let mut bumps = vec![(target, args.level.after(&last.version).max(target.version.clone()))];
    for user in workspace.crates.iter().filter(|user| workspace.uses(user, target)) {
        let next = Level::Patch.after(&Release::latest(shell, user)?.version);
        bumps.push((user, next.max(user.version.clone())));
    }
    let rehearsal =
        versions::write(shell, &bumps).and_then(|()| rehearse(shell, &workspace, target));
    if rehearsal.is_err() {
        // The tree was clean, so this undoes only the bumps.
        cmd!(shell, "git checkout --quiet -- Cargo.lock Cargo.toml crates/*/Cargo.toml").run()?;
    }
    rehearsal.context("the release was abandoned, and the versions are as they were")?;

    println!("\nThe manifests now hold these versions:\n");
    bumps.iter().for_each(|(bumped, version)| println!("  {} {version}", bumped.name));
    let (name, version) = (&target.name, &bumps[0].1);
    let tag = history::tag(name, version);
    println!("\nNothing has been committed, tagged or published. To release {name}, run:\n");
    if !cmd!(shell, "git status --porcelain").read()?.is_empty() {
        println!("  git commit --all --message 'Release {name} {version}'");
    }
    println!("  git tag --annotate {tag} --message '{name} {version}'");
    println!("  cargo publish --locked --package {name}");
    println!("  git push --follow-tags");
    if bumps.len() > 1 {
        println!(
            "\nThe other crates use it, and go out with a `cargo xtask release` of their own."
        );
    }
    Ok(())
}

/// A published crate is built on the released versions of those that it uses, so it must have been
/// tested on them.
fn check_dependencies(shell: &Shell, workspace: &Workspace, target: &Crate) -> anyhow::Result<()> {
    let mut changed = Vec::new();
    for used in workspace.crates.iter().filter(|used| workspace.uses(target, used)) {
        if Release::latest(shell, used)?.changes(shell, used)?.is_some() {
            changed.push(used.name.as_str());
        }
    }
    ensure!(
        changed.is_empty(),
        "{} uses crates that have unreleased changes, so release these first: {}",
        target.name,
        changed.join(", ")
    );
    Ok(())
}

fn check_api(shell: &Shell, target: &Crate, last: &Release, level: Level) -> anyhow::Result<()> {
    if target.folder == "cli" {
        // The command's API is its flags and JSON keys, not its library.
        return Ok(cmd!(shell, "cargo test --locked --package gridjudge --test released").run()?);
    }
    cmd!(shell, "cargo semver-checks --version").quiet().ignore_stderr().read().context(
        "cargo-semver-checks is missing: run `cargo install --locked cargo-semver-checks`",
    )?;
    let level = level.to_possible_value().context("every level has a name")?;
    let (name, revision, level) = (&target.name, &last.revision, level.get_name());
    cmd!(
        shell,
        "cargo semver-checks --package {name} --baseline-rev {revision} --release-type {level}"
    )
    .run()
    .with_context(|| format!("the API of {name} did not pass the check for a {level} release"))
}

fn rehearse(shell: &Shell, workspace: &Workspace, target: &Crate) -> anyhow::Result<()> {
    let folder = target.folder.as_str();
    // The other crates serve every problem, so they run every lane.
    let matrix = Command::try_parse_from(["xtask", "matrix", "--problem", folder]);
    matrix.unwrap_or_else(|_| Command::parse_from(["xtask", "matrix"])).run(shell)?;
    Command::try_parse_from(["xtask", "package", folder])?.run(shell)?;

    // With the crates that it uses, the dry run works whether or not they are on the registry.
    let needed =
        workspace.crates.iter().filter(|used| workspace.uses(target, used)).chain([target]);
    let packages = needed.map(|package| format!("--package={}", package.name));
    Ok(cmd!(shell, "cargo publish --dry-run --locked --allow-dirty {packages...}").run()?)
}
