mod case;
pub(crate) mod cases;
pub(crate) mod designs;
mod explain;
mod mistakes;
mod path;
mod quick;
mod records;
mod shrink;
mod sweep;
mod variations;

use gridjudge_reference::cleaner as reference;

pub use case::CleanerCase;
pub use path::CleanerPath;

use crate::Problem;
use crate::engine::{Answers, Describe};
use crate::grid;
use crate::problem::{Sealed, published, read_published};

/// The robot cleaner, Baekjoon 14503. The answer is the number of cells cleaned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cleaner;

const MAX_SIDE: usize = 50;

impl Sealed for Cleaner {}

impl Problem for Cleaner {
    type Case = CleanerCase;
    type Answer = usize;

    fn expected(self, case: &CleanerCase) -> usize {
        reference_run(case).cleaned
    }
}

impl Describe<CleanerCase> for Cleaner {
    const NAME: &'static str = "cleaner";

    fn shape(case: &CleanerCase) -> (usize, usize) {
        grid::shape(&case.room)
    }

    fn broken_limit(CleanerCase { room, .. }: &CleanerCase) -> Option<&'static str> {
        if ![room.len(), room[0].len()].iter().all(|side| (3..=MAX_SIDE).contains(side)) {
            return Some("N and M must be from 3 to 50");
        }
        let is_walled = room.iter().all(|row| row[0] == 1 && row[row.len() - 1] == 1)
            && !room[0].contains(&0)
            && !room[room.len() - 1].contains(&0);
        (!is_walled).then_some("every border cell must be wall")
    }
}

impl Answers<CleanerCase, usize> for Cleaner {
    fn published() -> Vec<(CleanerCase, usize)> {
        let texts = published!("cleaner": "official-1", "official-2", "facing-west", "open-border");
        read_published::<Self>(&texts)
    }

    fn quick_answer(self, case: &CleanerCase) -> usize {
        quick::count(case)
    }
}

fn reference_run(case: &CleanerCase) -> reference::Run {
    reference::run(&case.room, case.signed_start(), case.heading)
}
