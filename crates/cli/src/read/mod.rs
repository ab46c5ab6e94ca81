//! Bytes → text → labelled lines and lists → rows of numbers. What the numbers mean is up to each
//! problem.
//!
//! One rule holds throughout: **an input is read if it has exactly one reading, and is otherwise
//! refused, with the line and what to change.** docs/formats.md lists the forms.
//!
//! Every piece of text that is passed around is a slice of the input, so [`Source`] can say where
//! it stands.

pub(crate) mod cases;
pub(crate) mod cursor;
pub(crate) mod decode;
mod error;
pub(crate) mod grids;
pub(crate) mod json;
pub(crate) mod label;
pub(crate) mod limits;
pub(crate) mod lines;
pub(crate) mod lists;
pub(crate) mod row;
mod source;
pub(crate) mod table;
pub(crate) mod words;

pub(crate) use error::{Error, Notes};
pub(crate) use limits::check_memory;
pub(crate) use source::{SavedLine, Source};
