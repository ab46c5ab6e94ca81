//! On open floor the robot turns left and right alternately, and so climbs a staircase along the edge of
//! what it has cleaned. Each row of it looks the same: two dirty cells beside one that is not. So one
//! test of three bits stands for two moves.
//!
//! ```text
//! x x x 5 6 .      x is clean, and the robot goes from 0 to 6
//! x x 3 4 . .
//! x 1 2 . . .
//! x 0 . . . .
//! ```

use crate::bits::Bits;

/// The robot's place and its offsets ahead and to the left, in the room's bits.
#[derive(Clone, Copy)]
pub(crate) struct Robot {
    pub(crate) at: usize,
    pub(crate) ahead: usize,
    pub(crate) left: usize,
}

/// Goes on from a right turn for as long as the next two are left and right again, or stops sooner.
/// Returns the robot, and how many cells it has cleaned.
#[inline(never)]
pub(crate) fn climb(dirty: &mut Bits, robot: Robot) -> (Robot, usize) {
    let Robot { at, ahead, left } = robot;
    let (next, step) = (at.wrapping_add(left), ahead.wrapping_add(left));
    if ahead.cast_signed().abs() == 1 {
        // The left turn enters a row, and the cell that is not dirty lies behind the two.
        let rows = take_rows(dirty, next, step, ahead);
        return (Robot { at: at.wrapping_add(step.wrapping_mul(rows)), ..robot }, 2 * rows);
    }
    // The right turn enters a row, and the cell that forces it is in the row before. So the left
    // turn that ends this row comes first, and each row is then tested for the next one's sake.
    let beside = [next.wrapping_sub(ahead), next.wrapping_add(left)];
    if beside.into_iter().any(|cell| dirty.get(cell)) || !dirty.take(next) {
        return (robot, 0);
    }
    let rows = take_rows(dirty, next.wrapping_add(step), step, left.wrapping_neg());
    let at = next.wrapping_add(step.wrapping_mul(rows));
    (Robot { at, ahead: left, left: ahead.wrapping_neg() }, 2 * rows + 1)
}

/// Cleans `middle` and its neighbour on `side`, if they are dirty and its other neighbour is not. Then
/// does the same `step` further, and so on. Returns how many times.
#[inline(always)]
fn take_rows(dirty: &mut Bits, middle: usize, step: usize, side: usize) -> usize {
    dirty.take_threes(middle.wrapping_sub(1), step, if side == 1 { 0b110 } else { 0b011 })
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::{Heading, Pose, Room, Rule, count};

    #[test]
    fn stairs_in_every_direction_are_climbed_to_the_wall() {
        for heading in Heading::ALL {
            // Floor on one side of a diagonal through the middle, where the robot stands.
            let (ahead, left) = (unit(heading), unit(heading.left()));
            let along = |(down, across): (isize, isize), at: isize| {
                down * (at / 21 - 10) + across * (at % 21 - 10)
            };
            let cells = (0..21 * 21).map(|at| u8::from(along(left, at) > along(ahead, at) + 1));
            let room = Room::new(&cells.collect::<Vec<_>>(), 21, 21).unwrap();
            let (mut dirty, at) = (room.floor().clone(), room.index(Pose::new(10, 10, heading)));
            dirty.take(at);
            let robot =
                Robot { at, ahead: room.offset(heading), left: room.offset(heading.left()) };
            assert!((18..=20).contains(&climb(&mut dirty, robot).1), "{heading:?}");
        }
    }

    fn unit(heading: Heading) -> (isize, isize) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][heading as usize]
    }

    #[test]
    fn open_rooms_of_every_width_are_cleaned_as_their_trace_cleans_them() {
        for (columns, sparsity) in (1..140).flat_map(|columns| [(columns, 32), (columns, 6)]) {
            let hash = |at: u32| u64::from(at.wrapping_pow(3).wrapping_mul(0x9e37_79b9));
            let cells =
                (1..=40 * columns as u32).map(|at| u8::from(hash(at) < 1 << 32 >> sparsity));
            let room = Room::new(&cells.collect::<Vec<_>>(), 40, columns).unwrap();
            for heading in Heading::ALL {
                let start = Pose::new(9 + 7 * heading as usize, columns / 2, heading);
                let Ok(mut trace) = room.trace(start) else { continue };
                let (mut dirty, mut expected) = (room.floor().clone(), room.floor().clone());
                expected.take(room.index(start));
                for step in trace.by_ref() {
                    assert_eq!(
                        expected.take(room.index(step.pose())),
                        step.rule() == Rule::Advance
                    );
                }
                let run = count::run(&room, &mut dirty, start);
                assert_eq!((run.cleaned(), run.end()), (trace.cleaned(), trace.pose()));
                assert!(dirty == expected, "{columns} columns, from {start:?}");
            }
        }
    }
}
