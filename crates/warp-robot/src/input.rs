use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use crate::scanner::Scanner;
use crate::{Board, Error, ParseError};

/// The judge's input: one or more square boards.
///
/// The text is the number of boards, then for each its side `N` and `N` lines of `N` cells.
/// `FromStr` allows any ASCII spacing and blank lines, and takes linear time. Its memory is bounded
/// by the length of the text, so a header that claims a huge board costs nothing. `Display`
/// writes single spaces and no final newline.
///
/// ```
/// let input: gridjudge_warp_robot::Input = "2\n1\n0\n2\n6 0\n-1 6".parse()?;
/// assert_eq!(input.boards()[1].get(1, 0), Some(-1));
/// # Ok::<(), gridjudge_warp_robot::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    boards: Vec<Board>,
}

impl Input {
    /// Joins boards into one input.
    ///
    /// # Errors
    ///
    /// If there is no board, or one is not square.
    pub fn new(boards: Vec<Board>) -> Result<Self, Error> {
        if boards.is_empty() {
            Err(Error::Empty)
        } else if boards.iter().any(|board| board.rows() != board.columns()) {
            Err(Error::NotSquare)
        } else {
            Ok(Self { boards })
        }
    }

    /// The boards, in order.
    #[must_use]
    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    /// The boards, without a copy.
    #[must_use]
    pub fn into_boards(self) -> Vec<Board> {
        self.boards
    }
}

impl FromStr for Input {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut scanner = Scanner::new(text);
        let mut boards = Vec::new();
        for _ in 0..scanner.header("the number of boards")? {
            let side = scanner.header("the side of a board")?;
            boards.push(scanner.board(Some(side))?);
        }
        scanner.finish(Self { boards })
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Scanner::new(text).board(None)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.boards.len())?;
        self.boards.iter().try_for_each(|board| write!(f, "\n{}\n{board}", board.rows()))
    }
}

/// Lists the rows as [`Board::from_rows`] takes them, so `{:#?}` shows a grid.
impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = if f.alternate() { 2 } else { 1 };
        let rows = self.cells().chunks(self.columns());
        f.write_str("Board ")?;
        f.debug_list()
            .entries(rows.map(|row| fmt::from_fn(move |f| write!(f, "{row:width$?}"))))
            .finish()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells().iter().enumerate().try_for_each(|(index, cell)| match index {
            0 => write!(f, "{cell}"),
            _ if index.is_multiple_of(self.columns()) => write!(f, "\n{cell}"),
            _ => write!(f, " {cell}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;
    use alloc::{format, vec};

    use super::*;

    #[test]
    fn text_reads_back_at_every_size_and_spacing() {
        for side in 2..20 {
            let mut cells: Vec<i8> =
                (0..side * side).map(|at| (at * at % 13 % 7) as i8 - 1).collect();
            (cells[1], cells[3]) = (10, 10);
            let board = Board::new(&cells, side, side).unwrap();
            assert_eq!(board.to_string().parse().as_ref(), Ok(&board));
            let input = Input::new(vec![board; 2]).unwrap();
            let text = input.to_string();
            for text in [text.replace('\n', " \r\n\n"), text.replace(' ', " \t"), text] {
                assert_eq!(text.parse::<Input>().unwrap().into_boards(), input.boards());
            }
        }
    }

    #[test]
    fn debug_shows_the_rows() {
        let board: Board = "0 -1\n10 10".parse().unwrap();
        assert_eq!(format!("{board:?}"), "Board [[0, -1], [10, 10]]");
        assert_eq!(format!("{board:#?}"), "Board [\n    [ 0, -1],\n    [10, 10],\n]");
    }

    #[test]
    fn a_byte_order_mark_is_skipped() {
        assert_eq!("\u{feff}0 1".parse::<Board>().unwrap().to_string(), "0 1");
        assert_eq!("\u{feff}1\n1\n0".parse::<Input>().unwrap().to_string(), "1\n1\n0");
    }

    #[test]
    fn headings_have_the_judges_numbers() {
        use crate::Heading::{self, East, North, South, West};
        assert_eq!([North, East, South, West].map(Heading::number), [0, 1, 2, 3]);
        assert_eq!([1, 4].map(Heading::from_number), [Some(East), None]);
    }

    #[test]
    fn a_board_is_written_as_the_judge_writes_it() {
        assert_eq!(Board::new(&[0, -1, 5, 0], 2, 2).unwrap().to_string(), "0 -1\n5 0");
    }

    #[test]
    fn an_input_holds_square_boards() {
        assert_eq!(Input::new(vec![]), Err(Error::Empty));
        let error = Input::new(vec!["0 0".parse().unwrap()]).unwrap_err();
        assert_eq!(error.to_string(), "the judge's boards are square");
    }

    #[test]
    fn errors_name_the_place_and_the_cause() {
        for (text, line, column, expected) in [
            ("0", 1, 1, "the number of boards"),
            ("1 1", 1, 3, "the end of the line"),
            ("1\n99999999999999999999", 2, 1, "the side of a board"),
            ("2\n1\n0\n", 4, 1, "the side of a board"),
            ("1\n4000000000\n0", 3, 2, "a cell from -1 to 10"),
            ("1\n2\n0 11", 3, 3, "a cell from -1 to 10"),
            ("1\n1\n01", 3, 1, "a cell from -1 to 10"),
            ("1\n2\n0 0 0 0 0", 3, 5, "the end of the line"),
            ("1\n3\n0 0 0\n0 0 0\n0  7 0", 5, 4, "a warp whose number appears exactly twice"),
            ("1\n1\n0\n0", 4, 1, "the end of the input"),
        ] {
            let error = text.parse::<Input>().unwrap_err();
            assert_eq!((error.line(), error.column()), (line, column), "{text}");
            assert_eq!(
                error.to_string(),
                format!("line {line}, column {column}: expected {expected}")
            );
        }
        assert_eq!("".parse::<Board>().unwrap_err().line(), 1);
        assert_eq!("0 0\n0".parse::<Board>().unwrap_err().line(), 2);
    }
}
