//! What a draw function asks of the engine.

use std::fmt;
use std::ops::RangeInclusive;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use crate::float;
use crate::range::{Kind, Range};
use crate::record::{Entry, Record, Role, Tape, values_of};
use crate::source::{Place, Shaped, Source};
use crate::stack::Stack;

/// A case that needs more choices than this is left out.
pub const MAX_CHOICES: usize = 1 << 22;

/// The source of every decision that a draw function makes.
///
/// A draw function must depend on nothing else: the same choices must give the same case. A range
/// may depend on earlier choices. Every method panics if its range or its list of options is empty.
pub struct Choices {
    source: Source,
    tape: Tape,
    place: Place,
    max_choices: usize,
    stack: Stack,
}

/// Why a draw gave no case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Discard {
    Rejected,
    TooLarge,
}

impl Choices {
    /// A length, a count or a dimension. Each name is swept through its range, as far as
    /// [`MAX_CHOICES`], and reported.
    #[track_caller]
    pub fn size(&mut self, name: &str, range: RangeInclusive<usize>) -> usize {
        let names = &mut self.tape.names;
        let number = names.iter().position(|known| known == name).unwrap_or_else(|| {
            names.push(name.to_owned());
            names.len() - 1
        });
        self.choose(Kind::Size(number), *range.start() as i128, *range.end() as i128) as usize
    }

    /// An integer. It shrinks toward 0.
    #[track_caller]
    pub fn int(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.choose(Kind::Integer, *range.start() as i128, *range.end() as i128) as i64
    }

    /// An integer of any type, such as `from.integer(0..=u64::MAX)`.
    ///
    /// # Panics
    ///
    /// If the range goes beyond `i128`. Draw a full `u128` as two halves.
    #[track_caller]
    pub fn integer<T: TryFrom<i128> + TryInto<i128>>(&mut self, range: RangeInclusive<T>) -> T {
        let (min, max) = range.into_inner();
        let (Ok(min), Ok(max)) = (min.try_into(), max.try_into()) else {
            panic!("the range of an integer must fit in an i128");
        };
        let value = T::try_from(self.choose(Kind::Integer, min, max));
        value.ok().expect("it lies between two values of its type")
    }

    /// A boolean. It shrinks to `false`.
    pub fn bool(&mut self) -> bool {
        self.index(2) == 1
    }

    /// A number below `count`, which stands for one of several options. It shrinks toward 0.
    #[track_caller]
    pub fn index(&mut self, count: usize) -> usize {
        self.choose(Kind::Pick, 0, count as i128 - 1) as usize
    }

    /// One of a list. It shrinks toward the first.
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.index(options.len())].clone()
    }

    /// A float, which is never NaN. It shrinks toward small whole numbers.
    ///
    /// # Panics
    ///
    /// If an end of the range is NaN.
    #[track_caller]
    pub fn float(&mut self, range: RangeInclusive<f64>) -> f64 {
        assert!(!range.is_empty(), "there is nothing to choose from in {range:?}");
        let (start, end) = (float::key(*range.start()), float::key(*range.end()));
        float::from_key(self.choose(Kind::Float, start.min(end), start.max(end)))
    }

    /// Any float at all, the infinities and NaN included.
    pub fn any_float(&mut self) -> f64 {
        let (min, max) = (float::key(f64::NEG_INFINITY), float::key(f64::NAN.abs()));
        float::from_key(self.choose(Kind::Float, min, max))
    }

    /// Any Unicode character. It shrinks toward `a`.
    pub fn char(&mut self) -> char {
        let code = self.choose(Kind::Char, 0, char::MAX as i128);
        char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    /// A text of `length` characters from an alphabet. It shrinks toward the first of them.
    /// If the alphabet has digits or brackets, many texts hold edge numbers and balanced brackets.
    pub fn text(&mut self, length: usize, alphabet: &str) -> String {
        let alphabet: Vec<char> = alphabet.chars().collect();
        if let Some(shaped) = self.speller(length) {
            shaped.open_text(length, &alphabet);
        }
        self.list(length, |from| from.pick(&alphabet)).into_iter().collect()
    }

    /// A text of `length` Unicode characters.
    pub fn any_text(&mut self, length: usize) -> String {
        if let Some(shaped) = self.speller(length) {
            shaped.open_prose(length, |piece| piece.chars().map(|letter| letter as usize));
        }
        self.list(length, Self::char).into_iter().collect()
    }

    /// So many bytes. In some cases they are UTF-8 text, with line ends, quotes and escapes.
    pub fn bytes(&mut self, length: usize) -> Vec<u8> {
        if let Some(shaped) = self.speller(length) {
            shaped.open_prose(length, |piece| piece.bytes().map(usize::from));
        }
        self.list(length, |from| from.int(0..=255) as u8)
    }

    /// So many items. Prefer it to a loop: it tells the engine where each item begins, so that the
    /// items get shapes such as sorted runs, and any of them can be deleted.
    pub fn list<T>(&mut self, length: usize, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let outer = self.open(Role::List, length);
        let mut items = Vec::with_capacity(length);
        for index in 0..length {
            self.begin_item(outer.index * length + index);
            items.push(item(self));
            self.end_item();
        }
        self.close(outer);
        items
    }

    /// The numbers below `length`, in some order. It shrinks toward ascending order.
    pub fn permutation(&mut self, length: usize) -> Vec<usize> {
        let mut left = length;
        let offsets = self.list(length, |from| {
            left -= 1;
            from.integer(0..=left)
        });
        let mut order: Vec<usize> = (0..length).collect();
        offsets.into_iter().enumerate().for_each(|(at, offset)| order.swap(at, at + offset));
        order
    }

    /// A leaf, or a branch that calls the draw function again. No more than `max_depth` branches
    /// lie inside each other. A branch shrinks to a leaf, or to one of its own parts.
    pub fn recursive<T>(
        &mut self,
        max_depth: usize,
        leaf: impl FnOnce(&mut Self) -> T,
        branch: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.open(Role::Node, 1);
        self.begin_item(outer.index);
        let is_branch = self.choose(Kind::Branch, 0, (outer.recursion < max_depth).into()) == 1;
        (self.place.recursion, self.place.children) = (outer.recursion + 1, 0);
        let node = if is_branch { branch(self) } else { leaf(self) };
        self.end_item();
        self.close(Place { children: outer.children + 1, ..outer });
        node
    }

    /// Gives up on this case, which is not legal. It unwinds out of the draw function, silently.
    /// Building only legal cases finds more than rejecting many.
    pub fn reject(&mut self) -> ! {
        discard(Discard::Rejected)
    }

    /// Runs a draw function. A panic of its own goes on to the caller.
    pub(crate) fn run<T>(
        source: Source,
        max_choices: usize,
        draw: impl FnOnce(&mut Self) -> T,
    ) -> (Result<T, Discard>, Record) {
        let (tape, place, stack) = (Tape::default(), Place::TOP, Stack::here());
        let mut from = Self { source, tape, place, max_choices, stack };
        let case = panic::catch_unwind(AssertUnwindSafe(|| draw(&mut from))).map_err(|payload| {
            *payload.downcast().unwrap_or_else(|payload| panic::resume_unwind(payload))
        });
        (case, Record(Arc::new(from.tape)))
    }

    /// Also gives the choices that `draw` made.
    pub(crate) fn recorded<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> (T, Vec<i128>) {
        let start = self.tape.entries.len();
        let case = draw(self);
        (case, values_of(&self.tape.entries[start..]))
    }

    /// The source, if it can plan a text of this length ahead.
    fn speller(&mut self, length: usize) -> Option<&mut Shaped> {
        match &mut self.source {
            Source::Shaped(shaped) if length <= self.max_choices => Some(shaped),
            _ => None,
        }
    }

    #[track_caller]
    fn choose(&mut self, kind: Kind, min: i128, max: i128) -> i128 {
        assert!(min <= max, "there is nothing to choose from in {min}..={max}");
        if self.tape.choices >= self.max_choices || self.stack.is_too_deep() {
            discard(Discard::TooLarge);
        }
        let range = Range { kind, min, max };
        let number = self.number_of(&range);
        let value = self.source.value(&range, number, &self.place, &self.tape);
        if let Kind::Size(_) = kind {
            self.tape.sizes.push((number, value as usize));
        }
        self.push(Role::Value, value, number);
        value
    }

    /// Only the latest ranges are searched, as there may be a new one for every choice.
    fn number_of(&mut self, range: &Range) -> usize {
        let ranges = &mut self.tape.ranges;
        let mut number = ranges.len();
        while number > 0 && number + 8 > ranges.len() {
            number -= 1;
            let known = &ranges[number];
            if known.max == range.max && known.min == range.min && known.kind == range.kind {
                return number;
            }
        }
        ranges.push(*range);
        ranges.len() - 1
    }

    #[inline(always)]
    fn push(&mut self, role: Role, value: i128, range: usize) {
        let (depth, is_first) = (self.place.depth, self.place.depth > 0 && self.place.field == 0);
        self.tape.entries.push(Entry { value, range: range as u32, depth, role, is_first });
        self.tape.choices += matches!(role, Role::Value | Role::Blank) as usize;
        self.place.field += 1;
    }

    /// Returns the place to go back to.
    fn open(&mut self, role: Role, length: usize) -> Place {
        let count = self.place.count.saturating_mul(length);
        // Rows that are too many for their width are given up at the first row.
        let is_hopeless = self.place.index == 0 && count / 4 > self.max_choices;
        if length > self.max_choices - self.tape.choices.min(self.max_choices)
            || is_hopeless && matches!(self.source, Source::Shaped(_))
        {
            discard(Discard::TooLarge);
        }
        self.source.open(role, length, &self.place);
        self.push(role, length as i128, 0);
        let outer = self.place;
        self.place.depth += 1;
        if role == Role::List {
            self.tape.entries.reserve(length);
            self.place.lists += 1;
            (self.place.length, self.place.count) = (length, count.min(MAX_CHOICES));
        }
        outer
    }

    fn begin_item(&mut self, index: usize) {
        (self.place.index, self.place.field) = (index % MAX_CHOICES, 0);
        if let Source::Replay(replay) = &mut self.source {
            replay.begin_item(self.place.depth);
        }
    }

    fn end_item(&mut self) {
        if self.place.field == 0 {
            self.push(Role::Blank, 0, 0);
        }
        if let Source::Replay(replay) = &mut self.source {
            replay.end_item(self.place.depth);
        }
    }

    fn close(&mut self, outer: Place) {
        if let Source::Replay(replay) = &mut self.source {
            replay.close(self.place.depth);
        }
        self.place = outer;
    }
}

impl fmt::Debug for Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Choices").field("made", &self.tape.choices).finish_non_exhaustive()
    }
}

fn discard(reason: Discard) -> ! {
    panic::resume_unwind(Box::new(reason))
}
