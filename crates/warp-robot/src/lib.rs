#![doc = include_str!("../README.md")]
#![no_std]
#![warn(clippy::must_use_candidate, clippy::return_self_not_must_use)]
#![forbid(unsafe_code)]

extern crate alloc;

mod algorithm;
mod best;
mod board;
mod clean_cells;
mod error;
mod input;
mod motion;
mod pose;
mod runner;
mod scanner;
mod scores;
mod search;
mod sweep;
mod tiles;
mod trace;
mod tracks;

pub use algorithm::Algorithm;
pub use best::Best;
pub use board::{Board, Rewarp};
pub use error::{Error, ParseError};
pub use input::Input;
pub use motion::{Rule, Step};
pub use pose::{Heading, Pose};
pub use runner::Runner;
pub use scores::{Scores, ScoresIter};
pub use trace::Trace;

/// The sides of a board at which this crate's code changes path. For tests; not part of the API.
#[doc(hidden)]
pub const BOUNDARIES: &[usize] = &[scanner::CHUNK, tiles::SIDE, 2 * tiles::SIDE, sweep::SPAN];
