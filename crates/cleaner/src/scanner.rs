//! Reads the plain text of rooms.

use crate::error::ParseError;
use crate::room::Room;

#[derive(Clone, Copy)]
pub(crate) struct Scanner<'a> {
    text: &'a [u8],
    rest: &'a [u8],
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let text = text.trim_start_matches('\u{feff}').as_bytes();
        Self { text, rest: text.trim_ascii_start() }
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    pub(crate) fn words_in_line(&self) -> usize {
        let line = self.rest.split(|byte| matches!(byte, b'\n' | b'\r')).next().unwrap_or_default();
        line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count()
    }

    pub(crate) fn row(&mut self, room: &mut Room) -> Result<(), ParseError> {
        let mut missing = room.columns();
        while missing > 0 {
            if missing >= CHUNK
                && let Some((chunk, rest)) = self.rest.split_first_chunk()
                && let Some(floor) = eight_cells(chunk)
            {
                room.push_floor(floor, CHUNK);
                (self.rest, missing) = (rest, missing - CHUNK);
            } else {
                room.push_floor(1 - self.number(0, 1, "a cell, 0 or 1")? as u64, 1);
                missing -= 1;
            }
        }
        room.end_row();
        self.end_line()
    }

    /// Reads a number and the spaces around it.
    pub(crate) fn number(
        &mut self,
        min: usize,
        max: usize,
        name: &'static str,
    ) -> Result<usize, ParseError> {
        self.skip_spaces();
        let length = self.rest.iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
        let (digits, rest) = self.rest.split_at(length);
        let value = digits.iter().try_fold(0_usize, |value, &byte| {
            value.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)? as usize)
        });
        let is_padded = matches!(digits, [] | [b'0', _, ..]);
        let value = value.filter(|value| !is_padded && (min..=max).contains(value));
        let value = value.ok_or_else(|| self.error(name))?;
        self.rest = rest;
        self.skip_spaces();
        Ok(value)
    }

    pub(crate) fn end_line(&mut self) -> Result<(), ParseError> {
        self.skip_spaces();
        if !matches!(self.rest, [] | [b'\n' | b'\r', ..]) {
            return Err(self.error("the end of the line"));
        }
        self.rest = self.rest.trim_ascii_start();
        Ok(())
    }

    fn skip_spaces(&mut self) {
        while let [b' ' | b'\t', rest @ ..] = self.rest {
            self.rest = rest;
        }
    }

    #[cold]
    pub(crate) fn error(&self, expected: &'static str) -> ParseError {
        let read = &self.text[..self.text.len() - self.rest.len()];
        let line = 1 + read.iter().filter(|&&byte| byte == b'\n').count();
        let column = 1 + read.iter().rev().take_while(|&&byte| byte != b'\n').count();
        ParseError { line, column, expected }
    }
}

/// How many cells of text are read at once.
pub(crate) const CHUNK: usize = 8;

/// The floor bits of eight cells that are each followed by one space.
#[inline]
fn eight_cells(text: &[u8; 2 * CHUNK]) -> Option<u64> {
    const WALLS: u128 = u128::from_le_bytes(*b"1 1 1 1 1 1 1 1 ");
    const LOW_BITS: u128 = u128::MAX / 0xffff;
    let floor = u128::from_le_bytes(*text) ^ WALLS;
    // The multiplication moves the low bits of the four 16-bit lanes next to each other.
    let gather = |lanes: u64| lanes.wrapping_mul(0x1000_2000_4000_8000) >> 60;
    (floor & !LOW_BITS == 0).then(|| gather(floor as u64) + 16 * gather((floor >> 64) as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eight_cells_are_read_at_once() {
        assert_eq!(eight_cells(b"0 1 1 0 1 1 0 0 "), Some(0b1100_1001));
        assert_eq!(eight_cells(b"0 1 1 0 1 1 0 2 "), None);
        assert_eq!(eight_cells(b"0 1 1 0 1 1 0 0\n"), None);
    }
}
