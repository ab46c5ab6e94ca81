//! The command line. Each command is one module that joins `read`, `run` and `draw`.

mod completions;

mod rules;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

/// Parses the arguments, runs the command and reports its error, if any.
pub fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Rules(args) => rules::run(&args),

        Command::Completions(args) => completions::run(&args),
    };
    result.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        // There is nowhere left to report a failure of stderr itself.
        let _ = writeln!(anstream::stderr(), "error: {error:#}");
        ExitCode::from(2)
    })
}

#[derive(Debug, Parser)]
#[command(name = "gridjudge", version, about)]
enum Command {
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

impl Problem {
    fn name(self) -> &'static str {
        match self {
            Self::Cleaner => "cleaner",
            Self::WarpRobot => "warp-robot",
            Self::Diagonal => "diagonal",
            Self::Sudoku => "sudoku",
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
