use fastrand::Rng;
use gridjudge_reference::warp_robot as reference;
use gridjudge_verify::timing::inputs::{self, Maker, random};
use gridjudge_verify::timing::{Race, Row};
use gridjudge_warp_robot::{Algorithm, Board, Rewarp};

use crate::peak_bytes;
use crate::table::Report;

const SIDES: [usize; 6] = [10, 100, 316, 1000, 3162, 4096];

pub(crate) fn run(report: &mut Report) {
    let mut all = Vec::new();
    for (kind, make) in inputs::BOARDS {
        let rows = SIDES.map(|side| race(kind, make, side));
        let cost = |index: usize| rows[index].get("sweep").unwrap();
        if kind == "serpentine" {
            report.ratio(
                "Warp, 100² serpentine: speed over brute force",
                rows[1].ratio("brute force", "sweep"),
            );
        }
        report.ratio(
            &format!("Warp, {kind}: cost of a cell at 4096² over 100²"),
            Some(cost(5) / cost(1)),
        );
        report.scaling(&format!("Warp, {kind}: time"), (1..5).map(cost));
        if kind == "random" {
            report.ratio(
                "Warp, random 4096²: speed over following every track",
                rows[5].ratio("tracks", "sweep"),
            );
            let all_scores = rows[1..5].iter().map(|row| row.get("scores").unwrap());
            report.scaling("Warp, random: time to score every start", all_scores);
        }
        all.extend(
            rows.into_iter()
                .enumerate()
                .filter(|(index, _)| ![2, 4].contains(index))
                .map(|(_, row)| row),
        );
    }
    let bytes = SIDES.map(|side| {
        let grid = random(side, &mut Rng::with_seed(1));
        peak_bytes(|| Board::from_rows(&grid).unwrap().best(Rewarp::Stop)) / (side * side) as f64
    });
    report.ratio("Warp: bytes a cell at 4096², board included", Some(bytes[5]));
    report.scaling("Warp: memory", bytes[1..5].iter().copied());
    report.worst_shape("Warp", &all, "brute force", "sweep");
    report.table("Warp robot", "ns a cell", &all);
}

fn race(kind: &str, make: Maker<i8>, side: usize) -> Row {
    let grids = inputs::boards(kind, make, side);
    let boards: Vec<_> = grids.iter().map(|grid| Board::from_rows(grid).unwrap()).collect();
    let mut race = Race::<Vec<_>>::new(
        Vec::new(),
        boards.iter().map(|board| board.best(Rewarp::Stop).score()).collect(),
    );
    Algorithm::all().for_each(|algorithm| {
        race.each(algorithm.name(), &boards, move |board| {
            algorithm.best(board, Rewarp::Stop).score()
        });
    });
    if side <= 100 {
        race.each("brute force", &grids, |grid| brute_force(grid));
    }
    if side <= 10 || (side <= 100 && kind != "serpentine") {
        race.each("reference", &grids, |grid| reference::best_score(grid, reference::Rewarp::Stop));
    }
    race.run(&format!("{kind} {side}²"), grids.len() * side * side)
}

/// The baseline: every start, on a flat padded array, with stamps for the cleaned cells.
fn brute_force(grid: &[Vec<i8>]) -> usize {
    const TURNS: [[usize; 4]; 6] =
        [[0, 1, 2, 3], [2, 0, 3, 1], [2, 3, 1, 0], [1, 3, 0, 2], [3, 2, 0, 1], [2, 3, 0, 1]];
    let width = grid.len() + 2;
    let (mut cells, mut partners) = (vec![5; width * width], [0; 11]);
    for (row, values) in (1..).zip(grid) {
        cells[row * width + 1..][..values.len()].copy_from_slice(values);
    }
    (0..)
        .zip(&cells)
        .filter(|(_, cell)| **cell > 5)
        .for_each(|(at, &warp)| partners[warp as usize] += at);
    let (steps, mut stamps) =
        ([width.wrapping_neg(), 1, width, usize::MAX], vec![u32::MAX; cells.len()]);
    let score = |pose: usize| {
        let (mut at, mut heading, mut score, mut has_warped) = (pose / 4, pose % 4, 0, false);
        let mut clean = |at: usize| {
            score += usize::from(std::mem::replace(&mut stamps[at], pose as u32) != pose as u32);
        };
        loop {
            match cells[at] {
                0 => (_, has_warped) = (clean(at), false),
                cell @ 1..=5 => {
                    let turned = TURNS[cell as usize][heading];
                    if turned != heading ^ 2 {
                        (_, has_warped) = (clean(at), false);
                    }
                    heading = turned;
                }
                warp @ 6.. if !has_warped => {
                    clean(at);
                    (at, has_warped) = (partners[warp as usize] - at, true);
                    clean(at);
                }
                _ => return score,
            }
            at = at.wrapping_add(steps[heading]);
            if 4 * at + heading == pose {
                return score;
            }
        }
    };
    (0..4 * cells.len()).filter(|pose| cells[pose / 4] == 0).map(score).max().unwrap_or(0)
}
