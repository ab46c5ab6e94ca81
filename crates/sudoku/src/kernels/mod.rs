//! One kernel per instruction set. Each returns `None` if a byte is no cell, and else the verdict.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;

use alloc::vec::Vec;

use crate::{Cells, ParseError};

/// The entry points of a kernel. A vector module hands one out only if the CPU can run it.
#[derive(Debug)]
pub(crate) struct Kernel {
    pub(crate) is_valid: fn(&Cells) -> bool,
    pub(crate) validate_lines: fn(&[u8], &mut Vec<bool>) -> Result<(), ParseError>,
}

/// How far ahead of the current line a kernel may fetch text.
pub(crate) const PREFETCH_BYTES: usize = 2048;

type Detect = fn() -> Option<&'static Kernel>;

/// Fastest first.
pub(crate) const ALL: &[(&str, Detect)] = &[
    #[cfg(target_arch = "x86_64")]
    ("avx512", avx512::detect),
    #[cfg(target_arch = "x86_64")]
    ("avx2", avx2::detect),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    ("neon", || Some(&neon::KERNEL)),
    ("portable", || Some(&portable::KERNEL)),
];

#[inline]
pub(crate) fn fastest() -> &'static Kernel {
    let detect = || ALL.iter().find_map(|(_, detect)| detect()).unwrap_or(&portable::KERNEL);
    #[cfg(feature = "std")]
    {
        static FASTEST: std::sync::OnceLock<&Kernel> = std::sync::OnceLock::new();
        FASTEST.get_or_init(detect)
    }
    #[cfg(not(feature = "std"))]
    detect()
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
use cpu_has;

/// `N` cells from `start` on.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
#[inline(always)]
fn window<const N: usize>(cells: &Cells, start: usize) -> &[u8; N] {
    cells[start..].first_chunk().expect("kernels read inside the board")
}

/// Tables for a 16-byte shuffle, indexed by a byte's low four bits.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
mod nibbles {
    /// The one cell that has these low bits, or else a byte that does not have them.
    pub(super) const CELL: [u8; 16] = *b"0123456789\0\0\0\0.\0";
    /// Nine digits need more bits than a byte has, so they are split over two planes.
    pub(super) const LOW_DIGITS: [u8; 16] = [0, 1, 2, 4, 8, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    pub(super) const HIGH_DIGITS: [u8; 16] = [0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 0, 0, 0, 0, 0, 0];
}
