//! The score of every start, from one run for each cycle or chain of states.

use alloc::borrow::Cow;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;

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
/// for (start, score) in &scores {
///     assert_eq!(board.score(start, Rewarp::Stop), Ok(score));
/// }
/// # Ok::<(), gridjudge_warp_robot::ParseError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Scores {
    rows: usize,
    columns: usize,
    /// By cell in reading order, then by heading. It is 0 where the cell is not floor.
    scores: Vec<u32>,
}

/// Every start with its score, from [`Scores::iter`] or a `for` loop.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct ScoresIter<'a> {
    all: Cow<'a, Scores>,
    states: Range<usize>,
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
    #[must_use]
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
    #[must_use]
    pub fn get(&self, start: Pose) -> Option<usize> {
        let is_inside = start.row() < self.rows && start.column() < self.columns;
        is_inside
            .then(|| self.scores[state(start, self.columns)] as usize)
            .filter(|&score| score > 0)
    }

    /// Every start with its score: cells in reading order, and headings clockwise from north.
    pub fn iter(&self) -> ScoresIter<'_> {
        ScoresIter { states: 0..self.scores.len(), all: Cow::Borrowed(self) }
    }

    #[inline]
    fn entry(&self, state: usize) -> Option<(Pose, usize)> {
        let score = self.scores[state] as usize;
        (score > 0).then(|| (self.pose(state), score))
    }

    #[inline]
    fn pose(&self, state: usize) -> Pose {
        Pose::new(state / 4 / self.columns, state / 4 % self.columns, Heading::ALL[state % 4])
    }
}

/// Lists the rows, each cell as its scores for north, east, south and west, so `{:#?}` shows a grid.
/// A cell that is not floor has zeros.
impl fmt::Debug for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.scores.as_chunks::<4>().0.chunks(self.columns);
        f.write_str("Scores ")?;
        f.debug_list().entries(rows.map(|row| fmt::from_fn(move |f| write!(f, "{row:?}")))).finish()
    }
}

impl<'a> IntoIterator for &'a Scores {
    type Item = (Pose, usize);
    type IntoIter = ScoresIter<'a>;

    fn into_iter(self) -> ScoresIter<'a> {
        self.iter()
    }
}

impl IntoIterator for Scores {
    type Item = (Pose, usize);
    type IntoIter = ScoresIter<'static>;

    fn into_iter(self) -> ScoresIter<'static> {
        ScoresIter { states: 0..self.scores.len(), all: Cow::Owned(self) }
    }
}

impl Iterator for ScoresIter<'_> {
    type Item = (Pose, usize);

    #[inline]
    fn next(&mut self) -> Option<(Pose, usize)> {
        self.states.find_map(|state| self.all.entry(state))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.states.len()))
    }
}

impl DoubleEndedIterator for ScoresIter<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<(Pose, usize)> {
        self.states.by_ref().rev().find_map(|state| self.all.entry(state))
    }
}

impl FusedIterator for ScoresIter<'_> {}

#[inline]
fn state(pose: Pose, columns: usize) -> usize {
    (pose.row() * columns + pose.column()) * 4 + pose.heading() as usize
}

#[cfg(test)]
mod tests {
    use alloc::format;

    use super::*;

    #[test]
    fn every_iterator_lists_the_starts_in_order_with_their_scores() {
        let board: Board = "-1 0 4\n0 0 5".parse().unwrap();
        let starts = (0..6).flat_map(|at| Heading::ALL.map(|way| Pose::new(at / 3, at % 3, way)));
        let scored = |start| Some((start, board.score(start, Rewarp::Stop).ok()?));
        let expected: Vec<_> = starts.filter_map(scored).collect();
        assert!(expected.len() == 12 && expected.is_sorted());

        let scores = board.scores(Rewarp::Stop);
        assert!(scores.iter().rev().eq(expected.iter().rev().copied()));
        assert_eq!(Vec::from_iter(&scores), expected);
        assert_eq!(Vec::from_iter(scores), expected);
    }

    #[test]
    fn debug_shows_the_rows() {
        let scores = "0\n-1".parse::<Board>().unwrap().scores(Rewarp::Stop);
        assert_eq!(format!("{scores:?}"), "Scores [[[1, 1, 1, 1]], [[0, 0, 0, 0]]]");
    }
}
