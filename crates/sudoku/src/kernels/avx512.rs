//! A unit is three triples of cells, and rows and boxes share theirs. One vector holds all 54
//! triples, so two rounds of "do any two of these three share a bit?" check the whole board.
#![allow(unsafe_code)]

use alloc::vec::Vec;
use core::arch::x86_64::*;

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
    cpu_has!("avx512f", "avx512bw", "avx512vbmi").then_some(&KERNEL)
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
fn is_valid(cells: &Cells) -> bool {
    !has_repeat(halves(cells))
}

/// ```text
/// for each line: stop if any byte differs from CELL[its low four bits], else !has_repeat(line)
/// ```
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
fn validate_lines(text: &[u8], verdicts: &mut Vec<bool>) -> Result<(), ParseError> {
    validate_with(text, verdicts, |cells| {
        prefetch(cells);
        let [front, back] = halves(cells);
        let wrong = |bytes| _mm512_xor_si512(bytes, look_up(&nibbles::CELL, bytes));
        is_zero(_mm512_or_si512(wrong(front), wrong(back))).then(|| !has_repeat([front, back]))
    })
}

/// Truth tables for `ternarylogic`.
const ANY: i32 = 0xfe;
const TWO_OR_MORE: i32 = 0xe8;

/// ```text
/// for each of the 54 triples, one in each lane:
///     a, b, c        = the bits of its three digits
///     repeats       |= bits that two of a, b and c share
///     union[triple]  = a | b | c
/// for each of the 27 units, one in each lane:
///     repeats       |= bits that the unions of two of its three triples share
/// return repeats != 0
/// ```
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
fn has_repeat([front, back]: [__m512i; 2]) -> bool {
    let gather = |first, indices, second| _mm512_permutex2var_epi8(first, load(indices), second);
    let cell = |place: usize| gather(front, &TRIPLE_CELLS[place], back);
    let (a, b, c) = (cell(0), cell(1), cell(2));
    let plane = |table| {
        let (a, b, c) = (look_up(table, a), look_up(table, b), look_up(table, c));
        (
            _mm512_ternarylogic_epi32::<ANY>(a, b, c),
            _mm512_ternarylogic_epi32::<TWO_OR_MORE>(a, b, c),
        )
    };
    let (low, low_repeats) = plane(&nibbles::LOW_DIGITS);
    let (high, high_repeats) = plane(&nibbles::HIGH_DIGITS);
    let triple = |place: usize| gather(low, &UNIT_TRIPLES[place], high);
    let repeats = _mm512_ternarylogic_epi32::<TWO_OR_MORE>(triple(0), triple(1), triple(2));
    !is_zero(_mm512_ternarylogic_epi32::<ANY>(low_repeats, high_repeats, repeats))
}

/// For each of the three places in a triple: the cell's index in [`halves`]. Triple `3r + j` is
/// the `j`th of row `r`, and `27 + 3c + j` that of column `c`. Spare lanes repeat the first ones.
static TRIPLE_CELLS: [[u8; 64]; 3] = {
    let mut indices = [[0; 64]; 3];
    let mut slot = 0;
    while slot < 192 {
        let (place, triple) = (slot / 64, slot % 64 % 54);
        let (line, along) = (triple % 27 / 3, triple % 3 * 3 + place);
        let cell = if triple < 27 { line * 9 + along } else { along * 9 + line };
        indices[place][slot % 64] = if cell < 64 { cell } else { cell + 64 - 17 } as u8;
        slot += 1;
    }
    indices
};

/// For each of the three triples of a unit: its lane, in the low plane and then in the high one.
static UNIT_TRIPLES: [[u8; 64]; 3] = {
    let mut indices = [[0; 64]; 3];
    let mut slot = 0;
    while slot < 192 {
        let (place, plane, unit) = (slot / 64, slot % 64 / 32, slot % 32 % 27);
        let number = unit % 9;
        let triple =
            if unit < 18 { 3 * unit + place } else { number / 3 * 9 + place * 3 + number % 3 };
        indices[place][slot % 64] = (64 * plane + triple) as u8;
        slot += 1;
    }
    indices
};

/// The first 64 cells and the last 64.
#[inline]
#[target_feature(enable = "avx512f")]
fn halves(cells: &Cells) -> [__m512i; 2] {
    [load(window(cells, 0)), load(window(cells, 17))]
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn look_up(table: &[u8; 16], bytes: __m512i) -> __m512i {
    // SAFETY: the reference covers the 16 bytes, and the load needs no alignment.
    let table = unsafe { _mm_loadu_si128(table.as_ptr().cast()) };
    _mm512_shuffle_epi8(_mm512_broadcast_i32x4(table), bytes)
}

#[inline]
#[target_feature(enable = "avx512f")]
fn load(bytes: &[u8; 64]) -> __m512i {
    // SAFETY: the reference covers the 64 bytes, and the load needs no alignment.
    unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn is_zero(vector: __m512i) -> bool {
    _mm512_test_epi32_mask(vector, vector) == 0
}
