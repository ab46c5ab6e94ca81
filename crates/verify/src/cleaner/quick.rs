//! The quick oracle: the rules on a flat array with a wall around it.

use super::CleanerCase;
use crate::grid;

const DIRTY: u8 = 0;
const WALL: u8 = 1;
const CLEAN: u8 = 2;

pub(super) fn count(CleanerCase { room, start, heading }: &CleanerCase) -> usize {
    let (mut cells, width) = grid::framed(room, WALL);
    let steps = grid::steps(width);
    let (mut at, mut heading) = ((start.0 + 1) * width + start.1 + 1, usize::from(*heading));
    let mut cleaned = 0;
    while cells[at] != WALL {
        cleaned += usize::from(cells[at] == DIRTY);
        cells[at] = CLEAN;
        let mut step = steps[(heading + 2) % 4];
        for _ in 0..4 {
            heading = (heading + 3) % 4;
            if cells[at.wrapping_add(steps[heading])] == DIRTY {
                step = steps[heading];
                break;
            }
        }
        at = at.wrapping_add(step);
    }
    cleaned
}
