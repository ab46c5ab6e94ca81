//! Someone's program → a candidate, and a candidate → a verdict.
//!
//! Each layer knows only the ones before it: `os` and `process` watch one process; `languages`
//! and `program` build a source and feed it bytes; `format` and `judge` speak in cases and answers.

mod cache;
mod format;
mod judge;
mod languages;
mod os;
mod process;
mod program;
mod replay;
mod source;

pub(crate) use cache::Cache;
pub(crate) use format::Format;
pub(crate) use judge::{Failure, Findings, Options, Outcome, Stage, judge};
pub(crate) use languages::Language;
pub(crate) use process::{Interrupted, take_charge};
pub(crate) use program::{CompileError, Program};
pub(crate) use replay::Replay;
