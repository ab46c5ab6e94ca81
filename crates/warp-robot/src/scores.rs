//! The score of every start, from one run for each cycle or chain of states.

use alloc::vec;
use alloc::vec::Vec;

use crate::board::{Board, FLOOR, Rewarp};
use crate::clean_cells::CleanCells;
use crate::motion::{Motion, Rule};
use crate::pose::{Heading, Pose};

/// The score of every start on a board, from [`Board::scores`].
///
/// ```
/// use gridjudge_warp_robot::{Board, Heading, Pose, Rewarp};
///
/// let board: Board = "0 0 0 -1".parse()?;
/// let scores = board.scores(Rewarp::Stop);
/// assert_eq!(scores.get(Pose::new(0, 1, Heading::East)), Some(2));
/// assert_eq!(scores.get(Pose::new(0, 3, Heading::East)), None);
/// assert_eq!(scores.iter().filter(|&(_, score)| score == 3).count(), 4);
/// # Ok::<(), gridjudge_warp_robot::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scores {
    rows: usize,
    columns: usize,
    /// By cell in reading order, then by heading. It is 0 where the cell is not floor.
    scores: Vec<u32>,
}

impl Board {
    /// The score of every start, in [linear time](crate#why-linear-time-is-enough) for all of them.
    ///
    /// The result takes 16 bytes a cell. Finding it also takes a `usize` for each step of the
    /// longest run.
    ///
    /// # Panics
    ///
    /// If a score exceeds `u32::MAX`, which needs a result of 64 GiB or more.
    pub fn scores(&self, rewarp: Rewarp) -> Scores {
        let scores = vec![0; self.cells().len().saturating_mul(4)];
        let mut all = Scores { rows: self.rows(), columns: self.columns(), scores };
        let (mut path, mut clean) = (Vec::new(), CleanCells::new(self));
        let narrow = |score: usize| u32::try_from(score).expect("a score fits in 32 bits");

        for state in 0..all.scores.len() {
            if all.scores[state] > 0 || self.cells()[state / 4] != FLOOR {
                continue;
            }
            let start = all.pose(state);
            let is_cycle = self.record(start, rewarp, &mut path) == Rule::Return;
            if !is_cycle {
                // The chain's first floor state is the last one that the reversed robot meets.
                let backward = Motion::new(self, start.reversed(), rewarp);
                if let Some(first) = backward.filter(|step| step.rule() == Rule::Floor).last() {
                    self.record(first.pose.reversed(), rewarp, &mut path);
                }
            }

            // A start on a chain cleans the path from there on, and one on a cycle all of it.
            clean.clear();
            if is_cycle {
                path.iter().for_each(|state| clean.insert_index(state / 4));
            }
            for &state in path.iter().rev() {
                if !is_cycle {
                    clean.insert_index(state / 4);
                }
                let is_floor = self.cells()[state / 4] == FLOOR;
                all.scores[state] = narrow(clean.count()) * u32::from(is_floor);
            }
        }
        all
    }

    /// Lists the states in which a run cleans, and returns the rule that ends it.
    fn record(&self, start: Pose, rewarp: Rewarp, path: &mut Vec<usize>) -> Rule {
        let mut ending = Rule::Return;
        path.clear();
        path.push(state(start, self.columns()));
        for step in Motion::new(self, start, rewarp) {
            step.for_each_cleaned(|pose| path.push(state(pose, self.columns())));
            ending = step.rule();
        }
        ending
    }
}

impl Scores {
    /// The score from `start`, or `None` if that is outside the board or not on floor. Takes
    /// constant time.
    pub fn get(&self, start: Pose) -> Option<usize> {
        let is_inside = start.row() < self.rows && start.column() < self.columns;
        is_inside
            .then(|| self.scores[state(start, self.columns)] as usize)
            .filter(|&score| score > 0)
    }

    /// Every start with its score: cells in reading order, and headings clockwise from north.
    pub fn iter(&self) -> impl Iterator<Item = (Pose, usize)> + Clone {
        let starts = self.scores.iter().enumerate().filter(|&(_, &score)| score > 0);
        starts.map(|(state, &score)| (self.pose(state), score as usize))
    }

    #[inline]
    fn pose(&self, state: usize) -> Pose {
        Pose::new(state / 4 / self.columns, state / 4 % self.columns, Heading::ALL[state % 4])
    }
}

#[inline]
fn state(pose: Pose, columns: usize) -> usize {
    (pose.row() * columns + pose.column()) * 4 + pose.heading() as usize
}
