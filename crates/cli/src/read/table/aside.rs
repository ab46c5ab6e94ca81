//! Lines that were not read as data. Skipping a damaged row as a title would be a silent misread,
//! so each is held against the rows around it.

use std::ops::Range;

use super::{Gap, Row, Table, not_a_number};
use crate::read::heading::names_height;
use crate::read::lex::{self, Kind, is_letter, is_number};
use crate::read::{Error, Notes};

pub(super) struct Aside {
    /// Empty for a label that may start a grid.
    pub(super) span: Range<usize>,
    pub(super) line: usize,
    /// The index of the next row.
    pub(super) row: usize,
    /// What stands between it and the row before.
    pub(super) gap: Gap,
    pub(super) role: Role,
    /// Whether it starts another grid in the way that the last one was started.
    pub(super) is_sure: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Title,
    /// A label and numbers.
    Labelled,
    Comment,
    Rule,
    EmptyCells,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Plain,
    Doubtful,
    Damaged,
}

impl Table<'_> {
    /// For grids without a header, where no count would show that a row was skipped.
    pub(crate) fn check_asides(&self, notes: &mut Notes) -> Result<(), Error> {
        for aside in &self.asides {
            match self.verdict(aside) {
                Verdict::Plain => {}
                Verdict::Doubtful => notes.push(doubt(aside)),
                Verdict::Damaged => return Err(self.damage(aside)),
            }
        }
        Ok(())
    }

    /// For input with headers, whose counts vouch for the lines that were skipped. If it could
    /// not be read, a damaged row is the likeliest cause.
    pub(crate) fn vouch<T>(&self, read: Result<T, Error>, notes: &mut Notes) -> Result<T, Error> {
        for aside in self.asides.iter().filter(|aside| self.verdict(aside) == Verdict::Damaged) {
            match (&read, aside.role) {
                (Ok(_), Role::Rule) => {}
                (Ok(_), _) if aside.row == 0 => notes.push(doubt(aside)),
                _ => return Err(self.damage(aside)),
            }
        }
        read
    }

    /// A note if lines such as `N = 5` stand above a grid, and none of them counts its rows.
    pub(super) fn other_height(&self, grid: &[Row]) -> Option<String> {
        let first = &grid[0];
        let above = self.asides.partition_point(|aside| aside.span.start < first.span().start);
        let is_its_own =
            |aside: &&Aside| self.rows.get(aside.row).is_some_and(|row| row.start == first.start);
        let height = |aside: &Aside| {
            let line = &self.text[aside.span.clone()];
            let (label, value) = line.split_at(lex::label(line));
            let value: usize = value.trim().trim_end_matches([',', ';']).parse().ok()?;
            names_height(label).then_some((aside.line, value))
        };
        let own = self.asides[..above].iter().rev().take_while(is_its_own);
        let stated: Vec<_> = own.filter_map(height).collect();
        let counts = [grid.len(), grid.len() * first.cells()];
        let is_borne_out = stated.iter().any(|(_, value)| counts.contains(value));
        let (line, value) = stated.last().filter(|_| !is_borne_out)?;
        Some(format!(
            "line {line} gives a size of {value}, but the number of rows below it is {}",
            grid.len()
        ))
    }

    pub(super) fn without_rows(&self) -> Error {
        let is_row = |aside: &&Aside| {
            let line = &self.text[aside.span.clone()];
            aside.role == Role::Title
                && likeness(line, lex::words(line).count()) == Verdict::Damaged
        };
        self.asides.iter().find(is_row).map(|aside| self.damage(aside)).unwrap_or_else(|| {
            let first = self.text.lines().next().unwrap_or_default();
            Error::at(self.text, 0..first.len(), "expected rows of numbers, found none")
        })
    }

    fn verdict(&self, aside: &Aside) -> Verdict {
        let line = &self.text[aside.span.clone()];
        let before = self.rows[..aside.row].last().filter(|_| aside.gap <= Gap::List);
        let after = self.rows.get(aside.row);
        // The rows of a list of lists are inside its brackets.
        let is_outside =
            |row: &&Row| row.depth > 1 && matches!(aside.role, Role::Title | Role::Labelled);
        let beside = before.into_iter().chain(after).filter(|row| !is_outside(row));
        let like = |line| {
            beside.clone().map(|row| likeness(line, row.cells())).max().unwrap_or(Verdict::Plain)
        };
        let numbers = |line| lex::words(line).filter(|word| is_number(word)).take(3).count();
        let doubt_if = |is_doubtful| if is_doubtful { Verdict::Doubtful } else { Verdict::Plain };
        let fits = |count| beside.clone().any(|row| row.cells() == count);
        // A spreadsheet shows `###` for a number that is too wide.
        let fields = || {
            line.split([' ', ',', ';', '\t', '|', '[', ']', '"']).filter(|field| !field.is_empty())
        };
        let is_overflow = |field: &str| field.len() > 1 && field.bytes().all(|byte| byte == b'#');
        let is_between = before.is_some() && after.is_some_and(|row| row.gap < Gap::List);
        match aside.role {
            _ if fields().all(is_overflow) && fields().count() > 1 && fits(fields().count()) => {
                Verdict::Damaged
            }
            Role::EmptyCells => {
                doubt_if(is_between && fits(1 + line.matches([',', ';', '\t']).count()))
            }
            // A garbled minus sign or space makes a row look like words.
            Role::Title if lex::is_garbled(line) => {
                let runs = line
                    .split(|character: char| !character.is_ascii_digit())
                    .filter(|run| !run.is_empty())
                    .count();
                let is_row = runs > 1 && beside.clone().any(|row| runs >= row.cells());
                if is_row {
                    Verdict::Damaged
                } else {
                    like(line).max(doubt_if(before.is_some() && !aside.is_sure))
                }
            }
            Role::Title if before.is_some() && aside.gap < Gap::Blank => Verdict::Damaged,
            Role::Title => {
                let is_list = line.contains(['[', ']']) && numbers(line) > 1;
                like(line).max(doubt_if((before.is_some() && !aside.is_sure) || is_list))
            }
            Role::Labelled => doubt_if(numbers(&line[lex::label(line)..]) > 1 || fits(1)),
            Role::Comment => {
                let inside = line.trim_start_matches(['#', '/', ' ', '\t']);
                doubt_if(
                    numbers(inside) > 0
                        && (like(inside) == Verdict::Damaged || inside.contains("[[")),
                )
            }
            Role::Rule if line.contains('+') || !fits(lex::words(line).count()) => Verdict::Plain,
            // Markdown has one under the column names.
            Role::Rule if line.contains('|') => {
                let above = self.text[..aside.span.start].lines().next_back().unwrap_or_default();
                doubt_if(line.contains("| -") && (before.is_some() || !above.contains('|')))
            }
            Role::Rule if line.contains([',', ';']) || is_between => Verdict::Damaged,
            Role::Rule => Verdict::Doubtful,
        }
    }

    fn damage(&self, aside: &Aside) -> Error {
        let mut tokens = lex::tokens(self.text, aside.span.clone());
        let word = tokens.find(|token| {
            matches!(token.kind, Kind::Word | Kind::Key)
                && !lex::is_cell(&self.text[token.span.clone()])
        });
        not_a_number(self.text, word.map_or(aside.span.clone(), |word| word.span))
            .help("if this is a title or a remark, start it with #")
    }
}

fn doubt(Aside { line, span, role, .. }: &Aside) -> String {
    match role {
        _ if span.is_empty() => format!(
            "the label on line {line} starts another grid; it may also belong to a row of the one above"
        ),
        Role::Comment => format!("line {line} is skipped as a comment, though it looks like data"),
        _ => format!("line {line} is skipped, though it may be a row"),
    }
}

/// How much a line looks like a row of `width` cells.
fn likeness(line: &str, width: usize) -> Verdict {
    let words: Vec<&str> = lex::words(line).take(2 * width + 20).collect();
    let is_missing = |word: &&str| {
        let markers = ["", "nan", "na", "n/a", "null", "none", "inf", "-inf"];
        word.starts_with('#') || markers.iter().any(|marker| word.eq_ignore_ascii_case(marker))
    };
    let is_prose = |word: &&str| word.matches(is_letter).count() >= 2 && !is_missing(word);
    let digits = |word: &&str| word.bytes().filter(u8::is_ascii_digit).count();
    let is_numeric = |word: &&str| {
        let is_short = word.len() == 2 && word.starts_with(|first: char| first.is_ascii_digit());
        !lex::is_date(word) && (2 * digits(word) > word.len() || is_short)
    };
    let numbers = words.iter().filter(|word| is_number(word)).count();
    let others = words.len() - numbers;
    let run = words.split(|word| !is_number(word)).map(<[_]>::len).max().unwrap_or(0);
    let fits = words.len() == width;
    let is_tabular = fits && width > 1 && line.matches([',', ';', '\t', '|']).count() + 1 >= width;
    let starts_as_row = words
        .first()
        .is_some_and(|word| is_number(word) || (is_numeric(word) && !line.contains(is_letter)));
    let are_alike = fits
        && width > 1
        && !line.contains('\u{fffd}')
        && words.iter().all(|word| *word == words[0]);

    let is_damaged = match numbers {
        0 => {
            (fits && words.iter().all(|word| is_numeric(word) || is_missing(word)))
                || (is_tabular && are_alike)
        }
        _ if is_tabular || run >= width.max(2) || (fits && starts_as_row && others == 1) => true,
        _ if words.iter().any(is_prose) => (fits || numbers >= width) && numbers > others,
        _ => fits || numbers + 1 >= width.max(3),
    };
    let has_digits = words.iter().any(|word| digits(word) > 0 && !lex::is_date(word));
    let is_doubtful = starts_as_row
        || are_alike
        || run > 1
        || (fits && (numbers > 0 || !line.contains(is_letter)))
        || (width == 1 && has_digits);
    if is_damaged {
        Verdict::Damaged
    } else if is_doubtful {
        Verdict::Doubtful
    } else {
        Verdict::Plain
    }
}
