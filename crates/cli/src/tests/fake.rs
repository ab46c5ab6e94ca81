//! A scripted program, and a clock that only it moves.

use std::sync::Mutex;
use std::time::Duration;

use gridjudge_run::{
    Crash, End, Exit, Handicap, Kind, Observation, Origin, Output, Patience, Progress, Request,
    Runner, Start, Startup, Used,
};
use gridjudge_verify::WarpRobotCase;

use crate::explain::{Examined, examine};
use crate::judge::{self, Clock, Limits, Options, Tester};
use crate::problems::{Builtin, Format, Problem};

const TICK: Duration = Duration::from_millis(5);

/// What a script is told about one case.
pub(super) struct Call<'a, P: Format> {
    pub(super) case: &'a P::Case,
    /// The cases that the same process has already answered.
    pub(super) earlier: &'a [P::Case],
    pub(super) start: Start,
    /// How many processes were started before this one.
    pub(super) process: usize,
    /// How many runs its warm runtime has done, and its seed.
    pub(super) age: usize,
    pub(super) seed: u64,
}

/// What the program does with a case.
pub(super) enum Act<A> {
    Answer(A),
    AnswerAfter(Duration, A),
    /// Holds so many bytes.
    AnswerWith(u64, A),
    Print(String),
    Hang,
    End(End),
    EndAfter(Duration, End),
    /// Not the program's doing: it cannot be run.
    BreakMachine,
}

type Script<P> = dyn Fn(Call<'_, P>) -> Act<<P as gridjudge_verify::Problem>::Answer> + Sync;

pub(super) struct Fake<P: Format> {
    pub(super) options: Options,
    builtin: Builtin<P>,
    pub(super) kind: Kind,
    /// What each start costs.
    pub(super) start_time: Duration,
    /// How a warm run starts.
    pub(super) warm: Origin,
    /// From this process on there is no warm runtime, as when another worker has given it up.
    pub(super) warm_until: usize,
    pub(super) handicap: Handicap,
    pub(super) depends_on_seed: bool,
    /// How much faster the clock runs than the program's own time, as on a busy machine.
    pub(super) load: u32,
    /// Each process so far.
    pub(super) log: Mutex<Vec<(Start, Vec<P::Case>)>>,
    script: Box<Script<P>>,
    is_warm_distrusted: Mutex<bool>,
    /// The process with which the warm runtime began.
    born: Mutex<usize>,
    time: Mutex<Duration>,
}

impl<P: Problem> Fake<P> {
    pub(super) fn new(
        readings: &[P],
        script: impl Fn(Call<'_, P>) -> Act<P::Answer> + Sync + 'static,
    ) -> Self {
        Self {
            builtin: Builtin::new(readings.to_vec()),
            options: Options {
                seed: 1,
                budget: Duration::ZERO,
                time_limit: None,
                memory_limit: None,
                first: Vec::new(),
                has_core: true,
                workers: 1,
            },
            kind: if P::SIGNATURE.is_some() { Kind::Function } else { Kind::Stdin },
            start_time: Duration::from_millis(2),
            warm: Origin::Fresh,
            warm_until: usize::MAX,
            handicap: Handicap::NATIVE,
            depends_on_seed: false,
            load: 1,
            log: Mutex::default(),
            script: Box::new(script),
            is_warm_distrusted: Mutex::default(),
            born: Mutex::default(),
            time: Mutex::default(),
        }
    }

    pub(super) fn problem(&self) -> judge::Problem<'_> {
        let builtin = &self.builtin;
        judge::Problem { domain: builtin, oracle: builtin, protocol: builtin, limits: P::LIMITS }
    }

    pub(super) fn try_judge(&self) -> anyhow::Result<Examined> {
        let limits = Limits::new(self, self.problem(), &self.options)?;
        let tester = Tester::new(self, self.problem(), &self.options, &limits);
        examine(tester, Some(&self.builtin), &|| Ok(None), self, &|_| {})
    }

    /// Also holds every run to the first two invariants.
    pub(super) fn judge(&self) -> Examined {
        let examined = self.try_judge().unwrap();
        let log = self.log.lock().unwrap();
        assert!(
            log.iter().flat_map(|(_, cases)| cases).all(|case| P::broken_limit(case).is_none())
        );
        if let Some((failure, _)) = examined.failure.as_ref().filter(|(failure, _)| !failure.varies)
        {
            let cases = failure.cases.iter().map(|case| case.value::<P::Case>().clone()).collect();
            assert!(log.contains(&(Start::Fresh, cases)), "it was not confirmed");
        }
        examined
    }

    /// Uses time as a process does, unless it is stopped meanwhile.
    fn spend(
        &self,
        time: Duration,
        progress: &mut Progress,
        patience: Patience<'_>,
    ) -> Option<End> {
        let mut left = time;
        while !left.is_zero() {
            let tick = left.min(TICK);
            left -= tick;
            progress.since_line += tick;
            progress.used.time += tick;
            progress.used.cpu += tick;
            *self.time.lock().unwrap() += tick * self.load;
            if let Some(end) = patience(*progress) {
                return Some(end);
            }
        }
        None
    }

    fn cases(&self, input: &[u8]) -> Vec<P::Case> {
        let texts = match self.kind {
            Kind::Function => matrices(input),
            _ if P::CASES_PER_INPUT == 1 => vec![str::from_utf8(input).unwrap().to_owned()],
            _ => {
                let input: gridjudge_warp_robot::Input =
                    str::from_utf8(input).unwrap().parse().unwrap();
                let boards = input.into_boards();
                boards.iter().map(|board| WarpRobotCase::from_board(board).to_string()).collect()
            }
        };
        texts.iter().map(|text| P::parse(text.trim_end()).unwrap()).collect()
    }
}

impl<P: Problem> Runner for Fake<P> {
    fn kind(&self) -> Kind {
        self.kind
    }

    fn startup(&self) -> Option<Startup> {
        (self.kind != Kind::Command)
            .then_some(Startup { allowance: 4 * self.start_time, is_slow: false })
    }

    fn handicap(&self) -> Handicap {
        self.handicap
    }

    fn run(&self, request: Request<'_>, patience: Patience<'_>) -> anyhow::Result<Output> {
        let Request { input, start, seed, .. } = request;
        // No script expects a case count that its judge does not give.
        if P::CASES_PER_INPUT == 1 && input.starts_with(b"1\n") {
            let (end, used) = (End::Crashed(crash(false)), Used::default());
            let (answers, errors) = Default::default();
            return Ok(Output { end, answers, errors, used, ..Output::default() });
        }
        let (cases, is_function) = (self.cases(input), self.kind == Kind::Function);
        let mut log = self.log.lock().unwrap();
        let process = log.len();
        log.push((start, cases.clone()));
        drop(log);
        let is_warm = start == Start::Warm
            && process < self.warm_until
            && !*self.is_warm_distrusted.lock().unwrap();
        let origin = if is_warm { self.warm } else { Origin::Fresh };
        let start = if origin == Origin::Fresh { Start::Fresh } else { Start::Warm };

        let mut answers = if is_function { "\n" } else { "" }.to_owned();
        let mut progress = Progress { lines: 0, since_line: Duration::ZERO, used: Used::default() };
        let mut end = self.spend(self.start_time, &mut progress, patience);
        for (index, case) in cases.iter().enumerate() {
            if end.is_some() {
                break;
            }
            let line = |answer| P::label(index + 1) + &P::text(&answer);
            let age = process.saturating_sub(*self.born.lock().unwrap());
            let (time, text) = match (self.script)(Call {
                case,
                earlier: &cases[..index],
                start,
                process,
                age,
                seed,
            }) {
                Act::Answer(answer) => (TICK / 10, line(answer)),
                Act::AnswerAfter(time, answer) => (time, line(answer)),
                Act::AnswerWith(bytes, answer) => {
                    progress.used.memory = progress.used.memory.max(bytes);
                    (TICK / 10, line(answer))
                }
                Act::Print(text) => (TICK / 10, text),
                Act::Hang => (Duration::MAX, String::new()),
                Act::End(ending) => {
                    end = Some(ending);
                    break;
                }
                Act::EndAfter(time, ending) => {
                    end = self.spend(time, &mut progress, patience).or(Some(ending));
                    break;
                }
                Act::BreakMachine => anyhow::bail!("the disk is full"),
            };
            if is_function {
                (progress.lines, progress.since_line) = (index + 1, Duration::ZERO);
            }
            end = patience(progress).or_else(|| self.spend(time, &mut progress, patience));
            if end.is_none() {
                answers += &(text + "\n");
            }
        }
        let end = end.unwrap_or(End::Success);
        Ok(Output {
            end,
            answers,
            errors: String::new(),
            used: progress.used,
            origin,
            ..Output::default()
        })
    }

    fn observe(&self, request: Request<'_>, patience: Patience<'_>) -> anyhow::Result<Observation> {
        Ok(Observation {
            output: self.run(request, patience)?,
            stopped_at: None,
            returned_at: None,
            snapshot: None,
            is_size_unset: false,
            prints: String::new(),
            written: None,
            marks: Vec::new(),
        })
    }

    fn blamed_line(&self, _: &str) -> Option<usize> {
        None
    }

    fn depends_on_seed(&self) -> bool {
        self.depends_on_seed
    }

    fn restart_warm(&self) {
        *self.born.lock().unwrap() = self.log.lock().unwrap().len();
    }

    fn distrust_warm(&self) {
        *self.is_warm_distrusted.lock().unwrap() = true;
    }
}

impl<P: Format> Clock for Fake<P> {
    fn now(&self) -> Duration {
        *self.time.lock().unwrap()
    }
}

pub(super) fn crash(is_stack_overflow: bool) -> Crash {
    Crash { exit: Exit::Status(1), is_stack_overflow }
}

/// Reads what a driver is given.
fn matrices(input: &[u8]) -> Vec<String> {
    let mut numbers = input.as_chunks().0.iter().map(|&word| i32::from_le_bytes(word));
    let mut texts = Vec::new();
    while let Some(rows) = numbers.next() {
        let row = |_| {
            let columns = numbers.next().unwrap() as usize;
            numbers.by_ref().take(columns).collect::<Vec<_>>()
        };
        texts.push(format!("{:?}", (0..rows).map(row).collect::<Vec<_>>()).replace(' ', ""));
    }
    texts
}
