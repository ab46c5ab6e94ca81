use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use crate::scanner::Scanner;
use crate::{Error, Heading, ParseError, Pose, Room, Run, Trace, count};

/// The judge's input: a room, and a start on its floor.
///
/// The text is `N M`, then `row column heading`, then `N` lines of `M` cells. `FromStr` allows any
/// ASCII spacing and blank lines, and takes linear time. Its memory grows with the cells that it
/// has read, so a header that claims a huge room costs nothing. `Display` writes single spaces and
/// no final newline.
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
    #[must_use]
    pub fn room(&self) -> &Room {
        &self.room
    }

    /// The start.
    #[must_use]
    pub fn start(&self) -> Pose {
        self.start
    }

    /// The judge's answer: [`Room::count`] from the start.
    #[must_use]
    pub fn count(&self) -> usize {
        self.run().cleaned()
    }

    /// [`Room::run`] from the start.
    #[must_use]
    pub fn run(&self) -> Run {
        count::run(&self.room, &mut self.room.floor().clone(), self.start)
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
        write!(f, "{} {} {}\n{room}", start.row(), start.column(), start.heading().number())
    }
}

/// Lists the rows as [`Room::from_rows`] takes them, so `{:#?}` shows a grid.
impl fmt::Debug for Room {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = (0..self.rows()).map(|row| {
            let cells: Vec<u8> = (0..).map_while(|column| self.get(row, column)).collect();
            fmt::from_fn(move |f| write!(f, "{cells:?}"))
        });
        f.write_str("Room ")?;
        f.debug_list().entries(rows).finish()
    }
}

impl fmt::Display for Room {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for row in 0..self.rows() {
            for cell in (0..).map_while(|column| self.get(row, column)) {
                write!(f, "{separator}{cell}")?;
                separator = " ";
            }
            separator = "\n";
        }
        Ok(())
    }
}

impl FromStr for Room {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut scanner = Scanner::new(text);
        let mut room = Self::without_rows(scanner.words_in_line().max(1));
        while room.rows() == 0 || !scanner.is_at_end() {
            scanner.row(&mut room)?;
        }
        Ok(room)
    }
}

impl FromStr for Input {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut scanner = Scanner::new(text);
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
        if !scanner.is_at_end() {
            return Err(scanner.error("the end of the input"));
        }
        Self::new(room, Pose::new(row, column, heading))
            .map_err(|_| at_start.error("a start on floor, not on a wall"))
    }
}

#[cfg(test)]
mod tests {
    use alloc::format;
    use alloc::string::ToString;

    use super::*;

    #[test]
    fn text_reads_back_at_every_width_and_spacing() {
        for columns in 1..150 {
            let cells: Vec<u8> = (0..2 * columns).map(|at| u8::from(at * at % 11 > 3)).collect();
            let room = Room::new(&cells, 2, columns).unwrap();
            let grid = room.to_string();
            for grid in [grid.replace('\n', " \r\n\n"), grid.replace(' ', " \t"), grid] {
                assert_eq!(grid.parse().as_ref(), Ok(&room));
            }
            let input = Input::new(room, Pose::new(0, 0, Heading::West)).unwrap();
            let text = input.to_string();
            for text in [text.replace('\n', " \r\n\n"), text.replace(' ', " \t"), text] {
                assert_eq!(text.parse().as_ref(), Ok(&input));
            }
        }
    }

    #[test]
    fn debug_shows_the_rows() {
        let room: Room = "0 0 1\n1 0 0".parse().unwrap();
        assert_eq!(format!("{room:?}"), "Room [[0, 0, 1], [1, 0, 0]]");
        assert_eq!(format!("{room:#?}"), "Room [\n    [0, 0, 1],\n    [1, 0, 0],\n]");
    }

    #[test]
    fn a_byte_order_mark_is_skipped() {
        assert_eq!("\u{feff}0 1".parse::<Room>().unwrap().to_string(), "0 1");
        assert_eq!("\u{feff}1 3\n0 0 0\n0 0 0".parse::<Input>().unwrap().count(), 3);
    }

    #[test]
    fn a_bare_room_is_a_rectangle_of_cells() {
        for (text, message) in [
            (" \n", "line 2, column 1: expected a cell, 0 or 1"),
            ("0 1\n0", "line 2, column 2: expected a cell, 0 or 1"),
            ("0 1\n0 1 1", "line 2, column 5: expected the end of the line"),
            ("0 2", "line 1, column 3: expected a cell, 0 or 1"),
        ] {
            assert_eq!(text.parse::<Room>().unwrap_err().to_string(), message);
        }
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
            let message = format!("line {line}, column {column}: expected {expected}");
            assert_eq!(error.to_string(), message);
        }
    }
}
