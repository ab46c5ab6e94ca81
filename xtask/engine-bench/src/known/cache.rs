//! A cache of four entries that evicts the least recently used.

use bolero::generator::{ValueGenerator, produce};
use gridjudge_engine::Choices;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::subject::Subject;

pub struct Cache;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    /// Writing to a key that is there does not make it recent.
    PutIsNoUse,
    /// The clock has 8 bits.
    ByteClock,
    /// Only the low 16 bits of a key are compared.
    ShortTag,
    /// The memory of the last hit outlives the removal of its key.
    StaleLastHit,
}

/// Get, put or remove, with a key and a value.
type Operations = Vec<(usize, i64, i64)>;

const CAPACITY: usize = 4;

impl Subject for Cache {
    type Case = Operations;
    type Answer = Vec<Option<i64>>;
    type Bug = Bug;

    const NAME: &str = "cache";
    const BUGS: &[(Bug, usize)] =
        &[(Bug::PutIsNoUse, 7), (Bug::ByteClock, 259), (Bug::ShortTag, 2), (Bug::StaleLastHit, 4)];

    fn draw(from: &mut Choices) -> Operations {
        let count = from.size("operations", 0..=1000);
        from.list(count, |from| (from.index(3), from.int(0..=1_000_000), from.int(0..=99)))
    }

    fn strategy() -> impl Strategy<Value = Operations> {
        vec((0..3_usize, 0..=1_000_000_i64, 0..=99_i64), 0..=1000)
    }

    fn generator() -> impl ValueGenerator<Output = Operations> {
        produce::<Operations>().with().len(0..=1000_usize).values((
            0..3_usize,
            0..=1_000_000_i64,
            0..=99_i64,
        ))
    }

    fn size(case: &Operations) -> usize {
        case.len()
    }

    fn reference(case: &Operations) -> Self::Answer {
        let (mut entries, mut answers) = (Vec::<(i64, i64)>::new(), Vec::new());
        for &(kind, key, value) in case {
            let old = entries.iter().position(|entry| entry.0 == key).map(|at| entries.remove(at));
            match kind {
                0 => {
                    entries.extend(old);
                    answers.push(old.map(|entry| entry.1));
                }
                1 => entries.push((key, value)),
                _ => {}
            }
            entries.drain(..entries.len().saturating_sub(CAPACITY));
        }
        answers
    }

    fn fast(case: &Operations, bug: Option<Bug>) -> Self::Answer {
        let tag = |key: i64| if bug == Some(Bug::ShortTag) { key & 0xffff } else { key };
        let (mut slots, mut answers) = ([None::<(i64, i64, usize)>; CAPACITY], Vec::new());
        let mut last_hit = None::<(i64, i64, usize)>;
        for (time, &(kind, key, value)) in case.iter().enumerate() {
            let time = if bug == Some(Bug::ByteClock) { time % 256 } else { time };
            let at = slots.iter().position(|slot| slot.is_some_and(|slot| tag(slot.0) == tag(key)));
            match (kind, at) {
                (0, Some(at)) => {
                    slots[at] = slots[at].map(|(key, value, _)| (key, value, time));
                    last_hit = slots[at];
                    answers.push(last_hit.map(|hit| hit.1));
                }
                (0, None) => answers.push(last_hit.filter(|hit| hit.0 == key).map(|hit| hit.1)),
                (1, _) => {
                    let kept = at.and_then(|at| slots[at]).filter(|_| bug == Some(Bug::PutIsNoUse));
                    let oldest = (0..CAPACITY).min_by_key(|&at| slots[at].map(|slot| slot.2));
                    slots[at.or(oldest).unwrap()] =
                        Some((key, value, kept.map_or(time, |slot| slot.2)));
                    last_hit = None;
                }
                (_, Some(at)) => {
                    slots[at] = None;
                    last_hit = last_hit.filter(|_| bug == Some(Bug::StaleLastHit));
                }
                (_, None) => {}
            }
        }
        answers
    }
}
