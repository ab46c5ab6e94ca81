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
  gridjudge check knapsack.problem fast.py --reference brute.py   # a description
  gridjudge check boj/1260 fast.py                                # a folder that holds the parts
  gridjudge check cleaner solution.py                             # a built-in problem
  gridjudge check cleaner submissions/ --report out               # a whole class

The built-in problems are cleaner, warp-robot, diagonal and sudoku.

Exit status: 0 done, 1 the solution failed, 2 bad usage or input, or other trouble,
3 the check found no failure but did not finish.")]
enum Command {
    /// Find the smallest input that a solution gets wrong, and why
    Check(check::Args),
    /// Print the answer to an input of a built-in problem
    Solve(solve::Args),
    /// Draw an input of a built-in problem, and how its answer comes about
    Show(show::Args),
    /// Write a test suite as NAME.in and NAME.out
    Gen(generate::Args),
    /// Print a built-in problem's rules, or how a .problem file is understood
    Rules(rules::Args),
    /// Print a completion script for your shell
    Completions(completions::Args),
}
