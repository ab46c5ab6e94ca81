//! Every supported way to save a case reads back as that case.

use gridjudge_verify::engine::cases;
use gridjudge_verify::{Cleaner, Diagonal, Problem, Scope, Sudoku, WarpRobot};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::support::{BOARD, read, read_stream, rows};

/// One way to save a file.
#[derive(Clone, Debug)]
pub(super) struct Form {
    title: &'static str,
    /// Before the grid, before a row, between cells, after a row, between rows, after the grid.
    layout: [&'static str; 6],
    line_ending: &'static str,
    encoding: &'static str,
    is_typographic: bool,
}

impl Form {
    pub(super) fn grid<T: ToString>(&self, grid: &[Vec<T>]) -> String {
        let [open, before, between, after, next, close] = self.layout;
        let row = |row: &Vec<T>| row.iter().map(T::to_string).collect::<Vec<_>>().join(between);
        let rows: Vec<_> =
            grid.iter().map(|cells| format!("{before}{}{after}", row(cells))).collect();
        format!("{open}{}{close}", rows.join(next))
    }

    /// Three names above four columns would leave room for an index.
    fn fitted(self, columns: usize) -> Self {
        if (self.title, columns) == ("a,b,c\n", 4) {
            Self { title: "a,b,c,d\n", ..self }
        } else {
            self
        }
    }

    pub(super) fn save(&self, body: &str) -> Vec<u8> {
        let mut text = format!("{}{body}", self.title).replace('\n', self.line_ending);
        if self.is_typographic && self.encoding != "cp949" && !self.encoding.ends_with("no mark") {
            text = text.replace(' ', "\u{a0}").replace('-', "−").replace('"', "”");
        }
        let units = || text.encode_utf16();
        match self.encoding {
            "bom" => format!("\u{feff}{text}").into(),
            "utf-16le" => [0xfeff].into_iter().chain(units()).flat_map(u16::to_le_bytes).collect(),
            "utf-16be" => [0xfeff].into_iter().chain(units()).flat_map(u16::to_be_bytes).collect(),
            "utf-16le, no mark" => units().flat_map(u16::to_le_bytes).collect(),
            "utf-16be, no mark" => units().flat_map(u16::to_be_bytes).collect(),
            "cp949" => encoding_rs::EUC_KR.encode(&text).0.into(),
            _ => text.into(),
        }
    }
}

pub(super) fn forms() -> impl Strategy<Value = Form> {
    let titles =
        ["", "", "예제 입력 1\n", "Grid 01\n\n", "Input:\n", "# 3 3\n", "a,b,c\n", "Example 1:\n"];
    let layouts = [
        ["", "", " ", "", "\n", "\n"],
        ["", "  ", "\t", " ", "\n\n", ""],
        ["", "", ",", "", "\n", "\n\n"],
        ["", "", "; ", "", "\n", ""],
        ["", "\"", "\",\"", "\"", "\n", "\n"],
        ["", "| ", " | ", " |", "\n", "\n"],
        ["", "[", ", ", "]", "\n", "\n"],
        ["[", "[", ",", "]", ",", "]"],
        ["[\n", " [\n  ", ",\n  ", "\n ]", ",\n", "\n]\n"],
        ["[", "[", " ", "]", "\n ", "]\n"],
        ["array([", "[", ", ", "]", ",\n       ", "], dtype=int8)"],
        ["{\n", "\t{", ", ", "}", ",\n", ",\n};"],
        ["vec![", "vec![", ", ", "]", ", ", "]"],
    ];
    let encodings =
        ["utf-8", "bom", "utf-16le", "utf-16be", "cp949", "utf-16le, no mark", "utf-16be, no mark"];
    let parts =
        (select(titles.to_vec()), select(layouts.to_vec()), select(&["\n", "\r\n", "\r"][..]));
    (parts, select(encodings.to_vec()), any::<bool>()).prop_map(
        |((title, layout, line_ending), encoding, is_typographic)| Form {
            title,
            layout,
            line_ending,
            encoding,
            is_typographic,
        },
    )
}

fn case<P: Problem>(seed: u64) -> P::Case {
    let cases = cases::<P>(seed, Scope::Judge).skip(seed as usize % 30).map(|(_, case)| case);
    cases.into_iter().find(|case| P::cells(case) <= 200).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Default::default() })]

    #[test]
    fn rooms_read_back(form in forms(), seed: u64) {
        let (case, separator) = (case::<Cleaner>(seed), if form.layout[2] == "," { "," } else { " " });
        let header = case.to_string().lines().take(2).collect::<Vec<_>>().join("\n").replace(' ', separator);
        let saved = form.save(&format!("{header}\n{}", form.grid(case.room())));
        prop_assert_eq!(read("cleaner", &saved).unwrap(), case.to_string());
    }

    #[test]
    fn warp_boards_read_back(form in forms(), seed: u64, headers in 0..3_usize) {
        let case = case::<WarpRobot>(seed);
        let form = form.fitted(case.board().len());
        let (side, grid, board) = (case.board().len(), form.grid(case.board()), case.to_board());
        let (text, expected) = match headers {
            0 => (grid, board.to_string()),
            1 => (format!("{side}\n{grid}"), board.to_string()),
            _ => (format!("2\n{side}\n{grid}\n{side}\n{grid}"), format!("#{board} #{board}")),
        };
        prop_assert_eq!(read("warp-robot", &form.save(&text)).unwrap(), expected);
    }

    #[test]
    fn matrices_read_back(form in forms(), seed: u64) {
        let case = case::<Diagonal>(seed);
        let form = form.fitted(case.matrix()[0].len());
        let (matrix, saved) = (case.matrix(), form.save(&form.grid(case.matrix())));
        let values: Vec<_> = matrix.concat().iter().map(i32::to_string).collect();
        match read("diagonal", &saved) {
            Ok(read) => prop_assert_eq!(read, format!("{}x{} {}", matrix.len(), matrix[0].len(), values.join(" "))),
            Err(error) => prop_assert!(matrix[0].len() == 1 && error.to_string().contains("ambiguous"), "{error}"),
        }
    }

    #[test]
    fn sudoku_boards_read_back(form in forms(), seed: u64, blank in select(&['.', '0', '_', '*'][..]), count in 1..4_usize) {
        let case = case::<Sudoku>(seed);
        let with_blank = |row: &Vec<char>| row.iter().map(|&cell| if cell == '.' { blank } else { cell }).collect();
        let grid = form.grid(&case.board().iter().map(with_blank).collect::<Vec<_>>());
        let saved = form.save(&vec![grid; count].join("\n"));
        prop_assert_eq!(read("sudoku", &saved).unwrap(), vec![case.to_board().to_string(); count].join(" "));
    }
}

#[test]
fn pasted_grids_read_as_meant() {
    const ROOM: &str = "3 4\n1 1 0\n1 1 1 1\n1 0 0 1\n1 1 1 1";
    for (problem, text, expected) in [
        ("cleaner", "3 4 1 1 0 1 1 1 1 1 0 0 1 1 1 1 1", ROOM),
        ("cleaner", "3 4\n1 1 0\n1 1 1 1 1 0 0 1 1 1 1 1", ROOM),
        ("cleaner", "3\n4\n1\n1\n0\n1\n1\n1\n1\n1\n0\n0\n1\n1\n1\n1\n1", ROOM),
        ("cleaner", "3 4\n1 1 0\n1111\n1001\n1111\n\n예제 출력 1\n2", ROOM),
        ("cleaner", "Input: 3 4 1 1 0 1111 1001 1111", ROOM),
        (
            "cleaner",
            "[BOJ 14503] 로봇 청소기\n```\n3,4,,\n1,1,0,\n1,1,1,1\n1,0,0,1.0\n1,1,1,1\n,,,\n```",
            ROOM,
        ),
        ("warp-robot", "2 2 0 1 6 6 1 0", "#0 1\n6 6 #0"),
        ("warp-robot", "2 0 1 6 6", "0 1\n6 6"),
        ("warp-robot", "3\n0-14\n100\n005", "0 -1 4\n1 0 0\n0 0 5"),
        ("warp-robot", "1\n2\n10\n04", "#1 0\n0 4"),
        ("warp-robot", "104\n0-15", "1 0 4\n0 -1 5"),
        ("warp-robot", "0E+00,5\n-1E+00,0", "0 5\n-1 0"),
        ("warp-robot", "6 0 5 6", "6 0 5 6"),
        ("warp-robot", "[[1],[0]]", "1\n0"),
        ("diagonal", "Example 1:\nInput: mat = [[1,2],[3,4]]\nOutput: [1,2,3,4]", "2x2 1 2 3 4"),
        ("diagonal", "Input: mat = [[1,2],[3,4]] Output: [1,2,3,4]", "2x2 1 2 3 4"),
        ("diagonal", "int[][] a = new int[][]{{1, 2}, // top\n{3, 4}};", "2x2 1 2 3 4"),
        ("diagonal", "std::vector<std::vector<int>> a = {{1}, {2}};", "2x1 1 2"),
        ("diagonal", "int a[2][2] = {{1, 2}, {3, 4}};", "2x2 1 2 3 4"),
        ("diagonal", "{\"mat\": [[1, 2], [3, 4]]}", "2x2 1 2 3 4"),
        ("diagonal", "[[1.   2.50\n  -3e+00]\n [007 .5\n  +1]]", "2x3 1. 2.50 -3e+00 007 .5 +1"),
        ("diagonal", "2026-12-25\nSize: 1 2\n\n| x1 | x2 |\n|---|---|\n| 1 | 2 |", "1x2 1 2"),
        ("diagonal", "1\n20\n3", "3x1 1 20 3"),
        ("diagonal", "[]", "1x0 "),
    ] {
        assert_eq!(
            read(problem, text.as_bytes()).map_err(|error| error.to_string()).as_deref(),
            Ok(expected),
            "{text}"
        );
    }
}

#[test]
fn sudoku_layouts_read_as_meant() {
    let triples = |row: Vec<String>, inner: &str, outer: &str| {
        row.chunks(3).map(|cells| cells.join(inner)).collect::<Vec<_>>().join(outer)
    };
    let ruled = |rows: Vec<String>, rule: &str| {
        let bands: Vec<_> = rows.chunks(3).map(|band| band.join("\n")).collect();
        format!("{rule}\n{}\n{rule}", bands.join(&format!("\n{rule}\n")))
    };
    let spaced = rows(|row| row.join(" ")).join(" ");
    for text in [
        format!("\u{feff}comment\n{BOARD} easy, 30 clues"),
        format!("id,puzzle,solution\n17,{},{}", BOARD.replace('.', "0"), "123456789".repeat(9)),
        format!("#12: {BOARD}\n# {BOARD}\n<note>2026-12-25</note>"),
        format!("<game data='{BOARD}' />"),
        format!("Puzzle 1: {spaced} hard"),
        format!("[{}]", spaced.replace(' ', ", ")),
        format!("{:?}", rows(|row| row.concat())),
        rows(|row| row.concat()).join(" "),
        rows(|row| row.join(",").replace('.', "")).join("\n"),
        rows(|row| row.join(",").replace('.', "")).join(","),
        rows(|row| row.join("\t").replace('.', "")).join("\r\n"),
        rows(|row| format!("| {} |", row.join(" | ").replace('.', " "))).join("\n+---+---+\n"),
        rows(|row| format!("[{}.]", row.join("_ ").replace('.', "0").replace('_', "."))).join("\n"),
        rows(|row| format!("{row:?}").replace('.', "")).join("\n"),
        rows(|row| row.join("_0,").replace('.', "0").replace('_', ".") + ".0").join("\n"),
        rows(|row| format!("r1 {}", row.join(" "))).join("\n"),
        ruled(rows(|row| triples(row, "", " ")), ""),
        ruled(rows(|row| triples(row, "", "!")), "---!---!---"),
        ruled(rows(|row| format!(" |{}|", triples(row, "", "|"))), " *-----------*"),
        ruled(rows(|row| format!("║ {} ║", triples(row, " ", " │ "))), "╠═══════╪═══════╣"),
        ruled(rows(|row| format!("# {} #", triples(row, " ", " # "))), "#################"),
        ruled(rows(|row| format!("* {} *", triples(row, " ", " * "))), "*****************"),
        ruled(rows(|row| format!(": {} :", triples(row, " ", " : "))), ".-------.-------."),
        format!(
            "Input: board = \n{}\nOutput: true",
            gridjudge_verify::SudokuCase::from_board(&BOARD.parse().unwrap())
        ),
    ] {
        assert_eq!(
            read("sudoku", text.as_bytes()).map_err(|error| error.to_string()).as_deref(),
            Ok(BOARD),
            "{text}"
        );
    }
}

#[test]
fn boards_stream_across_buffers() {
    let nested = format!("{:?},", rows(|row| row.concat()).chunks(1).collect::<Vec<_>>());
    for text in [format!("{BOARD}\r\n").repeat(3300), format!("[{}]", nested.repeat(3300))] {
        assert!(read_stream("sudoku", text.as_bytes()).unwrap() == [BOARD; 3300].join(" "));
    }
}

#[test]
fn korean_titles_do_no_harm_in_cp949() {
    let grid = rows(|row| row.join(" ")).join("\n");
    for (problem, text) in [
        ("cleaner", "14503 로봇 청소기\n예제 입력 1\n1 2\n0 0 0\n0 1\n\n예제 출력 1\n1".to_owned()),
        ("diagonal", "입력: 1 2 3\n4 5 6".to_owned()),
        ("diagonal", "가로,세로\n1,2 # 첫째 줄\n3,4".to_owned()),
        ("sudoku", format!("오늘의 스도쿠 문제 1\n{grid}\n정답: true")),
    ] {
        let saved = encoding_rs::EUC_KR.encode(&text).0;
        assert_eq!(
            read(problem, &saved).unwrap(),
            read(problem, text.as_bytes()).unwrap(),
            "{text}"
        );
    }
}
