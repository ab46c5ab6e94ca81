//! Small random edits of a record.

use crate::random::Random;
use crate::range::Range;
use crate::record::{Entry, Record};
use crate::source::related;

/// Changes one value, or two so that their sum stays. Sizes stay as they are.
pub(crate) fn mutate(record: &Record, entries: &mut [Entry], random: &mut Random) {
    let Some((at, value, range)) = some_value(record, random) else { return };
    let other = some_value(record, random).filter(|other| other.0 != at && other.2 == range);
    entries[at].value = match (random.below(10), other) {
        (0 | 1, Some((other_at, other, _))) => {
            entries[other_at].value = value;
            other
        }
        (2, Some((other_at, other, _))) => {
            entries[other_at].value = other.saturating_sub(1);
            value.saturating_add(1)
        }
        (3, _) => related(random, &range, &record.0).unwrap_or(range.max),
        (4, _) => range.offset(value, random.pick(&[1, -1]), random.next()),
        (5, _) => range.offset(
            value ^ (1 << random.below(range.span().max(1).ilog2() as usize + 1)),
            0,
            0,
        ),
        (6, _) => range.edge(random),
        _ => range.any(random),
    };
}

/// The position, value and range of a choice that is not a size.
pub(crate) fn some_value(record: &Record, random: &mut Random) -> Option<(usize, i128, Range)> {
    (0..8).find_map(|_| {
        let at = random.place(record.entries().len());
        let (value, range) = record.choice(at)?;
        (!range.is_size()).then_some((at, value, range))
    })
}
