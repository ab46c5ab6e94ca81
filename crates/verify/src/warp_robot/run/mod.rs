mod case;
mod cases;

pub use case::WarpRunCase;

use super::explain::reading_hint;
use super::{WarpRobot, mistakes};
use crate::Problem;
use crate::engine::{Answers, Describe, Explain, Mistake, Phrase, Walk};
use crate::problem::Sealed;

/// One run of the warp robot, from a given start. The answer is its score.
///
/// ```
/// use gridjudge_verify::{Verifier, WarpRun};
/// use gridjudge_warp_robot::{Board, Rewarp};
///
/// Verifier::new(WarpRun::STOP)
///     .cases(200)
///     .check(|case| Board::from(case).score(case.into(), Rewarp::Stop).unwrap())?;
/// # Ok::<(), gridjudge_verify::Counterexample<WarpRun>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct WarpRun(WarpRobot);

/// A report lists the cells of a run up to this many steps.
const MAX_STEPS: usize = 24;

impl WarpRun {
    /// Under the reading [`WarpRobot::STOP`]. This is the default.
    pub const STOP: Self = Self(WarpRobot::STOP);
    /// Under the reading [`WarpRobot::AGAIN`].
    pub const AGAIN: Self = Self(WarpRobot::AGAIN);

    fn mistaken_run(self, mistake: &str, case: &WarpRunCase) -> Walk {
        let start = (case.start.0 as isize, case.start.1 as isize);
        mistakes::run(mistake, &case.board, self.0.rewarp, start, case.heading)
    }
}

impl Sealed for WarpRun {}

impl Problem for WarpRun {
    type Case = WarpRunCase;
    type Answer = usize;

    fn expected(self, case: &WarpRunCase) -> usize {
        self.0.reference_run(&case.board, case.start, case.heading).score
    }
}

impl Describe<WarpRunCase> for WarpRun {
    const NAME: &'static str = WarpRobot::NAME;

    fn shape(case: &WarpRunCase) -> (usize, usize) {
        WarpRobot::shape(&case.board)
    }

    fn broken_limit(case: &WarpRunCase) -> Option<&'static str> {
        WarpRobot::broken_limit(&case.board)
    }
}

impl Answers<WarpRunCase, usize> for WarpRun {
    fn published() -> Vec<(WarpRunCase, usize)> {
        let best_run = |(board, score)| Some((cases::from_best_start(&board)?, score));
        WarpRobot::published().into_iter().filter_map(best_run).collect()
    }

    fn quick_answer(self, case: &WarpRunCase) -> usize {
        self.expected(case)
    }
}

impl Explain<WarpRunCase, usize> for WarpRun {
    const MISTAKES: &'static [Mistake] = mistakes::ALL;

    fn walk(self, case: &WarpRunCase) -> Walk {
        self.0.walk_from(&case.board, case.into()).expect("a valid case")
    }

    fn predict(self, mistake: &str, case: &WarpRunCase) -> Option<usize> {
        let walk = self.mistaken_run(mistake, case);
        mistakes::has_ended(&walk).then(|| walk.count())
    }

    fn contrast(self, mistake: &str, case: &WarpRunCase) -> [Walk; 2] {
        [self.walk(case), self.mistaken_run(mistake, case)]
    }
}

impl Phrase<WarpRunCase, usize> for WarpRun {
    fn code(self) -> String {
        self.0.code().replace("WarpRobot", "WarpRun")
    }

    fn difference(self, case: &WarpRunCase, expected: &usize, actual: &usize) -> String {
        let path = self.0.reference_run(&case.board, case.start, case.heading).path;
        let steps =
            path.iter().take(MAX_STEPS).map(|step| format!("{} {:?}", step.rule, step.cell));
        let steps = steps.collect::<Vec<_>>().join(", ");
        let more = if path.len() > MAX_STEPS { ", …" } else { "." };
        let hint = reading_hint(Self(self.0.other_reading()), case, actual);
        format!(
            "The score differs: expected {expected}, got {actual}.\nBy the rules: {steps}{more}{hint}"
        )
    }
}
