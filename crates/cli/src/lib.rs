//! The inside of the `gridjudge` command. It is a library only so that its reader can be fuzzed:
//! nothing here is API. docs/architecture.md says what each module may know.
#![doc(hidden)]

mod commands;
mod definition;
mod draw;
mod explain;
mod files;
mod function;
mod judge;
mod message;
mod parallel;
mod parts;
mod printable;
mod problems;
mod read;
mod report;
#[cfg(test)]
mod tests;
mod workshop;

pub use commands::main;
pub use problems::fuzz::check_reader;
