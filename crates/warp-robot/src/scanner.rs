//! Reads the plain text of boards.

use alloc::vec::Vec;

use crate::board::{LAST_WARP, LEDGE};
use crate::{Board, Error, ParseError};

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

    /// Reads a line that holds one positive number.
    pub(crate) fn header(&mut self, name: &'static str) -> Result<usize, ParseError> {
        let number = self.number(1, isize::MAX, name)?;
        self.end_line()?;
        Ok(number as usize)
    }

    /// Reads a square of the given side, or else all the remaining lines.
    pub(crate) fn board(&mut self, side: Option<usize>) -> Result<Board, ParseError> {
        let at_top = *self;
        let columns = side.unwrap_or_else(|| self.words_in_line().max(1));
        let announced = side.map_or(usize::MAX, |side| side.saturating_mul(side));
        let mut cells = Vec::with_capacity(announced.min(self.rest.len().div_ceil(2)));
        let mut rows = 0;
        while side.map_or(rows == 0 || !self.rest.is_empty(), |side| rows < side) {
            self.cells(columns, &mut cells)?;
            self.end_line()?;
            rows += 1;
        }
        Board::from_vec(cells, rows, columns).map_err(|error| {
            let mut scanner = at_top;
            if let Error::UnpairedWarp { row, column } = error {
                (0..row * columns + column).for_each(|_| scanner.skip_word());
            }
            scanner.error("a warp whose number appears exactly twice")
        })
    }

    pub(crate) fn finish<T>(self, value: T) -> Result<T, ParseError> {
        if self.rest.is_empty() { Ok(value) } else { Err(self.error("the end of the input")) }
    }

    fn cells(&mut self, mut missing: usize, cells: &mut Vec<i8>) -> Result<(), ParseError> {
        while missing > 0 {
            if missing >= CHUNK
                && let Some((chunk, rest)) = self.rest.split_first_chunk()
                && let Some(four) = four_cells(*chunk)
            {
                cells.extend_from_slice(&four);
                (self.rest, missing) = (rest, missing - CHUNK);
            } else {
                let name = "a cell from -1 to 10";
                cells.push(self.number(LEDGE.into(), LAST_WARP.into(), name)? as i8);
                missing -= 1;
            }
        }
        Ok(())
    }

    /// Reads a number and the spaces around it.
    fn number(&mut self, min: isize, max: isize, name: &'static str) -> Result<isize, ParseError> {
        self.skip_spaces();
        let (word, rest) = self.rest.split_at(self.word_length());
        let value = match word {
            [] | [b'0', _, ..] => None,
            b"-1" => Some(-1),
            digits => digits.iter().try_fold(0_isize, |value, &byte| {
                value.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)? as isize)
            }),
        };
        let value = value.filter(|value| (min..=max).contains(value));
        let value = value.ok_or_else(|| self.error(name))?;
        self.rest = rest;
        self.skip_spaces();
        Ok(value)
    }

    fn end_line(&mut self) -> Result<(), ParseError> {
        self.skip_spaces();
        if !matches!(self.rest, [] | [b'\n' | b'\r', ..]) {
            return Err(self.error("the end of the line"));
        }
        self.rest = self.rest.trim_ascii_start();
        Ok(())
    }

    fn words_in_line(&self) -> usize {
        let line = self.rest.split(|byte| matches!(byte, b'\n' | b'\r')).next().unwrap_or_default();
        line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count()
    }

    fn word_length(&self) -> usize {
        self.rest.iter().take_while(|byte| !byte.is_ascii_whitespace()).count()
    }

    fn skip_word(&mut self) {
        self.rest = self.rest[self.word_length()..].trim_ascii_start();
    }

    fn skip_spaces(&mut self) {
        while let [b' ' | b'\t', rest @ ..] = self.rest {
            self.rest = rest;
        }
    }

    #[cold]
    fn error(&self, expected: &'static str) -> ParseError {
        let read = &self.text[..self.text.len() - self.rest.len()];
        let line = 1 + read.iter().filter(|&&byte| byte == b'\n').count();
        let column = 1 + read.iter().rev().take_while(|&&byte| byte != b'\n').count();
        ParseError { line, column, expected }
    }
}

/// How many cells of text are read at once.
pub(crate) const CHUNK: usize = 4;

/// Four cells from 0 to 7 that are each followed by one space.
#[inline]
fn four_cells(text: [u8; 2 * CHUNK]) -> Option<[i8; CHUNK]> {
    let lanes = u64::from_le_bytes(text) ^ u64::from_le_bytes(*b"0 0 0 0 ");
    let cell = |lane: u32| (lanes >> (16 * lane)) as i8;
    (lanes & !0x0007_0007_0007_0007 == 0).then(|| [0, 1, 2, 3].map(cell))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_cells_are_read_at_once() {
        assert_eq!(four_cells(*b"0 7 5 2 "), Some([0, 7, 5, 2]));
        assert_eq!(four_cells(*b"0 8 5 2 "), None);
        assert_eq!(four_cells(*b"0 7 5 10"), None);
    }
}
