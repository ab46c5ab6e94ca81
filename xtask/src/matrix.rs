//! `cargo xtask matrix`: every problem × every algorithm × every lane, in one table.

use std::path::Path;
use std::sync::Mutex;
use std::{fs, thread};

use anyhow::ensure;
use gridjudge_verify::matrix::{self, Finding, Lanes, Tally};
use serde_json::{Map, Value, json};
use xshell::Shell;

use crate::fuzz::{self, libfuzzer};

const LANES: [&str; 5] = ["examples", "exhaustive", "property", "fuzz", "mistakes"];

#[derive(Default, clap::Args)]
pub(crate) struct Args {
    /// Only this problem
    #[arg(long, value_parser = ["cleaner", "warp-robot", "diagonal", "sudoku"])]
    problem: Option<String>,
    /// The seed of the property, fuzz and mistakes lanes
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Go much further, for up to an hour
    #[arg(long)]
    deep: bool,
    /// Print one JSON object instead of the table
    #[arg(long)]
    json: bool,
}

/// One algorithm's results. An algorithm that this CPU lacks has none.
struct Row {
    problem: &'static str,
    variant: &'static str,
    algorithm: &'static str,
    tallies: Option<Vec<Tally>>,
}

pub(crate) fn run(shell: &Shell, args: &Args) -> anyhow::Result<()> {
    let mut problems = matrix::all();
    problems.retain(|lanes| args.problem.as_ref().is_none_or(|name| name == lanes.problem()));
    let targets: Vec<_> = problems.iter().map(|lanes| lanes.problem().to_owned()).collect();
    let binaries = libfuzzer::build(shell, &targets, false)?;

    let cells = problems.iter().flat_map(|lanes| LANES.map(|lane| (&**lanes, lane))).collect();
    let tallies = in_parallel(cells, |(lanes, lane)| run_lane(lanes, lane, args, &binaries));
    let mut rows = Vec::new();
    for (lanes, tallies) in problems.iter().zip(tallies.chunks(LANES.len())) {
        let (problem, variant) = (lanes.problem(), lanes.variant());
        let ran = lanes.algorithms().into_iter().map(|name| (name, Some(tallies.to_vec())));
        let all = ran.chain(lanes.unavailable().into_iter().map(|name| (name, None)));
        rows.extend(all.map(|(algorithm, tallies)| Row { problem, variant, algorithm, tallies }));
    }

    let mistakes = problems.iter().map(|lanes| (&**lanes, lanes.mistakes(args.seed)));
    let findings: Vec<_> =
        tallies.iter().filter_map(|it| it.as_ref().err()).map(|it| format!("{it:?}")).collect();
    let has_passed = tallies.iter().all(|tally| matches!(tally, Ok(1..)));
    if args.json {
        let mistakes = mistakes.flat_map(|(lanes, caught)| {
            caught.into_iter().map(move |(id, cases)| {
                json!({"problem": lanes.problem(), "reading": lanes.variant(), "id": id, "caught_after": cases})
            })
        });
        let (rows, mistakes): (Value, Value) =
            (rows.iter().map(Row::json).collect(), mistakes.collect());
        let report = json!({"passed": has_passed, "seed": args.seed, "rows": rows, "mistakes": mistakes, "findings": findings});
        println!("{report:#}");
    } else {
        println!(
            "{:<18}{:<15}{}",
            "problem",
            "algorithm",
            LANES.map(|it| format!("{it:>12}")).concat()
        );
        rows.iter().for_each(Row::print);
        println!("\nKnown mistakes, and after how many cases each was caught:");
        for (lanes, caught) in mistakes {
            let text = |(id, cases): &(&str, Option<usize>)| {
                format!("{id} {}", cases.map_or("MISSED".to_owned(), |it| it.to_string()))
            };
            let name = format!("{} {}", lanes.problem(), lanes.variant());
            println!(
                "  {}: {}",
                name.trim(),
                caught.iter().map(text).collect::<Vec<_>>().join(", ")
            );
        }
        findings.iter().for_each(|finding| println!("\n{finding}"));
    }
    ensure!(has_passed, "the matrix has a disagreement or an empty cell");
    Ok(())
}

fn run_lane(lanes: &dyn Lanes, lane: &str, args: &Args, binaries: &Path) -> Tally {
    match lane {
        "examples" => lanes.examples(),
        "exhaustive" => lanes.exhaustive(args.deep),
        "property" => lanes.property(args.seed, if args.deep { 200_000 } else { 5000 }, args.deep),
        "fuzz" => fuzz_lane(lanes, args, binaries)
            .unwrap_or_else(|it| Err(Finding::other(format!("{it:#}")))),
        _ => {
            let missed = |id| Finding::other(format!("no case catches the mistake {id}"));
            lanes
                .mistakes(args.seed)
                .into_iter()
                .map(|(id, cases)| cases.ok_or_else(|| missed(id)))
                .sum()
        }
    }
}

/// Replays the committed corpus here, then lets libFuzzer go on from it.
fn fuzz_lane(lanes: &dyn Lanes, args: &Args, binaries: &Path) -> anyhow::Result<Tally> {
    let (shell, target) = (Shell::new()?, lanes.problem());
    let corpus = fuzz::corpus(target);
    let inputs =
        shell.read_dir(&corpus)?.into_iter().map(fs::read).collect::<Result<Vec<_>, _>>()?;
    let replayed: Tally = inputs.iter().map(|data| lanes.fuzz(data)).sum();
    if replayed.is_err() {
        return Ok(replayed);
    }

    let (scratch, binary) = (shell.create_temp_dir()?, binaries.join(target));
    let time = format!("-max_total_time={}", if args.deep { 120 } else { 5 });
    // To libFuzzer, seed 0 means a random one.
    let options = [time, format!("-seed={}", args.seed % u64::from(u32::MAX) + 1)];
    let run =
        libfuzzer::run(&binary, &options, &[scratch.path(), &corpus], scratch.path(), |_| {})?;
    if run.artifact.is_some() {
        let saved = fuzz::save_finding(&shell, &binary, target, &run)?;
        anyhow::bail!("{}\nsaved as {}", run.log, saved.display());
    }
    Ok(replayed.map(|replayed| replayed + run.runs))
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

impl Row {
    /// A count of compared cases, or a word.
    fn cell(&self, lane: usize) -> Value {
        match self.tallies.as_ref().map(|tallies| &tallies[lane]) {
            None => "skipped".into(),
            Some(Ok(0)) => "EMPTY".into(),
            Some(Ok(count)) => (*count).into(),
            Some(Err(finding)) if ["", self.algorithm].contains(&finding.algorithm) => {
                "FAILED".into()
            }
            Some(Err(_)) => "stopped".into(),
        }
    }

    fn print(&self) {
        let cell = |lane| format!("{:>12}", self.cell(lane).to_string().trim_matches('"'));
        let cells: String = (0..LANES.len()).map(cell).collect();
        println!(
            "{:<18}{:<15}{cells}",
            format!("{} {}", self.problem, self.variant),
            self.algorithm
        );
    }

    fn json(&self) -> Value {
        let lanes: Map<_, _> =
            (0..).zip(LANES).map(|(it, name)| (name.to_owned(), self.cell(it))).collect();
        json!({"problem": self.problem, "reading": self.variant, "algorithm": self.algorithm, "lanes": lanes})
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_compared_cases_show_as_a_count() {
        let by = |algorithm| Err(Finding { algorithm, ..Finding::other(String::new()) });
        let tallies = Some(vec![Ok(7), Ok(0), by("avx2"), by("neon"), by("")]);
        let row = Row { problem: "sudoku", variant: "", algorithm: "avx2", tallies };
        let cells: Value = (0..5).map(|lane| row.cell(lane)).collect();
        assert_eq!(cells, json!([7, "EMPTY", "FAILED", "stopped", "FAILED"]));
        assert_eq!(Row { tallies: None, ..row }.cell(0), "skipped");
    }
}
