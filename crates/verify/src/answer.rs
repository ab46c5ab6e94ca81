//! Reads answers, for the published examples and for replies from another process.

use std::collections::BTreeSet;
use std::str::FromStr;

/// An answer that can be read from what `Debug` wrote.
#[allow(unreachable_pub, reason = "Rust 1.94 overlooks that `Problem::Answer` is bound by it")]
pub trait FromDebug: Sized {
    /// `None` for other text.
    fn from_debug(text: &str) -> Option<Self>;
}

impl FromDebug for bool {
    fn from_debug(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}

impl FromDebug for usize {
    fn from_debug(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}

impl FromDebug for Vec<i32> {
    fn from_debug(text: &str) -> Option<Self> {
        numbers(text)
    }
}

impl FromDebug for Vec<(usize, usize)> {
    fn from_debug(text: &str) -> Option<Self> {
        Some(
            numbers::<usize>(text)?
                .as_chunks()
                .0
                .iter()
                .map(|&pair: &[_; 2]| pair.into())
                .collect(),
        )
    }
}

impl FromDebug for BTreeSet<(usize, usize)> {
    fn from_debug(text: &str) -> Option<Self> {
        Vec::<(usize, usize)>::from_debug(text).map(Self::from_iter)
    }
}

fn numbers<T: FromStr>(text: &str) -> Option<Vec<T>> {
    let words = text.split(|letter| "[](){}, ".contains(letter));
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}
