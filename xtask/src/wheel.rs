//! `cargo xtask wheel`: packs the command for people without Rust, and installs it as they would.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::bail;
use xshell::{Shell, cmd};

use crate::package::try_out;
use crate::{host, python_with, target_folder};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Cargo's profile; `dev` builds sooner
    #[arg(long, default_value = "release")]
    profile: String,
}

pub(crate) fn run(shell: &Shell, Args { profile }: &Args) -> anyhow::Result<()> {
    let (tools, out) = (target_folder().join("wheel-tools"), target_folder().join("dist"));
    let python = python_with(shell, &tools, ".ci/wheel-requirements.txt")?;
    shell.remove_path(&out)?;
    let maturin = python.with_file_name("maturin");
    cmd!(shell, "{maturin} build --profile {profile} --out {out}").run()?;
    let [wheel] = &shell.read_dir(&out)?[..] else { bail!("maturin did not write one wheel") };

    let home = shell.create_temp_dir()?;
    let _home = shell.push_dir(home.path());
    cmd!(shell, "{python} -m pipx install {wheel}")
        .envs(["PIPX_HOME", "PIPX_BIN_DIR", "PIPX_MAN_DIR"].map(|key| (key, home.path().join(key))))
        .run()?;
    let installed = home.path().join(format!("PIPX_BIN_DIR/gridjudge{EXE_SUFFIX}"));
    try_out(shell, &installed)?;

    let archive = archive(shell, &python, &installed, &out)?;
    eprintln!("Both work:\n{}\n{}", wheel.display(), archive.display());
    Ok(())
}

/// Packs the wheel's own binary, so that both files hold the same one, and tries it unpacked.
fn archive(shell: &Shell, python: &Path, binary: &Path, out: &Path) -> anyhow::Result<PathBuf> {
    let version = cmd!(shell, "{binary} --version").read()?.replace(' ', "-");
    let name = format!("{version}-{}", host(shell)?);
    let folder = shell.create_dir(&name)?;
    shell.copy_file(binary, &folder)?;
    for file in ["README.md", "LICENSE-APACHE", "LICENSE-MIT"] {
        shell.copy_file(crate::root().join("crates/cli").join(file), &folder)?;
    }
    let (module, ending) = if cfg!(windows) { ("zipfile", "zip") } else { ("tarfile", "tar.gz") };
    let archive = out.join(format!("{name}.{ending}"));
    cmd!(shell, "{python} -m {module} --create {archive} {name}").run()?;
    cmd!(shell, "{python} -m {module} --extract {archive} unpacked").run()?;
    try_out(shell, &shell.current_dir().join("unpacked").join(name).join("gridjudge"))?;
    Ok(archive)
}
