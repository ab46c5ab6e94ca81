//! The case that a fuzzer's bytes stand for. Stored inputs must keep their meaning, so nothing here
//! depends on another crate, and `tests/verify/formats.rs` pins both formats.
//!
//! Bytes that start with [`TAG`] are in format 2, a [`Recipe`]. All others are in format 1: a
//! [`Reader`] takes a generator's decisions from them.

mod mutate;
mod reader;
mod recipe;

pub use mutate::mutate;
pub(crate) use reader::Reader;
pub(crate) use recipe::Recipe;

use crate::{Problem, Scope};

const TAG: [u8; 8] = *b"\xffgrid/2\n";

pub(crate) fn case<P: Problem>(data: &[u8], scope: Scope) -> P::Case {
    match recipe(data) {
        Some(recipe) => P::follow(&recipe, scope),
        None => P::generate(&mut Reader(data), scope),
    }
}

/// `None` for format 1.
pub fn recipe(data: &[u8]) -> Option<Recipe<'_>> {
    // A fuzzer that watches comparisons learns a tag that is compared as one number.
    let (tag, rest) = data.split_first_chunk()?;
    (u64::from_le_bytes(*tag) == u64::from_le_bytes(TAG)).then(|| Recipe::new(rest))
}
