use core::iter::FusedIterator;

use crate::bits::Bits;
use crate::error::Error;
use crate::pose::{Heading, Pose};
use crate::room::Room;

/// The moves of one run, from [`Room::trace`]. It ends when rule C5 stops the robot.
///
/// ```
/// use gridjudge_cleaner::{Heading, Pose, Room};
///
/// let room = Room::from_rows(&[[0, 0]])?;
/// let mut trace = room.trace(Pose::new(0, 0, Heading::North))?;
/// assert!(trace.by_ref().map(|step| step.rule().id()).eq(["C2", "C4"]));
/// assert_eq!((trace.pose(), trace.cleaned()), (Pose::new(0, 0, Heading::East), 2));
/// # Ok::<(), gridjudge_cleaner::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Trace<'a> {
    room: &'a Room,
    dirty: Bits,
    pose: Pose,
    cleaned: usize,
}

/// One move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    rule: Rule,
    pose: Pose,
}

/// The rule that caused a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// C2: the robot turned to dirty floor, moved onto it and cleaned it.
    Advance,
    /// C4: no neighbour was dirty, so the robot backed up.
    BackUp,
}

impl Room {
    /// The robot's moves from `start`, lazily. It copies the room's bits, then takes constant time
    /// per move.
    ///
    /// # Errors
    ///
    /// If `start` is outside the room or on a wall.
    pub fn trace(&self, start: Pose) -> Result<Trace<'_>, Error> {
        self.check_start(start)?;
        Ok(Trace::new(self, start))
    }
}

impl<'a> Trace<'a> {
    pub(crate) fn new(room: &'a Room, start: Pose) -> Self {
        let mut dirty = room.floor().clone();
        dirty.take(room.index(start));
        Self { room, dirty, pose: start, cleaned: 1 }
    }

    /// Where the robot is now: after the last move, its final pose.
    #[must_use]
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// How many cells have been cleaned so far, the start included.
    #[must_use]
    pub fn cleaned(&self) -> usize {
        self.cleaned
    }

    fn move_to(&mut self, index: usize, heading: Heading, rule: Rule) -> Step {
        self.pose = self.room.pose(index, heading);
        Step { rule, pose: self.pose }
    }
}

impl Iterator for Trace<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let (at, mut heading) = (self.room.index(self.pose), self.pose.heading());
        for _ in 0..4 {
            heading = heading.left();
            let ahead = at.wrapping_add(self.room.offset(heading));
            if self.dirty.take(ahead) {
                self.cleaned += 1;
                return Some(self.move_to(ahead, heading, Rule::Advance));
            }
        }
        let behind = at.wrapping_sub(self.room.offset(heading));
        self.room.floor().get(behind).then(|| self.move_to(behind, heading, Rule::BackUp))
    }
}

impl FusedIterator for Trace<'_> {}

impl Step {
    /// The rule that caused the move.
    #[must_use]
    pub fn rule(self) -> Rule {
        self.rule
    }

    /// The robot's pose after the move.
    #[must_use]
    pub fn pose(self) -> Pose {
        self.pose
    }
}

impl Rule {
    /// The rule's number in the [rule text](crate#rules), such as `"C2"`.
    #[must_use]
    pub fn id(self) -> &'static str {
        match self {
            Self::Advance => "C2",
            Self::BackUp => "C4",
        }
    }
}
