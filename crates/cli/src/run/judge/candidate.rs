//! A program, seen as something that answers cases.

use std::num::NonZero;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use super::{Options, Outcome, SMALL_CELLS, SMALL_LIMIT, outcome};
use crate::run::program::{End, Kind};
use crate::run::{Format, Program};

/// The most calls that one process gets.
const MOST_CALLS: usize = 8192;
/// A command's start-up is taken to be the time it needs for the smallest example, up to this.
const MOST_STARTUP: Duration = Duration::from_secs(4);
const LEAST_QUICK_LIMIT: Duration = Duration::from_millis(60);

pub(super) struct Candidate<'a, P: Format> {
    pub(super) program: &'a Program,
    pub(super) options: &'a Options<P>,
    pub(super) workers: usize,
    /// The most time that a small case was seen to need.
    slowest: Mutex<Duration>,
}

/// How a run is timed and started.
#[derive(Clone, Copy)]
pub(super) enum Pace<'a> {
    /// Small cases get the judge's limit and large ones a share, unless the search is over.
    Search { share: Duration, is_over: &'a (dyn Fn() -> bool + Sync) },
    /// Small cases get little more than they have needed so far. This spots a hang sooner, and
    /// proves nothing.
    Quick,
    /// A fresh process with the judge's full limits. Only this can convict.
    Confirm,
}

/// What became of some cases. There are fewer outcomes if the process stopped early.
#[derive(Debug)]
pub(super) struct Trial<P: Format> {
    pub(super) cases: Vec<P::Case>,
    pub(super) outcomes: Vec<Outcome<P::Answer>>,
    pub(super) actual: String,
    pub(super) stderr: String,
}

type Outcomes<P> = anyhow::Result<Vec<Outcome<<P as gridjudge_verify::Problem>::Answer>>>;

/// Measures the start-up of a command, whose language is unknown.
pub(super) fn calibrate<P: Format>(program: &mut Program) -> anyhow::Result<()> {
    if program.kind == Kind::Command {
        let smallest = P::published().into_iter().map(|(case, _)| case).min_by_key(P::cells);
        let started = Instant::now();
        let patience = |_, time| (time > MOST_STARTUP).then_some(End::OutOfTime);
        let end = program.run(P::input(smallest.as_slice()).as_bytes(), true, &patience)?.end;
        let startup =
            if matches!(end, End::Exited(_)) { started.elapsed() } else { Duration::ZERO };
        (program.startup, program.starts_slowly) = (startup, startup > Duration::from_millis(8));
    }
    Ok(())
}

impl<'a, P: Format> Candidate<'a, P> {
    pub(super) fn new(program: &'a Program, options: &'a Options<P>) -> Self {
        let workers = thread::available_parallelism().map_or(1, NonZero::get);
        Self { program, options, workers, slowest: Mutex::default() }
    }

    /// How many cases one process can be given.
    pub(super) fn capacity(&self) -> usize {
        match self.program.kind {
            Kind::Command => 1,
            Kind::Stdin => P::CASES_PER_INPUT,
            Kind::Function => MOST_CALLS,
        }
    }

    /// Whether only tens of cases can be tried in a second.
    pub(super) fn is_slow(&self) -> bool {
        self.program.starts_slowly && self.capacity() == 1
    }

    /// The time that a large case gets at first.
    pub(super) fn share(&self) -> Duration {
        (self.options.budget / 4).max(SMALL_LIMIT / 2)
    }

    /// Bit `n` is set if the outcome rules out reading `n`.
    pub(super) fn ruled_out(&self, case: &P::Case, outcome: &Outcome<P::Answer>) -> u8 {
        let rules_out = |reading: &P| match outcome {
            Outcome::Answer(answer) => *answer != reading.screen(case),
            other => *other != Outcome::Slow,
        };
        self.options.readings.iter().rev().fold(0, |bits, it| bits << 1 | u8::from(rules_out(it)))
    }

    pub(super) fn is_every_reading(&self, bits: u8) -> bool {
        bits.count_ones() as usize == self.options.readings.len()
    }

    pub(super) fn is_wrong(&self, case: &P::Case, outcome: &Outcome<P::Answer>) -> bool {
        self.is_every_reading(self.ruled_out(case, outcome))
    }

    pub(super) fn readings_agree(&self, case: &P::Case) -> bool {
        self.options.readings.windows(2).all(|pair| pair[0].screen(case) == pair[1].screen(case))
    }

    /// Runs cases in order, in as few processes as hold them, and returns the trial if no reading
    /// fits it.
    pub(super) fn failure(
        &self,
        cases: &[P::Case],
        pace: Pace<'_>,
    ) -> anyhow::Result<Option<Trial<P>>> {
        let trial = self.trial(cases, pace)?;
        let bits =
            trial.pairs().fold(0, |bits, (case, outcome)| bits | self.ruled_out(case, outcome));
        Ok(self.is_every_reading(bits).then_some(trial))
    }

    pub(super) fn trial(&self, cases: &[P::Case], pace: Pace<'_>) -> anyhow::Result<Trial<P>> {
        let mut trial = Trial {
            cases: cases.to_vec(),
            outcomes: Vec::new(),
            actual: String::new(),
            stderr: String::new(),
        };
        for cases in cases.chunks(self.capacity()) {
            let Trial { outcomes, actual, stderr, .. } = self.process(cases, pace)?;
            let is_complete = outcomes.len() == cases.len();
            trial.outcomes.extend(outcomes);
            (trial.actual, trial.stderr) = (trial.actual + &actual, stderr);
            if !is_complete {
                break;
            }
        }
        Ok(trial)
    }

    /// One process's outcomes for some of the first cases.
    pub(super) fn outcomes(&self, cases: &[P::Case], pace: Pace<'_>) -> Outcomes<P> {
        Ok(self.process(cases, pace)?.outcomes)
    }

    /// Outcomes for at least the first case, each of which is either unsuspected or was seen with
    /// its case alone in a process. Buffered output and leaked state make others unreliable.
    pub(super) fn survey(
        &self,
        cases: &[P::Case],
        pace: Pace<'_>,
        is_suspect: impl Fn(&P::Case, &Outcome<P::Answer>) -> bool,
    ) -> Outcomes<P> {
        if self.capacity() == 1 {
            let runs = thread::scope(|scope| {
                let start = |case| scope.spawn(move || self.outcomes(case, pace));
                let threads: Vec<_> = cases.chunks(1).take(self.workers).map(start).collect();
                threads.into_iter().map(|it| it.join().unwrap()).collect::<anyhow::Result<Vec<_>>>()
            });
            return Ok(runs?.concat());
        }
        let (mut seen, mut width) = (Vec::new(), self.capacity());
        while seen.len() < cases.len() {
            let rest = &cases[seen.len()..];
            let batch = &rest[..self.fitting(rest).min(width)];
            let mut outcomes = self.outcomes(batch, pace)?;
            let doubt = batch
                .iter()
                .zip(&outcomes)
                .position(|(case, it)| is_suspect(case, it) || *it == Outcome::Slow);
            let is_certain =
                batch.len() == 1 || (doubt == Some(0) && self.program.kind == Kind::Function);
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
    pub(super) fn fitting(&self, cases: &[P::Case]) -> usize {
        let most_cells =
            if self.program.kind == Kind::Function { 1 << 20 } else { P::CASES_PER_INPUT * 100 };
        let mut cells = 0;
        let fit = cases.iter().take(self.capacity()).take_while(|case| {
            cells += P::cells(case);
            cells <= most_cells
        });
        fit.count().max(1)
    }

    /// One process. The trial does not copy the cases.
    fn process(&self, cases: &[P::Case], pace: Pace<'_>) -> anyhow::Result<Trial<P>> {
        let (is_function, mut input) = (self.program.kind == Kind::Function, Vec::new());
        match is_function {
            true => cases.iter().for_each(|case| P::encode(case, &mut input)),
            false => input = P::input(cases).into_bytes(),
        }
        // The cases that the clock is running for, once a driver has written so many lines.
        let current = |lines: usize| {
            if is_function {
                &cases[lines.saturating_sub(1).min(cases.len() - 1)..][..1]
            } else {
                cases
            }
        };
        let is_lenient = |cases: &[P::Case]| {
            self.options.time_limit.is_none() && cases.iter().any(|it| P::cells(it) > SMALL_CELLS)
        };
        let patience = |lines: usize, time: Duration| {
            let (current, is_starting) = (current(lines), lines == 0);
            let limits = current.iter().map(|case| self.limit(case, pace));
            let limit = if let Pace::Confirm = pace {
                limits.sum()
            } else {
                limits.max().unwrap_or_default()
            };
            let limit = match (is_starting, is_function) {
                (true, true) => self.program.startup + limit.max(SMALL_LIMIT),
                (true, false) => self.program.startup + limit,
                (false, _) => limit,
            };
            // A case that may hang is seen through, or a late hang would pass.
            let may_cut = is_lenient(current) || (lines > 1 && time.is_zero());
            match pace {
                _ if time > limit => Some(End::OutOfTime),
                Pace::Search { is_over, .. } if may_cut && is_over() => Some(End::Cut),
                _ => None,
            }
        };

        let started = Instant::now();
        let output = self.program.run(&input, matches!(pace, Pace::Confirm), &patience)?;
        if output.end == End::Exited(0) && cases.iter().all(|it| P::cells(it) <= SMALL_CELLS) {
            let mut slowest = self.slowest.lock().unwrap();
            *slowest = slowest
                .max(started.elapsed().saturating_sub(self.program.startup) / cases.len() as u32);
        }
        let mut outcomes = outcome::read::<P>(self.program.kind, cases.len(), &output);
        if is_lenient(current(outcomes.len()))
            && let Some(last @ Outcome::Timeout) = outcomes.last_mut()
        {
            *last = Outcome::Slow;
        }
        let actual = output.answers.strip_prefix('\n').filter(|_| is_function).map(str::to_owned);
        Ok(Trial {
            cases: Vec::new(),
            outcomes,
            actual: actual.unwrap_or(output.answers),
            stderr: output.errors,
        })
    }

    fn limit(&self, case: &P::Case, pace: Pace<'_>) -> Duration {
        let (is_small, given) = (P::cells(case) <= SMALL_CELLS, self.options.time_limit);
        match pace {
            Pace::Quick if is_small => {
                let quick = (8 * *self.slowest.lock().unwrap()).max(LEAST_QUICK_LIMIT);
                quick.min(given.unwrap_or(SMALL_LIMIT))
            }
            _ if is_small => given.unwrap_or(SMALL_LIMIT),
            Pace::Search { share, .. } => given.unwrap_or(share),
            _ => given.unwrap_or(self.share()),
        }
    }
}

impl<P: Format> Trial<P> {
    pub(super) fn pairs(&self) -> impl Iterator<Item = (&P::Case, &Outcome<P::Answer>)> {
        self.cases.iter().zip(&self.outcomes)
    }
}
