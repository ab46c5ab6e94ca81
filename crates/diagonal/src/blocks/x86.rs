//! Permutes blocks with byte shuffles. Values may have padding, which the intrinsics must not be
//! given, so they are loaded by inline assembly: what it leaves in a register is plain bytes.
#![allow(unsafe_code)]

use core::arch::asm;
use core::arch::x86_64::*;

use super::scan::Permutation;
use crate::cpu::Vectors;

/// The size of the largest block that is shuffled.
const MAX_BYTES: usize = 256;
/// `pshufb` moves bytes only within a chunk of this many.
const CHUNK: usize = 16;
/// The index for which `pshufb` gives 0.
const NOTHING: u8 = 0x80;

/// Returns whether the CPU has shuffles, no wider than `widest`, for these blocks, and so moved them.
#[inline(always)]
pub(super) fn try_permute<T: Copy, const N: usize, P: Permutation<N>>(
    widest: Vectors,
    from: &[[T; N]],
    to: &mut [[T; N]],
) -> bool {
    if const { !can_shuffle::<T, N>() } {
        return false;
    }
    match (widest.min(Vectors::detect()), size_of::<[T; N]>()) {
        // SAFETY: `detect` found AVX-512, and the sizes are as the function requires.
        (Vectors::Avx512, 64 | 128) => unsafe { avx512::<T, N, P>(from, to) },
        // SAFETY: `detect` found AVX2 or more, and the sizes are as the function requires.
        (Vectors::Avx512 | Vectors::Avx2, 32..) => unsafe { avx2::<T, N, P>(from, to) },
        (Vectors::None, _) => return false,
        // SAFETY: `detect` found SSSE3 or more, and the sizes are as the function requires.
        _ => unsafe { ssse3::<T, N, P>(from, to) },
    }
    true
}

/// Whether a block is 16, 32, 64, 128 or 256 bytes, of values that are too small to hold a pointer.
const fn can_shuffle<T, const N: usize>() -> bool {
    let bytes = size_of::<[T; N]>();
    bytes.is_power_of_two()
        && CHUNK <= bytes
        && bytes <= MAX_BYTES
        && size_of::<T>() < size_of::<usize>()
}

/// ```text
/// for each 64 bytes of the result:
///     result[i] = block[source[i]], for all 64 at once
/// ```
///
/// # Safety
///
/// `can_shuffle` must hold, with a block of 64 or 128 bytes.
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
unsafe fn avx512<T, const N: usize, P: Permutation<N>>(from: &[[T; N]], to: &mut [[T; N]]) {
    let sources = const { &byte_sources(P::SOURCES, size_of::<T>()) };
    let vectors = size_of::<[T; N]>() / 64;
    for (from, to) in from.iter().zip(to) {
        let (from, to) = (from.as_ptr().cast::<__m512i>(), to.as_mut_ptr().cast::<__m512i>());
        // SAFETY: a block is `vectors` vectors and `sources` is more, and no access needs
        // alignment. Whole values are moved, so each is still a `T`.
        unsafe {
            let (first, last): (__m512i, __m512i);
            asm!("vmovdqu64 {}, [{}]", out(zmm_reg) first, in(reg) from, options(pure, readonly, nostack, preserves_flags));
            asm!("vmovdqu64 {}, [{}]", out(zmm_reg) last, in(reg) from.add(vectors - 1), options(pure, readonly, nostack, preserves_flags));
            for vector in 0..vectors {
                let indices = _mm512_loadu_si512(sources.as_ptr().cast::<__m512i>().add(vector));
                _mm512_storeu_si512(to.add(vector), _mm512_permutex2var_epi8(first, indices, last));
            }
        }
    }
}

/// Defines a kernel for vectors of one or two chunks. `$load` fills each chunk of a vector with the
/// same 16 bytes.
macro_rules! chunk_kernel {
    ($name:ident, $feature:literal, $vector:ty, $register:ident, $load:literal, $shuffle:ident, $or:ident) => {
        /// ```text
        /// for each vector of the result:
        ///     result = 0
        ///     for each 16-byte chunk of the block that holds one of its bytes:
        ///         result[i] |= chunk[mask[i]], or 0 where byte i comes from another chunk
        /// ```
        ///
        /// # Safety
        ///
        /// `can_shuffle` must hold, with a block of at least one vector.
        #[target_feature(enable = $feature)]
        unsafe fn $name<T, const N: usize, P: Permutation<N>>(from: &[[T; N]], to: &mut [[T; N]]) {
            const WIDTH: usize = size_of::<$vector>();
            let masks = const { &Masks::new(byte_sources(P::SOURCES, size_of::<T>()), WIDTH) };
            let bytes = size_of::<[T; N]>();
            for (from, to) in from.iter().zip(to) {
                let (from, to) = (from.as_ptr().cast::<u8>(), to.as_mut_ptr().cast::<$vector>());
                // SAFETY: a block is `bytes` long and each mask is no shorter, and no access needs
                // alignment. Whole values are moved, so each is still a `T`.
                unsafe {
                    let mut results = [core::mem::zeroed::<$vector>(); MAX_BYTES / WIDTH];
                    unrolled!(CHUNK_NUMBER, if CHUNK_NUMBER < bytes / CHUNK {
                        let values: $vector;
                        asm!($load, out($register) values, in(reg) from, const CHUNK_NUMBER * CHUNK, options(pure, readonly, nostack, preserves_flags));
                        let mask = masks.bytes[CHUNK_NUMBER].as_ptr().cast::<$vector>();
                        for vector in 0..bytes / WIDTH {
                            if masks.feeds[CHUNK_NUMBER] >> vector & 1 == 1 {
                                let part = $shuffle(values, mask.add(vector).read_unaligned());
                                results[vector] = $or(results[vector], part);
                            }
                        }
                    });
                    for vector in 0..bytes / WIDTH {
                        to.add(vector).write_unaligned(results[vector]);
                    }
                }
            }
        }
    };
}

/// Runs `$body` with the constant `$number` set to each number that a chunk can have. Left to
/// itself, the compiler keeps a loop, and then cannot drop the shuffles that give nothing.
macro_rules! unrolled {
    ($number:ident, $body:expr) => { unrolled!($number, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) };
    ($number:ident, $body:expr, $($value:literal)+) => { $({ const $number: usize = $value; $body })+ };
}

chunk_kernel!(
    avx2,
    "avx2",
    __m256i,
    ymm_reg,
    "vbroadcasti128 {}, [{} + {}]",
    _mm256_shuffle_epi8,
    _mm256_or_si256
);
chunk_kernel!(
    ssse3,
    "ssse3",
    __m128i,
    xmm_reg,
    "movdqu {}, [{} + {}]",
    _mm_shuffle_epi8,
    _mm_or_si128
);

/// For each byte of a permuted block of values of this size, the byte that it comes from.
const fn byte_sources<const N: usize>(sources: [usize; N], size: usize) -> [u8; MAX_BYTES] {
    let (mut bytes, mut byte) = ([0; MAX_BYTES], 0);
    while byte < MAX_BYTES && byte < N * size {
        bytes[byte] = (sources[byte / size] * size + byte % size) as u8;
        byte += 1;
    }
    bytes
}

/// What each chunk of a block gives to the result.
struct Masks {
    /// For each byte of the result, its index in the chunk, or `NOTHING`.
    bytes: [[u8; MAX_BYTES]; MAX_BYTES / CHUNK],
    /// One bit for each vector of the result that takes a byte from the chunk.
    feeds: [u16; MAX_BYTES / CHUNK],
}

impl Masks {
    const fn new(sources: [u8; MAX_BYTES], width: usize) -> Self {
        let mut masks = Self { bytes: [[NOTHING; _]; _], feeds: [0; _] };
        let mut byte = 0;
        while byte < MAX_BYTES {
            let chunk = sources[byte] as usize / CHUNK;
            masks.bytes[chunk][byte] = sources[byte] % CHUNK as u8;
            masks.feeds[chunk] |= 1 << (byte / width);
            byte += 1;
        }
        masks
    }
}
