//! The sudoku crate's parser, on raw bytes.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridjudge_matrix::check_sudoku_text(data));
