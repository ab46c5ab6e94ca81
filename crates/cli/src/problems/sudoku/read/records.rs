//! Holds each line of a one-board-a-line file against its neighbours, so that no record vanishes.

use std::ops::Range;

use crate::read::heading::heading;
use crate::read::{Error, Notes};

const SEPARATORS: [char; 3] = [',', ';', '\t'];

#[derive(Default)]
pub(super) struct Records {
    last: Last,
    /// The column names, which joined files repeat.
    header: Option<String>,
    has_noted_titles: bool,
}

/// The line before this one.
#[derive(Default)]
enum Last {
    #[default]
    Other,
    /// With an error if it follows the column names, and so should have been a record.
    Title { fields: usize, error: Option<Error> },
    /// `field` holds its first board. It is titled if the line before it was a title.
    Record { fields: usize, field: usize, boards: usize, is_titled: bool, is_labelled: bool },
}

impl Records {
    pub(super) fn other(&mut self) {
        self.last = Last::Other;
    }

    /// A blank line ends a table, but not a list of boards.
    pub(super) fn blank(&mut self) {
        match &mut self.last {
            Last::Record { fields: 1, .. } | Last::Title { fields: 1, .. } => {}
            last => *last = Last::Other,
        }
    }

    /// A line of `boards` boards, with the place of the first.
    pub(super) fn record(
        &mut self,
        (line, number): (&str, usize),
        first: Range<usize>,
        boards: usize,
    ) -> Result<(), Error> {
        let (before, after) = (
            line[..first.start].trim_end_matches(['"', ' ']),
            line[first.end..].trim_start_matches(['"', ' ']),
        );
        let is_field = (before.is_empty() || before.ends_with(SEPARATORS))
            && (after.is_empty() || after.starts_with(SEPARATORS));
        let (fields, field) =
            if is_field { (count_fields(line), count_fields(before)) } else { (1, 1) };
        let is_titled = matches!(self.last, Last::Title { .. });
        let record = Last::Record {
            fields,
            field,
            boards,
            is_titled,
            is_labelled: !is_field && !before.is_empty(),
        };
        match std::mem::replace(&mut self.last, record) {
            Last::Title { fields: above, error: Some(error) } if above == fields => Err(error),
            Last::Record { fields: above, field: usual, boards: more, .. }
                if above == fields && usual < field && boards < more =>
            {
                Err(no_board(line, usual).on_line(number))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn title(
        &mut self,
        line: &str,
        number: usize,
        notes: &mut Notes,
    ) -> Result<(), Error> {
        let fields = count_fields(line);
        let is_header = self.header.as_deref() == Some(line);
        let mut error = None;
        match self.last {
            _ if is_header || line.trim_start().starts_with('<') => {}
            Last::Record { fields: above, field, .. } if above == fields && fields > 1 => {
                return Err(no_board(line, field));
            }
            // Where each board seems to have a title, the first may also name a column.
            Last::Record { is_titled: true, .. }
                if self.has_noted_titles || heading(line).is_some() => {}
            Last::Record { is_titled, is_labelled, .. }
                if is_labelled || heading(line).is_none() =>
            {
                self.has_noted_titles |= is_titled;
                let others =
                    if is_titled { ", like any later line between single boards" } else { "" };
                notes.push(format!(
                    "line {number} holds no board, and is skipped as a title{others}"
                ));
            }
            Last::Title { fields: above, .. }
                if above == fields
                    && fields > 1
                    && self.header.as_ref().is_some_and(|header| is_filled(header)) =>
            {
                error = Some(
                    Error::expected(line, 0..line.len(), "a board in this row").on_line(number),
                );
            }
            Last::Record { .. } => {}
            _ => self.header = Some(line.to_owned()),
        }
        self.last = Last::Title { fields, error };
        Ok(())
    }
}

/// A title above the column names leaves the other cells of its row empty.
fn is_filled(line: &str) -> bool {
    line.split(SEPARATORS).skip(1).any(|field| !field.trim().is_empty())
}

fn count_fields(line: &str) -> usize {
    1 + line.matches(SEPARATORS).count()
}

fn no_board(line: &str, field: usize) -> Error {
    let start: usize = line.split(SEPARATORS).take(field - 1).map(|field| field.len() + 1).sum();
    let length = line[start..].find(SEPARATORS).unwrap_or(line.len() - start);
    Error::expected(line, start..start + length, "a board, as in the row above")
}
