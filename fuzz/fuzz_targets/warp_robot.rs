//! Every warp-robot algorithm against the reference, on structured cases.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridjudge_matrix::fuzz("warp-robot", data));
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    gridjudge_verify::mutate(data, size, most, seed, libfuzzer_sys::fuzzer_mutate)
});
