//! Randomness. A generator takes its decisions from `Unstructured`, so that a fuzzer can steer
//! them, and bulk noise from `Dice` that it seeds from there.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;

/// `SplitMix64`. It is spelled out so that no dependency's update changes what a seed means.
#[derive(Clone, Debug)]
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn from_data(data: &mut Unstructured<'_>) -> Self {
        Self(data.arbitrary::<u32>().unwrap_or_default().into())
    }

    pub(crate) fn below(&mut self, limit: usize) -> usize {
        (self.next() % limit as u64) as usize
    }

    pub(crate) fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub(crate) fn shuffle<T>(&mut self, values: &mut [T]) {
        (1..values.len()).for_each(|last| values.swap(last, self.below(last + 1)));
    }

    /// Enough bytes for any generator.
    pub(crate) fn bytes(&mut self) -> Vec<u8> {
        (0..16).flat_map(|_| self.next().to_le_bytes()).collect()
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }
}

/// A number in the range: its start, once the data has run out.
pub(crate) fn within(data: &mut Unstructured<'_>, range: RangeInclusive<usize>) -> usize {
    let (start, end) = (*range.start() as u32, *range.end() as u32);
    data.int_in_range(start..=end).unwrap_or(start) as usize
}

pub(crate) fn one_of<T: Copy>(data: &mut Unstructured<'_>, options: &[T]) -> T {
    options[within(data, 0..=options.len() - 1)]
}

/// A `(row, column)` of a grid.
pub(crate) fn cell_of<T>(data: &mut Unstructured<'_>, grid: &[Vec<T>]) -> (usize, usize) {
    (within(data, 0..=grid.len() - 1), within(data, 0..=grid[0].len() - 1))
}
