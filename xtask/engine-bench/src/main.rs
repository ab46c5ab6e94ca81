//! Hunts planted bugs with each tool, and prints the tables. Each hunt has a process of its own.
//!
//! Arguments narrow it down, by the name of a tool, a half or a function.

mod known;
mod later;
mod subject;

use std::env;
use std::process::Command;
use std::time::Instant;

use subject::{Function, PEER_TIME, Tool};

const TOOLS: [(Tool, &str); 3] =
    [(Tool::Engine, "engine"), (Tool::Proptest, "proptest"), (Tool::Bolero, "bolero")];
const SEEDS: [u64; 3] = [1, 2, 3];
/// Holds the function, the tool, the bug and the seed for a child process.
const HUNT: &str = "ENGINE_BENCH_HUNT";

struct Found {
    size: usize,
    is_smallest: bool,
    is_by_default: bool,
    seconds: f64,
}

fn main() {
    let halves = [("known", known::functions()), ("later", later::functions())];
    if let Ok(order) = env::var(HUNT) {
        return hunt_here(&order, halves.iter().flat_map(|half| &half.1));
    }
    let words: Vec<String> = env::args().skip(1).collect();
    let is_named = |name: &str| words.iter().any(|word| word == name);
    let has_no_tool = !TOOLS.iter().any(|tool| is_named(tool.1));
    let has_only_tools = words.iter().all(|word| TOOLS.iter().any(|tool| tool.1 == word));

    println!(
        "| Bugs | Tool | Runs | Found by default | Found | Smallest | Median time | Within 2 s |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for (half, functions) in &halves {
        let is_wanted =
            |function: &&Function| has_only_tools || is_named(half) || is_named(function.name);
        for (tool, name) in TOOLS.into_iter().filter(|tool| has_no_tool || is_named(tool.1)) {
            let runs: Vec<_> =
                functions.iter().filter(is_wanted).flat_map(|it| hunt_all(it, tool)).collect();
            if !runs.is_empty() {
                println!("| {half} | {name} | {} |", summary(&runs));
            }
        }
    }
}

fn hunt_all(function: &Function, tool: Tool) -> Vec<Option<Found>> {
    let name = function.name;
    let mut runs = Vec::new();
    for (number, (bug, smallest)) in function.bugs.iter().enumerate() {
        let found = SEEDS.map(|seed| hunt(&format!("{name} {tool:?} {number} {seed}"), *smallest));
        let shown = found.each_ref().map(|found| match found {
            Some(found) => format!("{} in {:.2} s", found.size, found.seconds),
            None => "missed".to_owned(),
        });
        eprintln!("{tool:?}, {name}, {bug} (smallest {smallest}): {}", shown.join(", "));
        runs.extend(found);
    }
    if tool == Tool::Engine {
        assert!(hunt(&format!("{name} {tool:?} none 0"), 0).is_none(), "{name} fails with no bug");
    }
    runs
}

fn hunt(order: &str, smallest: usize) -> Option<Found> {
    let mut command = Command::new(env::current_exe().unwrap());
    let output = command.env(HUNT, order).env("RUST_BACKTRACE", "0").output().unwrap();
    assert!(output.status.success(), "{order}: {}", String::from_utf8_lossy(&output.stderr));
    let stdout = String::from_utf8_lossy(&output.stdout);
    let fields: Vec<_> = stdout.rsplit_once("found ")?.1.split_whitespace().collect();
    let (size, seconds) = (fields[0].parse().unwrap(), fields[2].parse().unwrap());
    // A peer names one call of a failure that needs several, and so may seem to do better.
    assert!(size >= smallest || !order.contains("Engine"), "{order}: size {size} fails too");
    Some(Found { size, is_smallest: size == smallest, is_by_default: fields[1] == "true", seconds })
}

fn hunt_here<'a>(order: &str, mut functions: impl Iterator<Item = &'a Function>) {
    let fields: Vec<_> = order.split(' ').collect();
    let function = functions.find(|function| function.name == fields[0]).unwrap();
    let (tool, _) = TOOLS.into_iter().find(|tool| fields[1].eq_ignore_ascii_case(tool.1)).unwrap();
    let started = Instant::now();
    if let Some(catch) = (function.hunt)(tool, fields[2].parse().ok(), fields[3].parse().unwrap()) {
        println!(
            "found {} {} {}",
            catch.size,
            catch.is_by_default,
            started.elapsed().as_secs_f64()
        );
    }
}

fn summary(runs: &[Option<Found>]) -> String {
    let count =
        |holds: fn(&Found) -> bool| runs.iter().flatten().filter(|found| holds(found)).count();
    let mut times: Vec<_> = runs.iter().flatten().map(|found| found.seconds).collect();
    times.sort_by(f64::total_cmp);
    format!(
        "{} | {} | {} | {} | {:.2} s | {}",
        runs.len(),
        count(|found| found.is_by_default),
        times.len(),
        count(|found| found.is_smallest),
        times.get(times.len() / 2).unwrap_or(&f64::NAN),
        count(|found| found.seconds <= PEER_TIME.as_secs_f64()),
    )
}
