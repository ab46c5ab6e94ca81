//! The command line. Each command is one module that joins `read`, `run` and `draw`.

mod check;
mod completions;
mod generate;
mod input;
mod output;
mod rules;
mod show;
mod solve;

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::ensure;
use clap::{Parser, ValueEnum};
use gridjudge_verify::WarpRobot;

use crate::run::Interrupted;

/// Parses the arguments, runs the command and reports its error, if any.
pub fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Check(args) => check::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Gen(args) => generate::run(&args),
        Command::Rules(args) => rules::run(&args),
        Command::Completions(args) => completions::run(&args),
    };
    result.unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(is_closed_pipe) {
            return ExitCode::SUCCESS;
        }
        if error.is::<Interrupted>() {
            return ExitCode::from(130);
        }
        let prefix = if error.is::<Reported>() { "" } else { "error: " };
        // There is nowhere left to report a failure of stderr itself.
        let _ = writeln!(anstream::stderr(), "{prefix}{error:#}");
        ExitCode::from(2)
    })
}

#[derive(Debug, Parser)]
#[command(name = "gridjudge", version, about)]
#[command(after_help = "Examples:
  gridjudge check cleaner my_solution.py
  gridjudge solve sudoku puzzles.txt
  gridjudge show warp-robot board.txt --html run.html

Exit status: 0 done, 1 the checked solution failed, 2 bad usage, bad input or a missing compiler.")]
enum Command {
    /// Find the smallest input that a solution gets wrong, and why
    Check(check::Args),
    /// Print the answer, in the judge's format
    Solve(solve::Args),
    /// Draw why the answer is what it is
    Show(show::Args),
    /// Write a test suite as NAME.in and NAME.out
    Gen(generate::Args),
    /// Print the numbered rules, formats and limits of a problem
    Rules(rules::Args),
    /// Print a completion script for your shell
    Completions(completions::Args),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Problem {
    /// The robot cleaner, Baekjoon 14503 (also `14503`)
    #[value(alias = "14503")]
    Cleaner,
    /// The robot among triangles and warps
    WarpRobot,
    /// Diagonal Traverse, LeetCode 498 (also `498`)
    #[value(alias = "498")]
    Diagonal,
    /// Valid Sudoku, LeetCode 36 (also `36`)
    #[value(alias = "36")]
    Sudoku,
}

/// A reading of rule W7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Reading {
    /// A warp straight after a warp ends the run
    Stop,
    /// The robot warps again
    Again,
}

/// An error whose text is a whole report.
#[derive(Debug)]
struct Reported(String);

impl Problem {
    fn name(self) -> &'static str {
        ["cleaner", "warp-robot", "diagonal", "sudoku"][self as usize]
    }

    /// Refuses a flag that belongs to another problem, since ignoring it would mislead.
    fn accepts(self, owner: Self, flag: &str, is_given: bool) -> anyhow::Result<()> {
        ensure!(!is_given || self == owner, "{flag} is for {} only", owner.name());
        Ok(())
    }
}

impl Reading {
    fn name(self) -> &'static str {
        ["stop", "again"][self as usize]
    }

    fn problem(self) -> WarpRobot {
        [WarpRobot::STOP, WarpRobot::AGAIN][self as usize]
    }

    /// The one that was asked for, or both.
    fn allowed(asked: Option<Self>) -> Vec<WarpRobot> {
        asked.map_or(vec![WarpRobot::STOP, WarpRobot::AGAIN], |it| vec![it.problem()])
    }
}

impl Display for Reported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Reported {}

fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "note: {text}");
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}
