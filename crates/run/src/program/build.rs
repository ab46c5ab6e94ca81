//! A source file → a program.

use std::fs;
use std::path::{Path, PathBuf};

use super::compile::{Build, placed};
use super::folder::Setup;
use super::input_files::InputFiles;
use super::{Program, tool};
use crate::companions::Companion;
use crate::guard::refusal;
use crate::languages::{BUILT, CompileError, Job, Recipe, Translation};
use crate::runner::{Kind, Leniency};
use crate::source::{Source, regex};
use crate::{Cache, Interrupted, Language, Settings, Signature, digest, portable};

/// A source, and the tool that builds it.
#[derive(Clone, Debug)]
pub struct Solution<'a> {
    pub(super) shown_name: String,
    pub(super) source: Source,
    /// Whether it is built to run edits of itself.
    pub(super) is_edited: bool,
    pub(super) path: PathBuf,
    pub(super) companions: Vec<Companion>,
    /// The names of the companions that are given to the compiler beside it.
    pub(super) siblings: Vec<String>,
    pub(super) invisible: Option<Leniency>,
    pub(super) language: &'static Language,
    pub(super) settings: Settings,
    pub(super) tool: String,
    pub(super) partner: String,
    pub(super) version: String,
    pub(super) cache: &'a Cache,
}

impl<'a> Solution<'a> {
    /// Finds its tool and the files that it imports.
    ///
    /// # Errors
    ///
    /// A [`CompileError`] if the source is to blame, and any other if this machine is.
    pub fn new(
        path: &Path,
        text: &str,
        language: &'static Language,
        settings: &Settings,
        cache: &'a Cache,
    ) -> anyhow::Result<Self> {
        settings.function.as_ref().map(Signature::ensure_callable).transpose()?;
        let (tool, version) = tool::locate(language)?;
        let (partner, _) = language.partner.map(tool::locate).transpose()?.unwrap_or_default();
        let (shown_name, path) = (path.display().to_string(), std::path::absolute(path)?);
        let (source, invisible) = Source::new(text, language.quoting).cleaned();
        let (source, companions) = match language.imports {
            Some(imports) => imports.gather(source, &path, |name| {
                imports.own.is_some_and(|words| tool::has_own(language, &tool, words, name))
            }),
            None => (source, Vec::new()),
        };
        let solution = Self {
            shown_name,
            source: portable::as_on_linux(source, std::env::consts::OS),
            is_edited: false,
            path,
            companions,
            siblings: Vec::new(),
            invisible,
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

    /// Whether a mistake in its language can go unseen without a sanitizer.
    pub fn needs_sanitizer(&self) -> bool {
        self.language.sanitizer.is_some()
    }

    /// Whether it needs a sanitizer, and one builds and runs on this machine.
    ///
    /// # Errors
    ///
    /// If this machine cannot build at all.
    pub fn can_be_sanitized(&self) -> anyhow::Result<bool> {
        let Some(sanitizer) = &self.language.sanitizer else { return Ok(false) };
        let sample = Self {
            source: self.source.with(sanitizer.sample.to_owned()),
            companions: Vec::new(),
            settings: Settings { is_guarded: self.settings.is_guarded, ..Settings::default() },
            ..self.clone()
        };
        let mut recipe = sample.recipe(true)?;
        recipe.builds.truncate(1);
        let (sample, _) = match sample.built(&recipe, true) {
            Err(error) if error.is::<CompileError>() => return Ok(false),
            built => built?,
        };
        match tool::capture(self.language, &sample.run[0], &sample.run[1..], None) {
            Err(error) if error.is::<Interrupted>() => Err(error),
            ran => Ok(ran.is_ok_and(|(works, _)| works)),
        }
    }

    /// Builds it, together with any source beside it that defines what its compiler misses.
    ///
    /// # Errors
    ///
    /// A [`CompileError`] if the source is to blame, and any other if this machine is.
    pub fn build(&self, is_sanitized: bool) -> anyhow::Result<Program> {
        let alone = self.built(&self.recipe(is_sanitized)?, is_sanitized);
        let complaint = alone.as_ref().err().and_then(|error| error.downcast_ref());
        let built = match complaint.and_then(|CompileError(words)| self.with_siblings(words)) {
            Some(whole) => whole.built(&whole.recipe(is_sanitized)?, is_sanitized),
            None => alone,
        };
        built.map(|(program, _)| program)
    }

    fn translated(
        mut self,
        Translation { target, extensions, read }: Translation,
    ) -> anyhow::Result<Self> {
        let (tool, version) = tool::locate(target)?;
        let recipe = self.recipe(false)?;
        let (_, built) = self.built(&recipe, false)?;
        let mut own_name = recipe.files[0].0.to_owned();
        let others = self.companions.iter_mut().map(|file| (&mut file.name, &mut file.source));
        for (name, source) in others.chain([(&mut own_name, &mut self.source)]) {
            if let Some(stem) = name.strip_suffix(extensions.0) {
                *name = stem.to_owned() + extensions.1;
                source.text = read(&built.join(name))?;
            }
        }
        Ok(Self { language: target, tool, version, ..self })
    }

    /// None unless the complaint names something that a source beside it defines.
    fn with_siblings(&self, complaint: &str) -> Option<Self> {
        let (files, names) =
            self.language.siblings?.gather(&self.source, &self.companions, &self.path);
        names.iter().find(|name| regex(&format!(r"(\b|_){name}\b")).is_match(complaint))?;
        let mut whole = self.clone();
        for mut file in files {
            if let Some(imports) = self.language.imports {
                let (source, mut headers) = imports.gather(file.source, &file.path, |_| false);
                headers.retain(|new| whole.companions.iter().all(|known| known.name != new.name));
                whole.companions.extend(headers);
                file.source = source;
            }
            whole.siblings.push(format!("./{}", file.name));
            whole.companions.push(file);
        }
        Some(whole)
    }

    pub(super) fn recipe(&self, is_sanitized: bool) -> anyhow::Result<Recipe> {
        let Self { tool, partner, version, settings, siblings, .. } = self;
        (self.language.recipe)(Job {
            source: self.source.clone(),
            folder: &self.path.with_file_name(""),
            siblings,
            companions: &self.companions,
            tool,
            partner,
            version,
            function: settings.function.as_ref(),
            settings,
            is_sanitized,
            is_edited: self.is_edited,
        })
    }

    /// Also returns the folder of the build.
    pub(super) fn built(
        &self,
        recipe: &Recipe,
        is_sanitized: bool,
    ) -> anyhow::Result<(Program, PathBuf)> {
        let mut program = self.unbuilt(recipe, is_sanitized);
        let Self { version, settings, language, cache, .. } = self;
        let key = format!("{version}{recipe:?}{:?}{:?}", program.setup.companions, self.headers());
        let build = Build { language, program: &program, recipe, cache };
        let built = cache.build(&key, |folder| build.fill(folder))?;
        program.hold = crate::cache::hold(&built);
        let (attempt, log) = Build::record(&built)?;
        program.fingerprint = digest(format!("{key}{settings:?}").as_bytes());
        program.leniencies.extend(
            recipe.fallback.clone().filter(|(first, _)| attempt >= *first).map(|(_, it)| it),
        );
        program.run = placed(&recipe.run, BUILT, &built);
        program.warm =
            recipe.warm.as_ref().map(|(origin, words)| (*origin, placed(words, BUILT, &built)));
        if let Some(pattern) = recipe.useful_warnings.map(regex) {
            let warnings = pattern.find_iter(&log).take(5);
            program.compiler_warnings = warnings
                .map(|warning| {
                    program.in_users_terms(&warning.as_str().replacen(" warning:", "", 1), &built)
                })
                .collect();
        }
        Ok((program, built))
    }

    fn unbuilt(&self, recipe: &Recipe, is_sanitized: bool) -> Program {
        let Self { language, settings, source, companions, .. } = self;
        let (kind, input_files) = match settings.function {
            Some(_) => (Kind::Function, InputFiles::default()),
            None => (Kind::Stdin, InputFiles::of(source)),
        };
        let fixed = language.environment.iter().map(|&(name, value)| (name, value.into()));
        let copy = |file: &Companion| (file.name.clone(), file.source.text.clone());
        let names = companions.iter().filter_map(|file| file.path.file_name());
        let names = names.map(|name| Leniency::Companion(name.display().to_string()));
        Program {
            language: Some(language),
            setup: Setup {
                kind,
                files: recipe.files.clone(),
                companions: companions.iter().map(copy).collect(),
                environment: fixed.chain(recipe.environment.clone()).collect(),
                seed_variable: language.seed_variable,
                is_guarded: settings.is_guarded,
            },
            input_files,
            silent_refusal: refusal::in_source(source),
            version: self.version.clone(),
            site: settings.site,
            shown_name: self.shown_name.clone(),
            lines: source.text.lines().count(),
            leniencies: self
                .invisible
                .iter()
                .cloned()
                .chain(names)
                .chain(recipe.leniencies.clone())
                .collect(),
            function: settings.function.as_ref().map(|signature| signature.name.clone()),
            is_sanitized,
            ..Program::default()
        }
    }

    /// What shows that a header in one of the caller's folders has changed.
    fn headers(&self) -> Vec<String> {
        let entries = self.settings.includes.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut facts: Vec<_> = entries
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|end| end == "h" || end == "hpp"))
            .filter_map(|path| Some(format!("{path:?} {:?}", path.metadata().ok()?.modified())))
            .collect();
        facts.sort();
        facts
    }
}
