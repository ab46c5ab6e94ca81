//! The permutations of a square block, as constants.

use crate::order::{Direction, Order, table};

/// A reordering of `N` values.
pub(super) trait Permutation<const N: usize> {
    /// For each place in the result, where its value comes from.
    const SOURCES: [usize; N];
}

/// The zigzag of a square of `N` cells, or its inverse.
pub(super) struct Scan<const N: usize, const STARTS_DOWN: bool, const INVERTS: bool>;

impl<const N: usize, const STARTS_DOWN: bool, const INVERTS: bool> Permutation<N>
    for Scan<N, STARTS_DOWN, INVERTS>
{
    const SOURCES: [usize; N] = {
        let direction = if STARTS_DOWN { Direction::DownLeft } else { Direction::UpRight };
        let indices = table::<N>(Order::new(N.isqrt(), N.isqrt()).starting(direction));
        let (mut positions, mut position) = ([0; N], 0);
        while position < N {
            positions[indices[position]] = position;
            position += 1;
        }
        if INVERTS { positions } else { indices }
    };
}
