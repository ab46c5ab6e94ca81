//! A merge sort, with a counting sort for narrow values.

use bolero::generator::{ValueGenerator, produce};
use gridjudge_engine::Choices;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::subject::Subject;

pub struct Sort;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    /// The scratch buffer holds 4,096 items.
    ShortScratch,
    /// The check for sorted input leaves out the last item of a long list.
    SortedButLast,
    /// The counting sort counts in bytes.
    ByteCounts,
    /// The counting sort is chosen for 257 values, and has room for 256.
    WideCounting,
}

impl Subject for Sort {
    type Case = Vec<i64>;
    type Answer = Vec<i64>;
    type Bug = Bug;

    const NAME: &str = "sort";
    const BUGS: &[(Bug, usize)] = &[
        (Bug::ShortScratch, 4097),
        (Bug::SortedButLast, 65),
        (Bug::ByteCounts, 257),
        (Bug::WideCounting, 33),
    ];

    fn draw(from: &mut Choices) -> Vec<i64> {
        let length = from.size("length", 0..=10_000);
        from.list(length, |from| from.int(-1000..=1000))
    }

    fn strategy() -> impl Strategy<Value = Vec<i64>> {
        vec(-1000..=1000_i64, 0..=10_000)
    }

    fn generator() -> impl ValueGenerator<Output = Vec<i64>> {
        produce::<Vec<i64>>().with().len(0..=10_000_usize).values(-1000..=1000_i64)
    }

    fn size(case: &Vec<i64>) -> usize {
        case.len()
    }

    fn reference(case: &Vec<i64>) -> Vec<i64> {
        let mut sorted = case.clone();
        sorted.sort();
        sorted
    }

    fn fast(case: &Vec<i64>, bug: Option<Bug>) -> Vec<i64> {
        let checked = case.len() - usize::from(bug == Some(Bug::SortedButLast) && case.len() > 64);
        if case[..checked].is_sorted() {
            return case.clone();
        }
        let (min, max) = (*case.iter().min().unwrap(), *case.iter().max().unwrap());
        if case.len() > 32 && max - min < 256 + i64::from(bug == Some(Bug::WideCounting)) {
            let mut counts = [0_usize; 256];
            case.iter().for_each(|value| counts[(value - min) as usize] += 1);
            let mask = if bug == Some(Bug::ByteCounts) { 255 } else { usize::MAX };
            return (min..)
                .zip(counts)
                .flat_map(|(value, count)| vec![value; count & mask])
                .collect();
        }
        let mut items = case.clone();
        let room = if bug == Some(Bug::ShortScratch) { 4096 } else { items.len() };
        merge_sort(&mut items, &mut vec![0; room]);
        items
    }
}

fn merge_sort(items: &mut [i64], scratch: &mut [i64]) {
    if items.len() <= 16 {
        return items.sort_unstable();
    }
    let middle = items.len() / 2;
    merge_sort(&mut items[..middle], scratch);
    merge_sort(&mut items[middle..], scratch);
    let (mut left, mut right) = (0, middle);
    for slot in &mut scratch[..items.len()] {
        let is_left = right == items.len() || left < middle && items[left] <= items[right];
        let from = if is_left { &mut left } else { &mut right };
        *slot = items[*from];
        *from += 1;
    }
    items.copy_from_slice(&scratch[..items.len()]);
}
