//! The two directions in which values move, so that each algorithm is written once for both.
//! An *index* is a place in the matrix's slice, and a *position* one in the zigzag order.

use crate::cpu::Cpu;

pub(crate) trait Transfer<T> {
    /// The matrix's values, then the order's.
    fn slices(&self) -> (&[T], &[T]);

    /// Moves `count` values at consecutive positions. Their indices are `step` apart, with wrapping.
    fn run(&mut self, index: usize, step: usize, position: usize, count: usize);

    /// Moves a square block, transposing it.
    fn block<C: Cpu, const N: usize>(&mut self, block: Block<N>);
}

/// `N` rows of `N` neighbouring diagonals.
#[derive(Clone, Copy)]
pub(crate) struct Block<const N: usize> {
    pub(crate) index: usize,
    /// From one row's index to the next's.
    pub(crate) step: usize,
    /// The lowest position on each diagonal.
    pub(crate) positions: [usize; N],
    pub(crate) first_rises: bool,
}

pub(crate) struct Traverse<'a, T> {
    pub(crate) matrix: &'a [T],
    pub(crate) order: &'a mut [T],
}

pub(crate) struct Invert<'a, T> {
    pub(crate) matrix: &'a mut [T],
    pub(crate) order: &'a [T],
}

impl<T: Copy> Transfer<T> for Traverse<'_, T> {
    #[inline(always)]
    fn slices(&self) -> (&[T], &[T]) {
        (self.matrix, self.order)
    }

    #[inline(always)]
    fn run(&mut self, mut index: usize, step: usize, position: usize, count: usize) {
        for value in &mut self.order[position..position + count] {
            *value = self.matrix[index];
            index = index.wrapping_add(step);
        }
    }

    #[inline(always)]
    fn block<C: Cpu, const N: usize>(&mut self, block: Block<N>) {
        let mut rows = [[self.matrix[block.index]; N]; N];
        for (offset, row) in rows.iter_mut().enumerate() {
            row.copy_from_slice(&self.matrix[block.index + offset * block.step..][..N]);
        }
        for (offset, values) in C::transpose(rows).iter().enumerate() {
            let values = if block.rises(offset) { C::reverse(*values) } else { *values };
            self.order[block.positions[offset]..][..N].copy_from_slice(&values);
        }
    }
}

impl<T: Copy> Transfer<T> for Invert<'_, T> {
    #[inline(always)]
    fn slices(&self) -> (&[T], &[T]) {
        (self.matrix, self.order)
    }

    #[inline(always)]
    fn run(&mut self, mut index: usize, step: usize, position: usize, count: usize) {
        for &value in &self.order[position..position + count] {
            self.matrix[index] = value;
            index = index.wrapping_add(step);
        }
    }

    #[inline(always)]
    fn block<C: Cpu, const N: usize>(&mut self, block: Block<N>) {
        let mut diagonals = [[self.order[block.positions[0]]; N]; N];
        for (offset, values) in diagonals.iter_mut().enumerate() {
            values.copy_from_slice(&self.order[block.positions[offset]..][..N]);
            if block.rises(offset) {
                *values = C::reverse(*values);
            }
        }
        for (offset, row) in C::transpose(diagonals).iter().enumerate() {
            self.matrix[block.index + offset * block.step..][..N].copy_from_slice(row);
        }
    }
}

impl<const N: usize> Block<N> {
    /// Moves to the next `N` rows of the same diagonals.
    #[inline(always)]
    pub(crate) fn descend(&mut self) {
        self.index = self.index.wrapping_add(N.wrapping_mul(self.step));
        for offset in 0..N {
            let change = if self.rises(offset) { N.wrapping_neg() } else { N };
            self.positions[offset] = self.positions[offset].wrapping_add(change);
        }
    }

    #[inline(always)]
    fn rises(&self, diagonal: usize) -> bool {
        diagonal.is_multiple_of(2) == self.first_rises
    }
}
