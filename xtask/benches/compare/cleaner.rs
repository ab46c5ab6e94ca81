use fastrand::Rng;
use gridjudge_cleaner::{Algorithm, Heading, Input, Pose, Room};
use gridjudge_verify::timing::inputs::{self, Maker, cluttered, corridor, maze, open};
use gridjudge_verify::timing::{Race, Row};

use crate::peak_bytes;
use crate::table::Report;

type Grid = Vec<Vec<u8>>;

pub(crate) fn run(report: &mut Report) {
    let sides = [50, 126, 400, 1265, 4000];
    let mut rows: Vec<_> = sides.map(|side| race("open", open, side)).into();
    for row in [&rows[0], &rows[2], &rows[4]] {
        report.ratio(
            &format!("Cleaner, {}: speed over the plain loop", row.input),
            row.ratio("plain loop", "shortcuts"),
        );
    }
    report.scaling("Cleaner: time", rows[1..].iter().map(|row| row.get("shortcuts").unwrap()));
    let bytes = sides[1..].iter().map(|&side| {
        let grid = open(side, &mut Rng::with_seed(1));
        peak_bytes(|| Room::from_rows(&grid).unwrap().count(Pose::new(1, 1, Heading::North)))
            / (side * side) as f64
    });
    report.scaling("Cleaner: memory", bytes);
    rows.extend([10, 50].map(|side| race("cluttered", cluttered, side)));
    rows.extend([49, 499].map(|side| race("maze", maze, side)));
    rows.extend([49, 999].map(|side| race("corridor", corridor, side)));
    report.worst_shape("Cleaner", &rows, "plain loop", "shortcuts");
    report.table("Cleaner", "ns a cleaned cell", &rows);
}

fn race(kind: &str, make: Maker<u8>, side: usize) -> Row {
    let rooms = inputs::rooms(make, side);
    let inputs: Vec<_> = rooms.iter().map(Input::from).collect();
    let cases =
        rooms.iter().zip(&inputs).map(|(case, input)| (case.room().to_vec(), input.start()));
    let cases: Vec<_> = cases.collect();
    let expected: Vec<_> = cases.iter().map(plain_loop).collect();
    let cleaned = expected.iter().sum();

    let mut race = Race::new(Vec::new(), expected);
    for algorithm in Algorithm::all() {
        race.each(algorithm.name(), &inputs, move |input| {
            algorithm.count(input.room(), input.start()).unwrap()
        });
    }
    race.each("plain loop", &cases, plain_loop);
    if side < 2000 {
        race.each("reference", &cases, |(grid, start)| {
            let cell = (start.row() as isize, start.column() as isize);
            gridjudge_reference::cleaner::run(grid, cell, start.heading().number()).cleaned
        });
    }
    race.run(&format!("{kind} {side}²"), cleaned)
}

/// The baseline: nested `Vec`s with bounds tests. Like ours, it leaves the caller's room as it was.
pub(crate) fn plain_loop((grid, start): &(Grid, Pose)) -> usize {
    const STEPS: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
    let mut room = grid.clone();
    let (mut at, mut heading, mut count) =
        ((start.row(), start.column()), usize::from(start.heading().number()), 1);
    let beside = |at: (usize, usize), way: usize| {
        (at.0.wrapping_add_signed(STEPS[way].0), at.1.wrapping_add_signed(STEPS[way].1))
    };
    let cell = |room: &Grid, at: (usize, usize)| {
        *room.get(at.0).and_then(|row| row.get(at.1)).unwrap_or(&1)
    };
    room[at.0][at.1] = 2;
    'moves: loop {
        for _ in 0..4 {
            heading = (heading + 3) % 4;
            if cell(&room, beside(at, heading)) == 0 {
                (at, count) = (beside(at, heading), count + 1);
                room[at.0][at.1] = 2;
                continue 'moves;
            }
        }
        at = beside(at, heading ^ 2);
        if cell(&room, at) == 1 {
            return count;
        }
    }
}
