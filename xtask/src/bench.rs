//! `cargo xtask bench`. The benchmarks are in `benches/`, so that only they depend on the peers.

use std::fs;

use anyhow::{Context, ensure};
use xshell::{Shell, cmd};

use crate::{root, target_folder};

const PAGE: &str = "docs/performance.md";
const MARKER: &str = "<!-- `cargo xtask bench --write` replaces everything below this line. -->\n";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Run only this part
    #[arg(value_parser = ["sudoku", "solver", "warp-robot", "diagonal", "blocks", "cleaner", "starts", "solve", "check"])]
    part: Option<String>,
    /// Put the tables in docs/performance.md
    #[arg(long, conflicts_with = "part")]
    write: bool,
}

pub(crate) fn run(shell: &Shell, Args { part, write }: &Args) -> anyhow::Result<()> {
    ensure!(
        shell.var_os("RUSTFLAGS").is_none(),
        "unset RUSTFLAGS: the figures are for a default build"
    );
    cmd!(shell, "cargo build --locked --release --package gridjudge").run()?;
    let tables = cmd!(shell, "cargo bench --locked --package xtask --bench compare -- {part...}")
        .env("GRIDJUDGE", target_folder().join("release/gridjudge"))
        .read()?;
    println!("{tables}");
    if *write {
        let page = fs::read_to_string(root().join(PAGE))?;
        let (prose, _) =
            page.split_once(MARKER).with_context(|| format!("{PAGE} has lost its marker"))?;
        fs::write(root().join(PAGE), format!("{prose}{MARKER}\n{tables}\n"))?;
    }
    Ok(())
}
