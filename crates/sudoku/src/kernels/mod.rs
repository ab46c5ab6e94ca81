//! One kernel per instruction set. Soft-float targets, which lack SSE2 or NEON, and Miri get only
//! the portable one.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
mod avx2;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
mod avx512;
mod kernel;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", not(miri)))]
mod neon;
mod portable;
#[cfg(all(
    any(
        all(target_arch = "x86_64", target_feature = "sse2"),
        all(target_arch = "aarch64", target_feature = "neon")
    ),
    not(miri)
))]
mod vector;

pub(crate) use kernel::{Kernel, PREFETCH_BYTES};

type Detect = fn() -> Option<&'static Kernel>;

/// Fastest first.
pub(crate) const ALL: &[(&str, Detect)] = &[
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
    ("avx512", avx512::detect),
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
    ("avx2", avx2::detect),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", not(miri)))]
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
