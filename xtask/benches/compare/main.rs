//! Times every algorithm beside the reference, a baseline, the peers and the memory floor, and
//! prints Markdown. Run it as `cargo xtask bench`.

mod blocks;
mod check;
mod cleaner;
mod described;
mod diagonal;
mod images;
mod solve;
mod solver;
mod starts;
mod stress;
mod sudoku;
mod table;
mod warp_robot;

use std::process::Command;
use std::{env, fs, thread};

use table::Report;

type Part = fn(&mut Report);

const PARTS: &[(&str, Part)] = &[
    ("sudoku", sudoku::run),
    ("solver", solver::run),
    ("warp-robot", warp_robot::run),
    ("diagonal", diagonal::run),
    ("blocks", blocks::run),
    ("images", images::run),
    ("cleaner", cleaner::run),
    ("starts", starts::run),
    ("solve", solve::run),
    ("check", check::run),
    ("described", described::run),
    ("stress", stress::run),
];

fn main() {
    let wanted = env::args().skip(1).find(|word| !word.starts_with('-'));
    let mut report = Report::default();
    for (name, part) in
        PARTS.iter().filter(|(name, _)| wanted.as_ref().is_none_or(|wanted| wanted == name))
    {
        eprintln!("timing {name}");
        part(&mut report);
    }
    println!("{}\n\n{report}", hardware());
}

fn hardware() -> String {
    let about = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| {
        about.lines().find_map(|line| Some(line.strip_prefix(name)?.split_once(": ")?.1))
    };
    let cpu = match (field("model name"), field("cpu family")) {
        (Some(name), Some(family)) => format!("{name} (family {family})"),
        _ => env::consts::ARCH.to_owned(),
    };
    let rustc = Command::new("rustc").arg("--version").output().unwrap().stdout;
    let version = String::from_utf8_lossy(&rustc).split(' ').nth(1).unwrap_or_default().to_owned();
    let cores = thread::available_parallelism().unwrap();
    format!("Measured on {cpu}, {cores} cores, {}, with Rust {version}.", env::consts::OS)
}

fn gridjudge() -> Command {
    Command::new(env::var_os("GRIDJUDGE").expect("run this as `cargo xtask bench`"))
}

/// The most bytes that some work holds at once.
fn peak_bytes<T>(work: impl FnOnce() -> T) -> f64 {
    allocation_counter::measure(|| drop(std::hint::black_box(work()))).bytes_max as f64
}
