//! The bodies of the fuzz targets for the crates' parsers. Each compares with a plain reading.

use gridjudge_cleaner::Room;
use gridjudge_reference::sudoku::is_valid;
use gridjudge_sudoku::{Algorithm, Board};

/// # Panics
///
/// If one of the cleaner's parsers panics, or accepts text that means something else.
pub fn check_cleaner_text(data: &[u8]) {
    assert_faithful::<gridjudge_cleaner::Input>(data);
    assert_bare_room(&as_text(data));
}

/// # Panics
///
/// If one of the warp robot's parsers panics, or accepts text that means something else.
pub fn check_warp_robot_text(data: &[u8]) {
    assert_faithful::<gridjudge_warp_robot::Input>(data);
    assert_faithful::<gridjudge_warp_robot::Board>(data);
}

/// # Panics
///
/// If a Sudoku kernel reads lines differently from the reference.
pub fn check_sudoku_text(data: &[u8]) {
    let board = |line: &[u8]| {
        let cells = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line);
        let is_board = cells.len() == 81 && cells.iter().all(|byte| b".0123456789".contains(byte));
        let cell = |&byte: &u8| if byte == b'0' { '.' } else { char::from(byte) };
        is_board
            .then(|| cells.chunks(9).map(|row| row.iter().map(cell).collect()).collect::<Vec<_>>())
    };
    let lines = data.split_inclusive(|&byte| byte == b'\n');
    let expected: Vec<bool> = lines.clone().map_while(board).map(|rows| is_valid(&rows)).collect();
    let bad_line = (expected.len() < lines.count()).then_some(expected.len() + 1);
    for algorithm in Algorithm::all() {
        let mut verdicts = Vec::new();
        let error = algorithm.validate_lines(data, &mut verdicts).err();
        assert_eq!(
            (&verdicts, error.map(|error| error.line())),
            (&expected, bad_line),
            "{algorithm:?}"
        );
    }
    let text = as_text(data);
    let trimmed = text.trim_ascii_end();
    let rows = trimmed.split(if trimmed.contains('\n') { '\n' } else { '\r' });
    if rows.clone().count() > 1 {
        // Several lines are a board exactly if, without their spacing, they are nine rows of nine.
        let rows = rows.map(|row| row.split_ascii_whitespace().collect::<String>());
        let rows: Vec<_> = rows.filter(|row| !row.is_empty()).collect();
        assert_eq!(trimmed.parse().ok(), Board::from_strings(&rows).ok(), "nine lines");
    } else if let Ok(parsed) = text.parse::<Board>() {
        assert_eq!(Some(parsed.is_valid()), board(trimmed.as_bytes()).map(|rows| is_valid(&rows)));
    }
}

/// Without a byte-order mark, which the parsers skip.
fn as_text(data: &[u8]) -> String {
    String::from_utf8_lossy(data).trim_start_matches('\u{feff}').to_owned()
}

/// Whatever parses must print as the same words on the same lines, and parse again.
fn assert_faithful<T: std::str::FromStr + ToString + PartialEq>(data: &[u8]) {
    fn words(text: &str) -> Vec<Vec<&str>> {
        let lines = text.split(['\n', '\r']).map(|line| line.split_ascii_whitespace().collect());
        lines.filter(|words: &Vec<_>| !words.is_empty()).collect()
    }
    let text = as_text(data);
    if let Ok(value) = String::from_utf8_lossy(data).parse::<T>() {
        let printed = value.to_string();
        assert_eq!(words(&printed), words(&text));
        assert!(printed.parse::<T>().is_ok_and(|again| again == value));
    }
}

/// Text is a room exactly if its lines of words make a rectangle of `0` and `1`.
fn assert_bare_room(text: &str) {
    let cell = |word| ["0", "1"].iter().position(|&known| known == word).unwrap_or(2) as u8;
    let lines =
        text.split(['\n', '\r']).map(|line| line.split_ascii_whitespace().map(cell).collect());
    let rows: Vec<Vec<u8>> = lines.filter(|row: &Vec<u8>| !row.is_empty()).collect();
    let (parsed, expected) = (text.parse::<Room>().ok(), Room::from_rows(&rows).ok());
    // A form feed may be refused, as it is spacing only between lines.
    assert!(parsed == expected || (parsed.is_none() && text.contains('\x0c')), "a bare room");
}
