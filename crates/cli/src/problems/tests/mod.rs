//! Every supported way to write a value reads back as that value, and damage gets a located error.

mod damaged;
mod forms;

use std::io::Read;

use gridjudge_verify::{Cleaner, Diagonal, WarpRobot};

use super::{Input, cleaner, diagonal, sudoku, warp_robot};
use crate::read::Error;

/// What a problem's reader makes of some bytes, as plain text.
fn read(problem: &str, bytes: &[u8]) -> Result<String, Error> {
    super::check_reader(bytes);
    read_stream(problem, bytes)
}

fn read_stream(problem: &str, bytes: impl Read) -> Result<String, Error> {
    let input = &mut Input::new("input", bytes);
    Ok(match problem {
        "cleaner" => input.read::<Cleaner, _>(cleaner::read::read)?.to_string(),
        "warp-robot" => {
            let read = input.read::<WarpRobot, _>(warp_robot::read::read)?;
            let boards: Vec<_> = read.boards.iter().map(ToString::to_string).collect();
            format!("{}{}", if read.has_count { "#" } else { "" }, boards.join("#"))
        }
        "diagonal" => {
            let matrix = input.read::<Diagonal, _>(diagonal::read::read)?;
            format!("{}x{} {}", matrix.rows, matrix.columns, matrix.values().join(" "))
        }
        _ => {
            let mut boards = Vec::new();
            sudoku::read::boards(input, |board| boards.push(board.to_string()))?;
            boards.join(" ")
        }
    })
}

const BOARD: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// The board's rows, each rewritten.
fn rows(write: impl Fn(Vec<String>) -> String) -> Vec<String> {
    let cells: Vec<String> = BOARD.chars().map(String::from).collect();
    cells.chunks(9).map(|row| write(row.to_vec())).collect()
}
