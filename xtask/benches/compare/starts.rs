//! Many short runs in one room or on one board, with a runner and without.

use fastrand::Rng;
use gridjudge_cleaner as cleaner;
use gridjudge_verify::timing::inputs;
use gridjudge_verify::timing::{Race, Row};
use gridjudge_warp_robot::{self as warp_robot, Rewarp};

use crate::table::Report;

const SIDES: [usize; 2] = [100, 4000];
const STARTS: usize = 200;

pub(crate) fn run(report: &mut Report) {
    let (rooms, boards) = (SIDES.map(in_room), SIDES.map(on_board));
    for (problem, [small, large]) in [("Cleaner", &rooms), ("Warp", &boards)] {
        let what = format!("{problem}, short runs at 4000²: speed of a runner over separate calls");
        report.ratio(&what, large.ratio("separate calls", "runner"));
        let growth =
            large.get("runner").zip(small.get("runner")).map(|(large, small)| large / small);
        report.ratio(&format!("{problem}, short runs: a runner's time at 4000² over 100²"), growth);
    }
    let rows: Vec<_> = rooms.into_iter().chain(boards).collect();
    report.table("Many starts", "ns a start", &rows);
}

fn in_room(side: usize) -> Row {
    let mut random = Rng::with_seed(1);
    let cells: Vec<u8> = (0..side * side).map(|_| u8::from(random.u8(..4) == 0)).collect();
    let room = cleaner::Room::new(&cells, side, side).unwrap();
    let pose =
        |(row, column, way): Start| cleaner::Pose::new(row, column, cleaner::Heading::ALL[way]);
    let starts = starts(side, |row, column| room.get(row, column) == Some(0)).map(pose);
    let separately = |&start: &_| room.count(start).unwrap();
    let mut runner = room.runner();
    race(&format!("cleaner {side}²"), &starts, separately, |&start| {
        runner.run(start).unwrap().cleaned()
    })
}

fn on_board(side: usize) -> Row {
    let grid = inputs::random(side, &mut Rng::with_seed(1));
    let board = warp_robot::Board::from_rows(&grid).unwrap();
    let pose = |(row, column, way): Start| {
        warp_robot::Pose::new(row, column, warp_robot::Heading::ALL[way])
    };
    let starts = starts(side, |row, column| grid[row][column] == 0).map(pose);
    let separately = |&start: &_| board.score(start, Rewarp::Stop).unwrap();
    let mut runner = board.runner(Rewarp::Stop);
    race(&format!("warp robot {side}²"), &starts, separately, |&start| {
        runner.score(start).unwrap()
    })
}

/// A row, a column and a heading's number.
type Start = (usize, usize, usize);

fn starts(side: usize, is_floor: impl Fn(usize, usize) -> bool) -> [Start; STARTS] {
    let mut random = Rng::with_seed(2);
    let all =
        std::iter::repeat_with(|| (random.usize(..side), random.usize(..side), random.usize(..4)));
    let mut on_floor = all.filter(|&(row, column, _)| is_floor(row, column));
    std::array::from_fn(|_| on_floor.next().unwrap())
}

fn race<P>(
    input: &str,
    starts: &[P],
    separately: impl Fn(&P) -> usize,
    mut by_runner: impl FnMut(&P) -> usize,
) -> Row {
    let expected: Vec<_> = starts.iter().map(&separately).collect();
    let input = format!("{input}, {} cells a run", expected.iter().sum::<usize>() / starts.len());
    let mut race = Race::new(Vec::new(), expected);
    race.add("runner", |scores| *scores = starts.iter().map(&mut by_runner).collect());
    race.each("separate calls", starts, separately);
    race.run(&input, starts.len())
}
