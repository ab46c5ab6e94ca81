//! Traverses a matrix that is too large for the cache, with stores that bypass it. An ordinary store
//! first reads the cache line that it will overwrite, which costs half as much traffic again.
//!
//! Such stores are fast only on whole, aligned lines, and each diagonal starts anywhere in a line.
//! So a tile is transposed into a buffer together with a line's worth of further rows, and each
//! diagonal takes from it the rows that fill its own lines: those from `top + skew` on.

use core::array;
use core::ops::Range;

use crate::cpu::{Cpu, LINE_BYTES};
use crate::matrix::Layout;
use crate::runs::move_run;
use crate::tiles::position_of;
use crate::transfer::{Transfer, Traverse};

/// A tile's size, in rows and in diagonals. The height is a multiple of any line's length.
pub(crate) const HEIGHT: usize = 128;
const WIDTH: usize = 128;
/// The room for one diagonal in the buffer.
const SLOT: usize = HEIGHT + LINE_BYTES;

/// Below these, the result is better left in the cache, or the diagonals have too few whole lines.
pub(crate) const LEAST_BYTES: usize = 16 << 20;
const LEAST_SIDE: usize = 1024;

#[inline]
pub(crate) fn pay_off<T>(Layout { order, .. }: Layout) -> bool {
    order.rows().min(order.columns()) >= LEAST_SIDE
        && order.len().saturating_mul(size_of::<T>()) >= LEAST_BYTES
}

/// Returns whether this is a traversal of values that the CPU can stream, and so has been done.
pub(crate) fn try_move<C: Cpu, T: Copy, X: Transfer<T>>(layout: Layout, transfer: &mut X) -> bool {
    let (matrix, order) = transfer.ends();
    let Some(&filler) = matrix.first() else { return false };
    if X::INVERTS
        || C::VECTOR_BYTES.is_none()
        || !order.as_ptr().addr().is_multiple_of(size_of::<T>())
    {
        return false;
    }
    let transfer = Traverse { matrix, order };
    match size_of::<T>() {
        1 => by_tiles::<C, T, 16, 64>(layout, transfer, filler),
        2 => by_tiles::<C, T, 8, 32>(layout, transfer, filler),
        4 => by_tiles::<C, T, 4, 16>(layout, transfer, filler),
        _ => return false,
    }
    true
}

/// A vector holds `N` values, and a cache line `LINE`. That many diagonals make a group.
#[inline(never)]
fn by_tiles<C: Cpu, T: Copy, const N: usize, const LINE: usize>(
    layout: Layout,
    transfer: Traverse<'_, T>,
    filler: T,
) {
    let order = layout.order;
    let mut mover = Mover { layout, transfer, buffer: [[filler; SLOT]; LINE] };
    for left in (0..order.diagonals()).step_by(WIDTH) {
        let right = order.diagonals().min(left + WIDTH);
        let rows = order.rows_of(left).start / HEIGHT * HEIGHT..order.rows_of(right - 1).end;
        for top in rows.step_by(HEIGHT) {
            for first in (left..right).step_by(LINE) {
                mover.move_group::<C, N>(first..right.min(first + LINE), top);
            }
        }
    }
    C::end_streams();
}

struct Mover<'a, T, const LINE: usize> {
    layout: Layout,
    transfer: Traverse<'a, T>,
    buffer: [[T; SLOT]; LINE],
}

impl<T: Copy, const LINE: usize> Mover<'_, T, LINE> {
    /// ```text
    /// body = the rows, in whole lines, that all these diagonals cross, less one line
    /// transpose the tile's part of the body, and one line more, into the buffer
    /// for each diagonal:
    ///     stream that part, moved down by the diagonal's skew
    ///     move its cells before and after the body one by one, if the tile has them
    /// ```
    #[inline(always)]
    fn move_group<C: Cpu, const N: usize>(&mut self, diagonals: Range<usize>, top: usize) {
        let (order, first) = (self.layout.order, diagonals.start);
        let start = order.rows_of(first + LINE - 1).start.next_multiple_of(LINE);
        let end = (order.rows_of(first).end / LINE).saturating_sub(1) * LINE;
        let rows = start.max(top)..end.min(top + HEIGHT);
        if !rows.is_empty() {
            let rows = rows.start..rows.end + LINE;
            // A constant direction lets the compiler unroll the reversals.
            match order.rises(0) {
                true => self.fill_buffer::<C, N>(first, rows, 0),
                false => self.fill_buffer::<C, N>(first, rows, 1),
            }
        }
        for diagonal in diagonals {
            self.prefetch::<C>(diagonal, top + HEIGHT + LINE);
            let own = order.rows_of(diagonal);
            let mut body = own.end..own.end;
            if start < end {
                let skew = self.skew(diagonal, start);
                body = start + skew..end + skew;
                if !rows.is_empty() {
                    let position = position_of(order, diagonal, rows.start + skew..rows.end + skew);
                    let skipped =
                        if order.rises(diagonal) { SLOT - rows.len() - skew } else { skew };
                    let values = &self.buffer[diagonal - first][skipped..][..rows.len()];
                    C::stream(values, &mut self.transfer.order[position..][..rows.len()]);
                }
            }
            for edge in [own.start..body.start, body.end..own.end] {
                let rows = edge.start.max(top)..edge.end.min(top + HEIGHT);
                if !rows.is_empty() {
                    let position = position_of(order, diagonal, rows.clone());
                    move_run(self.layout, &mut self.transfer, diagonal, rows, position);
                }
            }
        }
    }

    /// Writes these rows of each diagonal of the group to its slot, in the order of the result: from
    /// the slot's end if the diagonal rises, and else from its start.
    #[inline(always)]
    fn fill_buffer<C: Cpu, const N: usize>(
        &mut self,
        first: usize,
        rows: Range<usize>,
        rising: usize,
    ) {
        let (step, blocks) = (self.layout.stride - 1, rows.len() / N);
        let matrix = &self.transfer.matrix[rows.start * step + first..];
        for block in 0..blocks.min(SLOT / N) {
            // Whole lines at once, as rows that are a power of two apart evict one another.
            let lines: [&[T; LINE]; N] =
                array::from_fn(|row| &matrix[(block * N + row) * step..].as_chunks().0[0]);
            for (part, slots) in self.buffer.as_chunks_mut::<N>().0.iter_mut().enumerate() {
                let columns =
                    C::transpose::<T, N>(array::from_fn(|row| lines[row].as_chunks().0[part]));
                for (offset, (slot, &values)) in slots.iter_mut().zip(&columns).enumerate() {
                    let slot = slot.as_chunks_mut::<N>().0;
                    if offset % 2 == rising {
                        slot[SLOT / N - 1 - block] = C::reverse(values);
                    } else {
                        slot[block] = values;
                    }
                }
            }
        }
    }

    /// How many rows below `row` a diagonal passes from one cache line of the result to the next.
    #[inline(always)]
    fn skew(&self, diagonal: usize, row: usize) -> usize {
        let position = self.layout.order.position_inside(row, diagonal - row);
        let place = self.transfer.order.as_ptr().addr() / size_of::<T>() + position;
        let skew = if self.layout.order.rises(diagonal) { place + 1 } else { place.wrapping_neg() };
        skew % LINE
    }

    /// Fetches this diagonal's share of the rows that the next tile adds, from `top` on.
    #[inline(always)]
    fn prefetch<C: Cpu>(&self, diagonal: usize, top: usize) {
        let (left, row) = (diagonal / WIDTH * WIDTH, top + diagonal % WIDTH * HEIGHT / WIDTH);
        let index = row.wrapping_mul(self.layout.stride - 1).wrapping_add(left);
        C::prefetch(self.transfer.matrix, index, WIDTH + LINE);
    }
}
