//! Which parts of a board, and which run on it, bear on a failure.

use gridjudge_verify::engine::{Answers, Explain, Rule, Walk};
use gridjudge_verify::{WarpRobot, WarpRobotCase};
use gridjudge_warp_robot::{Heading, Pose};

use crate::draw::scene::Cell;
use crate::problems::teach::{Pupil, Study, Teach, essential_sentence};

const FLOOR: i8 = 0;
const FIRST_WARP: i8 = 6;
/// Every run is followed, which only a small board allows.
const MAX_CELLS: usize = 400;

impl Teach for WarpRobot {
    const RULES: &[(Rule, &str)] = &[
        (Rule::W1, "the robot cleans the floor that it steps onto."),
        (Rule::W2, "at a triangle's slope, the robot cleans it and turns."),
        (Rule::W3, "at a block, the edge or a flat side, the robot reverses without cleaning."),
        (Rule::W4, "the robot cleans a warp and its partner, and goes on from the partner."),
        (Rule::W5, "a ledge ends the run, and is not cleaned."),
        (Rule::W6, "a run ends on its start cell with its start heading."),
        (Rule::W7, "a warp cannot be taken straight after a warp."),
    ];

    fn study(self, pupil: &Pupil<'_, Self>) -> anyhow::Result<Study> {
        let essential = pupil.essential(emptied(pupil.case))?;
        // An answer that is too low has lost something of the best run.
        let is_too_low = pupil.answer.is_some_and(|score| score < self.quick_answer(pupil.case));
        Ok(Study {
            sentences: Vec::from_iter(essential_sentence(&essential)),
            walk: walk(self, pupil.case, &essential.concat(), is_too_low),
            essential,
            ..Study::default()
        })
    }
}

/// The board without each of its obstacles. A warp goes with its partner.
fn emptied(case: &WarpRobotCase) -> Vec<(Vec<Cell>, WarpRobotCase)> {
    let mut things = Vec::<(i8, Vec<Cell>)>::new();
    for (cell, value) in cells(case).filter(|&(_, value)| value != FLOOR) {
        match things.iter_mut().find(|(other, _)| value >= FIRST_WARP && *other == value) {
            Some((_, cells)) => cells.push(cell),
            None => things.push((value, vec![cell])),
        }
    }
    let emptied = things.into_iter().filter_map(|(_, cells)| {
        let mut board = case.board().to_vec();
        cells.iter().for_each(|&(row, column)| board[row as usize][column as usize] = FLOOR);
        Some((cells, WarpRobotCase::new(&board).ok()?))
    });
    emptied.collect()
}

/// The run that meets the most of these cells, if that is more than the usual best run meets.
fn walk(
    reading: WarpRobot,
    case: &WarpRobotCase,
    essential: &[Cell],
    must_be_best: bool,
) -> Option<Walk> {
    if essential.is_empty() {
        return None;
    }
    let best = reading.walk(case);
    let floor = cells(case).take(MAX_CELLS).filter(|&(_, value)| value == FLOOR);
    let starts = floor.flat_map(|((row, column), _)| {
        Heading::ALL.map(|heading| Pose::new(row as usize, column as usize, heading))
    });
    let walks = starts.filter_map(|start| reading.walk_from(case, start).ok());
    let walks = walks.filter(|walk| !must_be_best || walk.count() == best.count());
    // A second warp in a row is where most solutions go astray.
    let bearing = |walk: &Walk| {
        let meets = |&&cell: &&Cell| {
            walk.steps.iter().any(|step| step.cell == cell || step.other == Some(cell))
        };
        (
            essential.iter().filter(meets).count(),
            walk.steps.iter().any(|step| step.rule == Rule::W7),
        )
    };
    let chosen = walks.max_by_key(|walk| (bearing(walk), walk.count()))?;
    (bearing(&chosen) > bearing(&best)).then_some(chosen)
}

fn cells(case: &WarpRobotCase) -> impl Iterator<Item = (Cell, i8)> {
    let rows = (0..).zip(case.board());
    rows.flat_map(|(row, values)| {
        (0..).zip(values).map(move |(column, &value)| ((row, column), value))
    })
}
