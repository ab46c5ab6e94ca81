//! The flags of `check`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::sources::{self, Source};
use crate::commands::problem::{ProblemArgs, RUNNING};
use crate::report::Unjudged;
use gridjudge_run::Language;

const CASES: &str = "Cases";
const RESULTS: &str = "Results";

#[derive(Debug, clap::Args)]
#[command(override_usage = "gridjudge check [OPTIONS] <PROBLEM> <SOURCE>...
       gridjudge check [OPTIONS] <PROBLEM> -- <COMMAND>...")]
#[command(after_help = "Examples:
  gridjudge check knapsack.problem fast.py --reference brute.py   # a description
  gridjudge check . fast.py --reference brute.py --generator gen.py
  gridjudge check boj/1260 fast.py                                # a folder that holds the parts
  gridjudge check solution.py                                     # draft a function's description
  gridjudge check cleaner Main.java --html why.html               # a built-in problem
  gridjudge check cleaner submissions/ --report out               # a whole class
  gridjudge check cleaner -- ruby solution.rb                     # any other language")]
pub(crate) struct Args {
    #[command(flatten)]
    pub(super) problem: ProblemArgs,
    #[arg(help = format!("A solution in {}; or several, or a folder", Language::titles()))]
    #[arg(conflicts_with = "command", value_name = "SOURCE")]
    pub(super) sources: Vec<PathBuf>,
    /// Any program that reads one case on stdin
    #[arg(last = true)]
    pub(super) command: Vec<OsString>,
    /// Try more cases until then; 0 runs only the core suite [default: 10; in a table, 0]
    #[arg(long, value_name = "SECONDS", value_parser = budget, help_heading = CASES)]
    pub(super) budget: Option<Duration>,
    /// Repeat the cases of an earlier check [default: random]
    #[arg(long, value_name = "N", help_heading = CASES)]
    pub(super) seed: Option<u64>,
    /// Try this input first; may be repeated
    #[arg(long, value_name = "FILE", help_heading = CASES)]
    pub(super) case: Vec<PathBuf>,
    /// Try these inputs first, as a `Repeat:` line gives them
    #[arg(long, value_name = "TEXT", help_heading = CASES)]
    pub(super) replay: Option<String>,
    /// The language, such as cpp, python2 or pypy, if the file's name does not tell
    #[arg(long, value_parser = language(), ignore_case = true, conflicts_with = "command")]
    #[arg(hide_possible_values = true, help_heading = RUNNING)]
    pub(super) lang: Option<&'static Language>,
    /// Fail a case that takes longer [default: the problem's limit]
    #[arg(long, value_name = "SECONDS", value_parser = duration, help_heading = RUNNING)]
    pub(super) time_limit: Option<Duration>,
    /// Fail a case that holds more, such as 256 or 1GiB [default: the problem's limit]
    #[arg(long, value_name = "MIB", value_parser = memory, help_heading = RUNNING)]
    pub(super) memory_limit: Option<u64>,
    /// Check again at each save, until Ctrl-C
    #[arg(long, conflicts_with = "command", help_heading = RUNNING)]
    pub(super) watch: bool,
    /// Save the counterexample there, as .in and .out
    #[arg(long, value_name = "DIR", help_heading = RESULTS)]
    pub(super) out: Option<PathBuf>,
    /// Write the report as a page
    #[arg(long, value_name = "FILE", help_heading = RESULTS)]
    pub(super) html: Option<PathBuf>,
    /// Write an index, a CSV file and a page of feedback for each source there
    #[arg(long, value_name = "DIR", conflicts_with_all = ["command", "html"])]
    #[arg(help_heading = RESULTS)]
    pub(super) report: Option<PathBuf>,
    /// Print each report as one line of JSON
    #[arg(long, help_heading = RESULTS)]
    pub(super) json: bool,
    /// Say in full what a pass covered, and show more of a long output
    #[arg(long, help_heading = RESULTS)]
    pub(super) verbose: bool,
}

impl Args {
    /// Whether the report is a table of files.
    pub(super) fn is_table(&self) -> bool {
        self.report.is_some()
            || self.sources.len() > 1
            || self.sources.iter().any(|path| path.is_dir())
    }

    /// The files that the sources stand for, apart from those of the report.
    pub(super) fn list(&self) -> Vec<Source> {
        let mut sources = sources::list(&self.sources, self.lang);
        if let Some(Ok(report)) = self.report.as_ref().map(fs::canonicalize) {
            let is_inside =
                |path: &Path| fs::canonicalize(path).is_ok_and(|it| it.starts_with(&report));
            sources.retain(|source| {
                !(matches!(source.unjudged, Some(Unjudged::Skipped(_))) && is_inside(&source.path))
            });
        }
        sources
    }

    pub(super) fn budget(&self) -> Duration {
        self.budget.unwrap_or(Duration::from_secs(if self.is_table() { 0 } else { 10 }))
    }

    /// What tells a source, or else the command, from others in the cache.
    pub(super) fn identity(&self, source: Option<&Path>) -> String {
        match source {
            Some(path) => fs::canonicalize(path).unwrap_or(path.to_owned()).display().to_string(),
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

fn language() -> impl TypedValueParser<Value = &'static Language> {
    let names = Language::names().map(|(name, aliases)| PossibleValue::new(name).aliases(aliases));
    PossibleValuesParser::new(names)
        .try_map(|name| Language::named(&name).context("unknown language"))
}

pub(crate) fn budget(text: &str) -> anyhow::Result<Duration> {
    // To humantime, `M` is a month.
    let with_unit = || humantime::parse_duration(text).ok().filter(|_| !text.contains('M'));
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let seconds = seconds
        .or_else(|| Some(with_unit()?.as_secs_f64()))
        .context("expected seconds, such as 10 or 0.5, or a time such as 500ms, 5m or 8h")?;
    ensure!((0.0..=1e8).contains(&seconds), "it must be from 0 to 100,000,000 seconds");
    Ok(Duration::from_secs_f64(seconds))
}

fn duration(text: &str) -> anyhow::Result<Duration> {
    Some(budget(text)?).filter(|time| !time.is_zero()).context("it must be above zero")
}

/// Judges write MB for MiB, so both mean that.
fn memory(text: &str) -> anyhow::Result<u64> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = match unit.to_lowercase().trim_end_matches('b').trim_end_matches('i') {
        "k" => Some(1 << 10),
        "" if unit.is_empty() => Some(1 << 20),
        "m" => Some(1 << 20),
        "g" => Some(1 << 30),
        _ => None,
    };
    let bytes =
        number.trim().parse::<f64>().ok().zip(unit).map(|(count, unit)| count * f64::from(unit));
    let bytes = bytes.context("expected MiB, such as 256, or a size such as 512MB or 1GiB")?;
    ensure!((1e6..=1.1e12).contains(&bytes), "it must be from 1 MiB to 1 TiB");
    Ok(bytes as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_in_seconds_unless_they_have_a_unit() {
        for text in [".5", ".5s", "+0.5s", "5e-1s", "500ms"] {
            assert_eq!(budget(text).unwrap(), Duration::from_millis(500), "{text}");
        }
        assert!(budget("1M").is_err() && budget("0").is_ok() && duration("0").is_err());
    }

    #[test]
    fn memory_is_in_mebibytes_unless_it_has_a_unit() {
        for text in ["512", "512M", "512 MB", "512MiB", "0.5g", "524288KB"] {
            assert_eq!(memory(text).unwrap(), 512 << 20, "{text}");
        }
        for text in ["", "0", "-1", "nan", "512B", "512 bananas", "536870912"] {
            assert!(memory(text).is_err(), "{text}");
        }
    }
}
