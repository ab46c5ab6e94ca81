//! `cargo xtask bench`. The benchmarks are in `benches/`, so that only they depend on the peers.

use std::fs;

use anyhow::{Context, ensure};
use xshell::{Shell, cmd};

use crate::{root, target_folder};

const PAGE: &str = "docs/performance.md";
/// The main figures go between these two, and the rest below `MARKER`.
const OPENING: &str = "<!-- `cargo xtask bench --write` replaces these figures. -->\n";
const CLOSING: &str = "<!-- End of the figures. -->\n";
const MARKER: &str = "<!-- `cargo xtask bench --write` replaces everything below this line. -->\n";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Run only this part. `engine` takes some minutes, and runs only if it is named
    #[arg(value_parser = ["sudoku", "solver", "warp-robot", "diagonal", "blocks", "images", "cleaner", "starts", "solve", "check", "described", "stress", "engine"])]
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
    if part.as_deref() == Some("engine") {
        let run = cmd!(shell, "cargo run --release --manifest-path xtask/engine-bench/Cargo.toml");
        return Ok(run.env("CARGO_TARGET_DIR", target_folder().join("engine-bench")).run()?);
    }
    cmd!(shell, "cargo build --locked --release --package gridjudge").run()?;
    let tables = cmd!(shell, "cargo bench --locked --package xtask --bench compare -- {part...}")
        .env("GRIDJUDGE", target_folder().join("release/gridjudge"))
        .read()?;
    println!("{tables}");
    if *write {
        let page = fs::read_to_string(root().join(PAGE))?;
        let lost = || format!("{PAGE} has lost a marker");
        let (title, rest) = page.split_once(OPENING).with_context(lost)?;
        let (_, rest) = rest.split_once(CLOSING).with_context(lost)?;
        let (prose, _) = rest.split_once(MARKER).with_context(lost)?;
        let (figures, rest) = tables.split_once("\n## ").context("the report has no tables")?;
        let page = format!("{title}{OPENING}\n{figures}\n{CLOSING}{prose}{MARKER}\n## {rest}\n");
        fs::write(root().join(PAGE), page)?;
    }
    Ok(())
}
