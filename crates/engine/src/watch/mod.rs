//! Leaves the user holding the input when a call hangs or takes the process down.
//!
//! A closure that is not `Send` must run on its caller's thread, and Rust cannot stop a thread. So
//! each call is registered here, and one watchdog thread tells of a call that does not return. It
//! never fails a slow call, unless that call was given a limit. It also tells of a failure that
//! takes long to shrink, as that is bounded by a count of work and not by the clock.

mod note;
#[cfg(all(unix, not(miri)))]
mod signals;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::thread::{self, Thread};
use std::time::Duration;
use std::{fmt, mem, process, ptr};

use note::{Note, Subject};

/// Watches a call on the caller's own thread, and prints its input if it hangs or crashes.
///
/// On Unix, the first watch installs handlers for the fatal signals. They pass each signal on.
pub struct Watch {
    subject: Subject,
    /// After this long, the process is aborted.
    limit: Option<Duration>,
    tells_of_slowness: bool,
}

struct Call {
    watch: Watch,
    waited: Duration,
    note: Option<Note>,
}

/// What one thread is doing.
struct Slot {
    thread: usize,
    call: Mutex<Option<Call>>,
    /// The failure that is being shrunk, over many calls.
    finding: Mutex<Option<Call>>,
}

/// Lives as long as a failure is being shrunk.
#[derive(Debug)]
#[must_use]
pub struct Shrinking(());

const TICK: Duration = Duration::from_millis(100);
/// It doubles each time that it was too short, so that a slow algorithm causes few notes.
const FIRST_PATIENCE: Duration = Duration::from_secs(3);
const SHRINKING_PATIENCE: Duration = Duration::from_secs(10);

static SLOTS: Mutex<Vec<Weak<Slot>>> = Mutex::new(Vec::new());
static WATCHDOG: OnceLock<Option<Thread>> = OnceLock::new();
/// The thread that is crashing, or 0.
static CRASHING: AtomicUsize = AtomicUsize::new(0);
static IS_CRASH_TOLD: AtomicBool = AtomicBool::new(false);

thread_local! {
    static SLOT: Arc<Slot> = Slot::register();
}

impl Watch {
    /// `what` completes the words "on this", and `text` gives the input. Both are called only if
    /// there is something to tell, and on another thread.
    pub fn new(what: fn() -> String, text: impl Fn() -> String + Send + 'static) -> Self {
        Self {
            subject: Subject { what, text: Box::new(text) },
            limit: None,
            tells_of_slowness: true,
        }
    }

    /// Prints the input and aborts the process if the call takes longer than this.
    #[must_use]
    pub fn abort_after(self, limit: Duration) -> Self {
        Self { limit: Some(limit), ..self }
    }

    /// For a call whose time something else looks after.
    pub(crate) fn crashes_only(self) -> Self {
        Self { tells_of_slowness: false, ..self }
    }

    /// Holds on to an input that has failed, for a user who will not wait for a smaller one.
    pub fn while_shrinking(self) -> Shrinking {
        let finding = Call { watch: self, waited: Duration::ZERO, note: None };
        SLOT.with(|slot| *lock(&slot.finding) = Some(finding));
        Shrinking(())
    }

    /// Makes the call, which must not unwind.
    pub fn over<A>(self, call: impl FnOnce() -> A) -> A {
        let ours = Call { watch: self, waited: Duration::ZERO, note: None };
        let outer = SLOT.with(|slot| lock(&slot.call).replace(ours));
        let result = call();
        let ours = SLOT.with(|slot| mem::replace(&mut *lock(&slot.call), outer));
        if let Some(note) = ours.and_then(|call| call.note) {
            note.withdraw("that call has returned, so it was only slow");
        }
        result
    }
}

impl fmt::Debug for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").field("limit", &self.limit).finish_non_exhaustive()
    }
}

impl Drop for Shrinking {
    fn drop(&mut self) {
        let finding = SLOT.with(|slot| lock(&slot.finding).take());
        if let Some(note) = finding.and_then(|finding| finding.note) {
            note.withdraw("shrinking has ended");
        }
    }
}

impl Slot {
    fn register() -> Arc<Self> {
        WATCHDOG.get_or_init(|| {
            // Miri fails a test that leaves a thread running.
            let builder = (!cfg!(miri)).then(thread::Builder::new)?;
            Some(builder.name("gridjudge watchdog".into()).spawn(patrol).ok()?.thread().clone())
        });
        #[cfg(all(unix, not(miri)))]
        signals::guard_this_thread(await_watchdog);
        let slot = Arc::new(Self {
            thread: this_thread(),
            call: Mutex::new(None),
            finding: Mutex::new(None),
        });
        let mut slots = lock(&SLOTS);
        slots.retain(|slot| slot.strong_count() > 0);
        slots.push(Arc::downgrade(&slot));
        slot
    }
}

fn patrol() {
    let mut patience = FIRST_PATIENCE;
    loop {
        thread::park_timeout(TICK);
        let slots = lock(&SLOTS);
        let slots = || slots.iter().filter_map(Weak::upgrade);
        let crashing = CRASHING.swap(0, Ordering::AcqRel);
        if crashing != 0 {
            // A thread that is not watched may be one that a watched call has started.
            let is_known = slots().any(|slot| slot.thread == crashing);
            for slot in slots().filter(|slot| !is_known || slot.thread == crashing) {
                if let Some(call) = &*lock(&slot.call) {
                    Note::write("the process is crashing", &call.watch.subject, "");
                }
            }
            IS_CRASH_TOLD.store(true, Ordering::Release);
        }
        for slot in slots() {
            if let Some(call) = &mut *lock(&slot.call) {
                call.wait(&mut patience);
            }
            if let Some(finding) = &mut *lock(&slot.finding) {
                finding.wait_for_shrinking();
            }
        }
    }
}

impl Call {
    fn wait_for_shrinking(&mut self) {
        self.waited += TICK;
        if self.waited >= SHRINKING_PATIENCE && self.note.is_none() {
            let advice = "Still looking for a smaller one. To make do with this, press Ctrl-C.\n";
            self.note = Some(Note::write("the algorithm has failed", &self.watch.subject, advice));
        }
    }

    fn wait(&mut self, patience: &mut Duration) {
        self.waited += TICK;
        let trouble = || format!("no answer after {:?}", self.waited);
        match self.watch.limit {
            Some(limit) if self.waited > limit => {
                Note::write(&trouble(), &self.watch.subject, "");
                IS_CRASH_TOLD.store(true, Ordering::Release);
                process::abort();
            }
            None if self.watch.tells_of_slowness
                && self.waited >= *patience
                && self.note.is_none() =>
            {
                let advice = "Still waiting, since slow is not wrong. If it hangs, press Ctrl-C.\n";
                self.note = Some(Note::write(&trouble(), &self.watch.subject, advice));
                *patience = 2 * self.waited;
            }
            _ => {}
        }
    }
}

/// Runs in a signal handler, with little stack, so it leaves the printing to the watchdog.
#[cfg(all(unix, not(miri)))]
fn await_watchdog() {
    let Some(Some(watchdog)) = WATCHDOG.get() else { return };
    if !IS_CRASH_TOLD.load(Ordering::Acquire) {
        CRASHING.store(this_thread(), Ordering::Release);
        watchdog.unpark();
    }
    // The crashing thread may hold a lock that the watchdog needs, so the wait is bounded.
    for _ in (0..1000).take_while(|_| !IS_CRASH_TOLD.load(Ordering::Acquire)) {
        thread::sleep(Duration::from_millis(5));
    }
}

/// A number that no other living thread has, and that a signal handler may ask for.
fn this_thread() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| ptr::from_ref(mark).addr())
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
