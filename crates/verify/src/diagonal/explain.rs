use gridjudge_diagonal::Order;

use super::{Diagonal, DiagonalCase, mistakes, reference};
use crate::engine::{Explain, Mistake, Phrase, Rule, Walk, first_difference};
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

impl Phrase<DiagonalCase, Vec<i32>> for Diagonal {
    fn case_code(case: &DiagonalCase) -> String {
        let (rows, columns) = grid::shape(&case.matrix);
        match rows * columns {
            cells if is_long_count(case) => format!(
                "DiagonalCase::new(&Vec::from_iter(Vec::from_iter(1..={cells}).chunks({columns}))).unwrap()"
            ),
            _ => format!("\"{case}\".parse().unwrap()"),
        }
    }

    fn picture(case: &DiagonalCase) -> String {
        let (rows, columns) = grid::shape(&case.matrix);
        let values = if is_long_count(case) {
            "1, 2, 3, … in reading order".to_owned()
        } else {
            case.to_string()
        };
        format!("{rows}×{columns}: {values}")
    }

    fn difference(self, case: &DiagonalCase, expected: &Vec<i32>, actual: &Vec<i32>) -> String {
        let (position, (rows, columns)) =
            (first_difference(expected, actual), grid::shape(&case.matrix));
        let Some(cell) = reference::path(rows, columns).get(position).copied() else {
            return format!(
                "The answer has {} values, and should end after {position}.",
                actual.len()
            );
        };
        let got = actual.get(position).map_or("no more values".to_owned(), |&value| {
            let mut places = grid::places(rows, columns)
                .filter(|&(row, column)| case.matrix[row][column] == value);
            match (places.next(), places.next()) {
                (Some(only), None) => format!("{value} from {only:?}"),
                _ => value.to_string(),
            }
        });
        format!(
            "Position {position} differs: expected {} from {cell:?}, got {got}.",
            expected[position]
        )
    }
}

/// A matrix that is easier to describe than to print.
fn is_long_count(case: &DiagonalCase) -> bool {
    grid::area(&case.matrix) > 36 && case.is_numbered()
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
