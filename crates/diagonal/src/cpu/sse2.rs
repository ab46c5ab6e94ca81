//! Shuffles of any `Copy` values that fill a vector. Values may have padding, which the intrinsics
//! must not be given, so each shuffle is inline assembly on `MaybeUninit` vectors.
#![allow(unsafe_code)]

use core::arch::asm;
use core::arch::x86_64::{__m128i, _MM_HINT_T1, _mm_prefetch, _mm_sfence};
use core::mem::{MaybeUninit, transmute_copy};

use super::{Cpu, LINE_BYTES, Portable};

pub(crate) struct Sse2;

type Vector = MaybeUninit<__m128i>;

/// Runs instructions that change the vector `{a}`, given `{b}`.
macro_rules! shuffle {
    ($a:expr, $b:expr, $($instruction:literal),+) => {{
        let mut a: Vector = $a;
        // SAFETY: this module is built only with SSE2, and the instructions touch only `a`.
        unsafe {
            asm!($($instruction),+, "/* {b} */", a = inout(xmm_reg) a, b = in(xmm_reg) $b,
                options(pure, nomem, nostack, preserves_flags));
        }
        a
    }};
}

/// Whether `N` values make a vector. Each is then too small to hold a pointer.
const fn fills_vector<T, const N: usize>() -> bool {
    size_of::<[T; N]>() == 16 && size_of::<T>() < size_of::<usize>() && N >= 4
}

impl Cpu for Sse2 {
    const VECTOR_BYTES: Option<usize> = Some(16);

    /// ```text
    /// repeat log2(N) times:
    ///     rows[2i], rows[2i + 1] = the values of rows[i] and rows[i + N/2], interleaved
    /// ```
    #[inline(always)]
    fn transpose<T: Copy, const N: usize>(rows: [[T; N]; N]) -> [[T; N]; N] {
        if !fills_vector::<T, N>() {
            return Portable::transpose(rows);
        }
        // SAFETY: `fills_vector` checked the size, and a `Vector` may hold any bytes.
        let mut vectors: [Vector; N] = unsafe { transmute_copy(&rows) };
        for _ in 0..N.ilog2() {
            let before = vectors;
            for pair in 0..N / 2 {
                let (a, b) = (before[pair], before[pair + N / 2]);
                (vectors[2 * pair], vectors[2 * pair + 1]) = match N {
                    4 => {
                        (shuffle!(a, b, "punpckldq {a}, {b}"), shuffle!(a, b, "punpckhdq {a}, {b}"))
                    }
                    8 => {
                        (shuffle!(a, b, "punpcklwd {a}, {b}"), shuffle!(a, b, "punpckhwd {a}, {b}"))
                    }
                    _ => {
                        (shuffle!(a, b, "punpcklbw {a}, {b}"), shuffle!(a, b, "punpckhbw {a}, {b}"))
                    }
                };
            }
        }
        // SAFETY: the size is the same, and whole values were moved, so each is still a `T`.
        unsafe { transmute_copy(&vectors) }
    }

    /// ```text
    /// reverse the four 32-bit lanes
    /// for smaller values, swap the halves of each lane, and for bytes those of each half
    /// ```
    #[inline(always)]
    fn reverse<T: Copy, const N: usize>(row: [T; N]) -> [T; N] {
        if !fills_vector::<T, N>() {
            return Portable::reverse(row);
        }
        // SAFETY: `fills_vector` checked the size, and a `Vector` may hold any bytes.
        let mut a: Vector = unsafe { transmute_copy(&row) };
        a = shuffle!(a, a, "pshufd {a}, {a}, 0x1b");
        if N >= 8 {
            a = shuffle!(a, a, "pshuflw {a}, {a}, 0xb1", "pshufhw {a}, {a}, 0xb1");
        }
        if N == 16 {
            let low = shuffle!(a, a, "psrlw {a}, 8");
            a = shuffle!(shuffle!(a, a, "psllw {a}, 8"), low, "por {a}, {b}");
        }
        // SAFETY: the size is the same, and whole values were moved, so each is still a `T`.
        unsafe { transmute_copy(&a) }
    }

    #[inline(always)]
    fn prefetch<T>(values: &[T], start: usize, count: usize) {
        let first = values.as_ptr().wrapping_add(start).cast::<i8>();
        for offset in (0..count * size_of::<T>()).step_by(LINE_BYTES) {
            // SAFETY: this module is built only with SSE2, and a prefetch faults on no address.
            unsafe { _mm_prefetch::<_MM_HINT_T1>(first.wrapping_add(offset)) }
        }
    }

    #[inline(always)]
    fn stream<T: Copy>(from: &[T], to: &mut [T]) {
        let bytes = size_of_val(from);
        assert!(from.len() == to.len() && (to.as_ptr().addr() | bytes).is_multiple_of(LINE_BYTES));
        for offset in (0..bytes).step_by(LINE_BYTES) {
            // SAFETY: this module is built only with SSE2. By the assertion, both slices hold this
            // line, and the stores are aligned. All the bytes are copied, so each value is a `T`.
            unsafe {
                asm!(
                    ".irp part, 0, 16, 32, 48",
                    "movdqu {vector}, [{from} + \\part]",
                    "movntdq [{to} + \\part], {vector}",
                    ".endr",
                    from = in(reg) from.as_ptr().byte_add(offset),
                    to = in(reg) to.as_mut_ptr().byte_add(offset),
                    vector = out(xmm_reg) _,
                    options(nostack, preserves_flags),
                );
            }
        }
    }

    #[inline(always)]
    fn end_streams() {
        // SAFETY: this module is built only with SSE2.
        unsafe { _mm_sfence() }
    }
}
