//! Plays an edited record back, and keeps it aligned with what the draw function now asks for.
//!
//! Each item of a list reads only its own entries. What it leaves is skipped, and what it lacks is
//! the simplest value. So an edit in one item never shifts the meaning of the next.

use std::{mem, ops};

use crate::range::{Kind, Range};
use crate::record::{Entry, Record, Role};

pub(crate) struct Replay {
    /// Holds the ranges that the entries refer to.
    base: Record,
    entries: Vec<Entry>,
    cursor: usize,
    cut: Option<Cut>,
    lists: Vec<Dropped>,
}

/// A size was lowered from `size` by `count`. Every list that is now shorter than its record loses
/// the items from `start` on, and not its last ones. That deletes a column from every row, or the
/// same item from parallel lists, with no need to know which lists depend on the size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cut {
    pub(crate) size: usize,
    pub(crate) start: usize,
    pub(crate) count: usize,
    pub(crate) layout: Layout,
    /// Whether a value whose range ends with the size is an index, which moves with its item.
    pub(crate) moves_indices: bool,
}

/// How a size lies in a flat list whose length is a multiple of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Rows,
    Columns,
}

/// Which recorded items of one list are left out.
#[derive(Default)]
struct Dropped {
    next: usize,
    block: ops::Range<usize>,
    columns: Option<Cut>,
}

impl Replay {
    pub(crate) fn new(base: &Record, entries: Vec<Entry>, cut: Option<Cut>) -> Self {
        Self { base: base.clone(), entries, cursor: 0, cut, lists: Vec::new() }
    }

    pub(crate) fn value(&mut self, range: &Range, depth: u32) -> Option<i128> {
        let entry = self.own(self.cursor, depth).filter(|entry| entry.role == Role::Value)?;
        self.cursor += 1;
        let before = &self.base.0.ranges[entry.range as usize];
        if (before.kind == Kind::Float) != (range.kind == Kind::Float) {
            return None;
        }
        match self.cut {
            Some(Cut { start, count, moves_indices: true, .. })
                if before.max.checked_sub(range.max) == Some(count as i128) =>
            {
                let past = entry.value.saturating_sub(start as i128);
                Some(entry.value - past.clamp(0, count as i128))
            }
            _ => Some(entry.value),
        }
    }

    pub(crate) fn open(&mut self, role: Role, length: usize, depth: u32) {
        let mut rest = (self.cursor..).map_while(|at| Some((at, self.own(at, depth)?)));
        let found = rest.find(|(_, entry)| entry.role != Role::Value);
        let mut dropped = Dropped::default();
        if let Some((at, entry)) = found.filter(|(_, entry)| entry.role == role) {
            self.cursor = at + 1;
            if let Some(cut) = self.cut.filter(|_| entry.value > length as i128) {
                dropped = cut.dropped(entry.value as usize, length);
            }
        }
        self.lists.push(dropped);
    }

    pub(crate) fn begin_item(&mut self, depth: u32) {
        while let Some(entry) = self.entries.get_mut(self.cursor).filter(|it| it.depth == depth) {
            entry.is_first = false;
            if !self.lists.last_mut().is_some_and(Dropped::drops_next) {
                return;
            }
            self.end_item(depth);
        }
    }

    pub(crate) fn end_item(&mut self, depth: u32) {
        while let Some(entry) = self.entries.get(self.cursor)
            && (entry.depth > depth || entry.depth == depth && !entry.is_first)
        {
            self.cursor += 1;
        }
    }

    pub(crate) fn close(&mut self, depth: u32) {
        self.lists.pop();
        self.cursor +=
            self.entries[self.cursor..].iter().take_while(|it| it.depth >= depth).count();
    }

    /// The entry, if it belongs to the item that is being drawn.
    fn own(&self, at: usize, depth: u32) -> Option<Entry> {
        self.entries.get(at).copied().filter(|entry| entry.depth == depth && !entry.is_first)
    }
}

impl Cut {
    /// Whether it deletes this item of a flat list of `length` items.
    pub(crate) fn deletes(&self, index: usize, length: usize) -> bool {
        let along = match self.layout {
            Layout::Rows => index / (length / self.size),
            Layout::Columns => index % self.size,
        };
        (self.start..self.start + self.count).contains(&along)
    }

    fn dropped(self, before: usize, now: usize) -> Dropped {
        let (lost, width) = (before - now, before / self.size);
        let rows = self.start * width..(self.start + self.count) * width;
        let is_square = width == self.size && now == (self.size - self.count).pow(2);
        let is_multiple = before.is_multiple_of(self.size) && lost == self.count * width;
        let (block, columns) = match self.layout {
            _ if is_square => (rows, Some(self)),
            Layout::Rows if is_multiple => (rows, None),
            Layout::Columns if is_multiple => (0..0, Some(self)),
            _ => {
                let start = self.start.saturating_mul(lost / self.count).min(now);
                (start..start + lost, None)
            }
        };
        Dropped { next: 0, block, columns }
    }
}

impl Dropped {
    fn drops_next(&mut self) -> bool {
        let next = self.next + 1;
        let index = mem::replace(&mut self.next, next);
        let is_in = |cut: Cut| (cut.start..cut.start + cut.count).contains(&(index % cut.size));
        self.block.contains(&index) || self.columns.is_some_and(is_in)
    }
}
