//! The problem that a command line names.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::ValueEnum;

use super::input;
use crate::definition::Definition;
use crate::parts::{self, Files};
use crate::problems::{self, Flags, Name, Problem, Reading, Task};
use crate::workshop::Workshop;

/// Headings of `--help`.
const PARTS: &str = "The problem";
pub(super) const RUNNING: &str = "Running";

#[derive(Debug, clap::Args)]
pub(super) struct ProblemArgs {
    /// cleaner, warp-robot, diagonal or sudoku; a .problem file; or a folder that holds a problem
    pub(super) problem: PathBuf,
    /// A trusted solution, which may be slow
    #[arg(long, value_name = "FILE", help_heading = PARTS)]
    reference: Option<PathBuf>,
    /// A program that gets a seed as its argument, and prints one input; may be repeated
    #[arg(long, value_name = "FILE", help_heading = PARTS)]
    generator: Vec<PathBuf>,
    /// A program that reads an input, and exits with 0 or 42 if it is legal
    #[arg(long, value_name = "FILE", help_heading = PARTS)]
    validator: Option<PathBuf>,
    /// A program that gets the files INPUT OUTPUT ANSWER, and exits with 0 if the output is right
    #[arg(long, value_name = "FILE", help_heading = PARTS)]
    checker: Option<PathBuf>,
    /// The absolute or relative error that a number in an answer may have
    #[arg(long, value_name = "E", value_parser = tolerance, help_heading = PARTS)]
    tolerance: Option<f64>,
    /// warp-robot: insist on this reading of rule W7 [default: either]
    #[arg(long, help_heading = PARTS)]
    pub(super) rewarp: Option<Reading>,
    /// Let programs write outside their own folder, use the network and signal other processes
    #[arg(long, help_heading = RUNNING)]
    pub(super) no_guard: bool,
    /// Use and keep no build, no answer of the reference and no earlier counterexample
    #[arg(long, help_heading = RUNNING)]
    pub(super) no_cache: bool,
}

struct Builtin<'a> {
    flags: Flags,
    cases: &'a [PathBuf],
}

impl ProblemArgs {
    pub(super) fn workshop(&self) -> anyhow::Result<Workshop> {
        Workshop::open(!self.no_cache, !self.no_guard)
    }

    /// `cases` are the files of `--case`. A time limit saves finding that of a Kattis package.
    pub(super) fn load(
        &self,
        cases: &[PathBuf],
        time_limit: Option<Duration>,
        workshop: &Workshop,
    ) -> anyhow::Result<Definition> {
        let Self { problem, reference, generator, validator, checker, tolerance, rewarp, .. } =
            self;
        if let Some(name) = builtin(problem)? {
            let given = [
                ("--reference", reference.is_some()),
                ("--generator", !generator.is_empty()),
                ("--validator", validator.is_some()),
                ("--checker", checker.is_some()),
                ("--tolerance", tolerance.is_some()),
            ];
            if let Some((flag, _)) = given.iter().find(|(_, is_given)| *is_given) {
                bail!(
                    "{flag} is not for a built-in problem; write ./{} for a folder",
                    problem.display()
                );
            }
            return name
                .run(&Builtin { flags: Flags { rewarp: *rewarp, ..Flags::default() }, cases });
        }
        ensure!(rewarp.is_none(), "--rewarp is for warp-robot only");
        let flags = Files {
            references: reference.iter().cloned().collect(),
            generators: generator.clone(),
            validator: validator.clone(),
            checker: checker.clone(),
            samples: cases.to_vec(),
            tolerance: *tolerance,
            time_limit,
            ..Files::default()
        };
        parts::assemble(problem, flags.with(problem)?, workshop)
    }
}

/// None for a `.problem` file or a folder. A built-in name wins.
pub(super) fn builtin(problem: &Path) -> anyhow::Result<Option<Name>> {
    let name = Name::from_str(&problem.to_string_lossy(), false).ok();
    ensure!(
        name.is_some()
            || problem.is_dir()
            || problem.extension().is_some_and(|end| end == "problem"),
        "{} is no problem: give cleaner, warp-robot, diagonal or sudoku, a .problem file, or a folder",
        problem.display()
    );
    Ok(name)
}

impl Task for Builtin<'_> {
    type Output = anyhow::Result<Definition>;

    fn run<P: Problem>(&self) -> Self::Output {
        let definition = problems::definition::<P>(&self.flags.checked::<P>()?);
        let given = self.cases.iter().map(|path| input::with(Some(path), problems::given::<P>));
        Ok(Definition { given: given.collect::<anyhow::Result<_>>()?, ..definition })
    }
}

fn tolerance(text: &str) -> anyhow::Result<f64> {
    let error = text.parse().ok().filter(|error: &f64| error.is_finite() && *error >= 0.0);
    error.context("expected a small number, such as 1e-6")
}
