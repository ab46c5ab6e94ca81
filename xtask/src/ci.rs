//! `cargo xtask ci`: everything that must pass before a change lands.

use std::thread;

use clap::Parser;
use xshell::{Shell, cmd};

use crate::{Command, lint, package};

/// Tests of `check` that together take eight minutes on two slow cores.
const SLOW_TESTS: [&str; 14] = [
    "check::a_command_is_judged_by_value",
    "check::bugs_in_no_list_are_found_and_not_named",
    "check::cpp",
    "check::either_reading_passes_if_it_is_followed_throughout",
    "check::java",
    "check::javascript",
    "check::limits_bind_on_large_rooms",
    "check::symptoms_are_named",
    "explain::a_cleaners_own_order_is_recovered_in_any_style",
    "readme::commands_work_as_shown",
    "shapes::cpp",
    "shapes::javascript",
    "shapes::korean_comments_in_any_encoding",
    "shapes::python",
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Add the slowest tests of `check`, a run of the fuzzer, and the tests of the packages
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
    let skipped = SLOW_TESTS.iter().filter(|_| !full).flat_map(|test| ["--skip", test]);
    cmd!(shell, "cargo test --locked --workspace --all-features --no-fail-fast -- {skipped...}")
        .run()?;
    if full {
        Command::parse_from(["xtask", "matrix"]).run(shell)?;
        package::quick(shell)?;
        eprintln!("Everything that ran has passed.");
    } else {
        Command::parse_from(["xtask", "matrix", "--replay-only"]).run(shell)?;
        eprintln!("Everything that ran has passed. `cargo xtask ci --full` adds the slow parts.");
    }
    Ok(())
}

fn lint_rust(shell: &Shell) -> anyhow::Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets --all-features -- -D warnings")
        .run()?;
    let doc = cmd!(shell, "cargo doc --locked --no-deps --all-features");
    Ok(doc.env("RUSTDOCFLAGS", "-D warnings").run()?)
}
