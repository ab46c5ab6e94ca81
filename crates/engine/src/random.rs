//! `SplitMix64`. It is also a hash, so a value can be a function of a seed and a place.

#[derive(Clone, Debug)]
pub(crate) struct Random(pub(crate) u64);

impl Random {
    /// An independent generator for each `key`.
    #[inline(always)]
    pub(crate) fn keyed(seed: u64, key: u64) -> Self {
        Self(Self(seed ^ key.wrapping_mul(0xd6e8_feb8_6659_fd93)).next())
    }

    #[inline(always)]
    pub(crate) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// Gives 0 if `count` is 0.
    #[inline(always)]
    pub(crate) fn below(&mut self, count: usize) -> usize {
        ((self.next() as u128 * count as u128) >> 64) as usize
    }

    #[inline(always)]
    pub(crate) fn up_to(&mut self, max: u128) -> u128 {
        if max < u64::MAX as u128 {
            return (self.next() as u128 * (max + 1)) >> 64;
        }
        let bits = (u128::from(self.next()) << 64) | u128::from(self.next());
        max.checked_add(1).map_or(bits, |count| bits % count)
    }

    /// Every number of bits is as likely as any other.
    pub(crate) fn magnitude(&mut self, max: u128) -> u128 {
        let bits = 128 - max.leading_zeros() as usize;
        let cap = max >> self.below(bits);
        cap - self.up_to(cap.div_ceil(2))
    }

    #[inline(always)]
    pub(crate) fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    pub(crate) fn fraction(&mut self) -> f64 {
        (self.next() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// An index, with a liking for the ends and the middle.
    pub(crate) fn place(&mut self, count: usize) -> usize {
        match self.below(8) {
            0 | 1 => count.saturating_sub(1),
            2 => 0,
            3 => count.saturating_sub(1 + self.below(8)),
            4 if self.one_in(2) => count / 2,
            _ => self.below(count),
        }
    }
}
