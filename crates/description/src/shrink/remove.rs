//! Removes items: lines with their count, rows and columns, letters, and nodes with their edges.

use std::ops::Range;

use super::removal::{Labels, labels, without};
use super::{Gain, Shrinker};
use crate::model::VarId;
use crate::values::Cell;

/// In a longer list, only so many removals of one length may fail before shorter ones are tried.
const MAX_MISSES: usize = 12;
const SHORT_LIST: usize = 48;

impl Shrinker<'_> {
    pub(super) fn remove(&mut self) -> Gain {
        let mut gained = false;
        for var in self.dimensions() {
            let mut at = 0;
            let mut cells = self.cells(var);
            while let Some(&cell) = cells.get(at) {
                if self.shorten(cell)? {
                    (gained, cells) = (true, self.cells(var));
                }
                at += 1;
            }
        }
        Ok(gained)
    }

    /// The sizes and the texts of open length, outer ones first.
    pub(super) fn dimensions(&self) -> Vec<VarId> {
        let vars = &self.model.vars;
        let mut all: Vec<_> =
            (0..vars.len()).filter(|&it| vars[it].is_size || vars[it].has_open_length()).collect();
        all.sort_by_key(|&var| vars[var].axes.len());
        all
    }

    /// How many items a size or a text has, and how many of them may go.
    pub(super) fn extent(&self, cell: Cell) -> (usize, usize) {
        let length = self.values.at(self.model, cell.var, &cell.position).measure().unwrap_or(0);
        let spare = length - self.model.vars[cell.var].range.low.max(0);
        (usize::try_from(length).unwrap_or(0), usize::try_from(spare).unwrap_or(0))
    }

    fn shorten(&mut self, cell: Cell) -> Gain {
        let mut gained = false;
        let mut count = self.extent(cell).1;
        while count > 0 {
            // From the end, as what comes first tends to set up what comes later.
            let (mut end, mut misses) = (self.extent(cell).0, 0);
            while end > 0 && count <= self.extent(cell).1 {
                let range = end.saturating_sub(count)..end.max(count);
                end = range.start;
                if self.try_without(cell, range)? {
                    gained = true;
                } else if self.extent(cell).0 > SHORT_LIST {
                    misses += 1;
                    end = if misses == MAX_MISSES { 0 } else { end };
                }
            }
            // Pairs are tried even after threes: a length may have to stay even.
            count = if count == 3 { 2 } else { count / 2 }.min(self.extent(cell).1);
        }
        Ok(gained)
    }

    fn try_without(&mut self, cell: Cell, range: Range<usize>) -> Gain {
        let ways = if labels(self.model, cell.var).is_empty() {
            &[Labels::Keep][..]
        } else {
            &Labels::ALL
        };
        for &way in ways {
            if self.attempt(without(self.model, &self.values, cell, range.clone(), way), &[])? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
