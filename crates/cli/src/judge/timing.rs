//! How long a process may run.

use std::time::Duration;

use super::Clock;
use super::candidate::Candidate;
use crate::problems::Format;
use crate::runner::{End, Kind, Runner, Start, Startup};

/// A case of up to this many cells must be answered within [`SMALL_LIMIT`].
const SMALL_CELLS: usize = 150;
pub(super) const SMALL_LIMIT: Duration = Duration::from_secs(1);
const LEAST_QUICK_LIMIT: Duration = Duration::from_millis(60);
const MOST_STARTUP: Duration = Duration::from_secs(4);

/// How a run is timed and started.
#[derive(Clone, Copy)]
pub(super) enum Timing<'a> {
    /// Small cases get the judge's limit and large ones a share, unless the search is over.
    Search { share: Duration, is_over: &'a (dyn Fn() -> bool + Sync) },
    /// Small cases get little more than they have needed so far. This spots a hang sooner, and
    /// proves nothing.
    Quick,
    /// A fresh process with the judge's full limits. Only this can convict.
    Confirm,
}

pub(super) fn is_small<P: Format>(case: &P::Case) -> bool {
    P::cells(case) <= SMALL_CELLS
}

/// A command's start-up is taken to be the time that it needs for the smallest example.
pub(super) fn measure_startup<P: Format>(
    runner: &dyn Runner,
    clock: &dyn Clock,
) -> anyhow::Result<Startup> {
    let smallest = P::published().into_iter().map(|(case, _)| case).min_by_key(P::cells);
    let patience = |_, time| (time > MOST_STARTUP).then_some(End::OutOfTime);
    let (input, started) = (P::input(smallest.as_slice()), clock.now());
    let allowance = match runner.run(input.as_bytes(), Start::Fresh, &patience)?.end {
        End::Success | End::Crashed(_) => clock.now() - started,
        _ => Duration::ZERO,
    };
    Ok(Startup { allowance, is_slow: allowance > Duration::from_millis(8) })
}

impl<P: Format> Candidate<'_, P> {
    /// The time that a large case gets at first.
    pub(super) fn share(&self) -> Duration {
        (self.options.budget / 4).max(SMALL_LIMIT / 2)
    }

    pub(super) fn limit(&self, case: &P::Case, timing: Timing<'_>) -> Duration {
        let (is_small, given) = (is_small::<P>(case), self.options.time_limit);
        match timing {
            Timing::Quick if is_small => {
                let quick = (8 * *self.slowest.lock().unwrap()).max(LEAST_QUICK_LIMIT);
                quick.min(given.unwrap_or(SMALL_LIMIT))
            }
            _ if is_small => given.unwrap_or(SMALL_LIMIT),
            Timing::Search { share, .. } => given.unwrap_or(share),
            _ => given.unwrap_or(self.share()),
        }
    }

    /// The cases that the clock is running for, once a driver has written so many lines.
    pub(super) fn running<'c>(&self, cases: &'c [P::Case], lines: usize) -> &'c [P::Case] {
        let call = lines.saturating_sub(1).min(cases.len() - 1);
        if self.kind == Kind::Function { &cases[call..=call] } else { cases }
    }

    /// Whether running out of time on these is no failure.
    pub(super) fn may_be_slow(&self, cases: &[P::Case]) -> bool {
        self.options.time_limit.is_none() && !cases.iter().all(is_small::<P>)
    }

    /// Why to stop a process whose driver has written `lines` lines, the last one `time` ago.
    pub(super) fn reason_to_stop(
        &self,
        cases: &[P::Case],
        timing: Timing<'_>,
        lines: usize,
        time: Duration,
    ) -> Option<End> {
        let running = self.running(cases, lines);
        let limits = running.iter().map(|case| self.limit(case, timing));
        let limit = match timing {
            Timing::Confirm => limits.sum(),
            _ => limits.max().unwrap_or_default(),
        };
        let limit = match (lines, self.kind) {
            (0, Kind::Function) => self.startup.allowance + limit.max(SMALL_LIMIT),
            (0, _) => self.startup.allowance + limit,
            _ => limit,
        };
        // A case that may hang is seen through, or a late hang would pass.
        let may_cut = self.may_be_slow(running) || (lines > 1 && time.is_zero());
        match timing {
            _ if time > limit => Some(End::OutOfTime),
            Timing::Search { is_over, .. } if may_cut && is_over() => Some(End::Cut),
            _ => None,
        }
    }
}
