//! What a CPU can do for a square block of values. SSE2 is part of x86-64, so it needs no
//! detection. Soft-float targets, which lack it, and Miri, which runs no assembly, get portable code.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
mod sse2;
mod vectors;

use core::array;

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2", not(miri))))]
pub(crate) use Portable as Native;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
pub(crate) use sse2::Sse2 as Native;
pub(crate) use vectors::Vectors;

/// The size of a cache line.
pub(crate) const LINE_BYTES: usize = 64;

pub(crate) trait Cpu {
    /// The size of the rows that this CPU moves fastest, if any.
    const VECTOR_BYTES: Option<usize> = None;

    #[inline(always)]
    fn transpose<T: Copy, const N: usize>(rows: [[T; N]; N]) -> [[T; N]; N] {
        array::from_fn(|column| array::from_fn(|row| rows[row][column]))
    }

    #[inline(always)]
    fn reverse<T: Copy, const N: usize>(row: [T; N]) -> [T; N] {
        array::from_fn(|column| row[N - 1 - column])
    }

    /// A hint to load `count` values from `start` on, which need not be in the slice.
    #[inline(always)]
    fn prefetch<T>(_values: &[T], _start: usize, _count: usize) {}

    /// Copies whole cache lines, past the cache if it can. `to` must start a line, and must not be
    /// used again before [`Cpu::end_streams`].
    #[inline(always)]
    fn stream<T: Copy>(from: &[T], to: &mut [T]) {
        to.copy_from_slice(from);
    }

    /// Waits until other threads can see what was streamed.
    #[inline(always)]
    fn end_streams() {}
}

pub(crate) struct Portable;

impl Cpu for Portable {}
