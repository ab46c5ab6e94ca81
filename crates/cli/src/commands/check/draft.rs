//! What `check` does with a function that has no description yet.

use std::io::{self, Write};

use anyhow::bail;

use super::args::Args;
use crate::commands::problem;
use crate::function;
use crate::parts::Files;

/// If the problem has no description and a file holds a typed function, prints a draft for it and
/// fails.
pub(super) fn offer(args: &Args) -> anyhow::Result<()> {
    let problem = &args.problem.problem;
    let is_builtin = matches!(problem::builtin(problem), Ok(Some(_)));
    let description = Files::default().with(problem).ok().and_then(|files| files.description);
    let is_described =
        description.is_some_and(|path| path.is_file() && problem::builtin(problem).is_ok());
    for path in args.sources.iter().chain([problem]).filter(|_| !is_builtin && !is_described) {
        if let Some(draft) = function::draft(path)? {
            io::stdout().write_all(draft.as_bytes())?;
            bail!(
                "{0} needs a description: save the draft above as NAME.problem, complete it, and run \
                 `gridjudge check NAME.problem {0} --reference BRUTE_FORCE`",
                path.display()
            );
        }
    }
    Ok(())
}
