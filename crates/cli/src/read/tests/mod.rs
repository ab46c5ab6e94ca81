//! Every supported way to write a value reads back as that value, and damage gets a located error.

mod damaged;
mod forms;

use super::{Error, Found, Notes, SudokuOptions};

/// What a problem's reader makes of some bytes, as plain text.
fn read(problem: &str, input: &[u8]) -> Result<String, Error> {
    let notes = &mut Notes::new();
    super::check_reader(input);
    Ok(match problem {
        "cleaner" => super::cleaner(input, notes)?.to_string(),
        "warp-robot" => {
            let read = super::warp_robot(input, notes)?;
            let boards: Vec<_> = read.boards.iter().map(ToString::to_string).collect();
            format!("{}{}", if read.has_count { "#" } else { "" }, boards.join("#"))
        }
        "diagonal" => {
            let matrix = super::diagonal(input, notes)?;
            format!("{}x{} {}", matrix.rows, matrix.columns, matrix.values().join(" "))
        }
        _ => {
            let (options, mut boards) =
                (SudokuOptions { wants_boards: true, second: false }, Vec::new());
            super::sudoku(input, options, notes, |found| {
                if let Found::Board { board, .. } = found {
                    boards.push(board.to_string());
                }
                Ok::<(), Error>(())
            })?;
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
