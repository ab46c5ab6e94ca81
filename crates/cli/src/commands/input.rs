//! Opens the files that commands read, and reports on reading them.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::Context;

use crate::message::{Reported, note};
use crate::printable::one_line;
use crate::problems::Input;
use crate::problems::hint::with_hint;
use crate::read;

/// Does some work on a file, or on stdin for none or `-`, and prints its notes.
pub(super) fn with<T>(
    path: Option<&Path>,
    work: impl FnOnce(&mut Input<'_>) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let mut input = match path.filter(|path| *path != Path::new("-")) {
        Some(path) => {
            let name = one_line(path.display());
            Input::new(&name, File::open(path).with_context(|| format!("cannot open {name}"))?)
        }
        None => {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                note(format_args!("paste the input, then press {end}"));
            }
            Input::new("stdin", io::stdin().lock())
        }
    };
    let result = work(&mut input);
    input.notes.iter().for_each(note);
    result.map_err(|error| match error.downcast::<read::Error>() {
        Ok(error) => Reported(with_hint(error, &input).render(&input.name)).into(),
        Err(other) => other,
    })
}
