use std::iter;

use super::{Diagonal, DiagonalCase};
use crate::Scope;
use crate::engine::{Edits, Shrink, edits};
use crate::grid;

impl Shrink<DiagonalCase> for Diagonal {
    fn weight(case: &DiagonalCase) -> [usize; 3] {
        let values = case.matrix.iter().flatten();
        let unusual = values.zip(1..).filter(|&(&value, usual)| value != usual);
        let magnitude = unusual.clone().map(|(value, _)| value.unsigned_abs() as usize);
        [grid::area(&case.matrix), unusual.count(), magnitude.fold(0, usize::saturating_add)]
    }

    fn simpler(case: &DiagonalCase) -> Edits<'_, DiagonalCase> {
        let (matrix, is_numbered) = (&case.matrix, case.is_numbered());
        let (rows, columns) = grid::shape(matrix);
        let numbered = edits([()], move |()| Some(DiagonalCase::numbered(rows, columns)));

        // Once the values do not matter, only the shape is left, and one cut of each size will do.
        let mut cuts = grid::cuts(rows, columns);
        cuts.retain(|(down, across)| !is_numbered || down.end == rows || across.end == columns);
        let cut = edits(cuts, move |(down, across)| {
            Some(match is_numbered {
                true => DiagonalCase::numbered(rows - down.len(), columns - across.len()),
                false => DiagonalCase { matrix: grid::without(matrix, &down, &across) },
            })
        });

        let changes: [fn(i32, usize) -> i32; 3] =
            [|_, index| index as i32 + 1, |value, _| value.signum(), |value, _| value / 2];
        let stretches = iter::once(0..rows * columns).chain(grid::stretches(rows * columns));
        let stretches = stretches.take_while(move |_| !is_numbered);
        let choices =
            stretches.flat_map(move |cells| changes.map(|change| (cells.clone(), change)));
        let changed = edits(choices, move |(stretch, change)| {
            let is_unusual =
                |index: usize| matrix[index / columns][index % columns] != index as i32 + 1;
            let cell = |row: usize, column: usize| match row * columns + column {
                index if stretch.contains(&index) => change(matrix[row][column], index),
                _ => matrix[row][column],
            };
            let is_worthwhile = stretch.clone().any(is_unusual);
            is_worthwhile.then(|| DiagonalCase { matrix: grid::build(rows, columns, cell) })
        });
        Box::new(numbered.chain(cut).chain(changed))
    }

    // The enumeration has every shape, but not every value.
    fn is_exhaustive_below(size: usize, _: Scope) -> bool {
        size <= 1
    }
}
