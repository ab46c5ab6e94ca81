//! The shapes of inputs, and the values that a shape wishes for. No rule is looked at here.

use fastrand::Rng;
use gridjudge_engine::Choices;

use crate::interval::Interval;
use crate::model::VarId;

/// Where decisions come from. With `choices`, the engine lists the smallest inputs.
pub(super) struct Source<'r, 'c> {
    pub(super) random: &'r mut Rng,
    pub(super) choices: Option<&'c mut Choices>,
}

/// How one input is made. `None` is chosen anew for each name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Shape {
    pub(super) sizes: Sizes,
    /// For names that stand alone, like a capacity.
    pub(super) single: Option<Fill>,
    /// For lists, lines and the letters of texts.
    pub(super) many: Option<Fill>,
    pub(super) order: Option<Order>,
    pub(super) skeleton: Option<Skeleton>,
    /// Values stay this near to 0, so that they meet each other.
    pub(super) window: Option<i128>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sizes {
    Swept,
    /// One case, with all sizes as large as they can be together.
    Full,
    /// The same, with as few edges as can be.
    Sparse,
    /// This size is the greatest, and then the others as large (`true`) or as small as can be.
    Led(VarId, bool),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fill {
    Uniform,
    /// The lowest value, or the one so many above it.
    Low(i128),
    High,
    NearHigh,
    /// So many different values, some commoner than others.
    Few(usize),
    Ends,
    /// Any number of digits, and powers of 2 and 10.
    Digits,
    /// Two values whose sum is an earlier number.
    Pair,
    /// Earlier numbers, and their neighbours.
    Echo,
    Steps,
    /// The first name of a line is low, and the others high.
    Wide,
    /// One corridor through a grid, of the lowest value (`false`) or of the next.
    Winding(bool),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Order {
    AsDrawn,
    Rising,
    Falling,
    NearlyRising,
    Peak,
    Zigzag,
    Periodic,
    Mirrored,
}

/// The tree that a graph is built on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Skeleton {
    Random,
    Path,
    Star,
    Caterpillar,
    Balanced,
    Broom,
    Deep,
}

/// Makes the lists of one name. Its few values are the same in each of them.
#[derive(Debug)]
pub(super) struct Filler {
    pub(super) fill: Fill,
    pub(super) order: Order,
    palette: Vec<i128>,
}

impl Source<'_, '_> {
    pub(super) fn within(&mut self, range: Interval) -> i128 {
        match &mut self.choices {
            _ if range.low >= range.high => range.low,
            Some(choices) => choices.integer(range.low..=range.high),
            None => uniform(self.random, range),
        }
    }

    pub(super) fn between(&mut self, low: usize, high: usize) -> usize {
        self.within(Interval::new(low as i128, high as i128)) as usize
    }
}

impl Shape {
    pub(super) const PLAIN: Self = Self {
        sizes: Sizes::Swept,
        single: Some(Fill::Uniform),
        many: Some(Fill::Uniform),
        order: Some(Order::AsDrawn),
        skeleton: None,
        window: None,
    };

    pub(super) fn any(random: &mut Rng, size: u64) -> Self {
        let size = i128::from(size.max(1));
        let windows = [1, 2, 3, 5, 10, size, 2 * size, 20, 100, 1000];
        let window = random.bool().then(|| pick(random, &windows));
        // Half of the inputs treat all names alike, which one choice for each would rarely do.
        let alike = match random.u8(..10) {
            0..3 => Some(Fill::Uniform),
            3..5 => Some(Fill::any(random)),
            _ => None,
        };
        Self { single: alike, many: alike, order: None, window, ..Self::PLAIN }
    }
}

impl Fill {
    pub(super) fn any(random: &mut Rng) -> Self {
        use Fill::*;
        let rare =
            [Low(0), High, High, NearHigh, Few(1), Pair, Echo, Steps, Wide, Winding(random.bool())];
        match random.u8(..20) {
            0..7 => Uniform,
            7..10 => Few(random.usize(2..=4)),
            10..12 => Ends,
            12..14 => Digits,
            _ => pick(random, &rare),
        }
    }
}

impl Order {
    pub(super) fn any(random: &mut Rng) -> Self {
        use Order::*;
        let shaped =
            [Rising, Rising, Falling, Falling, NearlyRising, Peak, Zigzag, Periodic, Mirrored];
        if random.u8(..3) == 0 { pick(random, &shaped) } else { AsDrawn }
    }

    pub(super) fn apply(self, list: &mut [i128], random: &mut Rng) {
        let length = list.len();
        if length < 2 || self == Self::AsDrawn {
            return;
        }
        if !matches!(self, Self::Periodic | Self::Mirrored) {
            list.sort_unstable();
        }
        let period = random.usize(2..=3);
        let from = |at: usize| match self {
            Self::Falling => length - 1 - at,
            Self::Peak if 2 * at < length => 2 * at,
            Self::Peak => 2 * (length - at) - 1,
            Self::Zigzag if at % 2 == 1 => length - 1 - at / 2,
            Self::Zigzag => at / 2,
            Self::Periodic => at % period,
            Self::Mirrored => at.min(length - 1 - at),
            _ => at,
        };
        let mut drawn = list.to_vec();
        // A period of one value would be no period.
        if self == Self::Periodic {
            drawn[1] = drawn.iter().copied().find(|&value| value != drawn[0]).unwrap_or(drawn[1]);
        }
        (0..length).for_each(|at| list[at] = drawn[from(at)]);
        if self == Self::NearlyRising {
            list.swap(random.usize(..length), random.usize(..length));
        }
    }
}

impl Skeleton {
    pub(super) fn any(random: &mut Rng) -> Self {
        use Skeleton::*;
        pick(
            random,
            &[Random, Random, Random, Path, Path, Star, Caterpillar, Balanced, Broom, Deep],
        )
    }

    /// The parent of `node`, which is above 0, in a tree of `nodes`.
    pub(super) fn parent(self, node: usize, nodes: usize, random: &mut Rng) -> usize {
        let spine = nodes.div_ceil(2);
        match self {
            Self::Random => random.usize(..node),
            Self::Star => 0,
            Self::Caterpillar if node >= spine => node - spine,
            Self::Broom if node >= spine => spine - 1,
            Self::Balanced => (node - 1) / 2,
            Self::Deep => random.usize(node.saturating_sub(3)..node),
            Self::Path | Self::Caterpillar | Self::Broom => node - 1,
        }
    }

    /// The depths of a binary tree's nodes, from left to right.
    pub(super) fn depths(self, nodes: usize, random: &mut Rng) -> Vec<i128> {
        let mut depths: Vec<_> = (0..nodes as i128).collect();
        match self {
            Self::Path => {}
            Self::Deep => Order::Peak.apply(&mut depths, random),
            Self::Caterpillar => depths.iter_mut().for_each(|at| *at += 3 * (1 - *at % 2)),
            Self::Balanced | Self::Star => {
                depths.iter_mut().for_each(|at| *at = 64 - i128::from((*at + 1).trailing_zeros()));
            }
            Self::Random | Self::Broom => random.shuffle(&mut depths),
        }
        if random.bool() {
            depths.reverse();
        }
        depths
    }
}

impl Filler {
    pub(super) fn new(fill: Fill, order: Order) -> Self {
        Self { fill, order, palette: Vec::new() }
    }

    /// `length` values of `range`, as drawn. `row` is which row of a grid they are, and `earlier`
    /// holds the numbers that came before them.
    pub(super) fn list(
        &mut self,
        range: Interval,
        length: usize,
        row: usize,
        earlier: &[i128],
        random: &mut Rng,
    ) -> Vec<i128> {
        let Interval { low, high } = range;
        match self.fill {
            Fill::Few(count) if self.palette.is_empty() => {
                let mut one = || {
                    if random.u8(..4) == 0 { end(random, range) } else { uniform(random, range) }
                };
                self.palette = (0..count).map(|_| one()).collect();
                if count > 1 && self.palette[0] == self.palette[1] {
                    self.palette[1] += if self.palette[1] < high { 1 } else { -1 };
                }
                for _ in 0..random.usize(..8) {
                    self.palette.push(pick(random, &self.palette));
                }
            }
            Fill::Pair => {
                let sum = earlier.last().copied().unwrap_or(low + high);
                self.palette = vec![sum / 2, sum - sum / 2];
            }
            Fill::Steps => {
                self.palette = vec![uniform(random, Interval::new(low, high - length as i128))];
            }
            _ => {}
        }
        let value = |at: usize| match self.fill {
            Fill::Low(above) => low + above,
            Fill::High => high,
            Fill::NearHigh => high - random.usize(..=length.max(3)) as i128,
            Fill::Few(_) | Fill::Pair => pick(random, &self.palette),
            Fill::Ends => end(random, range),
            Fill::Digits => digits(random, range),
            Fill::Echo if !earlier.is_empty() => {
                pick(random, earlier) / pick(random, &[1, 1, 1, 2, 3])
                    + pick(random, &[-1, 0, 0, 1])
            }
            Fill::Steps => self.palette[0] + at as i128,
            Fill::Winding(flipped) => {
                let door = if row % 4 == 1 { length - 1 } else { 0 };
                low + i128::from((row % 2 == 1 && at != door) != flipped)
            }
            Fill::Uniform | Fill::Echo | Fill::Wide => uniform(random, range),
        };
        (0..length).map(value).map(|value| range.nearest(value)).collect()
    }
}

pub(super) fn pick<T: Copy>(random: &mut Rng, options: &[T]) -> T {
    options[random.usize(..options.len())]
}

pub(super) fn uniform(random: &mut Rng, range: Interval) -> i128 {
    match u64::try_from(range.high - range.low) {
        _ if range.is_empty() => range.low,
        Ok(width) => range.low + i128::from(random.u64(..=width)),
        Err(_) => random.i128(range.low..=range.high),
    }
}

/// The values of `range` within `width` of the one that is nearest to 0.
pub(super) fn window(range: Interval, width: i128) -> Interval {
    range.meet(Interval::point(range.nearest(0)).plus(Interval::new(-width, width)))
}

fn end(random: &mut Rng, Interval { low, high }: Interval) -> i128 {
    pick(random, &[low, low, low, high, high, high, low + 1, high - 1, 0, 0, 1, -1])
}

fn digits(random: &mut Rng, range: Interval) -> i128 {
    let bits = random.u32(..=range.abs().high.max(1).ilog2());
    let size = match random.u8(..8) {
        0 => (1 << bits) + random.i128(-1..=1),
        1 => 10_i128.pow((2_i128 << bits).ilog10()) + random.i128(-1..=1),
        2 => random.i128(1 << bits..2 << bits).isqrt().pow(2),
        _ => random.i128(1 << bits..2 << bits),
    };
    let value = if range.has(-size) && (random.bool() || !range.has(size)) { -size } else { size };
    if range.has(value) { value } else { uniform(random, range) }
}
