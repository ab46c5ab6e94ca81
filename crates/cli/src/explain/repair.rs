//! Finds the lines on which one small edit makes a program pass where it failed.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::slice;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use gridjudge_run::{Interrupted, Kind, Program, Progress};

use super::spectrum::MAX_LINES;
use crate::judge::{Case, Fault, Limits, Outcome, Tester, Timing};
use crate::parallel::side_by_side;

/// In the solution's own time, to which each run that is stopped adds the start of a new runtime.
const MAX_TIME: Duration = Duration::from_millis(2500);
const RESTART: Duration = Duration::from_millis(25);
/// The same, once one line is found.
const MAX_TIME_FOR_MORE: Duration = Duration::from_millis(1200);
/// Many edits make an endless loop. One is stopped after this, and so many times the original's time.
const MIN_WAIT: Duration = Duration::from_millis(10);
const SLOWDOWN: u32 = 4;
/// An edit that is right on fewer inputs may only be lucky.
const MIN_PASSED: usize = 20;
/// So many of the cases that stopped earlier edits are tried before the others.
const MAX_HARD: usize = 6;

struct Search<'a> {
    tester: Tester<'a>,
    program: &'a Program,
    /// The first is the counterexample.
    cases: &'a [Case],
    wait: Duration,
    stopped: AtomicU32,
    hard: Mutex<Vec<Case>>,
    /// By the line that is mended: the edit's place in the order, and how many cases it got right.
    found: Mutex<BTreeMap<usize, (usize, usize)>>,
}

/// Such lines, likeliest first, each with how many of the cases were then right; none was wrong.
/// The first case is the counterexample. Lines with a high score are tried first.
pub(super) fn lines(
    tester: Tester<'_>,
    program: &Program,
    cases: &[Case],
    lines: RangeInclusive<usize>,
    scores: &BTreeMap<usize, f64>,
) -> anyhow::Result<Vec<(usize, usize)>> {
    let limits = Limits::new(program, tester.problem, tester.options)?;
    let tester = Tester { runner: program, limits: &limits, ..tester };
    let unedited = tester.trial(&cases[..1], Timing::Quick)?;
    // This build must fail where the solution did.
    let usual = match unedited.fault() {
        None => return Ok(Vec::new()),
        Some((_, Fault::WrongAnswer | Fault::Crash(_))) => unedited.slowest.0,
        Some(_) => Duration::ZERO,
    };
    let (wait, hard, found) = (MIN_WAIT + SLOWDOWN * usual, Mutex::default(), Mutex::default());
    let search = Search { tester, program, cases, wait, stopped: AtomicU32::new(0), hard, found };

    let edits = program.edits();
    let score = |index: usize| scores.get(&edits[index].line).copied().unwrap_or_default();
    let mut order: Vec<_> =
        (0..edits.len()).filter(|&at| lines.contains(&edits[at].line)).collect();
    order.sort_by(|&one, &other| {
        edits[one].rank.cmp(&edits[other].rank).then(score(other).total_cmp(&score(one)))
    });
    let order: Vec<_> = order.into_iter().enumerate().collect();
    side_by_side(&order, |&(place, index)| search.try_edit(place, index))?;
    let mut found = Vec::from_iter(search.found.into_inner().unwrap());
    found.sort_by_key(|&(_, (place, _))| place);
    Ok(found.into_iter().map(|(line, (_, passed))| (line, passed)).collect())
}

impl Search<'_> {
    fn spent(&self) -> Duration {
        self.tester.limits.spent() + RESTART * self.stopped.load(Ordering::Relaxed)
    }

    fn try_edit(&self, place: usize, index: usize) -> anyhow::Result<()> {
        let line = self.program.edits()[index].line;
        let found = self.found.lock().unwrap().clone();
        let max_time = if found.is_empty() { MAX_TIME } else { MAX_TIME_FOR_MORE };
        if self.spent() > max_time || found.len() >= MAX_LINES || found.contains_key(&line) {
            return Ok(());
        }
        let (name, text) = self.program.edit_file(index);
        match self.passed(Tester { files: &[(name, text.as_bytes())], ..self.tester }) {
            Ok(Some(count @ MIN_PASSED..)) => {
                self.found.lock().unwrap().insert(line, (place, count));
            }
            Err(error) if error.is::<Interrupted>() => return Err(error),
            // A checker may break on what an edit prints.
            _ => {}
        }
        Ok(())
    }

    /// How many cases an edit gets right. None if it fails one.
    fn passed(&self, tester: Tester<'_>) -> anyhow::Result<Option<usize>> {
        let is_late = |Progress { lines, since_line, .. }| {
            since_line > self.wait && (lines > 0 || tester.kind() != Kind::Function)
        };
        let first = tester.trial(&self.cases[..1], Timing::Search { is_unwanted: &is_late })?;
        self.stopped.fetch_add(first.outcomes.is_empty().into(), Ordering::Relaxed);
        if !first.outcomes.first().is_some_and(is_right) {
            return Ok(None);
        }
        let hard = self.hard.lock().unwrap().clone();
        for case in hard.iter().rev().take(MAX_HARD) {
            if tester.failure(slice::from_ref(case), Timing::Quick)?.is_some() {
                return Ok(None);
            }
        }
        let mut count = 0;
        for cases in self.cases.chunks(tester.capacity()) {
            let trial = tester.trial(cases, Timing::Quick)?;
            if let Some((index, _)) = trial.fault() {
                self.hard.lock().unwrap().push(cases[index].clone());
                return Ok(None);
            }
            if self.spent() > 2 * MAX_TIME {
                return Ok(None);
            }
            count += trial.outcomes.iter().filter(|outcome| is_right(outcome)).count();
        }
        Ok(Some(count))
    }
}

fn is_right(outcome: &Outcome) -> bool {
    matches!(outcome, Outcome::Right | Outcome::RightExcept(_))
}
