use crate::cpu::{Native, Portable, Vectors};
use crate::matrix::Layout;
use crate::transfer::{Invert, Transfer, Traverse};
use crate::{Direction, Error, Matrix, MatrixMut, Order, blocks, runs, small, streams, tiles};

/// One of the interchangeable ways to move values in bulk, for tests and benchmarks.
#[derive(Clone, Copy, Debug)]
pub struct Algorithm {
    name: &'static str,
    number: usize,
    /// The widest shuffles that it may use on blocks.
    vectors: Vectors,
}

impl Algorithm {
    pub(crate) const AUTO: Self = Self { name: "auto", number: 0, vectors: Vectors::WIDEST };

    /// Every algorithm that this CPU runs. The first is the one that
    /// [`traverse_into`](crate::traverse_into) and the other functions use.
    pub fn all() -> impl Iterator<Item = Self> {
        let list = list::<(), Traverse<'_, ()>>().into_iter().enumerate();
        let general =
            list.skip(1).map(|(number, (name, _))| Self { name, number, vectors: Vectors::None });
        let shuffles = SHUFFLES.iter().filter(|(_, vectors)| *vectors <= Vectors::detect());
        let shuffles = shuffles.map(|&(name, vectors)| Self { name, vectors, ..Self::AUTO });
        [Self::AUTO].into_iter().chain(general).chain(shuffles)
    }

    /// The names of this build's algorithms that the CPU cannot run.
    pub fn unavailable() -> impl Iterator<Item = &'static str> {
        SHUFFLES.iter().filter(|(_, vectors)| *vectors > Vectors::detect()).map(|&(name, _)| name)
    }

    /// A short name. The names may change in any release.
    #[must_use]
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

    /// [`traverse_blocks`](crate::traverse_blocks), by this algorithm.
    ///
    /// # Errors
    ///
    /// The same as that function's.
    #[inline]
    pub fn traverse_blocks<T: Copy>(
        self,
        blocks: &[T],
        order: Order,
        out: &mut [T],
    ) -> Result<(), Error> {
        self.run_blocks(order, blocks, out, |matrix, order| Traverse { matrix, order })
    }

    /// [`invert_blocks`](crate::invert_blocks), by this algorithm.
    ///
    /// # Errors
    ///
    /// The same as that function's.
    #[inline]
    pub fn invert_blocks<T: Copy>(
        self,
        scans: &[T],
        order: Order,
        out: &mut [T],
    ) -> Result<(), Error> {
        self.run_blocks(order, scans, out, |order, matrix| Invert { matrix, order })
    }

    /// [`traverse_image`](crate::traverse_image), by this algorithm.
    ///
    /// # Errors
    ///
    /// The same as that function's.
    #[inline]
    pub fn traverse_image<T: Copy>(
        self,
        image: Matrix<'_, T>,
        block: Order,
        out: &mut [T],
    ) -> Result<(), Error> {
        self.run_image(image.layout, block, Traverse { matrix: image.values, order: out })
    }

    /// [`invert_image`](crate::invert_image), by this algorithm.
    ///
    /// # Errors
    ///
    /// The same as that function's.
    #[inline]
    pub fn invert_image<T: Copy>(
        self,
        scans: &[T],
        block: Order,
        image: MatrixMut<'_, T>,
    ) -> Result<(), Error> {
        self.run_image(image.layout, block, Invert { matrix: image.values, order: scans })
    }

    fn run_image<T: Copy, X: Transfer<T>>(
        self,
        image: Layout,
        block: Order,
        mut transfer: X,
    ) -> Result<(), Error> {
        let (rows, columns) = (image.order.rows(), image.order.columns());
        if !rows.is_multiple_of(block.rows()) || !columns.is_multiple_of(block.columns()) {
            let block = (block.rows(), block.columns());
            return Err(Error::PartialImage { image: (rows, columns), block });
        }
        Error::check_length(image.order.len(), transfer.slices().1.len())?;
        if image.order.is_empty() {
            return Ok(());
        }
        if self.number == Self::AUTO.number && blocks::is_block(block) && blocks::can_buffer::<T>()
        {
            blocks::permute_image(self.vectors, image, block, &mut transfer);
            return Ok(());
        }
        let (layout, across) = (Layout { order: block, ..image }, columns / block.columns());
        (0..image.order.len() / block.len()).try_for_each(|number| {
            let (row, column) = (number / across * block.rows(), number % across * block.columns());
            let positions = number * block.len()..(number + 1) * block.len();
            let part = transfer.part(row * image.stride + column, positions);
            self.run(layout, block.direction(), part)
        })
    }

    #[inline]
    fn run_blocks<'a, T: Copy, X: Transfer<T>>(
        self,
        order: Order,
        from: &'a [T],
        to: &'a mut [T],
        transfer: impl Fn(&'a [T], &'a mut [T]) -> X,
    ) -> Result<(), Error> {
        if !from.len().is_multiple_of(order.len()) {
            return Err(Error::PartialBlock { block: order.len(), found: from.len() });
        }
        Error::check_length(from.len(), to.len())?;
        if self.number == Self::AUTO.number && blocks::is_block(order) {
            blocks::permute(self.vectors, order, &mut transfer(from, to));
            return Ok(());
        }
        let (layout, length) = (Layout { order, stride: order.columns() }, order.len().max(1));
        let mut pairs = from.chunks(length).zip(to.chunks_mut(length));
        pairs.try_for_each(|(from, to)| self.run(layout, order.direction(), transfer(from, to)))
    }

    #[inline(always)]
    fn run<T: Copy, X: Transfer<T>>(
        self,
        layout: Layout,
        way: Direction,
        mut transfer: X,
    ) -> Result<(), Error> {
        Error::check_length(layout.order.len(), transfer.slices().1.len())?;
        let layout = Layout { order: layout.order.starting(way), ..layout };
        // A call through the list would cost more than a small matrix does.
        if self.number == Self::AUTO.number {
            let is_block = blocks::is_block(layout.order);
            if layout.order.len() == 1 {
                // Choosing a method would take longer than this.
                transfer.run(0, 0, 0, 1);
            } else if is_block && layout.stride == layout.order.columns() {
                blocks::permute(self.vectors, layout.order, &mut transfer);
            } else if is_block && blocks::can_buffer::<T>() {
                blocks::permute_one(self.vectors, layout, &mut transfer);
            } else {
                auto(layout, &mut transfer);
            }
        } else if let Some((_, run)) = list().into_iter().nth(self.number) {
            run(layout, &mut transfer);
        }
        Ok(())
    }
}

/// These differ from the first algorithm only in what they use on 4×4 and 8×8 blocks.
const SHUFFLES: &[(&str, Vectors)] = &[
    #[cfg(target_arch = "x86_64")]
    ("avx512", Vectors::Avx512),
    #[cfg(target_arch = "x86_64")]
    ("avx2", Vectors::Avx2),
    #[cfg(target_arch = "x86_64")]
    ("ssse3", Vectors::Ssse3),
    ("table", Vectors::None),
];

type Entry<X> = (&'static str, fn(Layout, &mut X));

/// A function rather than a constant, as each algorithm is generic over the element type.
#[inline]
fn list<T: Copy, X: Transfer<T>>() -> impl IntoIterator<Item = Entry<X>> {
    [
        (Algorithm::AUTO.name, auto as fn(Layout, &mut X)),
        ("tiles", tiles::by_tiles::<Native, T>),
        ("portable-tiles", tiles::by_tiles::<Portable, T>),
        ("diagonals", runs::by_diagonals),
        ("streams", by_streams),
    ]
}

#[inline(always)]
fn auto<T: Copy>(layout: Layout, transfer: &mut impl Transfer<T>) {
    if small::try_move(layout, transfer) {
        return;
    }
    if streams::pay_off::<T>(layout) {
        by_streams(layout, transfer);
    } else if tiles::pay_off::<Native, T>(layout.order) {
        tiles::by_tiles::<Native, T>(layout, transfer);
    } else {
        runs::by_diagonals(layout, transfer);
    }
}

fn by_streams<T: Copy>(layout: Layout, transfer: &mut impl Transfer<T>) {
    if !streams::try_move::<Native, T, _>(layout, transfer) {
        tiles::by_tiles::<Native, T>(layout, transfer);
    }
}

#[cfg(test)]
mod tests;
