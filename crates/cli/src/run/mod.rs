//! A source or a command → a [`Runner`](crate::runner::Runner).
//!
//! `os` and `process` watch one process. `languages` says how to build a source, and `program`
//! builds it and feeds it bytes.

mod cache;
mod companions;
mod languages;
mod marks;
mod os;
mod portable;
mod process;
mod program;
mod scratch;
mod source;

pub(crate) use cache::{Cache, digest};
pub(crate) use languages::{CompileError, Language, Setback};
pub(crate) use os::keep_watch_if_asked;
pub(crate) use process::{Interrupted, Supervisor};
pub(crate) use program::{Program, Solution};
