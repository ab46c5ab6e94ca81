//! Runs calls on a thread that can be left behind if one of them hangs.
//!
//! A new worker is also the freshest state that there is: new thread-locals, and a new solution.

use std::fmt::Debug;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::call::{Call, Calls};
use super::failure::Fault;
use crate::clock::{self, Stopwatch};
use crate::oracle::{Oracle, OracleError};
use crate::panics::catch;
use crate::scheduler;
use crate::watch::Watch;

pub(super) type SharedOracle<Case, Answer> = Arc<dyn Oracle<Case, Answer = Answer> + Send + Sync>;
type Solution<Case, Answer> = Box<dyn FnMut(&Case) -> Answer>;

/// The oracle and the solution, and what is known of their speed.
pub(super) struct Subjects<Case, Answer> {
    oracle: SharedOracle<Case, Answer>,
    make: Arc<dyn Fn() -> Solution<Case, Answer> + Send + Sync>,
    time_limit: Duration,
    /// The longest that a call has taken, in microseconds rounded up. It is 0 before any has ended.
    slowest: Arc<AtomicU64>,
}

/// A fault in the last of some calls, which were all made on one worker.
pub(super) struct Finding<Case, Answer> {
    pub(super) calls: Calls<Case>,
    pub(super) fault: Fault<Answer>,
}

pub(super) struct Outcome<Answer> {
    /// How many calls passed. The fault is in the next.
    pub(super) passed: usize,
    pub(super) fault: Option<Fault<Answer>>,
    pub(super) slowest: Duration,
    /// The time of all the calls, without the wait for the thread to be woken.
    pub(super) busy: Duration,
}

pub(super) struct Worker<'a, Case, Answer> {
    subjects: &'a Subjects<Case, Answer>,
    jobs: Sender<Job<Case>>,
    outcomes: Receiver<Outcome<Answer>>,
    progress: Arc<Progress>,
    thread: JoinHandle<()>,
}

struct Job<Case> {
    calls: Arc<[Arc<Call<Case>>]>,
    /// No call starts once those before it have taken this long.
    allowance: Option<Duration>,
}

#[derive(Default)]
struct Progress {
    /// The system's id for the thread, once it has started.
    thread: OnceLock<u64>,
    call: AtomicUsize,
    is_solving: AtomicBool,
    is_abandoned: AtomicBool,
}

/// Room for a plain recursive reference on a long input.
const STACK_BYTES: usize = 32 << 20;
/// Sleep is counted in ticks of waiting, so that a suspended process does not seem to hang.
const TICK: Duration = Duration::from_millis(10);
/// A call that sleeps may be waiting for threads or programs that get little of a busy machine.
const SLEEP_FACTOR: u32 = 10;
/// Reading the processor time is a system call, so shorter calls share one reading.
const MIN_TIMED: Duration = Duration::from_micros(200);
const TIME_PER_CHOICE: Duration = Duration::from_micros(100);
/// Sizes grow by doubling, so this leaves room for a function whose time grows as their fourth power.
const SLOWDOWN: u32 = 20;
/// The first call may build tables.
const FIRST_CALL_FACTOR: u32 = 3;
/// Giving up on the oracle blames nobody, but it ends the check.
const ORACLE_FACTOR: u32 = 10;

impl<Case, Answer> Subjects<Case, Answer> {
    pub(super) fn new<S: FnMut(&Case) -> Answer + 'static>(
        oracle: &SharedOracle<Case, Answer>,
        time_limit: Duration,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        let make = Arc::new(move || Box::new(make()) as Solution<Case, Answer>);
        Self { oracle: Arc::clone(oracle), make, time_limit, slowest: Arc::default() }
    }

    fn time_for(&self, call: &Call<Case>) -> Duration {
        let base = match self.slowest.load(Relaxed) {
            0 => self.time_limit.saturating_mul(FIRST_CALL_FACTOR),
            slowest => self.time_limit.saturating_add(Duration::from_micros(slowest) * SLOWDOWN),
        };
        base.saturating_add(TIME_PER_CHOICE * call.choices() as u32)
    }
}

impl<'a, Case, Answer> Worker<'a, Case, Answer>
where
    Case: Debug + Send + Sync + 'static,
    Answer: Debug + PartialEq + Send + 'static,
{
    pub(super) fn new(subjects: &'a Subjects<Case, Answer>) -> Self {
        let ((jobs, inbox), (outbox, outcomes)) = (mpsc::channel(), mpsc::channel());
        let progress = Arc::<Progress>::default();
        let (oracle, make) = (Arc::clone(&subjects.oracle), Arc::clone(&subjects.make));
        let (shared, slowest) = (Arc::clone(&progress), Arc::clone(&subjects.slowest));
        let work = move || {
            shared.thread.get_or_init(scheduler::own_id);
            // It is made inside the first call, where a panic or a hang is caught.
            let mut solution = None;
            let mut solve = |case: &Case| solution.get_or_insert_with(&*make)(case);
            for job in inbox {
                let outcome = watch(&job, &shared)
                    .over(|| perform(&job, &*oracle, &mut solve, &shared, &slowest));
                drop((job, outbox.send(outcome)));
            }
        };
        let builder =
            thread::Builder::new().name("gridjudge worker".into()).stack_size(STACK_BYTES);
        let thread = builder.spawn(work).expect("the system should have room for one more thread");
        Self { subjects, jobs, outcomes, progress, thread }
    }

    /// Stops at the first fault. After a hang the worker is of no more use. The solution's time
    /// limit is divided by `haste`.
    pub(super) fn run(
        &self,
        calls: &[Arc<Call<Case>>],
        allowance: Option<Duration>,
        haste: u32,
    ) -> Outcome<Answer> {
        self.progress.call.store(0, Relaxed);
        drop(self.jobs.send(Job { calls: calls.into(), allowance }));
        let outcome = self.wait(calls, haste);
        clock::add_worker_time(outcome.busy);
        outcome
    }

    /// The time that a call waits for a processor does not count toward its limit.
    fn wait(&self, calls: &[Arc<Call<Case>>], haste: u32) -> Outcome<Answer> {
        // The call that was last seen, and the thread's processor time when it was first seen.
        let (mut seen, mut before, mut slept) = (None, Duration::ZERO, Duration::ZERO);
        loop {
            match self.outcomes.recv_timeout(TICK) {
                Ok(outcome) => return outcome,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    panic!("a case or an answer panicked when it was dropped")
                }
            }
            let now = (self.progress.call.load(Relaxed), self.progress.is_solving.load(Relaxed));
            let used = scheduler::time_of(&self.thread).unwrap_or_default();
            if seen.replace(now) != Some(now) {
                (before, slept) = (used, Duration::ZERO);
            } else if self.progress.thread.get().is_some_and(|&id| !scheduler::is_runnable(id)) {
                slept += TICK;
            }
            let ran = used.saturating_sub(before);
            let (waited, counted) = (ran + slept, ran + slept / SLEEP_FACTOR);
            let (passed, is_solving) = now;
            let Some(limit) = calls.get(passed).map(|call| self.subjects.time_for(call)) else {
                continue;
            };
            let fault = match is_solving {
                true if counted >= limit / haste => Fault::Hang(waited),
                false if waited / ORACLE_FACTOR >= limit => {
                    Fault::Oracle(format!("no answer after {waited:.1?}"))
                }
                _ => continue,
            };
            self.progress.is_abandoned.store(true, Relaxed);
            scheduler::run_last(&self.thread);
            return Outcome { passed, fault: Some(fault), slowest: counted, busy: counted };
        }
    }
}

/// Asks the oracle first, so that the solution never sees a case that cannot be judged. `turn` is
/// called just before and just after the solution.
pub(super) fn judge<Case, Answer: Debug + PartialEq>(
    oracle: &dyn Oracle<Case, Answer = Answer>,
    solve: &mut dyn FnMut(&Case) -> Answer,
    case: &Case,
    turn: impl Fn(),
) -> Option<Fault<Answer>> {
    let mut verdict = || {
        let expected = ask(|| oracle.answer(case))?;
        turn();
        let actual = catch(|| solve(case));
        turn();
        let actual = actual.map_err(Fault::Panic)?;
        match ask(|| oracle.accepts(case, &expected, &actual))? {
            true => Ok(()),
            false => Err(Fault::Wrong { expected, actual }),
        }
    };
    verdict().err()
}

fn ask<T, Answer>(question: impl FnOnce() -> Result<T, OracleError>) -> Result<T, Fault<Answer>> {
    match catch(question) {
        Ok(reply) => reply.map_err(|error| Fault::Oracle(error.to_string())),
        Err(panic) => Err(Fault::Oracle(format!("it panicked: {panic}"))),
    }
}

fn perform<Case, Answer: Debug + PartialEq>(
    job: &Job<Case>,
    oracle: &dyn Oracle<Case, Answer = Answer>,
    solve: &mut dyn FnMut(&Case) -> Answer,
    progress: &Progress,
    slowest_ever: &AtomicU64,
) -> Outcome<Answer> {
    let mut outcome =
        Outcome { passed: 0, fault: None, slowest: Duration::ZERO, busy: Duration::ZERO };
    let (stopwatch, mut started) = (Stopwatch::start(), Instant::now());
    for call in job.calls.iter() {
        progress.call.store(outcome.passed, Relaxed);
        outcome.fault =
            judge(oracle, solve, &call.case, || _ = progress.is_solving.fetch_not(Relaxed));
        let ended = Instant::now();
        if progress.is_abandoned.load(Relaxed) {
            break;
        }
        let mut time = ended - started;
        if time > MIN_TIMED {
            let busy = stopwatch.elapsed();
            (time, outcome.busy) = (time.min(busy.saturating_sub(outcome.busy)), busy);
        } else {
            outcome.busy += time;
        }
        if time >= outcome.slowest {
            outcome.slowest = time;
            slowest_ever.fetch_max(time.as_micros() as u64 + 1, Relaxed);
        }
        outcome.passed += usize::from(outcome.fault.is_none());
        if outcome.fault.is_some() || job.allowance.is_some_and(|most| outcome.busy > most) {
            break;
        }
        started = ended;
    }
    outcome
}

/// Prints the case if the process crashes, as on a stack overflow, and says whose turn it was.
fn watch<Case: Debug + Send + Sync + 'static>(job: &Job<Case>, progress: &Arc<Progress>) -> Watch {
    let (calls, progress) = (Arc::clone(&job.calls), Arc::clone(progress));
    let text = move || {
        let who = if progress.is_solving.load(Relaxed) { "solution" } else { "oracle" };
        let case = calls.get(progress.call.load(Relaxed)).map(|call| format!("{:?}", call.case));
        format!("{}\nThe {who} was running.", case.unwrap_or_default())
    };
    Watch::new(|| "case".to_owned(), text).crashes_only()
}
