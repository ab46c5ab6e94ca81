use core::iter::FusedIterator;

use crate::board::{Board, Rewarp};
use crate::clean_cells::CleanCells;
use crate::error::Error;
use crate::motion::{Motion, Step};
use crate::pose::Pose;

/// The steps of one run, from [`Board::trace`]. The last step's rule is the one that ended the run.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Trace<'a> {
    motion: Motion<'a>,
    clean: CleanCells,
}

impl Board {
    /// The steps of one run, lazily. It sets up one bit a cell, then takes constant time per step.
    ///
    /// # Errors
    ///
    /// If `start` is outside the board or not on floor.
    pub fn trace(&self, start: Pose, rewarp: Rewarp) -> Result<Trace<'_>, Error> {
        self.check_start(start)?;
        let mut clean = CleanCells::new(self);
        clean.insert(start);
        Ok(Trace { motion: Motion::new(self, start, rewarp), clean })
    }
}

impl Trace<'_> {
    /// How many distinct cells have been cleaned so far: after the last step, the score.
    #[must_use]
    pub fn cleaned(&self) -> usize {
        self.clean.count()
    }
}

impl Iterator for Trace<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let step = self.motion.next()?;
        step.for_each_cleaned(|pose| self.clean.insert(pose));
        Some(step)
    }
}

impl FusedIterator for Trace<'_> {}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::{Heading, Rule};

    #[test]
    fn a_bounce_back_into_the_exit_meets_w7() {
        let board: Board = "6 0 5 6".parse().unwrap();
        let trace = |rewarp| board.trace(Pose::new(0, 1, Heading::East), rewarp).unwrap();
        let steps: Vec<_> = trace(Rewarp::Stop)
            .map(|step| (step.rule().id(), step.entered(), step.cell()))
            .collect();
        let expected = [
            ("W3", (0, 2), (0, 2)),
            ("W1", (0, 1), (0, 1)),
            ("W4", (0, 0), (0, 3)),
            ("W3", (0, 2), (0, 2)),
            ("W7", (0, 3), (0, 3)),
        ];
        assert_eq!(steps, expected);
        assert_eq!(trace(Rewarp::Again).last().map(Step::rule), Some(Rule::Return));
    }
}
