use std::array;
use std::hint::black_box;

use fastrand::Rng;
use gridjudge_sudoku::{Algorithm, Board, validate_lines};
use gridjudge_verify::timing::inputs::sudoku_lines;
use gridjudge_verify::timing::{Race, Row};
use sudoku_variants::constraint::DefaultConstraint;

use crate::table::Report;

pub(crate) fn run(report: &mut Report) {
    let rows = [one_by_one(), batch("4,096 lines", 4096), batch("2 million lines", 2_000_000)];
    let [single, cached, large] = &rows;
    report.ratio("Sudoku batch: speed of AVX2 over bitmasks", cached.ratio("bitmasks", "avx2"));
    report
        .ratio("Sudoku batch: speed of AVX-512 over bitmasks", cached.ratio("bitmasks", "avx512"));
    let peers =
        ["rustoku-lib", "sudoku-variants"].map(|peer| single.ratio(peer, "default").unwrap());
    report.ratio("Sudoku, one board: speed over the faster peer", Some(peers[0].min(peers[1])));
    report
        .ratio("Sudoku, 2 million boards: time over reading them", large.ratio("default", "read"));
    let what = "Sudoku, 2 million boards with AVX2: time over reading them";
    report.ratio(what, large.ratio("avx2", "read"));
    report
        .ratio("Sudoku: time of `allows` over validating the board", Some(allows_over_is_valid()));
    report.table("Sudoku", "ns a board", &rows);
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
    let text = sudoku_lines(count);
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

/// Of a digit that a board holds, `allows` tells whether it is in no conflict.
fn allows_over_is_valid() -> f64 {
    let (text, mut random) = (sudoku_lines(4096), Rng::with_seed(1));
    let question = |line: &[u8; 82]| {
        let mut board = Board::from_bytes(line.first_chunk().unwrap()).unwrap();
        let (row, column) = (random.usize(..9), random.usize(..9));
        let digit = board.get(row, column).unwrap_or(1);
        board.set(row, column, Some(digit)).unwrap();
        (board, row, column, digit)
    };
    let questions: Vec<_> = text.as_chunks().0.iter().map(question).collect();
    let is_free = |&(board, row, column, _): &(Board, usize, usize, u8)| {
        board.conflicts().flat_map(|conflict| conflict.cells()).all(|cell| cell != (row, column))
    };
    let mut race = Race::<Vec<_>>::new(Vec::new(), questions.iter().map(is_free).collect());
    race.each("allows", &questions, |(board, row, column, digit)| {
        board.allows(*row, *column, *digit)
    });
    race.floor("is_valid", |verdicts| {
        verdicts.clear();
        verdicts.extend(black_box(&questions).iter().map(|(board, ..)| board.is_valid()));
    });
    race.run("one cell", questions.len()).ratio("allows", "is_valid").unwrap()
}

/// Each library gets its boards in its own type, built beforehand.
fn one_by_one() -> Row {
    let text = sudoku_lines(4096);
    let lines: &[[u8; 82]] = text.as_chunks().0;
    let digits = |line: &[u8; 82]| -> [[u8; 9]; 9] {
        array::from_fn(|r| array::from_fn(|c| line[9 * r + c].saturating_sub(b'0')))
    };
    let ours: Vec<_> =
        lines.iter().map(|line| Board::from_bytes(line.first_chunk().unwrap()).unwrap()).collect();
    let characters = |line: &[u8; 82]| {
        line.chunks_exact(9).map(|row| row.iter().map(|&byte| char::from(byte)).collect()).collect()
    };
    let nested: Vec<Vec<Vec<char>>> = lines.iter().map(characters).collect();
    let rustoku: Vec<_> =
        lines.iter().map(|line| rustoku_lib::core::Board::new(digits(line))).collect();
    let variant = |line| {
        let mut grid = sudoku_variants::SudokuGrid::new(3, 3).unwrap();
        for (at, &digit) in
            digits(line).as_flattened().iter().enumerate().filter(|(_, digit)| **digit > 0)
        {
            grid.set_cell(at % 9, at / 9, digit.into()).unwrap();
        }
        sudoku_variants::Sudoku::new_with_grid(grid, DefaultConstraint)
    };
    let variants: Vec<_> = lines.iter().map(variant).collect();

    let mut race = Race::<Vec<_>>::new(Vec::new(), lines.iter().map(bitmasks).collect());
    race.each("default", &ours, Board::is_valid);
    Algorithm::all().for_each(|algorithm| {
        race.each(algorithm.name(), &ours, move |board| algorithm.is_valid(board));
    });
    race.each("bitmasks", lines, bitmasks);
    race.each("rustoku-lib", &rustoku, |board| rustoku_lib::Rustoku::new(*board).is_ok());
    race.each("sudoku-variants", &variants, |board| board.is_valid());
    race.each("reference", &nested, |board| gridjudge_reference::sudoku::is_valid(board));
    race.run("one board at a time", lines.len())
}
