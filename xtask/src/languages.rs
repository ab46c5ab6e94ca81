//! `cargo xtask languages`: the tests of `check` that are slow, or need a large toolchain.

use clap::builder::PossibleValuesParser;
use xshell::{Shell, cmd};

/// The ignored tests of `crates/cli/tests/cli/languages.rs`.
const TESTS: [&str; 8] =
    ["c", "go", "typescript", "kotlin", "swift", "python_2", "pypy", "clang_with_libcxx"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Which to test; a tool that is missing is a failure [default: all]
    #[arg(value_parser = PossibleValuesParser::new(TESTS))]
    names: Vec<String>,
}

pub(crate) fn run(shell: &Shell, Args { names }: &Args) -> anyhow::Result<()> {
    let chosen =
        TESTS.iter().filter(|test| names.is_empty() || names.iter().any(|name| name == *test));
    let echoes = chosen.clone().map(|test| format!("echo::{test}"));
    cmd!(shell, "cargo test --locked -p gridjudge-run --test run -- --ignored --exact {echoes...}")
        .run()?;
    let tests = chosen.map(|test| format!("languages::{test}"));
    let test =
        cmd!(shell, "cargo test --locked -p gridjudge --test cli -- --ignored --exact {tests...}");
    Ok(test.env("CI", "true").run()?)
}
