#![doc = include_str!("../README.md")]
#![no_std]
#![warn(clippy::must_use_candidate, clippy::return_self_not_must_use)]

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
pub use traverse::{
    invert_blocks, invert_image, invert_into, traverse, traverse_blocks, traverse_image,
    traverse_into,
};

/// The sides of a matrix at which this crate's code changes path. For tests; not part of the API.
#[doc(hidden)]
pub const BOUNDARIES: &[usize] = &[
    runs::MAX_UNROLLED,
    blocks::SIDES[1],
    small::MAX_SIDE,
    blocks::BATCH * blocks::SIDES[1],
    2 * tiles::min_mean(4),
    2 * tiles::min_mean(8),
    2 * tiles::min_mean(16),
    tiles::HEIGHT,
    streams::HEIGHT,
    tiles::WIDTH,
    4 * tiles::HEIGHT,
    (tiles::LARGE_BYTES / size_of::<i32>()).isqrt(),
    (streams::MIN_BYTES / size_of::<i32>()).isqrt(),
];
