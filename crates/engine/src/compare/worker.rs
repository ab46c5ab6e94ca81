//! Runs calls on a thread that can be left behind if one of them hangs.
//!
//! A new worker is also the freshest state that there is: new thread-locals, and a new solution.

use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::call::{Call, Calls};
use super::failure::Fault;
use super::idle;
use crate::oracle::{Oracle, OracleError};
use crate::panics::catch;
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
    /// No call but the first starts after this.
    deadline: Option<Instant>,
}

#[derive(Default)]
struct Progress {
    call: AtomicUsize,
    is_solving: AtomicBool,
    is_abandoned: AtomicBool,
}

/// Room for a plain recursive reference on a long input.
const STACK_BYTES: usize = 32 << 20;
/// Time is counted in ticks of waiting, so that a suspended process does not seem to hang.
const TICK: Duration = Duration::from_millis(10);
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
        deadline: Option<Instant>,
        haste: u32,
    ) -> Outcome<Answer> {
        self.progress.call.store(0, Relaxed);
        drop(self.jobs.send(Job { calls: calls.into(), deadline }));
        let (mut seen, mut waited) = ((0, false), Duration::ZERO);
        loop {
            match self.outcomes.recv_timeout(TICK) {
                Ok(outcome) => return outcome,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    panic!("a case or an answer panicked when it was dropped")
                }
            }
            let now = (self.progress.call.load(Relaxed), self.progress.is_solving.load(Relaxed));
            (seen, waited) = (now, if now == seen { waited + TICK } else { Duration::ZERO });
            let (passed, is_solving) = now;
            let Some(limit) = calls.get(passed).map(|call| self.subjects.time_for(call)) else {
                continue;
            };
            let fault = match is_solving {
                true if waited >= limit / haste => Fault::Hang(waited),
                false if waited / ORACLE_FACTOR >= limit => {
                    Fault::Oracle(format!("no answer after {waited:?}"))
                }
                _ => continue,
            };
            self.progress.is_abandoned.store(true, Relaxed);
            idle::run_last(&self.thread);
            return Outcome { passed, fault: Some(fault), slowest: waited, busy: waited };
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
    let mut started = Instant::now();
    for call in job.calls.iter() {
        progress.call.store(outcome.passed, Relaxed);
        outcome.fault =
            judge(oracle, solve, &call.case, || _ = progress.is_solving.fetch_not(Relaxed));
        let ended = Instant::now();
        if progress.is_abandoned.load(Relaxed) {
            break;
        }
        if ended - started >= outcome.slowest {
            outcome.slowest = ended - started;
            slowest_ever.fetch_max(outcome.slowest.as_micros() as u64 + 1, Relaxed);
        }
        outcome.busy += ended - started;
        outcome.passed += usize::from(outcome.fault.is_none());
        if outcome.fault.is_some() || job.deadline.is_some_and(|deadline| ended > deadline) {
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
