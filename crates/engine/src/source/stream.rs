//! The shape of a run of like choices, such as the items of one list.
//!
//! A shape has three independent parts. `Values` gives the value at each index, `Order` says which
//! index each item takes, and a few outliers break the pattern. A ramp that is read backward is a
//! descending list, random values in a mirror are a palindrome, and a constant with one outlier is
//! a boundary value alone in a plain case.

use super::place::Place;
use crate::float;
use crate::random::Random;
use crate::range::{Kind, Range, TYPE_BITS};
use crate::record::{Role, Tape};

/// Which shapes a case may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// None, which best shows an item that was lost or misplaced.
    Uniform,
    Greatest,
    Least,
    Ascending,
    /// Edge values, together or alone.
    Edges,
    Shaped,
}

/// What the streams of one case share.
pub(super) struct Theme {
    style: Style,
    /// Streams with the same range take their few distinct values from the same palette.
    palette: u64,
    /// Whether all streams have the same shape.
    is_alike: bool,
    pool: Vec<i128>,
}

pub(super) struct Stream {
    seed: u64,
    values: Values,
    order: Order,
    /// The value that a constant, a window or a ramp starts from, and the range it was picked for.
    anchor: (i128, Range),
    count: usize,
    index: usize,
    run: usize,
    /// The indices that break the pattern.
    outliers: [usize; 2],
    has_last_outlier: bool,
}

#[derive(Clone, Copy)]
enum Values {
    Uniform,
    Small,
    Magnitude,
    Edges,
    /// Any sort, and values that relate to earlier ones.
    Mixed,
    Constant,
    /// So many distinct values, equally likely.
    Few(usize),
    /// The first of them is by far the likeliest.
    Skewed(usize),
    /// So many neighbouring values.
    Window(usize),
    /// Values that differ only above this bit.
    Congruent(u32),
    /// The upper or the lower part of the range, whose sums overflow.
    Extreme {
        is_high: bool,
        shift: u32,
    },
    /// Consecutive values.
    Ramp,
    /// Ascending through the whole range.
    Spread,
    Pool,
}

#[derive(Clone, Copy)]
enum Order {
    Forward,
    Backward,
    Mirror,
    Period(usize),
    /// Runs of exactly this length.
    Blocks(usize),
    /// Runs of about this length.
    Runs(usize),
}

const NO_OUTLIER: usize = usize::MAX;

impl Theme {
    pub(super) fn new(random: &mut Random, style: Style, pool: Vec<i128>) -> Self {
        Self { style, palette: random.next(), is_alike: random.one_in(4), pool }
    }

    fn colour(&self, range: &Range, index: usize) -> i128 {
        let mut random = Random::keyed(self.palette, index as u64);
        match self.palette % 4 {
            _ if range.kind == Kind::Pick => range.uniform(&mut random),
            _ if !self.pool.is_empty() && random.one_in(2) => self.pooled(range, &mut random),
            0 => range.nth(index).unwrap_or(range.max),
            1 => range.edge(&mut random),
            _ => range.any(&mut random),
        }
    }

    fn pooled(&self, range: &Range, random: &mut Random) -> i128 {
        let value = self.pool.get(random.below(self.pool.len())).copied();
        value.filter(|&value| range.contains(value)).unwrap_or_else(|| range.any(random))
    }
}

impl Stream {
    pub(super) fn new(theme: &Theme, random: &mut Random, range: &Range, count: usize) -> Self {
        let (seed, count) = (random.next(), count.max(1));
        let habit = &mut Random(if theme.is_alike { theme.palette } else { seed });
        let values = Values::new(theme, habit, range, count);
        let is_shaped = matches!(theme.style, Style::Shaped | Style::Edges);
        let order = if is_shaped { Order::new(habit, values, count) } else { Order::Forward };
        let (anchor, outliers) = ((0, *range), [NO_OUTLIER; 2]);
        let mut stream = Self {
            seed,
            values,
            order,
            anchor,
            count,
            index: 0,
            run: 0,
            outliers,
            has_last_outlier: false,
        };
        stream.anchor.0 = stream.anchor_for(theme, range);
        let is_plain =
            matches!(values, Values::Constant | Values::Small | Values::Ramp | Values::Spread);
        let chance = if theme.style == Style::Edges {
            7
        } else if is_plain {
            5
        } else {
            2
        };
        if is_shaped && random.below(8) < chance {
            stream.place_outliers(random);
        }
        stream
    }

    pub(super) fn drawn(&self) -> usize {
        self.index
    }

    /// Repeats the values, or a later part of them, with other outliers or none.
    pub(super) fn restart(&mut self, random: &mut Random) {
        self.index = if random.one_in(4) { random.place(self.count) } else { 0 };
        (self.run, self.outliers, self.has_last_outlier) = (0, [NO_OUTLIER; 2], false);
        if random.one_in(2) {
            self.place_outliers(random);
        }
    }

    pub(super) fn next(
        &mut self,
        theme: &Theme,
        random: &mut Random,
        range: &Range,
        place: &Place,
        tape: &Tape,
    ) -> i128 {
        if self.anchor.1 != *range {
            self.anchor = (self.anchor_for(theme, range), *range);
        }
        let is_last = place.lists > 0 && place.index + 1 == place.count;
        let is_outlier = self.index == self.outliers[0]
            || self.index == self.outliers[1]
            || self.has_last_outlier && is_last;
        let index = self.ordered_index();
        self.index += 1;
        let value = self.value_at(index, theme, range, tape);
        match is_outlier {
            false => value,
            true => match random.below(8) {
                0 => range.offset(value, random.pick(&[1, -1]), self.seed),
                1 | 2 => range.uniform(random),
                3 => related(random, range, tape).unwrap_or(range.max),
                4 => theme.pooled(range, random),
                _ => range.edge(random),
            },
        }
    }

    fn place_outliers(&mut self, random: &mut Random) {
        let first = random.place(self.count);
        self.has_last_outlier = first + 1 == self.count;
        self.outliers[0] = first;
        self.outliers[1] = match random.below(6) {
            0 => first + 1,
            1 => random.place(self.count),
            _ => NO_OUTLIER,
        };
    }

    fn anchor_for(&self, theme: &Theme, range: &Range) -> i128 {
        let mut random = Random::keyed(self.seed, u64::MAX);
        let anchor = match (theme.style, random.below(8)) {
            (Style::Greatest, _) => range.max,
            (Style::Least, _) => range.min,
            (_, 0 | 1) => range.simplest(),
            (_, 2) => range.max,
            (_, 3) => range.min,
            _ => theme.colour(range, random.below(2)),
        };
        // A ramp or a window that would pass the end of the range is moved back into it.
        let width = match self.values {
            Values::Ramp => self.count,
            Values::Window(width) => width,
            _ => return anchor,
        };
        let is_centred = range.kind != Kind::Float && random.one_in(2);
        let start = anchor.saturating_sub(if is_centred { width as i128 / 2 } else { 0 });
        range.clamp(start.min(range.max.saturating_sub(width as i128 - 1)))
    }

    fn ordered_index(&mut self) -> usize {
        let index = self.index;
        match self.order {
            Order::Forward => index,
            Order::Backward => index - index % self.count + (self.count - 1 - index % self.count),
            Order::Mirror => (index % self.count).min(self.count - 1 - index % self.count),
            Order::Period(period) => index % period,
            Order::Blocks(length) => index / length,
            Order::Runs(length) => {
                self.run += usize::from(Random::keyed(!self.seed, index as u64).one_in(length));
                self.run
            }
        }
    }

    fn value_at(&self, index: usize, theme: &Theme, range: &Range, tape: &Tape) -> i128 {
        let (random, anchor) = (&mut Random::keyed(self.seed, index as u64), self.anchor.0);
        match self.values {
            Values::Uniform => range.uniform(random),
            Values::Small => range.small(random),
            Values::Magnitude => range.magnitude(random),
            Values::Edges => range.edge(random),
            Values::Mixed if random.one_in(4) => related(random, range, tape).unwrap_or(anchor),
            Values::Mixed => range.any(random),
            Values::Constant => anchor,
            Values::Few(count) => theme.colour(range, random.below(count)),
            Values::Skewed(odds) if random.one_in(odds) => theme.colour(range, 1 + random.below(6)),
            Values::Skewed(_) => theme.colour(range, 0),
            Values::Window(width) => range.offset(anchor, random.below(width) as i128, self.seed),
            Values::Congruent(bit) => {
                let steps = (random.below(4) as i128) << bit;
                let up = anchor.checked_add(steps).filter(|&value| range.contains(value));
                up.unwrap_or(anchor.saturating_sub(steps))
            }
            Values::Extreme { is_high, shift } => {
                let part = random.fraction() / f64::from(1 << shift);
                range.at(if is_high { 1.0 - part } else { part })
            }
            Values::Ramp => range.offset(anchor, index as i128, self.seed),
            Values::Spread => {
                range.at(((index % self.count) as f64 + random.fraction()) / self.count as f64)
            }
            Values::Pool => theme.pooled(range, random),
        }
    }
}

impl Values {
    fn new(theme: &Theme, random: &mut Random, range: &Range, count: usize) -> Self {
        let few = 2 + random.magnitude(7) as usize;
        match theme.style {
            Style::Greatest | Style::Least => return Self::Constant,
            Style::Ascending => return Self::Spread,
            // Options are mostly operations or letters, which need each other.
            _ if range.kind == Kind::Pick && random.one_in(2) => {
                return random.pick(&[Self::Uniform, Self::Uniform, Self::Few(few + 1)]);
            }
            Style::Edges => {
                return random.pick(&[
                    Self::Edges,
                    Self::Edges,
                    Self::Constant,
                    Self::Small,
                    Self::Uniform,
                ]);
            }
            _ if !theme.pool.is_empty() && random.one_in(4) => return Self::Pool,
            _ => {}
        }
        let bits = range.span().max(2).ilog2();
        match random.below(24) {
            0..=2 => Self::Uniform,
            3 => Self::Small,
            4 => Self::Magnitude,
            5 => Self::Edges,
            6..=8 => Self::Mixed,
            9..=11 => Self::Constant,
            12..=14 => Self::Few(few),
            15 => Self::Skewed(2 + random.magnitude(count as u128 / 2) as usize),
            16 => Self::Window(few),
            17 => Self::Window(2 + random.magnitude(2 * count as u128) as usize),
            18 => match random.pick(&TYPE_BITS) {
                bit if bit < bits && random.one_in(2) => Self::Congruent(bit),
                _ => Self::Congruent(random.below(bits.min(120) as usize) as u32),
            },
            19 => Self::Extreme { is_high: !random.one_in(3), shift: random.pick(&[1, 2, 6]) },
            20 | 21 => Self::Ramp,
            _ => Self::Spread,
        }
    }
}

impl Order {
    fn new(random: &mut Random, values: Values, count: usize) -> Self {
        let stretch = match random.below(2) {
            0 => super::shaped::edge_size(random, count).max(2),
            _ => 2 + random.magnitude(count as u128 / 2) as usize,
        };
        let is_sorted = matches!(values, Values::Ramp | Values::Spread);
        match random.below(if is_sorted { 10 } else { 16 }) {
            0 => Self::Mirror,
            1 => Self::Period(stretch),
            2 => Self::Blocks(stretch),
            3 => Self::Runs(stretch),
            4..=6 => Self::Backward,
            _ => Self::Forward,
        }
    }
}

/// An earlier value, its neighbour, its negation, or its sum with another.
pub(crate) fn related(random: &mut Random, range: &Range, tape: &Tape) -> Option<i128> {
    let is_float = range.kind == Kind::Float;
    let mut earlier = || {
        let entry = tape.entries.get(random.place(tape.entries.len()))?;
        let is_like = entry.role == Role::Value
            && (tape.ranges[entry.range as usize].kind == Kind::Float) == is_float;
        is_like.then_some(entry.value)
    };
    let (first, second) = (earlier()?, earlier().unwrap_or(0));
    let value = match random.below(10) {
        0 => first.checked_add(1)?,
        1 => first.checked_sub(1)?,
        2 if is_float => float::key(-float::from_key(first)),
        2 => first.checked_neg()?,
        3 if !is_float => first.checked_add(second)?,
        _ => first,
    };
    range.contains(value).then_some(value)
}
