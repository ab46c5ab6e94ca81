//! What a line looks like, whatever has been read before it.

use crate::read::heading::{self, Heading};
use crate::read::lex::{self, Kind};

/// The lines from `at` on that say something.
pub(super) fn below(text: &str, at: usize) -> impl Iterator<Item = &str> {
    let is_filler =
        |line: &str| line.trim_ascii().is_empty() || lex::is_rule(line) || lex::is_comment(line);
    text[at..].lines().take(100).filter(move |line| !is_filler(line))
}

/// How many cells a line has after its label, if it is data.
pub(super) fn cells(line: &str, label: usize) -> Option<usize> {
    let (mut count, mut leading, mut brackets) = (0, 0, 0);
    for token in lex::tokens(line, label..line.len()) {
        match token.kind {
            Kind::Open | Kind::Close => {
                leading += usize::from(token.kind == Kind::Open && count == 0);
                brackets += 1;
            }
            Kind::Separator(_) => {}
            _ if lex::is_cell(&line[token.span.clone()]) => count += 1,
            // The builder reports damage in what is surely a list, and takes an answer.
            _ if leading >= 2 || (leading == 1 && line[..label].ends_with('=')) => break,
            _ if count > 0
                && matches!(
                    heading::heading(&line[token.span.start..]),
                    Some(Heading::Answer(_))
                ) =>
            {
                break;
            }
            _ => return None,
        }
    }
    (count + brackets > 0).then_some(count)
}

/// A heading with more numbers than its own may be a damaged row.
pub(super) fn is_numbered_once(line: &str) -> bool {
    let numbers = lex::words(line).filter(|word| lex::is_number(word)).take(2).count();
    numbers == 0
        || (numbers == 1 && !line.trim_end_matches([',', ';', '\t']).contains([',', ';', '\t']))
}

/// Whether `2.` or `(2)` numbers the case in the lines `below`, and is no row of one cell.
pub(super) fn is_ordinal<'a>(line: &str, below: impl Iterator<Item = &'a str>) -> bool {
    let bracketed = || line.strip_prefix('(')?.strip_suffix(')');
    let is_case = |line: &str| line.contains("[[") || cells(line, 0).is_some_and(|width| width > 1);
    line.strip_suffix('.').or_else(bracketed).is_some_and(lex::is_digits)
        && below.take(3).take_while(|line| !line.contains(['.', '('])).any(is_case)
}

/// Whether an answer's value could not be a row of a grid: one number, or a flat list.
pub(super) fn is_plain_answer(value: &str) -> bool {
    lex::is_digits(value)
        || (value.starts_with('[') && value.ends_with(']') && !value[1..].contains('['))
}

pub(super) fn is_fence(line: &str) -> bool {
    line.strip_prefix("```").is_some_and(|language| {
        !language.contains([' ', '[', '{', '`']) && !lex::is_number(language)
    })
}

/// The answer that a garbled heading would give, unless it is a row or a grid follows it.
/// `labelled` is what follows its label, and `widths` are those of the lines below it.
pub(super) fn garbled_answer<'a>(
    line: &'a str,
    labelled: Option<&'a str>,
    widths: impl Iterator<Item = usize>,
) -> Option<&'a str> {
    let rows: Vec<_> = widths.take_while(|&width| width > 0).take(4).collect();
    let is_digit = |character: char| character.is_ascii_digit();
    let numbers = lex::words(line).filter(|word| word.contains(is_digit)).count();
    let last = line.split_once(' ').map(|(_, rest)| rest).filter(|rest| lex::is_digits(rest));
    let value = labelled.or(last.filter(|_| rows.is_empty())).unwrap_or_default();
    let is_data = match cells(value, 0) {
        Some(count) => value.starts_with("[[") || (count > 1 && rows.first() == Some(&count)),
        None => numbers > 1 || (rows.len() > 1 && rows.iter().any(|&width| width > 1)),
    };
    let starts_as_data = line.starts_with(is_digit) || line.starts_with(['[', '{', '-', '#', '/']);
    let has_value = !value.is_empty() || !rows.is_empty();
    (has_value && !is_data && !starts_as_data).then_some(value)
}
