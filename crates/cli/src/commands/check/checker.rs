//! Checks one solution at a time, with what the command line and the cache hold for all of them.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::bail;

use super::replay::{self, Replay};
use super::{Args, repeat, verdict};
use crate::commands::input;
use crate::findings::{Part, Warning};
use crate::judge::Options;
use crate::problems::{Flags, Problem};
use crate::report::Report;
use gridjudge_run::{Cache, Supervisor};

pub(super) struct Checker<'a, P: Problem> {
    args: &'a Args,
    options: Options<P>,
    cache: Cache,
    /// Whether the cache outlives this run.
    is_kept: bool,
    cache_warning: Option<Warning>,
    /// Last, since its folder holds a temporary cache.
    pub(super) supervisor: Supervisor,
}

pub(super) struct Checked<P: Problem> {
    pub(super) report: Report,
    pub(super) counterexample: Option<Vec<P::Case>>,
}

impl<'a, P: Problem> Checker<'a, P> {
    pub(super) fn new(args: &'a Args) -> anyhow::Result<Self> {
        let flags = Flags { rewarp: args.rewarp, ..Flags::default() }.checked::<P>()?;
        let mut options = Options {
            readings: P::readings(&flags),
            seed: args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000),
            budget: args.budget(),
            time_limit: args.time_limit,
            memory_limit: args.memory_limit,
            first: args.case.iter().map(|path| given::<P>(path)).collect::<Result<_, _>>()?,
            has_core: true,
            workers: thread::available_parallelism().map_or(1, NonZero::get),
        };
        options.first.extend(args.replay.as_deref().map(replay::from_word::<P>).transpose()?);
        let supervisor = Supervisor::start()?;
        let (kept, cache_warning) = match (!args.no_cache).then(Cache::open).transpose() {
            Ok(kept) => (kept, None),
            Err(error) => (None, Some(Warning::CacheUnusable(error.to_string()))),
        };
        let is_kept = kept.is_some();
        let cache = kept.map_or_else(Cache::temporary, Ok)?;
        Ok(Self { args, options, cache, is_kept, cache_warning, supervisor })
    }

    /// The whole check of a source, or else of the command. `last` is what it last failed on.
    pub(super) fn check(
        &self,
        source: Option<&Path>,
        last: Option<&Vec<P::Case>>,
    ) -> anyhow::Result<Checked<P>> {
        let mut options = self.options.clone();
        options.first.extend(last.cloned());
        self.judge(source, options)
    }

    /// Tries further counterexamples on a source that has passed its own check.
    pub(super) fn try_on(
        &self,
        source: &Path,
        more: &[Vec<P::Case>],
    ) -> anyhow::Result<Checked<P>> {
        let mut options =
            Options { has_core: false, budget: Duration::ZERO, ..self.options.clone() };
        options.first.extend_from_slice(more);
        self.judge(Some(source), options)
    }

    fn judge(&self, source: Option<&Path>, mut options: Options<P>) -> anyhow::Result<Checked<P>> {
        let Self { args, cache, .. } = self;
        let mut warnings = Vec::from_iter(self.cache_warning.clone());
        let quoted = |error: anyhow::Error| Warning::Quoted(format!("{error:#}"));
        let replay = self.is_kept.then(|| Replay::of(cache, P::NAME, &args.identity(source)));
        let replay = replay.transpose()?.filter(|replay| {
            let loaded = replay.load::<P>().map_err(|error| warnings.push(quoted(error)));
            loaded.map(|cases| options.first.extend((!cases.is_empty()).then_some(cases))).is_ok()
        });

        let name = source.map(|path| path.display().to_string());
        let repeat = |replay| repeat::command(args, source, options.seed, replay);
        let (mut report, counterexample) = match verdict::find(args, source, &options, cache)? {
            Err(rejection) => {
                (Report::of_compile_error::<P>(name, options.seed, repeat(None)?, rejection), None)
            }
            Ok(findings) => {
                let failure = findings.failure.as_ref();
                if let (Some(failure), Some(replay)) = (failure, &replay) {
                    warnings.extend(replay.save::<P>(&failure.cases).err().map(quoted));
                }
                // Another run may have no cache, or get less far within the budget.
                let unsure = failure.filter(|failure| match failure.found_in {
                    Part::Given(index) => index >= self.options.first.len(),
                    Part::Core => false,
                    Part::Extra => true,
                });
                let repeat = repeat(unsure.map(|failure| replay::to_word::<P>(&failure.cases)))?;
                let cases = failure.map(|failure| failure.cases.clone());
                (Report::new(name, options.seed, repeat, findings), cases)
            }
        };
        report.warnings.extend(warnings);
        Ok(Checked { report, counterexample })
    }
}

/// The cases in a `--case` file. One that the judge would never give is refused, since right
/// solutions fail on those.
fn given<P: Problem>(path: &Path) -> anyhow::Result<Vec<P::Case>> {
    input::with(Some(path), |input| {
        let cases = P::read_cases(input)?;
        for (number, case) in (1..).zip(&cases) {
            if let Some(limit) = P::broken_limit(case) {
                bail!("case {number} of {} is outside the judge's limits: {limit}", input.name);
            }
        }
        Ok(cases)
    })
}
