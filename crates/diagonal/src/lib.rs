#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod algorithm;
mod blocks;
mod cells;
mod cpu;
mod error;
mod matrix;
mod order;
mod runs;
mod small;
mod streams;
mod tiles;
mod transfer;
mod traverse;

pub use algorithm::Algorithm;
pub use cells::Cells;
pub use error::Error;
pub use matrix::{Matrix, MatrixMut};
pub use order::{Direction, Order, table};
pub use traverse::{invert_blocks, invert_into, traverse, traverse_blocks, traverse_into};

/// The sides of a matrix at which this crate's code changes path. For tests; not part of the API.
#[doc(hidden)]
pub const BOUNDARIES: &[usize] = &[
    runs::MOST_UNROLLED,
    blocks::SIDES[1],
    small::MOST_SIDE,
    tiles::least_side(4),
    tiles::least_side(8),
    tiles::least_side(16),
    tiles::HEIGHT,
    streams::HEIGHT,
    tiles::WIDTH,
    4 * tiles::HEIGHT,
    tiles::LEAST_PLAIN_SIDE,
    (tiles::LARGE_BYTES / size_of::<i32>()).isqrt(),
    (streams::LEAST_BYTES / size_of::<i32>()).isqrt(),
];
