//! Input with two readings, or with a line that may be lost data, is refused at that line.

use super::support::{expand, read_with_notes, solve};

fn assert_refused(problem: &str, cases: &[(&str, usize, &str)]) {
    let mut failures = String::new();
    for (template, line, cause) in cases {
        let (report, _) = solve(problem, expand(template).as_bytes());
        if !report.contains(&format!("input: line {line}, ")) || !report.contains(cause) {
            failures += &format!("{template:?}\n{report}\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn matrices() {
    let cases = [
        ("1. 7 8\n2. 4 5", 1, "`1.` and the cells under it may be data, or row numbers"),
        ("1. 7 8\n3. 4 5", 1, "row numbers"),
        ("5 6\n\nfirst row 7 8", 3, "found `first`"),
        ("id,a,b\n1,7,8\n2,4,5", 2, "row numbers"),
        ("1.\n2.5\n3", 1, "a title, or a row"),
        (",A,B\n0,5,6\n1,7,8", 2, "row numbers"),
        ("[([[1,2]], [1,2])]", 1, "a list of rows"),
        ("0 1\n---\n5 6\n7 8", 1, "column numbers"),
        ("2 2\n1 2\n3 4", 1, "data, or a size header"),
        ("2 3\n1 2 3\n4 5 6", 1, "size header"),
        ("m = 3\nn = 4\n5 6 7 8\n9 1 2 3", 1, "does not fit"),
        ("N = 3\n[[5,6,7],[7,8,9]]", 1, "does not fit"),
        ("Size: 2 2\n5 6", 1, "does not fit"),
        ("Size: 3×3\n0 0 0\n0 0 0", 1, "does not fit"),
        ("T = 2\n5 6", 1, "does not fit"),
        ("1 000\n2 000", 1, "thousands"),
        ("[[1,000,5]]", 1, "thousands"),
        ("[1 2; 3 4]", 1, "semicolon"),
        ("1 2\n3 4\n\n5 6\n7 8", 4, "one grid, or two"),
        ("1 2\n3 4\n-----\n5 6\n7 8", 4, "one grid, or two"),
        ("5 6\nB = 7 8", 2, "another grid, or name a row"),
        ("5 6\n\nB = 7 8", 3, "another grid, or name a row"),
        ("1\t2\n####\t9\n3\t4", 2, "####"),
        ("1\n####\n3", 2, "####"),
        ("1 2\n# 9\n3 4", 2, "shaped like a row"),
        ("5 6\n\nthanks", 3, "found `thanks`"),
        ("[[5]]\nTBD\n[[6]]", 2, "outside the brackets"),
        ("[[5]]\n[]\n[[6]]", 2, "outside the brackets"),
        ("[[5]]\n[6]", 2, "`Output:` before an answer"),
        ("[[[5]],\n[],\n[[6]]]", 2, "a list of rows"),
        ("[[1,2],\n[3,4,\n[5,6]]", 2, "never closed"),
        ("Input: [[1]]\nOutput: [1]\nExplanation: zigzag\n\n[[5]]", 5, "another case"),
        ("Input: [[1]]\nInput: lost\nInput: [[5]]", 2, "a title with a case"),
        ("[[1]]\nStdout\n[[2]]", 3, "another case"),
        ("[[1]]\nOutput: [[2]]", 2, "looks like a case"),
        ("1 2\nOutput\n3 4\n5 6", 4, "an answer, or a case"),
        (r#"{"a": [[1]], "b": [[2]]}"#, 1, "both `a` and `b`"),
        ("{\"mat\": [[1]],\n\"mat\": [[2]]}", 2, "both `mat` and `mat`"),
    ];
    assert_refused("diagonal", &cases);
}

#[test]
fn an_index_column_is_never_data() {
    let named = ["id,a,b", "Row No.,a,b", "Unnamed: 0,a,b", "번호,a,b", "user_id;a;b", "index"];
    let short =
        [",a,b", "left,right", "| | a | b |", "\ta\tb", "   left right", "\"up\" \"on\"", "V1 V2"];
    let any = ["step,a,b", "step left right", "left right"];
    for (headers, [top, next]) in [(&named[..], [4, 2]), (&short, [4, 2]), (&any, [1, 2])] {
        for header in headers {
            let between = header.chars().find(|&next| ",;|\t".contains(next)).unwrap_or(' ');
            let rows = format!("{top} 0 0\n{next} 0 0").replace(' ', &between.to_string());
            for problem in ["diagonal", "warp-robot"] {
                assert_refused(problem, &[(&format!("{header}\n{rows}"), 2, "row numbers")]);
            }
        }
    }
}

#[test]
fn no_row_or_case_is_lost() {
    let cases = [
        ("row 1: 0 0\nrow 2:\nrow 3: 0 0", 2, "no cells"),
        ("1) 0 0\n2)\n3) 0 0", 2, "a title with a case"),
        ("Case 1\nWARP\nCase 2\nCase 3\nWARP", 5, "`Case 2`"),
        ("Case 1\nCase 2\nWARP", 1, "`Case 1`"),
        ("Case 1\nWARP\nCase 2\n", 5, "`Case 2`"),
        ("# case 1\nWARP\n# case 2\n\n# case 3\nWARP", 5, "case 2"),
        ("A:\nWARP\nB:\nC:\nWARP", 5, "`B:`"),
        ("3x3\n0 0 0\n0 0 0", 1, "does not fit"),
        ("Size: 3x3\n0 0 0\n0 0 0", 1, "does not fit"),
        ("Matrix (3x3)\na,b,c\n0,0,0\n0,0,0", 1, "does not fit"),
        ("Input: [[0]]\nExplanation: [[0,0]]", 2, "another case"),
        ("Input: [[0]]\nExplanation: mat = [[0,0]]", 2, "another case"),
        ("a:1 b:2 c:3\n0 0 0", 1, "`a:1`"),
        (r#"{"mat": [[0]], "mat2": [[0]]}"#, 1, "both `mat` and `mat2`"),
        (r#"{"mat": [[0]], "more": [{"mat": [[0]]}]}"#, 1, "both `mat` and `more`"),
    ];
    assert_refused("diagonal", &cases);
    assert_refused("warp-robot", &cases);
    let cases = [
        ("Grid 01\nGRID\nGrid 02\nGrid 03\nGRID", 11, "`Grid 02`"),
        ("Grid 01\nGRID\nGrid 02", 11, "`Grid 02`"),
    ];
    assert_refused("sudoku", &cases);
    assert_refused("cleaner", &[("Case 1\nCELL\nCase 2", 7, "`Case 2`")]);
}

#[test]
fn robots() {
    let cases = [("WARP\n\nWARP", 5, "one grid, or two"), ("2 2\n0 0\n0 0", 1, "size")];
    assert_refused("warp-robot", &cases);
    let cases = [
        ("1 1 0 0 0 0\nlost\n1 1 0 0 0 0", 2, "`lost`"),
        ("CELL\n111", 6, "to end"),
        ("x 3\n1 1 0\n1 1 1\n1 0 1\n1 1 1", 1, "`x 3`"),
    ];
    assert_refused("cleaner", &cases);
}

#[test]
fn sudoku_boards() {
    let cases = [
        ("puzzle\nN/A\nGOOD\nBAD", 2, "N/A"),
        ("puzzle\nlost\nGOOD", 2, "`lost`"),
        ("id,puzzle\n1,\n2,GOOD", 2, "found 1"),
        ("puzzle\n1\nGOOD", 2, "found 1"),
        ("1,lost\n2,GOOD", 1, "a board in this row"),
        ("puzzle\nGOOD\nTBD\nBAD", 3, "TBD"),
        ("GOOD\n\nlost\n\nBAD", 3, "`lost`"),
        ("GOOD\n############\nBAD", 2, "###"),
        ("Case 1: GOOD\nCase 2: TBD\nCase 3: BAD", 2, "TBD"),
        ("Case 1: GOOD\nCase 2: lost\nCase 3: BAD", 2, "a title with a case"),
        ("LIST\nTBD\nLIST", 2, "TBD"),
        ("LIST\n[]\nLIST", 2, "found 0"),
        (r#"["GOOD", "TBD"]"#, 1, "TBD"),
        (r#"[(1, "BAD", "GOOD")]"#, 1, "expected a board"),
        (r#"[("GOOD", True)]"#, 1, "found `True`"),
        ("FULL,BAD", 1, "not a puzzle and then its solution"),
        ("GOOD,GOOD", 1, "not a puzzle and then its solution"),
        ("GOOD,BAD", 1, "not a puzzle and then its solution"),
        ("lost,FULL\nGOOD,FULL", 1, "a puzzle before the solution"),
        ("puzzle,solution\n,FULL", 2, "empty cell"),
        ("id,solution\n1,FULL", 2, "no puzzle"),
        ("puzzle: BAD\nsolution: FULL", 2, "labelled as solutions"),
        (r#"{"q":"BAD","s":"FULL"}"#, 1, "both `q` and `s`"),
        ("1 2 3 4 5 6 7 8 9\n-----------------\nEIGHT", 3, "found 8"),
        ("EIGHT\n........9 [ok]", 9, "[ok]"),
        ("LIST\nExplanation: fine\nBAD", 3, "another case"),
    ];
    assert_refused("sudoku", &cases);
}

#[test]
fn a_size_that_counts_the_rows_or_cells_needs_no_note() {
    for size in
        ["m = 2\nn = 3", "n = 2\nm = 3", "size = 6", "cols = 3", "T = 1", "2x3", "Size: 3x2"]
    {
        let text = format!("{size}\n5 6 7\n9 8 7");
        let (result, notes) = read_with_notes("diagonal", text.as_bytes()).unwrap();
        assert!(result == "2x3 5 6 7 9 8 7" && notes.is_empty(), "{size}: {result} {notes:?}");
    }
}
