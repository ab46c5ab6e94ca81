use alloc::vec::Vec;

use crate::{Algorithm, Direction, Error, Matrix, MatrixMut, Order};

/// The values of a nested matrix in zigzag order, starting [`Direction::UpRight`], in linear time.
///
/// For the other direction, index the rows by [`Order::cells`].
///
/// # Errors
///
/// [`Error::RowLength`] if the rows differ in length.
pub fn traverse<T: Clone, R: AsRef<[T]>>(rows: &[R]) -> Result<Vec<T>, Error> {
    let expected = rows.first().map_or(0, |row| row.as_ref().len());
    if let Some(row) = rows.iter().position(|row| row.as_ref().len() != expected) {
        return Err(Error::RowLength { row, expected, found: rows[row].as_ref().len() });
    }
    let order = Order::try_new(rows.len(), expected)?;
    let mut values = Vec::with_capacity(order.len());
    for diagonal in 0..order.diagonals() {
        let span = order.rows_of(diagonal);
        let cells =
            span.clone().zip(&rows[span]).map(|(row, values)| &values.as_ref()[diagonal - row]);
        match order.rises(diagonal) {
            true => values.extend(cells.rev().cloned()),
            false => values.extend(cells.cloned()),
        }
    }
    Ok(values)
}

/// Writes the values of `matrix` to `out` in zigzag order. Takes linear time and allocates nothing.
///
/// # Errors
///
/// [`Error::Length`] unless `out` has exactly one place per cell. Nothing has been written then.
#[inline]
pub fn traverse_into<T: Copy>(
    matrix: Matrix<'_, T>,
    direction: Direction,
    out: &mut [T],
) -> Result<(), Error> {
    Algorithm::AUTO.traverse_into(matrix, direction, out)
}

/// Undoes [`traverse_into`]: puts `values`, which are in zigzag order, into the cells of `matrix`.
/// Takes linear time and allocates nothing.
///
/// ```
/// use gridjudge_diagonal::{Direction, MatrixMut, invert_into};
///
/// let mut image = *b"....|....|";
/// invert_into(b"abdecf", Direction::UpRight, MatrixMut::strided(&mut image, 2, 3, 5)?)?;
/// assert_eq!(&image, b"abc.|def.|");
/// # Ok::<(), gridjudge_diagonal::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Length`] unless there is exactly one value per cell. Nothing has been written then.
#[inline]
pub fn invert_into<T: Copy>(
    values: &[T],
    direction: Direction,
    matrix: MatrixMut<'_, T>,
) -> Result<(), Error> {
    Algorithm::AUTO.invert_into(values, direction, matrix)
}

/// Writes many matrices of one shape to `out`, each in zigzag order. They lie one after another in
/// `blocks`, each row-major, and `order` gives their shape and direction.
///
/// Any shape takes linear time and allocates nothing. On x86-64, blocks of 4×4 and 8×8 values of 1,
/// 2 or 4 bytes are moved by vector shuffles.
///
/// ```
/// use gridjudge_diagonal::{Order, invert_blocks, traverse_blocks};
///
/// let blocks: Vec<[i16; 64]> = vec![std::array::from_fn(|index| index as i16); 100];
/// let mut scans = vec![[0; 64]; 100];
/// traverse_blocks(blocks.as_flattened(), Order::new(8, 8), scans.as_flattened_mut())?;
/// assert_eq!(scans[99][..6], [0, 1, 8, 16, 9, 2]);
///
/// let mut decoded = vec![[0; 64]; 100];
/// invert_blocks(scans.as_flattened(), Order::new(8, 8), decoded.as_flattened_mut())?;
/// assert_eq!(decoded, blocks);
/// # Ok::<(), gridjudge_diagonal::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::PartialBlock`] unless `blocks` holds a whole number of blocks, and [`Error::Length`]
/// unless `out` is just as long. Nothing has been written then.
#[inline]
pub fn traverse_blocks<T: Copy>(blocks: &[T], order: Order, out: &mut [T]) -> Result<(), Error> {
    Algorithm::AUTO.traverse_blocks(blocks, order, out)
}

/// Undoes [`traverse_blocks`], just as fast: each block of `scans` is in zigzag order, and is written
/// to `out` row by row. That function has an example.
///
/// # Errors
///
/// The same as that function's.
#[inline]
pub fn invert_blocks<T: Copy>(scans: &[T], order: Order, out: &mut [T]) -> Result<(), Error> {
    Algorithm::AUTO.invert_blocks(scans, order, out)
}

/// Cuts `image` into blocks, and writes them to `out` in reading order, each in zigzag order. `block`
/// gives their shape and direction. The image may have a stride, so it can be part of a larger one.
///
/// Any shape takes linear time and allocates nothing. The blocks that [`traverse_blocks`] moves by
/// vector shuffles are moved by them here too.
///
/// ```
/// use gridjudge_diagonal::{Matrix, MatrixMut, Order, invert_image, traverse_image};
///
/// let image: Vec<i16> = (0..16 * 24).collect();
/// let mut scans = [[0; 64]; 6];
/// traverse_image(Matrix::new(&image, 16, 24)?, Order::new(8, 8), scans.as_flattened_mut())?;
/// assert_eq!(scans[1][..4], [8, 9, 32, 56]);
///
/// let mut decoded = vec![0; image.len()];
/// invert_image(scans.as_flattened(), Order::new(8, 8), MatrixMut::new(&mut decoded, 16, 24)?)?;
/// assert_eq!(decoded, image);
/// # Ok::<(), gridjudge_diagonal::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::PartialImage`] unless the image's sides are multiples of the block's, and
/// [`Error::Length`] unless `out` has exactly one place per cell. Nothing has been written then.
#[inline]
pub fn traverse_image<T: Copy>(
    image: Matrix<'_, T>,
    block: Order,
    out: &mut [T],
) -> Result<(), Error> {
    Algorithm::AUTO.traverse_image(image, block, out)
}

/// Undoes [`traverse_image`]: each block of `scans` is in zigzag order, and is written to its place
/// in `image`. That function has an example.
///
/// # Errors
///
/// The same as that function's.
#[inline]
pub fn invert_image<T: Copy>(
    scans: &[T],
    block: Order,
    image: MatrixMut<'_, T>,
) -> Result<(), Error> {
    Algorithm::AUTO.invert_image(scans, block, image)
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;

    #[test]
    fn empty_matrices_give_an_empty_order() {
        assert_eq!(traverse::<u8, [u8; 2]>(&[]), Ok(Vec::new()));
        assert_eq!(traverse::<u8, _>(&[[], []]), Ok(Vec::new()));
        assert_eq!(traverse_blocks::<u8>(&[], Order::new(0, 8), &mut []), Ok(()));
        let matrix = Matrix::<u8>::strided(&[], usize::MAX, 0, 9).unwrap();
        assert_eq!(traverse_into(matrix, Direction::UpRight, &mut []), Ok(()));
        assert_eq!(traverse_image(matrix, Order::new(1, 0), &mut []), Ok(()));
    }

    #[test]
    fn errors_name_the_fault() {
        let mut values = [0; 7];
        let matrix = Matrix::strided(&[0; 7], 2, 3, 4).unwrap();
        assert_eq!((matrix.rows(), matrix.columns()), (2, 3));
        let target = MatrixMut::strided(&mut values, 2, 3, 3).unwrap();
        assert_eq!((target.rows(), target.columns()), (2, 3));
        let length = "the matrix needs a slice of length 6, not 5";
        let too_large = "the matrix spans more than usize::MAX values";
        let faults = [
            (traverse(&[&[1, 2][..], &[3]]).err(), "row 1 has length 1, but row 0 has length 2"),
            (traverse_into(matrix, Direction::UpRight, &mut [0; 5]).err(), length),
            (invert_into(&[0; 5], Direction::UpRight, target).err(), length),
            (traverse_blocks(&[0; 6], Order::new(1, 2), &mut [0; 5]).err(), length),
            (
                invert_blocks(&[0; 7], Order::new(2, 3), &mut [0; 7]).err(),
                "a slice of length 7 is not a whole number of blocks of 6",
            ),
            (
                invert_blocks(&[0], Order::new(0, 3), &mut [0]).err(),
                "a slice of length 1 is not a whole number of blocks of 0",
            ),
            (traverse_image(matrix, Order::new(2, 1), &mut [0; 5]).err(), length),
            (
                traverse_image(matrix, Order::new(2, 2), &mut [0; 6]).err(),
                "2×3 cells do not divide into blocks of 2×2",
            ),
            (
                traverse_image(matrix, Order::new(0, 3), &mut [0; 6]).err(),
                "2×3 cells do not divide into blocks of 0×3",
            ),
            (Matrix::new(&[0; 5], 2, 3).err(), length),
            (Matrix::strided(&[0; 5], 2, 2, 4).err(), length),
            (Matrix::new(&[0], usize::MAX, 2).err(), too_large),
            (Matrix::strided(&[0], 3, 1, usize::MAX).err(), too_large),
            (Matrix::strided(&[0], 2, 3, 2).err(), "the stride, 2, is less than the row length, 3"),
        ];
        for (error, message) in faults {
            assert_eq!(error.unwrap().to_string(), message);
        }
    }
}
