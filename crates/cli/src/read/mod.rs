//! Bytes → values. Clean judge text takes the problem crates' own parsers; everything else goes
//! through one tolerant layer, which either reads it as meant or says where it cannot.

mod cleaner;
mod cursor;
mod decode;
mod diagonal;
mod error;
mod lex;
mod sudoku;
mod table;
#[cfg(test)]
mod tests;
mod title;
mod warp_robot;

use std::io::Read;

use gridjudge_cleaner::Input;

pub(crate) use diagonal::Matrix;
pub(crate) use error::Error;
pub(crate) use sudoku::{Found, SudokuOptions};
pub(crate) use warp_robot::Boards;

/// The most cells that one grid may have.
const MOST_CELLS: usize = 1 << 28;

/// How deep lists may nest.
const MOST_DEPTH: usize = 8;

/// What the user should know about how the input was read.
pub(crate) type Notes = Vec<String>;

pub(crate) fn cleaner(input: impl Read, notes: &mut Notes) -> Result<Input, Error> {
    whole(input, "cleaner", notes, cleaner::read)
}

pub(crate) fn warp_robot(input: impl Read, notes: &mut Notes) -> Result<Boards, Error> {
    whole(input, "warp-robot", notes, warp_robot::read)
}

pub(crate) fn diagonal(input: impl Read, notes: &mut Notes) -> Result<Matrix, Error> {
    whole(input, "diagonal", notes, diagonal::read)
}

/// Hands boards to `sink` as they are found, in constant memory.
pub(crate) fn sudoku<E: From<Error>>(
    input: impl Read,
    options: SudokuOptions,
    notes: &mut Notes,
    mut sink: impl FnMut(Found<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let (head, rest) = decode::open(input)?;
    let result = sudoku::read(head.as_slice().chain(rest), options, notes, &mut sink);
    result.map_err(|stop| match stop {
        sudoku::Stop::Input(error) => with_guess(error, "sudoku", &decode::to_text(head)).into(),
        sudoku::Stop::Sink(error) => error,
    })
}

type Reader<T> = fn(&str, &mut Notes) -> Result<T, Error>;

fn whole<T>(
    input: impl Read,
    problem: &str,
    notes: &mut Notes,
    read: Reader<T>,
) -> Result<T, Error> {
    let (mut bytes, rest) = decode::open(input)?;
    // A limit that the first block breaks is refused before the rest is read.
    if bytes.len() >= decode::HEAD
        && let Err(error) = read(&decode::to_text(bytes.clone()), &mut Notes::new())
        && error.is_past_limit()
    {
        return Err(error);
    }
    // Places in the text are kept as 32-bit offsets.
    let most_bytes = u64::from(u32::MAX / 2);
    rest.take(most_bytes).read_to_end(&mut bytes)?;
    if bytes.len() as u64 >= most_bytes {
        return Err(Error::new("the input is longer than the limit of 2 GiB"));
    }
    let text = decode::to_text(bytes);
    read(&text, notes).map_err(|error| with_guess(error, problem, &text))
}

/// Adds a hint if the text is plainly another problem's input.
fn with_guess(error: Error, problem: &str, text: &str) -> Error {
    if text.len() > decode::HEAD {
        return error;
    }
    let notes = &mut Notes::new();
    let options = SudokuOptions::default();
    let guess = if cleaner::read(text, notes).is_ok() {
        "cleaner"
    } else if sudoku::read(text.as_bytes(), options, notes, &mut |_| Ok::<(), ()>(())).is_ok() {
        "sudoku"
    } else if warp_robot::read(text, notes).is_ok_and(|boards| boards.has_header) {
        "warp-robot"
    } else if text.contains("[[") && diagonal::read(text, notes).is_ok() {
        "diagonal"
    } else {
        problem
    };
    if guess == problem {
        error
    } else {
        error.help(format!("this looks like input for `{guess}`"))
    }
}

/// The body of the reader's fuzz target.
///
/// # Panics
///
/// If reading or reporting panics, or a fast path reads the text differently from the tolerant one.
pub fn check_reader(data: &[u8]) {
    fn compare<T: PartialEq + std::fmt::Debug>(data: &[u8], read: Reader<T>, tolerant: Reader<T>) {
        let result =
            whole(data, "", &mut Notes::new(), read).map_err(|error| error.render("input"));
        if let Ok(value) = result {
            let text = decode::open(data).and_then(|(mut head, mut rest)| {
                rest.read_to_end(&mut head)?;
                Ok(decode::to_text(head))
            });
            assert_eq!(tolerant(&text.unwrap(), &mut Notes::new()).ok(), Some(value));
        }
    }
    compare(data, cleaner::read, cleaner::tolerant);
    compare(data, warp_robot::read, warp_robot::tolerant);
    let _ = diagonal(data, &mut Notes::new()).map_err(|error| error.render("input"));

    let [fast, slow] = [false, true].map(|wants_boards| {
        let (options, mut verdicts) = (SudokuOptions { wants_boards, second: false }, Vec::new());
        let result = sudoku(data, options, &mut Notes::new(), |found| {
            match found {
                Found::Verdicts(more) => verdicts.extend_from_slice(more),
                Found::Board { board, .. } => verdicts.push(board.is_valid()),
            }
            Ok::<(), Error>(())
        });
        (verdicts, result.map_err(|error| error.render("input")))
    });
    assert_eq!(fast, slow);
}
