//! Lowers numbers and simplifies words. The layout stays as it is.

use std::collections::{BTreeMap, BTreeSet};

use super::cut::Field;
use super::lines::{Place, Text};
use super::{COARSE_PIECES, MAX_TINY, Shrinker, layout, runs};

/// How many of the largest fields are each simplified as a whole.
const MAX_FIELDS: usize = 8;
/// Tokens or letters are simplified one by one only among so few.
const MAX_SINGLES: usize = 200;
/// And numbers two at a time among so few.
const MAX_PAIRED: usize = 8;

/// A token, and the index of a byte in it.
type Letter = (Place, usize);

impl Shrinker<'_> {
    /// Steps that change many values at once.
    pub(super) fn simplify_fields(&mut self) -> Option<()> {
        let mut fields = layout::fields(&self.best);
        let below_top =
            fields.iter().flatten().filter(|((line, _), _)| *line > 0).copied().collect();
        fields.push(below_top);
        fields.retain(|field| field.len() > 1);
        fields.sort_by_key(|field| std::cmp::Reverse(field.len()));
        for field in fields.into_iter().take(MAX_FIELDS) {
            let places: Vec<_> = field.into_iter().map(|(place, _)| place).collect();
            let values: BTreeSet<_> =
                self.values(&places).into_iter().map(|(_, value)| value).collect();
            let first = i64::from(!values.contains(&0));
            let ranks: BTreeMap<_, _> = values.into_iter().zip(first..).collect();
            if !self.map(&places, |_| first)? && !self.map(&places, |value| ranks[&value])? {
                while self.map(&places, |value| value - value / 2)? {}
            }
        }
        self.simplify_letters(COARSE_PIECES)
    }

    pub(super) fn simplify_tokens(&mut self) -> Option<()> {
        let places: Vec<_> =
            self.best.places().filter(|&place| self.best.integer(place).is_some()).collect();
        let places = &places[..places.len().min(MAX_SINGLES)];
        let mut equal = BTreeMap::<_, Vec<_>>::new();
        for (place, value) in self.values(places).into_iter().filter(|((line, _), _)| *line > 0) {
            equal.entry(value).or_default().push(place);
        }
        for group in equal
            .values()
            .map(Vec::as_slice)
            .filter(|group| group.len() > 1)
            .chain(places.chunks(1))
        {
            self.map(group, i64::abs)?;
            self.lower(group)?;
        }
        // Such as a sum and one of its terms.
        for (index, &one) in places.iter().enumerate().filter(|_| places.len() <= MAX_PAIRED) {
            places[..index].iter().try_for_each(|&other| self.lower(&[other, one]))?;
        }
        self.simplify_letters(MAX_SINGLES)
    }

    fn values(&self, places: &[Place]) -> Field {
        places.iter().filter_map(|&place| Some((place, self.best.integer(place)?))).collect()
    }

    fn map(&mut self, places: &[Place], change: impl Fn(i64) -> i64) -> Option<bool> {
        let changed = self.values(places).into_iter().map(|(place, value)| (place, change(value)));
        self.gains_by(self.best.with(changed))
    }

    /// Moves numbers toward 0, all by the same amount.
    fn lower(&mut self, places: &[Place]) -> Option<()> {
        let values = self.values(places);
        let least = values.iter().map(|(_, value)| value.abs()).min().unwrap_or(0);
        let few = if self.best.size() <= MAX_TINY { 12 } else { 4 };
        let mut reaches = |target: i64| {
            let moved = values
                .iter()
                .map(|&(place, value)| (place, value - value.signum() * (least - target)));
            self.gains_by(self.best.with(moved))
        };
        for target in 0..least.min(few) {
            if reaches(target)? {
                return Some(());
            }
        }
        // If neither a large step nor a small one gains, those between hardly will.
        let mut high = least;
        for target in [least / 2, least - least / 8, least - 1, least - 2] {
            if high == least && (few..least).contains(&target) && reaches(target)? {
                high = target;
            }
        }
        let mut low = if high < least { few - 1 } else { high };
        while low + 1 < high {
            let middle = low.midpoint(high);
            if reaches(middle)? { high = middle } else { low = middle }
        }
        Some(())
    }

    /// Replaces letters with earlier ones of their kind: all that are equal, and then runs of them.
    fn simplify_letters(&mut self, max_pieces: usize) -> Option<()> {
        let is_word = |&place: &Place| {
            let is_bits =
                |token: &str| token.len() > 2 && token.bytes().all(|byte| b"01".contains(&byte));
            self.best.integer(place).is_none() || self.best.token(place).is_some_and(is_bits)
        };
        let bytes = |place: Place| {
            (0..self.best.lines[place.0][place.1].len()).map(move |index| (place, index))
        };
        let letters: Vec<_> = self.best.places().filter(is_word).flat_map(bytes).collect();
        let byte = |text: &Text, ((line, column), index): Letter| {
            text.lines[line][column].as_bytes()[index]
        };
        for kind in [
            u8::is_ascii_lowercase,
            u8::is_ascii_uppercase,
            u8::is_ascii_digit,
            u8::is_ascii_punctuation,
        ] {
            let letters: Vec<_> =
                letters.iter().copied().filter(|&letter| kind(&byte(&self.best, letter))).collect();
            let used: BTreeSet<_> =
                letters.iter().map(|&letter| byte(&self.best, letter)).collect();
            let usual = b"abAB01".iter().filter(|byte| kind(byte));
            let targets: BTreeSet<_> = used.iter().take(2).chain(usual).copied().collect();
            let mut groups = Vec::new();
            for &old in used.iter().filter(|_| max_pieces > COARSE_PIECES) {
                groups.push(
                    letters
                        .iter()
                        .copied()
                        .filter(|&letter| byte(&self.best, letter) == old)
                        .collect(),
                );
            }
            for pieces in (0..)
                .map(|power| 1 << power)
                .take_while(|&pieces| pieces <= max_pieces && pieces < 2 * letters.len())
            {
                groups.extend(runs(letters.len(), pieces).map(|run| letters[run].to_vec()));
            }
            for group in groups {
                for &target in &targets {
                    if self.gains_by(replaced(&self.best, &group, target))? {
                        break;
                    }
                }
            }
        }
        Some(())
    }
}

fn replaced(text: &Text, letters: &[Letter], target: u8) -> Text {
    text.with(letters.chunk_by(|one, other| one.0 == other.0).map(|letters| {
        let place @ (line, column) = letters[0].0;
        let mut bytes = text.lines[line][column].as_bytes().to_vec();
        letters.iter().for_each(|&(_, index)| bytes[index] = bytes[index].min(target));
        (place, String::from_utf8_lossy(&bytes).into_owned())
    }))
}
