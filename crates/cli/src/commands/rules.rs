//! `gridjudge rules`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use gridjudge_description::{Description, Scale};

use super::problem;
use crate::parts::{self, Files};
use crate::printable::printable;
use crate::problems::{Problem, Task};

const RULES: &str = include_str!("../../rules.md");
const EXAMPLES: usize = 3;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  gridjudge rules cleaner
  gridjudge rules knapsack.problem")]
pub(super) struct Args {
    /// cleaner, warp-robot, diagonal or sudoku; or a .problem file, to see how it is understood
    problem: PathBuf,
}

struct RuleText;

pub(super) fn run(Args { problem }: &Args) -> anyhow::Result<ExitCode> {
    let text = match problem::builtin(problem)? {
        Some(name) => name.run(&RuleText).context("this build has no rules for that problem")?,
        None => {
            let path = Files::default().with(problem)?.description;
            let path =
                path.with_context(|| format!("{} holds no .problem file", problem.display()))?;
            printable(understood(&parts::description(&path)?.0))
        }
    };
    write!(io::stdout(), "{text}")?;
    Ok(ExitCode::SUCCESS)
}

impl Task for RuleText {
    type Output = Option<String>;

    fn run<P: Problem>(&self) -> Self::Output {
        let mut sections = RULES.split("\n## ");
        let preamble = sections.next()?;
        Some(format!("{preamble}\n## {}", sections.find(|section| section.starts_with(P::NAME))?))
    }
}

/// The description in words, with its smallest input and two that are a little larger.
fn understood(description: &Description) -> String {
    let mut examples = Vec::from_iter(description.smallest().next());
    for size in [3, 5] {
        let inputs = description.inputs(0, Scale { size, magnitude: 20 }).take(20);
        let new = inputs.filter(|input| examples.iter().all(|other| other.text != input.text));
        examples.extend(new.max_by_key(|input| (input.tokens, input.text.len())));
    }
    let examples = (1..=EXAMPLES).zip(examples).map(|(number, input)| {
        format!("\nExample {number}:\n{}", textwrap::indent(&input.text, "  "))
    });
    format!("{}\n{}", description.explain().trim_end(), examples.collect::<String>())
}
