//! What a search has seen so far.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use gridjudge_run::Used;

use super::findings::{Findings, Unjudged};
use super::options::Part;
use super::problem::Case;
use super::schedule::Batch;
use super::tester::Tester;
use super::trial::{Outcome, Trial};

/// How many of the latest cases are kept, to run their sequence again.
const LATEST_KEPT: usize = 200;

pub(super) struct Tally<'a> {
    tester: Tester<'a>,
    findings: Findings,
    /// For each reading, a case whose answer fits only the others.
    against: Vec<Option<Case>>,
    latest: VecDeque<Case>,
    latest_part: Part,
    /// The slowest case and the hungriest.
    worst: [Option<(Case, Used)>; 2],
    /// The slowest case of each order of size.
    times: BTreeMap<u32, (Case, Duration)>,
}

/// The first cases of a batch, none of which failed.
#[derive(Default)]
pub(super) struct Passed {
    pub(super) outcomes: Vec<Outcome>,
    pub(super) has_stalled: bool,
    starts_blank: bool,
    pub(super) unsettled: Option<Case>,
    /// The slowest case of each process.
    slowest: Vec<(Case, Used)>,
}

impl<'a> Tally<'a> {
    pub(super) fn new(tester: Tester<'a>) -> Self {
        Self {
            tester,
            findings: Findings::default(),
            against: vec![None; tester.problem.oracle.readings()],
            latest: VecDeque::new(),
            latest_part: Part::Core,
            worst: [None, None],
            times: BTreeMap::new(),
        }
    }

    pub(super) fn passed(&self) -> usize {
        self.findings.coverage.total()
    }

    pub(super) fn latest(&self) -> Vec<Case> {
        self.latest.iter().cloned().collect()
    }

    pub(super) fn add(&mut self, batch: &Batch, passed: &Passed) {
        let (domain, findings) = (self.tester.problem.domain, &mut self.findings);
        for ((case, source), outcome) in
            batch.cases.iter().zip(&batch.sources).zip(&passed.outcomes)
        {
            if *outcome == Outcome::Unjudged {
                let is_excused = batch.part == Part::Extra
                    && self.tester.limits.expects_to_wait(domain.work(case));
                let cases =
                    if is_excused { &mut findings.too_heavy } else { &mut findings.gaps.unjudged };
                Unjudged::add(cases, case);
                continue;
            }
            findings.coverage.add(source, domain.sizes(case), *outcome != Outcome::Ran);
            if let &Outcome::RightExcept(reading) = outcome {
                self.against[reading].get_or_insert_with(|| case.clone());
            }
            self.latest.extend(case.is_small().then(|| case.clone()));
        }
        self.latest.drain(..self.latest.len().saturating_sub(LATEST_KEPT));
        self.latest_part = batch.part;
        findings.starts_blank |= passed.starts_blank;
        findings.has_stalled |= passed.has_stalled;
        findings.gaps.unsettled = findings.gaps.unsettled.take().or(passed.unsettled.clone());
        passed.slowest.iter().for_each(|(case, used)| self.offer(case, *used));
    }

    /// Small differences are noise, and then the larger case is the better guess.
    fn offer(&mut self, case: &Case, used: Used) {
        let measures: [fn(Used) -> u64; 2] =
            [|used| used.time.as_millis() as u64 / 50, |used| used.memory >> 24];
        for (held, measure) in self.worst.iter_mut().zip(measures) {
            let rank = |case: &Case, used| (measure(used), case.size);
            if held.as_ref().is_none_or(|(other, max)| rank(case, used) > rank(other, *max)) {
                *held = Some((case.clone(), used));
            }
        }
        let order = case.size.max(1).ilog2() / 2;
        if self.times.get(&order).is_none_or(|(_, time)| used.time > *time) {
            self.times.insert(order, (case.clone(), used.time));
        }
    }

    pub(super) fn worst_cases(&self) -> Vec<(Case, Used)> {
        let mut cases: Vec<_> = self.worst.iter().flatten().cloned().collect();
        cases.dedup();
        cases
    }

    pub(super) fn note_measured(&mut self, used: Used) {
        let Used { time, cpu, memory } = self.findings.worst;
        self.findings.worst = Used {
            time: time.max(used.time),
            cpu: cpu.max(used.cpu),
            memory: memory.max(used.memory),
        };
    }

    pub(super) fn abandon(&mut self) {
        self.findings.gaps.is_abandoned = true;
    }

    /// Whether each reading of the rules is ruled out by some answer.
    pub(super) fn is_mixed(&self) -> bool {
        self.against.iter().all(Option::is_some)
    }

    pub(super) fn mixed(&self) -> Option<(Vec<Case>, Part)> {
        self.against.iter().cloned().collect::<Option<_>>().zip(Some(self.latest_part))
    }

    /// The answers that ruled out the readings did not come again.
    pub(super) fn forget_readings(&mut self) {
        self.findings.gaps.unsettled = self.against.iter_mut().filter_map(Option::take).last();
    }

    pub(super) fn finish(self) -> Findings {
        let mut findings = self.findings;
        findings.readings =
            (0..self.against.len()).filter(|&at| self.against[at].is_none()).collect();
        findings.times = self.times.into_values().collect();
        findings.gaps.is_uncompared =
            self.tester.options.has_core && findings.coverage.compared == 0;
        findings
    }
}

impl Passed {
    /// Adds so many of a process's first cases.
    pub(super) fn add(&mut self, trial: &Trial, count: usize) {
        let (time, index) = trial.slowest;
        if index < count && trial.outcomes[index] != Outcome::Unjudged {
            let used = Used { time, cpu: trial.used.cpu.min(time), ..trial.used };
            self.slowest.push((trial.cases[index].clone(), used));
        }
        self.starts_blank |= count > 0 && trial.output.starts_with(char::is_whitespace);
        self.outcomes.extend_from_slice(&trial.outcomes[..count]);
    }
}
