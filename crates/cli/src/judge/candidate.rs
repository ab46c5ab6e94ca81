//! A program, seen as something that answers cases.

use std::cell::Cell;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use super::Options;
use super::outcome::{self, Outcome};
use super::prints::Pick;
use super::timing::{self, Timing};
use crate::problems::Format;
use gridjudge_run::{
    End, Kind, Observation, Origin, Output, Progress, Request, Runner, Start, Startup, Used,
};

/// The most calls that one process gets.
const MOST_CALLS: usize = 4096;

pub(super) struct Candidate<'a, P: Format> {
    pub(super) runner: &'a dyn Runner,
    pub(super) options: &'a Options<P>,
    pub(super) kind: Kind,
    pub(super) startup: Startup,
    /// If set, all that it prints besides is overlooked.
    pub(super) pick: Option<Pick>,
    /// The user's, or else the judge's. Any case that exceeds it fails.
    pub(super) time_limit: Option<Duration>,
    pub(super) memory_limit: u64,
    /// The most time that a case was seen to need, of those that must not be slow.
    pub(super) slowest: Mutex<Duration>,
    /// The solution's own time in all runs so far, which a busy machine does not raise.
    pub(super) spent: Mutex<Duration>,
}

/// Which readings of the rules an outcome fits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Every,
    /// Some, but not the one with this index.
    AllBut(usize),
    None,
}

/// What became of some cases. There are fewer outcomes if the process stopped early.
#[derive(Debug)]
pub(super) struct Trial<P: Format> {
    pub(super) cases: Vec<P::Case>,
    pub(super) outcomes: Vec<Outcome<P::Answer>>,
    pub(super) actual: String,
    pub(super) stderr: String,
    /// Of its last process.
    pub(super) used: Used,
    pub(super) origin: Origin,
    /// The time and index of the slowest case, as far as that can be told.
    pub(super) slowest: (Duration, usize),
}

type Outcomes<P> = anyhow::Result<Vec<Outcome<<P as gridjudge_verify::Problem>::Answer>>>;

impl<'a, P: Format> Candidate<'a, P> {
    pub(super) fn new(runner: &'a dyn Runner, options: &'a Options<P>) -> anyhow::Result<Self> {
        let (time_limit, memory_limit) = timing::limits(runner, options);
        let measure = || timing::measure_startup(runner, options, memory_limit);
        Ok(Self {
            runner,
            options,
            kind: runner.kind(),
            startup: runner.startup().map_or_else(measure, Ok)?,
            pick: None,
            time_limit,
            memory_limit,
            slowest: Mutex::default(),
            spent: Mutex::default(),
        })
    }

    pub(super) fn spent(&self) -> Duration {
        *self.spent.lock().unwrap()
    }

    /// How many cases one process can be given.
    pub(super) fn capacity(&self) -> usize {
        match self.kind {
            Kind::Command => 1,
            Kind::Stdin => P::CASES_PER_INPUT,
            Kind::Function => MOST_CALLS,
        }
    }

    /// Whether only tens of cases can be tried in a second.
    pub(super) fn is_slow(&self) -> bool {
        self.startup.is_slow && self.capacity() == 1
    }

    pub(super) fn fit(&self, case: &P::Case, outcome: &Outcome<P::Answer>) -> Fit {
        let readings = &self.options.readings;
        let mut unfit = (0..readings.len()).filter(|&at| outcome.rules_out(readings[at], case));
        match unfit.next() {
            None => Fit::Every,
            Some(_) if 1 + unfit.count() == readings.len() => Fit::None,
            Some(reading) => Fit::AllBut(reading),
        }
    }

    pub(super) fn is_wrong(&self, case: &P::Case, outcome: &Outcome<P::Answer>) -> bool {
        self.fit(case, outcome) == Fit::None
    }

    pub(super) fn readings_agree(&self, case: &P::Case) -> bool {
        self.options
            .readings
            .windows(2)
            .all(|pair| pair[0].quick_answer(case) == pair[1].quick_answer(case))
    }

    /// Runs cases in order, in as few processes as hold them, and returns the trial if no reading
    /// fits it.
    pub(super) fn failure(
        &self,
        cases: &[P::Case],
        timing: Timing<'_>,
    ) -> anyhow::Result<Option<Trial<P>>> {
        Ok(Some(self.trial(cases, timing)?).filter(|trial| self.fits_no_reading(trial)))
    }

    pub(super) fn fits_no_reading(&self, trial: &Trial<P>) -> bool {
        let is_ruled_out =
            |&reading: &P| trial.pairs().any(|(case, outcome)| outcome.rules_out(reading, case));
        self.options.readings.iter().all(is_ruled_out)
    }

    pub(super) fn trial(&self, cases: &[P::Case], timing: Timing<'_>) -> anyhow::Result<Trial<P>> {
        let (first, rest) = cases.split_at(cases.len().min(self.capacity()));
        let mut trial = self.run_once(first, timing)?;
        if trial.outcomes.len() == first.len() && !rest.is_empty() {
            let later = self.trial(rest, timing)?;
            let outcomes = [trial.outcomes, later.outcomes].concat();
            trial = Trial { outcomes, actual: trial.actual + &later.actual, ..later };
        }
        Ok(Trial { cases: cases.to_vec(), ..trial })
    }

    /// One process's outcomes for some of the first cases.
    pub(super) fn outcomes(&self, cases: &[P::Case], timing: Timing<'_>) -> Outcomes<P> {
        Ok(self.run_once(cases, timing)?.outcomes)
    }

    /// Outcomes that can be trusted to belong to their cases, for the first case at least. Buffered
    /// output and leaked state can put a fault on the wrong case, so a suspect is run again at the
    /// head of a process of its own.
    pub(super) fn attributed_outcomes(
        &self,
        cases: &[P::Case],
        timing: Timing<'_>,
        is_suspect: impl Fn(&P::Case, &Outcome<P::Answer>) -> bool,
    ) -> Outcomes<P> {
        if self.capacity() == 1 {
            let runs = thread::scope(|scope| {
                let start = |case| scope.spawn(move || self.outcomes(case, timing));
                let threads: Vec<_> =
                    cases.chunks(1).take(self.options.workers).map(start).collect();
                threads
                    .into_iter()
                    .map(|thread| thread.join().unwrap())
                    .collect::<anyhow::Result<Vec<_>>>()
            });
            return Ok(runs?.concat());
        }
        let (mut seen, mut width) = (Vec::new(), self.capacity());
        while seen.len() < cases.len() {
            let rest = &cases[seen.len()..];
            let batch = &rest[..self.batch_length(rest).min(width)];
            let mut outcomes = self.outcomes(batch, timing)?;
            let doubt = batch.iter().zip(&outcomes).position(|(case, outcome)| {
                is_suspect(case, outcome) || *outcome == Outcome::Unjudged
            });
            let is_certain = batch.len() == 1 || (doubt == Some(0) && self.kind == Kind::Function);
            outcomes.truncate(doubt.map_or(batch.len(), |index| index + usize::from(is_certain)));
            seen.extend(outcomes);
            match doubt {
                Some(_) if is_certain => break,
                Some(_) => width = 1,
                None => width = (4 * width).min(self.capacity()),
            }
        }
        Ok(seen)
    }

    /// How many of these go in one process. A program's time cannot be told apart by case, so
    /// large ones have little company.
    pub(super) fn batch_length(&self, cases: &[P::Case]) -> usize {
        let most_cells =
            if self.kind == Kind::Function { 1 << 19 } else { P::CASES_PER_INPUT * 100 };
        let mut cells = 0;
        let fit = cases.iter().take(self.capacity()).take_while(|case| {
            cells += P::cells(case);
            cells <= most_cells
        });
        fit.count().max(1)
    }

    /// One process. The trial does not copy the cases.
    pub(super) fn run_once(
        &self,
        cases: &[P::Case],
        timing: Timing<'_>,
    ) -> anyhow::Result<Trial<P>> {
        let (is_function, input) = (self.kind == Kind::Function, self.input(cases));
        let start = if let Timing::Confirm = timing { Start::Fresh } else { Start::Warm };
        let slowest_call = Cell::new((Duration::ZERO, 0));
        let patience = |progress: Progress| {
            if (1..=cases.len()).contains(&progress.lines) {
                slowest_call.update(|most| most.max((progress.since_line, progress.lines - 1)));
            }
            self.reason_to_stop(cases, timing, progress)
        };
        let output =
            self.runner.run(Request { input: &input, start, ..Request::default() }, &patience)?;
        let Output { used, origin, .. } = output;
        let slowest = match slowest_call.get() {
            (Duration::ZERO, _) => {
                let largest = (0..cases.len()).max_by_key(|&index| P::cells(&cases[index]));
                (used.time / cases.len() as u32, largest.unwrap_or_default())
            }
            seen => seen,
        };
        self.note_time(cases, &output, slowest);
        let mut outcomes = self.read(cases.len(), &output);
        if self.may_be_slow(self.running(cases, outcomes.len()))
            && let Some(last) = outcomes.last_mut().filter(|last| last.is_timeout())
        {
            *last = Outcome::Unjudged;
        }
        let actual = output.answers.strip_prefix('\n').filter(|_| is_function).map(str::to_owned);
        let actual = actual.unwrap_or(output.answers);
        Ok(Trial {
            cases: Vec::new(),
            outcomes,
            actual,
            stderr: output.errors,
            used,
            origin,
            slowest,
        })
    }

    /// One process that is watched for evidence. A quick one is not asked where it hangs.
    pub(super) fn observe(
        &self,
        cases: &[P::Case],
        timing: Timing<'_>,
    ) -> anyhow::Result<(Observation, Vec<Outcome<P::Answer>>)> {
        let patience = |progress| {
            let end = self.reason_to_stop(cases, timing, progress)?;
            Some(if let Timing::Quick = timing { End::Cut } else { end })
        };
        let seen = self
            .runner
            .observe(Request { input: &self.input(cases), ..Request::default() }, &patience)?;
        let outcomes = self.read(cases.len(), &seen.output);
        Ok((seen, outcomes))
    }

    fn input(&self, cases: &[P::Case]) -> Vec<u8> {
        let mut input = Vec::new();
        match self.kind {
            Kind::Function => cases.iter().for_each(|case| P::encode(case, &mut input)),
            _ => input = P::input(cases).into_bytes(),
        }
        input
    }

    fn read(&self, cases: usize, output: &Output) -> Vec<Outcome<P::Answer>> {
        let picked = self.pick.map(|pick| pick.answers::<P>(self.kind, cases, &output.answers));
        outcome::read::<P>(
            self.kind,
            cases,
            picked.as_ref().unwrap_or(&output.answers),
            &output.end,
        )
    }
}

impl<P: Format> Trial<P> {
    pub(super) fn pairs(&self) -> impl Iterator<Item = (&P::Case, &Outcome<P::Answer>)> {
        self.cases.iter().zip(&self.outcomes)
    }
}
