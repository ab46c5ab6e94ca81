//! The command line. Each command is one module that joins the other parts.

mod check;
mod completions;
mod generate;
mod input;
mod kill;
mod output;
mod problem;
mod rules;
mod show;
mod solve;

use std::env;
use std::process::ExitCode;

use clap::Parser;

use crate::message::{complain, is_closed_pipe};
use crate::printable::one_line;
use gridjudge_run::Interrupted;

/// Parses the arguments, runs the command and reports its error, if any.
pub fn main() -> ExitCode {
    if gridjudge_run::keep_watch_if_asked() {
        return ExitCode::SUCCESS;
    }
    let result = match parse() {
        Command::Check(args) => check::run(&args),
        Command::Solve(args) => args.problem.run(&args),
        Command::Show(args) => args.problem.run(&args),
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
        complain(&error);
        ExitCode::from(2)
    })
}

/// Clap quotes arguments as they are, so its complaint is taken from a harmless copy of them.
fn parse() -> Command {
    Command::try_parse().unwrap_or_else(|error| {
        let harmless = env::args_os().map(|word| one_line(word.display()));
        Command::try_parse_from(harmless).err().unwrap_or(error).exit()
    })
}

#[derive(Debug, Parser)]
#[command(name = "gridjudge", version, about)]
#[command(after_help = "Examples:
  gridjudge check cleaner my_solution.py
  gridjudge check cleaner solutions/
  gridjudge solve sudoku puzzles.txt
  gridjudge show warp-robot board.txt --html run.html

Exit status: 0 done, 1 the checked solution failed, 2 bad usage, bad input or a missing compiler,
3 the check found no failure but did not finish.")]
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
