#![doc = include_str!("../README.md")]
#![no_std]
#![warn(clippy::must_use_candidate, clippy::return_self_not_must_use)]
#![forbid(unsafe_code)]

extern crate alloc;

mod algorithm;
mod bits;
mod count;
mod error;
mod input;
mod pose;
mod room;
mod runner;
mod scanner;
mod stairs;
mod trace;

pub use algorithm::Algorithm;
pub use count::Run;
pub use error::{Error, ParseError};
pub use input::Input;
pub use pose::{Heading, Pose};
pub use room::Room;
pub use runner::Runner;
pub use trace::{Rule, Step, Trace};

/// The sides of a room at which this crate's code changes path. For tests; not part of the API.
#[doc(hidden)]
pub const BOUNDARIES: &[usize] = &[scanner::CHUNK, bits::WORD, 2 * count::SPACING];
