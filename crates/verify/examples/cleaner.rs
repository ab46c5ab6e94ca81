//! Verifies a cleaner that follows the judge's newer wording: first ask, then turn.

use gridjudge_verify::{Cleaner, CleanerCase, Counterexample, Verifier};

fn clean(case: &CleanerCase) -> usize {
    let mut room = case.room().to_vec();
    let (mut cell, mut heading, mut cleaned) = (case.start(), usize::from(case.heading()), 0);
    // Inside the judge's limits the border is wall, so no neighbour is out of range.
    let ahead = |(row, column): (usize, usize), heading: usize| {
        [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)][heading % 4]
    };
    while room[cell.0][cell.1] != 1 {
        cleaned += usize::from(room[cell.0][cell.1] == 0);
        room[cell.0][cell.1] = 2;
        let is_dirty = |(row, column): (usize, usize)| room[row][column] == 0;
        if (0..4).any(|way| is_dirty(ahead(cell, way))) {
            heading = (heading + 3) % 4;
            cell = Some(ahead(cell, heading)).filter(|&next| is_dirty(next)).unwrap_or(cell);
        } else {
            cell = ahead(cell, heading + 2);
        }
    }
    cleaned
}

fn main() -> Result<(), Counterexample<Cleaner>> {
    println!("{}", Verifier::new(Cleaner).check(clean)?);
    Ok(())
}
