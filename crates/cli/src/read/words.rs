//! Splits a line into words or delimited fields, and says what a word is.

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

/// What stands between the sides in `2x3`.
pub(crate) const TIMES: [char; 4] = ['x', 'X', '×', '*'];

/// The words of a line, whatever separates them, without their quotes.
pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_separator = |character| matches!(character, ' ' | '\t' | '\n' | ',' | ';' | '|');
    line.split(is_separator).filter(|word| !word.is_empty()).map(unquoted)
}

/// What separates a line's fields, unless only spaces do.
pub(crate) fn delimiter(line: &str) -> Option<char> {
    let unquoted = || line.split('"').step_by(2);
    let mut delimiters = ['|', ';', ',', '\t'].into_iter();
    delimiters.find(|&delimiter| unquoted().any(|part| part.contains(delimiter)))
}

/// The fields of one CSV record, without their quotes and the spaces around them.
pub(crate) fn fields(line: &str, delimiter: char) -> Box<dyn Iterator<Item = &str> + '_> {
    if !line.contains('"') {
        return Box::new(line.split(delimiter).map(unquoted));
    }
    let mut reader =
        ReaderBuilder::new().delimiter(delimiter as u8).terminator(Terminator::Any(0)).build();
    let (mut rest, mut copy) = (Some(line), vec![0; line.len() + 1]);
    // Only the length of each field is taken, so that it stays a slice of the input.
    Box::new(std::iter::from_fn(move || {
        let text = rest.take()?;
        let (result, length, _) = reader.read_field(text.as_bytes(), &mut copy);
        if length == 0 || !matches!(result, ReadFieldResult::Field { .. }) {
            return Some(unquoted(text));
        }
        rest = Some(&text[length..]);
        Some(unquoted(&text[..length - 1]))
    }))
}

pub(crate) fn unquoted(word: &str) -> &str {
    word.trim_matches(|character| matches!(character, '"' | '\'' | '`' | ' ' | '\t' | '\n'))
}

/// Whether a line has nothing but separators, as an empty row of a spreadsheet does.
pub(crate) fn is_blank(line: &str) -> bool {
    words(line).all(str::is_empty)
}

/// Whether a word is a decimal number: `-3`, `2.50`, `1.`, `1e-3`.
pub(crate) fn is_number(word: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_digit() || b"+-.eE".contains(&byte);
    is_digits(word.strip_prefix('-').unwrap_or(word))
        || (word.bytes().all(is_plain) && word.parse::<f64>().is_ok())
}

/// Spreadsheets and NumPy write whole numbers as `1.0`, `1.` or `1.0e+00`.
#[inline]
pub(crate) fn integer(word: &str) -> Option<i64> {
    if let [digit @ b'0'..=b'9'] = word.as_bytes() {
        return Some((digit - b'0').into());
    }
    let whole =
        || word.parse::<f64>().ok().filter(|value| value.fract() == 0.0).map(|value| value as i64);
    word.parse().ok().or_else(whole)
}

pub(crate) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Letters in an older encoding such as CP949 are read as U+FFFD.
pub(crate) fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == '\u{fffd}'
}

/// Whether a word is what programs and people put where a value is missing.
pub(crate) fn is_placeholder(word: &str) -> bool {
    is_among(word, "n/a #n/a na nan inf -inf null none nil undefined tbd todo missing error 없음")
        || (word.starts_with('#') && word.ends_with(['!', '?']))
        || (word.len() > 1 && word.bytes().all(|byte| byte == b'#'))
}

/// Whether a text starts with `2026-12-25` or `25/12/2026`.
pub(crate) fn is_date(text: &str) -> bool {
    let shape =
        || text.bytes().take(10).map(|byte| if byte.is_ascii_digit() { b'0' } else { byte });
    ["0000-00-00", "0000/00/00", "00/00/0000"].iter().any(|date| shape().eq(date.bytes()))
        && !text[10..].starts_with(|next: char| next.is_ascii_digit() || next == '-')
}

/// The sides in a size such as `2x3`, alone or beside one word.
pub(crate) fn sides(line: &str) -> Option<[usize; 2]> {
    let (before, after) = line.match_indices(TIMES).find_map(|(at, sign)| {
        let before = line[..at].trim_end();
        before
            .ends_with(|last: char| last.is_ascii_digit())
            .then(|| (before, &line[at + sign.len()..]))
    })?;
    let is_other = |character: char| !character.is_ascii_digit();
    let height = before.rsplit(is_other).next()?.parse().ok()?;
    let width = after.trim_start().split(is_other).next()?.parse().ok()?;
    let others = words(before).chain(words(after)).filter(|word| word.contains(is_letter));
    (others.count() < 2).then_some([height, width])
}

/// Whether a word is one of some words with spaces between them, in any letter case.
pub(crate) fn is_among(word: &str, known: &str) -> bool {
    known.split(' ').any(|known| word.eq_ignore_ascii_case(known))
}

/// Whether a text is a comment. A spreadsheet's `####` or `#N/A` is a broken cell, and `#` at both
/// ends is a frame or a wall.
pub(crate) fn is_comment(text: &str) -> bool {
    let Some(after) = text.strip_prefix('#') else { return text.starts_with("//") };
    let inside = after.trim_start_matches('#');
    let first = words(text).next().unwrap_or_default();
    let is_cell =
        inside.starts_with([',', ';']) || (!first.ends_with('#') && is_placeholder(first));
    !is_cell && (inside.contains(is_letter) || !(after.starts_with('#') || after.ends_with('#')))
}

/// A line without the comment at its end.
pub(crate) fn without_comment(line: &str) -> &str {
    let mut marks = memchr::memchr2_iter(b'#', b'/', line.as_bytes()).take(16);
    let comment = marks.find(|&at| {
        let (before, rest) = line.split_at(at);
        before.ends_with([' ', '\t']) && is_comment(rest) && rest.contains(is_letter)
    });
    comment.map_or(line, |at| line[..at].trim_end())
}

/// Whether a line only frames the data or rules it off: `+---+---+`, `|:--|`, `*****`.
/// `-- --` is a row of missing values.
pub(crate) fn is_frame(line: &str) -> bool {
    let strokes =
        ["---", "===", "~~~", "-+", "-|", "-:", ":-", "- + -", "- - - |", "- - - - - - - - - -"];
    // A run as long as a Sudoku row or board may be one of blanks.
    let is_run = |mark| {
        line.bytes().all(|byte| byte == mark) && !matches!(line.len(), 0..=2 | 7..=10 | 70..=90)
    };
    let is_drawn = line.bytes().all(|byte| b"-=+|!:*~#.'/\\^ o".contains(&byte));
    (is_drawn && strokes.iter().any(|stroke| line.contains(stroke)))
        || (is_run(b'*') || is_run(b'_'))
        || (is_run(b'#') && line.len() > 16)
}

pub(crate) fn is_fence(line: &str) -> bool {
    let language = line.strip_prefix("```").or(line.strip_prefix("~~~"));
    language.is_some_and(|name| name.len() < 16 && !name.contains(['[', '{', ' ', ',']))
}
