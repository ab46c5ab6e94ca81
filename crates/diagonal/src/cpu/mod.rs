//! What a CPU can do for a square block of values. SSE2 is part of x86-64, so nothing is detected.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod sse2;

use core::array;

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub(crate) use Portable as Native;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) use sse2::Sse2 as Native;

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
}

pub(crate) struct Portable;

impl Cpu for Portable {}
