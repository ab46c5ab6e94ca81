//! Files with several cases, with their answers, or wrapped in something else.

use super::support::{expand, read, solve};

/// `note` is empty where there must be none.
fn assert_solved(problem: &str, cases: &[(&str, &str, &str)]) {
    let mut failures = String::new();
    for &(template, expected, note) in cases {
        let text = expand(template);
        for text in [text.replace('\n', "\r\n"), text] {
            let (answers, notes) = solve(problem, text.as_bytes());
            let is_read = read(problem, text.as_bytes()).is_ok();
            if !is_read
                || answers != expected
                || !notes.contains(note)
                || note.is_empty() != notes.is_empty()
            {
                failures += &format!("{template:?}\n  {answers}\n  {notes}\n");
                break;
            }
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn rooms() {
    assert_solved(
        "cleaner",
        &[
            ("ROOM\nCELL\n\nROOM", "2 1 2", ""),
            ("1)\nROOM\noutput 2\nCELL\nwrong output: 1", "2 1", ""),
            ("2\nROOM\nCELL", "2 1", ""),
            ("1.\nROOM\n2.\nCELL\n\n(3)\nROOM", "2 1 2", ""),
            ("ROOM\nOutput 3", "2", "3 for case 1"),
            ("ROOM\n-> 2\nCELL\n=> 5", "2 1", "5 for case 2"),
            ("ans: 2\nROOM\nans: 1\nCELL", "2 1", ""),
            (
                "예제 입력 1 복사\nROOM\n예제 출력 1 복사\n2\n예제 입력 2 복사\nCELL\n예제 출력 2 복사\n1",
                "2 1",
                "",
            ),
            ("ROOM\nans : 2\nCELL\n답: 1\nROOM\n정답 2", "2 1 2", ""),
            ("반례 1\nROOM\n\n반례 2\nCELL", "2 1", ""),
            ("ROOM\nCELL\nOutput\n2\n1", "2 1", ""),
            ("## Input\n```text\nROOM\n```\n## Output\n```\n2\n```", "2", ""),
            ("ROOM\n2\nCELL\n1", "2 1", ""),
            ("ROOM\n3", "2", "3 for case 1"),
            ("ROOM\n답: 2\nCELL\n답: 7", "2 1", "7 for case 2, and ours is 1"),
            ("ROOM\nExpected output:\n3", "2", "line 6 differs"),
            ("size: 3 4\nstart: 1 1 0\nroom:\n1111\n1001\n1111", "2", ""),
        ],
    );
}

#[test]
fn warp_boards() {
    assert_solved(
        "warp-robot",
        &[
            ("3\nWARP\n3\nWARP", "2 2", ""),
            ("2\n# case 1\n3\nWARP\n# case 2\n3\nWARP\nOutput\n#1 2\n#2 2", "#1 2 #2 2", ""),
            (
                "Input 1\n1\n3\nWARP\nOutput 1\n#1 2\nInput 2\n1\n3\nWARP\nOutput 2\n#1 4",
                "#1 2 #1 2",
                "case 2",
            ),
            ("1\n3\nWARP\n2\n3\nWARP\n3\nWARP\n#1 2\n#2 3", "#1 2 #1 2 #2 2", "#2 3 for case 3"),
            ("2\n3\nWARP\n#1 2\n3\nWARP\n#2 3", "#1 2 #2 2", "#2 3 for case 2"),
            ("1.\n3\nWARP\n2.\n3\nWARP", "2 2", ""),
            ("3\nWARP\nOutput\n2\n3\nWARP", "2 2", ""),
            ("Board 1\nWARP\nBoard 2\nWARP", "2 2", ""),
            ("[[0,0]]\n[[0],[5]]", "2 1", ""),
        ],
    );
}

#[test]
fn matrices() {
    const PANEL: &str = "Wrong Answer\n12 / 32 testcases passed\n\nInput\nmat =\n[[1,2],[3,4]]\n\n\
                         Use Testcase\nOutput\n[1,2]\nExpected\n[1,2,3,4]";
    const STATEMENT: &str = "**Example 1:**\n**Input:** mat = [[1,2]]\n**Output:** [1,2]\n\n\
                             Example 2:\nInput: mat = [[3]]\nOutput: [3]\n\nConstraints:\n1 <= m, n <= 10^4";
    assert_solved(
        "diagonal",
        &[
            ("[[1,2],[3,4]]\n[[5]]\n[[6],[7]]", "[1,2,3,4] [5] [6,7]", ""),
            ("[[[1,2]],[[3]]]", "[1,2] [3]", ""),
            ("1. [[1,2]]\n2) [[3]] -> [3]", "[1,2] [3]", ""),
            ("A = 5 6 7\n1 2 3", "[5,6,1,2,7,3]", ""),
            ("A:\n5 6\n7 8\nB:\n1 2\n#3\n3 4", "[5,6,7,8] [1,2] [3,4]", ""),
            ("r1: 5 6\nr2: 7 8", "[5,6,7,8]", ""),
            ("A = 5 6\n7 8\n\nB = 1 2\n3 4", "[5,6,7,8] [1,2,3,4]", ""),
            ("# case 1\n5 6\n7 8\n# case 2\n1 2", "[5,6,7,8] [1,2]", ""),
            ("# small\n5 6\n7 8\n\n# smaller\n1 2", "[5,6,7,8] [1,2]", ""),
            ("5 6\n7 8\n\n1 2 3\n4 5 6", "[5,6,7,8] [1,2,4,5,3,6]", ""),
            (
                "input:\n[[1,2]]\noutput:\n[1,\n2]\n\ninput:\n[[5]]\noutput:\n[6]",
                "[1,2] [5]",
                "[6] for case 2",
            ),
            ("[[1,2]]\n[1,2]\n[[3,4]]\n[4,3]", "[1,2] [3,4]", "4,3 for case 2"),
            ("1 2\n3 4", "[1,2,3,4]", ""),
            ("0,1\n5,6", "[0,1,5,6]", ""),
            ("1,234\n5,678", "[1,234,5,678]", ""),
            ("1 5 6\n2 7 8", "[1,5,2,7,6,8]", ""),
            ("1) 5 6\n2) 7 8", "[5,6,7,8]", ""),
            ("2 4\n1 2 3 4\n5 6 7 8", "[1,2,5,6,3,4,7,8]", ""),
            ("2\n[[5,6],[7,8]]", "[5,6,7,8]", ""),
            ("Size: 1 2\n5 6", "[5,6]", ""),
            ("5,6\n,\n7,8", "[5,6,7,8]", ""),
            ("Results,\n,\na,b\n1,2\n3,4\n\n5,6\n7,8\n,\n", "[1,2,3,5,4,6,7,8]", ""),
            ("5 6\n# 7 8\n9 0", "[5,6,9,0]", "line 2 is skipped as a comment"),
            ("small\n5 6\n7 8\n\nsmaller\n1 2", "[5,6,7,8] [1,2]", ""),
            ("```\n5 6\n7 8\n```\nWhat does this give?", "[5,6,7,8]", ""),
            ("[[1]]\nExplanation: one cell\n\nInput: [[2]]", "[1] [2]", ""),
            ("ans =\n\n  5 6\n  7 8", "[5,6,7,8]", ""),
            ("`[[1,2]]`", "[1,2]", ""),
            ("```python\nprint(f(mat=[[1,2]]))\n```", "[1,2]", ""),
            ("[array([1, 2]), array([3, 4])]", "[1,2,3,4]", ""),
            (
                "{\n \"name\": \"a\",\n \"shape\": [1, 2],\n \"mat\": [\n  [\n   1,\n   2\n  ]\n ]\n}",
                "[1,2]",
                "",
            ),
            (
                r#"[{"input":"[[1]]","output":"[1]"},{"expected":[9],"input":{"mat":[[2]]}}]"#,
                "[1] [2]",
                "[9] for case 2",
            ),
            ("1.\n[[1]]\n2.\n5 6\n7 8", "[1] [5,6,7,8]", ""),
            ("Try `[[1,2]]` on test 5, then `[[3]]`.", "[1,2] [3]", ""),
            ("> Input: [[1,2]]\n> Output: [1,2]", "[1,2]", ""),
            ("Input: [[1,2]]\nResult: [2]", "[1,2]", "[2] for case 1"),
            ("Expected: [1,2]\nInput: [[1,2]]\nExpected: [3]\nInput: [[3]]", "[1,2] [3]", ""),
            ("[[[1,2]],[[3,4]]]\n[[5,6]]", "[1,2] [3,4] [5,6]", ""),
            ("[[1,2]]\nOutput 1\n[1,2]\n[[3,4]]", "[1,2] [3,4]", ""),
            ("[[1,2]]\nInput: [3,4]\nInput: [[5]]\nCase 4\n[6]", "[1,2] [3,4] [5] [6]", ""),
            (r#"{"path":[[0,0],[0,1]],"mat":[[1,2]]}"#, "[1,2]", ""),
            ("Week three\n5 6 7", "[5,6,7]", ""),
            ("  Week three\n  5 6 7", "[5,6,7]", ""),
            ("Results,\n5,6", "[5,6]", ""),
            (",a,b\n,1,2", "[1,2]", ""),
            ("Test 1\nExpected: [1]\nInput: [[1]]\n# see example 2", "[1]", ""),
            ("Case 1\n5 6\n# Case 2\n# 7 8", "[5,6]", "line 4 is skipped as a comment"),
            ("[[1,2]]\nExplanation: the order is [1,2]", "[1,2]", ""),
            (PANEL, "[1,2,3,4]", "line 9 differs"),
            (STATEMENT, "[1,2] [3]", ""),
        ],
    );
}

#[test]
fn sudoku_boards() {
    assert_solved(
        "sudoku",
        &[
            (r#"["GOOD", "BAD", "GOOD"]"#, "true false true", ""),
            (r#"["GOOD","BAD"]"#, "true false", ""),
            ("boards = [\"GOOD\",\n \"BAD\",\n]", "true false", ""),
            (
                "[\n {\n  \"id\": 1,\n  \"puzzle\": \"BAD\",\n  \"expected\": false\n }\n]",
                "false",
                "",
            ),
            (r#"[{"puzzle":"GOOD"},{"puzzle":"BAD"}]"#, "true false", ""),
            ("{\n \"expected\": false,\n \"board\": LIST\n}", "true", "false for case 1"),
            ("board,valid\nGOOD,TRUE\nBAD,FALSE", "true false", ""),
            ("GOOD true\nBAD -> true\nGOOD 0", "true false true", "true for case 2"),
            (
                r#"[{"q":"GOOD","expected":true},{"expected":true,"q":"BAD"}]"#,
                "true false",
                "true for case 2",
            ),
            ("solution,puzzle\nFULL,BAD", "false", "--second"),
            ("Solution;Notes;Quiz\nFULL;\"a; b\";BAD", "false", "--second"),
            ("Answer,cells\nFULL,BAD", "false", "--second"),
            ("Solved board,Start board\nFULL,BAD", "false", "--second"),
            (r#"{"puzzles":["GOOD","BAD"],"solutions":["FULL","FULL"]}"#, "true false", "--second"),
            (&format!("{:.<81},{:.<81}", "5", "5..5"), "true", "--second"),
            ("solution,start\nFULL,BAD", "false", "--second"),
            ("Sudoku,\n,\nid,puzzle\n1,GOOD\n,\n2,BAD\nid,puzzle\n3,GOOD", "true false true", ""),
            ("[\n {\n  \"solution\": \"FULL\",\n  \"puzzle\": \"BAD\"\n }\n]", "false", "--second"),
            (r#"[{"solution":"FULL","puzzle":"BAD"}]"#, "false", "--second"),
            (
                r#"{"meta":{"by":"me"},"tags":["a"],"list":[{"q":"BAD"},{"q":LIST}]}"#,
                "false true",
                "",
            ),
            ("<opensudoku><game data='GOOD'/><game data='BAD'/></opensudoku>", "true false", ""),
            ("1 2 3 4 5 6 7 8 9\n-----------------\nGRID", "true", ""),
            ("Rating: 3.5\nEasy\nGRID\nHard\nGRID", "true true", ""),
            (",,,,,,,,\nGRID\n,,,,,,,,", "true", ""),
            ("Case 1\nGOOD\n\nCase 2\nBAD", "true false", ""),
            ("Expected: true\nGOOD\nExpected: false\nBAD", "true false", ""),
            ("GOOD\nOutput: Invalid.", "true", "Invalid. for case 1"),
            ("The board `LIST` fails 2 tests.", "true", ""),
            ("Input\nboard =\nLIST\nStdout\n0 1\nBAD\nExpected\ntrue", "true", ""),
            (
                "Input: LIST\nOutput: true\nExplanation: Like Example 1, but with the 5 changed to 8. \
                 No two 8's share a 3x3 box.",
                "true",
                "",
            ),
            ("`board=LIST`", "true", ""),
            ("board = MINUS", "true", ""),
            ("1.\nGRID\n2.\nGRID", "true true", ""),
            ("2\nGRID\nGRID", "true true", ""),
            ("2\nGOOD\nBAD\n정답\ntrue\nfalse", "true false", ""),
            (
                "Input: LIST\nOutput: true\nInput: LIST Output: false",
                "true true",
                "false for case 2",
            ),
            (
                "Wrong Answer\n471 / 507 testcases passed\n\nInput\nboard =\nLIST\n\nOutput\nfalse\nExpected\ntrue",
                "true",
                "line 8 differs",
            ),
        ],
    );
}
