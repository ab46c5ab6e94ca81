//! What one choice may be: its simplest value, its order of simplicity, and its telltale values.

use crate::float;
use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub(crate) kind: Kind,
    pub(crate) min: i128,
    pub(crate) max: i128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Holds the number of its name in the record.
    Size(usize),
    Integer,
    /// One of several options, which have no arithmetic.
    Pick,
    /// Whether a recursion goes on.
    Branch,
    Char,
    Float,
}

/// The widths at which a machine type, or a float's precision, ends.
pub(crate) const TYPE_BITS: [u32; 12] = [7, 8, 8, 15, 16, 16, 24, 31, 32, 53, 63, 64];

/// Separators, the ends of ASCII's classes and of UTF-8's lengths, and letters with odd cases.
const EDGE_CHARS: [char; 48] = [
    '\0',
    '\t',
    '\n',
    '\r',
    ' ',
    ' ',
    '"',
    '\'',
    '\\',
    ',',
    '.',
    '-',
    '/',
    ':',
    '%',
    '&',
    '<',
    '0',
    '9',
    '@',
    'A',
    'Z',
    '[',
    '`',
    'a',
    'z',
    '{',
    '\u{b}',
    '\u{1f}',
    '\u{7f}',
    '\u{80}',
    '\u{a0}',
    'ß',
    'é',
    'ÿ',
    '\u{100}',
    'İ',
    '\u{301}',
    'Σ',
    '\u{7ff}',
    '\u{800}',
    '\u{2028}',
    '한',
    '\u{feff}',
    '\u{ffff}',
    '\u{10000}',
    '😀',
    '\u{10ffff}',
];

impl Range {
    #[inline(always)]
    pub(crate) fn contains(&self, value: i128) -> bool {
        self.min <= value && value <= self.max
    }

    #[inline(always)]
    pub(crate) fn clamp(&self, value: i128) -> i128 {
        if self.contains(value) { value } else { value.clamp(self.min, self.max) }
    }

    #[inline(always)]
    pub(crate) fn span(&self) -> u128 {
        self.max.wrapping_sub(self.min) as u128
    }

    pub(crate) fn is_size(&self) -> bool {
        matches!(self.kind, Kind::Size(_))
    }

    pub(crate) fn simplest(&self) -> i128 {
        match self.kind {
            Kind::Char => 'a' as i128,
            Kind::Float => {
                let nearest = float::from_key(self.clamp(0));
                let whole = float::key(nearest.abs().ceil().copysign(nearest));
                if self.contains(whole) { whole } else { self.clamp(0) }
            }
            _ => self.clamp(0),
        }
    }

    /// Lower is simpler, and only the simplest value has rank 0.
    pub(crate) fn rank(&self, value: i128) -> u128 {
        let simplest = self.simplest();
        match self.kind {
            _ if value == simplest => 0,
            Kind::Float => 1 + float::rank(float::from_key(value)),
            _ => value.abs_diff(simplest).saturating_mul(2) - u128::from(value > simplest),
        }
    }

    /// Counts outward from the simplest value: 0, 1, -1, 2 and so on. It gives only a few floats.
    pub(crate) fn nth(&self, index: usize) -> Option<i128> {
        let simplest = self.simplest();
        if index == 0 {
            return Some(simplest);
        }
        if self.kind == Kind::Float {
            let keys = float::SIMPLE.into_iter().map(float::key).chain([self.max, self.min]);
            return keys.filter(|&key| key != simplest && self.contains(key)).nth(index - 1);
        }
        let (above, below) = (self.max.abs_diff(simplest), self.min.abs_diff(simplest));
        let (index, both) = (index as u128, above.min(below));
        let (distance, is_above) = match index.div_ceil(2) <= both {
            true => (index.div_ceil(2), index % 2 == 1),
            false => (index - both, above > below),
        };
        let offset = if is_above { distance as i128 } else { -(distance as i128) };
        simplest.checked_add(offset).filter(|&value| self.contains(value))
    }

    #[inline(always)]
    pub(crate) fn uniform(&self, random: &mut Random) -> i128 {
        match self.kind {
            Kind::Float => self.at(random.fraction()),
            Kind::Char if !random.one_in(4) => 32 + random.below(95) as i128,
            Kind::Char => random.magnitude(self.span()) as i128,
            _ => self.min.wrapping_add(random.up_to(self.span()) as i128),
        }
    }

    /// The value that is this fraction of the way from the least to the greatest.
    pub(crate) fn at(&self, fraction: f64) -> i128 {
        if self.kind != Kind::Float {
            let offset = ((self.span() as f64 * fraction) as u128).min(self.span());
            return self.min.wrapping_add(offset as i128);
        }
        let finite = |key, otherwise| {
            Some(float::from_key(key)).filter(|end| end.is_finite()).unwrap_or(otherwise)
        };
        let (low, high) = (finite(self.min, -1e6), finite(self.max, 1e6));
        self.clamp(float::key(low * (1.0 - fraction) + high * fraction))
    }

    /// A value at which something ends: the range, a sign, a machine type or a number of digits.
    pub(crate) fn edge(&self, random: &mut Random) -> i128 {
        self.sample(random, |random| match (self.kind, random.below(12)) {
            (Kind::Char, _) => random.pick(&EDGE_CHARS) as i128,
            (_, 0 | 1) => self.max.saturating_sub(random.pick(&[0, 0, 0, 1])),
            (_, 2) => self.min.saturating_add(random.pick(&[0, 0, 0, 1])),
            (Kind::Float, _) => float::key(float::edge(random)),
            (_, 3 | 4) => self.simplest().saturating_add(random.pick(&[0, 0, 1, -1])),
            (_, roll) => {
                let reach = self.min.unsigned_abs().max(self.max.unsigned_abs()).max(2);
                let round = match roll {
                    5..=7 => 1 << random.pick(&TYPE_BITS),
                    8 | 9 => 1 << random.below(reach.ilog2().min(126) as usize + 1),
                    10 => 10_i128.pow(random.below(reach.ilog10() as usize + 1) as u32),
                    _ => random.pick(&[reach / 2, reach.isqrt(), reach / 10]) as i128,
                };
                (round + random.pick(&[-1, -1, 0, 0, 1])) * self.sign(random)
            }
        })
    }

    pub(crate) fn small(&self, random: &mut Random) -> i128 {
        self.sample(random, |random| match self.kind {
            Kind::Float => float::key(float::small(random)),
            _ => self.simplest().saturating_add(random.magnitude(20) as i128 * self.sign(random)),
        })
    }

    pub(crate) fn magnitude(&self, random: &mut Random) -> i128 {
        self.sample(random, |random| match self.kind {
            Kind::Float => float::key(float::magnitude(random)),
            _ => {
                let distance = random.magnitude(self.span().min(i128::MAX as u128)) as i128;
                self.simplest().saturating_add(distance * self.sign(random))
            }
        })
    }

    /// A value of any of the sorts above.
    pub(crate) fn any(&self, random: &mut Random) -> i128 {
        match random.below(8) {
            _ if self.kind == Kind::Pick => self.uniform(random),
            0..=2 => self.edge(random),
            3 | 4 => self.small(random),
            5 => self.magnitude(random),
            _ => self.uniform(random),
        }
    }

    /// Goes a number of steps from `start`, and wraps around. `unit` picks a float's step.
    pub(crate) fn offset(&self, start: i128, steps: i128, unit: u64) -> i128 {
        if self.kind == Kind::Float && !unit.is_multiple_of(4) {
            let step = [1.0, 0.1, 0.5][(unit % 4 - 1) as usize];
            let moved = |sign: f64| float::key(float::from_key(start) + sign * step * steps as f64);
            return self.clamp(if self.contains(moved(1.0)) { moved(1.0) } else { moved(-1.0) });
        }
        let moved = start.wrapping_add(steps);
        match i128::try_from(self.span()) {
            Ok(span) if !self.contains(moved) && span < i128::MAX => {
                self.min + moved.wrapping_sub(self.min).rem_euclid(span + 1)
            }
            _ => self.clamp(moved),
        }
    }

    fn sign(&self, random: &mut Random) -> i128 {
        let simplest = self.simplest();
        if self.min < simplest && (self.max == simplest || random.below(5) < 2) { -1 } else { 1 }
    }

    fn sample(&self, random: &mut Random, propose: impl Fn(&mut Random) -> i128) -> i128 {
        for _ in 0..4 {
            let value = propose(random);
            if self.contains(value) {
                return value;
            }
        }
        self.uniform(random)
    }
}
