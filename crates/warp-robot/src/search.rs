//! The best score on a board.

use crate::best::Best;
use crate::board::{Board, Rewarp};
use crate::sweep;
use crate::tracks::Follower;

impl Board {
    /// The best score over all starts, in [linear time](crate#why-linear-time-is-enough).
    #[must_use]
    pub fn best(&self, rewarp: Rewarp) -> Best {
        let mut follower = Follower::new(self, rewarp, Best::NONE);
        follower.score_warp_tracks();
        sweep::score_long_tracks(self, &mut follower);
        follower.best()
    }

    /// [`Board::best`] under [`Rewarp::Stop`] and under [`Rewarp::Again`], for little more than the
    /// cost of one: only the runs through warps are followed twice.
    #[must_use]
    pub fn best_both(&self) -> (Best, Best) {
        let stop = self.best(Rewarp::Stop);
        if !self.can_rewarp() {
            return (stop, stop);
        }
        // Warping again only lengthens runs, and only those through a warp.
        let mut follower = Follower::new(self, Rewarp::Again, stop);
        follower.score_warp_tracks();
        (stop, follower.best())
    }
}
