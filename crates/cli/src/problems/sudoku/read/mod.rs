//! A stream of Sudoku boards. Lines and grids take constant memory; from the first list that
//! spans lines, the rest of the input is read whole.

mod cells;
mod grid;
mod lists;
mod output;
mod parser;
mod records;

use std::io::Read;
use std::mem;

use gridjudge_sudoku::{Board, validate_lines};

use crate::problems::input::Input;
use crate::read::{Error, Notes, Source, decode};
use parser::Parser;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    /// Whether every board is needed, and not only its verdict.
    pub(crate) wants_boards: bool,
    /// Whether to take the solution of each record.
    pub(crate) second: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Found<'a> {
    /// Whether each of a stretch of clean lines is valid.
    Verdicts(&'a [bool]),
    /// A board, and the line on which it starts.
    Board { board: Board, line: usize },
}

/// Small enough to stay in the cache between reading and validating.
const BUFFER: usize = 1 << 18;

/// Hands boards to `sink` as they are found.
pub(crate) fn stream<E: From<Error>>(
    input: &mut Input<'_>,
    options: Options,
    sink: impl FnMut(Found<'_>) -> Result<(), E>,
) -> Result<(), E> {
    input.open()?;
    let mut parser = Parser::default();
    parser.output.second = options.second;
    let mut stream = Stream { options, parser, sink, line: 1, verdicts: Vec::new() };
    stream.read(input.head.as_slice().chain(&mut input.rest))?;
    stream.parser.finish()?;
    stream.flush()?;
    input.notes = mem::take(&mut stream.parser.output.notes);
    Ok(())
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
    let (mut verdicts, mut input) = (Vec::new(), Input::new("", text.as_bytes()));
    let result = stream(&mut input, Options { wants_boards, second: false }, |found| {
        match found {
            Found::Verdicts(more) => verdicts.extend_from_slice(more),
            Found::Board { board, .. } => verdicts.push(board.is_valid()),
        }
        Ok(())
    });
    (verdicts, input.notes, result)
}

struct Stream<S> {
    options: Options,
    parser: Parser,
    sink: S,
    line: usize,
    verdicts: Vec<bool>,
}

impl<E: From<Error>, S: FnMut(Found<'_>) -> Result<(), E>> Stream<S> {
    fn read(&mut self, mut input: impl Read) -> Result<(), E> {
        let (mut buffer, mut filled) = (vec![0; BUFFER], 0);
        loop {
            let length = input.read(&mut buffer[filled..]).map_err(Error::from)?;
            filled += length;
            let block = &buffer[..filled];
            // A final CR may be half of a CRLF.
            let last_break =
                memchr::memrchr2(b'\n', b'\r', block.strip_suffix(b"\r").unwrap_or(block));
            let end = if length == 0 { filled } else { last_break.map_or(0, |at| at + 1) };
            let done = end - self.lines(&block[..end])?.len();
            let is_too_long = end == 0 && filled == BUFFER;
            if is_too_long && memchr::memchr3(b'[', b'{', b'<', block).is_none() {
                return Err(Error::new(format!(
                    "line {} is longer than the limit of 256 KiB",
                    self.line
                ))
                .into());
            } else if is_too_long || done < end {
                return self.text(&decode::read_rest(block[done..].to_vec(), input)?);
            } else if length == 0 {
                return Ok(());
            }
            buffer.copy_within(end..filled, 0);
            filled -= end;
        }
    }

    /// Reads whole lines up to one that leaves a bracket open. Returns what is left.
    fn lines<'a>(&mut self, mut block: &'a [u8]) -> Result<&'a [u8], E> {
        while !block.is_empty() {
            let Options { wants_boards, second } = self.options;
            if !wants_boards && !second && self.parser.expects_plain_lines() {
                self.verdicts.clear();
                block = match validate_lines(block, &mut self.verdicts) {
                    Ok(()) => &[],
                    Err(_) => {
                        self.verdicts.iter().fold(block, |rest, _| &rest[line_length(rest)..])
                    }
                };
                if !self.verdicts.is_empty() {
                    self.line += self.verdicts.len();
                    self.parser.plain_lines(&self.verdicts);
                    (self.sink)(Found::Verdicts(&self.verdicts))?;
                }
            }
            let (line, rest) = block.split_at(line_length(block));
            let text = decode::to_text(line.to_vec())?;
            let count = |[square, curly, round]: [u8; 3]| {
                memchr::memchr3_iter(square, curly, round, text.as_bytes()).count()
            };
            if count(*b"[{(") > count(*b"]})") {
                break;
            }
            self.text(&text)?;
            block = rest;
        }
        Ok(block)
    }

    fn text(&mut self, mut text: &str) -> Result<(), E> {
        while !text.is_empty() {
            let source = Source::new(text, self.line);
            text = self.parser.next(&source)?;
            self.line = source.line(text);
            self.flush()?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), E> {
        let mut ready = self.parser.output.ready.drain(..);
        ready.try_for_each(|(board, line)| (self.sink)(Found::Board { board, line }))
    }
}

/// The length of the first line, with its ending.
fn line_length(text: &[u8]) -> usize {
    let end = memchr::memchr2(b'\n', b'\r', text);
    end.map_or(text.len(), |at| at + 1 + usize::from(text[at..].starts_with(b"\r\n")))
}
