//! The fast count. Headings are offsets in the room's bits, so a turn is a swap and a negation.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::ControlFlow::{self, Break, Continue};

use crate::bits::Bits;
use crate::pose::{Heading, Pose};
use crate::room::Room;
use crate::stairs::{self, Robot};

/// How a whole run went, from [`Room::run`].
///
/// ```
/// use gridjudge_cleaner::{Heading, Pose, Room};
///
/// let run = Room::from_rows(&[[0, 0]])?.run(Pose::new(0, 0, Heading::North))?;
/// assert_eq!((run.cleaned(), run.moves()), (2, 2));
/// assert_eq!(run.end(), Pose::new(0, 0, Heading::East));
/// # Ok::<(), gridjudge_cleaner::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    cleaned: usize,
    moves: u64,
    end: Pose,
}

impl Run {
    /// How many cells the robot cleaned, the start included: the judge's answer.
    #[must_use]
    pub fn cleaned(self) -> usize {
        self.cleaned
    }

    /// How many times it advanced or backed up: the length of [`Room::trace`].
    #[must_use]
    pub fn moves(self) -> u64 {
        self.moves
    }

    /// Where it stopped.
    #[must_use]
    pub fn end(self) -> Pose {
        self.end
    }
}

/// Cleans `dirty`, which starts as a copy of the room's floor.
pub(crate) fn run(room: &Room, dirty: &mut Bits, start: Pose) -> Run {
    let mut shortcuts = Shortcuts::default();
    let mut at = room.index(start);
    let (mut ahead, mut left) = (room.offset(start.heading()), room.offset(start.heading().left()));
    let mut cleaned = 1;
    dirty.take(at);

    loop {
        // Only at the start and after a retreat can the cell behind be dirty.
        if !dirty.get(at.wrapping_add(left)) && dirty.get(at.wrapping_sub(ahead)) {
            (ahead, left) = (left, ahead.wrapping_neg());
        }
        // The last turns, the latest lowest: 0 for left and 1 for right.
        let mut turns = 0_u32;
        loop {
            if dirty.take(at.wrapping_add(left)) {
                (ahead, left, turns) = (left, ahead.wrapping_neg(), turns << 1);
            } else if dirty.take(at.wrapping_sub(left)) {
                (ahead, left, turns) = (left.wrapping_neg(), ahead, turns << 1 | 1);
                // Among clutter, stairs that have not lasted three steps seldom go on.
                if turns & 0b11_11_11 == 0b01_01_01 {
                    at = at.wrapping_add(ahead);
                    let (robot, count) = stairs::climb(dirty, Robot { at, ahead, left });
                    Robot { at, ahead, left } = robot;
                    cleaned += 1 + count;
                    continue;
                }
            } else if !dirty.take(at.wrapping_add(ahead)) {
                break;
            }
            at = at.wrapping_add(ahead);
            cleaned += 1;
        }
        match shortcuts.retreat(room.floor(), dirty, at, ahead.wrapping_neg(), left) {
            Continue(end) => at = end,
            Break(end) => {
                let heading = Heading::ALL.into_iter().find(|&way| room.offset(way) == ahead);
                let end = room.pose(end, heading.expect("turns only permute the four offsets"));
                return Run { cleaned, moves: shortcuts.moves + cleaned as u64 - 1, end };
            }
        }
    }
}

/// Where long retreats ended. A cell that the robot once backed through has no dirty neighbour
/// left, so a later retreat that reaches it the same way gets at least as far.
#[derive(Default)]
struct Shortcuts {
    /// For a checkpoint and a direction, the cell at which the last retreat through it ended.
    ends: BTreeMap<(usize, usize), usize>,
    passed: Vec<usize>,
    /// The moves of all retreats so far, the skipped ones included.
    moves: u64,
}

/// A cell whose index is a multiple of this is a checkpoint: a place to look for a shortcut. A room's
/// stride is odd, so a retreat meets them as often along a column as along a row.
pub(crate) const SPACING: usize = 64;

impl Shortcuts {
    /// Backs up to the first cell with a dirty neighbour, or breaks at the last one before a wall.
    #[inline]
    fn retreat(
        &mut self,
        floor: &Bits,
        dirty: &Bits,
        mut at: usize,
        back: usize,
        side: usize,
    ) -> ControlFlow<usize, usize> {
        for steps in 0.. {
            at = at.wrapping_add(back);
            if !floor.get(at) {
                return Break(at.wrapping_sub(back));
            }
            self.moves += 1;
            if steps > SPACING && at.is_multiple_of(SPACING) {
                self.passed.push(at);
                let end = self.ends.get(&(at, back)).copied().unwrap_or(at);
                self.moves += (end.abs_diff(at) / back.cast_signed().unsigned_abs()) as u64;
                at = end;
            }
            let neighbours = [at.wrapping_add(side), at.wrapping_sub(side), at.wrapping_add(back)];
            if neighbours.into_iter().any(|neighbour| dirty.get(neighbour)) {
                break;
            }
        }
        while let Some(checkpoint) = self.passed.pop() {
            self.ends.insert((checkpoint, back), at);
        }
        Continue(at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_room_of_twelve_cells_gives_the_run_of_its_trace() {
        for walls in 0..1 << 12 {
            let cells: [u8; 12] = core::array::from_fn(|at| (walls >> at & 1) as u8);
            let room = Room::new(&cells, 3, 4).unwrap();
            for start in Heading::ALL.map(|heading| Pose::new(1, 1, heading)) {
                let Ok(mut trace) = room.trace(start) else { continue };
                let moves = trace.by_ref().count() as u64;
                let expected = Run { cleaned: trace.cleaned(), moves, end: trace.pose() };
                assert_eq!(room.run(start), Ok(expected), "{cells:?} {start:?}");
            }
        }
    }

    #[test]
    fn a_long_retreat_leaves_shortcuts_that_the_next_one_takes() {
        let (mut floor, mut dirty) = (Bits::default(), Bits::default());
        for index in 0..400 {
            floor.push(1, 1);
            dirty.push(u64::from(index == 301), 1);
        }
        let mut shortcuts = Shortcuts::default();
        assert_eq!(shortcuts.retreat(&floor, &dirty, 63, 1, 1001), Continue(300));
        assert!(shortcuts.ends.keys().eq(&[(192, 1), (256, 1)]));

        floor.take(250);
        assert_eq!(shortcuts.retreat(&floor, &dirty, 0, 1, 1001), Continue(300));
        assert_eq!(shortcuts.ends[&(128, 1)], 300);
    }
}
