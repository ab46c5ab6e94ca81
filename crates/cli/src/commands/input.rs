//! Opens the FILE of a command, and reports on reading it.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::Context;

use super::{Reported, note};
use crate::read::{self, Found, Notes, SudokuOptions};

/// Runs a reader on a file, or on stdin for none or `-`.
pub(super) fn with<T, E: Into<anyhow::Error>>(
    path: Option<&Path>,
    read: impl FnOnce(Box<dyn Read>, &mut Notes) -> Result<T, E>,
) -> anyhow::Result<T> {
    let name = name(path);
    let input: Box<dyn Read> = match path.filter(|path| *path != Path::new("-")) {
        Some(path) => Box::new(File::open(path).with_context(|| format!("cannot open {name}"))?),
        None => {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                note(format_args!("paste the input, then press {end}"));
            }
            Box::new(io::stdin().lock())
        }
    };
    let mut notes = Notes::new();
    let value =
        read(input, &mut notes).map_err(|error| match error.into().downcast::<read::Error>() {
            Ok(error) => Reported(error.render(&name)).into(),
            Err(other) => other,
        });
    notes.iter().for_each(note);
    value
}

pub(super) fn sudoku_boards(
    path: Option<&Path>,
    mut each: impl FnMut(&gridjudge_sudoku::Board),
) -> anyhow::Result<()> {
    let sink = |found: Found<'_>| {
        if let Found::Board { board, .. } = found {
            each(&board);
        }
        anyhow::Ok(())
    };
    let options = SudokuOptions { wants_boards: true, second: false };
    with(path, |input, notes| read::sudoku(input, options, notes, sink))
}

pub(super) fn name(path: Option<&Path>) -> String {
    path.filter(|path| *path != Path::new("-"))
        .map_or("stdin".to_owned(), |it| it.display().to_string())
}
