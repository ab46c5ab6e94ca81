use core::fmt;
use core::iter::FusedIterator;
use core::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

/// A set of digits from 1 to 9. A `for` loop takes them from the lowest.
///
/// `|`, `&`, `-` and `^` give the union, the intersection, the difference and the symmetric
/// difference, and `!` the digits that are missing. Every method takes constant time. The default
/// set is empty.
///
/// ```
/// use gridjudge_sudoku::{Board, Digits};
///
/// let board: Board = format!("{:.<81}", "123456").parse()?;
/// let digits = board.candidates(0, 8);
/// assert_eq!(digits.len(), 3);
/// assert!(digits.contains(7) && !digits.is_empty());
/// assert_eq!(Vec::from_iter(digits), [7, 8, 9]);
///
/// let even = Digits::from_iter([2, 4, 6, 8]);
/// assert_eq!(Vec::from_iter(digits - even), [7, 9]);
/// assert_eq!(even | !even, Digits::ALL);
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
    /// The set of no digit.
    pub const EMPTY: Self = Self { bits: 0 };

    /// The set of all nine digits.
    pub const ALL: Self = Self { bits: 0b11_1111_1110 };

    /// The digits whose bits are not set in `taken`. Its other bits are ignored.
    #[inline]
    pub(crate) fn other_than(taken: u16) -> Self {
        Self { bits: !taken & Self::ALL.bits }
    }

    /// Whether `digit` is in the set.
    #[inline]
    #[must_use]
    pub fn contains(self, digit: u8) -> bool {
        digit <= 9 && self.bits >> digit & 1 == 1
    }

    /// Whether the set has no digit.
    #[inline]
    #[must_use]
    pub fn is_empty(self) -> bool {
        self.bits == 0
    }

    /// The number of digits.
    #[inline]
    #[must_use]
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

    /// Whether `other` has every digit of this set.
    #[inline]
    #[must_use]
    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Whether this set has every digit of `other`.
    #[inline]
    #[must_use]
    pub fn is_superset(self, other: Self) -> bool {
        other.is_subset(self)
    }

    /// Whether the two sets share no digit.
    #[inline]
    #[must_use]
    pub fn is_disjoint(self, other: Self) -> bool {
        (self & other).is_empty()
    }

    /// Adds `digit`, and returns whether the set changed. A number outside 1 to 9 is never added.
    #[inline]
    pub fn insert(&mut self, digit: u8) -> bool {
        let is_missing = (!*self).contains(digit);
        if is_missing {
            self.bits |= 1 << digit;
        }
        is_missing
    }

    /// Takes `digit` out, and returns whether it was in the set.
    #[inline]
    pub fn remove(&mut self, digit: u8) -> bool {
        let is_present = self.contains(digit);
        if is_present {
            self.bits ^= 1 << digit;
        }
        is_present
    }

    /// The digits, from the lowest.
    #[inline]
    pub fn iter(&self) -> DigitsIter {
        DigitsIter { rest: *self }
    }
}

/// Implements an operator and its assigning form, from what it does to the two sets' bits.
macro_rules! operator {
    ($Trait:ident::$method:ident, $Assign:ident::$assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $Trait for Digits {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.bits, other.bits);
                Self { bits: $bits }
            }
        }

        impl $Assign for Digits {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!(BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

impl Not for Digits {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::other_than(self.bits)
    }
}

/// Collects the numbers that are from 1 to 9, so a row of [`to_digits`](crate::Board::to_digits)
/// gives its digits without its blanks.
impl FromIterator<u8> for Digits {
    fn from_iter<I: IntoIterator<Item = u8>>(numbers: I) -> Self {
        let mut digits = Self::EMPTY;
        digits.extend(numbers);
        digits
    }
}

/// Calls [`Digits::insert`] with each number.
impl Extend<u8> for Digits {
    fn extend<I: IntoIterator<Item = u8>>(&mut self, numbers: I) {
        for number in numbers {
            self.insert(number);
        }
    }
}

impl IntoIterator for &Digits {
    type Item = u8;
    type IntoIter = DigitsIter;

    #[inline]
    fn into_iter(self) -> DigitsIter {
        self.iter()
    }
}

impl IntoIterator for Digits {
    type Item = u8;
    type IntoIter = DigitsIter;

    #[inline]
    fn into_iter(self) -> DigitsIter {
        self.iter()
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

impl DoubleEndedIterator for DigitsIter {
    #[inline]
    fn next_back(&mut self) -> Option<u8> {
        let digit = self.rest.bits.checked_ilog2()?;
        self.rest.bits ^= 1 << digit;
        Some(digit as u8)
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
mod tests;
