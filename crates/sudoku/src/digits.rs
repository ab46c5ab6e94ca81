use core::fmt;
use core::iter::FusedIterator;

/// A set of digits from 1 to 9. A `for` loop takes them from the lowest.
///
/// Every method takes constant time. The default set is empty.
///
/// ```
/// let board: gridjudge_sudoku::Board = format!("{:.<81}", "123456").parse()?;
/// let digits = board.candidates(0, 8);
/// assert_eq!(digits.len(), 3);
/// assert!(digits.contains(7) && !digits.is_empty());
/// assert_eq!(Vec::from_iter(digits), [7, 8, 9]);
/// # Ok::<(), gridjudge_sudoku::ParseError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Digits {
    /// Bit `d` stands for digit `d`.
    bits: u16,
}

/// The iterator of a set of [`Digits`], from the lowest.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct DigitsIter {
    rest: Digits,
}

impl Digits {
    /// The digits whose bits are not set in `taken`. Its other bits are ignored.
    #[inline]
    pub(crate) fn other_than(taken: u16) -> Self {
        Self { bits: !taken & 0b11_1111_1110 }
    }

    /// Whether `digit` is in the set.
    #[inline]
    pub fn contains(self, digit: u8) -> bool {
        digit <= 9 && self.bits >> digit & 1 == 1
    }

    /// Whether the set has no digit.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.bits == 0
    }

    /// The number of digits.
    #[inline]
    pub fn len(self) -> usize {
        // A plain x86-64 build has no instruction to count bits, and solvers count at every step.
        static COUNTS: [u8; 512] = {
            let (mut counts, mut set) = ([0; 512], 0);
            while set < 512 {
                counts[set] = set.count_ones() as u8;
                set += 1;
            }
            counts
        };
        COUNTS[usize::from(self.bits >> 1) % 512].into()
    }
}

impl IntoIterator for Digits {
    type Item = u8;
    type IntoIter = DigitsIter;

    #[inline]
    fn into_iter(self) -> DigitsIter {
        DigitsIter { rest: self }
    }
}

impl Iterator for DigitsIter {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        let bits = self.rest.bits;
        if bits == 0 {
            return None;
        }
        self.rest.bits &= bits - 1;
        Some(bits.trailing_zeros() as u8)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.rest.len(), Some(self.rest.len()))
    }
}

impl ExactSizeIterator for DigitsIter {}

impl FusedIterator for DigitsIter {}

impl fmt::Debug for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

#[cfg(test)]
mod tests {
    use std::format;
    use std::vec::Vec;

    use super::*;

    #[test]
    fn every_set_lists_counts_and_contains_the_same_digits() {
        for taken in 0..1 << 11 {
            let digits = Digits::other_than(taken);
            let expected: Vec<u8> = (1..=9).filter(|digit| taken >> digit & 1 == 0).collect();
            assert!((0..=255).filter(|&digit| digits.contains(digit)).eq(expected.clone()));
            assert_eq!(digits.into_iter().size_hint(), expected.iter().size_hint());
            assert_eq!(digits.is_empty(), expected.is_empty());
            assert_eq!(digits.len(), expected.len());
            assert!(digits.into_iter().eq(expected));
        }
        assert_eq!(format!("{:?}", Digits::other_than(0b1_1111_1100)), "{1, 9}");
    }
}
