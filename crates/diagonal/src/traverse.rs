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
    let cells = Order::try_new(rows.len(), expected)?.cells();
    Ok(cells.map(|(row, column)| rows[row].as_ref()[column].clone()).collect())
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
    Algorithm::fastest().traverse_into(matrix, direction, out)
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
    Algorithm::fastest().invert_into(values, direction, matrix)
}
