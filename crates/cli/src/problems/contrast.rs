//! The scenes of a failure: the rules beside the program's own order, or beside a model of its
//! mistake.

use gridjudge_verify::engine::Walk;

use super::staging::{self, Staged};
use crate::draw::scene::{Cell, Move, Run, Scene, Stroke};

/// Where a value is drawn that belongs to no one cell.
const NOWHERE: Cell = (-1, -1);

/// A right walk, which need not be the best one.
pub(super) fn rules<P: Staged>(problem: P, case: &P::Case, walk: &Walk) -> Scene {
    let mut scene = P::stage(case, walk);
    if let Some(best) =
        P::best_count(&problem.quick_answer(case)).filter(|&best| best != walk.count())
    {
        scene.note(format!(
            "This run bears on the failure. The best run starts elsewhere, and scores {best}."
        ));
    }
    scene
}

/// The best run under each of two readings of the rules, on the board with this number.
pub(super) fn readings<P: Staged>(
    all: &[P],
    names: &[&str],
    case: &P::Case,
    board: usize,
) -> Scene {
    let mut scenes = all.iter().zip(names).map(|(reading, name)| {
        let mut scene = reading.scene(case);
        scene.runs[0].name = format!("With --rewarp {name}");
        scene.runs[0].summary[0].insert_str(0, &format!("With --rewarp {name}: "));
        scene
    });
    let mut scene = scenes.next().expect("a problem has a reading");
    scene.runs.extend(scenes.flat_map(|other| other.runs));
    Scene { title: format!("Board {board}: the best run under each reading"), ..scene }
}

/// `is_own` says whether an answer is the program's.
pub(super) fn with_model<P: Staged>(
    problem: P,
    case: &P::Case,
    mistake: &str,
    is_own: impl Fn(&P::Answer) -> bool,
) -> Scene {
    let [right, mistaken] = problem.contrast(mistake, case);
    let count = mistaken.count();
    let ending = match problem.predict(mistake, case) {
        None => "The model has no answer here: it leaves the floor or the grid, or never ends. A \
            real program may then crash, hang or answer anything."
            .to_owned(),
        Some(answer) if !is_own(&answer) => {
            "The model fits your program on other inputs, and does not give its answer here."
                .to_owned()
        }
        Some(answer) => match P::best_count(&answer).filter(|&best| best != count) {
            Some(best) => format!(
                "The model scores {count} from this start. Its best run starts elsewhere, and \
                 gives your program's answer, {best}."
            ),
            None => "This model of the mistake ends on your program's answer.".to_owned(),
        },
    };
    let mut model = Run {
        name: "A model of the mistake".to_owned(),
        summary: vec![ending.clone()],
        ending,
        moves: staging::moves::<P>(&mistaken, false),
        clashes: Vec::new(),
    };
    P::finish_model(&mut model, &mistaken);

    let scene = rules(problem, case, &right);
    let seen = |step: &Move| (step.rule, step.to, step.heading, step.count);
    let pairs = scene.runs[0].moves.iter().zip(&model.moves);
    let shared = pairs.take_while(|(right, mistaken)| seen(right) == seen(mistaken)).count();
    let do_part = shared < scene.runs[0].moves.len().max(model.moves.len());
    beside(scene, model, do_part.then_some(shared))
}

/// `order` holds the cells that the program reached. It leaves the right order at `difference`.
pub(super) fn with_order<P: Staged>(
    problem: P,
    case: &P::Case,
    order: &[Option<Cell>],
    difference: Option<usize>,
) -> Scene {
    let scene = problem.scene(case);
    let right = &scene.runs[0];
    // The step at which each entry is due. One too many is due when the rules stop.
    let stop = right.moves.len().saturating_sub(1);
    let due: Vec<_> = right.order().map(|(step, ..)| step).chain([stop]).collect();

    let mut moves: Vec<Move> = Vec::new();
    for (index, &cell) in order.iter().enumerate() {
        let last = moves.last().copied();
        // Until they differ, both runs reach each cell at the same step.
        if let (Some(last), Some(&step)) = (last, due.get(index))
            && difference.is_none_or(|difference| index <= difference)
        {
            let words = "Your program's moves between new cells are not known.";
            let wait =
                Move { stroke: Stroke::None, from: last.to, gains: [None; 2], words, ..last };
            moves.resize(step.max(moves.len()), wait);
        }
        moves.push(own_move(&scene, last.map(|last| last.to), cell, index + 1));
    }
    let own = Run {
        name: "Your program".to_owned(),
        summary: Vec::new(),
        ending: "Your program reaches no more cells.".to_owned(),
        moves,
        clashes: Vec::new(),
    };
    beside(scene, own, difference.and_then(|index| due.get(index).copied()))
}

fn own_move(scene: &Scene, from: Option<Cell>, cell: Option<Cell>, count: usize) -> Move {
    let to = cell.unwrap_or(NOWHERE);
    let from = from.filter(|&from| from != NOWHERE && to != NOWHERE).unwrap_or(to);
    let stroke = match (from.0.abs_diff(to.0), from.1.abs_diff(to.1)) {
        (0, 0) => Stroke::None,
        (0, 1) | (1, 0) => Stroke::Forward,
        (1, 1) if !scene.is_robot() => Stroke::Forward,
        _ => Stroke::Leap,
    };
    let words = match cell {
        None => "Your program gives a value that cannot be traced to one cell.",
        Some(cell) if scene.tile(cell).is_none() => "Your program marks a cell outside the grid.",
        Some(_) if scene.is_robot() && count == 1 => "The run starts here.",
        Some(_) if scene.is_robot() => "Your program marks this cell.",
        Some(_) => "This cell holds the next value of your program's answer.",
    };
    Move {
        stroke,
        from,
        to,
        via: None,
        heading: None,
        count,
        gains: [cell, None],
        rule: "yours",
        words,
    }
}

fn beside(mut scene: Scene, other: Run, parting: Option<usize>) -> Scene {
    scene.runs.push(other);
    Scene { parting, ..scene }
}
