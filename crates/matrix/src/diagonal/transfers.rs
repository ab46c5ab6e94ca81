//! Compares traversing and inverting, on every direction × element type × stride.

use std::any::type_name;
use std::fmt::Debug;

use gridjudge_diagonal::{
    Algorithm, Direction, Error, Matrix, MatrixMut, Order, invert_blocks, invert_into,
    traverse_blocks, traverse_into,
};
use gridjudge_verify::internal::{PAST_U16, grid};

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
        let aligned = (columns + 1).next_multiple_of(16);
        let strides = [
            (columns, 0, 0),
            (columns + 3, 1, 0),
            (aligned, 5, aligned),
            (columns, 2, 2 * columns + 1),
        ];
        let is_costly = matches!(self.options, Options::Every) && rows * columns > 1000;
        let strides = &strides[..if is_costly { 3 } else { 4 }];
        for &(stride, margin, tail) in self.options.among(3, strides) {
            let layout = Layout { rows, columns, stride, direction: self.direction, margin };
            let mut matrix = vec![spare; (rows - 1) * stride + columns + tail + 2 * margin];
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
        let counts = self.block_counts();
        let max_count = counts.iter().fold(0, |max, &count| count.max(max));
        let repeated = |values: &[i32]| {
            // The period is prime, so that a block which lands 256 places away is noticed.
            let block = |number| values.iter().map(move |value| value ^ (number % 251) as i32);
            Vec::from_iter((0..max_count).flat_map(block).map(&convert))
        };
        let (blocks, scans) = (repeated(&self.matrix.concat()), repeated(self.expected));
        for count in counts {
            let length = count * order.len();
            for (inverts, from, expected) in [(false, &blocks, &scans), (true, &scans, &blocks)] {
                let what = ("blocks", count, inverts, type_name::<T>(), order);
                let mut out = vec![spare; length + 2];
                self.mover.blocks(inverts, &from[..length], order, &mut out[1..=length]).unwrap();
                assert_same(&out[1..=length], &expected[..length], what);
                assert_same(&[out[0], out[length + 1]], &[spare; 2], ("around", what));
                if count == 1 {
                    let mut long = vec![spare; 2 * length];
                    let result = self.mover.blocks(inverts, &from[..length], order, &mut long);
                    assert!(
                        result.is_err() && long.iter().all(|&value| value == spare),
                        "{what:?}, into two"
                    );
                }
            }
        }
    }

    /// Long batches are costly, so only the matrix of each shape that counts upward gets them.
    fn block_counts(&self) -> Vec<usize> {
        let is_numbered =
            self.expected.iter().all(|&value| (1..=self.expected.len() as i32).contains(&value))
                && self.matrix.iter().all(|row| row.is_sorted_by(|value, next| value < next));
        let long = (6..=12).flat_map(|power| [0, 1, 2, 4].map(|more| (1 << power) - 1 + more));
        match (self.options, grid::shape(self.matrix)) {
            (Options::Every, (4, 4)) if is_numbered => {
                (0..=40).chain(259..=272).chain(long).chain([PAST_U16]).collect()
            }
            (Options::Every, (8, 8)) if is_numbered => {
                (0..=40).chain(259..=272).chain(long).collect()
            }
            (Options::Every, _) if is_numbered => vec![0, 1, 5, 16, 259],
            _ => self.options.among(3, &[0, 1, 5]).to_vec(),
        }
    }
}

impl Mover {
    fn blocks<T: Copy>(
        self,
        inverts: bool,
        from: &[T],
        order: Order,
        out: &mut [T],
    ) -> Result<(), Error> {
        match (self, inverts) {
            (Self::Algorithm(algorithm), false) => algorithm.traverse_blocks(from, order, out),
            (Self::Algorithm(algorithm), true) => algorithm.invert_blocks(from, order, out),
            (Self::Functions(_), false) => traverse_blocks(from, order, out),
            (Self::Functions(_), true) => invert_blocks(from, order, out),
        }?;
        if let Self::Functions(bug) = self {
            planted::spoil_blocks(bug, order, out);
        }
        Ok(())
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
