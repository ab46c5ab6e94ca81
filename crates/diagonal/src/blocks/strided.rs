//! Blocks that lie side by side in an image. The shuffles need a block's rows next to one another,
//! so a few blocks at a time pass through a buffer.

use core::array;

use super::by_order;
use crate::cpu::Vectors;
use crate::matrix::Layout;
use crate::transfer::Transfer;
use crate::{Direction, Order};

/// How many blocks of an image share the buffer. With fewer, a shuffle would wait for its block's
/// rows to be stored.
pub(crate) const BATCH: usize = 8;

/// Whether the shuffles may take these values, and a batch of them is small enough for the stack.
pub(crate) const fn can_buffer<T>() -> bool {
    matches!(size_of::<T>(), 1 | 2 | 4)
}

/// Moves the blocks of an image that is a whole number of them, and at least one, in reading order.
/// [`is_block`](super::is_block) must hold for `block`.
#[inline]
pub(crate) fn permute_image<T: Copy, X: Transfer<T>>(
    widest: Vectors,
    image: Layout,
    block: Order,
    transfer: &mut X,
) {
    let ((from, to), way) = (transfer.ends(), block.direction());
    match (block.rows(), X::INVERTS) {
        (4, false) => traverse::<T, 4>(widest, image, way, from, to),
        (4, true) => invert::<T, 4>(widest, image, way, from, to),
        (_, false) => traverse::<T, 8>(widest, image, way, from, to),
        (_, true) => invert::<T, 8>(widest, image, way, from, to),
    }
}

/// Moves one block that has a stride.
#[inline(always)]
pub(crate) fn permute_one<T: Copy, X: Transfer<T>>(
    widest: Vectors,
    block: Layout,
    transfer: &mut X,
) {
    match block.order.rows() {
        4 => one::<T, X, 4>(widest, block, transfer),
        _ => one::<T, X, 8>(widest, block, transfer),
    }
}

#[inline]
fn one<T: Copy, X: Transfer<T>, const SIDE: usize>(
    widest: Vectors,
    block: Layout,
    transfer: &mut X,
) {
    let ((from, to), stride) = (transfer.ends(), block.stride);
    let order = Order::new(SIDE, SIDE).starting(block.order.direction());
    if X::INVERTS {
        let mut rows = [[from[0]; SIDE]; SIDE];
        by_order::<T, true>(widest, order, from, rows.as_flattened_mut());
        for (row, values) in rows.iter().enumerate() {
            to[row * stride..][..SIDE].copy_from_slice(values);
        }
    } else {
        let rows: [[T; SIDE]; SIDE] = array::from_fn(|row| from[row * stride..].as_chunks().0[0]);
        // A load that spans several of those stores has to wait for them, and AVX-512's all do.
        by_order::<T, false>(widest.min(Vectors::Avx2), order, rows.as_flattened(), to);
    }
}

/// Starts a cache line, so that no vector spans two.
#[repr(align(64))]
struct Aligned<T>(T);

fn traverse<T: Copy, const SIDE: usize>(
    widest: Vectors,
    image: Layout,
    way: Direction,
    values: &[T],
    scans: &mut [T],
) {
    let order = Order::new(SIDE, SIDE).starting(way);
    let Aligned(buffer) = &mut Aligned([[[values[0]; SIDE]; SIDE]; BATCH]);
    for (band, scans) in scans.chunks_mut(SIDE * image.order.columns()).enumerate() {
        for (batch, scans) in scans.chunks_mut(BATCH * SIDE * SIDE).enumerate() {
            let blocks = &mut buffer[..scans.len() / (SIDE * SIDE)];
            for row in 0..SIDE {
                let start = (band * SIDE + row) * image.stride + batch * BATCH * SIDE;
                for (block, part) in blocks.iter_mut().zip(values[start..].as_chunks().0) {
                    block[row] = *part;
                }
            }
            by_order::<T, false>(widest, order, blocks.as_flattened().as_flattened(), scans);
        }
    }
}

fn invert<T: Copy, const SIDE: usize>(
    widest: Vectors,
    image: Layout,
    way: Direction,
    scans: &[T],
    values: &mut [T],
) {
    let order = Order::new(SIDE, SIDE).starting(way);
    let Aligned(buffer) = &mut Aligned([[[scans[0]; SIDE]; SIDE]; BATCH]);
    for (band, scans) in scans.chunks(SIDE * image.order.columns()).enumerate() {
        for (batch, scans) in scans.chunks(BATCH * SIDE * SIDE).enumerate() {
            let blocks = &mut buffer[..scans.len() / (SIDE * SIDE)];
            by_order::<T, true>(widest, order, scans, blocks.as_flattened_mut().as_flattened_mut());
            for row in 0..SIDE {
                let start = (band * SIDE + row) * image.stride + batch * BATCH * SIDE;
                for (block, part) in blocks.iter().zip(values[start..].as_chunks_mut().0) {
                    *part = block[row];
                }
            }
        }
    }
}
