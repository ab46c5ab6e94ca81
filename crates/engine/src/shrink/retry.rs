//! Searches for a shorter failure that no single edit leads to.
//!
//! Ten middling values may overflow a sum where two large ones would do, and no deletion or
//! lowering gets from the one case to the other.

use super::lengths::Length;
use super::state::{Flow, State};
use crate::mutate::{mutate, some_value};
use crate::random::Random;
use crate::range::Kind;
use crate::record::{Entry, Record};
use crate::source::{Plan, Source, Style, edge_size};

const MAX_ATTEMPTS: usize = 12_000;
const MAX_LENGTHS: usize = 64;
const MAX_POOL: usize = 64;

/// Ends at the first gain.
pub(super) fn search(state: &mut State<'_>) -> Flow {
    let mut lengths = Vec::new();
    for at in 0..state.best.entries().len() {
        if lengths.len() < MAX_LENGTHS {
            lengths.extend(Length::at(state, at)?);
        }
    }
    let best = state.best.clone();
    let mut pool: Vec<i128> = best.choices().filter(|it| !it.2.is_size()).map(|it| it.1).collect();
    pool.sort_unstable();
    pool.dedup();
    let pool: Vec<i128> = pool.iter().copied().step_by(pool.len() / MAX_POOL + 1).collect();
    let random = &mut Random(best.fingerprint());
    // Few cases are shorter than a very short one.
    for attempt in 0..MAX_ATTEMPTS.min(100 * best.len().pow(2).max(1)) {
        let source = match lengths.get(random.place(lengths.len())) {
            Some(length) if attempt % 2 == 0 => cut_and_mutated(state, length, random),
            _ => Source::shaped(Plan { pool: pool.clone(), ..shorter_plan(&best, random) }),
        };
        if state.attempt(source)? {
            break;
        }
    }
    Flow::Continue(())
}

fn cut_and_mutated(state: &State<'_>, length: &Length, random: &mut Random) -> Source {
    let (record, mut entries) = (&state.best, state.edited([]));
    let count = if random.one_in(2) {
        1
    } else {
        1 + random.magnitude(length.spare(state) as u128 - 1) as usize
    };
    let start = random.place(length.bounds(state).0 - count + 1);
    match random.below(4) {
        0 => fill(record, &mut entries, random),
        1 => merge(record, &mut entries, random),
        _ => (0..=random.below(3)).for_each(|_| mutate(record, &mut entries, random)),
    }
    length.source(state, entries, (start, count), random.below(6))
}

/// Sets one value, and its equals or all of its range, to another.
fn fill(record: &Record, entries: &mut [Entry], random: &mut Random) {
    let Some((_, old, range)) = some_value(record, random) else { return };
    let (any, takes_all) = (range.any(random), random.one_in(2));
    let new = random.pick(&[range.max, range.min, old, any]);
    for (at, value, other) in record.choices() {
        if *other == range && (takes_all || value == old) {
            entries[at].value = new;
        }
    }
}

/// Adds one value to another, in the hope that the first is cut.
fn merge(record: &Record, entries: &mut [Entry], random: &mut Random) {
    if let (Some((at, value, range)), Some((_, other, _))) =
        (some_value(record, random), some_value(record, random))
        && range.kind == Kind::Integer
    {
        let is_product = random.one_in(4);
        entries[at].value =
            if is_product { value.saturating_mul(other) } else { value.saturating_add(other) };
    }
}

/// New values, with the record's sizes of which some are lower.
fn shorter_plan(record: &Record, random: &mut Random) -> Plan {
    let mut sizes: Vec<(String, usize)> = Vec::new();
    for (name, size) in record.sizes().take(MAX_LENGTHS) {
        if sizes.iter().all(|(known, _)| known != name) {
            sizes.push((name.to_owned(), size));
        }
    }
    let largest = sizes.iter().map(|(_, size)| *size).max().unwrap_or(record.len() / 2);
    let lowered = random.below(sizes.len());
    for (index, (_, size)) in sizes.iter_mut().enumerate() {
        let below = size.saturating_sub(1);
        *size = match random.below(if index == lowered { 4 } else { 8 }) {
            0 => below,
            1 => edge_size(random, below),
            2 => random.magnitude(below as u128) as usize,
            3 => random.below(*size),
            4 => random.below(size.saturating_mul(2).saturating_add(2)),
            _ => *size,
        };
    }
    sizes.retain(|_| !random.one_in(8));
    let style = match random.below(16) {
        0 => random.pick(&[Style::Greatest, Style::Least, Style::Ascending]),
        1 | 2 => Style::Uniform,
        3..=6 => Style::Edges,
        _ => Style::Shaped,
    };
    Plan { sizes, ..Plan::new(random.next(), style, 1 + random.below(largest)) }
}
