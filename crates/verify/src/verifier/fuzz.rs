use std::time::{Duration, Instant};

use gridjudge_engine::Watch;

use super::candidate::Candidate;
use super::counterexample::{Counterexample, Origin};
use super::state;
use crate::{Problem, Verifier, bytes};

/// A fuzzer may call an input a hang after one second. So shrinking stops after the first of these,
/// and if a call is still running at the second, the finding is reported as it is.
const SHRINKING: [Duration; 2] = [Duration::from_millis(500), Duration::from_millis(800)];

impl<P: Problem> Verifier<P> {
    /// Runs the algorithm on the one case that a fuzzer's bytes stand for. Any bytes will do, and
    /// they stand for the same case in every release. [`mutate`](crate::mutate) makes a campaign
    /// faster.
    ///
    /// Inside a fuzzer, a finding is shrunk for only half a second, so that it is not taken for a
    /// hang. Give the saved bytes to this method in a test to shrink it fully.
    ///
    /// ```
    /// use gridjudge_verify::{Problem, Sudoku, Verifier};
    ///
    /// Verifier::new(Sudoku).fuzz(b"any bytes", |case| Sudoku.expected(case));
    /// ```
    ///
    /// # Panics
    ///
    /// With the shrunk counterexample, if the algorithm is wrong or panics.
    pub fn fuzz(&self, data: &[u8], solve: impl FnMut(&P::Case) -> P::Answer) {
        let (case, mut candidate) = (self.decode(data), Candidate::new(self.problem, solve));
        if P::cells(&case) > self.max_cells {
            return;
        }
        let Some(reply) = candidate.failure(&case) else { return };
        let found = Counterexample::new(*self, Origin::Fuzzer, candidate.function, &case, reply);
        let shrunk = match cfg!(fuzzing) {
            true => hastily_shrunk(found, candidate),
            false => state::explained(found, vec![case], &mut candidate),
        };
        panic!("{shrunk}");
    }

    /// The case that [`Verifier::fuzz`] runs for these bytes, under the same scope. Print it to read
    /// an artifact that a fuzzer saved, also one that hangs.
    ///
    /// ```
    /// use gridjudge_verify::{Cleaner, Verifier};
    ///
    /// let artifact: &[u8] = b""; // Or std::fs::read("crash-…")?
    /// let text = Verifier::new(Cleaner).decode(artifact).to_string();
    /// assert_eq!(text, "3 3\n1 1 0\n1 1 1\n1 0 1\n1 1 1");
    /// ```
    pub fn decode(&self, data: &[u8]) -> P::Case {
        bytes::case::<P>(data, self.scope)
    }
}

fn hastily_shrunk<P: Problem>(
    found: Counterexample<P>,
    mut candidate: Candidate<'_, P>,
) -> Counterexample<P> {
    let (started, shown) = (Instant::now(), found.clone());
    let watch =
        Watch::new(|| "finding, while it was being shrunk".to_owned(), move || shown.to_string());
    candidate.is_watched = false;
    let is_late = || started.elapsed() > SHRINKING[0];
    watch.abort_after(SHRINKING[1]).over(|| state::unconfirmed(found, &mut candidate, is_late))
}
