//! The parser of `.problem` files, with the validator, generator and shrinker that it gives.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridjudge_description::check_description(data));
