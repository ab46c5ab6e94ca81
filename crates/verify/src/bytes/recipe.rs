use std::array;
use std::ops::RangeInclusive;

use crate::dice::Dice;

/// Format 2: a header, and then one byte for each cell in reading order.
///
/// | Bytes | Meaning |
/// |---|---|
/// | 0, 1 and 2, 3 | the rows and the columns, each as a kind of size and a value |
/// | 4 | the design that the cells' bytes are laid over |
/// | 5 | bit 7: the cells' bytes repeat to fill the grid; the rest: a heading and a rotation |
/// | 6, 7 | the seed of the design's noise |
/// | 8, 9 | the start, in 256ths of each side |
/// | 10 to 13 | how the matrix calls a crate: the reading, direction, element, stride or batch |
///
/// A missing byte is 0, which leaves its cell as the design has it.
#[derive(Debug)]
pub struct Recipe<'a> {
    header: [u8; HEADER],
    cells: &'a [u8],
}

pub(super) const HEADER: usize = 14;
/// The header's bytes that choose the kind of size of each side.
pub(super) const SIZE_KINDS: [usize; 2] = [0, 2];

/// Wide enough for 513×513. A larger request gets fewer columns.
const MAX_CELLS: usize = 270_000;

impl<'a> Recipe<'a> {
    pub(crate) fn new(data: &'a [u8]) -> Self {
        let header = array::from_fn(|index| data.get(index).copied().unwrap_or(0));
        Self { header, cells: data.get(HEADER..).unwrap_or_default() }
    }

    pub(crate) fn shape(&self) -> (usize, usize) {
        let [rows, columns] = SIZE_KINDS.map(|at| size(self.header[at], self.header[at + 1]));
        (rows, columns.min(MAX_CELLS / rows))
    }

    pub(crate) fn area(&self) -> usize {
        let (rows, columns) = self.shape();
        rows * columns
    }

    /// One of so many designs.
    pub(crate) fn design(&self, designs: u8) -> u8 {
        self.header[4] % designs
    }

    pub(crate) fn heading(&self) -> u8 {
        self.header[5] % 4
    }

    pub(crate) fn quarter_turns(&self) -> usize {
        usize::from(self.header[5] / 4 % 4)
    }

    pub(crate) fn dice(&self) -> Dice {
        Dice(u16::from_le_bytes([self.header[6], self.header[7]]).into())
    }

    /// A cell of a grid of this shape.
    pub(crate) fn start(&self, rows: usize, columns: usize) -> (usize, usize) {
        (rows * usize::from(self.header[8]) / 256, columns * usize::from(self.header[9]) / 256)
    }

    pub fn options(&self) -> [u8; 4] {
        array::from_fn(|index| self.header[10 + index])
    }

    /// The byte of each cell in turn, without end.
    pub(crate) fn cells(&self) -> impl Iterator<Item = u8> + use<'a> {
        let repeated = if self.header[5] >= 128 { self.cells } else { &[] };
        self.cells.iter().chain(repeated.iter().cycle()).copied().chain(std::iter::repeat(0))
    }

    /// A size as it is if the range holds it, and else some size in the range.
    pub(crate) fn folded(size: usize, range: RangeInclusive<usize>) -> usize {
        let (least, most) = range.into_inner();
        if size > most { least + size % (most - least + 1) } else { size.max(least) }
    }
}

fn size(kind: u8, value: u8) -> usize {
    let value = usize::from(value);
    match kind % 16 {
        0..=6 => 1 + value % 8,
        7..=9 => 1 + value % 16,
        10 | 11 => 1 + value % 64,
        12 => 1 + value,
        13 => 257 + value,
        14 => 8 + value % 32 * 8,
        // From just below a power of two to a little above it.
        _ => (2 << (value % 16)) + [0, 1, 2, 8][value / 16 % 4] - 1,
    }
}
