//! The inside of the `gridjudge` command. It is a library only so that its reader can be fuzzed:
//! nothing here is API.
#![doc(hidden)]

mod commands;
mod draw;
mod read;
mod run;

pub use commands::main;
pub use read::check_reader;
