//! Cell `(row, diagonal - row)` has index `row * (stride - 1) + diagonal`. So the diagonals are the
//! columns of a matrix with a stride one less, and traversal is a transposition.

use core::array;
use core::ops::Range;

use crate::Order;
use crate::cpu::Cpu;
use crate::matrix::Layout;
use crate::runs::move_run;
use crate::transfer::{Strip, Transfer};

/// A tile's size, in rows and in diagonals.
pub(crate) const HEIGHT: usize = 96;
pub(crate) const WIDTH: usize = 192;

/// A matrix of this size no longer fits in the cache, so its next tile is fetched ahead of time.
pub(crate) const LARGE_BYTES: usize = 2 << 20;

/// With vectors of `lanes` values, tiles pay off once the mean diagonal has this many cells.
pub(crate) const fn min_mean(lanes: usize) -> usize {
    20 + 3 * lanes / 2
}

/// Without vectors they only spare the cache, so the matrix has to be far larger than that.
const MIN_PLAIN_MEAN: usize = 64;
const MIN_PLAIN_BYTES: usize = 4 * LARGE_BYTES;

pub(crate) fn by_tiles<C: Cpu, T>(layout: Layout, transfer: &mut impl Transfer<T>) {
    match vector_lanes::<C, T>() {
        Some(16) => in_blocks::<C, T, 16>(layout, transfer),
        Some(8) => in_blocks::<C, T, 8>(layout, transfer),
        _ => in_blocks::<C, T, 4>(layout, transfer),
    }
}

/// Whether tiles beat whole diagonals, as `cargo xtask bench` measures it.
#[inline]
pub(crate) fn pay_off<C: Cpu, T>(order: Order) -> bool {
    let mean = match vector_lanes::<C, T>() {
        Some(lanes @ 4..) => min_mean(lanes),
        _ if bytes::<T>(order) >= MIN_PLAIN_BYTES => MIN_PLAIN_MEAN,
        _ => return false,
    };
    let min_columns = match order.rows() > order.columns() {
        // Whole diagonals read short rows in order, which the CPU fetches ahead better than we do.
        true if bytes::<T>(order) >= LARGE_BYTES => 3 * mean,
        // Each diagonal starts a row below the last, so every strip has two ragged ends.
        true => 3 * mean / 2,
        false => 0,
    };
    order.columns() >= min_columns && order.len() / mean >= order.diagonals()
}

#[inline]
fn bytes<T>(order: Order) -> usize {
    order.len().saturating_mul(size_of::<T>())
}

fn vector_lanes<C: Cpu, T>() -> Option<usize> {
    C::VECTOR_BYTES?.checked_div(size_of::<T>())
}

fn in_blocks<C: Cpu, T, const N: usize>(layout: Layout, transfer: &mut impl Transfer<T>) {
    let order = layout.order;
    let is_large = bytes::<T>(order) >= LARGE_BYTES;
    let height = if is_large { HEIGHT } else { 4 * HEIGHT };
    for first in (0..order.diagonals()).step_by(WIDTH) {
        let end = order.diagonals().min(first + WIDTH);
        let rows = order.rows_of(first).start..order.rows_of(end - 1).end;
        for top in rows.clone().step_by(height) {
            // The next tile is below this one, or else at the top of the next diagonals.
            let (ahead, next_top) = match top + height < rows.end {
                true => (0, top + height),
                false => (WIDTH, order.rows_of(end).start),
            };
            for strip in (first..end).step_by(N) {
                let diagonals = strip..end.min(strip + N);
                if is_large {
                    prefetch::<C, T>(
                        layout,
                        transfer,
                        strip + ahead..diagonals.end + ahead,
                        next_top,
                    );
                }
                let bottom = order.rows_of(diagonals.end - 1).end;
                if bottom <= top || top + height <= order.rows_of(strip).start {
                    continue;
                }
                let tile = top..top + height;
                // A constant direction lets the compiler unroll the reversals.
                match order.rises(0) {
                    true => move_strip::<C, T, N>(layout, transfer, diagonals, tile, true),
                    false => move_strip::<C, T, N>(layout, transfer, diagonals, tile, false),
                }
            }
        }
    }
}

/// Moves a tile's part of a few diagonals: blocks where they all have cells, and runs at the ends.
#[inline(always)]
fn move_strip<C: Cpu, T, const N: usize>(
    layout: Layout,
    transfer: &mut impl Transfer<T>,
    diagonals: Range<usize>,
    tile: Range<usize>,
    first_rises: bool,
) {
    let (order, step, first) = (layout.order, layout.stride - 1, diagonals.start);
    let top = tile.start.max(order.rows_of(first + N - 1).start);
    let blocks = tile.end.min(order.rows_of(first).end).saturating_sub(top) / N;
    if blocks > 0 {
        let positions =
            array::from_fn(|offset| position_of(order, first + offset, top..top + blocks * N));
        transfer.strip::<C, N>(Strip {
            index: top * step + first,
            step,
            blocks,
            positions,
            first_rises,
        });
    }
    if blocks * N == tile.len() {
        return;
    }
    for diagonal in diagonals {
        let own = order.rows_of(diagonal);
        for part in [tile.start..top.min(tile.end), top + blocks * N..tile.end] {
            let rows = part.start.max(own.start)..part.end.min(own.end);
            if !rows.is_empty() {
                let position = position_of(order, diagonal, rows.clone());
                move_run(layout, transfer, diagonal, rows, position);
            }
        }
    }
}

/// The lowest position among some rows of a diagonal.
#[inline(always)]
fn position_of(order: Order, diagonal: usize, rows: Range<usize>) -> usize {
    let row = if order.rises(diagonal) { rows.end - 1 } else { rows.start };
    order.position_inside(row, diagonal - row)
}

/// Fetches these diagonals' share of the tile that starts at row `top`.
#[inline(always)]
fn prefetch<C: Cpu, T>(
    layout: Layout,
    transfer: &impl Transfer<T>,
    diagonals: Range<usize>,
    top: usize,
) {
    let (matrix, positions) = transfer.slices();
    for diagonal in diagonals {
        let (left, offset) = (diagonal / WIDTH * WIDTH, diagonal % WIDTH);
        let row = top + offset / (WIDTH / HEIGHT);
        if offset.is_multiple_of(WIDTH / HEIGHT) && row < layout.order.rows() {
            let own = row.max(left)..(row + layout.order.columns()).min(left + WIDTH);
            C::prefetch(matrix, row * (layout.stride - 1) + own.start, own.len());
        }
        let own = layout.order.rows_of(diagonal);
        let rows = own.start.max(top)..own.end.min(top + HEIGHT);
        if !rows.is_empty() {
            C::prefetch(positions, position_of(layout.order, diagonal, rows.clone()), rows.len());
        }
    }
}
