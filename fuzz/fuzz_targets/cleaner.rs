//! Every cleaner algorithm against the reference, on structured cases.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridjudge_verify::matrix::fuzz("cleaner", data));
