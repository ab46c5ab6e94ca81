#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

pub mod cleaner;
pub mod diagonal;
pub mod sudoku;
pub mod warp_robot;

#[cfg(test)]
mod tests;
