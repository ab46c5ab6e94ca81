use gridjudge_diagonal::Order;

use super::{Diagonal, DiagonalCase, mistakes};
use crate::engine::{Explain, Mistake, Rule, Walk};
use crate::grid;

impl Explain<DiagonalCase, Vec<i32>> for Diagonal {
    const MISTAKES: &'static [Mistake] = mistakes::ALL;

    fn walk(self, case: &DiagonalCase) -> Walk {
        let cells = Order::new(case.matrix.len(), case.matrix[0].len()).cells();
        walk_through(
            cells.map(|(row, column)| ((row as isize, column as isize), (row + column) % 2 == 0)),
        )
    }

    fn predict(self, mistake: &str, case: &DiagonalCase) -> Option<Vec<i32>> {
        let walk = mistakes::run(mistake, case);
        walk.steps.iter().map(|step| grid::get(&case.matrix, step.cell)).collect()
    }

    fn contrast(self, mistake: &str, case: &DiagonalCase) -> [Walk; 2] {
        [self.walk(case), mistakes::run(mistake, case)]
    }
}

/// The walk through cells, each with whether it is passed going up.
pub(super) fn walk_through(cells: impl Iterator<Item = ((isize, isize), bool)>) -> Walk {
    let mut walk = Walk::default();
    for (cell, is_rising) in cells {
        let rule = match walk.steps.last() {
            None => Rule::D1,
            Some(last) if last.cell.0 + last.cell.1 == cell.0 + cell.1 => Rule::D2,
            Some(_) => Rule::D3,
        };
        walk.push(rule, cell, if is_rising { 0 } else { 2 }, walk.count() + 1);
    }
    walk
}
