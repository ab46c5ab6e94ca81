#![doc = include_str!("../README.md")]
#![no_std]
#![warn(clippy::must_use_candidate, clippy::return_self_not_must_use)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod algorithm;
mod board;
mod cells;
mod conflict;
mod digits;
mod draft;
mod error;
mod kernels;
mod lines;
mod text;

pub use algorithm::Algorithm;
pub use board::Board;
pub use conflict::{Conflict, Unit};
pub use digits::{Digits, DigitsIter};
pub use draft::Draft;
pub use error::{Error, ParseError};
pub use lines::validate_lines;

/// The numbers of lines in one batch at which this crate's code changes path. For tests; not part
/// of the API.
#[doc(hidden)]
pub const BOUNDARIES: &[usize] =
    &[1, kernels::PREFETCH_BYTES.div_ceil(size_of::<cells::Cells>() + 1)];
