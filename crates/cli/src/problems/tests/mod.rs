//! Every supported way to write a value reads back as that value, and damage gets a located error.

mod damaged;
mod forms;
mod rule;
mod several;

use std::io::Read;

use gridjudge_verify::{Cleaner, Diagonal, WarpRobot};

use super::warp_robot::read::Header;
use super::{Input, cleaner, diagonal, sudoku, warp_robot};
use crate::read::Error;

/// What a problem's reader makes of some bytes, as plain text.
fn read(problem: &str, bytes: &[u8]) -> Result<String, Error> {
    super::check_reader(bytes);
    read_stream(problem, bytes)
}

fn read_stream(problem: &str, bytes: impl Read) -> Result<String, Error> {
    read_with_notes(problem, bytes).map(|(cases, _)| cases)
}

fn read_with_notes(problem: &str, bytes: impl Read) -> Result<(String, String), Error> {
    let input = &mut Input::new("input", bytes);
    let cases: Vec<String> = match problem {
        "cleaner" => {
            let (_, rooms) = input.read::<Cleaner, _>(cleaner::read::read)?;
            rooms.all.iter().map(ToString::to_string).collect()
        }
        "warp-robot" => {
            let (_, cases) = input.read::<WarpRobot, _>(warp_robot::read::read)?;
            let mark = |header| if matches!(header, Header::Count(_)) { "#" } else { "" };
            cases.all.iter().map(|case| format!("{}{}", mark(case.header), case.board)).collect()
        }
        "diagonal" => {
            let (text, matrices) = input.read::<Diagonal, _>(diagonal::read::read)?;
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

const BOARD: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// The board's rows, each rewritten.
fn rows(write: impl Fn(Vec<String>) -> String) -> Vec<String> {
    let cells: Vec<String> = BOARD.chars().map(String::from).collect();
    cells.chunks(9).map(|row| write(row.to_vec())).collect()
}
