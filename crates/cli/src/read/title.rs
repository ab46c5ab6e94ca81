//! Tells titles from data. Skipping a damaged first row as a title would be a silent misread.

use super::lex::{is_letter, is_number};

/// What is left of 입력 (input) and of 출력 or 정답 (output, answer) from CP949, in lower case.
const LOST_INPUT: &str = "\u{fffd}\u{567}\u{fffd}";
const LOST_OUTPUT: &str = "\u{fffd}\u{fffd}\u{fffd}";

/// Whether a line's words, not all numbers, look like a damaged row of `width` cells.
pub(crate) fn is_damaged_row(words: &[&str], width: usize) -> bool {
    let is_missing_value = |word: &str| {
        let markers = ["", "nan", "na", "n/a", "null", "none", "inf", "-inf"];
        word.starts_with('#') || markers.iter().any(|marker| word.eq_ignore_ascii_case(marker))
    };
    let is_prose = |word: &&str| word.matches(is_letter).count() >= 2 && !is_missing_value(word);
    let is_mostly_digits = |word: &&str| {
        let digits = word.bytes().filter(u8::is_ascii_digit).count();
        2 * digits > word.len()
            || word.starts_with(|first: char| first.is_ascii_digit() && word.len() == 2)
    };
    let numbers = words.iter().filter(|word| is_number(word)).count();
    let has_prose = words.iter().any(is_prose);
    let fits = words.len() == width;
    match numbers {
        0 => {
            fits && words
                .iter()
                .all(|word| !is_date(word) && (is_mostly_digits(word) || is_missing_value(word)))
        }
        _ if !has_prose => fits || numbers + 1 >= width.max(3),
        _ => (fits || numbers >= width) && numbers > words.len() - numbers,
    }
}

/// Whether a word starts the answer that is pasted along with an example.
pub(crate) fn starts_output(text: &str) -> bool {
    let text: String = text.chars().take(24).flat_map(char::to_lowercase).collect();
    let text = text.trim_start_matches(['*', '<', '[', ' ']);
    let text = ["sample ", "example ", "예제 ", "예제"]
        .iter()
        .fold(text, |rest, word| rest.trim_start_matches(word));
    ["output", "expected", "answer", "explanation", "출력", "정답"]
        .iter()
        .any(|keyword| text.starts_with(keyword))
}

/// Whether text below the data is the heading of the answer, with its letters lost.
pub(super) fn starts_lost_output(text: &str) -> bool {
    let text = text[..text.floor_char_boundary(60)].to_lowercase();
    text.trim_start_matches(['*', '<']).starts_with(LOST_OUTPUT) && !text.contains(LOST_INPUT)
}

/// Whether a label announces the input itself, unlike `Example: 1` or `Size: 3 3`.
pub(crate) fn announces_data(label: &str) -> bool {
    let label = label.to_lowercase();
    let name = label.trim_end_matches([':', '=', ' ']).rsplit(' ').next().unwrap_or_default();
    ["input", "입력", LOST_INPUT].iter().any(|word| label.contains(word))
        || (label.ends_with('=') && ["mat", "matrix", "board", "grid", "room"].contains(&name))
}

/// `2026-12-25` or `25/12/2026`, and whatever follows.
pub(crate) fn is_date(text: &str) -> bool {
    let shape: String = text
        .chars()
        .take(10)
        .map(|character| if character.is_ascii_digit() { 'd' } else { character })
        .collect();
    ["dddd-dd-dd", "dddd/dd/dd", "dd/dd/dddd"].contains(&shape.as_str())
}
