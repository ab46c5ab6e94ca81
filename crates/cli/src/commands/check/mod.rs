//! `gridjudge check`.

mod given;
mod progress;
mod report;
mod text;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gridjudge_verify::{Cleaner, Diagonal, Sudoku};

use super::{Problem, Reading, is_closed_pipe, note, output};
use crate::draw::{self, Staged};
use crate::run::{self, Cache, CompileError, Format, Language, Options, Program, Replay};
use given::Given;
use report::Report;

#[derive(Debug, clap::Args)]
#[command(override_usage = "gridjudge check [OPTIONS] <PROBLEM> <SOURCE>
       gridjudge check [OPTIONS] <PROBLEM> -- <COMMAND>...")]
#[command(after_help = "Examples:
  gridjudge check cleaner my_solution.py
  gridjudge check sudoku Solution.java --html why.html
  gridjudge check warp-robot --budget 60 -- ./my_program

The solution runs with your rights: this is no sandbox.")]
pub(super) struct Args {
    problem: Problem,
    /// A solution in Python, C++, Java, JavaScript or Rust, as you would submit it
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// Any program that reads one case on stdin
    #[arg(last = true)]
    command: Vec<OsString>,
    /// The language, if the file's name does not tell
    #[arg(long, value_parser = language(), ignore_case = true, conflicts_with = "command")]
    lang: Option<&'static Language>,
    /// Fixes the order of cases [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// How long to search; shrinking and naming may take as long again
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = duration)]
    budget: Duration,
    /// Fail any case that takes longer [default: 1 for up to 150 cells, and none for larger ones]
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    time_limit: Option<Duration>,
    /// warp-robot: insist on this reading of rule W7 [default: either, if followed throughout]
    #[arg(long)]
    rewarp: Option<Reading>,
    /// Try this input first; may be repeated
    #[arg(long, value_name = "FILE")]
    case: Vec<PathBuf>,
    /// Save the counterexample there, as .in and .out
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write a page that plays the counterexample
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Use and keep no build and no earlier counterexample
    #[arg(long)]
    no_cache: bool,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    args.problem.accepts(Problem::WarpRobot, "--rewarp", args.rewarp.is_some())?;
    args.html.as_deref().map(output::check_picture).transpose()?;
    match args.problem {
        Problem::Cleaner => check(args, vec![Cleaner]),
        Problem::WarpRobot => check(args, Reading::allowed(args.rewarp)),
        Problem::Diagonal => check(args, vec![Diagonal]),
        Problem::Sudoku => check(args, vec![Sudoku]),
    }
}

fn check<P: Given + Format + Staged>(args: &Args, readings: Vec<P>) -> anyhow::Result<ExitCode> {
    let mut first =
        args.case.iter().map(|path| given::read::<P>(path)).collect::<Result<Vec<_>, _>>()?;
    run::take_charge()?;
    let mut warnings = Vec::new();
    let kept = (!args.no_cache).then(Cache::open).and_then(|opened| {
        opened.map_err(|error| warnings.push(format!("the cache cannot be used: {error}"))).ok()
    });
    let replay =
        kept.as_ref().map(|cache| Replay::of(cache, P::NAME, &args.identity())).transpose()?;
    let replay = replay.filter(|replay| {
        let loaded = replay.load::<P>().map_err(|error| warnings.push(format!("{error:#}")));
        loaded.map(|cases| first.extend((!cases.is_empty()).then_some(cases))).is_ok()
    });
    let cache = kept.map_or_else(Cache::temporary, Ok)?;

    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
    let options =
        Options { readings, seed, budget: args.budget, time_limit: args.time_limit, first };
    let bar = progress::Bar::new(args.budget);
    let program = match &args.source {
        Some(path) => Program::build(
            path,
            args.lang.map_or_else(|| Language::of(path), Ok)?,
            P::FUNCTION,
            &cache,
        ),
        None => Program::command(&args.command),
    };
    let mut report = match program.map_err(anyhow::Error::downcast::<CompileError>) {
        Err(error) => Report::of_compile_error(P::NAME, seed, &error?.0),
        Ok(mut program) => {
            let findings = run::judge(&mut program, &options, &|stage| bar.show(stage))?;
            if let (Some(failure), Some(replay)) = (&findings.failure, &replay) {
                warnings.extend(
                    replay.save::<P>(&failure.cases).err().map(|error| format!("{error:#}")),
                );
            }
            warnings.extend(program.compiler_warnings);
            Report::new(&options, findings)
        }
    };
    drop(bar);
    report.warnings.extend(warnings);
    report.repeat = repeat_command(args, seed);

    let printed = match args.json {
        true => writeln!(io::stdout(), "{}", serde_json::to_string(&report)?),
        false => write!(anstream::stdout(), "{}", text::render(&report)),
    };
    // The verdict stands, whether or not anyone is still reading.
    printed.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
    save(args, &report)?;
    Ok(if report.is_pass() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn save(args: &Args, report: &Report) -> anyhow::Result<()> {
    let (Some(input), Some(expected), Some(scene)) =
        (&report.input, &report.expected, &report.scene)
    else {
        if args.out.is_some() || args.html.is_some() {
            note("there is no counterexample, so no file was written");
        }
        return Ok(());
    };
    if let Some(folder) = &args.out {
        let holds = |path: &Path, text: &str| {
            fs::read_to_string(path).is_ok_and(|it| it.trim_end() == text.trim_end())
        };
        for name in (1..).map(|number| format!("counterexample-{number}")) {
            let [question, answer] = output::case_paths(folder, &name);
            let is_free = [&question, &answer].iter().all(|it| it.symlink_metadata().is_err());
            if is_free {
                output::case(folder, &name, [input, expected], false)?;
            }
            if is_free || (holds(&question, input) && holds(&answer, expected)) {
                note(format_args!("saved as {} and {}", question.display(), answer.display()));
                break;
            }
        }
    }
    if let Some(path) = &args.html {
        output::picture(path, &draw::page(scene, &text::facts(report))?)?;
    }
    Ok(())
}

impl Args {
    /// What tells this solution from others in the cache.
    fn identity(&self) -> String {
        match &self.source {
            Some(path) => fs::canonicalize(path).unwrap_or(path.clone()).display().to_string(),
            None => {
                let words = self.command.iter().map(|word| word.display().to_string());
                words.fold(
                    env::current_dir().unwrap_or_default().display().to_string(),
                    |all, word| all + "\0" + &word,
                )
            }
        }
    }
}

/// This command again, with the seed, and without the earlier counterexample that it would replay.
fn repeat_command(args: &Args, seed: u64) -> String {
    let mut words: Vec<_> = env::args_os().skip(1).map(|word| word.display().to_string()).collect();
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    let seed =
        args.seed.is_none().then(|| ["--seed".to_owned(), seed.to_string()]).into_iter().flatten();
    words.splice(end..end, seed.chain((!args.no_cache).then(|| "--no-cache".to_owned())));
    let quoted = |word: &String| match word
        .chars()
        .all(|it| it.is_alphanumeric() || "-_./=:,+".contains(it))
    {
        true if !word.is_empty() => word.clone(),
        _ => format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { r"'\''" })),
    };
    words.iter().fold("gridjudge".to_owned(), |command, word| command + " " + &quoted(word))
}

fn language() -> impl TypedValueParser<Value = &'static Language> {
    let names = Language::names().map(|(name, aliases)| PossibleValue::new(name).aliases(aliases));
    PossibleValuesParser::new(names)
        .try_map(|name| Language::named(&name).context("unknown language"))
}

fn duration(text: &str) -> anyhow::Result<Duration> {
    let units = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)];
    let seconds = units
        .iter()
        .find_map(|(unit, size)| Some(text.strip_suffix(unit)?.parse::<f64>().ok()? * size));
    let seconds = seconds
        .context("expected seconds, such as 10 or 0.5, or a time such as 500ms, 5m or 8h")?;
    ensure!(
        seconds > 0.0 && seconds <= 1e8,
        "it must be above zero, and at most 100,000,000 seconds"
    );
    Ok(Duration::from_secs_f64(seconds))
}
