use alloc::vec::Vec;
use core::array;

/// The bits in one word.
pub(crate) const WORD: usize = u64::BITS as usize;

/// A growing list of bits. Those outside it read as 0, which gives a room its outer wall.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bits {
    /// Each is little-endian, so that the list can also be read as bytes.
    words: Vec<[u8; 8]>,
    len: usize,
}

impl Bits {
    pub(crate) fn reserve(&mut self, bits: usize) {
        self.words.reserve_exact(bits.div_ceil(WORD));
    }

    /// Copies from `original` only the words that differ, by a flood fill. The bits that differ must
    /// include `start`, and be connected by steps of 1 and of `stride`.
    pub(crate) fn restore(
        &mut self,
        original: &Self,
        start: usize,
        stride: usize,
        pending: &mut Vec<usize>,
    ) {
        let mut visit = |word: usize, pending: &mut Vec<usize>| {
            if self.words.get(word) != original.words.get(word) {
                self.words[word] = original.words[word];
                pending.push(word);
            }
        };
        visit(start / WORD, pending);
        while let Some(word) = pending.pop() {
            for distance in [1, stride / WORD, stride / WORD + 1] {
                visit(word + distance, pending);
                visit(word.wrapping_sub(distance), pending);
            }
        }
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> bool {
        let word = self.words.get(index / WORD);
        word.is_some_and(|&word| u64::from_le_bytes(word) >> (index % WORD) & 1 == 1)
    }

    /// Clears a bit, and tells whether it was set.
    #[inline]
    pub(crate) fn take(&mut self, index: usize) -> bool {
        let is_set = self.get(index);
        if is_set {
            let word = &mut self.words[index / WORD];
            *word = (u64::from_le_bytes(*word) ^ 1 << (index % WORD)).to_le_bytes();
        }
        is_set
    }

    /// Clears the three bits from `index` on, then those `step` further, and so on, for as long as
    /// they equal `pattern`. Returns how many times. It stops short of the list's last byte.
    #[inline]
    pub(crate) fn take_threes(&mut self, mut index: usize, step: usize, pattern: u16) -> usize {
        // A plain x86-64 build looks these up faster than it shifts.
        let shifted = |bits: u16| -> [u16; 8] { array::from_fn(|shift| bits << shift) };
        let (masks, patterns) = (shifted(0b111), shifted(pattern));
        let (bytes, mut count) = (self.words.as_flattened_mut(), 0);
        while let Some([low, high]) = bytes.get_mut(index / 8..index / 8 + 2) {
            let bits = u16::from_le_bytes([*low, *high]);
            if bits & masks[index % 8] != patterns[index % 8] {
                break;
            }
            [*low, *high] = (bits ^ patterns[index % 8]).to_le_bytes();
            (index, count) = (index.wrapping_add(step), count + 1);
        }
        count
    }

    /// Appends `count` bits, from 1 to 64, lowest first. The higher ones must be 0.
    #[inline]
    pub(crate) fn push(&mut self, bits: u64, count: usize) {
        let used = self.len % WORD;
        match self.words.last_mut() {
            Some(last) if used > 0 => {
                *last = (u64::from_le_bytes(*last) + (bits << used)).to_le_bytes();
                if used + count > WORD {
                    self.words.push((bits >> (WORD - used)).to_le_bytes());
                }
            }
            _ => self.words.push(bits.to_le_bytes()),
        }
        self.len += count;
    }
}
