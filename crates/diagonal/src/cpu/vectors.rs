//! Which shuffle instructions the CPU has. `std` could tell, but this crate has to work without it.

/// Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
pub(crate) enum Vectors {
    None,
    Ssse3,
    Avx2,
    /// With the BW and VBMI extensions.
    Avx512,
}

impl Vectors {
    pub(crate) const WIDEST: Self = Self::Avx512;

    /// An SGX enclave may not ask the CPU.
    #[cfg(not(all(
        target_arch = "x86_64",
        target_feature = "sse2",
        not(miri),
        not(target_env = "sgx")
    )))]
    pub(crate) fn detect() -> Self {
        Self::None
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri), not(target_env = "sgx")))]
#[allow(unsafe_code)]
mod x86 {
    use core::arch::x86_64::{__cpuid, __cpuid_count, _xgetbv};
    use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

    use super::Vectors;

    const UNKNOWN: u8 = u8::MAX;
    static FOUND: AtomicU8 = AtomicU8::new(UNKNOWN);

    impl Vectors {
        #[inline]
        pub(crate) fn detect() -> Self {
            let levels = [Self::None, Self::Ssse3, Self::Avx2, Self::Avx512];
            levels.get(usize::from(FOUND.load(Relaxed))).copied().unwrap_or_else(ask_once)
        }
    }

    #[cold]
    fn ask_once() -> Vectors {
        let vectors = ask();
        FOUND.store(vectors as u8, Relaxed);
        vectors
    }

    fn ask() -> Vectors {
        // Bits of CPUID leaf 1, of leaf 7, and of the register that lists what the OS saves.
        const SSSE3: u32 = 1 << 9;
        const OSXSAVE_AND_AVX: u32 = 0b11 << 27;
        const AVX2: u32 = 1 << 5;
        const AVX512_F_AND_BW: u32 = 1 << 16 | 1 << 30;
        const AVX512_VBMI: u32 = 1 << 1;
        const SAVES_YMM: u32 = 0b110;
        const SAVES_ZMM: u32 = 0b1110_0000;
        let has = |register: u32, bits: u32| register & bits == bits;

        let basic = __cpuid(1).ecx;
        if !has(basic, SSSE3) {
            return Vectors::None;
        }
        if !has(basic, OSXSAVE_AND_AVX) || __cpuid(0).eax < 7 {
            return Vectors::Ssse3;
        }
        // SAFETY: OSXSAVE, checked above, says that this instruction may be used.
        let saved = unsafe { _xgetbv(0) } as u32;
        let extended = __cpuid_count(7, 0);
        if !has(saved, SAVES_YMM) || !has(extended.ebx, AVX2) {
            Vectors::Ssse3
        } else if has(saved, SAVES_ZMM)
            && has(extended.ebx, AVX512_F_AND_BW)
            && has(extended.ecx, AVX512_VBMI)
        {
            Vectors::Avx512
        } else {
            Vectors::Avx2
        }
    }

    #[test]
    fn the_standard_library_finds_the_same() {
        extern crate std;
        use std::is_x86_feature_detected as has;
        let expected = [has!("ssse3"), has!("avx2"), has!("avx512bw") && has!("avx512vbmi")];
        for _ in 0..2 {
            let levels = [Vectors::Ssse3, Vectors::Avx2, Vectors::Avx512];
            assert_eq!(levels.map(|level| Vectors::detect() >= level), expected);
        }
    }
}
