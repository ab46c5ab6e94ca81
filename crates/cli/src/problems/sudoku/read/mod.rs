//! A stream of Sudoku boards, in constant memory.

mod answers;
mod boards;
mod grid;
mod line;
mod records;

use std::io::Read;

use gridjudge_sudoku::{Board, validate_lines};
use gridjudge_verify::Sudoku;

use crate::problems::input::{Input, with_guess};
use crate::read::{Error, Notes, decode};
use grid::Assembler;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    /// Whether every board is needed, and not only its verdict.
    pub(crate) wants_boards: bool,
    /// Whether to take the second board of each line.
    pub(crate) second: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Found<'a> {
    /// Whether each of a stretch of clean lines is valid.
    Verdicts(&'a [bool]),
    /// A board, and the line on which it starts.
    Board { board: Board, line: usize },
}

enum Stop<E> {
    Input(Error),
    Sink(E),
}

type Sink<'a, E> = dyn FnMut(Found<'_>) -> Result<(), E> + 'a;

/// Small enough to stay in the cache between reading and validating.
const BUFFER: usize = 1 << 18;

/// Hands boards to `sink` as they are found.
pub(crate) fn stream<E: From<Error>>(
    input: &mut Input<'_>,
    options: Options,
    mut sink: impl FnMut(Found<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let (head, rest) = decode::open(&mut input.bytes)?;
    let result = read(&head, rest, options, &mut input.notes, &mut sink);
    result.map_err(|stop| match stop {
        Stop::Input(error) => {
            with_guess::<Sudoku>(error, &decode::to_text(head).unwrap_or_default()).into()
        }
        Stop::Sink(error) => error,
    })
}

pub(crate) fn boards(input: &mut Input<'_>, mut each: impl FnMut(&Board)) -> Result<(), Error> {
    stream(input, Options { wants_boards: true, second: false }, |found| {
        if let Found::Board { board, .. } = found {
            each(&board);
        }
        Ok(())
    })
}

pub(crate) fn resembles(text: &str) -> bool {
    verdicts(text, false).2.is_ok()
}

/// All that reading a text gives.
pub(super) fn verdicts(text: &str, wants_boards: bool) -> (Vec<bool>, Notes, Result<(), Error>) {
    let (mut verdicts, mut notes) = (Vec::new(), Notes::default());
    let (head, rest) = text.as_bytes().split_at(text.len().min(decode::HEAD));
    let result =
        read(head, rest, Options { wants_boards, second: false }, &mut notes, &mut |found| {
            match found {
                Found::Verdicts(more) => verdicts.extend_from_slice(more),
                Found::Board { board, .. } => verdicts.push(board.is_valid()),
            }
            Ok(())
        });
    (verdicts, notes, result.map_err(|(Stop::Input(error) | Stop::Sink(error))| error))
}

fn read<E>(
    head: &[u8],
    rest: impl Read,
    options: Options,
    notes: &mut Notes,
    sink: &mut Sink<'_, E>,
) -> Result<(), Stop<E>> {
    let assembler = Assembler::new(options.second);
    let mut reader = Reader { options, assembler, line: 1, verdicts: Vec::new() };
    if head.len() < decode::HEAD {
        reader.block(head, sink)?;
    } else {
        blocks(head.chain(rest), &mut reader, sink)?;
    }
    reader.assembler.finish()?;
    reader.flush(sink)?;
    notes.append(reader.assembler.notes);
    Ok(())
}

/// Hands on whole lines, or the whole items of a list that is longer than the buffer.
fn blocks<E>(
    mut input: impl Read,
    reader: &mut Reader,
    sink: &mut Sink<'_, E>,
) -> Result<(), Stop<E>> {
    let (mut buffer, mut filled) = (vec![0; BUFFER], 0);
    loop {
        let length = input.read(&mut buffer[filled..]).map_err(Error::from)?;
        filled += length;
        let block = &buffer[..filled];
        let end = match length {
            0 => filled,
            // A final CR may be half of a CRLF.
            _ => match memchr::memrchr2(b'\n', b'\r', block.strip_suffix(b"\r").unwrap_or(block)) {
                Some(end) => end + 1,
                None if filled < BUFFER => 0,
                None => {
                    let ends =
                        [&b"]]"[..], b"},", b"\","].map(|end| memchr::memmem::rfind(block, end));
                    let too_long =
                        format!("line {} is longer than the limit of 256 KiB", reader.line);
                    ends.into_iter().flatten().next().ok_or_else(|| Error::new(too_long))? + 2
                }
            },
        };
        reader.block(&block[..end], sink)?;
        buffer.copy_within(end..filled, 0);
        filled -= end;
        if length == 0 {
            return Ok(());
        }
    }
}

struct Reader {
    options: Options,
    assembler: Assembler,
    line: usize,
    verdicts: Vec<bool>,
}

impl Reader {
    fn block<E>(&mut self, mut block: &[u8], sink: &mut Sink<'_, E>) -> Result<(), Stop<E>> {
        while !block.is_empty() {
            if !self.options.wants_boards && !self.options.second && self.assembler.is_idle() {
                self.verdicts.clear();
                block = match validate_lines(block, &mut self.verdicts) {
                    Ok(()) => &[],
                    Err(_) => self.verdicts.iter().fold(block, |rest, _| split_line(rest).1),
                };
                self.line += self.verdicts.len();
                self.assembler.clean_lines(&self.verdicts)?;
                sink(Found::Verdicts(&self.verdicts)).map_err(Stop::Sink)?;
                if block.is_empty() {
                    break;
                }
            }
            let (line, rest) = split_line(block);
            for part in decode::to_text(line.to_vec())?.split('\n') {
                self.assembler.line(part, self.line)?;
            }
            self.flush(sink)?;
            self.line += usize::from(line.len() < block.len());
            block = rest;
        }
        Ok(())
    }

    fn flush<E>(&mut self, sink: &mut Sink<'_, E>) -> Result<(), Stop<E>> {
        let mut ready = self.assembler.ready.drain(..);
        ready.try_for_each(|(board, line)| sink(Found::Board { board, line })).map_err(Stop::Sink)
    }
}

/// The first line without its ending, and the rest.
fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    match text.split_at(memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())) {
        (line, [b'\r', b'\n', rest @ ..] | [_, rest @ ..] | rest) => (line, rest),
    }
}

impl<E> From<Error> for Stop<E> {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}
