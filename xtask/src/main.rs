//! The workspace's tasks, run as `cargo xtask COMMAND`. Each command is one module.

mod bench;
mod ci;
mod fuzz;
mod matrix;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use xshell::{Shell, cmd};

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "The workspace's tasks")]
enum Command {
    /// Run everything that must pass before a change lands
    Ci,
    /// Compare every algorithm with the reference, in every lane
    Matrix(matrix::Args),
    /// Run a fuzzing campaign, resuming from its corpus
    Fuzz(fuzz::Args),
    /// Time everything beside its baselines and peers
    Bench(bench::Args),
}

fn main() -> ExitCode {
    let command = Command::parse();
    let result = Shell::new().map_err(Into::into).and_then(|shell| {
        shell.change_dir(root());
        match command {
            Command::Ci => ci::run(&shell),
            Command::Matrix(args) => matrix::run(&shell, &args),
            Command::Bench(args) => bench::run(&shell, &args),
            Command::Fuzz(args) => fuzz::run(&shell, &args),
        }
    });
    result.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// The workspace's top folder.
fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

fn target_folder() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// This machine's target triple.
fn host(shell: &Shell) -> anyhow::Result<String> {
    Ok(cmd!(shell, "rustc --print host-tuple").read()?)
}

fn has_nightly(shell: &Shell) -> bool {
    let probe = cmd!(shell, "rustc +nightly --version").env("RUSTUP_AUTO_INSTALL", "0");
    probe.ignore_stderr().read().is_ok()
}
