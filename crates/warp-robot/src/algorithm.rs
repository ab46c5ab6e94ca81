use crate::tracks::Follower;
use crate::{Best, Board, Rewarp};

/// One of the interchangeable ways to find the best run, for tests and benchmarks.
#[derive(Clone, Copy, Debug)]
pub struct Algorithm {
    name: &'static str,
    best: fn(&Board, Rewarp) -> Best,
}

const ALL: &[Algorithm] = &[
    Algorithm { name: "sweep", best: Board::best },
    Algorithm { name: "both", best: one_of_both },
    Algorithm { name: "tracks", best: of_every_track },
    Algorithm { name: "scores", best: of_every_start },
];

fn of_every_track(board: &Board, rewarp: Rewarp) -> Best {
    let mut best = Best::NONE;
    board.for_each_track(rewarp, |track| {
        if track.score() > best.score() {
            best = track;
        }
    });
    best
}

fn of_every_start(board: &Board, rewarp: Rewarp) -> Best {
    let mut best = Best::NONE;
    board.scores(rewarp).iter().for_each(|(start, score)| best.offer(score, start));
    best
}

fn one_of_both(board: &Board, rewarp: Rewarp) -> Best {
    let (stop, again) = board.best_both();
    if rewarp == Rewarp::Stop { stop } else { again }
}

impl Board {
    /// The best run of each track, which an answer would hide. For tests; not part of the API.
    #[doc(hidden)]
    pub fn for_each_track(&self, rewarp: Rewarp, visit: impl FnMut(Best)) {
        Follower::new(self, rewarp, Best::NONE).score_each_track(visit);
    }
}

impl Algorithm {
    /// Every algorithm. The first is the one that [`Board::best`] uses.
    pub fn all() -> impl Iterator<Item = Self> {
        ALL.iter().copied()
    }

    /// A short name. The names may change in any release.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.name
    }

    /// [`Board::best`], by this algorithm.
    #[must_use]
    pub fn best(self, board: &Board, rewarp: Rewarp) -> Best {
        (self.best)(board, rewarp)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Heading, Pose};

    #[test]
    fn every_algorithm_finds_a_start_with_the_known_score() {
        for (text, stop, again) in [
            ("5 1", 0, 0),
            ("0", 1, 1),
            ("0 0 0 4\n0 0 4 0\n2 -1 5 0\n6 1 5 6", 8, 8),
            ("3 0 4\n0 5 0\n2 0 1", 8, 8),
            ("-1 0 4\n5 -1 1", 3, 3),
            ("0 6 5 6 7 5 7 0 0", 4, 7),
        ] {
            let board: Board = text.parse().unwrap();
            for (rewarp, score) in [(Rewarp::Stop, stop), (Rewarp::Again, again)] {
                for algorithm in Algorithm::all() {
                    let best = algorithm.best(&board, rewarp);
                    let achieved = best.start().map_or(Ok(0), |start| board.score(start, rewarp));
                    assert_eq!((best.score(), achieved), (score, Ok(score)), "{text}");
                }
            }
        }
        assert!(
            Algorithm::all().map(Algorithm::name).take(4).eq(["sweep", "both", "tracks", "scores"])
        );
    }

    /// `gridjudge-verify` compares far more with the reference.
    #[test]
    fn algorithms_agree_on_boards_of_several_tiles() {
        let mut state = 1_u32;
        let mut below = |limit: usize| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (state >> 8) as usize % limit
        };
        for pairs in (0..6).cycle().take(600) {
            let (rows, columns, sparseness) = (4 + below(24), 4 + below(24), 4 + below(30));
            let kinds = [1, 2, 3, 4, 1, 2, 3, 4, 5, -1];
            let cell = |_| *kinds.get(below(3 * sparseness)).unwrap_or(&0);
            let mut cells: alloc::vec::Vec<i8> = (0..rows * columns).map(cell).collect();
            for (place, warp) in (6..6 + pairs).flat_map(|warp| [warp; 2]).enumerate() {
                cells[place] = warp;
            }
            (0..10).for_each(|place| cells.swap(place, below(rows * columns)));
            let board = Board::new(&cells, rows, columns).unwrap();
            for rewarp in [Rewarp::Stop, Rewarp::Again] {
                let (scores, mut runner) = (board.scores(rewarp), board.runner(rewarp));
                for cell in (0..cells.len() + columns).step_by(7) {
                    let start = Pose::new(cell / columns, cell % columns, Heading::ALL[below(4)]);
                    assert_eq!(scores.get(start), runner.score(start).ok(), "{start:?}\n{board}");
                }
                let expected = of_every_start(&board, rewarp).score();
                for best in Algorithm::all().map(|algorithm| algorithm.best(&board, rewarp)) {
                    let achieved = board.score(best.start().unwrap(), rewarp);
                    assert_eq!((best.score(), achieved), (expected, Ok(expected)), "{board}");
                }
            }
        }
    }

    #[test]
    fn the_first_of_equal_runs_is_kept() {
        let (mut best, start) = (Best::NONE, Pose::new(0, 0, Heading::East));
        best.offer(2, start);
        best.offer(2, start.reversed());
        assert_eq!(best.start(), Some(start));
    }
}
