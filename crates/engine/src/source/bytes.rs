//! Reads choices from a fuzzer's bytes, so that one changed byte changes one choice.

use crate::random::Random;
use crate::range::{Kind, Range};

/// A narrow range takes one byte. A wider one takes a byte that says what follows: nothing for one
/// of the simplest values, one byte for an edge, or the value itself.
pub(super) fn value(bytes: &mut impl Iterator<Item = u8>, range: &Range) -> Option<i128> {
    let first = bytes.next()?;
    if range.span() < 256 {
        return Some(range.min + i128::from(first) % (range.span() as i128 + 1));
    }
    // Most sizes are small, so that most runs are quick.
    let simple = if matches!(range.kind, Kind::Size(_)) { 240 } else { 64 };
    if first < simple {
        return range.nth(usize::from(first) % 80);
    }
    if first.is_multiple_of(2) {
        return Some(range.edge(&mut Random::keyed(first.into(), bytes.next()?.into())));
    }
    // Two's complement, so that a constant which the fuzzer saw in a comparison can be pasted in.
    let width = range.span().ilog2() / 8 + 1;
    let raw = (0..width).fold(0, |raw, at| raw | i128::from(bytes.next().unwrap_or(0)) << (8 * at));
    let unused = 128 - 8 * width;
    Some(range.offset(if range.min < 0 { raw << unused >> unused } else { raw }, 0, 0))
}
