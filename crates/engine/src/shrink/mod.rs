//! Makes a failing case small by editing its record of choices.
//!
//! 1. Every candidate comes out of the draw function, so it is legal.
//! 2. A candidate is tested only if its record is simpler than the best so far: it has fewer
//!    choices, or as many and a simpler one where they first differ. So shrinking ends.
//! 3. No candidate is tested twice, and the best so far has always failed the test.
//!
//! Take a sum that overflows an `i8`, on `[3, 90, -7, 50, 41]`. Deleting items leaves `[90, 50]`.
//! Lowering values gives `[78, 50]`, and moving an amount from one to the other gives `[1, 127]`.
//! Last, a search among shorter cases finds that no single item fails.

mod lengths;
mod nodes;
mod retry;
mod sequence;
mod state;
mod steps;
mod values;

use std::fmt;
use std::time::Duration;

use crate::choices::Choices;
use crate::domain::{Domain, Drawn};
use crate::record::Record;
use crate::source::Source;
pub use sequence::{failing_suffix, shrink_sequence, simplify_sequence};
pub use state::Probe;
use state::{Flow, State, Subject};
pub use steps::descend;

/// Shrinks a failing case, under any test.
///
/// The edits that gain most come first, so a few hundred tests get most of the way. Unless a
/// [`patience`](Self::patience) is set, the result does not depend on the clock.
///
/// ```
/// use gridjudge_engine::{Choices, Drawn, Shrinker};
///
/// let number = |from: &mut Choices| from.int(0..=1_000_000);
/// let failing = Drawn::from_values(&number, [987_654]).unwrap();
/// let shrunk = Shrinker::new().max_tests(100).shrink(&number, failing, |&case| case > 1234);
/// assert_eq!(shrunk.drawn.case, 1235);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Shrinker {
    max_tests: usize,
    patience: Option<Duration>,
}

/// The simplest failing case that was found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shrunk<Case> {
    /// The case. It is the last one for which the test said that it fails, if there was any.
    pub drawn: Drawn<Case>,
    /// False if the tests ran out, or the test said to stop.
    pub is_finished: bool,
    /// How many tests were made.
    pub tests: usize,
}

/// How small a failing case is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Minimality {
    /// Every smaller legal case has passed.
    Proven,
    /// No shrinking step still fails.
    Local,
    /// Shrinking used up its allowance.
    Unfinished,
}

struct Tested<'a, D: Domain + ?Sized, T> {
    domain: &'a D,
    test: T,
    latest: Option<D::Case>,
    best: D::Case,
}

impl Shrinker {
    /// A shrinker with no limit on its tests.
    pub const fn new() -> Self {
        Self { max_tests: usize::MAX, patience: None }
    }

    /// Stops after so many tests, with the best case so far.
    #[must_use]
    pub const fn max_tests(self, max_tests: usize) -> Self {
        Self { max_tests, ..self }
    }

    /// Gives up each kind of edit after it has used this much [processor time](crate#time) without
    /// making the case shorter.
    #[must_use]
    pub const fn patience(self, patience: Duration) -> Self {
        Self { patience: Some(patience), ..self }
    }

    /// `test` says whether a case still fails in the same way, as a `bool` or a [`Probe`].
    pub fn shrink<D: Domain + ?Sized, P: Into<Probe>>(
        self,
        domain: &D,
        failing: Drawn<D::Case>,
        test: impl FnMut(&D::Case) -> P,
    ) -> Shrunk<D::Case> {
        let mut subject = Tested { domain, test, latest: None, best: failing.case };
        let mut state = State::new(&mut subject, failing.record, self.max_tests, self.patience);
        let is_finished = run(&mut state).is_continue();
        let (record, tests) = (state.best.clone(), state.tests);
        Shrunk { drawn: Drawn { case: subject.best, record }, is_finished, tests }
    }
}

impl Default for Shrinker {
    fn default() -> Self {
        Self::new()
    }
}

/// Writes `proven`, `local` or `unfinished`.
impl fmt::Display for Minimality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["proven", "local", "unfinished"][*self as usize])
    }
}

fn run(state: &mut State<'_>) -> Flow {
    let mut is_polished = false;
    loop {
        let length = state.best.len();
        state.pass(lengths::trim)?;
        state.pass(nodes::lift)?;
        state.pass(values::clear_most)?;
        state.pass(lengths::delete_items)?;
        if state.best.len() < length {
            is_polished = false;
            continue;
        }
        if !is_polished {
            state.pass(values::polish)?;
            is_polished = true;
            continue;
        }
        let before = state.best.clone();
        for pass in
            [lengths::delete_entries, lengths::try_every_size, lengths::lower_pairs, retry::search]
        {
            if state.best.len() == length {
                state.pass(pass)?;
            }
        }
        if !state.best.is_simpler_than(&before) {
            return Flow::Continue(());
        }
        is_polished = false;
    }
}

impl<D: Domain + ?Sized, T: FnMut(&D::Case) -> P, P: Into<Probe>> Subject for Tested<'_, D, T> {
    fn draw(&mut self, source: Source, max_choices: usize) -> (Record, bool) {
        let (case, record) = Choices::run(source, max_choices, |from| self.domain.draw(from));
        self.latest = case.ok();
        (record, self.latest.is_some())
    }

    fn test_latest(&mut self) -> Probe {
        let Some(case) = self.latest.take() else { return Probe::Passes };
        let probe = (self.test)(&case).into();
        if probe == Probe::Fails {
            self.best = case;
        }
        probe
    }
}
