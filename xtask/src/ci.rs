//! `cargo xtask ci`: everything that must pass before a change lands.

use clap::Parser;
use xshell::{Shell, cmd};

use crate::{Command, lint, package};

pub(crate) fn run(shell: &Shell) -> anyhow::Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets --all-features -- -D warnings")
        .run()?;
    cmd!(shell, "cargo doc --locked --no-deps --all-features")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?;
    lint::run(shell)?;
    // These include xtask/tests/released_api and crates/cli/tests/released.rs, which fail on a
    // change that would break users of a release.
    cmd!(shell, "cargo test --locked --workspace --all-features --no-fail-fast").run()?;
    Command::parse_from(["xtask", "matrix"]).run(shell)?;
    package::quick(shell)?;
    eprintln!("Everything that ran has passed.");
    Ok(())
}
