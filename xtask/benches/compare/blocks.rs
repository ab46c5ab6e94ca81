//! The zigzag of many small blocks, against a loop over a `const` table.

use std::hint::black_box;

use fastrand::Rng;
use gridjudge_diagonal::{
    Algorithm, Direction, Matrix, MatrixMut, Order, invert_blocks, invert_into, table,
    traverse_blocks, traverse_into,
};
use gridjudge_verify::timing::{Race, Row};

use crate::table::Report;

pub(crate) const BACKENDS: [&str; 4] = ["avx512", "avx2", "ssse3", "table"];
/// The blocks stay in the cache, as those that a codec is working on do.
const BYTES: usize = 12 << 10;
/// Passes over them between two looks at the clock.
const PASSES: usize = 16;

pub(crate) fn run(report: &mut Report) {
    let rows = [
        both::<_, 64>("i16 8×8", |bits| bits as i16),
        both::<_, 16>("i16 4×4", |bits| bits as i16),
        both::<_, 64>("u8 8×8", |bits| bits as u8),
        both::<_, 16>("u8 4×4", |bits| bits as u8),
        both::<_, 64>("i32 8×8", |bits| bits as i32),
        both::<_, 16>("i32 4×4", |bits| bits as i32),
    ];
    for row in &rows[0] {
        for backend in &BACKENDS[..3] {
            let what = format!("Blocks, {}: speed of {backend} over the const loop", row.input);
            report.ratio(&what, row.ratio("const loop", backend));
        }
    }
    report.worst_shape("Blocks", rows.as_flattened(), "const loop", "default");
    report.table("Blocks", "ns a block", rows.as_flattened());
}

fn both<T: Copy + Default + PartialEq, const N: usize>(
    input: &str,
    value: fn(u32) -> T,
) -> [Row; 2] {
    [race::<T, N, false>(input, value), race::<T, N, true>(&format!("{input}, inverse"), value)]
}

fn race<T: Copy + Default + PartialEq, const N: usize, const INVERTS: bool>(
    input: &str,
    value: fn(u32) -> T,
) -> Row {
    let (side, mut random) = (N.isqrt(), Rng::with_seed(1));
    let order = Order::new(side, side);
    let values: &[T] = &Vec::from_iter((0..BYTES / size_of::<T>()).map(|_| value(random.u32(..))));
    let blank = vec![T::default(); values.len()];
    let mut expected = blank.clone();
    by_table::<T, N, INVERTS>(Zigzag::<N>::TABLE, values, &mut expected);

    let mut race = Race::new(blank, expected);
    add(&mut race, "default", |out| match INVERTS {
        true => invert_blocks(values, order, out).unwrap(),
        false => traverse_blocks(values, order, out).unwrap(),
    });
    for algorithm in Algorithm::all().filter(|algorithm| BACKENDS.contains(&algorithm.name())) {
        add(&mut race, algorithm.name(), move |out| match INVERTS {
            true => algorithm.invert_blocks(values, order, out).unwrap(),
            false => algorithm.traverse_blocks(values, order, out).unwrap(),
        });
    }
    add(&mut race, "one by one", |out| {
        let (side, way) = (const { N.isqrt() }, Direction::UpRight);
        for (from, to) in values.chunks_exact(N).zip(out.chunks_exact_mut(N)) {
            match INVERTS {
                true => invert_into(from, way, MatrixMut::new(to, side, side).unwrap()).unwrap(),
                false => traverse_into(Matrix::new(from, side, side).unwrap(), way, to).unwrap(),
            }
        }
    });
    add(&mut race, "const loop", |out| by_table::<T, N, INVERTS>(Zigzag::<N>::TABLE, values, out));
    add(&mut race, "scalar loop", |out| {
        by_table::<T, N, INVERTS>(black_box(Zigzag::<N>::TABLE), values, out);
    });
    race.floor("memcpy", |out| {
        (0..PASSES).for_each(|_| black_box(&mut *out).copy_from_slice(values));
    });
    race.run(input, PASSES * values.len() / N)
}

fn add<'a, T: Copy + PartialEq>(
    race: &mut Race<'a, Vec<T>>,
    name: &'static str,
    pass: impl Fn(&mut [T]) + 'a,
) {
    race.add(name, move |out| (0..PASSES).for_each(|_| pass(black_box(out))));
}

struct Zigzag<const N: usize>;

impl<const N: usize> Zigzag<N> {
    const TABLE: &[usize; N] = &table(Order::new(N.isqrt(), N.isqrt()));
}

/// The baseline, as codecs write it. With a table that it can see, the compiler makes shuffles of
/// its own, which are not always faster.
#[inline(always)]
fn by_table<T: Copy, const N: usize, const INVERTS: bool>(
    zigzag: &[usize; N],
    from: &[T],
    to: &mut [T],
) {
    for (from, to) in from.as_chunks::<N>().0.iter().zip(to.as_chunks_mut::<N>().0) {
        for (position, &index) in zigzag.iter().enumerate() {
            if INVERTS { to[index % N] = from[position] } else { to[position] = from[index % N] }
        }
    }
}
