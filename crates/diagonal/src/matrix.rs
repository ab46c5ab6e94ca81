use core::fmt;

use crate::{Error, Order};

/// A row-major matrix in a slice, to read from.
///
/// `Display` writes a row on each line, with a space between cells. A width or a precision applies
/// to each cell.
///
/// ```
/// let matrix = gridjudge_diagonal::Matrix::strided(&[1, 20, 0, 30, 4], 2, 2, 3)?;
/// assert_eq!(matrix.get(1, 0), Some(&30));
/// assert_eq!(format!("{matrix:2}"), " 1 20\n30  4");
/// assert_eq!(format!("{matrix:?}"), "Matrix [[1, 20], [30, 4]]");
/// # Ok::<(), gridjudge_diagonal::Error>(())
/// ```
pub struct Matrix<'a, T> {
    pub(crate) values: &'a [T],
    pub(crate) layout: Layout,
}

/// A row-major matrix in a slice, to write to.
pub struct MatrixMut<'a, T> {
    pub(crate) values: &'a mut [T],
    pub(crate) layout: Layout,
}

impl<'a, T> Matrix<'a, T> {
    /// A matrix whose rows follow one another. Either side may be 0.
    ///
    /// # Errors
    ///
    /// If there are not exactly `rows * columns` values.
    #[inline]
    pub fn new(values: &'a [T], rows: usize, columns: usize) -> Result<Self, Error> {
        Ok(Self { values, layout: Layout::flat(values.len(), rows, columns)? })
    }

    /// A matrix whose rows start `stride` values apart, such as a block of a larger image. The
    /// values between the rows and after the last are ignored.
    ///
    /// # Errors
    ///
    /// If `stride` is less than `columns`, or the values end before the last cell.
    pub fn strided(
        values: &'a [T],
        rows: usize,
        columns: usize,
        stride: usize,
    ) -> Result<Self, Error> {
        Ok(Self { values, layout: Layout::strided(values.len(), rows, columns, stride)? })
    }

    /// The number of rows.
    #[must_use]
    pub fn rows(&self) -> usize {
        self.layout.order.rows()
    }

    /// The number of columns.
    #[must_use]
    pub fn columns(&self) -> usize {
        self.layout.order.columns()
    }

    /// A cell, or `None` outside the matrix.
    #[must_use]
    pub fn get(&self, row: usize, column: usize) -> Option<&'a T> {
        let is_inside = row < self.rows() && column < self.columns();
        is_inside.then(|| &self.values[row * self.layout.stride + column])
    }

    /// The rows. A matrix without cells gives none, as it may have any number.
    fn row_slices(self) -> impl Iterator<Item = &'a [T]> {
        let rows = if self.layout.order.is_empty() { 0 } else { self.rows() };
        (0..rows).map(move |row| &self.values[row * self.layout.stride..][..self.columns()])
    }
}

impl<T: fmt::Display> fmt::Display for Matrix<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for row in self.row_slices() {
            for cell in row {
                f.write_str(separator)?;
                cell.fmt(f)?;
                separator = " ";
            }
            separator = "\n";
        }
        Ok(())
    }
}

/// Lists the rows, so `{:#?}` shows a grid.
impl<T: fmt::Debug> fmt::Debug for Matrix<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.row_slices().map(|row| fmt::from_fn(move |f| write!(f, "{row:?}")));
        f.write_str("Matrix ")?;
        f.debug_list().entries(rows).finish()
    }
}

// Deriving these would ask for `T: Copy`.
impl<T> Clone for Matrix<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Matrix<'_, T> {}

impl<'a, T> MatrixMut<'a, T> {
    /// A matrix whose rows follow one another. Either side may be 0.
    ///
    /// # Errors
    ///
    /// If there are not exactly `rows * columns` values.
    #[inline]
    pub fn new(values: &'a mut [T], rows: usize, columns: usize) -> Result<Self, Error> {
        Ok(Self { layout: Layout::flat(values.len(), rows, columns)?, values })
    }

    /// A matrix whose rows start `stride` values apart, such as a block of a larger image. The
    /// values between the rows and after the last are left alone.
    ///
    /// # Errors
    ///
    /// If `stride` is less than `columns`, or the values end before the last cell.
    pub fn strided(
        values: &'a mut [T],
        rows: usize,
        columns: usize,
        stride: usize,
    ) -> Result<Self, Error> {
        Ok(Self { layout: Layout::strided(values.len(), rows, columns, stride)?, values })
    }

    /// The number of rows.
    #[must_use]
    pub fn rows(&self) -> usize {
        self.layout.order.rows()
    }

    /// The number of columns.
    #[must_use]
    pub fn columns(&self) -> usize {
        self.layout.order.columns()
    }

    /// The same matrix, to read from.
    #[must_use]
    pub fn as_matrix(&self) -> Matrix<'_, T> {
        Matrix { values: self.values, layout: self.layout }
    }
}

impl<T: fmt::Debug> fmt::Debug for MatrixMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("MatrixMut").field(&self.as_matrix()).finish()
    }
}

/// A shape that is known to fit its slice: cell `(row, column)` is at `row * stride + column`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) order: Order,
    pub(crate) stride: usize,
}

impl Layout {
    #[inline]
    fn flat(length: usize, rows: usize, columns: usize) -> Result<Self, Error> {
        let order = Order::try_new(rows, columns)?;
        Error::check_length(order.len(), length)?;
        Ok(Self { order, stride: columns })
    }

    #[inline]
    fn strided(length: usize, rows: usize, columns: usize, stride: usize) -> Result<Self, Error> {
        let order = Order::try_new(rows, columns)?;
        if stride < columns {
            return Err(Error::Stride { stride, columns });
        }
        if !order.is_empty() {
            let last_row = (rows - 1).checked_mul(stride).ok_or(Error::TooLarge)?;
            let expected = last_row.checked_add(columns).ok_or(Error::TooLarge)?;
            if length < expected {
                return Err(Error::Length { expected, found: length });
            }
        }
        Ok(Self { order, stride })
    }
}

#[cfg(test)]
mod tests {
    use alloc::format;

    use super::*;

    #[test]
    fn only_the_cells_are_read_and_shown() {
        let mut values = [1, 2, 9, 3, 4, 9];
        let target = MatrixMut::strided(&mut values, 2, 2, 3).unwrap();
        let matrix = target.as_matrix();
        let cells = [(1, 1), (0, 2), (2, 0)].map(|(row, column)| matrix.get(row, column));
        assert_eq!(cells, [Some(&4), None, None]);
        assert_eq!(format!("{matrix:#?}"), "Matrix [\n    [1, 2],\n    [3, 4],\n]");
        assert_eq!(format!("{target:?}"), "MatrixMut(Matrix [[1, 2], [3, 4]])");

        let empty = Matrix::<u8>::strided(&[], usize::MAX, 0, 9).unwrap();
        assert_eq!(format!("{empty}{empty:?}"), "Matrix []");
    }
}
