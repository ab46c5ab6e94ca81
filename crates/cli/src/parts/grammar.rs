//! A validator in the language Checktestdata, for which the machine must have an interpreter.

use std::path::Path;

use anyhow::Context;
use gridjudge_run::Program;

use super::listing;

pub(super) const INSTALL: &str = "a .ctd file needs `pip install checktestdata`";

pub(super) fn is_grammar(path: &Path) -> bool {
    listing::extension(path) == "ctd"
}

/// It exits with 0 on a legal input. It needs no guard, as the language can only read its input.
pub(super) fn program(path: &Path) -> anyhow::Result<Program> {
    let path = std::path::absolute(path)?;
    let command = |tool: &str| Program::command(&[tool.into(), path.clone().into()]).ok();
    ["checktestdata", "pyctd"].into_iter().find_map(command).context(INSTALL)
}
