use super::{Rule, first_difference};

/// A run, right or mistaken, in a form that all four problems share. The first step is the start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Walk {
    /// The steps, in order.
    pub steps: Vec<Step>,
}

/// One step of a [`Walk`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The rule that it follows.
    pub rule: Rule,
    /// Where the step ends.
    pub cell: (isize, isize),
    /// The warp that was stepped into, or the earlier cell that a digit repeats.
    pub other: Option<(isize, isize)>,
    /// Clockwise from north. On a diagonal, 0 is up-right and 2 is down-left.
    pub heading: u8,
    /// The running score, or number of values or repeats.
    pub count: usize,
}

impl Walk {
    /// The first step at which two walks differ.
    pub fn parts_from(&self, other: &Self) -> usize {
        first_difference(&self.steps, &other.steps)
    }

    /// The last step's count.
    pub fn count(&self) -> usize {
        self.steps.last().map_or(0, |step| step.count)
    }

    pub(crate) fn push(&mut self, rule: Rule, cell: (isize, isize), heading: u8, count: usize) {
        self.steps.push(Step { rule, cell, other: None, heading, count });
    }
}
