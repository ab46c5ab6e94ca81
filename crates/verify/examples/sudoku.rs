//! Verifies a Sudoku check that keeps one set of facts.

use std::collections::HashSet;

use gridjudge_verify::{Counterexample, Sudoku, Verifier};

fn is_valid(board: &[Vec<char>]) -> bool {
    let mut facts = HashSet::new();
    (0..81).map(|at| (at / 9, at % 9)).all(|(row, column)| {
        let units = [("row", row), ("column", column), ("box", row / 3 * 3 + column / 3)];
        let digit = board[row][column];
        digit == '.' || units.into_iter().all(|unit| facts.insert((unit, digit)))
    })
}

fn main() -> Result<(), Counterexample<Sudoku>> {
    println!("{}", Verifier::new(Sudoku).check(|case| is_valid(case.board()))?);
    Ok(())
}
