//! The file that a problem reads.

use std::fmt::Debug;
use std::io::Read;

use anyhow::ensure;
use gridjudge_verify::{Cleaner, Diagonal, Sudoku, WarpRobot};

use super::{Flags, Problem, cleaner, diagonal, name, sudoku, warp_robot};
use crate::read::{self, Error, Notes, Reader, decode};

pub(crate) struct Input<'a> {
    pub(crate) name: String,
    pub(super) bytes: Box<dyn Read + 'a>,
    pub(crate) notes: Notes,
}

impl<'a> Input<'a> {
    pub(crate) fn new(name: &str, bytes: impl Read + 'a) -> Self {
        Self { name: name.to_owned(), bytes: Box::new(bytes), notes: Notes::new() }
    }

    /// Reads all of it with one of `P`'s readers.
    pub(super) fn read<P: Problem, T>(&mut self, read: Reader<T>) -> Result<T, Error> {
        let text = read::whole(&mut self.bytes, read)?;
        read(&text, &mut self.notes).map_err(|error| with_guess::<P>(error, &text))
    }

    /// The index of the board to draw, out of `count`.
    pub(super) fn pick(&mut self, flags: &Flags, count: usize) -> anyhow::Result<usize> {
        let number = flags.board.unwrap_or(1) as usize;
        ensure!(number <= count, "there is no board {number}: {} holds {count}", self.name);
        if flags.board.is_none() && count > 1 {
            self.notes
                .push(format!("this is the first of {count} boards; --board N picks another"));
        }
        Ok(number - 1)
    }
}

/// Adds a hint if a short text is plainly another problem's input. The strictest forms go first.
pub(super) fn with_guess<P: Problem>(error: Error, text: &str) -> Error {
    let guess = match text {
        _ if text.len() > decode::HEAD => P::NAME,
        _ if cleaner::read::resembles(text) => name::<Cleaner>(),
        _ if sudoku::read::resembles(text) => name::<Sudoku>(),
        _ if warp_robot::read::resembles(text) => name::<WarpRobot>(),
        _ if diagonal::read::resembles(text) => name::<Diagonal>(),
        _ => P::NAME,
    };
    if guess == P::NAME {
        error
    } else {
        error.help(format!("this looks like input for `{guess}`"))
    }
}

/// Panics unless what `read` accepts, `tolerant` reads in the same way.
pub(super) fn compare_readers<P: Problem, T: PartialEq + Debug>(
    data: &[u8],
    read: Reader<T>,
    tolerant: Reader<T>,
) {
    let [fast, slow] = [read, tolerant].map(|reader| {
        Input::new("input", data).read::<P, T>(reader).map_err(|error| error.render("input"))
    });
    assert!(fast.is_err() || fast == slow, "{fast:?} differs from {slow:?}");
}
