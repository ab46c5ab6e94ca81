use std::string::ToString;
use std::vec::Vec;
use std::{format, vec};

use super::*;

#[test]
fn text_and_rows_read_back() {
    let text = format!("{:.<80}9", "1..........5");
    let board: Board = format!("{}\r\n", text.replace('.', "0")).parse().unwrap();
    assert_eq!(board.to_string(), text);
    let characters: Vec<char> = text.chars().collect();
    assert_eq!(Board::from_rows(characters.as_chunks::<9>().0), Ok(board));
    let strings: Vec<_> = (0..9).map(|row| &text[9 * row..][..9]).collect();
    assert_eq!(Board::from_strings(&strings), Ok(board));
    assert_eq!(board.to_digits()[1], [0, 0, 5, 0, 0, 0, 0, 0, 0]);
    assert_eq!(format!("{board:?}"), format!("Board {strings:?}"));
    assert_eq!(format!("{board:#?}"), format!("Board {strings:#?}"));
    assert_eq!(Board::from_digits(&board.to_digits()), Ok(board));
    assert_eq!(Board::try_from(<[[u8; 9]; 9]>::from(board)), Ok(board));
    let blanks = text.match_indices('.').map(|(cell, _)| (cell / 9, cell % 9));
    assert!(board.blanks().eq(blanks));
    let cells = [(0, 0), (0, 1), (1, 2), (8, 8), (9, 0), (0, 11), (8, 9)];
    let digits = [Some(1), None, Some(5), Some(9), None, None, None];
    assert_eq!(cells.map(|(row, column)| board.get(row, column)), digits);
    assert!(board.is_valid() && Board::default().is_valid());
    assert_eq!(text[1..].parse::<Board>().unwrap_err().column(), 81);
}

#[test]
fn errors_name_the_fault() {
    let with = |row: Vec<char>| {
        let mut rows = vec![vec!['.'; 9]; 9];
        rows[4] = row;
        Board::from_rows(&rows).unwrap_err().to_string()
    };
    assert_eq!(with(vec!['.'; 8]), "row 4 needs 9 cells, not 8");
    // U+0131 ends in the byte of `1`.
    assert!(with("..\u{131}......".chars().collect()).starts_with("cell (4, 2) is not a digit"));
    let error = Board::from_rows(&[['.'; 9]; 8]).unwrap_err();
    assert_eq!(error.to_string(), "a board has 9 rows, not 8");

    let mut digits = [[9; 9]; 9];
    digits[7][3] = 10;
    assert_eq!(
        [Board::try_from(digits), Board::try_from(&digits)],
        [0; 2].map(|_| Board::from_digits(&digits))
    );
    for (error, message) in [
        (Board::from_digits(&digits).err(), "cell (7, 3) cannot hold 10: a digit is from 1 to 9"),
        (Board::from_strings(&["12345678"; 9]).err(), "row 0 needs 9 cells, not 8"),
        (Board::from_strings(&["1234567é"; 9]).err(), "row 0 needs 9 cells, not 8"),
        (
            Board::default().set(9, 0, None).err(),
            "cell (9, 0) is outside the board, which ends at (8, 8)",
        ),
    ] {
        assert_eq!(error.unwrap().to_string(), message);
    }
}

#[test]
fn a_digit_is_allowed_exactly_where_it_adds_no_conflict() {
    for (first, second) in (0..81).flat_map(|first| (0..81).map(move |second| (first, second))) {
        let mut cells = [BLANK; 81];
        cells[first] = b'7';
        let before = Board { cells };
        cells[second] = b'7';
        let (after, row, column) = (Board { cells }, second / 9, second % 9);
        assert_eq!(before.allows(row, column, 7), after.is_valid());
        assert!(
            before
                .candidates(row, column)
                .into_iter()
                .eq((1..=9).filter(|&digit| digit != 7 || after.is_valid()))
        );
        assert_eq!(after.conflicts().next().is_none(), after.is_valid());
    }
    let outside = [(9, 0, 1), (0, 9, 1), (0, 0, 0), (0, 0, 10)];
    for (row, column, digit) in outside {
        let mut board = Board::default();
        assert!(
            !board.allows(row, column, digit) && !board.candidates(row, column).contains(digit)
        );
        assert!(board.set(row, column, Some(digit)).is_err() && board == Board::default());
    }
}

#[test]
fn conflicts_name_the_digit_the_unit_and_the_cells() {
    let board: Board = format!("{:.>81}", "2......2.2").parse().unwrap();
    let expected = [
        "2 repeats in row 8: (8, 6), (8, 8)",
        "2 repeats in column 8: (7, 8), (8, 8)",
        "2 repeats in box 8: (7, 8), (8, 6), (8, 8)",
    ];
    assert!(board.conflicts().map(|conflict| conflict.to_string()).eq(expected));
}
