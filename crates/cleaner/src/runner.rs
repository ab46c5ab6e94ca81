//! Whole runs, without their steps.

use alloc::vec::Vec;

use crate::bits::Bits;
use crate::count::{self, Run};
use crate::error::Error;
use crate::pose::Pose;
use crate::room::Room;

/// Runs the robot from many starts in one room, from [`Room::runner`].
///
/// [`Room::run`] copies the whole room for each start. A runner copies it once, and afterwards puts
/// back only the dirt that the last run cleaned. So the time of a run depends on how many cells it
/// cleans, and not on the size of the room.
///
/// ```
/// use gridjudge_cleaner::{Heading, Pose, Room};
///
/// let room: Room = "0 0 1\n0 1 0".parse()?;
/// let mut runner = room.runner();
/// assert_eq!(runner.run(Pose::new(0, 0, Heading::North))?.cleaned(), 3);
/// assert_eq!(runner.run(Pose::new(1, 2, Heading::North))?.cleaned(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Runner<'a> {
    room: &'a Room,
    /// Between runs, this equals the room's floor.
    dirty: Bits,
    pending: Vec<usize>,
}

impl Room {
    /// How many cells the robot cleans from `start`, in close to [linear time](crate#cost).
    ///
    /// # Errors
    ///
    /// If `start` is outside the room or on a wall.
    pub fn count(&self, start: Pose) -> Result<usize, Error> {
        self.run(start).map(Run::cleaned)
    }

    /// [`Room::count`], with the number of moves and the final pose, and just as fast. See [`Run`]
    /// for an example.
    ///
    /// # Errors
    ///
    /// If `start` is outside the room or on a wall.
    pub fn run(&self, start: Pose) -> Result<Run, Error> {
        self.check_start(start)?;
        Ok(count::run(self, &mut self.floor().clone(), start))
    }

    /// A [`Runner`], for trying many starts. It takes one bit a cell, and linear time to make.
    #[must_use]
    pub fn runner(&self) -> Runner<'_> {
        Runner { room: self, dirty: self.floor().clone(), pending: Vec::new() }
    }
}

impl Runner<'_> {
    /// The same result as [`Room::run`]. Earlier runs make no difference.
    ///
    /// # Errors
    ///
    /// If `start` is outside the room or on a wall.
    pub fn run(&mut self, start: Pose) -> Result<Run, Error> {
        let room = self.room;
        room.check_start(start)?;
        let run = count::run(room, &mut self.dirty, start);
        self.dirty.restore(room.floor(), room.index(start), room.stride(), &mut self.pending);
        Ok(run)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Heading;

    #[test]
    fn every_run_leaves_the_runner_as_it_found_it() {
        for columns in [1, 2, 30, 62, 63, 64, 65, 127, 128, 300] {
            let rows = 20_000 / columns;
            let is_wall =
                |at: usize| (at as u32).wrapping_pow(2).wrapping_mul(0x9e37_79b9) < 1 << 29;
            let cells: Vec<u8> = (0..rows * columns).map(|at| u8::from(is_wall(at))).collect();
            let room = Room::new(&cells, rows, columns).unwrap();
            let mut runner = room.runner();
            for at in (0..cells.len()).step_by(53) {
                let start = Pose::new(at / columns, at % columns, Heading::ALL[at % 4]);
                assert_eq!(runner.run(start), room.run(start));
                assert!(runner.dirty == *room.floor(), "{columns} columns, from {start:?}");
            }
        }
    }
}
