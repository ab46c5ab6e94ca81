//! Decides what one line of a Sudoku file is.

use std::ops::Range;

use super::boards;
use crate::read::Error;
use crate::read::lex::{self, Kind};
use crate::read::lists::Lists;

pub(super) enum Line {
    Blank,
    /// A comment, or part of a frame.
    Ignored,
    /// A comment that holds a whole board.
    CommentedBoard,
    Title,
    /// Where its boards stand, each as 81 cells in a row.
    Boards(Vec<Range<usize>>),
    /// The cells of a board and perhaps its solution, from among separators.
    Spaced(Vec<u8>),
    Row(Vec<u8>),
    /// Part of a list that may span lines, after a label of this length.
    List(usize),
}

const CELL: &str = "a digit from 1 to 9, or a blank (`.`, `0`, `_`, `*` or `-1`)";

pub(super) fn classify(line: &str, lists: &Lists) -> Result<Line, Error> {
    let (trimmed, boards) = (line.trim_ascii(), boards::find(line));
    let runs = || line.as_bytes().split(|&byte| !is_cell(byte));
    let is_numbered = trimmed
        .strip_prefix('#')
        .is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_digit()));
    let is_framed =
        || trimmed.starts_with('#') && trimmed.ends_with('#') && !trimmed.contains(lex::is_letter);
    if lex::is_comment(trimmed) && !(is_numbered && runs().any(|run| run.len() > 40)) {
        let cells: Vec<u8> = trimmed.bytes().filter(|&byte| is_cell(byte)).collect();
        return Ok(match cells.len() {
            9 if is_framed() => Line::Row(cells),
            _ if boards.is_empty() => Line::Ignored,
            _ => Line::CommentedBoard,
        });
    }
    if !boards.is_empty() {
        return Ok(Line::Boards(boards));
    }
    let is_stroke = |mark| {
        trimmed.len() > 10
            && trimmed.bytes().all(|byte| byte == mark)
            && !(70..90).contains(&trimmed.len())
    };
    if lex::is_rule(line) || is_stroke(b'*') || is_stroke(b'_') {
        return Ok(Line::Ignored);
    }
    if !lists.is_open()
        && let Some(cells) = fields(line)
    {
        return Ok(if cells.len() == 9 { Line::Row(cells) } else { Line::Spaced(cells) });
    }
    if trimmed
        .strip_suffix(['.', ')', ':'])
        .is_some_and(|number| number.len() < 4 && lex::is_digits(number))
        && !lists.is_open()
    {
        return Ok(Line::Title);
    }
    if trimmed.is_empty() {
        return Ok(Line::Blank);
    }
    if lists.is_object(line) { Ok(Line::List(0)) } else { loose(line, lists.is_open()) }
}

/// A line whose cells stand among spaces, bars, quotes or brackets.
fn loose(line: &str, is_in_list: bool) -> Result<Line, Error> {
    let data = lex::label(line)..line.len();
    if is_in_list {
        return Ok(Line::List(data.start));
    }
    let (mut found, mut leading, mut has_brackets) = (Vec::new(), 0, false);
    for token in lex::tokens(line, data.clone()) {
        leading += usize::from(token.kind == Kind::Open && found.is_empty());
        match token.kind {
            Kind::Word | Kind::Key => found.push(cells_of(&line[token.span])),
            Kind::Open | Kind::Close => has_brackets = true,
            Kind::Separator(_) => {}
        }
    }
    let is_group = |word: &&str| word.bytes().all(is_cell);
    if leading >= 2
        || (leading == 1 && found.iter().all(is_group))
        || (has_brackets && found.is_empty())
    {
        return Ok(Line::List(data.start));
    }

    // Words are the stretches of cells. All must be equally long, or they are not single cells.
    let groups = found.iter().flat_map(|word| word.split([':', '!', '+', '/']));
    let mut groups: Vec<&str> = groups.filter(|group| !group.is_empty()).collect();
    if groups.len() > 9
        && groups.first() == Some(&"*")
        && groups.last() == Some(&"*")
        && groups.iter().filter(|group| **group != "*").count() == 9
    {
        groups.retain(|word| *word != "*");
    }
    for stretch in groups.split(|word| !is_group(word)) {
        let is_even = stretch.iter().all(|group| group.len() == stretch[0].len());
        let cells = || stretch.concat().into_bytes();
        let has_label = stretch.len() > 1
            && stretch.len() + 1 == groups.len()
            && groups[0].len() <= 5
            && !is_group(&groups[0]);
        match stretch.iter().map(|group| group.len()).sum() {
            81 | 162 if is_even => return Ok(Line::Spaced(cells())),
            9 if is_even && (stretch.len() == groups.len() || has_label) => {
                return Ok(Line::Row(cells()));
            }
            _ => {}
        }
    }

    let is_data = groups.iter().all(is_group) && (data.start == 0 || groups.concat().len() > 6);
    let is_broken = |word: &str| {
        boards::is_rounded(word)
            || (word.len() > 81
                && lex::is_garbled(word)
                && word.bytes().filter(u8::is_ascii_digit).count() > 16)
            || (word.len() >= 20 && is_damaged(word))
    };
    match words(line).find(|word| is_broken(&line[word.clone()])) {
        _ if groups.is_empty() => Ok(if data.start > 0 { Line::Title } else { Line::Ignored }),
        Some(word) if groups.len() < 9 => Err(fault(line, word)),
        _ if lex::is_date(line.trim_start()) || lex::is_date(line[data.clone()].trim_start()) => {
            Ok(Line::Title)
        }
        _ if is_data || is_damaged(&groups.concat()) => Err(fault(line, data)),
        _ => Ok(Line::Title),
    }
}

pub(super) fn is_cell(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'.' | b'_' | b'*')
}

/// The cells that a word stands for: NumPy writes 5 as `5.` or `5.00e+00`, and code has its own blanks.
pub(super) fn cells_of(word: &str) -> &str {
    match word.as_bytes() {
        b"" | b"None" | b"null" | b"-1" | b"-1." | b"-1.0" => ".",
        [b'0'..=b'9', b'.'] | [b'0'..=b'9', b'.', b'0'] => &word[..1],
        [b'0'..=b'9', b'.', zeros @ .., b'e', b'+', b'0', b'0']
            if zeros.iter().all(|&zero| zero == b'0') =>
        {
            &word[..1]
        }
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

pub(super) fn words(line: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let span = move |word: &str| {
        start += word.len() + 1;
        start - 1 - word.len()..start - 1
    };
    line.split([' ', '\t', ',', ';', ':', '"', '\'']).map(span)
}

/// Whether text that is not all cells is still too much like cells to be a title.
pub(super) fn is_damaged(text: &str) -> bool {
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
    if boards::is_rounded(&line[span.clone()]) {
        return Error::expected(line, span, "a board")
            .help("a spreadsheet has rounded it as a number; save the column as text");
    }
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
        let is_packed = line[foreign.start..].starts_with("-1");
        let error = Error::expected(line, foreign, CELL);
        return if is_packed { error.help("`-1` needs separators around it") } else { error };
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
