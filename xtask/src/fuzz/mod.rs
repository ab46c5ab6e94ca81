//! `cargo xtask fuzz`: a coverage-guided campaign.

pub(crate) mod libfuzzer;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, bail, ensure};
use xshell::{Shell, cmd};

use libfuzzer::Run;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// One target, or else all of them in turn
    target: Option<String>,
    /// How long to run each target, such as 90s, 5m or 8h
    #[arg(long, default_value = "60s", value_parser = seconds)]
    time: u64,
    /// How many processes to run at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    jobs: u16,
    /// Use stable Rust even if nightly, and with it the address sanitizer, is installed
    #[arg(long)]
    no_asan: bool,
    /// Afterwards, add the inputs that reach new code to the committed corpus
    #[arg(long)]
    merge: bool,
}

pub(crate) fn run(shell: &Shell, args: &Args) -> anyhow::Result<()> {
    let stem = |path: &PathBuf| Some(path.file_stem()?.to_str()?.replace('_', "-"));
    let mut targets: Vec<_> =
        shell.read_dir("fuzz/fuzz_targets")?.iter().filter_map(stem).collect();
    if let Some(target) = &args.target {
        ensure!(targets.contains(target), "no target `{target}`; there are {}", targets.join(", "));
        targets = vec![target.clone()];
    }
    let asan = !args.no_asan && crate::has_nightly(shell);
    let binaries = libfuzzer::build(shell, &targets, asan)?;

    let mut table = format!("{:<16} {:>12} {:>8}  result\n", "target", "runs", "edges");
    let mut findings = 0;
    for target in &targets {
        let binary = binaries.join(target);
        let runs = campaign(shell, &binary, target, args)?;
        let mut result =
            format!("nothing found in {} s{}", args.time, if asan { ", with ASan" } else { "" });
        for run in runs.iter().filter(|run| run.artifact.is_some()) {
            eprintln!("{}", run.log);
            result = format!("FOUND {}", save_finding(shell, &binary, target, run)?.display());
            findings += 1;
        }
        let total: usize = runs.iter().map(|run| run.runs).sum();
        let edges = runs.iter().map(|run| run.coverage).max().unwrap_or(0);
        table += &format!("{target:<16} {total:>12} {edges:>8}  {result}\n");
    }
    print!("{table}");
    ensure!(findings == 0, "the tests will fail until each finding is fixed");
    Ok(())
}

/// The committed corpus of a target.
pub(crate) fn corpus(target: &str) -> PathBuf {
    crate::root().join("fuzz/corpus").join(target)
}

/// Shrinks a crash, and saves it where the tests replay it.
pub(crate) fn save_finding(
    shell: &Shell,
    binary: &Path,
    target: &str,
    run: &Run,
) -> anyhow::Result<PathBuf> {
    let artifact = run.artifact.as_ref().context("no crash")?;
    let folder = shell.create_dir(crate::root().join("fuzz/findings").join(target))?;
    let saved = folder.join(artifact.file_name().context("a crash with no name")?);
    let data = fs::read(artifact)?;

    // Only a plain disagreement is safe to repeat in this process.
    if run.log.contains("disagrees on this") {
        let readings =
            gridjudge_verify::matrix::all().into_iter().filter(|it| it.problem() == target);
        if let Some(finding) = readings.filter_map(|lanes| lanes.fuzz(&data).err()).next() {
            shell.write_file(saved.with_extension("in"), finding.input + "\n")?;
            return Ok(saved.with_extension("in"));
        }
    }
    shell.write_file(&saved, data)?;
    let minimize = cmd!(
        shell,
        "{binary} -minimize_crash=1 -max_total_time=20 -timeout=10 -exact_artifact_path={saved} {artifact}"
    );
    minimize.quiet().ignore_status().ignore_stderr().run()?;
    Ok(saved)
}

fn campaign(shell: &Shell, binary: &Path, target: &str, args: &Args) -> anyhow::Result<Vec<Run>> {
    let work = shell.create_dir(crate::root().join("fuzz/work").join(target))?;
    let artifacts = shell.create_dir(crate::root().join("fuzz/artifacts").join(target))?;
    let committed = shell.create_dir(corpus(target))?;
    let (options, start) = ([format!("-max_total_time={}", args.time)], Instant::now());
    let job = |number| {
        let mut next_report = Duration::ZERO;
        libfuzzer::run(binary, &options, &[&work, &committed], &artifacts, |run| {
            if run.runs > 0 && start.elapsed() >= next_report {
                next_report = start.elapsed() + Duration::from_secs(10);
                let (elapsed, Run { runs, coverage, .. }) = (start.elapsed().as_secs(), run);
                eprintln!(
                    "{target}[{number}] {elapsed}/{} s: {runs} runs, {coverage} edges",
                    args.time
                );
            }
        })
    };
    let runs = thread::scope(|scope| {
        let jobs: Vec<_> = (0..args.jobs).map(|number| scope.spawn(move || job(number))).collect();
        jobs.into_iter().map(|job| job.join().expect("a job does not panic")).collect()
    });
    if args.merge {
        // Counting edges, not how often each is taken, keeps the corpus small.
        let merge = cmd!(shell, "{binary} -set_cover_merge=1 -use_counters=0 {committed} {work}");
        merge.quiet().ignore_stderr().run()?;
    }
    runs
}

fn seconds(text: &str) -> anyhow::Result<u64> {
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    match (number.parse::<u32>().map(u64::from), unit) {
        (Ok(number @ 1..), "" | "s") => Ok(number),
        (Ok(number @ 1..), "m") => Ok(number * 60),
        (Ok(number @ 1..), "h") => Ok(number * 3600),
        _ => bail!("expected a positive whole number of s, m or h"),
    }
}
