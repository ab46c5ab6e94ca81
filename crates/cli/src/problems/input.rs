//! The file that a problem reads.

use std::fmt::Debug;
use std::io::Read;

use anyhow::ensure;

use crate::read::cases::Cases;
use crate::read::{Error, Notes, decode};

pub(crate) struct Input<'a> {
    pub(crate) name: String,
    pub(crate) notes: Notes,
    /// The first block, once reading has started.
    pub(super) head: Vec<u8>,
    /// What follows it.
    pub(super) rest: Box<dyn Read + 'a>,
}

pub(super) type Reader<T> = fn(&str, &mut Notes) -> Result<T, Error>;

/// How much is read before the rest. A shorter first block is the whole input.
pub(super) const HEAD: usize = 1 << 16;

impl<'a> Input<'a> {
    pub(crate) fn new(name: &str, bytes: impl Read + 'a) -> Self {
        let rest = Box::new(decode::utf8(bytes));
        Self { name: name.to_owned(), notes: Notes::default(), head: Vec::new(), rest }
    }

    /// Reads the first block, and returns its text.
    pub(super) fn open(&mut self) -> Result<String, Error> {
        self.rest.by_ref().take(HEAD as u64).read_to_end(&mut self.head)?;
        decode::to_text(self.head.clone())
    }

    /// Reads all of it, unless its first block already breaks a limit. Returns the text too.
    pub(super) fn read<T>(&mut self, read: Reader<T>) -> Result<(String, T), Error> {
        let mut text = self.open()?;
        if self.head.len() == HEAD {
            if let Some(error) =
                read(&text, &mut Notes::default()).err().filter(Error::is_past_limit)
            {
                return Err(error);
            }
            text = decode::read_rest(self.head.clone(), &mut self.rest)?;
        }
        let value = read(&text, &mut self.notes)?;
        Ok((text, value))
    }

    /// The index of the board to draw, out of `count`.
    pub(super) fn pick(&mut self, board: Option<u32>, count: usize) -> anyhow::Result<usize> {
        let number = board.unwrap_or(1) as usize;
        ensure!(number <= count, "there is no board {number}: {} holds {count}", self.name);
        if board.is_none() && count > 1 {
            self.notes
                .push(format!("this is the first of {count} boards; --board N picks another"));
        }
        Ok(number - 1)
    }
}

/// Whether the general reader succeeded. Panics unless it agrees with a fast path that did.
pub(super) fn compare_readers<T: PartialEq + Debug>(
    text: &str,
    fast: fn(&str) -> Option<Vec<T>>,
    general: Reader<Cases<T>>,
) -> bool {
    let mut notes = Notes::default();
    let slow = general(text, &mut notes).map(|cases| cases.all);
    if let Some(fast) = fast(text) {
        assert_eq!((&Ok(fast), Notes::default()), (&slow, notes));
    }
    slow.is_ok()
}
