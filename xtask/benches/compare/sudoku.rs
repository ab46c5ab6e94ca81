use std::array;
use std::hint::black_box;

use fastrand::Rng;
use gridjudge_sudoku::{Algorithm, Board, validate_lines};
use sudoku_variants::constraint::DefaultConstraint;

use crate::race::Race;
use crate::table::Target::{AtLeast, AtMost};
use crate::table::{Report, Row};

pub(crate) fn run(report: &mut Report) {
    let rows = [one_by_one(), batch("4,096 lines", 4096), batch("2 million lines", 2_000_000)];
    let [single, cached, large] = &rows;
    report.target(
        "Sudoku batch: AVX2 over bitmasks",
        AtLeast(6.0),
        cached.ratio("bitmasks", "avx2"),
    );
    report.target(
        "Sudoku batch: AVX-512 over bitmasks",
        AtLeast(9.0),
        cached.ratio("bitmasks", "avx512"),
    );
    let peers =
        ["rustoku-lib", "sudoku-variants"].map(|peer| single.ratio(peer, "default").unwrap());
    report.target(
        "Sudoku, one board: over the faster peer",
        AtLeast(50.0),
        Some(peers[0].min(peers[1])),
    );
    report.target(
        "Sudoku, 2 million boards: time over reading them",
        AtMost(1.5),
        large.ratio("default", "read"),
    );
    report.table("Sudoku", "ns a board", &rows);
}

/// Shuffled boards with any number of digits. About half get one wrong digit, anywhere.
pub(crate) fn lines(count: usize) -> Vec<u8> {
    let mut random = Rng::with_seed(1);
    let line = |_| {
        let mut digits = *b"123456789";
        random.shuffle(&mut digits);
        let filled = random.u8(50..);
        let mut line: [u8; 82] = array::from_fn(|at| match random.u8(..) <= filled {
            true => digits[(at / 9 * 3 + at / 27 + at % 9) % 9],
            false => b'.',
        });
        if random.u8(..) < 160 {
            line[random.usize(..81)] = random.u8(b'1'..=b'9');
        }
        line[81] = b'\n';
        line
    };
    (0..count).flat_map(line).collect()
}

/// The baseline: one bit for each digit in each unit, and no branch.
pub(crate) fn bitmasks(cells: &[u8; 82]) -> bool {
    let (mut columns, mut boxes, mut repeats) = ([0_u32; 9], [0_u32; 9], 0);
    for row in 0..9 {
        let mut seen = 0;
        for column in 0..9 {
            let bit = 1 << (cells[9 * row + column] & 15);
            let square = &mut boxes[row / 3 * 3 + column / 3];
            repeats |= bit & (seen | columns[column] | *square);
            (seen, columns[column], *square) = (seen | bit, columns[column] | bit, *square | bit);
        }
    }
    repeats & 0b11_1111_1110 == 0
}

fn batch(input: &str, count: usize) -> Row {
    let text = lines(count);
    let boards = text.as_chunks().0;
    let mut race = Race::<Vec<_>>::new(Vec::new(), boards.iter().map(bitmasks).collect());
    race.add("default", |verdicts| {
        verdicts.clear();
        validate_lines(&text, verdicts).unwrap();
    });
    for algorithm in Algorithm::all() {
        let text = &text;
        race.add(algorithm.name(), move |verdicts| {
            verdicts.clear();
            algorithm.validate_lines(text, verdicts).unwrap();
        });
    }
    race.each("bitmasks", boards, bitmasks);
    race.floor("read", |_| {
        let words = black_box(&text).as_chunks().0.iter().map(|&word| u64::from_ne_bytes(word));
        black_box(words.fold(0, |all, word| all ^ word));
    });
    race.run(input, count)
}

/// Each library gets its boards in its own type, built beforehand.
fn one_by_one() -> Row {
    let text = lines(4096);
    let lines: &[[u8; 82]] = text.as_chunks().0;
    let digits = |line: &[u8; 82]| -> [[u8; 9]; 9] {
        array::from_fn(|r| array::from_fn(|c| line[9 * r + c].saturating_sub(b'0')))
    };
    let ours: Vec<_> =
        lines.iter().map(|it| Board::from_bytes(it.first_chunk().unwrap()).unwrap()).collect();
    let characters = |line: &[u8; 82]| {
        line.chunks_exact(9).map(|row| row.iter().map(|&it| char::from(it)).collect()).collect()
    };
    let nested: Vec<Vec<Vec<char>>> = lines.iter().map(characters).collect();
    let rustoku: Vec<_> =
        lines.iter().map(|it| rustoku_lib::core::Board::new(digits(it))).collect();
    let variant = |line| {
        let mut grid = sudoku_variants::SudokuGrid::new(3, 3).unwrap();
        for (at, &digit) in
            digits(line).as_flattened().iter().enumerate().filter(|(_, it)| **it > 0)
        {
            grid.set_cell(at % 9, at / 9, digit.into()).unwrap();
        }
        sudoku_variants::Sudoku::new_with_grid(grid, DefaultConstraint)
    };
    let variants: Vec<_> = lines.iter().map(variant).collect();

    let mut race = Race::<Vec<_>>::new(Vec::new(), lines.iter().map(bitmasks).collect());
    race.each("default", &ours, Board::is_valid);
    Algorithm::all().for_each(|it| race.each(it.name(), &ours, move |board| it.is_valid(board)));
    race.each("bitmasks", lines, bitmasks);
    race.each("rustoku-lib", &rustoku, |board| rustoku_lib::Rustoku::new(*board).is_ok());
    race.each("sudoku-variants", &variants, |it| it.is_valid());
    race.each("reference", &nested, |it| gridjudge_reference::sudoku::is_valid(it));
    race.run("one board at a time", lines.len())
}
