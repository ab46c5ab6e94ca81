//! Examines a source: builds it as its judge would, and again with sanitizers to see more.

use std::time::Duration;

use gridjudge_run::{End, Interrupted, Program, Solution, Unset};

use super::evidence;
use super::examine::{Examined, examine};
use super::explanation::{Explanation, Hint, Mistake, Role};
use super::suspicious::Suspect;
use super::tutor::Tutor;
use crate::judge::{
    self, Case, Clock, Failure, Fault, Limits, Options, Outcome, Problem, Tester, Timing, Watcher,
};
use crate::message::note;

/// A build with sanitizers is larger, and must still get as far as its fault.
const SANITIZED_MEMORY: u64 = 2 << 30;
/// It is slower too, so it gets no case above this size.
const MAX_SANITIZED_SIZE: usize = 10_000;
/// Valgrind needs up to a second to start.
const VALGRIND_TIME: Duration = Duration::from_secs(2);

/// What was judged, and what only another build showed.
pub(crate) struct Build {
    pub(crate) program: Program,
    pub(crate) undefined: Option<Undefined>,
    /// Its language needs a sanitizer, and this machine has none that works.
    pub(crate) lacks_sanitizer: bool,
}

/// What a sanitizer found, and on which input. The real judge has none, so it is no failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Undefined {
    pub(crate) finding: String,
    pub(crate) input: String,
}

/// Who follows a check.
#[derive(Clone, Copy)]
pub(crate) struct Audience<'a> {
    pub(crate) watcher: Watcher<'a>,
    /// Gets a failure before other builds look for its cause, which may take seconds.
    pub(crate) on_failure: &'a dyn Fn(&Examined),
    pub(crate) wants_suspicious: bool,
}

/// The error is a `CompileError` if the source is to blame. `is_sanitized` says whether the real
/// judge uses sanitizers.
pub(crate) fn examine_source(
    (solution, is_sanitized): (&Solution<'_>, bool),
    (problem, tutor): (Problem<'_>, Option<&dyn Tutor>),
    options: &Options,
    clock: &dyn Clock,
    audience: Audience<'_>,
) -> anyhow::Result<(Examined, Build)> {
    let can_be_sanitized = solution.can_be_sanitized()?;
    let is_sanitized = is_sanitized && can_be_sanitized;
    let program = solution.build(is_sanitized)?;
    let limits = Limits::new(&program, problem, options)?;
    let tester = Tester::new(&program, problem, options, &limits);
    let mut examined =
        examine(tester, tutor, &|| solution.build_marked(), clock, audience.watcher)?;

    let mut lacks_sanitizer = solution.needs_sanitizer() && !can_be_sanitized;
    let may_sanitize = can_be_sanitized && !is_sanitized;
    let mut undefined = None;
    if examined.failure.is_some() {
        (audience.on_failure)(&examined);
    }
    match &mut examined.failure {
        None if may_sanitize => match solution.build_sanitized()? {
            Some(closer) => {
                undefined = search_sanitized(Tester { runner: &closer, ..tester }, clock)?;
            }
            None => lacks_sanitizer = true,
        },
        Some((failure, explanation)) if !failure.is_hurried => {
            let tester = Tester { seed: failure.seed, ..tester };
            let may_rebuild = !is_sanitized && !lacks_sanitizer;
            let looked =
                look_closer(tester, solution, may_rebuild, failure, explanation).and_then(|()| {
                    let suspect =
                        Suspect::of(failure, explanation).filter(|_| audience.wants_suspicious);
                    let lines = suspect.map(|suspect| suspect.lines(solution, problem, options));
                    explanation.suspicious = lines.transpose()?.unwrap_or_default();
                    Ok(())
                });
            // The verdict stands, whatever becomes of the search for its cause.
            match looked {
                Err(error) if error.is::<Interrupted>() => failure.is_hurried = true,
                Err(error) => note(format_args!("the search for the cause ended early: {error:#}")),
                Ok(()) => {}
            }
        }
        _ => {}
    }
    Ok((examined, Build { program, undefined, lacks_sanitizer }))
}

/// `may_rebuild` says whether a build with sanitizers, or with lines, would be a new one.
fn look_closer(
    tester: Tester<'_>,
    solution: &Solution<'_>,
    may_rebuild: bool,
    failure: &mut Failure,
    explanation: &mut Explanation,
) -> anyhow::Result<()> {
    let wants_sanitizer = solution.needs_sanitizer() && is_unexplained(failure, explanation);
    let wants_line = is_fatal(failure) && explanation.line.is_none();
    if may_rebuild
        && (wants_sanitizer || wants_line)
        && let Some(closer) = solution.build_sanitized()?
    {
        let tester = Tester { runner: &closer, ..tester };
        if wants_sanitizer {
            rerun_sanitized(tester, failure, explanation)?;
        }
        if wants_line && explanation.line.is_none() {
            locate(tester, failure, explanation)?;
        }
    }
    if is_unexplained(failure, explanation)
        && explanation.hints.is_empty()
        && failure.fault.sanitizer_finding().is_none()
        && failure.cases.iter().all(Case::is_small)
        && let Some(closer) = solution.build_for_valgrind()?
    {
        find_unset(tester, &closer, failure, explanation)?;
    }
    if let Some((line, Role::Crashed | Role::Stopped)) = explanation.line
        && let Some(noting) = solution.build_noting(line)?
    {
        evidence::add_noted(Tester { runner: &noting, ..tester }, failure, explanation)?;
    }
    Ok(())
}

fn is_fatal(failure: &Failure) -> bool {
    matches!(
        failure.fault,
        Fault::Crash(_) | Fault::Timeout | Fault::MemoryLimit | Fault::OutputLimit
    )
}

/// Whether another build is worth its time.
fn is_unexplained(failure: &Failure, explanation: &Explanation) -> bool {
    let is_explained = (explanation.mistake.as_ref())
        .is_some_and(|mistake| !mistake.is_symptom() || *mistake == Mistake::DEBUG_OUTPUT);
    let is_slow = failure.fault == Fault::Timeout && !failure.case().is_small();
    (!is_explained || is_fatal(failure)) && !is_slow
}

fn sanitized_options(tester: Tester<'_>) -> Options {
    let (memory_limit, time_limit) = (Some(SANITIZED_MEMORY), None);
    Options { memory_limit, time_limit, has_core: false, ..tester.options.core_only() }
}

/// Gives the core suite to a build with sanitizers.
fn search_sanitized(tester: Tester<'_>, clock: &dyn Clock) -> anyhow::Result<Option<Undefined>> {
    let mut options = sanitized_options(tester);
    if tester.options.has_core {
        let draws = tester.problem.domain.core().map_while(Result::ok).map(|draw| draw.cases);
        let cases = draws.take_while(|cases| cases[0].size <= MAX_SANITIZED_SIZE).flatten();
        let cases: Vec<_> = cases.collect();
        options.first.extend(cases.chunks(tester.capacity()).map(<[_]>::to_vec));
    }
    let limits = Limits::new(tester.runner, tester.problem, &options)?;
    let tester = Tester { options: &options, limits: &limits, ..tester };
    let trial = judge::search(tester, clock, &|_| {})?.1.map(|conviction| conviction.trial);
    Ok(trial.and_then(|trial| {
        let (finding, input) =
            (finding(&trial.outcomes)?, tester.problem.protocol.input(&trial.cases));
        Some(Undefined { finding, input })
    }))
}

fn rerun_sanitized(
    tester: Tester<'_>,
    failure: &Failure,
    explanation: &mut Explanation,
) -> anyhow::Result<()> {
    let options = sanitized_options(tester);
    let limits = Limits::new(tester.runner, tester.problem, &options)?;
    let tester = Tester { options: &options, limits: &limits, ..tester };
    let timing = if failure.fault == Fault::Timeout { Timing::AGAIN } else { Timing::Confirm };
    let trial = tester.trial(&failure.cases, timing)?;
    if let Some(finding) = finding(&trial.outcomes) {
        let line = tester.runner.blamed_line(&trial.stderr);
        explanation.line = line.map(|line| (line, Role::Undefined)).or(explanation.line);
        explanation.hints.push(Hint::Undefined(finding));
        // A stray write looks just like state that is kept.
        explanation.mistake.take_if(|mistake| *mistake == Mistake::STATE_KEPT);
    }
    Ok(())
}

fn finding(outcomes: &[Outcome]) -> Option<String> {
    outcomes.iter().find_map(|outcome| outcome.fault()?.sanitizer_finding()).map(str::to_owned)
}

/// Runs the failing cases under Valgrind.
fn find_unset(
    tester: Tester<'_>,
    closer: &Program,
    failure: &Failure,
    explanation: &mut Explanation,
) -> anyhow::Result<()> {
    let options = Options {
        time_limit: Some(VALGRIND_TIME / failure.cases.len() as u32),
        ..sanitized_options(tester)
    };
    let limits = Limits::new(closer, tester.problem, &options)?;
    let tester = Tester { runner: closer, limits: &limits, ..tester };
    let trial = match tester.trial(&failure.cases, Timing::Confirm) {
        Err(error) if error.is::<Interrupted>() => return Err(error),
        // The verdict stands, whether or not Valgrind works here.
        Err(_) => return Ok(()),
        Ok(trial) => trial,
    };
    if let Some(Unset { used_at, made_at }) = closer.unset_value(&trial.stderr) {
        explanation.line = used_at.map(|line| (line, Role::Undefined)).or(explanation.line);
        explanation.hints.push(Hint::UnsetValue { made_at });
    }
    Ok(())
}

/// Finds the line of a crash or a hang, in a build that knows its lines.
fn locate(
    tester: Tester<'_>,
    failure: &mut Failure,
    explanation: &mut Explanation,
) -> anyhow::Result<()> {
    let is_crash = matches!(failure.fault, Fault::Crash(_));
    let memory_limit = Some(if is_crash { SANITIZED_MEMORY } else { tester.limits.memory });
    let options = Options { memory_limit, ..tester.options.clone() };
    let limits = Limits::new(tester.runner, tester.problem, &options)?;
    let tester = Tester { limits: &limits, seed: failure.seed, ..tester };
    let (seen, _) = match is_crash {
        true => tester.observe(&failure.cases, Timing::Confirm)?,
        false => evidence::observe(tester, failure)?,
    };
    explanation.line = evidence::line_seen(tester.runner, failure, &seen);
    // Optimised Swift stops without a word, where this build gives the reason.
    if let (Fault::Crash(crash), End::Crashed(again)) = (&failure.fault, &seen.output.end)
        && crash.exit == again.exit
        && failure.stderr.is_empty()
    {
        failure.stderr = seen.output.errors.lines().next().unwrap_or_default().to_owned();
    }
    Ok(())
}
