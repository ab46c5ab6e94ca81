//! Counts distinct values, with tables that are kept from one call to the next.

use bolero::generator::{ValueGenerator, produce};
use gridjudge_engine::Choices;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::subject::Subject;

pub struct Distinct;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    /// Marks carry the number of their call in 8 bits.
    ByteEpoch,
    /// Or in 16.
    ShortEpoch,
    /// The last answer is kept by the length and the ends of a long list.
    KeyedByEnds,
    /// Or by its length and its sum.
    KeyedBySum,
}

#[derive(Default)]
struct State {
    marks: Vec<u32>,
    epoch: u32,
    last: Option<([usize; 3], usize)>,
}

thread_local!(static STATE: std::cell::RefCell<State> = Default::default());

impl Subject for Distinct {
    type Case = Vec<usize>;
    type Answer = usize;
    type Bug = Bug;

    const NAME: &str = "distinct";
    const BUGS: &[(Bug, usize)] =
        &[(Bug::ByteEpoch, 1), (Bug::ShortEpoch, 1), (Bug::KeyedByEnds, 64), (Bug::KeyedBySum, 16)];

    fn draw(from: &mut Choices) -> Vec<usize> {
        let length = from.size("length", 0..=2000);
        from.list(length, |from| from.integer(0..=9999))
    }

    fn strategy() -> impl Strategy<Value = Vec<usize>> {
        vec(0..=9999_usize, 0..=2000)
    }

    fn generator() -> impl ValueGenerator<Output = Vec<usize>> {
        produce::<Vec<usize>>().with().len(0..=2000_usize).values(0..=9999_usize)
    }

    fn size(case: &Vec<usize>) -> usize {
        case.len()
    }

    /// It takes quadratic time.
    fn reference(case: &Vec<usize>) -> usize {
        (0..case.len()).filter(|&at| !case[..at].contains(&case[at])).count()
    }

    fn fast(case: &Vec<usize>, bug: Option<Bug>) -> usize {
        let key = match bug {
            Some(Bug::KeyedByEnds) if case.len() >= 32 => {
                Some([case.len(), case[0], case[case.len() - 1]])
            }
            Some(Bug::KeyedBySum) if case.len() >= 8 => Some([case.len(), case.iter().sum(), 0]),
            _ => None,
        };
        STATE.with_borrow_mut(|state| {
            if let Some((_, answer)) = state.last.filter(|last| Some(last.0) == key) {
                return answer;
            }
            state.marks.resize(10_000, 0);
            state.epoch = match bug {
                Some(Bug::ByteEpoch) => (state.epoch + 1) % 256,
                Some(Bug::ShortEpoch) => (state.epoch + 1) % 65_536,
                _ => state.epoch + 1,
            };
            let is_new = |&&value: &&usize| {
                std::mem::replace(&mut state.marks[value], state.epoch) != state.epoch
            };
            let answer = case.iter().filter(is_new).count();
            state.last = key.map(|key| (key, answer));
            answer
        })
    }
}
