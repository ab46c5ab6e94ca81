//! Ways to run the reader, and a board to read.

use std::io::{self, Read};

use clap::ValueEnum;

use crate::problems::flags::Flags;
use crate::problems::fuzz::check_reader;
use crate::problems::hint::with_hint;
use crate::problems::input::Input;
use crate::problems::name::{Name, Task};
use crate::problems::problem::Problem;
use crate::problems::warp_robot::read::Header;
use crate::problems::{cleaner, diagonal, sudoku, warp_robot};
use crate::read::Error;

/// What a problem's reader makes of some bytes, as plain text.
pub(super) fn read(problem: &str, bytes: &[u8]) -> Result<String, Error> {
    check_reader(bytes);
    read_stream(problem, bytes)
}

pub(super) fn read_stream(problem: &str, bytes: impl Read) -> Result<String, Error> {
    read_with_notes(problem, bytes).map(|(cases, _)| cases)
}

pub(super) fn read_with_notes(problem: &str, bytes: impl Read) -> Result<(String, String), Error> {
    let input = &mut Input::new("input", bytes);
    let cases: Vec<String> = match problem {
        "cleaner" => {
            let (_, rooms) = input.read(cleaner::read::read)?;
            rooms.all.iter().map(ToString::to_string).collect()
        }
        "warp-robot" => {
            let (_, cases) = input.read(warp_robot::read::read)?;
            let mark = |header| if matches!(header, Header::Count(_)) { "#" } else { "" };
            cases.all.iter().map(|case| format!("{}{}", mark(case.header), case.board)).collect()
        }
        "diagonal" => {
            let (text, matrices) = input.read(diagonal::read::read)?;
            let written = |matrix: &diagonal::read::Matrix| {
                let values: Vec<_> = matrix.values(&text).collect();
                format!("{}x{} {}", matrix.rows, matrix.columns, values.join(" "))
            };
            matrices.all.iter().map(written).collect()
        }
        _ => {
            let mut boards = Vec::new();
            sudoku::read::boards(input, |board| boards.push(board.to_string()))?;
            boards
        }
    };
    Ok((cases.join(" "), input.notes.iter().cloned().collect()))
}

pub(super) const BOARD: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// The board's rows, each rewritten.
pub(super) fn rows(write: impl Fn(Vec<String>) -> String) -> Vec<String> {
    let cells: Vec<String> = BOARD.chars().map(String::from).collect();
    cells.chunks(9).map(|row| write(row.to_vec())).collect()
}

/// What `solve` prints, on one line, or its error report; and its notes.
pub(super) fn solve(problem: &str, bytes: &[u8]) -> (String, String) {
    Name::from_str(problem, false).unwrap().run(&Solve(bytes))
}

struct Solve<'a>(&'a [u8]);

impl Task for Solve<'_> {
    type Output = (String, String);

    fn run<P: Problem>(&self) -> Self::Output {
        let (mut input, mut out) = (Input::new("input", self.0), Vec::new());
        let printed = match P::solve(&mut input, &Flags::default(), &mut out) {
            Ok(()) => io::read_to_string(&out[..]).unwrap().trim().replace('\n', " "),
            Err(error) => with_hint(error.downcast().unwrap(), &input).render("input"),
        };
        (printed, input.notes.iter().cloned().collect())
    }
}

/// A template with whole cases in place of their names.
pub(super) fn expand(template: &str) -> String {
    let list = format!("[{}]", rows(|row| format!("{row:?}")).join(","));
    let parts = [
        ("ROOM", "3 4\n1 1 0\n1 1 1 1\n1 0 0 1\n1 1 1 1"),
        ("CELL", "3 3\n1 1 0\n1 1 1\n1 0 1\n1 1 1"),
        ("WARP", "0 0 5\n5 5 5\n5 5 0"),
        ("GOOD", BOARD),
        ("BAD", &BOARD.replacen('5', "8", 1)),
        ("FULL", SOLUTION),
        ("GRID", &rows(|row| row.join(" ")).join("\n")),
        ("EIGHT", &rows(|row| row.join(" "))[..8].join("\n")),
        ("LIST", &list),
        ("MINUS", &list.replace("\".\"", "-1")),
    ];
    parts.iter().fold(template.to_owned(), |text, (name, part)| text.replace(name, part))
}

pub(super) const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
