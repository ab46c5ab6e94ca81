//! What the cells of one line or one flat list are, or why they are none.

use gridjudge_sudoku::Board;

use crate::read::words::{self, delimiter, fields, is_letter, is_number, is_placeholder, words};
use crate::read::{Error, Source};

/// Nine cells, or the 81 of a board, or the 162 of a board and its solution.
#[derive(Default)]
pub(super) struct Cells<'a> {
    /// An empty field is a space.
    pub(super) all: Vec<u8>,
    /// The `1` or `r1` before a row.
    pub(super) name: Option<&'a str>,
}

const CELL: &str = "a digit from 1 to 9, or a blank (`.`, `0`, `_`, `*` or `-1`)";

pub(super) fn is_cell(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'.' | b'_' | b'*')
}

pub(super) fn to_board(cells: &[u8]) -> Board {
    let cells = std::array::from_fn(|at| if cells[at].is_ascii_digit() { cells[at] } else { b'.' });
    Board::from_bytes(&cells).expect("digits and points are cells")
}

pub(super) fn is_full(cells: &[u8]) -> bool {
    cells.iter().all(|cell| matches!(cell, b'1'..=b'9'))
}

/// The boards that stand in a line as 81 cells without separators.
pub(super) fn packed_boards(line: &str) -> impl Iterator<Item = &str> {
    let runs = line.split(is_foreign).filter(|run| matches!(run.len(), 81 | 162));
    runs.flat_map(|run| [&run[..81], &run[81..]]).filter(|run| !run.is_empty())
}

fn is_foreign(character: char) -> bool {
    !u8::try_from(character).is_ok_and(is_cell)
}

/// The one cell that a word stands for. NumPy writes 5 as `5.` or `5.00e+00`, and code has its
/// own blanks.
pub(super) fn cell(word: &str) -> Option<u8> {
    match word.as_bytes() {
        b"" => Some(b' '),
        b"None" | b"null" | b"-1" | b"-1." | b"-1.0" => Some(b'.'),
        &[cell] if is_cell(cell) => Some(cell),
        &[digit @ b'0'..=b'9', b'.' | b'e' | b'E', ..] => {
            (words::integer(word)? == i64::from(digit - b'0')).then_some(digit)
        }
        _ => None,
    }
}

/// The cells of words that are all single cells, or all equally long groups of them.
pub(super) fn of_words(words: &[&str]) -> Option<Vec<u8>> {
    let is_group = |word: &&str| word.len() == words[0].len() && word.bytes().all(is_cell);
    let fits = |cells: &Vec<u8>| matches!(cells.len(), 9 | 81 | 162);
    let singles = words.iter().map(|word| cell(word)).collect::<Option<_>>().filter(fits);
    singles.or_else(|| words.iter().all(is_group).then(|| words.concat().into_bytes()).filter(fits))
}

/// The cells of a line, among any delimiters or frame.
pub(super) fn of_line(line: &str) -> Option<Cells<'_>> {
    let parts = delimited(line).unwrap_or_else(|| framed(line));
    let is_name =
        |word: &str| word.len() <= 5 && (word.starts_with(is_letter) || cell(word).is_some());
    if let Some(all) = of_words(&parts) {
        return Some(Cells { all, name: None });
    } else if let [name, rest @ ..] = &parts[..]
        && let Some(all) = of_words(rest).filter(|all| all.len() == 9 && is_name(name))
    {
        return Some(Cells { all, name: Some(*name).filter(|name| !name.is_empty()) });
    }
    // A whole board may have words before and after it.
    let mut stretches =
        parts.split(|word| word.contains(is_letter)).filter(|stretch| stretch.len() > 1);
    let all =
        of_words(stretches.next()?).filter(|all| all.len() > 9 && stretches.next().is_none())?;
    Some(Cells { all, name: None })
}

/// The fields of a CSV line or a table row in which blanks may be empty.
fn delimited(line: &str) -> Option<Vec<&str>> {
    let inside = line.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let delimiter = delimiter(line)?;
    let fields: Vec<_> = fields(inside.unwrap_or(line), delimiter).collect();
    let filled = fields.iter().skip_while(|field| field.is_empty());
    let has_gap = filled.skip_while(|field| !field.is_empty()).any(|field| !field.is_empty());
    let are_cells = fields.iter().skip(1).all(|field| cell(field).is_some());
    (are_cells && (matches!(fields.len(), 9 | 81) || has_gap)).then_some(fields)
}

/// The words of a line without the bars between them.
fn framed(line: &str) -> Vec<&str> {
    let has_exponents = line.contains("e+") || line.contains("E+");
    let is_bar = move |next| matches!(next, ':' | '!' | '/') || (next == '+' && !has_exponents);
    let parts =
        words(line).flat_map(|word| word.split(move |next| is_bar(next) && !is_placeholder(word)));
    let mut parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    if let [first @ ("*" | "#"), _, _, _, _, _, _, _, _, .., last] = parts[..]
        && first == last
    {
        parts.retain(|part| *part != first);
    }
    parts
}

/// Whether a line is meant as a row or a board, even if it cannot be read.
pub(super) fn is_data(line: &str) -> bool {
    if words::is_blank(line) {
        return delimited(line).is_some();
    } else if packed_boards(line).next().is_some() {
        return true;
    }
    let parts = framed(line);
    let is_like =
        |word: &&&str| word.bytes().all(is_cell) || is_number(word) || is_placeholder(word);
    let like = parts.iter().filter(is_like).count();
    parts.iter().any(|word| is_damaged(word))
        || (!line.contains(is_letter) && !words::is_date(line.trim_start()))
        || (2 * like > parts.len() && (like > 2 || like == parts.len()))
        || (like > 0 && parts.len() > 8 && parts.iter().all(|word| word.len() == 1))
}

/// Whether a word is too much like a row or a board to be anything else.
pub(super) fn is_damaged(word: &str) -> bool {
    let mut foreign: Vec<char> = word.chars().filter(|&next| is_foreign(next)).collect();
    let (length, strangers) = (word.chars().count(), foreign.len());
    foreign.sort_unstable();
    foreign.dedup();
    let has_digit = word.contains(|character: char| character.is_ascii_digit());
    is_rounded(word)
        || is_hexadoku(word)
        || (length == 9 && foreign.len() <= 1 && has_digit && foreign != ['\u{fffd}'])
        || (length >= 30 && (5 * strangers <= length || (foreign.len() <= 3 && has_digit)))
}

/// Whether a word is a board that a spreadsheet has taken for a number: `5.3007E+80`.
fn is_rounded(word: &str) -> bool {
    let is_large = |value: f64| (1e50..1e81).contains(&value);
    word.len() < 30 && word.contains(['.', '+']) && word.parse().is_ok_and(is_large)
}

fn is_hexadoku(word: &str) -> bool {
    let is_large_cell =
        |byte: u8| is_cell(byte) || b"-ABCDEFG".contains(&byte.to_ascii_uppercase());
    matches!(word.len(), 16 | 256)
        && word.bytes().all(is_large_cell)
        && word.contains(['-', '.', '0'])
}

/// Says why some text is neither a row nor a board.
pub(super) fn fault(source: &Source<'_>, text: &str) -> Error {
    let mut parts = framed(text);
    // Beside a board, other words are remarks.
    if let Some(board) = parts.iter().find(|word| word.len() > 40 && word.len() != 81) {
        parts = vec![board];
    }
    let count: usize = parts.iter().map(|word| cell(word).map_or(word.len(), |_| 1)).sum();
    let has_candidates = parts.iter().any(|word| word.len() > 1 && words::is_digits(word));
    let foreign = parts.iter().filter(|word| cell(word).is_none()).find_map(|word| {
        let found = word.matches(is_foreign).next()?;
        Some(if word.len() < 9 { word } else { found })
    });
    let expected = "expected 9 cells for a row or 81 for a board";
    let message = if let Some(word) = parts.iter().find(|word| is_rounded(word)) {
        let help = "a spreadsheet has rounded it as a number; save the column as text";
        return source.expected(word, "a board").help(help);
    } else if matches!(parts.len(), 16 | 256) || parts.iter().any(|word| is_hexadoku(word)) {
        "this looks like a 16x16 Sudoku, which is not supported; expected a 9x9 board".to_owned()
    } else if let Some(foreign) = foreign {
        let error = source.expected(foreign, if count < 7 { "a row or a board" } else { CELL });
        let is_packed = source.starting_at(foreign).starts_with("-1");
        return if is_packed { error.help("`-1` needs separators around it") } else { error };
    } else if count == 729 || (matches!(parts.len(), 9 | 81) && has_candidates) {
        "this is a pencil-mark grid; expected one digit or blank in each cell".to_owned()
    } else if let Some(found) = delimited(text).map(|fields| fields.len()) {
        format!("{expected}, found {found}: each empty field is a blank, even at the end")
    } else if matches!(count, 9 | 81) {
        "these cells are unevenly spaced; expected one digit or blank in each".to_owned()
    } else {
        format!("{expected}, found {count}")
    };
    source.error(text.trim(), message)
}
