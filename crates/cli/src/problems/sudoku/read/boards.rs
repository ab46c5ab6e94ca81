//! Lines that hold whole boards: alone, among other fields, or many in a JSON array.

use std::ops::Range;

use super::line::{fault, is_cell, is_damaged, words};
use crate::read::{Error, lex};

/// The stretches of cells that are one board long, or two.
pub(super) fn find(line: &str) -> Vec<Range<usize>> {
    let mut start = 0;
    let runs = line.as_bytes().split(|&byte| !is_cell(byte)).map(|run| {
        start += run.len() + 1;
        start - 1 - run.len()..start - 1
    });
    runs.filter(|run| matches!(run.len(), 81 | 162)).collect()
}

/// Where a case starts in its line, and its cells. It may have more boards, such as its solution.
pub(super) type Case = (usize, Vec<u8>);

pub(super) fn cases(line: &str, boards: &[Range<usize>]) -> Result<Vec<Case>, Error> {
    let (before, after) = (&line[..boards[0].start], &line[boards[boards.len() - 1].end..]);
    let quotes = ['"', '\'', ' '];
    let is_enclosed = before.trim_end_matches(quotes).ends_with(['[', '{'])
        || after.trim_start_matches(quotes).starts_with([']', '}']);
    let is_item = |gap: &str| gap.len() > 1 && gap.trim_matches(quotes) == ",";
    let gaps = || boards.windows(2).map(|pair| &line[pair[0].end..pair[1].start]);
    let ends_record = |gap: &str| ["}", "],", "),"].iter().any(|end| gap.contains(end));
    let is_array = (is_enclosed && !line.contains(':'))
        || ((is_enclosed || boards.len() > 2) && gaps().any(is_item) && !gaps().any(ends_record));

    // A damaged puzzle must not leave its solution, or the next puzzle, to be judged in its place.
    let checked = if is_array || line.contains('{') { line } else { before };
    let is_broken = |word: &Range<usize>| {
        let word = &line[word.clone()];
        is_rounded(word) || (word.len() > 40 && is_damaged(word) && find(word).is_empty())
    };
    if let Some(word) = words(checked).find(is_broken) {
        return Err(fault(line, word));
    }
    let mut cases: Vec<Case> = Vec::new();
    for (gap, board) in [""].into_iter().chain(gaps()).zip(boards) {
        let cells = line[board.clone()].bytes();
        let starts_case = is_array || ends_record(gap);
        match cases.last_mut().filter(|_| !starts_case) {
            Some((_, case)) => case.extend(cells),
            None => cases.push((board.start, cells.collect())),
        }
    }
    Ok(cases)
}

/// Whether a word is a board that a spreadsheet has taken for a number: `5.3007E+80`.
pub(super) fn is_rounded(word: &str) -> bool {
    lex::is_number(word)
        && word.contains(['e', 'E'])
        && word.parse().is_ok_and(|value: f64| (1e50..1e81).contains(&value))
}
