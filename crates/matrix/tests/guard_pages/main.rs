//! Runs every vector and assembly routine with its buffers against a guard page, at the front and
//! then at the back. A sanitizer cannot see into assembly, but here one byte too far is a crash.
#![cfg(unix)]

mod diagonal;
mod guarded;
mod sudoku;
