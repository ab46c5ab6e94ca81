//! The workspace's tasks, run as `cargo xtask COMMAND`. Each command is one module.

mod bench;
mod ci;
mod cross;
mod fuzz;
mod languages;
mod lint;
mod matrix;
mod package;
mod release;
mod wheel;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use xshell::{Shell, cmd};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "The workspace's tasks")]
enum Command {
    /// Run everything that must pass before a change lands
    Ci(ci::Args),
    /// Lint and type-check the sources that are not Rust
    Lint,
    /// Test `check` with the real compiler of each language that `ci` only samples
    Languages(languages::Args),
    /// Compare every algorithm with the reference, in every lane
    Matrix(matrix::Args),
    /// Run a fuzzing campaign, resuming from its corpus
    Fuzz(fuzz::Args),
    /// Time everything beside its baselines and peers
    Bench(bench::Args),
    /// Package the crates, and test them outside the workspace
    Package(package::Args),
    /// Build the command as a wheel and a plain archive, and try both outside the checkout
    Wheel(wheel::Args),
    /// Rehearse a release, or with --publish, publish and tag each crate in order
    Release(release::Args),
    /// Test the libraries on aarch64 under qemu, and lint for Windows and Apple silicon
    Cross,
}

fn main() -> ExitCode {
    let command = Command::parse();
    let result = Shell::new().map_err(Into::into).and_then(|shell| {
        shell.change_dir(root());
        command.run(&shell)
    });
    result.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

impl Command {
    fn run(&self, shell: &Shell) -> anyhow::Result<()> {
        match self {
            Self::Ci(args) => ci::run(shell, args),
            Self::Lint => lint::run(shell),
            Self::Languages(args) => languages::run(shell, args),
            Self::Matrix(args) => matrix::run(shell, args),
            Self::Fuzz(args) => fuzz::run(shell, args),
            Self::Bench(args) => bench::run(shell, args),
            Self::Package(args) => package::run(shell, args),
            Self::Wheel(args) => wheel::run(shell, args),
            Self::Release(args) => release::run(shell, args),
            Self::Cross => cross::run(shell),
        }
    }
}

/// The workspace's top folder.
fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

fn target_folder() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Makes a virtual environment with the tools that a file lists, and returns its Python.
fn python_with(shell: &Shell, folder: &Path, requirements: &str) -> anyhow::Result<PathBuf> {
    let python = folder.join(if cfg!(windows) { "Scripts/python" } else { "bin/python" });
    if !python.with_file_name(format!("pip{}", env::consts::EXE_SUFFIX)).exists() {
        cmd!(shell, "{PYTHON} -m venv {folder}").run()?;
    }
    cmd!(shell, "{python} -m pip install --quiet --disable-pip-version-check -r {requirements}")
        .run()?;
    Ok(python)
}

/// This machine's target triple.
fn host(shell: &Shell) -> anyhow::Result<String> {
    Ok(cmd!(shell, "rustc --print host-tuple").read()?)
}

fn has_nightly(shell: &Shell) -> bool {
    let probe = cmd!(shell, "rustc +nightly --version").env("RUSTUP_AUTO_INSTALL", "0");
    probe.ignore_stderr().read().is_ok()
}

/// Whether a step can go on. Without its tool, it is skipped loudly, or fails in CI.
fn has_tool(name: &str) -> anyhow::Result<bool> {
    let is_there = which::which(name).is_ok();
    if !is_there {
        anyhow::ensure!(env::var_os("CI").is_none(), "{name} is missing");
        eprintln!("SKIPPED a check: {name} is missing");
    }
    Ok(is_there)
}
