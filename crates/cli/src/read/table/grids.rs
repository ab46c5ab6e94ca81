//! Rows → grids that have no header, with a note wherever they could also be read another way.

use std::ops::Range;

use super::{Gap, Row, Table};
use crate::read::{Error, MOST_CELLS, Notes, lex};

impl Table<'_> {
    /// The stretches of rows that titles, answers or brackets set apart.
    pub(crate) fn sections(&self) -> impl Iterator<Item = &[Row]> {
        self.rows.chunk_by(|_, row| row.gap < Gap::List)
    }

    /// Whether only brackets part a section from the one before.
    pub(crate) fn is_untitled(section: &[Row]) -> bool {
        section[0].gap == Gap::List && !section[0].is_labelled
    }

    /// A section's rectangles. Blank lines part it only where its rows cannot be one.
    pub(crate) fn grids<'r>(
        &self,
        section: &'r [Row],
        notes: &mut Notes,
    ) -> Result<Vec<&'r [Row]>, Error> {
        if let Some(at) = self.mixed_separator {
            let message = "this row mixes separators, so its cells are ambiguous";
            return Err(Error::at(self.text, at..at, message).help(
                "use one kind of separator, a point for decimals, and no thousands separator",
            ));
        }
        let is_even = |rows: &[Row]| rows.iter().all(|row| row.cells == rows[0].cells);
        let blocks = || section.chunk_by(|_, row| row.gap == Gap::None || row.depth > 1);
        let has_blocks = blocks().any(|block| block.len() > 1);
        let mut grids = vec![section];
        if let Some(line) = blocks().nth(1).filter(|_| has_blocks).map(|block| block[0].line) {
            if !is_even(section) && blocks().all(|block| block.len() > 1 && is_even(block)) {
                grids = blocks().collect();
            } else {
                notes.push(format!("the blocks above and from line {line} are read as one grid; if they are two, a blank line is not enough: put a title such as `Case 2` between them"));
            }
        }
        for grid in &grids {
            let other = self.other_reading(grid)?.or_else(|| self.other_height(grid));
            match (self.check_shape(grid), other) {
                (Err(error), other) => return Err(other.into_iter().fold(error, Error::help)),
                (Ok(()), other) => other.into_iter().for_each(|note| notes.push(note)),
            }
        }
        Ok(grids)
    }

    pub(crate) fn outside(&self, row: &Row) -> Error {
        let span = self.first(row).start..row.span().end;
        Error::at(
            self.text,
            span,
            "this is outside the brackets of a grid; expected a list of rows",
        )
    }

    fn check_shape(&self, grid: &[Row]) -> Result<(), Error> {
        let first = &grid[0];
        for row in grid {
            if row.depth != first.depth {
                return Err(self.outside(if row.depth < first.depth { row } else { first }));
            } else if row.indent != first.indent {
                let message = "this row starts in another column than the first; is a cell empty?";
                return Err(Error::at(self.text, self.first(row).start..row.span().end, message));
            } else if row.cells != first.cells {
                return Err(self.ragged(row, row.cells(), first.cells()));
            }
        }
        if grid.len() * first.cells() > MOST_CELLS {
            return Err(Error::at(
                self.text,
                self.first(first),
                "there are more cells than the limit of 2^28",
            ));
        }
        Ok(())
    }

    /// What else plain rows may mean.
    fn other_reading(&self, grid: &[Row]) -> Result<Option<String>, Error> {
        let (first, last, line) = (&grid[0], &grid[grid.len() - 1], grid[0].line);
        let number =
            |word: Range<usize>| self.text[word].trim_end_matches('.').parse::<usize>().ok();
        let counts = |rows: &[Row], least| {
            let is_from = |start| {
                (start..).zip(rows).all(|(count, row)| number(self.first(row)) == Some(count))
            };
            rows.len() >= least && last.cells > 1 && (is_from(0) || is_from(1))
        };
        // As in a numbered list: `1. 5 6`.
        let is_listed = self
            .words(first)
            .filter(|word| self.text[word.clone()].ends_with('.'))
            .eq([self.first(first)]);
        let top = || self.words(first).map(number);
        let groups = |row: &Row| self.text[row.span()].trim_start_matches([' ', '-']).split(',');
        let is_grouped = |row: &Row| {
            let is_group = |(at, group): (usize, &str)| {
                lex::is_digits(group)
                    && if at == 0 {
                        group.len() <= 3 && !group.starts_with('0')
                    } else {
                        group.len() == 3
                    }
            };
            groups(row).enumerate().all(is_group)
        };
        let label = grid[1..]
            .iter()
            .find(|row| row.is_labelled)
            .filter(|_| !grid.iter().all(|row| row.is_labelled));

        Ok(Some(if let Some(Row { line, .. }) = label {
            format!(
                "the label on line {line} is taken to belong to a row; to start another grid, put a blank line above it"
            )
        } else if first.depth > 0 || last.depth > 0 {
            return Ok(self.thousands(grid));
        } else if grid.iter().any(|row| row.cells > 1) && grid.iter().all(is_grouped) {
            let Some(row) = grid.iter().find(|row| groups(row).any(|group| group.starts_with('0')))
            else {
                return Ok(Some(format!(
                    "the commas from line {line} on are read as parting cells, not as thousands separators"
                )));
            };
            return Err(Error::at(
                self.text,
                row.span(),
                "this looks like a number with a thousands separator",
            )
            .help("remove the separators, or write cells without leading zeros"));
        } else if grid.len() > 2 && top().eq([grid.len() - 1, last.cells()].map(Some)) {
            format!("line {line} is read as a row; if it is the size of the grid, remove it")
        } else if counts(grid, if first.gap == Gap::Title || is_listed { 2 } else { 3 })
            || (first.cells + 1 == last.cells && counts(&grid[1..], 1))
        {
            format!(
                "the first column from line {line} on is read as data; if it is an index, remove it"
            )
        } else if first.gap != Gap::Title
            && grid.len() > 1
            && first.cells > 1
            && top().eq((0..first.cells()).map(Some))
            && number(self.first(&grid[1])) != Some(first.cells())
        {
            format!("line {line} is read as a row; if it numbers the columns, remove it")
        } else {
            return Ok(self.thousands(grid));
        }))
    }

    /// A note on a cell such as the `000` of `1 000`, unless its neighbour is padded too.
    fn thousands(&self, grid: &[Row]) -> Option<String> {
        let has_group = |row: &&Row| {
            let text = &self.text[row.span()];
            let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
            let is_group = |at: usize| {
                let Some(before) = text[..at].strip_suffix([',', ' ']) else { return false };
                let lead = before.bytes().rev().take_while(u8::is_ascii_digit).count();
                digits(&text[at..]) == 3 && matches!(lead, 1 | 2)
            };
            text.as_bytes()
                .windows(2)
                .enumerate()
                .any(|(at, pair)| pair[0] == b'0' && pair[1].is_ascii_digit() && is_group(at))
        };
        let line = grid.iter().find(has_group)?.line;
        Some(format!(
            "three digits that start with 0 on line {line} are read as a cell, not as a group of thousands"
        ))
    }
}
