use core::fmt;
use core::str::FromStr;

use crate::{Error, Heading, ParseError, Pose, Room, Trace, count};

/// The judge's input: a room, and a start on its floor.
///
/// The text is `N M`, then `row column heading`, then `N` lines of `M` cells. `FromStr` allows any
/// ASCII spacing and blank lines, takes linear time, and allocates only for cells that it has read.
/// `Display` writes single spaces and no final newline.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    room: Room,
    start: Pose,
}

impl Input {
    /// Joins a room and a start.
    ///
    /// # Errors
    ///
    /// If `start` is outside the room or on a wall.
    pub fn new(room: Room, start: Pose) -> Result<Self, Error> {
        room.check_start(start)?;
        Ok(Self { room, start })
    }

    /// The room.
    pub fn room(&self) -> &Room {
        &self.room
    }

    /// The start.
    pub fn start(&self) -> Pose {
        self.start
    }

    /// The judge's answer: [`Room::count`] from the start.
    pub fn count(&self) -> usize {
        count::with_shortcuts(&self.room, self.start)
    }

    /// [`Room::trace`] from the start.
    pub fn trace(&self) -> Trace<'_> {
        Trace::new(&self.room, self.start)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { room, start } = self;
        writeln!(f, "{} {}", room.rows(), room.columns())?;
        write!(f, "{} {} {}", start.row(), start.column(), start.heading().number())?;
        for row in 0..room.rows() {
            for (column, cell) in (0..).map_while(|column| room.get(row, column)).enumerate() {
                write!(f, "{}{cell}", if column == 0 { '\n' } else { ' ' })?;
            }
        }
        Ok(())
    }
}

impl FromStr for Input {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut scanner =
            Scanner { text: text.as_bytes(), rest: text.as_bytes().trim_ascii_start() };
        let rows = scanner.number(1, usize::MAX, "the number of rows")?;
        let columns = scanner.number(1, usize::MAX, "the number of columns")?;
        scanner.end_line()?;

        let at_start = scanner;
        let row = scanner.number(0, rows - 1, "a start row inside the room")?;
        let column = scanner.number(0, columns - 1, "a start column inside the room")?;
        let heading = Heading::ALL[scanner.number(0, 3, "a heading from 0 to 3")?];
        scanner.end_line()?;

        let mut room = Room::without_rows(columns);
        for _ in 0..rows {
            scanner.row(&mut room)?;
        }
        if !scanner.rest.is_empty() {
            return Err(scanner.error("the end of the input"));
        }
        Self::new(room, Pose::new(row, column, heading))
            .map_err(|_| at_start.error("a start on floor, not on a wall"))
    }
}

#[derive(Clone, Copy)]
struct Scanner<'a> {
    text: &'a [u8],
    rest: &'a [u8],
}

impl Scanner<'_> {
    fn row(&mut self, room: &mut Room) -> Result<(), ParseError> {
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
    fn number(&mut self, min: usize, max: usize, name: &'static str) -> Result<usize, ParseError> {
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

    fn end_line(&mut self) -> Result<(), ParseError> {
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
    fn error(&self, expected: &'static str) -> ParseError {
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
    use alloc::string::ToString;
    use alloc::vec::Vec;

    use super::*;

    #[test]
    fn text_reads_back_at_every_width_and_spacing() {
        for columns in 1..150 {
            let cells: Vec<u8> = (0..2 * columns).map(|at| u8::from(at * at % 11 > 3)).collect();
            let room = Room::new(&cells, 2, columns).unwrap();
            let input = Input::new(room, Pose::new(0, 0, Heading::West)).unwrap();
            let text = input.to_string();
            for text in [text.replace('\n', " \r\n\n"), text.replace(' ', " \t"), text] {
                assert_eq!(text.parse().as_ref(), Ok(&input));
            }
        }
    }

    #[test]
    fn eight_cells_are_read_at_once() {
        assert_eq!(eight_cells(b"0 1 1 0 1 1 0 0 "), Some(0b1100_1001));
        assert_eq!(eight_cells(b"0 1 1 0 1 1 0 2 "), None);
        assert_eq!(eight_cells(b"0 1 1 0 1 1 0 0\n"), None);
    }

    #[test]
    fn headings_have_the_judges_numbers() {
        assert_eq!([1, 4].map(Heading::from_number), [Some(Heading::East), None]);
    }

    #[test]
    fn an_input_is_counted_from_its_start() {
        assert_eq!("1 3\n0 0 0\n0 0 0".parse::<Input>().unwrap().count(), 3);
    }

    #[test]
    fn errors_name_the_place_and_the_cause() {
        for (text, line, column, expected) in [
            ("", 1, 1, "the number of rows"),
            ("99999999999999999999 1", 1, 1, "the number of rows"),
            ("\n1 0", 2, 3, "the number of columns"),
            ("1 2 3", 1, 5, "the end of the line"),
            ("1 2\n1 0 0", 2, 1, "a start row inside the room"),
            ("1 2\n0 2 0", 2, 3, "a start column inside the room"),
            ("1 2\n0 0 4", 2, 5, "a heading from 0 to 3"),
            ("1 2\n0 0 0\n0 2", 3, 3, "a cell, 0 or 1"),
            ("1 1\n0 0 0\n00", 3, 1, "a cell, 0 or 1"),
            ("2 2\n0 0 0\n0\n0 0", 3, 2, "a cell, 0 or 1"),
            ("4000000000 4000000000\n0 0 0\n", 3, 1, "a cell, 0 or 1"),
            ("1 2\n0 0 0\n0 0 0 0 0 0 0 0 0", 3, 5, "the end of the line"),
            ("1 1\n0 0 0\n0\n0", 4, 1, "the end of the input"),
            ("1 1\n0 0 0\n1", 2, 1, "a start on floor, not on a wall"),
        ] {
            let error = text.parse::<Input>().unwrap_err();
            assert_eq!((error.line(), error.column()), (line, column), "{text}");
            let message = alloc::format!("line {line}, column {column}: expected {expected}");
            assert_eq!(error.to_string(), message);
        }
    }
}
