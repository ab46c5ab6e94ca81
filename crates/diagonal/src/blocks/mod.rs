//! Blocks of 4×4 and 8×8 values, whose zigzag is a permutation that is known at compile time.

mod scan;
mod strided;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
mod x86;

use scan::{Permutation, Scan};
pub(crate) use strided::{BATCH, can_buffer, permute_image, permute_one};

use crate::cpu::Vectors;
use crate::order::{Direction, Order};
use crate::transfer::Transfer;

/// The sides of the blocks that have code of their own: those of H.264 and of JPEG.
pub(crate) const SIDES: [usize; 2] = [4, 8];

#[inline(always)]
pub(crate) fn is_block(order: Order) -> bool {
    order.rows() == order.columns() && SIDES.contains(&order.rows())
}

/// Moves whole blocks of `order`, for which [`is_block`] holds, into zigzag order or out of it.
/// It uses nothing wider than `widest`.
#[inline(always)]
pub(crate) fn permute<T: Copy, X: Transfer<T>>(widest: Vectors, order: Order, transfer: &mut X) {
    let (from, to) = transfer.ends();
    if X::INVERTS {
        by_order::<T, true>(widest, order, from, to);
    } else {
        by_order::<T, false>(widest, order, from, to);
    }
}

#[inline(always)]
fn by_order<T: Copy, const INVERTS: bool>(widest: Vectors, order: Order, from: &[T], to: &mut [T]) {
    use Direction::{DownLeft, UpRight};
    match (order.rows(), order.direction()) {
        (4, UpRight) => by::<T, 16, Scan<16, false, INVERTS>>(widest, from, to),
        (4, DownLeft) => by::<T, 16, Scan<16, true, INVERTS>>(widest, from, to),
        (_, UpRight) => by::<T, 64, Scan<64, false, INVERTS>>(widest, from, to),
        (_, DownLeft) => by::<T, 64, Scan<64, true, INVERTS>>(widest, from, to),
    }
}

#[inline]
fn by<T: Copy, const N: usize, P: Permutation<N>>(widest: Vectors, from: &[T], to: &mut [T]) {
    let (from, to) = (from.as_chunks::<N>().0, to.as_chunks_mut::<N>().0);
    match widest {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
        _ if x86::try_permute::<T, N, P>(widest, from, to) => {}
        _ => by_table::<T, N, P>(from, to),
    }
}

#[inline(never)]
fn by_table<T: Copy, const N: usize, P: Permutation<N>>(from: &[[T; N]], to: &mut [[T; N]]) {
    for (from, to) in from.iter().zip(to) {
        for (place, &source) in const { &P::SOURCES }.iter().enumerate() {
            to[place] = from[source % N];
        }
    }
}
