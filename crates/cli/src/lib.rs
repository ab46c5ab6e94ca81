//! The inside of the `gridjudge` command. It is a library only so that its reader can be fuzzed:
//! nothing here is API. docs/architecture.md says which module may use which.
#![doc(hidden)]

mod commands;
mod draw;
mod findings;
mod judge;
mod printable;
mod problems;
mod read;
mod report;

pub use commands::main;
pub use problems::check_reader;
