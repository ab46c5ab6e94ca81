//! A source file → a program.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::ending::limit_note;
use super::folder::{self, Setup};
use super::{Program, tool};
use crate::companions::Companion;
use crate::languages::{BUILT, CompileError, Job, Precompiled, Recipe, SHARED, Translation};
use crate::runner::{Kind, Leniency};
use crate::signature::Signature;
use crate::source::{Source, regex};
use crate::{Cache, Language, Settings, portable};

const LOG: &str = "build.log";
/// This works on Baekjoon, whose working folder is the root.
pub(super) const JUDGES_STDIN: &str = "dev/stdin";
/// What a compiler says when the machine has failed it.
const TROUBLE: &str = "(?i)no space left on device|disk quota exceeded|file size limit exceeded|\
    out of memory|memory exhausted|cannot allocate memory|insufficient memory|could not reserve|\
    internal compiler error|killed signal|cannot execute|linker `\\S+` not found";

/// A source, and the tool that builds it.
#[derive(Debug)]
pub struct Solution<'a> {
    shown_name: String,
    source: Source,
    folder: PathBuf,
    companions: Vec<Companion>,
    /// Those that reading it has shown.
    leniencies: Vec<Leniency>,
    language: &'static Language,
    settings: Settings,
    tool: String,
    partner: String,
    version: String,
    cache: &'a Cache,
}

impl<'a> Solution<'a> {
    /// The error is a [`CompileError`] if the source is to blame.
    pub fn new(
        path: &Path,
        text: &str,
        language: &'static Language,
        settings: &Settings,
        cache: &'a Cache,
    ) -> anyhow::Result<Self> {
        let (tool, version) = tool::locate(language)?;
        let (partner, _) = language.partner.map(tool::locate).transpose()?.unwrap_or_default();
        let folder = std::path::absolute(path)?.with_file_name("");
        let (source, invisible) = Source::cleaned(text);
        let (source, companions) = match language.imports {
            Some(imports) => imports.gather(source, &folder, |name| {
                imports.own.is_some_and(|words| tool::has_own(language, &tool, words, name))
            }),
            None => (source, Vec::new()),
        };
        let names = companions.iter().filter_map(|(name, _)| Path::new(name).file_name()?.to_str());
        let names = names.map(|name| Leniency::Companion(name.to_owned()));
        let solution = Self {
            shown_name: path.display().to_string(),
            leniencies: invisible.into_iter().chain(names).collect(),
            source: portable::as_on_linux(source, std::env::consts::OS),
            folder,
            companions,
            language,
            settings: settings.clone(),
            tool,
            partner,
            version,
            cache,
        };
        match language.translation {
            Some(translation) => solution.translated(translation),
            None => Ok(solution),
        }
    }

    fn translated(
        self,
        Translation { target, extensions, read }: Translation,
    ) -> anyhow::Result<Self> {
        let (tool, version) = tool::locate(target)?;
        let recipe = self.recipe(self.source.clone(), self.settings.function.as_ref(), false)?;
        let (_, built) = self.built(&recipe, false)?;
        let translate = |name: &str, text: &str| match name.strip_suffix(extensions.0) {
            Some(stem) => {
                let name = stem.to_owned() + extensions.1;
                read(&built.join(&name)).map(|text| (name, text))
            }
            None => Ok((name.to_owned(), text.to_owned())),
        };
        let (_, text) = translate(recipe.files[0].0, "")?;
        let companions = self.companions.iter().map(|(name, text)| translate(name, text));
        let companions = companions.collect::<anyhow::Result<_>>()?;
        Ok(Self { source: Source { text }, companions, language: target, tool, version, ..self })
    }

    /// Whether a mistake in its language can go unseen without a sanitizer.
    pub fn needs_sanitizer(&self) -> bool {
        self.language.sanitizer.is_some()
    }

    /// Whether it needs a sanitizer, and one builds and runs on this machine.
    pub fn can_be_sanitized(&self) -> anyhow::Result<bool> {
        let Some(sanitizer) = &self.language.sanitizer else { return Ok(false) };
        let recipe = self.recipe(Source::new(sanitizer.sample), None, true)?;
        let recipe = Recipe { builds: recipe.builds[..1].to_vec(), ..recipe };
        let sample = match self.program(&recipe, true) {
            Err(error) if error.is::<CompileError>() => return Ok(false),
            built => built?,
        };
        let ran = tool::capture(self.language, &sample.run[0], &sample.run[1..], None);
        match ran {
            Err(error) if error.is::<crate::Interrupted>() => Err(error),
            ran => Ok(ran.is_ok_and(|(works, _)| works)),
        }
    }

    /// The error is a [`CompileError`] if the source is to blame.
    pub fn build(&self, is_sanitized: bool) -> anyhow::Result<Program> {
        self.program(
            &self.recipe(self.source.clone(), self.settings.function.as_ref(), is_sanitized)?,
            is_sanitized,
        )
    }

    /// A build that reports its writes, if its language has a way and the result compiles.
    pub fn build_marked(&self) -> anyhow::Result<Option<Program>> {
        let Some(marker) = &self.language.clues.marker else { return Ok(None) };
        let (text, sites) = marker.rewrite(&self.source.text);
        let recipe = self.recipe(Source::new(&text), self.settings.function.as_ref(), false);
        match recipe.and_then(|recipe| self.program(&recipe, false)) {
            Err(error) if error.is::<CompileError>() => Ok(None),
            program => Ok(Some(Program { sites, ..program? })),
        }
    }

    fn recipe(
        &self,
        source: Source,
        function: Option<&Signature>,
        is_sanitized: bool,
    ) -> anyhow::Result<Recipe> {
        let Self { folder, tool, partner, version, settings, .. } = self;
        let memory_limit = settings.memory_limit;
        (self.language.recipe)(Job {
            source,
            folder,
            tool,
            partner,
            version,
            function,
            is_sanitized,
            memory_limit,
        })
    }

    fn program(&self, recipe: &Recipe, is_sanitized: bool) -> anyhow::Result<Program> {
        self.built(recipe, is_sanitized).map(|(program, _)| program)
    }

    /// Also returns the folder of the build.
    fn built(&self, recipe: &Recipe, is_sanitized: bool) -> anyhow::Result<(Program, PathBuf)> {
        let (kind, input_names) = match self.settings.function.as_ref() {
            Some(_) => (Kind::Function, Vec::new()),
            None => (Kind::Stdin, input_names(&self.source)),
        };
        let (files, companions) = (recipe.files.clone(), self.companions.clone());
        let fixed = self.language.environment.iter().map(|&(name, value)| (name, value.into()));
        let environment = fixed.chain(recipe.environment.clone()).collect();
        let mut program = Program {
            language: Some(self.language),
            setup: Setup { kind, files, input_names, companions, environment },
            version: self.version.clone(),
            shown_name: self.shown_name.clone(),
            lines: self.source.text.lines().count(),
            leniencies: [&self.leniencies[..], &recipe.leniencies].concat(),
            function: self.settings.function.as_ref().map(|signature| signature.name.clone()),
            is_sanitized,
            ..Program::default()
        };
        let key = format!("{}{recipe:?}{:?}", self.version, self.companions);
        let built = self.cache.build(&key, |folder| self.compile(&program, recipe, folder))?;
        program.run = placed(&recipe.run, BUILT, &built);
        program.warm =
            recipe.warm.as_ref().map(|(origin, words)| (*origin, placed(words, BUILT, &built)));
        if let Some(pattern) = recipe.useful_warnings {
            let log = fs::read_to_string(built.join(LOG))?;
            let pattern = regex(pattern);
            let warnings = pattern
                .find_iter(&log)
                .take(5)
                .map(|warning| program.in_users_terms(warning.as_str(), &built));
            program.compiler_warnings = warnings.collect();
        }
        Ok((program, built))
    }

    fn compile(&self, program: &Program, recipe: &Recipe, folder: &Path) -> anyhow::Result<()> {
        let cannot_write = || format!("cannot write in {}", folder.display());
        folder::write_files(folder, &self.companions).with_context(cannot_write)?;
        folder::write_files(folder, &recipe.files).with_context(cannot_write)?;
        let shared = recipe.precompiled.as_ref().and_then(|header| self.precompile(header));
        let mut complaints = Vec::new();
        for words in &recipe.builds {
            let words = placed(words, SHARED, shared.as_deref().unwrap_or(Path::new("nowhere")));
            let (is_built, log) = self.attempt(words, recipe, folder)?;
            if is_built {
                if let Some(words) = &recipe.finish {
                    let (works, log) =
                        tool::capture(self.language, &words[0], &words[1..], Some(folder))?;
                    ensure!(works, "{} failed on this machine{}: {log}", words[0], limit_note());
                }
                return fs::write(folder.join(LOG), log).with_context(cannot_write);
            }
            // A compiler also quotes the source, behind a margin.
            let trouble = regex(TROUBLE);
            let is_trouble = |line: &&str| {
                !line.contains(" | ") && !line.starts_with(' ') && trouble.is_match(line)
            };
            if let Some(line) = log.lines().find(is_trouble) {
                bail!("{} failed on this machine{}: {line}", self.tool, limit_note());
            }
            complaints.push(log);
        }
        // The attempt that came closest knows best what is wrong.
        let distance =
            |log: &String| (!log.contains(recipe.files[0].0), log.matches("error").count());
        let complaint = complaints.into_iter().min_by_key(distance).unwrap_or_default();
        // A tool that was never probed may not work at all.
        ensure!(
            !self.language.probe.is_empty() || complaint.contains(recipe.files[0].0),
            "{} failed on this machine{}: {complaint}",
            self.tool,
            limit_note()
        );
        let complaint = program.in_users_terms(&complaint, folder);
        self.language.excuse(&complaint, &self.version)?;
        // The fault may be in letters that we could not read, and then it is not the solution's.
        let has_lost_letters = |text: &str| text.contains('\u{fffd}') || text.contains("UFFFD");
        ensure!(
            !(has_lost_letters(&recipe.files[0].1) && has_lost_letters(&complaint)),
            "{} is not in UTF-8, and does not compile as it was read: save it as UTF-8\n{complaint}",
            self.shown_name
        );
        bail!(CompileError(complaint))
    }

    /// Returns whether it built, and the compiler's words.
    fn attempt(
        &self,
        mut words: Vec<OsString>,
        recipe: &Recipe,
        folder: &Path,
    ) -> anyhow::Result<(bool, String)> {
        let (is_built, log) = tool::capture(self.language, &words[0], &words[1..], Some(folder))?;
        let flag = recipe.dispensable.and_then(|flag| words.iter().position(|word| word == flag));
        if let Some(flag) = flag
            && !is_built
            && self.language.clues.blamed(recipe.files[0].0, &log).is_empty()
        {
            words.remove(flag);
            return self.attempt(words, recipe, folder);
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
        let (key, mut is_first) = (format!("{}{header:?}", self.version), false);
        let note = |_: &Path| {
            is_first = true;
            Ok(())
        };
        self.cache.build(&format!("wanted {key}"), note).ok()?;
        let fill = |folder: &Path| {
            folder::write_files(folder, &header.files)?;
            let words = &header.build;
            let (is_built, log) =
                tool::capture(self.language, &words[0], &words[1..], Some(folder))?;
            ensure!(is_built, log);
            Ok(())
        };
        if is_first { None } else { self.cache.build(&key, fill).ok() }
    }
}

/// The words of a command, with a folder in place of its mark.
fn placed(words: &[String], mark: &str, folder: &Path) -> Vec<OsString> {
    let word = |word: &String| {
        let parts: Vec<_> = word.split(mark).map(OsStr::new).collect();
        parts.join(folder.as_os_str())
    };
    words.iter().map(word).collect()
}

/// The files that a solution may read instead of stdin.
fn input_names(source: &Source) -> Vec<PathBuf> {
    let quoted = regex(r#"["'`]/?([^"'`\n:\\]{1,200}\.(?:txt|in|inp|dat)|input)["'`]"#);
    let found = quoted.captures_iter(&source.text).map(|found| PathBuf::from(&found[1]));
    let stays_inside = |path: &PathBuf| {
        path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
    };
    // It may put a name together from parts.
    let usual = [("txt", "input.txt"), ("txt", "test.txt"), (JUDGES_STDIN, JUDGES_STDIN)];
    let text = source.text.replace("\"/dev/stdin", "").replace("'/dev/stdin", "");
    let usual =
        usual.into_iter().filter(|(sign, _)| text.contains(sign)).map(|(_, name)| name.into());
    let plain =
        |path: PathBuf| path.components().filter(|&part| part != Component::CurDir).collect();
    let mut names: Vec<PathBuf> = found.filter(stays_inside).map(plain).chain(usual).collect();
    names.sort();
    names.dedup();
    names
}
