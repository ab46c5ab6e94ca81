//! A source file → a program.

use std::ffi::{OsStr, OsString};
use std::io::{Read, Seek};
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, anyhow, bail, ensure};

use super::Program;
use super::folder::{self, Setup};
use crate::run::languages::{BUILT, CompileError, Job, Recipe};
use crate::run::process::{self, Fresh};
use crate::run::source::{Source, regex};
use crate::run::{Cache, Language, cache};
use crate::runner::Kind;
use crate::signature::Signature;

const MOST_BUILD_TIME: Duration = Duration::from_secs(120);
const LOG: &str = "build.log";

impl Program {
    /// The error is a [`CompileError`] if the source is to blame.
    pub(crate) fn build(
        path: &Path,
        text: &str,
        language: &'static Language,
        function: Option<Signature>,
        cache: &Cache,
    ) -> anyhow::Result<Self> {
        let source = Source::new(text);
        let (tool, version) = locate(language)?;
        let input_names = if function.is_some() { Vec::new() } else { input_names(&source) };
        let recipe = (language.recipe)(Job { source, tool: &tool, function })?;
        let kind = if function.is_some() { Kind::Function } else { Kind::Stdin };
        let (files, environment) = (recipe.files.clone(), language.environment);
        let mut program = Self {
            language: Some(language),
            setup: Setup { kind, files, input_names, environment },
            shown_name: path.display().to_string(),
            ..Self::default()
        };

        let built = cache
            .build(&format!("{version}{recipe:?}"), |folder| program.compile(&recipe, folder))?;
        let words = |words: &[String]| -> Vec<OsString> {
            let word = |word: &String| match word.strip_prefix(BUILT) {
                Some(rest) => built.join(rest.trim_start_matches('/')).into(),
                None => word.into(),
            };
            words.iter().map(word).collect()
        };
        (program.run, program.warm) = (words(&recipe.run), recipe.warm.as_deref().map(words));
        if let Some(pattern) = recipe.telling_warnings {
            let log = fs::read_to_string(built.join(LOG))?;
            let pattern = regex(pattern);
            let warnings = pattern
                .find_iter(&log)
                .take(5)
                .map(|warning| program.in_users_terms(warning.as_str(), &built));
            program.compiler_warnings = warnings.collect();
        }
        Ok(program)
    }

    fn compile(&self, recipe: &Recipe, folder: &Path) -> anyhow::Result<()> {
        folder::write_files(folder, &recipe.files)?;
        let mut first_complaint = None;
        for words in &recipe.builds {
            let (is_built, log) = capture(&words[0], &words[1..], folder)?;
            if is_built {
                return Ok(fs::write(folder.join(LOG), log)?);
            }
            first_complaint.get_or_insert(log);
        }
        let complaint = self.in_users_terms(&first_complaint.unwrap_or_default(), folder);
        // The fault may be in letters that we could not read, and then it is not the solution's.
        let has_lost_letters = |text: &str| text.contains('\u{fffd}') || text.contains("UFFFD");
        ensure!(
            !(has_lost_letters(&recipe.files[0].1) && has_lost_letters(&complaint)),
            "{} is not in UTF-8, and does not compile as it was read: save it as UTF-8\n{complaint}",
            self.shown_name
        );
        bail!(CompileError(complaint))
    }
}

/// The language's tool, and its version.
fn locate(language: &Language) -> anyhow::Result<(String, String)> {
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
    let (works, version) = capture(&tool, language.probe, Path::new("."))?;
    ensure!(works, "{} does not work: {advice}\n{}", tool.display(), version.trim_end());
    let real = version
        .lines()
        .next()
        .filter(|line| Path::new(line).is_absolute() && Path::new(line).is_file());
    Ok((real.map_or_else(|| tool.to_string_lossy().into_owned(), str::to_owned), version))
}

/// Runs a tool, and returns whether it succeeded and what it printed.
fn capture(
    tool: impl AsRef<OsStr>,
    arguments: &[impl AsRef<OsStr>],
    folder: &Path,
) -> anyhow::Result<(bool, String)> {
    let (scratch, mut log) = (cache::temporary_folder()?, tempfile::tempfile()?);
    let mut command = Command::new(tool);
    command.args(arguments).current_dir(folder);
    // A compiler that is killed leaves its temporary files, so they go where we delete them.
    command.env("TMPDIR", scratch.path()).stdin(Stdio::null());
    command.stdout(log.try_clone()?).stderr(log.try_clone()?);
    let name = command.get_program().display().to_string();
    let mut process = Fresh::start(command).with_context(|| format!("cannot run {name}"))?;
    let end = process::watch(&mut process, |used| {
        Ok((used.time > MOST_BUILD_TIME || used.memory > 4 * super::MOST_MEMORY).then_some(()))
    })?;
    let status = end.map_err(|()| anyhow!("{name} took more than two minutes or 4 GiB"))?;
    let mut bytes = Vec::new();
    log.rewind()?;
    log.take(1 << 20).read_to_end(&mut bytes)?;
    Ok((status == 0, String::from_utf8_lossy(&bytes).into_owned()))
}

/// The files that a solution may read instead of stdin. `dev/stdin` works on Baekjoon, whose
/// working folder is the root.
fn input_names(source: &Source) -> Vec<PathBuf> {
    let quoted = regex(r#"["'`]/?([^"'`\n:\\]{1,200}\.(?:txt|in|inp))["'`]"#);
    let found = quoted.captures_iter(&source.text).map(|found| PathBuf::from(&found[1]));
    let is_input = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let stays_inside =
            path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        stays_inside && !["out", "log", "debug", "err"].iter().any(|word| name.contains(word))
    };
    ["input.txt", "test.txt", "input", "dev/stdin"]
        .map(PathBuf::from)
        .into_iter()
        .chain(found.filter(is_input))
        .collect()
}
