//! The workspace's own differential tests: every algorithm of the four crates against the
//! reference. `cargo xtask matrix`, the fuzz targets and this crate's tests all call it. Not API.

mod lanes;
mod text;

use proptest::strategy::BoxedStrategy;

pub use lanes::{Differential, Finding, Lanes, Tally};
pub use text::{check_cleaner_text, check_sudoku_text, check_warp_robot_text};

use crate::problem::Cases;
use crate::{Cleaner, Diagonal, Problem, Sudoku, WarpRobot};

/// Every problem, under every reading of its rules.
pub fn all() -> Vec<Box<dyn Lanes>> {
    vec![
        Box::new(Differential::new(Cleaner)),
        Box::new(Differential::new(WarpRobot::STOP)),
        Box::new(Differential::new(WarpRobot::AGAIN)),
        Box::new(Differential::new(Diagonal)),
        Box::new(Differential::new(Sudoku)),
    ]
}

/// The body of a problem's fuzz target.
///
/// # Panics
///
/// If an algorithm disagrees with the reference, or no problem has that name.
pub fn fuzz(problem: &str, data: &[u8]) {
    static ALL: std::sync::LazyLock<Vec<Box<dyn Lanes>>> = std::sync::LazyLock::new(all);
    let readings = ALL.iter().filter(|lanes| lanes.problem() == problem);
    let results: Vec<_> = readings.map(|lanes| lanes.fuzz(data)).collect();
    assert!(!results.is_empty(), "no problem is called {problem}");
    results.into_iter().for_each(|result| _ = result.unwrap());
}

/// What the matrix needs to know about a problem's crate.
pub trait Subject: Problem {
    /// The reading of the rules, if there are several.
    fn variant(self) -> &'static str {
        ""
    }

    /// One for each of the crate's algorithms. Each asserts whatever else that algorithm returns.
    fn solvers(self) -> Vec<Solver<Self>>;

    /// The algorithms that this CPU lacks.
    fn unavailable() -> Vec<&'static str> {
        Vec::new()
    }

    /// Asserts that traces, orders and conflicts equal the reference's.
    fn assert_details(self, case: &Self::Case);

    /// Cases that must have the same answer, by a law that needs no oracle.
    fn equivalents(_case: &Self::Case) -> Vec<Self::Case> {
        Vec::new()
    }

    /// The cases of the exhaustive lane.
    fn enumeration(deep: bool) -> Cases<Self>;

    /// A plain source of cases, which shares nothing with the structured generator.
    fn strategy() -> BoxedStrategy<Self::Case>;
}

/// A named algorithm.
#[expect(missing_debug_implementations, reason = "it holds a closure")]
pub struct Solver<P: Problem> {
    name: &'static str,
    solve: Box<Solve<P>>,
}

type Solve<P> = dyn Fn(&<P as Problem>::Case) -> <P as Problem>::Answer + Send + Sync;

impl<P: Problem> Solver<P> {
    /// Names a closure.
    pub fn new(
        name: &'static str,
        solve: impl Fn(&P::Case) -> P::Answer + Send + Sync + 'static,
    ) -> Self {
        Self { name, solve: Box::new(solve) }
    }
}
