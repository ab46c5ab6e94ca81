use gridjudge_sudoku::{Conflict, Unit};
use gridjudge_verify::engine::{Rule, Step, Walk};
use gridjudge_verify::{Sudoku, SudokuCase};

use crate::draw::scene::{Clash, Look, Run, Scene, Tile, Window};
use crate::problems::staging::{self, Staged, counted};

/// No more conflicts than this are listed in words.
const MAX_LISTED: usize = 12;

impl Staged for Sudoku {
    const LOOK: Look =
        Look::Boxes { side: 3, clash: "repeated digit", unit: "its row, column or box" };
    const COUNTED: &str = "Conflicts";
    const WORDS: &[(Rule, &str, &str)] = &[
        (
            Rule::S1,
            "This digit is already in its row.",
            "The model takes this for a repeat in a row.",
        ),
        (
            Rule::S2,
            "This digit is already in its column.",
            "The model takes this for a repeat in a column.",
        ),
        (
            Rule::S3,
            "This digit is already in its box.",
            "The model takes this for a repeat in a box.",
        ),
        (Rule::S4, "A blank is ignored.", "The model ignores a blank."),
        (
            Rule::New,
            "This digit is new to its row, column and box.",
            "The model accepts this digit.",
        ),
        (Rule::Reject, "", "The model rejects the board, for a reason that is in no rule."),
    ];

    fn stage(case: &SudokuCase, walk: &Walk) -> Scene {
        let conflicts: Vec<_> = case.to_board().conflicts().collect();
        let title = match conflicts.len() {
            0 => "Sudoku: valid".to_owned(),
            count => format!("Sudoku: not valid, {}", counted(count, "conflict")),
        };
        let tile =
            |&cell: &char| if cell == '.' { Tile::Floor } else { Tile::Value(cell.to_string()) };
        let mut scene = staging::scene::<Self, _>(title, case.board(), tile, walk);
        scene.runs[0].clashes = conflicts.iter().flat_map(clashes).collect();
        // One digit may make three conflicts, and a conflict may hold many digits.
        let found_at = |conflict: &Conflict| clashes(conflict)[0].step;
        for (step, taken) in scene.runs[0].moves.iter_mut().enumerate() {
            taken.count = conflicts.iter().filter(|conflict| found_at(conflict) <= step).count();
        }
        conflicts.iter().take(MAX_LISTED).for_each(|conflict| scene.note(format!("{conflict}.")));
        match conflicts.len() {
            0 => scene.note("No digit repeats in a row, a column or a box.".to_owned()),
            1..=MAX_LISTED => {}
            count => scene.note(format!("And {} more.", count - MAX_LISTED)),
        }
        scene
    }

    /// A program returns at the first cell that it refuses.
    fn finish_model(run: &mut Run, mistaken: &Walk) {
        let Some(step) = mistaken.steps.iter().position(|step| step.count > 0) else { return };
        run.moves.truncate(step + 1);
        let Step { cell, other, .. } = mistaken.steps[step];
        // A step after the last cell refuses the board as a whole.
        if step < 9 * 9 {
            run.clashes.push(Clash { step, cells: [other.unwrap_or(cell), cell], unit: None });
        }
    }
}

/// Each cell of a conflict, paired with the one before it.
fn clashes(conflict: &Conflict) -> Vec<Clash> {
    let [top, height, left, width] = match conflict.unit() {
        Unit::Row(row) => [row, 1, 0, 9],
        Unit::Column(column) => [0, 9, column, 1],
        Unit::Box(index) => [index / 3 * 3, 3, index % 3 * 3, 3],
    }
    .map(|number| number as isize);
    let unit = Window { rows: top..top + height, columns: left..left + width };
    let cells = || conflict.cells().map(|(row, column)| (row as isize, column as isize));
    let clash = |(earlier, (row, column))| {
        let step = (9 * row + column) as usize;
        Clash { step, cells: [earlier, (row, column)], unit: Some(unit.clone()) }
    };
    cells().zip(cells().skip(1)).map(clash).collect()
}
