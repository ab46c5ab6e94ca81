//! The choices that made a case, as a tree in preorder.

use std::fmt;
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use crate::range::{Kind, Range};

/// The choices that made a case. It is cheap to clone.
#[derive(Clone, Default)]
pub struct Record(pub(crate) Arc<Tape>);

#[derive(Default)]
pub(crate) struct Tape {
    pub(crate) entries: Vec<Entry>,
    pub(crate) ranges: Vec<Range>,
    pub(crate) names: Vec<String>,
    /// The number of the range, and the value, of each size.
    pub(crate) sizes: Vec<(usize, usize)>,
    /// The entries that are not lists or nodes.
    pub(crate) choices: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    /// For a list, its length.
    pub(crate) value: i128,
    /// An index into the ranges.
    pub(crate) range: u32,
    /// How many lists and nodes are around it.
    pub(crate) depth: u32,
    pub(crate) role: Role,
    /// Whether it begins an item of the list around it.
    pub(crate) is_first: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Value,
    /// Its items follow, one level deeper.
    List,
    /// One level of a recursion, which is a list of one item.
    Node,
    /// Holds the place of an item that chose nothing.
    Blank,
}

impl Record {
    /// How many choices were made. It is the engine's measure of a case's size.
    pub fn len(&self) -> usize {
        self.0.choices
    }

    /// Whether no choice was made.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The choices in order. [`Drawn::from_values`](crate::Drawn::from_values) makes the case again.
    pub fn values(&self) -> impl Iterator<Item = i128> {
        self.choices().map(|(_, value, _)| value)
    }

    /// Every named size that was drawn, in order.
    pub fn sizes(&self) -> impl Iterator<Item = (&str, usize)> {
        self.0.sizes.iter().filter_map(|&(range, value)| match self.0.ranges[range].kind {
            Kind::Size(name) => Some((&*self.0.names[name], value)),
            _ => None,
        })
    }

    pub(crate) fn to_values(&self) -> Vec<i128> {
        values_of(self.entries())
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.0.entries
    }

    /// The position, value and range of each choice.
    pub(crate) fn choices(&self) -> impl Iterator<Item = (usize, i128, &Range)> {
        let values =
            self.entries().iter().enumerate().filter(|(_, entry)| entry.role == Role::Value);
        values.map(|(at, entry)| (at, entry.value, &self.0.ranges[entry.range as usize]))
    }

    pub(crate) fn choice(&self, at: usize) -> Option<(i128, Range)> {
        let entry = self.entries().get(at).filter(|entry| entry.role == Role::Value)?;
        Some((entry.value, self.0.ranges[entry.range as usize]))
    }

    /// Where an entry ends, with all that is inside it.
    pub(crate) fn end_of(&self, at: usize) -> usize {
        let (entries, depth) = (self.entries(), self.entries()[at].depth);
        at + 1 + entries[at + 1..].iter().take_while(|entry| entry.depth > depth).count()
    }

    /// Where each later entry of the same item starts, and then where the item ends.
    pub(crate) fn siblings_after(&self, at: usize) -> Vec<usize> {
        let (entries, mut starts) = (self.entries(), vec![self.end_of(at)]);
        while let Some(&last) = starts.last()
            && entries
                .get(last)
                .is_some_and(|next| next.depth == entries[at].depth && !next.is_first)
        {
            starts.push(self.end_of(last));
        }
        starts
    }

    /// Fewer choices are simpler. Among equally many, the first that differs decides.
    pub(crate) fn is_simpler_than(&self, other: &Self) -> bool {
        if self.len() != other.len() {
            return self.len() < other.len();
        }
        let pairs = self.choices().zip(other.choices()).filter(|(ours, theirs)| ours.1 != theirs.1);
        let mut orders =
            pairs.map(|(ours, theirs)| ours.2.rank(ours.1).cmp(&theirs.2.rank(theirs.1)));
        orders.find(|order| order.is_ne()).is_some_and(|order| order.is_lt())
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.entries().iter().for_each(|entry| hasher.write_i128(entry.value));
        hasher.finish()
    }
}

/// A plain loop, which is several times faster than an iterator's in a debug build.
pub(crate) fn values_of(entries: &[Entry]) -> Vec<i128> {
    let mut values = Vec::with_capacity(entries.len());
    for entry in entries {
        if let Role::Value = entry.role {
            values.push(entry.value);
        }
    }
    values
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.values()).finish()
    }
}
