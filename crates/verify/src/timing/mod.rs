//! Times a user's closure beside the crates. `cargo xtask bench` uses the same inputs and the same
//! race. Only [`Timings`] is API.

pub mod inputs;
mod ours;
mod race;

use std::cell::RefCell;
use std::fmt;
use std::time::{Duration, Instant};

pub use ours::Timed;
pub use race::{Race, Row, rounded};

use crate::{Counterexample, Scope, Verifier};

/// How an algorithm's time compares with that of the problem's own crate. `Display` writes a table.
#[derive(Clone)]
pub struct Timings {
    rows: Vec<Row>,
}

const YOURS: &str = "yours";
/// Once one pass over the inputs takes this long, larger ones of their kind are left out.
const SLOW: Duration = Duration::from_millis(500);

impl<P: Timed> Verifier<P> {
    /// Verifies the algorithm with [`Verifier::check`], and then times it beside the algorithms of
    /// the problem's crate, on the same inputs of rising size. Build with `--release`.
    ///
    /// The crate's algorithms start from its own prepared types. The column `from a case` also pays
    /// for making those, as your closure has to. [`Scope::Beyond`] adds larger inputs. A slow
    /// algorithm is spared the largest.
    ///
    /// ```
    /// use gridjudge_verify::{Problem, Sudoku, Verifier};
    ///
    /// let timings = Verifier::new(Sudoku).cases(100).time(|case| Sudoku.expected(case)).unwrap();
    /// assert!(timings.to_string().contains("portable"));
    /// ```
    ///
    /// # Errors
    ///
    /// A wrong answer, also on one of the timed inputs.
    ///
    /// # Panics
    ///
    /// As [`Verifier::check`] does, or if the algorithm's answers change while it is timed.
    pub fn time(
        &self,
        mut solve: impl FnMut(&P::Case) -> P::Answer,
    ) -> Result<Timings, Counterexample<P>> {
        self.check(&mut solve)?;
        let (solve, mut rows) = (RefCell::new(solve), Vec::new());
        for sizes in P::inputs(self.scope == Scope::Beyond) {
            for (name, cases) in
                sizes.take_while(|(_, cases)| P::cells(&cases[0]) <= self.max_cells)
            {
                let started = Instant::now();
                cases
                    .iter()
                    .try_for_each(|case| self.check_case(case, &mut *solve.borrow_mut()))?;
                let is_slow = started.elapsed() > SLOW;

                let expected = cases.iter().map(|case| self.problem.quick_answer(case)).collect();
                let mut race = Race::new(Vec::new(), expected);
                race.each(YOURS, &cases, |case| solve.borrow_mut()(case));
                self.problem.enter(&mut race, &cases);
                rows.push(race.run(&name, cases.len()));
                if is_slow {
                    break;
                }
            }
        }
        assert!(!rows.is_empty(), "`max_cells` leaves no input to time");
        Ok(Timings { rows })
    }
}

impl Timings {
    /// Each input's name, one of the crate's algorithms, and your time divided by that one's. Below
    /// 1, yours is faster. The names may change in any release.
    ///
    /// ```
    /// # use gridjudge_verify::{Problem, Sudoku, Verifier};
    /// let timings = Verifier::new(Sudoku).cases(100).time(|case| Sudoku.expected(case)).unwrap();
    /// for (input, algorithm, ratio) in timings.ratios() {
    ///     assert!(ratio > 0.0, "{input}, {algorithm}");
    /// }
    /// ```
    pub fn ratios(&self) -> impl Iterator<Item = (&str, &str, f64)> {
        self.rows.iter().flat_map(|row| ratios(row).map(|(name, ratio)| (&*row.input, name, ratio)))
    }
}

fn ratios(row: &Row) -> impl Iterator<Item = (&'static str, f64)> {
    let (yours, ours) = (row.figures[0].1, &row.figures[1..]);
    ours.iter().map(move |&(name, time)| (name, yours / time))
}

impl fmt::Display for Timings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "Your time for a case, and that time over each of ours (below 1×, yours is faster):"
        )?;
        write!(f, "{:<20}{:>14}", "input", "yours, ns")?;
        ratios(&self.rows[0]).try_for_each(|(name, _)| write!(f, "{name:>16}"))?;
        for row in &self.rows {
            write!(f, "\n{:<20}{:>14}", row.input, rounded(row.figures[0].1))?;
            ratios(row).try_for_each(|(_, ratio)| write!(f, "{:>15}×", rounded(ratio)))?;
        }
        if cfg!(debug_assertions) {
            f.write_str("\nThis is a debug build, whose times mean little. Use --release.")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Timings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
