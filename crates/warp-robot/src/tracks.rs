//! Follows tracks. A track is a path that the robot can run in both directions. It is a loop,
//! or it has two ends, each of which sends the robot back or ends its run. Every floor cell lies on
//! one track along its row and one along its column, which may be the same track.

use crate::best::Best;
use crate::board::{Board, FIRST_WARP, FLOOR, LEDGE, Rewarp, turn};
use crate::pose::Pose;
use crate::tiles::Tiles;

/// Finds the best run on the tracks that it is given. A track that it has followed before looks
/// like a loop of no cells, and so costs nothing.
pub(crate) struct Follower<'a> {
    board: &'a Board,
    rewarp: Rewarp,
    tiles: Tiles,
    track: usize,
    best: Best,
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

impl<'a> Follower<'a> {
    /// Only runs that beat `best` will replace it.
    pub(crate) fn new(board: &'a Board, rewarp: Rewarp, best: Best) -> Self {
        Self { board, rewarp, tiles: Tiles::new(board), track: 0, best }
    }

    #[inline]
    pub(crate) fn best(&self) -> Best {
        self.best
    }

    /// Gives `visit` the best run of each track.
    pub(crate) fn score_each_track(&mut self, mut visit: impl FnMut(Best)) {
        for tile in 0..self.tiles.len() {
            while let Some(seed) = self.tiles.open_pose(tile) {
                self.best = Best::NONE;
                self.score_track(seed);
                visit(self.best);
            }
        }
    }

    pub(crate) fn score_warp_tracks(&mut self) {
        // A path out of a warp is no loop of triangles, so it needs no limit.
        for seed in
            self.board.warp_exits().filter_map(|exit| floor_ahead(self.board, exit, usize::MAX))
        {
            self.score_track(seed);
        }
    }

    /// Scores the track of `length` cells that runs ahead of `pose`. If `pose` is on one of the
    /// track's triangles, the track also runs out of that triangle's other side.
    #[cold]
    pub(crate) fn score_track_near(&mut self, pose: Pose, length: usize) {
        let other_side = turn(self.board.under(pose), pose.heading().reversed());
        let mut ways = [pose].into_iter().chain(other_side.map(|heading| pose.facing(heading)));
        if let Some(seed) = ways.find_map(|way| floor_ahead(self.board, way, length)) {
            self.score_track(seed);
        }
    }

    /// Offers the best runs of the track through a floor cell.
    fn score_track(&mut self, seed: Pose) {
        self.track += 1;
        let forward = self.follow(seed, seed);
        if forward.end == End::Loop {
            return self.best.offer(forward.body.and(forward.tail).score(), seed);
        }
        let backward = self.follow(seed.reversed().advanced(1), seed.reversed());
        for (from, to) in [(&forward, &backward), (&backward, &forward)] {
            // A run starts on floor, so it misses the tail behind it, unless it comes back.
            let behind = if to.end == End::Bounce { from.tail } else { Cleaned::default() };
            let cleaned = from.body.and(to.body).and(to.tail).and(behind);
            self.best.offer(cleaned.score(), from.last_floor.reversed());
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

/// The first floor that a robot reaches from `pose`, if only up to `most_turns` slopes come before.
fn floor_ahead(board: &Board, pose: Pose, most_turns: usize) -> Option<Pose> {
    let mut pose = pose.advanced(1);
    for _ in 0..most_turns {
        let Some(heading) = turn(board.under(pose), pose.heading()) else { break };
        pose = pose.facing(heading).advanced(1);
    }
    (board.under(pose) == FLOOR).then_some(pose)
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
