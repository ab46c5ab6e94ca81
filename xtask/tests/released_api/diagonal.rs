use std::hash::Hash;
use std::iter::FusedIterator;

use gridjudge_diagonal::{
    Algorithm, Cells, Direction, Error, Matrix, MatrixMut, Order, invert_into, table, traverse,
    traverse_into,
};

use crate::implements;

#[test]
fn orders_work_in_constants() {
    implements!(Order, Direction: Copy + Eq + Hash);
    implements!(Cells: Clone + DoubleEndedIterator + ExactSizeIterator + FusedIterator<Item = (usize, usize)>);
    implements!(Order: IntoIterator<IntoIter = Cells>);

    const ORDER: Order = Order::new(2, 3).starting(Direction::DownLeft);
    const SHAPE: (usize, usize, usize, bool) =
        (ORDER.rows(), ORDER.columns(), ORDER.len(), ORDER.is_empty());
    const PLACES: (Option<(usize, usize)>, Option<usize>) = (ORDER.cell(1), ORDER.position(0, 1));
    const TABLE: [usize; 6] = table::<6>(ORDER);
    assert_eq!(
        (SHAPE, PLACES, TABLE),
        ((2, 3, 6, false), (Some((1, 0)), Some(2)), [0, 3, 1, 2, 4, 5])
    );
    assert_eq!(const { ORDER.cells() }.len(), 6);
    assert_eq!(const { Order::try_new(usize::MAX, 2) }, Err(Error::TooLarge));
    let rises = |direction| match direction {
        Direction::UpRight => true,
        Direction::DownLeft => false,
    };
    assert_eq!([Direction::default(), const { ORDER.direction() }].map(rises), [true, false]);
}

/// Generic, so that a new bound on the values would show.
fn there_and_back<T: Copy>(values: [T; 6]) -> Result<[[T; 6]; 4], Error> {
    let ([mut a, mut b, mut c, mut d], way) = ([[values[0]; 6]; 4], Direction::UpRight);
    traverse_into::<T>(Matrix::new(&values, 2, 3)?, way, &mut a)?;
    invert_into::<T>(&a, way, MatrixMut::new(&mut b, 2, 3)?)?;
    let algorithm: Algorithm = Algorithm::all().next().unwrap();
    algorithm.traverse_into::<T>(Matrix::strided(&values, 2, 3, 3)?, way, &mut c)?;
    algorithm.invert_into::<T>(&c, way, MatrixMut::strided(&mut d, 2, 3, 3)?)?;
    Ok([a, b, c, d])
}

#[test]
fn values_move_both_ways() -> Result<(), Error> {
    implements!(Algorithm, Matrix<'_, String>: Copy);
    implements!(MatrixMut<'_, String>: Sized);
    assert_eq!(there_and_back(*b"abcdef")?, [*b"abdecf", *b"abcdef", *b"abdecf", *b"abcdef"]);
    assert_eq!(traverse::<String, _>(&[vec!["a".to_owned()]])?, ["a"]);

    let mut values = [0; 6];
    let matrix = Matrix::new(&[0; 6], 2, 3)?;
    let target = MatrixMut::new(&mut values, 3, 2)?;
    assert_eq!(
        [matrix.rows(), matrix.columns(), target.rows(), target.columns()],
        [2_usize, 3, 3, 2]
    );
    assert!(Algorithm::all().map(Algorithm::name).all(|name: &'static str| !name.is_empty()));
    Ok(())
}

#[test]
fn errors_keep_their_fields() {
    implements!(Error: Clone + Eq + std::error::Error);
    assert!(matches!(
        Matrix::new(&[0], 1, 2),
        Err(Error::Length { expected: 2_usize, found: 1_usize, .. })
    ));
    assert!(matches!(
        Matrix::strided(&[0], 1, 2, 1),
        Err(Error::Stride { stride: 1_usize, columns: 2_usize, .. })
    ));
    assert!(matches!(
        traverse(&[&[0][..], &[]]),
        Err(Error::RowLength { row: 1_usize, expected: 1_usize, found: 0_usize, .. })
    ));
}
