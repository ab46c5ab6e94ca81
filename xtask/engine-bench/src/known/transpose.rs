//! A transposition in tiles.

use bolero::generator::{ValueGenerator, produce};
use gridjudge_engine::Choices;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::subject::Subject;

pub struct Transpose;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    /// The path for whole 16 by 16 tiles is right only for squares.
    WholeTiles,
    /// A corner tile of one cell is left out.
    LoneCorner,
    /// A wide matrix is taken for constant without a look at its last cell.
    NearlyConstant,
    /// Cells go through 16 bits if none is above 65,536.
    NarrowCells,
}

type Matrix = Vec<Vec<i64>>;

impl Subject for Transpose {
    type Case = Matrix;
    type Answer = Matrix;
    type Bug = Bug;

    const NAME: &str = "transpose";
    const BUGS: &[(Bug, usize)] = &[
        (Bug::WholeTiles, 512),
        (Bug::LoneCorner, 289),
        (Bug::NearlyConstant, 160),
        (Bug::NarrowCells, 64),
    ];

    fn draw(from: &mut Choices) -> Matrix {
        let (rows, columns) = (from.size("rows", 1..=100), from.size("columns", 1..=100));
        from.list(rows, |from| from.list(columns, |from| from.int(0..=1_000_000)))
    }

    fn strategy() -> impl Strategy<Value = Matrix> {
        (1..=100_usize).prop_flat_map(|columns| vec(vec(0..=1_000_000_i64, columns), 1..=100))
    }

    fn generator() -> impl ValueGenerator<Output = Matrix> {
        (1..=100_usize).and_then_gen(|columns| {
            let row = produce::<Vec<i64>>().with().len(columns).values(0..=1_000_000_i64);
            produce::<Matrix>().with().len(1..=100_usize).values(row)
        })
    }

    fn size(case: &Matrix) -> usize {
        case.len() * case[0].len()
    }

    fn reference(case: &Matrix) -> Matrix {
        (0..case[0].len()).map(|column| case.iter().map(|row| row[column]).collect()).collect()
    }

    fn fast(case: &Matrix, bug: Option<Bug>) -> Matrix {
        let (rows, columns, cells) = (case.len(), case[0].len(), case.concat());
        let seen = cells.len() - usize::from(bug == Some(Bug::NearlyConstant));
        if rows >= 4 && columns >= 40 && cells[..seen].iter().all(|&cell| cell == cells[0]) {
            return vec![vec![cells[0]; rows]; columns];
        }
        let narrow = 65_535 + i64::from(bug == Some(Bug::NarrowCells));
        let is_narrow = rows >= 8 && columns >= 8 && cells.iter().all(|&cell| cell <= narrow);
        let is_whole = bug == Some(Bug::WholeTiles) && rows % 16 == 0 && columns % 16 == 0;
        let stride = if is_whole { rows.min(columns) } else { columns };
        let mut result = vec![vec![0; rows]; columns];
        for top in (0..rows).step_by(16) {
            for left in (0..columns).step_by(16) {
                let (bottom, right) = (rows.min(top + 16), columns.min(left + 16));
                if bug == Some(Bug::LoneCorner)
                    && top * left > 0
                    && (bottom - top) * (right - left) == 1
                {
                    continue;
                }
                for (row, column) in
                    (top..bottom).flat_map(|row| (left..right).map(move |at| (row, at)))
                {
                    let cell = cells[row * stride + column];
                    result[column][row] = if is_narrow { cell & 0xffff } else { cell };
                }
            }
        }
        result
    }
}
