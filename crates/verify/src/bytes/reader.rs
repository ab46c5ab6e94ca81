use std::array;
use std::ops::RangeInclusive;

use crate::dice::Dice;

/// Format 1: each decision takes the next few bytes, and is its first option once they run out.
#[derive(Debug)]
pub struct Reader<'a>(pub(crate) &'a [u8]);

impl Reader<'_> {
    /// Dice for bulk noise, seeded with four bytes.
    pub(crate) fn dice(&mut self) -> Dice {
        Dice(u32::from_le_bytes(array::from_fn(|_| self.byte().unwrap_or(0))).into())
    }

    /// Takes as many bytes as the range's width has, the highest first.
    pub(crate) fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        let width = range.end() - range.start();
        let bytes = width.checked_ilog(256).map_or(0, |power| power + 1);
        let bytes = (0..bytes).map_while(|_| self.byte());
        range.start() + bytes.fold(0, |number, byte| number << 8 | usize::from(byte)) % (width + 1)
    }

    pub(crate) fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.within(0..=options.len() - 1)]
    }

    /// A `(row, column)` of a grid.
    pub(crate) fn cell_of<T>(&mut self, grid: &[Vec<T>]) -> (usize, usize) {
        (self.within(0..=grid.len() - 1), self.within(0..=grid[0].len() - 1))
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }
}
