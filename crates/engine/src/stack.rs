//! Stops a draw function that recurses without end, well before a thread's 2 MiB run out.

use std::ptr;

pub(crate) struct Stack {
    start: usize,
    deepest: usize,
    /// How often it has been deeper than ever.
    descents: usize,
}

const MAX_BYTES: usize = 768 << 10;
/// A sanitizer may keep locals far from the stack, but then they do not keep going down.
const MIN_DESCENTS: usize = 32;

impl Stack {
    pub(crate) fn here() -> Self {
        let start = position();
        Self { start, deepest: start, descents: 0 }
    }

    #[inline(always)]
    pub(crate) fn is_too_deep(&mut self) -> bool {
        let position = position();
        if position >= self.deepest {
            return false;
        }
        (self.deepest, self.descents) = (position, self.descents + 1);
        self.descents >= MIN_DESCENTS && self.start - position > MAX_BYTES
    }
}

#[inline(always)]
fn position() -> usize {
    let mark = 0_u8;
    ptr::from_ref(&mark).addr()
}
