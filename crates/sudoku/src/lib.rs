#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod algorithm;
mod board;
mod conflict;
mod error;
mod kernels;
mod lines;

pub use algorithm::Algorithm;
pub use board::Board;
pub use conflict::{Conflict, Unit};
pub use error::{Error, ParseError};
pub use lines::validate_lines;

/// The numbers of lines in one batch at which this crate's code changes path. For tests; not part
/// of the API.
#[doc(hidden)]
pub const BOUNDARIES: &[usize] = &[1, kernels::PREFETCH_BYTES.div_ceil(size_of::<Cells>() + 1)];

/// The 81 cells as text, in reading order.
type Cells = [u8; 81];

fn is_cell(byte: u8) -> bool {
    matches!(byte, b'.' | b'0'..=b'9')
}
