//! Files with several cases, with their answers, or wrapped in something else.

use std::io;

use super::{BOARD, rows};
use crate::problems::{Flags, Input, Name, Problem, Task};
use crate::read::Error;

pub(super) struct Solve<'a>(pub(super) &'a [u8]);

impl Task for Solve<'_> {
    /// The answers on one line, and the notes.
    type Output = (String, String);

    fn run<P: Problem>(&self) -> Self::Output {
        let (mut input, mut out) = (Input::new("input", self.0), Vec::new());
        let solved = P::solve(&mut input, &Flags::default(), &mut out);
        let answers = io::read_to_string(&out[..]).unwrap().trim().replace('\n', " ");
        (
            solved.map_or_else(
                |error| error.downcast::<Error>().unwrap().render("input"),
                |()| answers,
            ),
            input.notes.iter().cloned().collect(),
        )
    }
}

const ROOM: &str = "3 4\n1 1 0\n1 1 1 1\n1 0 0 1\n1 1 1 1";
const CELL: &str = "3 3\n1 1 0\n1 1 1\n1 0 1\n1 1 1";
const WARP: &str = "0 0 5\n5 5 5\n5 5 0";

/// `note` is empty where there must be none.
fn assert_solved(problem: Name, cases: &[(&str, &str, &str)]) {
    let (bad, grid) = (BOARD.replacen('5', "8", 1), rows(|row| row.join(" ")).join("\n"));
    let list = format!("{:?}", rows(|row| row.join("\",\"")).chunks(1).collect::<Vec<_>>())
        .replace('\\', "");
    let mut failures = String::new();
    for &(template, expected, note) in cases {
        let parts = [
            ("ROOM", ROOM),
            ("CELL", CELL),
            ("WARP", WARP),
            ("GOOD", BOARD),
            ("BAD", &bad),
            ("GRID", &grid),
            ("LIST", &list),
            ("MINUS", &list.replace("\".\"", "-1")),
        ];
        let text =
            parts.iter().fold(template.to_owned(), |text, (name, part)| text.replace(name, part));
        for bytes in [text.as_bytes(), &encoding_rs::EUC_KR.encode(&text.replace('\n', "\r\n")).0] {
            let (answers, notes) = problem.run(&Solve(bytes));
            if answers != expected || !notes.contains(note) || note.is_empty() != notes.is_empty() {
                failures += &format!("{template:?}\n  {answers}\n  {notes}\n");
            }
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn rooms() {
    assert_solved(
        Name::Cleaner,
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
            ("ROOM\n2\nCELL\n1", "2 1", "line 6 is read as the answer"),
            ("ROOM\n답: 2\nCELL\n답: 7", "2 1", "7 for case 2, and ours is 1"),
            ("ROOM\nExpected output:\n3", "2", "line 6 differs"),
            ("size: 3 4\nstart: 1 1 0\nroom:\n1111\n1001\n1111", "2", ""),
        ],
    );
}

#[test]
fn warp_boards() {
    assert_solved(
        Name::WarpRobot,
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
        Name::Diagonal,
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
            ("[[1,2]]\n[1,2]\n[[3]]\n[4]", "[1,2] [3]", "4 for case 2"),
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
                "9 for case 2",
            ),
            ("1.\n[[1]]\n2.\n5 6\n7 8", "[1] [5,6,7,8]", ""),
            ("1.\n2.5\n3.", "[1.,2.5,3.]", ""),
            ("Try `[[1,2]]` on test 5, then `[[3]]`.", "[1,2] [3]", ""),
            ("> Input: [[1,2]]\n> Output: [1,2]", "[1,2]", ""),
            ("Input: [[1,2]]\nResult: [2]", "[1,2]", "2 for case 1"),
            ("[([[1,2]], [1,2]), ([[3]], [4])]", "[1,2] [3]", "4 for case 2"),
            ("Expected: [1,2]\nInput: [[1,2]]\nExpected: [3]\nInput: [[3]]", "[1,2] [3]", ""),
            ("[[[1,2]],[[3,4]]]\n[[5,6]]", "[1,2] [3,4] [5,6]", ""),
            ("[[1,2]]\nOutput 1\n[1,2]\n[[3,4]]", "[1,2] [3,4]", ""),
            ("[[1,2]]\nInput: [3,4]\nInput: [[5]]\nCase 4\n[6]", "[1,2] [3,4] [5] [6]", ""),
            (PANEL, "[1,2,3,4]", "line 9 differs"),
            (STATEMENT, "[1,2] [3]", ""),
        ],
    );
}

#[test]
fn sudoku_boards() {
    assert_solved(
        Name::Sudoku,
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
            (r#"[("GOOD", True), ("BAD", True)]"#, "true false", "True for case 2"),
            (r#"["GOOD", "TBD"]"#, "true", "may be a damaged board"),
            ("puzzle\nGOOD\nTBD\nBAD", "true false", "line 3 holds no board"),
            ("GOOD\n\nTBD\n\nBAD", "true false", "line 3 holds no board"),
            ("Case 1: GOOD\nCase 2: TBD\nCase 3: BAD", "true false", "line 2 holds no board"),
            ("Case 1\nGOOD\n\nCase 2\nBAD", "true false", ""),
            ("Expected: true\nGOOD\nExpected: false\nBAD", "true false", ""),
            ("GOOD\nOutput: Invalid.", "true", "false for case 1"),
            ("The board `LIST` fails 2 tests.", "true", ""),
            (r#"[(1, "BAD", "GOOD"), (2, "GOOD", "GOOD")]"#, "false true", "two boards"),
            ("[(LIST, true), (LIST, false)]", "true true", "false for case 2"),
            ("LIST\nTBD\nLIST", "true true", "line 2 holds no board"),
            ("Input\nboard =\nLIST\nStdout\n0 1\nBAD\nExpected\ntrue", "true", "under `Stdout`"),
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
