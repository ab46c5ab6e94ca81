//! Measures every track in one pass over the rows, so that only the long ones need following.
//!
//! The cells that have been read hold pieces of tracks. A piece that is not finished has one or two
//! loose ends, which point at unread cells: one end points down each column, and one points along
//! the current row. Floor only lengthens the ends that cross it, so it is skipped. Any other cell
//! receives two ends, from the west and the north, and sends out two, to the east and the south.
//!
//! A track's length counts a cell twice where the track crosses itself, so it is at least the score
//! of any run on it. Warps count as blocks here: the tracks through them are followed beforehand.

use alloc::vec;
use alloc::vec::Vec;

use crate::board::Board;
use crate::pose::{Heading, Pose};
use crate::tiles::floor_bits;
use crate::tracks::Follower;

/// How many cells of a row are searched for obstacles at once.
pub(crate) const SPAN: usize = u64::BITS as usize;

/// Gives `follower` each track without warps that is longer than its best score so far.
pub(crate) fn score_long_tracks(board: &Board, follower: &mut Follower<'_>) {
    let (rows, columns) = (board.rows(), board.columns());
    let mut sweep = Sweep { ends: vec![End::NEW; columns + 1], along_row: columns, follower };
    for (row, cells) in board.cells().chunks(columns).enumerate() {
        sweep.ends[sweep.along_row] = End::NEW;
        for (first, span) in (0..).step_by(SPAN).zip(cells.chunks(SPAN)) {
            let mut obstacles = obstacle_bits(span);
            while obstacles != 0 {
                let column = first + obstacles.trailing_zeros() as usize;
                sweep.meet(row, column, cells[column]);
                obstacles &= obstacles - 1;
            }
        }
        sweep.close(sweep.along_row, columns, Pose::new(row, columns, Heading::West));
    }
    for column in 0..columns {
        sweep.close(column, rows, Pose::new(rows, column, Heading::North));
    }
}

struct Sweep<'a, 'b> {
    /// The end in each column, then the one along the row.
    ends: Vec<End>,
    /// The index of that last end.
    along_row: usize,
    follower: &'a mut Follower<'b>,
}

#[derive(Clone, Copy)]
struct End {
    /// The index of the piece's other loose end, or `CLOSED` if it has none.
    other: usize,
    /// Adding the row or column that the end has reached gives its share of the piece's length.
    /// Thus crossing floor needs no update.
    offset: isize,
}

const CLOSED: usize = usize::MAX;

impl End {
    /// The end of a piece that starts at the edge of the board.
    const NEW: Self = Self::new(CLOSED, 0, 0);

    /// An end with a share of `length`, whose next cell is in row or column `next`.
    #[inline]
    const fn new(other: usize, length: usize, next: usize) -> Self {
        Self { other, offset: length as isize - next as isize }
    }

    #[inline]
    fn length(self, reached: usize) -> usize {
        reached.wrapping_add_signed(self.offset)
    }
}

impl Sweep<'_, '_> {
    /// Replaces the two ends that enter a cell with the two that leave it.
    #[inline(always)]
    fn meet(&mut self, row: usize, column: usize, cell: i8) {
        let (across, down) = (self.along_row, column);
        let [to_west, to_north] =
            [Heading::West, Heading::North].map(|way| Pose::new(row, column, way));
        let (mut east, mut south) = (End::new(CLOSED, 0, column + 1), End::new(CLOSED, 0, row + 1));
        match cell {
            // ◢ joins west and north.
            1 => {
                let (west, north) = (self.ends[across], self.ends[down]);
                let length = west.length(column) + 1 + north.length(row);
                if west.other == down || (west.other, north.other) == (CLOSED, CLOSED) {
                    self.finish(length, to_west);
                } else {
                    self.link(west.other, north.other, 0);
                    self.link(north.other, west.other, 0);
                    self.ends[west.other.min(north.other)].offset += length as isize;
                }
            }
            // ◣ leads from north to east.
            2 => {
                self.close(across, column, to_west);
                east = End::new(self.ends[down].other, self.ends[down].length(row) + 1, column + 1);
                self.link(east.other, across, 0);
            }
            // ◥ leads from west to south.
            4 => {
                self.close(down, row, to_north);
                let west = self.ends[across];
                south = End::new(west.other, west.length(column) + 1, row + 1);
                self.link(south.other, down, 0);
            }
            _ => {
                self.close(across, column, to_west);
                self.close(down, row, to_north);
                // ◤ starts a piece with two loose ends.
                if cell == 3 {
                    (east, south.other) = (End::new(down, 1, column + 1), across);
                }
            }
        }
        (self.ends[across], self.ends[down]) = (east, south);
    }

    /// Stops an end at an obstacle. `back` is on the obstacle, and faces the way that the end came.
    #[inline(always)]
    fn close(&mut self, end: usize, reached: usize, back: Pose) {
        let (other, length) = (self.ends[end].other, self.ends[end].length(reached));
        if other == CLOSED { self.finish(length, back) } else { self.link(other, CLOSED, length) }
    }

    /// Gives an end, unless it is `CLOSED`, a new other end and more length.
    #[inline(always)]
    fn link(&mut self, end: usize, other: usize, length: usize) {
        if let Some(end) = self.ends.get_mut(end) {
            *end = End { other, offset: end.offset + length as isize };
        }
    }

    #[inline(always)]
    fn finish(&mut self, length: usize, on_track: Pose) {
        if length > self.follower.best().score() {
            self.follower.score_track_near(on_track, length);
        }
    }
}

/// One bit for each of up to [`SPAN`] cells that is not floor.
#[inline]
fn obstacle_bits(cells: &[i8]) -> u64 {
    let (chunks, rest) = cells.as_chunks();
    let last = rest.iter().rfold(0, |bits, &cell| 2 * bits + u64::from(cell != 0));
    chunks.iter().rfold(last, |bits, &chunk| bits << 8 | (floor_bits(chunk) ^ 0xff))
}
