//! `cargo xtask ci`: everything that must pass before a change lands.

use std::thread;

use clap::Parser;
use xshell::{Shell, cmd};

use crate::{Command, lint, package};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Add the tests that are marked slow, the whole matrix, and the tests of the packages and the wheel
    #[arg(long)]
    full: bool,
}

pub(crate) fn run(shell: &Shell, &Args { full }: &Args) -> anyhow::Result<()> {
    thread::scope(|scope| {
        // The other languages' linters mostly wait for their downloads.
        let others = shell.clone();
        let others = scope.spawn(move || lint::run(&others));
        lint_rust(shell)?;
        others.join().expect("the linters do not panic")
    })?;
    // These include xtask/tests/released_api and crates/cli/tests/released.rs, which fail on a
    // change that would break users of a release.
    let test = || cmd!(shell, "cargo test --locked --workspace --all-features --no-fail-fast");
    test().run()?;
    if full {
        // Some need a large toolchain, and say so if they are skipped for want of it.
        test().args(["--tests", "--", "--ignored"]).env_remove("CI").run()?;
        Command::parse_from(["xtask", "matrix"]).run(shell)?;
        package::quick(shell)?;
        Command::parse_from(["xtask", "wheel", "--profile", "dev"]).run(shell)?;
        eprintln!("Everything that ran has passed.");
    } else {
        eprintln!("Everything that ran has passed. `cargo xtask ci --full` adds the slow parts.");
    }
    Ok(())
}

fn lint_rust(shell: &Shell) -> anyhow::Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo fmt --check --manifest-path xtask/engine-bench/Cargo.toml").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets --all-features -- -D warnings")
        .run()?;
    let doc = cmd!(shell, "cargo doc --locked --no-deps --all-features");
    Ok(doc.env("RUSTDOCFLAGS", "-D warnings").run()?)
}
