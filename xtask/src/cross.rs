//! `cargo xtask cross`: tests the libraries on aarch64 under qemu, and lints for Windows and
//! Apple silicon. It needs x86-64 Linux.

use std::env;
use std::path::PathBuf;

use anyhow::Context;
use xshell::{Shell, cmd};

use crate::target_folder;

const HOST: &str = "x86_64-unknown-linux-gnu";
const ARM: &str = "aarch64-unknown-linux-gnu";
const APPLE: &str = "aarch64-apple-darwin";
const WINDOWS: &str = "x86_64-pc-windows-msvc";
/// The aarch64 tests use the oldest Rust that we support, and so check that too.
const OLDEST: &str = concat!(env!("CARGO_PKG_RUST_VERSION"), ".0");

pub(crate) fn run(shell: &Shell) -> anyhow::Result<()> {
    let _target = shell.push_env("CARGO_TARGET_DIR", target_folder().join("cross"));
    windows(shell)?;
    apple(shell)?;
    arm(shell)
}

fn windows(shell: &Shell) -> anyhow::Result<()> {
    let version = cmd!(shell, "rustc --version").read()?;
    let version = version.split(' ').nth(1).context("rustc gave no version")?;
    let sysroot = install(
        shell,
        &format!("windows-{version}"),
        &["--no-deps", &format!("rust-std-{WINDOWS}={version}")],
    )?;
    let clippy = cmd!(
        shell,
        "cargo clippy --locked --workspace --all-targets --all-features --target {WINDOWS} -- -D warnings"
    );
    // Nothing is linked, so libFuzzer need not be built.
    let clippy = clippy.env("CUSTOM_LIBFUZZER_PATH", "unused/libfuzzer.a");
    Ok(clippy.env("CARGO_ENCODED_RUSTFLAGS", format!("--sysroot={}", sysroot.display())).run()?)
}

fn apple(shell: &Shell) -> anyhow::Result<()> {
    let packages = [
        "--no-deps",
        &format!("rust={OLDEST}"),
        &format!("rust-std-{HOST}={OLDEST}"),
        &format!("rust-std-{APPLE}={OLDEST}"),
    ];
    let bin = install(shell, &format!("apple-{OLDEST}"), &packages)?.join("bin");
    let others = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&others)))?;
    let clippy = cmd!(
        shell,
        "{bin}/cargo-clippy clippy --locked --all-targets --all-features --target {APPLE} -- -D warnings"
    );
    let clippy = clippy.env("CARGO", bin.join("cargo")).env("PATH", path);
    Ok(clippy.env("CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER", "cc").run()?)
}

fn arm(shell: &Shell) -> anyhow::Result<()> {
    for tool in ["aarch64-linux-gnu-gcc", "qemu-aarch64"] {
        which::which(tool).with_context(|| format!("{tool} is missing: install gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user"))?;
    }
    let bin = install(
        shell,
        &format!("arm-{OLDEST}"),
        &[&format!("rust={OLDEST}"), &format!("rust-std-{ARM}={OLDEST}")],
    )?
    .join("bin");
    let _settings = [
        shell.push_env("RUSTC", bin.join("rustc")),
        shell.push_env("RUSTDOC", bin.join("rustdoc")),
        shell.push_env("CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER", "cc"),
        shell.push_env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc"),
        shell.push_env(
            "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER",
            "qemu-aarch64 -L /usr/aarch64-linux-gnu",
        ),
    ];
    cmd!(shell, "cargo check --locked --all-features --target {ARM}")
        .env("RUSTFLAGS", "-Dwarnings")
        .run()?;
    let libraries =
        ["--workspace", "--exclude=gridjudge", "--exclude=gridjudge-fuzz", "--exclude=xtask"];
    let optimised = "--config=profile.dev.opt-level=2";
    Ok(cmd!(shell, "cargo test --locked {libraries...} --all-features --target {ARM} {optimised}")
        .run()?)
}

/// Installs packages from conda-forge into the target folder, once.
fn install(shell: &Shell, name: &str, packages: &[&str]) -> anyhow::Result<PathBuf> {
    let prefix = target_folder().join("toolchains").join(name);
    if !prefix.join("lib/rustlib").exists() {
        let micromamba = which::which("micromamba")
            .context("micromamba is missing: it fetches Rust for the other targets")?;
        cmd!(shell, "{micromamba} create --yes --quiet --prefix {prefix} --override-channels -c conda-forge {packages...}").run()?;
    }
    Ok(prefix)
}
