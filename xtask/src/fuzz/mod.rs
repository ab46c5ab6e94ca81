//! `cargo xtask fuzz`: a coverage-guided campaign.

mod campaign;
mod corpus;
mod finding;
mod libfuzzer;
mod planted;

use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use gridjudge_matrix as matrix;
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::package::list;
use campaign::Campaign;
pub(crate) use corpus::committed as corpus;
pub(crate) use finding::confirm;
pub(crate) use libfuzzer::{Target, build};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// One target, or else all of them in turn
    target: Option<String>,
    /// How long the whole campaign takes, such as 90s, 5m or 8h [default: a minute for each target]
    #[arg(long, value_parser = duration)]
    time: Option<Duration>,
    /// Fuzz the programs of your own package, and keep the corpus beside this Cargo.toml
    #[arg(long, value_name = "PATH", conflicts_with_all = ["planted", "show"])]
    manifest_path: Option<PathBuf>,
    /// How many processes to run at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    jobs: u16,
    /// Use stable Rust even if nightly, and with it the address sanitizer, is installed
    #[arg(long)]
    no_asan: bool,
    /// Afterwards, add the inputs that reach new code to the committed corpus
    #[arg(long)]
    merge: bool,
    /// Take in another machine's fuzz/work, and afterwards minimise the union. May be repeated
    #[arg(long, value_name = "DIR")]
    import: Vec<PathBuf>,
    /// Instead of a campaign, time how long it takes to find each planted bug from no corpus. Each
    /// bug gets the whole of --time
    #[arg(long, conflicts_with_all = ["jobs", "merge", "import"])]
    planted: bool,
    /// Instead of a campaign, print a saved input of a problem's target as judge text
    #[arg(long, value_name = "FILE", requires = "target", conflicts_with = "planted")]
    show: Option<PathBuf>,
}

const DEFAULT_TIME: Duration = Duration::from_secs(60);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(crate) fn run(shell: &Shell, args: &Args) -> anyhow::Result<()> {
    let outside = args.manifest_path.as_ref().map(path::absolute).transpose()?;
    let manifest = outside.clone().unwrap_or_else(|| home().join("Cargo.toml"));
    let mut names = programs(shell, &manifest)?;
    names.retain(|name| !args.planted || libfuzzer::is_differential(name));
    if let Some(name) = &args.target {
        ensure!(names.contains(name), "no target `{name}`; there are {}", names.join(", "));
        names = vec![name.clone()];
    }
    if let Some(file) = &args.show {
        return show(&names[0], file);
    }
    import(shell, &manifest.with_file_name("work"), &names, &args.import)?;
    let asan = !args.no_asan && crate::has_nightly(shell);
    let targets = match outside {
        Some(manifest) => libfuzzer::build_outside(shell, &manifest, &names, asan)?,
        None => build(shell, &names, asan)?,
    };
    eprintln!("Fuzzing {} the address sanitizer.", if asan { "with" } else { "without" });
    if args.planted {
        return planted::time_to_find(shell, &targets, args.time.unwrap_or(DEFAULT_TIME));
    }

    let scratch = shell.create_temp_dir()?;
    let stop_file = scratch.path().join("stop");
    let to_write = stop_file.clone();
    ctrlc::set_handler(move || {
        IS_INTERRUPTED.store(true, Ordering::Relaxed);
        drop(fs::write(&to_write, "stop"));
    })?;
    let end = Instant::now() + args.time.unwrap_or(DEFAULT_TIME * targets.len() as u32);
    let mut campaigns = Vec::new();
    let ran = targets.iter().take_while(|_| !is_interrupted()).try_for_each(|target| {
        let time =
            share(end.saturating_duration_since(Instant::now()), targets.len() - campaigns.len());
        let campaign = Campaign::run(shell, target, time, args.jobs, &stop_file)?;
        // Merging drops an input that crashes.
        let may_merge = campaign.found.is_empty() && !is_interrupted();
        campaigns.push(campaign);
        if may_merge && !args.import.is_empty() {
            eprintln!(
                "{}: the union needs {} inputs",
                target.name,
                corpus::minimise(shell, target)?
            );
        }
        if may_merge && args.merge { corpus::commit(target) } else { Ok(()) }
    });
    println!("{}", Campaign::HEADER);
    campaigns.iter().for_each(|campaign| println!("{campaign}"));
    if is_interrupted() {
        println!("Interrupted. Every input is kept in work/, where the next campaign resumes.");
    }
    let is_clean = campaigns.iter().all(|campaign| campaign.found.is_empty());
    ensure!(is_clean, "the campaign has a finding");
    ran
}

/// The folder of this workspace's fuzz package.
fn home() -> PathBuf {
    crate::root().join("fuzz")
}

/// The names of a package's programs, each of which is a fuzz target.
fn programs(shell: &Shell, manifest: &Path) -> anyhow::Result<Vec<String>> {
    let metadata =
        cmd!(shell, "cargo metadata --no-deps --format-version 1 --manifest-path {manifest}");
    let (metadata, wanted) =
        (serde_json::from_str::<Value>(&metadata.read()?)?, manifest.canonicalize()?);
    let is_wanted = |package: &&Value| {
        package["manifest_path"].as_str().and_then(|path| fs::canonicalize(path).ok()).as_ref()
            == Some(&wanted)
    };
    let targets = list(&metadata["packages"])
        .iter()
        .filter(is_wanted)
        .flat_map(|package| list(&package["targets"]));
    let names = targets
        .filter(|target| target["kind"][0] == "bin")
        .filter_map(|target| target["name"].as_str());
    let names = Vec::from_iter(names.map(str::to_owned));
    ensure!(!names.is_empty(), "{} has no [[bin]] to fuzz", manifest.display());
    Ok(names)
}

/// The next target's part of the time that is left. Each gets at least a second.
fn share(left: Duration, targets: usize) -> Duration {
    (left / targets as u32).max(Duration::from_secs(1))
}

fn import(
    shell: &Shell,
    work: &Path,
    targets: &[String],
    folders: &[PathBuf],
) -> anyhow::Result<()> {
    for folder in folders {
        let mut total = 0;
        for target in targets {
            let working = shell.create_dir(work.join(target))?;
            total += corpus::import(folder, target, targets.len() == 1, &working)?;
        }
        ensure!(total > 0, "{} has no inputs for {}", folder.display(), targets.join(" or "));
        eprintln!("Took in {total} inputs from {}", folder.display());
    }
    Ok(())
}

fn show(target: &str, file: &Path) -> anyhow::Result<()> {
    let lanes = matrix::all().into_iter().find(|lanes| lanes.problem() == target);
    let lanes = lanes.with_context(|| format!("an input of `{target}` is the text itself"))?;
    ensure!(
        file.extension().is_none_or(|ending| ending != "in"),
        "that file is judge text already"
    );
    let data = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    println!("{}", lanes.text(&data));
    Ok(())
}

fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

/// A bare number is seconds.
fn duration(text: &str) -> anyhow::Result<Duration> {
    let time =
        text.parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(text))?;
    ensure!(
        (1..=i32::MAX as u64).contains(&time.as_secs()),
        "expected a second or more, such as 5m"
    );
    Ok(time)
}
