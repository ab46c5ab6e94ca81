use crate::cpu::{Native, Portable};
use crate::matrix::Layout;
use crate::transfer::{Invert, Transfer, Traverse};
use crate::{Direction, Error, Matrix, MatrixMut, runs, small, tiles};

/// One of the interchangeable ways to move values in bulk, for tests and benchmarks.
#[derive(Clone, Copy, Debug)]
pub struct Algorithm {
    name: &'static str,
    number: usize,
}

impl Algorithm {
    pub(crate) const AUTO: Self = Self { name: "auto", number: 0 };

    /// Every algorithm. The first is the one that [`traverse_into`](crate::traverse_into) uses.
    pub fn all() -> impl Iterator<Item = Self> {
        let list = list::<(), Traverse<'_, ()>>().into_iter().enumerate();
        list.map(|(number, (name, _))| Self { name, number })
    }

    /// A short name. The names may change in any release.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// [`traverse_into`](crate::traverse_into), by this algorithm.
    ///
    /// # Errors
    ///
    /// The same as that function's.
    #[inline(always)]
    pub fn traverse_into<T: Copy>(
        self,
        matrix: Matrix<'_, T>,
        direction: Direction,
        out: &mut [T],
    ) -> Result<(), Error> {
        self.run(matrix.layout, direction, Traverse { matrix: matrix.values, order: out })
    }

    /// [`invert_into`](crate::invert_into), by this algorithm.
    ///
    /// # Errors
    ///
    /// The same as that function's.
    #[inline]
    pub fn invert_into<T: Copy>(
        self,
        values: &[T],
        direction: Direction,
        matrix: MatrixMut<'_, T>,
    ) -> Result<(), Error> {
        self.run(matrix.layout, direction, Invert { matrix: matrix.values, order: values })
    }

    #[inline(always)]
    fn run<T, X: Transfer<T>>(
        self,
        layout: Layout,
        way: Direction,
        mut transfer: X,
    ) -> Result<(), Error> {
        Error::check_length(layout.order.len(), transfer.slices().1.len())?;
        let layout = Layout { order: layout.order.starting(way), ..layout };
        // A call through the list would cost more than a small matrix does.
        if self.number == Self::AUTO.number {
            auto(layout, &mut transfer);
        } else if let Some((_, run)) = list().into_iter().nth(self.number) {
            run(layout, &mut transfer);
        }
        Ok(())
    }
}

type Entry<X> = (&'static str, fn(Layout, &mut X));

/// A function rather than a constant, as each algorithm is generic over the element type.
#[inline]
fn list<T, X: Transfer<T>>() -> impl IntoIterator<Item = Entry<X>> {
    [
        (Algorithm::AUTO.name, auto as fn(Layout, &mut X)),
        ("tiles", tiles::by_tiles::<Native, T>),
        ("portable-tiles", tiles::by_tiles::<Portable, T>),
        ("diagonals", runs::by_diagonals),
    ]
}

#[inline(always)]
fn auto<T>(layout: Layout, transfer: &mut impl Transfer<T>) {
    if small::try_move(layout, transfer) {
        return;
    }
    if tiles::pay_off::<Native, T>(layout.order) {
        tiles::by_tiles::<Native, T>(layout, transfer);
    } else {
        runs::by_diagonals(layout, transfer);
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec;
    use alloc::vec::Vec;

    use super::*;
    use crate::Order;

    fn assert_moves<T: Copy + PartialEq>(order: Order, gap: usize, make: fn(u32) -> T) {
        let (rows, columns, stride) = (order.rows(), order.columns(), order.columns() + gap);
        let value = |index: usize| make((index as u32).wrapping_mul(0x9e37_79b9).swap_bytes());
        let values: Vec<T> = (0..rows * stride).map(value).collect();
        let expected: Vec<T> = order.cells().map(|(row, it)| value(row * stride + it)).collect();
        let padded = |index| if index % stride < columns { value(index) } else { make(0) };
        for algorithm in Algorithm::all() {
            let mut out = vec![make(0); expected.len()];
            let matrix = Matrix::strided(&values, rows, columns, stride).unwrap();
            algorithm.traverse_into(matrix, order.direction(), &mut out).unwrap();
            assert!(out == expected, "{} {order:?}", algorithm.name());

            let mut back = vec![make(0); values.len()];
            let matrix = MatrixMut::strided(&mut back, rows, columns, stride).unwrap();
            algorithm.invert_into(&out, order.direction(), matrix).unwrap();
            assert!(back.into_iter().eq((0..values.len()).map(padded)), "{}", algorithm.name());
        }
    }

    #[test]
    fn every_algorithm_follows_the_iterator_at_every_boundary() {
        let sides = [0, 1, 2, 3, 4, 5, 8, 9, 16, 17, 96, 257];
        for (rows, columns) in sides.into_iter().flat_map(|rows| sides.map(|it| (rows, it))) {
            let order = Order::new(rows, columns);
            assert_moves(order, 3, |bits| bits);
            assert_moves(order.starting(Direction::DownLeft), 0, |bits| bits as u8);
        }
        let names = ["auto", "tiles", "portable-tiles", "diagonals"];
        assert!(Algorithm::all().map(Algorithm::name).take(4).eq(names));
    }

    #[test]
    fn values_of_every_size_move_whole_even_with_padding() {
        let order = Order::new(40, 43);
        assert_moves(order, 0, |_| ());
        assert_moves(order, 1, |bits| bits as i16);
        assert_moves(order, 1, |bits| [bits as u8; 3]);
        assert_moves(order, 1, |bits| (bits as u8, (bits >> 8) as u16));
        assert_moves(order, 1, |bits| ["a", "bc", "def"][bits as usize % 3]);
        assert_moves(Order::new(130, 131), 1, |bits| [bits; 32]);
    }
}
