//! How long a process may run, and how much it may hold.

use std::sync::Mutex;
use std::time::Duration;

use gridjudge_run::{End, Handicap, Kind, Origin, Output, Progress, Request, Runner, Startup};

use super::options::Options;
use super::problem::{Case, Domain, Problem};

/// Where the problem has no time limit, a case gets this much more than its work.
const BASE_LIMIT: Duration = Duration::from_secs(1);
/// A case whose work would allow it more is left unjudged after this.
pub(crate) const MAX_WAIT: Duration = Duration::from_secs(7);
/// What a trivial case gets at least, from a solution that is quick on others.
const TRIVIAL_LIMIT: Duration = Duration::from_secs(2);
pub(super) const MIN_SEARCH_LIMIT: Duration = Duration::from_millis(500);
const MIN_QUICK_LIMIT: Duration = Duration::from_millis(50);
/// What each further case adds to the time that a search gives to one input.
const TIME_PER_CASE: Duration = Duration::from_millis(40);
const MAX_STARTUP: Duration = Duration::from_secs(4);
/// More would let a command that is slow on every case escape the user's limit.
const MAX_STARTUP_WITH_LIMIT: Duration = Duration::from_millis(400);
const DEFAULT_MEMORY: u64 = 1 << 30;

/// The limits of one program, and what its runs have shown of its speed.
#[derive(Debug)]
pub(crate) struct Limits {
    pub(crate) kind: Kind,
    pub(crate) startup: Startup,
    /// The user's, or else the problem's.
    pub(crate) time: Option<Duration>,
    pub(crate) memory: u64,
    is_time_given: bool,
    seen: Mutex<Seen>,
    /// Cases on which it was seen to be in an endless loop. A short wait confirms that.
    endless: Mutex<Vec<Case>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    /// The most time that a small case needed, once it has answered any.
    slowest: Option<Duration>,
    /// The greatest share of a case's work that it needed.
    pace: f64,
    /// Its own time in all runs so far, which a busy machine does not raise.
    spent: Duration,
}

/// How a run is timed and started.
#[derive(Clone, Copy)]
pub(crate) enum Timing<'a> {
    /// A small case that takes far longer than the others is stopped as a suspect. So is the
    /// process, once it is no longer wanted.
    Search { is_unwanted: &'a (dyn Fn(Progress) -> bool + Sync) },
    /// Cases get little more than they have needed so far. This spots a hang sooner, and proves
    /// nothing.
    Quick,
    /// A fresh process with the full limits.
    Confirm,
}

/// The time that one case has in one run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    pub(super) time: Duration,
    /// False if the case would deserve more than we wait for.
    pub(super) is_binding: bool,
    work: Duration,
}

impl Timing<'_> {
    /// As in the search, and to its end.
    pub(crate) const AGAIN: Self = Self::Search { is_unwanted: &|_| false };
}

impl Limits {
    pub(crate) fn new(
        runner: &dyn Runner,
        problem: Problem<'_>,
        options: &Options,
    ) -> anyhow::Result<Self> {
        let Handicap { time: (slower, more_time), memory: (larger, more_memory) } =
            runner.handicap();
        let time = problem.limits.map(|(time, _)| time * slower + more_time);
        let memory = problem.limits.map(|(_, memory)| memory * larger + more_memory);
        let memory = options.memory_limit.or(memory).unwrap_or(DEFAULT_MEMORY);
        let measure = || measure_startup(runner, problem, options, memory);
        Ok(Self {
            kind: runner.kind(),
            startup: runner.startup().map_or_else(measure, Ok)?,
            time: options.time_limit.or(time),
            memory,
            is_time_given: options.time_limit.is_some(),
            seen: Mutex::default(),
            endless: Mutex::default(),
        })
    }

    /// The solution's own time in all runs so far.
    pub(crate) fn spent(&self) -> Duration {
        self.seen.lock().unwrap().spent
    }

    /// Whether the solution's speed on other cases explains that it needs long for this work.
    pub(super) fn expects_to_wait(&self, work: Duration) -> bool {
        work.mul_f64(self.seen.lock().unwrap().pace) > MAX_WAIT / 16
    }

    pub(super) fn allowance(&self, domain: &dyn Domain, case: &Case, timing: Timing) -> Allowance {
        let slowest = self.seen.lock().unwrap().slowest;
        let work = if self.time.is_some() { Duration::ZERO } else { domain.work(case) };
        let mut full = self.time.unwrap_or(MAX_WAIT.min(BASE_LIMIT + work));
        if let Some(slowest) = slowest.filter(|_| !self.is_time_given && domain.is_trivial(case)) {
            full = full.min(TRIVIAL_LIMIT.max(20 * slowest));
        }
        if self.is_endless(case) {
            full = full.min(MIN_SEARCH_LIMIT);
        }
        let least = match timing {
            Timing::Confirm => full,
            Timing::Search { .. } if case.is_small() => MIN_SEARCH_LIMIT,
            Timing::Search { .. } => full,
            Timing::Quick if case.is_small() => MIN_QUICK_LIMIT,
            Timing::Quick => 2 * MIN_QUICK_LIMIT + work / 4 + time_to_read(case),
        };
        let time = (8 * slowest.unwrap_or_default()).max(least).min(full);
        Allowance { time, is_binding: BASE_LIMIT + work <= MAX_WAIT, work }
    }

    /// The allowances that the clock is running for, once a driver has written so many lines.
    pub(super) fn running<'a>(&self, all: &'a [Allowance], lines: usize) -> &'a [Allowance] {
        let call = lines.saturating_sub(1).min(all.len() - 1);
        if self.kind == Kind::Function { &all[call..=call] } else { all }
    }

    pub(super) fn reason_to_stop(
        &self,
        allowances: &[Allowance],
        timing: Timing<'_>,
        progress: Progress,
    ) -> Option<End> {
        let Progress { lines, since_line, used } = progress;
        let running = self.running(allowances, lines);
        let times = running.iter().map(|allowance| allowance.time);
        let limit = match timing {
            Timing::Confirm => times.sum(),
            Timing::Search { .. } if self.time.is_none() => {
                let others =
                    running[1..].iter().map(|other| TIME_PER_CASE + other.work.min(MAX_WAIT));
                times.max().unwrap_or_default() + others.sum::<Duration>()
            }
            _ => times.max().unwrap_or_default(),
        };
        let limit = match (lines, self.kind) {
            (0, Kind::Function) => self.startup.allowance + limit.max(BASE_LIMIT),
            (0, _) => self.startup.allowance + limit,
            _ => limit,
        };
        let is_late = since_line > limit;
        match timing {
            _ if used.memory > self.memory => Some(End::OutOfMemory),
            // A leak that is still growing says more than the clock does.
            _ if is_late && self.time.is_none() && used.memory > self.memory / 2 => {
                Some(End::OutOfMemory)
            }
            _ if is_late => Some(End::OutOfTime),
            Timing::Search { is_unwanted } if is_unwanted(progress) => Some(End::Cut),
            _ => None,
        }
    }

    /// Learns from a process. `slowest` is its slowest case, with that case's time.
    pub(super) fn note(
        &self,
        output: &Output,
        allowances: &[Allowance],
        slowest: (&Case, Duration),
    ) {
        // A runtime that we failed to keep warm is not the solution's slowness.
        let is_cold = output.origin == Origin::Fresh && self.kind != Kind::Command;
        let time = output.used.time.saturating_sub(self.startup.allowance / 2 * u32::from(is_cold));
        let work: Duration = allowances.iter().map(|allowance| allowance.work).sum();
        let mut seen = self.seen.lock().unwrap();
        seen.spent += time;
        if output.end == End::Success && work >= BASE_LIMIT / 2 {
            seen.pace = seen.pace.max(time.div_duration_f64(work));
        }
        drop(seen);
        if output.end == End::Success && slowest.0.is_small() {
            self.note_slowest(slowest.1);
        }
    }

    pub(crate) fn is_endless(&self, case: &Case) -> bool {
        self.endless.lock().unwrap().contains(case)
    }

    pub(super) fn note_endless(&self, case: &Case) {
        self.endless.lock().unwrap().push(case.clone());
    }

    pub(super) fn note_slowest(&self, time: Duration) {
        let slowest = &mut self.seen.lock().unwrap().slowest;
        *slowest = (*slowest).max(Some(time.saturating_sub(self.startup.allowance / 2)));
    }
}

/// What a slow language needs to get through a case once.
fn time_to_read(case: &Case) -> Duration {
    Duration::from_micros(5 * case.size as u64)
}

/// A command's start-up is taken to be the time that it needs for a very small case.
fn measure_startup(
    runner: &dyn Runner,
    problem: Problem<'_>,
    options: &Options,
    memory: u64,
) -> anyhow::Result<Startup> {
    let smallest = problem.small_cases(4)?.into_iter().min_by_key(|case| case.size);
    let max = if options.time_limit.is_some() { MAX_STARTUP_WITH_LIMIT } else { MAX_STARTUP };
    let patience =
        |Progress { used, .. }| (used.time > max || used.memory > memory).then_some(End::Cut);
    let input = problem.protocol.input(smallest.as_slice());
    let output =
        runner.run(Request { input: input.as_bytes(), ..Request::default() }, &patience)?;
    let has_ended = matches!(output.end, End::Success | End::Crashed(_));
    // Measuring `is_slow` would let the load decide how far a failure is shrunk.
    Ok(Startup { allowance: output.used.time * u32::from(has_ended), is_slow: true })
}
