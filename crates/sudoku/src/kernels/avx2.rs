//! The portable kernel's sums and ORs, a row at a time. Each half of a vector is one digit plane,
//! whose bits are low enough that nine of them add up within a byte.
#![allow(unsafe_code)]

use alloc::vec::Vec;
use core::arch::x86_64::*;
use core::hint::black_box;

use super::kernel::{Kernel, validate_with};
use super::vector::{cpu_has, nibbles, prefetch, window};
use crate::cells::Cells;
use crate::error::ParseError;

pub(super) fn detect() -> Option<&'static Kernel> {
    static KERNEL: Kernel = Kernel {
        // SAFETY: `KERNEL` leaves this function only after the feature check below.
        is_valid: |cells| unsafe { is_valid(cells) },
        // SAFETY: as above.
        validate_lines: |text, verdicts| unsafe { validate_lines(text, verdicts) },
    };
    cpu_has!("avx2").then_some(&KERNEL)
}

/// ```text
/// for each line: stop if any byte differs from CELL[its low four bits], else is_valid(line)
/// ```
#[target_feature(enable = "avx2")]
fn validate_lines(text: &[u8], verdicts: &mut Vec<bool>) -> Result<(), ParseError> {
    validate_with(text, verdicts, |cells| {
        prefetch(cells);
        let wrong = |start| {
            let bytes = load(window(cells, start));
            _mm256_xor_si256(bytes, _mm256_shuffle_epi8(twice(&nibbles::CELL), bytes))
        };
        // If it saw that these are the same bytes, the compiler would shuffle the rows out of the
        // three vectors, which takes longer than loading them again.
        is_zero(or(or(wrong(0), wrong(32)), wrong(49))).then(|| is_valid(black_box(cells)))
    })
}

/// ```text
/// bits[row][column] = the bit of that cell's digit, or 0 for a blank
/// for each column: its OR must equal its sum
/// the ORs of all rows and all boxes must add up to twice the sum of the board
/// ```
#[inline]
#[target_feature(enable = "avx2")]
fn is_valid(cells: &Cells) -> bool {
    let planes =
        _mm256_blend_epi32::<0xf0>(twice(&nibbles::LOW_DIGITS), twice(&nibbles::HIGH_DIGITS));
    let row = |number: usize| _mm256_shuffle_epi8(planes, twice(window(cells, 9 * number)));
    let last = _mm256_srli_si256::<7>(_mm256_shuffle_epi8(planes, twice(window(cells, 65))));
    let bands = [[row(0), row(1), row(2)], [row(3), row(4), row(5)], [row(6), row(7), last]];

    // Bytes 9 and up of each half belong to the next row, and are masked at the end.
    let add = |a, b| _mm256_add_epi8(a, b);
    let union = |[a, b, c]: [__m256i; 3]| or(or(a, b), c);
    let sum = |[a, b, c]: [__m256i; 3]| add(add(a, b), c);
    let unions = [union(bands[0]), union(bands[1]), union(bands[2])];
    let sums = sum([sum(bands[0]), sum(bands[1]), sum(bands[2])]);

    // With four rows interleaved, each column is one 32-bit lane.
    let interleave = |[a, b, c, d]: [__m256i; 4]| {
        let (ab, cd) = (_mm256_unpacklo_epi8(a, b), _mm256_unpacklo_epi8(c, d));
        let ninth = _mm256_unpacklo_epi16(_mm256_unpackhi_epi8(a, b), _mm256_unpackhi_epi8(c, d));
        (_mm256_unpacklo_epi16(ab, cd), _mm256_unpackhi_epi16(ab, cd), ninth)
    };
    let four_rows = |rows| {
        let (left, right, ninth) = interleave(rows);
        or(or(left, right), _mm256_blend_epi32::<0x11>(left, ninth))
    };
    let upper = four_rows([bands[0][0], bands[0][1], bands[0][2], bands[1][0]]);
    let lower = four_rows([bands[1][1], bands[1][2], bands[2][0], bands[2][1]]);
    let rows = or(_mm256_unpacklo_epi32(upper, lower), _mm256_unpackhi_epi32(upper, lower));
    let rows = or(rows, _mm256_shuffle_epi32::<0b01_00_11_10>(rows));

    let by_threes = |x| or(or(x, _mm256_srli_si256::<1>(x)), _mm256_srli_si256::<2>(x));
    let boxes = sum([by_threes(unions[0]), by_threes(unions[1]), by_threes(unions[2])]);
    let last = by_threes(last);
    let last = or(or(last, _mm256_srli_si256::<3>(last)), _mm256_srli_si256::<6>(last));

    // No OR exceeds its sum, so rows and boxes can be compared in total, in the first quarter.
    let mask = |bytes: __m256i, pattern: &[u8; 16]| _mm256_and_si256(bytes, twice(pattern));
    let total = |bytes| _mm256_sad_epu8(bytes, _mm256_setzero_si256());
    let sums = mask(sums, &NINE);
    let columns = _mm256_xor_si256(sums, mask(union(unions), &NINE));
    let found = total(add(add(mask(boxes, &BOX_STARTS), mask(last, &FIRST)), rows));
    let expected = total(sums);
    let expected = _mm256_add_epi64(expected, _mm256_srli_si256::<8>(expected));
    let shortfall = _mm256_xor_si256(found, _mm256_add_epi64(expected, expected));
    is_zero(or(columns, mask(shortfall, &FIRST_QUARTER)))
}

const NINE: [u8; 16] = (u128::MAX >> (7 * 8)).to_le_bytes();
const FIRST_QUARTER: [u8; 16] = (u64::MAX as u128).to_le_bytes();
const BOX_STARTS: [u8; 16] = 0xff_0000_ff00_00ff_u128.to_le_bytes();
const FIRST: [u8; 16] = 0xff_u128.to_le_bytes();

#[inline]
#[target_feature(enable = "avx2")]
fn or(a: __m256i, b: __m256i) -> __m256i {
    _mm256_or_si256(a, b)
}

#[inline]
#[target_feature(enable = "avx2")]
fn is_zero(vector: __m256i) -> bool {
    _mm256_testz_si256(vector, vector) == 1
}

#[inline]
#[target_feature(enable = "avx2")]
fn twice(bytes: &[u8; 16]) -> __m256i {
    // SAFETY: the reference covers the 16 bytes, and the load needs no alignment.
    _mm256_broadcastsi128_si256(unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) })
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(bytes: &[u8; 32]) -> __m256i {
    // SAFETY: the reference covers the 32 bytes, and the load needs no alignment.
    unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) }
}
