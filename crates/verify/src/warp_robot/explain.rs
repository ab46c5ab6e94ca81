use gridjudge_warp_robot::{Error, Heading, Pose};

use super::{WarpRobot, WarpRobotCase, mistakes, quick};
use crate::Problem;
use crate::engine::{Explain, Mistake, Phrase, Rule, Step, Walk};

impl WarpRobot {
    pub(super) fn other_reading(self) -> Self {
        if self == Self::STOP { Self::AGAIN } else { Self::STOP }
    }

    #[doc(hidden)]
    pub fn walk_from(self, case: &WarpRobotCase, start: Pose) -> Result<Walk, Error> {
        let (board, mut walk) = (case.to_board(), Walk::default());
        let mut trace = board.trace(start, self.rewarp)?;
        let cell = (start.row() as isize, start.column() as isize);
        walk.push(Rule::Start, cell, start.heading().number(), trace.cleaned());
        while let Some(step) = trace.next() {
            let rule = Rule::numbered(step.rule().id());
            walk.steps.push(Step {
                rule,
                cell: step.cell(),
                other: (rule == Rule::W4).then(|| step.entered()),
                heading: step.heading().number(),
                count: trace.cleaned(),
            });
        }
        Ok(walk)
    }
}

impl Explain<WarpRobotCase, usize> for WarpRobot {
    const MISTAKES: &'static [Mistake] = mistakes::ALL;

    fn walk(self, case: &WarpRobotCase) -> Walk {
        let start = case.to_board().best(self.rewarp).start();
        start.and_then(|start| self.walk_from(case, start).ok()).unwrap_or_default()
    }

    fn predict(self, mistake: &str, case: &WarpRobotCase) -> Option<usize> {
        mistakes::best_score(mistake, case, self.rewarp)
    }

    /// Both runs start where the higher of the two scores does.
    fn contrast(self, mistake: &str, case: &WarpRobotCase) -> [Walk; 2] {
        let right = self.walk(case);
        let higher = mistakes::best_run(mistake, case, self.rewarp)
            .filter(|run| run.count() > right.count() || !mistakes::has_ended(run));
        let Some(&Step { cell, heading, .. }) = higher.as_ref().unwrap_or(&right).steps.first()
        else {
            return Default::default();
        };
        let start = Pose::new(cell.0 as usize, cell.1 as usize, Heading::ALL[usize::from(heading)]);
        let mistaken = mistakes::run(mistake, case, self.rewarp, cell, heading);
        [self.walk_from(case, start).unwrap_or(right), mistaken]
    }
}

impl Phrase<WarpRobotCase, usize> for WarpRobot {
    fn code(self) -> String {
        format!("WarpRobot::{}", if self == Self::STOP { "STOP" } else { "AGAIN" })
    }

    fn difference(self, case: &WarpRobotCase, expected: &usize, actual: &usize) -> String {
        let best = quick::best(case, self.rewarp).map(|(_, start, heading)| {
            let heading = format!("{:?}", Heading::ALL[usize::from(heading)]).to_lowercase();
            format!(" A best run starts at {start:?}, facing {heading}.")
        });
        format!(
            "The answer differs: expected {expected}, got {actual}.{}{}",
            best.unwrap_or_default(),
            reading_hint(self.other_reading(), case, actual)
        )
    }
}

/// An algorithm may be right, and have been verified under the reading that it does not follow.
pub(super) fn reading_hint<P: Problem>(other: P, case: &P::Case, actual: &P::Answer) -> String {
    match other.quick_answer(case) == *actual {
        true => format!(
            "\nThat answer is right under the other reading of rule W7. If you mean that, use `{}`.",
            other.code()
        ),
        false => String::new(),
    }
}
