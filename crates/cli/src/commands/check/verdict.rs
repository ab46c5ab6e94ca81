//! Builds a solution as its judge would, judges it, and looks for what only we would let pass.

use std::path::Path;
use std::time::{Duration, Instant};

use super::{Args, progress};
use crate::commands::input;
use crate::findings::{Diagnosis, Failure, Fault, Findings, Leniency, Rejection, Warning};
use crate::judge::{self, Clock, Options};
use crate::problems::Problem;
use gridjudge_run::{Cache, CompileError, Language, Program, Settings, Site, Solution};

pub(super) fn find<P: Problem>(
    args: &Args,
    source: Option<&Path>,
    options: &Options<P>,
    cache: &Cache,
) -> anyhow::Result<Result<Findings<P>, Rejection>> {
    let (bar, clock) = (progress::Bar::new(options.budget, source), Stopwatch(Instant::now()));
    let judge =
        |program: &Program| judge::judge(program, &clock, options, &|stage| bar.show(stage));
    let Some(path) = source else { return judge(&Program::command(&args.command)?).map(Ok) };

    let text = input::source(path)?;
    let language = args.lang.or_else(|| Language::decide(path, &text));
    let language = language.ok_or_else(|| Language::unknown(path, P::NAME))?;
    let site = match (P::SIGNATURE, P::LIMITS) {
        (Some(_), _) => Site::LeetCode,
        (None, Some(_)) => Site::Baekjoon,
        (None, None) => Site::Other,
    };
    let function = P::SIGNATURE.map(|signature| signature());
    let settings =
        Settings { function, site, memory_limit: args.memory_limit, ..Settings::default() };
    let solution = Solution::new(path, &text, language, &settings, cache);
    let listing = text.replace("\r\n", "\n").replace('\r', "\n");
    Ok(match solution.and_then(|solution| examine(&solution, &clock, options, judge)) {
        Ok(findings) => Ok(Findings { listing: Some(listing), ..findings }),
        Err(error) => {
            let CompileError(message) = error.downcast()?;
            let line = language.refused_line(&path.display().to_string(), &listing, &message);
            Err(Rejection { message, line, listing })
        }
    })
}

/// The error is a [`CompileError`] if the source is to blame.
fn examine<P: Problem>(
    solution: &Solution<'_>,
    clock: &Stopwatch,
    options: &Options<P>,
    judge: impl Fn(&Program) -> anyhow::Result<Findings<P>>,
) -> anyhow::Result<Findings<P>> {
    // LeetCode runs functions under a sanitizer, and the judges of programs use none.
    let can_be_sanitized = solution.can_be_sanitized()?;
    let is_sanitized = can_be_sanitized && P::SIGNATURE.is_some();
    let program = solution.build(is_sanitized)?;
    let mut findings = judge(&program)?;

    if solution.needs_sanitizer() && !is_sanitized {
        let warning = match can_be_sanitized {
            true => sanitize(solution, clock, options, &findings)?,
            false => Some(Warning::NoSanitizer),
        };
        // A stray write looks just like state that is kept.
        if let (Some(failure), Some(_)) = (&mut findings.failure, &warning) {
            failure.diagnosis.take_if(|cause| *cause == Diagnosis::StateKeptBetweenCases);
        }
        findings.warnings.extend(warning);
    }
    if let Some(failure) = &mut findings.failure {
        let can_be_built = can_be_sanitized || !solution.needs_sanitizer();
        look_closer(solution, options, failure, can_be_built && !is_sanitized)?;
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

/// Adds the evidence that needs a build of its own.
fn look_closer<P: Problem>(
    solution: &Solution<'_>,
    options: &Options<P>,
    failure: &mut Failure<P>,
    has_build_with_lines: bool,
) -> anyhow::Result<()> {
    let is_fatal = matches!(
        failure.fault,
        Fault::Crash(_) | Fault::Timeout | Fault::MemoryLimit | Fault::OutputLimit
    );
    if is_fatal && has_build_with_lines && failure.evidence.line.is_none() {
        match solution.build(true) {
            Err(error) if error.is::<CompileError>() => {}
            program => judge::locate(&program?, options, failure)?,
        }
    }
    let has_order = matches!(failure.fault, Fault::WrongAnswer | Fault::Crash(_));
    if P::MARKS_CELLS
        && has_order
        && !failure.varies
        && let Some(program) = solution.build_marked()?
    {
        judge::recover_order(&program, options, failure)?;
    }
    Ok(())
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
