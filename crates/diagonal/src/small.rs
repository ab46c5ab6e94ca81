//! Small matrices are looked up, since their diagonals are too short to pay for a loop each.

use crate::matrix::Layout;
use crate::transfer::Transfer;
use crate::{Direction, Order, table};

/// The longest side of a small matrix. A cell's row and column then fit in one byte together.
pub(crate) const MAX_SIDE: usize = 16;
/// 1 + 2 + … + `MAX_SIDE`. Its square is the number of cells in all the small shapes.
const SIDES: usize = sides_below(MAX_SIDE + 1);

/// The cells of every small shape in order, each as `16 * row + column`: 18 KiB in all.
static CELLS: [u8; SIDES * SIDES] = {
    let mut cells = [0; SIDES * SIDES];
    let mut shape = 0;
    while shape < MAX_SIDE * MAX_SIDE {
        let order = Order::new(shape / MAX_SIDE + 1, shape % MAX_SIDE + 1);
        let mut index = 0;
        while index < order.len() {
            let (row, column) = (index / order.columns(), index % order.columns());
            let place = start(order.rows(), order.columns()) + order.position_inside(row, column);
            cells[place] = (MAX_SIDE * row + column) as u8;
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
    if order.rows().max(order.columns()) > MAX_SIDE {
        return false;
    }
    // Starting downward is the usual order of the transposed matrix.
    match order.direction() {
        _ if order.rows() == 1 && order.columns() > 2 => transfer.run(0, 1, 0, order.columns()),
        _ if order.columns() == 1 && order.rows() > 2 => transfer.run(0, stride, 0, order.rows()),
        Direction::UpRight => by_shape((order.rows(), order.columns()), (stride, 1), transfer),
        Direction::DownLeft => by_shape((order.columns(), order.rows()), (1, stride), transfer),
    }
    true
}

/// Moves a matrix whose rows are `down` values apart, and whose columns `across`.
#[inline(always)]
fn by_shape<T>(
    (rows, columns): (usize, usize),
    steps @ (down, across): (usize, usize),
    transfer: &mut impl Transfer<T>,
) {
    match (rows, columns) {
        // Finding these in the table would take longer than moving them.
        (1, 2) => unrolled::<T, 2, 2>(steps, transfer),
        (2, 1) => unrolled::<T, 2, 1>(steps, transfer),
        (2, 2) => unrolled::<T, 4, 2>(steps, transfer),
        (2, 3) => unrolled::<T, 6, 3>(steps, transfer),
        (3, 2) => unrolled::<T, 6, 2>(steps, transfer),
        (3, 3) => unrolled::<T, 9, 3>(steps, transfer),
        // JPEG's block, of values that no shuffle takes.
        (8, 8) => unrolled::<T, 64, 8>(steps, transfer),
        _ => {
            // This saves taking the column out of each cell.
            let excess = down.wrapping_sub(across.wrapping_mul(MAX_SIDE));
            let cells = &CELLS[start(rows, columns)..][..rows * columns];
            for (position, cell) in cells.iter().map(|&cell| usize::from(cell)).enumerate() {
                let index = cell.wrapping_mul(across);
                transfer.run(
                    index.wrapping_add((cell / MAX_SIDE).wrapping_mul(excess)),
                    0,
                    position,
                    1,
                );
            }
        }
    }
}

#[inline(always)]
fn unrolled<T, const LEN: usize, const COLUMNS: usize>(
    (down, across): (usize, usize),
    transfer: &mut impl Transfer<T>,
) {
    let cells = const { &table::<LEN>(Order::new(LEN / COLUMNS, COLUMNS)) };
    for (position, cell) in cells.iter().enumerate() {
        transfer.run(cell / COLUMNS * down + cell % COLUMNS * across, 0, position, 1);
    }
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
