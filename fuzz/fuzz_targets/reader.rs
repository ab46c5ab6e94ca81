//! The command's reader for all four problems, on raw bytes.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridjudge::check_reader(data));
