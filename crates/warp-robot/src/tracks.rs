//! The fast algorithm. A track is a path that the robot can run in both directions. It is a loop,
//! or it has two ends, each of which sends the robot back or ends its run. Every floor cell lies on
//! one track along its row and one along its column, which may be the same track.

use crate::board::{FIRST_WARP, FLOOR, LEDGE, turn};
use crate::tiles::Tiles;
use crate::{Best, Board, Pose, Rewarp};

pub(crate) fn best(board: &Board, rewarp: Rewarp) -> Best {
    let mut follower = Follower { board, rewarp, tiles: Tiles::new(board), track: 0 };
    let mut best = Best::NONE;
    for tile in 0..follower.tiles.len() {
        while let Some(seed) = follower.tiles.open_pose(tile) {
            follower.score_track(seed, &mut best);
        }
    }
    best
}

/// Warping again only lengthens runs, and only those through a warp. So the second reading needs
/// no other tracks.
pub(crate) fn best_both(board: &Board) -> (Best, Best) {
    let stop = best(board, Rewarp::Stop);
    if !board.can_rewarp() {
        return (stop, stop);
    }
    let mut follower =
        Follower { board, rewarp: Rewarp::Again, tiles: Tiles::new(board), track: 0 };
    let mut again = stop;
    for exit in board.warp_exits() {
        let mut seed = exit.advanced(1);
        while let Some(heading) = turn(board.under(seed), seed.heading()) {
            seed = seed.facing(heading).advanced(1);
        }
        // A track that was followed already looks like a loop of no cells.
        if board.under(seed) == FLOOR {
            follower.score_track(seed, &mut again);
        }
    }
    (stop, again)
}

struct Follower<'a> {
    board: &'a Board,
    rewarp: Rewarp,
    tiles: Tiles,
    track: usize,
}

/// A track from its seed to one end.
struct Half {
    /// Up to the last floor cell, and after it.
    body: Cleaned,
    tail: Cleaned,
    last_floor: Pose,
    end: End,
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Bounce,
    /// W5 or W7.
    Fatal,
    /// The track came back to its seed.
    Loop,
}

#[derive(Clone, Copy, Default)]
struct Cleaned {
    /// Floor and triangles.
    cells: usize,
    /// One bit per warp number, as a track may take one pair several times.
    warps: u8,
}

impl Follower<'_> {
    /// Offers the best runs of the track through a floor cell.
    #[inline(always)]
    fn score_track(&mut self, seed: Pose, best: &mut Best) {
        self.track += 1;
        let forward = self.follow(seed, seed);
        if forward.end == End::Loop {
            return best.offer(forward.body.and(forward.tail).score(), seed);
        }
        let backward = self.follow(seed.reversed().advanced(1), seed.reversed());
        for (from, to) in [(&forward, &backward), (&backward, &forward)] {
            // A run starts on floor, so it misses the tail behind it, unless it comes back.
            let behind = if to.end == End::Bounce { from.tail } else { Cleaned::default() };
            let cleaned = from.body.and(to.body).and(to.tail).and(behind);
            best.offer(cleaned.score(), from.last_floor.reversed());
        }
    }

    #[inline(always)]
    fn follow(&mut self, mut pose: Pose, last_floor: Pose) -> Half {
        let none = Cleaned::default();
        let mut half = Half { body: none, tail: none, last_floor, end: End::Bounce };
        loop {
            let slide = self.tiles.slide(pose, self.track);
            if slide.length > 0 {
                half.body = half.body.and(half.tail);
                half.body.cells += slide.length - slide.crossings;
                half.tail = none;
                half.last_floor = pose.advanced(slide.length - 1);
            }
            pose = pose.advanced(slide.length);

            let cell = self.board.under(pose);
            if let Some(heading) = turn(cell, pose.heading()) {
                half.tail.cells += 1;
                pose = pose.facing(heading);
            } else if cell >= FIRST_WARP {
                half.tail.warps |= 1 << (cell - FIRST_WARP);
                pose = self.board.warped(pose, cell);
                if self.rewarp == Rewarp::Stop && self.board.leads_to_warp(pose) {
                    return Half { end: End::Fatal, ..half };
                }
            } else if cell == FLOOR {
                return Half { end: End::Loop, ..half };
            } else {
                return Half { end: if cell == LEDGE { End::Fatal } else { End::Bounce }, ..half };
            }
            pose = pose.advanced(1);
        }
    }
}

impl Cleaned {
    #[inline]
    fn and(self, other: Self) -> Self {
        Self { cells: self.cells + other.cells, warps: self.warps | other.warps }
    }

    #[inline]
    fn score(self) -> usize {
        if self.warps == 0 { self.cells } else { self.cells + 2 * self.warps.count_ones() as usize }
    }
}
