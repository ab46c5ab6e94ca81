//! Small matrices are looked up, since their diagonals are too short to pay for a loop each.

use crate::matrix::Layout;
use crate::transfer::Transfer;
use crate::{Direction, Order, table};

/// The longest side of a small matrix. A cell's row and column then fit in one byte together.
pub(crate) const MOST_SIDE: usize = 16;
/// The side of a JPEG block, which has a table of its own.
const JPEG_SIDE: usize = 8;
/// 1 + 2 + … + `MOST_SIDE`. Its square is the number of cells in all the small shapes.
const SIDES: usize = sides_below(MOST_SIDE + 1);

/// The cells of every small shape in order, each as `16 * row + column`: 18 KiB in all.
static CELLS: [u8; SIDES * SIDES] = {
    let mut cells = [0; SIDES * SIDES];
    let mut shape = 0;
    while shape < MOST_SIDE * MOST_SIDE {
        let order = Order::new(shape / MOST_SIDE + 1, shape % MOST_SIDE + 1);
        let mut index = 0;
        while index < order.len() {
            let (row, column) = (index / order.columns(), index % order.columns());
            let place = start(order.rows(), order.columns()) + order.position_inside(row, column);
            cells[place] = (MOST_SIDE * row + column) as u8;
            index += 1;
        }
        shape += 1;
    }
    cells
};

/// Returns whether the matrix was small, and so has been moved.
#[inline(always)]
pub(crate) fn try_move<T>(
    Layout { order, stride }: Layout,
    transfer: &mut impl Transfer<T>,
) -> bool {
    if order == Order::new(JPEG_SIDE, JPEG_SIDE) {
        const JPEG: [usize; 64] = table(Order::new(JPEG_SIDE, JPEG_SIDE));
        for (position, &cell) in JPEG.iter().enumerate() {
            transfer.run(cell / JPEG_SIDE * stride + cell % JPEG_SIDE, 0, position, 1);
        }
        return true;
    }
    if order.rows().max(order.columns()) > MOST_SIDE {
        return false;
    }
    let cells = |rows, columns| {
        CELLS[start(rows, columns)..][..order.len()]
            .iter()
            .map(|&cell| usize::from(cell))
            .enumerate()
    };
    if order.direction() == Direction::UpRight {
        let excess = stride.wrapping_sub(MOST_SIDE);
        for (position, cell) in cells(order.rows(), order.columns()) {
            transfer.run(
                cell.wrapping_add((cell / MOST_SIDE).wrapping_mul(excess)),
                0,
                position,
                1,
            );
        }
    } else {
        // Starting downward is the usual order of the transposed matrix.
        for (position, cell) in cells(order.columns(), order.rows()) {
            transfer.run(cell % MOST_SIDE * stride + cell / MOST_SIDE, 0, position, 1);
        }
    }
    true
}

/// Where a shape's cells are in `CELLS`.
#[inline]
const fn start(rows: usize, columns: usize) -> usize {
    sides_below(rows) * SIDES + rows * sides_below(columns)
}

#[inline]
const fn sides_below(side: usize) -> usize {
    (side * side - side) / 2
}
