//! Shrinks an input of which nothing is known but its text.
//!
//! Every step is a guess at the layout: that this number counts those lines, or that these values
//! name nodes. The caller's validator tells the good guesses from the bad, so a wrong guess costs
//! time and nothing else. Two things hold:
//!
//! 1. A step is written strictly: single spaces, a newline after each line, no padded number.
//! 2. A step has fewer tokens and lines, or else fewer bytes, or else comes first in the alphabet.
//!    So shrinking ends.
//!
//! `layout` makes the guesses, `cut` drops items by one of them, and `values` simplifies the rest.
//! From `3 2 / 1 2 / 2 3`, the guess that 3 counts nodes and 2 counts edges merges node 3 into its
//! neighbour, which gives `2 1 / 1 2`.

mod cut;
mod layout;
mod lines;
#[cfg(test)]
mod tests;
mod values;

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::ops::Range;

use cut::Cut;
use lines::Text;

/// In a text of up to so many tokens, every guess is tried in full.
const MAX_TINY: usize = 40;
/// In a larger one, a guess is given up when its first steps are all refused.
const MAX_REFUSALS: usize = 2;
/// Among so few items, a run to drop may start anywhere, as a pair of brackets does.
const MAX_SLIDING: usize = 12;
/// The first round cuts no finer, so that simpler values can help the second.
const COARSE_PIECES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Illegal,
    Passes,
    Fails,
}

/// The last text that `test` says fails is the result. It may return None to stop, and so does this.
pub(super) fn shrink(start: &str, test: &mut dyn FnMut(&str) -> Option<Step>) -> Option<()> {
    let best = Text::parse(start);
    let order = (best.size(), start.len(), start.to_owned());
    let mut shrinker = Shrinker { best, order, tried: HashMap::new(), gains: 0, test };
    shrinker.attempt(shrinker.best.clone())?;
    shrinker.cut_all(COARSE_PIECES)?;
    shrinker.simplify_fields()?;
    loop {
        let before = shrinker.gains;
        shrinker.cut_all(usize::MAX)?;
        shrinker.simplify_fields()?;
        shrinker.simplify_tokens()?;
        if shrinker.gains == before && !shrinker.cut_blindly()? {
            return Some(());
        }
    }
}

struct Shrinker<'a> {
    best: Text,
    order: (usize, usize, String),
    /// By the hash of a text.
    tried: HashMap<u64, Step>,
    gains: usize,
    test: &'a mut dyn FnMut(&str) -> Option<Step>,
}

impl Shrinker<'_> {
    fn attempt(&mut self, text: Text) -> Option<Step> {
        let written = text.write();
        let (key, order) =
            (self.tried.hasher().hash_one(&written), (text.size(), written.len(), written));
        if order >= self.order {
            return Some(Step::Illegal);
        }
        if let Some(&step) = self.tried.get(&key) {
            return Some(step);
        }
        let step = (self.test)(&order.2)?;
        self.tried.insert(key, step);
        if step == Step::Fails {
            (self.best, self.order, self.gains) = (text, order, self.gains + 1);
        }
        Some(step)
    }

    fn gains_by(&mut self, text: Text) -> Option<bool> {
        Some(self.attempt(text)? == Step::Fails)
    }

    /// Drops halves of everything that can be counted, then quarters, and so on.
    fn cut_all(&mut self, max_pieces: usize) -> Option<()> {
        let mut pieces = 2;
        while pieces <= max_pieces {
            let (before, mut longest, mut index) = (self.order.1, 0, 0);
            let mut guesses = layout::guesses(&self.best);
            while let Some(cuts) = guesses.get(index) {
                longest = cuts.iter().map(|cut| cut.items).fold(longest, usize::max);
                if self.cut_by_any(cuts, pieces)? {
                    guesses = layout::guesses(&self.best);
                }
                index += 1;
            }
            if self.order.1 == before && pieces >= longest {
                break;
            }
            if 10 * self.order.1 > 9 * before {
                pieces = pieces.saturating_mul(2).min(2 * longest.next_power_of_two());
            }
        }
        Some(())
    }

    /// The cuts are rival guesses about the same items. Returns whether one of them gained.
    fn cut_by_any(&mut self, cuts: &[Cut], pieces: usize) -> Option<bool> {
        let (whole, before) = (self.best.clone(), self.gains);
        for cut in cuts {
            let (mut kept, mut refusals, mut is_legal) = (vec![true; cut.items], 0, false);
            for run in runs(cut.items, pieces) {
                if kept[run.clone()].contains(&false) {
                    continue;
                }
                kept[run.clone()].fill(false);
                let step = self.attempt(cut.apply(&whole, &kept))?;
                kept[run].fill(step != Step::Fails);
                is_legal |= step != Step::Illegal;
                refusals += usize::from(step == Step::Illegal);
                if !is_legal && refusals >= MAX_REFUSALS && self.order.0 > MAX_TINY {
                    break;
                }
            }
            if self.gains > before || (is_legal && refusals == 0) {
                break;
            }
        }
        Some(self.gains > before)
    }

    /// For layouts that no guess fits: drops any lines or any token, and lowers any number above.
    fn cut_blindly(&mut self) -> Option<bool> {
        let whole = self.best.clone();
        if whole.size() > MAX_TINY {
            return Some(false);
        }
        let height = whole.lines.len();
        let ranges =
            (0..height).flat_map(|start| (start + 1..=height).rev().map(move |end| start..end));
        let without_lines = ranges.map(|range| {
            let mut text = whole.clone();
            text.lines.drain(range.clone());
            ((range.start, 0), text)
        });
        let without_token = whole.places().map(|(line, column)| {
            let mut text = whole.clone();
            text.lines[line].remove(column);
            ((line, column), text)
        });
        let counts = layout::counts(&whole);
        for (gap, text) in without_lines.chain(without_token) {
            let counts = counts.iter().filter(|(place, _)| *place < gap);
            let lowered = counts.map(|&(place, count)| text.with([(place, count as i64 - 1)]));
            for text in lowered.chain([text.clone()]) {
                if self.gains_by(text)? {
                    return Some(true);
                }
            }
        }
        Some(false)
    }
}

/// The runs of items to drop, last first.
fn runs(items: usize, pieces: usize) -> impl Iterator<Item = Range<usize>> {
    let length = (items.next_power_of_two() / pieces).max(1);
    let stride = if items <= MAX_SLIDING { 1 } else { length };
    // The last run is a whole one, so that what is left is odd or even as before.
    (1..=items).rev().step_by(stride).map(move |end| end.saturating_sub(length)..end)
}
