//! Verifies a traversal that sorts the cells, beyond the judge's limits too.

use gridjudge_verify::{Counterexample, Diagonal, Scope, Verifier};

fn by_sorting(matrix: &[Vec<i32>]) -> Vec<i32> {
    let columns = matrix[0].len();
    let mut cells: Vec<_> =
        (0..matrix.len() * columns).map(|at| (at / columns, at % columns)).collect();
    cells.sort_by_key(|&(row, column)| (row + column, [column, row][(row + column) % 2]));
    cells.into_iter().map(|(row, column)| matrix[row][column]).collect()
}

fn main() -> Result<(), Counterexample<Diagonal>> {
    let verifier = Verifier::new(Diagonal).scope(Scope::Beyond).seed(7);
    println!("{}", verifier.check(|case| by_sorting(case.matrix()))?);
    Ok(())
}
