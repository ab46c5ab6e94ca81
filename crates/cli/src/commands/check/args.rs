//! The flags of `check`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::sources::{self, Source};
use crate::commands::problem::ProblemArgs;
use crate::report::Unjudged;
use gridjudge_run::Language;

#[derive(Debug, clap::Args)]
#[command(override_usage = "gridjudge check [OPTIONS] <PROBLEM> <SOURCE>...
       gridjudge check [OPTIONS] <PROBLEM> -- <COMMAND>...")]
#[command(after_help = "Examples:
  gridjudge check cleaner my_solution.py
  gridjudge check sudoku Solution.java --html why.html
  gridjudge check cleaner solutions/
  gridjudge check diagonal solution.js --watch
  gridjudge check warp-robot --budget 60 -- ./my_program")]
pub(crate) struct Args {
    #[command(flatten)]
    pub(super) problem: ProblemArgs,
    #[arg(help = format!("A solution in {}, as you would submit it. Several, or a folder, give a table", Language::titles()))]
    #[arg(conflicts_with = "command", value_name = "SOURCE")]
    pub(super) sources: Vec<PathBuf>,
    /// Any program that reads one case on stdin
    #[arg(last = true)]
    pub(super) command: Vec<OsString>,
    /// The language, if the file's name does not tell
    #[arg(long, value_parser = language(), ignore_case = true, conflicts_with = "command")]
    pub(super) lang: Option<&'static Language>,
    /// Fixes the cases that follow the core suite [default: random]
    #[arg(long)]
    pub(super) seed: Option<u64>,
    /// Try more cases until this time is up; the core suite always runs, and 0 runs it alone
    /// [default: 10, or 0 for each file of a table]
    #[arg(long, value_name = "SECONDS", value_parser = budget)]
    pub(super) budget: Option<Duration>,
    /// Fail any case that takes longer [default: the judge's limit, or else 1 for up to 150 cells]
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    pub(super) time_limit: Option<Duration>,
    /// Fail any case that holds more memory, such as 256 or 1GiB [default: the judge's, or 1024]
    #[arg(long, value_name = "MIB", value_parser = memory)]
    pub(super) memory_limit: Option<u64>,
    /// Try this input first; may be repeated
    #[arg(long, value_name = "FILE")]
    pub(super) case: Vec<PathBuf>,
    /// Try these inputs first, as a `Repeat:` line gives them: `/` ends a line, and `;` a case
    #[arg(long, value_name = "TEXT")]
    pub(super) replay: Option<String>,
    /// Save the counterexample there, as .in and .out
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// Write the report as a page, which plays the counterexample
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
    /// Write an index page, a CSV file and a page of feedback for each source there
    #[arg(long, value_name = "DIR", conflicts_with_all = ["command", "html"])]
    pub(super) report: Option<PathBuf>,
    /// Check again whenever a source is saved, until Ctrl-C
    #[arg(long, conflicts_with = "command")]
    pub(super) watch: bool,
    /// Print each report as one JSON object, on a line of its own
    #[arg(long)]
    pub(super) json: bool,
    /// Say in full what a pass covered
    #[arg(long)]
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
