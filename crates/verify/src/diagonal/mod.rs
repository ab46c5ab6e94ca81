mod cases;
mod mistakes;
#[cfg(feature = "matrix")]
mod subject;

use std::fmt;

use arbitrary::Unstructured;
use gridjudge_diagonal::Order;
use gridjudge_reference::diagonal as reference;

use crate::engine::{Mistake, Rule, Walk};
use crate::grid::{self, Grid};
use crate::problem::{Cases, Sealed, published, read_published};
use crate::{Problem, Scope};

/// Diagonal Traverse, LeetCode 498. The answer is the values in zigzag order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Diagonal;

/// A matrix with at least one value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DiagonalCase {
    matrix: Grid<i32>,
}

const MOST_VALUE: i32 = 100_000;

impl DiagonalCase {
    /// The rows.
    pub fn matrix(&self) -> &[Vec<i32>] {
        &self.matrix
    }

    /// The matrix that counts from 1 in reading order.
    #[doc(hidden)]
    pub fn numbered(rows: usize, columns: usize) -> Self {
        Self { matrix: grid::build(rows, columns, |row, it| (row * columns + it + 1) as i32) }
    }
}

impl fmt::Display for DiagonalCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        grid::write_nested(f, &self.matrix, "")
    }
}

impl Sealed for Diagonal {}

impl Problem for Diagonal {
    type Case = DiagonalCase;
    type Answer = Vec<i32>;

    const NAME: &'static str = "diagonal";
    const MISTAKES: &'static [Mistake] = mistakes::ALL;

    fn expected(self, case: &DiagonalCase) -> Vec<i32> {
        reference::traverse(&case.matrix)
    }

    fn parse(text: &str) -> Option<DiagonalCase> {
        Some(DiagonalCase { matrix: grid::parse_nested(text)? })
    }

    fn cells(case: &DiagonalCase) -> usize {
        grid::area(&case.matrix)
    }

    fn broken_limit(case: &DiagonalCase) -> Option<&'static str> {
        if Self::cells(case) > 10_000 {
            return Some("there must be at most 10,000 values");
        }
        let outside =
            grid::count(&case.matrix, |value| !(-MOST_VALUE..=MOST_VALUE).contains(value));
        (outside > 0).then_some("values must be within ±100,000")
    }

    fn published() -> Vec<(DiagonalCase, Vec<i32>)> {
        let texts = published!("diagonal": "official-1", "official-2", "jpeg");
        read_published::<Self>(&texts, |list| grid::parse_nested(&format!("[{list}]"))?.pop())
    }

    fn traps() -> Vec<DiagonalCase> {
        cases::traps()
    }

    fn exhaustive(_: Scope) -> Cases<Self> {
        let shapes = grid::shapes(1).take_while(|(rows, columns)| rows * columns <= 400);
        Box::new(shapes.map(|(rows, columns)| DiagonalCase::numbered(rows, columns)))
    }

    // The enumeration has every shape, but not every value.
    fn is_exhaustive_below(size: usize, _: Scope) -> bool {
        size <= 1
    }

    fn generate(data: &mut Unstructured<'_>, scope: Scope) -> DiagonalCase {
        cases::generate(data, scope)
    }

    fn largest(number: usize, data: &mut Unstructured<'_>) -> DiagonalCase {
        cases::largest(number, data)
    }

    fn weight(case: &DiagonalCase) -> [usize; 3] {
        let values = || case.matrix.iter().flatten();
        let unusual = values().zip(1..).filter(|&(&value, usual)| value != usual);
        let magnitude = unusual.clone().map(|(value, _)| value.unsigned_abs() as usize);
        [Self::cells(case), unusual.count(), magnitude.fold(0, usize::saturating_add)]
    }

    fn simpler(case: &DiagonalCase) -> Cases<Self> {
        Box::new(cases::simpler(case.matrix.clone()))
    }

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
fn walk_through(cells: impl Iterator<Item = ((isize, isize), bool)>) -> Walk {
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
