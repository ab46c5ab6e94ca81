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

/// The shortest side on which tiles pay off: without vectors, and with a vector of `lanes` values.
pub(crate) const LEAST_PLAIN_SIDE: usize = 512;
pub(crate) const fn least_side(lanes: usize) -> usize {
    64 + 2 * lanes
}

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
    let short = order.rows().min(order.columns());
    match vector_lanes::<C, T>() {
        Some(lanes @ 4..) => short >= least_side(lanes),
        _ => short >= LEAST_PLAIN_SIDE,
    }
}

fn vector_lanes<C: Cpu, T>() -> Option<usize> {
    C::VECTOR_BYTES?.checked_div(size_of::<T>())
}

fn in_blocks<C: Cpu, T, const N: usize>(layout: Layout, transfer: &mut impl Transfer<T>) {
    let order = layout.order;
    let is_large = order.len().saturating_mul(size_of::<T>()) >= LARGE_BYTES;
    let height = if is_large { HEIGHT } else { 4 * HEIGHT };
    for first in (0..order.diagonals()).step_by(WIDTH) {
        let end = order.diagonals().min(first + WIDTH);
        for top in (order.rows_of(first).start..order.rows_of(end - 1).end).step_by(height) {
            for strip in (first..end).step_by(N) {
                let diagonals = strip..end.min(strip + N);
                if is_large {
                    prefetch::<C, T>(layout, transfer, diagonals.clone(), top + height);
                }
                // A constant direction lets the compiler unroll the reversals.
                match order.rises(0) {
                    true => {
                        move_strip::<C, T, N>(layout, transfer, diagonals, top..top + height, true);
                    }
                    false => {
                        move_strip::<C, T, N>(
                            layout,
                            transfer,
                            diagonals,
                            top..top + height,
                            false,
                        );
                    }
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
pub(crate) fn position_of(order: Order, diagonal: usize, rows: Range<usize>) -> usize {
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
        if offset.is_multiple_of(WIDTH / HEIGHT) {
            let row = top + offset / (WIDTH / HEIGHT);
            C::prefetch(matrix, row.wrapping_mul(layout.stride - 1).wrapping_add(left), WIDTH);
        }
        let own = layout.order.rows_of(diagonal);
        if own.contains(&top) {
            let rows = top..own.end.min(top + HEIGHT);
            C::prefetch(positions, position_of(layout.order, diagonal, rows), HEIGHT);
        }
    }
}
