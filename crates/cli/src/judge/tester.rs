//! Runs a program on cases, and has the oracle grade its answers.

use std::cell::Cell;
use std::thread;
use std::time::Duration;

use gridjudge_run::{End, Kind, Observation, Output, Progress, Request, Runner, Start};

use super::limits::{Allowance, Limits, Timing};
use super::options::Options;
use super::problem::{Case, Problem};
use super::trial::{self, Fault, Outcome, Trial};

/// The most calls that one process gets, and their total size.
const MAX_CALLS: usize = 4096;
const MAX_CALLS_SIZE: usize = 1 << 19;
/// A larger case gains nothing from a warm start or a shared process.
const MAX_SHARED_SIZE: usize = 10_000;

#[derive(Clone, Copy)]
pub(crate) struct Tester<'a> {
    pub(crate) runner: &'a dyn Runner,
    pub(crate) problem: Problem<'a>,
    pub(crate) options: &'a Options,
    pub(crate) limits: &'a Limits,
    /// Fixes what a runtime would otherwise leave to chance.
    pub(crate) seed: u64,
    /// What each run finds in its folder.
    pub(crate) files: &'a [(&'a str, &'a [u8])],
}

impl<'a> Tester<'a> {
    pub(crate) fn new(
        runner: &'a dyn Runner,
        problem: Problem<'a>,
        options: &'a Options,
        limits: &'a Limits,
    ) -> Self {
        Self { runner, problem, options, limits, seed: options.seed, files: &[] }
    }

    pub(crate) fn kind(&self) -> Kind {
        self.limits.kind
    }

    /// How many cases one process can be given.
    pub(crate) fn capacity(&self) -> usize {
        match self.kind() {
            Kind::Command => 1,
            Kind::Stdin => self.problem.protocol.cases_per_input(),
            Kind::Function => MAX_CALLS,
        }
    }

    /// Whether only tens of cases can be tried in a second.
    pub(crate) fn is_slow(&self) -> bool {
        self.limits.startup.is_slow && self.capacity() == 1
    }

    /// How many of these go in one process. A program's time cannot be told apart by case, so a
    /// large case runs in a small batch.
    pub(super) fn batch_length(&self, cases: &[Case]) -> usize {
        let is_function = self.kind() == Kind::Function;
        let max_size = if is_function { MAX_CALLS_SIZE } else { self.capacity() * 100 };
        let mut size = 0;
        let fitting = cases.iter().take(self.capacity()).take_while(|case| {
            size += case.size;
            size <= max_size && case.size <= MAX_SHARED_SIZE
        });
        fitting.count().max(1)
    }

    /// The time after which a case fails.
    pub(super) fn time_limit(&self, case: &Case) -> Duration {
        self.limits.allowance(self.problem.domain, case, Timing::Confirm).time
    }

    /// The trial, if no reading of the rules fits it.
    pub(crate) fn failure(&self, cases: &[Case], timing: Timing) -> anyhow::Result<Option<Trial>> {
        let readings = self.problem.oracle.readings();
        Ok(Some(self.trial(cases, timing)?).filter(|trial| trial.fails(readings)))
    }

    /// Runs cases in order, in as few processes as hold them.
    pub(crate) fn trial(&self, cases: &[Case], timing: Timing) -> anyhow::Result<Trial> {
        let (first, rest) = cases.split_at(cases.len().min(self.capacity()));
        let mut trial = self.run(first, timing)?;
        if trial.answers.len() == first.len() && !rest.is_empty() {
            let later = self.trial(rest, timing)?;
            let outcomes = [trial.outcomes, later.outcomes].concat();
            let answers = [trial.answers, later.answers].concat();
            trial = Trial { outcomes, answers, output: trial.output + &later.output, ..later };
        }
        Ok(Trial { cases: cases.to_vec(), ..trial })
    }

    /// The outcomes and answers of some of the first cases, each as it would be alone. Buffered
    /// output and leaked state can put a fault on the wrong case, so a suspect is run again at the
    /// head of a process of its own.
    pub(crate) fn each(
        &self,
        cases: &[Case],
        timing: Timing<'_>,
        is_suspect: impl Fn(&Outcome) -> bool,
    ) -> anyhow::Result<Vec<(Outcome, Option<String>)>> {
        let results = |trial: Trial| {
            let mut answers = trial.answers.into_iter();
            trial.outcomes.into_iter().map(move |outcome| (outcome, answers.next()))
        };
        if self.capacity() == 1 {
            return thread::scope(|scope| {
                let start = |case| scope.spawn(move || self.run(case, timing));
                let runs: Vec<_> = cases.chunks(1).take(self.options.workers).map(start).collect();
                let trials = runs.into_iter().map(|run| run.join().unwrap());
                let trials = trials.collect::<anyhow::Result<Vec<_>>>()?;
                Ok(trials.into_iter().flat_map(results).collect())
            });
        }
        let (mut seen, mut width) = (Vec::new(), self.capacity());
        while seen.len() < cases.len() {
            let rest = &cases[seen.len()..];
            let batch = &rest[..self.batch_length(rest).min(width)];
            let trial = self.run(batch, timing)?;
            let is_doubtful =
                |outcome: &Outcome| is_suspect(outcome) || *outcome == Outcome::Unjudged;
            let doubt = trial.outcomes.iter().position(is_doubtful);
            let is_certain =
                batch.len() == 1 || (doubt == Some(0) && self.kind() == Kind::Function);
            let sure = doubt.map_or(batch.len(), |index| index + usize::from(is_certain));
            seen.extend(results(trial).take(sure));
            match doubt {
                Some(_) if is_certain => break,
                Some(_) => width = 1,
                None => width = (4 * width).min(self.capacity()),
            }
        }
        Ok(seen)
    }

    /// One process that is watched for evidence. A quick one is not asked where it hangs.
    pub(crate) fn observe(
        &self,
        cases: &[Case],
        timing: Timing<'_>,
    ) -> anyhow::Result<(Observation, Vec<String>)> {
        self.watch(cases, timing, false)
    }

    /// The same, for small cases on which it goes on and on.
    pub(crate) fn follow(&self, cases: &[Case]) -> anyhow::Result<(Observation, Vec<String>)> {
        self.watch(cases, Timing::AGAIN, true)
    }

    fn watch(
        &self,
        cases: &[Case],
        timing: Timing<'_>,
        is_followed: bool,
    ) -> anyhow::Result<(Observation, Vec<String>)> {
        let allowances = self.allowances(cases, timing);
        let patience = |progress| {
            let end = self.limits.reason_to_stop(&allowances, timing, progress)?;
            Some(if let Timing::Quick = timing { End::Cut } else { end })
        };
        let input = self.input(cases)?;
        let request = Request { is_followed, ..self.request(&input) };
        let seen = self.runner.observe(request, &patience)?;
        let (answers, _) = self.read(cases, &seen.output);
        Ok((seen, answers))
    }

    /// What a fresh process prints for a text that is not the case's own, in the case's time.
    pub(crate) fn output_for(&self, case: &Case, text: &str) -> anyhow::Result<String> {
        let allowances = [self.limits.allowance(self.problem.domain, case, Timing::Quick)];
        let patience = |progress| self.limits.reason_to_stop(&allowances, Timing::Quick, progress);
        let request = self.request(text.as_bytes());
        Ok(self.runner.run(request, &patience)?.answers)
    }

    /// One process.
    pub(super) fn run(&self, cases: &[Case], timing: Timing<'_>) -> anyhow::Result<Trial> {
        let is_conclusive = match (timing, cases) {
            (Timing::Search { .. }, [case]) => case.size > MAX_SHARED_SIZE,
            _ => matches!(timing, Timing::Confirm),
        };
        let (allowances, slowest_call) =
            (self.allowances(cases, timing), Cell::new((Duration::ZERO, 0)));
        let patience = |progress: Progress| {
            if (1..=cases.len()).contains(&progress.lines) {
                slowest_call.update(|max| max.max((progress.since_line, progress.lines - 1)));
            }
            self.limits.reason_to_stop(&allowances, timing, progress)
        };
        let (input, start) =
            (self.input(cases)?, if is_conclusive { Start::Fresh } else { Start::Warm });
        let request = Request { start, ..self.request(&input) };
        let output = self.runner.run(request, &patience)?;
        let slowest = match slowest_call.get() {
            (Duration::ZERO, _) => {
                let largest = (0..cases.len()).max_by_key(|&index| cases[index].size);
                (output.used.time / cases.len() as u32, largest.unwrap_or_default())
            }
            seen => seen,
        };
        self.limits.note(&output, &allowances, (&cases[slowest.1], slowest.0));

        let (answers, fault) = self.read(cases, &output);
        let grades = self.problem.oracle.grade(&cases[..answers.len()], &answers)?;
        let running = self.limits.running(&allowances, answers.len() + 1);
        let last = fault.map(|fault| match fault {
            Fault::Timeout if !running.iter().all(|case| case.is_binding) => Outcome::Unjudged,
            fault => Outcome::Fault(fault),
        });
        let Output { answers: mut text, errors, used, origin, refused, .. } = output;
        if self.kind() == Kind::Function && text.starts_with('\n') {
            text.remove(0);
        }
        Ok(Trial {
            cases: cases.to_vec(),
            outcomes: grades.into_iter().map(Outcome::from).chain(last).collect(),
            answers,
            output: text,
            stderr: errors,
            refused,
            used,
            origin,
            seed: self.seed,
            is_conclusive,
            slowest,
        })
    }

    fn request<'r>(&'r self, input: &'r [u8]) -> Request<'r> {
        let max_output = Some(self.problem.protocol.max_output());
        Request { input, files: self.files, seed: self.seed, max_output, ..Request::default() }
    }

    fn allowances(&self, cases: &[Case], timing: Timing<'_>) -> Vec<Allowance> {
        cases.iter().map(|case| self.limits.allowance(self.problem.domain, case, timing)).collect()
    }

    fn input(&self, cases: &[Case]) -> anyhow::Result<Vec<u8>> {
        if self.kind() != Kind::Function {
            return Ok(self.problem.protocol.input(cases).into_bytes());
        }
        let mut calls = Vec::new();
        cases.iter().try_for_each(|case| self.problem.protocol.encode(case, &mut calls))?;
        Ok(calls)
    }

    fn read(&self, cases: &[Case], output: &Output) -> (Vec<String>, Option<Fault>) {
        trial::read(self.problem.protocol, self.kind(), cases.len(), &output.answers, &output.end)
    }
}
