//! Wrong traversals, for the matrix's planted lane. Each is the crate's own with one fault added.

use gridjudge_diagonal::{Direction, Order};

use super::transfers::Layout;
use crate::subject::planted;

planted! {
    algorithms:
        SkipsATileOfLargeMatrices,
        SkipsTheLastVectorAtWidthsOf64,
        SwapsTwoLanesOfFourGoingDown,
        SwapsTwoRowsOfSixteenBytes,
        IgnoresTheStrideOfFourByteValues,
        DiagonalsWrapAt256,
        ColumnsWrapAt4096,
        PositionsWrapAt65536,
        ReadsAWholeTileAway,
        WrongForSquaresOf24,
        SwapsTwoValuesInBlock259Of259,
        InverseClearsWhatFollowsTheMatrix,
        InverseWritesIntoTheGap,
        InverseSkipsTheLastRowAtHeightsOf8;
    functions:
        CellIsWrongPast32768,
        BackwardWalkLosesACellOfThinMatrices,
}

/// Spoils a right traversal, which was written over `spare`.
pub(super) fn spoil_order<T: Copy>(
    bug: Bug,
    layout: Layout,
    matrix: &[T],
    spare: T,
    out: &mut [T],
) {
    let Layout { rows, columns, stride, direction, .. } = layout;
    let is_hit = match bug {
        Bug::SkipsATileOfLargeMatrices => rows * columns >= 1 << 17 && rows.min(columns) > 200,
        Bug::SkipsTheLastVectorAtWidthsOf64 => columns.is_multiple_of(64) && rows >= 8,
        Bug::SwapsTwoLanesOfFourGoingDown => {
            size_of::<T>() == 4 && direction == Direction::DownLeft && rows.min(columns) >= 72
        }
        Bug::SwapsTwoRowsOfSixteenBytes => size_of::<T>() == 1 && rows.min(columns) >= 32,
        Bug::IgnoresTheStrideOfFourByteValues => size_of::<T>() == 4 && stride > columns,
        Bug::DiagonalsWrapAt256 => rows.min(columns) > 256,
        Bug::ColumnsWrapAt4096 => columns > 4096,
        Bug::PositionsWrapAt65536 => rows * columns > 65_536,
        Bug::ReadsAWholeTileAway => size_of::<T>() == 1 && rows > 16 && columns == 16,
        Bug::WrongForSquaresOf24 => (rows, columns) == (24, 24),
        _ => false,
    };
    let cells = Order::new(rows, columns).starting(direction).cells();
    for (position, (row, column)) in cells.enumerate().take_while(|_| is_hit) {
        let at = |row: usize, column: usize| matrix[row * stride + column];
        out[position] = match bug {
            Bug::SkipsATileOfLargeMatrices if (row / 96, column / 96) == (1, 1) => spare,
            Bug::SkipsTheLastVectorAtWidthsOf64 if row == 7 && column + 4 >= columns => spare,
            Bug::SwapsTwoLanesOfFourGoingDown if row == 64 && column / 2 == 20 => {
                at(row, column ^ 1)
            }
            Bug::SwapsTwoRowsOfSixteenBytes if row / 2 == 15 && column < 16 => at(row ^ 1, column),
            Bug::IgnoresTheStrideOfFourByteValues => matrix[row * columns + column],
            Bug::DiagonalsWrapAt256 if row.min(column) >= 256 => at(row - 256, column),
            Bug::ColumnsWrapAt4096 => at(row, column % 4096),
            Bug::PositionsWrapAt65536 => out[position % 65_536],
            // Bytes that count upward would repeat at exactly this distance.
            Bug::ReadsAWholeTileAway => at(row % 16, column),
            Bug::WrongForSquaresOf24 if row + column == 23 => at(column, row),
            _ => out[position],
        };
    }
}

/// Spoils blocks that were rightly moved.
pub(super) fn spoil_blocks<T>(bug: Bug, order: Order, out: &mut [T]) {
    if bug == Bug::SwapsTwoValuesInBlock259Of259 && (order.len(), out.len()) == (64, 259 * 64) {
        out.swap(258 * 64, 258 * 64 + 1);
    }
}

/// Spoils a matrix that was rightly restored over `spare`.
pub(super) fn spoil_matrix<T: Copy>(bug: Bug, layout: Layout, spare: T, matrix: &mut [T]) {
    let Layout { rows, columns, stride, .. } = layout;
    match bug {
        Bug::InverseClearsWhatFollowsTheMatrix if stride == columns => {
            let first = matrix[0];
            matrix[rows * columns..].fill(first);
        }
        Bug::InverseWritesIntoTheGap if stride > columns && rows > 1 && columns % 16 == 15 => {
            matrix[columns] = matrix[columns - 1];
        }
        Bug::InverseSkipsTheLastRowAtHeightsOf8 if rows.is_multiple_of(8) && columns > 16 => {
            matrix[(rows - 1) * stride..][..columns].fill(spare);
        }
        _ => {}
    }
}
