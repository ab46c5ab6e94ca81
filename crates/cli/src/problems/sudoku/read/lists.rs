//! Boards in lists and JSON objects.

use super::cells::{self, fault};
use super::output::{HAS_SOLUTION, Output, Record};
use crate::read::json::{Item, Walk};
use crate::read::words::{unquoted, words};
use crate::read::{Error, Source, lists};

/// Reads a board, an object, or a list of either.
pub(super) fn read<'a>(
    source: &Source<'a>,
    value: &'a str,
    output: &mut Output,
) -> Result<(), Error> {
    let mut items = Vec::new();
    Walk { source, is_case }.items(value, &mut items)?;
    for item in items {
        match item {
            Item::Case(case) => {
                output.record(source, case, Record::InOrder(vec![&board(source, case)?]))?;
            }
            Item::Solution(solved, _) if output.second => {
                output.second = false;
                read(source, solved, output)?;
                output.second = true;
            }
            Item::Solution(_, Some(case)) => {
                output.notes.push_once(HAS_SOLUTION);
                read(source, case, output)?;
            }
            Item::Solution(solved, None) => {
                output.record(source, solved, Record::Named(None, None))?;
            }
            Item::Answer(text) => output.answers.add(text, source.line(text), output.count, true),
        }
    }
    Ok(())
}

/// The cells of a flat list, if they make a row or a board.
pub(super) fn flat_cells(source: &Source<'_>, list: &str) -> Result<Option<Vec<u8>>, Error> {
    let items: Vec<&str> = lists::items(source, list)?.into_iter().map(unquoted).collect();
    Ok(cells::of_words(&items).filter(|cells| cells.len() == 9 || items.len() > 2))
}

/// The cells of a string, of a flat list, or of a list of rows.
fn board(source: &Source<'_>, value: &str) -> Result<Vec<u8>, Error> {
    let value = lists::in_string(source, value).unwrap_or(value);
    let is_board = |cells: &Vec<u8>| cells.len() == 81;
    if !lists::is_list(value) {
        let text = unquoted(value);
        let error =
            || if text.len() < 9 { source.expected(text, "a board") } else { fault(source, text) };
        return cells::of_line(text).map(|cells| cells.all).filter(is_board).ok_or_else(error);
    } else if let Some(cells) = flat_cells(source, value)?.filter(is_board) {
        return Ok(cells);
    }
    let (rows, mut cells) = (lists::items(source, value)?, Vec::new());
    for row in &rows {
        let (found, text) = match *row {
            list if lists::is_flat(list) => (flat_cells(source, list)?, lists::inside(list)),
            word if word.len() < 5 && lists::is_flat(value) => (None, lists::inside(value)),
            word => (cells::of_words(&[unquoted(word)]), unquoted(word)),
        };
        cells.extend(found.filter(|row| row.len() == 9).ok_or_else(|| fault(source, text))?);
    }
    let message = format!("expected 9 rows in the board that starts here, found {}", rows.len());
    Some(cells).filter(is_board).ok_or_else(|| source.error(value, message))
}

/// Whether a string or a flat list has far more cells than a row.
fn is_case(value: &str) -> bool {
    let count = |word: &str| match word.trim_matches(['[', ']', '{', '}', '(', ')', '"', '\'']) {
        word if cells::cell(word).is_some() => 1,
        word if word.len() != 16 && cells::is_damaged(word) => word.len(),
        _ => 0,
    };
    words(value).map(count).sum::<usize>() > 40
}
