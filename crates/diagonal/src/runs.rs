//! Moves one diagonal after another, which is best for small and for thin matrices.

use core::ops::Range;

use crate::matrix::Layout;
use crate::transfer::Transfer;

/// The longest diagonals whose loop is unrolled.
pub(crate) const MAX_UNROLLED: usize = 7;

#[inline(never)]
pub(crate) fn by_diagonals<T: Copy>(layout: Layout, transfer: &mut impl Transfer<T>) {
    let Layout { order, stride } = layout;
    // From one diagonal to the next, where they all have the length of the short side.
    let advance = if order.rows() < order.columns() { 1 } else { stride };
    let pairs = order.rows().abs_diff(order.columns()) / 2;
    let (short, diagonals) = (order.rows().min(order.columns()), order.diagonals());
    let skipped = match short {
        1 if advance == 1 => {
            let (from, to) = transfer.ends();
            return to[..order.len()].copy_from_slice(&from[..order.len()]);
        }
        1 => return transfer.run(0, advance, 0, order.len()),
        2 => move_pairs::<T, 2>(layout, transfer, advance, pairs),
        3 => move_pairs::<T, 3>(layout, transfer, advance, pairs),
        4 => move_pairs::<T, 4>(layout, transfer, advance, pairs),
        5 => move_pairs::<T, 5>(layout, transfer, advance, pairs),
        6 => move_pairs::<T, 6>(layout, transfer, advance, pairs),
        MAX_UNROLLED => move_pairs::<T, MAX_UNROLLED>(layout, transfer, advance, pairs),
        _ => 0,
    };
    let (mut diagonal, mut position) = (0, 0);
    while diagonal < diagonals {
        let rows = order.rows_of(diagonal);
        move_run(layout, transfer, diagonal, rows.clone(), position);
        (diagonal, position) = (diagonal + 1, position + (rows.end - rows.start));
        if diagonal == short {
            (diagonal, position) = (diagonal + skipped, position + skipped * short);
        }
    }
}

/// Moves some rows of a diagonal, whose lowest position is given.
#[inline(always)]
pub(crate) fn move_run<T>(
    layout: Layout,
    transfer: &mut impl Transfer<T>,
    diagonal: usize,
    rows: Range<usize>,
    position: usize,
) {
    let count = rows.end - rows.start;
    let (index, step) = first_and_step(layout, diagonal, rows);
    transfer.run(index, step, position, count);
}

/// Moves the diagonals from `SHORT` on, two at a time and unrolled. Returns how many.
#[inline]
fn move_pairs<T, const SHORT: usize>(
    layout: Layout,
    transfer: &mut impl Transfer<T>,
    advance: usize,
    pairs: usize,
) -> usize {
    if pairs > 0 {
        let run = |diagonal| first_and_step(layout, diagonal, layout.order.rows_of(diagonal));
        let (runs, start) = ([run(SHORT), run(SHORT + 1)], layout.order.start_of(SHORT));
        for pair in 0..pairs {
            for (half, (index, step)) in runs.into_iter().enumerate() {
                transfer.run(
                    index + 2 * pair * advance,
                    step,
                    start + (2 * pair + half) * SHORT,
                    SHORT,
                );
            }
        }
    }
    2 * pairs
}

#[inline(always)]
fn first_and_step(layout: Layout, diagonal: usize, rows: Range<usize>) -> (usize, usize) {
    let step = layout.stride - 1;
    match layout.order.rises(diagonal) {
        true => ((rows.end - 1) * step + diagonal, step.wrapping_neg()),
        false => (rows.start * step + diagonal, step),
    }
}
