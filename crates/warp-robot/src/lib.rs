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
