//! `gridjudge solve`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::input;
use crate::problems::{Flags, Name, Problem, Reading, Task};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  gridjudge solve cleaner room.txt
  echo '[[1,2,3],[4,5,6]]' | gridjudge solve diagonal
  gridjudge solve sudoku puzzles.csv --explain")]
pub(super) struct Args {
    pub(super) problem: Name,
    /// The input; none or `-` means stdin
    file: Option<PathBuf>,
    /// warp-robot: the reading of rule W7 [default: stop]
    #[arg(long)]
    rewarp: Option<Reading>,
    /// sudoku: list each conflict
    #[arg(long)]
    explain: bool,
    /// sudoku: where lines hold a puzzle and its solution, judge the second
    #[arg(long)]
    second: bool,
    /// Print the answers and their details as one JSON object
    #[arg(long)]
    json: bool,
}

impl Task for Args {
    type Output = anyhow::Result<ExitCode>;

    fn run<P: Problem>(&self) -> Self::Output {
        let Self { rewarp, explain, second, json, .. } = *self;
        let flags = Flags { rewarp, explain, second, json, ..Flags::default() }.checked::<P>()?;
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        input::with(self.file.as_deref(), |input| P::solve(input, &flags, &mut out))?;
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }
}
