//! What the vector kernels share.

use crate::cells::Cells;

/// `N` cells from `start` on.
#[inline(always)]
pub(super) fn window<const N: usize>(cells: &Cells, start: usize) -> &[u8; N] {
    cells[start..].first_chunk().expect("kernels read inside the board")
}

/// Asks for the line that lies `PREFETCH_BYTES` after this one, which need not be in the text.
#[cfg(target_arch = "x86_64")]
#[inline]
#[target_feature(enable = "sse")]
pub(super) fn prefetch(cells: &Cells) {
    use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // A line is longer than a cache line, so it takes two requests to leave none out.
    for offset in [0, cells.len().div_ceil(2)] {
        let ahead = cells.as_ptr().wrapping_add(super::kernel::PREFETCH_BYTES + offset);
        _mm_prefetch::<_MM_HINT_T0>(ahead.cast());
    }
}

/// Tables for a 16-byte shuffle, indexed by a byte's low four bits.
pub(super) mod nibbles {
    /// The one cell that has these low bits, or else a byte that does not have them.
    pub(crate) const CELL: [u8; 16] = *b"0123456789\0\0\0\0.\0";
    /// Nine digits need more bits than a byte has, so they are split over two planes.
    pub(crate) const LOW_DIGITS: [u8; 16] = [0, 1, 2, 4, 8, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    pub(crate) const HIGH_DIGITS: [u8; 16] = [0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 0, 0, 0, 0, 0, 0];
}

/// Whether the CPU has all these features. Without `std`, only the build's flags can tell.
#[cfg(target_arch = "x86_64")]
macro_rules! cpu_has {
    ($($feature:tt),+) => {{
        #[cfg(feature = "std")]
        let has = $(std::is_x86_feature_detected!($feature))&&+;
        #[cfg(not(feature = "std"))]
        let has = cfg!(all($(target_feature = $feature),+));
        has
    }};
}
#[cfg(target_arch = "x86_64")]
pub(super) use cpu_has;
