use gridjudge_diagonal::{Algorithm, Direction, Matrix, MatrixMut, Order, traverse};
use proptest::collection::vec;
use proptest::prelude::*;

use super::{Diagonal, DiagonalCase, reference};
use crate::grid;
use crate::matrix::{Solver, Subject};
use crate::problem::Cases;

impl Subject for Diagonal {
    fn solvers(self) -> Vec<Solver<Self>> {
        let solver = |algorithm: Algorithm| {
            Solver::new(algorithm.name(), move |DiagonalCase { matrix }: &DiagonalCase| {
                let (up, transposed) = (Direction::UpRight, grid::transposed(matrix));
                let answer = round_trip(algorithm, matrix, up, 0, |value| value);
                // Each element size has its own vector path.
                let bytes = round_trip(algorithm, matrix, up, 3, |value| value as u8);
                let words =
                    round_trip(algorithm, &transposed, Direction::DownLeft, 1, |it| it as i16);
                let wide = round_trip(algorithm, &transposed, Direction::DownLeft, 0, i64::from);
                assert!(answer.iter().map(|&value| value as u8).eq(bytes), "as u8");
                assert!(answer.iter().map(|&value| value as i16).eq(words), "as i16");
                assert!(answer.iter().map(|&value| i64::from(value)).eq(wide), "as i64");
                answer
            })
        };
        Algorithm::all().map(solver).collect()
    }

    fn assert_details(self, DiagonalCase { matrix }: &DiagonalCase) {
        assert_eq!(traverse(matrix), Ok(reference::traverse(matrix)));
        let (rows, columns) = (matrix.len(), matrix[0].len());
        let path = reference::path(rows, columns);
        let mirrored = path.iter().map(|&(row, column)| (column, row)).collect();
        let downward = Order::new(columns, rows).starting(Direction::DownLeft);
        for (order, path) in [(downward, mirrored), (Order::new(rows, columns), path)] {
            assert!(order.cells().eq(path.iter().copied()), "{order:?}");
            assert!(order.cells().rev().eq(path.iter().rev().copied()), "{order:?} backward");
            for (position, &(row, column)) in path.iter().enumerate() {
                assert_eq!(order.cell(position), Some((row, column)));
                assert_eq!(order.position(row, column), Some(position));
            }
        }
    }

    fn enumeration(deep: bool) -> Cases<Self> {
        let most = if deep { 200 } else { 64 };
        let sides =
            [1, 2, 3, 4, 5, 71, 72, 73, 79, 80, 81, 95, 96, 97, 191, 192, 193, 383, 384, 385];
        let small = grid::places(most, most).map(|(rows, columns)| (rows + 1, columns + 1));
        let boundaries =
            grid::places(sides.len(), sides.len()).map(move |(a, b)| (sides[a], sides[b]));
        // These are large enough for prefetching, even as bytes.
        let large = [(511, 513), (512, 512), (1449, 1450), (64, 32_769), (32_769, 65)];
        let shapes = small.chain(boundaries).chain(large);
        Box::new(shapes.map(|(rows, columns)| DiagonalCase::numbered(rows, columns)))
    }

    fn strategy() -> BoxedStrategy<DiagonalCase> {
        let matrices =
            (1..=24_usize, 1..=24_usize).prop_flat_map(|(m, n)| vec(vec(any::<i32>(), n), m));
        matrices.prop_map(|matrix| DiagonalCase { matrix }).boxed()
    }
}

/// Traverses a matrix with `gap` spare values after each row, and checks that inverting restores it.
fn round_trip<T: Copy + PartialEq>(
    algorithm: Algorithm,
    matrix: &[Vec<i32>],
    direction: Direction,
    gap: usize,
    convert: impl Fn(i32) -> T,
) -> Vec<T> {
    let (rows, columns, spare) = (matrix.len(), matrix[0].len(), convert(-86));
    let padded = matrix.iter().flat_map(|row| row.iter().copied().chain(vec![-86; gap]));
    let values: Vec<T> = padded.map(convert).collect();
    let (mut order, mut restored) = (vec![spare; rows * columns], vec![spare; values.len()]);
    let source = Matrix::strided(&values, rows, columns, columns + gap).unwrap();
    algorithm.traverse_into(source, direction, &mut order).unwrap();
    let target = MatrixMut::strided(&mut restored, rows, columns, columns + gap).unwrap();
    algorithm.invert_into(&order, direction, target).unwrap();
    assert!(restored == values, "inverting must restore the matrix");
    order
}
