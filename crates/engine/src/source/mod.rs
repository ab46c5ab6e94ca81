//! Where the value of each choice comes from.

mod bytes;
mod place;
mod replay;
mod shaped;
mod stream;
mod text;

use std::vec;

use crate::range::Range;
use crate::record::{Role, Tape};
pub(crate) use place::Place;
pub(crate) use replay::{Cut, Layout, Replay};
pub(crate) use shaped::{Plan, Shaped, edge_size};
pub(crate) use stream::{Style, related};

pub(crate) enum Source {
    /// Random values, with the shapes that real bugs need.
    Shaped(Box<Shaped>),
    /// An edited record.
    Replay(Replay),
    /// Values in order.
    Values(vec::IntoIter<i128>),
    /// A fuzzer's input.
    Bytes(vec::IntoIter<u8>),
}

impl Source {
    pub(crate) fn shaped(plan: Plan) -> Self {
        Self::Shaped(Box::new(Shaped::new(plan)))
    }

    /// `number` is the range's index in the tape.
    #[inline(always)]
    pub(crate) fn value(
        &mut self,
        range: &Range,
        number: usize,
        place: &Place,
        tape: &Tape,
    ) -> i128 {
        let value = match self {
            Self::Shaped(shaped) => Some(shaped.value(range, number, place, tape)),
            Self::Replay(replay) => replay.value(range, place.depth),
            Self::Values(values) => values.next(),
            Self::Bytes(bytes) => bytes::value(bytes, range),
        };
        match value {
            Some(value) => range.clamp(value),
            None => range.simplest(),
        }
    }

    pub(crate) fn open(&mut self, role: Role, length: usize, place: &Place) {
        match self {
            Self::Shaped(shaped) if role == Role::List => shaped.open_list(place),
            Self::Replay(replay) => replay.open(role, length, place.depth),
            _ => {}
        }
    }
}
