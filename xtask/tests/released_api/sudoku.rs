use std::fmt::Display;
use std::hash::Hash;
use std::str::FromStr;

use gridjudge_sudoku::{Algorithm, Board, Conflict, Error, ParseError, Unit, validate_lines};

use crate::implements;

#[test]
fn boards_are_judged() -> Result<(), Error> {
    implements!(Board: Copy + Default + Eq + Hash + Display + FromStr<Err = ParseError>);
    implements!(Conflict: Copy + Eq + Hash + Display);
    implements!(Unit: Copy + Ord + Hash + Display);

    let text = format!("{:.<81}", "5..5");
    let board: Board = text.parse().unwrap();
    assert_eq!(Board::from_bytes(text.as_bytes().first_chunk::<81>().unwrap())?, board);
    assert_eq!(Board::from_rows::<Vec<char>>(&vec![vec!['.'; 9]; 9])?, Board::default());
    assert_eq!(
        (board.get(0_usize, 3_usize), board.is_valid(), board.to_string()),
        (Some(5_u8), false, text)
    );
    assert!(board.allows(1_usize, 6_usize, 5_u8) && !board.allows(0, 8, 5));

    // Both iterators can be cloned, and outlive what they came from.
    fn kept<I: Iterator + Clone + Send + Sync + 'static>(items: I) -> Vec<I::Item> {
        items.collect()
    }
    let conflict: Conflict = kept(board.conflicts())[0];
    assert_eq!(
        (conflict.digit(), kept(conflict.cells())),
        (5_u8, vec![(0_usize, 0_usize), (0, 3)])
    );
    let (Unit::Row(number) | Unit::Column(number) | Unit::Box(number)) = conflict.unit();
    assert_eq!(conflict.unit(), Unit::Row(number));
    assert_eq!(number, 0_usize);
    Ok(())
}

#[test]
fn lines_are_judged() -> Result<(), ParseError> {
    implements!(Algorithm: Copy);
    let (text, mut verdicts) = (format!("{:.<81}\n{:.<81}", "1", "11"), Vec::<bool>::new());
    validate_lines(text.as_bytes(), &mut verdicts)?;
    let algorithm: Algorithm = Algorithm::all().next().unwrap();
    algorithm.validate_lines(text.as_bytes(), &mut verdicts)?;
    assert_eq!(verdicts, [true, false, true, false]);
    assert!(algorithm.is_valid(&Board::default()));
    assert!(Algorithm::unavailable().all(|name: &'static str| name != algorithm.name()));
    Ok(())
}

#[test]
fn errors_keep_their_fields() {
    implements!(Error, ParseError: Clone + Eq + std::error::Error);
    let error = "12x".parse::<Board>().unwrap_err();
    assert_eq!((error.line(), error.column()), (1_usize, 3_usize));
    assert!(matches!(Board::from_rows(&[['.'; 9]]), Err(Error::RowCount { found: 1_usize, .. })));
    assert!(matches!(
        Board::from_rows(&[['.']; 9]),
        Err(Error::RowLength { row: 0_usize, found: 1_usize, .. })
    ));
    assert!(matches!(
        Board::from_bytes(&[b'x'; 81]),
        Err(Error::InvalidCell { row: 0_usize, column: 0_usize, .. })
    ));
}
