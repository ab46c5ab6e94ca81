//! One row of cells, from a line or from a list.

use super::decode::is_garbled;
use super::error::Error;
use super::label::Label;
use super::source::Source;
use super::words::{self, delimiter, fields, is_letter, is_number, is_placeholder, words};

/// It keeps nothing for a cell: its words are found again when they are needed.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    /// From its first cell to its last.
    pub(crate) text: &'a str,
    pub(crate) cells: usize,
    /// How many rows the input has before it.
    pub(crate) index: usize,
    pub(crate) label: Option<Label<'a>>,
    /// The title or the column names above it, if any.
    pub(crate) title: &'a str,
    /// How many lists it is in: 1 for `[1, 2]`, and 2 for a row of a list of lists.
    pub(crate) depth: u8,
    /// How many empty cells precede its first.
    pub(crate) indent: u8,
    pub(crate) gap: Gap,
}

/// The strongest thing between a row and the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    #[default]
    None,
    /// A line of a box: `+---+---+`.
    Frame,
    /// A plain rule, which may also part two grids.
    Rule,
    Blank,
    /// A list of lists starts or has ended.
    List,
    /// A title or an answer.
    Title,
}

const PLAIN_NUMBERS: &str =
    "use one separator, a point for decimals, and no thousands separators or leading zeros";

impl<'a> Row<'a> {
    pub(crate) fn new(line: &'a str, depth: u8) -> Self {
        let is_edge = |character| matches!(character, ' ' | '\t' | '\n' | ',' | ';' | '|' | '"');
        let text = line.trim_matches(is_edge);
        let margin = &line[..line.len() - line.trim_start_matches(is_edge).len()];
        let indent = delimiter(line)
            .filter(|&found| depth == 0 || found != '\t')
            .map_or(0, |delimiter| margin.matches(delimiter).count());
        let (cells, indent) = (words(text).count(), indent.min(255) as u8);
        Self { text, cells, index: 0, label: None, title: "", depth, indent, gap: Gap::None }
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        words(self.text)
    }

    /// An empty list gives an empty word.
    pub(crate) fn first(&self) -> &'a str {
        self.words().next().unwrap_or(self.text)
    }

    /// An error for a row with `found` cells instead of `columns`. A word that is no number is the
    /// likelier fault.
    pub(crate) fn ragged(&self, source: &Source<'_>, found: usize, columns: usize) -> Error {
        let cells = if columns == 1 { "cell" } else { "cells" };
        let message = format!("expected {columns} {cells} in this row, found {found}");
        let is_word = |word: &&str| !is_number(word) && (self.cells > 1 || !word.contains("-1"));
        match (self.words().find(is_word), self.words().nth(columns)) {
            (Some(word), _) => source.expected(word, "a number"),
            (_, Some(extra)) => source.error(extra, message),
            _ => source.error_after(self.text, message),
        }
    }

    /// Where no size says how many cells there are, each field must be exactly one of them.
    pub(crate) fn check_fields(&self, source: &Source<'a>) -> Result<(), Error> {
        let start = source.offset(self.text);
        let quote = usize::from(source.text[..start].ends_with('"'));
        let text = &source.text[start - quote..start + self.text.len()];
        // Tabs may stand for spaces.
        let is_spaced = text.contains(' ') && !text.contains("\t\t");
        let delimiter = delimiter(text).filter(|&found| found != '\t' || !is_spaced);
        if self.depth > 0 && (delimiter == Some(';') || self.indent > 0) {
            let message = "this list has an empty cell or a semicolon; write it as [[1,2],[3,4]]";
            return Err(source.error(self.text, message));
        }
        let is_odd = |field: &&str| field.is_empty() || field.contains([' ', '\t', ',', ';']);
        let odd = match delimiter {
            Some(delimiter) => fields(text, delimiter).find(is_odd),
            None => Some(self.text).filter(|text| text.contains([',', ';'])),
        };
        if let Some(field) = odd {
            let word = words(field).find(|word| !is_number(word)).unwrap_or(field);
            return Err(source.expected(word, "a number").help(PLAIN_NUMBERS));
        }
        let mut last = "0";
        for word in self.words() {
            let is_group = word.starts_with('0') && word.find('.').unwrap_or(word.len()) == 3;
            if is_group && last.len() <= 4 && !last.starts_with('0') && !last.contains('.') {
                let message = format!("`{last}` and `{word}` may be two cells, or one number");
                return Err(source.error(last, message).help(PLAIN_NUMBERS));
            }
            last = word;
        }
        Ok(())
    }
}

/// Whether a line is meant as a row of numbers, even if it cannot be read.
pub(crate) fn is_row(line: &str) -> bool {
    if words::is_blank(line) || words::is_date(line.trim_start()) {
        return false;
    } else if !line.contains(is_letter) {
        return true;
    }
    let count = |is_counted: fn(&str) -> bool| words(line).filter(|word| is_counted(word)).count();
    let (all, numbers) = (count(|word| !word.is_empty()), count(is_number));
    let leading = words(line).take_while(|word| is_number(word)).count();
    2 * (numbers + count(is_placeholder)) > all
        || leading > 1
        || (leading == 1 && 2 * numbers >= all)
}

/// Whether the text above a row may be a row with words in place of numbers.
pub(crate) fn is_damaged_row(text: &str, row: &Row<'_>) -> bool {
    let text = text.trim().trim_matches(['[', ']', '|', ',', ';']);
    let parts: Vec<&str> = words(text).take(2 * row.cells + 20).collect();
    let cells =
        delimiter(row.text).map_or(parts.clone(), |delimiter| fields(text, delimiter).collect());
    let is_numeric = |word: &&str| {
        let is_name =
            word.starts_with(char::is_alphabetic) || word.matches(char::is_alphabetic).count() > 1;
        let has_digit = word.contains(|next: char| next.is_ascii_digit());
        is_placeholder(word)
            || (has_digit && (!is_name || word.contains("E+")) && !words::is_date(word))
    };
    let are_alike =
        row.cells > 1 && !is_garbled(text) && cells.iter().all(|cell| *cell == cells[0]);
    // A garbled minus sign or space joins numbers into words.
    let digits = text.split(|next: char| !next.is_ascii_digit()).filter(|run| !run.is_empty());
    // `a:1 b:2`.
    let named =
        text.split([':', '=']).zip(text.split([':', '=']).skip(1)).filter(|(name, value)| {
            name.contains(is_letter) && words(value).next().is_some_and(is_number)
        });
    (cells.len() == row.cells && (are_alike || cells.iter().any(is_numeric)))
        || parts.split(|word| !is_number(word)).any(|run| run.len() + 1 >= row.cells.max(3))
        || named.count() >= row.cells.max(2)
        || (is_garbled(text) && digits.count() >= row.cells.max(2))
}
