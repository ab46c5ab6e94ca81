//! The file that a problem reads.

use std::fmt::Debug;
use std::io::Read;

use anyhow::ensure;
use gridjudge_verify::{Cleaner, Diagonal, Sudoku, WarpRobot};

use super::{Flags, Problem, cleaner, diagonal, sudoku, warp_robot};
use crate::read::cases::Cases;
use crate::read::{self, Error, Notes, Reader, decode, lex};

pub(crate) struct Input<'a> {
    pub(crate) name: String,
    pub(super) bytes: Box<dyn Read + 'a>,
    pub(crate) notes: Notes,
}

impl<'a> Input<'a> {
    pub(crate) fn new(name: &str, bytes: impl Read + 'a) -> Self {
        Self { name: name.to_owned(), bytes: Box::new(bytes), notes: Notes::default() }
    }

    /// Reads all of it with one of `P`'s readers. Returns the text too.
    pub(super) fn read<P: Problem, T>(&mut self, read: Reader<T>) -> Result<(String, T), Error> {
        let text = read::whole(&mut self.bytes, read)?;
        let value = read(&text, &mut self.notes).map_err(|error| with_guess::<P>(error, &text))?;
        Ok((text, value))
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

fn name<P: Problem>() -> &'static str {
    P::NAME
}

/// Adds a hint if a text is garbled, or is plainly another problem's input. The strictest forms
/// go first.
pub(super) fn with_guess<P: Problem>(error: Error, text: &str) -> Error {
    let error = match lex::is_garbled(text) {
        true => error.help(decode::NOT_UTF_8),
        false => error,
    };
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

/// Whether the tolerant reader succeeded. Panics unless it agrees with a fast path that did.
pub(super) fn compare_readers<T: PartialEq + Debug>(
    text: &str,
    fast: fn(&str) -> Option<Vec<T>>,
    tolerant: Reader<Cases<T>>,
) -> bool {
    let mut notes = Notes::default();
    let slow = tolerant(text, &mut notes).map(|cases| cases.all);
    if let Some(fast) = fast(text) {
        assert_eq!((&Ok(fast), Notes::default()), (&slow, notes));
    }
    slow.is_ok()
}
