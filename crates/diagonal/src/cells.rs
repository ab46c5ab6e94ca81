use core::iter::FusedIterator;
use core::ops::Range;

use crate::Order;

/// The `(row, column)` of every cell in zigzag order, from [`Order::cells`].
///
/// It allocates nothing. Each step from either end takes constant time, and so does skipping.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Cells {
    order: Order,
    positions: Range<usize>,
    /// The cells at the two ends of `positions`, while it is not empty.
    front: (usize, usize),
    back: (usize, usize),
}

impl Cells {
    #[inline]
    pub(crate) const fn new(order: Order) -> Self {
        let back = (order.rows().saturating_sub(1), order.columns().saturating_sub(1));
        Self { order, positions: 0..order.len(), front: (0, 0), back }
    }
}

impl Iterator for Cells {
    type Item = (usize, usize);

    #[inline]
    fn next(&mut self) -> Option<(usize, usize)> {
        self.positions.next()?;
        let (row, column) = self.front;
        self.front = match self.order.rises(row + column) {
            true if column + 1 == self.order.columns() => (row + 1, column),
            true => (row.saturating_sub(1), column + 1),
            false if row + 1 == self.order.rows() => (row, column + 1),
            false => (row + 1, column.saturating_sub(1)),
        };
        Some((row, column))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.positions.size_hint()
    }

    fn nth(&mut self, skipped: usize) -> Option<(usize, usize)> {
        self.positions.start += skipped.min(self.len());
        self.front = self.order.cell(self.positions.start)?;
        self.next()
    }

    fn count(self) -> usize {
        self.len()
    }

    fn last(mut self) -> Option<(usize, usize)> {
        self.next_back()
    }
}

impl DoubleEndedIterator for Cells {
    #[inline]
    fn next_back(&mut self) -> Option<(usize, usize)> {
        self.positions.next_back()?;
        let (row, column) = self.back;
        self.back = match self.order.rises(row + column) {
            true if column == 0 => (row.saturating_sub(1), 0),
            true => ((row + 1).min(self.order.rows() - 1), column - 1),
            false if row == 0 => (0, column.saturating_sub(1)),
            false => (row - 1, (column + 1).min(self.order.columns() - 1)),
        };
        Some((row, column))
    }

    fn nth_back(&mut self, skipped: usize) -> Option<(usize, usize)> {
        self.positions.end -= skipped.min(self.len());
        self.back = self.order.cell(self.positions.end.checked_sub(1)?)?;
        self.next_back()
    }
}

impl ExactSizeIterator for Cells {}

impl FusedIterator for Cells {}
