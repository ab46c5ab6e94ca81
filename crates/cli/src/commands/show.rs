//! `gridjudge show`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;

use super::{input, output};
use crate::draw;
use crate::problems::{Flags, Name, Pose, Problem, Reading, Task, parse_pose};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  gridjudge show cleaner room.txt
  gridjudge show warp-robot boards.txt --board 2 --start 3,1,south --html run.html
  echo '[[1,2,3],[4,5,6]]' | gridjudge show diagonal --svg zigzag.svg")]
pub(super) struct Args {
    pub(super) problem: Name,
    /// The input; none or `-` means stdin
    file: Option<PathBuf>,
    /// Write a page that plays the run
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a still picture
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Of a file with many boards, draw this one, counting from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    board: Option<u32>,
    /// warp-robot: draw the run from here, not the best one. A heading is 0-3 or its name
    #[arg(long, value_name = "ROW,COLUMN,HEADING", value_parser = parse_pose)]
    start: Option<Pose>,
    /// warp-robot: the reading of rule W7 [default: stop]
    #[arg(long)]
    rewarp: Option<Reading>,
}

impl Task for Args {
    type Output = anyhow::Result<ExitCode>;

    fn run<P: Problem>(&self) -> Self::Output {
        let Self { rewarp, start, board, .. } = *self;
        let flags = Flags { rewarp, start, board, ..Flags::default() }.checked::<P>()?;
        if let (Some(html), Some(svg)) = (&self.html, &self.svg) {
            ensure!(!output::are_one_file(html, svg)?, "--html and --svg name the same file");
        }
        let scene = input::with(self.file.as_deref(), |input| P::show(input, &flags))?;
        if let Some(path) = &self.html {
            output::picture(path, &draw::page(&scene)?)?;
        }
        if let Some(path) = &self.svg {
            output::picture(path, &draw::svg(&scene))?;
        }
        if self.html.is_none() && self.svg.is_none() {
            write!(anstream::stdout(), "{}", draw::terminal(&scene, output::space()))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
