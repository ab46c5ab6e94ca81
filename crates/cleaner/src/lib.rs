#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod algorithm;
mod bits;
mod count;
mod error;
mod input;
mod pose;
mod room;
mod trace;

pub use algorithm::Algorithm;
pub use error::{Error, ParseError};
pub use input::Input;
pub use pose::{Heading, Pose};
pub use room::Room;
pub use trace::{Rule, Step, Trace};
