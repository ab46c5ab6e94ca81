//! `cargo xtask matrix`: every problem × every algorithm × every lane, in one table.

mod report;

use std::path::Path;
use std::sync::Mutex;
use std::{fs, thread};

use anyhow::ensure;
use gridjudge_matrix::{self as matrix, Caught, Finding, Lanes, Tally};
use xshell::Shell;

use crate::fuzz::{self, Target};

#[derive(Default, clap::Args)]
pub(crate) struct Args {
    /// Only this problem
    #[arg(long, value_parser = problem)]
    problem: Option<String>,
    /// The seed of every lane that has random cases
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Go much further, for up to an hour
    #[arg(long)]
    deep: bool,
    /// In the fuzz lane, replay the committed corpus and build no fuzzer
    #[arg(long, conflicts_with = "deep")]
    replay_only: bool,
    /// Print one JSON object instead of the table
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lane {
    Examples,
    Exhaustive,
    Suite,
    Property,
    Fuzz,
    Mistakes,
    Planted,
}

/// What one lane did with one problem.
struct Outcome {
    lane: Lane,
    tally: Tally,
    caught: Caught,
}

pub(crate) fn run(shell: &Shell, args: &Args) -> anyhow::Result<()> {
    let mut problems = matrix::all();
    problems.retain(|lanes| args.problem.as_ref().is_none_or(|name| name == lanes.problem()));
    let names: Vec<_> = problems.iter().map(|lanes| lanes.problem().to_owned()).collect();
    let targets = if args.replay_only { Vec::new() } else { fuzz::build(shell, &names, false)? };

    let cells = problems
        .iter()
        .enumerate()
        .flat_map(|(place, lanes)| Lane::ALL.map(|lane| (lane, &**lanes, targets.get(place))));
    let outcomes =
        in_parallel(cells.collect(), |(lane, lanes, target)| lane.run(lanes, target, args));
    let results: Vec<_> =
        problems.iter().map(|lanes| &**lanes).zip(outcomes.chunks(Lane::ALL.len())).collect();
    let has_passed = outcomes.iter().all(|outcome| matches!(outcome.tally, Ok(1..)));
    match args.json {
        true => println!("{:#}", report::json(&results, has_passed, args.seed)),
        false => print!("{}", report::text(&results)),
    }
    ensure!(has_passed, "the matrix has a disagreement or an empty cell");
    Ok(())
}

impl Lane {
    const ALL: [Self; 7] = [
        Self::Examples,
        Self::Exhaustive,
        Self::Suite,
        Self::Property,
        Self::Fuzz,
        Self::Mistakes,
        Self::Planted,
    ];

    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn run(self, lanes: &dyn Lanes, target: Option<&Target>, args: &Args) -> Outcome {
        let &Args { seed, deep, .. } = args;
        let mut caught = Caught::new();
        let mut all_caught = |list: Caught| {
            caught = list;
            let missed = |name| Finding::other(format!("no case catches {name}"));
            caught.iter().map(|&(name, cases)| cases.map(|_| 1).ok_or_else(|| missed(name))).sum()
        };
        let tally = match self {
            Self::Examples => lanes.examples(),
            Self::Exhaustive => lanes.exhaustive(deep),
            Self::Suite => (0..if deep { 5 } else { 1 })
                .map(|round| lanes.suite(seed.wrapping_add(round), usize::MAX))
                .sum(),
            Self::Property => lanes.property(seed, if deep { 200_000 } else { 5000 }),
            Self::Fuzz => fuzz_lane(lanes, target, args)
                .unwrap_or_else(|error| Err(Finding::other(format!("{error:#}")))),
            Self::Mistakes => all_caught(lanes.mistakes(seed)),
            Self::Planted => lanes.planted(seed).and_then(all_caught),
        };
        // Shrinking takes a while, so the finding is shown first.
        let tally = tally.map_err(|finding| {
            eprintln!("The {} lane has failed. {finding:?}\n", self.name());
            lanes.shrink(&finding).unwrap_or(finding)
        });
        Outcome { lane: self, tally, caught }
    }
}

/// Replays the committed corpora here, then lets libFuzzer go on from the problem's own.
fn fuzz_lane(lanes: &dyn Lanes, target: Option<&Target>, args: &Args) -> anyhow::Result<Tally> {
    let (shell, corpus) = (Shell::new()?, fuzz::corpus(lanes.problem()));
    let texts = inputs(&fuzz::corpus(&format!("{}-text", lanes.problem()))).unwrap_or_default();
    let replayed = inputs(&corpus)?.into_iter().map(|data| lanes.fuzz(&data));
    let replayed: Tally = replayed.chain(texts.iter().map(|text| lanes.parse(text))).sum();
    let (&Ok(replayed), Some(target)) = (&replayed, target) else { return Ok(replayed) };

    let scratch = shell.create_temp_dir()?;
    let time = format!("-max_total_time={}", if args.deep { 120 } else { 5 });
    // To libFuzzer, seed 0 means a random one.
    let options = [time, format!("-seed={}", args.seed % u64::from(u32::MAX) + 1)];
    let run = target.run(&options, &[scratch.path(), &corpus], scratch.path(), |_| {})?;
    match run.artifact.as_ref().map(|artifact| fuzz::confirm(target, artifact)).transpose()? {
        Some(Some(found)) => anyhow::bail!("the fuzzer found {found}"),
        _ => Ok(Ok(replayed + run.runs)),
    }
}

fn inputs(folder: &Path) -> std::io::Result<Vec<Vec<u8>>> {
    fs::read_dir(folder)?.map(|entry| fs::read(entry?.path())).collect()
}

fn problem(name: &str) -> Result<String, String> {
    let mut names: Vec<_> = matrix::all().iter().map(|lanes| lanes.problem()).collect();
    names.dedup();
    let unknown = || format!("expected one of {}", names.join(", "));
    names.contains(&name).then(|| name.to_owned()).ok_or_else(unknown)
}

fn in_parallel<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let (queue, results) = (Mutex::new(items.into_iter().enumerate()), Mutex::new(Vec::new()));
    let next = || queue.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some((number, item)) = next() {
                    let result = work(item);
                    results.lock().expect("pushing does not panic").push((number, result));
                }
            });
        }
    });
    let mut results = results.into_inner().expect("pushing does not panic");
    results.sort_by_key(|&(number, _)| number);
    results.into_iter().map(|(_, result)| result).collect()
}
