//! Wrong warp robots, for the matrix's planted lane.

use gridjudge_verify::WarpRobotCase;
use gridjudge_verify::internal::grid;
use gridjudge_verify::internal::warp_robot::{
    BLOCK, FLOOR, LEDGE, Passed, Scored, TURNS, best_of_runs, warp_ends,
};
use gridjudge_warp_robot::Rewarp;

use crate::subject::planted;

planted! {
    algorithms:
        StretchWrapsAt256,
        TurnsWrapAt256,
        CrossingsWrapAt256,
        ScoreWrapsAt65536,
        StampIsAByte,
        StopsAfterThreeStepsForEachCell,
        StopsAfter32767Steps,
        StopsAfter4096Runs,
        LosesARowAtHeights41To64,
        LosesAColumnAtWidthsOf32,
        LosesATriangleInTheLastCellAtSide71,
        WarpPlaceWrapsAt1024,
        StartRowWrapsAt32;
    functions:
        ShortRunsScoreOneLessOnMidSizedBoards,
        TraceEndsAfter1024Steps,
        BothReadingsAreSwapped,
}

struct Model {
    bug: Bug,
    rewarp: Rewarp,
    cells: Vec<i8>,
    width: usize,
    warp_ends: [usize; 11],
    last_cleaned_by: Vec<usize>,
    runs: usize,
}

pub(super) fn best(bug: Bug, case: &WarpRobotCase, rewarp: Rewarp) -> Option<Scored> {
    let (rows, columns) = grid::shape(case.board());
    let (mut cells, width) = grid::framed(case.board(), BLOCK);
    let is_lost = |at: usize| match bug {
        Bug::LosesARowAtHeights41To64 => (41..=64).contains(&rows) && at / width == rows,
        Bug::LosesAColumnAtWidthsOf32 => columns.is_multiple_of(32) && at % width == columns,
        Bug::LosesATriangleInTheLastCellAtSide71 => {
            (rows, at) == (71, rows * width + columns) && case.board()[rows - 1][columns - 1] == 1
        }
        _ => false,
    };
    let warp_ends = warp_ends(&cells);
    cells.iter_mut().enumerate().filter(|(at, _)| is_lost(*at)).for_each(|(_, cell)| *cell = BLOCK);
    let last_cleaned_by = vec![0; cells.len()];
    let mut model =
        Model { bug, rewarp, cells: cells.clone(), width, warp_ends, last_cleaned_by, runs: 0 };
    let (score, (row, column), heading) =
        best_of_runs(&cells, width, |start, heading, passed| model.run(start, heading, passed))?;
    Some((score, (if bug == Bug::StartRowWrapsAt32 { row % 32 } else { row }, column), heading))
}

impl Model {
    fn run(&mut self, start: usize, start_heading: usize, passed: &mut Passed) -> usize {
        self.runs += 1;
        let max_steps = match self.bug {
            Bug::StopsAfterThreeStepsForEachCell => 3 * self.cells.len(),
            Bug::StopsAfter32767Steps => 32_767,
            Bug::StopsAfter4096Runs if self.runs > 4096 => 0,
            // A wrong warp may lead into a loop that never comes back.
            _ => 8 * self.cells.len(),
        };
        let (mut at, mut heading, mut has_just_warped) = (start, start_heading, false);
        let (mut score, mut stretch, mut turns, mut crossings) = (self.clean(start), 1, 0, 0);
        let mut has_ended = false;
        for _ in 0..max_steps {
            at = at.wrapping_add(grid::steps(self.width)[heading]);
            let (cell, entered) = (self.cells.get(at).copied().unwrap_or(LEDGE), heading);
            has_ended = cell == LEDGE
                || (at, heading) == (start, start_heading)
                || (cell > BLOCK && has_just_warped && self.rewarp == Rewarp::Stop);
            match cell {
                _ if has_ended => break,
                FLOOR => {
                    crossings += usize::from(passed[at][(heading + 1) % 4]);
                    passed[at][heading] = true;
                }
                ..=BLOCK => heading = TURNS[cell as usize - 1][heading],
                warp => {
                    score += self.clean(at);
                    at = self.warp_ends[warp as usize] - at;
                    at %= if self.bug == Bug::WarpPlaceWrapsAt1024 { 1024 } else { usize::MAX };
                }
            }
            stretch = if cell == FLOOR { stretch + 1 } else { 0 };
            if heading != (entered + 2) % 4 {
                let is_new = self.clean(at);
                let is_lost = self.bug == Bug::StretchWrapsAt256 && stretch >= 256;
                score += if is_lost { 0 } else { is_new };
                turns += if heading == entered { 0 } else { is_new };
                has_just_warped = cell > BLOCK;
            }
        }
        match self.bug {
            _ if !has_ended => 0,
            Bug::ScoreWrapsAt65536 => score % 65_536,
            Bug::TurnsWrapAt256 => score - turns + turns % 256,
            Bug::CrossingsWrapAt256 => score + crossings - crossings % 256,
            _ => score,
        }
    }

    fn clean(&mut self, at: usize) -> usize {
        let stamp = if self.bug == Bug::StampIsAByte { 1 + self.runs % 255 } else { self.runs };
        usize::from(std::mem::replace(&mut self.last_cleaned_by[at], stamp) != stamp)
    }
}

/// What `Board::score` would give for a run whose right score is known.
pub(super) fn spoiled_score(bug: Bug, case: &WarpRobotCase, score: usize) -> usize {
    let is_hit = bug == Bug::ShortRunsScoreOneLessOnMidSizedBoards
        && grid::area(case.board()) > 150
        && (2..8).contains(&score);
    score - usize::from(is_hit)
}
