//! Finds and runs compilers.

use std::env;
use std::ffi::OsStr;
use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};

use super::ending::limit_note;
use crate::run::process::{self, Fresh};
use crate::run::{Language, os, scratch};

const MOST_TIME: Duration = Duration::from_secs(120);
const MOST_MEMORY: u64 = 4 << 30;
/// More than any build needs, apart from a precompiled header.
const ROOM: usize = 16 << 20;

/// The language's tool, and its version.
pub(super) fn locate(language: &Language) -> anyhow::Result<(String, String)> {
    let Language { title, tools, variable, install, .. } = language;
    let advice = format!("install {install}, or set {variable} to its path");
    let tool = match env::var_os(variable).filter(|value| !value.is_empty()) {
        Some(chosen) => which::which(&chosen).map_err(|_| {
            anyhow!("{variable} names {}, which was not found: {advice}", chosen.display())
        })?,
        None => tools.iter().find_map(|name| which::which(name).ok()).with_context(|| {
            format!("checking {title} needs `{}`, which was not found: {advice}", tools[0])
        })?,
    };
    let tool = std::path::absolute(tool)?;
    let (works, version) = capture(language, &tool, language.probe, None)?;
    ensure!(
        works,
        "{} does not work{}: {advice}\n{}",
        tool.display(),
        limit_note(),
        version.trim_end()
    );
    let real = version
        .lines()
        .next()
        .filter(|line| Path::new(line).is_absolute() && Path::new(line).is_file());
    Ok((real.map_or_else(|| tool.to_string_lossy().into_owned(), str::to_owned), version))
}

/// Runs a tool, and returns whether it succeeded and what it printed. A full disk is an error.
pub(super) fn capture(
    language: &Language,
    tool: impl AsRef<OsStr>,
    arguments: &[impl AsRef<OsStr>],
    folder: Option<&Path>,
) -> anyhow::Result<(bool, String)> {
    let scratch = scratch::folder().context("cannot make a temporary folder")?;
    let mut log = tempfile::tempfile_in(&scratch)?;
    let mut command = Command::new(tool);
    command.args(arguments).current_dir(folder.unwrap_or(Path::new(".")));
    command.envs(language.environment.iter().copied());
    command.envs(os::address_space().map(|_| ("MALLOC_ARENA_MAX", "1")));
    // A compiler that is killed leaves its temporary files, so they go where we delete them.
    command.env("TMPDIR", scratch.path()).stdin(Stdio::null());
    command.stdout(log.try_clone()?).stderr(log.try_clone()?);
    let name = command.get_program().display().to_string();
    let mut process = Fresh::start(command).with_context(|| format!("cannot run {name}"))?;
    let (end, _) = process::watch(&mut process, |used| {
        Ok((used.time > MOST_TIME || used.memory > MOST_MEMORY).then_some(()))
    })?;
    let status =
        end.map_err(|()| anyhow!("{name} took more than two minutes or 4 GiB{}", limit_note()))?;
    if status != 0 {
        folder
            .into_iter()
            .chain([scratch.path()])
            .try_for_each(|folder| scratch::ensure_room(folder, ROOM))?;
    }
    ensure!(status >= 0 || !cfg!(unix), "{name} was ended by signal {}{}", -status, limit_note());
    let mut bytes = Vec::new();
    log.rewind()?;
    log.take(1 << 20).read_to_end(&mut bytes)?;
    Ok((status == 0, String::from_utf8_lossy(&bytes).into_owned()))
}
