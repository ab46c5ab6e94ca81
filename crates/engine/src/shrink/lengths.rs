//! The passes that make a record shorter.

use super::sequence::starts;
use super::state::{Flow, State};
use crate::range::Kind;
use crate::record::{Entry, Record, Role};
use crate::source::{Cut, Layout, Source};

/// A choice that some list or loop takes its length from.
pub(super) struct Length {
    pub(super) at: usize,
    /// How many entries of its own item each unit of it draws, as a plain loop does.
    loop_width: usize,
    readings: Vec<Reading>,
}

/// How a cut is applied: the layout, and whether indices move.
type Reading = (Layout, bool);

const READINGS: [Reading; 3] =
    [(Layout::Rows, true), (Layout::Columns, true), (Layout::Rows, false)];
/// In a record of at most so many choices, every edit is cheap enough to try.
const SHORT: usize = 200;
/// One round cuts a list in at most so many places.
const MAX_PLACES: usize = 2000;

/// Cuts each list down from its ends.
pub(super) fn trim(state: &mut State<'_>) -> Flow {
    each_length(state, |state, length| {
        let min = length.bounds(state).1;
        let powers = (2..usize::BITS - 1).map(|power| (1 << power) + 1);
        for target in [0, 1, 2, 3].map(|extra| min + extra).into_iter().chain(powers) {
            if target >= length.bounds(state).0 || length.keep_either_end(state, target)? {
                break;
            }
        }
        for is_front in [false, true] {
            let mut count = length.spare(state).next_power_of_two();
            while count > 0 {
                let size = length.bounds(state).0;
                let start = if is_front { 0 } else { size.saturating_sub(count) };
                if !length.cut(state, start, count)? {
                    count /= 2;
                }
            }
        }
        Flow::Continue(())
    })
}

/// Deletes ever shorter stretches from each list.
pub(super) fn delete_items(state: &mut State<'_>) -> Flow {
    each_length(state, |state, length| {
        let mut count = length.spare(state).next_power_of_two();
        while count > 0 {
            let size = length.bounds(state).0;
            let is_short = state.best.len() <= SHORT && count <= 4;
            let step = if is_short { 1 } else { count };
            let tries = (20_000 / state.best.len().max(1)).max(8);
            // A long list is sampled first, and gone through only if that gains.
            let mut has_gained = false;
            for start in starts(size, count, step, tries) {
                has_gained |= length.cut(state, start, count)?;
            }
            if has_gained && size / step > tries {
                for start in starts(length.bounds(state).0, count, step, MAX_PLACES) {
                    length.cut(state, start, count)?;
                }
            }
            count = if is_short { count - 1 } else { count / 2 };
        }
        Flow::Continue(())
    })
}

/// Tries smaller sizes one by one, for a failure that comes and goes with the size.
pub(super) fn try_every_size(state: &mut State<'_>) -> Flow {
    each_length(state, |state, length| {
        let (size, min) = length.bounds(state);
        let fractions = (2..=16).rev().flat_map(|parts| [size / parts, size / parts + 1]);
        let powers = (6..size.max(1).ilog2() + 1).flat_map(|power| [(1 << power) - 1, 1 << power]);
        let near = size.saturating_sub(16)..size;
        let all = (min..size.min(min + 70)).chain(powers).chain(fractions).chain(near);
        for target in all.chain(min..size.min(min + 600)) {
            if (min..size).contains(&target) && length.keep_either_end(state, target)? {
                break;
            }
        }
        Flow::Continue(())
    })
}

/// Lowers two sizes at once, for lists that must stay equally long, or trades one for the other.
pub(super) fn lower_pairs(state: &mut State<'_>) -> Flow {
    let sizes = |record: &Record| -> Vec<usize> {
        record
            .choices()
            .filter(|choice| choice.2.is_size())
            .map(|choice| choice.0)
            .take(12)
            .collect()
    };
    for pair in
        (1..sizes(&state.best).len()).flat_map(|late| (0..late).map(move |early| [early, late]))
    {
        let mut count = 1 << 16;
        while count > 0 {
            let positions = sizes(&state.best);
            let choices =
                pair.map(|nth| Some((*positions.get(nth)?, state.best.choice(positions[nth])?)));
            let [Some((first, (a, a_range))), Some((second, (b, b_range)))] = choices else {
                break;
            };
            let mut has_gained = false;
            if a - count >= a_range.min && b - count >= b_range.min {
                let (size, tries) = (a.min(b) as usize, if count <= 2 { 16 } else { 2 });
                for start in starts(size, count as usize, count as usize, tries) {
                    let (layout, moves_indices) = READINGS[0];
                    let cut = Cut {
                        size: a as usize,
                        start,
                        count: count as usize,
                        layout,
                        moves_indices,
                    };
                    let entries = state.edited([(first, a - count), (second, b - count)]);
                    has_gained = has_gained || state.attempt(state.replay(entries, Some(cut)))?;
                }
            }
            if !has_gained && a - count >= a_range.min {
                has_gained = state.set([(first, a - count), (second, b + count)])?;
            }
            if !has_gained {
                count /= 2;
            }
        }
    }
    Flow::Continue(())
}

/// Deletes a few neighbouring entries, for a loop or a recursion that a plain choice ends.
pub(super) fn delete_entries(state: &mut State<'_>) -> Flow {
    for count in [32, 16, 8, 6, 5, 4, 3, 2, 1] {
        let mut at = 0;
        while let Some(&entry) = state.best.entries().get(at) {
            let is_free = entry.role == Role::Value && !entry.is_first;
            let end =
                if is_free { state.best.siblings_after(at).get(count - 1).copied() } else { None };
            let has_gained = match end {
                Some(end) => {
                    let entries = state.best.entries();
                    state.attempt(state.replay([&entries[..at], &entries[end..]].concat(), None))?
                }
                None => false,
            };
            at += usize::from(!has_gained);
        }
    }
    Flow::Continue(())
}

fn each_length(
    state: &mut State<'_>,
    mut edit: impl FnMut(&mut State<'_>, &Length) -> Flow,
) -> Flow {
    let mut at = 0;
    while at < state.best.entries().len() {
        if let Some(length) = Length::at(state, at)? {
            edit(state, &length)?;
        }
        at += 1;
    }
    Flow::Continue(())
}

impl Length {
    /// A named size, or an integer that proves to work as one.
    pub(super) fn at(state: &mut State<'_>, at: usize) -> Flow<Option<Self>> {
        let record = state.best.clone();
        let is_before_list =
            record.entries().get(at + 1).is_some_and(|next| next.role == Role::List);
        let choice = record.choice(at).filter(|&(value, range)| {
            let may_be_length = matches!(range.kind, Kind::Integer | Kind::Pick)
                && (is_before_list || at < 8 && record.entries()[at].depth == 0);
            let is_modest = value <= record.len() as i128 + 1;
            value > range.min.max(0) && (range.is_size() || may_be_length && is_modest)
        });
        let Some((value, range)) = choice else { return Flow::Continue(None) };
        let lowered = state.preview(state.replay(state.edited([(at, value - 1)]), None))?;
        let is_shorter = lowered.as_ref().is_some_and(|lowered| lowered.len() < record.len());
        if !is_shorter && (!range.is_size() || value > i128::from(u32::MAX)) {
            return Flow::Continue(None);
        }
        let siblings = |record: &Record| record.siblings_after(at).len();
        let loop_width =
            lowered.map_or(0, |lowered| siblings(&record).saturating_sub(siblings(&lowered)));
        let mut length = Self { at, loop_width, readings: READINGS.to_vec() };
        if record.len() > SHORT {
            length.drop_equal_readings(state)?;
        }
        Flow::Continue(Some(length))
    }

    /// The size, and its least value.
    pub(super) fn bounds(&self, state: &State<'_>) -> (usize, usize) {
        let choice = state.best.choice(self.at);
        choice.map_or((0, 0), |(value, range)| (value as usize, range.min.max(0) as usize))
    }

    pub(super) fn spare(&self, state: &State<'_>) -> usize {
        let (size, min) = self.bounds(state);
        size - min
    }

    /// Applies a cut to `entries`, which are the best ones with other values.
    pub(super) fn source(
        &self,
        state: &State<'_>,
        mut entries: Vec<Entry>,
        (start, count): (usize, usize),
        reading: usize,
    ) -> Source {
        let size = self.bounds(state).0;
        let (layout, moves_indices) = self.readings[reading % self.readings.len()];
        let cut = Cut { size, start, count, layout, moves_indices };
        entries[self.at].value = (size - count) as i128;
        if self.loop_width > 0 {
            let siblings = state.best.siblings_after(self.at);
            let is_size = |at: &&usize| state.best.choice(**at).is_some_and(|it| it.1.is_size());
            let looped = self.loop_width * size;
            // The loop comes right after the sizes, or else last.
            let last = (siblings.len() - 1).saturating_sub(looped);
            let first = if moves_indices {
                siblings.iter().take_while(is_size).count().min(last)
            } else {
                last
            };
            let mut is_kept = vec![true; entries.len()];
            for (index, ends) in siblings[first..].windows(2).take(looped).enumerate() {
                is_kept[ends[0]..ends[1]].fill(!cut.deletes(index, looped));
            }
            let mut is_kept = is_kept.into_iter();
            entries.retain(|_| is_kept.next() == Some(true));
        }
        state.replay(entries, Some(cut))
    }

    fn cut(&self, state: &mut State<'_>, start: usize, count: usize) -> Flow<bool> {
        if count > self.spare(state) || start + count > self.bounds(state).0 {
            return Flow::Continue(false);
        }
        for reading in 0..self.readings.len() {
            if state.attempt(self.source(state, state.edited([]), (start, count), reading))? {
                return Flow::Continue(true);
            }
        }
        Flow::Continue(false)
    }

    fn keep_either_end(&self, state: &mut State<'_>, target: usize) -> Flow<bool> {
        let count = self.bounds(state).0 - target;
        Flow::Continue(self.cut(state, target, count)? || self.cut(state, 0, count)?)
    }

    fn drop_equal_readings(&mut self, state: &mut State<'_>) -> Flow {
        let (mut seen, mut distinct) = (Vec::new(), Vec::new());
        let stretch = (0, self.spare(state).div_ceil(2));
        for reading in 0..self.readings.len() {
            let record = state.preview(self.source(state, state.edited([]), stretch, reading))?;
            let fingerprint = record.map(|record| record.fingerprint());
            if !seen.contains(&fingerprint) {
                seen.push(fingerprint);
                distinct.push(self.readings[reading]);
            }
        }
        self.readings = distinct;
        Flow::Continue(())
    }
}
