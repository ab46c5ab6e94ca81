use alloc::vec::Vec;

/// The bits in one word.
pub(crate) const WORD: usize = u64::BITS as usize;

/// A growing list of bits. Those outside it read as 0, which gives a room its outer wall.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bits {
    words: Vec<u64>,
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
        self.words.get(index / WORD).is_some_and(|word| word >> (index % WORD) & 1 == 1)
    }

    /// Clears a bit, and tells whether it was set.
    #[inline]
    pub(crate) fn take(&mut self, index: usize) -> bool {
        match self.words.get_mut(index / WORD) {
            Some(word) if *word >> (index % WORD) & 1 == 1 => {
                *word ^= 1 << (index % WORD);
                true
            }
            _ => false,
        }
    }

    /// Appends `count` bits, from 1 to 64, lowest first. The higher ones must be 0.
    #[inline]
    pub(crate) fn push(&mut self, bits: u64, count: usize) {
        let used = self.len % WORD;
        match self.words.last_mut() {
            Some(last) if used > 0 => {
                *last += bits << used;
                if used + count > WORD {
                    self.words.push(bits >> (WORD - used));
                }
            }
            _ => self.words.push(bits),
        }
        self.len += count;
    }
}
