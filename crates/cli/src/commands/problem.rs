//! The problem that a command line names.

use std::path::PathBuf;

use clap::ValueEnum;

use super::input;
use crate::definition::Definition;
use crate::problems::{self, Flags, Name, Problem, Reading, Task};
use crate::workshop::Workshop;

#[derive(Debug, clap::Args)]
pub(super) struct ProblemArgs {
    /// cleaner, warp-robot, diagonal or sudoku
    pub(super) problem: PathBuf,
    /// warp-robot: insist on this reading of rule W7 [default: either, if followed throughout]
    #[arg(long)]
    pub(super) rewarp: Option<Reading>,
    /// Let programs write outside their own folder, use the network and signal other processes
    #[arg(long)]
    pub(super) no_guard: bool,
    /// Use and keep no build, no answer of the reference and no earlier counterexample
    #[arg(long)]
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

    /// `cases` are the files of `--case`.
    pub(super) fn load(
        &self,
        cases: &[PathBuf],
        _workshop: &Workshop,
    ) -> anyhow::Result<Definition> {
        let name =
            Name::from_str(&self.problem.to_string_lossy(), false).map_err(anyhow::Error::msg)?;
        name.run(&Builtin { flags: Flags { rewarp: self.rewarp, ..Flags::default() }, cases })
    }
}

impl Task for Builtin<'_> {
    type Output = anyhow::Result<Definition>;

    fn run<P: Problem>(&self) -> Self::Output {
        let definition = problems::definition::<P>(&self.flags.checked::<P>()?);
        let given = self.cases.iter().map(|path| input::with(Some(path), problems::given::<P>));
        Ok(Definition { given: given.collect::<anyhow::Result<_>>()?, ..definition })
    }
}
