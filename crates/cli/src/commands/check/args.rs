//! The flags of `check`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::problems::{Name, Reading};
use crate::run::Language;

#[derive(Debug, clap::Args)]
#[command(override_usage = "gridjudge check [OPTIONS] <PROBLEM> <SOURCE>
       gridjudge check [OPTIONS] <PROBLEM> -- <COMMAND>...")]
#[command(after_help = "Examples:
  gridjudge check cleaner my_solution.py
  gridjudge check sudoku Solution.java --html why.html
  gridjudge check warp-robot --budget 60 -- ./my_program

The solution runs with your rights: this is no sandbox.")]
pub(crate) struct Args {
    pub(crate) problem: Name,
    #[arg(help = format!("A solution in {}, as you would submit it", Language::titles()))]
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    pub(super) source: Option<PathBuf>,
    /// Any program that reads one case on stdin
    #[arg(last = true)]
    pub(super) command: Vec<OsString>,
    /// The language, if the file's name does not tell
    #[arg(long, value_parser = language(), ignore_case = true, conflicts_with = "command")]
    pub(super) lang: Option<&'static Language>,
    /// Fixes the order of cases [default: random]
    #[arg(long)]
    pub(super) seed: Option<u64>,
    /// How long to search; shrinking and naming may take as long again
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = duration)]
    pub(super) budget: Duration,
    /// Fail any case that takes longer [default: 1 for up to 150 cells, and none for larger ones]
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    pub(super) time_limit: Option<Duration>,
    /// warp-robot: insist on this reading of rule W7 [default: either, if followed throughout]
    #[arg(long)]
    pub(super) rewarp: Option<Reading>,
    /// Try this input first; may be repeated
    #[arg(long, value_name = "FILE")]
    pub(super) case: Vec<PathBuf>,
    /// Save the counterexample there, as .in and .out
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// Write a page that plays the counterexample
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
    /// Use and keep no build and no earlier counterexample
    #[arg(long)]
    pub(super) no_cache: bool,
    /// Print the report as one JSON object
    #[arg(long)]
    pub(super) json: bool,
}

impl Args {
    /// What tells this solution from others in the cache.
    pub(super) fn identity(&self) -> String {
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

    /// This command again, with the seed, and without the earlier counterexample that it would replay.
    pub(super) fn repeat_command(&self, seed: u64) -> anyhow::Result<String> {
        let mut words: Vec<_> =
            env::args_os().skip(1).map(|word| word.display().to_string()).collect();
        let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
        let seed = self
            .seed
            .is_none()
            .then(|| ["--seed".to_owned(), seed.to_string()])
            .into_iter()
            .flatten();
        words.splice(end..end, seed.chain((!self.no_cache).then(|| "--no-cache".to_owned())));
        Ok(format!("gridjudge {}", shlex::try_join(words.iter().map(String::as_str))?))
    }
}

fn language() -> impl TypedValueParser<Value = &'static Language> {
    let names = Language::names().map(|(name, aliases)| PossibleValue::new(name).aliases(aliases));
    PossibleValuesParser::new(names)
        .try_map(|name| Language::named(&name).context("unknown language"))
}

fn duration(text: &str) -> anyhow::Result<Duration> {
    let seconds =
        text.parse().or_else(|_| humantime::parse_duration(text).map(|time| time.as_secs_f64()));
    let seconds = seconds
        .ok()
        .context("expected seconds, such as 10 or 0.5, or a time such as 500ms, 5m or 8h")?;
    ensure!(
        seconds > 0.0 && seconds <= 1e8,
        "it must be above zero, and at most 100,000,000 seconds"
    );
    Ok(Duration::from_secs_f64(seconds))
}
