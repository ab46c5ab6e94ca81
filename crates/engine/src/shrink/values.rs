//! The passes that make values simpler.

use std::collections::BTreeMap;

use super::state::{Flow, State};
use crate::float;
use crate::range::{Kind, Range, TYPE_BITS};

/// Only the first so many values are paired, each with so many that follow it.
const MAX_PAIRED: usize = 12;
const MAX_PARTNERS: usize = 40;

/// Sets large stretches to their simplest values, in a few tests.
pub(super) fn clear_most(state: &mut State<'_>) -> Flow {
    clear(state, 4)
}

pub(super) fn polish(state: &mut State<'_>) -> Flow {
    loop {
        let before = state.best.clone();
        renumber(state)?;
        clear(state, usize::MAX)?;
        lower_equals(state)?;
        let mut at = 0;
        while at < state.best.entries().len() {
            lower(state, &[at])?;
            at += 1;
        }
        shift_all(state)?;
        slide(state)?;
        move_pairs(state)?;
        if state.best.len() < before.len() || !state.best.is_simpler_than(&before) {
            return Flow::Continue(());
        }
    }
}

/// The choices that are neither sizes nor already the simplest.
fn unsettled(state: &State<'_>) -> Vec<(usize, i128, Range)> {
    let is_unsettled = |value, range: &Range| {
        !matches!(range.kind, Kind::Size(_) | Kind::Branch) && value != range.simplest()
    };
    let choices = state.best.choices().filter(|&(_, value, range)| is_unsettled(value, range));
    choices.map(|(at, value, range)| (at, value, *range)).collect()
}

/// Halves the stretches until so many halvings in a row have gained nothing.
fn clear(state: &mut State<'_>, max_idle_rounds: usize) -> Flow {
    let (mut width, mut idle_rounds) = (usize::MAX, 0);
    while width > 1 && idle_rounds < max_idle_rounds {
        let (choices, length) = (unsettled(state), state.best.entries().len());
        width = width.div_ceil(2).min(choices.len()).max(1);
        idle_rounds += 1;
        for stretch in choices.chunks(width) {
            if state.set(stretch.iter().map(|(at, _, range)| (*at, range.simplest())))? {
                idle_rounds = 0;
            }
            if state.best.entries().len() != length {
                return Flow::Continue(());
            }
        }
    }
    Flow::Continue(())
}

/// Gives all values one simple value, or else the simplest ones that have the same order.
fn renumber(state: &mut State<'_>) -> Flow {
    let mut choices = unsettled(state);
    choices.retain(|(_, _, range)| range.kind != Kind::Pick);
    let nth =
        |index| choices.iter().filter_map(move |(at, _, range)| Some((*at, range.nth(index)?)));
    if state.set(nth(1))? || state.set(nth(2))? {
        return Flow::Continue(());
    }
    let mut sorted: Vec<i128> = choices.iter().map(|choice| choice.1).collect();
    sorted.sort_unstable();
    sorted.dedup();
    let below = |value: i128| sorted.partition_point(|&other| other < value) as i128;
    for keeps_signs in [false, true] {
        let renumbered = choices.iter().map(|&(at, value, range)| {
            let origin = range.simplest();
            let steps = match keeps_signs {
                true => below(value) - below(origin) + i128::from(value > origin),
                false => below(value),
            };
            (at, range.offset(origin, steps, 1))
        });
        if state.set(renumbered)? {
            break;
        }
    }
    Flow::Continue(())
}

/// Lowers equal values together, so that duplicates stay duplicates.
fn lower_equals(state: &mut State<'_>) -> Flow {
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    for (at, value, range) in unsettled(state) {
        groups.entry((value, range.kind == Kind::Pick)).or_default().push(at);
    }
    for group in groups.values().filter(|group| group.len() > 1) {
        lower(state, group)?;
    }
    Flow::Continue(())
}

/// Gives these positions the simplest common value that still fails.
fn lower(state: &mut State<'_>, group: &[usize]) -> Flow {
    let Some((value, range)) = state.best.choice(group[0]) else { return Flow::Continue(()) };
    let set = |state: &mut State<'_>, new: i128| {
        let now = state.best.choice(group[0]).map_or(value, |choice| choice.0);
        let is_simpler = range.contains(new) && range.rank(new) < range.rank(now);
        if is_simpler {
            state.set(group.iter().map(|&at| (at, new)))
        } else {
            Flow::Continue(false)
        }
    };
    if value == range.simplest() {
        return Flow::Continue(());
    }
    let first =
        (0..if range.kind == Kind::Pick { 16 } else { 5 }).map_while(|index| range.nth(index));
    for new in first {
        if set(state, new)? {
            return Flow::Continue(());
        }
    }
    if range.kind == Kind::Float {
        return lower_float(state, group[0], set);
    }
    let origin = range.simplest();
    let current = |state: &State<'_>| state.best.choice(group[0]).map_or(origin, |choice| choice.0);
    // The same low bits or digits, the edge of a type, and the other sign.
    let remainders = [10, 256, 1000, 1 << 16, 1 << 32].map(|modulus| value % modulus);
    let edges = TYPE_BITS.into_iter().flat_map(|bits| [(1 << bits) - 1, 1 << bits]);
    for new in edges.map(|edge| edge * value.signum()).chain(remainders).chain(value.checked_neg())
    {
        set(state, new)?;
    }
    let value = current(state);
    state.bisect(value.abs_diff(origin), |state, step| set(state, toward(value, origin, step)))?;
    // A failure that needs certain bits, or a certain remainder, does not yield to bisection.
    let bits = current(state).abs_diff(origin).max(1).ilog2();
    for step in (2..=bits).rev().map(|bit| 1 << bit).chain([100, 10, 7, 5, 3]) {
        let value = current(state);
        if step < value.abs_diff(origin) {
            set(state, toward(value, origin, step))?;
        }
    }
    for divisor in [10, 3, 2] {
        while set(state, current(state) / divisor)? {}
    }
    Flow::Continue(())
}

fn lower_float(
    state: &mut State<'_>,
    at: usize,
    set: impl Fn(&mut State<'_>, i128) -> Flow<bool>,
) -> Flow {
    let current = |state: &State<'_>| float::from_key(state.best.choice(at).map_or(0, |it| it.0));
    for rounder in float::rounded(current(state)) {
        if set(state, float::key(rounder))? {
            break;
        }
    }
    let value = current(state);
    if value.fract() == 0.0 && value.abs() < 1e15 {
        return state.bisect(value.abs() as u128, |state, step| {
            set(state, float::key(value - (step as f64).copysign(value)))
        });
    }
    // Moves the exponent toward that of 1.
    let exponent = (value.abs().to_bits() >> 52) as i128;
    state.bisect(exponent.abs_diff(1023), |state, step| {
        let moved = toward(exponent, 1023, step) as u64;
        set(state, float::key(f64::from_bits(value.to_bits() & !(0x7ff << 52) | moved << 52)))
    })
}

/// Moves all integers by the same amount, so that their differences stay.
fn shift_all(state: &mut State<'_>) -> Flow {
    let mut choices = unsettled(state);
    choices.retain(|(_, _, range)| matches!(range.kind, Kind::Integer | Kind::Char));
    let Some(&(_, first, range)) = choices.first() else { return Flow::Continue(()) };
    let sign = if first > range.simplest() { -1 } else { 1 };
    state.bisect(first.abs_diff(range.simplest()), |state, step| {
        let amount = (step as i128).wrapping_mul(sign);
        state.set(choices.iter().map(|&(at, value, _)| (at, value.saturating_add(amount))))
    })
}

/// Moves a pattern one place later among its like, so that their distances stay.
fn slide(state: &mut State<'_>) -> Flow {
    let Some(&(_, _, range)) = unsettled(state).last() else { return Flow::Continue(()) };
    let record = state.best.clone();
    let like = || record.choices().filter(|choice| *choice.2 == range);
    let values = [range.simplest()].into_iter().chain(like().map(|choice| choice.1));
    state.set(like().map(|choice| choice.0).zip(values))?;
    Flow::Continue(())
}

/// Swaps two values, or moves them so that their difference or their sum stays.
fn move_pairs(state: &mut State<'_>) -> Flow {
    for (first, _, _) in unsettled(state).into_iter().take(MAX_PAIRED) {
        let last = state.best.entries().len().saturating_sub(1);
        let later = (first + 1..last).take(MAX_PARTNERS).chain((first < last).then_some(last));
        for second in later {
            for sign in [0, 1, -1] {
                let (Some((a, range)), Some((b, other))) =
                    (state.best.choice(first), state.best.choice(second))
                else {
                    break;
                };
                let origin = range.simplest();
                if range.kind != other.kind || a == origin {
                    break;
                } else if sign == 0 {
                    state.set([(first, b), (second, a)])?;
                } else if range.kind != Kind::Float {
                    let end = if (a < origin) == (sign > 0) { other.max } else { other.min };
                    state.bisect(a.abs_diff(origin).min(b.abs_diff(end)), |state, step| {
                        let moved = toward(a, origin, step);
                        let along = b.saturating_add(moved.saturating_sub(a).saturating_mul(sign));
                        state.set([(first, moved), (second, along)])
                    })?;
                }
            }
        }
    }
    Flow::Continue(())
}

fn toward(value: i128, target: i128, step: u128) -> i128 {
    if value > target {
        value.wrapping_sub_unsigned(step)
    } else {
        value.wrapping_add_unsigned(step)
    }
}
