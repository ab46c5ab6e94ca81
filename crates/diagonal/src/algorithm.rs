use crate::{Direction, Error, Matrix, MatrixMut};

/// One of the interchangeable ways to move values in bulk, for tests and benchmarks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Algorithm(());

impl Algorithm {
    /// The algorithms that this CPU runs.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self(())].into_iter()
    }

    /// The names of the algorithms that this CPU or build cannot run.
    pub fn unavailable() -> impl Iterator<Item = &'static str> {
        [].into_iter()
    }

    /// A short name, such as `walk`.
    pub fn name(self) -> &'static str {
        "walk"
    }

    /// [`traverse_into`](crate::traverse_into), by this algorithm.
    ///
    /// # Errors
    ///
    /// The same as that function's.
    pub fn traverse_into<T: Copy>(
        self,
        matrix: Matrix<'_, T>,
        direction: Direction,
        out: &mut [T],
    ) -> Result<(), Error> {
        let order = matrix.layout.order.starting(direction);
        Error::check_length(order.len(), out.len())?;
        for (value, (row, column)) in out.iter_mut().zip(order) {
            *value = matrix.values[row * matrix.layout.stride + column];
        }
        Ok(())
    }

    /// [`invert_into`](crate::invert_into), by this algorithm.
    ///
    /// # Errors
    ///
    /// The same as that function's.
    pub fn invert_into<T: Copy>(
        self,
        values: &[T],
        direction: Direction,
        matrix: MatrixMut<'_, T>,
    ) -> Result<(), Error> {
        let order = matrix.layout.order.starting(direction);
        Error::check_length(order.len(), values.len())?;
        for (value, (row, column)) in values.iter().zip(order) {
            matrix.values[row * matrix.layout.stride + column] = *value;
        }
        Ok(())
    }

    pub(crate) fn fastest() -> Self {
        Self(())
    }
}
