//! Says why a whole input may be unreadable: its encoding, or that it is another problem's.

use super::input::{HEAD, Input};
use super::{cleaner, diagonal, sudoku, warp_robot};
use crate::read::{Error, decode};

pub(crate) fn with_hint(error: Error, input: &Input<'_>) -> Error {
    let text = decode::to_text(input.head.clone()).unwrap_or_default();
    // The strictest forms go first.
    let problem = match &text {
        text if decode::is_garbled(text) => {
            return error.help(
                "part of this file is binary or in another encoding; save it as text, in UTF-8",
            );
        }
        _ if input.head.len() == HEAD || error.to_string().contains("--second") => return error,
        text if cleaner::read::resembles(text) => "cleaner",
        text if sudoku::read::resembles(text) => "sudoku",
        text if warp_robot::read::resembles(text) => "warp-robot",
        text if diagonal::read::resembles(text) => "diagonal",
        _ => return error,
    };
    error.help(format!("this can be read as input for `{problem}`"))
}
