//! The rules, one step at a time.

use crate::board::{Board, FIRST_WARP, FLOOR, LEDGE, Rewarp, turn};
use crate::pose::{Heading, Pose};

/// One step. Cells are signed, since a bounce off the edge happens just outside the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    rule: Rule,
    entered: Pose,
    pub(crate) pose: Pose,
}

/// The rule that acted on a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// W1: the robot cleaned floor.
    Floor,
    /// W2: the robot cleaned a triangle and turned.
    Turn,
    /// W3: the robot reversed in a block, a triangle's flat side or the outside.
    Bounce,
    /// W4: the robot cleaned a warp and its partner, and stands on the partner.
    Warp,
    /// W5: the run ended on a ledge.
    Ledge,
    /// W6: the run ended in its start pose.
    Return,
    /// W7: the run ended on a warp straight after a warp.
    Rewarp,
}

impl Step {
    /// The rule that acted.
    #[must_use]
    pub fn rule(self) -> Rule {
        self.rule
    }

    /// The `(row, column)` that the robot stepped into.
    #[must_use]
    pub fn entered(self) -> (isize, isize) {
        (self.entered.row() as isize, self.entered.column() as isize)
    }

    /// The `(row, column)` where the robot stands afterwards. Only after a warp does it differ from
    /// [`Step::entered`].
    #[must_use]
    pub fn cell(self) -> (isize, isize) {
        (self.pose.row() as isize, self.pose.column() as isize)
    }

    /// The heading afterwards.
    #[must_use]
    pub fn heading(self) -> Heading {
        self.pose.heading()
    }

    #[inline]
    pub(crate) fn for_each_cleaned(self, mut clean: impl FnMut(Pose)) {
        if self.rule == Rule::Warp {
            clean(self.entered);
        }
        if matches!(self.rule, Rule::Floor | Rule::Turn | Rule::Warp) {
            clean(self.pose);
        }
    }
}

impl Rule {
    /// The rule's number in the [rule text](crate#rules), such as `"W1"`.
    #[must_use]
    pub fn id(self) -> &'static str {
        ["W1", "W2", "W3", "W4", "W5", "W6", "W7"][self as usize]
    }
}

/// The steps of a run, without its score.
#[derive(Clone, Debug)]
pub(crate) struct Motion<'a> {
    board: &'a Board,
    rewarp: Rewarp,
    start: Pose,
    /// `None` once the run has ended.
    pose: Option<Pose>,
    has_just_warped: bool,
}

impl<'a> Motion<'a> {
    pub(crate) fn new(board: &'a Board, start: Pose, rewarp: Rewarp) -> Self {
        Self { board, rewarp, start, pose: Some(start), has_just_warped: false }
    }
}

impl Iterator for Motion<'_> {
    type Item = Step;

    #[inline(always)]
    fn next(&mut self) -> Option<Step> {
        let entered = self.pose?.advanced(1);
        let (rule, pose) = match self.board.under(entered) {
            FLOOR if entered == self.start => (Rule::Return, entered),
            FLOOR => (Rule::Floor, entered),
            LEDGE => (Rule::Ledge, entered),
            FIRST_WARP.. if self.has_just_warped && self.rewarp == Rewarp::Stop => {
                (Rule::Rewarp, entered)
            }
            warp @ FIRST_WARP.. => (Rule::Warp, self.board.warped(entered, warp)),
            cell => match turn(cell, entered.heading()) {
                Some(heading) => (Rule::Turn, entered.facing(heading)),
                None => (Rule::Bounce, entered.reversed()),
            },
        };
        if rule != Rule::Bounce {
            self.has_just_warped = rule == Rule::Warp;
        }
        self.pose = (!matches!(rule, Rule::Ledge | Rule::Return | Rule::Rewarp)).then_some(pose);
        Some(Step { rule, entered, pose })
    }
}
