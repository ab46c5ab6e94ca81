//! One file per language: how a solution in it is built and started.
//!
//! A function is called by a driver. It reads `cases`, where each case is little-endian 32-bit
//! numbers: rows, columns, then the cells (for Sudoku, character codes). It writes `answers`: an
//! empty line once it is ready, then one flushed line per call. Stdout stays the solution's own.

mod cpp;
mod java;
mod javascript;
mod python;
mod rust;

use std::path::Path;

use anyhow::{Context, ensure};

use super::CompileError;
use super::source::{Definition, Source, regex};

static ALL: &[&Language] =
    &[&python::PYTHON, &cpp::CPP, &java::JAVA, &javascript::JAVASCRIPT, &rust::RUST];

/// Stands for the folder of the finished build, in the words of a command.
pub(super) const BUILT: &str = "<built>";

#[derive(Debug)]
pub(crate) struct Language {
    pub(super) title: &'static str,
    /// The name for `--lang`, then its file extensions.
    names: &'static [&'static str],
    /// The compiler or interpreter is the first of these on the `PATH`, or the variable's value.
    pub(super) tools: &'static [&'static str],
    pub(super) variable: &'static str,
    pub(super) install: &'static str,
    /// Arguments that make the tool print its version. If the first line is a program's path,
    /// that program is used from then on, which sees through launcher shims.
    pub(super) probe: &'static [&'static str],
    /// Whether each start takes tens of milliseconds.
    pub(super) starts_slowly: bool,
    pub(super) recipe: fn(Job<'_>) -> anyhow::Result<Recipe>,
}

#[derive(Debug)]
pub(super) struct Job<'a> {
    pub(super) source: Source,
    pub(super) tool: &'a str,
    /// None for a program that reads stdin.
    pub(super) function: Option<Function>,
}

/// The function that a LeetCode problem asks for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Function {
    pub(super) name: &'static str,
    /// It takes characters and returns a boolean. Otherwise it takes and returns integers.
    pub(super) is_predicate: bool,
}

#[derive(Debug, Default)]
pub(super) struct Recipe {
    /// These are in the working folder for the build and for each run. The first is the solution.
    pub(super) files: Vec<(&'static str, String)>,
    /// Tried in turn, until one succeeds.
    pub(super) builds: Vec<Vec<String>>,
    pub(super) run: Vec<String>,
    /// Starts a server that forks a run for each line it is sent.
    pub(super) warm: Option<Vec<String>>,
    /// Matches the warnings that can explain a failure.
    pub(super) telling_warnings: Option<&'static str>,
}

impl Language {
    pub(crate) fn names() -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
        ALL.iter().map(|language| (language.names[0], &language.names[1..]))
    }

    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        ALL.iter().copied().find(|it| it.names.iter().any(|it| it.eq_ignore_ascii_case(name)))
    }

    pub(crate) fn of(path: &Path) -> anyhow::Result<&'static Self> {
        path.extension().and_then(|it| Self::named(it.to_str()?)).with_context(|| {
            let names: Vec<_> = Self::names().map(|(name, _)| name).collect();
            format!(
                "cannot tell the language of {}: pass --lang {}, or give a command after `--`",
                path.display(),
                names.join("|")
            )
        })
    }
}

impl Function {
    /// Matches its name in camel case, snake case or Pascal case.
    fn pattern(self) -> String {
        format!(r"\b((?i:{}))\b", regex("[A-Z]").replace_all(self.name, "_?$0"))
    }

    /// Finds it in a language with braces.
    fn definition(self, source: &Source) -> anyhow::Result<Definition> {
        source.definition(&(self.pattern() + r"\s*\(")).with_context(|| self.missing())
    }

    /// Its spellings in a language whose driver looks it up while running, the judge's first.
    fn spellings(self, source: &Source) -> anyhow::Result<Vec<String>> {
        let mut names: Vec<_> = regex(&self.pattern())
            .find_iter(&source.text)
            .map(|it| it.as_str().to_owned())
            .collect();
        ensure!(!names.is_empty(), self.missing());
        names.sort_by_key(|name| (name != self.name, name.clone()));
        names.dedup();
        Ok(names)
    }

    fn missing(self) -> CompileError {
        CompileError(format!(
            "there is no function named {}\nTo check a program that reads stdin, give its \
             command after `--`.",
            self.name
        ))
    }
}

/// A program, then arguments that hold no spaces of their own.
fn command(program: &str, arguments: &str) -> Vec<String> {
    [program].into_iter().chain(arguments.split_whitespace()).map(str::to_owned).collect()
}

fn executable() -> String {
    format!("solution{}", std::env::consts::EXE_SUFFIX)
}
