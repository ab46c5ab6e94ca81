//! Points at up to three lines, from runs on the counterexample and on small inputs beside it.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::thread;

use gridjudge_run::Solution;

use super::explanation::{Explanation, Role, Suspicious};
use super::repair;
use super::spectrum::{MAX_LINES, Spectrum};
use crate::judge::{Case, Failure, Fault, Limits, Options, Probe, Problem, Shrinking, Tester};

/// How many steps from the failing case are run, and how many other small cases.
const NEIGHBOURS: usize = 12;
const OTHERS: usize = 120;
/// The core suite starts with plain cases, on which a wrong edit may pass, so random ones follow.
const RANDOM: usize = 150;
const MAX_DRAWN_SIZE: usize = 300_000;

/// A failure that such lines may explain.
pub(super) struct Suspect {
    case: Case,
    seed: u64,
    /// Whether its report names a cause already, beside which a mere ranking would mislead.
    has_cause: bool,
    /// The lines of the loop that it stays in.
    endless: Option<RangeInclusive<usize>>,
}

impl Suspect {
    /// Only a failure on one small case has passing cases beside it.
    pub(super) fn of(failure: &Failure, explanation: &Explanation) -> Option<Self> {
        let endless = match (&failure.fault, explanation.line) {
            (Fault::WrongAnswer | Fault::Crash(_), _) => None,
            (_, Some((first, Role::Looping { last }))) => Some(first..=last),
            _ => return None,
        };
        let [case] = &failure.cases[..] else { return None };
        let has_cause = explanation.mistake.is_some() || !explanation.hints.is_empty();
        let mut case = case.clone();
        case.is_compared = true;
        (case.is_small() && !failure.varies && !failure.is_hurried).then_some(Self {
            case,
            seed: failure.seed,
            has_cause,
            endless,
        })
    }

    pub(super) fn lines(
        &self,
        solution: &Solution<'_>,
        problem: Problem<'_>,
        options: &Options,
    ) -> anyhow::Result<Suspicious> {
        let (traced, edited) = thread::scope(|scope| {
            let edited = scope.spawn(|| solution.build_edited());
            (solution.build_traced(), edited.join().unwrap())
        });
        let Some(traced) = traced? else { return Ok(Suspicious::default()) };
        let limits = Limits::new(&traced, problem, options)?;
        let tester = Tester { seed: self.seed, ..Tester::new(&traced, problem, options, &limits) };
        let cases = self.cases(problem)?;
        let spectrum = match self.endless {
            Some(_) => Spectrum::default(),
            None => Spectrum::record(tester, &traced, &cases)?,
        };
        let scores = spectrum.scores();
        let mended = edited?.map(|edited| {
            let lines = self.endless.clone().unwrap_or(1..=usize::MAX);
            repair::lines(tester, &edited, &cases, lines, &scores)
        });
        let mut mended = mended.transpose()?.unwrap_or_default();
        if mended.is_empty() {
            let lines = if self.has_cause { Vec::new() } else { spectrum.outstanding() };
            return Ok(Suspicious { lines, passed_when_edited: None });
        }
        mended.truncate(MAX_LINES);
        mended.sort_unstable();
        Ok(Suspicious {
            passed_when_edited: mended.iter().map(|(_, passed)| *passed).min(),
            lines: mended.into_iter().map(|(line, _)| line).collect(),
        })
    }

    /// The failing case, some of the steps that shrinking would try on it, and then others, of
    /// which those of about its size come first.
    fn cases(&self, problem: Problem<'_>) -> anyhow::Result<Vec<Case>> {
        let mut cases = vec![self.case.clone()];
        let probe = &mut |steps: &[Case]| {
            cases.extend_from_slice(steps);
            if cases.len() > NEIGHBOURS { Probe::Stop } else { Probe::Passes }
        };
        let shrinking = Shrinking { probe, batch: 1, others: 0, is_failure_costly: false };
        problem.domain.shrink(self.case.clone(), shrinking)?;
        cases.truncate(1 + NEIGHBOURS);
        let mut others = problem.small_cases(OTHERS)?;
        others.sort_by_key(|case| case.size.abs_diff(self.case.size));
        cases.extend(others);
        let random = problem.domain.extra(self.seed).take(2 * RANDOM).map_while(Result::ok);
        let mut drawn = 0;
        let random = random.flat_map(|draw| draw.cases).take_while(|case| {
            drawn += case.size;
            drawn < MAX_DRAWN_SIZE
        });
        cases.extend(random.filter(Case::is_small).take(RANDOM));
        let mut seen = HashSet::new();
        cases.retain(|case| case.is_compared && seen.insert(case.text.clone()));
        Ok(cases)
    }
}
