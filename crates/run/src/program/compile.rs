//! Follows a recipe, and tells a source's errors from this machine's.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::ending::limit_note;
use super::{Program, folder, tool};
use crate::languages::{CompileError, Precompiled, Recipe, SHARED};
use crate::source::regex;
use crate::{Cache, Language};

/// Holds the number of the attempt that succeeded, and from the next line on, what it printed.
const LOG: &str = "build.log";
/// What a compiler says when the machine has failed it.
const TROUBLE: &str = "(?i)no space left on device|disk quota exceeded|file size limit exceeded|\
    out of memory|memory exhausted|cannot allocate memory|insufficient memory|could not reserve|\
    internal compiler error|killed signal|cannot execute|linker `\\S+` not found|\
    permission denied|operation not permitted";

pub(super) struct Build<'a> {
    pub(super) language: &'a Language,
    /// What it is to become.
    pub(super) program: &'a Program,
    pub(super) recipe: &'a Recipe,
    pub(super) cache: &'a Cache,
}

impl Build<'_> {
    /// Builds in an empty folder.
    pub(super) fn fill(&self, folder: &Path) -> anyhow::Result<()> {
        let Self { recipe, program, .. } = self;
        let cannot_write = || format!("cannot write in {}", folder.display());
        folder::write_files(folder, &program.setup.companions).with_context(cannot_write)?;
        folder::write_files(folder, &recipe.files).with_context(cannot_write)?;
        let shared = recipe.precompiled.as_ref().and_then(|header| self.precompile(header));
        let mut complaints = Vec::new();
        for (attempt, words) in recipe.builds.iter().enumerate() {
            let shared = shared.as_deref().unwrap_or(Path::new("nowhere"));
            let (is_built, log) = self.attempt(placed(words, SHARED, shared), folder)?;
            if is_built {
                if let Some(words) = &recipe.finish {
                    let (works, log) = self.capture(words, folder)?;
                    ensure!(works, self.failure(&words[0], &log));
                }
                let log = format!("{attempt}\n{log}");
                return fs::write(folder.join(LOG), log).with_context(cannot_write);
            }
            // A compiler also quotes the source, behind a margin.
            let trouble = regex(TROUBLE);
            let is_trouble = |line: &&str| {
                let is_quoted = line.contains(" | ") || line.starts_with([' ', '\t']);
                !is_quoted && trouble.is_match(line)
            };
            if let Some(line) = log.lines().find(is_trouble) {
                bail!(self.failure(&words[0], line));
            }
            // Beside another error, it may be only a consequence.
            let is_final = recipe.final_errors.is_some_and(|errors| {
                let found = regex(errors).find_iter(&log).count();
                found > 0 && found == log.matches(" error: ").count()
            });
            if is_final {
                return self.refuse(vec![log], folder);
            }
            complaints.push(log);
        }
        self.refuse(complaints, folder)
    }

    /// Which attempt made a finished build, from 0, and what it printed.
    pub(super) fn record(folder: &Path) -> anyhow::Result<(usize, String)> {
        let log = fs::read_to_string(folder.join(LOG))?;
        let (attempt, log) = log.split_once('\n').unwrap_or_default();
        Ok((attempt.parse().unwrap_or(0), log.to_owned()))
    }

    fn refuse(&self, complaints: Vec<String>, folder: &Path) -> anyhow::Result<()> {
        let Self { recipe, program, language, .. } = self;
        let (name, text) = &recipe.files[0];
        // The attempt that came closest knows best what is wrong.
        let distance = |log: &String| (!log.contains(name), log.matches("error").count());
        let complaint = complaints.into_iter().min_by_key(distance).unwrap_or_default();
        // A tool that was never probed may not work at all.
        ensure!(
            !language.probe.is_empty() || complaint.contains(name) || complaint.contains(": error"),
            self.failure(&recipe.builds[0][0], &complaint)
        );
        let complaint = program.in_users_terms(&complaint, folder);
        language.excuse(&complaint, &program.version, program.site)?;
        // The fault may be in letters that we could not read, and then it is not the solution's.
        let has_lost_letters = |text: &str| text.contains('\u{fffd}') || text.contains("UFFFD");
        ensure!(
            !(has_lost_letters(text) && has_lost_letters(&complaint)),
            "{} is not in UTF-8, and does not compile as it was read: save it as UTF-8\n{complaint}",
            program.shown_name
        );
        bail!(CompileError(complaint))
    }

    fn failure(&self, tool: &str, words: &str) -> String {
        let may_be_guard =
            self.program.setup.is_guarded && regex("(?i)permi(ssion|tted)").is_match(words);
        let advice =
            if may_be_guard { "\nIf the guard refused it, `--no-guard` lifts that." } else { "" };
        format!("{tool} failed on this machine{}: {words}{advice}", limit_note())
    }

    /// Returns whether it built, and the compiler's words.
    fn attempt(&self, mut words: Vec<OsString>, folder: &Path) -> anyhow::Result<(bool, String)> {
        let recipe = self.recipe;
        let (is_built, log) = self.capture(&words, folder)?;
        let flag = recipe.dispensable.and_then(|flag| words.iter().position(|word| word == flag));
        if let Some(flag) = flag
            && !is_built
            && self.language.clues.blamed(recipe.files[0].0, &log).is_empty()
        {
            words.remove(flag);
            return self.attempt(words, folder);
        }
        let Some(harmless) =
            recipe.harmless_errors.map(regex).filter(|errors| errors.is_match(&log))
        else {
            return Ok((is_built, log));
        };
        let errors = log.lines().filter(|line| !line.starts_with(' ') && !harmless.is_match(line));
        let log = errors.collect::<Vec<_>>().join("\n");
        Ok((log.is_empty(), log))
    }

    /// It costs more than one build saves, so it is made only when it is wanted a second time.
    /// Builds work without it.
    fn precompile(&self, header: &Precompiled) -> Option<PathBuf> {
        let (key, mut is_first) = (format!("{}{header:?}", self.program.version), false);
        let note = |_: &Path| {
            is_first = true;
            Ok(())
        };
        self.cache.build(&format!("wanted {key}"), note).ok()?;
        let fill = |folder: &Path| {
            folder::write_files(folder, &header.files)?;
            let (is_built, log) = self.capture(&header.build, folder)?;
            ensure!(is_built, log);
            Ok(())
        };
        if is_first { None } else { self.cache.build(&key, fill).ok() }
    }

    fn capture(
        &self,
        words: &[impl AsRef<OsStr>],
        folder: &Path,
    ) -> anyhow::Result<(bool, String)> {
        let place = Some((folder, self.program.setup.is_guarded));
        tool::capture(self.language, &words[0], &words[1..], place)
    }
}

/// The words of a command, with a folder in place of its mark.
pub(super) fn placed(words: &[String], mark: &str, folder: &Path) -> Vec<OsString> {
    let word = |word: &String| {
        let parts: Vec<_> = word.split(mark).map(OsStr::new).collect();
        parts.join(folder.as_os_str())
    };
    words.iter().map(word).collect()
}
