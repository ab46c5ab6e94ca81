//! Every line is data, or is plainly not data, or is reported.

use clap::ValueEnum;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::forms::{Form, forms};
use super::several::Solve;
use super::{BOARD, read_with_notes};
use crate::problems::Name;

#[derive(Clone, Copy, Debug)]
enum Change {
    Cell(&'static str),
    EveryCell(&'static str),
    Before(&'static str),
    After(&'static str),
    LoseCell,
    LoseRow,
}

fn changes() -> impl Strategy<Value = Change> {
    prop_oneof![
        select(&["TBD", "x", "?", "--", "#N/A", "NaN", "1O", "없음", "5.3007E+80x"][..])
            .prop_map(Change::Cell),
        select(&["--", "?", "TBD", "NaN", "###", "#REF!"][..]).prop_map(Change::EveryCell),
        select(
            &[
                "A = ",
                "row 2: ",
                "first row ",
                "mat = ",
                "size: ",
                "ans: ",
                "Case 2: ",
                "행: ",
                "2) ",
                "# "
            ][..]
        )
        .prop_map(Change::Before),
        select(&[" <- first row", " (this one is wrong)", " 첫째 줄", " ok", " // fine"][..])
            .prop_map(Change::After),
        Just(Change::LoseCell),
        Just(Change::LoseRow),
    ]
}

/// The header and the cells of a case.
fn parts(problem: &str, side: usize, dice: &[usize]) -> (String, Vec<Vec<String>>) {
    let (header, columns, cells): (_, _, Vec<_>) = match problem {
        "cleaner" => {
            let cells = (0..side * side).map(|at| dice[at] % 2 * at.min(1));
            (format!("{side} {side}\n0 0 1\n"), side, cells.map(|cell| cell.to_string()).collect())
        }
        "warp-robot" => {
            let header = [String::new(), format!("{side}\n"), format!("1\n{side}\n")];
            let cells = dice[..side * side].iter().map(|die| (*die as i32 % 7 - 1).to_string());
            (header[dice[0] % 3].clone(), side, cells.collect())
        }
        "diagonal" => {
            let cells = &dice[..side * (2 + dice[0] % 4)];
            (String::new(), side, cells.iter().map(|die| (*die as i32 - 20).to_string()).collect())
        }
        _ => (String::new(), 9, BOARD.chars().map(String::from).collect()),
    };
    (header, cells.chunks(columns).map(<[_]>::to_vec).collect())
}

fn changed(
    form: &Form,
    mut grid: Vec<Vec<String>>,
    change: Change,
    (row, column): (usize, usize),
) -> String {
    const MARK: &str = "\u{e000}";
    match change {
        Change::Cell(word) => grid[row][column] = word.to_owned(),
        Change::EveryCell(word) => grid[row].fill(word.to_owned()),
        Change::LoseCell => drop(grid[row].remove(column)),
        Change::LoseRow => drop(grid.remove(row)),
        Change::Before(_) | Change::After(_) => grid[row][0].push_str(MARK),
    }
    let line = |line: &str| match change {
        Change::Before(label) if line.contains(MARK) => label.to_owned() + line,
        Change::After(remark) if line.contains(MARK) => line.to_owned() + remark,
        _ => line.to_owned(),
    };
    form.grid(&grid).split('\n').map(line).collect::<Vec<_>>().join("\n").replace(MARK, "")
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Default::default() })]

    #[test]
    fn a_changed_row_never_changes_the_result_in_silence(
        problem in select(&["cleaner", "warp-robot", "diagonal", "diagonal", "sudoku"][..]),
        form in forms(),
        change in changes(),
        (side, dice) in (2..6_usize, vec(0..200_usize, 25)),
        (row, column) in (select(&[0, 0, 1, 2, usize::MAX][..]), 0..9_usize),
    ) {
        let (header, grid) = parts(problem, side, &dice);
        let place = (row.min(grid.len() - 1), column % grid[0].len());
        let saved = |body: &str| form.save(&format!("{header}{body}"));
        let read = |body: &str| read_with_notes(problem, &saved(body)[..]);
        let disputes = |body: &str| {
            let (answers, notes) = Name::from_str(problem, false).unwrap().run(&Solve(&saved(body)));
            answers.contains("error") || notes.contains("differs")
        };
        let text = changed(&form, grid.clone(), change, place);
        if let Ok((result, notes)) = read(&text) && notes.is_empty() && !disputes(&text) {
            let mut meant = grid;
            // Without a header, nothing tells that a matrix had one more row.
            if matches!(change, Change::LoseRow) && header.is_empty() && problem != "sudoku" {
                meant.remove(place.0);
            }
            prop_assert_eq!(result, read(&form.grid(&meant)).unwrap().0, "\n{}", text);
        }
    }
}

#[test]
fn a_size_that_counts_the_rows_or_cells_needs_no_note() {
    for size in ["m = 2\nn = 3", "n = 2\nm = 3", "size = 6", "cols = 3", "T = 1"] {
        let text = format!("{size}\n5 6 7\n9 8 7");
        let (result, notes) = read_with_notes("diagonal", text.as_bytes()).unwrap();
        assert!(result == "2x3 5 6 7 9 8 7" && notes.is_empty(), "{size}: {result} {notes:?}");
    }
}

#[test]
fn a_second_fair_reading_is_named() {
    for (problem, text, expected, note) in [
        ("diagonal", ",A,B\n0,5,6\n1,7,8", "2x3 0 5 6 1 7 8", "index"),
        ("diagonal", "1. 5 6\n2. 7 8", "2x3 1. 5 6 2. 7 8", "index"),
        ("diagonal", "m = 3\nn = 4\n5 6 7 8\n9 1 2 3", "2x4 5 6 7 8 9 1 2 3", "size of 3"),
        ("diagonal", "N = 3\n[[5,6,7],[7,8,9]]", "2x3 5 6 7 7 8 9", "size of 3"),
        ("diagonal", "0,1\n5,6", "2x2 0 1 5 6", "numbers the columns"),
        ("diagonal", "2 2\n5 6\n7 8", "3x2 2 2 5 6 7 8", "size of the grid"),
        ("diagonal", "1,234\n5,678", "2x2 1 234 5 678", "thousands"),
        ("diagonal", "1 000\n2 000", "2x2 1 000 2 000", "thousands"),
        ("diagonal", "[[1,000,5]]", "1x3 1 000 5", "thousands"),
        ("diagonal", "Size: 1 2\n5 6", "1x2 5 6", "line 1 is skipped"),
        ("diagonal", "5 6\n# 7 8\n9 0", "2x2 5 6 9 0", "line 2 is skipped as a comment"),
        ("diagonal", "5,6\n,\n7,8", "2x2 5 6 7 8", "line 2 is skipped"),
        ("diagonal", "5 6\nB = 7 8", "2x2 5 6 7 8", "label on line 2"),
        ("diagonal", "5 6\n\nB = 7 8", "1x2 5 6 1x2 7 8", "label on line 3"),
        ("diagonal", "5 6\n\nthanks", "1x2 5 6", "line 3 is skipped"),
        ("diagonal", "[[5]]\nTBD\n[[6]]", "1x1 5 1x1 6", "line 2 is skipped"),
        ("warp-robot", "0 0\n0 1\n\n0 0\n5 0", "0 0\n0 1\n0 0\n5 0", "blank line"),
        (
            "sudoku",
            &format!("{BOARD}\nTBD\n{BOARD}"),
            &format!("{BOARD} {BOARD}"),
            "line 2 holds no",
        ),
    ] {
        let (result, notes) = read_with_notes(problem, text.as_bytes()).expect(text);
        assert!(result == expected && notes.contains(note), "{text}\n{result}\n{notes}");
    }
}
