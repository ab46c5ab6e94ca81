//! `gridjudge rules`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context;

use crate::problems::{Name, Problem, Task};

const RULES: &str = include_str!("../../rules.md");

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridjudge rules cleaner")]
pub(super) struct Args {
    pub(super) problem: Name,
}

impl Task for Args {
    type Output = anyhow::Result<ExitCode>;

    fn run<P: Problem>(&self) -> Self::Output {
        let mut sections = RULES.split("\n## ");
        let preamble = sections.next().unwrap_or_default();
        let section = sections
            .find(|section| section.starts_with(P::NAME))
            .context("this build has no rules for that problem")?;
        write!(io::stdout(), "{preamble}\n## {section}")?;
        Ok(ExitCode::SUCCESS)
    }
}
