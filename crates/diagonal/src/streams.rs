//! Moves a matrix that is too large for the cache, with stores that bypass it. An ordinary store
//! first reads the cache line that it will overwrite, which costs half as much traffic again.
//!
//! The matrix's slice is a list of rows, and the zigzag order a list of diagonals. Call either a
//! list of *runs*. Each cell is where a run of the source crosses one of the result, so one
//! transposition serves both directions.
//!
//! Streaming stores are fast only on whole, aligned lines, and a run starts anywhere in a line. So a
//! tile is transposed into a buffer together with a line's worth of further crossings, and each run
//! of the result takes from it those that fill its own lines: the ones from `top + skew` on.

use core::array;
use core::marker::PhantomData;
use core::ops::Range;

use crate::Order;
use crate::cpu::{Cpu, LINE_BYTES};
use crate::matrix::Layout;
use crate::transfer::Transfer;

/// A tile's size, in runs of the source and of the result. Both are multiples of any line's length.
pub(crate) const HEIGHT: usize = 128;
const WIDTH: usize = 128;
/// The room for one run in the buffer.
const SLOT: usize = HEIGHT + LINE_BYTES;

/// Below these, the result is better left in the cache, or the runs have too few whole lines.
pub(crate) const MIN_BYTES: usize = 16 << 20;
const MIN_SIDE: usize = 1024;

#[inline]
pub(crate) fn pay_off<T>(Layout { order, .. }: Layout) -> bool {
    order.rows().min(order.columns()) >= MIN_SIDE
        && order.len().saturating_mul(size_of::<T>()) >= MIN_BYTES
}

/// Returns whether the CPU can stream these values, and so has moved them.
pub(crate) fn try_move<C: Cpu, T: Copy, X: Transfer<T>>(layout: Layout, transfer: &mut X) -> bool {
    let (from, to) = transfer.ends();
    if layout.order.is_empty()
        || C::VECTOR_BYTES.is_none()
        || !to.as_ptr().addr().is_multiple_of(size_of::<T>())
    {
        return false;
    }
    // A constant direction lets the compiler unroll the reversals.
    match layout.order.rises(0) {
        true if X::INVERTS => by_size::<C, T, Diagonals<true>, Rows>(layout, from, to),
        false if X::INVERTS => by_size::<C, T, Diagonals<false>, Rows>(layout, from, to),
        true => by_size::<C, T, Rows, Diagonals<true>>(layout, from, to),
        false => by_size::<C, T, Rows, Diagonals<false>>(layout, from, to),
    }
}

fn by_size<C: Cpu, T: Copy, S: Runs, R: Runs>(layout: Layout, from: &[T], to: &mut [T]) -> bool {
    match const { size_of::<T>() } {
        1 => Mover::<T, S, R, 64>::move_all::<C, 16>(layout, from, to),
        2 => Mover::<T, S, R, 32>::move_all::<C, 8>(layout, from, to),
        4 => Mover::<T, S, R, 16>::move_all::<C, 4>(layout, from, to),
        _ => return false,
    }
    true
}

/// Moves values from the source's runs, `S`, to the result's, `R`. A cache line holds `LINE`
/// values, and that many runs of the result make a group. A vector holds `N`.
struct Mover<'a, T, S, R, const LINE: usize> {
    layout: Layout,
    from: &'a [T],
    to: &'a mut [T],
    /// The first run of the source in this tile, and the origins of the runs from there on.
    top: usize,
    origins: [usize; SLOT],
    buffer: [[T; SLOT]; LINE],
    runs: PhantomData<(S, R)>,
}

impl<'a, T: Copy, S: Runs, R: Runs, const LINE: usize> Mover<'a, T, S, R, LINE> {
    #[inline(never)]
    fn move_all<C: Cpu, const N: usize>(layout: Layout, from: &'a [T], to: &'a mut [T]) {
        let (order, buffer) = (layout.order, [[from[0]; SLOT]; LINE]);
        let mut mover =
            Self { layout, from, to, top: 0, origins: [0; SLOT], buffer, runs: PhantomData };
        for left in (0..R::count(order)).step_by(WIDTH) {
            let right = R::count(order).min(left + WIDTH);
            let start = R::crossings(order, left).start / HEIGHT * HEIGHT;
            for top in (start..R::crossings(order, right - 1).end).step_by(HEIGHT) {
                mover.top = top;
                let sources = top..S::count(order).min(top + HEIGHT + LINE);
                for (origin, source) in mover.origins.iter_mut().zip(sources) {
                    *origin = S::origin(layout, source);
                }
                for first in (left..right).step_by(LINE) {
                    mover.move_group::<C, N>(first..right.min(first + LINE));
                }
            }
        }
        C::end_streams();
    }

    /// ```text
    /// body = the crossings, in whole lines, that all these runs have, less one line
    /// transpose the tile's part of the body, and one line more, into the buffer
    /// for each run:
    ///     stream that part, moved on by the run's skew
    ///     move its cells before and after the body one by one, if the tile has them
    /// ```
    #[inline(always)]
    fn move_group<C: Cpu, const N: usize>(&mut self, group: Range<usize>) {
        let (order, first, top) = (self.layout.order, group.start, self.top);
        let in_tile = |range: Range<usize>| range.start.max(top)..range.end.min(top + HEIGHT);
        let start = R::crossings(order, group.end - 1).start.next_multiple_of(LINE);
        let end = (R::crossings(order, first).end / LINE).saturating_sub(1) * LINE;
        let body = if group.len() == LINE { start..end } else { 0..0 };
        let part = in_tile(body.clone());
        if !part.is_empty() {
            self.fill_buffer::<C, N>(first, part.start..part.end + LINE);
        }
        for run in group {
            self.prefetch::<C>(run);
            let (origin, own) = (R::origin(self.layout, run), R::crossings(order, run));
            let skew = self.skew(run, origin);
            if !part.is_empty() {
                let lowest = R::lowest(run, origin, part.start + skew..part.end + skew);
                let skipped = if R::is_backward(run) { SLOT - part.len() - skew } else { skew };
                let values = &self.buffer[run - first][skipped..][..part.len()];
                C::stream(values, &mut self.to[lowest..][..part.len()]);
            }
            let edges = match body.is_empty() {
                true => [own, 0..0],
                false => [own.start..body.start + skew, body.end + skew..own.end],
            };
            for edge in edges {
                for source in in_tile(edge) {
                    let index = S::lowest(source, self.origins[source - top], run..run + 1);
                    self.to[R::lowest(run, origin, source..source + 1)] = self.from[index];
                }
            }
        }
    }

    /// Writes these crossings of each run of the group to its slot, in the order of the result:
    /// from the slot's end if the run goes backward, and else from its start.
    #[inline(always)]
    fn fill_buffer<C: Cpu, const N: usize>(&mut self, first: usize, sources: Range<usize>) {
        let origins = &self.origins[sources.start - self.top..sources.end - self.top];
        for (block, origins) in origins.as_chunks::<N>().0.iter().enumerate().take(SLOT / N) {
            // Whole lines at once, as rows that are a power of two apart evict one another. Blocks
            // and groups start at even runs, so an offset in them tells a run's direction.
            let lines: [&[T; LINE]; N] = array::from_fn(|offset| {
                let lowest = S::lowest(offset, origins[offset], first..first + LINE);
                &self.from[lowest..].as_chunks().0[0]
            });
            for (part, slots) in self.buffer.as_chunks_mut::<N>().0.iter_mut().enumerate() {
                let columns = C::transpose::<T, N>(array::from_fn(|offset| {
                    let vectors = lines[offset].as_chunks().0;
                    match S::is_backward(offset) {
                        true => C::reverse(vectors[LINE / N - 1 - part]),
                        false => vectors[part],
                    }
                }));
                for (offset, (slot, &values)) in slots.iter_mut().zip(&columns).enumerate() {
                    let slot = slot.as_chunks_mut::<N>().0;
                    match R::is_backward(offset) {
                        true => slot[SLOT / N - 1 - block] = C::reverse(values),
                        false => slot[block] = values,
                    }
                }
            }
        }
    }

    /// How many crossings after a multiple of `LINE` a run passes from one cache line to the next.
    #[inline(always)]
    fn skew(&self, run: usize, origin: usize) -> usize {
        let place = origin.wrapping_add(self.to.as_ptr().addr() / size_of::<T>());
        (if R::is_backward(run) { place.wrapping_add(1) } else { place.wrapping_neg() }) % LINE
    }

    /// Fetches this run's share of what the next tile adds.
    #[inline(always)]
    fn prefetch<C: Cpu>(&self, run: usize) {
        let left = run / WIDTH * WIDTH;
        let source = self.top + HEIGHT + LINE + run % WIDTH * HEIGHT / WIDTH;
        if source < S::count(self.layout.order) {
            let lowest = S::lowest(source, S::origin(self.layout, source), left..left + WIDTH);
            C::prefetch(self.from, lowest, WIDTH + LINE);
        }
    }
}

/// A slice, seen as the rows or as the diagonals of a matrix.
trait Runs {
    fn count(order: Order) -> usize;

    /// The runs of the other kind that this one crosses.
    fn crossings(order: Order, run: usize) -> Range<usize>;

    /// Whether later crossings lie earlier in the slice.
    fn is_backward(run: usize) -> bool;

    /// Where crossing 0 would be in the slice, with wrapping.
    fn origin(layout: Layout, run: usize) -> usize;

    /// Where some crossings of a run start in the slice.
    #[inline(always)]
    fn lowest(run: usize, origin: usize, crossings: Range<usize>) -> usize {
        match Self::is_backward(run) {
            true => origin.wrapping_sub(crossings.end - 1),
            false => origin.wrapping_add(crossings.start),
        }
    }
}

struct Rows;

impl Runs for Rows {
    #[inline(always)]
    fn count(order: Order) -> usize {
        order.rows()
    }

    #[inline(always)]
    fn crossings(order: Order, row: usize) -> Range<usize> {
        row..row + order.columns()
    }

    #[inline(always)]
    fn is_backward(_: usize) -> bool {
        false
    }

    #[inline(always)]
    fn origin(layout: Layout, row: usize) -> usize {
        row * (layout.stride - 1)
    }
}

struct Diagonals<const FIRST_RISES: bool>;

impl<const FIRST_RISES: bool> Runs for Diagonals<FIRST_RISES> {
    #[inline(always)]
    fn count(order: Order) -> usize {
        order.diagonals()
    }

    #[inline(always)]
    fn crossings(order: Order, diagonal: usize) -> Range<usize> {
        order.rows_of(diagonal)
    }

    #[inline(always)]
    fn is_backward(diagonal: usize) -> bool {
        diagonal.is_multiple_of(2) == FIRST_RISES
    }

    #[inline(always)]
    fn origin(Layout { order, .. }: Layout, diagonal: usize) -> usize {
        let (start, rows) = (order.start_of(diagonal), order.rows_of(diagonal));
        if Self::is_backward(diagonal) { start + rows.end - 1 } else { start - rows.start }
    }
}
