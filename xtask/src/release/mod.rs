//! `cargo xtask release`: bumps, rehearses, publishes and tags crates, each after those that it uses.

mod history;
mod plan;
mod versions;

use anyhow::{Context, ensure};
use clap::Parser;
use xshell::{Shell, cmd};

use crate::Command;
use crate::package::{self, Workspace};
use plan::{Plan, Step};
use versions::Level;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The crate, by its folder or its package name, or `all`
    #[arg(value_name = "CRATE")]
    name: String,
    /// Which part of the version goes up
    #[arg(default_value = "patch")]
    level: Level,
    /// After the rehearsal, commit, publish and tag. Without this, nothing is changed
    #[arg(long)]
    publish: bool,
}

/// The command needs these, and requires their exact versions. They promise no API.
const INTERNAL: [&str; 2] = ["run", "description"];

pub(crate) fn run(shell: &Shell, args: &Args) -> anyhow::Result<()> {
    let workspace = Workspace::read(shell)?;
    let target = (args.name != "all").then(|| workspace.find(&args.name)).transpose()?;
    let status = cmd!(shell, "git status --porcelain").read()?;
    ensure!(status.is_empty(), "a release is made from a commit, so commit these first:\n{status}");

    let plan = Plan::new(shell, &workspace, target, args.level)?;
    print!("{plan}");
    plan.steps.iter().try_for_each(|step| check_api(shell, step))?;
    let rehearsal = plan.write(shell).and_then(|()| rehearse(shell, &plan));
    if rehearsal.is_err() || !args.publish {
        // The tree was clean, so this undoes only the versions and the changelogs' headings.
        cmd!(shell, "git checkout --quiet -- .").run()?;
    }
    rehearsal.context("the release was abandoned, and the files are as they were")?;
    if !args.publish {
        println!("\nThe rehearsal has passed, and nothing has changed. To release, add --publish.");
        return Ok(());
    }
    plan.publish(shell, |name| Ok(cmd!(shell, "cargo publish --locked --package {name}").run()?))?;
    println!("\nPublished and tagged. Now run `git push --follow-tags`.");
    Ok(())
}

fn check_api(
    shell: &Shell,
    Step { package, last, level, changes, .. }: &Step,
) -> anyhow::Result<()> {
    let (Some(last), Some(_)) = (last, changes) else { return Ok(()) };
    if INTERNAL.contains(&package.folder.as_str()) {
        return Ok(());
    }
    if package.folder == "cli" {
        // The command's API is its flags and JSON keys, not its library.
        return Ok(cmd!(shell, "cargo test --locked --package gridjudge --test released").run()?);
    }
    cmd!(shell, "cargo semver-checks --version").quiet().ignore_stderr().read().context(
        "cargo-semver-checks is missing: run `cargo install --locked cargo-semver-checks`",
    )?;
    let (name, revision, kind) = (&package.name, &last.revision, level.meaning(&last.version));
    cmd!(
        shell,
        "cargo semver-checks --package {name} --baseline-rev {revision} --release-type {kind}"
    )
    .run()
    .with_context(|| format!("the API of {name} did not pass the check for a {kind} change"))
}

fn rehearse(shell: &Shell, plan: &Plan) -> anyhow::Result<()> {
    let folders = Vec::from_iter(plan.steps.iter().map(|step| step.package.folder.as_str()));
    // Any crate but a problem's own serves every problem.
    let matrix = match folders[..] {
        [folder] => Command::try_parse_from(["xtask", "matrix", "--problem", folder]).ok(),
        _ => None,
    };
    matrix.unwrap_or_else(|| Command::parse_from(["xtask", "matrix"])).run(shell)?;
    package::check(shell, &folders)?;

    // Cargo builds each package on the ones before it, from a temporary registry of its own.
    let packages = plan.steps.iter().map(|step| format!("--package={}", step.package.name));
    Ok(cmd!(shell, "cargo publish --dry-run --locked --allow-dirty {packages...}").run()?)
}
