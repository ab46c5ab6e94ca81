//! Bytes → text → tables of numbers, with the place of each. What the numbers mean is up to each
//! problem.
//!
//! One rule holds throughout: **every line is data, or is plainly not data, or is reported.** A
//! line that is shaped like the rows around it and cannot be read is an error. Where there are two
//! fair readings, a note names the one that was not taken.

pub(crate) mod cases;
pub(crate) mod cursor;
pub(crate) mod decode;
mod error;
pub(crate) mod heading;
pub(crate) mod lex;
pub(crate) mod lists;
pub(crate) mod table;

use std::io::Read;

pub(crate) use error::{Error, Notes};

/// The most cells that one grid may have.
pub(crate) const MOST_CELLS: usize = 1 << 28;

pub(crate) type Reader<T> = fn(&str, &mut Notes) -> Result<T, Error>;

/// The whole text, unless its first block already breaks one of the reader's limits.
pub(crate) fn whole<T>(input: impl Read, read: Reader<T>) -> Result<String, Error> {
    let (mut bytes, rest) = decode::open(input)?;
    if bytes.len() < decode::HEAD {
        return decode::to_text(bytes);
    }
    if let Err(error) = read(&decode::to_text(bytes.clone())?, &mut Notes::default())
        && error.is_past_limit()
    {
        return Err(error);
    }
    // Places in the text are kept as 32-bit offsets.
    let most_bytes = u64::from(u32::MAX / 2);
    rest.take(most_bytes).read_to_end(&mut bytes)?;
    bytes.shrink_to_fit();
    let text = decode::to_text(bytes)?;
    if text.len() as u64 >= most_bytes {
        return Err(Error::new("the input is longer than the limit of 2 GiB"));
    }
    Ok(text)
}

/// `Vec::push` for lists that grow with the input: a lack of memory is an error, and no abort.
pub(crate) fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), Error> {
    list.try_reserve(1)?;
    list.push(item);
    Ok(())
}

/// Fails unless this much memory can be had. It goes before work that would abort without it.
pub(crate) fn check_memory(bytes: usize) -> Result<(), Error> {
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(bytes)?;
    std::hint::black_box(&probe);
    Ok(())
}
