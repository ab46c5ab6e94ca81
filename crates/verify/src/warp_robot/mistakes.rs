use gridjudge_warp_robot::Rewarp;

use super::{BLOCK, FLOOR, LEDGE, WarpRobotCase};
use crate::engine::{Mistake, Rule, Step, Walk};
use crate::grid::{self, ahead, get};

pub(super) const ALL: &[Mistake] = &[
    Mistake {
        id: "counts-flat-side",
        rule: Rule::W3,
        advice: "It counts a triangle that it only bounced off. Clean a triangle only on a turn.",
    },
    Mistake {
        id: "counts-ledge",
        rule: Rule::W5,
        advice: "It counts the ledge. Test for -1 before marking the cell as cleaned.",
    },
    Mistake {
        id: "counts-one-warp-end",
        rule: Rule::W4,
        advice: "It counts only one end of a warp. Both ends are cleaned.",
    },
    Mistake {
        id: "counts-revisits",
        rule: Rule::Score,
        advice: "It counts a cell each time that it is visited. Count distinct cells, with a set.",
    },
    Mistake {
        id: "stops-at-start-any-heading",
        rule: Rule::W6,
        advice: "It stops at the start cell whatever its heading. Compare the heading too.",
    },
    Mistake {
        id: "bounce-skips-cell",
        rule: Rule::W3,
        advice: "It reverses in place, so the triangle or warp under it does not act again. Step \
                 into the block, even off the board, and reverse there.",
    },
    Mistake {
        id: "pinball-numbering",
        rule: Rule::W2,
        advice: "It numbers the triangles as the pinball problem does. Here 1 is ◢, 2 is ◣, 3 is ◤ \
                 and 4 is ◥: check your turn table.",
    },
    Mistake {
        id: "discards-rewarp-run",
        rule: Rule::W7,
        advice: "It throws away a run that meets a warp straight after a warp. What the run \
                 cleaned still counts.",
    },
    Mistake {
        id: "step-cap",
        rule: Rule::W6,
        advice: "It throws away runs of more than N² steps. A run can take about four times as \
                 many, and always ends: remove the cap.",
    },
    Mistake {
        id: "starts-anywhere",
        rule: Rule::Start,
        advice: "It also starts on triangles and warps. Runs start on floor only.",
    },
];

/// Brute force on larger boards takes too long to be worth a diagnosis.
const MAX_CELLS: usize = 1600;

pub(super) fn best_score(mistake: &str, case: &WarpRobotCase, rewarp: Rewarp) -> Option<usize> {
    let best = best_run(mistake, case, rewarp)?;
    (best.steps.is_empty() || has_ended(&best)).then(|| best.count())
}

/// The mistake's best run, or one that never ends.
pub(super) fn best_run(mistake: &str, case: &WarpRobotCase, rewarp: Rewarp) -> Option<Walk> {
    let board = &case.board;
    let can_start =
        |cell| cell == FLOOR || (mistake == "starts-anywhere" && cell > 0 && cell != BLOCK);
    let starts = grid::places(board.len(), board[0].len())
        .filter(|&(row, column)| can_start(board[row][column]));
    let runs = starts.flat_map(|(row, column)| {
        (0..4).map(move |heading| {
            run(mistake, case, rewarp, (row as isize, column as isize), heading)
        })
    });
    let best = || runs.max_by_key(|walk| (!has_ended(walk), walk.count())).unwrap_or_default();
    (grid::area(board) <= MAX_CELLS).then(best)
}

pub(super) fn has_ended(walk: &Walk) -> bool {
    walk.steps.last().is_some_and(|step| matches!(step.rule, Rule::W5 | Rule::W6 | Rule::W7))
}

/// One run under the rules with one mistake switched on. An endless one is cut short.
pub(super) fn run(
    mistake: &str,
    WarpRobotCase { board }: &WarpRobotCase,
    rewarp: Rewarp,
    start: (isize, isize),
    start_heading: u8,
) -> Walk {
    let (area, columns) = (grid::area(board), board[0].len());
    let mut is_clean = vec![false; area];
    let mut clean = |(row, column): (isize, isize)| {
        let was_clean =
            std::mem::replace(&mut is_clean[row as usize * columns + column as usize], true);
        usize::from(!was_clean || mistake == "counts-revisits")
    };
    let (mut cell, mut heading, mut count) = (start, start_heading, clean(start));
    let (mut just_warped, mut walk) = (false, Walk::default());
    walk.push(Rule::Start, cell, heading, count);

    while !has_ended(&walk) && walk.steps.len() <= 8 * area + 8 {
        let (from, entered) = (cell, ahead(cell, heading));
        let value = get(board, entered).unwrap_or(BLOCK);
        let is_home = heading == start_heading || mistake == "stops-at-start-any-heading";
        let is_discarded = mistake == "discards-rewarp-run";
        cell = entered;
        let mut rule = match (value, turn(mistake, value, heading)) {
            (FLOOR, _) if cell == start && is_home => Rule::W6,
            (FLOOR, _) => Rule::W1,
            (LEDGE, _) => Rule::W5,
            (6.., _) if just_warped && (rewarp == Rewarp::Stop || is_discarded) => Rule::W7,
            (6.., _) => Rule::W4,
            (_, Some(turned)) => {
                heading = turned;
                Rule::W2
            }
            (_, None) => {
                heading = (heading + 2) % 4;
                Rule::W3
            }
        };
        match (rule, mistake) {
            (Rule::W1 | Rule::W2 | Rule::W4, _) | (Rule::W5, "counts-ledge") => {
                count += clean(cell);
            }
            (Rule::W3, "counts-flat-side") if value != BLOCK => count += clean(cell),
            (Rule::W3, "bounce-skips-cell") => cell = from,
            (Rule::W7, "discards-rewarp-run") => count = 0,
            _ => {}
        }
        if rule == Rule::W4 {
            let mut places = grid::places(board.len(), columns)
                .map(|(row, column)| (row as isize, column as isize));
            cell = places
                .find(|&place| place != entered && get(board, place) == Some(value))
                .unwrap_or(cell);
            count += if mistake == "counts-one-warp-end" { 0 } else { clean(cell) };
        }
        just_warped = rule == Rule::W4 || (rule == Rule::W3 && just_warped);
        let other = (rule == Rule::W4).then_some(entered);
        // Only two mistakes can be in the start pose here: both test W6 after the cell has acted.
        if rule != Rule::W7 && (cell, heading) == (start, start_heading) {
            rule = Rule::W6;
        }
        walk.steps.push(Step { rule, cell, other, heading, count });
    }
    if mistake == "step-cap" && walk.steps.len() - 1 > area {
        walk.steps.truncate(area + 1);
        walk.push(Rule::W6, walk.steps[area].cell, walk.steps[area].heading, 0);
    }
    walk
}

fn turn(mistake: &str, cell: i8, heading: u8) -> Option<u8> {
    let triangle = u8::try_from(cell).ok().filter(|cell| (1..=4).contains(cell))?;
    // Triangle k turns heading k to the left, and heading k + 1 to the right.
    let slope = triangle + u8::from(mistake == "pinball-numbering");
    [Some((heading + 3) % 4), Some((heading + 1) % 4), None, None]
        [usize::from((heading + 8 - slope) % 4)]
}
