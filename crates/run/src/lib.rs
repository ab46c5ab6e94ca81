//! A source or a command → a [`Runner`]. This crate serves the `gridjudge` command, and promises no
//! stable API.
//!
//! `os` and `process` watch one process. `languages` says how to build a source, and `program`
//! builds it and feeds it bytes.

mod cache;
mod companions;
mod declared;
mod edits;
mod guard;
mod languages;
mod marks;
mod os;
mod portable;
mod process;
mod program;
mod quoting;
mod runner;
mod scratch;
mod settings;
mod signature;
mod snapshot;
mod source;
mod trace;

pub use cache::{Cache, digest};
pub use declared::Declared;
pub use edits::Edit;
pub use guard::guard_status;
pub use languages::{CompileError, Language};
pub use os::keep_watch_if_asked;
pub use process::{Interrupted, Supervisor};
pub use program::{Program, Solution, Unset, toolchain};
pub use runner::*;
pub use settings::{Settings, Site};
pub use signature::{Signature, Type, encode_grid};
pub use snapshot::{Snapshot, Trend, Variable};
pub use trace::Step;
