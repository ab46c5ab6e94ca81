//! How long a process may run, and how much it may hold.

use std::slice;
use std::time::Duration;

use super::Options;
use super::candidate::Candidate;
use crate::problems::Format;
use gridjudge_run::{End, Handicap, Kind, Origin, Output, Progress, Request, Runner, Startup};

/// Where no limit binds, a case of up to this many cells must be answered within [`SMALL_LIMIT`].
const SMALL_CELLS: usize = 150;
pub(super) const SMALL_LIMIT: Duration = Duration::from_secs(1);
/// A larger case is then left unjudged after this.
pub(super) const LARGE_LIMIT: Duration = Duration::from_secs(7);
const LEAST_QUICK_LIMIT: Duration = Duration::from_millis(100);
/// What each case adds to the time that a search gives to a program with several.
const TIME_FOR_COMPANY: Duration = Duration::from_millis(40);
const MOST_STARTUP: Duration = Duration::from_secs(4);
/// More would let a command that is slow on every case escape the user's limit.
const MOST_STARTUP_WITH_LIMIT: Duration = Duration::from_millis(400);

const USUAL_MEMORY: u64 = 1 << 30;
pub(super) const SANITIZED_MEMORY: u64 = 2 << 30;

/// How a run is timed and started.
#[derive(Clone, Copy)]
pub(super) enum Timing<'a> {
    /// A case that takes far longer than the others is stopped as a suspect. So is the process,
    /// once it is no longer wanted.
    Search { is_unwanted: &'a (dyn Fn(Progress) -> bool + Sync) },
    /// Cases get little more than they have needed so far. This spots a hang sooner, and proves
    /// nothing.
    Quick,
    /// A fresh process with the full limits.
    Confirm,
}

impl Timing<'_> {
    /// As in the search, and to its end.
    pub(super) const AGAIN: Self = Self::Search { is_unwanted: &|_| false };
}

pub(super) fn is_small<P: Format>(case: &P::Case) -> bool {
    P::cells(case) <= SMALL_CELLS
}

/// The time that binds every case, if any does, and the memory.
pub(super) fn limits<P: Format>(
    runner: &dyn Runner,
    options: &Options<P>,
) -> (Option<Duration>, u64) {
    let Handicap { time: (slower, more_time), memory: (larger, more_memory) } = runner.handicap();
    let time = P::LIMITS.map(|(time, _)| time * slower + more_time);
    let memory = P::LIMITS.map(|(_, memory)| memory * larger + more_memory);
    (options.time_limit.or(time), options.memory_limit.or(memory).unwrap_or(USUAL_MEMORY))
}

/// A command's start-up is taken to be the time that it needs for the smallest example.
pub(super) fn measure_startup<P: Format>(
    runner: &dyn Runner,
    options: &Options<P>,
    memory_limit: u64,
) -> anyhow::Result<Startup> {
    let smallest = P::published().into_iter().map(|(case, _)| case).min_by_key(P::cells);
    let most = if options.time_limit.is_some() { MOST_STARTUP_WITH_LIMIT } else { MOST_STARTUP };
    let patience = |Progress { used, .. }| {
        (used.time > most || used.memory > memory_limit).then_some(End::Cut)
    };
    let output = runner.run(
        Request { input: P::input(smallest.as_slice()).as_bytes(), ..Request::default() },
        &patience,
    )?;
    let has_ended = matches!(output.end, End::Success | End::Crashed(_));
    // Measuring `is_slow` would let the load decide how far a failure is shrunk.
    Ok(Startup { allowance: output.used.time * u32::from(has_ended), is_slow: true })
}

impl<P: Format> Candidate<'_, P> {
    pub(super) fn limit(&self, case: &P::Case, timing: Timing<'_>) -> Duration {
        let usual = if is_small::<P>(case) { SMALL_LIMIT } else { LARGE_LIMIT };
        let full = self.time_limit.unwrap_or(usual);
        let least = match timing {
            _ if self.may_be_slow(slice::from_ref(case)) => full,
            Timing::Confirm => full,
            Timing::Search { .. } => SMALL_LIMIT,
            Timing::Quick => LEAST_QUICK_LIMIT,
        };
        (8 * *self.slowest.lock().unwrap()).max(least).min(full)
    }

    /// The cases that the clock is running for, once a driver has written so many lines.
    pub(super) fn running<'c>(&self, cases: &'c [P::Case], lines: usize) -> &'c [P::Case] {
        let call = lines.saturating_sub(1).min(cases.len() - 1);
        if self.kind == Kind::Function { &cases[call..=call] } else { cases }
    }

    /// Whether running out of time on these is no failure.
    pub(super) fn may_be_slow(&self, cases: &[P::Case]) -> bool {
        self.time_limit.is_none() && !cases.iter().all(is_small::<P>)
    }

    pub(super) fn reason_to_stop(
        &self,
        cases: &[P::Case],
        timing: Timing<'_>,
        progress: Progress,
    ) -> Option<End> {
        let Progress { lines, since_line, used } = progress;
        let running = self.running(cases, lines);
        let limits = running.iter().map(|case| self.limit(case, timing));
        let limit = match timing {
            Timing::Confirm => limits.sum(),
            Timing::Search { .. } if self.time_limit.is_none() => {
                limits.max().unwrap_or_default() + TIME_FOR_COMPANY * (running.len() as u32 - 1)
            }
            _ => limits.max().unwrap_or_default(),
        };
        let limit = match (lines, self.kind) {
            (0, Kind::Function) => self.startup.allowance + limit.max(SMALL_LIMIT),
            (0, _) => self.startup.allowance + limit,
            _ => limit,
        };
        match timing {
            _ if used.memory > self.memory_limit => Some(End::OutOfMemory),
            // A leak that is still growing says more than the clock does.
            _ if since_line > limit
                && self.time_limit.is_none()
                && used.memory > self.memory_limit / 2 =>
            {
                Some(End::OutOfMemory)
            }
            _ if since_line > limit => Some(End::OutOfTime),
            Timing::Search { is_unwanted } if is_unwanted(progress) => Some(End::Cut),
            _ => None,
        }
    }

    pub(super) fn note_time(
        &self,
        cases: &[P::Case],
        output: &Output,
        (time, index): (Duration, usize),
    ) {
        // A runtime that we failed to keep warm is not the solution's slowness.
        let is_cold = output.origin == Origin::Fresh && self.kind != Kind::Command;
        let start = self.startup.allowance / 2 * u32::from(is_cold);
        *self.spent.lock().unwrap() += output.used.time.saturating_sub(start);
        if output.end == End::Success && !self.may_be_slow(&cases[index..=index]) {
            self.note_slowest(time);
        }
    }

    pub(super) fn note_slowest(&self, time: Duration) {
        let mut slowest = self.slowest.lock().unwrap();
        *slowest = slowest.max(time.saturating_sub(self.startup.allowance / 2));
    }
}
