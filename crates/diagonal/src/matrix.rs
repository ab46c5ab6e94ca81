use crate::{Error, Order};

/// A row-major matrix in a slice, to read from.
#[derive(Debug)]
pub struct Matrix<'a, T> {
    pub(crate) values: &'a [T],
    pub(crate) layout: Layout,
}

/// A row-major matrix in a slice, to write to.
#[derive(Debug)]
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
    pub fn rows(&self) -> usize {
        self.layout.order.rows()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.layout.order.columns()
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
    pub fn rows(&self) -> usize {
        self.layout.order.rows()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.layout.order.columns()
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
