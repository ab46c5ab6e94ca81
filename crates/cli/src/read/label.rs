//! The words with which people announce a case, its answer, or remarks on it.

use super::error::clipped;
use super::words::{is_among, is_digits, is_letter, is_number, words};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Label<'a> {
    pub(crate) name: &'a str,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// `Example 2`, `Input:` or `예제 입력 1`.
    Case,
    /// `Output:` or `정답`.
    Answer,
    Solution,
    /// `Explanation`. What follows is prose.
    Remarks,
    /// `Size:` or `N =`.
    Size,
    /// `row 2:`.
    Row,
    /// `2)`, which may count cases or rows.
    Number,
    Other,
}

const INPUTS: &str = "input inputs 입력";
const GRIDS: &str = "mat matrix board grid room puzzle quiz question table";
const PLURALS: &str = "matrices boards grids puzzles quizzes questions";
const CASES: &str = "case example sample test testcase tc sheet 예제 예시 테스트 케이스 반례";
const QUALIFIERS: &str =
    "sample example the your my correct actual use copy 예제 예시 예상 기대 실제 복사";
const ANSWERS: &str = "output outputs expected answer answers ans result 출력 정답 정답은 답 답은";
const SOLUTIONS: &str = "solution solutions solved sol 해답";
const REMARKS: &str = "explanation constraints stdout hint 설명 힌트";
const SIZES: &str = "size shape dim dims dimensions rows cols columns height width 크기";

impl Label<'_> {
    /// What the labels of a series have in common, as `Case 2` and `Case 3` or `A` and `B` do.
    pub(crate) fn series(&self) -> Option<String> {
        let first = names(self.name).next().unwrap_or_default();
        let is_known = [INPUTS, GRIDS, CASES].iter().any(|known| is_among(first, known));
        let rest = || self.name.replace(|next: char| next.is_ascii_digit() || next == ' ', "");
        match self.kind {
            Kind::Number => Some(rest()),
            Kind::Case if is_known && self.is_numbered() => Some(rest().to_lowercase()),
            Kind::Other if self.name.trim().len() == 1 => Some(String::new()),
            _ => None,
        }
    }

    pub(crate) fn is_numbered(&self) -> bool {
        self.name.contains(|character: char| character.is_ascii_digit())
    }
}

/// The label that starts a line, and what follows it. A heading is a label with nothing after it.
pub(crate) fn split(line: &str) -> Option<(Label<'_>, &str)> {
    let (label, value) = numbered(line).or_else(|| assigned(line)).or_else(|| heading(line))?;
    Some((label, value.trim_start_matches(' ')))
}

/// What a label, a column name or a JSON key announces.
pub(crate) fn kind(name: &str) -> Kind {
    let has = |known| names(name).any(|word| is_among(word, known));
    let is_known = |word: &str| {
        word.len() == 1 || [GRIDS, CASES, QUALIFIERS].iter().any(|known| is_among(word, known))
    };
    let subject = names(name).find(|word| !is_among(word, QUALIFIERS)).unwrap_or_default();
    let is_numbered = name.contains(|character: char| character.is_ascii_digit());
    match names(name).count() {
        5.. => Kind::Other,
        _ if is_among(subject, REMARKS) => Kind::Remarks,
        _ if has(SIZES) => Kind::Size,
        _ if has(INPUTS) => Kind::Case,
        _ if has(SOLUTIONS) => Kind::Solution,
        _ if has(ANSWERS) => Kind::Answer,
        1 if is_among(name.trim(), "n m t") => Kind::Size,
        1 if is_among(subject, "r row 행") => Kind::Row,
        _ if (has(GRIDS) || has(CASES)) && (is_numbered || names(name).all(is_known)) => Kind::Case,
        _ => Kind::Other,
    }
}

/// Whether a column or a JSON member is named as the one that holds the case.
pub(crate) fn names_case(name: &str) -> bool {
    [INPUTS, GRIDS, PLURALS].iter().any(|known| is_among(name, known))
}

/// `2)`, `(2)`, `2:`, and `#2` or `2.` where they cannot be a comment or a cell.
fn numbered(line: &str) -> Option<(Label<'_>, &str)> {
    let (name, value) = line.split_at(clipped(line, 12).find([' ', '\t']).unwrap_or(line.len()));
    let value = value.trim_start();
    let is_whole_case = value.is_empty()
        || value.starts_with(['[', '{'])
        || words(value).next().is_some_and(|first| first.len() > 40);
    let number = match name.strip_suffix([')', ':']) {
        Some(number) => number.strip_prefix(['(', '#']).unwrap_or(number),
        None => name.strip_suffix('.').or(name.strip_prefix('#')).filter(|_| is_whole_case)?,
    };
    (number.len() < 7 && is_digits(number)).then_some((Label { name, kind: Kind::Number }, value))
}

/// `name: value` or `name = value`.
fn assigned(line: &str) -> Option<(Label<'_>, &str)> {
    let at = clipped(line, 200).find([':', '='])?;
    let (name, value) = (&line[..at], &line[at + 1..]);
    let is_operator = value.starts_with([':', '=', '/']) || name.ends_with(['<', '>', '!']);
    let is_name = name.contains(is_letter)
        && !name.contains([',', ';', '\t', '|', '"', '\'', '{'])
        && !name.contains("[[")
        && !name.starts_with('[')
        && has_no_data(name);
    // Markdown's `**Input:**`.
    let value = value.strip_prefix("**").filter(|_| name.contains("**")).unwrap_or(value);
    // `M = 1 2 3` names a matrix.
    let numbers = words(value).filter(|word| is_number(word)).take(3).count();
    let is_grid =
        value.contains("[[") || (!value.contains('=') && numbers > name.trim().len().min(2));
    let kind =
        Some(kind(name)).filter(|&kind| kind != Kind::Size || !is_grid).unwrap_or(Kind::Other);
    (is_name && !is_operator).then_some((Label { name, kind }, value))
}

/// A known heading without a colon, such as `## Example 2`, or `Output 57` with its value.
fn heading(line: &str) -> Option<(Label<'_>, &str)> {
    let is_decoration = |character| "#/*<>-=`\" ".contains(character);
    let text = line.trim_matches(is_decoration).trim_end_matches([',', ';', '\t']);
    let text = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    let head = clipped(text, 60);
    let end = head.find(|character| !is_letter(character) && character != ' ');
    let (name, value) = text.split_at(end.unwrap_or(head.len()));
    let is_keyword = |word| is_among(word, ANSWERS) || is_among(word, QUALIFIERS);
    let has_columns = value.starts_with([',', ';', '\t']);
    if kind(name) == Kind::Answer && names(name).all(is_keyword) && !has_columns {
        return Some((Label { name, kind: Kind::Answer }, value));
    }
    let label = Label { name: text, kind: kind(head) };
    let is_alone = matches!(label.kind, Kind::Remarks | Kind::Solution) && names(head).count() == 1;
    let is_plain =
        head == text && !text.contains([',', ';', '\t', '|', '[', '{']) && has_no_data(text);
    (is_plain && (label.kind == Kind::Case || is_alone)).then_some((label, &line[line.len()..]))
}

/// A name may have one number, after its first word.
fn has_no_data(name: &str) -> bool {
    let cells = |word: &str| word.bytes().filter(|byte| b"0123456789._".contains(byte)).count();
    words(name).filter(|word| cells(word) == word.len() || is_number(word)).count() <= 1
        && words(name).all(|word| cells(word) < 9)
        && !words(name).next().is_some_and(is_digits)
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_letter(character)).filter(|word| !word.is_empty())
}
