//! `gridjudge check`.

mod args;
mod progress;
mod replay;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::num::NonZero;
use std::path::Path;
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::bail;

use super::{input, is_closed_pipe, note, output};
use crate::findings::Warning;
use crate::judge::{self, Clock, Options};
use crate::problems::{Flags, Problem, Task};
use crate::report::Report;
use crate::run::{self, Cache, CompileError, Language, Program};
pub(super) use args::Args;
use replay::Replay;

impl Task for Args {
    type Output = anyhow::Result<ExitCode>;

    fn run<P: Problem>(&self) -> Self::Output {
        let flags = Flags { rewarp: self.rewarp, ..Flags::default() }.checked::<P>()?;
        self.html.as_deref().map(output::check_picture).transpose()?;
        let options = Options {
            readings: P::readings(&flags),
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000),
            budget: self.budget,
            time_limit: self.time_limit,
            first: self.case.iter().map(|path| given::<P>(path)).collect::<Result<_, _>>()?,
            workers: thread::available_parallelism().map_or(1, NonZero::get),
        };
        run::prepare_to_supervise()?;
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
    let replay =
        kept.as_ref().map(|cache| Replay::of(cache, P::NAME, &args.identity())).transpose()?;
    let replay = replay.filter(|replay| {
        let loaded = replay.load::<P>().map_err(|error| warnings.push(quoted(error)));
        loaded.map(|cases| options.first.extend((!cases.is_empty()).then_some(cases))).is_ok()
    });
    let cache = kept.map_or_else(Cache::temporary, Ok)?;

    let (seed, repeat) = (options.seed, args.repeat_command(options.seed)?);
    let bar = progress::Bar::new(args.budget);
    let program = match &args.source {
        Some(path) => {
            let language = args.lang.map_or_else(|| Language::of(path), Ok)?;
            Program::build(path, &input::source(path)?, language, P::SIGNATURE, &cache)
        }
        None => Program::command(&args.command),
    };
    let mut report = match program.map_err(anyhow::Error::downcast::<CompileError>) {
        Err(error) => Report::of_compile_error::<P>(seed, repeat, &error?.0),
        Ok(program) => {
            let clock = Stopwatch(Instant::now());
            let findings = judge::judge(&program, &clock, &options, &|stage| bar.show(stage))?;
            if let (Some(failure), Some(replay)) = (&findings.failure, &replay) {
                warnings.extend(replay.save::<P>(&failure.cases).err().map(quoted));
            }
            warnings.extend(program.compiler_warnings.into_iter().map(Warning::Quoted));
            Report::new(seed, repeat, findings)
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

struct Stopwatch(Instant);

impl Clock for Stopwatch {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn pause(&self) {
        thread::sleep(Duration::from_millis(1));
    }
}
