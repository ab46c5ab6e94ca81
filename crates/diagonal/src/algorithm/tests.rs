use alloc::vec;
use alloc::vec::Vec;

use super::*;
use crate::Order;

fn assert_moves<T: Copy + PartialEq>(order: Order, gap: usize, make: fn(u32) -> T) {
    let (rows, columns, stride) = (order.rows(), order.columns(), order.columns() + gap);
    let values = scrambled(rows * stride, make);
    let value = |index: usize| values[index];
    let expected: Vec<T> =
        order.cells().map(|(row, column)| value(row * stride + column)).collect();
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
    let sides = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 16, 17, 96, 257];
    for (rows, columns) in sides.into_iter().flat_map(|rows| sides.map(|columns| (rows, columns))) {
        let order = Order::new(rows, columns);
        assert_moves(order, 3, |bits| bits);
        assert_moves(order.starting(Direction::DownLeft), 0, |bits| bits as u8);
    }
    let names = ["auto", "tiles", "portable-tiles", "diagonals", "streams"];
    assert!(Algorithm::all().map(Algorithm::name).take(5).eq(names));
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

#[test]
fn streams_fill_every_line_wherever_the_result_starts() {
    fn assert_streams<T: Copy + PartialEq>(order: Order, make: fn(u32) -> T) {
        let streams = Algorithm::all().find(|algorithm| algorithm.name() == "streams").unwrap();
        let values = scrambled(order.len(), make);
        let expected: Vec<T> =
            order.cells().map(|(row, column)| values[row * order.columns() + column]).collect();
        for offset in [0, 1, 7] {
            let mut out = vec![make(0); offset + values.len()];
            let matrix = Matrix::new(&values, order.rows(), order.columns()).unwrap();
            streams.traverse_into(matrix, order.direction(), &mut out[offset..]).unwrap();
            assert!(out[offset..] == expected, "{order:?} at {offset}");
            let matrix = MatrixMut::new(&mut out[offset..], order.rows(), order.columns()).unwrap();
            streams.invert_into(&expected, order.direction(), matrix).unwrap();
            assert!(out[offset..] == values, "inverting {order:?} at {offset}");
        }
    }
    for (rows, columns) in [(300, 290), (257, 400), (500, 193)] {
        for direction in [Direction::UpRight, Direction::DownLeft] {
            let order = Order::new(rows, columns).starting(direction);
            assert_streams(order, |bits| bits as u8);
            assert_streams(order, |bits| bits as u16);
            assert_streams(order, |bits| (bits as u8, (bits >> 8) as u16));
        }
    }
}

#[test]
fn every_algorithm_moves_blocks_of_every_size() {
    fn assert_blocks<T: Copy + PartialEq>(order: Order, make: fn(u32) -> T) {
        let values = scrambled(3 * order.len(), make);
        let scan = |block: usize| {
            order
                .cells()
                .map(move |(row, column)| block * order.len() + row * order.columns() + column)
        };
        let expected: Vec<T> = (0..3).flat_map(scan).map(|index| values[index]).collect();
        for algorithm in Algorithm::all() {
            let mut out = vec![make(0); values.len()];
            algorithm.traverse_blocks(&values, order, &mut out).unwrap();
            assert!(out == expected, "{} {order:?}", algorithm.name());
            algorithm.invert_blocks(&expected, order, &mut out).unwrap();
            assert!(out == values, "{} inverting {order:?}", algorithm.name());
        }
        // One block alone takes the same path, and may be followed by values that are not its own.
        assert_moves(order, 0, make);
        assert_moves(order, 2, make);
        let mut image = values.clone();
        let block = MatrixMut::strided(&mut image, order.rows(), order.columns(), order.columns());
        crate::invert_into(&expected[..order.len()], order.direction(), block.unwrap()).unwrap();
        assert!(image == values);
    }
    for (rows, columns) in [(4, 4), (8, 8), (4, 8), (16, 16), (1, 1)] {
        for direction in [Direction::UpRight, Direction::DownLeft] {
            let order = Order::new(rows, columns).starting(direction);
            assert_blocks(order, |bits| bits as u8);
            assert_blocks(order, |bits| bits as i16);
            assert_blocks(order, |bits| [bits as u8; 3]);
            assert_blocks(order, |bits| (bits as u8, (bits >> 8) as u16));
            assert_blocks(order, |bits| ["a", "bc", "def"][bits as usize % 3]);
        }
    }
}

fn scrambled<T>(count: usize, make: fn(u32) -> T) -> Vec<T> {
    (0..count as u32).map(|index| make(index.wrapping_mul(0x9e37_79b9).swap_bytes())).collect()
}
