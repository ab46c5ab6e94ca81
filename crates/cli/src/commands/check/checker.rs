//! Checks one solution at a time, with what the command line and the cache hold for all of them.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::{Duration, Instant};

use gridjudge_run::{CompileError, Language, Leniency, Program, Settings, Site, Solution, digest};

use super::args::Args;
use super::progress::Bar;
use super::repeat::{self, Given};
use super::replay::{self, Replay};
use crate::definition::Definition;
use crate::explain::{self, Audience, Build, Examined};
use crate::function;
use crate::judge::{Case, Clock, Limits, Options, Part, Tester, Watcher};
use crate::parallel;
use crate::report::{Rejection, Report, Subject, Warning};
use crate::workshop::{self, Workshop};

pub(super) struct Checker<'a> {
    pub(super) args: &'a Args,
    pub(super) definition: &'a Definition,
    pub(super) workshop: &'a Workshop,
    options: Options,
}

pub(super) struct Checked {
    pub(super) report: Report,
    pub(super) counterexample: Option<Vec<Case>>,
    /// Whether Ctrl-C cut its shrinking short.
    pub(super) is_hurried: bool,
}

/// What became of a program, and what there is to say beside that.
type Outcome = (Result<Examined, Rejection>, Vec<Warning>);

/// Gets a failure's report before its cause is known.
pub(super) type Preview<'a> = &'a dyn Fn(&Report);

pub(crate) struct Stopwatch(pub(crate) Instant);

impl<'a> Checker<'a> {
    pub(super) fn new(
        args: &'a Args,
        definition: &'a Definition,
        workshop: &'a Workshop,
        seed: Option<u64>,
    ) -> anyhow::Result<Self> {
        let replayed =
            args.replay.as_deref().map(|word| replay::from_word(&*definition.domain, word));
        let options = Options {
            seed: seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000),
            budget: args.budget(),
            time_limit: args.time_limit,
            memory_limit: args.memory_limit,
            first: definition.given.iter().cloned().chain(replayed.transpose()?).collect(),
            has_core: true,
            workers: parallel::workers(),
        };
        Ok(Self { args, definition, workshop, options })
    }

    pub(super) fn seed(&self) -> u64 {
        self.options.seed
    }

    /// All that can change a verdict, apart from the solution and its tools.
    pub(super) fn fingerprint(&self) -> String {
        let Options { seed, budget, time_limit, memory_limit, first, has_core: _, workers: _ } =
            &self.options;
        let texts = |cases: &Vec<Case>| {
            Vec::from_iter(cases.iter().map(|case| digest(case.text.as_bytes())))
        };
        let first: Vec<_> = first.iter().map(texts).collect();
        let problem = (&self.args.problem, &self.definition.fingerprint);
        let all =
            (problem, seed, budget, time_limit, memory_limit, first, self.args.lang.is_some());
        digest(format!("{all:?}").as_bytes())
    }

    /// The whole check of a source, or else of the command. `last` is what it last failed on.
    pub(super) fn check(
        &self,
        source: Option<&Path>,
        last: Option<&Vec<Case>>,
        preview: Preview<'_>,
    ) -> anyhow::Result<Checked> {
        let mut options = self.options.clone();
        options.first.extend(last.cloned());
        self.judge(source, options, preview)
    }

    /// Tries further counterexamples on a source that has passed its own check.
    pub(super) fn try_on(&self, source: &Path, more: &[Vec<Case>]) -> anyhow::Result<Checked> {
        let options = Options { has_core: false, first: more.to_vec(), ..self.options.core_only() };
        self.judge(Some(source), options, &|_| {})
    }

    fn judge(
        &self,
        source: Option<&Path>,
        mut options: Options,
        preview: Preview<'_>,
    ) -> anyhow::Result<Checked> {
        let Self { args, definition, workshop, .. } = *self;
        let mut warnings = Vec::from_iter(workshop.cache_error.clone().map(Warning::Cache));
        let quoted = |error: anyhow::Error| Warning::Cache(format!("{error:#}"));
        let replay = workshop
            .is_kept
            .then(|| Replay::of(&workshop.cache, &definition.key, &args.identity(source)));
        let replay = replay.transpose()?.filter(|replay| {
            let loaded =
                replay.load(&*definition.domain).map_err(|error| warnings.push(quoted(error)));
            loaded.map(|cases| options.first.extend((!cases.is_empty()).then_some(cases))).is_ok()
        });

        let bar = Bar::new(options.budget, source);
        let mut subject = Subject { seed: options.seed, ..Subject::default() };
        let (examined, remarks) = match source {
            Some(path) => self.examine_source(path, &mut subject, &options, &bar, preview)?,
            None => (Ok(self.examine_command(&options, &|stage| bar.show(stage))?), Vec::new()),
        };
        let failure = examined.as_ref().ok().and_then(|examined| examined.failure.as_ref());
        let (counterexample, found_in) =
            failure.map(|(failure, _)| (failure.cases.clone(), failure.found_in)).unzip();
        let is_hurried = failure.is_some_and(|(failure, _)| failure.is_hurried);
        let mut report = match examined {
            Ok(examined) => Report::new(definition, subject, examined),
            Err(rejection) => Report::rejected(definition, subject, rejection),
        };
        if let (Some(cases), Some(replay)) = (&counterexample, &replay) {
            warnings.extend(replay.save(cases).err().map(quoted));
        }
        if let Some(found) =
            report.counterexample_mut().filter(|found| found.is_long() && workshop.is_kept)
        {
            found.saved = replay::save_input(&workshop.cache, &found.input)
                .map_err(|error| warnings.push(quoted(error)))
                .ok();
        }
        // Another run may have no cache, or get less far within the budget.
        let is_unsure = match found_in {
            Some(Part::Given(index)) => !options.has_core || index >= self.options.first.len(),
            Some(Part::Extra) => true,
            // How far the core suite of a problem of the user's goes depends on its reference's speed.
            Some(Part::Core) => definition.tutor.is_none(),
            None => false,
        };
        let saved = report.counterexample().and_then(|found| found.saved.clone());
        let given = counterexample.as_ref().filter(|_| is_unsure).and_then(|cases| match saved {
            Some(path) => Some(Given::File(path)),
            None => replay::to_word(cases).map(Given::Word),
        });
        report.repeat = repeat::command(args, source, options.seed, given)?;
        report.warnings.extend(remarks.into_iter().chain(warnings));
        Ok(Checked { report, counterexample, is_hurried })
    }

    fn examine_command(&self, options: &Options, watcher: Watcher<'_>) -> anyhow::Result<Examined> {
        let (program, problem) = (Program::command(&self.args.command)?, self.definition.problem());
        let limits = Limits::new(&program, problem, options)?;
        let tester = Tester::new(&program, problem, options, &limits);
        let clock = Stopwatch(Instant::now());
        explain::examine(tester, self.definition.tutor.as_deref(), &|| Ok(None), &clock, watcher)
    }

    fn examine_source(
        &self,
        path: &Path,
        subject: &mut Subject,
        options: &Options,
        bar: &Bar,
        preview: Preview<'_>,
    ) -> anyhow::Result<Outcome> {
        let Self { args, definition, workshop, .. } = *self;
        let (name, text) = (path.display().to_string(), workshop::source(path)?);
        let language = args.lang.or_else(|| Language::decide(path, &text));
        let language = language.ok_or_else(|| Language::unknown(path, &definition.name))?;
        let listing = text.replace("\r\n", "\n").replace('\r', "\n");
        let settings = Settings {
            function: definition.signature.clone(),
            site: definition.site,
            memory_limit: args.memory_limit,
            is_guarded: workshop.is_guarded,
            ..Settings::default()
        };
        // A built-in signature is the judge's own, and a described one may be what is wrong.
        let described = definition.signature.as_ref().filter(|_| definition.tutor.is_none());
        let disagreement = described.and_then(|signature| function::disagreement(path, signature));
        let on_failure = |examined: &Examined| {
            let report = Report::new(definition, Subject::default(), examined.clone());
            // A long input has yet to be saved.
            if disagreement.is_none() && report.counterexample().is_some_and(|it| !it.is_long()) {
                bar.suspend(|| preview(&report));
            }
        };
        let audience = Audience {
            watcher: &|stage| bar.show(stage),
            on_failure: &on_failure,
            // A table has no room for them, unless it comes with reports.
            wants_suspicious: !args.is_table() || args.json || args.report.is_some(),
        };
        let built =
            Solution::new(path, &text, language, &settings, &workshop.cache).and_then(|solution| {
                let build = (&solution, definition.site == Site::LeetCode);
                let problem = (definition.problem(), definition.tutor.as_deref());
                explain::examine_source(
                    build,
                    problem,
                    options,
                    &Stopwatch(Instant::now()),
                    audience,
                )
            });
        let (examined, mut warnings) = match built {
            Ok((examined, build)) => {
                let warnings = self.warnings(&examined, build)?;
                (Ok(examined), warnings)
            }
            Err(error) => {
                let CompileError(message) = error.downcast()?;
                (
                    Err(Rejection {
                        line: language.refused_line(&name, &listing, &message),
                        message,
                    }),
                    Vec::new(),
                )
            }
        };
        let errors = match &examined {
            Ok(examined) => examined.failure.as_ref().map_or("", |(failure, _)| &failure.stderr),
            Err(rejection) => &rejection.message,
        };
        if let Some(disagreement) = disagreement {
            // A function that has answered a call can be called, whatever its source seems to say.
            let has_answered = examined.as_ref().is_ok_and(|Examined { findings, failure }| {
                findings.coverage.total() > 0
                    || failure.as_ref().is_some_and(|(failure, _)| failure.answer().is_some())
            });
            anyhow::ensure!(has_answered, disagreement);
            // In C, which arguments are sizes is told only by their names.
            warnings.extend((language.name() != "c").then_some(Warning::Quoted(disagreement)));
        }
        let other = language.hint(errors).filter(|_| args.lang.is_none());
        warnings.extend(
            other.map(|other| Warning::OtherLanguage { title: other.title, flag: other.name() }),
        );
        subject.dialect = language.has_dialects().then_some(language.title);
        (subject.source, subject.listing, subject.language) =
            (Some(name), Some(listing), Some(language.title));
        Ok((examined, warnings))
    }

    /// What only we would let pass.
    fn warnings(&self, examined: &Examined, build: Build) -> anyhow::Result<Vec<Warning>> {
        let Build { program, undefined, lacks_sanitizer } = build;
        let mut leniencies = program.leniencies.clone();
        // Only this judge is known to insist on a class's name.
        leniencies.retain(|leniency| {
            self.definition.site == Site::Baekjoon || !matches!(leniency, Leniency::MainClass(_))
        });
        if examined.failure.is_none() {
            for case in self.definition.problem().small_cases(1)? {
                leniencies.extend(program.needed_files(case.text.as_bytes())?);
            }
        }
        let sanitizer =
            undefined.map(Warning::Undefined).or(lacks_sanitizer.then_some(Warning::NoSanitizer));
        let compiler = program.compiler_warnings.iter().cloned().map(Warning::Quoted);
        Ok(sanitizer
            .into_iter()
            .chain(leniencies.into_iter().map(Warning::Lenient))
            .chain(compiler)
            .collect())
    }
}

impl Clock for Stopwatch {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }
}
