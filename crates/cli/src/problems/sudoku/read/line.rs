//! Decides what one line of a Sudoku file is.

use std::ops::Range;

use crate::read::lex::{self, Kind, Token};
use crate::read::{Error, title};

pub(super) enum Line<'a> {
    Blank,
    /// A comment, or part of a frame.
    Ignored,
    /// A comment that holds a whole board.
    CommentedBoard,
    Title,
    /// One or more whole boards, of 81 cells each.
    Boards(Vec<u8>),
    Row(Vec<u8>),
    /// Brackets and cells, from a list that may span lines.
    List(Vec<(Token, &'a str)>),
}

const CELL: &str = "a digit from 1 to 9, or a blank (`.`, `0`, `_` or `*`)";

pub(super) fn classify(line: &str, is_in_list: bool) -> Result<Line<'_>, Error> {
    let trimmed = line.trim_ascii();
    let runs = || line.as_bytes().split(|&byte| !is_cell(byte));
    let boards: Vec<u8> =
        runs().filter(|run| matches!(run.len(), 81 | 162)).flatten().copied().collect();
    let is_numbered = trimmed
        .strip_prefix('#')
        .is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_digit()));
    let is_framed =
        trimmed.starts_with('#') && trimmed.ends_with('#') && !trimmed.contains(lex::is_letter);
    if lex::is_comment(trimmed) && !(is_numbered && runs().any(|run| run.len() > 40)) {
        let cells: Vec<u8> = trimmed.bytes().filter(|&byte| is_cell(byte)).collect();
        return Ok(match cells.len() {
            9 if is_framed => Line::Row(cells),
            _ if boards.is_empty() => Line::Ignored,
            _ => Line::CommentedBoard,
        });
    }
    if !boards.is_empty() {
        // A damaged puzzle must not leave its solution to be judged in its place.
        let first =
            runs().take_while(|run| !matches!(run.len(), 81 | 162)).map(|run| run.len() + 1).sum();
        return match words(&line[..first])
            .into_iter()
            .find(|word| word.len() > 40 && is_damaged(&line[word.clone()]))
        {
            Some(word) => Err(fault(line, word)),
            None => Ok(Line::Boards(boards)),
        };
    }
    let is_stroke = |mark| {
        trimmed.len() > 10
            && trimmed.bytes().all(|byte| byte == mark)
            && !(70..90).contains(&trimmed.len())
    };
    if lex::is_rule(line) || is_stroke(b'*') || is_stroke(b'_') {
        return Ok(Line::Ignored);
    }
    if !is_in_list && let Some(cells) = fields(line) {
        return Ok(if cells.len() == 9 { Line::Row(cells) } else { Line::Boards(cells) });
    }
    if trimmed.is_empty() {
        return Ok(Line::Blank);
    }
    loose(line, is_in_list)
}

/// A line whose cells stand among spaces, bars, quotes or brackets.
fn loose(line: &str, is_in_list: bool) -> Result<Line<'_>, Error> {
    let data = lex::after_label(line).unwrap_or(0)..line.len();
    let tokens: Vec<_> = lex::tokens(line, data.clone())
        .map(|token| (token.clone(), cells_of(&line[token.span])))
        .collect();
    let is_word = |(token, _): &&(Token, &str)| token.kind == Kind::Word;
    let is_cells = |(_, word): &(Token, &str)| word.bytes().all(is_cell);
    let brackets =
        tokens.iter().filter(|(token, _)| matches!(token.kind, Kind::Open | Kind::Close)).count();
    let opens_list = tokens.iter().take_while(|(token, _)| token.kind == Kind::Open).count();
    let are_all_cells = tokens.iter().filter(is_word).all(is_cells);
    if is_in_list
        || opens_list >= 2
        || (opens_list == 1 && are_all_cells)
        || (brackets > 0 && !tokens.iter().any(|token| is_word(&token)))
    {
        return Ok(Line::List(tokens));
    }

    // Words are the stretches of cells. All must be equally long, or they are not single cells.
    let mut groups: Vec<&str> = tokens
        .iter()
        .filter(is_word)
        .flat_map(|(_, word)| word.split([':', '!', '+', '/']))
        .filter(|group| !group.is_empty())
        .collect();
    let is_group = |word: &&str| word.bytes().all(is_cell);
    if groups.len() > 9
        && groups.first() == Some(&"*")
        && groups.last() == Some(&"*")
        && groups.iter().filter(|group| **group != "*").count() == 9
    {
        groups.retain(|word| *word != "*");
    }
    for stretch in groups.split(|word| !is_group(word)) {
        let (cells, is_even) = (
            stretch.concat().into_bytes(),
            stretch.iter().all(|group| group.len() == stretch[0].len()),
        );
        let has_label = stretch.len() > 1
            && stretch.len() + 1 == groups.len()
            && groups[0].len() <= 5
            && !is_group(&groups[0]);
        match cells.len() {
            81 | 162 if is_even => return Ok(Line::Boards(cells)),
            9 if is_even && (stretch.len() == groups.len() || has_label) => {
                return Ok(Line::Row(cells));
            }
            _ => {}
        }
    }

    let is_data = groups.iter().all(is_group) && (data.start == 0 || groups.concat().len() > 6);
    let has_damaged_word =
        || words(line).into_iter().find(|word| word.len() >= 20 && is_damaged(&line[word.clone()]));
    match has_damaged_word() {
        _ if groups.is_empty() => Ok(if data.start > 0 { Line::Title } else { Line::Ignored }),
        Some(word) if groups.len() < 9 => Err(fault(line, word)),
        _ if title::is_date(line.trim_start())
            || title::is_date(line[data.clone()].trim_start()) =>
        {
            Ok(Line::Title)
        }
        _ if is_data || is_damaged(&groups.concat()) => Err(fault(line, data)),
        _ => Ok(Line::Title),
    }
}

pub(super) fn is_cell(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'.' | b'_' | b'*')
}

/// The cells that a word stands for: NumPy writes 5 as `5.`, and code has its own blanks.
fn cells_of(word: &str) -> &str {
    match word.as_bytes() {
        b"" | b"None" | b"null" => ".",
        [b'0'..=b'9', b'.'] => &word[..1],
        _ => word,
    }
}

/// The cells of a CSV line or table row in which blanks are empty, if it has 9 or 81 fields.
fn fields(line: &str) -> Option<Vec<u8>> {
    let inside = line.trim_ascii().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let layouts = [(line, ','), (line, ';'), (line, '\t'), (inside.unwrap_or(line), '|')];
    layouts.into_iter().find_map(|(line, separator)| {
        let cell = |field: &str| match field.trim_matches([' ', '"', '\'']).as_bytes() {
            [] => Some(b'.'),
            [digit @ b'1'..=b'9'] | [digit @ b'1'..=b'9', b'.', b'0'] => Some(*digit),
            _ => None,
        };
        let cells: Vec<u8> = line.split(separator).map(cell).collect::<Option<_>>()?;
        matches!(cells.len(), 9 | 81).then_some(cells)
    })
}

fn words(line: &str) -> Vec<Range<usize>> {
    let mut start = 0;
    let span = |word: &str| {
        start += word.len() + 1;
        start - 1 - word.len()..start - 1
    };
    line.split([' ', '\t', ',', ';', ':', '"', '\'']).map(span).collect()
}

/// Whether text that is not all cells is still too much like cells to be a title.
fn is_damaged(text: &str) -> bool {
    let mut foreign: Vec<u8> = text.bytes().filter(|&byte| !is_cell(byte)).collect();
    let is_mostly_cells = 5 * foreign.len() <= text.len();
    foreign.sort_unstable();
    foreign.dedup();
    // Letters that were lost in decoding all look alike, so they would pass for one odd blank.
    let has_digit = text.contains(|character: char| character.is_ascii_digit())
        && !text.contains("\u{fffd}\u{fffd}");
    match text.len() {
        ..7 => false,
        7..20 => (foreign.len() <= 1 && has_digit) || is_hexadoku(text),
        _ => is_mostly_cells || (foreign.len() <= 3 && has_digit) || is_hexadoku(text),
    }
}

fn is_hexadoku(text: &str) -> bool {
    let is_large_cell =
        |byte: u8| is_cell(byte) || b"-ABCDEFG".contains(&byte.to_ascii_uppercase());
    matches!(text.len(), 16 | 256) && text.bytes().all(is_large_cell)
}

/// Says why `line[span]` is neither a row nor a board.
pub(super) fn fault(line: &str, span: Range<usize>) -> Error {
    let tokens = lex::tokens(line, span.clone()).filter(|token| token.kind == Kind::Word);
    let words: Vec<_> =
        tokens.map(|token| (token.span.start, cells_of(&line[token.span]))).collect();
    let joined: String = words.iter().map(|&(_, word)| word).collect();
    let has_candidates = |&(_, word): &(usize, &str)| {
        word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_digit())
    };
    let foreign = words.iter().find_map(|&(start, word)| {
        let (offset, found) = word
            .char_indices()
            .find(|&(_, character)| !character.is_ascii() || !is_cell(character as u8))?;
        Some(start + offset..start + offset + found.len_utf8())
    });
    let message = if joined.len() == 729
        || (matches!(words.len(), 9 | 81) && words.iter().any(has_candidates))
    {
        "this is a pencil-mark grid; expected one digit or blank in each cell".to_owned()
    } else if is_hexadoku(&joined) || matches!(words.len(), 16 | 256) {
        "this looks like a 16x16 Sudoku, which is not supported; expected a 9x9 board".to_owned()
    } else if let Some(foreign) = foreign {
        return Error::expected(line, foreign, CELL);
    } else if let Some(separator) =
        [',', ';'].into_iter().find(|&separator| line.contains(&format!("{separator}{separator}")))
    {
        let fields = line[span.clone()].split(separator).count();
        format!(
            "expected 9 cells for a row or 81 for a board, found {fields}: each empty field is \
             a blank, even at the end"
        )
    } else if matches!(joined.len(), 9 | 81) {
        "these cells are unevenly spaced; expected one digit or blank in each".to_owned()
    } else {
        format!("expected 9 cells for a row or 81 for a board, found {}", joined.len())
    };
    Error::at(line, span, message)
}
