//! Makes a text of a given length that fits a pattern.

use fastrand::Rng;

use super::draw::{Draw, Drawn};
use super::fill::{Sizes, Source, window};
use super::plan::{MAX_RARE, Plan};
use crate::eval::Evaluator;
use crate::interval::{INFINITY, Interval};
use crate::limits::MAX_GENERATED_VALUES;
use crate::model::{START, VarId};
use crate::pattern::{Class, Pattern};
use crate::values::{Cell, Value};

struct Speller<'s, 'r, 'c> {
    source: &'s mut Source<'r, 'c>,
    alphabet: &'s [char],
    /// For each offset, the place in the alphabet that the shape wishes for.
    wishes: Vec<i128>,
    /// No condition reads the length, so one of several words may be taken though it is off.
    is_loose: bool,
    text: Vec<char>,
}

impl Draw<'_, '_, '_> {
    /// Gives each value of a text its letters. It holds its length so far, or nothing.
    pub(super) fn spell_all(&mut self, id: VarId) -> Drawn {
        let (model, var) = (self.model, &self.model.vars[id]);
        let rule = var.text().map_or(var.span, |text| text.span);
        let mut filler = self.filler(id);
        let (alphabet, common) = (&self.plan.alphabets[id], self.plan.common[id] as i128);
        let letters = Interval::new(0, alphabet.len().max(1) as i128 - 1);
        let letters = window(letters, self.shape.window.unwrap_or(INFINITY));
        for position in Evaluator::new(model, &self.values).cells(id, &var.axes, START) {
            let pattern = Evaluator::new(model, &self.values).pattern(id, &position).ok_or(rule)?;
            let (shortest, longest) = pattern.lengths(usize::MAX);
            let length = match self.values.at(model, id, &position).int() {
                Some(length) => length as usize,
                None => self.source.between(shortest, longest),
            };
            self.work += length.max(shortest);
            if self.work > 4 * MAX_GENERATED_VALUES {
                return Err(rule);
            }
            let mut wishes = Vec::new();
            if self.source.choices.is_none() {
                let row = position[var.axes.len().saturating_sub(1)];
                wishes = filler.list(letters, length, row, &[], self.source.random);
                filler.order.apply(&mut wishes, self.source.random);
                // A repair would take out all but a few of the rare letters, one by one.
                let rows = var.axes[var.first_own()..].iter();
                let evaluator = Evaluator::new(model, &self.values);
                let cells =
                    rows.fold(length, |cells, &axis| cells * evaluator.length(axis, &position));
                for wish in wishes.iter_mut().filter(|wish| common > 0 && **wish >= common) {
                    if self.source.random.usize(..cells) > 2 * MAX_RARE as usize {
                        *wish %= common;
                    }
                }
            }
            let is_any_length = self.shape.sizes == Sizes::Swept || !var.has_open_length();
            let is_loose = is_any_length && !self.plan.measured.has(id);
            let speller =
                Speller { source: &mut self.source, alphabet, wishes, is_loose, text: Vec::new() };
            self.values.set(model, id, &position, speller.spell(&pattern, length));
        }
        Ok(())
    }
}

/// A random text for `cell`, of about this length.
pub(super) fn any(
    evaluator: &Evaluator,
    plan: &Plan,
    cell: Cell,
    length: usize,
    random: &mut Rng,
) -> Option<Value> {
    let source = &mut Source { random, choices: None };
    let is_loose = !plan.measured.has(cell.var);
    let speller = Speller { source, alphabet: &[], wishes: Vec::new(), is_loose, text: Vec::new() };
    Some(speller.spell(&evaluator.pattern(cell.var, &cell.position)?, length))
}

impl Speller<'_, '_, '_> {
    fn spell(mut self, pattern: &Pattern<usize>, length: usize) -> Value {
        self.part(pattern, length);
        Value::Text(self.text)
    }

    /// Appends a match whose length is as near to `length` as is easily had.
    fn part(&mut self, pattern: &Pattern<usize>, length: usize) {
        let lengths = |part: &Pattern<usize>| {
            let (shortest, longest) = part.lengths(usize::MAX);
            (shortest, longest.min(length).max(shortest))
        };
        let end = self.text.len() + length;
        match pattern {
            _ if self.text.len() > MAX_GENERATED_VALUES => {}
            Pattern::Class(class) => self.letter(class),
            Pattern::Sequence(parts) => {
                let add =
                    |(a, b): (usize, usize), (c, d)| (a.saturating_add(c), b.saturating_add(d));
                let mut rest = parts.iter().map(lengths).fold((0, 0), add);
                for part in parts {
                    let own = lengths(part);
                    rest = (rest.0.saturating_sub(own.0), rest.1.saturating_sub(own.1));
                    self.piece(part, own, rest, end);
                }
            }
            Pattern::Either(parts) => {
                let miss = |part: &Pattern<usize>| {
                    length.abs_diff(length.clamp(lengths(part).0, lengths(part).1))
                };
                let least = parts.iter().map(miss).min().unwrap_or(0);
                // A fixed word is taken whatever its length.
                let is_word = |part: &Pattern<usize>| part.counts().all(|(min, max)| min == max);
                let fits = |part: &&Pattern<usize>| {
                    miss(part) == least || self.is_loose && length < 64 && is_word(part)
                };
                let fitting: Vec<_> = parts.iter().filter(fits).collect();
                let part = fitting[self.source.between(0, fitting.len() - 1)];
                self.part(part, length);
            }
            Pattern::Repeat { inner, min, max } => {
                let (shortest, longest) = lengths(inner);
                let min = if shortest == 0 { 0 } else { *min }.min(MAX_GENERATED_VALUES);
                let most = (length / shortest.max(1)).min(*max).max(min);
                let turns =
                    self.source.between(length.div_ceil(longest.max(1)).clamp(min, most), most);
                for left in (0..turns).rev() {
                    // No turn takes more than twice its share.
                    let share = 2 * end.saturating_sub(self.text.len()) / (left + 1);
                    let rest = (left.saturating_mul(shortest), left.saturating_mul(longest));
                    match &**inner {
                        Pattern::Class(class) => self.letter(class),
                        _ => self.piece(
                            inner,
                            (shortest, longest.min(share).max(shortest)),
                            rest,
                            end,
                        ),
                    }
                }
            }
        }
    }

    fn letter(&mut self, class: &Class) {
        let count = class.letters.len();
        let letter = match self.wishes.get(self.text.len()).map(|&wish| wish as usize) {
            Some(wish) if class.has(self.alphabet[wish]) => self.alphabet[wish],
            Some(wish) => class.letters[wish % count],
            None => class.letters[self.source.between(0, count - 1)],
        };
        self.text.push(letter);
    }

    /// Appends one part, and leaves to the `rest` a length that it can have.
    fn piece(
        &mut self,
        part: &Pattern<usize>,
        own: (usize, usize),
        rest: (usize, usize),
        end: usize,
    ) {
        let left = end.saturating_sub(self.text.len());
        let least = left.saturating_sub(rest.1).max(own.0);
        let length = self.source.between(least, left.saturating_sub(rest.0).min(own.1).max(least));
        self.part(part, length);
    }
}
