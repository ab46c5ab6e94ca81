use core::ops::Range;

use crate::{Cells, Error};

/// The way in which the first diagonal is walked. Later diagonals alternate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Direction {
    /// The second cell is `(0, 1)`, as in JPEG and on LeetCode.
    #[default]
    UpRight,
    /// The second cell is `(1, 0)`: the same order on the transposed matrix.
    DownLeft,
}

/// The zigzag order of a matrix's cells, without the values. Every method takes constant time.
///
/// ```
/// use gridjudge_diagonal::{Direction, Order};
///
/// let order = Order::new(2, 2).starting(Direction::DownLeft);
/// assert!(order.cells().eq([(0, 0), (1, 0), (0, 1), (1, 1)]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order {
    rows: usize,
    columns: usize,
    direction: Direction,
}

/// The row-major index of each cell of `order`, for a size that is known at compile time.
///
/// ```
/// use gridjudge_diagonal::{Order, table};
///
/// const JPEG: [usize; 64] = table(Order::new(8, 8));
/// assert_eq!(JPEG[..8], [0, 1, 8, 16, 9, 2, 3, 10]);
/// ```
///
/// # Panics
///
/// If `N` is not `order.len()`. In a `const`, that is a compile error.
#[must_use]
pub const fn table<const N: usize>(order: Order) -> [usize; N] {
    assert!(N == order.len(), "the table's length must be rows × columns");
    let mut indices = [0; N];
    let mut index = 0;
    while index < N {
        indices[order.position_inside(index / order.columns, index % order.columns)] = index;
        index += 1;
    }
    indices
}

impl Order {
    /// The order that starts [`Direction::UpRight`]. It is empty if either side is 0.
    ///
    /// # Panics
    ///
    /// If `rows * columns` overflows `usize`. [`Order::try_new`] returns an error instead.
    #[inline]
    #[must_use]
    pub const fn new(rows: usize, columns: usize) -> Self {
        match Self::try_new(rows, columns) {
            Ok(order) => order,
            Err(_) => panic!("rows × columns overflows usize"),
        }
    }

    /// [`Order::new`], for sizes that are not known to fit.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if `rows * columns` overflows `usize`.
    #[inline]
    pub const fn try_new(rows: usize, columns: usize) -> Result<Self, Error> {
        match rows.checked_mul(columns) {
            Some(_) => Ok(Self { rows, columns, direction: Direction::UpRight }),
            None => Err(Error::TooLarge),
        }
    }

    /// The order of the same matrix that starts in `direction`.
    #[inline]
    #[must_use]
    pub const fn starting(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    /// The number of rows.
    #[inline]
    #[must_use]
    pub const fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    #[must_use]
    pub const fn columns(self) -> usize {
        self.columns
    }

    /// The direction of the first diagonal.
    #[inline]
    #[must_use]
    pub const fn direction(self) -> Direction {
        self.direction
    }

    /// The number of cells.
    #[inline]
    #[must_use]
    pub const fn len(self) -> usize {
        self.rows * self.columns
    }

    /// Whether there are no cells.
    #[inline]
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The `(row, column)` at `position`, counted from 0, or `None` past the end.
    #[must_use]
    pub const fn cell(self, position: usize) -> Option<(usize, usize)> {
        if position >= self.len() {
            return None;
        }
        let diagonal = self.diagonal_at(position);
        let (rows, offset) = (self.rows_of(diagonal), position - self.start_of(diagonal));
        let row = if self.rises(diagonal) { rows.end - 1 - offset } else { rows.start + offset };
        Some((row, diagonal - row))
    }

    /// The position of a cell, counted from 0, or `None` outside the matrix.
    #[inline]
    #[must_use]
    pub const fn position(self, row: usize, column: usize) -> Option<usize> {
        if row < self.rows && column < self.columns {
            Some(self.position_inside(row, column))
        } else {
            None
        }
    }

    /// Every `(row, column)`, in order.
    #[inline]
    pub const fn cells(self) -> Cells {
        Cells::new(self)
    }

    /// The number of diagonals. Diagonal `d` is the cells with `row + column == d`.
    #[inline]
    pub(crate) const fn diagonals(self) -> usize {
        if self.is_empty() { 0 } else { self.rows - 1 + self.columns }
    }

    /// Whether a diagonal is walked up and to the right.
    #[inline]
    pub(crate) const fn rises(self, diagonal: usize) -> bool {
        diagonal.is_multiple_of(2) == matches!(self.direction, Direction::UpRight)
    }

    /// The rows that a diagonal crosses.
    #[inline]
    pub(crate) const fn rows_of(self, diagonal: usize) -> Range<usize> {
        (diagonal + 1).saturating_sub(self.columns)..min(diagonal + 1, self.rows)
    }

    /// The position of a diagonal's first cell. Diagonals grow by one cell each, then keep the
    /// length of the matrix's short side, then shrink.
    #[inline]
    pub(crate) const fn start_of(self, diagonal: usize) -> usize {
        let (short, remaining) = (min(self.rows, self.columns), self.diagonals() - diagonal);
        if diagonal < short {
            triangle(diagonal)
        } else if remaining < short {
            self.len() - triangle(remaining)
        } else {
            triangle(short) + (diagonal - short) * short
        }
    }

    /// The inverse of `start_of`: the diagonal that holds a position.
    const fn diagonal_at(self, position: usize) -> usize {
        let (short, from_end) = (min(self.rows, self.columns), self.len() - 1 - position);
        if position < triangle(short) {
            triangle_root(position)
        } else if from_end < triangle(short) {
            self.diagonals() - 1 - triangle_root(from_end)
        } else {
            short + (position - triangle(short)) / short
        }
    }

    #[inline]
    pub(crate) const fn position_inside(self, row: usize, column: usize) -> usize {
        let diagonal = row + column;
        let rows = self.rows_of(diagonal);
        let offset = if self.rises(diagonal) { rows.end - 1 - row } else { row - rows.start };
        self.start_of(diagonal) + offset
    }
}

impl IntoIterator for Order {
    type Item = (usize, usize);
    type IntoIter = Cells;

    fn into_iter(self) -> Cells {
        self.cells()
    }
}

/// 1 + 2 + … + `side`. It cannot overflow for the short side of a matrix whose area fits.
#[inline]
const fn triangle(side: usize) -> usize {
    side * (side + 1) / 2
}

/// The largest side whose triangle has at most `cells` cells.
const fn triangle_root(cells: usize) -> usize {
    let side = (2 * cells).isqrt();
    if triangle(side) > cells { side - 1 } else { side }
}

/// `Ord::min` is not `const`.
#[inline]
const fn min(first: usize, second: usize) -> usize {
    first - first.saturating_sub(second)
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    #[test]
    fn positions_cells_and_both_ends_of_the_iterator_agree() {
        for (rows, columns) in (0..8).flat_map(|rows| (0..8).map(move |columns| (rows, columns))) {
            for direction in [Direction::UpRight, Direction::DownLeft] {
                let order = Order::new(rows, columns).starting(direction);
                let cells: Vec<_> = order.into_iter().collect();
                assert_eq!((order.cells().count(), order.direction()), (cells.len(), direction));
                assert!(order.cells().rev().eq(cells.iter().rev().copied()));
                assert_eq!(order.cells().last(), cells.last().copied());
                for (position, &(row, column)) in cells.iter().enumerate() {
                    assert_eq!(order.position(row, column), Some(position));
                    assert_eq!(order.cell(position), Some((row, column)));
                }
                for skipped in 0..cells.len() + 2 {
                    let (mut ours, mut model) = (order.cells(), cells.iter().copied());
                    assert_eq!(ours.nth(skipped), model.nth(skipped));
                    assert_eq!(ours.nth_back(skipped), model.nth_back(skipped));
                    assert_eq!((ours.nth(1), ours.len()), (model.nth(1), model.len()));
                    assert!(ours.eq(model));
                }
                let outside = (order.position(rows, 0), order.position(0, columns));
                assert_eq!((outside, order.cell(cells.len())), ((None, None), None));
            }
        }
    }

    #[test]
    fn the_largest_orders_do_not_overflow() {
        let side = usize::MAX.isqrt();
        for (rows, columns) in [(side, side + 2), (1, usize::MAX), (usize::MAX / 2, 2)] {
            let order = Order::new(rows, columns);
            let half = order.len() / 2;
            for position in [0, half - side, half, half + side, order.len() - 1] {
                let (row, column) = order.cell(position).unwrap();
                assert_eq!(order.position(row, column), Some(position));
            }
        }
    }

    #[test]
    fn the_table_is_the_h264_scan() {
        let scan = [0, 1, 4, 8, 5, 2, 3, 6, 9, 12, 13, 10, 7, 11, 14, 15];
        assert_eq!(table(Order::new(4, 4)), scan);
    }
}
