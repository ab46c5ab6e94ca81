//! The warp-robot crate's parser, on raw bytes.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridjudge_matrix::check_warp_robot_text(data));
