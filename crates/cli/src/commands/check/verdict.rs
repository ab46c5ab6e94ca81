//! Builds a solution as its judge would, judges it, and looks for what only we would let pass.

use std::time::{Duration, Instant};

use super::{Args, progress};
use crate::commands::input;
use crate::findings::{Diagnosis, Fault, Findings, Leniency, Warning};
use crate::judge::{self, Clock, Options};
use crate::problems::Problem;
use crate::run::{Cache, CompileError, Language, Program, Solution};

/// The error is a [`CompileError`] if the source is to blame.
pub(super) fn find<P: Problem>(
    args: &Args,
    options: &Options<P>,
    cache: &Cache,
) -> anyhow::Result<Findings<P>> {
    let (bar, clock) = (progress::Bar::new(args.budget), Stopwatch(Instant::now()));
    let judge =
        |program: &Program| judge::judge(program, &clock, options, &|stage| bar.show(stage));
    let Some(path) = &args.source else { return judge(&Program::command(&args.command)?) };

    let language = args.lang.map_or_else(|| Language::of(path), Ok)?;
    let text = input::source(path)?;
    let solution = Solution::new(path, &text, language, P::SIGNATURE, args.memory_limit, cache)?;
    // LeetCode runs functions under a sanitizer, and the judges of programs use none.
    let can_be_sanitized = solution.can_be_sanitized()?;
    let is_sanitized = can_be_sanitized && P::SIGNATURE.is_some();
    let program = solution.build(is_sanitized)?;
    let mut findings = judge(&program)?;

    if solution.needs_sanitizer() && !is_sanitized {
        let warning = match can_be_sanitized {
            true => sanitize(&solution, &clock, options, &findings)?,
            false => Some(Warning::NoSanitizer),
        };
        // A stray write looks just like state that is kept.
        if let (Some(failure), Some(_)) = (&mut findings.failure, &warning) {
            failure.diagnosis.take_if(|cause| *cause == Diagnosis::StateKeptBetweenCases);
        }
        findings.warnings.extend(warning);
    }
    let mut leniencies = program.leniencies.clone();
    // Only the judge whose limits we know is known to insist on a class's name.
    leniencies
        .retain(|leniency| P::LIMITS.is_some() || !matches!(leniency, Leniency::MainClass(_)));
    if findings.failure.is_none() {
        let (example, _) = P::published().swap_remove(0);
        leniencies.extend(program.needed_files(P::input(&[example]).as_bytes())?);
    }
    findings.warnings.extend(leniencies.into_iter().map(Warning::Lenient));
    findings.warnings.extend(program.compiler_warnings.into_iter().map(Warning::Quoted));
    Ok(findings)
}

fn sanitize<P: Problem>(
    solution: &Solution<'_>,
    clock: &Stopwatch,
    options: &Options<P>,
    findings: &Findings<P>,
) -> anyhow::Result<Option<Warning>> {
    let failure = findings.failure.as_ref();
    let is_explained = failure.is_some_and(|failure| {
        matches!(failure.fault, Fault::Timeout | Fault::MemoryLimit | Fault::OutputLimit)
            || matches!(failure.diagnosis, Some(Diagnosis::Mistake(_) | Diagnosis::DebugOutput))
    });
    if is_explained {
        return Ok(None);
    }
    match solution.build(true) {
        Err(error) if error.is::<CompileError>() => Ok(Some(Warning::NoSanitizer)),
        program => judge::sanitize(&program?, clock, options, failure),
    }
}

struct Stopwatch(Instant);

impl Clock for Stopwatch {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }
}
