//! Finds and runs compilers.

use std::env;
use std::ffi::OsStr;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

use super::ending::limit_note;
use super::folder::set_variables;
use crate::guard::Guard;
use crate::languages::release;
use crate::process::{self, Fresh};
use crate::{Language, os, scratch};

const MAX_TIME: Duration = Duration::from_secs(120);
const MAX_MEMORY: u64 = 4 << 30;
/// More than any build needs, apart from a precompiled header.
const ROOM: usize = 16 << 20;

/// The path and the version of each tool that a language needs, as one text.
///
/// # Errors
///
/// If one is missing.
pub fn toolchain(language: &Language) -> anyhow::Result<String> {
    let target = language.translation.map(|translation| translation.target);
    let tools = [Some(language), language.partner, target].into_iter().flatten().map(locate);
    Ok(format!("{:?}", tools.collect::<anyhow::Result<Vec<_>>>()?))
}

/// The language's tool, and its version.
pub(super) fn locate(language: &Language) -> anyhow::Result<(String, String)> {
    let Language { title, tools, variable, install, .. } = language;
    let advice = format!("install {install}, or set {variable} to its path");
    let found = match env::var_os(variable).filter(|value| !value.is_empty()) {
        Some(chosen) => vec![which::which(&chosen).map_err(|_| {
            anyhow!("{variable} names {}, which was not found: {advice}", chosen.display())
        })?],
        None => tools.iter().filter_map(|name| which::which(name).ok()).collect(),
    };
    let mut trouble = None;
    for tool in found {
        let tool = std::path::absolute(tool)?;
        if language.probe.is_empty() {
            let version = format!("{:?}", tool.metadata()?.modified()?);
            return Ok((tool.to_string_lossy().into_owned(), version));
        }
        let (works, version) = capture(language, &tool, language.probe, None)?;
        let ((major, minor), oldest) = (release(&version), language.oldest);
        if works && (major, minor) < oldest {
            trouble.get_or_insert(anyhow!(
                "{} is version {major}.{minor}, and checking {title} needs {}.{} or later: {advice}",
                tool.display(),
                oldest.0,
                oldest.1
            ));
            continue;
        }
        if works {
            return Ok((behind_shim(&tool, &version), version));
        }
        let (tool, words) = (tool.display(), version.trim_end());
        trouble.get_or_insert(anyhow!(
            "{tool} does not work as {title}{}: {advice}\n{words}",
            limit_note()
        ));
    }
    Err(trouble.unwrap_or_else(|| {
        anyhow!("checking {title} needs `{}`, which was not found: {advice}", tools[0])
    }))
}

/// Whether the tool succeeds in an empty folder, with a name in place of `NAME`.
pub(super) fn has_own(language: &Language, tool: &str, words: &[&str], name: &str) -> bool {
    let words: Vec<_> = words.iter().map(|word| word.replace("NAME", name)).collect();
    let run =
        |empty: tempfile::TempDir| capture(language, tool, &words, Some((empty.path(), true))).ok();
    scratch::folder().ok().and_then(run).is_some_and(|(succeeds, _)| succeeds)
}

fn behind_shim(tool: &Path, version: &str) -> String {
    let real = version
        .lines()
        .next()
        .filter(|line| Path::new(line).is_absolute() && Path::new(line).is_file());
    real.map_or_else(|| tool.to_string_lossy().into_owned(), str::to_owned)
}

/// Runs a tool, and returns whether it succeeded and what it printed. A full disk is an error.
///
/// `place` is the folder to work in, and whether to guard it there. A probe has none.
pub(super) fn capture(
    language: &Language,
    tool: impl AsRef<OsStr>,
    arguments: &[impl AsRef<OsStr>],
    place: Option<(&Path, bool)>,
) -> anyhow::Result<(bool, String)> {
    let scratch = scratch::folder().context("cannot make a temporary folder")?;
    let mut log = tempfile::tempfile_in(&scratch)?;
    let (folder, is_guarded) = (place.map(|place| place.0), place.is_some_and(|place| place.1));
    let cache =
        language.cache.and_then(|(variable, name)| Some((variable, cache(variable, name)?)));
    let writable = folder.into_iter().chain([scratch.path()]).map(Path::to_owned);
    let writable = writable.chain(cache.iter().map(|(_, cache)| cache.clone()));
    let guard = Guard::Build(writable.collect()).when(is_guarded);
    let mut command = guard.command(tool.as_ref())?;
    command.args(arguments).current_dir(folder.unwrap_or(Path::new("."))).envs(cache);
    let variables = language.environment.iter().map(|&(name, value)| (name, value.into()));
    set_variables(&mut command, variables);
    command.envs(os::address_space().map(|_| ("MALLOC_ARENA_MAX", "1")));
    // A compiler that is killed leaves its temporary files, so they go where we delete them.
    command.envs(scratch::variables(scratch.path())).stdin(Stdio::null());
    command.stdout(log.try_clone()?).stderr(log.try_clone()?);
    let name = tool.as_ref().display().to_string();
    let mut process =
        Fresh::start(command, &guard).with_context(|| format!("cannot run {name}"))?;
    let (end, _) = process::watch(&mut process, |used| {
        Ok((used.time > MAX_TIME || used.memory > MAX_MEMORY).then_some(()))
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
    Ok((status == 0, String::from_utf8_lossy(&bytes).replace("\r\n", "\n")))
}

/// A compiler's own cache: where its variable says, or else among the user's caches.
fn cache(variable: &str, name: &str) -> Option<PathBuf> {
    let chosen = env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let folder = chosen.or_else(|| Some(choose_native_strategy().ok()?.cache_dir().join(name)))?;
    std::fs::create_dir_all(&folder).ok().map(|()| folder)
}
