//! Ranges of integers, and arithmetic on them. A result holds every value that it could take.

use crate::expr::Op;

/// Stands for "no end". Results are clamped to it, so no sum of two ends overflows.
pub(crate) const INFINITY: i128 = 1 << 125;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub(crate) low: i128,
    pub(crate) high: i128,
}

impl Interval {
    pub(crate) const ALL: Self = Self { low: -INFINITY, high: INFINITY };
    pub(crate) const EMPTY: Self = Self { low: INFINITY, high: -INFINITY };
    pub(crate) const NATURAL: Self = Self { low: 0, high: INFINITY };
    pub(crate) const FALSE: Self = Self { low: 0, high: 0 };
    pub(crate) const TRUE: Self = Self { low: 1, high: 1 };
    pub(crate) const MAYBE: Self = Self { low: 0, high: 1 };

    pub(crate) fn new(low: i128, high: i128) -> Self {
        Self { low: low.clamp(-INFINITY, INFINITY), high: high.clamp(-INFINITY, INFINITY) }
    }

    pub(crate) fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    /// The only value, if there is just one.
    pub(crate) fn value(self) -> Option<i128> {
        (self.low == self.high && self.low.abs() < INFINITY).then_some(self.low)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub(crate) fn has(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    /// How many values it has.
    pub(crate) fn count(self) -> i128 {
        (self.high - self.low + 1).max(0)
    }

    /// The value nearest to `value`.
    pub(crate) fn nearest(self, value: i128) -> i128 {
        value.min(self.high).max(self.low)
    }

    pub(crate) fn meet(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub(crate) fn hull(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self { low: self.low.min(other.low), high: self.high.max(other.high) },
        }
    }

    pub(crate) fn up_to(self) -> Self {
        Self { low: -INFINITY, high: self.high }
    }

    pub(crate) fn upwards(self) -> Self {
        Self { low: self.low, high: INFINITY }
    }

    pub(crate) fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    pub(crate) fn abs(self) -> Self {
        self.meet(Self::NATURAL).hull(self.negated().meet(Self::NATURAL))
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        let open_low = self.low == -INFINITY || other.low == -INFINITY;
        let open_high = self.high == INFINITY || other.high == INFINITY;
        Self::new(
            if open_low { -INFINITY } else { self.low + other.low },
            if open_high { INFINITY } else { self.high + other.high },
        )
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    pub(crate) fn times(self, other: Self) -> Self {
        self.corners(other, i128::saturating_mul)
    }

    /// The values `x` for which `x * factor` can be in `self`.
    pub(crate) fn undo_times(self, factor: Self) -> Self {
        if self.has(0) && factor.has(0) {
            return Self::ALL;
        }
        factor.signs().fold(Self::EMPTY, |all, factor| {
            let low = self.corners(factor, |a, b| -quotient(-a, b)).low;
            all.hull(Self { low, high: self.corners(factor, quotient).high })
        })
    }

    pub(crate) fn apply(self, op: Op, other: Self) -> Self {
        if let Some(exact) = self.value().zip(other.value()).and_then(|(a, b)| op.apply(a, b)) {
            return Self::point(exact);
        }
        if self.is_empty() || other.is_empty() {
            return if op.is_comparison() { Self::FALSE } else { Self::EMPTY };
        }
        let truth = |sure: bool, possible: bool| Self::new(sure.into(), possible.into());
        // Two ends at infinity cannot be compared.
        let beyond = |a: i128, b: i128| a == b && a.abs() == INFINITY;
        match op {
            Op::Add => self.plus(other),
            Op::Subtract => self.minus(other),
            Op::Multiply => self.times(other),
            Op::Divide => {
                other.signs().fold(Self::EMPTY, |all, by| all.hull(self.corners(by, quotient)))
            }
            Op::Remainder => self.remainder(other),
            Op::Power => self.power(other),
            Op::Min | Op::And => Self::new(self.low.min(other.low), self.high.min(other.high)),
            Op::Max | Op::Or => Self::new(self.low.max(other.low), self.high.max(other.high)),
            Op::Less | Op::AtMost
                if beyond(self.high, other.low) || beyond(self.low, other.high) =>
            {
                Self::MAYBE
            }
            Op::Less => truth(self.high < other.low, self.low < other.high),
            Op::AtMost => truth(self.high <= other.low, self.low <= other.high),
            Op::Equal => truth(false, !self.meet(other).is_empty()),
            Op::Unequal => truth(self.meet(other).is_empty(), true),
        }
    }

    /// What `a` and `b` must lie in, for `a op b` to lie in `self`.
    pub(crate) fn operands(self, op: Op, a: Self, b: Self) -> (Self, Self) {
        let holds = self == Self::TRUE;
        let below = |gap: i128, low: Self, high: Self| {
            (high.minus(Self::point(gap)).up_to(), low.plus(Self::point(gap)).upwards())
        };
        match op {
            Op::Add => (self.minus(b), self.minus(a)),
            Op::Subtract => (self.plus(b), a.minus(self)),
            Op::Multiply => (self.undo_times(b), self.undo_times(a)),
            Op::Divide if b.low > 0 => (self.times(b).plus(Self::new(0, b.high - 1)), b),
            Op::Remainder => (b.value().map_or(a, |by| a.with_remainder(by, self)), b),
            Op::Power => (self.roots(b), self.exponents(a)),
            Op::Min => {
                let needed =
                    |other: Self| if other.low > self.high { self } else { self.upwards() };
                (needed(b), needed(a))
            }
            Op::Max => {
                let needed = |other: Self| if other.high < self.low { self } else { self.up_to() };
                (needed(b), needed(a))
            }
            Op::Less | Op::AtMost if holds => below((op == Op::Less).into(), a, b),
            Op::Less | Op::AtMost => {
                let (for_b, for_a) = below((op == Op::AtMost).into(), b, a);
                (for_a, for_b)
            }
            Op::Equal | Op::Unequal if holds == (op == Op::Equal) => (b, a),
            Op::Equal | Op::Unequal => (a.except(b), b.except(a)),
            _ => (a, b),
        }
    }

    /// Without the one value of `other`, if that is an end.
    fn except(self, other: Self) -> Self {
        let step = |end| i128::from(other.value() == Some(end));
        Self { low: self.low + step(self.low), high: self.high - step(self.high) }
    }

    /// With its ends moved inward to values whose remainder is one of `rests`.
    fn with_remainder(self, by: i128, rests: Self) -> Self {
        if by < 1 || self.low == -INFINITY || self.high == INFINITY {
            return self;
        }
        let [low, high] = [self.low, self.high].map(|end| end.rem_euclid(by));
        Self::new(
            self.low + if rests.has(low) { 0 } else { (rests.low - low).rem_euclid(by) },
            self.high - if rests.has(high) { 0 } else { (high - rests.high).rem_euclid(by) },
        )
    }

    /// Holds every base that has a power in `self`.
    fn roots(self, exponents: Self) -> Self {
        let size = self.abs().high;
        if exponents.low < 1 || size == INFINITY {
            return Self::ALL;
        }
        let root = ((size as f64).powf(1.0 / exponents.low as f64) * 1.000_001) as i128;
        Self::new(-root, root)
    }

    /// Holds every exponent with which one of `bases` has a power in `self`.
    fn exponents(self, bases: Self) -> Self {
        match self.high.checked_ilog(bases.low) {
            Some(most) if self.high < INFINITY => Self::new(0, most.into()),
            _ => Self::ALL,
        }
    }

    fn remainder(self, divisor: Self) -> Self {
        if divisor.low > 0 && self.low >= 0 && self.high < divisor.low {
            return self;
        }
        match divisor.value() {
            Some(by @ 1..) if self.count() <= by && self.high.abs() < INFINITY => {
                let rests = Self::new(self.low.rem_euclid(by), self.high.rem_euclid(by));
                if rests.is_empty() { Self::new(0, by - 1) } else { rests }
            }
            _ => divisor
                .plus(Self::point(1))
                .hull(Self::FALSE)
                .meet(Self::NATURAL.negated())
                .hull(divisor.minus(Self::point(1)).hull(Self::FALSE).meet(Self::NATURAL)),
        }
    }

    fn power(self, exponent: Self) -> Self {
        let raise = |a: i128, b: i128| a.saturating_pow(b.clamp(0, 200) as u32);
        let sizes = self.abs().corners(exponent, raise);
        let is_even = exponent.value().is_some_and(|exponent| exponent % 2 == 0);
        if self.low >= 0 || is_even { sizes } else { sizes.hull(sizes.negated()) }
    }

    /// Its negative and its positive values, where there are any.
    fn signs(self) -> impl Iterator<Item = Self> {
        let positive = Self::new(1, INFINITY);
        [self.meet(positive.negated()), self.meet(positive)].into_iter().filter(|it| !it.is_empty())
    }

    fn corners(self, other: Self, op: impl Fn(i128, i128) -> i128) -> Self {
        let [a, b] = [other.low, other.high].map(|end| op(self.low, end));
        let [c, d] = [other.low, other.high].map(|end| op(self.high, end));
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }
}

/// `a / b` rounded down, where `b` is not 0. No end stays no end.
fn quotient(a: i128, b: i128) -> i128 {
    if a.abs() == INFINITY { a * b.signum() } else { Op::Divide.apply(a, b).unwrap_or(0) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_holds_every_value_that_it_can_take() {
        use Op::*;
        let ranges: Vec<_> =
            (-4..=4).flat_map(|low| (low..=4).map(move |high| Interval::new(low, high))).collect();
        let ops = [Add, Subtract, Multiply, Divide, Remainder, Power, Min, Max, Less, AtMost];
        for op in ops.into_iter().chain([Equal, Unequal]) {
            for (a, b) in ranges.iter().flat_map(|a| ranges.iter().map(move |b| (*a, *b))) {
                let result = a.apply(op, b);
                for (x, y) in (a.low..=a.high).flat_map(|x| (b.low..=b.high).map(move |y| (x, y))) {
                    assert!(op.apply(x, y).is_none_or(|z| result.has(z)), "{a:?} {op:?} {b:?}");
                    let Some(z) = op.apply(x, y) else { continue };
                    let (for_a, for_b) = Interval::point(z).operands(op, a, b);
                    assert!(for_a.has(x) && for_b.has(y), "{x} {op:?} {y} in {a:?} and {b:?}");
                }
            }
        }
    }
}
