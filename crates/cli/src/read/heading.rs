//! The words with which people announce a case, its answer, or remarks on it.

use super::error::clipped;
use super::lex::{is_digits, is_letter, is_number, words};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Heading<'a> {
    /// `Example 2`, `Input:` or `예제 입력 1`.
    Case,
    /// `Output: 57`, with its value. That is empty if it stands on the next line.
    Answer(&'a str),
    /// `Explanation`. What follows is prose.
    Remarks,
}

const INPUTS: [&str; 2] = ["input", "입력"];
const GRIDS: [&str; 5] = ["mat", "matrix", "board", "grid", "room"];
const CASES: [&str; 12] = [
    "case",
    "example",
    "sample",
    "test",
    "testcase",
    "tc",
    "puzzle",
    "예제",
    "예시",
    "테스트",
    "케이스",
    "반례",
];
const QUALIFIERS: [&str; 13] = [
    "sample", "example", "the", "your", "my", "correct", "actual", "use", "예제", "예시", "예상",
    "기대", "실제",
];
const OUTPUTS: [&str; 2] = ["output", "출력"];
const ANSWERS: [&str; 7] = ["expected", "answer", "ans", "정답은", "정답", "답은", "답"];
const REMARKS: [&str; 6] = ["explanation", "constraints", "stdout", "hint", "설명", "힌트"];

pub(crate) fn heading(line: &str) -> Option<Heading<'_>> {
    let number = line.strip_prefix('#').or(line.strip_suffix([')', ':']));
    if number.is_some_and(is_digits) {
        return Some(Heading::Case);
    }
    let line =
        line.trim_start_matches(['*', '<', '>', '[', '#', '/', '-', '=', '`', '"', ' ', '\t']);
    if !line.starts_with(is_letter) {
        return None;
    }
    let name = clipped(line, 60).split([':', '=', '[']).next().unwrap_or_default();
    let bare = after(line, &QUALIFIERS).map_or(line, |rest| rest.trim_start_matches([' ', '_']));
    // Any words may qualify a label, as in `wrong output: 3`.
    let last = name
        .trim_end()
        .rfind(' ')
        .filter(|_| line[name.len()..].starts_with([':', '=']) && names(name).count() <= 3);
    let last = last
        .map(|at| &line[at + 1..])
        .filter(|last| after(last, &OUTPUTS).or(after(last, &ANSWERS)).is_some());
    let bare = last.unwrap_or(bare);
    let is_input = names(name).any(|word| is_among(word, &INPUTS)) || name.contains(INPUTS[1]);
    let has_number = name.contains(|character: char| character.is_ascii_digit());
    let is_noun = |word: &str| is_among(word, &CASES) || is_among(word, &GRIDS);
    let is_filler = |word: &str| is_noun(word) || is_among(word, &QUALIFIERS) || word.len() == 1;

    if let Some(rest) = after(bare, &OUTPUTS) {
        Some(Heading::Answer(value(rest, true)))
    } else if let Some(rest) = after(bare, &ANSWERS) {
        let output = after(rest.trim_start_matches([' ', '_']), &OUTPUTS);
        Some(Heading::Answer(value(output.unwrap_or(rest), output.is_some() || bare != line)))
    } else if after(bare, &REMARKS).is_some() {
        Some(Heading::Remarks)
    } else {
        let is_case =
            is_input || (names(name).any(is_noun) && (has_number || names(name).all(is_filler)));
        (is_case && names(name).count() <= 4).then_some(Heading::Case)
    }
}

/// The answer in `-> 57`.
pub(crate) fn after_arrow(text: &str) -> Option<&str> {
    ["->", "=>", "→"].iter().find_map(|arrow| text.strip_prefix(arrow)).map(str::trim)
}

/// Whether a label announces the input itself, unlike `Example: 1`.
pub(crate) fn announces_data(label: &str) -> bool {
    let name = label.trim_end_matches([':', '=', ' ']).rsplit(' ').next().unwrap_or_default();
    let label = label.to_ascii_lowercase();
    INPUTS.iter().any(|word| label.contains(word))
        || (label.ends_with('=') && is_among(name, &GRIDS))
}

/// Whether a key's value must be a grid.
pub(crate) fn names_grid(key: &str) -> bool {
    is_among(key, &GRIDS) || key == "puzzle"
}

/// Whether a label and its numbers tell of the data, as `Size: 3 3` and `n = 3` do.
pub(crate) fn describes_data(label: &str, numbers: usize) -> bool {
    let sizes = [
        "size",
        "shape",
        "dim",
        "dims",
        "dimensions",
        "rows",
        "cols",
        "columns",
        "index",
        "tags",
        "크기",
    ];
    let is_count = |word: &str| is_among(word, &["n", "m", "t"]) || is_among(word, &CASES);
    numbers <= 2
        && names(label).any(|word| is_among(word, &sizes) || (numbers == 1 && is_count(word)))
}

/// Whether a label may give the number of rows.
pub(crate) fn names_height(label: &str) -> bool {
    names(label).next().is_some_and(|word| is_among(word, &["n", "m", "rows", "size", "크기"]))
}

/// The answer in what follows its keyword. In `Output 2`, the number only counts the examples.
fn value(rest: &str, may_be_numbered: bool) -> &str {
    let head = clipped(rest, 40).split('[').next().unwrap_or_default();
    let value = head.find([':', '=']).map(|at| &rest[at + 1..]);
    let is_decoration = |word: &str| is_among(word, &["copy", "복사"]);
    let numbers = words(rest).filter(|word| is_number(word)).take(2).count();
    let is_title =
        head == rest && names(rest).all(is_decoration) && numbers <= may_be_numbered.into();
    let value = value.unwrap_or(if is_title { "" } else { rest });
    value.trim_matches(['*', '`', '>', ' ', '\t'])
}

/// What follows a leading keyword. Korean needs no space after one.
fn after<'a>(text: &'a str, keywords: &[&str]) -> Option<&'a str> {
    keywords.iter().find_map(|keyword| {
        let (start, rest) = text.split_at_checked(keyword.len())?;
        let is_found = start.eq_ignore_ascii_case(keyword);
        let rest = if is_found { rest.strip_prefix('s').unwrap_or(rest) } else { return None };
        (!rest.starts_with(|next: char| next.is_ascii_alphabetic())).then_some(rest)
    })
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_letter(character)).filter(|word| !word.is_empty())
}

fn is_among(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| word.eq_ignore_ascii_case(known))
}
