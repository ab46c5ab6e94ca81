//! Damaged input gets an error with its place and its cause.

use std::io::{self, Read};

use super::support::{BOARD, SOLUTION, read, read_stream, rows, solve};

fn assert_refused(problem: &str, cases: &[(impl AsRef<str>, (usize, usize), &str)]) {
    let mut failures = String::new();
    for (text, (line, column), cause) in cases {
        let text = text.as_ref();
        let (report, _) = solve(problem, text.as_bytes());
        let is_named = report.contains(&format!("input: line {line}, column {column}: "))
            && report.contains(cause);
        if !is_named || read(problem, text.as_bytes()).is_ok() {
            failures += &format!("{text:?} {line}:{column} {cause}\n{report}\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn damaged_rooms_are_refused() {
    let cases = [
        ("", (1, 1), "found none"),
        ("1 2\n0 1 0\n0 1", (2, 1), "starts on a wall"),
        ("1 2\n0 2 0\n0 1", (2, 1), "starts outside"),
        ("1 2\n0 0 4\n0 1", (2, 5), "a heading from 0 to 3, found `4`"),
        ("2 2\n0 0\n0 1\n0 1", (2, 4), "row column heading"),
        ("2 2\n0 0 0\n0\n0 1 1", (3, 2), "expected 2 cells in this row, found 1"),
        ("2 2\n0 0 0\n0 1", (3, 4), "expected 2 rows, but the grid ends after 1"),
        ("1 2\n0 0 0\n0 1\n3", (4, 1), "the input to end"),
        ("1 3\n0 0 0\n0 1 0\n1 1 1", (4, 1), "the input to end"),
        ("3\n1 2\n0 0 0\n0 1", (1, 1), "the file has 1"),
        ("1 3\n0 1 0\n# . #", (3, 1), "1 (wall), found `#`"),
        ("1 2\n0 0 0\n0 2", (3, 3), "0 (floor) or 1 (wall), found `2`"),
        ("1 3\n0 0 0\n0O1", (3, 1), "found `0O1`"),
        ("3 2\n0 0 0\n0 0 0\n0 0 0", (1, 1), "swapped"),
        ("99999 99999\n0 0 0\n0", (1, 7), "limit"),
        ("16000 16000\n0 0 0\n0", (3, 2), "expected 16000 cells"),
        ("[[1,2,3],[4,5,6]]", (1, 3), "input for `diagonal`"),
    ];
    assert_refused("cleaner", &cases);
}

#[test]
fn damaged_warp_boards_are_refused() {
    let cases = [
        ("1\n2\n0 0\n0 7", (4, 3), "warp 7 appears only once"),
        ("2\n6 6\n6 0", (3, 1), "warp 6 appears 3 times"),
        ("1\n2\n0 0\n0 11", (4, 3), "from -1 to 10"),
        ("2\n2\n0 0\n0 0", (4, 4), "the side of board 2 of 2"),
        ("1\n3\n0 0 0\n0 0 0", (4, 6), "expected 3 rows"),
        ("3\n0 0 0\n0 0 0", (3, 6), "expected 3 rows"),
        ("2\n0 0\n0 0\n4", (4, 1), "write `Output:`"),
        ("[[0,0]]\n2\n[[0]]", (2, 1), "`Output:` before"),
        ("3 3\n0 0 0\n0 0 0", (1, 4), "a size header"),
        ("1\n5", (2, 2), "ends after 0"),
        ("0 0 0\n0 0\n0 0 0", (2, 4), "expected 3 cells"),
        ("0 x 0\n0 0 0\n0 0 0", (1, 3), "found `x`"),
        ("1 4 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0", (1, 34), "expected 16 cells"),
        ("1\n99999\n0", (2, 1), "limit"),
        ("3 3\n1 1 0\n1 1 1\n1 0 1\n1 1 1", (1, 4), "input for `cleaner`"),
    ];
    assert_refused("warp-robot", &cases);
}

#[test]
fn damaged_or_ambiguous_matrices_are_refused() {
    let cases = [
        ("[[1,2],[3]]", (1, 10), "expected 2 cells"),
        ("[[1,2],[]]", (1, 9), "found 0"),
        ("[[1,2],[3,4]", (1, 1), "never closed"),
        ("[[1,2),(3,4}]", (1, 6), "the bracket `]` to match `[`"),
        ("[[1,2]]]", (1, 8), "closes no list"),
        ("1,TBD\n3,4", (1, 3), "found `TBD`"),
        ("1,2\n--,--\n5,6", (2, 1), "found `--`"),
        ("1 2 3 <- first row\n4 5 6", (1, 7), "found `<-`"),
        ("1,000\n2,000", (1, 1), "thousands separator"),
        ("{\"mat\": \"TBD\"}", (1, 10), "found `TBD`"),
        ("[[1,2],[3,4]]\n[1,2]", (2, 2), "outside the brackets"),
        ("2\n[[1,2]]\n[[3,4]]", (1, 1), "outside the brackets"),
        ("[[,2],[,4]]", (1, 4), "an empty cell"),
        ("1.\n2. 3.\n4.", (3, 1), "a title with a case under it"),
        (r#"[{"input":[[1]]},{"input":"TBD"}]"#, (1, 28), "found `TBD`"),
        (r#"[{"input":"TBD"},{"input":[[1]]}]"#, (1, 12), "found `TBD`"),
        ("[[[[[[[[[1]]]]]]]]]", (1, 9), "limit of 8"),
        ("[[1 2 ... 9]\n [1 2 ... 9]]", (1, 7), "shortened"),
        ("1,,3\n4,5,6", (1, 3), "an empty cell"),
        (",2,3\n4,5,", (2, 1), "is a cell empty"),
        ("1,5;2,5\n3,5;4,5", (1, 1), "a point for decimals"),
        ("\"1,000\",2\n3,4", (1, 2), "found `1,000`"),
        ("1 2 three\n4 5 6", (1, 5), "found `three`"),
        ("1 x\n3 4", (1, 3), "found `x`"),
        ("#N/A,2\n3,4", (1, 1), "found `#N/A`"),
        (",0,1\n0,5,6\n1,7,8", (1, 5), "column numbers"),
        ("1 2\nmore\n3 4", (2, 1), "found `more`"),
        ("12\n34", (1, 1), "ambiguous"),
    ];
    assert_refused("diagonal", &cases);
}

#[test]
fn damaged_sudoku_boards_are_never_skipped() {
    let grid = rows(|row| row.join(" "));
    let lines = |range: std::ops::Range<usize>| grid[range].join("\n");
    let nested = |rows: &[String]| format!("[[{}]]", rows.join("],\n["));
    let cases = [
        (format!("{BOARD}\n{}\n{BOARD}", &BOARD[1..]), (2, 1), "found 80"),
        ("8,3,,,7,,,,,\n".repeat(9), (1, 1), "row numbers on all or none"),
        ("8,3,,,7,,,,,,".to_owned(), (1, 1), "found 11: each empty field is a blank"),
        (format!("{BOARD}1 a comment\n{BOARD}"), (1, 1), "found 82"),
        (format!("{}\n{BOARD}", BOARD.replacen('.', "x", 1)), (1, 3), "found `x`"),
        (format!("{}\n{BOARD}", BOARD.replace('.', "-")), (1, 3), "found `-`"),
        (format!("{},{BOARD}", &BOARD[1..]), (1, 1), "found 80"),
        (lines(0..8), (1, 1), "found 8"),
        (format!("Grid 1\n{}\nGrid 2\n{}", lines(0..8), lines(0..9)), (2, 1), "found 8"),
        (format!("{}\n\n{}\n{}", lines(0..8), lines(0..9), lines(0..1)), (1, 1), "found 8"),
        (format!("{}\n{}", lines(0..9), lines(0..1)), (10, 1), "1 left over"),
        (lines(0..9).replacen(" 7", "", 1), (1, 1), "found 8"),
        (lines(0..9).replace('.', "x"), (1, 5), "found `x`"),
        (nested(&grid[..8]), (1, 1), "found 8"),
        (nested(&grid).replacen(" 7", "", 1), (1, 3), "found 8"),
        ("12 3 4 5 6 7 8 9 1".to_owned(), (1, 1), "pencil-mark"),
        ("1 2 3 4 5 6 7 8 9 10 0 0 0 0 0 16".to_owned(), (1, 1), "16x16"),
        ("-A--3---F0----B-".to_owned(), (1, 1), "16x16"),
        ("3 3\n1 1 0\n1 1 1\n1 0 1\n1 1 1".to_owned(), (1, 1), "input for `cleaner`"),
        (format!("name,puzzle\na,{BOARD}\nb,5.3007E+80"), (3, 3), "a spreadsheet"),
        (format!("name,puzzle\na,{BOARD}\nb,TBD"), (3, 1), "found `b,TBD`"),
        (format!("name,puzzle\na,TBD\nb,{BOARD}"), (2, 1), "a board in this row"),
        (format!("{BOARD},{SOLUTION}\n,{SOLUTION}"), (2, 1), "a puzzle before"),
        (format!(r#"["{BOARD}","TBD","{BOARD}"]"#), (1, 87), "found `TBD`"),
        (format!(r#"["TBD","{BOARD}","{BOARD}"]"#), (1, 3), "found `TBD`"),
        (format!(r#"["{BOARD}","{BOARD}","TBD"]"#), (1, 171), "found `TBD`"),
        (format!("[\n\"{BOARD}\",\nnull\n]"), (3, 1), "found `null`"),
        (format!(r#"[{{"puzzle":"TBD"}},{{"puzzle":"{BOARD}"}}]"#), (1, 13), "found `TBD`"),
        (format!(r#"[{{"q":"{BOARD}"}},{{"q":""}}]"#), (1, 92), "holds no case"),
        (format!("{{\"q\":\"{BOARD}\"}}\n{{\"q\":1}}"), (2, 1), "holds no case"),
        (r#"{"puzzle":"TBD"}"#.to_owned(), (1, 12), "found `TBD`"),
        (BOARD.replace('.', "-1"), (1, 3), "needs separators"),
        (format!("3\n{BOARD}\n{BOARD}"), (1, 1), "the file has 2"),
        (nested(&grid).replacen(']', ")", 1), (1, 20), "the bracket `]`"),
        (
            format!(",,,,,,,,\n{}", rows(|row| row.join(",").replace('.', "")).join("\n")),
            (10, 1),
            "line 1 has only empty cells",
        ),
        ("no board here".to_owned(), (1, 1), "found none"),
    ];
    assert_refused("sudoku", &cases);
}

#[test]
fn endless_input_is_refused_at_once() {
    let endless = |head: &str, byte| io::Cursor::new(head.repeat(70_000)).chain(io::repeat(byte));
    let errors = [
        (read_stream("cleaner", io::repeat(0)), "binary"),
        (read_stream("cleaner", endless("99999 ", b' ')), "limit of 2^28"),
        (read_stream("diagonal", endless("[", b'[')), "limit of 8"),
        (read_stream("sudoku", io::repeat(b'1')), "256 KiB"),
    ];
    for (error, cause) in errors {
        assert!(error.unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn garbled_data_asks_for_utf_8() {
    for (problem, text) in [
        ("diagonal", "－1 2\n3 4"),
        ("diagonal", "1　2\n3 4\n5 6"),
        ("diagonal", "1 2\n－3 4"),
        ("diagonal", "입력: 1 2 3\n4 5 6\n정답: 1 2 4 5 3 6"),
        ("diagonal", "입력: [[1,2],[3,4]] 출력: [1,2,3,4]"),
        ("diagonal", "1 2\n예제 입력 2\n3 4\n5 6"),
        ("diagonal", "1 2\n3 4 둘째줄\n5 6"),
        ("diagonal", "1 2\n3 4\n행렬 계속\n5 6"),
        ("diagonal", "[[“1”,2],[3,4]]"),
        ("sudoku", &BOARD.replace('.', "·")),
        ("sudoku", &rows(|row| format!("│{}│", row.join("│"))).join("\n")),
    ] {
        let (report, _) = solve(problem, &encoding_rs::EUC_KR.encode(text).0);
        assert!(report.contains("in UTF-8"), "{text}\n{report}");
    }
}

#[test]
fn binary_files_are_called_so() {
    let noise: Vec<u8> =
        (0..2000_u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 24) as u8).collect();
    for bytes in [&noise[..], b"\x89PNG\r\n\x1a\n\0\0\0\0", b"PK\x03\x041 2", b"1 2\n\0\0\0\0 3 4"]
    {
        for problem in ["diagonal", "sudoku"] {
            assert!(solve(problem, bytes).0.contains("binary"));
        }
    }
}
