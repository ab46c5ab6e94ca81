//! Table lookups gather the k-th cell of 16 units at a time.
#![allow(unsafe_code)]

use core::arch::aarch64::*;

use super::kernel::{Kernel, validate_with};
use super::vector::{nibbles, window};
use crate::cells::Cells;
use crate::conflict::Unit;

pub(super) static KERNEL: Kernel = Kernel {
    // SAFETY: this module is built only for targets that have NEON.
    is_valid: |cells| unsafe { check(cells) == Some(true) },
    // SAFETY: as above.
    validate_lines: |text, verdicts| validate_with(text, verdicts, |cells| unsafe { check(cells) }),
};

/// By place in the unit: the cells of units 0 to 15, then of units 11 to 26.
static UNIT_CELLS: [[[u8; 16]; 9]; 2] = {
    let mut indices = [[[0; 16]; 9]; 2];
    let mut slot = 0;
    while slot < 2 * 9 * 16 {
        let (group, place, lane) = (slot / 144, slot / 16 % 9, slot % 16);
        let number = 11 * group + lane;
        let units = [Unit::Row(number % 9), Unit::Column(number % 9), Unit::Box(number % 9)];
        let (row, column) = units[number / 9].cell(place);
        indices[group][place][lane] = (9 * row + column) as u8;
        slot += 1;
    }
    indices
};

/// ```text
/// if any byte differs from CELL[its low four bits]: return None
/// for 16 units at a time, one in each lane:
///     for place in 0..9:
///         bits     = the bit of the digit at that place of the unit
///         repeats |= seen & bits
///         seen    |= bits
/// return repeats == 0
/// ```
#[inline]
#[target_feature(enable = "neon")]
fn check(cells: &Cells) -> Option<bool> {
    let mut wrong = vdupq_n_u8(0);
    let [a, b, c, d, e, f] = [0, 16, 32, 48, 49, 65].map(|start| {
        let bytes = load(window(cells, start));
        let digits = vandq_u8(bytes, vdupq_n_u8(15));
        wrong = vorrq_u8(wrong, veorq_u8(bytes, vqtbl1q_u8(load(&nibbles::CELL), digits)));
        digits
    });

    let mut repeats = vdupq_n_u8(0);
    for group in &UNIT_CELLS {
        let mut seen = [vdupq_n_u8(0); 2];
        for indices in group {
            let indices = load(indices);
            let front = vqtbl4q_u8(uint8x16x4_t(a, b, c, d), indices);
            let digits = vqtbx2q_u8(front, uint8x16x2_t(e, f), vsubq_u8(indices, vdupq_n_u8(49)));
            for (seen, plane) in seen.iter_mut().zip([nibbles::LOW_DIGITS, nibbles::HIGH_DIGITS]) {
                let bits = vqtbl1q_u8(load(&plane), digits);
                repeats = vorrq_u8(repeats, vandq_u8(*seen, bits));
                *seen = vorrq_u8(*seen, bits);
            }
        }
    }
    (vmaxvq_u8(wrong) == 0).then(|| vmaxvq_u8(repeats) == 0)
}

#[inline]
#[target_feature(enable = "neon")]
fn load(bytes: &[u8; 16]) -> uint8x16_t {
    // SAFETY: the reference covers the 16 bytes, and the load needs no alignment.
    unsafe { vld1q_u8(bytes.as_ptr()) }
}
