//! The two directions in which values move, so that each algorithm is written once for both.
//! An *index* is a place in the matrix's slice, and a *position* one in the zigzag order.

use core::array;
use core::ops::Range;

use crate::cpu::Cpu;

pub(crate) trait Transfer<T> {
    /// Whether values move from the zigzag order to the matrix.
    const INVERTS: bool;

    /// The slice that is read, then the one that is written.
    fn ends(&mut self) -> (&[T], &mut [T]);

    /// The matrix's values, then the order's.
    fn slices(&self) -> (&[T], &[T]);

    /// The same for the matrix from `index` on, and for some positions.
    fn part(&mut self, index: usize, positions: Range<usize>) -> impl Transfer<T>;

    /// Moves `count` values at consecutive positions. Their indices are `step` apart, with wrapping.
    fn run(&mut self, index: usize, step: usize, position: usize, count: usize);

    /// Moves a strip, transposing one square block at a time.
    fn strip<C: Cpu, const N: usize>(&mut self, strip: Strip<N>);
}

/// `N` neighbouring diagonals, over a whole number of blocks of `N` rows.
pub(crate) struct Strip<const N: usize> {
    pub(crate) index: usize,
    /// From one row's index to the next's.
    pub(crate) step: usize,
    pub(crate) blocks: usize,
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
    const INVERTS: bool = false;

    #[inline(always)]
    fn ends(&mut self) -> (&[T], &mut [T]) {
        (self.matrix, self.order)
    }

    #[inline(always)]
    fn slices(&self) -> (&[T], &[T]) {
        (self.matrix, self.order)
    }

    #[inline(always)]
    fn part(&mut self, index: usize, positions: Range<usize>) -> impl Transfer<T> {
        Traverse { matrix: &self.matrix[index..], order: &mut self.order[positions] }
    }

    #[inline(always)]
    fn run(&mut self, mut index: usize, step: usize, position: usize, count: usize) {
        for value in &mut self.order[position..position + count] {
            *value = self.matrix[index];
            index = index.wrapping_add(step);
        }
    }

    #[inline(always)]
    fn strip<C: Cpu, const N: usize>(&mut self, strip: Strip<N>) {
        // Slices of equal lengths let the compiler drop nearly every bounds check in the loop.
        let diagonals =
            self.order.get_disjoint_mut(strip.ranges()).expect("diagonals do not overlap");
        let diagonals = diagonals.map(|values| &mut values.as_chunks_mut::<N>().0[..strip.blocks]);
        let length = (strip.blocks - 1) * N * strip.step + N;
        let rows: [&[T]; N] =
            array::from_fn(|row| &self.matrix[strip.index + row * strip.step..][..length]);
        for block in 0..strip.blocks {
            let row = |row: usize| rows[row][block * N * strip.step..].as_chunks::<N>().0[0];
            for (offset, &values) in C::transpose(array::from_fn(row)).iter().enumerate() {
                diagonals[offset][strip.chunk(offset, block)] =
                    strip.oriented::<C, T>(offset, values);
            }
        }
    }
}

impl<T: Copy> Transfer<T> for Invert<'_, T> {
    const INVERTS: bool = true;

    #[inline(always)]
    fn ends(&mut self) -> (&[T], &mut [T]) {
        (self.order, self.matrix)
    }

    #[inline(always)]
    fn slices(&self) -> (&[T], &[T]) {
        (self.matrix, self.order)
    }

    #[inline(always)]
    fn part(&mut self, index: usize, positions: Range<usize>) -> impl Transfer<T> {
        Invert { matrix: &mut self.matrix[index..], order: &self.order[positions] }
    }

    #[inline(always)]
    fn run(&mut self, mut index: usize, step: usize, position: usize, count: usize) {
        for &value in &self.order[position..position + count] {
            self.matrix[index] = value;
            index = index.wrapping_add(step);
        }
    }

    #[inline(always)]
    fn strip<C: Cpu, const N: usize>(&mut self, strip: Strip<N>) {
        let diagonals =
            strip.ranges().map(|range| &self.order[range].as_chunks::<N>().0[..strip.blocks]);
        for block in 0..strip.blocks {
            let values = |offset| {
                strip.oriented::<C, T>(offset, diagonals[offset][strip.chunk(offset, block)])
            };
            for (row, values) in (block * N..).zip(&C::transpose(array::from_fn(values))) {
                self.matrix[strip.index + row * strip.step..][..N].copy_from_slice(values);
            }
        }
    }
}

impl<const N: usize> Strip<N> {
    #[inline(always)]
    fn ranges(&self) -> [Range<usize>; N] {
        self.positions.map(|lowest| lowest..lowest + self.blocks * N)
    }

    /// Which `N` of a diagonal's positions lie in a block. A rising diagonal is walked from the
    /// bottom, so it meets the last block first.
    #[inline(always)]
    fn chunk(&self, diagonal: usize, block: usize) -> usize {
        if self.rises(diagonal) { self.blocks - 1 - block } else { block }
    }

    #[inline(always)]
    fn oriented<C: Cpu, T: Copy>(&self, diagonal: usize, values: [T; N]) -> [T; N] {
        if self.rises(diagonal) { C::reverse(values) } else { values }
    }

    #[inline(always)]
    fn rises(&self, diagonal: usize) -> bool {
        diagonal.is_multiple_of(2) == self.first_rises
    }
}
