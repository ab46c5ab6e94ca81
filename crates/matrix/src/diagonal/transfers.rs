//! Compares traversing and inverting, on every direction × element type × stride.

use std::any::type_name;
use std::fmt::Debug;

use gridjudge_diagonal::{
    Algorithm, Direction, Matrix, MatrixMut, Order, invert_blocks, invert_into, traverse_blocks,
    traverse_into,
};
use gridjudge_verify::internal::grid;

use super::planted::{self, Bug};
use crate::subject::{Options, assert_same};

/// What moves the values.
#[derive(Clone, Copy)]
pub(super) enum Mover {
    Algorithm(Algorithm),
    /// The crate's plain functions, with a bug added or none.
    Functions(Bug),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) stride: usize,
    pub(super) direction: Direction,
    /// Spare values around both slices, which also move them off a vector's alignment. With none,
    /// the matrix is built by `new` and not by `strided`.
    margin: usize,
}

struct Transfers<'a> {
    mover: Mover,
    matrix: &'a [Vec<i32>],
    direction: Direction,
    expected: &'a [i32],
    options: Options,
}

const SPARE: i32 = -0x5555_5556;
/// Larger blocks take the same path as a single matrix does.
const MAX_BLOCK_CELLS: usize = 81;

pub(super) fn assert_all(mover: Mover, matrix: &[Vec<i32>], expected: &[i32], options: Options) {
    // Each element size has its own path.
    const ELEMENTS: [fn(&Transfers<'_>); 5] = [
        |transfers| transfers.assert_as(|value| value),
        |transfers| transfers.assert_as(|value| value as u8),
        |transfers| transfers.assert_as(|value| value as i16),
        |transfers| transfers.assert_as(|value| i64::from(value).wrapping_mul(0x1_0000_0003)),
        |transfers| transfers.assert_as(|value| [0, 8, 16].map(|shift| (value >> shift) as u8)),
    ];
    for &direction in options.among(1, &[Direction::UpRight, Direction::DownLeft]) {
        // Starting downward is the usual order of the transposed matrix.
        let transposed = (direction == Direction::DownLeft).then(|| grid::transposed(matrix));
        let matrix = transposed.as_deref().unwrap_or(matrix);
        let transfers = Transfers { mover, matrix, direction, expected, options };
        options.among(2, &ELEMENTS).iter().for_each(|assert| assert(&transfers));
    }
}

impl Transfers<'_> {
    fn assert_as<T: Copy + PartialEq + Debug>(&self, convert: impl Fn(i32) -> T) {
        let ((rows, columns), spare) = (grid::shape(self.matrix), convert(SPARE));
        let strides = [(columns, 0), (columns + 3, 1), ((columns + 1).next_multiple_of(16), 5)];
        for &(stride, margin) in self.options.among(3, &strides) {
            let layout = Layout { rows, columns, stride, direction: self.direction, margin };
            let mut matrix = vec![spare; (rows - 1) * stride + columns + 2 * margin];
            for (cells, row) in matrix[margin..].chunks_mut(stride).zip(self.matrix) {
                cells.iter_mut().zip(row).for_each(|(cell, &value)| *cell = convert(value));
            }
            let mut order = vec![spare; rows * columns + 2 * margin];
            let positions = order[margin..].iter_mut();
            positions.zip(self.expected).for_each(|(cell, &value)| *cell = convert(value));

            let inner = |values: &[T]| margin..values.len() - margin;
            let mut out = vec![spare; order.len()];
            self.mover.traverse(layout, &matrix[inner(&matrix)], spare, &mut out[inner(&order)]);
            assert_same(&out, &order, ("the order", type_name::<T>(), layout));
            let mut out = vec![spare; matrix.len()];
            self.mover.invert(layout, &order[inner(&order)], spare, &mut out[inner(&matrix)]);
            assert_same(&out, &matrix, ("the inverse", type_name::<T>(), layout));
        }
        if rows * columns <= MAX_BLOCK_CELLS {
            self.assert_blocks(convert);
        }
    }

    /// Several blocks of the case's shape, each with other values, between two spare values.
    fn assert_blocks<T: Copy + PartialEq + Debug>(&self, convert: impl Fn(i32) -> T) {
        let ((rows, columns), spare) = (grid::shape(self.matrix), convert(SPARE));
        let order = Order::new(rows, columns).starting(self.direction);
        for &count in self.options.among(3, &[0, 1, 5]) {
            let repeated = |values: &[i32]| {
                let blocks =
                    (0..count).flat_map(|block| values.iter().map(move |value| value ^ block));
                [spare].into_iter().chain(blocks.map(&convert)).chain([spare]).collect::<Vec<_>>()
            };
            let (blocks, scans) = (repeated(&self.matrix.concat()), repeated(self.expected));
            for (inverts, from, expected) in [(false, &blocks, &scans), (true, &scans, &blocks)] {
                let (mut out, inner) = (vec![spare; from.len()], 1..from.len() - 1);
                self.mover.blocks(inverts, &from[inner.clone()], order, &mut out[inner]);
                assert_same(&out, expected, ("blocks", count, inverts, type_name::<T>(), order));
            }
        }
    }
}

impl Mover {
    fn blocks<T: Copy>(self, inverts: bool, from: &[T], order: Order, out: &mut [T]) {
        let result = match (self, inverts) {
            (Self::Algorithm(algorithm), false) => algorithm.traverse_blocks(from, order, out),
            (Self::Algorithm(algorithm), true) => algorithm.invert_blocks(from, order, out),
            (Self::Functions(_), false) => traverse_blocks(from, order, out),
            (Self::Functions(_), true) => invert_blocks(from, order, out),
        };
        result.unwrap();
    }

    fn traverse<T: Copy>(self, layout: Layout, values: &[T], spare: T, out: &mut [T]) {
        let Layout { rows, columns, stride, direction, margin } = layout;
        let matrix = match margin {
            0 => Matrix::new(values, rows, columns).unwrap(),
            _ => Matrix::strided(values, rows, columns, stride).unwrap(),
        };
        assert_eq!((matrix.rows(), matrix.columns()), (rows, columns));
        match self {
            Self::Algorithm(algorithm) => algorithm.traverse_into(matrix, direction, out).unwrap(),
            Self::Functions(bug) => {
                traverse_into(matrix, direction, out).unwrap();
                planted::spoil_order(bug, layout, values, spare, out);
            }
        }
    }

    fn invert<T: Copy>(self, layout: Layout, order: &[T], spare: T, out: &mut [T]) {
        let Layout { rows, columns, stride, direction, margin } = layout;
        let matrix = match margin {
            0 => MatrixMut::new(out, rows, columns).unwrap(),
            _ => MatrixMut::strided(out, rows, columns, stride).unwrap(),
        };
        assert_eq!((matrix.rows(), matrix.columns()), (rows, columns));
        match self {
            Self::Algorithm(algorithm) => algorithm.invert_into(order, direction, matrix).unwrap(),
            Self::Functions(bug) => {
                invert_into(order, direction, matrix).unwrap();
                planted::spoil_matrix(bug, layout, spare, out);
            }
        }
    }
}
