//! A float is recorded as an integer *key* that has the same order, with `-0.0` just below `0.0`.

use crate::random::Random;

/// The first floats to try, simplest first.
pub(crate) const SIMPLE: [f64; 12] =
    [0.0, 1.0, -1.0, 2.0, -2.0, 0.5, -0.5, 3.0, -0.0, 0.1, f64::INFINITY, f64::NAN];

const EDGES: [f64; 16] = [
    0.0,
    0.0,
    1.0,
    0.5,
    0.1,
    f64::EPSILON,
    f64::MIN_POSITIVE,
    5e-324,
    f64::MAX,
    f64::INFINITY,
    f64::NAN,
    f32::MAX as f64,
    (1_u64 << 24) as f64,
    (1_u64 << 31) as f64,
    (1_u64 << 53) as f64,
    (1_u64 << 63) as f64,
];

pub(crate) fn key(float: f64) -> i128 {
    let magnitude = i128::from(float.abs().to_bits());
    if float.is_sign_negative() { -magnitude - 1 } else { magnitude }
}

/// Every key beyond the infinities is the same NaN.
pub(crate) fn from_key(key: i128) -> f64 {
    let magnitude = f64::from_bits(if key < 0 { -(key + 1) } else { key } as u64);
    match key < 0 {
        _ if magnitude.is_nan() => f64::NAN,
        true => -magnitude,
        false => magnitude,
    }
}

/// Whole numbers come first, then floats with few binary digits, then the infinities and NaN.
pub(crate) fn rank(float: f64) -> u128 {
    let bits = float.abs().to_bits();
    let class = match float.is_finite() {
        true if float.fract() == 0.0 && float.abs() < 1e15 => 0,
        true => 54 - (bits | 1 << 52).trailing_zeros(),
        false => 64,
    };
    let distance = if class == 0 { bits } else { bits.abs_diff(1_f64.to_bits()) };
    (u128::from(class) << 65) | (u128::from(distance) << 1) | u128::from(float.is_sign_negative())
}

pub(crate) fn edge(random: &mut Random) -> f64 {
    let edge = match random.below(8) {
        0 => 2_f64.powi(random.below(80) as i32 - 14),
        1 => 10_f64.powi(random.below(40) as i32 - 18),
        _ => random.pick(&EDGES),
    };
    let near = match random.below(10) {
        0 => edge.next_up(),
        1 => edge.next_down(),
        _ => edge,
    };
    near * random.pick(&[1.0, -1.0])
}

/// A whole number, a half, a tenth or the like.
pub(crate) fn small(random: &mut Random) -> f64 {
    let reach = random.pick(&[3, 10, 100, 1000]);
    let whole = random.below(2 * reach + 1) as f64 - reach as f64;
    whole / random.pick(&[1.0, 1.0, 2.0, 4.0, 10.0, 100.0, 1000.0])
}

pub(crate) fn magnitude(random: &mut Random) -> f64 {
    let reach = random.pick(&[8, 30, 64, 1022]);
    let exponent = random.below(2 * reach + 1) as i32 - reach as i32;
    (1.0 + random.fraction()) * 2_f64.powi(exponent) * random.pick(&[1.0, -1.0])
}

/// Rounder floats near this one.
pub(crate) fn rounded(float: f64) -> impl Iterator<Item = f64> {
    let whole = [float.abs(), float.trunc(), float.trunc() + float.signum(), f64::MAX, f64::MIN];
    let shorter = (0..52).rev().flat_map(move |dropped| {
        let kept = float.to_bits() >> dropped << dropped;
        [kept, kept.wrapping_add(1 << dropped)].map(f64::from_bits)
    });
    SIMPLE.into_iter().chain(whole).chain(shorter)
}
