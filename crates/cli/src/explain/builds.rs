//! Examines a source: builds it as its judge would, and again with sanitizers to see more.

use gridjudge_run::{CompileError, End, Program, Solution};

use super::evidence;
use super::examine::{Examined, examine};
use super::explanation::{Explanation, Mistake};
use super::tutor::Tutor;
use crate::judge::{
    self, Clock, Failure, Fault, Limits, Options, Problem, Tester, Timing, Watcher,
};

/// A build with sanitizers is larger, and must still get as far as its fault.
const SANITIZED_MEMORY: u64 = 2 << 30;
/// It is slower too, so it gets no case above this size.
const MAX_SANITIZED_SIZE: usize = 10_000;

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

/// The error is a [`CompileError`] if the source is to blame. `is_sanitized` says whether the real
/// judge uses sanitizers.
pub(crate) fn examine_source(
    (solution, is_sanitized): (&Solution<'_>, bool),
    (problem, tutor): (Problem<'_>, Option<&dyn Tutor>),
    options: &Options,
    clock: &dyn Clock,
    watcher: Watcher<'_>,
) -> anyhow::Result<(Examined, Build)> {
    let can_be_sanitized = solution.can_be_sanitized()?;
    let is_sanitized = is_sanitized && can_be_sanitized;
    let program = solution.build(is_sanitized)?;
    let limits = Limits::new(&program, problem, options)?;
    let tester = Tester::new(&program, problem, options, &limits);
    let mut examined = examine(tester, tutor, &|| solution.build_marked(), clock, watcher)?;

    let mut lacks_sanitizer = solution.needs_sanitizer() && !can_be_sanitized;
    let wants_sanitizer = can_be_sanitized && !is_sanitized && wants_sanitizer(&examined);
    let wants_line = examined.failure.as_ref().is_some_and(|(failure, explanation)| {
        is_fatal(failure) && explanation.line.is_none() && !failure.is_hurried
    });
    let mut undefined = None;
    if wants_sanitizer || (wants_line && !is_sanitized && !lacks_sanitizer) {
        match solution.build(true) {
            Err(error) if error.is::<CompileError>() => lacks_sanitizer = wants_sanitizer,
            closer => {
                let closer = closer?;
                let tester = Tester { runner: &closer, ..tester };
                if wants_sanitizer {
                    undefined = sanitize(tester, clock, &mut examined)?;
                }
                if let (Some((failure, explanation)), true) = (&mut examined.failure, wants_line) {
                    locate(tester, failure, explanation)?;
                }
            }
        }
    }
    Ok((examined, Build { program, undefined, lacks_sanitizer }))
}

fn is_fatal(failure: &Failure) -> bool {
    matches!(
        failure.fault,
        Fault::Crash(_) | Fault::Timeout | Fault::MemoryLimit | Fault::OutputLimit
    )
}

fn wants_sanitizer(examined: &Examined) -> bool {
    examined.failure.as_ref().is_none_or(|(failure, explanation)| {
        let is_explained = (explanation.mistake.as_ref())
            .is_some_and(|mistake| !mistake.is_symptom() || *mistake == Mistake::DEBUG_OUTPUT);
        let is_slow = failure.fault == Fault::Timeout && !failure.case().is_small();
        !is_explained && !is_slow && !failure.is_hurried
    })
}

/// Gives the failing cases, or else the core suite, to a build with sanitizers.
fn sanitize(
    tester: Tester<'_>,
    clock: &dyn Clock,
    examined: &mut Examined,
) -> anyhow::Result<Option<Undefined>> {
    let mut options =
        Options { memory_limit: Some(SANITIZED_MEMORY), ..tester.options.core_only() };
    if options.has_core && examined.failure.is_none() {
        let draws = tester.problem.domain.core().map_while(Result::ok).map(|draw| draw.cases);
        let cases = draws.take_while(|cases| cases[0].size <= MAX_SANITIZED_SIZE).flatten();
        let cases: Vec<_> = cases.collect();
        options.first.extend(cases.chunks(tester.capacity()).map(<[_]>::to_vec));
    }
    (options.time_limit, options.has_core) = (None, false);
    let limits = Limits::new(tester.runner, tester.problem, &options)?;
    let tester = Tester { options: &options, limits: &limits, ..tester };
    let trial = match &examined.failure {
        Some((failure, _)) if failure.fault == Fault::Timeout => {
            Some(tester.trial(&failure.cases, Timing::AGAIN)?)
        }
        Some((failure, _)) => Some(tester.trial(&failure.cases, Timing::Confirm)?),
        None => judge::search(tester, clock, &|_| {})?.1.map(|conviction| conviction.trial),
    };
    let undefined = trial.and_then(|trial| {
        let finding =
            trial.outcomes.iter().find_map(|outcome| outcome.fault()?.sanitizer_finding())?;
        Some(Undefined {
            finding: finding.to_owned(),
            input: tester.problem.protocol.input(&trial.cases),
        })
    });
    // A stray write looks just like state that is kept.
    if let (Some((_, explanation)), Some(_)) = (&mut examined.failure, &undefined) {
        explanation.mistake.take_if(|mistake| *mistake == Mistake::STATE_KEPT);
    }
    Ok(undefined)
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
    let timing = if is_crash { Timing::Confirm } else { Timing::AGAIN };
    let (seen, _) = tester.observe(&failure.cases, timing)?;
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
