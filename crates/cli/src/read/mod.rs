//! Bytes → text → tables of numbers, with the place of each. It reads input as people save and
//! paste it, or says where it cannot. What the numbers mean is up to each problem.

pub(crate) mod cursor;
pub(crate) mod decode;
mod error;
pub(crate) mod lex;
pub(crate) mod table;
pub(crate) mod title;

use std::io::Read;

pub(crate) use error::Error;

/// The most cells that one grid may have.
pub(crate) const MOST_CELLS: usize = 1 << 28;

/// How deep lists may nest.
pub(crate) const MOST_DEPTH: usize = 8;

/// What the user should know about how the input was read.
pub(crate) type Notes = Vec<String>;

pub(crate) type Reader<T> = fn(&str, &mut Notes) -> Result<T, Error>;

/// The whole text, unless its first block already breaks one of the reader's limits.
pub(crate) fn whole<T>(input: impl Read, read: Reader<T>) -> Result<String, Error> {
    let (mut bytes, rest) = decode::open(input)?;
    if bytes.len() >= decode::HEAD
        && let Err(error) = read(&decode::to_text(bytes.clone()), &mut Notes::new())
        && error.is_past_limit()
    {
        return Err(error);
    }
    // Places in the text are kept as 32-bit offsets.
    let most_bytes = u64::from(u32::MAX / 2);
    rest.take(most_bytes).read_to_end(&mut bytes)?;
    if bytes.len() as u64 >= most_bytes {
        return Err(Error::new("the input is longer than the limit of 2 GiB"));
    }
    Ok(decode::to_text(bytes))
}
