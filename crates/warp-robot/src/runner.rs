//! The scores of single runs.

use crate::board::{Board, Rewarp};
use crate::clean_cells::CleanCells;
use crate::error::Error;
use crate::motion::Motion;
use crate::pose::Pose;

/// Scores many starts on one board, from [`Board::runner`].
///
/// [`Board::score`] sets up memory for the whole board on each call. A runner does that once, so the
/// time of a run depends only on its number of steps. To score every start, use [`Board::scores`].
///
/// ```
/// use gridjudge_warp_robot::{Board, Heading, Pose, Rewarp};
///
/// let board: Board = "0 0 -1\n0 5 0".parse()?;
/// let mut runner = board.runner(Rewarp::Stop);
/// assert_eq!(runner.score(Pose::new(0, 0, Heading::East))?, 2);
/// assert_eq!(runner.score(Pose::new(1, 2, Heading::North))?, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Runner<'a> {
    board: &'a Board,
    rewarp: Rewarp,
    clean: CleanCells,
}

impl Board {
    /// The score of one run, in time linear in the board. For many runs, use [`Board::runner`].
    ///
    /// # Errors
    ///
    /// If `start` is outside the board or not on floor.
    pub fn score(&self, start: Pose, rewarp: Rewarp) -> Result<usize, Error> {
        self.runner(rewarp).score(start)
    }

    /// A [`Runner`], for trying many starts. It takes one bit a cell, and up to one more during a
    /// long run.
    #[must_use]
    pub fn runner(&self, rewarp: Rewarp) -> Runner<'_> {
        Runner { board: self, rewarp, clean: CleanCells::new(self) }
    }
}

impl Runner<'_> {
    /// The same result as [`Board::score`]. Earlier runs make no difference.
    ///
    /// # Errors
    ///
    /// If `start` is outside the board or not on floor.
    pub fn score(&mut self, start: Pose) -> Result<usize, Error> {
        self.board.check_start(start)?;
        self.clean.clear();
        self.clean.insert(start);
        for step in Motion::new(self.board, start, self.rewarp) {
            step.for_each_cleaned(|pose| self.clean.insert(pose));
        }
        Ok(self.clean.count())
    }
}
