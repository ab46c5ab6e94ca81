//! A board as text: one line of 81 cells, or nine lines of nine.

use core::fmt::{self, Write};
use core::str::FromStr;

use crate::board::Board;
use crate::cells::{BLANK, is_cell};
use crate::error::{Fault, ParseError};

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let line = text.trim_start_matches('\u{feff}').as_bytes().trim_ascii_end();
        match line.first_chunk().map(Self::from_bytes) {
            Some(Ok(board)) if line.len() == 81 => Ok(board),
            None | Some(Err(_)) if line.contains(&b'\n') => nine_lines(line, b'\n'),
            None | Some(Err(_)) if line.contains(&b'\r') => nine_lines(line, b'\r'),
            _ => Err(ParseError::locate(1, line)),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, &byte) in self.cells.iter().enumerate() {
            if f.alternate() && cell > 0 {
                let gaps = [(27, "\n\n"), (9, "\n"), (3, " ")];
                let gap = gaps.into_iter().find(|&(period, _)| cell.is_multiple_of(period));
                f.write_str(gap.map_or("", |(_, gap)| gap))?;
            }
            f.write_char(byte.into())?;
        }
        Ok(())
    }
}

/// Lists the rows as [`Board::from_strings`] takes them, so `{:#?}` shows a grid.
impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.cells.chunks(9);
        f.write_str("Board ")?;
        f.debug_list()
            .entries(rows.map(|row| fmt::from_fn(|f| write!(f, "\"{}\"", row.escape_ascii()))))
            .finish()
    }
}

fn nine_lines(text: &[u8], line_end: u8) -> Result<Board, ParseError> {
    let (mut board, mut rows, mut end) = (Board::default(), 0, (1, 1));
    let lines = (1..).zip(text.split(|&byte| byte == line_end).map(<[u8]>::trim_ascii_end));
    for (line, bytes) in lines.filter(|(_, bytes)| !bytes.is_empty()) {
        let mut found = 0;
        for (column, &byte) in (1..).zip(bytes).filter(|(_, byte)| !byte.is_ascii_whitespace()) {
            let fault = match byte {
                _ if rows == 9 => Fault::LongBoard,
                _ if !is_cell(byte) => Fault::NoCell(byte),
                _ if found == 9 => Fault::LongRow,
                _ => {
                    board.cells[9 * rows + found] = if byte == b'0' { BLANK } else { byte };
                    found += 1;
                    continue;
                }
            };
            return Err(ParseError::new((line, column), fault));
        }
        (rows, end) = (rows + 1, (line, bytes.len() + 1));
        if found < 9 {
            return Err(ParseError::new(end, Fault::ShortLine { found, needed: 9 }));
        }
    }
    if rows == 9 { Ok(board) } else { Err(ParseError::new(end, Fault::FewRows(rows))) }
}

#[cfg(test)]
mod tests {
    use std::format;
    use std::string::{String, ToString};

    use super::*;

    const GRID: &str = "53..7....\n6..195...\n.98....6.\n8...6...3\n4..8.3..1\n7...2...6\n\
                        .6....28.\n...419..5\n....8..79";

    #[test]
    fn nine_lines_read_as_one_whatever_their_spacing() {
        let expected: Board = GRID.replace('\n', "").parse().unwrap();
        let spaced: String = GRID.chars().flat_map(|character| [character, ' ']).collect();
        let indented = format!("\n\t{}\n  ", GRID.replace('\n', "\n\n    "));
        for text in [
            GRID,
            &GRID.replace('\n', "\r\n"),
            &GRID.replace('\n', "\r"),
            &GRID.replace('.', "0"),
            &format!("\u{feff}{GRID}"),
            &format!("\u{feff}{expected}"),
            &spaced,
            &indented,
        ] {
            assert_eq!(text.parse(), Ok(expected), "{text}");
        }
    }

    #[test]
    fn the_alternate_form_is_a_grid_that_reads_back() {
        let grid = "53. .7. ...\n6.. 195 ...\n.98 ... .6.\n\n8.. .6. ..3\n4.. 8.3 ..1\n\
                    7.. .2. ..6\n\n.6. ... 28.\n... 419 ..5\n... .8. .79";
        let board: Board = GRID.parse().unwrap();
        assert_eq!((format!("{board:#}"), grid.parse()), (grid.to_string(), Ok(board)));
    }

    #[test]
    fn errors_name_the_place_and_the_cause() {
        let line = GRID.replace('\n', "");
        for (text, message) in [
            (GRID.replace("195", "19"), "line 2, column 9: the line ends after 8 of 9 cells"),
            (GRID.replace("195", "1955"), "line 2, column 10: the row has more than 9 cells"),
            (GRID.replace("195", "1x5"), "line 2, column 5: `x` is not a digit"),
            (GRID[..79].into(), "line 8, column 10: the text ends after 8 of 9 rows"),
            (format!("{GRID}\n 1"), "line 10, column 2: there is more text after the 81st cell"),
            (format!("{line}\n1"), "line 1, column 82: there is more text after the 81st cell"),
            (line[1..].into(), "line 1, column 81: the line ends after 80 of 81 cells"),
            ("\n".into(), "line 1, column 1: the line ends after 0 of 81 cells"),
        ] {
            let error = text.parse::<Board>().unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
