//! Measures work in processor time, so that a busy machine does as much of it as an idle one.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// The processor time of the thread that started it, and of the workers that this thread waited for.
///
/// Code that sleeps uses none, so a share of the wall time is the least that it shows. Where the
/// system gives no processor time, it shows the wall time.
#[derive(Clone, Copy)]
pub(crate) struct Stopwatch {
    wall: Instant,
    processor: Option<Duration>,
}

/// The wall time may be so many times the time shown. A fuzzer's own limits are in wall time.
const MAX_WALL_FACTOR: u32 = if cfg!(fuzzing) { 1 } else { 20 };

thread_local! {
    static WORKERS_TIME: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self { wall: Instant::now(), processor: processor_time() }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        let used = processor_time().zip(self.processor).map(|(now, then)| now.saturating_sub(then));
        let wall = self.wall.elapsed();
        used.map_or(wall, |used| used.clamp(wall / MAX_WALL_FACTOR, wall))
    }

    /// Asks the wall clock first, which needs no system call.
    pub(crate) fn exceeds(&self, limit: Duration) -> bool {
        self.wall.elapsed() > limit && self.elapsed() > limit
    }
}

/// Counts the time of a worker on this thread's stopwatches.
pub(crate) fn add_worker_time(time: Duration) {
    WORKERS_TIME.set(WORKERS_TIME.get() + time);
}

fn processor_time() -> Option<Duration> {
    Some(crate::scheduler::own_time()? + WORKERS_TIME.get())
}

#[cfg(all(test, target_os = "linux", not(miri)))]
mod tests {
    use super::*;

    #[test]
    fn sleep_counts_a_little_and_a_worker_counts_in_full() {
        let (stopwatch, nap) = (Stopwatch::start(), Duration::from_millis(200));
        std::thread::sleep(nap);
        let shown = stopwatch.elapsed();
        assert!(shown >= nap / MAX_WALL_FACTOR && shown < stopwatch.wall.elapsed() / 2);
        add_worker_time(nap);
        assert!(stopwatch.elapsed() >= nap);
    }
}
