#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod algorithm;
mod board;
mod chains;
mod error;
mod input;
mod pose;
mod scanner;
mod tiles;
mod trace;
mod tracks;

pub use algorithm::{Algorithm, Best};
pub use board::{Board, Rewarp};
pub use error::{Error, ParseError};
pub use input::Input;
pub use pose::{Heading, Pose};
pub use trace::{Rule, Step, Trace};

/// The sides of a board at which this crate's code changes path. For tests; not part of the API.
#[doc(hidden)]
pub const BOUNDARIES: &[usize] = &[scanner::CHUNK, tiles::SIDE, 2 * tiles::SIDE, board::CHUNK];
