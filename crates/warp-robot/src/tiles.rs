//! The floor as 8×8 bit tiles, on which the robot slides equally fast along rows and columns.

use alloc::vec;
use alloc::vec::Vec;

use crate::board::Board;
use crate::pose::{Heading, Pose};

/// The side of a tile, which fills one word.
pub(crate) const SIDE: usize = u64::BITS.isqrt() as usize;

pub(crate) struct Tiles {
    tiles: Vec<Tile>,
    /// Tiles per row. Together, the rows always reach past the board's right edge.
    width: usize,
}

/// Bit `8 * row + column` is that cell.
#[derive(Clone, Copy, Default)]
struct Tile {
    /// The floor that no track has passed yet: along columns, then along rows.
    open: [u64; 2],
    /// The floor that `track` has passed. Stamping it saves clearing it for the next track.
    passed: u64,
    track: usize,
}

/// What one straight stretch of floor held.
pub(crate) struct Slide {
    pub(crate) length: usize,
    /// How many of its cells the same track had crossed before.
    pub(crate) crossings: usize,
}

impl Tiles {
    pub(crate) fn new(board: &Board) -> Self {
        // An odd width keeps the tiles of one column in different cache sets.
        let width = (board.columns() / 8 + 1) | 1;
        let mut tiles = vec![Tile::default(); width * board.rows().div_ceil(8)];
        let bands = board.cells().chunks(8 * board.columns());
        for (band, tiles) in bands.zip(tiles.chunks_mut(width)) {
            for (row, cells) in band.chunks(board.columns()).enumerate() {
                let (chunks, rest) = cells.as_chunks();
                for (tile, &chunk) in tiles.iter_mut().zip(chunks) {
                    tile.open[0] += floor_bits(chunk) << (8 * row);
                }
                let last = rest.iter().rfold(0, |bits, &cell| 2 * bits + u64::from(cell == 0));
                tiles[chunks.len()].open[0] += last << (8 * row);
            }
            tiles.iter_mut().for_each(|tile| tile.open[1] = tile.open[0]);
        }
        Self { tiles, width }
    }

    pub(crate) fn len(&self) -> usize {
        self.tiles.len()
    }

    /// A pose in one tile that lies on no track followed so far.
    #[inline]
    pub(crate) fn open_pose(&self, index: usize) -> Option<Pose> {
        let (open, heading) = match self.tiles[index].open {
            [0, 0] => return None,
            [open, 0] => (open, Heading::South),
            [_, open] => (open, Heading::East),
        };
        let bit = open.trailing_zeros() as usize;
        Some(Pose::new(index / self.width * 8 + bit / 8, index % self.width * 8 + bit % 8, heading))
    }

    /// Passes all the open floor from `pose` on, that cell included.
    #[inline(always)]
    pub(crate) fn slide(&mut self, pose: Pose, track: usize) -> Slide {
        let heading = pose.heading() as usize;
        let mut slide = Slide { length: 0, crossings: 0 };
        if pose.column() / 8 >= self.width {
            return slide;
        }
        let step = [self.width.wrapping_neg(), 1, self.width, usize::MAX][heading];
        let mut index = (pose.row() / 8).wrapping_mul(self.width).wrapping_add(pose.column() / 8);
        let mut bit = pose.row() % 8 * 8 + pose.column() % 8;

        while let Some(tile) = self.tiles.get_mut(index) {
            let ray = RAYS[heading][bit];
            let obstacles = ray.cells & !tile.open[heading % 2];
            if obstacles == 0 {
                slide.length += usize::from(ray.length);
                slide.crossings += tile.pass(ray.cells, heading, track);
                (index, bit) = (index.wrapping_add(step), usize::from(ray.reentry) % 64);
                continue;
            }
            let (lowest, highest) = (obstacles.trailing_zeros(), obstacles.ilog2());
            let beyond = RAYS[heading][if step <= self.width { lowest } else { highest } as usize];
            slide.length += usize::from(ray.length - beyond.length);
            slide.crossings += tile.pass(ray.cells - beyond.cells, heading, track);
            break;
        }
        slide
    }
}

impl Tile {
    /// Marks cells as passed, and counts those that `track` had passed already.
    #[inline(always)]
    fn pass(&mut self, cells: u64, heading: usize, track: usize) -> usize {
        let before = if self.track == track { self.passed } else { 0 };
        self.open[heading % 2] -= cells;
        (self.passed, self.track) = (before | cells, track);
        // Crossings are rare, and a plain x86-64 build has no instruction to count bits.
        if before & cells == 0 { 0 } else { count_ones(before & cells) }
    }
}

#[inline(never)]
fn count_ones(bits: u64) -> usize {
    bits.count_ones() as usize
}

/// The cells from one cell to the edge of its tile.
#[derive(Clone, Copy)]
struct Ray {
    cells: u64,
    length: u8,
    /// The bit at which it enters the next tile.
    reentry: u8,
}

/// By heading, then bit.
static RAYS: [[Ray; 64]; 4] = {
    let mut rays = [[Ray { cells: 0, length: 0, reentry: 0 }; 64]; 4];
    let mut index = 0;
    while index < 256 {
        let ray = &mut rays[index / 64][index % 64];
        let mut pose = Pose::new(index % 64 / 8, index % 8, Heading::ALL[index / 64]);
        while pose.row() < 8 && pose.column() < 8 {
            ray.cells += 1 << (8 * pose.row() + pose.column());
            ray.length += 1;
            pose = pose.advanced(1);
        }
        ray.reentry = (pose.row() % 8 * 8 + pose.column() % 8) as u8;
        index += 1;
    }
    rays
};

/// One bit for each cell that is floor. Every other cell has one of its low four bits set.
#[inline]
pub(crate) fn floor_bits(cells: [i8; 8]) -> u64 {
    const ONES: u64 = u64::MAX / 0xff;
    let nibbles = u64::from_le_bytes(cells.map(i8::cast_unsigned)) & (ONES * 0xf);
    let floor = (ONES * 0x10 - nibbles) >> 4 & ONES;
    floor.wrapping_mul(0x0102_0408_1020_4080) >> 56
}
