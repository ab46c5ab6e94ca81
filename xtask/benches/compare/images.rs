//! The zigzag of an image's 8×8 blocks, against a loop over a table of offsets.

use std::hint::black_box;

use fastrand::Rng;
use gridjudge_diagonal::{
    Algorithm, Direction, Matrix, MatrixMut, Order, invert_into, table, traverse_into,
};
use gridjudge_verify::timing::{Race, Row};

use crate::table::Report;

const BLOCK: Order = Order::new(8, 8);
const COLUMNS: usize = 1920;

pub(crate) fn run(report: &mut Report) {
    // A codec works on a band of 16 rows, which stays in the cache. A whole frame does not.
    let rows = [
        race::<_, false>("i16", 16, |bits| bits as i16),
        race::<_, true>("i16", 16, |bits| bits as i16),
        race::<_, false>("i16", 1080, |bits| bits as i16),
        race::<_, false>("u8", 16, |bits| bits as u8),
        race::<_, false>("u8", 1080, |bits| bits as u8),
        race::<_, false>("i32", 16, |bits| bits as i32),
    ];
    for row in &rows[..3] {
        let what = format!("Image, {}: speed over the plain loop", row.input);
        report.ratio(&what, row.ratio("plain loop", "default"));
    }
    report.table("Images", "ns a block", &rows);
}

fn race<T: Copy + Default + PartialEq, const INVERTS: bool>(
    kind: &str,
    rows: usize,
    value: fn(u32) -> T,
) -> Row {
    let (columns, mut random) = (black_box(COLUMNS), Rng::with_seed(1));
    let values: &[T] = &Vec::from_iter((0..rows * columns).map(|_| value(random.u32(..))));
    let blank = vec![T::default(); values.len()];
    let mut expected = blank.clone();
    plain_loop::<T, INVERTS>(values, columns, &mut expected);

    let mut race = Race::new(blank, expected);
    for algorithm in Algorithm::all().filter(|each| ["auto", "avx2"].contains(&each.name())) {
        let name = if algorithm.name() == "auto" { "default" } else { algorithm.name() };
        race.add(name, move |out| match INVERTS {
            true => {
                let image = MatrixMut::new(out, rows, columns).unwrap();
                algorithm.invert_image(values, BLOCK, image).unwrap();
            }
            false => {
                let image = Matrix::new(values, rows, columns).unwrap();
                algorithm.traverse_image(image, BLOCK, out).unwrap();
            }
        });
    }
    race.add("one by one", |out| {
        each_block(values.len(), columns, |corner, position| match INVERTS {
            true => {
                let block = MatrixMut::strided(&mut out[corner..], 8, 8, columns).unwrap();
                invert_into(&values[position..][..64], Direction::UpRight, block).unwrap();
            }
            false => {
                let block = Matrix::strided(&values[corner..], 8, 8, columns).unwrap();
                traverse_into(block, Direction::UpRight, &mut out[position..][..64]).unwrap();
            }
        });
    });
    race.add("plain loop", |out| plain_loop::<T, INVERTS>(values, columns, out));
    race.floor("memcpy", |out| out.copy_from_slice(values));
    let way = if INVERTS { ", inverse" } else { "" };
    race.run(&format!("{kind} {rows}×{columns}{way}"), values.len() / 64)
}

/// The baseline, with each cell's offset from its block's corner worked out once.
fn plain_loop<T: Copy, const INVERTS: bool>(from: &[T], columns: usize, to: &mut [T]) {
    let offsets = const { table::<64>(BLOCK) }.map(|cell| cell / 8 * columns + cell % 8);
    each_block(from.len(), columns, |corner, position| match INVERTS {
        true => {
            let (scan, block) = (&from[position..][..64], &mut to[corner..]);
            (0..64).for_each(|place| block[offsets[place]] = scan[place]);
        }
        false => {
            let (block, scan) = (&from[corner..], &mut to[position..][..64]);
            (0..64).for_each(|place| scan[place] = block[offsets[place]]);
        }
    });
}

/// Visits the index of each block's first cell, and the position of its first value.
#[inline(always)]
fn each_block(cells: usize, columns: usize, mut visit: impl FnMut(usize, usize)) {
    for band in (0..cells).step_by(8 * columns) {
        for left in (0..columns).step_by(8) {
            visit(band + left, band + 8 * left);
        }
    }
}
