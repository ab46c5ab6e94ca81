use std::hint::black_box;

use fastrand::Rng;
use gridjudge_diagonal::{Algorithm, Direction, Matrix, MatrixMut, invert_into, traverse_into};
use gridjudge_verify::timing::inputs;
use gridjudge_verify::timing::{Race, Row};

use crate::blocks::BACKENDS;
use crate::table::Report;

type Shape = (usize, usize);

pub(crate) fn run(report: &mut Report) {
    let named = |kind: &str, (rows, columns): Shape| format!("{kind} {rows}×{columns}");
    let words = |shape: Shape| race(&named("i32", shape), &[shape], |bits| bits as i32);
    let mut rows: Vec<_> =
        [4096, 4097, 3162, 1000, 316, 100, 17, 8, 3, 1].map(|side| words((side, side))).into();
    for row in &rows[..2] {
        report.ratio(
            &format!("Diagonal, {}: speed over the walk", row.input),
            row.ratio("walk", "default"),
        );
        report.ratio(
            &format!("Diagonal, {}: time over memcpy", row.input),
            row.ratio("default", "memcpy"),
        );
    }
    report
        .scaling("Diagonal: time", rows[2..6].iter().rev().map(|row| row.get("default").unwrap()));

    report.ratio(
        "Diagonal, i32 4096×4096, inverse: time over memcpy",
        inverse(4096).ratio("default", "memcpy"),
    );

    let mut random = Rng::with_seed(1);
    let small: Vec<_> = (0..4000).map(|_| (random.usize(1..=24), random.usize(1..=24))).collect();
    rows.push(race("i32 mixed, up to 24×24", &small, |bits| bits as i32));
    rows.extend(
        [
            (1, 2),
            (17, 2),
            (1, 10_000),
            (10_000, 1),
            (2, 5000),
            (3333, 3),
            (5, 2000),
            (7, 1400),
            (3000, 32),
            (40, 100_000),
            (64, 100_000),
            (100_000, 40),
            (2048, 2048),
        ]
        .map(words),
    );
    rows.extend(
        [(4096, 4096), (1080, 1920), (8, 8)]
            .map(|shape| race(&named("u8", shape), &[shape], |bits| bits as u8)),
    );
    rows.extend(
        [(4096, 4096), (8, 8)]
            .map(|shape| race(&named("i16", shape), &[shape], |bits| bits as i16)),
    );
    rows.push(race("i64 2000×2000", &[(2000, 2000)], |bits| bits as i64));
    report.worst_shape("Diagonal", &rows, "walk", "default");
    let lag = |row: &Row| {
        let methods = ["tiles", "portable-tiles", "diagonals", "streams"];
        methods.into_iter().filter_map(|method| row.ratio("default", method)).fold(0.0, f64::max)
    };
    let worst = rows.iter().max_by(|a, b| lag(a).total_cmp(&lag(b))).unwrap();
    let what = format!("Diagonal: most time over the best of its methods, on {}", worst.input);
    report.ratio(&what, Some(lag(worst)));
    report.table("Diagonal", "ns a value", &rows);
}

/// Small shapes are repeated, on different values.
fn race<T: Copy + Default + PartialEq>(input: &str, shapes: &[Shape], value: fn(u64) -> T) -> Row {
    let (shapes, values) = inputs::matrices(shapes, value);
    let job = (&shapes[..], &values[..]);
    let (blank, mut nested) = (vec![T::default(); values.len()], Vec::<Vec<Vec<T>>>::new());
    let mut expected = blank.clone();
    each(job, &mut expected, |values, shape, out| {
        nested.push(values.chunks(shape.1).map(<[T]>::to_vec).collect());
        walk(values, shape, out);
    });

    let mut race = Race::new(blank, expected);
    race.add("default", |out| {
        each(job, out, |values, shape, out| {
            traverse_into(matrix(values, shape), Direction::UpRight, out).unwrap();
        });
    });
    for algorithm in
        Algorithm::all().skip(1).filter(|algorithm| !BACKENDS.contains(&algorithm.name()))
    {
        race.add(algorithm.name(), move |out| {
            each(job, out, |values, shape, out| {
                algorithm.traverse_into(matrix(values, shape), Direction::UpRight, out).unwrap();
            });
        });
    }
    race.add("walk", |out| each(job, out, walk));
    race.add("reference", |out| {
        out.clear();
        nested
            .iter()
            .for_each(|matrix| out.extend(gridjudge_reference::diagonal::traverse(matrix)));
    });
    race.floor("memcpy", |out| each(job, out, |values, _, out| out.copy_from_slice(values)));
    race.run(input, values.len())
}

fn inverse(side: usize) -> Row {
    let expected: Vec<i32> = (0..).take(side * side).collect();
    let mut scan = expected.clone();
    walk(&expected, (side, side), &mut scan);
    let mut race = Race::new(vec![0; scan.len()], expected);
    race.add("default", |out| {
        invert_into(&scan, Direction::UpRight, MatrixMut::new(out, side, side).unwrap()).unwrap();
    });
    race.floor("memcpy", |out| out.copy_from_slice(&scan));
    race.run("inverse", scan.len())
}

fn matrix<T>(values: &[T], (rows, columns): Shape) -> Matrix<'_, T> {
    Matrix::new(values, rows, columns).unwrap()
}

fn each<T>(
    (shapes, values): (&[Shape], &[T]),
    out: &mut [T],
    mut solve: impl FnMut(&[T], Shape, &mut [T]),
) {
    let mut start = 0;
    for &shape in black_box(shapes) {
        let cells = start..start + shape.0 * shape.1;
        start = cells.end;
        solve(&values[cells.clone()], shape, &mut out[cells]);
    }
}

/// The baseline: step and correct, on a flat array.
fn walk<T: Copy>(values: &[T], (rows, columns): Shape, out: &mut [T]) {
    let (mut row, mut column, mut rises) = (0, 0, true);
    for value in out {
        *value = values[row * columns + column];
        (row, column, rises) = match rises {
            true if column + 1 == columns => (row + 1, column, false),
            true if row == 0 => (row, column + 1, false),
            true => (row - 1, column + 1, true),
            false if row + 1 == rows => (row, column + 1, true),
            false if column == 0 => (row + 1, column, true),
            false => (row + 1, column - 1, false),
        };
    }
}
