//! The place of the first greatest float, found in eight lanes. NaN is passed over.

use bolero::generator::{ValueGenerator, produce};
use gridjudge_engine::Choices;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::subject::Subject;

pub struct Maximum;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    /// The lanes compare in single precision.
    SinglePrecision,
    /// A tie between lanes goes to the lower lane, and not to the earlier place.
    TieByLane,
    /// A lane that starts with NaN stays NaN.
    NanSticks,
    /// A lane keeps its row in a byte.
    ByteRows,
}

impl Subject for Maximum {
    type Case = Vec<f64>;
    type Answer = Option<usize>;
    type Bug = Bug;

    const NAME: &str = "maximum";
    const BUGS: &[(Bug, usize)] = &[
        (Bug::SinglePrecision, 9),
        (Bug::TieByLane, 9),
        (Bug::NanSticks, 9),
        (Bug::ByteRows, 2049),
    ];

    fn draw(from: &mut Choices) -> Vec<f64> {
        let length = from.size("length", 0..=3000);
        from.list(length, Choices::any_float)
    }

    fn strategy() -> impl Strategy<Value = Vec<f64>> {
        vec(proptest::num::f64::ANY, 0..=3000)
    }

    fn generator() -> impl ValueGenerator<Output = Vec<f64>> {
        produce::<Vec<f64>>().with().len(0..=3000_usize)
    }

    fn size(case: &Vec<f64>) -> usize {
        case.len()
    }

    fn reference(case: &Vec<f64>) -> Option<usize> {
        let greatest = case.iter().copied().fold(f64::NAN, f64::max);
        case.iter().position(|&value| value == greatest)
    }

    fn fast(case: &Vec<f64>, bug: Option<Bug>) -> Option<usize> {
        let narrow = |value: f64| {
            if bug == Some(Bug::SinglePrecision) { f64::from(value as f32) } else { value }
        };
        let mut lanes = [None::<(f64, usize)>; 8];
        for (at, &value) in case.iter().enumerate() {
            let place = if bug == Some(Bug::ByteRows) { at % 2048 } else { at };
            let may_start = !value.is_nan() || bug == Some(Bug::NanSticks);
            if lanes[at % 8].map_or(may_start, |best| narrow(value) > narrow(best.0)) {
                lanes[at % 8] = Some((value, place));
            }
        }
        let beats = |new: (f64, usize), old: (f64, usize)| {
            new.0 > old.0 || new.0 == old.0 && new.1 < old.1 && bug != Some(Bug::TieByLane)
        };
        let bests = lanes.into_iter().flatten().filter(|best| !best.0.is_nan());
        bests.reduce(|old, new| if beats(new, old) { new } else { old }).map(|best| best.1)
    }
}
