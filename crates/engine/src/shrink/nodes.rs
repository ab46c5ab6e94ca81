//! The pass that makes a recursion shallower.

use std::ops::Range;

use super::state::{Flow, State};
use crate::record::{Entry, Record, Role};

/// So many of the nodes inside a branch are tried in its place, the nearest first.
const MAX_LIFTED: usize = 16;

/// Replaces each branch by a leaf, or by a node inside it.
pub(super) fn lift(state: &mut State<'_>) -> Flow {
    let mut at = 0;
    while let Some(entries) = state.best.entries().get(at..at + 2) {
        let is_branch = entries[0].role == Role::Node && entries[1].value == 1;
        if !(is_branch && replace(state, at)?) {
            at += 1;
        }
    }
    Flow::Continue(())
}

fn replace(state: &mut State<'_>, at: usize) -> Flow<bool> {
    let record = state.best.clone();
    let entries = record.entries();
    let subtree = |node: usize| &entries[node..record.end_of(node)];
    let nodes = |among: Range<usize>| among.filter(|&at| entries[at].role == Role::Node);
    let values = |node: usize| subtree(node).iter().map(|entry| entry.value);
    // A failure that needs two equal parts survives only if both change alike.
    let equals: Vec<_> =
        nodes(at..entries.len()).filter(|&node| values(node).eq(values(at))).collect();
    let leaf = [entries[at], Entry { value: 0, ..entries[at + 1] }];
    let mut inner: Vec<_> = nodes(at + 1..record.end_of(at)).collect();
    inner.sort_by_key(|&node| entries[node].depth);
    for new in [&leaf[..]].into_iter().chain(inner.into_iter().take(MAX_LIFTED).map(subtree)) {
        for old in [&equals[..1], &equals].into_iter().take(equals.len()) {
            if state.attempt(state.replay(grafted(&record, old, new), None))? {
                return Flow::Continue(true);
            }
        }
    }
    Flow::Continue(false)
}

/// The record's entries, with the subtree `new` in the place of each of the nodes `old`.
fn grafted(record: &Record, old: &[usize], new: &[Entry]) -> Vec<Entry> {
    let (entries, mut edited, mut copied) = (record.entries(), Vec::new(), 0);
    for &node in old {
        edited.extend_from_slice(&entries[copied..=node]);
        let depth = |entry: &Entry| entry.depth - new[0].depth + entries[node].depth;
        edited.extend(new[1..].iter().map(|entry| Entry { depth: depth(entry), ..*entry }));
        copied = record.end_of(node);
    }
    edited.extend_from_slice(&entries[copied..]);
    edited
}
