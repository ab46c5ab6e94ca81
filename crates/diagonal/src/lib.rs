#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod algorithm;
mod cells;
mod cpu;
mod error;
mod matrix;
mod order;
mod runs;
mod small;
mod tiles;
mod transfer;
mod traverse;

pub use algorithm::Algorithm;
pub use cells::Cells;
pub use error::Error;
pub use matrix::{Matrix, MatrixMut};
pub use order::{Direction, Order, table};
pub use traverse::{invert_into, traverse, traverse_into};
