//! Helpers for the problems' sweeps.

use std::collections::{BTreeSet, VecDeque};
use std::iter;

use crate::dice::Dice;
use crate::engine::Cases;

/// Counts wrap at 2¹⁶ at the latest, among the sizes that a test can afford.
pub const PAST_U16: usize = 65_537;

/// Each power of two and its two neighbours, from `least` to `most`.
pub fn around_powers(least: usize, most: usize) -> Vec<usize> {
    let mut sizes = around((0..=most.ilog2() + 1).map(|power| 1 << power));
    sizes.retain(|size| (least..=most).contains(size));
    sizes
}

/// Each size and its two neighbours, in order and without zero.
pub fn around(sizes: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let sizes = sizes.into_iter().flat_map(|size| [size.saturating_sub(1), size, size + 1]);
    BTreeSet::from_iter(sizes.filter(|&size| size > 0)).into_iter().collect()
}

/// Places for a lone feature, the corners first. A small grid gives every cell. A larger one gives
/// its first and last few, those at a power of two in reading order, and one in each line.
pub(crate) fn spots(dice: &mut Dice, rows: usize, columns: usize) -> Vec<(usize, usize)> {
    let area = rows * columns;
    let mut cells =
        vec![area - 1, 0, columns - 1, area - columns, area.saturating_sub(2), area / 2];
    if area <= 100 {
        cells.extend(0..area);
    } else {
        let (mut down, mut across) = (Vec::from_iter(0..rows), Vec::from_iter(0..columns));
        dice.shuffle(&mut down);
        dice.shuffle(&mut across);
        let lines = 0..rows.max(columns).min(100);
        cells.extend((1..4).chain(area - 9..area).chain(around_powers(31, area - 1)));
        cells.extend(lines.map(|line| down[line % rows] * columns + across[line % columns]));
    }
    let mut seen = BTreeSet::new();
    cells.into_iter().filter(|&at| seen.insert(at)).map(|at| (at / columns, at % columns)).collect()
}

/// One group of cases for each step of a series.
pub(crate) fn series<Step, Case, Group: Into<Vec<Case>>>(
    dice: &mut Dice,
    steps: impl IntoIterator<Item = Step, IntoIter: Send + 'static>,
    group: impl Fn(&mut Dice, Step) -> Group + Send + 'static,
) -> Cases<Vec<Case>> {
    let mut dice = dice.fork();
    Box::new(steps.into_iter().map(move |step| group(&mut dice, step).into()))
}

/// Takes from each list in turn, so that a short run sees the start of them all.
pub(crate) fn in_turns<T: 'static>(lists: impl Into<VecDeque<Cases<T>>>) -> Cases<T> {
    let mut lists = lists.into();
    Box::new(iter::from_fn(move || {
        loop {
            let mut list = lists.pop_front()?;
            if let Some(item) = list.next() {
                lists.push_back(list);
                return Some(item);
            }
        }
    }))
}
