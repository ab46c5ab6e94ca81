//! The conflict that a solution missed, or the digits that make it refuse a valid board.

use gridjudge_verify::engine::Rule;
use gridjudge_verify::{Sudoku, SudokuCase};

use crate::draw::scene::Cell;
use crate::problems::teach::{Pupil, Study, Teach, essential_sentence};

impl Teach for Sudoku {
    const RULES: &[(Rule, &str)] = &[
        (Rule::S1, "no digit appears twice in a row."),
        (Rule::S2, "no digit appears twice in a column."),
        (Rule::S3, "no digit appears twice in one of the nine 3×3 boxes."),
        (Rule::S4, "blanks are ignored, and a valid board need not be solvable."),
    ];

    fn study(self, pupil: &Pupil<'_, Self>) -> anyhow::Result<Study> {
        let essential = pupil.essential(emptied(pupil.case))?;
        let conflict = pupil.case.to_board().conflicts().next();
        let verdict = pupil.answer.map(|_| match &conflict {
            None => "Your program refuses this board, though no digit repeats.".to_owned(),
            Some(first) => format!("Your program accepts this board, though {first}."),
        });
        // Any solution needs the two digits of a conflict.
        let is_obvious = verdict.is_some() && conflict.is_some() && essential.len() == 2;
        let cells = essential_sentence(&essential).filter(|_| !is_obvious);
        Ok(Study {
            sentences: verdict.into_iter().chain(cells).collect(),
            essential,
            ..Study::default()
        })
    }
}

/// The board without each of its digits.
fn emptied(case: &SudokuCase) -> Vec<(Vec<Cell>, SudokuCase)> {
    let cells = (0..81).map(|index| (index / 9, index % 9));
    let digits = cells.filter(|&(row, column)| case.board()[row][column] != '.');
    let emptied = digits.filter_map(|(row, column)| {
        let mut board = case.board().to_vec();
        board[row][column] = '.';
        Some((vec![(row as isize, column as isize)], SudokuCase::new(&board).ok()?))
    });
    emptied.collect()
}
