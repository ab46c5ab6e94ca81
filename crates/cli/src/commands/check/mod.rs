//! `gridjudge check`.

mod args;
#[cfg(test)]
mod mutants;
mod progress;
mod replay;
mod verdict;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::num::NonZero;
use std::path::Path;
use std::process::ExitCode;
use std::thread;

use anyhow::bail;

use super::{input, is_closed_pipe, note, output};
use crate::findings::{Part, Warning};
use crate::judge::Options;
use crate::problems::{Flags, Problem, Task};
use crate::report::Report;
use crate::run::{Cache, Supervisor};
pub(super) use args::Args;
use replay::Replay;

impl Task for Args {
    type Output = anyhow::Result<ExitCode>;

    fn run<P: Problem>(&self) -> Self::Output {
        let flags = Flags { rewarp: self.rewarp, ..Flags::default() }.checked::<P>()?;
        self.html.as_deref().map(output::check_picture).transpose()?;
        let mut options = Options {
            readings: P::readings(&flags),
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000),
            budget: self.budget,
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            first: self.case.iter().map(|path| given::<P>(path)).collect::<Result<_, _>>()?,
            workers: thread::available_parallelism().map_or(1, NonZero::get),
        };
        options.first.extend(self.replay.as_deref().map(replay::from_word::<P>).transpose()?);
        let _supervisor = Supervisor::start()?;
        let report = check(self, options)?;

        let printed = match self.json {
            true => writeln!(io::stdout(), "{}", report.json()?),
            false => write!(anstream::stdout(), "{}", report.text(output::space().width)),
        };
        // The verdict stands, whether or not anyone is still reading.
        printed.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
        save(self, &report)?;
        Ok(if report.is_pass() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

/// Builds and judges one solution.
fn check<P: Problem>(args: &Args, mut options: Options<P>) -> anyhow::Result<Report> {
    let mut warnings = Vec::new();
    let quoted = |error: anyhow::Error| Warning::Quoted(format!("{error:#}"));
    let kept = (!args.no_cache).then(Cache::open).and_then(|opened| {
        opened.map_err(|error| warnings.push(Warning::CacheUnusable(error.to_string()))).ok()
    });
    let given = options.first.len();
    let replay =
        kept.as_ref().map(|cache| Replay::of(cache, P::NAME, &args.identity())).transpose()?;
    let replay = replay.filter(|replay| {
        let loaded = replay.load::<P>().map_err(|error| warnings.push(quoted(error)));
        loaded.map(|cases| options.first.extend((!cases.is_empty()).then_some(cases))).is_ok()
    });
    let cache = kept.map_or_else(Cache::temporary, Ok)?;

    let source = args.source.as_ref().map(|path| path.display().to_string());
    let repeat = |replay| args.repeat_command(options.seed, replay);
    let mut report = match verdict::find(args, &options, &cache)? {
        Err(rejection) => {
            Report::of_compile_error::<P>(source, options.seed, repeat(None)?, rejection)
        }
        Ok(findings) => {
            if let (Some(failure), Some(replay)) = (&findings.failure, &replay) {
                warnings.extend(replay.save::<P>(&failure.cases).err().map(quoted));
            }
            // Another run may have no cache, or get less far within the budget.
            let unsure = findings.failure.as_ref().filter(|failure| match failure.found_in {
                Part::Given(index) => index >= given,
                Part::Core => false,
                Part::Extra => true,
            });
            let repeat = repeat(unsure.map(|failure| replay::to_word::<P>(&failure.cases)))?;
            Report::new(source, options.seed, repeat, findings)
        }
    };
    report.warnings.extend(warnings);
    Ok(report)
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

fn save(args: &Args, report: &Report) -> anyhow::Result<()> {
    let Some(found) = report.counterexample() else {
        if args.out.is_some() || args.html.is_some() {
            note("there is no counterexample, so no file was written");
        }
        return Ok(());
    };
    if let Some(folder) = &args.out {
        output::counterexample(folder, [&found.input, &found.expected])?;
    }
    if let Some(path) = &args.html {
        output::picture(path, &report.page(found)?)?;
    }
    Ok(())
}
